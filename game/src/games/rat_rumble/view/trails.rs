//! The marks that the player's moves leave in the air: the bite's arc and the dash's streak.

use std::f32::consts::PI;

use crate::games::rat_rumble::rules::{bite::Bite, body::Body};
use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4541a32b-b0b3-4ab6-a8e4-34a7eedfc12d")]
#[visit(optional)]
pub struct Trails {
    /// Height of both above the floor, in units.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub height: Tunable<f32>,
    /// The colour of the arc that shows a bite's reach and cone.
    pub arc_color: Tunable<Color>,
    /// The arc's width, in units.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub arc_width: Tunable<f32>,
    /// How long the arc lasts, in seconds.
    #[reflect(min_value = 0.01, max_value = 5.0, step = 0.01)]
    pub arc_seconds: Tunable<f32>,
    /// The colour of the dash's streak.
    pub streak_color: Tunable<Color>,
    /// The streak's width, in units.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub streak_width: Tunable<f32>,
    /// How long the streak lasts, in seconds.
    #[reflect(min_value = 0.01, max_value = 5.0, step = 0.01)]
    pub streak_seconds: Tunable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    arc: Option<Arc>,
    /// Points that the dash passed, each with its age.
    #[visit(skip)]
    #[reflect(hidden)]
    streak: Vec<(Vec2, f32)>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub player: Vec2,
}

#[derive(Debug, Clone)]
struct Arc {
    reach: f32,
    angles: std::ops::Range<f32>,
    age: f32,
}

impl Trails {
    pub fn bite(&mut self, body: &Body, bite: &Bite) {
        let (middle, half) = (
            body.facing.y.atan2(body.facing.x),
            bite.cone.to_radians() / 2.0,
        );
        self.arc = Some(Arc {
            reach: *bite.reach,
            angles: middle - half..middle + half,
            age: 0.0,
        });
    }

    pub fn dash(&mut self, body: &Body) {
        self.streak.push((body.blended(0.0).0, 0.0));
    }
}

impl ScriptTrait for Trails {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.arc.take_if(|arc| {
            arc.age += context.dt;
            arc.age >= *self.arc_seconds
        });
        self.streak.retain_mut(|(_, age)| {
            *age += context.dt;
            *age < *self.streak_seconds
        });
        Ok(())
    }
}

impl Drawable for Trails {
    fn draw(&self, _: &Placement, batch: &mut Batch) {
        if let Some(arc) = &self.arc {
            let left = 1.0 - arc.age / *self.arc_seconds;
            let ink = |along: f32| {
                Ink::light(
                    faded(*self.arc_color, left * (along * PI).sin().max(0.0).sqrt()),
                    1.0,
                )
            };
            batch.arc(
                to_world(self.player, *self.height),
                arc.reach,
                *self.arc_width / 2.0,
                arc.angles.clone(),
                ink,
            );
        }
        for (pair, index) in self.streak.windows(2).zip(0_u16..) {
            let way = geometry::unit(pair[1].0 - pair[0].0).unwrap_or_default();
            let end = |(point, age): (Vec2, f32), order: u16| {
                let left = (1.0 - age / *self.streak_seconds) * f32::from(order)
                    / self.streak.len() as f32;
                let side =
                    to_world(geometry::left_of(way), 0.0) * *self.streak_width / 2.0 * left.sqrt();
                (
                    to_world(point, *self.height),
                    side,
                    Ink::light(faded(*self.streak_color, left), 1.0),
                )
            };
            batch.strip(end(pair[0], index), end(pair[1], index + 1));
        }
    }
}
