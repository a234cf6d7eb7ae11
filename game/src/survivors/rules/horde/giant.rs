//! A giant: an elite or a boss. It is an enemy that also remembers where it is in its list of attacks.
//!
//! Giants are few and large, so they stay out of the grid, whose cells suit the small enemies.
//! `giants.rs` plays them; this file has what the view and the bots also need to know of one.

use std::f32::consts::TAU;

use arcade::rules::*;

use super::enemy::{Enemy, on_clock};
use crate::survivors::rules::content::{
    boss::{Attack, AttackKind},
    compendium::Compendium,
};

/// No elite comes while this many giants are about.
pub const MOST_GIANTS: usize = 12;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Giant {
    pub body: Enemy,
    pub full_hp: u32,
    /// A boss's place in the compendium. An elite has none.
    pub boss: Option<usize>,
    /// What it is doing just now.
    pub act: Act,
    /// When the act ends, on the horde's clock.
    pub until: u32,
    /// How many attacks it has finished or passed over. This picks the next one from its list.
    pub attacks_made: usize,
    /// How often it has made the present attack in a row.
    pub repeat: u32,
    /// The hero who last hit it.
    pub struck_by: Seat,
    /// Where the nearest hero stood as the warning began.
    pub target: Vec2,
    /// The way that it faces, which is also the way that it fires or charges.
    pub heading: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Act {
    #[default]
    Walking,
    Warning,
    Charging,
}

impl Giant {
    /// The attack that is next or under way. An elite has none.
    pub fn attack<'a>(&self, compendium: &'a Compendium) -> Option<&'a Attack> {
        let attacks = &compendium.bosses[self.boss?].script.attacks;
        attacks.get(self.attacks_made % attacks.len().max(1))
    }

    /// How much of the warning has passed, from 0 to 1.
    pub fn warning_progress(&self, attack: &Attack, clock: u32) -> f32 {
        1.0 - self.until.saturating_sub(clock) as f32 / on_clock(attack.warning).max(1) as f32
    }

    /// Which way each shot of a ring or a fan goes. Every other ring fills the gaps of the last.
    pub fn shot_headings(&self, attack: &Attack) -> impl Iterator<Item = Vec2> + use<> {
        let count = attack.count as f32;
        let mut first_angle = 0.0;
        let mut angle_between = TAU / count;
        if attack.count > 1 && attack.kind == AttackKind::Fan {
            first_angle = -attack.spread.to_radians() / 2.0;
            angle_between = attack.spread.to_radians() / (count - 1.0);
        } else if attack.count > 1 && self.repeat % 2 == 1 {
            first_angle = angle_between / 2.0;
        }
        let heading = self.heading;
        (0..attack.count)
            .map(move |shot| geometry::rotated(heading, first_angle + angle_between * shot as f32))
    }

    /// The middle of a slam or a quake.
    pub fn epicentre(&self, attack: &Attack) -> Vec2 {
        if attack.kind == AttackKind::Slam {
            self.target
        } else {
            self.body.at
        }
    }
}
