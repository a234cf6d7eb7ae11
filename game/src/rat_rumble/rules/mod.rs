//! Rat Rumble's rules. A match is made of rounds, and a round of waves of enemies.
//!
//! `RumbleRules` is the script in charge. It holds the arena's numbers and the state of the match, and
//! a tick goes like this:
//!
//! 1. `begin_tick` notes where every rat stands, and forgets the last tick's events.
//! 2. If the level has logic, its actions are obeyed, in `playfield.rs`.
//! 3. Each `Player` script runs, dashes and decides whether to bite.
//! 4. The `Fight` moves each `Enemy`, lands both sides' attacks, and offers each `Cheese`.
//! 5. The `Referee` ends the wave or the round if it is over, starts the next, and lets enemies in.
//!
//! In versus there are no waves, and the players' bites land on each other.
//!
//! All that happens is announced as an `Event`, for the view to show and the triggers to hear.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod attacks;
pub mod banners;
pub mod bite;
pub mod body;
pub mod cheese;
pub mod enemy;
mod events;
pub mod fight;
pub mod floor;
pub mod layout;
pub mod obstacles;
pub mod player;
pub mod playfield;
mod playtest;
pub mod referee;
pub mod rounds;
mod snapshots;
pub mod spawning;
pub mod together;
pub mod versus;
pub mod wave_list;
pub mod waves;

use arcade::rules::{logic::Logic, *};

pub use self::events::Event;
use self::{
    attacks::ShotLooks,
    banners::Banners,
    cheese::{CheeseDrops, Dropped},
    enemy::Enemy,
    fight::{Fight, Fighter},
    floor::FloorPlan,
    layout::Layout,
    obstacles::{Obstacles, Room, Routes},
    player::{Player, change_player, players},
    playfield::Spawnable,
    referee::Referee,
    rounds::{Match, RoundPhase},
    spawning::Spawning,
    together::Together,
    versus::Versus,
    wave_list::AfterLast,
    waves::{MOST_ENEMIES, Waves},
};

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6878408d-d295-41f3-8534-ebcc91a1082e")]
#[visit(optional)]
pub struct RumbleRules {
    /// The shape of the floor.
    pub floor: Tunable<FloorPlan>,
    /// The radius of a Disc, in units. The floor, grid, ring, wall and spawn band follow it.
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
    /// What changes when several players fight the waves.
    pub together: Together,
    /// How the players fight each other, in versus.
    pub versus: Versus,
    /// The words across the middle of the screen.
    #[reflect(tag = "look")]
    pub banner: Banners,
    /// The node with the Player script. Each further player gets a copy of it.
    pub player: Link<Player>,
    /// The node with the Waves script.
    pub waves: Link<Waves>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: Match,
    /// Where the designer has put things. It is read as the run starts, and never changes.
    #[visit(skip)]
    #[reflect(hidden)]
    pub layout: Layout,
    /// The prefabs of enemies and cheeses that the level's actions can spawn.
    #[visit(skip)]
    #[reflect(hidden)]
    pub spawnables: Vec<(ModelResource, Spawnable)>,
    /// The instances that show the enemies' shots.
    #[visit(skip)]
    #[reflect(hidden)]
    pub shot_looks: ShotLooks,
    /// The floor's edge, and all that stood on it in the last tick.
    #[visit(skip)]
    #[reflect(hidden)]
    pub obstacles: Obstacles,
    /// The ways round the obstacles that have been worked out so far, for each size of rat. Each
    /// seat has its own, since one set remembers only the way to one goal.
    #[visit(skip)]
    #[reflect(hidden)]
    routes: [Vec<Routes>; Seat::COUNT],
}

impl Default for RumbleRules {
    fn default() -> Self {
        Self {
            floor: Tunable::default(),
            arena_radius: 12.0.into(),
            kill_score: 10.into(),
            wave_gap: 1.5.into(),
            round_gap: 1.2.into(),
            rounds_to_win: 2.into(),
            cheese: CheeseDrops::default(),
            spawn: Spawning::default(),
            together: Together::default(),
            versus: Versus::default(),
            banner: Banners::default(),
            player: Link::default(),
            waves: Link::default(),
            state: Match::default(),
            layout: Layout::default(),
            spawnables: Vec::new(),
            shot_looks: ShotLooks::default(),
            obstacles: Obstacles::default(),
            routes: Default::default(),
        }
    }
}

impl RumbleRules {
    /// The enemies that are alive.
    pub fn enemies<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = &'a Enemy> {
        self.state
            .enemies
            .iter()
            .filter_map(|node| graph.script(*node))
    }

    /// The cheeses that lie about, whether they were dropped, placed or spawned.
    pub fn cheeses(&self) -> impl Iterator<Item = Dropped> {
        let servings = self.state.servings.iter().filter(|serving| serving.is_on);
        let served = servings.map(|serving| Dropped {
            id: serving.id,
            position: serving.position,
        });
        self.state.tally.cheeses.iter().copied().chain(served)
    }

    /// The words across the middle of the screen. They may still have a `{restart}` or a `{player}` to fill in.
    pub fn banner(&self, graph: &Graph) -> String {
        let Some(contest) = &self.state.contest else {
            return self.banner.text(&self.state);
        };
        let is_alone = Seats::of(graph).is_alone();
        self.banner
            .text_in_versus(&self.state, contest, &self.versus, is_alone)
    }

    /// Who has taken the round of versus that has just ended, or the match.
    pub fn taker(&self) -> Option<Seat> {
        self.state.contest?.taker
    }

    /// The radius of the ring round the start, while that closes in on a round of versus.
    pub fn ring_radius(&self) -> Option<f32> {
        let radius = self.versus.ring_at(self.state.contest?.round_ticks)?;
        self.state.phase.is_in_play().then_some(radius)
    }

    pub fn referee<'a>(&'a mut self, graph: &'a mut Graph) -> Referee<'a> {
        Referee {
            state: &mut self.state,
            graph,
            waves: &self.waves,
            spawning: &self.spawn,
            together: &self.together,
            versus: &self.versus,
            layout: &self.layout,
            obstacles: &mut self.obstacles,
            routes: &mut self.routes[0],
            wave_gap: *self.wave_gap,
            round_gap: *self.round_gap,
            rounds_to_win: *self.rounds_to_win,
        }
    }

    fn player_radius(&self, graph: &Graph) -> f32 {
        let player = self.player.get(graph);
        player.map_or(0.0, |player| *player.body_radius)
    }

    /// The prefab of a listed wave's row.
    fn or_usual<'a>(&'a self, prefab: &'a Prefab<Enemy>) -> &'a Prefab<Enemy> {
        if prefab.is_some() {
            prefab
        } else {
            &self.spawn.prefab
        }
    }

    fn fight(&mut self, graph: &mut Graph, work: impl FnOnce(&mut Fight)) {
        // The players leave their nodes meanwhile, so that they can meet the enemies on theirs.
        let mut fighters = Vec::new();
        for seat in Seats::of(graph).taken().iter() {
            change_player(graph, seat, |script| {
                if !script.state.is_down {
                    let player = std::mem::take(script);
                    fighters.push(Fighter { seat, player });
                }
            });
        }
        let mut fight = Fight {
            is_any_enemy_affected: Logic::of(graph).is_some_and(Logic::affects_enemies),
            versus: self.state.contest.map(|_| &self.versus),
            state: &mut self.state,
            graph,
            fighters: &mut fighters,
            obstacles: &self.obstacles,
            routes: &mut self.routes,
            kill_score: *self.kill_score,
            cheese_chance: *self.cheese.chance,
            leash: *self.together.leash,
        };
        work(&mut fight);
        for Fighter { seat, player } in fighters {
            change_player(graph, seat, |script| *script = player);
        }
    }
}

impl Rules for RumbleRules {
    fn populate(&mut self, scene: &mut Scene) {
        let waves = self.waves.get(&scene.graph);
        self.layout = Layout::read(&scene.graph, self.player.node(), waves);
        let waves = waves.cloned().unwrap_or_default();

        let most_enemies = waves.most_enemies();
        let mut pools = Vec::new();
        for prefab in self.spawn.prefabs() {
            pools.push(prefab.pool(most_enemies, scene));
        }
        let kinds = wave_list::kinds(&waves.list);
        for (kind, size) in kinds.iter().zip(wave_list::pool_sizes(&kinds)) {
            pools.push(self.or_usual(kind.prefab).pool(size, scene));
        }
        self.state.enemy_pools = pools;
        self.state.cheese_pool = self.cheese.prefab.pool(*self.cheese.limit, scene);
        self.shot_looks.top_up(scene);
    }

    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()> {
        let radius = self.player_radius(graph);
        self.obstacles =
            Obstacles::from_survey(start.survey, graph, *self.floor, *self.arena_radius)?;
        self.layout = self.layout.with_survey(start.survey)?;
        self.layout.start = self.obstacles.start(self.layout.start, radius);
        self.obstacles.follow(graph);
        if *self.floor == FloorPlan::BetweenWalls {
            self.obstacles.enclose(self.layout.start, radius);
        }
        self.referee(graph).start_match(start)
    }

    fn begin_tick(&mut self, graph: &mut Graph) {
        self.state.events.clear();
        self.state.wave_ticks = self.state.wave_ticks.saturating_add(1);
        if self.obstacles.can_change && self.state.phase.is_in_play() {
            self.obstacles.follow(graph);
            self.referee(graph).follow_switches();
        }

        for seat in Seats::of(graph).taken().iter() {
            change_player(graph, seat, |player| player.state.body.begin_tick());
        }
        for node in &self.state.enemies {
            if let Some(enemy) = graph.script_mut::<Enemy>(*node) {
                enemy.state.body.begin_tick();
            }
        }
    }

    fn join(&mut self, graph: &mut Graph, seat: Seat) {
        self.referee(graph).join(seat);
    }

    fn leave(&mut self, graph: &mut Graph, seat: Seat) {
        self.referee(graph).leave(seat);
    }

    fn tick(&mut self, graph: &mut Graph, _command: Command) {
        if self.state.phase.is_in_play() {
            self.fight(graph, |fight| fight.tick());
        }
        self.referee(graph).tick();
    }

    fn announce(&self, announcer: &mut Announcer) {
        announcer.announce(&self.state.events);
    }

    fn is_sound(&self, graph: &Graph) -> bool {
        snapshots::is_sound(&self.state, self.obstacles.edge, graph)
    }

    fn is_spare(&self, instance: Handle<Node>) -> bool {
        let cheeses_out = self.state.tally.cheeses.len();
        let mut shown_cheeses = self.state.cheese_pool.iter().take(cheeses_out);
        !self.state.enemies.contains(&instance)
            && !self.state.serves(instance)
            && !shown_cheeses.any(|node| *node == instance)
    }
}

impl RunStatus for RumbleRules {
    fn progress(&self, _graph: &Graph) -> Progress {
        let tally = &self.state.tally;
        let phase = match self.state.phase {
            RoundPhase::Fighting | RoundPhase::Resting { .. } | RoundPhase::Roaming => {
                Phase::Playing
            }
            RoundPhase::BetweenRounds { .. } | RoundPhase::Ready { .. } => Phase::Between,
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
        let states = players(graph).map(|(_, player)| player.state);
        let rats = states.map(|rat| Actor::player(rat.body.position, rat.body.facing, rat.hp));
        let enemies = self
            .enemies(graph)
            .map(|enemy| Actor::enemy(enemy.state.id, enemy.state.body.position, enemy.state.hp));
        let cheeses = self
            .cheeses()
            .map(|cheese| Actor::pickup(cheese.id, cheese.position));

        // The report knows nothing of the players' keys or names, so it has the default ones.
        let banner = fill_blanks(&self.banner(graph), |blank| match blank {
            "restart" => Some("R".to_owned()),
            "player" => Some(self.taker()?.to_string()),
            _ => None,
        });
        let mut extra = serde_json::json!({ "match": tally.rounds, "best_wave": tally.best_wave });
        if let Some(contest) = &self.state.contest {
            extra["wins"] = serde_json::json!(contest.wins);
        }
        Report {
            banner,
            enemies: enemies.collect(),
            pickups: cheeses.collect(),
            extra,
            ..Report::of_players(rats)
        }
    }

    fn furthest_wave(&self, _graph: &Graph) -> u32 {
        self.state.tally.best_wave.max(self.state.wave.number)
    }

    fn awaited(&self, graph: &Graph) -> SeatSet {
        self.state.awaited_rivals(graph)
    }

    fn stand_in(&self) -> Option<Seat> {
        self.state.stand_in
    }

    fn winner(&self) -> Option<Seat> {
        self.taker().filter(|_| self.has_won())
    }

    fn has_won(&self) -> bool {
        self.state.phase == RoundPhase::Over { is_won: true }
    }

    fn last_attacker(&self, graph: &Graph) -> Option<String> {
        let attacker = self.state.last_attacker;
        if let Some(name) = Logic::of(graph).and_then(|logic| logic.name_of(attacker)) {
            return Some(name.into());
        }
        Some(graph.try_get_node(attacker).ok()?.name_owned())
    }
}

impl LevelOutline for RumbleRules {
    fn last_wave(&self, graph: &Graph) -> u32 {
        self.waves
            .get(graph)
            .map_or(0, |waves| waves.total().max(1))
    }

    fn player_node(&self) -> Handle<Node> {
        self.player.node()
    }

    fn has_versus(&self) -> bool {
        true
    }

    fn can_be_won(&self, graph: &Graph) -> bool {
        let waves = self.waves.get(graph);
        waves.is_some_and(|waves| waves.total() > 0 && *waves.after_last == AfterLast::Win)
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
        let pooled = self.state.enemy_pools.iter().filter_map(|it| it.first());
        let placed = self.layout.enemies.iter().map(|enemy| &enemy.node);
        let mut names = Vec::new();
        for node in pooled.chain(placed) {
            let name = graph[*node].name_owned();
            if !names.contains(&name) {
                names.push(name);
            }
        }
        vec![("enemies", names)]
    }

    fn survey(&self, graph: &Graph) -> serde_json::Value {
        let mut survey = obstacles::survey(graph);
        if let Some(fields) = survey.as_object_mut()
            && let serde_json::Value::Object(layout) = serde_json::json!(self.layout)
        {
            fields.extend(layout);
        }
        survey
    }

    fn collider_warning(&self, graph: &Graph, collider: &Node) -> Option<&'static str> {
        let start = layout::place_of(graph, self.player.node());
        obstacles::warning(graph, collider.cast()?, start, self.player_radius(graph))
    }
}

impl Validate for RumbleRules {
    fn validate(&self, validator: &mut Validator) {
        const NO_PREFAB: &str = "no prefab is linked; press the field's green dot, and choose one";
        self.spawn.validate(validator);
        let has_cheese = self.cheese.prefab.is_some() || *self.cheese.chance == 0.0;
        validator.require(has_cheese, "cheese_prefab", NO_PREFAB);

        let graph = validator.graph;
        let enemies = layout::nodes_with::<Enemy>(graph, graph.get_root());
        let is_placed =
            |node: &&Handle<Node>| !self.state.enemy_pools.iter().any(|it| it.contains(node));
        if let Some(node) = enemies.iter().filter(is_placed).nth(MOST_ENEMIES as usize) {
            let problem = format!("a level has at most {MOST_ENEMIES} placed enemies; delete some");
            validator.add_at(&graph[*node], "script", problem);
        }

        let Some(waves) = self.waves.get(graph) else {
            return;
        };
        let has_enemy = self.spawn.prefab.is_some() || !waves.uses_usual_enemy();
        validator.require(has_enemy, "spawn_prefab", NO_PREFAB);

        let layout = Layout::read(graph, self.player.node(), Some(waves));
        let uses_band = waves.uses_band() && layout.open_points().is_empty();
        let mut prefabs: Vec<_> = self.spawn.prefabs().collect();
        if !waves.has_table() {
            let rows = waves.list.iter().flat_map(|wave| &wave.rows);
            let in_band = rows.filter(|row| row.at.is_none());
            prefabs = in_band.map(|row| self.or_usual(&row.prefab)).collect();
        }
        let radii = prefabs
            .iter()
            .filter_map(|it| Some(*it.script()?.body_radius));
        let room = Room {
            floor: *self.floor,
            arena_radius: *self.arena_radius,
            start: layout.start,
            player_radius: self.player_radius(graph),
            widest_enemy: radii.fold(0.0, f32::max),
            spawn_inner: uses_band.then_some(*self.spawn.inner),
        };
        obstacles::validate(room, validator);
    }
}

impl ScriptTrait for RumbleRules {}
