//! The rules: each coin puts time back on the clock, and less of it with each wave.

pub mod player;

use self::player::Player;
use crate::sim::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f3d29-81c5-4e7a-a493-5d2c8f16e7b0")]
#[visit(optional)]
pub struct StarterRules {
    /// The time on a full clock, in seconds.
    #[reflect(min_value = 1.0, max_value = 600.0, step = 0.5)]
    pub seconds: Tunable<f32>,
    /// The time that a coin gives back, in seconds. It is divided by the wave.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub bonus: Tunable<f32>,
    /// Coins to take before the next wave starts.
    #[reflect(min_value = 1.0)]
    pub coins_per_wave: Tunable<u32>,
    /// How far the player and the coins can be from the middle, in units.
    #[reflect(min_value = 2.0, max_value = 100.0, step = 0.5)]
    pub radius: Tunable<f32>,
    /// The node with the Player script.
    pub player: Link<Player>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: RunState,
}

/// All that changes in play, but for the player's place.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunState {
    pub coin: Vec2,
    pub ticks_left: u32,
    pub score: u32,
    pub wave: u32,
    pub events: Vec<Event>,
    random: Random,
}

/// What a tick announces to the view.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Event {
    CoinTaken { at: Vec2 },
    TimeUp,
}

impl ScriptTrait for StarterRules {}

impl Rules for StarterRules {
    fn start(&mut self, _: &mut Graph, Start { seed, wave, .. }: Start) -> Result<()> {
        let (mut random, ticks_left) = (Random::new(seed, 0), ticks(*self.seconds));
        let coin = random.direction() * *self.radius / 2.0;
        self.state = RunState {
            coin,
            ticks_left,
            wave,
            random,
            ..RunState::default()
        };
        Ok(())
    }

    fn tick(&mut self, graph: &mut Graph, command: Command) {
        let state = &mut self.state;
        state.events.clear();
        let Some(player) = self.player.get_mut(graph).filter(|_| state.ticks_left > 0) else {
            return;
        };
        player.walk(command.walk(), *self.radius);
        state.ticks_left -= 1;
        if player.touches(state.coin) {
            state.events.push(Event::CoinTaken { at: state.coin });
            state.ticks_left += ticks(*self.bonus / state.wave as f32);
            state.ticks_left = state.ticks_left.min(ticks(*self.seconds));
            state.score += 1;
            state.wave += u32::from(state.score.is_multiple_of(*self.coins_per_wave));
            state.coin = state.random.direction() * state.random.between(0.5, 1.0) * *self.radius;
        }
        state
            .events
            .extend((state.ticks_left == 0).then_some(Event::TimeUp));
    }

    fn progress(&self, _: &Graph) -> Progress {
        let phase = if self.state.ticks_left > 0 {
            Phase::Playing
        } else {
            Phase::Over
        };
        Progress {
            phase,
            wave: self.state.wave,
            score: self.state.score.into(),
            ..Progress::default()
        }
    }

    fn report(&self, graph: &Graph) -> Report {
        let at = self
            .player
            .get(graph)
            .map(Player::position)
            .unwrap_or_default();
        let (player, pickups) = (
            Actor::player(at, Vec2::y(), 1),
            vec![Actor::pickup(0, self.state.coin)],
        );
        let extra = serde_json::json!({ "ticks_left": self.state.ticks_left });
        Report {
            player,
            pickups,
            extra,
            ..Report::default()
        }
    }
}
