//! Fair both ways: there is always a way through, and never a free ride.

use proptest::prelude::*;

use super::{
    GAME,
    spec::pinned,
    street::{REACH, hold, number, race, race_mut},
};
use crate::{
    Run, Skill,
    tests::support::{self, seeded},
};

const TICKS: usize = 90 * 60;
const REACTION_TICKS: f64 = 0.25 * 60.0;
const REACH_ALONG: f64 = 0.7 * (0.4 + 0.45) / 2.0;
/// The slow player's tilt is the greatest that is under 70%, so they move on a grid of this step.
const TILT: f32 = 88.0 / 127.0;
const STEP: f32 = TILT * 10.0 / 60.0;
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
    people: Vec<f32>,
    hearts: Vec<f32>,
    is_reacting: bool,
}

/// Watches a street being laid out, with everything taken away again before it can be hit.
fn survey(mut run: Run) -> Vec<Moment> {
    let (mut people, mut hearts, mut distances) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..=TICKS {
        let race = race_mut(&mut run.scene.graph);
        distances.push(race.distance);
        for (pool, seen) in [
            (&mut race.people, &mut people),
            (&mut race.hearts, &mut hearts),
        ] {
            seen.extend(
                pool.out
                    .iter()
                    .map(|one| (one.position.x, race.distance + f64::from(one.position.y))),
            );
            pool.take_back(|_| true);
        }
        hold(&mut run, 0.0, 1);
    }
    let tick_at = |distance: f64| distances.partition_point(|run| *run <= distance) - 1;
    let mut moments = vec![Moment::default(); TICKS];
    for (x, along) in people {
        let (enters, leaves) = (tick_at(along - REACH_ALONG), tick_at(along + REACH_ALONG));
        moments
            .iter_mut()
            .take(leaves + 1)
            .skip(enters)
            .for_each(|moment| moment.people.push(x));
        let reacting = moments
            .iter_mut()
            .take(leaves + 1 + REACTION_TICKS as usize)
            .skip(enters);
        reacting.for_each(|moment| moment.is_reacting = true);
    }
    for (x, along) in hearts {
        moments
            .get_mut(tick_at(along))
            .into_iter()
            .for_each(|moment| moment.hearts.push(x));
    }
    moments
}

/// The tilts of a player who takes every heart, and stands still within and just after each row.
fn slow_path(moments: &[Moment]) -> Option<Vec<f32>> {
    let x = |line: usize| (line as f32 - (LINES / 2) as f32) * STEP;
    let moves = |moment: &Moment, line: usize| {
        let range = usize::from(!moment.is_reacting);
        line.saturating_sub(range)..=(line + range).min(LINES - 1)
    };
    // For each tick, the lines from which the rest of the street can be run.
    let mut safe = vec![[true; LINES]; moments.len() + 1];
    for (tick, moment) in moments.iter().enumerate().rev() {
        safe[tick] = std::array::from_fn(|line| {
            moment
                .people
                .iter()
                .all(|person| (person - x(line)).abs() > REACH + 0.01)
                && moment
                    .hearts
                    .iter()
                    .all(|heart| (heart - x(line)).abs() < 1.0)
                && moves(moment, line).any(|next| safe[tick + 1][next])
        });
    }
    let mut line = LINES / 2;
    let tilt = |(moment, safe): (&Moment, &[bool; LINES])| {
        let next = moves(moment, line)
            .filter(|next| safe[*next])
            .min_by_key(|next| next.abs_diff(line))?;
        Some((next as f32 - std::mem::replace(&mut line, next) as f32) * TILT)
    };
    moments.iter().zip(&safe[1..]).map(tilt).collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_slow_player_can_pass_every_row_and_take_every_heart(seed: u64, variant in 0..VARIANTS.len()) {
        let start = || support::run(GAME, seed, 1, &pinned(VARIANTS[variant]));
        let moments = survey(start());
        let path = slow_path(&moments);
        prop_assert!(path.is_some());
        let mut run = start();
        path.into_iter().flatten().for_each(|tilt| hold(&mut run, tilt, 1));
        prop_assert!(race(&run.scene.graph).is_running());
        let hearts: usize = moments.iter().map(|moment| moment.hearts.len()).sum();
        prop_assert!(hearts >= 35 && number(&run, "hearts") as usize >= hearts);
    }

    #[test]
    fn no_line_is_safe_for_twenty_seconds(seed: u64) {
        let moments = survey(support::run(GAME, seed, 1, &pinned(&[])));
        for x in (-46..=46_i8).map(|tenths| f32::from(tenths) / 10.0) {
            let stretches = moments.split(|moment| moment.people.iter().any(|person| (person - x).abs() < REACH));
            let longest = stretches.map(<[_]>::len).max();
            prop_assert!(longest < Some(20 * 60), "{x} is safe for {longest:?} ticks");
        }
    }
}

#[test]
fn standing_still_and_holding_left_or_right_all_die_within_a_minute() {
    for (seed, tilt) in (1..=200).flat_map(|seed| [-1.0, 0.0, 1.0].map(|tilt| (seed, tilt))) {
        let mut run = support::run(GAME, seed, 1, &[]);
        while !run.is_over() {
            hold(&mut run, tilt, 1);
            assert!(run.ticks() < 60 * 60, "tilt {tilt} lasts on seed {seed}");
        }
    }
}

#[test]
fn the_expert_typically_lasts_over_two_minutes_and_the_novice_under_one() {
    let median_seconds = |skill| {
        let seconds = |seed| {
            let mut run = support::run(GAME, seed, 1, &[]);
            support::play(&mut run, skill, |run| run.ticks() > 130 * 60);
            run.ticks() / 60
        };
        let mut lives: Vec<_> = (1..=15).map(seconds).collect();
        lives.sort_unstable();
        lives[7]
    };
    assert!(median_seconds(Skill::Expert) > 120);
    assert!((10..60).contains(&median_seconds(Skill::Novice)));
}
