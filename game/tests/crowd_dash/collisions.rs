//! Hits, misses and near misses.

use arcade::{Phase, Run, Seat};
use game::crowd_dash::rules::sprint::SprintPhase;

use super::street::{
    REACH, TOP_WAVE, assert_near, empty_run, hold, number, put_person, runner_x, sprint, sprint_mut,
};

/// Runs at one person from 200 slightly different distances, and counts the hits.
fn hits(run: &mut Run, aside: f32) -> usize {
    let mut hits = 0;
    for approach in 0..200_u8 {
        let ahead = 3.0 + f32::from(approach) / 397.0;
        put_person(&mut run.scene.graph, aside, ahead);
        hold(run, 0.0, 12);

        let sprint = sprint_mut(&mut run.scene.graph);
        if !sprint.is_running() {
            hits += 1;
        }
        sprint.phase = SprintPhase::Running;
        sprint.team[Seat::FIRST].fell_at = None;
        sprint.people.take_back(|_| true);
    }
    hits
}

#[test]
fn every_dead_centre_approach_at_top_speed_is_a_hit() {
    assert_eq!(hits(&mut empty_run(TOP_WAVE, &[]), 0.0), 200);
}

#[test]
fn even_the_thinnest_people_cannot_be_skipped() {
    let sets = [
        "Person.depth=0.01",
        "Runner.depth=0.01",
        "Rules.start_speed=200",
    ];
    assert_eq!(hits(&mut empty_run(1, &sets), 0.0), 200);
}

#[test]
fn only_the_shrunken_boxes_collide() {
    let mut run = empty_run(TOP_WAVE, &[]);
    for side in [-1.0, 1.0] {
        assert_eq!(hits(&mut run, side * (REACH - 0.01)), 200);
        assert_eq!(hits(&mut run, side * (REACH + 0.01)), 0);
    }
}

#[test]
fn swerving_into_a_person_from_the_side_is_a_hit() {
    let mut run = empty_run(1, &[]);
    put_person(&mut run.scene.graph, REACH + 0.1, 0.1);
    hold(&mut run, 1.0, 1);
    assert_eq!(run.state().report.player.hp, Some(0));
    assert_near(runner_x(&run), 0.1, 1e-4);
}

#[test]
fn a_close_pass_is_one_near_miss_and_a_wide_one_or_a_hit_is_none() {
    for (gap, near_misses) in [(0.01, 1.0), (0.49, 1.0), (0.51, 0.0), (-0.01, 0.0)] {
        let mut run = empty_run(TOP_WAVE, &[]);
        put_person(&mut run.scene.graph, -REACH - gap, 4.0);
        hold(&mut run, 0.0, 30);
        assert_near(number(&run, "near_misses"), near_misses, 0.0);
    }
}

#[test]
fn a_collision_stops_the_runner_at_the_person_and_ends_the_game_half_a_second_later() {
    let mut run = empty_run(TOP_WAVE, &[]);
    put_person(&mut run.scene.graph, 0.0, 4.0);
    while sprint(&run.scene.graph).is_running() {
        hold(&mut run, 0.0, 1);
    }
    let at_the_hit = run.state().report;
    assert_near(at_the_hit.enemies[0].pos[1], 0.7 * (0.4 + 0.45) / 2.0, 1e-4);
    hold(&mut run, 1.0, 29);
    assert_eq!(run.progress().phase, Phase::Playing);
    hold(&mut run, 1.0, 1);
    assert_eq!(run.progress().phase, Phase::Over);
    assert_eq!(run.state().report, at_the_hit);
}
