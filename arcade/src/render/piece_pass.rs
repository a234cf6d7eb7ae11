//! Draws pieces. A shape goes to the graphics card once, and a frame sends only where its copies are.
//!
//! The shape's mesh holds it several times over, and each vertex knows the number of its copy. By that
//! number, the shader looks up the copy's colours and transform in the *palette*, a list that is sent with
//! each call. So one call draws many pieces, as long as they have the same shape and draw state.

use std::{collections::hash_map::Entry, rc::Rc};

use fyrox::{
    fxhash::FxHashMap,
    graphics::{
        CompareFunc, CullFace, DrawParameters, ElementRange,
        error::FrameworkError,
        framebuffer::ResourceBinding,
        geometry_buffer::{AttributeKind, GpuGeometryBuffer},
        server::GraphicsServer,
    },
    renderer::cache::shader::RenderPassContainer,
};

use super::{
    finish::{Blend, DrawState},
    forward::{DrawCall, SentBlock, Target, blending},
    gpu_mesh,
    pacing::Pacer,
    piece::Piece,
    shapes::{Shape, ShapeVertex},
};
use crate::prelude::*;

/// The most copies of a shape in one call, which is what the palette in `piece.shader` has room for.
const MOST_COPIES: usize = 128;
/// Each copy takes six rows of four numbers.
const PALETTE_ROWS: usize = 6 * MOST_COPIES;
/// A shape is repeated in its mesh up to this size. Software renderers draw that far faster than
/// they draw instances.
const MOST_REPEATED_VERTICES: usize = 1 << 16;

#[derive(Default)]
pub struct PiecePass {
    /// The shader for each set of options, which is compiled at its first use.
    shaders: FxHashMap<ShaderOptions, RenderPassContainer>,
    meshes: FxHashMap<*const Shape, Uploaded>,
    palette: Vec<[f32; 4]>,
}

impl PiecePass {
    /// Draws the pieces in their order. Returns the number of draw calls.
    pub fn draw(
        &mut self,
        pieces: &[Piece],
        scene: &SentBlock,
        pacer: &mut Pacer,
        target: &mut Target,
    ) -> Result<usize, FrameworkError> {
        let mut calls = 0;
        for alike in pieces.chunk_by(Piece::can_share_a_call) {
            let shape = &alike[0].shape;
            if shape.triangles.is_empty() {
                continue;
            }

            let most_in_a_call =
                (MOST_REPEATED_VERTICES / shape.vertices.len()).clamp(1, MOST_COPIES);
            for copies in alike.chunks(most_in_a_call) {
                // The mesh grows by doubling, so that it is seldom uploaded again.
                let room = copies.len().next_power_of_two().min(most_in_a_call);
                self.upload(shape, room, target.server)?;
                pacer.before_call(shape.triangles.len() * copies.len(), target.server);
                self.draw_copies(copies, scene, target)?;
                calls += 1;
            }
        }
        Ok(calls)
    }

    /// Frees the meshes of the shapes that nothing else holds.
    pub fn forget_unused(&mut self) {
        self.meshes
            .retain(|_, uploaded| Rc::strong_count(&uploaded.shape) > 1);
    }

    /// Makes sure that the graphics card has at least this many copies of the shape.
    fn upload(
        &mut self,
        shape: &Rc<Shape>,
        copies: usize,
        server: &dyn GraphicsServer,
    ) -> Result<(), FrameworkError> {
        let key = Rc::as_ptr(shape);
        let has_enough = self
            .meshes
            .get(&key)
            .is_some_and(|uploaded| uploaded.copies >= copies);
        if !has_enough {
            self.meshes
                .insert(key, Uploaded::new(shape, copies, server)?);
        }
        Ok(())
    }

    fn draw_copies(
        &mut self,
        copies: &[Piece],
        scene: &SentBlock,
        target: &mut Target,
    ) -> Result<(), FrameworkError> {
        let first = &copies[0];
        let state = &first.finish.state;
        let server = target.server;
        let (picture, picture_sampler) = target.pictures.get(state.texture.as_ref(), server)?;
        let (glow, glow_sampler) = target
            .pictures
            .get(state.emission_texture.as_ref(), server)?;

        self.fill_palette(copies);
        let switches = switches(state);
        let palette = bytemuck::cast_slice(&self.palette);
        // The numbers are the bindings in `piece.shader`.
        let bindings = [
            scene.binding(),
            target
                .send(1, PALETTE_ROWS * size_of::<[f32; 4]>(), palette)?
                .binding(),
            target
                .send(2, size_of_val(&switches), bytemuck::bytes_of(&switches))?
                .binding(),
            ResourceBinding::texture(&picture, &picture_sampler, 0),
            ResourceBinding::texture(&glow, &glow_sampler, 1),
        ];

        let options = ShaderOptions::of(first);
        let shader = match self.shaders.entry(options) {
            Entry::Occupied(compiled) => compiled.into_mut(),
            Entry::Vacant(vacant) => vacant.insert(options.compile(server)?),
        };
        let call = DrawCall {
            shader,
            pass: "Piece",
            mesh: &self.meshes[&Rc::as_ptr(&first.shape)].mesh,
            triangles: ElementRange::Specific {
                offset: 0,
                count: first.shape.triangles.len() * copies.len(),
            },
            parameters: draw_parameters(first),
        };
        target.draw(call, &bindings)
    }

    /// Each copy has three rows for its finish, and then three for its transform, or for each of its bones.
    fn fill_palette(&mut self, copies: &[Piece]) {
        self.palette.clear();
        for piece in copies {
            let finish = &piece.finish;
            self.palette.push(finish.color.into());
            self.palette.push(finish.emission.push(finish.lit).into());
            self.palette.push(finish.texels.into());

            let transforms = if piece.bones.is_empty() {
                std::slice::from_ref(&piece.transform)
            } else {
                &piece.bones
            };
            for transform in transforms {
                for row in 0..3 {
                    self.palette.push(transform.row(row).transpose().into());
                }
            }
            // A vertex may name a bone that the piece lacks, and must not find an earlier call's rows there.
            if !piece.bones.is_empty() {
                self.palette.resize(PALETTE_ROWS, [0.0; 4]);
            }
        }
    }
}

/// The shader's `switches`, which are the parts of a draw state that need no shader of their own.
fn switches(state: &DrawState) -> [f32; 4] {
    [
        state.cutoff,
        f32::from(state.is_mask),
        f32::from(state.blend == Blend::AddsLight),
        f32::from(state.is_two_sided),
    ]
}

fn draw_parameters(piece: &Piece) -> DrawParameters {
    let mut parameters = if piece.is_opaque() {
        DrawParameters::default()
    } else {
        blending(Some(CompareFunc::LessOrEqual))
    };
    parameters.cull_face = if piece.finish.state.is_two_sided {
        None
    } else if piece.is_mirrored() {
        Some(CullFace::Front)
    } else {
        Some(CullFace::Back)
    };
    parameters
}

/// A shape on the graphics card.
struct Uploaded {
    shape: Rc<Shape>,
    copies: usize,
    mesh: GpuGeometryBuffer,
}

/// A vertex, in the form that `piece.shader` reads.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct NumberedVertex {
    vertex: ShapeVertex,
    copy: f32,
}

const NUMBERED_VERTEX_FIELDS: [(AttributeKind, usize); 7] = [
    (AttributeKind::Float, 3),        // position
    (AttributeKind::Float, 3),        // normal
    (AttributeKind::Float, 2),        // texel
    (AttributeKind::UnsignedByte, 4), // color
    (AttributeKind::UnsignedByte, 4), // bones
    (AttributeKind::Float, 4),        // weights
    (AttributeKind::Float, 1),        // copy
];

impl Uploaded {
    fn new(
        shape: &Rc<Shape>,
        copies: usize,
        server: &dyn GraphicsServer,
    ) -> Result<Self, FrameworkError> {
        let mut vertices = Vec::with_capacity(copies * shape.vertices.len());
        let mut triangles = Vec::with_capacity(copies * shape.triangles.len());
        for copy in 0..copies {
            let first_vertex = vertices.len() as u32;
            for &vertex in &shape.vertices {
                vertices.push(NumberedVertex {
                    vertex,
                    copy: copy as f32,
                });
            }
            for triangle in &shape.triangles {
                triangles.push(triangle.add(first_vertex));
            }
        }

        let mesh = gpu_mesh::new::<NumberedVertex>(server, &NUMBERED_VERTEX_FIELDS)?;
        mesh.set_buffer_data_of_type(0, &vertices);
        mesh.set_triangles(&triangles);
        Ok(Self {
            shape: shape.clone(),
            copies,
            mesh,
        })
    }
}

/// What `piece.shader` is compiled with, so that a piece pays only for what it uses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ShaderOptions {
    is_skinned: bool,
    is_textured: bool,
    emits: bool,
    is_cut_out: bool,
    is_blended: bool,
}

impl ShaderOptions {
    fn of(piece: &Piece) -> Self {
        let state = &piece.finish.state;
        let emits = state.emission_texture.is_some();
        let is_textured = state.texture.is_some() || emits;
        let is_blended = !piece.is_opaque();
        Self {
            is_skinned: !piece.bones.is_empty(),
            is_textured,
            emits,
            is_cut_out: is_textured && !is_blended && state.cutoff > 0.0,
            is_blended,
        }
    }

    fn compile(self, server: &dyn GraphicsServer) -> Result<RenderPassContainer, FrameworkError> {
        let mut defines = String::new();
        for (name, is_on) in [
            ("SKINNED", self.is_skinned),
            ("TEXTURED", self.is_textured),
            ("EMITS", self.emits),
            ("CUT_OUT", self.is_cut_out),
            ("BLENDED", self.is_blended),
        ] {
            defines += &format!("\n#define {name} {}", u8::from(is_on));
        }

        let source = include_str!("piece.shader").replace("// OPTIONS", &defines);
        RenderPassContainer::from_str(server, &source)
    }
}
