//! The forward pass: draws a gathered scene straight into a frame buffer.
//!
//! Lights, fog and the camera are packed once, as the `scene` block that every shader reads. `piece_pass`
//! draws the pieces, `cutout_pass` the cutouts, and `layer_pass` the scripts' two layers of triangles.

use fyrox::{
    asset::manager::ResourceManager,
    core::{math::Rect, sstorage::ImmutableString},
    graphics::{
        BlendFactor, BlendFunc, BlendParameters, CompareFunc, DrawParameters, ElementRange,
        buffer::GpuBuffer,
        error::FrameworkError,
        framebuffer::{GpuFrameBuffer, ResourceBindGroup, ResourceBinding},
        geometry_buffer::GpuGeometryBuffer,
        server::GraphicsServer,
    },
    renderer::cache::{
        shader::RenderPassContainer, texture::TextureCache, uniform::UniformBufferCache,
    },
};

use super::{
    Atmosphere, Batcher,
    cutout_pass::CutoutPass,
    layer_pass::{LayerPass, LayerShaders},
    pacing::Pacer,
    pictures::UploadedPictures,
    piece::Piece,
    piece_pass::PiecePass,
    scene_block::SceneBlock,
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

/// A block of a shader's values on the graphics card. It lasts for the frame.
pub struct SentBlock {
    buffer: GpuBuffer,
    binding: usize,
}

impl SentBlock {
    pub fn binding(&self) -> ResourceBinding {
        ResourceBinding::buffer(&self.buffer, self.binding, Default::default())
    }
}

impl Target<'_> {
    /// Sends the values of one of a shader's blocks, which has this `binding` and this `size` in bytes. Any
    /// part of it that is left after the values is not to be read.
    ///
    /// The engine's own way copies 16 KiB several times for each block of each call, whatever its size.
    pub fn send(
        &mut self,
        binding: usize,
        size: usize,
        values: &[u8],
    ) -> Result<SentBlock, FrameworkError> {
        let buffer = self.uniforms.get_or_create(size)?;
        buffer.write_data(values)?;
        Ok(SentBlock { buffer, binding })
    }

    /// `bindings` has each of the shader's blocks and textures.
    pub fn draw(&self, call: DrawCall, bindings: &[ResourceBinding]) -> Result<(), FrameworkError> {
        let pass = call.shader.get(&ImmutableString::new(call.pass))?;
        let _statistics = self.frame_buffer.draw(
            call.mesh,
            self.viewport,
            &pass.program,
            &call.parameters,
            &[ResourceBindGroup { bindings }],
            call.triangles,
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
        let scene = target.send(
            SceneBlock::BINDING,
            size_of_val(&block),
            bytemuck::bytes_of(&block),
        )?;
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
