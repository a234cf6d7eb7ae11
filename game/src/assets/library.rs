//! Every scene and interface file, loaded and checked.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use fyrox::{
    asset::{
        Resource, TypedResourceData, manager::ResourceManager, state::ResourceState, untyped::UntypedResource,
    },
    core::{log::Log, task::TaskPool},
    engine::{Engine, EngineInitParams},
    gui::{constructor::new_widget_constructor_container, loader::UserInterfaceLoader},
    resource::model::{Model, loader::ModelLoader},
};

use super::{
    audit,
    faults::{self, Fault},
    files::DataFiles,
    io::{Guarded, MemoryIo, key},
    registry::Registry,
};
use crate::engine::*;

/// The loaded data that runs are made from. It never changes, and threads can share it.
pub struct Library {
    pub(crate) registry: &'static Registry,
    pub(crate) resources: ResourceManager,
    /// By path.
    loaded: BTreeMap<String, UntypedResource>,
}

/// The steps of loading that only the layers above can do. The registry holds one.
pub struct LoadSteps {
    pub add_plugin: fn(&mut Engine),
    /// Brings the files of earlier releases up to date.
    pub migrate: fn(&Library),
    /// Finds what the games and the menus need, and the data lacks.
    pub check: fn(&Library) -> Vec<Fault>,
}

/// An engine with no window.
pub(crate) fn new_engine(files: DataFiles) -> Result<Engine> {
    // The engine asks for an Arc.
    #[cfg_attr(target_arch = "wasm32", expect(clippy::arc_with_non_send_sync))]
    let task_pool = Arc::new(TaskPool::new());
    Engine::new(EngineInitParams {
        graphics_context_params: Default::default(),
        serialization_context: Default::default(),
        widget_constructors: Arc::new(new_widget_constructor_container()),
        dyn_type_constructors: Default::default(),
        resource_manager: ResourceManager::new(Arc::new(MemoryIo(files)), task_pool.clone()),
        task_pool,
    })
    .map_err(|error| anyhow!("cannot start the engine: {error}"))
}

impl Library {
    pub(crate) async fn load_with(files: DataFiles, types: &'static Registry) -> Result<Self> {
        // The engine logs to stdout, which is for results. Our checks report what it would.
        [Log::set_log_info, Log::set_log_warning, Log::set_log_error].iter().for_each(|enable| enable(false));
        let steps: &LoadSteps = types.all().next().context("the registry has no load steps")?;
        let resources = guarded_manager(files.clone(), steps)?;
        let io = MemoryIo(files);
        let mut library = Self { registry: types, resources, loaded: BTreeMap::new() };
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
        (steps.migrate)(&library);
        Fault::verdict([library.faults(&io.0), (steps.check)(&library)].concat())?;
        Ok(library)
    }

    fn faults(&self, files: &DataFiles) -> Vec<Fault> {
        let mut found = Vec::new();
        for (path, model) in self.all::<Model>() {
            let model = model.data_ref();
            let graph = &model.get_scene().graph;
            if !graph.is_valid_handle(graph.get_root()) {
                found.push(Fault::new(path, "", "the file is damaged: it has no root node"));
            }
            found.extend(audit::dropped_scripts(path, files.get(path).unwrap_or_default(), graph));
            found.extend(faults::in_graph(self.registry, path, graph));
        }
        found
    }

    /// Each file of one kind, with its path.
    pub(crate) fn all<T: TypedResourceData>(&self) -> impl Iterator<Item = (&String, Resource<T>)> {
        self.loaded.iter().filter_map(|(path, resource)| Some((path, resource.try_cast()?)))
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

fn guarded_manager(files: DataFiles, steps: &LoadSteps) -> Result<ResourceManager> {
    // Only an engine can fill a manager with the standard loaders.
    let mut engine = new_engine(files)?;
    (steps.add_plugin)(&mut engine);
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
