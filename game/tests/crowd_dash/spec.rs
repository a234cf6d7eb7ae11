//! The game's defining values, and the tests that hold the shipped data to them.

use super::GAME;
use crate::support;

/// The game is not Crowd Dash without these.
const REQUIRED: &str = "
    Rules.speed_gain=0.3 Rules.top_speed=30 Rules.distance_score=1 Rules.milestone_speed=5
    Rules.death_seconds=0.5 Rules.heart_pool=15 Crowd.pool=60 Heart.score=50
    Tower.pulse_low=0.3 Tower.pulse_high=1 Tower.pulse_rate=1.5
    Atmosphere.background=#050510 Show.sky_top_speed_fog=#100818 Show.sky_flash=0.3 Show.sky_flash_seconds=0.15
    Show.slow_motion=0.15 Show.lament_delay=0.8
    Camera.start_view=70 Camera.top_view=85 Camera.tilt=0.12
    Camera.shake_size=0.25 Camera.shake_seconds=0.35 Camera.shake_on_death=1.5
    HeartBurst.count=18 HeartBurst.lifetime=0.6 Trail.count=40 DeathBurst.count=35 DeathBurst.lifetime=1
    Motes.count=40 Motes.lifetime=4";
/// A designer is free to tune these. The rule tests are worked out with the values here.
const STARTING_POINTS: &str = "
    Rules.start_speed=12 Rules.street_width=10 Rules.hitbox_share=0.7 Rules.near_miss=0.5 Rules.wave_seconds=10
    Rules.heart_interval=2.5 Heart.pickup_radius=1.2 Poster.input_guard=0.3
    Runner.swerve_speed=10 Runner.width=0.8 Runner.depth=0.4 Person.width=0.9 Person.depth=0.45
    Crowd.clear_seconds=2 Crowd.growth_seconds=60 Crowd.stagger=0.6
    Crowd.first_fewest=1 Crowd.first_most=3 Crowd.first_interval=0.8
    Crowd.late_fewest=3 Crowd.late_most=5 Crowd.late_interval=0.35
    Crowd.fair_reaction=0.25 Crowd.fair_swerve_share=0.7";

/// These fields at their values here, and then `sets`.
pub fn pinned<'a>(sets: &[&'a str]) -> Vec<&'a str> {
    REQUIRED
        .split_whitespace()
        .chain(STARTING_POINTS.split_whitespace())
        .chain(sets.iter().copied())
        .collect()
}

#[test]
fn the_shipped_data_holds_the_required_values() {
    let run = support::run(GAME, 1, 1, &[]);
    let tunes = ["music.tempo=130", "music-lament.tempo=60"];
    for set in REQUIRED.split_whitespace().chain(tunes) {
        let (name, value) = set.split_once('=').unwrap();
        assert_eq!(support::field(&run, name), value, "{name}");
    }
}

#[test]
fn every_measure_of_difficulty_grows() {
    for series in support::run(GAME, 1, 1, &[]).difficulty() {
        let values = &series.values;
        assert!(values.is_sorted(), "{} gets easier", series.name);
        assert!(values.first() < values.last(), "{} is flat", series.name);
    }
}
