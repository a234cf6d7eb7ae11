//! The match: waves follow waves, and rounds follow rounds.

use serde::{Deserialize, Serialize};

use super::{
    Event,
    body::Body,
    cheese::Dropped,
    enemy::{self, EnemyRat},
    player::{self, PlayerRat},
    rules::RumbleRules,
    waves::{Wave, Waves},
};
use crate::{
    prelude::*,
    run::{Random, Start, plane, ticks},
};

/// Tries at a place far enough from the player, before the opposite side is taken.
const SPAWN_TRIES: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Fighting,
    /// Ticks until the next wave.
    Resting(u32),
    BetweenRounds {
        is_won: bool,
        ticks_left: u32,
    },
    Over {
        is_won: bool,
    },
}

/// What carries over from one wave to the next. Saved runs store it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub score: u64,
    /// The player's first.
    pub rounds: [u8; 2],
    pub best_wave: u32,
    pub damage_taken: u64,
    pub last_id: u32,
    pub cheeses: Vec<Dropped>,
}

/// The start of a wave, before its enemies appear.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WaveStart {
    wave: u32,
    tally: Tally,
    player: player::Live,
}

#[derive(Clone, Debug, Default)]
pub struct Match {
    pub seed: u64,
    pub stage: Stage,
    pub wave: Wave,
    pub wave_ticks: u32,
    pub tally: Tally,
    pub random: Random,
    pub enemies: Vec<Handle<Node>>,
    pub enemy_pool: Vec<Handle<Node>>,
    /// The nth shows the tally's nth cheese.
    pub cheese_pool: Vec<Handle<Node>>,
    pub events: Vec<Event>,
    pub wave_start: Option<WaveStart>,
}

impl Tally {
    pub fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }
}

impl RumbleRules {
    pub(super) fn start_match(&mut self, graph: &mut Graph, start: Start) -> Result<()> {
        self.live.seed = start.seed;
        let Some(saved) = start.checkpoint else {
            self.start_round(graph, start.wave);
            return Ok(());
        };
        let WaveStart { wave, mut tally, player: mut saved } =
            WaveStart::deserialize(saved).context("the saved wave is damaged")?;
        let body = &mut saved.body;
        let vectors = [body.position, body.velocity, body.facing, saved.dash_direction];
        let is_sane = vectors
            .into_iter()
            .chain(tally.cheeses.iter().map(|cheese| cheese.position))
            .all(|vector| vector.norm() < 1e6);
        ensure!(
            is_sane && wave > 0 && saved.hp > 0 && tally.rounds.iter().all(|won| *won < 100),
            "the saved wave is damaged"
        );
        // A designer may have made the arena smaller or the game shorter since.
        tally.cheeses.truncate(self.live.cheese_pool.len());
        tally.cheeses.retain(|cheese| cheese.position.norm() <= *self.arena_radius);
        body.confine(*self.arena_radius);
        body.begin_tick();
        self.live.tally = tally;
        if let Some(player) = graph.script_mut::<PlayerRat>(*self.player) {
            player.live = player::Live { hp: saved.hp.min(*player.max_hp), ..saved };
        }
        self.start_wave(graph, wave);
        Ok(())
    }

    /// Moves the match on, after the rats have had their tick.
    pub(super) fn referee(&mut self, graph: &mut Graph) {
        let is_dead = graph.script::<PlayerRat>(*self.player).is_none_or(|player| player.live.hp == 0);
        match self.live.stage {
            Stage::Fighting | Stage::Resting(_) if is_dead => self.end_round(false),
            Stage::Fighting if self.live.enemies.is_empty() && self.live.wave.is_final => {
                self.end_round(true)
            }
            Stage::Fighting if self.live.enemies.is_empty() => {
                self.live.stage = Stage::Resting(ticks(*self.wave_gap))
            }
            Stage::Resting(0 | 1) => self.start_wave(graph, self.live.wave.number + 1),
            Stage::BetweenRounds { ticks_left: 0 | 1, .. } => self.start_round(graph, 1),
            Stage::Resting(ref mut ticks_left) | Stage::BetweenRounds { ref mut ticks_left, .. } => {
                *ticks_left -= 1
            }
            Stage::Fighting | Stage::Over { .. } => {}
        }
    }

    fn end_round(&mut self, is_won: bool) {
        let rounds = &mut self.live.tally.rounds[usize::from(!is_won)];
        *rounds += 1;
        self.live.stage = if u32::from(*rounds) >= *self.rounds_to_win {
            self.live.wave_start = None;
            Stage::Over { is_won }
        } else {
            Stage::BetweenRounds { is_won, ticks_left: ticks(*self.round_gap) }
        };
        self.live.events.push(Event::RoundEnded { is_won });
    }

    fn start_round(&mut self, graph: &mut Graph, wave: u32) {
        self.live.tally.cheeses.clear();
        if let Some(player) = graph.script_mut::<PlayerRat>(*self.player) {
            player.live = player.fresh();
        }
        self.start_wave(graph, wave);
    }

    fn start_wave(&mut self, graph: &mut Graph, number: u32) {
        let (Some(waves), Some(player)) =
            (graph.script::<Waves>(*self.waves), graph.script::<PlayerRat>(*self.player))
        else {
            return;
        };
        let (wave, player, live) = (waves.wave(number.min(*waves.count)), player.live, &mut self.live);
        (live.stage, live.wave, live.wave_ticks) = (Stage::Fighting, wave, 0);
        live.tally.best_wave = live.tally.best_wave.max(wave.number);
        // Each wave has a stream of its own, so a saved run need not store a generator's state.
        let [won, lost] = live.tally.rounds.map(u64::from);
        live.random = Random::new(live.seed, (won + lost) << 32 | u64::from(wave.number));
        live.wave_start = Some(WaveStart { wave: wave.number, tally: live.tally.clone(), player });
        live.events.push(Event::WaveStarted);
        live.enemies.clear();
        for _ in 0..wave.enemies {
            let position = self.spawn_point(player.body.position);
            self.spawn(graph, position, player.body.position);
        }
    }

    fn spawn_point(&mut self, player: Vec2) -> Vec2 {
        let (random, spawn) = (&mut self.live.random, &self.spawn);
        let mut far_side = Vec2::zeros();
        for _ in 0..SPAWN_TRIES {
            let (way, distance) =
                (random.direction(), random.between(*spawn.inner, *spawn.outer) * *self.arena_radius);
            if (way * distance - player).norm() >= *spawn.clearance {
                return way * distance;
            }
            far_side = plane::unit(-player).unwrap_or(way) * distance;
        }
        far_side
    }

    /// Takes an enemy of the present wave from the pool.
    pub fn spawn(&mut self, graph: &mut Graph, position: Vec2, player: Vec2) -> Option<Handle<Node>> {
        let live = &mut self.live;
        let node = live.enemy_pool.iter().copied().find(|node| !live.enemies.contains(node))?;
        let enemy = graph.script_mut::<EnemyRat>(node)?;
        let position = position.cap_magnitude(*self.arena_radius - *enemy.body_radius);
        let body = Body::new(position, plane::unit(player - position).unwrap_or(Vec2::y()));
        enemy.live =
            enemy::Live { id: live.tally.next_id(), body, hp: live.wave.hp, ..enemy::Live::default() };
        live.enemies.push(node);
        Some(node)
    }
}
