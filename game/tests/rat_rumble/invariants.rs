//! What holds under any commands at all.

use arcade::{Command, Run, rules::Vec2};
use proptest::prelude::*;

use super::arena::Arena;
use crate::support::seeded;

/// Sixty random commands, each with how many ticks it is held for.
fn steps() -> impl Strategy<Value = Vec<(Command, u32)>> {
    let command = any::<[u8; 6]>().prop_map(Command::from_bytes);
    prop::collection::vec((command, 1..40_u32), 60)
}

/// A NaN fails these comparisons too.
fn assert_sane(run: &Run, arena_radius: f32) {
    let report = run.state().report;
    let others = report.enemies.iter().chain(&report.pickups);
    for actor in others.chain([&report.player]) {
        assert!(Vec2::from(actor.pos).norm() <= arena_radius);
    }

    let facing = Vec2::from(report.player.facing.unwrap());
    assert!((facing.norm() - 1.0).abs() < 1e-3);
    assert!(report.player.hp.unwrap() <= 100);
    assert!(report.pickups.len() <= 3);
}

fn play(seed: u64, steps: &[(Command, u32)]) -> Run {
    let mut arena = Arena::at(3, seed, &[]);
    for (command, ticks) in steps {
        arena.hold(*command, *ticks);
    }
    arena.run
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn under_any_commands_the_arena_stays_sane(
        seed: u64,
        wave in prop_oneof![1..4_u32, 1..=400_u32],
        radius in prop_oneof![Just(3.0_f32), Just(12.0)],
        steps in steps(),
    ) {
        let set_radius = format!("Rules.arena_radius={radius}");
        let sets = [&set_radius, "Rules.cheese_chance=0.9", "Player.bite_damage=90"];
        let mut arena = Arena::at(wave, seed, &sets);
        for (command, ticks) in steps {
            for _ in 0..ticks {
                arena.run.tick(command);
                assert_sane(&arena.run, radius);
            }
        }
    }

    #[test]
    fn a_seed_and_its_commands_decide_the_run(seed in 0..u64::MAX, steps in steps()) {
        let first = play(seed, &steps[..10]);
        let again = play(seed, &steps[..10]);
        let other = play(seed + 1, &steps[..10]);

        prop_assert_eq!(first.state().checksum, again.state().checksum);
        prop_assert!(first.snapshot().unwrap() == again.snapshot().unwrap());
        prop_assert_ne!(first.state().checksum, other.state().checksum);
    }
}
