//! How one weapon looks and sounds. It goes on the weapon's prefab, beside the Weapon script.

use crate::games::survivors::rules::{
    weapons::{Missile, Stat, parts::CarrierKind},
    world::World,
};
use crate::kit::prelude::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "153247f8-fa4d-41ea-90a5-038b4d169d0a")]
#[visit(optional)]
pub struct WeaponLook {
    /// The colour of its light; alpha is its strength. With no alpha it has the colours of the scene's
    /// Effects.
    pub color: Tunable<Color>,
    /// Multiplies the width of a moving shot's trail.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub trail: Tunable<f32>,
    /// How fast its shape spins, in turns a second. With 0 it points the way that it goes.
    #[reflect(min_value = -20.0, max_value = 20.0, step = 0.25)]
    pub spin: Tunable<f32>,
    /// Plays as it fires. With none, an Arc has the scene's slash, and a Projectile its orb.
    #[reflect(tag = "optional")]
    pub sound: Link<Sound>,
    /// Plays as a blast goes off, or a Patch lands. With none, a blast has the scene's.
    #[reflect(tag = "optional")]
    pub impact_sound: Link<Sound>,
}

/// A shot's shape grows and shrinks over this long, in seconds.
const POP_SECONDS: f32 = 0.12;

impl Default for WeaponLook {
    fn default() -> Self {
        let (spin, sound, impact_sound) = Default::default();
        Self {
            color: Color::TRANSPARENT.into(),
            trail: 1.0.into(),
            spin,
            sound,
            impact_sound,
        }
    }
}

impl ScriptTrait for WeaponLook {}

impl WeaponLook {
    /// Of the weapon at this place in the catalog.
    pub fn of(world: World, graph: &Graph, weapon: usize) -> Self {
        graph
            .script(world.rules.catalog.weapons[weapon].node)
            .cloned()
            .unwrap_or_default()
    }

    pub fn own_color(&self) -> Option<Color> {
        (self.color.a > 0).then_some(*self.color)
    }
}

/// How much of a shot's size it shows, as it comes and goes, and the seconds since its delay ended.
pub fn presence(world: World, weapon: usize, shot: &Missile, blend: f32) -> (f32, f32) {
    let (carrier, stats) = (
        &world.rules.catalog.weapons[weapon].script.carrier,
        &world.rules.state.build.arms[weapon].stats,
    );
    let age = (shot.age as f32 - 1.0 + blend) * TICK_SECONDS;
    match *carrier.kind {
        CarrierKind::Arc | CarrierKind::Projectile => (1.0, age),
        CarrierKind::Orbit => (
            (age.min(stats[Stat::Seconds] - age) / POP_SECONDS).clamp(0.0, 1.0),
            age,
        ),
        _ => {
            let active = age - *carrier.delay;
            (
                (active.min(stats[Stat::Seconds] - active) / POP_SECONDS).clamp(0.0, 1.0),
                active,
            )
        }
    }
}

/// Each weapon's node that has a shape below it, with the places to draw that in.
pub fn stamps(
    world: World,
    graph: &Graph,
    height: f32,
    blend: f32,
) -> Vec<(Handle<Node>, Vec<Matrix4<f32>>)> {
    let weapons = world
        .rules
        .catalog
        .weapons
        .iter()
        .zip(&world.rules.state.build.arms)
        .enumerate();
    let shaped = weapons.filter(|(_, (entry, _))| has_shape(graph, entry.node));
    let stamps = shaped.map(|(index, (entry, armed))| {
        let spin = graph
            .script::<WeaponLook>(entry.node)
            .map_or(0.0, |look| *look.spin);
        let is_area = matches!(
            *entry.script.carrier.kind,
            CarrierKind::Aura | CarrierKind::Patch
        );
        let place = |shot: &Missile| {
            let (shown, seconds) = presence(world, index, shot, blend);
            let radius = shown * armed.stats[if is_area { Stat::Reach } else { Stat::Size }];
            let turn = geometry::yaw(shot.heading) + spin * seconds * std::f32::consts::TAU;
            let placed = Matrix4::new_translation(&to_world(
                super::blended(shot.at, shot.step, blend),
                height,
            ));
            let shaped = Matrix4::new_rotation(Vec3::y() * turn)
                * Matrix4::new_nonuniform_scaling(&Vec3::new(radius, 1.0, radius));
            (radius > 0.0).then(|| placed * shaped)
        };
        (
            entry.node,
            armed.missiles.iter().filter_map(place).collect(),
        )
    });
    stamps.collect()
}

/// Whether a prefab's instance has anything but sounds below it.
pub fn has_shape(graph: &Graph, node: Handle<Node>) -> bool {
    graph[node]
        .children()
        .iter()
        .any(|child| graph.script::<Sound>(*child).is_none())
}
