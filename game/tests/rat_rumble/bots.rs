//! Skill must matter. These play the data as it is tuned, over 20 seeds.

use arcade::{Run, Skill, rules::*};
use game::rat_rumble::rules::RumbleRules;

use super::GAME;
use crate::support;

const SEEDS: std::ops::RangeInclusive<u64> = 1..=20;

/// Has a bot play one round, or until it has reached `last_wave`.
fn play_a_round(skill: Skill, seed: u64, first_wave: u32, last_wave: u32) -> Run {
    let mut run = support::run(GAME, seed, first_wave, &[]);
    support::play(&mut run, skill, |run| {
        run.progress().rounds_ended > 0 || run.progress().wave == last_wave
    });
    run
}

/// For each seed, how far a bot gets in its first round. It stops at `last_wave`.
fn waves_reached(skill: Skill, last_wave: u32) -> Vec<u32> {
    SEEDS
        .map(|seed| play_a_round(skill, seed, 1, last_wave).progress().wave)
        .collect()
}

#[test]
fn idle_always_dies_on_wave_1() {
    assert_eq!(waves_reached(Skill::Idle, 2), [1; 20]);
}

#[test]
fn the_novice_typically_dies_between_waves_5_and_30() {
    let waves = waves_reached(Skill::Novice, 31);
    let typical = waves.iter().filter(|wave| (5..=30).contains(*wave));
    assert!(typical.count() >= 14, "{waves:?}");
}

#[test]
fn the_expert_typically_gets_past_wave_100() {
    let waves = waves_reached(Skill::Expert, 101);
    let typical = waves.iter().filter(|wave| **wave == 101);
    assert!(typical.count() >= 14, "{waves:?}");
}

#[test]
fn the_expert_beats_wave_400_in_some_tries_but_not_most() {
    let mut wins = 0;
    for seed in SEEDS {
        let run = play_a_round(Skill::Expert, seed, 400, u32::MAX);
        let rules = run.scene.graph.only::<RumbleRules>().unwrap();
        let [won, _] = rules.state.tally.rounds;
        wins += won;
    }
    assert!((1..10).contains(&wins), "{wins} of 20");
}
