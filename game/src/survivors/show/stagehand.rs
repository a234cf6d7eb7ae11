//! Places the camera, the hero and the props for one frame.

use fyrox::scene::camera::{Camera, Projection};

use super::{Effects, Figures, SurvivorsShow, Veil, blended};
use crate::{
    prelude::*,
    render::{Tint, faded},
    run::{TICK_SECONDS, plane},
    shell::Stage,
    survivors::{events::Event, rules::SCENERY_MARGIN, world::World},
};

/// A node's place on the ground, its turn and its size. With no size it is switched off.
type Pose = (Handle<Node>, Vec2, f32, f32);

/// Half of what a window of this size shows, in units.
fn half_sight(window: Vec2, view: Vec2, least: f32) -> Vec2 {
    let window = window.sup(&Vec2::repeat(1.0));
    let covering = window.component_div(&view).max();
    window / covering.min(window.min() / least.min(view.min())) / 2.0
}

/// Keeps the height that the designer gave the node, which decides what covers what.
fn strike_pose(graph: &mut Graph, (node, at, turn, size): Pose) {
    graph.enable(node, size > 0.0);
    if let Ok(height) = graph.try_get_node(node).map(|node| node.local_transform().position().y)
        && size > 0.0
    {
        graph.place(node, plane::lifted(at, height), turn);
        graph[node].local_transform_mut().set_scale(Vec3::new(size, 1.0, size));
    }
}

impl SurvivorsShow {
    pub(super) fn set_stage(&mut self, stage: &mut Stage) -> Option<()> {
        let world = World::of(stage.graph)?;
        // A tick that only took a card moved nothing.
        let is_still = world.rules.live.log.events.contains(&Event::CardTaken);
        let (hero, view, blend) =
            (&world.hero.live, *world.rules.view, if is_still { 1.0 } else { stage.blend });
        let here = blended(hero.at, hero.step, blend);
        let facing = self.live.facing.get_or_insert(hero.facing);
        *facing = plane::turned(*facing, hero.facing, *self.turn_rate * stage.dt);
        let turn = plane::yaw(*facing);
        let mut poses = self.prop_poses(world, here, blend);
        poses.extend([
            (*world.rules.player, here, 0.0, 1.0),
            (*self.model, Vec2::zeros(), turn, 1.0),
            (*self.bubble, Vec2::zeros(), 0.0, self.waning(hero.shield.active_for)),
            (*self.aura, Vec2::zeros(), 0.0, self.waning(hero.empowered_for)),
        ]);
        let is_slow = hero.slow.is_active();

        let graph = &mut *stage.graph;
        poses.into_iter().for_each(|pose| strike_pose(graph, pose));
        let at_age = |curve: &Curve, age: Option<f32>| age.map_or(0.0, |age| curve.value_at(age));
        let flash = at_age(&self.hurt_flash, self.live.since_flash);
        let eye = here + Vec2::new(0.8, 0.6) * at_age(&self.jolt, self.live.since_jolt) * stage.comfort.shake;
        let sight = half_sight(stage.size, view, *self.least_view);
        graph.script_mut::<Tint>(*self.model)?.flash = Some(faded(*self.hurt_color, flash));
        graph.script_mut::<Figures>(*self.figures)?.blend = blend;
        graph.script_mut::<Effects>(*self.effects)?.blend = blend;
        graph.script_mut::<Veil>(*self.veil)?.follow(eye, sight, flash, is_slow, stage.dt);
        aim_camera(graph.try_get_node_mut(*self.camera).ok()?.cast_mut()?, eye, sight);
        Some(())
    }

    /// The size of something that pulses, and has this many ticks left.
    fn waning(&self, ticks_left: u32) -> f32 {
        let share = (ticks_left as f32 * TICK_SECONDS / *self.warning_seconds).min(1.0);
        share.sqrt() * self.pulse.value_at(self.live.seconds)
    }

    fn prop_poses(&self, world: World, here: Vec2, blend: f32) -> Vec<Pose> {
        let half = (*world.rules.view / 2.0).add_scalar(SCENERY_MARGIN);
        let mut wanted: [Vec<_>; 4] = Default::default();
        for obstacle in world.scenery.field.obstacles(here, half) {
            wanted[usize::from(!obstacle.is_tree)].push((obstacle.at, obstacle.turn, obstacle.radius));
        }
        for drop in &world.horde.live.drops {
            let pose = (blended(drop.at, drop.step, blend), 0.0, self.waning(drop.ticks_left));
            wanted[2 + usize::from(!drop.is_heal)].push(pose);
        }
        let pools = world.rules.props.iter().zip(wanted).flat_map(|(pool, wanted)| {
            pool.iter().zip(wanted.into_iter().chain(std::iter::repeat(Default::default())))
        });
        pools.map(|(node, (at, turn, size))| (*node, at, turn, size)).collect()
    }
}

fn aim_camera(camera: &mut Camera, eye: Vec2, sight: Vec2) {
    let height = camera.local_transform().position().y;
    camera.local_transform_mut().set_position(plane::lifted(eye, height));
    if let Projection::Orthographic(projection) = camera.projection_mut() {
        projection.vertical_size = sight.y;
    }
}
