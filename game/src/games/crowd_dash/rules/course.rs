//! The measures that a run takes from its scripts. They stay the same throughout.

use super::{crowd::Crowd, pace::Pace};
use crate::sim::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Course {
    pub pace: Pace,
    pub crowd: Crowd,
    /// How far from the middle the centre of the runner can be, and that of a person.
    pub runner_limit: f32,
    pub person_limit: f32,
    pub person_width: f32,
    /// The runner hits a person whose centre is closer than this on both axes.
    pub reach: Vec2,
    pub swerve_speed: f32,
    pub heart_interval: f32,
    pub ahead: f32,
    pub behind: f32,
    pub near_miss: f32,
    pub death_ticks: u32,
    pub milestone_speed: f32,
}

impl Course {
    /// How many have been passed by this time on the run's clock.
    pub fn milestones(&self, seconds: f64) -> u32 {
        ((self.pace.speed(seconds) - self.pace.speed(0.0)) / self.milestone_speed) as u32
    }
}
