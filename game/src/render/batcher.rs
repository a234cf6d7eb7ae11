//! Walks a scene and fills the frame's batch.

use fyrox::{
    core::math::Matrix4Ext,
    material::{MaterialProperty, MaterialResource},
    scene::mesh::{Mesh, RenderPath},
};

use super::{
    Batch, CameraView, Ink, Tint, Vertex,
    lighting::{self, Light},
    meshes::Shapes,
};
use crate::{assets::registry::script_role, prelude::*};

/// A script that draws something for itself. It also shows in the editor, so it must cope with
/// never having been started.
pub trait Drawable {
    fn draw(&self, at: &Placement, batch: &mut Batch);
}

script_role!(Drawable);

/// What a node inherits from those above it.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub graph: &'a Graph,
    pub transform: Matrix4<f32>,
    pub coat: Color,
    flash: Option<Color>,
}

impl Placement<'_> {
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.vector(local) + self.transform.position()
    }

    pub fn vector(&self, local: Vec3) -> Vec3 {
        self.transform.basis() * local
    }
}

pub struct Batcher {
    registry: &'static Registry,
    pub batch: Batch,
    pub(super) lights: Vec<Light>,
    shapes: Shapes,
}

impl Batcher {
    pub fn new(registry: &'static Registry) -> Self {
        Self { registry, batch: Batch::default(), lights: Vec::new(), shapes: Shapes::default() }
    }

    pub fn gather(&mut self, graph: &Graph, camera: CameraView) {
        self.batch.begin(camera);
        self.lights.clear();
        let top = Placement { graph, transform: Matrix4::identity(), coat: Color::WHITE, flash: None };
        self.visit(graph.get_root(), &top);
        lighting::keep_nearest(&mut self.lights, self.batch.camera.eye);
        self.shapes.sweep();
    }

    fn visit(&mut self, handle: Handle<Node>, above: &Placement) {
        let Some(node) =
            above.graph.try_get_node(handle).ok().filter(|node| node.is_enabled() && node.visibility())
        else {
            return;
        };
        let mut at = Placement { transform: above.transform * node.local_transform().matrix(), ..*above };
        if let Some(tint) = node.try_get_script::<Tint>() {
            (at.coat, at.flash) = (*tint.coat, tint.flash);
        }
        match node.cast::<Mesh>() {
            // The editor's gizmos take the forward path, and it draws them itself.
            Some(mesh) if mesh.render_path() == RenderPath::Deferred => self.add_mesh(mesh, &at),
            _ => self.lights.extend(Light::of(node, &at.transform)),
        }
        for script in self.registry.playing::<dyn Drawable>(node) {
            script.draw(&at, &mut self.batch);
        }
        for &child in node.children() {
            self.visit(child, &at);
        }
    }

    fn add_mesh(&mut self, mesh: &Mesh, at: &Placement) {
        let is_tagged = |word: &str| mesh.tag().split([' ', ',']).any(|tag| tag.eq_ignore_ascii_case(word));
        let (basis, origin) = (at.transform.basis(), at.transform.position());
        let for_normals = basis.try_inverse().unwrap_or_default().transpose();
        for surface in mesh.surfaces() {
            let Some(shape) = self.shapes.get(surface.data_ref()) else { continue };
            let mut color = diffuse_color(surface.material()).unwrap_or(Color::WHITE);
            if is_tagged("coat") {
                color = color.as_frgba().component_mul(&at.coat.as_frgba()).into();
            }
            let mut lit = if is_tagged("glow") { 0.0 } else { 1.0 };
            if let Some(flash) = at.flash {
                let strength = f32::from(flash.a) / 255.0;
                color = color.lerp(flash.with_new_alpha(color.a), strength);
                lit *= 1.0 - strength;
            }
            let points = shape.points.iter().map(|(position, normal)| (basis * position + origin, normal));
            if color.a == u8::MAX {
                let vertex = |(position, normal): (Vec3, &Vec3)| {
                    Vertex::surface(position, (for_normals * normal).normalize(), color, lit)
                };
                self.batch.solid.mesh(points.map(vertex), &shape.triangles);
            } else {
                let ink = Ink { color, softness: 0.0, additive: is_tagged("glow") };
                self.batch.blended.mesh(
                    points.map(|(position, _)| Vertex::inked(position, [0.0; 2], ink)),
                    &shape.triangles,
                );
            }
        }
    }
}

fn diffuse_color(material: &MaterialResource) -> Option<Color> {
    use std::sync::LazyLock;

    use fyrox::core::sstorage::ImmutableString;
    // Making one of these takes a global lock.
    static NAMES: LazyLock<[ImmutableString; 2]> =
        LazyLock::new(|| ["properties", "diffuseColor"].map(ImmutableString::new));
    let [group, property] = NAMES.clone();
    match material.data_ref().as_loaded_ref()?.property_group_ref(group)?.property_ref(property)? {
        MaterialProperty::Color(color) => Some(*color),
        _ => None,
    }
}
