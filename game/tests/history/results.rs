//! Bests and measures, and what a second window does to them.

use arcade::internals::app::runs::watching;
use arcade::{
    Phase, Skill,
    internals::{
        app::records,
        kit::{Measure, Poster},
        saves::{Attempt, Best, Entry, Record},
        ui::Action,
    },
    rules::*,
};
use fyrox::keyboard::KeyCode::*;

use super::{Memory, Rig, level, lose, played, played_back, support, ticks_of_runs};

fn add_result(rig: &mut Rig, game: &str, score: u64, seconds: u64) {
    rig.arcade.services.saves.keep(Entry::summary(Record {
        id: Record::new_id(),
        game: game.into(),
        score,
        tick: seconds * 60,
        finished: true,
        ..Record::default()
    }));
    rig.frames(1);
}

#[test]
fn a_worse_score_in_an_older_tab_is_no_new_best_and_the_better_run_keeps_its_replay() {
    let storage = Memory::default();
    let mut older = Rig::ranked("crowd-dash", &storage);
    let mut newer = Rig::ranked("crowd-dash", &storage);
    newer.autoplay(Skill::Expert, |rig| rig.state().tick == 2400);
    lose(&mut newer);
    let better = newer.newest_run();
    newer.assert_shows("NEW BEST");

    lose(&mut older);
    assert!(older.state().score < better.score);
    older.assert_hides("NEW BEST");
    older.assert_shows(&format!("Best {}", better.score));
    assert_eq!(
        played_back(&better, &storage).progress().score,
        better.score
    );
}

#[test]
fn an_open_launcher_shows_what_another_window_has_done() {
    let storage = Memory::default();
    let mut launcher = Rig::launcher(&storage);
    assert!(launcher.button(Action::Continue, "", 1).is_none());

    let score = played("crowd-dash", 90, &storage).state().score;
    launcher.frames(40);
    assert!(launcher.button(Action::Continue, "", 1).is_some());
    launcher.assert_shows(&format!("Best: {score} points"));
}

#[test]
fn a_lost_round_does_not_take_back_the_furthest_wave() {
    let mut rig = Rig::ranked("rat-rumble", &Memory::default());
    rig.autoplay(Skill::Expert, |rig| rig.state().wave == 3);
    lose(&mut rig);
    let furthest = rig.state().report.extra["best_wave"].as_u64().unwrap();
    assert!(furthest >= 3);
    assert_eq!(rig.state().wave, 1);
    assert!(Rig::launcher(&rig.storage).shows(&format!("Best: wave {furthest} ")));
}

#[test]
fn survivors_keeps_its_longest_time_and_its_most_kills() {
    let mut rig = Rig::launcher(&Memory::default());
    add_result(&mut rig, "survivors", 29, 116);
    add_result(&mut rig, "survivors", 72, 87);
    assert!(Rig::launcher(&rig.storage).shows("Best: 1:56 • 72 kills"));
    assert_eq!(rig.history().holders_of_bests().len(), 2);
}

#[test]
fn each_game_names_its_own_measures_in_todays_data_and_in_older() {
    let older = arcade::DataFiles::from_zip(&support::sample("data-v2.zip")).unwrap();
    let older = support::load_playable(older).unwrap();
    let result = Best {
        score: 72,
        wave: 3,
        seconds: 87,
        slowed: false,
    };
    for library in [support::library(), &older] {
        let poster = |game| {
            let find = |graph: &Graph| graph.only::<Poster>().cloned().unwrap();
            library.inspect(&level(game).scene, find).unwrap()
        };
        assert_eq!(
            poster("rat-rumble").result_text(result, Attempt::default()),
            "wave 3 • 72 points"
        );
        assert_eq!(
            poster("survivors").result_text(result, Attempt::default()),
            "1:27 • 72 kills"
        );
        assert_eq!(
            poster("crowd-dash").measures(),
            [Measure::Time, Measure::Score]
        );
        assert_eq!(poster("crowd-dash").progress_text(1, 600), "0:10");
    }
}

#[test]
fn no_card_or_list_gives_crowd_dash_a_wave() {
    let mut rig = played("crowd-dash", 90, &Memory::default());
    let assert_no_wave = |rig: &Rig| {
        let texts = rig.texts().concat().to_lowercase();
        assert!(!texts.contains("wave"), "{:?}", rig.texts());
    };
    rig.click(Action::Restart, "", 0);
    rig.tap(Escape);
    assert!(rig.button(Action::UndoRestart, "", 0).is_some());
    assert_no_wave(&rig);

    rig.tap(Enter);
    lose(&mut rig);
    assert_no_wave(&rig);
    rig.click(Action::Exit, "", 0);
    rig.click(Action::Open, "history", 0);
    assert_no_wave(&rig);
    rig.click(Action::OpenRun, "", 0);
    assert_no_wave(&rig);
}

#[test]
fn a_new_run_that_is_left_at_its_title_leaves_the_saved_run_on_its_card() {
    let mut rig = played("survivors", 60, &Memory::default());
    let saved = rig.state();
    rig.click(Action::Exit, "", 0);
    rig.click(Action::NewRun, "", 2);
    assert_eq!(rig.state().phase, Phase::Menu);
    rig.tap(Escape);
    rig.click(Action::Continue, "", 2);
    assert_eq!(rig.state(), saved);
}

#[test]
fn an_unfinished_run_with_no_input_is_not_kept_and_a_finished_one_is() {
    let mut rig = Rig::ranked("crowd-dash", &Memory::default());
    rig.frames(60);
    rig.tap(Escape);
    assert!(rig.storage.files.lock().is_empty());

    rig.tap(Enter);
    lose(&mut rig);
    assert!(rig.newest_run().finished);
}

#[test]
fn taking_over_a_replay_leaves_it_as_it_was() {
    let mut rig = played("rat-rumble", 200, &Memory::default());
    let original = rig.newest_run();
    let file = rig.newest_replay();
    records::watch(&original, &mut rig.arcade.runs, &mut rig.arcade.services).unwrap();
    rig.until(200, |rig| rig.state().tick == 50);
    watching::take_over(&mut rig.arcade.runs, 0, &rig.arcade.services);
    rig.settle();
    rig.tap(Enter);
    rig.until(200, |rig| rig.state().tick == 51);
    rig.play(9);
    rig.tap(Escape);

    assert_eq!(ticks_of_runs(&rig), [60, 200]);
    assert_eq!(rig.storage.file(&original.file_name()), Some(file));
    assert_eq!(rig.history().current(&level("rat-rumble")), Some(&original));
}

#[test]
fn a_star_stays_with_a_run_that_is_continued() {
    let mut rig = played("rat-rumble", 30, &Memory::default());
    let id = rig.newest_run().id;
    rig.arcade.services.saves.set_starred(&id, true);
    rig.frames(1);

    let mut later = Rig::ranked("rat-rumble", &rig.storage);
    later.tap(Enter);
    later.until(200, |rig| rig.state().tick == 40);
    later.tap(Escape);
    assert_eq!(ticks_of_runs(&later), [40]);
    assert!(later.newest_run().is_starred());
}
