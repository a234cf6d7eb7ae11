//! The rules script: the run's own numbers, and the run's way in.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod abilities;
pub mod bestiary;
pub mod boss;
pub mod build;
pub mod cards;
pub mod catalog;
pub mod events;
pub mod feats;
pub mod field;
pub mod hero;
pub mod horde;
pub mod levels;
mod links;
pub mod listing;
pub mod offers;
pub mod old_weapons;
pub mod perks;
mod report;
pub mod tick;
pub mod waves;
pub mod weapons;
pub mod world;

use self::{
    bestiary::Bestiary,
    build::Build,
    cards::Upgrades,
    catalog::{Catalog, MOST_WEAPONS},
    events::EventLog,
    feats::Unlocks,
    field::{Field, FieldState},
    hero::Hero,
    horde::{Horde, MOST_CHESTS},
    levels::{Experience, Levels},
    offers::Offers,
    perks::Character,
    tick::Tick,
    waves::Waves,
    world::{Content, World},
};
use crate::sim::prelude::*;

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
    /// The heroes, each a prefab with the Hero script on its root. The first is the usual one.
    pub heroes: Tunable<Vec<Listed<Character>>>,
    /// The node with the Player script.
    pub player: Link<Hero>,
    /// The node with the Upgrades script.
    pub upgrades: Link<Upgrades>,
    /// The node with the Horde script.
    pub horde: Link<Horde>,
    /// The node with the Bestiary script.
    pub bestiary: Link<Bestiary>,
    /// The node with the Waves script.
    pub waves: Link<Waves>,
    /// The node with the Field script.
    pub field: Link<Field>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: RunState,
    #[visit(skip)]
    #[reflect(hidden)]
    pub catalog: Catalog,
    /// Instances of the tree, the rock, the heal, the damage power-up and the chest, for the view to place.
    #[visit(skip)]
    #[reflect(hidden)]
    pub props: [Vec<Handle<Node>>; 5],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunState {
    /// Ticks survived, in all and in this wave.
    pub ticks: u64,
    pub wave_ticks: u64,
    /// `ticks` as of the last tick that took no card.
    fought: u64,
    pub first_wave: u32,
    pub wave: u32,
    pub is_over: bool,
    pub levels: Levels,
    pub build: Build,
    pub unlocks: Unlocks,
    pub log: EventLog,
}

impl RunState {
    pub fn offers<'a>(
        &'a self,
        upgrades: &'a Upgrades,
        catalog: &'a Catalog,
        hero: &'a Hero,
    ) -> Offers<'a> {
        Offers {
            upgrades,
            catalog,
            hero,
            build: &self.build,
            unlocks: &self.unlocks,
        }
    }
}

impl SurvivorsRules {
    pub fn banner(&self) -> String {
        let is_up =
            self.state.wave_ticks < ticks(*self.banner_seconds).into() && !self.state.is_over;
        fill_blanks(if is_up { &self.banner } else { "" }, |blank| {
            (blank == "wave").then_some(self.state.wave)
        })
    }

    pub fn seconds(&self) -> u64 {
        (self.state.ticks as f32 * TICK_SECONDS) as u64
    }

    /// The two scripts that a tick changes leave their nodes meanwhile, so that it can read the rest.
    fn with_actors<R>(
        &mut self,
        graph: &mut Graph,
        work: impl FnOnce(&mut Tick) -> R,
    ) -> Option<R> {
        let mut hero = std::mem::take(self.player.get_mut(graph)?);
        let mut horde = self.horde.get_mut(graph).map(std::mem::take);
        let outcome = horde
            .as_mut()
            .zip(Content::of(self, graph))
            .map(|(horde, content)| {
                let Self {
                    state,
                    catalog,
                    xp,
                    view,
                    ..
                } = self;
                work(&mut Tick {
                    state,
                    hero: &mut hero,
                    horde,
                    content,
                    catalog,
                    xp,
                    view: **view,
                })
            });
        *self.player.get_mut(graph)? = hero;
        *self.horde.get_mut(graph)? = horde?;
        outcome
    }
}

impl ScriptTrait for SurvivorsRules {}

impl Rules for SurvivorsRules {
    fn populate(&mut self, scene: &mut Scene) {
        let (Some(horde), Some(field)) =
            (self.horde.get(&scene.graph), self.field.get(&scene.graph))
        else {
            return;
        };
        let obstacles = field.most_obstacles((*self.view / 2.0).add_scalar(SCENERY_MARGIN));
        let (drop, drops) = (&horde.drop, *horde.drop.limit as usize);
        let wanted = [
            (&field.tree, obstacles),
            (&field.rock, obstacles),
            (&drop.heal_prefab, drops),
            (&drop.power_prefab, drops),
            (&drop.chest_prefab, MOST_CHESTS),
        ];
        let wanted = wanted.map(|(prefab, count)| (prefab.clone(), count));
        self.props = wanted.map(|(prefab, count)| crate::assets::pool(&prefab, count, scene));
        // Translucent things are drawn in the scene's order, and these belong under the hero.
        self.props
            .iter()
            .flatten()
            .for_each(|prop| scene.graph.link_nodes(*prop, self.horde.node()));
        let upgrades = self.upgrades.get(&scene.graph).cloned().unwrap_or_default();
        let bosses = self
            .waves
            .get(&scene.graph)
            .map(|waves| waves.boss.prefabs.to_vec())
            .unwrap_or_default();
        self.catalog = Catalog::new(&upgrades, &self.heroes, &bosses, scene);
    }

    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()> {
        ensure!(
            start.checkpoint.is_none(),
            "a run of Survivors cannot be resumed"
        );
        self.field.change(graph, |field| {
            field.state = FieldState {
                seed: start.seed,
                origin: Vector2::zeros(),
            }
        });
        ensure!(
            self.catalog.weapons.len() <= MOST_WEAPONS,
            "there are more than {MOST_WEAPONS} weapons, with their follow-ups; list fewer"
        );
        self.catalog.reread(graph);
        let free_cards = *self.free_cards;
        self.with_actors(graph, |tick| tick.start(&start, free_cards))
            .context("the rules script is missing one of its links")?
    }

    fn begin_tick(&mut self, _graph: &mut Graph) {
        self.state.log.begin_tick();
    }

    fn tick(&mut self, graph: &mut Graph, command: Command) {
        if let Some(hero) = self
            .player
            .get(graph)
            .map(|hero| hero.state.at)
            .filter(|_| !self.state.is_over)
        {
            let shift = self
                .field
                .get_mut(graph)
                .and_then(|field| field.recentre(hero));
            self.with_actors(graph, |tick| tick.play(command, shift));
        }
    }
}

impl RunStatus for SurvivorsRules {
    fn progress(&self, _: &Graph) -> Progress {
        let RunState {
            wave,
            is_over,
            ref levels,
            ref log,
            ..
        } = self.state;
        let phase = match (is_over, levels.offer.is_empty()) {
            (true, _) => Phase::Over,
            (_, true) => Phase::Playing,
            _ => Phase::Choosing,
        };
        let EventLog {
            kills: score,
            damage_taken,
            ..
        } = *log;
        Progress {
            phase,
            wave,
            score,
            damage_taken,
            rounds_ended: is_over.into(),
        }
    }

    fn stance(&self, graph: &Graph) -> (Vec2, Vec2) {
        let stance =
            |World { content, hero, .. }| (content.field.placed(hero.state.at), hero.state.facing);
        World::with(self, graph).map(stance).unwrap_or_default()
    }

    fn has_boss(&self, graph: &Graph) -> bool {
        World::with(self, graph).is_some_and(|world| world.boss().is_some())
    }

    fn report(&self, graph: &Graph) -> Report {
        World::with(self, graph).map(report::of).unwrap_or_default()
    }

    fn last_attacker(&self, graph: &Graph) -> Option<String> {
        World::with(self, graph)?.last_attacker().map(Into::into)
    }

    fn finds(&self) -> &[String] {
        &self.state.unlocks.finds
    }
}

impl LevelOutline for SurvivorsRules {
    fn last_wave(&self, graph: &Graph) -> u32 {
        self.waves.get(graph).map_or(0, |waves| *waves.last_start)
    }

    fn content(&self, graph: &Graph) -> Vec<(&'static str, Vec<String>)> {
        let shapes = self
            .bestiary
            .get(graph)
            .into_iter()
            .flat_map(|bestiary| bestiary.shapes.iter());
        [
            vec![("enemies", shapes.map(|shape| shape.name.clone()).collect())],
            self.catalog.names(),
        ]
        .concat()
    }

    fn difficulty(&self, graph: &Graph) -> Vec<Series> {
        World::with(self, graph)
            .map(|world| world.content.waves.curves(*world.horde.max_enemies))
            .unwrap_or_default()
    }
}

impl Validate for SurvivorsRules {
    fn validate(&self, validator: &mut Validator) {
        links::validate(self, validator);
    }
}
