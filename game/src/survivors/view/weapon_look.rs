//! The Weapon look script: how one weapon looks and sounds. It goes on the weapon's prefab, beside the
//! Weapon script.
//!
//! The nodes below that prefab's root are the shape of one shot. There is only one instance of them, which
//! is stamped once for each shot in the air.

use std::f32::consts::TAU;

use arcade::view::*;
use fyrox::scene::{collider::Collider, pivot::Pivot};

use super::motion::blended;
use crate::survivors::rules::{
    content::{weapon::Stat, weapon_parts::CarrierKind},
    weapons::missile::Missile,
    world::World,
};

/// A shot's shape grows and shrinks over this long, in seconds.
const POP_SECONDS: f32 = 0.12;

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

impl Default for WeaponLook {
    fn default() -> Self {
        Self {
            color: Color::TRANSPARENT.into(),
            trail: 1.0.into(),
            spin: 0.0.into(),
            sound: Link::default(),
            impact_sound: Link::default(),
        }
    }
}

impl ScriptTrait for WeaponLook {}

impl WeaponLook {
    /// The look of the weapon at this place in the compendium.
    pub fn of(world: World, graph: &Graph, weapon: usize) -> Self {
        let node = world.rules.compendium.weapons[weapon].node;
        graph.script(node).cloned().unwrap_or_default()
    }

    pub fn own_color(&self) -> Option<Color> {
        if self.color.a > 0 {
            Some(*self.color)
        } else {
            None
        }
    }
}

/// How far a shot has come in its life.
pub struct Presence {
    /// How much of its size it shows, from 0 to 1, as it comes and goes.
    pub shown: f32,
    /// The seconds since its delay ended. They are negative until then.
    pub seconds: f32,
}

impl Presence {
    pub fn of(world: World, weapon: usize, missile: &Missile, blend: f32) -> Self {
        let carrier = &world.weapon(weapon).carrier;
        let mut seconds = (missile.age as f32 - 1.0 + blend) * TICK_SECONDS;
        if matches!(*carrier.kind, CarrierKind::Arc | CarrierKind::Projectile) {
            return Self {
                shown: 1.0,
                seconds,
            };
        }
        if carrier.kind.lingers() {
            seconds -= *carrier.delay;
        }
        let seconds_left = world.armed(weapon).stats[Stat::Seconds] - seconds;
        let shown = (seconds.min(seconds_left) / POP_SECONDS).clamp(0.0, 1.0);
        Self { shown, seconds }
    }
}

/// Each weapon's node that has a shape below it, with the places to draw that shape in.
pub fn stamps(
    world: World,
    graph: &Graph,
    height: f32,
    blend: f32,
) -> Vec<(Handle<Node>, Vec<Matrix4<f32>>)> {
    let mut stamps = Vec::new();
    for (place, entry) in world.rules.compendium.weapons.iter().enumerate() {
        if has_shape(graph, entry.node) {
            let spin = graph
                .script::<WeaponLook>(entry.node)
                .map_or(0.0, |look| *look.spin);
            let each_seat = world.each_seat();
            let places = each_seat.flat_map(|own| shot_transforms(own, place, spin, height, blend));
            stamps.push((entry.node, places.collect()));
        }
    }
    stamps
}

fn shot_transforms(
    world: World,
    weapon: usize,
    spin: f32,
    height: f32,
    blend: f32,
) -> Vec<Matrix4<f32>> {
    let armed = world.armed(weapon);
    let full_radius = match *world.weapon(weapon).carrier.kind {
        CarrierKind::Aura | CarrierKind::Patch => armed.stats[Stat::Reach],
        _ => armed.stats[Stat::Size],
    };

    let mut transforms = Vec::new();
    for missile in &armed.missiles {
        let presence = Presence::of(world, weapon, missile, blend);
        let radius = presence.shown * full_radius;
        if radius <= 0.0 {
            continue;
        }
        let at = to_world(blended(missile.at, missile.step, blend), height);
        let turn = geometry::yaw(missile.heading) + spin * presence.seconds * TAU;
        let rotation = Matrix4::new_rotation(Vec3::y() * turn);
        let scale = Matrix4::new_nonuniform_scaling(&Vec3::new(radius, 1.0, radius));
        transforms.push(Matrix4::new_translation(&at) * rotation * scale);
    }
    transforms
}

/// Whether a prefab's instance has anything below it but sounds, and bare nodes of level logic.
pub fn has_shape(graph: &Graph, node: Handle<Node>) -> bool {
    let Ok(node) = graph.try_get_node(node) else {
        return false;
    };
    node.children().iter().any(|child| {
        let child = &graph[*child];
        let is_bare = child.cast::<Pivot>().is_some() || child.cast::<Collider>().is_some();
        let is_logic = is_bare && logic::is_part(child) && !has_shape(graph, child.handle());
        !child.has_script::<Sound>() && !is_logic
    })
}
