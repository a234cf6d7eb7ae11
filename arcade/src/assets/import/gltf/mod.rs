//! Reads a glTF or GLB file into a blueprint, as the glTF 2.0 specification gives it.
//!
//! `document` parses the file and reads its accessors. This module lays out the nodes and skins of
//! the default scene, and `materials`, `meshes` and `animations` fill them in.

mod animations;
mod document;
mod materials;
mod meshes;

use fyrox::{
    core::algebra::{Matrix3, Quaternion, Rotation3, Vector4},
    scene::transform::{Transform, TransformBuilder},
};
use gltf::json::{self, accessor::Type};

use self::{document::Document, materials::Materials, meshes::Meshes};
use super::model::{
    Import,
    blueprint::{Blueprint, Bone, Content, Part},
    limits, warnings,
};
use crate::engine::*;

const OTHER_SCENES: &str =
    "only its default scene is drawn; export each scene to a file of its own";
const SHEAR: &str = "a node's matrix shears it, which is not drawn; apply its transform";

pub async fn read(bytes: &[u8], import: &mut Import<'_>) -> Result<Blueprint> {
    let document = Document::open(bytes, import).await?;
    let mut blueprint = read_nodes(&document, import)?;
    blueprint.skins = read_skins(&document, import)?;
    let shown = choose_scene(&document, &mut blueprint, import)?;

    let mut mesh_nodes = Vec::new();
    for (index, node) in document.root.nodes.iter().enumerate() {
        if shown[index] && node.camera.is_some() {
            import.warnings.add(warnings::CAMERAS, "");
        }
        if let Some(mesh) = node.mesh.filter(|_| shown[index]) {
            let mesh = document.get(mesh)?;
            meshes::spend_for(mesh, &document, import)?;
            mesh_nodes.push((index, mesh));
        }
    }
    animations::spend_for_all(&document, import)?;

    let mut materials = Materials::default();
    for (_, mesh) in &mesh_nodes {
        for primitive in &mesh.primitives {
            materials
                .load(primitive.material, &document, import)
                .await?;
        }
    }
    let mut meshes = Meshes::new(&document, &materials);
    for (index, _) in mesh_nodes {
        let content = meshes.of_node(&document.root.nodes[index], import)?;
        blueprint.parts[index].content = Content::Mesh(content);
    }
    blueprint.clips = animations::read_all(&document, &blueprint, import)?;
    Ok(blueprint)
}

/// Makes an empty part of each node, with the same index.
fn read_nodes(document: &Document, import: &mut Import) -> Result<Blueprint> {
    let nodes = &document.root.nodes;
    import.limits.nodes.spend(nodes.len())?;
    let mut blueprint = Blueprint {
        qualifies_names: true,
        ..Default::default()
    };
    for node in nodes {
        blueprint.parts.push(Part {
            name: node.name.clone().unwrap_or_default(),
            transform: transform(node, import),
            ..Default::default()
        });
    }
    for (index, node) in nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            blueprint.set_parent(child.value(), index)?;
        }
    }
    blueprint.check_nesting()?;
    Ok(blueprint)
}

fn transform(node: &json::Node, import: &mut Import) -> Transform {
    if let Some(numbers) = &node.matrix {
        let matrix = Matrix4::from_column_slice(numbers);
        let transform = decompose(&matrix);
        if (transform.matrix() - matrix).amax() > 1e-2 * transform.scale().amax() {
            import
                .warnings
                .add(SHEAR, node.name.as_deref().unwrap_or(""));
        }
        return transform;
    }
    let rotation = Vector4::from(node.rotation.unwrap_or_default().0);
    let rotation = UnitQuaternion::try_new(Quaternion::from(rotation), 0.0);
    TransformBuilder::new()
        .with_local_position(node.translation.unwrap_or_default().into())
        .with_local_rotation(rotation.unwrap_or_default())
        .with_local_scale(node.scale.unwrap_or([1.0; 3]).into())
        .build()
}

/// Splits a matrix into a position, a rotation and a scale. A mirror is a negative scale along z.
fn decompose(matrix: &Matrix4<f32>) -> Transform {
    let columns: [Vec3; 3] = std::array::from_fn(|axis| matrix.column(axis).xyz());
    let mut scale = Vec3::from(columns.map(|column| column.norm()));
    if columns[0].cross(&columns[1]).dot(&columns[2]) < 0.0 {
        scale.z = -scale.z;
    }
    // An axis that is scaled to nothing has no direction of its own, and stands across the others.
    let axes: [Vec3; 3] = std::array::from_fn(|axis| {
        if scale[axis] != 0.0 {
            return columns[axis] / scale[axis];
        }
        let across = columns[(axis + 1) % 3].cross(&columns[(axis + 2) % 3]);
        across.try_normalize(0.0).unwrap_or(Vec3::ith(axis, 1.0))
    });
    let rotation = Rotation3::from_matrix_unchecked(Matrix3::from_columns(&axes));
    let rotation = UnitQuaternion::from_rotation_matrix(&rotation).into_inner();
    TransformBuilder::new()
        .with_local_position(matrix.column(3).xyz())
        .with_local_rotation(UnitQuaternion::try_new(rotation, 0.0).unwrap_or_default())
        .with_local_scale(scale)
        .build()
}

fn read_skins(document: &Document, import: &mut Import) -> Result<Vec<Vec<Bone>>> {
    let mut skins = Vec::new();
    for skin in &document.root.skins {
        limits::check_bones(skin.joints.len())?;
        import.limits.skin_bones.spend(skin.joints.len())?;
        let matrices = match skin.inverse_bind_matrices {
            Some(accessor) => document.read(accessor, Type::Mat4, skin.joints.len())?,
            None => Vec::new(),
        };
        let mut matrices = matrices.chunks_exact(16).map(Matrix4::from_column_slice);

        let mut bones = Vec::new();
        for joint in &skin.joints {
            document.get(*joint)?;
            bones.push(Bone {
                part: joint.value(),
                inverse_bind: matrices.next().unwrap_or(Matrix4::identity()),
            });
        }
        skins.push(bones);
    }
    Ok(skins)
}

/// Says of each node whether it is in the default scene, and leaves out those that are not, unless
/// they hold one of its bones. A file with no scene shows all its nodes.
fn choose_scene(
    document: &Document,
    blueprint: &mut Blueprint,
    import: &mut Import,
) -> Result<Vec<bool>> {
    let root = &document.root;
    let scene = match root.scene {
        Some(scene) => Some(document.get(scene)?),
        None => root.scenes.first(),
    };
    let mut is_top = vec![scene.is_none(); root.nodes.len()];
    for node in scene.iter().flat_map(|scene| &scene.nodes) {
        *is_top.get_mut(node.value()).context("a node is missing")? = true;
    }
    let mut shown = Vec::new();
    for part in 0..root.nodes.len() {
        shown.push(blueprint.lineage(part).any(|ancestor| is_top[ancestor]));
    }

    let mut is_needed = shown.clone();
    for (node, is_shown) in root.nodes.iter().zip(&shown) {
        if !is_shown && node.mesh.is_some() {
            import.warnings.add(OTHER_SCENES, "");
        }
        if let Some(skin) = node.skin.filter(|_| *is_shown) {
            for joint in &document.get(skin)?.joints {
                is_needed[joint.value()] = true;
            }
        }
    }
    let mut is_kept = vec![false; root.nodes.len()];
    for part in (0..root.nodes.len()).filter(|part| is_needed[*part]) {
        for ancestor in blueprint.lineage(part) {
            is_kept[ancestor] = true;
        }
    }
    for (part, is_kept) in blueprint.parts.iter_mut().zip(is_kept) {
        part.is_left_out = !is_kept;
    }
    Ok(shown)
}
