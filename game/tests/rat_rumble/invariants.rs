use proptest::prelude::*;

use super::arena::Arena;
use crate::{Command, prelude::Vec2, tests::support::seeded};

fn steps() -> impl Strategy<Value = Vec<(Command, u32)>> {
    prop::collection::vec(
        (any::<[u8; 6]>().prop_map(Command::from_bytes), 1..40_u32),
        60,
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn under_any_commands_the_arena_stays_sane(seed: u64, wave in prop_oneof![1..4_u32, 1..=400_u32], is_small: bool, steps in steps()) {
        let (set, radius) = if is_small { ("Rules.arena_radius=3", 3.0) } else { ("Rules.arena_radius=12", 12.0) };
        let mut arena = Arena::at(wave, seed, &[set, "Rules.cheese_chance=0.9", "Player.bite_damage=90"]);
        for command in steps.into_iter().flat_map(|(command, ticks)| (0..ticks).map(move |_| command)) {
            arena.run.tick(command);
            let report = arena.run.state().report;
            // A NaN fails these comparisons too.
            prop_assert!(report.enemies.iter().chain(&report.pickups).chain([&report.player]).all(|actor| Vec2::from(actor.pos).norm() <= radius));
            prop_assert!((Vec2::from(report.player.facing.unwrap()).norm() - 1.0).abs() < 1e-3);
            prop_assert!(report.player.hp.unwrap() <= 100 && report.pickups.len() <= 3);
        }
    }

    #[test]
    fn a_seed_and_its_commands_decide_the_run(seed in 0..u64::MAX, steps in steps()) {
        let [first, again, other] = [seed, seed, seed + 1].map(|seed| {
            let mut arena = Arena::at(3, seed, &[]);
            steps.iter().take(10).for_each(|(command, ticks)| arena.hold(*command, *ticks));
            (arena.run.state().checksum, arena.run.snapshot().unwrap())
        });
        prop_assert!(first == again && first.0 != other.0);
    }
}
