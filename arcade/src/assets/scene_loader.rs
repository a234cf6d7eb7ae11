//! Loads a `.rgs` file in a time that is proportional to the number of its nodes.
//!
//! The engine's loader takes a time that grows with that number's square, as it searches a list from its start
//! for each node, each child and each embedded mesh or material. So this one hands the engine's reader
//! a few nodes at a time, and puts the graph together itself. That also keeps the reader's tree, which
//! is ten times the size of the text, from holding the whole file at once.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use fyrox::{
    asset::{
        constructor::ResourceDataConstructor,
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
        untyped::UntypedResource,
    },
    core::{dyntype::DynTypeConstructorContainer, pool::PayloadContainer},
    engine::SerializationContext,
    graph::NodeMapping,
    resource::model::Model,
    scene::{node::container::NodeContainer, skybox::SkyBox},
};

use super::{
    io::MemoryIo,
    scene_index::{SceneIndex, StoredNode, check_node_count},
    text_scan,
};
use crate::engine::*;

/// How much text the engine's reader is given at once. It is about fifty nodes.
const BYTES_AT_A_TIME: usize = 128 << 10;
/// The engine walks a graph by recursion, and would overflow its stack. Real scenes go about 30 deep.
const DEEPEST_NODE: usize = 200;

/// What it takes to make nodes and scripts from their stored types.
#[derive(Clone)]
pub struct Constructors {
    pub nodes: Arc<SerializationContext>,
    pub user_data: Arc<DynTypeConstructorContainer>,
}

#[derive(Clone)]
pub struct SceneLoader {
    pub manager: ResourceManager,
    pub constructors: Constructors,
}

impl ResourceLoader for SceneLoader {
    fn extensions(&self) -> &[&str] {
        &["rgs"]
    }

    fn data_type_uuid(&self) -> Uuid {
        <Model as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let loader = self.clone();
        Box::pin(async move {
            let bytes = io.load_file(&path).await;
            let bytes = bytes.map_err(|error| LoadError::new(error.to_string()))?;
            match loader.scene_of(&bytes).await {
                Ok(scene) => {
                    let model = Model::new(NodeMapping::UseHandles, scene);
                    Ok(LoaderPayload::new(model))
                }
                Err(error) => Err(LoadError::new(format!("{error:#}"))),
            }
        })
    }
}

impl SceneLoader {
    async fn scene_of(&self, bytes: &[u8]) -> Result<Scene> {
        let text = text_scan::text_of(bytes)?;
        let linked = self.request_linked_files(&text);
        for file in &linked {
            // The library reports a linked file's faults under that file's name.
            let _ = file.clone().await;
        }

        let index = SceneIndex::of(&text)?;
        let mut reader = PartReader::new(&self.manager, &self.constructors, linked);
        let mut nodes = Vec::with_capacity(index.nodes.len());
        for batch in batches(&index.nodes) {
            nodes.extend(reader.nodes(&index, batch)?);
        }
        let mut scene = reader.settings(&index)?;
        assemble(&mut scene.graph, &index, nodes)?;

        // The library looks among its manager's resources for links to files that are gone.
        for mut lost in reader.lost() {
            self.manager.state().add_resource(&mut lost);
        }
        check_node_count(count_once_resolved(&scene.graph))?;
        scene.resolve();
        check_node_count(scene.graph.node_count() as usize)?;
        Ok(scene)
    }

    fn request_linked_files(&self, text: &str) -> Vec<UntypedResource> {
        let registry = self.manager.state().resource_registry.clone();
        let mut linked = BTreeMap::new();
        for id in text_scan::ids(text) {
            let is_file = registry.lock().uuid_to_path(id).is_some();
            if is_file && !linked.contains_key(&id) {
                linked.insert(id, self.manager.state().request_uuid(id));
            }
        }
        linked.into_values().collect()
    }
}

/// How many nodes there will be once each instance has all of its prefab's. A prefab may have grown
/// since it was placed, and then the file has far fewer.
fn count_once_resolved(graph: &Graph) -> usize {
    let mut count = 0_usize;
    for node in graph.linear_iter() {
        let nodes = match node.resource() {
            None => 1,
            Some(prefab) if node.is_resource_instance_root() && prefab.is_ok() => {
                prefab.data_ref().get_scene().graph.node_count()
            }
            Some(_) => 0,
        };
        count = count.saturating_add(nodes as usize);
    }
    count
}

fn batches<'a>(mut nodes: &'a [StoredNode<'a>]) -> Vec<&'a [StoredNode<'a>]> {
    let mut batches = Vec::new();
    while !nodes.is_empty() {
        let mut count = 0;
        let mut bytes = 0;
        while count < nodes.len() && bytes < BYTES_AT_A_TIME {
            bytes += nodes[count].bytes();
            count += 1;
        }
        let (batch, rest) = nodes.split_at(count);
        batches.push(batch);
        nodes = rest;
    }
    batches
}

/// Reads the parts of one scene, one after another.
pub struct PartReader<'a> {
    manager: &'a ResourceManager,
    constructors: &'a Constructors,
    /// By id: the engine's own resources, the linked files, and all that the earlier parts have held.
    resources: BTreeMap<Uuid, UntypedResource>,
}

impl<'a> PartReader<'a> {
    /// A reader that loads no file itself. A link to a file that is not among the `linked` will hold an
    /// error.
    pub fn new(
        manager: &'a ResourceManager,
        constructors: &'a Constructors,
        linked: Vec<UntypedResource>,
    ) -> Self {
        let mut known = linked;
        for built_in in manager.state().built_in_resources.values() {
            known.push(built_in.resource.clone());
        }
        let resources = known
            .into_iter()
            .map(|resource| (resource.resource_uuid(), resource))
            .collect();
        Self {
            manager,
            constructors,
            resources,
        }
    }

    /// Reads these nodes, which come without their children.
    pub fn nodes(&mut self, index: &SceneIndex, stored: &[StoredNode]) -> Result<Vec<Node>> {
        self.read(&index.text_of(stored), |visitor| {
            let mut nodes = Vec::with_capacity(stored.len());
            for node in stored {
                let mut slot = NodeContainer::default();
                slot.visit("Payload", &mut *visitor.enter_region(node.region)?)?;
                let empty = || VisitError::User(format!("{} is empty", node.region));
                nodes.push(slot.take().ok_or_else(empty)?);
            }
            Ok(nodes)
        })
    }

    /// Reads all of the scene but its nodes.
    fn settings(&mut self, index: &SceneIndex) -> Result<Scene> {
        self.read(&index.text_without_nodes(), |visitor| {
            let mut region = visitor.enter_region("Scene")?;
            let mut scene = Scene::default();
            scene.graph.visit("Graph", &mut region)?;
            scene.enabled.visit("Enabled", &mut region)?;
            let rendering = &mut scene.rendering_options;
            rendering.visit("RenderingOptions", &mut region)?;

            let mut sky: Tunable<Option<SkyBox>> = scene.skybox_ref().cloned().into();
            sky.visit("SkyBox", &mut region)?;
            scene.set_skybox(sky.take());
            Ok(scene)
        })
    }

    fn read<T>(
        &mut self,
        text: &str,
        visit: impl FnOnce(&mut Visitor) -> Result<T, VisitError>,
    ) -> Result<T> {
        text_scan::refuse_too_many_values(text)?;

        let own_manager = self.empty_manager();
        for id in text_scan::ids(text) {
            if let Some(resource) = self.resources.get(&id) {
                own_manager.state().add_resource(&mut resource.clone());
            }
        }

        let outcome = Visitor::load_ascii_from_memory(text.as_bytes()).and_then(|mut visitor| {
            let blackboard = &mut visitor.blackboard;
            blackboard.register(self.constructors.nodes.clone());
            blackboard.register(self.constructors.user_data.clone());
            // The engine asks for an Arc.
            #[cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync))]
            blackboard.register(Arc::new(own_manager.clone()));
            visit(&mut visitor)
        });

        for resource in own_manager.state().resources() {
            self.resources.insert(resource.resource_uuid(), resource);
        }
        outcome.map_err(|error| anyhow!("{error}"))
    }

    /// A manager with no files, for reading one part. A manager searches all of its resources for each
    /// that is read, so each part gets one of its own. That has no registry, and so fails at once to
    /// load what it was not given.
    fn empty_manager(&self) -> ResourceManager {
        let no_files = MemoryIo::new(Default::default());
        let empty = ResourceManager::new(no_files, self.manager.task_pool());

        // It has the library's manager make each kind of embedded resource.
        let state = self.manager.state();
        for (&kind, known) in state.constructors_container.map.lock().iter() {
            let maker = ResourceMaker(self.manager.clone());
            let make = move || maker.make(kind);
            let constructor = ResourceDataConstructor {
                type_name: known.type_name.clone(),
                callback: Box::new(make),
            };
            empty
                .state()
                .constructors_container
                .add_custom(kind, constructor);
        }
        empty
    }

    /// The resources that were linked to, and are in no file.
    fn lost(self) -> impl Iterator<Item = UntypedResource> {
        let resources = self.resources.into_values();
        resources.filter(UntypedResource::is_failed_to_load)
    }
}

/// Makes empty resources with a manager's constructors. The engine wants a constructor to be `Send`.
struct ResourceMaker(ResourceManager);

// SAFETY: a manager is not `Send` in a browser, but there the program has only one thread.
#[cfg(target_arch = "wasm32")]
unsafe impl Send for ResourceMaker {}

impl ResourceMaker {
    fn make(&self, kind: fyrox::core::Uuid) -> Box<dyn fyrox::asset::ResourceData> {
        let made = self.0.state().constructors_container.try_create(&kind);
        made.expect("no kind of resource is ever unregistered")
    }
}

/// Puts each node at its handle in an empty graph, and then under its parent.
fn assemble(graph: &mut Graph, index: &SceneIndex, nodes: Vec<Node>) -> Result<()> {
    let mut pairs: Vec<_> = index.nodes.iter().zip(nodes).collect();
    // The first node that a graph gets is its root.
    pairs.sort_by_key(|(stored, _)| (stored.handle != index.root, stored.handle.index()));
    let first = pairs.first().map(|(stored, _)| stored.handle);
    ensure!(first == Some(index.root), "it has no root node");

    let mut children = BTreeMap::new();
    for (stored, node) in pairs {
        let slot = stored.handle.index();
        let is_new = children.insert(slot, &stored.children).is_none();
        ensure!(
            is_new && stored.handle.generation() > 0,
            "node {slot} is stored wrongly"
        );
        graph.add_node_at_handle(node, stored.handle);
        // It has been put under the root, whose children are searched whenever one is moved.
        graph.isolate_node(stored.handle);
    }

    let mut waiting = vec![(index.root, 0)];
    while let Some((parent, depth)) = waiting.pop() {
        ensure!(
            depth <= DEEPEST_NODE,
            "its nodes nest more than {DEEPEST_NODE} deep, which is the limit; move some up"
        );
        let own = children.remove(&parent.index());
        for &child in own.context("a node has two parents")? {
            let is_free = graph.is_valid_handle(child) && children.contains_key(&child.index());
            ensure!(is_free, "a node's child is missing, or has two parents");
            graph.link_nodes(child, parent);
            waiting.push((child, depth + 1));
        }
    }
    Ok(())
}
