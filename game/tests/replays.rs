//! Replays: the released samples, what a replay carries, and its size.

use std::{
    collections::BTreeSet,
    io::{Read, Write},
};

use arcade::rules::{Nodes, SceneGraph};
use arcade::{
    Command, Launch, Library, Phase, Replay, Run, Skill, State,
    internals::{sim::Random, ui::Action},
};
use fyrox::keyboard::KeyCode::*;
use game::rat_rumble::rules::{RumbleRules, waves::Waves};
use proptest::prelude::*;

use super::support::{self, Memory, Rig, mutations, seeded};

const GAME: &str = "rat-rumble";
const PREFIX: usize = 12;

fn recorded(
    mut run: Run,
    ticks: u64,
    mut command: impl FnMut(&Run) -> Command,
) -> (Vec<u8>, State) {
    let mut replay = Replay::of(&run);
    while run.ticks() < ticks {
        let command = command(&run);
        run.tick(command);
        replay.record(command, &run);
    }
    (replay.encode(&run, false).unwrap(), run.state())
}

fn by_novice(sets: &[&str]) -> (Vec<u8>, State) {
    let run = support::run(GAME, 9, 3, sets);
    let bot = run.bot(Skill::Novice);
    recorded(run, 700, bot)
}

fn verified(library: &Library, bytes: &[u8]) -> anyhow::Result<State> {
    let (mut run, playback) = Replay::decode(bytes)?.open(library)?;
    playback.finish(&mut run).map(|()| run.state())
}

fn body(bytes: &[u8]) -> Vec<u8> {
    let mut body = Vec::new();
    flate2::read::GzDecoder::new(&bytes[PREFIX..])
        .read_to_end(&mut body)
        .unwrap();
    body
}

/// A well-formed file round any body, as only a deliberate change would make.
fn repacked(body: &[u8]) -> Vec<u8> {
    let mut packer =
        flate2::write::GzEncoder::new(b"RRREPLAY\x02\0\0\0".to_vec(), flate2::Compression::fast());
    packer.write_all(body).unwrap();
    packer.finish().unwrap()
}

fn with_header(bytes: &[u8], change: impl FnOnce(&mut serde_json::Value)) -> Vec<u8> {
    let body = body(bytes);
    let (header, rest) =
        body[4..].split_at(u32::from_le_bytes(body[..4].try_into().unwrap()) as usize);
    let mut header = serde_json::from_slice(header).unwrap();
    change(&mut header);
    let header = header.to_string();
    repacked(
        &[
            &(header.len() as u32).to_le_bytes(),
            header.as_bytes(),
            rest,
        ]
        .concat(),
    )
}

#[test]
fn every_sample_replay_still_verifies() {
    let mut games = BTreeSet::new();
    for entry in std::fs::read_dir(support::checkout().join("game/tests/samples")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".replay") {
            let state = verified(support::library(), &support::sample(&name)).expect(&name);
            assert!(name.starts_with(state.game), "{name}");
            assert!(state.tick >= 600, "{name}");
            games.insert(state.game);
        }
    }
    assert_eq!(
        Vec::from_iter(games),
        ["crowd-dash", "rat-rumble", "survivors"]
    );
}

#[test]
fn a_replay_keeps_its_own_tuning_after_the_designer_retunes() {
    let (bytes, state) = by_novice(&["Player.speed=5", "Enemy.gap=1"]);
    let mut files = support::files();
    support::edit_scene(&mut files, "data/rat_rumble/arena.rgs", |graph| {
        for set in [
            "Rules.arena_radius=20",
            "Player.bite_damage=3",
            "Waves.boosts.len=3",
            "Waves.boosts[2].to_wave=9",
            "Waves.boosts[2].hp=4",
        ] {
            assert!(support::set(graph, set).unwrap());
        }
    });
    assert_eq!(
        verified(&support::load(files).unwrap(), &bytes).unwrap(),
        state
    );
}

#[test]
fn a_replay_stores_the_scripts_in_play_whatever_their_nodes_are_called() {
    let mut files = support::files();
    support::edit_scene(&mut files, "data/rat_rumble/arena.rgs", |graph| {
        let [rules, waves, floor] =
            ["Rules", "Waves", "Floor"].map(|name| graph.find_by_name_from_root(name).unwrap().0);
        // The table that the rules use now comes after a spare one.
        let mut used = graph.script::<Waves>(waves).unwrap().clone();
        *used.first.hp = 7;
        graph[floor].add_script(used);
        graph.script_mut::<RumbleRules>(rules).unwrap().waves.0 = floor;
        graph
            .linear_iter_mut()
            .for_each(|node| node.set_name("Thing v1.5"));
    });
    let run = Run::new(
        &support::load(files).unwrap(),
        &support::setup(GAME, 9, 1, &["Thing v1.5.arena_radius=7"]),
    )
    .unwrap();
    let bot = run.bot(Skill::Novice);
    let (bytes, state) = recorded(run, 700, bot);
    assert_ne!(
        recorded(
            support::run(GAME, 9, 1, &[]),
            700,
            support::run(GAME, 9, 1, &[]).bot(Skill::Novice)
        )
        .1,
        state
    );
    // The stock arena has no node for the second table, and gains one.
    let replayed = verified(support::library(), &bytes).unwrap();
    assert_eq!(replayed.checksum, state.checksum);
    assert_eq!(replayed.report, state.report);
    assert_eq!(replayed.nodes, state.nodes + 1);
}

#[test]
fn when_the_rules_have_changed_it_plays_as_far_as_the_checksums_agree_and_says_so() {
    // A field that is gone stands for a change in the code.
    let bytes = with_header(&by_novice(&["Player.bite_push=2"]).0, |header| {
        let renamed = header["placed"]
            .to_string()
            .replace("Player.bite_push", "Player.gone");
        header["placed"] = serde_json::from_str(&renamed).unwrap();
    });
    let mut rig = Rig::open(
        support::files(),
        Memory::default(),
        Launch {
            replay: Some(Replay::decode(&bytes).unwrap()),
            ..Launch::default()
        },
    );
    rig.until(700, |rig| rig.shows("the rules have changed"));
    assert!(rig.state().tick > 60);
    assert_eq!(rig.state().phase, Phase::Paused);
    rig.assert_shows(&format!("agree for {} of 700 ticks", rig.state().tick - 60));
}

#[test]
fn an_hour_of_trembling_sticks_takes_under_a_megabyte() {
    let mut random = Random::default();
    let noise = |_: &Run| {
        Command::default()
            .walking(random.direction() * random.unit())
            .aiming(random.direction())
            .holding(game::rat_rumble::rules::player::BITE, random.chance(0.5))
    };
    let (bytes, _) = recorded(
        support::run(
            GAME,
            1,
            1,
            &["Player.max_hp=1000000", "Player.bite_damage=0"],
        ),
        216_000,
        noise,
    );
    assert!(bytes.len() < 1_000_000, "{}", bytes.len());
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let (good, _) = by_novice(&[]);
    let changed = |index: usize, byte: u8| [&good[..index], &[byte], &good[index + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "not a replay"),
        (b"GIF89a and so on".to_vec(), "not a replay"),
        (good[..good.len() - 3].to_vec(), "damaged or cut short"),
        (
            changed(good.len() - 40, !good[good.len() - 40]),
            "damaged or cut short",
        ),
        (changed(8, 9), "newer version"),
        (
            with_header(&good, |header| header["ticks"] = 99_000_000.into()),
            "longer than the 48 hours",
        ),
        (
            with_header(&good, |header| header["ticks"] = 9_000_000.into()),
            "damaged or cut short",
        ),
        (
            with_header(&good, |header| header["setup"]["game"] = "none".into()),
            "unknown game `none`",
        ),
        (
            with_header(&good, |header| {
                header["setup"]["game"] = "x".repeat(500_000).into()
            }),
            "a name in it is longer",
        ),
        (repacked(&[0xff; 64]), "larger than the 16 MiB"),
        (
            vec![0; Replay::MOST_BYTES as usize + 1],
            "larger than the 64 MiB",
        ),
    ] {
        let message = format!("{:#}", verified(support::library(), &bytes).unwrap_err());
        assert!(message.contains(cause), "{message:.200}");
        assert!(message.len() < 200, "{message:.200}");
    }
}

#[test]
fn the_last_and_best_runs_can_be_watched_at_16_times_paused_and_saved() {
    let storage = Memory::default();
    let mut rig = Rig::launcher(&storage);
    rig.tap(Enter);
    rig.hand_to_bot(Skill::Expert);
    rig.frames(600);
    let best = rig.state();
    rig.tap(KeyR);
    rig.play(2);
    rig.tap(Escape);
    rig.click(Action::Exit, "", 0);
    rig.click(Action::Open, "history", 0);
    rig.click(Action::OpenRun, "", 1);
    rig.click(Action::SaveReplay, "", 0);
    assert_eq!(
        verified(
            support::library(),
            &storage.file("replays/rat-rumble-run.replay").unwrap()
        )
        .unwrap(),
        best
    );

    rig.click(Action::Watch, "", 0);
    rig.tap(Space);
    for _ in 0..9 {
        rig.click(Action::Faster, "", 0);
    }
    let paused = rig.state();
    rig.click(Action::Resume, "", 0);
    assert_eq!(paused.phase, Phase::Paused);
    assert_eq!(rig.state().tick - paused.tick, 16);
    rig.until(100, |rig| rig.state().phase == Phase::Paused);
    assert_eq!(rig.state().checksum, best.checksum);
    rig.tap_pad("B");
    assert_eq!(rig.state().phase, Phase::Menu);
}

#[test]
fn a_stored_replay_from_a_newer_version_is_not_overwritten() {
    let newer = b"RRREPLAY\x09\0\0\0";
    let mut rig = Rig::open(
        support::files(),
        Memory::holding("rat-rumble-last.replay", newer),
        Launch {
            game: Some(GAME.into()),
            ..Launch::default()
        },
    );
    rig.frames(5);
    rig.tap(Escape);
    rig.assert_shows("newer version");
    assert!(rig.storage.file("rat-rumble-last.replay").unwrap() == newer);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_mutated_replay_panics_or_passes_for_another_run(
        outside in mutations(support::sample("rat-rumble-v1.replay")),
        inside in mutations(body(&support::sample("rat-rumble-v1.replay"))),
    ) {
        let original = Replay::decode(&support::sample("rat-rumble-v1.replay")).unwrap();
        prop_assert!(Replay::decode(&outside).ok().is_none_or(|replay| replay == original));
        let _ = verified(support::library(), &repacked(&inside));
    }
}

#[test]
fn a_field_that_is_newer_than_a_replay_takes_its_default_and_not_the_scenes_value() {
    let setup = support::setup("rat-rumble", 1, 1, &[]);
    let mut recorded = support::run("rat-rumble", 1, 1, &[]).recipe();
    for script in recorded.placed.iter_mut().flatten() {
        script
            .tuning
            .retain(|value| !value.starts_with("Player.bite_push="));
    }

    let mut retuned = support::files();
    support::edit_scene(&mut retuned, "data/rat_rumble/arena.rgs", |graph| {
        support::set_all(graph, &["Player.bite_push=2"]);
    });
    let library = support::load(retuned).unwrap();
    let run = Run::with_recipe(&library, &setup, Some(&recorded)).unwrap();
    assert_eq!(support::field(&run, "Player.bite_push"), "0.3");
}
