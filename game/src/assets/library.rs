//! Every file that the games use, loaded and checked.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::Arc,
};

use fyrox::{
    asset::{
        Resource, TypedResourceData, manager::ResourceManager, state::ResourceState,
        untyped::UntypedResource,
    },
    core::{log::Log, task::TaskPool},
    engine::{Engine, EngineInitParams},
    gui::constructor::new_widget_constructor_container,
    resource::model::Model,
};

use super::{
    audit::{self, Uses},
    catalog::Catalog,
    faults::{self, DAMAGED, Fault, MISSING},
    files::{DataFiles, ONLY_GAME},
    import,
    io::{MemoryIo, key, set_ids},
    registry::Registry,
};
use crate::engine::*;

/// The loaded data that runs are made from. It never changes, and threads can share it.
pub struct Library {
    pub(crate) registry: &'static Registry,
    pub(crate) resources: ResourceManager,
    pub(crate) faults: Vec<Fault>,
    pub(crate) io: Arc<MemoryIo>,
    pub(crate) catalog: Catalog,
    /// The scenes that have a game's rules, each after its game's id. A game's own is not among them.
    pub(crate) further_levels: Vec<(&'static str, String)>,
    /// The one game that is loaded, unless all are.
    pub(crate) only: Option<&'static str>,
    uses: Uses,
    /// By path.
    loaded: BTreeMap<String, UntypedResource>,
}

/// The steps of loading that only the layers above can do. The registry holds one.
pub struct LoadSteps {
    pub add_plugin: fn(&mut Engine),
    /// Brings the files of earlier releases up to date.
    pub migrate: fn(&Library),
}

/// An engine with no window.
pub(crate) fn new_engine(io: Arc<MemoryIo>) -> Result<Engine> {
    // The engine asks for an Arc.
    #[cfg_attr(target_arch = "wasm32", expect(clippy::arc_with_non_send_sync))]
    let task_pool = Arc::new(TaskPool::new());
    Engine::new(EngineInitParams {
        graphics_context_params: Default::default(),
        serialization_context: Default::default(),
        widget_constructors: Arc::new(new_widget_constructor_container()),
        dyn_type_constructors: Default::default(),
        resource_manager: ResourceManager::new(io, task_pool.clone()),
        task_pool,
    })
    .map_err(|error| anyhow!("cannot start the engine: {error}"))
}

impl Library {
    /// Loads these files and all that they use, as far as they can be. `verdict` tells what could not.
    pub(crate) async fn load_from(
        roots: &[String],
        mut files: DataFiles,
        types: &'static Registry,
    ) -> Result<Self> {
        // The engine logs to stdout, which is for results. Our checks report what it would.
        [Log::set_log_info, Log::set_log_warning, Log::set_log_error]
            .iter()
            .for_each(|enable| enable(false));
        let steps: &LoadSteps = types
            .all()
            .next()
            .context("the registry has no load steps")?;
        let io = MemoryIo::new(files.clone());
        // Only an engine can fill a manager with the standard loaders.
        let mut engine = new_engine(io.clone())?;
        (steps.add_plugin)(&mut engine);
        let resources = engine.resource_manager.clone();
        drop(engine);
        import::guard_all(&resources);

        let catalog = Catalog::read(&files, |path| resources.is_supported_resource(path)).await;
        let (uses, faults) = Uses::trace(roots, &files, &catalog).await;
        faults.iter().for_each(|fault| files.remove(&fault.file));
        let mut safe_ids = catalog.ids.clone();
        safe_ids.retain(|_, path| files.has(&key(path)));
        set_ids(&resources, safe_ids);

        let mut library = Self {
            registry: types,
            resources,
            faults,
            io,
            catalog,
            further_levels: Vec::new(),
            only: None,
            uses,
            loaded: BTreeMap::new(),
        };
        library.load_each(&files).await;
        library.find_lost_links().await;
        (steps.migrate)(&library);
        library.faults.extend(library.scene_faults(&files));
        Ok(library)
    }

    async fn load_each(&mut self, files: &DataFiles) {
        let paths = self.uses.links.keys().filter(|path| files.has(path));
        let requests: Vec<_> = paths
            .map(|path| (path, self.resources.request_untyped(Path::new(path))))
            .collect();
        for (path, resource) in requests {
            let _ = resource.clone().await;
            if let ResourceState::LoadError { error, .. } = &resource.lock().state {
                let cause = error.to_string();
                let problem = match &cause {
                    // Our own messages end with their cure.
                    cause if cause.contains("; ") => cause.clone(),
                    cause if cause.contains("fill whole buffer") => {
                        format!("the file is damaged: it is cut short; {DAMAGED}")
                    }
                    cause => format!("the file is damaged: {cause}; {DAMAGED}"),
                };
                self.faults.push(Fault::new(path, "", problem));
                continue;
            }
            self.loaded.insert(path.clone(), resource);
        }
    }

    async fn find_lost_links(&mut self) {
        let (requests, mut lost) = (self.resources.state().resources(), BTreeSet::new());
        for resource in requests
            .into_iter()
            .filter(|resource| !resource.is_unloaded())
        {
            let id = resource.resource_uuid();
            if resource.await.is_err() && !self.catalog.ids.contains_key(&id) {
                lost.insert(id);
            }
        }
        for (path, ids) in std::mem::take(&mut self.uses.other_ids) {
            for id in ids.iter().filter(|id| lost.contains(id)) {
                let name = self
                    .catalog
                    .remembered
                    .get(id)
                    .map_or(format!("the file with id {id}"), |file| key(file));
                let problem = format!(
                    "it uses {name}, which is missing; put that back, or remove its use in the editor"
                );
                self.faults.push(Fault::new(&path, "", problem));
            }
        }
    }

    fn scene_faults(&self, files: &DataFiles) -> Vec<Fault> {
        let mut found = Vec::new();
        for (path, model) in self.all::<Model>() {
            let model = model.data_ref();
            let graph = &model.get_scene().graph;
            if !graph.is_valid_handle(graph.get_root()) {
                found.push(Fault::new(
                    path,
                    "",
                    format!("the file is damaged: it has no root node; {DAMAGED}"),
                ));
            }
            found.extend(audit::dropped_scripts(
                path,
                files.get(path).unwrap_or_default(),
                graph,
            ));
            found.extend(faults::in_graph(self.registry, path, graph));
        }
        found
    }

    /// An error that lists the faults in these files, and in all that they use.
    pub(crate) fn verdict(&self, roots: &[String]) -> Result<()> {
        if let Some(absent) = roots
            .iter()
            .find(|root| !self.uses.links.contains_key(*root))
        {
            bail!("{absent}: {MISSING}");
        }
        let used = self.uses.reached_from(roots);
        Fault::verdict(
            self.faults
                .iter()
                .filter(|fault| used.contains(&fault.file))
                .cloned()
                .collect(),
        )
    }

    /// Whether the data holds one game and no other.
    pub(crate) fn is_alone(&self) -> bool {
        self.io.files.has(ONLY_GAME)
    }

    pub(crate) fn is_linked(&self, path: &str) -> bool {
        self.uses.links.values().any(|linked| linked.contains(path))
    }

    /// Each file of one kind, with its path.
    pub(crate) fn all<T: TypedResourceData>(&self) -> impl Iterator<Item = (&String, Resource<T>)> {
        self.loaded
            .iter()
            .filter_map(|(path, resource)| Some((path, resource.try_cast()?)))
    }

    pub(crate) fn get<T: TypedResourceData>(&self, path: &str) -> Result<Resource<T>> {
        self.loaded
            .get(path)
            .and_then(UntypedResource::try_cast)
            .with_context(|| format!("{path}: {MISSING}"))
    }

    /// A copy of a scene, to play in.
    pub(crate) fn scene(&self, path: &str) -> Result<Scene> {
        Ok(self
            .get::<Model>(path)?
            .data_ref()
            .get_scene()
            .clone_one_to_one()
            .0)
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
