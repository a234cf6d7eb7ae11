//! Moves the match on: waves follow waves, and rounds follow rounds.

use super::{
    Event,
    enemy::EnemyRat,
    obstacles::{Obstacles, Routes},
    player::{PlayerRat, PlayerState},
    rounds::{Match, RoundPhase, WaveStart},
    spawning::Spawning,
    waves::Waves,
};
use crate::sim::prelude::*;

/// As many as `Waves` may have.
const MOST_WAVES: u32 = 10_000;

pub struct Referee<'a> {
    pub state: &'a mut Match,
    pub graph: &'a mut Graph,
    pub player: &'a Link<PlayerRat>,
    pub waves: &'a Link<Waves>,
    pub spawning: &'a Spawning,
    pub obstacles: &'a Obstacles,
    pub routes: &'a mut Vec<Routes>,
    pub wave_gap: f32,
    pub round_gap: f32,
    pub rounds_to_win: u32,
}

impl Referee<'_> {
    pub fn start_match(&mut self, start: Start) -> Result<()> {
        self.state.seed = start.seed;
        let Some(saved) = start.checkpoint else {
            self.start_round(start.wave);
            return Ok(());
        };
        let WaveStart {
            wave,
            mut tally,
            player: mut saved,
        } = WaveStart::deserialize(saved).context("the saved wave is damaged")?;
        let body = &mut saved.body;
        let vectors = [
            body.position,
            body.velocity,
            body.facing,
            saved.dash_direction,
        ];
        let cheeses = tally.cheeses.iter().map(|cheese| cheese.position);
        let is_near = vectors
            .into_iter()
            .chain(cheeses)
            .all(|vector| vector.norm() < 1e6);
        let is_sane = is_near
            && (1..=MOST_WAVES).contains(&wave)
            && saved.hp > 0
            && tally.rounds.iter().all(|won| *won < 100);
        ensure!(is_sane, "the saved wave is damaged");
        // A designer may have made the arena smaller or the game shorter since, or added obstacles.
        tally.cheeses.truncate(self.state.cheese_pool.len());
        tally
            .cheeses
            .retain(|cheese| cheese.position.norm() <= self.obstacles.arena_radius);
        body.confine(self.obstacles.arena_radius);
        if !self.obstacles.is_clear(body.position, 0.0) {
            body.position = Vec2::zeros();
        }
        tally
            .cheeses
            .retain(|cheese| self.obstacles.is_clear(cheese.position, 0.0));
        body.begin_tick();
        self.state.tally = tally;
        self.player.change(self.graph, |player| {
            player.state = PlayerState {
                hp: saved.hp.min(*player.max_hp),
                ..saved
            }
        });
        self.start_wave(wave);
        Ok(())
    }

    /// Call after the rats have had their tick.
    pub fn tick(&mut self) {
        let is_dead = self
            .player
            .get(self.graph)
            .is_none_or(|player| player.state.hp == 0);
        match self.state.phase {
            RoundPhase::Fighting | RoundPhase::Resting { .. } if is_dead => self.end_round(false),
            RoundPhase::Fighting if self.state.enemies.is_empty() && self.state.wave.is_final => {
                self.end_round(true)
            }
            RoundPhase::Fighting if self.state.enemies.is_empty() => {
                self.state.phase = RoundPhase::Resting {
                    ticks_left: ticks(self.wave_gap),
                }
            }
            RoundPhase::Resting { ticks_left: 0 | 1 } => {
                self.start_wave(self.state.wave.number + 1)
            }
            RoundPhase::BetweenRounds {
                ticks_left: 0 | 1, ..
            } => self.start_round(1),
            RoundPhase::Resting { ref mut ticks_left }
            | RoundPhase::BetweenRounds {
                ref mut ticks_left, ..
            } => *ticks_left -= 1,
            RoundPhase::Fighting | RoundPhase::Over { .. } => {}
        }
    }

    fn end_round(&mut self, is_won: bool) {
        let rounds = &mut self.state.tally.rounds[usize::from(!is_won)];
        *rounds += 1;
        self.state.phase = if u32::from(*rounds) >= self.rounds_to_win {
            self.state.wave_start = None;
            RoundPhase::Over { is_won }
        } else {
            RoundPhase::BetweenRounds {
                is_won,
                ticks_left: ticks(self.round_gap),
            }
        };
        self.state.events.push(Event::RoundEnded { is_won });
    }

    fn start_round(&mut self, wave: u32) {
        self.state.tally.cheeses.clear();
        self.player.change(self.graph, PlayerRat::start_round);
        self.start_wave(wave);
    }

    fn start_wave(&mut self, number: u32) {
        let (Some(waves), Some(player)) = (self.waves.get(self.graph), self.player.get(self.graph))
        else {
            return;
        };
        let (wave, player, state) = (
            waves.wave(number.min(*waves.count)),
            player.state,
            &mut *self.state,
        );
        (state.phase, state.wave, state.wave_ticks) = (RoundPhase::Fighting, wave, 0);
        state.tally.best_wave = state.tally.best_wave.max(wave.number);
        // Each wave has a stream of its own, so a saved run need not store a generator's state.
        let [won, lost] = state.tally.rounds.map(u64::from);
        state.random = Random::new(state.seed, (won + lost) << 32 | u64::from(wave.number));
        state.wave_start = Some(WaveStart {
            wave: wave.number,
            tally: state.tally.clone(),
            player,
        });
        state.events.push(Event::WaveStarted);
        state.enemies.clear();
        for _ in 0..wave.enemies {
            let position = self.spawning.point(
                &mut self.state.random,
                player.body.position,
                self.obstacles.arena_radius,
            );
            let kind =
                self.state
                    .random
                    .kind(*self.spawning.weight, &self.spawning.kinds, wave.number);
            self.spawn(kind, position, player.body.position);
        }
    }

    /// Takes an enemy of the present wave from its kind's pool.
    pub fn spawn(&mut self, kind: usize, mut position: Vec2, player: Vec2) -> Option<Handle<Node>> {
        let Self {
            state, obstacles, ..
        } = self;
        let node = state
            .enemy_pools
            .get(kind)?
            .iter()
            .copied()
            .find(|node| !state.enemies.contains(node))?;
        let enemy = self.graph.script_mut::<EnemyRat>(node)?;
        if !obstacles.shapes.is_empty() {
            let routes = Routes::among(self.routes, obstacles, *enemy.body_radius);
            // The player may be in a nook too narrow for it.
            let places =
                Some(routes.reaching(obstacles, player)).filter(|places| !places.is_empty());
            let places = places.unwrap_or_else(|| routes.reaching(obstacles, Vec2::zeros()));
            position = self
                .spawning
                .nearest_of(places, position, player)
                .unwrap_or(position);
        }
        enemy.spawn(
            state.tally.next_id(),
            position,
            player,
            state.wave.hp,
            obstacles.arena_radius,
        );
        state.enemies.push(node);
        Some(node)
    }
}
