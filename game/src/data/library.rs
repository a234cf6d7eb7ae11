//! Every scene and interface file, loaded and checked.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use fyrox::{
    asset::{
        Resource, TypedResourceData, io::ResourceIo, manager::ResourceManager, state::ResourceState,
        untyped::UntypedResource,
    },
    core::task::TaskPool,
    engine::{Engine, EngineInitParams},
    gui::{constructor::new_widget_constructor_container, loader::UserInterfaceLoader},
    resource::model::{Model, loader::ModelLoader},
};

use super::{
    audit,
    faults::{self, Fault},
    files::DataFiles,
    io::{Guarded, SnapshotIo, key},
};
use crate::{ArcadePlugin, prelude::*};

/// The loaded data that runs are made from. It never changes, and threads can share it.
pub struct Library {
    pub(crate) resources: ResourceManager,
    /// By path.
    loaded: BTreeMap<String, UntypedResource>,
}

/// An engine with no window, which knows our scripts and widgets.
pub(crate) fn new_engine(io: Arc<dyn ResourceIo>) -> Result<Engine> {
    #[cfg_attr(
        target_arch = "wasm32",
        expect(clippy::arc_with_non_send_sync, reason = "the engine asks for an Arc")
    )]
    let task_pool = Arc::new(TaskPool::new());
    let mut engine = Engine::new(EngineInitParams {
        graphics_context_params: Default::default(),
        serialization_context: Default::default(),
        widget_constructors: Arc::new(new_widget_constructor_container()),
        dyn_type_constructors: Default::default(),
        resource_manager: ResourceManager::new(io, task_pool.clone()),
        task_pool,
    })
    .map_err(|error| anyhow!("cannot start the engine: {error}"))?;
    engine.add_plugin(ArcadePlugin);
    Ok(engine)
}

pub(crate) fn engine_without_data() -> Result<Engine> {
    new_engine(Arc::new(SnapshotIo(DataFiles::default())))
}

impl Library {
    /// Loads everything. The error lists each fault with its file, node and field.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn load(files: DataFiles) -> Result<Self> {
        fyrox::core::futures::executor::block_on(Self::load_async(files))
    }

    pub(crate) async fn load_async(files: DataFiles) -> Result<Self> {
        crate::host::silence_engine_log();
        let io = Arc::new(SnapshotIo(files));
        let mut library = Self { resources: guarded_manager(io.clone())?, loaded: BTreeMap::new() };
        let (registry, mut faults) =
            audit::registry(&io, |path| library.resources.is_supported_resource(path)).await?;
        faults.extend(audit::scenes(&io, &registry).await);
        Fault::verdict(faults)?;

        let paths: Vec<_> = registry.values().map(|path| key(path)).collect();
        let shared_registry = library.resources.state().resource_registry.clone();
        shared_registry.lock().modify().set_container(registry);
        shared_registry.lock().status_flag().mark_as_loaded();
        let requests: Vec<_> =
            paths.iter().map(|path| library.resources.request_untyped(Path::new(path))).collect();
        let mut faults = Vec::new();
        for (path, resource) in paths.into_iter().zip(requests) {
            let _ = resource.clone().await;
            if let ResourceState::LoadError { error, .. } = &resource.lock().state {
                let cause = error.to_string();
                let cause =
                    if cause.ends_with("failed to fill whole buffer") { "it is cut short" } else { &cause };
                faults.push(Fault::new(&path, "", format!("the file is damaged: {cause}")));
            }
            library.loaded.insert(path, resource);
        }
        Fault::verdict(faults)?;
        Fault::verdict(library.faults(&io.0))?;
        Ok(library)
    }

    fn faults(&self, files: &DataFiles) -> Vec<Fault> {
        let mut found = crate::shell::faults(self);
        for (path, model) in
            self.loaded.iter().filter_map(|(path, resource)| Some((path, resource.try_cast::<Model>()?)))
        {
            let model = model.data_ref();
            let graph = &model.get_scene().graph;
            if !graph.is_valid_handle(graph.get_root()) {
                found.push(Fault::new(path, "", "the file is damaged: it has no root node"));
            }
            found.extend(audit::dropped_scripts(path, files.get(path).unwrap_or_default(), graph));
            found.extend(faults::in_graph(path, graph));
        }
        found
    }

    pub(crate) fn get<T: TypedResourceData>(&self, path: &str) -> Result<Resource<T>> {
        self.loaded
            .get(path)
            .and_then(UntypedResource::try_cast)
            .with_context(|| format!("{path}: the file is missing"))
    }

    /// A copy of a scene, to play in.
    pub(crate) fn scene(&self, path: &str) -> Result<Scene> {
        Ok(self.get::<Model>(path)?.data_ref().get_scene().clone_one_to_one().0)
    }

    /// Reads a scene without copying it.
    pub(crate) fn inspect<R>(&self, path: &str, read: impl FnOnce(&Graph) -> R) -> Result<R> {
        Ok(read(&self.get::<Model>(path)?.data_ref().get_scene().graph))
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        // The loaders hold the manager that holds them.
        let loaders = self.resources.state().loaders.clone();
        *loaders.lock() = Default::default();
    }
}

fn guarded_manager(io: Arc<SnapshotIo>) -> Result<ResourceManager> {
    // Only an engine can fill a manager with the standard loaders.
    let engine = new_engine(io)?;
    let manager = engine.resource_manager.clone();
    let loaders = manager.state().loaders.clone();
    let mut loaders = loaders.lock();
    let models = ModelLoader {
        resource_manager: manager.clone(),
        serialization_context: engine.serialization_context.clone(),
        dyn_type_constructors: engine.dyn_type_constructors.clone(),
        default_import_options: Default::default(),
    };
    let interfaces = UserInterfaceLoader {
        resource_manager: manager.clone(),
        constructors: engine.widget_constructors.clone(),
        dyn_type_constructors: engine.dyn_type_constructors.clone(),
    };
    loaders.try_replace::<ModelLoader, _>(Guarded(models));
    loaders.try_replace::<UserInterfaceLoader, _>(Guarded(interfaces));
    Ok(manager)
}
