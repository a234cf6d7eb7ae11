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

/// `attributes` lists the fields of `V` by kind and count. Bytes reach the shader as 0 to 1.
pub fn new<V: bytemuck::Pod>(
    server: &dyn GraphicsServer,
    attributes: &[(AttributeKind, usize)],
) -> Result<GpuGeometryBuffer, FrameworkError> {
    let definition = |(&(kind, component_count), location)| AttributeDefinition {
        location,
        kind,
        component_count,
        normalized: matches!(kind, AttributeKind::UnsignedByte),
        divisor: 0,
    };
    let attributes: Vec<_> = attributes.iter().zip(0..).map(definition).collect();
    server.create_geometry_buffer(GpuGeometryBufferDescriptor {
        name: "Batch",
        buffers: &[VertexBufferDescriptor {
            usage: BufferUsage::DynamicDraw,
            attributes: &attributes,
            data: VertexBufferData::new::<V>(None),
        }],
        usage: BufferUsage::DynamicDraw,
        elements: ElementsDescriptor::Triangles(&[]),
    })
}
