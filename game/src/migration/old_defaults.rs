//! The values that a script's fields had by default when replays left such values out.

/// Each as `field=value`. A field that is not listed has had the same default ever since.
pub fn of(game: &str, script: &str) -> &'static [&'static str] {
    match (game, script) {
        ("survivors", "Horde") => &["jostle_patience=0.25", "jostle_unseen_ticks=4"],
        ("survivors", "Upgrades") => &["favour=0", "rerolls=0", "may_skip=false"],
        ("survivors", "Waves") => &["elite_seconds=0"],
        ("rat-rumble", "Enemy") => &[
            "acceleration=0",
            "turn_rate=0",
            "halt_distance=0",
            "body_radius=0",
            "gap=0",
            "player_gap=0",
            "bite_range=0",
            "bite_cone=0",
            "bite_rear_back=0",
            "bite_push=0",
        ],
        ("rat-rumble", "Cheese") => &["heal=0", "touch_distance=0"],
        ("crowd-dash", "Person") => &["penalty=0"],
        ("crowd-dash", "Heart") => &["score=0", "pickup_radius=0", "effect_seconds=0"],
        _ => &[],
    }
}
