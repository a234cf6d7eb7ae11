//! The commands that need no window.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::support::{checkout, executor, state, succeeds, workplace};

fn read_json(file: &Path) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

/// Runs a command that must succeed, and returns its warnings.
fn warnings(folder: &Path, arguments: &str) -> String {
    let output = executor(folder, arguments).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{arguments}: {said}");
    said
}

/// The command must fail with one message, which has `cause` in it, and print nothing else.
#[track_caller]
fn assert_refused(folder: &Path, arguments: &str, cause: &str) {
    let output = executor(folder, arguments).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    let context = format!("{arguments}: {said}");

    assert!(!output.status.success(), "{context}");
    assert!(output.stdout.is_empty(), "{context}");
    assert!(said.starts_with("error: "), "{context}");
    assert_eq!(said.matches("error: ").count(), 1, "{context}");
    assert!(!said.contains("panicked"), "{context}");
    assert!(said.contains(cause), "{context}");
}

#[test]
fn simulate_follows_an_inputs_file_and_traces_every_nth_tick() {
    let folder = workplace();
    let steps = r#"[{"ticks": 30, "move": [1, 0], "aim": [0, -1]}, {"ticks": 5}]"#;
    fs::write(folder.path().join("steps.json"), steps).unwrap();
    let arguments = "simulate --game rat-rumble --wave 3 --set Player.max_hp=55 \
        --inputs steps.json --trace - --every 10";
    let out = succeeds(folder.path(), arguments);

    let states: Vec<Value> = out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let ticks: Vec<_> = states.iter().map(|state| &state["tick"]).collect();
    assert_eq!(ticks, [10, 20, 30, 35]);

    let last = &states[3];
    assert_eq!(last["game"], "rat-rumble");
    assert_eq!(last["phase"], "playing");
    assert_eq!(last["wave"], 3);
    assert_eq!(last["match"], json!([0, 0]));
    assert_eq!(last["player"]["hp"], 55);
    assert_eq!(last["player"]["facing"], json!([0.0, -1.0]));
    assert!(last["player"]["pos"][0].as_f64() > Some(0.5));
    assert_eq!(last["checksum"].as_str().unwrap().len(), 16);
}

#[test]
fn a_recorded_simulation_verifies_to_the_same_state_from_any_folder() {
    let folder = tempfile::tempdir().unwrap();
    for game in game::REGISTRY.games() {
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
fn a_missing_scene_is_named() {
    let folder = workplace();
    fs::remove_file(folder.path().join("data/rat_rumble/arena.rgs")).unwrap();

    let arguments = "simulate --game rat-rumble --bot idle --data data";
    assert_refused(folder.path(), arguments, "arena.rgs: the file is missing");
}

#[test]
fn a_prefab_that_is_cut_short_is_named() {
    let folder = workplace();
    let prefab = folder.path().join("data/rat_rumble/rat.rgs");
    let whole = fs::read(&prefab).unwrap();
    fs::write(&prefab, &whole[..900]).unwrap();

    let cause = "rat.rgs: the file is damaged: it is cut short";
    assert_refused(folder.path(), "check --data data", cause);
    assert_refused(folder.path(), "--game rat-rumble --data data", cause);
}

#[test]
fn bad_input_gets_one_message_that_names_the_cause() {
    let folder = workplace();
    fs::write(folder.path().join("cut.json"), r#"[{"ticks": 3"#).unwrap();
    fs::write(folder.path().join("index.html"), "<h1>My page</h1>").unwrap();
    let refused = |arguments: &str, cause| assert_refused(folder.path(), arguments, cause);

    refused("--turbo", "--turbo");
    refused("--hero Bard", "no game has that level, character or gift");
    refused("--game nothing", "unknown game `nothing`");
    refused("--game rat-rumble --save-dir saves", "no display");
    refused("--set Player.wings=2", "unknown field `Player.wings`");
    refused("--override-scene lost.rgs", "cannot read lost.rgs");
    refused("--seed 3 simulate --bot idle", "after the command");

    refused("check --data nowhere", "nowhere is not a data folder");
    refused("pack --out data", "is inside the data folder");
    refused("replay cut.json --verify", "cut.json: it is not a replay");
    refused("shot lost.glb --out a.png", "cannot draw lost.glb");
    refused(
        "shot data/rat_rumble/rat.rgs --out a.png --size 0x9",
        "each side must be from 1 to 4096",
    );
    refused(
        "balance --game rat-rumble --out .",
        "index.html is not from a balance report",
    );
    refused(
        "balance --game rat-rumble --out report --against nowhere",
        "no earlier report in nowhere",
    );
    refused(
        "simulate --game survivors --bot idle --give Meteor:9",
        "its ranks go from 1 to 5",
    );

    for (flags, cause) in [
        ("--bot idle --level moon", "unknown level `moon`"),
        ("--bot wizard", "unknown bot `wizard`"),
        ("--bot idle --wave 0", "--wave"),
        ("--bot idle --wave 99999", "no wave 99999"),
        ("--inputs cut.json", "cut.json: EOF while parsing"),
        (
            "--bot idle --record no/such.replay",
            "cannot record to no/such.replay",
        ),
    ] {
        refused(&format!("simulate --game rat-rumble {flags}"), cause);
    }
}

#[test]
fn check_warns_of_an_unused_file_and_pack_leaves_it_out() {
    let folder = workplace();
    for name in ["draft.rgs", "._draft.rgs"] {
        fs::write(folder.path().join("data").join(name), "").unwrap();
    }

    let said = warnings(folder.path(), "check --data data");
    assert_eq!(said.lines().count(), 1, "{said}");
    assert!(said.starts_with("warning: data/draft.rgs: "), "{said}");

    succeeds(folder.path(), "pack --data data --out packed");
    assert_eq!(warnings(folder.path(), "check --data packed"), "");
}

#[test]
fn pack_leaves_out_the_examples_unless_it_is_asked_for_them() {
    let folder = workplace();
    let levels_in = |data: &str| {
        let command = format!("content --game crowd-dash --data {data}");
        state(folder.path(), &command)["levels"].clone()
    };

    let said = warnings(folder.path(), "pack --data data --out game");
    assert!(said.contains("examples/time-trial.rgs"), "{said}");
    assert_eq!(levels_in("game"), json!(["street"]));
    assert!(!folder.path().join("game/crowd_dash/examples").exists());

    succeeds(folder.path(), "pack --data data --out kit --with-examples");
    assert_eq!(levels_in("kit"), json!(["street", "examples/time-trial"]));
}

#[test]
fn a_balance_report_counts_wins_and_the_firings_of_each_trigger() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "balance --game crowd-dash --level time-trial --runs 1 --out report";
    let summary = succeeds(folder.path(), arguments);
    assert!(summary.contains("wins 100%"), "{summary}");

    let numbers = read_json(&folder.path().join("report/balance.json"));
    let bots = numbers["bots"].as_array().unwrap();
    for (name, wins) in [("idle", 0), ("expert", 1)] {
        let bot = bots.iter().find(|bot| bot["name"] == name).unwrap();
        assert_eq!(bot["win_share"], f64::from(wins), "{name}");

        let mut triggers = bot["triggers"].as_array().unwrap().iter();
        let finish = triggers.find(|trigger| trigger["node"] == "Finish line");
        assert_eq!(finish.unwrap()["firings"], wins, "{name}");
    }

    let page = fs::read_to_string(folder.path().join("report/index.html")).unwrap();
    assert!(page.contains("<th>Finish line</th>"));
}

#[test]
fn content_lists_names_that_the_flags_take() {
    let content = state(&checkout(), "content --game rat-rumble");
    assert_eq!(content["levels"][0], "arena");
    assert_eq!(content["enemies"], json!(["Enemy"]));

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

    assert_eq!(run["hero"], content["heroes"][1]);
    assert_eq!(run["weapons"][1]["name"], content["weapons"][1]);
    assert_eq!(run["weapons"][1]["rank"], 3);
    assert_eq!(run["passives"][0]["name"], content["passives"][1]);
    assert_eq!(run["boss"]["name"], content["bosses"][1]);
}

#[test]
fn a_balance_report_compares_heroes_and_weapons_and_has_each_death_with_its_replay() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "balance --game survivors --level field --runs 1 \
        --set Waves.damage=1:20 --set Waves.health=1:30 --out report";
    succeeds(folder.path(), arguments);

    let numbers = read_json(&folder.path().join("report/balance.json"));
    let bot = &numbers["bots"][3];
    assert_eq!(bot["name"], "regular");

    let ending = &bot["endings"][0];
    let replay = ending["replay"].as_str().unwrap();
    let replayed = state(folder.path(), &format!("replay report/{replay} --verify"));
    assert_eq!(replayed["tick"], ending["ticks"]);
    assert_eq!(replayed["phase"], "over");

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
    for game in [game::REGISTRY.games(), vec!["starter"]].concat() {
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
        let path = folder.path().join(format!("sounds/rat-rumble-{name}.wav"));
        let mut file = hound::WavReader::open(path).unwrap();
        assert_eq!(file.spec().sample_rate, 44_100, "{name}");

        let is_audible = file.samples::<i16>().any(|sample| sample.unwrap() > 1000);
        assert!(is_audible, "{name}");
    }
}

#[test]
fn harder_waves_show_in_a_balance_report_beside_the_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    // The first boost is the one that is compared. The second ends every run on wave 70.
    let study = "balance --game rat-rumble --runs 2 --set Waves.count=400 --set Waves.boosts.len=2 \
        --set Waves.boosts[0].from_wave=20 --set Waves.boosts[0].to_wave=60 \
        --set Waves.boosts[1].from_wave=70 --set Waves.boosts[1].to_wave=70 \
        --set Waves.boosts[1].speed=20 --set Waves.boosts[1].damage=20 \
        --set Waves.boosts[1].enemies=20";
    let easier = "--out before --set Waves.boosts[0].hp=1";
    let harder =
        "--out after --against before --set Waves.boosts[0].hp=3 --set Poster.title=<script>";
    succeeds(folder.path(), &format!("{study} {easier}"));
    succeeds(folder.path(), &format!("{study} {harder}"));

    let ticks = |report: &str, wave: usize| {
        let numbers = read_json(&folder.path().join(report).join("balance.json"));
        let experts_first_life = &numbers["bots"][2]["lives"][0];
        experts_first_life[wave - 1]["ticks"].as_u64().unwrap()
    };
    assert_eq!(ticks("after", 19), ticks("before", 19));
    assert!(ticks("after", 40) > ticks("before", 40) * 3 / 2);

    let page = fs::read_to_string(folder.path().join("after/index.html")).unwrap();
    assert_eq!(page.matches("<svg").count(), 8);
    assert!(page.contains("the earlier report"));
    assert!(page.contains("&lt;script&gt;"));
    for outside_content in ["<script", "src=", "href="] {
        assert!(!page.contains(outside_content), "{outside_content}");
    }
}

#[test]
fn a_replay_is_read_at_a_tick_taken_over_and_raced() {
    let folder = workplace();
    let run = |arguments: &str| state(folder.path(), &format!("{arguments} --data data"));
    let daily = "simulate --game survivors --daily 2026-03-01 --bot expert";
    let middle = run(&format!("{daily} --ticks 250"));
    let end = run(&format!("{daily} --ticks 500 --record a.replay"));
    assert_eq!(end["seed"], "20260301");
    assert_eq!(run("replay a.replay --verify --at 250"), middle);

    let taken =
        run("simulate --replay a.replay --take-over 250 --bot idle --ticks 500 --record b.replay");
    assert_eq!(taken["tick"], 500);
    assert_ne!(taken["checksum"], end["checksum"]);
    assert_eq!(run("replay b.replay --verify"), taken);
    assert_eq!(run("replay b.replay --verify --at 250"), middle);

    let raced = run("simulate --ghost a.replay --bot novice --ticks 500");
    let alone = run("simulate --game survivors --daily 2026-03-01 --bot novice --ticks 500");
    let ghost = json!({ "pos": end["player"]["pos"], "score": end["score"] });
    assert_eq!(raced["ghost"], ghost);
    assert_eq!(raced["checksum"], alone["checksum"]);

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
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success(), "{arguments}");
        assert!(said.contains(cause), "{arguments}: {said}");
    }
}
