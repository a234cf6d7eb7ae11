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
];
