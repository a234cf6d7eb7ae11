//! The values that the design fixes.

use super::meadow::*;

#[test]
fn the_shipped_scene_has_the_designs_values() {
    let run = support::run(GAME, 1, 1, &[]);
    for (name, value) in [
        ("Sword.carrier_width", "90"),
        ("Sword.fire_cooldown", "0.8"),
        ("Orb.owned", "false"),
        ("Orb.fire_cooldown", "1.5"),
        ("Player.dash_owned", "true"),
        ("Player.dash_cooldown", "3"),
        ("Player.slow_owned", "false"),
        ("Player.slow_seconds", "5"),
        ("Player.slow_pace", "0.5"),
        ("Player.slow_cooldown", "15"),
        ("Player.shield_owned", "false"),
        ("Player.shield_seconds", "8"),
        ("Player.shield_cooldown", "20"),
        ("Player.max_hp", "100"),
        ("Horde.max_enemies", "5000"),
    ] {
        assert_eq!(support::field(&run, name), value, "{name}");
    }
}
