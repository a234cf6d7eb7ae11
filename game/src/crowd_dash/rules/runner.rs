//! A runner, who goes up the street unasked and swerves when told to.
//!
//! In each tick it works out the step to the side that the player asks for. The `Sprint` then takes that
//! step together with the step forward, and cuts both short if someone is in the way. Each further player
//! gets a copy of this script's node, and the sprint's `Team` has how they all stand.

use arcade::rules::{logic::Logic, *};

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
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: (),
}

impl Default for Runner {
    fn default() -> Self {
        Self {
            swerve_speed: 10.0.into(),
            width: 0.8.into(),
            depth: 0.4.into(),
            figure: Tunable::default(),
            state: (),
        }
    }
}

impl RuleScript for Runner {
    type State = ();

    fn state(&mut self) -> &mut () {
        &mut self.state
    }

    fn on_tick(&mut self, context: &mut TickContext) {
        // A spare one that a designer has left in the level is nobody's.
        if Seats::of(context.graph).node(context.seat) != context.node {
            return;
        }
        let seat = context.seat;
        let tilt = context.command.walk().x;
        let mut tempo = 1.0;
        if let Some(logic) = Logic::of(context.graph)
            && let Some(rules) = context.rules::<DashRules>()
        {
            let is_stunned = logic.modifiers_of(seat.who()).is_stunned;
            tempo = if is_stunned {
                0.0
            } else {
                playfield::tempo(logic, &rules.state.team)
            };
        }

        let Some(rules) = context.rules_mut::<DashRules>() else {
            return;
        };
        let kerb = rules.course.runner_limit;
        let runner = &mut rules.state.team[seat];
        let wanted = runner.x + tilt * (*self.swerve_speed * tempo) * TICK_SECONDS;
        runner.wanted_sidestep = wanted.clamp(-kerb, kerb) - runner.x;
    }
}

impl ScriptTrait for Runner {}
