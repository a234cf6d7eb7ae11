//! Walks a scene and fills the frame's batch.

use fyrox::{core::math::Matrix4Ext, scene::pivot::Pivot};

use super::{
    Batch, CameraView, Stamp, Tint,
    finish::{Blend, Finish},
    lighting::{self, Light},
    nodes::{NodeReader, is_tagged},
    piece,
};
use crate::{assets::registry::script_role, prelude::*};

/// A script that draws something for itself. It also shows in the editor, so it must cope with
/// never having been started.
pub trait Drawable {
    fn draw(&self, at: &Placement, batch: &mut Batch);
}

script_role!(Drawable);

/// What a node inherits from those above it.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub graph: &'a Graph,
    pub transform: Matrix4<f32>,
    pub coat: Color,
    /// The node whose Tint has that coat.
    tinted: Handle<Node>,
    flash: Option<Color>,
    is_ghost: bool,
}

impl Placement<'_> {
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.vector(local) + self.transform.position()
    }

    pub fn vector(&self, local: Vec3) -> Vec3 {
        self.transform.basis() * local
    }

    /// A model with no mesh tagged `coat` takes the colour all over.
    pub(super) fn tint(&self, node: &Node, finish: &mut Finish) {
        let has_no_coat = || {
            !self
                .graph
                .traverse_iter(self.tinted)
                .any(|(_, part)| is_tagged(part, "coat"))
        };
        if !self.is_ghost && self.coat != Color::WHITE && (is_tagged(node, "coat") || has_no_coat())
        {
            finish.color.component_mul_assign(&self.coat.as_frgba());
        }
        if finish.state.blend == Blend::Opaque && finish.color.w < 1.0 && self.coat.a < u8::MAX {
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
            (finish.state.blend, finish.color.w) = (Blend::Covers, self.coat.as_frgba().w);
        } else {
            self.flash.into_iter().for_each(|color| finish.flash(color));
        }
    }
}

/// How strongly a ghost's colour covers the model's own, of 255.
const GHOST_WASH: u8 = 190;

/// A translucent copy of a node, moved and turned from where that is.
#[derive(Clone, Copy)]
pub struct GhostFigure {
    pub node: Handle<Node>,
    pub offset: Vec3,
    /// About the upright axis, in radians.
    pub turn: f32,
    pub color: Color,
}

pub struct Batcher {
    registry: &'static Registry,
    pub batch: Batch,
    pub lights: Vec<Light>,
    pub nodes: NodeReader,
    pub ghost: Option<GhostFigure>,
}

impl Batcher {
    pub fn new(registry: &'static Registry) -> Self {
        Self {
            registry,
            batch: Batch::default(),
            lights: Vec::new(),
            nodes: NodeReader::default(),
            ghost: None,
        }
    }

    pub fn gather(&mut self, graph: &Graph, camera: CameraView) {
        self.gather_from(graph.get_root(), graph, camera);
    }

    pub fn gather_from(&mut self, root: Handle<Node>, graph: &Graph, camera: CameraView) {
        self.batch.begin(camera);
        self.lights.clear();
        let transform = Matrix4::identity();
        let top = Placement {
            graph,
            transform,
            coat: Color::WHITE,
            tinted: root,
            flash: None,
            is_ghost: false,
        };
        self.visit(root, &top);
        if let Some(GhostFigure {
            node,
            offset,
            turn,
            color,
        }) = self.ghost
            && let Ok(figure) = graph.try_get_node(node)
        {
            let (here, parent) = (
                figure.global_position(),
                graph.try_get_node(figure.parent()),
            );
            let moved = Matrix4::new_translation(&(here + offset))
                * Matrix4::new_rotation(Vec3::y() * turn);
            let transform = moved
                * Matrix4::new_translation(&-here)
                * parent.map_or(transform, |it| it.global_transform());
            self.visit(
                node,
                &Placement {
                    transform,
                    coat: color,
                    is_ghost: true,
                    ..top
                },
            );
        }
        piece::sort(&mut self.batch.pieces);
        lighting::keep_nearest(&mut self.lights, self.batch.camera.eye);
        self.nodes.end_frame();
    }

    fn visit(&mut self, handle: Handle<Node>, above: &Placement) {
        let Some(node) = above
            .graph
            .try_get_node(handle)
            .ok()
            .filter(|node| node.is_enabled() && node.visibility())
        else {
            return;
        };
        match node.try_get_script::<Stamp>() {
            Some(Stamp { places }) => places.iter().for_each(|place| {
                self.draw(
                    handle,
                    node,
                    &Placement {
                        transform: above.transform * place,
                        ..*above
                    },
                )
            }),
            None => self.draw(handle, node, above),
        }
    }

    fn draw(&mut self, handle: Handle<Node>, node: &Node, above: &Placement) {
        let mut at = Placement {
            transform: above.transform * node.local_transform().matrix(),
            ..*above
        };
        if let Some(tint) = node.try_get_script::<Tint>().filter(|_| !at.is_ghost) {
            (at.coat, at.tinted, at.flash) = (*tint.coat, handle, tint.flash.or(at.flash));
        }
        if node.cast::<Pivot>().is_none() {
            self.nodes.read(node, &at, &mut self.batch);
            self.lights
                .extend(Light::of(node, &at.transform).filter(|_| !at.is_ghost));
        }
        for script in self
            .registry
            .playing::<dyn Drawable>(node)
            .filter(|_| !at.is_ghost)
        {
            script.draw(&at, &mut self.batch);
        }
        for &child in node.children() {
            self.visit(child, &at);
        }
    }
}
