//! The rules: each coin puts time back on the clock, and less of it with each wave.
//!
//! A tick has three steps. `begin_tick` forgets the last tick's events. Each `Player` script then walks,
//! and any other rule script in the scene has its turn. Last, `tick` runs the clock down and sees
//! whether the coin has been taken. Up to four players share the clock and the score.
//!
//! `playfield.rs` lets a designer's triggers, zones and pickups take part.

// A run must be the same on every machine. `clippy.toml` lists what would make it differ.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod player;
mod playfield;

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
    /// The node with the Player script. Each further player gets a copy of it.
    pub player: Link<Player>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: RunState,
    /// What happened in the last tick.
    #[visit(skip)]
    #[reflect(hidden)]
    pub events: Vec<Event>,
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
            events: Vec::new(),
        }
    }
}

/// All that changes in play, apart from the players.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunState {
    /// Where the coin is.
    pub coin: Vec2,
    /// The time on the clock.
    pub ticks_left: u32,
    /// Whether the clock has run out, or one of the level's actions has ended the run.
    pub is_over: bool,
    /// How many coins have been taken.
    coins: u32,
    /// A point for each coin, and those that the level's actions give.
    pub score: u32,
    pub wave: u32,
    random: Random,
}

/// What a tick announces to the view.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    CoinTaken { at: Vec2 },
    TimeUp,
}

impl GameEvent for Event {}

/// Everyone who is playing, each with their seat.
pub fn players(graph: &Graph) -> impl Iterator<Item = (Seat, &Player)> {
    Seats::of(graph).scripts(graph)
}

impl Rules for StarterRules {
    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()> {
        // The first player starts in the middle, and the others join it there.
        for seat in Seats::of(graph).taken().iter().skip(1) {
            self.join(graph, seat);
        }

        let mut random = Random::new(start.seed, 0);
        self.state = RunState {
            coin: random.direction() * *self.radius / 2.0,
            ticks_left: ticks(*self.seconds),
            wave: start.wave,
            random,
            ..RunState::default()
        };
        Ok(())
    }

    fn begin_tick(&mut self, _graph: &mut Graph) {
        self.events.clear();
    }

    fn join(&mut self, graph: &mut Graph, seat: Seat) {
        let node = Seats::of(graph).node(seat);
        graph.change(node, |player: &mut Player| player.step_in(seat));
    }

    fn tick(&mut self, graph: &mut Graph, _command: Command) {
        if self.state.is_over {
            return;
        }
        self.state.ticks_left = self.state.ticks_left.saturating_sub(1);

        if players(graph).any(|(_, player)| player.touches(self.state.coin)) {
            self.take_coin();
        }
        if self.state.ticks_left == 0 {
            self.state.is_over = true;
            self.events.push(Event::TimeUp);
        }
    }

    fn announce(&self, announcer: &mut Announcer) {
        announcer.announce(&self.events);
    }

    fn is_sound(&self, graph: &Graph) -> bool {
        let mut places = vec![self.state.coin];
        for (_, player) in players(graph) {
            places.extend([player.state.position, player.state.last_position]);
        }
        soundness::vectors(&places, soundness::FURTHEST)
            && soundness::counts(&[self.state.coins, self.state.wave])
    }
}

impl StarterRules {
    /// Scores the coin, puts time back on the clock, and places the next coin.
    fn take_coin(&mut self) {
        self.wind_clock(*self.bonus / self.state.wave as f32);

        let state = &mut self.state;
        self.events.push(Event::CoinTaken { at: state.coin });
        state.score = state.score.saturating_add(1);
        state.coins += 1;
        if state.coins.is_multiple_of(*self.coins_per_wave) {
            state.wave += 1;
        }

        let direction = state.random.direction();
        let share_of_radius = state.random.between(0.5, 1.0);
        state.coin = direction * share_of_radius * *self.radius;
    }

    /// Puts time back on the clock, until it is full.
    fn wind_clock(&mut self, seconds: f32) {
        let wound = self.state.ticks_left.saturating_add(ticks(seconds));
        self.state.ticks_left = wound.min(ticks(*self.seconds));
    }

    /// How full the clock is, from 0 to 1.
    pub fn share_left(&self) -> f32 {
        self.state.ticks_left as f32 / ticks(*self.seconds) as f32
    }
}

impl RunStatus for StarterRules {
    fn progress(&self, _graph: &Graph) -> Progress {
        let is_over = self.state.is_over;
        Progress {
            phase: if is_over { Phase::Over } else { Phase::Playing },
            wave: self.state.wave,
            score: self.state.score.into(),
            ..Progress::default()
        }
    }

    fn report(&self, graph: &Graph) -> Report {
        let as_actor =
            |(_, player): (Seat, &Player)| Actor::player(player.state.position, Vec2::y(), 1);
        Report {
            pickups: vec![Actor::pickup(0, self.state.coin)],
            extra: serde_json::json!({ "ticks_left": self.state.ticks_left }),
            ..Report::of_players(players(graph).map(as_actor))
        }
    }
}

impl LevelOutline for StarterRules {
    fn last_wave(&self, _graph: &Graph) -> u32 {
        ENDLESS
    }

    fn player_node(&self) -> Handle<Node> {
        self.player.node()
    }
}

impl ScriptTrait for StarterRules {}
