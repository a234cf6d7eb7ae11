//! Finds what the editor can put on a node but play leaves out, so that `check` can tell the designer.
//!
//! `docs/assets.md` has the same list.

use fyrox::{
    material::{Material, MaterialResource, shader},
    resource::gltf::material::GLTF_SHADER,
    scene::{
        decal::Decal,
        dim2::{self, rectangle::Rectangle},
        joint::Joint,
        mesh::Mesh,
        navmesh::NavigationalMesh,
        node::NodeTrait,
        particle_system::ParticleSystem,
        probe::ReflectionProbe,
        ragdoll::Ragdoll,
        rigidbody::RigidBody,
        sprite::Sprite,
        terrain::Terrain,
    },
};

use super::finish::TEXTURE_SLOTS;
use crate::{assets::import::warnings_on, prelude::*};

/// Says what will not play in this node, and what to do about each thing.
pub fn in_node(node: &Node) -> Vec<String> {
    let mut problems = Vec::new();
    if let Some(problem) = problem_with_kind(node) {
        problems.push(problem.into());
    }
    if node.lod_group().is_some() {
        problems.push("every level of detail is drawn at once; keep one".into());
    }
    if node.lifetime().is_some() {
        let problem =
            "a lifetime never ends, as a run keeps its nodes; animate its visibility instead";
        problems.push(problem.into());
    }
    problems.extend(warnings_on(node));

    for material in materials(node) {
        if let Some(material) = material.data_ref().as_loaded_ref() {
            problems.extend(in_material(material));
        }
    }
    problems
}

fn is<T: NodeTrait>(node: &Node) -> bool {
    node.cast::<T>().is_some()
}

fn problem_with_kind(node: &Node) -> Option<&'static str> {
    if is::<RigidBody>(node) || is::<dim2::rigidbody::RigidBody>(node) || is::<Ragdoll>(node) {
        Some("a rigid body or ragdoll stays still, as no physics runs; animate it instead")
    } else if is::<dim2::collider::Collider>(node)
        || is::<Joint>(node)
        || is::<dim2::joint::Joint>(node)
    {
        Some("a joint or a 2D collider does nothing, as no physics runs; delete it")
    } else if is::<Decal>(node) {
        Some("a decal is not drawn; lay a Rectangle on the surface instead")
    } else if is::<ReflectionProbe>(node) {
        Some("nothing reflects, so a probe does nothing; delete it")
    } else if is::<NavigationalMesh>(node) {
        Some("no actor follows a navmesh; delete it")
    } else {
        None
    }
}

fn materials(node: &Node) -> Vec<&MaterialResource> {
    if let Some(mesh) = node.cast::<Mesh>() {
        let surfaces = mesh.surfaces().iter();
        surfaces.map(|surface| surface.material()).collect()
    } else if let Some(terrain) = node.cast::<Terrain>() {
        let layers = terrain.layers().iter();
        layers.map(|layer| &layer.material).collect()
    } else if let Some(sprite) = node.cast::<Sprite>() {
        vec![&**sprite.material()]
    } else if let Some(rectangle) = node.cast::<Rectangle>() {
        vec![&**rectangle.material()]
    } else if let Some(particles) = node.cast::<ParticleSystem>() {
        // Whatever its name says, this is the material.
        vec![particles.texture_ref()]
    } else {
        Vec::new()
    }
}

fn in_material(material: &Material) -> Vec<String> {
    let mut problems = Vec::new();
    for (slot, binding) in material.bindings() {
        let is_drawn = TEXTURE_SLOTS.contains(&slot.as_str());
        if binding.as_texture().is_some() && !is_drawn {
            problems.push(format!(
                "its material's {slot} is not drawn; clear it, or paint it into diffuseTexture"
            ));
        }
    }
    if !has_standard_shader(material) {
        problems.push("a custom shader does not run; choose a standard one".into());
    }
    problems
}

fn has_standard_shader(material: &Material) -> bool {
    let standard = [
        &shader::STANDARD,
        &shader::STANDARD_TWOSIDES,
        &shader::STANDARD_2D,
        &shader::STANDARD_SPRITE,
        &shader::STANDARD_PARTICLE_SYSTEM,
        &shader::STANDARD_TERRAIN,
        &shader::STANDARD_TILE,
        &GLTF_SHADER,
    ];
    standard
        .iter()
        .any(|shader| shader.resource == *material.shader())
}
