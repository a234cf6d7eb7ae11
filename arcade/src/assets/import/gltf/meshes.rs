//! Reads a glTF file's meshes. Each of a mesh's primitives becomes one surface.

use fyrox::{fxhash::FxHashMap, scene::mesh::surface::BlendShape};
use gltf::json::{
    self, Index,
    accessor::Type,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};
use serde_json::Value;

use super::{
    document::{Document, valid},
    materials::{Mapping, Materials},
};
use crate::{
    assets::import::model::{
        Import,
        blueprint::MeshContent,
        geometry::{Bound, Geometry, Offsets, Vertex, Weights},
        paint::screen_color,
        warnings,
    },
    engine::*,
};

/// A vertex has its weights in sets of four. Blender writes as many sets as it takes.
const MOST_WEIGHT_SETS: u32 = 16;

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<json::Accessor>> {
    primitive.attributes.get(&Valid(semantic)).copied()
}

fn target_count(mesh: &json::Mesh) -> usize {
    let count = |primitive: &Primitive| primitive.targets.as_ref().map_or(0, Vec::len);
    mesh.primitives.iter().map(count).max().unwrap_or(0)
}

/// Spends what one use of the mesh claims to need, before any of it is read.
pub fn spend_for(mesh: &json::Mesh, document: &Document, import: &mut Import) -> Result<()> {
    let limits = &mut import.limits;
    limits.surfaces.spend(mesh.primitives.len())?;
    let shape_count = target_count(mesh);
    for primitive in &mesh.primitives {
        let Some(positions) = attribute(primitive, Semantic::Positions) else {
            continue;
        };
        let vertex_count = document.count(positions)?;
        let corner_count = document.count(primitive.indices.unwrap_or(positions))?;
        let triangle_count = match valid(primitive.mode)? {
            Mode::Triangles => corner_count / 3,
            Mode::TriangleStrip | Mode::TriangleFan => corner_count.saturating_sub(2),
            _ => continue,
        };
        limits.vertices.spend(vertex_count)?;
        limits.triangles.spend(triangle_count)?;
        limits
            .offsets
            .spend(vertex_count.max(1).saturating_mul(shape_count))?;
    }
    Ok(())
}

pub struct Meshes<'a> {
    document: &'a Document,
    materials: &'a Materials,
    /// By the indices of a mesh and a skin. Nodes that have the same share their geometry.
    known: FxHashMap<(usize, Option<usize>), MeshContent>,
}

impl<'a> Meshes<'a> {
    pub fn new(document: &'a Document, materials: &'a Materials) -> Self {
        Self {
            document,
            materials,
            known: FxHashMap::default(),
        }
    }

    pub fn of_node(&mut self, node: &json::Node, import: &mut Import) -> Result<MeshContent> {
        let mesh = node.mesh.context("a node has no mesh")?;
        let key = (mesh.value(), node.skin.map(|skin| skin.value()));
        if !self.known.contains_key(&key) {
            let content = self.read(mesh, node.skin, import)?;
            self.known.insert(key, content);
        }
        let mut content = self.known[&key].clone();
        let own_weights = node.weights.iter().flatten();
        for (shape, weight) in content.blend_shapes.iter_mut().zip(own_weights) {
            shape.weight = 100.0 * weight;
        }
        Ok(content)
    }

    fn read(
        &self,
        index: Index<json::Mesh>,
        skin: Option<Index<json::Skin>>,
        import: &mut Import,
    ) -> Result<MeshContent> {
        let mesh = self.document.get(index)?;
        let name = mesh.name.clone().unwrap_or(format!("mesh {index}"));
        let mut content = MeshContent {
            blend_shapes: blend_shapes(mesh),
            skin: skin.map(|skin| skin.value()),
            ..Default::default()
        };

        for primitive in &mesh.primitives {
            let Some(positions) = attribute(primitive, Semantic::Positions) else {
                continue;
            };
            let count = self.document.count(positions)?;
            let Some(mut triangles) = self.triangles(primitive, count)? else {
                import.warnings.add(warnings::LINES_AND_POINTS, &name);
                continue;
            };
            let triangle_count = triangles.len();
            triangles.retain(|corners| corners.iter().all(|corner| (*corner as usize) < count));
            if triangles.len() < triangle_count {
                import.warnings.add(warnings::BROKEN_FACES, &name);
            }
            if triangles.is_empty() {
                continue;
            }

            let material = self.materials.get(primitive.material)?;
            let texels = attribute(primitive, Semantic::TexCoords(material.mapping.set));
            if material.has_picture && texels.is_none() {
                import.warnings.add(warnings::NO_TEXELS, &name);
            }
            let positions = self.document.read_positions(positions, count)?;
            let mut geometry = Geometry {
                vertices: self.vertices(primitive, positions, material.mapping)?,
                triangles,
                offsets: self.offsets(primitive, count)?,
            };
            if let Some(skin) = skin {
                let bound = self.bind(primitive, self.document.get(skin)?, count)?;
                content.has_loose_vertices |= bound.has_loose_vertices;
                if bound.has_lost_weight {
                    import.warnings.add(warnings::MANY_WEIGHTS, &name);
                }
                for (vertex, binding) in geometry.vertices.iter_mut().zip(bound.bindings) {
                    vertex.binding = binding;
                }
            }
            if attribute(primitive, Semantic::Normals).is_none() {
                let added = geometry.vertex_count_when_flat().saturating_sub(count);
                let shape_count = geometry.offsets.len();
                import
                    .limits
                    .offsets
                    .spend(added.saturating_mul(shape_count))?;
                geometry.work_out_normals();
            }
            let data = geometry.into_resource(&content.blend_shapes)?;
            content.surfaces.push((data, material.resource.clone()));
        }
        Ok(content)
    }

    /// There are none if the primitive is of lines or points.
    fn triangles(
        &self,
        primitive: &Primitive,
        vertex_count: usize,
    ) -> Result<Option<Vec<[u32; 3]>>> {
        let mode = valid(primitive.mode)?;
        if !matches!(
            mode,
            Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan
        ) {
            return Ok(None);
        }
        let corners: Vec<u32> = match primitive.indices {
            Some(indices) => {
                let count = self.document.count(indices)?;
                let numbers = self.document.read(indices, Type::Scalar, count)?;
                numbers.into_iter().map(|number| number as u32).collect()
            }
            None => (0..vertex_count as u32).collect(),
        };
        if mode == Mode::Triangles {
            return Ok(Some(corners.as_chunks().0.to_vec()));
        }

        let mut triangles = Vec::new();
        for (index, run) in corners.windows(3).enumerate() {
            triangles.push(match mode {
                Mode::TriangleFan => [run[1], run[2], corners[0]],
                // Every other triangle of a strip is wound backwards.
                _ if index % 2 == 1 => [run[0], run[2], run[1]],
                _ => [run[0], run[1], run[2]],
            });
        }
        Ok(Some(triangles))
    }

    fn vertices(
        &self,
        primitive: &Primitive,
        positions: Vec<Vec3>,
        mapping: Mapping,
    ) -> Result<Vec<Vertex>> {
        let document = self.document;
        let count = positions.len();
        let mut vertices: Vec<Vertex> = positions.into_iter().map(Vertex::at).collect();

        if let Some(normals) = attribute(primitive, Semantic::Normals) {
            for (vertex, normal) in vertices
                .iter_mut()
                .zip(document.read_vectors(normals, count)?)
            {
                vertex.normal = normal;
            }
        }
        if let Some(texels) = attribute(primitive, Semantic::TexCoords(mapping.set)) {
            let texels = document.read(texels, Type::Vec2, count)?;
            for (vertex, texel) in vertices.iter_mut().zip(texels.chunks_exact(2)) {
                vertex.texel = mapping.apply(Vec2::from_column_slice(texel));
            }
        }
        if let Some(colors) = attribute(primitive, Semantic::Colors(0)) {
            let has_alpha = document.get(colors)?.type_ == Valid(Type::Vec4);
            let kind = if has_alpha { Type::Vec4 } else { Type::Vec3 };
            let colors = document.read(colors, kind, count)?;
            for (vertex, color) in vertices
                .iter_mut()
                .zip(colors.chunks_exact(kind.multiplicity()))
            {
                let alpha = color.get(3).copied().unwrap_or(1.0);
                let Color { r, g, b, a } = screen_color([color[0], color[1], color[2], alpha]);
                vertex.color = [r, g, b, a];
            }
        }
        Ok(vertices)
    }

    fn offsets(&self, primitive: &Primitive, count: usize) -> Result<Vec<Offsets>> {
        let mut all = Vec::new();
        for target in primitive.targets.iter().flatten() {
            let mut offsets = Offsets::default();
            if let Some(positions) = target.positions {
                offsets.positions = self.document.read_vectors(positions, count)?;
            }
            if let Some(normals) = target.normals {
                offsets.normals = self.document.read_vectors(normals, count)?;
            }
            all.push(offsets);
        }
        Ok(all)
    }

    fn bind(&self, primitive: &Primitive, skin: &json::Skin, count: usize) -> Result<Bound> {
        let mut weights = Weights::new(count);
        for set in 0..MOST_WEIGHT_SETS {
            let Some(bones) = attribute(primitive, Semantic::Joints(set)) else {
                break;
            };
            let shares = attribute(primitive, Semantic::Weights(set));
            let shares = shares.context("a mesh has bones but no weights")?;
            let bones = self.document.read(bones, Type::Vec4, count)?;
            let shares = self.document.read(shares, Type::Vec4, count)?;
            for (index, (bone, share)) in bones.into_iter().zip(shares).enumerate() {
                if (bone as usize) < skin.joints.len() {
                    weights.add(index / 4, bone as u8, share);
                }
            }
        }
        Ok(weights.finish(skin.joints.len()))
    }
}

/// Exporters keep the shapes' names among the mesh's extras.
fn blend_shapes(mesh: &json::Mesh) -> Vec<BlendShape> {
    let extras = mesh.extras.as_ref().map_or("", |extras| extras.get());
    let extras: Value = serde_json::from_str(extras).unwrap_or_default();
    let weights = mesh.weights.as_deref().unwrap_or_default();

    let mut shapes = Vec::new();
    for index in 0..target_count(mesh) {
        let name = extras["targetNames"][index].as_str();
        shapes.push(BlendShape {
            name: name.map_or(index.to_string(), String::from),
            weight: 100.0 * weights.get(index).unwrap_or(&0.0),
        });
    }
    shapes
}
