//! Draws the two layers of triangles that scripts make, with `layer.shader`.
//!
//! Blending colours across a triangle is a large part of a software driver's work on a pixel. So in a frame
//! where each of a layer's triangles has just one colour, a shader that blends none is used. The picture is the same.

use fyrox::{
    graphics::{
        CompareFunc, DrawParameters, ElementRange,
        error::FrameworkError,
        geometry_buffer::{AttributeKind, GpuGeometryBuffer},
        server::GraphicsServer,
    },
    renderer::cache::shader::RenderPassContainer,
};

use super::{
    Layer, Vertex,
    forward::{DrawCall, SentBlock, Target, blending},
    gpu_mesh,
    pacing::Pacer,
};

/// The shader in both of its forms. Each has a pass for each layer.
pub struct LayerShaders {
    graded: RenderPassContainer,
    /// A browser has none, since on Windows and on Apple's systems it is slow to imitate flat colours.
    flat: Option<RenderPassContainer>,
}

impl LayerShaders {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self, FrameworkError> {
        let compile = |qualifier: &str| {
            let source = include_str!("layer.shader").replace("BLENDING", qualifier);
            RenderPassContainer::from_str(server, &source)
        };
        let mut flat = None;
        if cfg!(not(target_arch = "wasm32")) {
            flat = Some(compile("flat")?);
        }
        Ok(Self {
            graded: compile("centroid")?,
            flat,
        })
    }

    /// The quickest one that draws this layer rightly. Fog gives each corner of a sheet a colour of its own.
    pub fn suiting(&self, layer: &Layer, is_colored_by_fog: bool) -> &RenderPassContainer {
        match &self.flat {
            Some(flat) if !is_colored_by_fog && has_flat_colors(layer) => flat,
            _ => &self.graded,
        }
    }
}

/// Draws one of the batch's layers.
pub struct LayerPass {
    /// That of a pass in `layer.shader`.
    name: &'static str,
    parameters: DrawParameters,
    mesh: GpuGeometryBuffer,
}

impl LayerPass {
    pub fn for_sheets(server: &dyn GraphicsServer) -> Result<Self, FrameworkError> {
        let two_sided = DrawParameters {
            cull_face: None,
            ..Default::default()
        };
        Self::new(server, "Unlit", two_sided)
    }

    pub fn for_blended(server: &dyn GraphicsServer) -> Result<Self, FrameworkError> {
        Self::new(server, "Blended", blending(Some(CompareFunc::LessOrEqual)))
    }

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

    /// Returns the number of draw calls.
    pub fn draw(
        &self,
        layer: &Layer,
        shader: &RenderPassContainer,
        scene: &SentBlock,
        pacer: &mut Pacer,
        target: &mut Target,
    ) -> Result<usize, FrameworkError> {
        if layer.triangles.is_empty() {
            return Ok(0);
        }
        self.mesh.set_buffer_data_of_type(0, &layer.vertices);
        self.mesh.set_triangles(&layer.triangles);

        let mut calls = 0;
        for (offset, count) in pacer.parts(layer.triangles.len()) {
            pacer.before_call(count, target.server);
            let call = DrawCall {
                shader,
                pass: self.name,
                mesh: &self.mesh,
                triangles: ElementRange::Specific { offset, count },
                parameters: self.parameters.clone(),
            };
            target.draw(call, &[scene.binding()])?;
            calls += 1;
        }
        Ok(calls)
    }
}

/// Whether the corners of each triangle differ in nothing but their place and their alpha.
fn has_flat_colors(layer: &Layer) -> bool {
    let look = |index: u32| {
        let vertex = layer.vertices.get(index as usize)?;
        let [red, green, blue, _] = vertex.color;
        let [_, _, softness, adds_light] = vertex.detail;
        Some(u64::from_le_bytes([
            red, green, blue, softness, adds_light, 0, 0, 0,
        ]))
    };
    layer.triangles.iter().all(|triangle| {
        let [first, second, third] = triangle.0;
        look(first) == look(second) && look(first) == look(third)
    })
}
