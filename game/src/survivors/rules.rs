//! The rules script: the run's own numbers, and the run's way in.

use serde_json::json;

use super::{
    bestiary::{Bestiary, Kind},
    cards::{Card, Upgrades},
    events::Log,
    field::Field,
    growth::{Experience, Growth},
    hero::Hero,
    horde::Horde,
    waves::Waves,
    world::{Scenery, World},
};
use crate::{
    data::{nodes::pool, value},
    prelude::*,
    run::{Actor, Command, Phase, Progress, Report, Rules, Series, Start, TICK_SECONDS, ticks},
    ui::filled,
};

/// Obstacles are shown this far outside the view, for the sake of their shadows and a shaking camera.
pub const SCENERY_MARGIN: f32 = 1.0;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6a46af3a-2268-430a-ad1b-af36f35302ff")]
#[visit(optional)]
pub struct SurvivorsRules {
    /// The width and height of the view, in units. Enemies appear outside it, and no window shows more.
    #[reflect(min_value = 8.0, max_value = 64.0, step = 1.0)]
    pub view: Tunable<Vec2>,
    /// The price of each level.
    pub xp: Experience,
    /// Random cards that the hero starts with, for trying out a late wave.
    #[reflect(max_value = 1000.0)]
    pub free_cards: Tunable<u32>,
    /// The banner at the start of a wave, with the blank {wave}.
    pub banner: Tunable<String>,
    /// How long the banner stays, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub banner_seconds: Tunable<f32>,
    /// The node with the Player script.
    pub player: Tunable<Handle<Node>>,
    /// The node with the Upgrades script.
    pub upgrades: Tunable<Handle<Node>>,
    /// The node with the Horde script.
    pub horde: Tunable<Handle<Node>>,
    /// The node with the Bestiary script.
    pub bestiary: Tunable<Handle<Node>>,
    /// The node with the Waves script.
    pub waves: Tunable<Handle<Node>>,
    /// The node with the Field script.
    pub field: Tunable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub live: Live,
    /// Instances of the tree, the rock, the heal and the damage power-up, for the show to place.
    #[visit(skip)]
    #[reflect(hidden)]
    pub props: [Vec<Handle<Node>>; 4],
}

#[derive(Clone, Debug, Default)]
pub struct Live {
    /// Ticks survived, in all and in this wave.
    pub ticks: u64,
    pub wave_ticks: u64,
    pub first_wave: u32,
    pub wave: u32,
    pub is_over: bool,
    pub growth: Growth,
    pub log: Log,
}

impl SurvivorsRules {
    pub fn banner(&self) -> String {
        let is_up = self.live.wave_ticks < ticks(*self.banner_seconds).into() && !self.live.is_over;
        filled(if is_up { &self.banner } else { "" }, |blank| (blank == "wave").then_some(self.live.wave))
    }

    pub fn seconds(&self) -> u64 {
        (self.live.ticks as f32 * TICK_SECONDS) as u64
    }
}

impl ScriptTrait for SurvivorsRules {}

impl Rules for SurvivorsRules {
    fn populate(&mut self, scene: &mut Scene) {
        let Some(World { horde, scenery: Scenery { field, .. }, .. }) = self.world(&scene.graph) else {
            return;
        };
        let obstacles = field.most_obstacles((*self.view / 2.0).add_scalar(SCENERY_MARGIN));
        let (drop, drops) = (&horde.drop, *horde.drop.limit as usize);
        let wanted = [
            (&field.tree, obstacles),
            (&field.rock, obstacles),
            (&drop.heal_prefab, drops),
            (&drop.power_prefab, drops),
        ];
        let wanted = wanted.map(|(prefab, count)| (prefab.clone(), count));
        self.props = wanted.map(|(prefab, count)| pool(&prefab, count, scene));
        // Translucent things are drawn in the scene's order, and these belong under the hero.
        self.props.iter().flatten().for_each(|prop| scene.graph.link_nodes(*prop, *self.horde));
    }

    fn last_wave(&self, graph: &Graph) -> u32 {
        graph.script::<Waves>(*self.waves).map_or(0, |waves| *waves.last_start)
    }

    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()> {
        ensure!(start.checkpoint.is_none(), "a run of Survivors cannot be resumed");
        if let Some(field) = graph.script_mut::<Field>(*self.field) {
            (field.seed, field.origin) = (start.seed, Vector2::zeros());
        }
        let started = self.with_actors(graph, |rules, hero, horde, scenery| {
            hero.start();
            horde.start(start.seed);
            let mut growth = Growth::new(start.seed, scenery.upgrades);
            for _ in 0..*rules.free_cards {
                growth.deal(scenery.upgrades, hero);
                growth.take(0, scenery.upgrades, hero);
            }
            rules.live = Live { first_wave: start.wave, growth, ..Live::default() };
            rules.keep_time(horde, scenery);
        });
        started.context("the rules script is missing one of its links")
    }

    fn tick(&mut self, graph: &mut Graph, command: Command) {
        self.turn(graph, command);
    }

    fn progress(&self, _: &Graph) -> Progress {
        let Live { wave, is_over, ref growth, ref log, .. } = self.live;
        let phase = match (is_over, growth.offer.is_empty()) {
            (true, _) => Phase::Over,
            (_, true) => Phase::Playing,
            _ => Phase::Choosing,
        };
        Progress {
            phase,
            wave,
            score: log.kills,
            damage_taken: log.damage_taken,
            rounds_ended: is_over.into(),
        }
    }

    fn report(&self, graph: &Graph) -> Report {
        let Some(world) = self.world(graph) else { return Report::default() };
        let (World { hero, horde, .. }, Live { growth, log, .. }) = (world, &self.live);
        let placed = |at| world.scenery.field.placed(at);
        let card = |(card, _): (&Card, u32)| json!({ "title": card.title, "text": card.description(hero) });
        let kind = |kind: &Kind| {
            json!({
                "name": kind.name, "color": value::print(&kind.color), "corners": kind.corners,
                "radius": kind.radius, "hp": kind.hp, "speed": kind.speed, "damage": kind.damage,
            })
        };
        let shots: Vec<[f32; 2]> = horde.live.shots.iter().map(|shot| placed(shot.at).into()).collect();
        Report {
            banner: self.banner(),
            player: Actor::player(placed(hero.live.at), hero.live.facing, hero.live.hp),
            enemies: horde
                .live
                .crowd
                .alive()
                .map(|enemy| Actor::enemy(enemy.id, placed(enemy.at), enemy.hp))
                .collect(),
            pickups: horde.live.drops.iter().map(|drop| Actor::pickup(drop.id, placed(drop.at))).collect(),
            extra: json!({
                "level": growth.level, "xp": log.xp, "xp_needed": self.xp.needed(growth.level),
                "kills": log.kills, "seconds": self.seconds(), "shots": shots,
                "cards": world.offer().map(card).collect::<Vec<_>>(),
                "kinds": horde.roster().map(kind).collect::<Vec<_>>(),
            }),
        }
    }

    fn difficulty(&self, graph: &Graph) -> Vec<Series> {
        self.world(graph)
            .map(|world| world.scenery.waves.curves(*world.horde.max_enemies))
            .unwrap_or_default()
    }
}

impl Checked for SurvivorsRules {
    fn check(&self, complaints: &mut Complaints) {
        complaints.link::<Hero>("player", *self.player);
        complaints.link::<Upgrades>("upgrades", *self.upgrades);
        complaints.link::<Horde>("horde", *self.horde);
        complaints.link::<Bestiary>("bestiary", *self.bestiary);
        complaints.link::<Waves>("waves", *self.waves);
        complaints.link::<Field>("field", *self.field);
    }
}
