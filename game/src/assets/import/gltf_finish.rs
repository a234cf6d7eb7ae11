//! Adds what the engine's glTF importer leaves out: true colours, kinds of alpha, vertex colours and more.

use fyrox::{
    core::algebra::Rotation2,
    material::Material,
    scene::{
        animation::AnimationPlayer,
        mesh::{
            buffer::{
                VertexAttributeDataType, VertexAttributeDescriptor, VertexAttributeUsage,
                VertexReadTrait, VertexWriteTrait,
            },
            surface::SurfaceData,
        },
    },
};
use gltf::{Document, Primitive, Semantic, material::AlphaMode};
use serde_json::Value;

use super::{ALPHA_CUTOFF, IS_BLENDED, IS_TWO_SIDED, IS_UNLIT, srgb_color, surfaces, to_srgb};
use crate::engine::*;

/// The place that the engine's shaders leave free.
const COLOR_ATTRIBUTE: VertexAttributeDescriptor = VertexAttributeDescriptor {
    usage: VertexAttributeUsage::Color,
    data_type: VertexAttributeDataType::U8,
    size: 4,
    divisor: 0,
    shader_location: 7,
    normalized: true,
};

/// `json` is the file as written, for the extensions that `document` does not keep.
pub fn finish(graph: &mut Graph, document: &Document, json: &Value, buffers: &[Vec<u8>]) {
    for (surface, primitive) in
        surfaces(graph).zip(document.meshes().flat_map(|mesh| mesh.primitives()))
    {
        let json = &json["materials"][primitive.material().index().unwrap_or(usize::MAX)];
        finish_material(
            &mut surface.material().data_ref(),
            &primitive.material(),
            json,
        );
        let moved = &json["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]["KHR_texture_transform"];
        finish_vertices(&mut surface.data().data_ref(), &primitive, moved, buffers);
    }
    // They all start switched on, and would fight over the bones.
    for player in graph
        .linear_iter_mut()
        .filter_map(|node| node.cast_mut::<AnimationPlayer>())
    {
        player
            .animations_mut()
            .iter_mut()
            .skip(1)
            .for_each(|clip| _ = clip.set_enabled(false));
    }
}

fn finish_material(material: &mut Material, source: &gltf::Material, json: &Value) {
    let mut color = srgb_color(source.pbr_metallic_roughness().base_color_factor());
    let cutoff = source.alpha_cutoff().unwrap_or(0.5);
    if source.alpha_mode() == AlphaMode::Opaque {
        color = color.to_opaque();
    }
    let glow = source
        .emissive_factor()
        .map(|part| to_srgb(part * source.emissive_strength().unwrap_or(1.0)));
    material.set_property("diffuseColor", color);
    material.set_property("emissionStrength", Vec3::from(glow));
    material.set_property(
        ALPHA_CUTOFF,
        if source.alpha_mode() == AlphaMode::Mask {
            cutoff
        } else {
            0.0
        },
    );
    material.set_property(IS_BLENDED, source.alpha_mode() == AlphaMode::Blend);
    material.set_property(IS_TWO_SIDED, source.double_sided());
    material.set_property(
        IS_UNLIT,
        json["extensions"]["KHR_materials_unlit"].is_object(),
    );
}

fn finish_vertices(
    data: &mut SurfaceData,
    primitive: &Primitive,
    moved: &Value,
    buffers: &[Vec<u8>],
) {
    let count = data.vertex_buffer.vertex_count();
    let is_whole = data
        .geometry_buffer
        .iter()
        .all(|triangle| triangle.0.iter().all(|corner| *corner < count));
    if primitive.get(&Semantic::Normals).is_none() && is_whole {
        let _ = data.calculate_normals();
    }
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let mut vertices = data.vertex_buffer.modify();
    if let Some(colors) = reader.read_colors(0) {
        let _ = vertices.add_attribute(COLOR_ATTRIBUTE, [u8::MAX; 4]);
        for (mut vertex, Color { r, g, b, a }) in vertices
            .iter_mut()
            .zip(colors.into_rgba_f32().map(srgb_color))
        {
            let _ = vertex.write_4_u8(VertexAttributeUsage::Color, [r, g, b, a].into());
        }
    }

    let number =
        |value: &Value, default: f32| value.as_f64().map_or(default, |number| number as f32);
    let pair = |name: &str, default| Vec2::from_fn(|axis, _| number(&moved[name][axis], default));
    let (offset, scale, turn) = (
        pair("offset", 0.0),
        pair("scale", 1.0),
        Rotation2::new(-number(&moved["rotation"], 0.0)),
    );
    let set = primitive
        .material()
        .pbr_metallic_roughness()
        .base_color_texture()
        .map_or(0, |texture| texture.tex_coord());
    let mut texels = reader
        .read_tex_coords(set)
        .into_iter()
        .flat_map(|texels| texels.into_f32());
    for mut vertex in vertices.iter_mut() {
        let own = vertex
            .read_2_f32(VertexAttributeUsage::TexCoord0)
            .unwrap_or_default();
        let texel = texels.next().map_or(own, Vec2::from);
        let _ = vertex.write_2_f32(
            VertexAttributeUsage::TexCoord0,
            turn * texel.component_mul(&scale) + offset,
        );
    }
}
