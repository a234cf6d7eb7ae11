//! How an effect shows on a figure: its colour washes over the model, and a ring at its feet runs out.

use std::f32::consts::TAU;

use fyrox::core::math::Matrix4Ext;

use super::{Batch, Drawable, Ink, Placement, faded};
use crate::prelude::*;

/// The innermost ring's radius, the step to the next, and half of a ring's width, in units.
const RADIUS: f32 = 0.95;
const RADIUS_STEP: f32 = 0.2;
const HALF_WIDTH: f32 = 0.08;
/// A ring lies this far above the figure's node, to keep clear of the floor.
const HEIGHT: f32 = 0.06;
const SOFTNESS: f32 = 0.5;
/// How strongly the part of a ring that has run out still shows.
const SPENT_STRENGTH: f32 = 0.2;

/// A script that only a run attaches, to each figure that has an effect.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b1c7e5a3-46f0-4d29-9a83-0e5d72c4f618")]
pub struct Aura {
    /// Covers every mesh below, as strongly as its alpha. A Tint's flash shows over it.
    #[visit(skip)]
    #[reflect(hidden)]
    pub wash: Option<Color>,
    /// One for each effect, from the inside out.
    #[visit(skip)]
    #[reflect(hidden)]
    pub rings: Vec<AuraRing>,
}

#[derive(Debug, Clone)]
pub struct AuraRing {
    pub color: Color,
    /// How much of the effect's time is left, from 0 to 1.
    pub share_left: f32,
}

impl Aura {
    /// Gives a node this aura, in place of any that it has.
    pub fn put(graph: &mut Graph, node: Handle<Node>, aura: Self) {
        let Ok(node) = graph.try_get_node_mut(node) else {
            return;
        };
        match node.try_get_script_mut() {
            Some(own) => *own = aura,
            None => node.add_script(aura),
        }
    }
}

impl ScriptTrait for Aura {}

impl Drawable for Aura {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let centre = at.transform.position() + Vec3::y() * HEIGHT;
        for (index, ring) in self.rings.iter().enumerate() {
            let radius = RADIUS + RADIUS_STEP * index as f32;
            let end = TAU * ring.share_left;
            let left = Ink::paint(ring.color, SOFTNESS);
            let spent = Ink::paint(faded(ring.color, SPENT_STRENGTH), SOFTNESS);
            batch.arc(centre, radius, HALF_WIDTH, 0.0..end, |_| left);
            batch.arc(centre, radius, HALF_WIDTH, end..TAU, |_| spent);
        }
    }
}
