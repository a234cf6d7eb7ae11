//! Runs of several players in the history, in replays and in links.

use arcade::{
    DataFiles, Launch, Replay, Run, Setup,
    internals::{
        app::{
            records::Challenge,
            runs::{continuing, watching},
            url,
        },
        saves::{Party, Storage, transfer},
        sim::Level,
        ui::Action,
    },
    rules::*,
};

use crate::support::{
    self, Memory, Rig,
    layout::{assert_none, faults_at_every_size},
    seat,
};

const GAME: &str = "crowd-dash";

fn level() -> Level {
    Level::named(support::library(), GAME, None).unwrap()
}

fn party(players: usize) -> Party {
    Party {
        players,
        ..Party::ALONE
    }
}

fn best_score(rig: &Rig, party: Party) -> u64 {
    rig.history().best(&level(), party).score
}

fn ranked(players: usize, storage: &Memory) -> Rig {
    let launch = Launch {
        game: Some(GAME.into()),
        players: Some(players),
        ..Launch::default()
    };
    Rig::open(support::files(), storage.clone(), launch)
}

/// Experts play this many ticks of a ranked run, which is then paused and so saved.
fn played(players: usize, ticks: u64, storage: &Memory) -> Rig {
    let mut rig = ranked(players, storage);
    rig.autoplay(Skill::Expert, |rig| rig.state().tick == ticks);
    pause(&mut rig);
    rig
}

fn pause(rig: &mut Rig) {
    rig.arcade.runs.set_paused(true, &mut rig.arcade.services);
    rig.frames(1);
}

/// The file of a replay in which experts play seats 1, 3 and 4.
fn replay_of_three() -> Vec<u8> {
    let mut run = support::run(GAME, 1, 1, &[]);
    let mut replay = Replay::of(&run);
    let experts = [1, 3, 4].map(|number| (seat(number), Skill::Expert));
    let mut bots = Bots::of(&run, Lineup::from_iter(experts));
    for _ in 0..300 {
        let commands = bots.commands(&run);
        run.tick(commands);
        replay.record(commands, &run);
    }
    replay.encode(&run, false).unwrap()
}

fn launch_of_replay(take_over: Option<u64>, take_over_seat: Option<Seat>) -> Launch {
    Launch {
        replay: Some(Replay::decode(&replay_of_three()).unwrap()),
        take_over,
        take_over_seat,
        ..Launch::default()
    }
}

fn open(launch: Launch) -> Rig {
    Rig::open(support::files(), Memory::default(), launch)
}

fn bots_seats(rig: &Rig) -> Vec<u8> {
    let session = rig.arcade.runs.played().unwrap();
    session.partners.seats().iter().map(Seat::number).collect()
}

fn continue_newest(storage: &Memory) -> Rig {
    let mut rig = Rig::launcher(storage);
    let record = rig.newest_run();
    let arcade = &mut rig.arcade;
    assert!(continuing::reopen(
        &mut arcade.runs,
        &record,
        &mut arcade.services
    ));
    rig.settle();
    rig
}

#[test]
fn each_number_of_players_has_a_best_of_its_own() {
    let storage = Memory::default();
    let alone = played(1, 100, &storage).state().score;
    let rig = played(2, 300, &storage);

    assert_eq!(best_score(&rig, party(1)), alone);
    assert_eq!(best_score(&rig, party(2)), rig.state().score);
    assert_eq!(rig.history().holders_of_bests().len(), 2);
}

#[test]
fn what_one_had_reached_before_a_friend_joined_stays_their_best() {
    let mut rig = ranked(1, &Memory::default());
    rig.play(100);
    let alone = rig.state().score;
    rig.hand_to_bot(Skill::Idle);
    let session = rig.arcade.runs.session.as_mut().unwrap();
    let bots = session.autopilot.as_mut().unwrap();
    bots.add(&session.run, seat(2), Skill::Idle);
    rig.frames(30);
    pause(&mut rig);

    assert!(best_score(&rig, party(1)).abs_diff(alone) <= 1);
    assert_eq!(best_score(&rig, party(2)), rig.state().score);
    assert_eq!(rig.history().runs().len(), 1);
}

#[test]
fn a_run_with_a_bot_has_a_best_of_its_own_and_is_continued_with_that_bot() {
    let storage = Memory::default();
    let mut rig = Rig::ranked(GAME, &storage);
    rig.arcade.services.seating.add_bot(seat(2), Skill::Novice);
    rig.play(100);
    pause(&mut rig);
    let with_bot = Party {
        has_bot: true,
        ..party(2)
    };
    assert_eq!(best_score(&rig, with_bot), rig.state().score);
    assert_eq!(best_score(&rig, party(2)), 0);

    let later = continue_newest(&storage);
    assert_eq!(bots_seats(&later), [2]);
    assert_eq!(later.arcade.runs.played().unwrap().party(), with_bot);
}

#[test]
fn a_run_of_three_is_exported_imported_and_continued_where_it_was() {
    let mut rig = played(3, 200, &Memory::default());
    let exported = transfer::export(&mut rig.arcade.services.saves).unwrap();
    let file = rig.storage.file(&exported.place).unwrap();

    let elsewhere = Memory::default();
    let mut importer = Rig::launcher(&elsewhere);
    importer.arcade.open_file("save.json", Ok(file));
    importer.frames(1);
    assert_eq!(importer.newest_run().party, party(3));

    let later = continue_newest(&elsewhere);
    assert!(later.run().snapshot().unwrap() == rig.run().snapshot().unwrap());
}

#[test]
fn a_launch_for_two_continues_only_a_run_of_two() {
    let storage = Memory::default();
    played(2, 200, &storage);
    assert_eq!(ranked(2, &storage).state().tick, 200);
    assert_eq!(ranked(3, &storage).state().tick, 0);
}

#[test]
fn versus_sets_no_best_and_is_not_what_the_games_card_continues() {
    let mut rig = open(Launch {
        game: Some("rat-rumble".into()),
        versus: true,
        ..Launch::default()
    });
    rig.play(200);
    pause(&mut rig);

    assert!(rig.newest_run().party.versus);
    assert!(rig.history().holders_of_bests().is_empty());
    assert_eq!(rig.history().current(&rig.run().level), None);
}

#[test]
fn the_history_says_how_many_played() {
    let storage = Memory::default();
    played(4, 100, &storage);
    let mut rig = Rig::launcher(&storage);
    rig.click(Action::Open, "history", 0);
    rig.assert_shows("4 players");
    assert_none(faults_at_every_size(&mut rig, "the history"));
}

#[test]
fn a_daily_run_of_two_keeps_the_streak_and_leaves_the_best_of_one_alone() {
    let mut rig = open(Launch {
        game: Some(GAME.into()),
        daily: Some(arcade::Day::today()),
        players: Some(2),
        ..Launch::default()
    });
    rig.arcade.runs.set_paused(false, &mut rig.arcade.services);
    rig.autoplay(Skill::Expert, |rig| rig.state().tick == 200);
    pause(&mut rig);

    let today = rig.arcade.services.saves.today();
    assert_eq!(rig.history().streak(today), 1);
    assert_eq!(rig.history().daily_best(today, &level()), None);
    assert_eq!(
        rig.history().days_played(&level())[&today],
        [party(2)].into()
    );
}

#[test]
fn the_replays_bar_hands_over_any_seat_and_bots_take_the_others() {
    let mut rig = open(launch_of_replay(None, None));
    rig.frames(100);
    assert_none(faults_at_every_size(&mut rig, "a replay of three"));
    rig.assert_shows("Take over 3");

    rig.click(Action::TakeOver, "", 1);
    rig.settle();
    assert_eq!(bots_seats(&rig), [1, 4]);
}

#[test]
fn a_launch_hands_over_the_seat_that_it_names() {
    let rig = open(launch_of_replay(Some(100), Some(seat(4))));
    assert_eq!(bots_seats(&rig), [1, 3]);
}

#[test]
fn a_seat_that_nobody_has_cannot_be_taken_over() {
    let mut rig = Rig::launcher(&Memory::default());
    let arcade = &mut rig.arcade;
    arcade.runs.launch = launch_of_replay(Some(100), Some(seat(2)));
    let replay = arcade.runs.launch.replay.take().unwrap();
    let outcome = watching::watch(&mut arcade.runs, replay, &mut arcade.services);
    support::assert_refused(outcome, "nobody has seat 2");
}

#[test]
fn each_player_of_a_rivals_run_has_a_ghost() {
    let mut rig = open(Launch {
        ghost: Some(Replay::decode(&replay_of_three()).unwrap()),
        ..Launch::default()
    });
    rig.frames(10);
    let offsets: Vec<_> = rig
        .arcade
        .ghost_figures()
        .iter()
        .map(|it| it.offset)
        .collect();
    assert_eq!(offsets.len(), 3);
    assert_ne!(offsets[0], offsets[1]);
}

#[test]
fn a_shared_link_starts_with_as_many_players_and_brings_their_ghosts() {
    let rig = played(2, 100, &Memory::default());
    let challenge = Challenge::of(&rig.arcade.runs).unwrap();
    let shared = url::challenge("", &challenge, support::library()).unwrap();
    assert!(shared.url.contains("players=2"), "{}", shared.url);

    let friend = Rig::by_url(&shared.url, &Memory::default());
    assert_eq!(friend.state().players.len(), 2);
    assert_eq!(friend.arcade.ghost_figures().len(), 2);
}

#[test]
fn a_head_start_keeps_every_seat() {
    let setup = Setup {
        players: 3,
        ..Setup::new(GAME)
    };
    let (run, _) = Run::with_head_start(support::library(), &setup, 2).unwrap();
    assert_eq!(run.state().players.len(), 3);
}

#[test]
fn a_designers_save_keeps_each_player_in_their_seat_and_their_place() {
    for game in support::all_games() {
        let mut run = support::run(game, 1, 1, &[]);
        let experts = [2, 4].map(|number| (seat(number), Skill::Expert));
        let mut bots = Bots::of(&run, Lineup::from_iter(experts));
        for _ in 0..200 {
            run.tick(bots.commands(&run));
        }

        let carried = run.carried_over(support::library(), &[]).unwrap();
        assert_eq!(carried.seats().taken(), run.seats().taken(), "{game}");
        for (new, old) in carried.state().players.iter().zip(run.state().players) {
            let way = Vec2::from(new.actor.pos) - Vec2::from(old.actor.pos);
            assert!(way.norm() < 0.01, "{game}: {new:?} was {old:?}");
        }
    }
}

#[test]
fn the_sample_saved_run_of_format_4_is_continued_with_its_seats() {
    let storage = Memory::holding(
        "history/sample.json",
        support::sample("history-v1-together.json"),
    );
    let record = Rig::launcher(&storage).newest_run();
    assert_eq!(record.party, party(3));
    storage
        .write(&record.file_name(), &support::sample("run-v4.run"))
        .unwrap();

    let state = continue_newest(&storage).state();
    assert_eq!(state.tick, record.tick);
    assert_eq!(state.score, record.score);
    assert_eq!(state.players.len(), 3);
}

/// A ghost plays only on the data that it was made on, which is a sample too.
#[test]
fn the_sample_link_of_format_3_still_gives_its_two_ghosts() {
    let files = DataFiles::from_zip(&support::sample("data-v2.zip")).unwrap();
    let library = support::load_playable(files).unwrap();
    let text = String::from_utf8(support::sample("link-v3.txt")).unwrap();
    let mut launch = Launch::default();
    let lost_ghost = url::follow(&text, &mut launch, &library).unwrap();
    assert!(lost_ghost.is_none(), "{lost_ghost:?}");

    let (mut run, playback) = launch.ghost.unwrap().open(&library).unwrap();
    playback.finish(&mut run).unwrap();
    assert_eq!(run.state().players.len(), 2);
    assert_eq!(Some(run.state().score), launch.beat);
}
