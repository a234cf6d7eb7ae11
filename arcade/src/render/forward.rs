//! The forward pass: draws a gathered scene straight into a frame buffer.
//!
//! Lights, fog and the camera are packed once, as the `scene` block that every shader reads. `piece_pass`
//! draws the pieces, `cutout_pass` the cutouts, and `layer_pass` the scripts' two layers of triangles.

use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector4, math::Rect, sstorage::ImmutableString},
    graphics::{
        BlendFactor, BlendFunc, BlendParameters, CompareFunc, DrawParameters, ElementRange,
        error::FrameworkError, framebuffer::GpuFrameBuffer, geometry_buffer::GpuGeometryBuffer,
        server::GraphicsServer,
    },
    renderer::cache::{
        shader::{PropertyGroup, RenderMaterial, RenderPassContainer, property},
        texture::TextureCache,
        uniform::UniformBufferCache,
    },
};

use super::{
    Atmosphere, Batcher,
    cutout_pass::CutoutPass,
    layer_pass::{LayerPass, LayerShaders},
    lighting::Light,
    pacing::Pacer,
    pictures::UploadedPictures,
    piece::Piece,
    piece_pass::PiecePass,
};
use crate::prelude::*;

/// Where a pass draws, and with what.
pub struct Target<'a> {
    pub frame_buffer: &'a GpuFrameBuffer,
    pub viewport: Rect<i32>,
    pub server: &'a dyn GraphicsServer,
    pub resources: &'a ResourceManager,
    pub uniforms: &'a mut UniformBufferCache,
    /// Holds the pages of fonts on the graphics card. Every other texture goes through `pictures`.
    pub glyph_pages: &'a mut TextureCache,
    pub pictures: &'a mut UploadedPictures,
}

/// One call to the graphics card.
pub struct DrawCall<'a> {
    pub shader: &'a RenderPassContainer,
    /// The name of a pass in that shader.
    pub pass: &'a str,
    pub mesh: &'a GpuGeometryBuffer,
    pub triangles: ElementRange,
    pub parameters: DrawParameters,
}

impl Target<'_> {
    pub fn draw<const N: usize>(
        &mut self,
        call: DrawCall,
        material: &RenderMaterial<N>,
    ) -> Result<(), FrameworkError> {
        let instances = 1;
        let _statistics = call.shader.run_pass(
            instances,
            &ImmutableString::new(call.pass),
            self.frame_buffer,
            call.mesh,
            self.viewport,
            material,
            self.uniforms,
            call.triangles,
            Some(&call.parameters),
        )?;
        Ok(())
    }
}

/// How to draw something translucent, in colours that already have their alpha multiplied in.
pub fn blending(depth_test: Option<CompareFunc>) -> DrawParameters {
    let blend = BlendParameters {
        func: BlendFunc::new(BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
        ..Default::default()
    };
    DrawParameters {
        cull_face: None,
        depth_write: false,
        depth_test,
        blend: Some(blend),
        ..Default::default()
    }
}

pub struct Forward {
    sheets: LayerPass,
    blended: LayerPass,
    layer_shaders: LayerShaders,
    pacer: Pacer,
    pieces: PiecePass,
    cutouts: CutoutPass,
    pub batcher: Batcher,
}

impl Forward {
    pub fn new(
        server: &dyn GraphicsServer,
        registry: &'static Registry,
    ) -> Result<Self, FrameworkError> {
        Ok(Self {
            layer_shaders: LayerShaders::new(server)?,
            sheets: LayerPass::for_sheets(server)?,
            blended: LayerPass::for_blended(server)?,
            pacer: Pacer::new(server),
            pieces: PiecePass::default(),
            cutouts: CutoutPass::default(),
            batcher: Batcher::new(registry),
        })
    }

    /// Clears the target and draws what was last gathered. Returns the number of draw calls.
    pub fn draw(
        &mut self,
        atmosphere: &Atmosphere,
        target: &mut Target,
    ) -> Result<usize, FrameworkError> {
        let background = Some(atmosphere.background.to_opaque());
        let furthest_depth = Some(1.0);
        let stencil = Some(0);
        target
            .frame_buffer
            .clear(target.viewport, background, furthest_depth, stencil);

        let block = SceneBlock::new(atmosphere, &self.batcher);
        let scene = block.properties();
        let batch = &self.batcher.batch;
        let opaque_count = batch.pieces.partition_point(Piece::is_opaque);
        let (opaque, translucent) = batch.pieces.split_at(opaque_count);

        let shaders = &self.layer_shaders;
        let pacer = &mut self.pacer;
        pacer.begin_frame();

        let mut calls = self.pieces.draw(opaque, &scene, pacer, target)?;
        let shader = shaders.suiting(&batch.sheets, block.has_fog());
        calls += self
            .sheets
            .draw(&batch.sheets, shader, &scene, pacer, target)?;
        calls += self.cutouts.draw(&batch.cutouts, &scene, pacer, target)?;
        let shader = shaders.suiting(&batch.blended, false);
        calls += self
            .blended
            .draw(&batch.blended, shader, &scene, pacer, target)?;
        calls += self.pieces.draw(translucent, &scene, pacer, target)?;

        self.pieces.forget_unused();
        Ok(calls)
    }
}

/// The values of the shaders' `scene` block.
struct SceneBlock {
    view_projection: Matrix4<f32>,
    eye: Vec3,
    ambient: Vector4<f32>,
    /// The rim light's colour, with its sharpness as `w`.
    rim: Vector4<f32>,
    fog_color: Vector4<f32>,
    /// The distance at which fog starts, and how much it thickens with each unit past that.
    fog: Vec2,
    light_count: i32,
    light_places: Vec<Vector4<f32>>,
    light_axes: Vec<Vector4<f32>>,
    light_colors: Vec<Vector4<f32>>,
}

impl SceneBlock {
    fn new(atmosphere: &Atmosphere, batcher: &Batcher) -> Self {
        let camera = &batcher.batch.camera;
        let lights: &[Light] = &batcher.lights;
        let fog_depth = *atmosphere.fog_end - *atmosphere.fog_start;
        let thickening = if fog_depth > 0.0 {
            fog_depth.recip()
        } else {
            0.0
        };

        Self {
            view_projection: camera.view_projection,
            eye: camera.eye,
            ambient: atmosphere.ambient.as_frgba(),
            rim: atmosphere.rim.as_frgb().push(*atmosphere.rim_sharpness),
            fog_color: atmosphere.background.as_frgba(),
            fog: Vec2::new(*atmosphere.fog_start, thickening),
            light_count: lights.len() as i32,
            light_places: lights.iter().map(|light| light.place).collect(),
            light_axes: lights.iter().map(|light| light.axis).collect(),
            light_colors: lights.iter().map(|light| light.color).collect(),
        }
    }

    fn has_fog(&self) -> bool {
        self.fog.y > 0.0
    }

    fn properties(&self) -> PropertyGroup<'_, 10> {
        PropertyGroup::from([
            property("viewProjection", &self.view_projection),
            property("eye", &self.eye),
            property("ambient", &self.ambient),
            property("rim", &self.rim),
            property("fogColor", &self.fog_color),
            property("fog", &self.fog),
            property("lightCount", &self.light_count),
            property("lightPlaces", self.light_places.as_slice()),
            property("lightAxes", self.light_axes.as_slice()),
            property("lightColors", self.light_colors.as_slice()),
        ])
    }
}
