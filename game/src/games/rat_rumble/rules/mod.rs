//! The rules script: the arena's and the match's numbers, and the run's way in.

pub mod banners;
pub mod bite;
pub mod body;
pub mod cheese;
pub mod enemy;
pub mod fight;
pub mod obstacles;
pub mod player;
pub mod referee;
pub mod rounds;
pub mod spawning;
pub mod waves;

use self::{
    banners::Banners,
    cheese::CheeseDrops,
    enemy::EnemyRat,
    fight::Fight,
    obstacles::{Footprint, MOST_OBSTACLES, Obstacles, Routes},
    player::PlayerRat,
    referee::Referee,
    rounds::{Match, RoundPhase, Tally},
    spawning::Spawning,
    waves::Waves,
};
use crate::sim::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6878408d-d295-41f3-8534-ebcc91a1082e")]
#[visit(optional)]
pub struct RumbleRules {
    /// The arena's radius, in units. The floor, grid, ring, wall and spawn band follow it.
    #[reflect(min_value = 2.0, max_value = 200.0, step = 0.5)]
    pub arena_radius: Tunable<f32>,
    /// Points for a kill.
    pub kill_score: Tunable<u32>,
    /// Time from clearing a wave to the start of the next, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub wave_gap: Tunable<f32>,
    /// Time from the end of a round to the start of the next, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub round_gap: Tunable<f32>,
    /// Rounds that either side needs to take the match.
    #[reflect(min_value = 1.0, max_value = 99.0)]
    pub rounds_to_win: Tunable<u32>,
    /// Cheese from kills. What it heals is in the cheese prefab.
    pub cheese: CheeseDrops,
    /// Which enemies appear, and where.
    pub spawn: Spawning,
    /// The words across the middle of the screen.
    pub banner: Banners,
    /// The node with the Player script.
    pub player: Link<PlayerRat>,
    /// The node with the Waves script.
    pub waves: Link<Waves>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: Match,
    #[visit(skip)]
    #[reflect(hidden)]
    pub obstacles: Obstacles,
    #[visit(skip)]
    #[reflect(hidden)]
    routes: Vec<Routes>,
}

/// What a tick announces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    WaveStarted,
    Snapped,
    Bitten {
        enemy: Handle<Node>,
        at: Vec2,
        damage: u32,
    },
    Killed {
        enemy: Handle<Node>,
        at: Vec2,
    },
    EnemySnapped {
        enemy: Handle<Node>,
    },
    Hurt {
        damage: u32,
    },
    Healed {
        amount: u32,
    },
    RoundEnded {
        is_won: bool,
    },
}

impl RumbleRules {
    pub fn enemies<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = &'a EnemyRat> {
        self.state
            .enemies
            .iter()
            .filter_map(|node| graph.script(*node))
    }

    pub fn banner(&self) -> String {
        self.banner
            .text(self.state.phase, &self.state.wave, self.state.wave_ticks)
    }

    pub fn referee<'a>(&'a mut self, graph: &'a mut Graph) -> Referee<'a> {
        Referee {
            state: &mut self.state,
            graph,
            player: &self.player,
            waves: &self.waves,
            spawning: &self.spawn,
            obstacles: &self.obstacles,
            routes: &mut self.routes,
            wave_gap: *self.wave_gap,
            round_gap: *self.round_gap,
            rounds_to_win: *self.rounds_to_win,
        }
    }
}

impl ScriptTrait for RumbleRules {}

impl Rules for RumbleRules {
    fn populate(&mut self, scene: &mut Scene) {
        let most_enemies = self.waves.get(&scene.graph).map_or(0, Waves::most_enemies);
        self.state.enemy_pools = self
            .spawn
            .prefabs()
            .map(|prefab| prefab.pool(most_enemies, scene))
            .collect();
        self.state.cheese_pool = self.cheese.prefab.pool(*self.cheese.limit, scene);
    }

    fn last_wave(&self, graph: &Graph) -> u32 {
        self.waves.get(graph).map_or(0, |waves| *waves.count)
    }

    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()> {
        let shapes = Option::<Vec<Footprint>>::deserialize(start.survey)
            .ok()
            .map(Option::unwrap_or_default);
        let shapes = shapes.filter(|shapes| {
            shapes.len() <= MOST_OBSTACLES && shapes.iter().all(Footprint::is_sane)
        });
        let shapes = shapes.context("its obstacles are damaged")?;
        self.obstacles = Obstacles {
            shapes,
            arena_radius: *self.arena_radius,
        };
        self.referee(graph).start_match(start)
    }

    fn survey(&self, graph: &Graph) -> serde_json::Value {
        let shapes: Vec<_> = obstacles::placed(graph)
            .into_iter()
            .map(|(_, shape)| shape)
            .collect();
        serde_json::json!(shapes)
    }

    fn collider_warning(&self, graph: &Graph, collider: &Node) -> Option<&'static str> {
        obstacles::footprint(graph, collider.cast()?).err()
    }

    fn content(&self, graph: &Graph) -> Vec<(&'static str, Vec<String>)> {
        let names = self
            .state
            .enemy_pools
            .iter()
            .filter_map(|pool| Some(graph[*pool.first()?].name_owned()));
        vec![("enemies", names.collect())]
    }

    fn last_attacker(&self, graph: &Graph) -> Option<String> {
        graph
            .try_get_node(self.state.last_attacker)
            .ok()
            .map(|node| node.name_owned())
    }

    fn tick(&mut self, graph: &mut Graph, command: Command) {
        self.state.events.clear();
        self.state.wave_ticks = self.state.wave_ticks.saturating_add(1);
        self.state
            .each_enemy(graph, |enemy| enemy.state.body.begin_tick());
        // The player leaves its node for the tick, so that it can meet the enemies on theirs.
        let Some(mut player) = self.player.get_mut(graph).map(std::mem::take) else {
            return;
        };
        player.state.body.begin_tick();
        if self.state.phase.is_in_play() {
            let (kill_score, cheese_chance) = (*self.kill_score, *self.cheese.chance);
            Fight {
                state: &mut self.state,
                graph,
                player: &mut player,
                obstacles: &self.obstacles,
                routes: &mut self.routes,
                kill_score,
                cheese_chance,
            }
            .tick(command);
        }
        self.player.change(graph, |script| *script = player);
        self.referee(graph).tick();
    }

    fn progress(&self, _: &Graph) -> Progress {
        let Match {
            phase, wave, tally, ..
        } = &self.state;
        let phase = match phase {
            RoundPhase::Fighting | RoundPhase::Resting { .. } => Phase::Playing,
            RoundPhase::BetweenRounds { .. } => Phase::Between,
            RoundPhase::Over { .. } => Phase::Over,
        };
        let rounds_ended = tally.rounds.into_iter().map(u32::from).sum();
        let Tally {
            score,
            damage_taken,
            ..
        } = *tally;
        Progress {
            phase,
            wave: wave.number,
            score,
            damage_taken,
            rounds_ended,
        }
    }

    fn report(&self, graph: &Graph) -> Report {
        let player = self
            .player
            .get(graph)
            .map(|player| player.state)
            .unwrap_or_default();
        let tally = &self.state.tally;
        let enemy = |EnemyRat { state, .. }: &EnemyRat| {
            Actor::enemy(state.id, state.body.position, state.hp)
        };
        Report {
            banner: fill_blanks(&self.banner(), |key| (key == "restart").then_some("R")),
            player: Actor::player(player.body.position, player.body.facing, player.hp),
            enemies: self.enemies(graph).map(enemy).collect(),
            pickups: tally
                .cheeses
                .iter()
                .map(|cheese| Actor::pickup(cheese.id, cheese.position))
                .collect(),
            extra: serde_json::json!({ "match": tally.rounds, "best_wave": tally.best_wave }),
        }
    }

    fn difficulty(&self, graph: &Graph) -> Vec<Series> {
        self.waves.get(graph).map(Waves::curves).unwrap_or_default()
    }

    fn checkpoint(&self) -> Option<serde_json::Value> {
        let mut saved = serde_json::to_value(self.state.wave_start.as_ref()?).ok()?;
        // Only a snapshot needs this, to draw its first frame.
        saved["player"]["body"].as_object_mut()?.remove("before");
        Some(saved)
    }

    fn practice_waves(&self, graph: &Graph) -> Vec<u32> {
        self.waves
            .get(graph)
            .map(Waves::milestone_waves)
            .unwrap_or_default()
    }
}

impl Validate for RumbleRules {
    fn validate(&self, validator: &mut Validator) {
        let player_radius = self
            .player
            .get(validator.graph)
            .map_or(0.0, |player| *player.body_radius);
        self.spawn
            .validate(*self.arena_radius, player_radius, validator);
    }
}
