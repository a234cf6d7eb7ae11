//! The rules script: the arena's and the match's numbers, and the run's way in.

use super::{
    Event,
    banners::Banners,
    cheese::Cheese,
    enemy::EnemyRat,
    player::PlayerRat,
    rounds::{Match, Stage},
    waves::Waves,
};
use crate::{
    data::nodes::pool,
    prelude::*,
    run::{Actor, Command, Phase, Progress, Report, Rules, Series, Start},
    ui::filled,
};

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
    /// Where enemies appear.
    pub spawn: Spawning,
    /// The words across the middle of the screen.
    pub banner: Banners,
    /// The node with the Player script.
    pub player: Tunable<Handle<Node>>,
    /// The node with the Waves script.
    pub waves: Tunable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub live: Match,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct CheeseDrops {
    /// Chance that a kill drops one, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub chance: Tunable<f32>,
    /// No more drop while this many are out.
    #[reflect(max_value = 100.0)]
    pub limit: Tunable<u32>,
    /// The prefab, with the Cheese script on its root.
    pub prefab: Tunable<Option<ModelResource>>,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Spawning {
    /// Inner edge of the band, as a share of the arena's radius.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub inner: Tunable<f32>,
    /// Outer edge of the band, as a share of the arena's radius.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub outer: Tunable<f32>,
    /// They appear at least this far from the player where there is room, in units.
    #[reflect(min_value = 0.0, max_value = 400.0, step = 0.5)]
    pub clearance: Tunable<f32>,
    /// The prefab, with the Enemy script on its root.
    pub prefab: Tunable<Option<ModelResource>>,
}

impl RumbleRules {
    pub fn enemies<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = &'a EnemyRat> {
        self.live.enemies.iter().filter_map(|node| graph.script(*node))
    }

    pub fn banner(&self) -> String {
        self.banner.text(self.live.stage, &self.live.wave, self.live.wave_ticks)
    }
}

impl ScriptTrait for RumbleRules {}

impl Rules for RumbleRules {
    fn populate(&mut self, scene: &mut Scene) {
        let most_enemies = scene.graph.script::<Waves>(*self.waves).map_or(0, Waves::most_enemies);
        self.live.enemy_pool = pool(&self.spawn.prefab, most_enemies as usize, scene);
        self.live.cheese_pool = pool(&self.cheese.prefab, *self.cheese.limit as usize, scene);
    }

    fn last_wave(&self, graph: &Graph) -> u32 {
        graph.script::<Waves>(*self.waves).map_or(0, |waves| *waves.count)
    }

    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()> {
        self.start_match(graph, start)
    }

    fn tick(&mut self, graph: &mut Graph, command: Command) {
        self.live.events.clear();
        self.live.wave_ticks = self.live.wave_ticks.saturating_add(1);
        self.each_enemy(graph, |enemy| enemy.live.body.begin_tick());
        graph.change(*self.player, |player: &mut PlayerRat| player.live.body.begin_tick());
        if matches!(self.live.stage, Stage::Fighting | Stage::Resting(_)) {
            self.fight(graph, command);
        }
        self.referee(graph);
    }

    fn progress(&self, _: &Graph) -> Progress {
        let Match { stage, wave, tally, .. } = &self.live;
        let phase = match stage {
            Stage::Fighting | Stage::Resting(_) => Phase::Playing,
            Stage::BetweenRounds { .. } => Phase::Between,
            Stage::Over { .. } => Phase::Over,
        };
        let rounds_ended = tally.rounds.into_iter().map(u32::from).sum();
        Progress {
            phase,
            wave: wave.number,
            score: tally.score,
            damage_taken: tally.damage_taken,
            rounds_ended,
        }
    }

    fn report(&self, graph: &Graph) -> Report {
        let player = graph.script::<PlayerRat>(*self.player).map(|player| player.live).unwrap_or_default();
        let tally = &self.live.tally;
        Report {
            banner: filled(&self.banner(), |key| (key == "restart").then_some("R")),
            player: Actor::player(player.body.position, player.body.facing, player.hp),
            enemies: self
                .enemies(graph)
                .map(|enemy| Actor::enemy(enemy.live.id, enemy.live.body.position, enemy.live.hp))
                .collect(),
            pickups: tally.cheeses.iter().map(|cheese| Actor::pickup(cheese.id, cheese.position)).collect(),
            extra: serde_json::json!({ "match": tally.rounds, "best_wave": tally.best_wave }),
        }
    }

    fn difficulty(&self, graph: &Graph) -> Vec<Series> {
        graph.script::<Waves>(*self.waves).map(Waves::curves).unwrap_or_default()
    }

    fn has_new_checkpoint(&self) -> bool {
        self.live.events.contains(&Event::WaveStarted)
    }

    fn checkpoint(&self) -> Option<serde_json::Value> {
        serde_json::to_value(self.live.wave_start.as_ref()?).ok()
    }

    fn practice_waves(&self, graph: &Graph) -> Vec<u32> {
        graph.script::<Waves>(*self.waves).map(Waves::milestone_waves).unwrap_or_default()
    }
}

impl Checked for RumbleRules {
    fn check(&self, complaints: &mut Complaints) {
        complaints.link::<PlayerRat>("player", *self.player);
        complaints.link::<Waves>("waves", *self.waves);
        complaints.prefab::<EnemyRat>("spawn_prefab", &self.spawn.prefab);
        complaints.prefab::<Cheese>("cheese_prefab", &self.cheese.prefab);
        complaints.unless(
            *self.spawn.inner <= *self.spawn.outer,
            "spawn_inner",
            "it is further out than spawn_outer",
        );
    }
}
