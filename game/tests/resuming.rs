use fyrox::keyboard::KeyCode::*;

use proptest::prelude::*;

use super::support::{self, Memory, Rig, seeded};
use crate::{
    Launch, Phase, Replay, Skill,
    input::Input,
    saves::Storage,
    sim::{Random, TICK_SECONDS},
    ui::Action,
};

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
    Rig::launcher(storage)
        .arcade
        .services
        .saves
        .runs
        .list
        .iter()
        .map(|run| run.tick)
        .collect()
}

fn reopen(rig: &mut Rig) {
    let (runs, services) = (&mut rig.arcade.runs, &mut rig.arcade.services);
    let level = runs.session.as_ref().unwrap().run.level.clone();
    runs.leave(services);
    assert!(runs.continue_saved(&level, services));
    rig.frames(1);
}

#[test]
fn a_run_that_is_saved_and_continued_at_50_random_ticks_is_the_unbroken_run_with_one_replay() {
    for game in crate::games() {
        let (mut rig, mut random) = (Rig::ranked(game, &Memory::default()), Random::default());
        let mut unbroken = rig.run().duplicate();
        let mut bot = unbroken.bot(Skill::Expert);
        for _ in 0..50 {
            let session = rig.arcade.runs.session.as_mut().unwrap();
            for _ in 0..=random.below(60) {
                let command = bot(&unbroken);
                unbroken.tick(command);
                session.choice = command.choice();
                session.tick(command).unwrap();
            }
            reopen(&mut rig);
            assert!(
                rig.run().keyframe().unwrap() == unbroken.keyframe().unwrap(),
                "{game} at {}",
                unbroken.ticks()
            );
        }
        assert_eq!(
            (rig.state().phase, saved_ticks(&rig.storage)),
            (Phase::Paused, vec![unbroken.ticks()])
        );
        let replay =
            Replay::decode(&rig.storage.file(&format!("{game}-last.replay")).unwrap()).unwrap();
        let (mut run, playback) = replay.open(support::library()).unwrap();
        assert_eq!(playback.span(), 0..=unbroken.ticks());
        playback.finish(&mut run).unwrap();
        assert_eq!(run.state(), unbroken.state());
    }
}

#[test]
fn a_saved_runs_keyframe_fits_the_same_data_so_nothing_is_played_through() {
    for game in crate::games() {
        let mut rig = Rig::ranked(game, &Memory::default());
        rig.frames(20);
        rig.tap(Escape);
        let file = rig
            .storage
            .file(&rig.arcade.services.saves.runs.list[0].file())
            .unwrap();
        let (replay, keyframe) = crate::sim::Tape::read(&file).unwrap();
        let (run, _) = replay.open(support::library()).unwrap();
        assert!(
            crate::sim::Keyframe::load(keyframe, run.layout).is_some(),
            "{game}"
        );
    }
}

#[test]
fn each_game_keeps_its_own_run_which_comes_back_paused_and_counts_in() {
    let storage = Memory::default();
    let states = crate::games().into_iter().map(|game| {
        let mut rig = Rig::ranked(game, &storage);
        rig.frames(50);
        rig.send([Input::FocusLost]);
        rig.state()
    });
    for state in states.collect::<Vec<_>>() {
        let mut rig = Rig::ranked(state.game, &storage);
        assert_eq!(rig.state(), state);
        rig.tap(Enter);
        rig.frames(10);
        assert!(rig.texts().contains(&"3".into()) && rig.state().tick == state.tick);
        rig.until(100, |rig| rig.state().tick > state.tick);
    }
}

#[test]
fn a_crash_loses_under_ten_seconds_and_never_a_lost_round() {
    let mut rig = ranked(&Memory::default());
    while rig.state().phase != Phase::Between {
        rig.frames(1);
        let saved = rig
            .arcade
            .services
            .saves
            .runs
            .list
            .first()
            .map_or(0, |run| run.tick);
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
    assert_eq!((rig.state().tick, rig.state().phase), (2000, Phase::Paused));
}

#[test]
fn a_saved_run_that_is_damaged_oversized_or_newer_gets_a_message_and_is_left_alone() {
    let good = support::sample("run-v2.run");
    for (file, cause) in [
        (good[..good.len() - 9].to_vec(), "damaged or cut short"),
        ([&good[..8], &[3], &good[9..]].concat(), "newer version"),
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
        assert!(
            rig.shows("Cannot use runs/sample.run") && rig.shows(cause),
            "{:?}",
            rig.texts()
        );
        for _ in 0..8 {
            rig.frames(5);
            rig.tap(Escape);
            rig.arcade.runs.restart(&mut rig.arcade.services).unwrap();
        }
        assert!(storage.file("runs/sample.run") == Some(file));
    }
}

#[test]
fn a_full_disk_never_costs_the_run_that_was_continued() {
    let mut rig = ranked(&Memory::default());
    rig.frames(30);
    reopen(&mut rig);
    rig.storage
        .is_full
        .store(true, std::sync::atomic::Ordering::Relaxed);
    rig.tap(Enter);
    rig.frames(150);
    rig.tap(Escape);
    assert!(rig.shows("Saving is off: no space left"));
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
    rig.click(Action::Open, "runs", 0);
    rig.click(Action::Reopen, "", 1);
    assert_eq!(
        (rig.state(), saved_ticks(&storage).len()),
        (tabs[0].state(), 2)
    );
}

#[test]
fn a_run_that_waits_in_one_tab_outlasts_many_restarts_in_another() {
    let mut busy = ranked(&Memory::default());
    busy.frames(10);
    busy.tap(Escape);
    let mut waiting = ranked(&busy.storage);
    for _ in 0..6 {
        busy.tap(KeyR);
        busy.frames(20);
    }
    assert!(!saved_ticks(&busy.storage).contains(&10));
    waiting.tap(KeyR);
    assert!(saved_ticks(&busy.storage).contains(&10));
}

#[test]
fn the_card_continues_and_a_new_run_leaves_a_way_back_in_every_game() {
    for (row, game) in crate::games().into_iter().enumerate() {
        let mut rig = Rig::ranked(game, &Memory::default());
        rig.frames(40);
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
    rig.frames(70);
    rig.arcade
        .open_file("a.replay", Ok(support::sample("crowd-dash-v1.replay")));
    rig.frames(1);
    assert!(rig.storage.file("survivors-last.replay").is_some());
    assert_eq!(Rig::ranked("survivors", &rig.storage).state().tick, 70);
}

#[test]
fn restarting_again_and_again_keeps_a_few_runs_and_the_longest() {
    let mut rig = ranked(&Memory::default());
    rig.frames(320);
    for _ in 0..12 {
        rig.tap(KeyR);
    }
    assert_eq!(saved_ticks(&rig.storage), [1, 1, 1, 1, 320]);
    assert_eq!(rig.storage.list("runs").len(), 10);
}

#[test]
fn after_a_seeded_run_the_launcher_starts_an_ordinary_one() {
    let launch = Launch {
        link: Some("?game=crowd-dash&seed=5".into()),
        ..Launch::default()
    };
    let mut rig = Rig::open(support::files(), Memory::default(), launch);
    rig.frames(60);
    assert!(rig.shows("PRACTICE") && !rig.shows(&format!("Best {}", rig.state().score)));
    rig.tap(Escape);
    rig.click(Action::Exit, "", 0);
    rig.click(Action::Play, "", 1);
    rig.tap(Enter);
    rig.frames(60);
    rig.tap(Escape);
    assert!(!rig.shows("PRACTICE") && rig.state().seed != 5);
    assert_eq!(
        rig.arcade.services.saves.profile.bests["crowd-dash"].score,
        rig.state().score
    );
}

#[test]
fn the_launcher_offers_to_continue_with_hp_score_and_rounds_as_they_were() {
    let mut rig = Rig::launcher(&at_wave_12());
    assert!(rig.shows("Continue: wave 12"));
    rig.tap(Enter);
    let state = rig.state();
    assert_eq!(
        (state.phase, state.wave, state.score, state.report.player.hp),
        (Phase::Paused, 12, 640, Some(73))
    );
    assert_eq!(state.report.extra["match"], serde_json::json!([0, 1]));
}

#[test]
fn after_r_twice_and_a_quit_the_pause_card_still_offers_the_way_back() {
    let storage = at_wave_12();
    let mut rig = ranked(&storage);
    (0..2).for_each(|_| rig.tap(KeyR));
    assert_eq!((rig.state().wave, rig.state().phase), (1, Phase::Playing));
    let mut rig = ranked(&storage);
    rig.tap(Escape);
    assert!(rig.shows("Back to wave 12"));
    rig.click(Action::UndoRestart, "", 0);
    assert_eq!((rig.state().wave, rig.state().score), (12, 640));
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
        assert!(
            rig.storage.file("profile.json").is_none()
                && Rig::launcher(&rig.storage).shows("Continue: wave 12")
        );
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
    assert!(launcher.shows("Best: wave 12 • 640") && !launcher.shows("Continue"));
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
    assert!(rig.shows("Wave 50") && rig.shows("Wave 100") && !rig.shows("Wave 200"));
    rig.click(Action::Practise, "", 1);
    play_to(&mut rig, 101);
    assert!(rig.shows("PRACTICE") && storage.file("run.json").is_none());
    assert_eq!(
        storage.file("profile.json").unwrap(),
        support::sample("profile-v1.json")
    );
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn with_two_windows_on_one_store_the_run_that_a_press_replaces_can_be_got_back(
        presses in prop::collection::vec((0..2_usize, any::<prop::sample::Index>(), 1..40_u32), 60),
    ) {
        let storage = Memory::default();
        let mut windows = [Rig::launcher(&storage), Rig::launcher(&storage)];
        let actions = [
            Action::Play, Action::NewRun, Action::Continue, Action::Restart, Action::UndoRestart, Action::Exit,
            Action::Resume, Action::Reopen, Action::Daily, Action::Watch, Action::Race, Action::TakeOver, Action::Back,
        ];
        for (window, choice, frames) in presses {
            let rig = &mut windows[window];
            let buttons = (0..3).flat_map(|row| actions.map(|action| rig.button(action, "", row)));
            let pages = ["runs", "daily", "replays"].map(|page| rig.button(Action::Open, page, 0));
            let targets: Vec<_> = buttons.chain(pages).flatten().map(Ok).chain([Err(KeyR), Err(Escape), Err(Escape)]).collect();
            let before = rig.arcade.runs.played().map(|session| session.run.state()).filter(|state| state.tick > 0 && state.phase != Phase::Over);
            match *choice.get(&targets) {
                Ok(pixel) => rig.click_at(pixel),
                Err(key) => rig.tap(key),
            }
            let is_still_there = |state: &crate::State| rig.arcade.runs.played().is_some_and(|now| now.run.setup.seed == state.seed && now.run.ticks().abs_diff(state.tick) < 2);
            if let Some(before) = before.filter(|state| !is_still_there(state)) {
                let mut other = Rig::launcher(&storage.copy());
                let saved = other.arcade.services.saves.runs.list.clone();
                let is_back = saved.iter().filter(|run| run.tick >= before.tick).any(|run| {
                    other.arcade.runs.reopen(run, &mut other.arcade.services) && other.state().seed == before.seed
                });
                prop_assert!(is_back, "{} at tick {}: {saved:?}", before.game, before.tick);
            }
            rig.frames(frames);
        }
    }
}
