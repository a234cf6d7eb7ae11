//! The runner, who goes up the street unasked and swerves when told to.
//!
//! In each tick it works out the step to the side that the player asks for. The `Sprint` then takes that
//! step together with the step forward, and cuts both short if someone is in the way.

use arcade::rules::*;

use super::{DashRules, playfield};

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b4b77dd3-ad24-4477-82bd-1772039be74d")]
#[visit(optional)]
pub struct Runner {
    /// Its sideways speed with a key held or the stick fully over, in units a second.
    #[reflect(min_value = 0.1, max_value = 200.0, step = 0.5)]
    pub swerve_speed: Tunable<f32>,
    /// The body's size across the street, in units.
    #[reflect(min_value = 0.01, max_value = 3.0, step = 0.05)]
    pub width: Tunable<f32>,
    /// The body's size along the street, in units.
    #[reflect(min_value = 0.01, max_value = 3.0, step = 0.05)]
    pub depth: Tunable<f32>,
    /// The node that shows it, with a Gait script or an Animator.
    #[reflect(tag = "look")]
    pub figure: Tunable<Handle<Node>>,
    /// How far to the right of the street's middle it is.
    #[visit(skip)]
    #[reflect(hidden)]
    pub x: f32,
    /// Its step to the right in this tick. Every tick sets this anew, so it is no part of the state.
    #[visit(skip)]
    #[reflect(hidden)]
    pub sidestep: f32,
}

impl Default for Runner {
    fn default() -> Self {
        Self {
            swerve_speed: 10.0.into(),
            width: 0.8.into(),
            depth: 0.4.into(),
            figure: Tunable::default(),
            x: 0.0,
            sidestep: 0.0,
        }
    }
}

impl RuleScript for Runner {
    type State = f32;

    fn state(&mut self) -> &mut f32 {
        &mut self.x
    }

    fn on_tick(&mut self, context: &mut TickContext) {
        let Some(rules) = context.rules::<DashRules>() else {
            return;
        };
        let kerb = rules.course.runner_limit;
        let speed = *self.swerve_speed * playfield::tempo(context.graph);
        let wanted = self.x + context.command.walk().x * speed * TICK_SECONDS;
        self.sidestep = wanted.clamp(-kerb, kerb) - self.x;
    }
}

impl ScriptTrait for Runner {}
