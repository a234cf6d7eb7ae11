//! Draws the batch's cutouts, with one call for each picture.

use fyrox::{
    core::math::TriangleDefinition,
    graphics::{
        DrawParameters, ElementRange,
        error::FrameworkError,
        framebuffer::ResourceBinding,
        geometry_buffer::{AttributeKind, GpuGeometryBuffer},
        server::GraphicsServer,
    },
    renderer::cache::shader::RenderPassContainer,
};

use super::{
    batch::{CutoutVertex, Cutouts},
    forward::{DrawCall, SentBlock, Target},
    gpu_mesh,
    pacing::Pacer,
};

#[derive(Default)]
pub struct CutoutPass {
    /// It is compiled at its first use, since most scenes have no cutouts.
    shader: Option<RenderPassContainer>,
    /// One for each picture of a frame, so that none is refilled while the card still draws from it.
    meshes: Vec<QuadMesh>,
}

/// A mesh whose triangles make a quad of each four vertices. They are sent again only when it needs more.
struct QuadMesh {
    buffer: GpuGeometryBuffer,
    room: usize,
}

impl CutoutPass {
    /// Returns the number of draw calls.
    pub fn draw(
        &mut self,
        cutouts: &Cutouts,
        scene: &SentBlock,
        pacer: &mut Pacer,
        target: &mut Target,
    ) -> Result<usize, FrameworkError> {
        let server = target.server;
        let mut calls = 0;
        for sheet in cutouts.sheets.iter().filter(|it| !it.cutouts.is_empty()) {
            let shader = match &mut self.shader {
                Some(shader) => shader,
                empty => empty.insert(RenderPassContainer::from_str(
                    server,
                    include_str!("cutout.shader"),
                )?),
            };
            if self.meshes.len() == calls {
                self.meshes.push(QuadMesh::new(server)?);
            }
            let mesh = &mut self.meshes[calls];
            mesh.refill(&sheet.cutouts);

            let count = 2 * sheet.cutouts.len();
            pacer.before_call(count, server);
            let call = DrawCall {
                shader,
                pass: "Cutout",
                mesh: &mesh.buffer,
                triangles: ElementRange::Specific { offset: 0, count },
                parameters: DrawParameters {
                    cull_face: None,
                    ..Default::default()
                },
            };
            let (picture, sampler) = target.pictures.get(Some(&sheet.picture), server)?;
            let picture = ResourceBinding::texture(&picture, &sampler, 0);
            target.draw(call, &[scene.binding(), picture])?;
            calls += 1;
        }
        Ok(calls)
    }
}

impl QuadMesh {
    fn new(server: &dyn GraphicsServer) -> Result<Self, FrameworkError> {
        let position = (AttributeKind::Float, 3);
        let texel = (AttributeKind::Float, 2);
        let cover = (AttributeKind::UnsignedByte, 4);
        let buffer = gpu_mesh::new::<CutoutVertex>(server, &[position, texel, cover])?;
        Ok(Self { buffer, room: 0 })
    }

    fn refill(&mut self, quads: &[[CutoutVertex; 4]]) {
        self.buffer.set_buffer_data_of_type(0, quads.as_flattened());
        if quads.len() <= self.room {
            return;
        }
        self.room = quads.len().next_power_of_two();
        let mut triangles = Vec::with_capacity(2 * self.room);
        for first in (0..4 * self.room as u32).step_by(4) {
            triangles.push(TriangleDefinition([first, first + 1, first + 2]));
            triangles.push(TriangleDefinition([first, first + 2, first + 3]));
        }
        self.buffer.set_triangles(&triangles);
    }
}
