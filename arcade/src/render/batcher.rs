//! Walks a scene from its root down, and fills the frame's batch.
//!
//! Each node hands its children a [`Placement`]: where it is, and how it is tinted. A node that is
//! disabled or invisible is skipped with all that is below it. In a race, the player's figure is walked
//! a second time, moved to where the ghost is.

use fyrox::{core::math::Matrix4Ext, scene::pivot::Pivot};

use super::{
    Aura, Batch, CameraView, Stamp, Tint,
    finish::{Blend, Finish},
    lighting::{self, Light},
    nodes::{NodeReader, is_tagged},
    piece,
};
use crate::{assets::registry::script_role, prelude::*};

/// A script that draws something for itself. Register it with `.role::<dyn Drawable>()`.
///
/// It also shows in the editor, so it must cope with never having been started.
pub trait Drawable {
    /// Adds the script's shapes to the batch. It is called in each frame in which its node shows.
    fn draw(&self, at: &Placement, batch: &mut Batch);
}

script_role!(Drawable);

/// How strongly a ghost's colour covers the model's own, out of 255.
const GHOST_WASH: u8 = 190;

/// Where a node is, and how it is tinted, given all the nodes above it.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    /// The scene that the node is in.
    pub graph: &'a Graph,
    /// From the node's own coordinates to the scene's.
    pub transform: Matrix4<f32>,
    /// The coat of the nearest Tint at or above the node. With none, it is white.
    pub coat: Color,
    /// The node whose Tint has that coat.
    tinted: Handle<Node>,
    /// The colour of the nearest Aura.
    wash: Option<Color>,
    flash: Option<Color>,
    is_ghost: bool,
}

impl Placement<'_> {
    /// Turns a point in the node's own coordinates into the scene's.
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.vector(local) + self.transform.position()
    }

    /// Turns a direction or an offset in the node's own coordinates into the scene's.
    pub fn vector(&self, local: Vec3) -> Vec3 {
        self.transform.basis() * local
    }

    /// Changes the finish of one of the node's pieces, as its tags and the Tints above it say.
    pub(super) fn tint(&self, node: &Node, finish: &mut Finish) {
        if self.wears_coat(node) {
            finish.color.component_mul_assign(&self.coat.as_frgba());
        }
        let is_faded_by_coat = finish.color.w < 1.0 && self.coat.a < u8::MAX;
        if finish.state.blend == Blend::Opaque && is_faded_by_coat {
            *finish = finish.clone().flat(Color::WHITE);
        }

        if is_tagged(node, "glow") {
            finish.lit = 0.0;
            if finish.state.blend == Blend::Covers {
                finish.state.blend = Blend::AddsLight;
            }
        }

        if self.is_ghost {
            finish.flash(self.coat.with_new_alpha(GHOST_WASH));
            finish.state.blend = Blend::Covers;
            finish.color.w = self.coat.as_frgba().w;
        } else {
            if let Some(color) = self.wash {
                finish.flash(color);
            }
            if let Some(color) = self.flash {
                finish.flash(color);
            }
        }
    }

    /// The meshes tagged `coat` take the coat's colour. A model with none takes it all over.
    fn wears_coat(&self, node: &Node) -> bool {
        if self.is_ghost || self.coat == Color::WHITE {
            return false;
        }
        if is_tagged(node, "coat") {
            return true;
        }
        let mut parts = self.graph.traverse_iter(self.tinted);
        !parts.any(|(_, part)| is_tagged(part, "coat"))
    }
}

/// A translucent copy of a node, moved and turned from where that is.
#[derive(Clone, Copy)]
pub struct GhostFigure {
    pub node: Handle<Node>,
    pub offset: Vec3,
    /// About the upright axis, in radians.
    pub turn: f32,
    pub color: Color,
}

/// Gathers each frame's batch and lights. It is kept between frames, since it remembers the shapes that it has read.
pub struct Batcher {
    registry: &'static Registry,
    /// All that was last gathered, ready to be drawn.
    pub batch: Batch,
    /// The lights that were found on the way.
    pub lights: Vec<Light>,
    /// Turns the engine's own kinds of node into shapes for the batch.
    pub nodes: NodeReader,
    /// In a race, the figures to draw again as the ghost's players.
    pub ghosts: Vec<GhostFigure>,
}

impl Batcher {
    /// An empty batcher. The registry tells it which scripts are [`Drawable`].
    pub fn new(registry: &'static Registry) -> Self {
        Self {
            registry,
            batch: Batch::default(),
            lights: Vec::new(),
            nodes: NodeReader::default(),
            ghosts: Vec::new(),
        }
    }

    /// Replaces the batch and the lights with those of the whole scene.
    pub fn gather(&mut self, graph: &Graph, camera: CameraView) {
        self.gather_from(graph.get_root(), graph, camera);
    }

    /// Replaces the batch and the lights with those of `root` and the nodes below it.
    pub fn gather_from(&mut self, root: Handle<Node>, graph: &Graph, camera: CameraView) {
        self.batch.begin(camera);
        self.lights.clear();

        let top = Placement {
            graph,
            transform: Matrix4::identity(),
            coat: Color::WHITE,
            tinted: root,
            wash: None,
            flash: None,
            is_ghost: false,
        };
        self.visit(root, &top);
        for ghost in self.ghosts.clone() {
            self.visit_ghost(ghost, &top);
        }

        piece::sort(&mut self.batch.pieces);
        lighting::keep_nearest(&mut self.lights, self.batch.camera.eye);
        self.nodes.end_frame();
    }

    fn visit_ghost(&mut self, ghost: GhostFigure, top: &Placement) {
        let Ok(figure) = top.graph.try_get_node(ghost.node) else {
            return;
        };
        let parents_transform = match top.graph.try_get_node(figure.parent()) {
            Ok(parent) => parent.global_transform(),
            Err(_) => Matrix4::identity(),
        };

        // The figure is brought to the origin, so that it turns on the spot.
        let position = figure.global_position();
        let to_origin = Matrix4::new_translation(&-position);
        let turn = Matrix4::new_rotation(Vec3::y() * ghost.turn);
        let to_ghost = Matrix4::new_translation(&(position + ghost.offset));

        let above = Placement {
            transform: to_ghost * turn * to_origin * parents_transform,
            coat: ghost.color,
            is_ghost: true,
            ..*top
        };
        self.visit(ghost.node, &above);
    }

    /// Draws a node once, or once in each of its Stamp's places, unless it is hidden.
    fn visit(&mut self, handle: Handle<Node>, above: &Placement) {
        let Ok(node) = above.graph.try_get_node(handle) else {
            return;
        };
        if !node.is_enabled() || !node.visibility() {
            return;
        }

        let Some(stamp) = node.try_get_script::<Stamp>() else {
            self.draw(handle, node, above);
            return;
        };
        for place in &stamp.places {
            let moved = Placement {
                transform: above.transform * place,
                ..*above
            };
            self.draw(handle, node, &moved);
        }
    }

    /// Adds what a node shows, and visits its children. A ghost has only pieces, in its own colour.
    fn draw(&mut self, handle: Handle<Node>, node: &Node, above: &Placement) {
        let mut at = Placement {
            transform: above.transform * node.local_transform().matrix(),
            ..*above
        };
        if !at.is_ghost
            && let Some(tint) = node.try_get_script::<Tint>()
        {
            at.coat = *tint.coat;
            at.tinted = handle;
            at.flash = tint.flash.or(at.flash);
        }
        if let Some(aura) = node.try_get_script::<Aura>() {
            at.wash = aura.wash.or(at.wash);
        }

        // Most nodes are pivots, which need not be tried as every other kind.
        if node.cast::<Pivot>().is_none() {
            self.nodes.read(node, &at, &mut self.batch);
            if !at.is_ghost
                && let Some(light) = Light::of(node, &at.transform)
            {
                self.lights.push(light);
            }
        }
        if !at.is_ghost {
            for script in self.registry.playing::<dyn Drawable>(node) {
                script.draw(&at, &mut self.batch);
            }
        }

        for &child in node.children() {
            self.visit(child, &at);
        }
    }
}
