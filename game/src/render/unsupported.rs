//! What the editor can put on a node, and play leaves out. `docs/assets.md` has the same table.

use fyrox::{
    material::{MaterialResource, shader},
    resource::gltf::material::GLTF_SHADER,
    scene::{
        decal::Decal,
        dim2::{self, rectangle::Rectangle},
        joint::Joint,
        mesh::Mesh,
        navmesh::NavigationalMesh,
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

pub fn in_node(node: &Node) -> Vec<String> {
    fn is<T: fyrox::scene::node::NodeTrait>(node: &Node) -> bool {
        node.cast::<T>().is_some()
    }
    let bodies = [
        is::<RigidBody>,
        is::<dim2::rigidbody::RigidBody>,
        is::<Ragdoll>,
    ];
    let parts = [
        is::<dim2::collider::Collider>,
        is::<Joint>,
        is::<dim2::joint::Joint>,
    ];
    let kinds = [
        (
            bodies.iter().any(|is| is(node)),
            "a rigid body or ragdoll stays still, as no physics runs; animate it instead",
        ),
        (
            parts.iter().any(|is| is(node)),
            "a joint or a 2D collider does nothing, as no physics runs; delete it",
        ),
        (
            is::<Decal>(node),
            "a decal is not drawn; lay a Rectangle on the surface instead",
        ),
        (
            is::<ReflectionProbe>(node),
            "nothing reflects, so a probe does nothing; delete it",
        ),
        (
            is::<NavigationalMesh>(node),
            "no actor follows a navmesh; delete it",
        ),
        (
            node.lod_group().is_some(),
            "every level of detail is drawn at once; keep one",
        ),
        (
            node.lifetime().is_some(),
            "a lifetime never ends, as a run keeps its nodes; animate its visibility instead",
        ),
    ];
    let of_kind = kinds
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, problem)| problem.into());
    of_kind
        .chain(warnings_on(node))
        .chain(materials(node).into_iter().flat_map(in_material))
        .collect()
}

fn materials(node: &Node) -> Vec<&MaterialResource> {
    let mut all: Vec<_> = node
        .cast::<Mesh>()
        .into_iter()
        .flat_map(Mesh::surfaces)
        .map(|surface| surface.material())
        .collect();
    all.extend(
        node.cast::<Terrain>()
            .into_iter()
            .flat_map(Terrain::layers)
            .map(|layer| &layer.material),
    );
    all.extend(node.cast::<Sprite>().map(|sprite| &**sprite.material()));
    all.extend(
        node.cast::<Rectangle>()
            .map(|rectangle| &**rectangle.material()),
    );
    all.extend(
        node.cast::<ParticleSystem>()
            .map(ParticleSystem::texture_ref),
    );
    all
}

fn in_material(material: &MaterialResource) -> Vec<String> {
    let material = material.data_ref();
    let Some(material) = material.as_loaded_ref() else {
        return Vec::new();
    };
    use shader::*;
    let known = [
        &STANDARD,
        &STANDARD_TWOSIDES,
        &STANDARD_2D,
        &STANDARD_SPRITE,
        &STANDARD_PARTICLE_SYSTEM,
        &STANDARD_TERRAIN,
        &STANDARD_TILE,
        &GLTF_SHADER,
    ];
    let is_custom = known
        .iter()
        .all(|shader| shader.resource != *material.shader());
    let filled = material
        .bindings()
        .iter()
        .filter(|(_, binding)| binding.as_texture().is_some());
    let unused = filled.filter(|(slot, _)| !TEXTURE_SLOTS.contains(&slot.as_str()));
    let slots = unused.map(|(slot, _)| {
        format!("its material's {slot} is not drawn; clear it, or paint it into diffuseTexture")
    });
    slots
        .chain(is_custom.then(|| "a custom shader does not run; choose a standard one".into()))
        .collect()
}
