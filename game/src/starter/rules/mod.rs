//! The rules: each coin puts time back on the clock, and less of it with each wave.
//!
//! A tick has three steps. `begin_tick` forgets the last tick's events. The `Player` script then walks,
//! and any other rule script in the scene has its turn. Last, `tick` runs the clock down and sees
//! whether the coin has been taken.

// A run must be the same on every machine. `clippy.toml` lists what would make it differ.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod player;

use arcade::rules::*;

use self::player::Player;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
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

/// What a designer gets on adding the script to a node.
impl Default for StarterRules {
    fn default() -> Self {
        Self {
            seconds: 10.0.into(),
            bonus: 4.0.into(),
            coins_per_wave: 5.into(),
            radius: 7.0.into(),
            player: Link::default(),
            state: RunState::default(),
        }
    }
}

/// All that changes in play, apart from the player.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunState {
    /// Where the coin is.
    pub coin: Vec2,
    /// The time on the clock. The run is over when it reaches 0.
    pub ticks_left: u32,
    /// How many coins have been taken.
    pub score: u32,
    pub wave: u32,
    /// What happened in the last tick.
    pub events: Vec<Event>,
    random: Random,
}

/// What a tick announces to the view.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Event {
    CoinTaken { at: Vec2 },
    TimeUp,
}

impl Rules for StarterRules {
    fn start(&mut self, _graph: &mut Graph, start: Start) -> Result<()> {
        let mut random = Random::new(start.seed, 0);
        self.state = RunState {
            coin: random.direction() * *self.radius / 2.0,
            ticks_left: ticks(*self.seconds),
            score: 0,
            wave: start.wave,
            events: Vec::new(),
            random,
        };
        Ok(())
    }

    fn begin_tick(&mut self, _graph: &mut Graph) {
        self.state.events.clear();
    }

    fn tick(&mut self, graph: &mut Graph, _command: Command) {
        if self.state.ticks_left == 0 {
            return;
        }
        self.state.ticks_left -= 1;

        if let Some(player) = self.player.get(graph)
            && player.touches(self.state.coin)
        {
            self.take_coin();
        }
        if self.state.ticks_left == 0 {
            self.state.events.push(Event::TimeUp);
        }
    }
}

impl StarterRules {
    /// Scores the coin, puts time back on the clock, and places the next coin.
    fn take_coin(&mut self) {
        let state = &mut self.state;
        state.events.push(Event::CoinTaken { at: state.coin });

        let bonus = ticks(*self.bonus / state.wave as f32);
        state.ticks_left = (state.ticks_left + bonus).min(ticks(*self.seconds));

        state.score += 1;
        if state.score.is_multiple_of(*self.coins_per_wave) {
            state.wave += 1;
        }

        let direction = state.random.direction();
        let share_of_radius = state.random.between(0.5, 1.0);
        state.coin = direction * share_of_radius * *self.radius;
    }
}

impl RunStatus for StarterRules {
    fn progress(&self, _graph: &Graph) -> Progress {
        let is_over = self.state.ticks_left == 0;
        Progress {
            phase: if is_over { Phase::Over } else { Phase::Playing },
            wave: self.state.wave,
            score: self.state.score.into(),
            ..Progress::default()
        }
    }

    fn report(&self, graph: &Graph) -> Report {
        let player = self.player.get(graph);
        let position = player.map_or(Vec2::zeros(), |player| player.state.position);
        Report {
            player: Actor::player(position, Vec2::y(), 1),
            pickups: vec![Actor::pickup(0, self.state.coin)],
            extra: serde_json::json!({ "ticks_left": self.state.ticks_left }),
            ..Report::default()
        }
    }
}

impl LevelOutline for StarterRules {
    fn last_wave(&self, _graph: &Graph) -> u32 {
        ENDLESS
    }
}

impl ScriptTrait for StarterRules {}
