//! What a run is for travels with it, and its cards answer it.

use arcade::internals::app::runs::starting;
use arcade::{
    Day, Launch, Phase, Replay, Setup, Skill,
    internals::{
        app::{
            records::{self, Challenge},
            url,
        },
        saves::RunKind,
        ui::Action,
    },
};
use fyrox::keyboard::KeyCode::*;

use super::{Memory, Rig, continued, day, go_on, level, lose, played, played_back, support};

const RACE: &str = "?game=crowd-dash&seed=4";

fn ghost_of(setup: &Setup, ticks: u64) -> (Replay, u64) {
    let (bytes, end) = support::record(support::library(), setup, ticks);
    (Replay::decode(&bytes).unwrap(), end.score)
}

/// As with `--ghost FILE`, which does not say what the ghost scored.
fn racing(ghost: &Replay, storage: &Memory) -> Rig {
    let launch = Launch {
        ghost: Some(ghost.clone()),
        ..Launch::default()
    };
    let mut rig = Rig::open(support::files(), storage.clone(), launch);
    rig.settle();
    rig
}

fn set_clock(rig: &mut Rig, day: Day, hour: u64) {
    rig.arcade.services.saves.calendar.fixed = Some(day.start() + hour * 3_600_000);
}

#[test]
fn the_end_card_of_a_race_says_won_lost_or_tied_with_both_scores() {
    let mut alone = Rig::by_url(RACE, &Memory::default());
    lose(&mut alone);
    let score = alone.state().score;

    for (rival, words) in [
        (score - 1, "You won,"),
        (score, "A tie,"),
        (score + 1, "You lost,"),
    ] {
        let mut rig = Rig::by_url(&format!("{RACE}&beat={rival}"), &Memory::default());
        rig.tap(Enter);
        lose(&mut rig);
        rig.assert_shows(&format!("{words} {score} to {rival}"));
        assert_eq!(rig.newest_run().purpose.kind, RunKind::Race);
    }
}

#[test]
fn every_games_end_card_answers_a_daily_run_that_a_friend_has_shared() {
    for game in support::games() {
        let url = format!("?game={game}&daily&beat=9999");
        let mut rig = Rig::by_url(&url, &Memory::default());
        rig.tap(Enter);
        lose(&mut rig);

        let score = rig.state().score;
        rig.assert_shows(&format!("You lost, {score} to 9999"));
        rig.assert_shows(&format!("Today's best: {score} • Days in a row: 1"));
    }
}

#[test]
fn a_shared_run_goes_on_after_a_reload_and_from_the_history_in_every_game() {
    for game in support::games() {
        for query in ["", "&daily"] {
            let mut sender = Rig::by_url(&format!("?game={game}{query}"), &Memory::default());
            sender
                .arcade
                .runs
                .set_paused(false, &mut sender.arcade.services);
            sender.until(300, |rig| rig.state().tick > 0);
            sender.play(100);
            sender.tap(Escape);
            let record = sender.newest_run();
            let challenge = records::challenge(&record, &mut sender.arcade.services).unwrap();
            let shared = url::challenge("", &challenge, support::library()).unwrap();

            let storage = Memory::default();
            let mut friend = Rig::by_url(&shared.url, &storage);
            assert_eq!(friend.run().setup, sender.run().setup, "{game}{query}");
            go_on(&mut friend, 50);
            friend.tap(Escape);
            assert!(friend.state().ghost.is_some(), "{game}{query}");

            let reloaded = Rig::by_url(&shared.url, &storage.copy());
            let from_history = continued(&friend.newest_run(), &storage.copy());
            for mut rig in [reloaded, from_history] {
                rig.settle();
                assert_eq!(rig.state(), friend.state(), "{game}{query}");
                assert_eq!(rig.purpose(), friend.purpose(), "{game}{query}");

                starting::restart(&mut rig.arcade.runs, &mut rig.arcade.services).unwrap();
                assert_eq!(rig.run().setup, sender.run().setup, "{game}{query}");
                assert_eq!(rig.purpose(), friend.purpose(), "{game}{query}");
            }
        }
    }
}

#[test]
fn a_race_and_a_daily_run_leave_the_ranked_run_on_its_card() {
    let storage = Memory::default();
    let ranked = played("crowd-dash", 90, &storage).newest_run();
    for query in ["seed=4&beat=10", "daily"] {
        let mut rig = Rig::by_url(&format!("?game=crowd-dash&{query}"), &storage);
        go_on(&mut rig, 30);
        rig.tap(Escape);
        rig.click(Action::Restart, "", 0);
        rig.play(30);
        rig.tap(Escape);
        assert_eq!(rig.history().current(&level("crowd-dash")), Some(&ranked));
    }
}

#[test]
fn practice_is_still_practice_once_it_is_continued_and_restarted() {
    let mut first = Rig::by_url("?game=rat-rumble&wave=5", &Memory::default());
    first.play(30);
    first.tap(Escape);

    let mut rig = continued(&first.newest_run(), &first.storage);
    assert_eq!(rig.purpose().kind, RunKind::Practice);
    rig.click(Action::Restart, "", 0);
    assert_eq!(rig.purpose().kind, RunKind::Practice);
    assert_eq!(rig.state().wave, 5);
}

#[test]
fn deleting_a_daily_run_keeps_the_days_best_and_the_streak() {
    let mut rig = Rig::by_url("?game=crowd-dash&daily", &Memory::default());
    rig.tap(Enter);
    lose(&mut rig);
    let run = rig.newest_run();
    rig.arcade.services.saves.delete(&run.id);
    rig.frames(1);

    let mut later = Rig::launcher(&rig.storage);
    later.click(Action::Open, "daily", 0);
    later.assert_shows(&format!("Today's best: {}", run.score));
    later.assert_shows("Days in a row: 1");
}

#[test]
fn the_pause_card_of_a_race_has_the_ghosts_final_score_in_every_game() {
    for game in support::games() {
        let (ghost, rival) = ghost_of(&Setup::new(game), 900);
        let mut rig = racing(&ghost, &Memory::default());
        rig.play(30);
        rig.tap(Escape);
        let words = format!("So far {}, to your rival's {rival}", rig.state().score);
        assert!(rival > 0, "{game}");
        rig.assert_shows(&words);
    }
}

#[test]
fn a_race_against_a_survivors_ghost_with_locks_is_the_same_run() {
    let setup = Setup {
        found: Some(Vec::new()),
        ..support::setup("survivors", 3, 1, &[])
    };
    let (bytes, end) = support::record(support::library(), &setup, 3000);
    let ghost = Replay::decode(&bytes).unwrap();
    assert!(end.report.extra["level"].as_u64() > Some(2));

    let mut rig = racing(&ghost, &Memory::default());
    let mut race = arcade::Run::new(support::library(), &rig.run().setup).unwrap();
    support::play(&mut race, Skill::Expert, |run| run.ticks() == end.tick);
    assert_eq!(race.state(), end);

    rig.tap(KeyR);
    assert_eq!(rig.run().setup.found, Some(Vec::new()));
}

#[test]
fn a_race_goes_on_after_continuing_reloading_rewinding_and_restarting() {
    let (ghost, rival) = ghost_of(&support::setup("crowd-dash", 4, 1, &[]), 1500);
    let storage = Memory::default();
    let mut rig = racing(&ghost, &storage);
    rig.play(90);
    rig.tap(Escape);
    let paused = rig.state();
    assert!(paused.ghost.is_some());

    assert_eq!(racing(&ghost, &storage).state().checksum, paused.checksum);

    let record = rig.newest_run();
    let mut rig = continued(&record, &storage);
    assert_eq!(rig.state(), paused);

    rig.tap(Enter);
    lose(&mut rig);
    rig.click(Action::Rewind, "", 0);
    rig.settle();
    assert!(rig.state().ghost.is_some());
    assert_eq!(rig.purpose().rival_score, Some(rival));

    rig.click(Action::Restart, "", 0);
    assert!(rig.state().ghost.is_some());
    assert_eq!(rig.state().seed, 4);
    assert_eq!(rig.purpose(), record.purpose);
}

#[test]
fn a_race_against_another_ghost_on_the_same_seed_is_a_new_run() {
    let setup = support::setup("crowd-dash", 4, 1, &[]);
    let storage = Memory::default();
    let mut rig = racing(&ghost_of(&setup, 300).0, &storage);
    rig.play(90);
    rig.tap(Escape);
    assert!(racing(&ghost_of(&setup, 400).0, &storage).state().tick < 90);
}

#[test]
fn nothing_of_a_race_is_left_once_another_replay_is_taken_over() {
    let (ghost, rival) = ghost_of(&support::setup("crowd-dash", 4, 1, &[]), 300);
    let challenge = Challenge {
        replay: ghost,
        score: rival,
        won_at: None,
        day: None,
    };
    let address = url::challenge("", &challenge, support::library())
        .unwrap()
        .url;
    let mut rig = Rig::by_url(&address, &Memory::default());
    let other = support::sample("rat-rumble-v1.replay");
    rig.arcade.open_file("other.replay", Ok(other));
    rig.frames(30);
    rig.click(Action::TakeOver, "", 0);
    rig.settle();
    rig.tap(Enter);
    rig.frames(120);
    rig.assert_hides("Beat ");
    assert!(!rig.purpose().has_rival());

    rig.tap(KeyR);
    assert_eq!(rig.state().game, "rat-rumble");
    assert_eq!(rig.state().tick, 1);
    assert!(rig.state().ghost.is_none());
}

#[test]
fn a_challenge_and_the_daily_run_wait_for_the_player_in_every_game() {
    for game in support::games() {
        for query in ["seed=4&beat=10", "daily"] {
            let mut rig = Rig::by_url(&format!("?game={game}&{query}"), &Memory::default());
            rig.frames(300);
            assert_eq!(rig.state().tick, 0, "{game} {query}");
            rig.tap(Enter);
            rig.until(120, |rig| rig.state().tick > 0);
            assert_ne!(rig.purpose().kind, RunKind::Ranked);
        }
    }
}

#[test]
fn the_daily_runs_end_card_has_the_days_best_and_the_streak() {
    let mut rig = Rig::by_url("?game=crowd-dash&daily", &Memory::default());
    rig.tap(Enter);
    rig.autoplay(Skill::Expert, |rig| rig.state().tick == 1800);
    lose(&mut rig);
    let best = rig.state().score;
    rig.click(Action::Restart, "", 0);
    lose(&mut rig);

    assert!(rig.state().score < best);
    rig.assert_shows(&format!("Best {best}"));
    rig.assert_hides("NEW BEST");
    rig.assert_shows(&format!("Today's best: {best} • Days in a row: 1"));
}

#[test]
fn a_shared_daily_run_is_the_friends_daily_too() {
    let mut rig = Rig::by_url("?game=crowd-dash&daily", &Memory::default());
    rig.tap(Enter);
    lose(&mut rig);
    let address = rig.share();

    let mut friend = Rig::by_url(&address, &Memory::default());
    friend.tap(Enter);
    lose(&mut friend);
    let score = rig.state().score;
    friend.assert_shows(&format!("A tie, {score} to {score}"));
    friend.assert_shows(&format!("Today's best: {score} • Days in a row: 1"));
}

#[test]
fn run_again_after_midnight_is_the_new_days_run_and_adds_to_the_streak() {
    let mut rig = Rig::launcher(&Memory::default());
    set_clock(&mut rig, day("2026-03-01"), 23);
    rig.click(Action::Open, "daily", 0);
    rig.assert_shows("1 h 0 min");
    rig.click(Action::Daily, "", 1);
    rig.tap(Enter);
    set_clock(&mut rig, day("2026-03-02"), 0);
    lose(&mut rig);
    let first = rig.state().score;
    rig.assert_shows(&format!("Best on 2026-03-01: {first}"));

    rig.click(Action::Restart, "", 0);
    assert_eq!(rig.state().seed, 20_260_302);
    lose(&mut rig);
    rig.assert_shows("Days in a row: 2");

    rig.click(Action::Exit, "", 0);
    rig.click(Action::Open, "daily", 0);
    rig.assert_shows(&format!("Best on 2026-03-01: {first}"));
}

#[test]
fn a_daily_page_that_is_left_open_counts_down_and_turns_to_the_next_day() {
    let mut rig = Rig::launcher(&Memory::default());
    set_clock(&mut rig, day("2026-03-01"), 22);
    rig.click(Action::Open, "daily", 0);
    rig.frames(120);

    set_clock(&mut rig, day("2026-03-01"), 23);
    rig.frames(1);
    rig.assert_shows("1 h 0 min");
    set_clock(&mut rig, day("2026-03-02"), 0);
    rig.frames(1);
    rig.assert_shows("2026-03-02");
}

#[test]
fn a_day_that_has_not_come_is_practice() {
    let mut rig = Rig::by_url("?game=crowd-dash&daily=9000-01-01", &Memory::default());
    rig.tap(Enter);
    lose(&mut rig);
    assert_eq!(rig.state().seed, 90_000_101);
    assert_eq!(rig.newest_run().purpose.kind, RunKind::Practice);
    assert!(rig.history().days_played(&level("crowd-dash")).is_empty());
}

#[test]
fn a_rewound_run_sets_nothing_and_run_again_counts_again() {
    for query in ["", "&daily"] {
        let mut rig = Rig::by_url(&format!("?game=crowd-dash{query}"), &Memory::default());
        rig.arcade.runs.set_paused(false, &mut rig.arcade.services);
        lose(&mut rig);
        let first = rig.newest_run();
        rig.click(Action::Rewind, "", 0);
        rig.settle();
        rig.tap(Enter);
        rig.autoplay(Skill::Expert, |rig| rig.state().score > first.score);
        lose(&mut rig);
        assert!(!rig.newest_run().counts());
        assert_eq!(
            Vec::from_iter(rig.history().holders_of_bests()),
            [first.id.as_str()]
        );
        assert_eq!(played_back(&first, &rig.storage).ticks(), first.tick);

        rig.click(Action::Restart, "", 0);
        assert_eq!(rig.purpose(), first.purpose);
    }
}

#[test]
fn a_run_in_the_history_is_raced_for_its_own_score() {
    let mut rig = Rig::ranked("crowd-dash", &Memory::default());
    lose(&mut rig);
    let record = rig.newest_run();
    records::race(&record, &mut rig.arcade.runs, &mut rig.arcade.services).unwrap();
    rig.frames(1);
    rig.tap(Enter);
    lose(&mut rig);
    rig.assert_shows(&format!("A tie, {0} to {0}", record.score));
}

/// Watches the newest run of another storage to its end.
fn at_end_of_replay(played: &Rig) -> Rig {
    let mut rig = Rig::launcher(&Memory::default());
    rig.arcade
        .open_file("run.replay", Ok(played.newest_replay()));
    rig.until(60_000, |rig| rig.state().phase == Phase::Over);
    rig.frames(2);
    rig
}

#[test]
fn a_race_and_a_replay_name_no_best_while_the_player_has_none() {
    for game in ["crowd-dash", "survivors", "starter"] {
        let url = format!("?game={game}&seed=4&beat=10");
        let mut race = Rig::by_url(&url, &Memory::default());
        go_on(&mut race, 10);
        race.assert_hides("BEST");
        lose(&mut race);
        race.assert_hides("Best");

        let replay = at_end_of_replay(&race);
        replay.assert_hides("BEST");
        replay.assert_hides("Best");
    }
}

#[test]
fn a_first_ranked_run_is_the_best_and_a_race_then_names_it() {
    let mut rig = Rig::ranked("crowd-dash", &Memory::default());
    rig.frames(10);
    rig.assert_shows("BEST");
    lose(&mut rig);
    let best = format!("Best {}", rig.state().score);
    rig.assert_shows(&best);

    let mut race = Rig::by_url(&format!("{RACE}&beat=10"), &rig.storage);
    race.tap(Enter);
    lose(&mut race);
    race.assert_shows(&best);
}

#[test]
fn the_end_of_a_replay_has_the_result_and_does_not_ask_for_a_restart() {
    let mut played = Rig::ranked("rat-rumble", &Memory::default());
    lose(&mut played);
    played.assert_shows("ENEMIES WIN MATCH — Press R");

    let replay = at_end_of_replay(&played);
    assert!(replay.texts().contains(&"ENEMIES WIN MATCH".to_owned()));
    replay.assert_hides("Press");
}
