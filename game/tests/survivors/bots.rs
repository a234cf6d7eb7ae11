//! How long the bots last. `executor balance` plays more seeds.

use arcade::Skill;

use super::meadow::*;

const MINUTE: u64 = 3600;

/// Ticks survived, and the most enemies at once.
fn life(skill: Skill, seed: u64) -> (u64, usize) {
    life_of(None, skill, seed)
}

fn life_of(hero: Option<String>, skill: Skill, seed: u64) -> (u64, usize) {
    let setup = arcade::Setup {
        character: hero,
        ..support::setup(GAME, seed, 1, &[])
    };
    let mut run = Run::new(support::library(), &setup).unwrap();
    let mut most = 0;
    support::play(&mut run, skill, |run| {
        most = most.max(world(run).horde.state.crowd.enemies.len());
        run.ticks() > 30 * MINUTE
    });
    assert!(
        run.is_over(),
        "{skill} outlived half an hour on seed {seed}"
    );
    (run.ticks(), most)
}

fn median_life(skill: Skill, seeds: u64) -> (u64, usize) {
    let mut lives: Vec<_> = (1..=seeds).map(|seed| life(skill, seed)).collect();
    lives.sort_unstable();
    lives[lives.len() / 2]
}

#[test]
fn idle_dies_within_two_minutes_with_every_hero() {
    let (_, heroes) = support::run(GAME, 1, 1, &[])
        .content()
        .into_iter()
        .find(|(list, _)| *list == "heroes")
        .unwrap();
    for hero in heroes {
        assert!(
            (1..=8).all(|seed| life_of(Some(hero.clone()), Skill::Idle, seed).0 < 2 * MINUTE),
            "{hero}"
        );
    }
}

#[test]
fn the_novice_typically_dies_within_eight_minutes() {
    let (ticks, _) = median_life(Skill::Novice, 11);
    assert!((2 * MINUTE..8 * MINUTE).contains(&ticks), "{ticks}");
}

#[test]
fn the_expert_typically_passes_fifteen_minutes_and_meets_two_thousand_at_once() {
    let (ticks, most) = median_life(Skill::Expert, 3);
    assert!(ticks > 15 * MINUTE, "{ticks} ticks, {most} enemies");
    assert!(most > 2000, "{ticks} ticks, {most} enemies");
}

#[test]
fn the_regular_usually_beats_the_first_boss() {
    let wins = (1..=9).filter(|seed| {
        let mut run = support::run(GAME, *seed, 1, &[]);
        support::play(&mut run, Skill::Regular, |run| {
            world(run).rules.state.log.bosses > 0
        });
        !run.is_over()
    });
    assert!(wins.count() > 4);
}

#[test]
fn the_first_minute_has_a_crowd_on_screen_several_kinds_and_several_levels() {
    let mut run = support::run(GAME, 1, 1, &[]);
    support::play(&mut run, Skill::Regular, |run| run.ticks() == 600);
    assert!(
        world(&run)
            .horde
            .state
            .crowd
            .within(world(&run).player.state.at, 12.0)
            .count()
            >= 20
    );
    let mut run = support::run(GAME, 1, 1, &[]);
    support::play(&mut run, Skill::Regular, |run| run.ticks() == MINUTE - 1);
    assert!(world(&run).rules.state.levels.level >= 5);
    assert!(world(&run).horde.roster().count() >= 3);
}

#[test]
fn no_one_weapon_is_the_best_pick_in_every_run() {
    let (_, weapons) = support::run(GAME, 1, 1, &[])
        .content()
        .into_iter()
        .find(|(list, _)| *list == "weapons")
        .unwrap();
    let best_pick = |seed| {
        let lasts = |weapon: &&String| {
            let setup = support::setup(GAME, seed, 14, &["Rules.xp_base=1000000"]);
            let mut run = Run::new(
                support::library(),
                &arcade::Setup {
                    give: vec![format!("{weapon}:top")],
                    ..setup
                },
            )
            .unwrap();
            support::play(&mut run, Skill::Novice, |_| false);
            run.ticks()
        };
        weapons.iter().max_by_key(lasts)
    };
    assert!(
        (1..=4)
            .map(best_pick)
            .collect::<std::collections::BTreeSet<_>>()
            .len()
            > 1
    );
}
