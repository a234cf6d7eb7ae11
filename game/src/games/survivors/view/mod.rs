//! Turns the rules' events into sound and effects, and their state into the picture.

mod build_hud;
pub mod card_hud;
pub mod effects;
pub mod enemies;
mod exhibits;
pub mod ground;
pub mod hero_picker;
pub mod hud;
mod marks;
pub mod placement;
pub mod screen_tint;
mod shots;
pub mod sounds;
pub mod warnings;
pub mod weapon_look;

use self::{
    effects::{Effects, Mark},
    enemies::EnemySprites,
    hud::SurvivorsHud,
    placement::{aim_camera, apply_pose, boss_poses, half_sight, prop_poses},
    screen_tint::ScreenTint,
    sounds::Sounds,
    warnings::Warnings,
    weapon_look::has_shape,
};
use crate::games::survivors::rules::{events::Event, world::World};
use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "bd49a420-145f-4db7-8377-ca5418b2459e")]
#[visit(optional)]
pub struct SurvivorsView {
    /// A window of another shape than the view crops it, until its shorter side shows only this much,
    /// in units. From there on, mist fills the rest.
    #[reflect(min_value = 4.0, max_value = 64.0, step = 0.5)]
    pub least_view: Tunable<f32>,
    /// How far the camera is thrown when the hero is hurt, in units, over seconds.
    #[reflect(min_value = -1.0, max_value = 1.0)]
    pub jolt: Tunable<Curve>,
    /// The colour that covers the hero when hurt.
    pub hurt_color: Tunable<Color>,
    /// The strength of that, and of the screen's red edge, from 0 to 1, over seconds.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    pub hurt_flash: Tunable<Curve>,
    /// How quickly the hero's model turns; higher is sharper.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub turn_rate: Tunable<f32>,
    /// The shield's bubble and the power-ups shrink away over their last moments, in seconds.
    #[reflect(min_value = 0.01, max_value = 10.0, step = 0.1)]
    pub warning_seconds: Tunable<f32>,
    /// How much they swell and shrink meanwhile, as a share of their size, over one second.
    #[reflect(min_value = 0.0, max_value = 4.0)]
    pub pulse: Tunable<Curve>,
    /// How a pad rumbles when the hero is hurt.
    pub rumble: Rumble,
    /// The nodes with the Sound for each moment.
    pub sound: Sounds,
    /// The camera, which looks straight down.
    pub camera: Tunable<Handle<Node>>,
    /// The model of a hero who has none of its own, with a Tint script.
    pub model: Link<Tint>,
    /// Shown while the shield is up.
    pub bubble: Tunable<Handle<Node>>,
    /// Shown while the damage power-up lasts.
    pub aura: Tunable<Handle<Node>>,
    /// The node with the Enemy sprites script.
    pub figures: Link<EnemySprites>,
    /// The node with the Effects script.
    pub effects: Link<Effects>,
    /// The node with the Screen tint script.
    pub veil: Link<ScreenTint>,
    /// The node with the Warnings script.
    #[reflect(tag = "optional")]
    pub warnings: Link<Warnings>,
    /// The Sparks for a kill, which take the enemy's colour.
    pub kill_sparks: Link<Sparks>,
    #[visit(skip)]
    #[reflect(hidden)]
    state: ViewState,
}

#[derive(Clone, Debug, Default)]
struct ViewState {
    seconds: f32,
    since_jolt: Option<f32>,
    since_flash: Option<f32>,
    facing: Option<Vec2>,
    /// The hero's own model, or else the scene's.
    model: Handle<Node>,
}

/// Where something that made this last `step` is, part of the way through the tick.
fn blended(at: Vec2, step: Vec2, blend: f32) -> Vec2 {
    at - step * (1.0 - blend)
}

impl SurvivorsView {
    fn react(&mut self, event: Event, context: &mut ViewContext) -> Option<()> {
        let world = World::of(context.graph)?;
        self.sound
            .of(event, world, context.graph)
            .inspect(|sound| context.mixer.play(sound));
        if let Some((mark, color)) = marks::of_event(event, world, context.graph) {
            let is_bright = !matches!(mark, Mark::Blast { .. } | Mark::Bolt { .. })
                || context.feedback.may_flash();
            self.effects
                .get_mut(context.graph)?
                .add(mark, color, is_bright);
        }
        match event {
            Event::Shifted(by) => {
                self.effects.get_mut(context.graph)?.shift(by);
                let sparks = &mut self.kill_sparks.get_mut(context.graph)?.alive;
                sparks
                    .iter_mut()
                    .for_each(|spark| spark.position += to_world(by, 0.0));
            }
            Event::Hit(_) => {
                self.figures.get_mut(context.graph)?.may_flash = context.feedback.may_flash()
            }
            Event::Killed(at, color) => {
                self.kill_sparks
                    .get_mut(context.graph)?
                    .burst(to_world(at, 0.0), Some(color));
            }
            Event::Slammed { .. } | Event::GiantFell { .. } => self.state.since_jolt = Some(0.0),
            Event::Hurt => {
                context.feedback.rumble(&self.rumble);
                self.state.since_jolt = Some(0.0);
                self.state.since_flash = context
                    .feedback
                    .may_flash()
                    .then_some(0.0)
                    .or(self.state.since_flash);
            }
            _ => {}
        }
        Some(())
    }

    /// Puts the hero's own model, if it has one, in the place of the scene's.
    fn choose_model(&self, graph: &mut Graph) -> Handle<Node> {
        let own = World::of(graph)
            .and_then(|world| Some(world.rules.catalog.heroes[world.rules.state.build.hero?].node));
        let Some(own) = own.filter(|own| has_shape(graph, *own)) else {
            return self.model.node();
        };
        let usual = &graph[self.model.node()];
        let (parent, position) = (usual.parent(), **usual.local_transform().position());
        graph.link_nodes(own, parent);
        graph.place(own, position, 0.0);
        graph.enable(self.model.node(), false);
        own
    }

    fn place_nodes(&mut self, context: &mut ViewContext) -> Option<()> {
        let world = World::of(context.graph)?;
        // A tick that only took a card moved nothing.
        let is_still = world
            .rules
            .state
            .log
            .events
            .iter()
            .any(|event| matches!(event, Event::CardTaken | Event::Evolved | Event::Rerolled));
        let (hero, view, blend) = (
            &world.hero.state,
            *world.rules.view,
            if is_still { 1.0 } else { context.blend },
        );
        let here = blended(hero.at, hero.step, blend);
        let facing = self.state.facing.get_or_insert(hero.facing);
        *facing = geometry::turned(*facing, hero.facing, *self.turn_rate * context.dt);
        let turn = geometry::yaw(*facing);
        let mut poses = prop_poses(world, here, blend, |ticks_left| self.waning(ticks_left));
        poses.extend([
            (world.rules.player.node(), here, 0.0, 1.0),
            (self.state.model, Vec2::zeros(), turn, 1.0),
            (
                *self.bubble,
                Vec2::zeros(),
                0.0,
                self.waning(hero.shield.active_for),
            ),
            (
                *self.aura,
                Vec2::zeros(),
                0.0,
                self.waning(hero.empowered_for),
            ),
        ]);
        poses.extend(boss_poses(world, blend));
        let bosses = world.horde.state.crowd.giants.iter().filter_map(|giant| {
            Some((
                world.rules.catalog.bosses[giant.boss?].node,
                giant.body.reeling > 0,
            ))
        });
        let bosses: Vec<_> = bosses.collect();
        let height = context.graph[self.effects.node()]
            .local_transform()
            .position()
            .y;
        let stamps = weapon_look::stamps(world, context.graph, height, blend);
        let is_slow = hero.slow.is_active();

        let graph = &mut *context.graph;
        poses.into_iter().for_each(|pose| apply_pose(graph, pose));
        stamps
            .into_iter()
            .for_each(|(node, places)| Stamp::put(graph, node, places));
        let hit_color = self
            .figures
            .get(graph)
            .filter(|it| it.may_flash)
            .map(|it| faded(*it.hit_color, 0.4));
        for (boss, is_hit) in bosses {
            Tint::change(graph, boss, |tint| {
                tint.flash = hit_color.filter(|_| is_hit)
            });
        }
        let at_age = |curve: &Curve, age: Option<f32>| age.map_or(0.0, |age| curve.value_at(age));
        let flash = at_age(&self.hurt_flash, self.state.since_flash);
        let eye = here
            + Vec2::new(0.8, 0.6)
                * at_age(&self.jolt, self.state.since_jolt)
                * context.feedback.shake;
        let sight = half_sight(context.size, view, *self.least_view);
        Tint::change(graph, self.state.model, |tint| {
            tint.flash = Some(faded(*self.hurt_color, flash))
        });
        self.warnings.change(graph, |warnings| {
            (warnings.blend, warnings.sight) = (blend, sight.inf(&(view / 2.0)))
        });
        self.figures.get_mut(graph)?.blend = blend;
        self.effects.get_mut(graph)?.blend = blend;
        self.veil
            .get_mut(graph)?
            .follow(eye, sight, flash, is_slow, context.dt);
        aim_camera(
            graph.try_get_node_mut(*self.camera).ok()?.cast_mut()?,
            eye,
            sight,
        );
        Some(())
    }

    /// The size of something that pulses, and has this many ticks left.
    fn waning(&self, ticks_left: u32) -> f32 {
        let share = (ticks_left as f32 * TICK_SECONDS / *self.warning_seconds).min(1.0);
        share.sqrt() * self.pulse.value_at(self.state.seconds)
    }
}

impl ScriptTrait for SurvivorsView {}

impl View for SurvivorsView {
    fn after_tick(&mut self, context: &mut ViewContext) {
        if self.state.model.is_none() {
            self.state.model = self.choose_model(context.graph);
        }
        let Some(world) = World::of(context.graph) else {
            return;
        };
        let (events, trails) = (
            world.rules.state.log.events.clone(),
            marks::trails(world, context.graph),
        );
        for event in events {
            self.react(event, context);
        }
        if let Some(effects) = self.effects.get_mut(context.graph) {
            trails
                .into_iter()
                .for_each(|(trail, color)| effects.add(trail, color, true));
        }
    }

    fn frame(&mut self, context: &mut ViewContext) {
        context.mixer.set_music(Some(&self.sound.music));
        let state = &mut self.state;
        state.seconds = (state.seconds + context.dt).fract();
        for since in [&mut state.since_jolt, &mut state.since_flash]
            .into_iter()
            .flatten()
        {
            *since += context.dt;
        }
        self.place_nodes(context);
        if let Some(world) = World::of(context.graph) {
            context.hud.links::<SurvivorsHud>().fill(
                context.hud,
                world,
                context.best,
                context.found,
            );
        }
    }

    fn figure(&self, _: &Graph) -> Handle<Node> {
        self.state.model
    }

    fn fill_pause_card(&self, graph: &Graph, card: &mut Screen) {
        World::of(graph).inspect(|world| {
            build_hud::fill(&card.links::<PauseLinks>().build, card, *world, true)
        });
    }

    fn exhibits(&self, graph: &Graph) -> Vec<Exhibit> {
        World::of(graph).map(exhibits::all).unwrap_or_default()
    }
}
