//! The forward pass: draws a gathered scene straight into a frame buffer.

use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector4, math::Rect, sstorage::ImmutableString},
    graphics::{
        BlendFactor, BlendFunc, BlendParameters, CompareFunc, DrawParameters,
        error::FrameworkError,
        framebuffer::GpuFrameBuffer,
        geometry_buffer::{AttributeKind, GpuGeometryBuffer},
        server::GraphicsServer,
    },
    renderer::cache::{
        shader::{PropertyGroup, RenderMaterial, RenderPassContainer, binding, property},
        texture::TextureCache,
        uniform::UniformBufferCache,
    },
};

use super::{
    Atmosphere, Batcher, CameraView, Vertex, gpu_mesh, lighting::Light, pictures::Pictures,
    piece::Piece, piece_pass::PiecePass,
};
use crate::prelude::*;

/// Where a pass draws, and with what.
pub struct Target<'a> {
    pub frame_buffer: &'a GpuFrameBuffer,
    pub viewport: Rect<i32>,
    pub server: &'a dyn GraphicsServer,
    pub resources: &'a ResourceManager,
    pub uniforms: &'a mut UniformBufferCache,
    /// For the pages of fonts, which are not pictures.
    pub glyph_pages: &'a mut TextureCache,
    pub pictures: &'a mut Pictures,
}

pub struct Forward {
    shader: RenderPassContainer,
    meshes: [GpuGeometryBuffer; 2],
    pieces: PiecePass,
    pub batcher: Batcher,
}

/// For colours that already have their alpha multiplied in.
pub fn blending(depth_test: Option<CompareFunc>) -> DrawParameters {
    let func = BlendFunc::new(BlendFactor::One, BlendFactor::OneMinusSrcAlpha);
    let blend = Some(BlendParameters {
        func,
        ..Default::default()
    });
    DrawParameters {
        cull_face: None,
        depth_write: false,
        depth_test,
        blend,
        ..Default::default()
    }
}

impl Forward {
    pub fn new(
        server: &dyn GraphicsServer,
        registry: &'static Registry,
    ) -> Result<Self, FrameworkError> {
        let layout = [
            (AttributeKind::Float, 3),
            (AttributeKind::UnsignedByte, 4),
            (AttributeKind::UnsignedByte, 4),
        ];
        let mesh = || gpu_mesh::new::<Vertex>(server, &layout);
        Ok(Self {
            shader: RenderPassContainer::from_str(server, include_str!("forward.shader"))?,
            meshes: [mesh()?, mesh()?],
            pieces: PiecePass::default(),
            batcher: Batcher::new(registry),
        })
    }

    /// Clears the target and draws what was last gathered. Returns the number of draw calls.
    pub fn draw(
        &mut self,
        atmosphere: &Atmosphere,
        target: &mut Target,
    ) -> Result<usize, FrameworkError> {
        target.frame_buffer.clear(
            target.viewport,
            Some(atmosphere.background.to_opaque()),
            Some(1.0),
            Some(0),
        );
        let Batcher { batch, lights, .. } = &self.batcher;
        let CameraView {
            view_projection,
            eye,
            ..
        } = &batch.camera;
        let of_lights =
            |part: fn(&Light) -> Vector4<f32>| lights.iter().map(part).collect::<Vec<_>>();
        let (places, axes, colors) = (
            of_lights(|light| light.place),
            of_lights(|light| light.axis),
            of_lights(|light| light.color),
        );
        let (ambient, fog_color) = (
            atmosphere.ambient.as_frgba(),
            atmosphere.background.as_frgba(),
        );
        let rim = atmosphere.rim.as_frgb().push(*atmosphere.rim_sharpness);
        let fog_depth = *atmosphere.fog_end - *atmosphere.fog_start;
        let fog = Vec2::new(
            *atmosphere.fog_start,
            if fog_depth > 0.0 {
                fog_depth.recip()
            } else {
                0.0
            },
        );
        let light_count = lights.len() as i32;
        let properties = PropertyGroup::from([
            property("viewProjection", view_projection),
            property("eye", eye),
            property("ambient", &ambient),
            property("rim", &rim),
            property("fogColor", &fog_color),
            property("fog", &fog),
            property("lightCount", &light_count),
            property("lightPlaces", places.as_slice()),
            property("lightAxes", axes.as_slice()),
            property("lightColors", colors.as_slice()),
        ]);
        let material = RenderMaterial::from([binding("scene", &properties)]);

        let layers = [
            (
                &batch.sheets,
                "Unlit",
                DrawParameters {
                    cull_face: None,
                    ..Default::default()
                },
            ),
            (
                &batch.blended,
                "Blended",
                blending(Some(CompareFunc::LessOrEqual)),
            ),
        ];
        let (opaque, blended) = batch
            .pieces
            .split_at(batch.pieces.partition_point(Piece::is_opaque));
        let mut calls = self.pieces.draw(opaque, &properties, target)?;
        for ((layer, pass, parameters), mesh) in layers.iter().zip(&self.meshes) {
            if layer.triangles.is_empty() {
                continue;
            }
            mesh.set_buffer_data_of_type(0, &layer.vertices);
            mesh.set_triangles(&layer.triangles);
            let Target {
                frame_buffer,
                viewport,
                uniforms,
                ..
            } = target;
            let pass = ImmutableString::new(pass);
            let _statistics = self.shader.run_pass(
                1,
                &pass,
                frame_buffer,
                mesh,
                *viewport,
                &material,
                uniforms,
                Default::default(),
                Some(parameters),
            )?;
            calls += 1;
        }
        calls += self.pieces.draw(blended, &properties, target)?;
        self.pieces.forget_unused();
        Ok(calls)
    }
}
