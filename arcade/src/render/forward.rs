//! The forward pass: draws a gathered scene straight into a frame buffer.
//!
//! Lights, fog and the camera are packed once, as the `scene` block that every shader reads. `piece_pass`
//! draws the pieces, and `cutout_pass` the cutouts. The scripts' two layers of triangles are drawn here, with
//! `forward.shader`.

use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector4, math::Rect, sstorage::ImmutableString},
    graphics::{
        BlendFactor, BlendFunc, BlendParameters, CompareFunc, DrawParameters, ElementRange,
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
    Atmosphere, Batcher, Vertex, batch::Layer, cutout_pass::CutoutPass, gpu_mesh, lighting::Light,
    pictures::UploadedPictures, piece::Piece, piece_pass::PiecePass,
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
    /// Both layers are drawn with this.
    layer_shader: RenderPassContainer,
    pieces: PiecePass,
    cutouts: CutoutPass,
    pub batcher: Batcher,
}

impl Forward {
    pub fn new(
        server: &dyn GraphicsServer,
        registry: &'static Registry,
    ) -> Result<Self, FrameworkError> {
        let two_sided = DrawParameters {
            cull_face: None,
            ..Default::default()
        };
        let translucent = blending(Some(CompareFunc::LessOrEqual));

        Ok(Self {
            layer_shader: RenderPassContainer::from_str(server, include_str!("forward.shader"))?,
            sheets: LayerPass::new(server, "Unlit", two_sided)?,
            blended: LayerPass::new(server, "Blended", translucent)?,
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

        let mut calls = self.pieces.draw(opaque, &scene, target)?;
        calls += self
            .sheets
            .draw(&batch.sheets, &self.layer_shader, &scene, target)?;
        calls += self.cutouts.draw(&batch.cutouts, &scene, target)?;
        calls += self
            .blended
            .draw(&batch.blended, &self.layer_shader, &scene, target)?;
        calls += self.pieces.draw(translucent, &scene, target)?;

        self.pieces.forget_unused();
        Ok(calls)
    }
}

/// Draws one of the batch's layers.
struct LayerPass {
    name: &'static str,
    parameters: DrawParameters,
    mesh: GpuGeometryBuffer,
}

impl LayerPass {
    /// `name` is that of a pass in `forward.shader`.
    fn new(
        server: &dyn GraphicsServer,
        name: &'static str,
        parameters: DrawParameters,
    ) -> Result<Self, FrameworkError> {
        let position = (AttributeKind::Float, 3);
        let color = (AttributeKind::UnsignedByte, 4);
        let detail = (AttributeKind::UnsignedByte, 4);
        let mesh = gpu_mesh::new::<Vertex>(server, &[position, color, detail])?;
        Ok(Self {
            name,
            parameters,
            mesh,
        })
    }

    /// Returns the number of draw calls: one, or none for an empty layer.
    fn draw<const N: usize>(
        &self,
        layer: &Layer,
        shader: &RenderPassContainer,
        scene: &PropertyGroup<N>,
        target: &mut Target,
    ) -> Result<usize, FrameworkError> {
        if layer.triangles.is_empty() {
            return Ok(0);
        }
        self.mesh.set_buffer_data_of_type(0, &layer.vertices);
        self.mesh.set_triangles(&layer.triangles);

        let call = DrawCall {
            shader,
            pass: self.name,
            mesh: &self.mesh,
            triangles: ElementRange::Full,
            parameters: self.parameters.clone(),
        };
        target.draw(call, &RenderMaterial::from([binding("scene", scene)]))?;
        Ok(1)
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
