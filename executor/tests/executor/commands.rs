//! The commands that need no window.

use std::fs;

use serde_json::{Value, json};

use crate::support::{checkout, executor, state, succeeds, workplace};

#[test]
fn simulate_follows_an_inputs_file_and_traces_every_nth_tick() {
    let folder = workplace();
    fs::write(
        folder.path().join("steps.json"),
        r#"[{"ticks": 30, "move": [1, 0], "aim": [0, -1]}, {"ticks": 5}]"#,
    )
    .unwrap();
    let out = succeeds(
        folder.path(),
        "simulate --game rat-rumble --wave 3 --set Player.max_hp=55 --inputs steps.json --trace - --every 10",
    );
    let states: Vec<Value> = out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        states
            .iter()
            .map(|state| &state["tick"])
            .collect::<Vec<_>>(),
        [10, 20, 30, 35]
    );
    let last = &states[3];
    assert_eq!(
        json!([
            last["game"],
            last["phase"],
            last["wave"],
            last["match"],
            last["player"]["hp"],
            last["player"]["facing"]
        ]),
        json!(["rat-rumble", "playing", 3, [0, 0], 55, [0.0, -1.0]])
    );
    assert!(
        last["player"]["pos"][0].as_f64() > Some(0.5)
            && last["checksum"].as_str().unwrap().len() == 16
    );
}

#[test]
fn a_recorded_simulation_verifies_to_the_same_state_from_any_folder() {
    let folder = tempfile::tempdir().unwrap();
    for game in arcade::games() {
        let played = state(
            folder.path(),
            &format!(
                "simulate --game {game} --seed 4 --bot novice --ticks 500 --record run.replay"
            ),
        );
        assert_eq!(state(folder.path(), "replay run.replay --verify"), played);
    }
}

#[test]
fn bad_input_gets_one_message_that_names_the_cause() {
    let (folder, missing, damaged) = (workplace(), workplace(), workplace());
    fs::write(folder.path().join("cut.json"), r#"[{"ticks": 3"#).unwrap();
    fs::write(folder.path().join("index.html"), "<h1>My page</h1>").unwrap();
    fs::remove_file(missing.path().join("data/rat_rumble/arena.rgs")).unwrap();
    fs::write(
        damaged.path().join("data/rat_rumble/rat.rgs"),
        &fs::read(checkout().join("data/rat_rumble/rat.rgs")).unwrap()[..900],
    )
    .unwrap();
    for (place, arguments, cause) in [
        (
            &missing,
            "simulate --game rat-rumble --bot idle --data data",
            "arena.rgs: the file is missing",
        ),
        (
            &damaged,
            "check --data data",
            "rat.rgs: the file is damaged: it is cut short",
        ),
        (
            &damaged,
            "--game rat-rumble --data data",
            "rat.rgs: the file is damaged: it is cut short",
        ),
        (
            &folder,
            "balance --game rat-rumble --out .",
            "index.html is not from a balance report",
        ),
        (&folder, "pack --out data", "data is not empty"),
        (&folder, "shot lost.glb --out a.png", "cannot draw lost.glb"),
        (
            &folder,
            "shot data/rat_rumble/rat.rgs --out a.png --size 0x9",
            "each side must be from 1 to 4096",
        ),
        (
            &folder,
            "check --data nowhere",
            "nowhere is not a data folder",
        ),
        (&folder, "--turbo", "--turbo"),
        (
            &folder,
            "simulate --game rat-rumble --bot idle --level moon",
            "unknown level `moon`",
        ),
        (
            &folder,
            "--hero Bard",
            "no game has that level, hero or weapon",
        ),
        (
            &folder,
            "simulate --game survivors --bot idle --give Meteor:9",
            "its ranks go from 1 to 5",
        ),
        (&folder, "--game nothing", "unknown game `nothing`"),
        (&folder, "--game rat-rumble --save-dir saves", "no display"),
        (
            &folder,
            "--set Player.wings=2",
            "unknown field `Player.wings`",
        ),
        (&folder, "--override-scene lost.rgs", "cannot read lost.rgs"),
        (&folder, "--seed 3 simulate --bot idle", "after the command"),
        (
            &folder,
            "simulate --game rat-rumble --bot wizard",
            "unknown bot `wizard`",
        ),
        (
            &folder,
            "simulate --game rat-rumble --bot idle --wave 0",
            "--wave",
        ),
        (
            &folder,
            "simulate --game rat-rumble --bot idle --wave 99999",
            "no wave 99999",
        ),
        (
            &folder,
            "simulate --game rat-rumble --inputs cut.json",
            "cut.json: EOF while parsing",
        ),
        (
            &folder,
            "simulate --game rat-rumble --bot idle --record no/such.replay",
            "cannot record to no/such.replay",
        ),
        (
            &folder,
            "replay cut.json --verify",
            "cut.json: it is not a replay",
        ),
        (
            &folder,
            "balance --game rat-rumble --out report --against nowhere",
            "no earlier report in nowhere",
        ),
    ] {
        let output = executor(place.path(), arguments).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        let is_one_message = said.starts_with("error: ")
            && said.matches("error: ").count() == 1
            && !said.contains("panicked");
        assert!(
            !output.status.success()
                && output.stdout.is_empty()
                && is_one_message
                && said.contains(cause),
            "{arguments}: {said}"
        );
    }
}

#[test]
fn check_warns_of_an_unused_file_and_pack_leaves_it_out() {
    let folder = workplace();
    for name in ["draft.rgs", "._draft.rgs"] {
        fs::write(folder.path().join("data").join(name), "").unwrap();
    }
    let output = executor(folder.path(), "check --data data")
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success()
            && said.lines().count() == 1
            && said.starts_with("warning: data/draft.rgs: ")
    );
    succeeds(folder.path(), "pack --data data --out packed");
    let output = executor(folder.path(), "check --data packed")
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn content_lists_names_that_the_flags_take() {
    assert_eq!(
        state(&checkout(), "content --game rat-rumble"),
        json!({ "levels": ["arena"], "enemies": ["Enemy"] })
    );
    let content = state(&checkout(), "content --game survivors");
    let name = |list: &str| content[list][1].as_str().unwrap().replace(' ', "-");
    let flags = format!(
        "--level field --hero {} --give {}:3 --give {}",
        name("heroes"),
        name("weapons"),
        name("passives")
    );
    let run = state(
        &checkout(),
        &format!("simulate --game survivors --bot regular --ticks 1 --wave 13 {flags}"),
    );
    assert_eq!(
        json!([
            run["hero"],
            run["weapons"][1]["name"],
            run["weapons"][1]["rank"],
            run["passives"][0]["name"],
            run["boss"]["name"]
        ]),
        json!([
            content["heroes"][1],
            content["weapons"][1],
            3,
            content["passives"][1],
            content["bosses"][1]
        ])
    );
}

#[test]
fn a_balance_report_compares_heroes_and_weapons_and_has_each_death_with_its_replay() {
    let folder = tempfile::tempdir().unwrap();
    succeeds(
        folder.path(),
        "balance --game survivors --level field --runs 1 --set Waves.damage=1:1 --set Waves.health=1:9 --out report",
    );
    let numbers: Value =
        serde_json::from_slice(&fs::read(folder.path().join("report/balance.json")).unwrap())
            .unwrap();
    let ending = &numbers["bots"][3]["endings"][0];
    let replayed = state(
        folder.path(),
        &format!(
            "replay report/{} --verify",
            ending["replay"].as_str().unwrap()
        ),
    );
    assert_eq!(
        json!([
            numbers["bots"][3]["name"],
            replayed["tick"],
            replayed["phase"]
        ]),
        json!(["regular", ending["ticks"], "over"])
    );
    let page = fs::read_to_string(folder.path().join("report/index.html")).unwrap();
    for words in [
        "<th>Berserker</th>",
        "<th>Thistle Mines</th>",
        "Pick rate",
        ending["killed_by"].as_str().unwrap(),
    ] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn fields_lists_each_tunable_with_its_value_and_tooltip() {
    let listing = succeeds(
        &checkout(),
        "fields --game rat-rumble --set Player.bite_damage=24",
    );
    assert!(
        listing.contains("\nPlayer.bite_damage = 24  # HP taken from every enemy in the cone.\n")
    );
}

#[test]
fn the_field_reference_in_the_docs_is_up_to_date() {
    for game in [arcade::games(), vec!["starter"]].concat() {
        let written = fs::read_to_string(checkout().join(format!("docs/fields/{game}.md")))
            .unwrap_or_default();
        let command = format!("fields --game {game} --markdown");
        // Nodes that a designer adds need not be in it, so only its rows are compared.
        let missing: Vec<_> = succeeds(&checkout(), &command)
            .lines()
            .filter(|line| line.starts_with('|') && !written.contains(line))
            .map(String::from)
            .collect();
        assert!(
            missing.is_empty(),
            "run: cargo xtask play {command} > docs/fields/{game}.md\n{missing:#?}"
        );
    }
}

#[test]
fn audio_writes_every_sound_as_a_wav_file() {
    let folder = tempfile::tempdir().unwrap();
    succeeds(folder.path(), "audio --out sounds");
    for name in ["music", "bite", "hit", "kill", "wave", "heal"] {
        let mut file =
            hound::WavReader::open(folder.path().join(format!("sounds/rat-rumble-{name}.wav")))
                .unwrap();
        assert!(
            file.spec().sample_rate == 44_100
                && file.samples::<i16>().any(|sample| sample.unwrap() > 1000),
            "{name}"
        );
    }
}

#[test]
fn harder_waves_show_in_a_balance_report_beside_the_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    let study = "balance --game rat-rumble --runs 2 --set Waves.count=400 --set Waves.boosts.len=2 --set Waves.boosts[1].from_wave=70 --set Waves.boosts[1].to_wave=70 \
        --set Waves.boosts[1].speed=20 --set Waves.boosts[1].damage=20 --set Waves.boosts[1].enemies=20 --set Waves.boosts[0].from_wave=20 --set Waves.boosts[0].to_wave=60";
    succeeds(
        folder.path(),
        &format!("{study} --out before --set Waves.boosts[0].hp=1"),
    );
    succeeds(
        folder.path(),
        &format!(
            "{study} --out after --against before --set Waves.boosts[0].hp=3 --set Poster.title=<script>"
        ),
    );
    let ticks = |report: &str, wave: usize| {
        let numbers: Value = serde_json::from_slice(
            &fs::read(folder.path().join(report).join("balance.json")).unwrap(),
        )
        .unwrap();
        numbers["bots"][2]["lives"][0][wave - 1]["ticks"]
            .as_u64()
            .unwrap()
    };
    assert!(
        ticks("after", 19) == ticks("before", 19)
            && ticks("after", 40) > ticks("before", 40) * 3 / 2
    );
    let page = fs::read_to_string(folder.path().join("after/index.html")).unwrap();
    assert!(
        page.matches("<svg").count() == 8
            && page.contains("the earlier report")
            && page.contains("&lt;script&gt;")
    );
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("href="));
}

#[test]
fn a_replay_is_read_at_a_tick_taken_over_and_raced() {
    let folder = workplace();
    let run = |arguments: &str| state(folder.path(), &format!("{arguments} --data data"));
    let daily = "simulate --game survivors --daily 2026-03-01 --bot expert";
    let (middle, end) = (
        run(&format!("{daily} --ticks 250")),
        run(&format!("{daily} --ticks 500 --record a.replay")),
    );
    assert_eq!(
        (run("replay a.replay --verify --at 250"), &end["seed"]),
        (middle.clone(), &"20260301".into())
    );

    let taken =
        run("simulate --replay a.replay --take-over 250 --bot idle --ticks 500 --record b.replay");
    assert!(taken["tick"] == 500 && taken["checksum"] != end["checksum"]);
    assert_eq!(
        [
            run("replay b.replay --verify"),
            run("replay b.replay --verify --at 250")
        ],
        [taken, middle]
    );

    let raced = run("simulate --ghost a.replay --bot novice --ticks 500");
    assert_eq!(
        raced["ghost"],
        serde_json::json!({ "pos": end["player"]["pos"], "score": end["score"] })
    );
    assert_eq!(
        raced["checksum"],
        run(&format!(
            "{} --ticks 500",
            daily.replace("expert", "novice")
        ))["checksum"]
    );

    for (arguments, cause) in [
        ("replay a.replay --verify --at 501", "no tick 501"),
        ("simulate --replay a.replay --take-over 501", "no tick 501"),
        (
            "simulate --game crowd-dash --ghost a.replay --bot idle",
            "crowd-dash",
        ),
        ("simulate --daily 2026-02-30 --bot idle", "no date"),
    ] {
        let output = executor(folder.path(), &format!("{arguments} --data data"))
            .output()
            .unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{arguments}"
        );
    }
}
