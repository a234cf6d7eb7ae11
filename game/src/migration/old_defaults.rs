//! The values that a script's fields had by default when replays left such values out.

/// As `Script.field=value`. A field that is not listed has had the same default ever since.
pub fn of(game: &str, script: &str) -> &'static [&'static str] {
    let row = TABLE.iter().find(|row| row.0 == game && row.1 == script);
    row.map_or(&[], |row| row.2)
}

/// Each row is a game, one of its scripts, and that script's values.
const TABLE: &[(&str, &str, &[&str])] = &[
    (
        "survivors",
        "Horde",
        &["Horde.jostle_patience=0.25", "Horde.jostle_unseen_ticks=4"],
    ),
    (
        "survivors",
        "Upgrades",
        &[
            "Upgrades.favour=0",
            "Upgrades.rerolls=0",
            "Upgrades.may_skip=false",
        ],
    ),
    ("survivors", "Waves", &["Waves.elite_seconds=0"]),
    (
        "rat-rumble",
        "Enemy",
        &[
            "Enemy.acceleration=0",
            "Enemy.turn_rate=0",
            "Enemy.halt_distance=0",
            "Enemy.body_radius=0",
            "Enemy.gap=0",
            "Enemy.player_gap=0",
            "Enemy.bite_range=0",
            "Enemy.bite_cone=0",
            "Enemy.bite_rear_back=0",
            "Enemy.bite_push=0",
        ],
    ),
    (
        "rat-rumble",
        "Cheese",
        &["Cheese.heal=0", "Cheese.touch_distance=0"],
    ),
    ("crowd-dash", "Person", &["Person.penalty=0"]),
    (
        "crowd-dash",
        "Heart",
        &[
            "Heart.score=0",
            "Heart.pickup_radius=0",
            "Heart.effect_seconds=0",
        ],
    ),
];
