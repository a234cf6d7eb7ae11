//! Leaving a run and continuing it, from its snapshot or from its commands.

use arcade::internals::app::{
    runs::{continuing, starting},
    stepping,
};
use arcade::{
    Launch, Phase, Replay, Skill,
    internals::{
        input::Input,
        saves::{Party, Storage},
        sim::{Random, TICK_SECONDS},
        ui::Action,
    },
};
use fyrox::keyboard::KeyCode::*;

use super::support::{self, Memory, Rig};

const GAME: &str = "rat-rumble";

fn ranked(storage: &Memory) -> Rig {
    Rig::ranked(GAME, storage)
}

fn play_to(rig: &mut Rig, wave: u32) {
    rig.autoplay(Skill::Expert, |rig| rig.state().wave == wave);
}

fn at_wave_12() -> Memory {
    Memory::holding("run.json", support::sample("run-v1.json"))
}

fn saved_ticks(storage: &Memory) -> Vec<u64> {
    let rig = Rig::launcher(storage);
    let runs = rig.history().runs();
    runs.iter().map(|run| run.tick).collect()
}

fn reopen(rig: &mut Rig) {
    let runs = &mut rig.arcade.runs;
    let services = &mut rig.arcade.services;
    let level = runs.session.as_ref().unwrap().run.level.clone();
    runs.leave(services);
    assert!(continuing::continue_saved(runs, &level, services));
    rig.frames(1);
}

#[test]
fn a_run_that_is_saved_and_continued_at_50_random_ticks_is_the_unbroken_run_with_one_replay() {
    for game in support::games() {
        let mut rig = Rig::ranked(game, &Memory::default());
        let mut random = Random::default();
        let mut unbroken = rig.run().duplicate();
        let mut bot = unbroken.bot(Skill::Expert);
        let first_step = arcade::Command::default().walking(arcade::rules::Vec2::x());
        unbroken.tick(first_step);
        let session = rig.arcade.runs.session.as_mut().unwrap();
        stepping::tick(session, first_step).unwrap();
        for _ in 0..50 {
            let session = rig.arcade.runs.session.as_mut().unwrap();
            for _ in 0..=random.below(60) {
                let command = bot(&unbroken);
                unbroken.tick(command);
                session.choice = command.choice();
                stepping::tick(session, command).unwrap();
            }
            reopen(&mut rig);
            assert!(
                rig.run().snapshot().unwrap() == unbroken.snapshot().unwrap(),
                "{game} at {}",
                unbroken.ticks()
            );
        }
        assert_eq!(rig.state().phase, Phase::Paused);
        assert_eq!(saved_ticks(&rig.storage), vec![unbroken.ticks()]);
        assert_eq!(rig.storage.list("records").len(), 1);
        let replay = Replay::decode(&rig.newest_replay()).unwrap();
        let (mut run, playback) = replay.open(support::library()).unwrap();
        assert_eq!(playback.span(), 0..=unbroken.ticks());
        playback.finish(&mut run).unwrap();
        assert_eq!(run.state(), unbroken.state());
    }
}

#[test]
fn a_saved_runs_snapshot_fits_the_same_data_so_nothing_is_played_through() {
    for game in support::games() {
        let mut rig = Rig::ranked(game, &Memory::default());
        rig.play(20);
        rig.tap(Escape);
        let file = rig.newest_replay();
        let (replay, attachments) = arcade::internals::sim::Tape::read(&file).unwrap();
        let (run, _) = replay.open(support::library()).unwrap();
        assert!(
            arcade::internals::sim::Snapshot::load(attachments.snapshot, &run).is_some(),
            "{game}"
        );
    }
}

#[test]
fn each_game_keeps_its_own_run_which_comes_back_paused_and_counts_in() {
    let storage = Memory::default();
    let states = support::games().into_iter().map(|game| {
        let mut rig = Rig::ranked(game, &storage);
        rig.play(50);
        rig.send([Input::FocusLost]);
        rig.state()
    });
    for state in states.collect::<Vec<_>>() {
        let mut rig = Rig::ranked(state.game, &storage);
        assert_eq!(rig.state(), state);
        rig.tap(Enter);
        rig.frames(10);
        assert!(rig.texts().contains(&"3".into()));
        assert_eq!(rig.state().tick, state.tick);
        rig.until(100, |rig| rig.state().tick > state.tick);
    }
}

#[test]
fn a_crash_loses_under_ten_seconds_and_never_a_lost_round() {
    let mut rig = ranked(&Memory::default());
    rig.play(1);
    while rig.state().phase != Phase::Between {
        rig.frames(1);
        let saved = rig.history().runs().first().map_or(0, |run| run.tick);
        assert!((rig.state().tick - saved) as f32 * TICK_SECONDS < 10.0);
    }
    assert_eq!(
        ranked(&rig.storage.copy()).state().report.extra["match"],
        serde_json::json!([0, 1])
    );
}

#[test]
fn a_run_that_is_left_on_a_level_up_card_comes_back_to_that_card() {
    let mut rig = Rig::ranked("survivors", &Memory::default());
    rig.autoplay(Skill::Expert, |rig| rig.state().phase == Phase::Choosing);
    rig.arcade.save();
    let mut again = Rig::ranked("survivors", &rig.storage);
    again.tap(Enter);
    assert_eq!(again.state(), rig.state());
}

#[test]
fn a_run_goes_on_with_its_own_content_after_the_data_has_changed() {
    let mut rig = ranked(&Memory::default());
    play_to(&mut rig, 3);
    rig.arcade.save();
    let mut files = support::files();
    support::edit_scene(&mut files, "data/rat_rumble/arena.rgs", |graph| {
        support::set_all(graph, &["Rules.arena_radius=30", "Player.speed=1"]);
        fyrox::scene::pivot::PivotBuilder::new(fyrox::scene::base::BaseBuilder::new()).build(graph);
    });
    let mut changed = Rig::open(
        files,
        rig.storage.copy(),
        Launch {
            game: Some(GAME.into()),
            ..Launch::default()
        },
    );
    changed.settle();
    changed.tap(Enter);
    for rig in [&mut rig, &mut changed] {
        play_to(rig, 4);
    }
    assert_eq!(changed.state().checksum, rig.state().checksum);
    assert_eq!(saved_ticks(&changed.storage), [changed.state().tick]);
}

#[test]
fn the_samples_of_format_2_continue() {
    let storage = Memory::holding("runs/sample.run", support::sample("run-v2.run"));
    storage
        .write("runs/sample.json", &support::sample("run-v2.json"))
        .unwrap();
    let mut rig = Rig::ranked("survivors", &storage);
    rig.settle();
    assert_eq!(rig.state().tick, 2000);
    assert_eq!(rig.state().phase, Phase::Paused);
}

#[test]
fn a_saved_run_that_is_damaged_oversized_or_newer_gets_a_message_and_is_left_alone() {
    let good = support::sample("run-v2.run");
    for (file, cause) in [
        (good[..good.len() - 9].to_vec(), "damaged or cut short"),
        ([&good[..8], &[9], &good[9..]].concat(), "newer version"),
        (
            vec![0; Replay::MOST_BYTES as usize + 1],
            "larger than the 64 MiB",
        ),
        (Vec::new(), "not a saved run"),
    ] {
        let storage = Memory::holding("runs/sample.run", &file);
        storage
            .write("runs/sample.json", &support::sample("run-v2.json"))
            .unwrap();
        let mut rig = Rig::ranked("survivors", &storage);
        rig.assert_shows("Cannot use runs/sample.run");
        rig.assert_shows(cause);
        for _ in 0..8 {
            rig.play(5);
            rig.tap(Escape);
            starting::restart(&mut rig.arcade.runs, &mut rig.arcade.services).unwrap();
        }
        assert!(storage.file("runs/sample.run") == Some(file));
    }
}

#[test]
fn a_full_disk_never_costs_the_run_that_was_continued() {
    let mut rig = ranked(&Memory::default());
    rig.play(30);
    reopen(&mut rig);
    rig.storage
        .is_full
        .store(true, std::sync::atomic::Ordering::Relaxed);
    rig.tap(Enter);
    rig.frames(150);
    rig.tap(Escape);
    rig.assert_shows("Saving is off: no space left");
    assert_eq!(saved_ticks(&rig.storage), [30]);
}

#[test]
fn two_tabs_that_continue_one_run_can_both_be_continued() {
    let storage = at_wave_12();
    let mut tabs = [ranked(&storage), ranked(&storage)];
    for (tab, frames) in tabs.iter_mut().zip([200, 100]) {
        tab.tap(Enter);
        tab.frames(frames);
        tab.tap(Escape);
    }
    let mut rig = Rig::launcher(&storage);
    let longer = rig.history().runs()[1].clone();
    assert!(continuing::reopen(
        &mut rig.arcade.runs,
        &longer,
        &mut rig.arcade.services
    ));
    assert_eq!(rig.state(), tabs[0].state());
    assert_eq!(saved_ticks(&storage).len(), 2);
}

#[test]
fn a_run_that_waits_in_one_tab_outlasts_many_restarts_in_another() {
    let mut busy = ranked(&Memory::default());
    busy.play(10);
    busy.tap(Escape);
    let mut waiting = ranked(&busy.storage);
    for _ in 0..6 {
        busy.tap(KeyR);
        busy.play(20);
    }
    assert!(saved_ticks(&busy.storage).contains(&10));
    waiting.tap(KeyR);
    assert!(saved_ticks(&busy.storage).contains(&10));
}

#[test]
fn the_card_continues_and_a_new_run_leaves_a_way_back_in_every_game() {
    for (row, game) in support::games().into_iter().enumerate() {
        let mut rig = Rig::ranked(game, &Memory::default());
        rig.play(40);
        rig.tap(Escape);
        let state = rig.state();
        rig.click(Action::Exit, "", 0);
        rig.click(Action::Play, "", row);
        assert_eq!(rig.state(), state);
        rig.click(Action::Exit, "", 0);
        rig.click(Action::NewRun, "", row);
        rig.arcade.runs.set_paused(true, &mut rig.arcade.services);
        rig.frames(1);
        rig.click(Action::UndoRestart, "", 0);
        assert_eq!(rig.state(), state);
    }
}

#[test]
fn a_replay_that_is_dropped_on_a_run_costs_neither_the_run_nor_its_replay() {
    let mut rig = Rig::ranked("survivors", &Memory::default());
    rig.play(70);
    rig.arcade
        .open_file("a.replay", Ok(support::sample("crowd-dash-v1.replay")));
    rig.frames(1);
    assert!(Replay::decode(&rig.newest_replay()).is_ok());
    assert_eq!(Rig::ranked("survivors", &rig.storage).state().tick, 70);
}

#[test]
fn restarting_again_and_again_costs_no_run_and_the_way_back_leads_to_the_last_that_was_played() {
    let mut rig = ranked(&Memory::default());
    for frames in [500, 450, 320] {
        rig.tap(KeyR);
        rig.play(frames);
    }
    let last = rig.state();
    for _ in 0..12 {
        rig.tap(KeyR);
    }
    assert_eq!(saved_ticks(&rig.storage), [321, 451, 501]);
    assert_eq!(rig.storage.list("records").len(), 3);

    rig.tap(Escape);
    rig.click(Action::UndoRestart, "", 0);
    assert_eq!(rig.state().checksum, last.checksum);
}

#[test]
fn after_a_seeded_run_the_launcher_starts_an_ordinary_one() {
    let launch = Launch {
        url: Some("?game=crowd-dash&seed=5".into()),
        ..Launch::default()
    };
    let mut rig = Rig::open(support::files(), Memory::default(), launch);
    rig.frames(60);
    rig.assert_shows("PRACTICE");
    rig.assert_hides(&format!("Best {}", rig.state().score));
    rig.tap(Escape);
    rig.click(Action::Exit, "", 0);
    rig.click(Action::Play, "", 1);
    rig.tap(Enter);
    rig.play(60);
    rig.tap(Escape);
    rig.assert_hides("PRACTICE");
    assert_ne!(rig.state().seed, 5);
    assert_eq!(
        rig.history().best(&rig.run().level, Party::ALONE).score,
        rig.state().score
    );
}

#[test]
fn the_launcher_offers_to_continue_with_hp_score_and_rounds_as_they_were() {
    let mut rig = Rig::launcher(&at_wave_12());
    rig.assert_shows("Continue: wave 12");
    rig.tap(Enter);
    let state = rig.state();
    assert_eq!(state.phase, Phase::Paused);
    assert_eq!(state.wave, 12);
    assert_eq!(state.score, 640);
    assert_eq!(state.report.player.hp, Some(73));
    assert_eq!(state.report.extra["match"], serde_json::json!([0, 1]));
}

#[test]
fn after_r_twice_and_a_quit_the_pause_card_still_offers_the_way_back() {
    let storage = at_wave_12();
    let mut rig = ranked(&storage);
    for _ in 0..2 {
        rig.tap(KeyR);
        rig.play(3);
    }
    assert_eq!(rig.state().wave, 1);
    assert_eq!(rig.state().phase, Phase::Playing);
    rig.arcade.save();

    let mut rig = ranked(&storage);
    rig.assert_shows("Back to wave 12");
    rig.click(Action::UndoRestart, "", 0);
    assert_eq!(rig.state().wave, 12);
    assert_eq!(rig.state().score, 640);
    assert!(Rig::launcher(&storage).shows("Continue: wave 12"));
}

#[test]
fn a_run_with_a_wave_a_seed_or_a_set_touches_neither_the_saved_run_nor_a_best() {
    let game = || Launch {
        game: Some(GAME.into()),
        ..Launch::default()
    };
    for launch in [
        Launch {
            wave: Some(2),
            ..game()
        },
        Launch {
            seed: Some(1),
            ..game()
        },
        Launch {
            sets: vec!["Player.max_hp=500".into()],
            ..game()
        },
    ] {
        let mut rig = Rig::open(support::files(), at_wave_12(), launch);
        play_to(&mut rig, 3);
        rig.tap(KeyR);
        rig.arcade.runs.save(&mut rig.arcade.services);
        rig.frames(1);
        assert_eq!(rig.history().all().filter(|run| run.counts()).count(), 1);
        assert!(Rig::launcher(&rig.storage).shows("Continue: wave 12"));
        assert_eq!(
            rig.storage.file("run.json").unwrap(),
            support::sample("run-v1.json")
        );
    }
}

#[test]
fn a_finished_match_leaves_a_best_and_nothing_to_continue() {
    let storage = at_wave_12();
    let mut rig = ranked(&storage);
    rig.tap(Enter);
    rig.until(9000, |rig| rig.state().phase == Phase::Over);
    let launcher = Rig::launcher(&storage);
    launcher.assert_shows("Best: wave 12 • 640");
    launcher.assert_hides("Continue");
}

#[test]
fn practice_starts_at_a_milestone_already_reached_and_is_marked() {
    assert_eq!(
        Rig::launcher(&Memory::default()).button(Action::Open, "practice", 0),
        None
    );
    let storage = Memory::holding("profile.json", support::sample("profile-v1.json"));
    let mut rig = Rig::launcher(&storage);
    rig.click(Action::Open, "practice", 0);
    rig.assert_shows("Wave 50");
    rig.assert_shows("Wave 100");
    rig.assert_hides("Wave 200");
    rig.click(Action::Practise, "", 1);
    play_to(&mut rig, 101);
    rig.assert_shows("PRACTICE");
    assert!(rig.history().current(&rig.run().level).is_none());
    assert_eq!(
        storage.file("profile.json").unwrap(),
        support::sample("profile-v1.json")
    );
}
