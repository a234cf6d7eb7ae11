//! Rat Rumble's rules. A match is made of rounds, and a round of waves of enemies.
//!
//! `RumbleRules` is the script in charge. It holds the arena's numbers and the state of the match, and
//! a tick goes like this:
//!
//! 1. `begin_tick` notes where every rat stands, and forgets the last tick's events.
//! 2. The `Player` script runs, dashes and decides whether to bite.
//! 3. The `Fight` moves each `Enemy`, lands both sides' bites, and offers each `Cheese`.
//! 4. The `Referee` ends the wave or the round if it is over, and starts the next.
//!
//! All that happens is announced as an `Event`, for the view to show.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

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

use arcade::rules::*;

use self::{
    banners::Banners,
    cheese::CheeseDrops,
    enemy::Enemy,
    fight::Fight,
    obstacles::{Obstacles, Routes},
    player::Player,
    referee::Referee,
    rounds::{Match, RoundPhase},
    spawning::Spawning,
    waves::Waves,
};

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6878408d-d295-41f3-8534-ebcc91a1082e")]
#[visit(optional)]
pub struct RumbleRules {
    /// The arena's radius, in units. The floor, grid, ring, wall and spawn band follow it.
    #[reflect(min_value = 2.0, max_value = 200.0, step = 0.5)]
    pub arena_radius: Tunable<f32>,
    /// Points for each enemy that the player kills.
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
    /// How often kills drop cheese. How much one heals is set in the cheese prefab.
    pub cheese: CheeseDrops,
    /// Which enemies appear, and where.
    pub spawn: Spawning,
    /// The words across the middle of the screen.
    #[reflect(tag = "look")]
    pub banner: Banners,
    /// The node with the Player script.
    pub player: Link<Player>,
    /// The node with the Waves script.
    pub waves: Link<Waves>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: Match,
    /// They are read as the run starts, and never change.
    #[visit(skip)]
    #[reflect(hidden)]
    pub obstacles: Obstacles,
    /// The ways round the obstacles that have been worked out so far, for each size of rat.
    #[visit(skip)]
    #[reflect(hidden)]
    routes: Vec<Routes>,
}

impl Default for RumbleRules {
    fn default() -> Self {
        Self {
            arena_radius: 12.0.into(),
            kill_score: 10.into(),
            wave_gap: 1.5.into(),
            round_gap: 1.2.into(),
            rounds_to_win: 2.into(),
            cheese: CheeseDrops::default(),
            spawn: Spawning::default(),
            banner: Banners::default(),
            player: Link::default(),
            waves: Link::default(),
            state: Match::default(),
            obstacles: Obstacles::default(),
            routes: Vec::new(),
        }
    }
}

/// What a tick announces to the view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// A wave's enemies have appeared.
    WaveStarted,
    /// The player has snapped its jaws, whether or not it caught anything.
    Snapped,
    /// The player's bite has landed on an enemy.
    Bitten {
        enemy: Handle<Node>,
        at: Vec2,
        damage: u32,
    },
    /// An enemy has died.
    Killed { enemy: Handle<Node>, at: Vec2 },
    /// An enemy has snapped its jaws, whether or not it caught the player.
    EnemySnapped { enemy: Handle<Node> },
    /// An enemy's bite has landed on the player.
    Hurt { damage: u32 },
    /// The player has eaten a cheese.
    Healed { amount: u32 },
    /// The player has cleared the final wave, or died.
    RoundEnded { is_won: bool },
}

impl RumbleRules {
    /// The enemies that are alive.
    pub fn enemies<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = &'a Enemy> {
        self.state
            .enemies
            .iter()
            .filter_map(|node| graph.script(*node))
    }

    /// The words across the middle of the screen. They may still have a `{restart}` to fill in.
    pub fn banner(&self) -> String {
        self.banner.text(&self.state)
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

    fn fight(&mut self, graph: &mut Graph) {
        // The player leaves its node meanwhile, so that it can meet the enemies on theirs.
        let Some(mut player) = self.player.get_mut(graph).map(std::mem::take) else {
            return;
        };
        let mut fight = Fight {
            state: &mut self.state,
            graph,
            player: &mut player,
            obstacles: &self.obstacles,
            routes: &mut self.routes,
            kill_score: *self.kill_score,
            cheese_chance: *self.cheese.chance,
        };
        fight.tick();
        self.player.change(graph, |script| *script = player);
    }
}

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

    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()> {
        self.obstacles = Obstacles::from_survey(start.survey, *self.arena_radius)?;
        self.referee(graph).start_match(start)
    }

    fn begin_tick(&mut self, graph: &mut Graph) {
        self.state.events.clear();
        self.state.wave_ticks = self.state.wave_ticks.saturating_add(1);

        if let Some(player) = self.player.get_mut(graph) {
            player.state.body.begin_tick();
        }
        for node in &self.state.enemies {
            if let Some(enemy) = graph.script_mut::<Enemy>(*node) {
                enemy.state.body.begin_tick();
            }
        }
    }

    fn tick(&mut self, graph: &mut Graph, _command: Command) {
        if self.state.phase.is_in_play() {
            self.fight(graph);
        }
        self.referee(graph).tick();
    }

    fn is_spare(&self, instance: Handle<Node>) -> bool {
        let cheeses_out = self.state.tally.cheeses.len();
        let mut shown_cheeses = self.state.cheese_pool.iter().take(cheeses_out);
        !self.state.enemies.contains(&instance) && !shown_cheeses.any(|node| *node == instance)
    }

    fn saved_wave(&self) -> Option<serde_json::Value> {
        let mut saved = serde_json::to_value(self.state.wave_start.as_ref()?).ok()?;
        // Where the player was a tick earlier matters only for drawing, so it is left out.
        saved["player"]["body"].as_object_mut()?.remove("before");
        Some(saved)
    }
}

impl RunStatus for RumbleRules {
    fn progress(&self, _graph: &Graph) -> Progress {
        let tally = &self.state.tally;
        let phase = match self.state.phase {
            RoundPhase::Fighting | RoundPhase::Resting { .. } => Phase::Playing,
            RoundPhase::BetweenRounds { .. } => Phase::Between,
            RoundPhase::Over { .. } => Phase::Over,
        };
        Progress {
            phase,
            wave: self.state.wave.number,
            score: tally.score,
            damage_taken: tally.damage_taken,
            rounds_ended: tally.rounds_ended(),
        }
    }

    fn report(&self, graph: &Graph) -> Report {
        let tally = &self.state.tally;
        let player = self.player.get(graph).map(|player| player.state);
        let player = player.unwrap_or_default();
        let enemies = self
            .enemies(graph)
            .map(|enemy| Actor::enemy(enemy.state.id, enemy.state.body.position, enemy.state.hp));
        let cheeses = tally
            .cheeses
            .iter()
            .map(|cheese| Actor::pickup(cheese.id, cheese.position));
        Report {
            // The report knows nothing of the player's keys, so it names the default one.
            banner: fill_blanks(&self.banner(), |blank| (blank == "restart").then_some("R")),
            player: Actor::player(player.body.position, player.body.facing, player.hp),
            enemies: enemies.collect(),
            pickups: cheeses.collect(),
            extra: serde_json::json!({ "match": tally.rounds, "best_wave": tally.best_wave }),
        }
    }

    fn furthest_wave(&self, _graph: &Graph) -> u32 {
        self.state.tally.best_wave.max(self.state.wave.number)
    }

    fn has_won(&self) -> bool {
        self.state.phase == RoundPhase::Over { is_won: true }
    }

    fn last_attacker(&self, graph: &Graph) -> Option<String> {
        let attacker = graph.try_get_node(self.state.last_attacker).ok()?;
        Some(attacker.name_owned())
    }
}

impl LevelOutline for RumbleRules {
    fn last_wave(&self, graph: &Graph) -> u32 {
        self.waves.get(graph).map_or(0, |waves| *waves.count)
    }

    fn practice_waves(&self, graph: &Graph) -> Vec<u32> {
        self.waves
            .get(graph)
            .map(Waves::milestone_waves)
            .unwrap_or_default()
    }

    fn difficulty(&self, graph: &Graph) -> Vec<Series> {
        self.waves.get(graph).map(Waves::curves).unwrap_or_default()
    }

    fn content(&self, graph: &Graph) -> Vec<(&'static str, Vec<String>)> {
        let names = self
            .state
            .enemy_pools
            .iter()
            .filter_map(|pool| pool.first())
            .map(|node| graph[*node].name_owned());
        vec![("enemies", names.collect())]
    }

    fn survey(&self, graph: &Graph) -> serde_json::Value {
        obstacles::survey(graph)
    }

    fn collider_warning(&self, graph: &Graph, collider: &Node) -> Option<&'static str> {
        obstacles::footprint(graph, collider.cast()?).err()
    }
}

impl Validate for RumbleRules {
    fn validate(&self, validator: &mut Validator) {
        let player = self.player.get(validator.graph);
        let player_radius = player.map_or(0.0, |player| *player.body_radius);
        self.spawn
            .validate(*self.arena_radius, player_radius, validator);
    }
}

impl ScriptTrait for RumbleRules {}
