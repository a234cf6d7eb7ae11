//! Speed, swerving, score, hearts and the growth of the crowd.

use super::{
    GAME,
    spec::pinned,
    street::{TOP_WAVE, assert_near, empty_run, hold, number, put_heart, race},
};
use crate::{Command, prelude::*, tests::support};

#[test]
fn speed_grows_steadily_up_to_the_top_and_each_unit_run_is_a_point() {
    let mut run = empty_run(1, &[]);
    assert_near(number(&run, "speed"), 12.0, 0.0);
    hold(&mut run, 0.0, 600);
    assert_near(number(&run, "speed"), 15.0, 1e-4);
    assert_near(number(&run, "distance"), 135.0, 1e-3);
    assert_eq!((run.progress().score, run.progress().wave), (135, 2));
    hold(&mut run, 0.0, 3600);
    assert_near(number(&run, "speed"), 30.0, 0.0);
    assert_near(number(&run, "distance"), 1260.0 + 300.0, 1e-2);
}

#[test]
fn a_run_can_start_faster_or_at_a_later_wave() {
    assert_near(
        number(&empty_run(1, &["Rules.start_speed=20"]), "speed"),
        20.0,
        0.0,
    );
    assert_near(
        number(&empty_run(1, &["Rules.start_speed=45"]), "speed"),
        45.0,
        0.0,
    );
    let run = empty_run(3, &[]);
    assert_near(number(&run, "speed"), 18.0, 1e-4);
    assert_eq!((run.progress().wave, run.progress().score), (3, 0));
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
        assert_near(run.state().report.player.pos[0], x, 0.01);
    }
}

#[test]
fn up_and_down_do_nothing() {
    let [level, pushed] = [Vec2::zeros(), Vec2::y()].map(|stick| {
        let mut run = empty_run(1, &[]);
        (0..30).for_each(|_| run.tick(Command::default().walking(stick)));
        run.state()
    });
    assert_eq!(level, pushed);
}

#[test]
fn a_heart_within_the_radius_is_taken_once_even_at_top_speed() {
    for (aside, taken) in [(0.0, 1), (1.19, 1), (-1.19, 1), (1.21, 0)] {
        let mut run = empty_run(TOP_WAVE, &[]);
        put_heart(&mut run.scene.graph, aside, 5.25);
        hold(&mut run, 0.0, 21);
        assert_eq!(
            (number(&run, "hearts") as u64, run.progress().score),
            (taken, 10 + 50 * taken),
            "{aside}"
        );
        assert_eq!(run.state().report.pickups.len() as u64, 1 - taken);
    }
}

#[test]
fn rows_grow_fuller_and_closer_while_hearts_keep_their_pace() {
    let mut run = support::run(
        GAME,
        3,
        1,
        &pinned(&["Rules.hitbox_share=0", "Heart.pickup_radius=50"]),
    );
    // Each row as the tick on which it is reached, and its size.
    let mut rows: Vec<(u64, usize)> = Vec::new();
    while run.ticks() < 90 * 60 {
        hold(&mut run, 0.0, 1);
        let race = race(&run.scene.graph);
        for _ in race
            .people
            .out
            .iter()
            .filter(|person| (-race.motion.y..0.0).contains(&person.position.y))
        {
            match rows.last_mut().filter(|(tick, _)| run.ticks() - tick < 6) {
                Some((_, size)) => *size += 1,
                None => rows.push((run.ticks(), 1)),
            }
        }
    }
    assert!(
        (120..130).contains(&rows[0].0),
        "the first row comes at tick {}",
        rows[0].0
    );
    let late = &rows[rows.len() - 61..];
    assert_near((rows[3].0 - rows[0].0) as f32 / 3.0, 0.78 * 60.0, 1.5);
    assert_near((late[60].0 - late[0].0) as f32 / 60.0, 0.35 * 60.0, 0.1);
    assert!(rows[..6].iter().all(|(_, size)| (1..=4).contains(size)));
    let sizes = late[..60].iter().map(|(_, size)| *size);
    assert_eq!((sizes.clone().min(), sizes.max()), (Some(3), Some(5)));
    assert_near(number(&run, "hearts"), 90.0 / 2.5, 0.0);
}

#[test]
fn the_first_rows_hold_one_to_three_people() {
    let first_row = |seed| {
        let run = support::run(GAME, seed, 1, &pinned(&[]));
        race(&run.scene.graph)
            .people
            .out
            .iter()
            .filter(|person| person.position.y < 29.0)
            .count()
    };
    let sizes: std::collections::BTreeSet<_> = (1..=40).map(first_row).collect();
    assert_eq!(Vec::from_iter(sizes), [1, 2, 3]);
}
