//! The numbers of one run, gathered from the scene's scripts as it starts.
//!
//! They never change, so the sprint, the planner and the bots read them here rather than from the scene.

use arcade::rules::*;

use super::{
    crowd::Crowd,
    heart::{Heart, Hearts},
    pace::Pace,
    person::Person,
    team::Together,
};

/// No street is nearly as wide as this, in units.
pub const WIDEST_STREET: f32 = 1000.0;

/// A field with no comment is a copy of the script field of that name.
#[derive(Clone, Debug, Default)]
pub struct Course {
    pub pace: Pace,
    pub crowd: Crowd,
    pub hearts: Hearts,
    pub together: Together,
    /// The kinds of obstacle, the usual one first.
    pub obstacles: Vec<Obstacle>,
    /// The kinds of pickup, the usual one first.
    pub pickups: Vec<Heart>,
    /// How far from the middle the centre of the runner can be.
    pub runner_limit: f32,
    /// The greatest reach along the street that any obstacle has.
    pub deepest_reach: f32,
    pub swerve_speed: f32,
    pub ahead: f32,
    pub behind: f32,
    pub near_miss: f32,
    /// The ticks from a crash to the end of the run.
    pub death_ticks: u32,
    pub milestone_speed: f32,
    pub wave_seconds: f32,
    /// Whether a playtest has the runners shielded. It alone changes in play, and is set anew in every tick.
    pub is_harmless: bool,
}

/// One kind of obstacle.
#[derive(Clone, Debug, Default)]
pub struct Obstacle {
    pub name: String,
    pub person: Person,
    /// How far from the middle its centre can be.
    pub limit: f32,
    /// The runner hits one whose centre is closer than this on both axes.
    pub reach: Vec2,
}

impl Course {
    /// How many speed milestones have been passed by this time on the run's clock.
    pub fn milestones(&self, seconds: f64) -> u32 {
        ((self.pace.speed(seconds) - self.pace.speed(0.0)) / self.milestone_speed) as u32
    }

    /// The wave at this time on the run's clock, counted from 1.
    pub fn wave(&self, seconds: f64) -> u32 {
        ((seconds / f64::from(self.wave_seconds)) as u32).saturating_add(1)
    }
}
