//! Reads an FBX mesh. The polygons of each material become one surface.
//!
//! The file has a list of points, and polygons whose corners are indices of those. Normals and
//! texture coordinates are in layers, with a value for each point, corner or polygon. Corners that
//! agree in all of that share a vertex. Skins and blend shapes refer to the points.

use fyrox::{core::algebra::Matrix3, fxhash::FxHashMap, scene::mesh::surface::BlendShape};

use super::{
    PartIndices,
    materials::{Loaded, Mapping},
    objects::Object,
    placement, polygons,
    records::Record,
};
use crate::{
    assets::import::model::{
        Import,
        blueprint::{Bone, MeshContent},
        geometry::{Binding, Geometry, Offsets, Vertex, Weights},
        limits, warnings,
    },
    engine::*,
};

const VERTEX_COLORS: &str = "an FBX file's vertex colours are not drawn, as it does not say \
    whether its materials use them; export glTF";
const IN_BETWEENS: &str =
    "a blend shape's in-between shapes are not drawn; make each a shape of its own";
const LARGE_POLYGON: &str = "a face of over 1000 corners may be filled wrongly; triangulate it";

/// Adds the mesh's skin, if it has one, to `skins`.
pub fn read(
    model: Object,
    mesh: Object,
    materials: &[Loaded],
    parts: &PartIndices,
    skins: &mut Vec<Vec<Bone>>,
    import: &mut Import,
) -> Result<MeshContent> {
    let transform = placement::geometric_transform(model);
    let points = mesh.record.list_of("Vertices");
    import.limits.vertices.spend(points.len() / 3)?;
    let mut reader = Reader {
        name: model.name(),
        record: mesh.record,
        points: points.chunks_exact(3).map(vector).collect(),
        transform,
        normal_transform: normal_transform(&transform),
        bindings: Vec::new(),
    };

    let mut content = MeshContent::default();
    let bones = reader.read_skin(mesh, parts, &mut content, import)?;
    if !bones.is_empty() {
        content.skin = Some(skins.len());
        skins.push(bones);
    }
    let channels = blend_channels(mesh);
    for channel in &channels {
        let weight = channel
            .record
            .child("DeformPercent")
            .and_then(|own| own.number(0));
        content.blend_shapes.push(BlendShape {
            name: channel.name().into(),
            weight: weight.unwrap_or(0.0) as f32,
        });
    }

    let normals = Layer::new(mesh.record.child("LayerElementNormal"), "Normals", 3);
    let mut surfaces = reader.read_surfaces(materials, normals.as_ref(), import)?;
    for surface in &mut surfaces {
        let mut vertex_count = surface.points.len();
        if normals.is_none() {
            vertex_count = vertex_count.max(surface.geometry.vertex_count_when_flat());
        }
        import
            .limits
            .offsets
            .spend(vertex_count.saturating_mul(channels.len()))?;
    }
    for channel in channels {
        reader.add_offsets(channel, &mut surfaces, import)?;
    }

    for (Surface { mut geometry, .. }, material) in surfaces.into_iter().zip(materials) {
        if geometry.triangles.is_empty() {
            continue;
        }
        if normals.is_none() {
            geometry.work_out_normals();
        }
        let data = geometry.into_resource(&content.blend_shapes)?;
        content.surfaces.push((data, material.resource.clone()));
    }
    if content.surfaces.is_empty() && !reader.points.is_empty() {
        import.warnings.add(warnings::LINES_AND_POINTS, reader.name);
    }
    let colors = mesh.record.child("LayerElementColor");
    if colors.is_some_and(|layer| layer.list_of("Colors").iter().any(|share| *share < 0.99)) {
        import.warnings.add(VERTEX_COLORS, reader.name);
    }
    Ok(content)
}

/// One object for each of the mesh's blend shapes, in their order.
pub fn blend_channels(mesh: Object) -> Vec<Object> {
    parts_of_deformers(mesh, "BlendShape")
}

fn parts_of_deformers<'a>(mesh: Object<'a>, kind: &str) -> Vec<Object<'a>> {
    let deformers = mesh
        .children("Deformer")
        .filter(|deformer| deformer.kind() == kind);
    deformers
        .flat_map(|deformer| deformer.children("Deformer"))
        .collect()
}

fn vector(numbers: &[f64]) -> Vec3 {
    Vector3::from_column_slice(numbers).cast()
}

fn normal_transform(transform: &Matrix4<f32>) -> Matrix3<f32> {
    let inverse = transform.fixed_view::<3, 3>(0, 0).try_inverse();
    inverse.unwrap_or(Matrix3::identity()).transpose()
}

/// One corner of one polygon, by each of the three counts that a layer may go by.
#[derive(Clone, Copy)]
struct Corner {
    point: usize,
    corner: usize,
    polygon: usize,
}

struct Layer<'a> {
    /// What it has a value for.
    mapping: &'a str,
    values: &'a [f64],
    /// If there are any, each of those things has an index into the values.
    indices: &'a [f64],
    /// The numbers in a value.
    width: usize,
}

impl<'a> Layer<'a> {
    fn new(record: Option<&'a Record>, list: &str, width: usize) -> Option<Self> {
        let record = record?;
        let mut indices = record.list_of(&format!("{list}Index"));
        if record.text_of("ReferenceInformationType") == "Direct" {
            indices = &[];
        }
        let values = record.list_of(list);
        (!values.is_empty()).then_some(Self {
            mapping: record.text_of("MappingInformationType"),
            values,
            indices,
            width,
        })
    }

    fn at(&self, corner: Corner) -> Option<&'a [f64]> {
        let mut index = match self.mapping {
            "ByPolygonVertex" => corner.corner,
            "ByVertex" | "ByVertice" => corner.point,
            "ByPolygon" => corner.polygon,
            _ => 0,
        };
        if !self.indices.is_empty() {
            index = *self.indices.get(index)? as usize;
        }
        self.values.chunks_exact(self.width).nth(index)
    }
}

/// The polygons of one material.
struct Surface<'a> {
    geometry: Geometry,
    /// The point that each vertex is at.
    points: Vec<usize>,
    /// The index of each vertex, by its point and the bits of its normal and texel.
    known: FxHashMap<(usize, [u32; 5]), u32>,
    texels: Option<Layer<'a>>,
    mapping: &'a Mapping,
}

struct Reader<'a> {
    name: &'a str,
    record: &'a Record,
    points: Vec<Vec3>,
    transform: Matrix4<f32>,
    normal_transform: Matrix3<f32>,
    /// For each point, if the mesh has a skin.
    bindings: Vec<Binding>,
}

impl<'a> Reader<'a> {
    /// A skin has a "cluster" for each bone, which lists the points that the bone moves.
    fn read_skin(
        &mut self,
        mesh: Object,
        parts: &PartIndices,
        content: &mut MeshContent,
        import: &mut Import,
    ) -> Result<Vec<Bone>> {
        let mut clusters = parts_of_deformers(mesh, "Skin");
        import.limits.skin_bones.spend(clusters.len())?;
        clusters.retain(|cluster| !cluster.record.list_of("Weights").is_empty());
        if clusters.is_empty() {
            return Ok(Vec::new());
        }
        limits::check_bones(clusters.len())?;

        let mut bones = Vec::new();
        let mut weights = Weights::new(self.points.len());
        for cluster in clusters {
            let bone = cluster.children("Model").next();
            let Some(part) = bone.and_then(|bone| parts.get(&bone.id)) else {
                continue;
            };
            let matrix = cluster.record.list_of("Transform");
            ensure!(matrix.len() == 16, "a bone has no bind pose");
            let points = cluster.record.list_of("Indexes");
            import.limits.numbers.spend(points.len())?;
            for (point, weight) in points.iter().zip(cluster.record.list_of("Weights")) {
                weights.add(*point as usize, bones.len() as u8, *weight as f32);
            }
            bones.push(Bone {
                part: *part,
                inverse_bind: Matrix4::from_column_slice(matrix).cast(),
            });
        }

        let bound = weights.finish(bones.len());
        if bound.has_lost_weight {
            import.warnings.add(warnings::MANY_WEIGHTS, self.name);
        }
        content.has_loose_vertices = bound.has_loose_vertices;
        self.bindings = bound.bindings;
        Ok(bones)
    }

    fn empty_surface(&self, mapping: &'a Mapping) -> Surface<'a> {
        let mut sets = self.record.children_named("LayerElementUV");
        let named = sets.find(|set| set.text_of("Name") == mapping.set);
        let set = named.or(self.record.child("LayerElementUV"));
        Surface {
            geometry: Geometry::default(),
            points: Vec::new(),
            known: FxHashMap::default(),
            texels: Layer::new(set, "UV", 2),
            mapping,
        }
    }

    /// Gives a surface for each material.
    fn read_surfaces(
        &self,
        materials: &'a [Loaded],
        normals: Option<&Layer>,
        import: &mut Import,
    ) -> Result<Vec<Surface<'a>>> {
        // A polygon's last index is written as a negative number.
        let indices = self.record.list_of("PolygonVertexIndex");
        let polygons = indices.split_inclusive(|index| *index < 0.0);
        let triangle_counts = polygons.clone().map(|polygon| polygon.len().max(3) - 2);
        import
            .limits
            .triangles
            .spend(triangle_counts.sum::<usize>())?;

        let choices = Layer::new(self.record.child("LayerElementMaterial"), "Materials", 1);
        let mut surfaces = Vec::new();
        for material in materials {
            surfaces.push(self.empty_surface(&material.mapping));
        }
        let mut first_corner = 0;
        // The points have been spent for, and any further vertices are spent for as they come.
        let mut prepaid = self.points.len();
        for (polygon, indices) in polygons.enumerate() {
            let mut corners = Vec::with_capacity(indices.len());
            for (step, index) in indices.iter().enumerate() {
                let point = if *index < 0.0 { -index - 1.0 } else { *index };
                corners.push(Corner {
                    point: point as usize,
                    corner: first_corner + step,
                    polygon,
                });
            }
            first_corner += indices.len();
            if corners
                .iter()
                .any(|corner| corner.point >= self.points.len())
            {
                import.warnings.add(warnings::BROKEN_FACES, self.name);
                continue;
            }
            if corners.len() > polygons::MOST_CORNERS {
                import.warnings.add(LARGE_POLYGON, self.name);
            }

            let choice = choices.as_ref().and_then(|layer| layer.at(corners[0]));
            let choice = choice.map_or(0, |choice| choice[0] as usize);
            let surface = &mut surfaces[choice.min(materials.len() - 1)];
            let count_before = surface.points.len();
            self.add_polygon(&corners, normals, surface);
            let added = surface.points.len() - count_before;
            import
                .limits
                .vertices
                .spend(added.saturating_sub(prepaid))?;
            prepaid = prepaid.saturating_sub(added);
        }
        Ok(surfaces)
    }

    fn add_polygon(&self, corners: &[Corner], normals: Option<&Layer>, surface: &mut Surface) {
        let is_mirrored = self.normal_transform.determinant() < 0.0;
        let places: Vec<Vec3> = corners
            .iter()
            .map(|corner| self.points[corner.point])
            .collect();
        for triangle in polygons::triangulate(&places) {
            let mut triangle = triangle.map(|index| self.vertex(corners[index], normals, surface));
            if is_mirrored {
                triangle.reverse();
            }
            surface.geometry.triangles.push(triangle);
        }
    }

    /// The index of a corner's vertex, which is added unless the surface has its like.
    fn vertex(&self, corner: Corner, normals: Option<&Layer>, surface: &mut Surface) -> u32 {
        let normal = normals.and_then(|layer| layer.at(corner));
        let normal = normal.map(vector).unwrap_or_default();
        let texel = surface.texels.as_ref().and_then(|layer| layer.at(corner));
        let texel = texel.map_or(Vec2::zeros(), |uv| Vector2::from_column_slice(uv).cast());

        let bits = [normal.x, normal.y, normal.z, texel.x, texel.y].map(f32::to_bits);
        *surface
            .known
            .entry((corner.point, bits))
            .or_insert_with(|| {
                let position = self.transform * self.points[corner.point].push(1.0);
                let mut vertex = Vertex::at(position.xyz());
                vertex.normal = self.normal_transform * normal;
                vertex.texel = surface.mapping.apply(texel);
                vertex.binding = self.bindings.get(corner.point).copied().unwrap_or_default();
                surface.geometry.vertices.push(vertex);
                surface.points.push(corner.point);
                surface.points.len() as u32 - 1
            })
    }

    /// A blend shape lists the points that it moves, and by how much.
    fn add_offsets(
        &self,
        channel: Object,
        surfaces: &mut [Surface],
        import: &mut Import,
    ) -> Result<()> {
        if channel.children("Geometry").count() > 1 {
            import.warnings.add(IN_BETWEENS, channel.name());
        }
        let shape = channel.children("Geometry").last();
        let list = |name| shape.map_or(&[][..], |shape| shape.record.list_of(name));
        let points = list("Indexes");
        import.limits.numbers.spend(points.len())?;
        let mut rows = FxHashMap::default();
        for (row, point) in points.iter().enumerate() {
            rows.insert(*point as usize, row);
        }
        let offset = |list: &[f64], point: &usize| {
            let numbers = rows
                .get(point)
                .and_then(|row| list.chunks_exact(3).nth(*row));
            numbers.map(vector).unwrap_or_default()
        };

        let positions = list("Vertices");
        let normals = list("Normals");
        for surface in surfaces {
            let mut offsets = Offsets::default();
            for point in &surface.points {
                offsets
                    .positions
                    .push(self.transform.transform_vector(&offset(positions, point)));
                offsets
                    .normals
                    .push(self.normal_transform * offset(normals, point));
            }
            surface.geometry.offsets.push(offsets);
        }
        Ok(())
    }
}
