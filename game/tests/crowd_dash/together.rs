//! Several runners, side by side.

use arcade::{Launch, Run, Setup, Skill, rules::*};

use super::{
    GAME,
    spec::pinned,
    street::{EMPTY, assert_near, number, put_heart, put_person, sprint_mut, steering},
};
use crate::support::{
    self, Memory, Rig,
    layout::{assert_none, faults_at_every_size},
    seat,
};

const TOGETHER: [&str; 3] = [
    "Rules.together_spacing=2",
    "Rules.together_safe_seconds=1",
    "Rules.together_heart_delay=2",
];

fn street(players: usize, sets: &[&str]) -> Run {
    let setup = Setup {
        players,
        ..support::setup(GAME, 1, 1, &pinned(&[&TOGETHER, sets].concat()))
    };
    Run::new(support::library(), &setup).unwrap()
}

/// Plays with these seats taken, and nobody steering.
fn run_on(run: &mut Run, seats: &[u8], seconds: f32) {
    let still = |number: &u8| (seat(*number), Command::default());
    for _ in 0..ticks(seconds) {
        run.tick(Commands::from_iter(seats.iter().map(still)));
    }
}

fn hps(run: &Run) -> Vec<u32> {
    let report = run.state().report;
    report.players().filter_map(|player| player.hp).collect()
}

fn xs(run: &Run) -> Vec<f32> {
    let report = run.state().report;
    report.players().map(|player| player.pos[0]).collect()
}

/// Two runners on an empty street, at −1 and 1, of whom the second has just crashed.
fn with_second_down() -> Run {
    let mut run = street(2, &EMPTY);
    put_person(&mut run.scene.graph, 1.0, 2.0);
    run_on(&mut run, &[1, 2], 0.5);
    assert_eq!(hps(&run), [1, 0]);
    run
}

#[test]
fn runners_start_side_by_side_and_pass_through_each_other() {
    let mut run = street(2, &EMPTY);
    assert_eq!(xs(&run), [-1.0, 1.0]);

    for _ in 0..18 {
        run.tick(Commands::from(steering(1.0)).with(seat(2), steering(-1.0)));
    }
    assert_near(xs(&run)[0], 2.0, 0.001);
    assert_near(xs(&run)[1], -2.0, 0.001);
}

#[test]
fn a_heart_counts_for_the_nearer_of_two_who_could_take_it() {
    let mut run = street(2, &EMPTY);
    put_heart(&mut run.scene.graph, 0.1, 0.0);
    run_on(&mut run, &[1, 2], 0.1);
    assert_eq!(
        run.state().report.extra["hearts_by_player"],
        serde_json::json!([0, 1])
    );
}

#[test]
fn one_crash_does_not_hold_up_the_other_runner() {
    let mut unhurt = street(2, &EMPTY);
    run_on(&mut unhurt, &[1, 2], 2.5);
    let mut run = with_second_down();
    run_on(&mut run, &[1, 2], 2.0);

    assert_eq!(number(&run, "distance"), number(&unhurt, "distance"));
}

#[test]
fn the_run_ends_when_the_last_runner_is_down() {
    let mut run = with_second_down();
    put_person(&mut run.scene.graph, -1.0, 2.0);
    run_on(&mut run, &[1, 2], 1.0);
    assert_eq!(run.outcome(), Some(Outcome::Lost));
}

#[test]
fn one_person_stops_both_of_two_runners_in_their_way() {
    let mut run = street(2, &[EMPTY[0], EMPTY[1], "Rules.together_spacing=0.4"]);
    put_person(&mut run.scene.graph, 0.0, 2.0);
    run_on(&mut run, &[1, 2], 0.3);
    assert_eq!(hps(&run), [0, 0]);
}

#[test]
fn a_heart_brings_a_runner_back_beside_its_friend_and_safe_for_a_moment() {
    let mut run = with_second_down();
    put_heart(&mut run.scene.graph, -1.0, 1.0);
    run_on(&mut run, &[1, 2], 0.1);
    assert_eq!(hps(&run), [1, 1]);
    assert_eq!(xs(&run), [-1.0, -1.0]);

    put_person(&mut run.scene.graph, -1.0, 2.0);
    run_on(&mut run, &[1, 2], 1.0);
    assert_eq!(hps(&run), [0, 1]);

    put_person(&mut run.scene.graph, -1.0, 2.0);
    run_on(&mut run, &[1, 2], 0.3);
    assert_eq!(hps(&run), [0, 0]);
}

#[test]
fn a_heart_brings_back_only_the_one_who_has_been_down_longest() {
    let mut run = street(3, &EMPTY);
    put_person(&mut run.scene.graph, 2.0, 2.0);
    put_person(&mut run.scene.graph, 0.0, 4.0);
    put_heart(&mut run.scene.graph, -2.0, 9.0);
    run_on(&mut run, &[1, 2, 3], 1.0);
    assert_eq!(hps(&run), [1, 0, 1]);
}

#[test]
fn a_revive_makes_hearts_rarer_once_the_crowd_has_grown() {
    let hearts_in_a_minute = |has_crash: bool, growth: &str| {
        let mut run = street(2, &[EMPTY[0], "Heart.pickup_radius=20", growth]);
        if has_crash {
            put_person(&mut run.scene.graph, 1.0, 2.0);
        }
        run_on(&mut run, &[1, 2], 60.0);
        number(&run, "hearts")
    };
    let grown = "Crowd.growth_seconds=1";
    let young = "Crowd.growth_seconds=3600";
    assert_near(hearts_in_a_minute(false, grown), 60.0 / 2.5, 1.0);
    assert_near(hearts_in_a_minute(true, young), 60.0 / 2.5, 1.0);
    // The hearts of the first ten seconds were laid out before the revive.
    assert_near(
        hearts_in_a_minute(true, grown),
        10.0 / 2.5 + 50.0 / 4.5,
        1.0,
    );
}

#[test]
fn leaving_and_joining_bring_nobody_back_in_any_seat() {
    for seats_after in [[1, 2], [1, 3]] {
        let mut run = with_second_down();
        run_on(&mut run, &[1], 0.1);
        run_on(&mut run, &seats_after, 0.1);
        assert_eq!(hps(&run), [1, 0]);
    }
}

#[test]
fn the_run_ends_if_the_last_one_running_leaves() {
    let mut run = with_second_down();
    run_on(&mut run, &[2], 0.6);
    assert!(run.is_over());
}

#[test]
fn a_newcomer_cannot_save_a_run_that_has_crashed() {
    let mut run = street(1, &EMPTY);
    put_person(&mut run.scene.graph, 0.0, 2.0);
    run_on(&mut run, &[1], 0.3);
    run_on(&mut run, &[1, 2], 0.5);
    assert!(run.is_over());
}

#[test]
fn a_newcomer_is_safe_for_a_moment_and_one_who_returns_is_not() {
    let mut run = street(1, &EMPTY);
    run_on(&mut run, &[1, 2], 0.1);
    let beside = xs(&run)[1];
    put_person(&mut run.scene.graph, beside, 2.0);
    run_on(&mut run, &[1, 2], 1.0);
    assert_eq!(hps(&run), [1, 1]);

    run_on(&mut run, &[1], 0.1);
    put_person(&mut run.scene.graph, 0.0, 2.0);
    run_on(&mut run, &[1, 2], 0.3);
    assert_eq!(hps(&run), [0, 0]);
}

#[test]
fn a_bot_swerves_for_a_heart_that_brings_back_its_friend() {
    let mut run = with_second_down();
    put_heart(&mut run.scene.graph, 4.0, 25.0);
    put_person(&mut run.scene.graph, -4.0, 28.0);
    let mut bots = Bots::everywhere(&run, Skill::Expert);
    for _ in 0..ticks(3.0) {
        run.tick(bots.commands(&run));
    }
    assert_eq!(hps(&run), [1, 1]);
}

#[test]
fn four_experts_win_the_time_trial_and_pass_each_checkpoint_once() {
    let setup = Setup {
        level: Some("time-trial".into()),
        players: 4,
        ..Setup::new(GAME)
    };
    let mut run = Run::new(support::library(), &setup).unwrap();
    let mut bots = Bots::everywhere(&run, Skill::Expert);
    while !run.is_over() {
        run.tick(bots.commands(&run));
    }

    assert_eq!(run.outcome(), Some(Outcome::Won));
    let triggers = run.logic().unwrap().triggers();
    let distances: Vec<_> = triggers.filter(|it| it.when == "At Distance").collect();
    assert!(distances.len() >= 5);
    assert!(distances.iter().all(|it| it.firings == 1), "{distances:?}");
}

#[test]
fn no_text_is_covered_with_four_and_a_plate_says_who_needs_a_heart() {
    for level in ["street", "time-trial"] {
        let launch = Launch {
            game: Some(GAME.into()),
            level: Some(level.into()),
            seed: Some(1),
            players: Some(4),
            bot: Some(Skill::Idle),
            ..Launch::default()
        };
        let mut rig = Rig::open(support::files(), Memory::default(), launch);
        rig.frames(30);
        sprint_mut(rig.graph_mut()).team[seat(3)].fell_at = Some(0.0);
        rig.frames(1);

        rig.assert_shows("Needs heart");
        assert_none(faults_at_every_size(&mut rig, level));
    }
}
