//! The street is fair both ways: there is always a way through, and never a free ride.
//!
//! The planner is not trusted here. A test watches a street being laid out, has a solver of its own find
//! a path through it for a slow player, and then plays that path.

use std::ops::RangeInclusive;

use arcade::{Run, Skill};
use proptest::prelude::*;

use super::{
    GAME,
    spec::pinned,
    street::{REACH, hold, number, sprint, sprint_mut},
};
use crate::support::{self, seeded};

const TICKS: usize = 90 * 60;
/// The slow player waits a quarter of a second after each row.
const REACTION_TICKS: usize = 15;
/// How close the centres of the runner and a person come, along the street, before they collide.
const REACH_ALONG: f64 = 0.7 * (0.4 + 0.45) / 2.0;
/// The slow player's tilt is the greatest that is under 70%, so they move on a grid of this step.
const TILT: f32 = 88.0 / 127.0;
const STEP: f32 = TILT * 10.0 / 60.0;
/// That grid has this many lines across the street.
const LINES: usize = 79;
/// Each is a street for which the promise must hold too.
const VARIANTS: [&[&str]; 4] = [
    &[],
    &["Rules.start_speed=30", "Crowd.growth_seconds=1"],
    &[
        "Crowd.late_fewest=12",
        "Crowd.late_most=12",
        "Crowd.pool=200",
    ],
    &["Crowd.late_interval=0.05", "Crowd.pool=200"],
];

/// What the runner meets in one tick.
#[derive(Clone, Default)]
struct Moment {
    /// Where across the street each person is.
    people: Vec<f32>,
    /// Where across the street each heart is.
    hearts: Vec<f32>,
    /// Whether the slow player is in a row or has just left one, and so cannot steer.
    is_reacting: bool,
}

/// Watches a street being laid out, with everything taken away again before it can be hit.
fn survey(mut run: Run) -> Vec<Moment> {
    // People and hearts are noted by how far across the street they are, and how far from the start.
    let mut people = Vec::new();
    let mut hearts = Vec::new();
    let mut distances = Vec::new();
    for _ in 0..=TICKS {
        let sprint = sprint_mut(&mut run.scene.graph);
        distances.push(sprint.distance);
        for one in &sprint.people.out {
            people.push((one.position.x, sprint.distance + f64::from(one.position.y)));
        }
        for one in &sprint.hearts.out {
            hearts.push((one.position.x, sprint.distance + f64::from(one.position.y)));
        }
        sprint.people.take_back(|_| true);
        sprint.hearts.take_back(|_| true);
        hold(&mut run, 0.0, 1);
    }

    let tick_at = |distance: f64| distances.partition_point(|run| *run <= distance) - 1;
    let mut moments = vec![Moment::default(); TICKS];
    for (x, along) in people {
        let enters = tick_at(along - REACH_ALONG);
        let leaves = tick_at(along + REACH_ALONG);
        for tick in enters..=leaves + REACTION_TICKS {
            let Some(moment) = moments.get_mut(tick) else {
                break;
            };
            moment.is_reacting = true;
            if tick <= leaves {
                moment.people.push(x);
            }
        }
    }
    for (x, along) in hearts {
        if let Some(moment) = moments.get_mut(tick_at(along)) {
            moment.hearts.push(x);
        }
    }
    moments
}

/// Whether a runner on this line misses every person of the moment, and takes every heart.
fn is_good_line(moment: &Moment, line: usize) -> bool {
    let x = (line as f32 - (LINES / 2) as f32) * STEP;
    let is_missed = |person: &f32| (person - x).abs() > REACH + 0.01;
    let is_taken = |heart: &f32| (heart - x).abs() < 1.0;
    moment.people.iter().all(is_missed) && moment.hearts.iter().all(is_taken)
}

/// The lines that the slow player can get to from this one in a tick.
fn next_lines(moment: &Moment, line: usize) -> RangeInclusive<usize> {
    if moment.is_reacting {
        return line..=line;
    }
    line.saturating_sub(1)..=(line + 1).min(LINES - 1)
}

/// The tilt in each tick of a slow player who hits nobody and takes every heart, if there can be one.
fn slow_path(moments: &[Moment]) -> Option<Vec<f32>> {
    // Working back from the end, this finds the lines from which the rest of the street can be run.
    let mut safe = vec![[true; LINES]; moments.len() + 1];
    for (tick, moment) in moments.iter().enumerate().rev() {
        safe[tick] = std::array::from_fn(|line| {
            is_good_line(moment, line) && next_lines(moment, line).any(|next| safe[tick + 1][next])
        });
    }

    let mut tilts = Vec::new();
    let mut line = LINES / 2;
    for (tick, moment) in moments.iter().enumerate() {
        let next = next_lines(moment, line)
            .filter(|next| safe[tick + 1][*next])
            .min_by_key(|next| next.abs_diff(line))?;
        tilts.push((next as f32 - line as f32) * TILT);
        line = next;
    }
    Some(tilts)
}

/// The longest that a runner who stays at `x` meets nobody, in ticks.
fn longest_free_ride(moments: &[Moment], x: f32) -> usize {
    let is_hit = |moment: &Moment| {
        moment
            .people
            .iter()
            .any(|person| (person - x).abs() < REACH)
    };
    let rides = moments.split(is_hit);
    rides.map(|ride| ride.len()).max().unwrap()
}

/// How long a bot typically lasts, over 15 seeds. A run is stopped after 130 seconds.
fn median_seconds(skill: Skill) -> u64 {
    let mut lives = Vec::new();
    for seed in 1..=15 {
        let mut run = support::run(GAME, seed, 1, &[]);
        support::play(&mut run, skill, |run| run.ticks() > 130 * 60);
        lives.push(run.ticks() / 60);
    }
    lives.sort_unstable();
    lives[lives.len() / 2]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_slow_player_can_pass_every_row_and_take_every_heart(
        seed: u64,
        variant in 0..VARIANTS.len(),
    ) {
        let sets = pinned(VARIANTS[variant]);
        let moments = survey(support::run(GAME, seed, 1, &sets));
        let path = slow_path(&moments).expect("there is no way through");

        let mut run = support::run(GAME, seed, 1, &sets);
        for tilt in path {
            hold(&mut run, tilt, 1);
        }
        prop_assert!(sprint(&run.scene.graph).is_running());

        let hearts: usize = moments.iter().map(|moment| moment.hearts.len()).sum();
        prop_assert!(hearts >= 35);
        prop_assert!(number(&run, "hearts") as usize >= hearts);
    }

    #[test]
    fn no_line_is_safe_for_twenty_seconds(seed: u64) {
        let moments = survey(support::run(GAME, seed, 1, &pinned(&[])));
        for tenths in -46..=46_i8 {
            let x = f32::from(tenths) / 10.0;
            let longest = longest_free_ride(&moments, x);
            prop_assert!(longest < 20 * 60, "{x} is safe for {longest} ticks");
        }
    }
}

#[test]
fn standing_still_and_holding_left_or_right_all_die_within_a_minute() {
    for seed in 1..=200 {
        for tilt in [-1.0, 0.0, 1.0] {
            let mut run = support::run(GAME, seed, 1, &[]);
            while !run.is_over() {
                hold(&mut run, tilt, 1);
                assert!(run.ticks() < 60 * 60, "tilt {tilt} lasts on seed {seed}");
            }
        }
    }
}

#[test]
fn the_expert_typically_lasts_over_two_minutes_and_the_novice_under_one() {
    assert!(median_seconds(Skill::Expert) > 120);
    assert!((10..60).contains(&median_seconds(Skill::Novice)));
}
