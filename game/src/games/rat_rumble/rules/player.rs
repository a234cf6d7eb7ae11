//! The player's rat: running, facing, dashing and the timing of its bite.

use super::{bite::Bite, body::Body, obstacles::Obstacles};
use crate::sim::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "78eeef3a-ba46-48a9-9436-5c3e81a6071f")]
#[visit(optional)]
pub struct PlayerRat {
    /// HP at the start of each round.
    #[reflect(min_value = 1.0, max_value = 1000000000.0)]
    pub max_hp: Tunable<u32>,
    /// Top running speed, in units a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub speed: Tunable<f32>,
    /// How quickly it gets up to speed, in units a second squared.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    pub acceleration: Tunable<f32>,
    /// How quickly it stops, in units a second squared.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    pub braking: Tunable<f32>,
    /// How close its centre may come to the wall or an obstacle, in units.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub body_radius: Tunable<f32>,
    /// How long nothing can hurt it after a bite lands, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.01)]
    pub invulnerability: Tunable<f32>,
    /// How early a press of bite or dash may come and still be kept, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub early_press: Tunable<f32>,
    /// The attack.
    pub bite: Bite,
    /// The quick escape.
    pub dash: Dash,
    /// The rat model that shows it.
    pub model: Tunable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: PlayerState,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Dash {
    /// How long a dash lasts, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub seconds: Tunable<f32>,
    /// Speed along the facing, in units a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub speed: Tunable<f32>,
    /// Time from the start of one dash to the next, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub cooldown: Tunable<f32>,
}

/// What changes in play. Times are in ticks. Saved runs store it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerState {
    pub body: Body,
    pub hp: u32,
    pub safe_for: u32,
    /// Counts the present tick.
    pub dashing_for: u32,
    pub dash_direction: Vec2,
    pub bite: Trigger,
    pub dash: Trigger,
}

impl PlayerRat {
    pub fn start_round(&mut self) {
        self.state = PlayerState {
            body: Body::new(Vec2::zeros(), Vec2::y()),
            hp: *self.max_hp,
            ..Default::default()
        };
    }

    pub fn confine(&mut self, obstacles: &Obstacles) {
        self.state
            .body
            .confine(obstacles.arena_radius - *self.body_radius);
        self.state.body.avoid(obstacles, *self.body_radius);
    }

    /// Moves by one tick, and says whether it bites.
    pub fn step(&mut self, command: Command) -> bool {
        let (state, early) = (&mut self.state, ticks(*self.early_press));
        let body = &mut state.body;
        state.safe_for = state.safe_for.saturating_sub(1);
        state.dashing_for = state.dashing_for.saturating_sub(1);
        body.facing = geometry::unit(command.aim())
            .or(geometry::unit(command.walk()))
            .unwrap_or(body.facing);
        if state.dash.fires(
            command.holds(Button::Dash),
            early,
            ticks(*self.dash.cooldown),
        ) {
            (state.dashing_for, state.dash_direction) = (ticks(*self.dash.seconds), body.facing);
        }
        if state.dashing_for > 0 {
            body.position += state.dash_direction * *self.dash.speed * TICK_SECONDS;
            body.velocity = state.dash_direction * *self.speed;
        } else {
            let rate = if command.walk() == Vec2::zeros() {
                *self.braking
            } else {
                *self.acceleration
            };
            body.velocity = geometry::approach(
                body.velocity,
                command.walk() * *self.speed,
                rate * TICK_SECONDS,
            );
            body.position += body.velocity * TICK_SECONDS;
        }
        state.bite.fires(
            command.holds(Button::Bite),
            early,
            ticks(*self.bite.cooldown),
        )
    }

    /// Says whether the bite landed.
    pub fn take_bite(&mut self, damage: u32, push: Vec2) -> bool {
        let lands = self.state.safe_for == 0 && self.state.hp > 0;
        if lands {
            self.state.hp = self.state.hp.saturating_sub(damage);
            self.state.safe_for = ticks(*self.invulnerability);
            self.state.body.position += push;
        }
        lands
    }

    pub fn heal(&mut self, amount: u32) {
        self.state.hp = self.state.hp.saturating_add(amount).min(*self.max_hp);
    }
}

impl ScriptTrait for PlayerRat {}
