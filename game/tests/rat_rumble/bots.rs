//! Skill must matter. These play the data as it is tuned, over 20 seeds.

use super::GAME;
use crate::{Run, Skill, games::rat_rumble::rules::RumbleRules, tests::support};

fn first_rounds(skill: Skill, wave: u32, stop_at: u32) -> impl Iterator<Item = Run> {
    (1..=20).map(move |seed| {
        let mut run = support::run(GAME, seed, wave, &[]);
        support::play(&mut run, skill, |run| {
            run.progress().rounds_ended > 0 || run.progress().wave == stop_at
        });
        run
    })
}

fn count_waves(skill: Skill, stop_at: u32, wanted: std::ops::RangeInclusive<u32>) -> usize {
    first_rounds(skill, 1, stop_at)
        .filter(|run| wanted.contains(&run.progress().wave))
        .count()
}

#[test]
fn idle_always_dies_on_wave_1() {
    assert_eq!(count_waves(Skill::Idle, 2, 1..=1), 20);
}

#[test]
fn the_novice_typically_dies_between_waves_5_and_30() {
    assert!(count_waves(Skill::Novice, 31, 5..=30) >= 14);
}

#[test]
fn the_expert_typically_gets_past_wave_100() {
    assert!(count_waves(Skill::Expert, 101, 101..=101) >= 14);
}

#[test]
fn the_expert_beats_wave_400_in_some_tries_but_not_most() {
    let has_won = |run: &Run| {
        run.scene.graph.linear_iter().any(|node| {
            node.try_get_script::<RumbleRules>()
                .is_some_and(|rules| rules.state.tally.rounds[0] == 1)
        })
    };
    let wins = first_rounds(Skill::Expert, 400, 0).filter(has_won).count();
    assert!((1..10).contains(&wins), "{wins} of 20");
}
