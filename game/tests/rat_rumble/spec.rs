//! The game's defining values, and the tests that hold the shipped data to them.

use fyrox::scene::camera::{Camera, Projection};

use super::GAME;
use crate::support;

/// The game is not Rat Rumble without these.
const REQUIRED: &str = "
    Rules.arena_radius=12 Rules.kill_score=10 Rules.round_gap=1.2 Rules.rounds_to_win=2 Rules.cheese_chance=0.18
    Rules.cheese_limit=3 Cheese.heal=25
    Player.max_hp=100 Player.invulnerability=0.28 Player.bite_damage=16 Player.bite_cooldown=0.28 Player.bite_reach=1.15
    Player.bite_cone=95 Player.bite_stun=0.14 Player.dash_seconds=0.12 Player.dash_cooldown=0.9 Enemy.bite_range=1.05
    Waves.count=400 Waves.first_enemies=5 Waves.late_enemies=22 Waves.final_enemies=26
    Waves.first_hp=30 Waves.late_hp=420 Waves.final_hp=650 Waves.final_damage=34";
const WORDS: [&str; 6] = [
    r#"Rules.banner_wave="WAVE {wave}""#,
    r#"Rules.banner_final_wave="WAVE {wave} — FINAL""#,
    r#"Rules.banner_round_won="ROUND WIN""#,
    r#"Rules.banner_round_lost="ROUND LOST""#,
    r#"Rules.banner_match_won="PLAYER WINS MATCH — Press {restart}""#,
    r#"Rules.banner_match_lost="ENEMIES WIN MATCH — Press {restart}""#,
];
const LOOKS: &str = r#"
    music.tempo=118 Show.skins[0].name="Blue" Show.skins[1].name="Gray" Show.skins[2].name="Red"
    Waves.milestones[1].from_wave=50 Waves.milestones[2].from_wave=100 Waves.milestones[3].from_wave=200
    Waves.milestones[4].from_wave=300"#;
/// A designer is free to tune these. The rule tests are worked out with the values here.
const STARTING_POINTS: &str = "
    Rules.wave_gap=1.5 Rules.spawn_inner=0.75 Rules.spawn_outer=0.92 Rules.spawn_clearance=5 Rules.banner_seconds=2
    Cheese.touch_distance=0.8 Player.speed=6.5 Player.acceleration=60 Player.braking=70 Player.body_radius=0.35
    Player.early_press=0.1 Player.bite_push=0.3 Player.dash_speed=20
    Enemy.acceleration=14 Enemy.braking=42 Enemy.turn_rate=7 Enemy.halt_distance=0.95 Enemy.body_radius=0.35 Enemy.gap=0.8
    Enemy.player_gap=0.7 Enemy.bite_cone=100 Enemy.bite_rear_back=0.25 Enemy.bite_push=0.6
    Waves.first_speed=3 Waves.late_speed=5.2 Waves.final_speed=5.8 Waves.first_damage=4 Waves.late_damage=24
    Waves.first_bite_interval=1.4 Waves.late_bite_interval=0.6 Waves.final_bite_interval=0.45
    Waves.enemies_power=0.7 Waves.hp_power=1 Waves.speed_power=0.7 Waves.bite_power=1 Waves.boosts.len=0";

/// Every rule's field at its value here, and then `sets`.
pub fn pinned<'a>(sets: &[&'a str]) -> Vec<&'a str> {
    REQUIRED
        .split_whitespace()
        .chain(STARTING_POINTS.split_whitespace())
        .chain(WORDS)
        .chain(sets.iter().copied())
        .collect()
}

#[test]
fn the_shipped_data_holds_the_required_values() {
    let run = support::run(GAME, 1, 1, &[]);
    let required = REQUIRED.split_whitespace().chain(LOOKS.split_whitespace());
    for set in required.chain(WORDS) {
        let (name, value) = set.split_once('=').unwrap();
        assert_eq!(support::field(&run, name), value, "{name}");
    }
}

#[test]
fn no_wave_is_easier_than_the_one_before() {
    for series in support::run(GAME, 1, 1, &[]).difficulty() {
        let mut values = series.values;
        // Here alone, less is harder.
        if series.name == "Bite interval" {
            values.reverse();
        }
        assert!(values.is_sorted(), "{} gets easier", series.name);
    }
}

#[test]
fn the_arena_is_seen_in_perspective() {
    let run = support::run(GAME, 1, 1, &[]);
    let mut nodes = run.scene.graph.linear_iter();
    let camera = nodes.find_map(|node| node.cast::<Camera>()).unwrap();
    assert!(matches!(camera.projection(), Projection::Perspective(_)));
}
