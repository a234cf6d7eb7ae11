//! Speed, swerving, score, hearts and the growth of the crowd.

use std::collections::BTreeSet;

use arcade::{Command, Run, rules::*};

use super::{
    GAME,
    spec::pinned,
    street::{
        NO_COLLISIONS, TOP_WAVE, assert_near, empty_run, hold, number, put_heart, runner_x, sprint,
    },
};
use crate::support;

#[test]
fn speed_grows_steadily_up_to_the_top_and_each_unit_run_is_a_point() {
    let mut run = empty_run(1, &[]);
    assert_near(number(&run, "speed"), 12.0, 0.0);
    hold(&mut run, 0.0, 600);
    assert_near(number(&run, "speed"), 15.0, 1e-4);
    assert_near(number(&run, "distance"), 135.0, 1e-3);
    assert_eq!(run.progress().score, 135);
    assert_eq!(run.progress().wave, 2);

    hold(&mut run, 0.0, 3600);
    assert_near(number(&run, "speed"), 30.0, 0.0);
    assert_near(number(&run, "distance"), 1260.0 + 300.0, 1e-2);
}

#[test]
fn a_run_can_start_faster_and_even_above_the_top_speed() {
    for speed in [20.0, 45.0] {
        let run = empty_run(1, &[&format!("Rules.start_speed={speed}")]);
        assert_eq!(number(&run, "speed"), speed);
    }
}

#[test]
fn a_run_that_starts_at_a_later_wave_has_its_speed_and_no_score() {
    let run = empty_run(3, &[]);
    assert_near(number(&run, "speed"), 18.0, 1e-4);
    assert_eq!(run.progress().wave, 3);
    assert_eq!(run.progress().score, 0);
}

#[test]
fn a_swerve_follows_the_tilt_and_stops_at_the_kerb() {
    let mut run = empty_run(1, &[]);
    for (tilt, ticks, x) in [
        (1.0, 12, 2.0),
        (0.0, 5, 2.0),
        (-0.5, 12, 1.0),
        (1.0, 99, 4.6),
        (-1.0, 99, -4.6),
    ] {
        hold(&mut run, tilt, ticks);
        assert_near(runner_x(&run), x, 0.01);
    }
}

#[test]
fn up_and_down_do_nothing() {
    let mut level = empty_run(1, &[]);
    let mut pushed = empty_run(1, &[]);
    for _ in 0..30 {
        level.tick(Command::default());
        pushed.tick(Command::default().walking(Vec2::y()));
    }
    assert_eq!(level.state(), pushed.state());
}

#[test]
fn a_heart_within_the_radius_is_taken_once_even_at_top_speed() {
    for (aside, taken) in [(0.0, 1), (1.19, 1), (-1.19, 1), (1.21, 0)] {
        let mut run = empty_run(TOP_WAVE, &[]);
        put_heart(&mut run.scene.graph, aside, 5.25);
        hold(&mut run, 0.0, 21);
        assert_eq!(number(&run, "hearts") as u64, taken, "{aside}");
        assert_eq!(run.progress().score, 10 + 50 * taken, "{aside}");
        assert_eq!(run.state().report.pickups.len() as u64, 1 - taken);
    }
}

/// A row of people that the runner has passed.
struct Row {
    tick: u64,
    size: usize,
}

/// Plays on with no steering, and notes each row. People within six ticks of each other are one row.
fn pass_rows(run: &mut Run, until_tick: u64) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    while run.ticks() < until_tick {
        hold(run, 0.0, 1);
        let tick = run.ticks();
        let sprint = sprint(&run.scene.graph);
        for person in &sprint.people.out {
            let is_just_passed = (-sprint.stride..0.0).contains(&person.position.y);
            if !is_just_passed {
                continue;
            }
            match rows.last_mut() {
                Some(row) if tick - row.tick < 6 => row.size += 1,
                _ => rows.push(Row { tick, size: 1 }),
            }
        }
    }
    rows
}

/// The mean time from one of these rows to the next, in ticks.
fn mean_interval(rows: &[Row]) -> f32 {
    let gaps = rows.len() - 1;
    (rows[gaps].tick - rows[0].tick) as f32 / gaps as f32
}

#[test]
fn rows_grow_fuller_and_closer_while_hearts_keep_their_pace() {
    let sets = pinned(&[NO_COLLISIONS, "Heart.pickup_radius=50"]);
    let mut run = support::run(GAME, 3, 1, &sets);
    let rows = pass_rows(&mut run, 90 * 60);

    let first_tick = rows[0].tick;
    assert!((120..130).contains(&first_tick), "{first_tick}");
    assert_near(mean_interval(&rows[..4]), 0.78 * 60.0, 1.5);
    for row in &rows[..6] {
        assert!((1..=4).contains(&row.size));
    }

    // The very last row may be only partly passed, so its size does not count.
    let late = &rows[rows.len() - 61..];
    assert_near(mean_interval(late), 0.35 * 60.0, 0.1);
    let late_sizes: BTreeSet<_> = late[..60].iter().map(|row| row.size).collect();
    assert_eq!(late_sizes, BTreeSet::from([3, 4, 5]));

    assert_eq!(number(&run, "hearts"), 90.0 / 2.5);
}

#[test]
fn the_first_rows_hold_one_to_three_people() {
    let mut sizes = BTreeSet::new();
    for seed in 1..=40 {
        let run = support::run(GAME, seed, 1, &pinned(&[]));
        let people = &sprint(&run.scene.graph).people.out;
        let first_row = people.iter().filter(|person| person.position.y < 29.0);
        sizes.insert(first_row.count());
    }
    assert_eq!(sizes, BTreeSet::from([1, 2, 3]));
}
