//! Make Solid: fits a collider round the meshes of a prop.
//!
//! Only what an actor could bump into counts, so a tree gets the collider of its trunk. That is a
//! cylinder if the prop is round as seen from above, and otherwise a cuboid.

use arcade::view::*;
use fyrox::{
    core::math::aabb::AxisAlignedBoundingBox,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape},
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        transform::TransformBuilder,
    },
};

/// How far a shape may stray from a circle and still be round, as a share of its radius.
const ROUNDNESS: f32 = 0.1;

type Triangle = [Vec3; 3];

/// Adds the collider below the prop. The error follows the prop's name in a sentence.
pub fn add_collider(graph: &mut Graph, prop: Handle<Node>) -> Result<Handle<Node>> {
    let is_solid = |node: &Node| node.cast::<Collider>().is_some_and(|it| !it.is_sensor());
    ensure!(
        !graph.traverse_iter(prop).any(|(_, node)| is_solid(node)),
        "is solid already; to fit it anew, delete its Collider first"
    );
    let transform = graph.world_transform(prop);
    let to_prop = transform.try_inverse();
    let to_prop = to_prop.context("has a scale of 0, so it cannot be made solid")?;

    let mut triangles = triangles_below(graph, prop);
    if triangles.iter().any(is_in_the_way) {
        triangles.retain(is_in_the_way);
    }
    ensure!(!triangles.is_empty(), "has no mesh to fit a collider to");

    let corners = triangles.into_iter().flatten();
    let points: Vec<_> = corners.map(|point| moved(&to_prop, point)).collect();
    let bounds = AxisAlignedBoundingBox::from_points(&points);
    let half = bounds.half_extents();
    // The rules know no ellipse, so a round prop that is stretched gets a cuboid.
    let is_even = is_about(transform.column(0).norm(), transform.column(2).norm());
    let shape = if is_even && is_round(&points, &bounds) {
        ColliderShape::cylinder(half.y, half.x.max(half.z))
    } else {
        ColliderShape::cuboid(half.x, half.y, half.z)
    };

    let place = TransformBuilder::new().with_local_position(bounds.center());
    let base = BaseBuilder::new()
        .with_name("Collider")
        .with_local_transform(place.build());
    let collider = graph.add_node(ColliderBuilder::new(base).with_shape(shape).build_node());
    graph.link_nodes(collider, prop);
    Ok(collider)
}

/// The faces of all the meshes at and below a node, in the scene's coordinates.
fn triangles_below(graph: &Graph, top: Handle<Node>) -> Vec<Triangle> {
    let mut triangles = Vec::new();
    for (handle, node) in graph.traverse_iter(top) {
        let Some(mesh) = node.cast::<Mesh>() else {
            continue;
        };
        let transform = graph.world_transform(handle);
        for surface in mesh.surfaces() {
            let data = surface.data_ref().data_ref();
            let Some(data) = data.as_loaded_ref() else {
                continue;
            };
            let corner = |index: u32| {
                let vertex = data.vertex_buffer.get(index as usize)?;
                let point = vertex.read_3_f32(VertexAttributeUsage::Position).ok()?;
                Some(moved(&transform, point))
            };
            for face in data.geometry_buffer.iter() {
                if let [Some(a), Some(b), Some(c)] = face.0.map(corner) {
                    triangles.push([a, b, c]);
                }
            }
        }
    }
    triangles
}

fn moved(transform: &Matrix4<f32>, point: Vec3) -> Vec3 {
    transform.transform_point(&point.into()).coords
}

fn is_in_the_way(triangle: &Triangle) -> bool {
    let bounds = AxisAlignedBoundingBox::from_points(triangle);
    let volume = Volume {
        bottom: bounds.min.y,
        top: bounds.max.y,
        ..Volume::default()
    };
    volume.is_in_the_way()
}

/// Whether the points, seen from above, keep to the circle that fits in their bounds.
fn is_round(points: &[Vec3], bounds: &AxisAlignedBoundingBox) -> bool {
    let half = bounds.half_extents();
    let distances = points
        .iter()
        .map(|point| (point - bounds.center()).xz().norm());
    let furthest = distances.fold(0.0, f32::max);
    is_about(half.x, furthest) && is_about(half.z, furthest)
}

fn is_about(one: f32, other: f32) -> bool {
    (one - other).abs() <= ROUNDNESS * other
}
