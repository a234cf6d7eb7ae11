//! Shows a level's logic, in any game. A game's own view does nothing for it.
//!
//! - `poses` switches and moves the nodes, and spins the pickups.
//! - `cues` plays the sounds, clips and sparks of the last tick.
//! - `auras` shows each effect on its player or enemy.
//! - `hud` fills in `logic.ui`, which lies over the game's HUD, and `inspector` a designer's part of that.
//!
//! The `Stage` calls the first three round the game's view. All but the cues follow from the logic's
//! state alone, so they are right as soon as a run has been continued, rewound, sought or rolled back.

mod auras;
pub mod cues;
pub mod hud;
pub mod inspector;
mod poses;

use self::{auras::Auras, cues::Cues, poses::Poser};
use crate::{kit::prelude::*, sim::Run};

/// What is remembered of one run's logic from frame to frame.
pub struct LogicView {
    poser: Poser,
    cues: Cues,
    auras: Auras,
    /// Where the level's origin was drawn in the last frame.
    offset: Vec3,
}

impl LogicView {
    /// A level with no logic needs one too, since its game may have scenery to move.
    pub fn new(graph: &Graph, view: &dyn View) -> Self {
        Self {
            poser: Poser::new(graph, view),
            cues: Cues::default(),
            auras: Auras::default(),
            offset: Vec3::zeros(),
        }
    }

    pub fn after_tick(&mut self, context: &mut ViewContext) {
        self.cues.play(self.offset, context);
    }

    /// Comes before the game's view, so that the game has the last word on the nodes that it switches.
    pub fn before_frame(&mut self, graph: &mut Graph) {
        self.poser.switch(graph);
    }

    /// `ticks` is how many the run has played.
    pub fn after_frame(&mut self, view: &dyn View, ticks: u64, context: &mut ViewContext) {
        let graph = &mut *context.graph;
        let seconds = (ticks as f64 + f64::from(context.blend)) * f64::from(TICK_SECONDS);
        self.offset = view.level_offset(graph);
        self.poser.place(graph, self.offset, context.blend, seconds);

        let is_steady = context.feedback.reduces_flashing;
        self.auras.show(graph, view, seconds, is_steady);
    }
}

/// The node of the music that an action has changed to. An end that is the game's own has the game's music.
pub fn music(run: &Run) -> Option<Handle<Node>> {
    let logic = run.logic()?;
    let is_ended_by_game = run.is_over() && logic.outcome().is_none();
    logic.music().filter(|_| !is_ended_by_game)
}

/// The node that shows a seat's player. A view may name a node of its own for one of them.
pub fn figure_of(seat: Seat, view: &dyn View, graph: &Graph) -> Handle<Node> {
    let seats = Seats::of(graph);
    let figure = view.figure(graph);
    let holds_figure = |seat: &Seat| upwards(graph, figure).any(|node| node == seats.node(*seat));
    if seats.all().find(holds_figure).unwrap_or(Seat::FIRST) == seat {
        figure
    } else {
        seats.node(seat)
    }
}

/// A node and all those above it, the nearest first.
fn upwards(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = Handle<Node>> {
    let parent_of = |node: &Handle<Node>| Some(graph.try_get_node(*node).ok()?.parent());
    std::iter::successors(Some(node), parent_of).filter(|node| node.is_some())
}

/// How far through its cycle something is, in radians, if it has made `rate` cycles a second.
fn cycle_angle(seconds: f64, rate: f32) -> f32 {
    (seconds * f64::from(rate)).fract() as f32 * std::f32::consts::TAU
}
