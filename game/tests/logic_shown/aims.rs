//! A level's Aim decides which run is its best, wherever a best is shown or raced.

use arcade::internals::{app::records, ui};
use fyrox::keyboard::KeyCode;

use super::*;

const GAME: &str = "rat-rumble";
const BY_TIME: &str = "Win In Best Time";
const BY_SCORE: &str = "Win With Best Score";

/// A level that ends in this way, after this long and with this score.
fn level(aim: &str, end: Deed, seconds: f32, points: i32) -> DataFiles {
    changed(GAME, |graph| {
        let aim = format!("Poster.aim={aim}");
        support::set_all(graph, &[&aim, "Poster.best=Record {time} for {score}"]);
        after(graph, seconds, [Deed::AddScore { points }, end]);
    })
}

fn loss() -> Deed {
    let words = "Too slow".into();
    Deed::Lose { words }
}

fn played(files: DataFiles, storage: &Memory) -> Rig {
    let launch = Launch {
        game: Some(GAME.into()),
        ..Launch::default()
    };
    let mut rig = Rig::open(files, storage.clone(), launch);
    rig.play(2);
    play_out(&mut rig);
    rig
}

fn launcher(aim: &str, storage: &Memory) -> Rig {
    let files = level(aim, win(""), 1.0, 0);
    let mut rig = Rig::open(files, storage.copy(), Launch::default());
    rig.frames(1);
    rig
}

#[test]
fn only_wins_count_and_the_aim_chooses_the_faster_or_the_higher() {
    let storage = Memory::default();
    played(level(BY_TIME, loss(), 0.5, 900), &storage).assert_hides("NEW BEST");
    launcher(BY_TIME, &storage).assert_hides("Record");

    played(level(BY_TIME, win(""), 2.0, 20), &storage).assert_shows("NEW BEST");
    played(level(BY_TIME, win(""), 1.0, 10), &storage).assert_shows("NEW BEST");
    let slower = played(level(BY_TIME, win(""), 3.0, 30), &storage);
    slower.assert_hides("NEW BEST");
    slower.assert_shows("Best 0:01.01");

    launcher(BY_TIME, &storage).assert_shows("Record 0:01.01 for 10");
    launcher(BY_SCORE, &storage).assert_shows("Record 0:03 for 30");
    launcher("None", &storage).assert_shows("for 900");

    let mut rig = launcher(BY_TIME, &storage);
    rig.click(ui::Action::Open, "history", 0);
    rig.assert_shows("Won • 0:02.01");
    support::pictures::take_if_asked(&rig, "history of wins");
}

#[test]
fn a_level_against_the_clock_shows_the_time_and_the_best_in_play() {
    let storage = Memory::default();
    let mut rig = played(level(BY_TIME, win(""), 1.0, 0), &storage);
    rig.click(ui::Action::Restart, "", 0);
    rig.until(60, |rig| rig.state().tick == 30);
    rig.assert_shows("0:00.50");
    rig.assert_shows("Best 0:01.01");
}

#[test]
fn a_shared_link_carries_the_time_and_its_race_goes_to_the_faster_win() {
    let url = played(level(BY_TIME, win(""), 2.0, 50), &Memory::default()).share();
    let (without_ghost, _) = url.split_once('#').unwrap();

    for (end, seconds, verdict) in [
        (win(""), 1.0, "You won, 0:01.01 to 0:02.01"),
        (win(""), 3.0, "You lost, 0:03.01 to 0:02.01"),
        (loss(), 1.0, "Your rival won, with 0:02.01"),
    ] {
        let launch = Launch {
            url: Some(without_ghost.into()),
            ..Launch::default()
        };
        let files = level(BY_TIME, end, seconds, 0);
        let mut rig = Rig::open(files, Memory::default(), launch);
        rig.tap(KeyCode::Enter);
        play_out(&mut rig);
        rig.assert_shows(verdict);
    }
}

#[test]
fn a_ghost_from_a_file_is_raced_for_its_time() {
    let mut rig = played(level(BY_TIME, win(""), 2.0, 50), &Memory::default());
    let challenge = records::challenge(&rig.newest_run(), &mut rig.arcade.services).unwrap();
    let launch = Launch {
        ghost: Some(challenge.replay),
        ..Launch::default()
    };
    let mut rig = Rig::open(level(BY_TIME, win(""), 1.0, 0), Memory::default(), launch);
    rig.settle();
    rig.tap(KeyCode::Enter);
    play_out(&mut rig);
    rig.assert_shows("You won, 0:01.01 to 0:02.01");
}
