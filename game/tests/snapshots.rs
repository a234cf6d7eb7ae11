//! Snapshots: a restored run has the same future, and one of another run is refused.

use arcade::{Run, Skill};
use proptest::prelude::*;

use super::support::{self, seeded};

/// Late in each game, with all of its systems at work.
fn busy(game: &str, seed: u64) -> Run {
    match game {
        "rat-rumble" => support::run(
            game,
            seed,
            60,
            &["Rules.cheese_chance=0.6", "Player.max_hp=150"],
        ),
        "survivors" => support::run(
            game,
            seed,
            12,
            &[
                "Rules.free_cards=25",
                "Rules.xp_base=3",
                "Player.max_hp=900",
            ],
        ),
        _ => support::run(game, seed, 2, &[]),
    }
}

#[test]
fn a_snapshot_tells_apart_runs_that_the_checksum_does_not() {
    let [mut bitten, mut still] = [(); 2].map(|()| support::run("rat-rumble", 1, 1, &[]));
    bitten.tick(arcade::Command::default().holding(game::rat_rumble::rules::player::BITE, true));
    still.tick(arcade::Command::default());
    assert_eq!(bitten.state().checksum, still.state().checksum);
    assert_ne!(bitten.snapshot().unwrap(), still.snapshot().unwrap());
}

#[test]
fn a_snapshot_of_another_game_or_other_fields_is_refused() {
    let mut run = support::run("rat-rumble", 1, 1, &[]);
    let before = run.snapshot().unwrap();
    for other in [
        support::run("survivors", 1, 1, &[]),
        support::run("rat-rumble", 1, 1, &["Enemy.gap=2"]),
    ] {
        assert!(
            run.restore(&other.snapshot().unwrap())
                .unwrap_err()
                .to_string()
                .contains("another game")
        );
    }
    assert_eq!(run.snapshot().unwrap(), before);
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_fresh_run_restored_from_any_tick_has_the_same_future(seed in 0..1000_u64, at in 0..2500_u32, is_expert: bool) {
        for game in support::all_games() {
            let mut unbroken = busy(game, seed);
            let mut bot = unbroken.bot(if is_expert { Skill::Expert } else { Skill::Novice });
            for _ in 0..at {
unbroken.tick(bot(&unbroken));
}
            // It has another seed, so that nothing is right by having begun alike.
            let mut restored = busy(game, seed + 1);
            restored.restore(&unbroken.snapshot().unwrap()).unwrap();
            for tick in 0..900 {
                if tick % 100 == 0 {
                    prop_assert_eq!(arcade::State { seed, ..restored.state() }, unbroken.state());
                    prop_assert!(restored.snapshot().unwrap() == unbroken.snapshot().unwrap(), "{game} at {tick}");
                }
                let command = bot(&unbroken);
                unbroken.tick(command);
                restored.tick(command);
            }
        }
    }
}
