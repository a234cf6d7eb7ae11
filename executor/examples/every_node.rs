//! Writes a copy of Rat Rumble's arena that holds every node of the editor's Create menu, and a collider
//! of every shape. A page test plays it, to prove that nothing a designer can place stops the web build.
//!
//! Run it in a folder that has a copy of `data/`.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{algebra::Vector3, futures::executor::block_on, task::TaskPool, visitor::Visitor},
    engine::{Engine, EngineInitParams},
    graph::{SceneGraph, constructor::VariantResult},
    gui::constructor::new_widget_constructor_container,
    resource::model::Model,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        dim2,
        graph::Graph,
        node::constructor::new_node_constructor_container,
        rigidbody::RigidBodyBuilder,
        transform::TransformBuilder,
    },
};
use game::ArcadePlugin;
use strum::VariantNames;

const ARENA: &str = "data/rat_rumble/arena.rgs";
const LEVEL: &str = "data/rat_rumble/every_node.rgs";
/// Inside the arena, and clear of the player's start.
const PLACE: Vector3<f32> = Vector3::new(5.0, 0.0, 5.0);

fn main() -> Result<()> {
    let engine = start_engine()?;
    let arena = block_on(engine.resource_manager.request::<Model>(ARENA));
    let arena = arena.map_err(|error| anyhow!("{error}"))?;
    let (mut scene, _) = arena.data_ref().get_scene().clone_one_to_one();

    add_create_menu(&mut scene.graph);
    add_colliders(&mut scene.graph)?;

    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor)?;
    visitor.save_ascii_to_file(LEVEL)?;
    Ok(())
}

fn start_engine() -> Result<Engine> {
    let task_pool = Arc::new(TaskPool::new());
    let engine = Engine::new(EngineInitParams {
        graphics_context_params: Default::default(),
        serialization_context: Default::default(),
        widget_constructors: Arc::new(new_widget_constructor_container()),
        dyn_type_constructors: Default::default(),
        resource_manager: ResourceManager::new(Arc::new(FsResourceIo), task_pool.clone()),
        task_pool,
    });
    let mut engine = engine.map_err(|error| anyhow!("{error}"))?;
    engine.add_plugin(ArcadePlugin);
    engine.resource_manager.update_or_load_registry();
    Ok(engine)
}

/// The editor builds its Create menu from these same constructors.
fn add_create_menu(graph: &mut Graph) {
    for constructor in new_node_constructor_container().map().values() {
        for variant in &constructor.variants {
            let node = match (variant.constructor)(graph) {
                VariantResult::Owned(node) => graph.add_node(node),
                VariantResult::Handle(node) => node,
            };
            graph[node].local_transform_mut().set_position(PLACE);
        }
    }
}

/// Each is under a rigid body, since only then does the engine build its shape.
fn add_colliders(graph: &mut Graph) -> Result<()> {
    let placed = || {
        let transform = TransformBuilder::new().with_local_position(PLACE).build();
        BaseBuilder::new().with_local_transform(transform)
    };
    for name in ColliderShape::VARIANTS {
        let collider = ColliderBuilder::new(BaseBuilder::new().with_name(name))
            .with_shape(name.parse()?)
            .build(graph);
        RigidBodyBuilder::new(placed().with_child(collider)).build(graph);
    }
    for name in dim2::collider::ColliderShape::VARIANTS {
        let collider = dim2::collider::ColliderBuilder::new(BaseBuilder::new().with_name(name))
            .with_shape(name.parse()?)
            .build(graph);
        dim2::rigidbody::RigidBodyBuilder::new(placed().with_child(collider)).build(graph);
    }
    Ok(())
}
