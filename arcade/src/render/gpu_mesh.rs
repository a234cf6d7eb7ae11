//! A mesh on the graphics card, to be filled or refilled.

use fyrox::graphics::{
    buffer::BufferUsage,
    error::FrameworkError,
    geometry_buffer::{
        AttributeDefinition, AttributeKind, ElementsDescriptor, GpuGeometryBuffer,
        GpuGeometryBufferDescriptor, VertexBufferData, VertexBufferDescriptor,
    },
    server::GraphicsServer,
};

/// An empty mesh for vertices of type `V`. `fields` gives the kind and the count of the numbers in each
/// of its fields, in order. A byte reaches the shader as a number from 0 to 1.
pub fn new<V: bytemuck::Pod>(
    server: &dyn GraphicsServer,
    fields: &[(AttributeKind, usize)],
) -> Result<GpuGeometryBuffer, FrameworkError> {
    let mut attributes = Vec::new();
    for (location, &(kind, component_count)) in (0..).zip(fields) {
        attributes.push(AttributeDefinition {
            location,
            kind,
            component_count,
            normalized: matches!(kind, AttributeKind::UnsignedByte),
            divisor: 0,
        });
    }

    let vertices = VertexBufferDescriptor {
        usage: BufferUsage::DynamicDraw,
        attributes: &attributes,
        data: VertexBufferData::new::<V>(None),
    };
    server.create_geometry_buffer(GpuGeometryBufferDescriptor {
        name: "Batch",
        buffers: &[vertices],
        usage: BufferUsage::DynamicDraw,
        elements: ElementsDescriptor::Triangles(&[]),
    })
}
