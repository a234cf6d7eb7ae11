//! The lint that keeps clocks, hash order and platform maths out of the rules.

use super::support;

const DENIAL: &str = "#![deny(clippy::disallowed_methods, clippy::disallowed_types)]";

#[test]
fn the_simulation_and_every_games_rules_and_bots_are_under_the_lint() {
    let source = support::checkout();
    let mut modules = vec![source.join("arcade/src/sim")];
    for game in support::all_games() {
        let folder = source.join("game/src").join(game.replace('-', "_"));
        modules.push(folder.join("rules"));
        modules.push(folder.join("bots"));
    }

    for module in modules {
        let code = std::fs::read_to_string(module.join("mod.rs")).unwrap();
        assert!(code.contains(DENIAL), "{module:?} lacks {DENIAL}");
    }
}

/// Clippy checks this function, and nothing runs it. Each line expects the lint to fire, so clippy
/// fails on any line that `clippy.toml` no longer catches.
#[cfg(clippy)]
#[expect(dead_code)]
fn each_kind_of_slip_is_caught(angle: f32, facing: arcade::rules::Vec2) {
    #[expect(clippy::disallowed_methods)]
    let _ = std::time::Instant::now();
    #[expect(clippy::disallowed_methods)]
    let _ = web_time::SystemTime::now();
    #[expect(clippy::disallowed_methods)]
    let _ = fyrox::rand::thread_rng();

    #[expect(clippy::disallowed_types)]
    let _ = std::collections::HashMap::<u32, u32>::new();
    #[expect(clippy::disallowed_types)]
    let _ = fyrox::fxhash::FxHashSet::<u32>::default();

    #[expect(clippy::disallowed_methods)]
    let _ = angle.sin();
    #[expect(clippy::disallowed_methods)]
    let _ = f64::from(angle).powf(0.7);
    #[expect(clippy::disallowed_methods)]
    let _ = facing.angle(&facing);
    #[expect(clippy::disallowed_types)]
    let _ = fyrox::core::algebra::Rotation2::new(angle);
    #[expect(clippy::disallowed_types)]
    let _ = arcade::rules::UnitQuaternion::from_euler_angles(angle, 0.0, 0.0);
}
