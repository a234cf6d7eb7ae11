//! Draws pieces. A shape goes to the graphics card once; a frame sends only where its copies are.

use std::{collections::hash_map::Entry, rc::Rc};

use fyrox::{
    core::{algebra::Vector4, sstorage::ImmutableString},
    fxhash::FxHashMap,
    graphics::{
        CompareFunc, CullFace, DrawParameters, ElementRange,
        error::FrameworkError,
        geometry_buffer::{AttributeKind, GpuGeometryBuffer},
        server::GraphicsServer,
    },
    renderer::cache::shader::{
        PropertyGroup, RenderMaterial, RenderPassContainer, binding, property,
    },
};

use super::{
    finish::{Blend, DrawState},
    forward::{Target, blending},
    gpu_mesh,
    piece::Piece,
    shapes::{Shape, ShapeVertex},
};
use crate::prelude::*;

/// As `piece.shader` has room for.
const MOST_COPIES: usize = 128;
/// A shape is repeated in its buffer up to this size. Software renderers draw that far faster than
/// they draw instances.
const MOST_REPEATED_VERTICES: usize = 1 << 16;
const OPTIONS: [&str; 5] = ["SKINNED", "TEXTURED", "EMITS", "CUT_OUT", "BLENDED"];

struct Uploaded {
    shape: Rc<Shape>,
    copies: usize,
    mesh: GpuGeometryBuffer,
}

#[derive(Default)]
pub struct PiecePass {
    /// By their `OPTIONS`. Each is compiled at its first use.
    shaders: FxHashMap<[bool; 5], RenderPassContainer>,
    meshes: FxHashMap<*const Shape, Uploaded>,
    palette: Vec<Vector4<f32>>,
}

impl PiecePass {
    /// Returns the number of draw calls.
    pub fn draw<const N: usize>(
        &mut self,
        pieces: &[Piece],
        scene: &PropertyGroup<N>,
        target: &mut Target,
    ) -> Result<usize, FrameworkError> {
        let mut calls = 0;
        for alike in pieces
            .chunk_by(Piece::can_share_a_call)
            .filter(|alike| !alike[0].shape.triangles.is_empty())
        {
            let room =
                (MOST_REPEATED_VERTICES / alike[0].shape.vertices.len()).clamp(1, MOST_COPIES);
            for copies in alike.chunks(room) {
                self.upload(
                    &copies[0],
                    copies.len().next_power_of_two().min(room),
                    target.server,
                )?;
                self.draw_copies(copies, scene, target)?;
                calls += 1;
            }
        }
        Ok(calls)
    }

    pub fn forget_unused(&mut self) {
        self.meshes
            .retain(|_, uploaded| Rc::strong_count(&uploaded.shape) > 1);
    }

    fn upload(
        &mut self,
        Piece { shape, .. }: &Piece,
        copies: usize,
        server: &dyn GraphicsServer,
    ) -> Result<(), FrameworkError> {
        if self
            .meshes
            .get(&Rc::as_ptr(shape))
            .is_some_and(|uploaded| uploaded.copies >= copies)
        {
            return Ok(());
        }
        #[repr(C)]
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        struct Numbered(ShapeVertex, f32);
        use AttributeKind::{Float, UnsignedByte};
        let layout = [
            (Float, 3),
            (Float, 3),
            (Float, 2),
            (UnsignedByte, 4),
            (UnsignedByte, 4),
            (Float, 4),
            (Float, 1),
        ];
        let mesh = gpu_mesh::new::<Numbered>(server, &layout)?;
        let vertices = (0..copies).flat_map(|copy| {
            shape
                .vertices
                .iter()
                .map(move |vertex| Numbered(*vertex, copy as f32))
        });
        let starts = (0..copies).map(|copy| (copy * shape.vertices.len()) as u32);
        let triangles = starts.flat_map(|start| {
            shape
                .triangles
                .iter()
                .map(move |triangle| triangle.add(start))
        });
        mesh.set_buffer_data_of_type(0, &Vec::from_iter(vertices));
        mesh.set_triangles(&Vec::from_iter(triangles));
        self.meshes.insert(
            Rc::as_ptr(shape),
            Uploaded {
                shape: shape.clone(),
                copies,
                mesh,
            },
        );
        Ok(())
    }

    fn draw_copies<const N: usize>(
        &mut self,
        copies: &[Piece],
        scene: &PropertyGroup<N>,
        target: &mut Target,
    ) -> Result<(), FrameworkError> {
        let (first, state) = (&copies[0], &copies[0].finish.state);
        let picture = target.pictures.get(state.texture.as_ref(), target.server)?;
        let glow = target
            .pictures
            .get(state.emission_texture.as_ref(), target.server)?;
        self.palette.clear();
        for Piece {
            finish,
            transform,
            bones,
            ..
        } in copies
        {
            self.palette.extend([
                finish.color,
                finish.emission.push(finish.lit),
                finish.texels,
            ]);
            let placings = if bones.is_empty() {
                std::slice::from_ref(transform)
            } else {
                bones
            };
            self.palette.extend(
                placings
                    .iter()
                    .flat_map(|matrix| [0, 1, 2].map(|row| matrix.row(row).transpose())),
            );
        }
        let flag = |is_set: bool| f32::from(u8::from(is_set));
        let switches = Vector4::new(
            state.cutoff,
            flag(state.is_mask),
            flag(state.blend == Blend::AddsLight),
            flag(state.is_two_sided),
        );
        let palette = PropertyGroup::from([property("rows", self.palette.as_slice())]);
        let look = PropertyGroup::from([property("switches", &switches)]);
        let material = RenderMaterial::from([
            binding("scene", scene),
            binding("palette", &palette),
            binding("look", &look),
            binding("picture", (&picture.0, &picture.1)),
            binding("glowPicture", (&glow.0, &glow.1)),
        ]);

        let back = if first.is_mirrored() {
            CullFace::Front
        } else {
            CullFace::Back
        };
        let mut parameters = if first.is_opaque() {
            DrawParameters::default()
        } else {
            blending(Some(CompareFunc::LessOrEqual))
        };
        parameters.cull_face = (!state.is_two_sided).then_some(back);
        let range = ElementRange::Specific {
            offset: 0,
            count: first.shape.triangles.len() * copies.len(),
        };
        let shader = shader(
            &mut self.shaders,
            options(state, !first.bones.is_empty()),
            target.server,
        )?;
        let mesh = &self.meshes[&Rc::as_ptr(&first.shape)].mesh;
        let (
            pass,
            Target {
                frame_buffer,
                viewport,
                uniforms,
                ..
            },
        ) = (ImmutableString::new("Piece"), target);
        shader
            .run_pass(
                1,
                &pass,
                frame_buffer,
                mesh,
                *viewport,
                &material,
                uniforms,
                range,
                Some(&parameters),
            )
            .map(drop)
    }
}

fn options(state: &DrawState, is_skinned: bool) -> [bool; 5] {
    let (is_textured, is_blended) = (
        state.texture.is_some() || state.emission_texture.is_some(),
        state.blend != Blend::Opaque,
    );
    [
        is_skinned,
        is_textured,
        state.emission_texture.is_some(),
        is_textured && !is_blended && state.cutoff > 0.0,
        is_blended,
    ]
}

fn shader<'a>(
    shaders: &'a mut FxHashMap<[bool; 5], RenderPassContainer>,
    options: [bool; 5],
    server: &dyn GraphicsServer,
) -> Result<&'a RenderPassContainer, FrameworkError> {
    if let Entry::Vacant(vacant) = shaders.entry(options) {
        let defines: String = OPTIONS
            .iter()
            .zip(options)
            .map(|(name, is_on)| format!("\n#define {name} {}", u8::from(is_on)))
            .collect();
        let source = include_str!("piece.shader").replace("// OPTIONS", &defines);
        vacant.insert(RenderPassContainer::from_str(server, &source)?);
    }
    Ok(&shaders[&options])
}
