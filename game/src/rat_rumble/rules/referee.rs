//! Moves the match on: waves follow waves, and rounds follow rounds.
//!
//! The player wins a round by clearing the final wave, and loses it by dying. The next round starts
//! again from wave 1, until one side has won enough rounds to take the match.

use arcade::rules::*;

use super::{
    Event,
    enemy::Enemy,
    obstacles::{Obstacles, Routes},
    player::Player,
    rounds::{Match, RoundPhase, WaveStart},
    spawning::Spawning,
    waves::Waves,
};

/// A saved wave with a number past any of these is damaged, since no scene's fields allow it.
const MOST_WAVES: u32 = 10_000;
const MOST_ROUNDS: u8 = 99;
const LONGEST_VECTOR: f32 = 1e6;

/// All that moving the match on reads and changes, borrowed from the rules.
pub struct Referee<'a> {
    pub state: &'a mut Match,
    pub graph: &'a mut Graph,
    pub player: &'a Link<Player>,
    pub waves: &'a Link<Waves>,
    pub spawning: &'a Spawning,
    pub obstacles: &'a Obstacles,
    pub routes: &'a mut Vec<Routes>,
    pub wave_gap: f32,
    pub round_gap: f32,
    pub rounds_to_win: u32,
}

impl Referee<'_> {
    /// Starts a new match, or goes on from the start of a saved wave.
    pub fn start_match(&mut self, start: Start) -> Result<()> {
        self.state.seed = start.seed;
        match start.saved_wave {
            None => self.start_round(start.wave),
            Some(saved) => {
                let saved = WaveStart::deserialize(saved).context("the saved wave is damaged")?;
                ensure!(is_sane(&saved), "the saved wave is damaged");
                self.resume(saved);
            }
        }
        Ok(())
    }

    /// Fits a saved wave to the arena as it is now. Since it was saved, a designer may have made the
    /// arena smaller, added obstacles, or lowered a limit.
    fn resume(&mut self, mut saved: WaveStart) {
        let obstacles = self.obstacles;

        let cheeses = &mut saved.tally.cheeses;
        cheeses.truncate(self.state.cheese_pool.len());
        cheeses.retain(|cheese| {
            cheese.position.norm() <= obstacles.arena_radius
                && obstacles.is_clear(cheese.position, 0.0)
        });
        self.state.tally = saved.tally;

        let body = &mut saved.player.body;
        body.confine(obstacles.arena_radius);
        if !obstacles.is_clear(body.position, 0.0) {
            body.position = Vec2::zeros();
        }
        body.begin_tick();
        if let Some(player) = self.player.get_mut(self.graph) {
            player.state = saved.player;
            player.state.hp = saved.player.hp.min(*player.max_hp);
        }

        self.start_wave(saved.wave);
    }

    /// Ends or starts a wave or a round, if one is due. Call it after the rats have had their tick.
    pub fn tick(&mut self) {
        let player = self.player.get(self.graph);
        let is_player_dead = player.is_none_or(|player| player.state.hp == 0);
        if is_player_dead && self.state.phase.is_in_play() {
            self.end_round(false);
            return;
        }

        match &mut self.state.phase {
            RoundPhase::Fighting => {
                if self.state.enemies.is_empty() {
                    self.end_wave();
                }
            }
            RoundPhase::Resting { ticks_left } => {
                *ticks_left = ticks_left.saturating_sub(1);
                if *ticks_left == 0 {
                    self.start_wave(self.state.wave.number + 1);
                }
            }
            RoundPhase::BetweenRounds { ticks_left, .. } => {
                *ticks_left = ticks_left.saturating_sub(1);
                if *ticks_left == 0 {
                    self.start_round(1);
                }
            }
            RoundPhase::Over { .. } => {}
        }
    }

    fn end_wave(&mut self) {
        if self.state.wave.is_final {
            self.end_round(true);
        } else {
            let ticks_left = ticks(self.wave_gap);
            self.state.phase = RoundPhase::Resting { ticks_left };
        }
    }

    fn end_round(&mut self, is_won: bool) {
        let [won, lost] = &mut self.state.tally.rounds;
        let winners_rounds = if is_won { won } else { lost };
        *winners_rounds += 1;

        if u32::from(*winners_rounds) >= self.rounds_to_win {
            self.state.phase = RoundPhase::Over { is_won };
            self.state.wave_start = None;
        } else {
            let ticks_left = ticks(self.round_gap);
            self.state.phase = RoundPhase::BetweenRounds { is_won, ticks_left };
        }
        self.state.events.push(Event::RoundEnded { is_won });
    }

    fn start_round(&mut self, wave: u32) {
        self.state.tally.cheeses.clear();
        self.player.change(self.graph, Player::start_round);
        self.start_wave(wave);
    }

    fn start_wave(&mut self, number: u32) {
        let Some(waves) = self.waves.get(self.graph) else {
            return;
        };
        let Some(player) = self.player.get(self.graph).map(|player| player.state) else {
            return;
        };
        let wave = waves.wave(number.min(*waves.count));

        let state = &mut *self.state;
        state.phase = RoundPhase::Fighting;
        state.wave = wave;
        state.wave_ticks = 0;
        state.tally.best_wave = state.tally.best_wave.max(wave.number);
        state.events.push(Event::WaveStarted);

        // Each wave of each round has a stream of its own, so a saved wave need not store a generator.
        let stream = (u64::from(state.tally.rounds_ended()) << 32) | u64::from(wave.number);
        state.random = Random::new(state.seed, stream);
        state.wave_start = Some(WaveStart {
            wave: wave.number,
            tally: state.tally.clone(),
            player,
        });

        state.enemies.clear();
        let player = player.body.position;
        for _ in 0..wave.enemies {
            let random = &mut self.state.random;
            let position = self
                .spawning
                .point(random, player, self.obstacles.arena_radius);
            let kind = random.kind(*self.spawning.weight, &self.spawning.kinds, wave.number);
            self.spawn(kind, position, player);
        }
    }

    /// Takes an enemy from its kind's pool, and puts it as near to `wanted` as the obstacles allow.
    /// Gives its node, or `None` if the pool has none to spare.
    pub fn spawn(&mut self, kind: usize, wanted: Vec2, player: Vec2) -> Option<Handle<Node>> {
        let state = &mut *self.state;
        let obstacles = self.obstacles;
        let pool = state.enemy_pools.get(kind)?;
        let node = *pool.iter().find(|node| !state.enemies.contains(node))?;
        let enemy = self.graph.script_mut::<Enemy>(node)?;

        let mut position = wanted;
        if !obstacles.shapes.is_empty() {
            let routes = Routes::for_radius(self.routes, obstacles, *enemy.body_radius);
            let mut places = routes.reaching(obstacles, player);
            if places.is_empty() {
                // The player is in a nook too narrow for this enemy, so it waits outside.
                places = routes.reaching(obstacles, Vec2::zeros());
            }
            if let Some(place) = self.spawning.nearest_of(places, wanted, player) {
                position = place;
            }
        }

        let id = state.tally.next_id();
        enemy.spawn(id, position, player, state.wave.hp, obstacles.arena_radius);
        state.enemies.push(node);
        Some(node)
    }
}

/// Whether a saved wave, which comes from a file, holds numbers that a match could have reached.
fn is_sane(saved: &WaveStart) -> bool {
    let player = &saved.player;
    let mut vectors = vec![
        player.body.position,
        player.body.velocity,
        player.body.facing,
        player.dash_direction,
    ];
    vectors.extend(saved.tally.cheeses.iter().map(|cheese| cheese.position));

    vectors.iter().all(|vector| vector.norm() < LONGEST_VECTOR)
        && (1..=MOST_WAVES).contains(&saved.wave)
        && player.hp > 0
        && saved.tally.rounds.iter().all(|won| *won <= MOST_ROUNDS)
}
