//! A player, who walks where their keys say and takes the coin by touching it.

use arcade::rules::{logic::Logic, *};

use super::StarterRules;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a7d14c83-36f0-4b92-8e5d-c9b3072f6a41")]
#[visit(optional)]
pub struct Player {
    /// Walking speed, in units a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub speed: Tunable<f32>,
    /// It takes a coin from this far, in units.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
    pub reach: Tunable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: PlayerState,
}

/// What a designer gets on adding the script to a node.
impl Default for Player {
    fn default() -> Self {
        Self {
            speed: 7.0.into(),
            reach: 1.0.into(),
            state: PlayerState::default(),
        }
    }
}

/// What changes in play.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PlayerState {
    /// Where it was a tick ago, so that the view can draw it between ticks.
    pub last_position: Vec2,
    pub position: Vec2,
}

impl RuleScript for Player {
    type State = PlayerState;

    fn state(&mut self) -> &mut PlayerState {
        &mut self.state
    }

    fn on_tick(&mut self, context: &mut TickContext) {
        let Some(rules) = context.rules::<StarterRules>() else {
            return;
        };
        // A level's actions may have sped the player up, slowed it or stunned it.
        let effects = Logic::modifiers(context.graph, context.seat.who());
        let mut walk = context.command.walk();
        if effects.is_stunned {
            walk = Vec2::zeros();
        }

        let step = walk * *self.speed * effects.speed * TICK_SECONDS;
        self.state.last_position = self.state.position;
        self.state.position = (self.state.position + step).cap_magnitude(*rules.radius);
    }
}

impl Player {
    /// Stands it near the middle, at a spot that is its seat's own.
    pub fn step_in(&mut self, seat: Seat) {
        let position = geometry::spread_heading(seat.index()) * *self.reach * 2.0;
        self.state.position = position;
        self.state.last_position = position;
    }

    pub fn touches(&self, coin: Vec2) -> bool {
        (coin - self.state.position).norm() <= *self.reach
    }
}

// The engine asks this of every script. Its callbacks follow frames, not ticks, so rules leave them out.
impl ScriptTrait for Player {}
