//! Shows each effect on the figure of whoever has it, as an `Aura`.

use std::collections::{BTreeMap, BTreeSet};

use super::{cycle_angle, figure_of};
use crate::{
    kit::prelude::*,
    render::{Aura, AuraRing},
    sim::logic::Logic,
};

/// How strongly an effect's colour covers a figure, from 0 to 1.
const WASH: f32 = 0.4;
/// How far that swells and ebbs, and how many times a second.
const PULSE: f32 = 0.2;
const PULSE_RATE: f32 = 1.5;

#[derive(Default)]
pub struct Auras {
    /// The nodes that had an effect in the last frame.
    lit: BTreeSet<Handle<Node>>,
}

impl Auras {
    /// `seconds` is the run's time. With `is_steady`, for a player who wants less flashing, nothing pulses.
    pub fn show(&mut self, graph: &mut Graph, view: &dyn View, seconds: f64, is_steady: bool) {
        let rings = rings_by_node(graph, view);
        for node in std::mem::take(&mut self.lit) {
            Aura::put(graph, node, Aura::default());
        }

        let mut strength = WASH;
        if !is_steady {
            strength += PULSE * cycle_angle(seconds, PULSE_RATE).sin();
        }
        for (node, rings) in rings {
            let wash = rings.last().map(|newest| faded(newest.color, strength));
            Aura::put(graph, node, Aura { wash, rings });
            self.lit.insert(node);
        }
    }
}

/// An enemy with no node of its own, such as one of a horde, shows no effect.
fn rings_by_node(graph: &Graph, view: &dyn View) -> BTreeMap<Handle<Node>, Vec<AuraRing>> {
    let mut rings = BTreeMap::new();
    let Some(logic) = Logic::of(graph) else {
        return rings;
    };
    let effects = logic.effects();
    if effects.is_empty() {
        return rings;
    }

    let actors = logic.poses(1.0);
    let mut nodes: BTreeMap<_, _> = actors
        .filter_map(|pose| Some((pose.actor?, pose.node)))
        .collect();
    for seat in Seats::of(graph).taken().iter() {
        nodes.insert(seat.who(), figure_of(seat, view, graph));
    }
    for effect in effects {
        if let Some(&node) = nodes.get(&effect.who) {
            rings.entry(node).or_default().push(AuraRing {
                color: effect.color,
                share_left: effect.share_left,
            });
        }
    }
    rings
}
