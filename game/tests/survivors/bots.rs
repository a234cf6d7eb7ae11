//! How long the bots last. `executor balance` plays more seeds.

use super::meadow::*;
use crate::Skill;

const MINUTE: u64 = 3600;

/// Ticks survived, and the most enemies at once.
fn life(skill: Skill, seed: u64) -> (u64, usize) {
    let (mut run, mut most) = (support::run(GAME, seed, 1, &[]), 0);
    support::play(&mut run, skill, |run| {
        most = most.max(world(run).horde.state.crowd.enemies.len());
        run.ticks() > 30 * MINUTE
    });
    assert!(run.is_over(), "{skill} outlived half an hour on seed {seed}");
    (run.ticks(), most)
}

fn median_life(skill: Skill, seeds: u64) -> (u64, usize) {
    let mut lives: Vec<_> = (1..=seeds).map(|seed| life(skill, seed)).collect();
    lives.sort_unstable();
    lives[lives.len() / 2]
}

#[test]
fn idle_dies_within_two_minutes() {
    assert!((1..=8).all(|seed| life(Skill::Idle, seed).0 < 2 * MINUTE));
}

#[test]
fn the_novice_typically_dies_within_eight_minutes() {
    let (ticks, _) = median_life(Skill::Novice, 7);
    assert!((2 * MINUTE..8 * MINUTE).contains(&ticks), "{ticks}");
}

#[test]
fn the_expert_typically_passes_fifteen_minutes_and_meets_two_thousand_at_once() {
    let (ticks, most) = median_life(Skill::Expert, 3);
    assert!(ticks > 15 * MINUTE && most > 2000, "{ticks} ticks, {most} enemies");
}

#[test]
fn no_one_card_is_the_best_pick_in_every_run() {
    let deck = world(&support::run(GAME, 1, 1, &[])).content.upgrades.cards.to_vec();
    let best_pick = |seed| {
        let lasts = |index: &usize| {
            let mut meadow = Meadow {
                run: support::run(GAME, seed, 20, &["Rules.free_cards=12", "Rules.xp_base=1000000"]),
            };
            let (card, taken) = (&deck[*index], world(&meadow.run).rules.state.levels.taken[*index]);
            if !card.is_open(taken, meadow.hero()) {
                return 0;
            }
            meadow.take(card.effect, card.amount);
            support::play(&mut meadow.run, Skill::Novice, |_| false);
            meadow.run.ticks()
        };
        (0..deck.len()).max_by_key(lasts)
    };
    assert!((1..=4).map(best_pick).collect::<std::collections::BTreeSet<_>>().len() > 1);
}
