//! The library: the designer's files, each loaded and checked at its first use.
//!
//! Opening it reads only which file has which id. Asking for a file then loads it, with all that it
//! links to, in four steps:
//!
//! 1. `Uses` follows the links through the files' text, and sets aside those that are unsafe to load.
//! 2. The total size of the pictures, and of the sounds, is checked before any is decoded.
//! 3. The loaders run, and files of earlier releases are brought up to date.
//! 4. Each scene is checked. What is wrong is kept as `Fault`s, which `check_files` reports.
//!
//! So a game pays nothing for another's data, and a fault stops only the levels that use its file.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use fyrox::{
    asset::{
        Resource, TypedResourceData, manager::ResourceManager, state::ResourceState,
        untyped::UntypedResource,
    },
    core::{log::Log, parking_lot::Mutex, task::TaskPool},
    engine::{Engine, EngineInitParams},
    gui::constructor::WidgetConstructorContainer,
    resource::model::{Model, loader::ModelLoader},
};

use super::{
    audit::{self, Uses},
    budget::{self, Media},
    catalog::Catalog,
    faults::{Fault, MISSING},
    files::DataFiles,
    guard::{Guarded, caught_now},
    import,
    io::{MemoryIo, key, set_ids},
    meshes,
    outline::Outliner,
    pack::{Manifest, Shelf},
    pictures, polling,
    prefabs::prefab_of,
    registry::Registry,
    scene_copy::copy_of,
    scene_loader::{Constructors, SceneLoader},
    sounds, validation,
};
use crate::engine::*;

/// The data that runs are made from. Threads can share it, and a clone is the same library.
#[derive(Clone)]
pub struct Library {
    /// Every kind of script, and every game.
    pub registry: &'static Registry,
    /// The engine's manager, which holds the files that have been loaded.
    pub resources: ResourceManager,
    /// The files themselves, as the engine reads them.
    pub io: Arc<MemoryIo>,
    pub(crate) catalog: Arc<Catalog>,
    /// The game, in data that holds only one.
    pub only: Option<&'static str>,
    /// The level's scene, in data that holds only one level.
    pub(crate) only_level: Option<String>,
    /// The pack whose files these are, if they are a pack's.
    pub(crate) pack: Option<Arc<Manifest>>,
    /// The player's packs. Each has a library of its own.
    pub(crate) shelf: Arc<Shelf>,
    /// Whether its levels include the examples. Those of a library that is to be shipped do not.
    pub(crate) has_examples: bool,
    /// The only files that it was opened for. `None` means the menus and all the games.
    fixed_roots: Option<Vec<String>>,
    pub(super) media: Media,
    steps: &'static LoadSteps,
    layout: &'static DataLayout,
    constructors: Constructors,
    pub(super) widget_kinds: Arc<WidgetConstructorContainer>,
    contents: Arc<Mutex<Contents>>,
}

/// The steps of loading that only the layers above can do. The registry holds one.
pub struct LoadSteps {
    /// Adds the project's plugin, which registers the scripts.
    pub add_plugin: fn(&mut Engine),
    /// Brings a file of an earlier release up to date. It is given the file's path and bytes.
    pub migrate: fn(&Registry, &str, &[u8], &UntypedResource),
}

/// What the layers above expect to find in the data. The registry holds one.
pub struct DataLayout {
    /// The files that everything starts from, in one group for the menus and one for each level.
    pub roots: fn(&Library) -> Vec<Vec<String>>,
    /// The scenes of a game's levels, other than the game's own.
    pub further_levels: fn(&Library, &str) -> Vec<String>,
    /// The faults of a starting file that lacks a script or a link which it must have.
    pub lacks: fn(&Library, &str) -> Vec<Fault>,
    /// The scripts that menus read from a level that is not being played.
    pub outlined_scripts: fn(&Registry) -> Vec<Uuid>,
}

/// All that has been loaded or found out so far. The maps are by path.
struct Contents {
    uses: Uses,
    /// Ids that no file has, in files that are yet to be loaded.
    unknown_ids: BTreeMap<String, BTreeSet<Uuid>>,
    /// The files that are loaded, or have failed to load.
    tried: BTreeSet<String>,
    loaded: BTreeMap<String, UntypedResource>,
    faults: Vec<Fault>,
    outlines: BTreeMap<String, ModelResource>,
    /// The scenes of each game's further levels, by the game's id.
    further_levels: BTreeMap<String, Vec<String>>,
    manager: ResourceManager,
}

impl Contents {
    /// The faults found so far in these files, and in all that they use.
    fn faults_from(&self, roots: &[String]) -> Vec<Fault> {
        let used = self.uses.reached_from(roots);
        let mut faults = self.faults.clone();
        faults.retain(|fault| used.contains(&fault.file));
        faults
    }
}

impl Drop for Contents {
    fn drop(&mut self) {
        // The loaders and the manager hold each other, so neither would ever be freed.
        let loaders = self.manager.state().loaders.clone();
        *loaders.lock() = Default::default();
    }
}

/// An engine with no window.
pub fn new_engine(io: Arc<MemoryIo>) -> Result<Engine> {
    // The engine asks for an Arc.
    #[cfg_attr(target_arch = "wasm32", expect(clippy::arc_with_non_send_sync))]
    let task_pool = Arc::new(TaskPool::new());
    Engine::new(EngineInitParams {
        graphics_context_params: Default::default(),
        serialization_context: Default::default(),
        widget_constructors: Arc::new(super::widget_kinds::constructors()),
        dyn_type_constructors: Default::default(),
        resource_manager: ResourceManager::new(io, task_pool.clone()),
        task_pool,
    })
    .map_err(|error| anyhow!("cannot start the engine: {error}"))
}

/// Opening and loading.
impl Library {
    /// A library that has loaded nothing yet.
    #[cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync))]
    pub fn open(files: DataFiles, media: Media, registry: &'static Registry) -> Result<Self> {
        // The engine logs to stdout, which is for results. Our checks report what it would.
        Log::set_log_info(false);
        Log::set_log_warning(false);
        Log::set_log_error(false);

        let steps: &LoadSteps = registry.one()?;
        let io = MemoryIo::new(files);
        // Only an engine can fill a manager with the standard loaders.
        let mut engine = new_engine(io.clone())?;
        let resources = engine.resource_manager.clone();
        if media == Media::Skip {
            pictures::skip_all(&resources);
        }
        (steps.add_plugin)(&mut engine);

        let constructors = Constructors {
            nodes: engine.serialization_context.clone(),
            user_data: engine.dyn_type_constructors.clone(),
        };
        let scene_loader = Guarded(SceneLoader {
            manager: resources.clone(),
            constructors: constructors.clone(),
        });
        let loaders = resources.state().loaders.clone();
        loaders.lock().try_replace::<ModelLoader, _>(scene_loader);
        import::guard_all(&resources);

        let catalog = Catalog::read(&io.files, |path| resources.is_supported_resource(path));
        set_ids(&resources, catalog.ids.clone());
        let contents = Contents {
            uses: Uses::default(),
            unknown_ids: BTreeMap::new(),
            tried: BTreeSet::new(),
            loaded: BTreeMap::new(),
            faults: Vec::new(),
            outlines: BTreeMap::new(),
            further_levels: BTreeMap::new(),
            manager: resources.clone(),
        };
        Ok(Self {
            registry,
            resources,
            io,
            catalog: catalog.into(),
            only: None,
            only_level: None,
            pack: None,
            shelf: Arc::default(),
            has_examples: true,
            fixed_roots: None,
            media,
            steps,
            layout: registry.one()?,
            constructors,
            widget_kinds: engine.widget_constructors.clone(),
            contents: Arc::new(Mutex::new(contents)),
        })
    }

    /// A library of these files and all that they use, with no games or menus.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn load_from(
        roots: &[String],
        files: DataFiles,
        registry: &'static Registry,
    ) -> Result<Self> {
        let mut library = Self::open(files, Media::Decode, registry)?;
        library.fixed_roots = Some(roots.to_vec());
        library.require(roots);
        Ok(library)
    }

    /// Takes over what an earlier library of the same folder has loaded, but for all that leads to a
    /// file which has changed since. This one must have loaded nothing yet.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn keep_unchanged(&self, old: &Self) {
        let old_contents = &*old.contents.lock();
        let mut changed = old.io.requested.lock().clone();
        changed.retain(|path| old.io.files.get(path) != self.io.files.get(path));
        // No link names a model's other files, so a change to one of those could reach anything.
        let are_all_linked = changed.iter().all(|path| audit::can_link(path));
        if !are_all_linked || self.catalog.ids != old.catalog.ids {
            return;
        }
        self.io
            .requested
            .lock()
            .clone_from(&old.io.requested.lock());

        let contents = &mut *self.contents.lock();
        let Contents {
            uses,
            loaded,
            faults,
            ..
        } = old_contents;
        let is_sound = |path: &String| {
            let has_fault = faults.iter().any(|fault| fault.file == *path);
            loaded.contains_key(path) && !has_fault && !changed.contains(path)
        };
        for (path, resource) in loaded {
            if uses.reached_from([path]).into_iter().all(is_sound) {
                self.resources.state().add_resource(&mut resource.clone());
                contents.uses.copy_links(path, uses);
                contents.tried.insert(path.clone());
                contents.loaded.insert(path.clone(), resource.clone());
            }
        }
    }

    /// Loads the menus and every level, and gives all of their faults.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    pub(crate) fn load_everything(&self) -> Vec<Fault> {
        let groups = match &self.fixed_roots {
            Some(roots) => vec![roots.clone()],
            None => (self.layout.roots)(self),
        };
        groups.iter().flat_map(|roots| self.faults(roots)).collect()
    }

    /// Loads these files and all that they use, as far as they can be.
    fn require(&self, roots: &[String]) {
        let contents = &mut *self.contents.lock();
        if roots.iter().all(|root| contents.tried.contains(root)) {
            return;
        }
        self.follow_links(roots, contents);

        let used = contents.uses.reached_from(roots);
        if let Err(error) = self.check_totals(&used) {
            contents.faults.push(Fault::new(&roots[0], "", error));
            contents.tried.insert(roots[0].clone());
            return;
        }

        let mut used: Vec<_> = used.into_iter().cloned().collect();
        // The pictures have passed by now. They go first, so that it is a model that finds no room.
        used.sort_by_key(|path| !import::integrity::is_picture(path));
        self.load_new_files(used.clone(), contents);

        let loaded = used
            .iter()
            .filter_map(|path| contents.loaded.get_key_value(path));
        let totals = [
            pictures::check_loaded_total(loaded.clone()),
            meshes::check_loaded_total(loaded),
        ];
        for error in totals.into_iter().filter_map(Result::err) {
            contents.faults.push(Fault::new(&roots[0], "", error));
        }
    }

    fn check_totals(&self, paths: &BTreeSet<&String>) -> Result<()> {
        if self.media != Media::Skip {
            pictures::check_total(paths.iter().copied(), &self.io.files)?;
        }
        sounds::check_total(paths.iter().copied(), &self.io.files)
    }

    /// Loads, converts and checks those of these files that have not been tried yet.
    fn load_new_files(&self, files: Vec<String>, contents: &mut Contents) {
        let mut paths = Vec::new();
        let mut ids = Vec::new();
        for path in files {
            if contents.tried.insert(path.clone())
                && let Some(id) = self.catalog.id_of(&path)
            {
                paths.push(path);
                ids.push(id);
            }
        }
        let resources = budget::within(self.media, || polling::load_now(&ids, &self.resources));
        // A prefab is converted before the scenes that hold it, each of which uses more files than it does.
        let mut prefabs_first: Vec<_> = paths.iter().zip(&resources).collect();
        prefabs_first.sort_by_cached_key(|(path, _)| contents.uses.reached_from([*path]).len());
        for (path, resource) in prefabs_first {
            if resource.is_ok() {
                let bytes = self.io.files.get(path).unwrap_or_default();
                (self.steps.migrate)(self.registry, path, bytes, resource);
            }
        }

        let failed_ids = self.failed_ids();
        for (path, resource) in paths.into_iter().zip(resources) {
            let unknown_ids = contents.unknown_ids.remove(&path).unwrap_or_default();
            for id in unknown_ids.intersection(&failed_ids) {
                contents.faults.push(self.lost_link_fault(&path, *id));
            }
            contents.faults.extend(self.faults_in(&path, &resource));
            if resource.is_ok() {
                contents.loaded.insert(path, resource);
            }
        }
    }

    /// Finds all the files that these use, and sets aside those that are unsafe to load.
    fn follow_links(&self, roots: &[String], contents: &mut Contents) {
        let mut new = contents.uses.follow(roots, &self.io.files, &self.catalog);
        contents.unknown_ids.append(&mut new.unknown_ids);

        // A manager that does not know a file's id cannot load it, whichever file links to it.
        let known_ids = self.resources.state().resource_registry.clone();
        for fault in new.faults {
            if let Some(id) = self.catalog.id_of(&fault.file) {
                known_ids.lock().modify().unregister(id);
            }
            contents.tried.insert(fault.file.clone());
            contents.faults.push(fault);
        }
    }

    /// The ids that loaders have asked for in vain.
    fn failed_ids(&self) -> BTreeSet<Uuid> {
        let resources = self.resources.state().resources();
        let failed = resources.iter().filter(|resource| !resource.is_ok());
        let asked_for = failed.filter(|resource| !resource.is_unloaded());
        asked_for.map(UntypedResource::resource_uuid).collect()
    }

    fn lost_link_fault(&self, path: &str, id: Uuid) -> Fault {
        let name = match self.catalog.remembered.get(&id) {
            Some(file) => key(file),
            None => format!("the file with id {id}"),
        };
        let problem = format!(
            "it uses {name}, which is missing; put that back, or remove its use in the editor"
        );
        Fault::new(path, "", problem)
    }

    fn faults_in(&self, path: &str, resource: &UntypedResource) -> Vec<Fault> {
        if let ResourceState::LoadError { error, .. } = &resource.lock().state {
            return vec![Fault::of_file(path, &error.to_string())];
        }
        let Some(model) = resource.try_cast::<Model>() else {
            return Vec::new();
        };
        let model = model.data_ref();
        let graph = &model.get_scene().graph;
        let bytes = self.io.files.get(path).unwrap_or_default();
        let mut found = audit::dropped_scripts(path, bytes, graph);
        found.extend(validation::in_graph(self.registry, path, graph));
        found
    }
}

/// Getting files. Each of these loads what it needs.
impl Library {
    /// Fails with a list of the faults in these files and in all that they use, if there are any.
    pub(crate) fn check_files(&self, roots: &[String]) -> Result<()> {
        Fault::fail_if_any(self.faults(roots))
    }

    fn faults(&self, roots: &[String]) -> Vec<Fault> {
        self.require(roots);
        let mut found = self.contents.lock().faults_from(roots);
        if self.fixed_roots.is_none() {
            for root in roots.iter().filter(|root| self.is_loaded(root)) {
                found.extend((self.layout.lacks)(self, root));
            }
        }
        found
    }

    /// Loads a file of any kind, by a path such as `data/starter/hud.ui`.
    pub fn get<T: TypedResourceData>(&self, path: &str) -> Result<Resource<T>> {
        ensure!(self.io.files.has(path), "{path}: {MISSING}");
        let roots = [path.to_owned()];
        self.require(&roots);

        let loaded = self.contents.lock().loaded.get(path).cloned();
        let Some(resource) = loaded else {
            self.check_files(&roots)?;
            bail!("{path}: the game reads no file of that kind");
        };
        let typed = resource.try_cast();
        typed.with_context(|| format!("{path}: it is of another kind than is needed here"))
    }

    /// A copy of a scene, to play in.
    pub fn scene(&self, path: &str) -> Result<Scene> {
        let model = self.get::<Model>(path)?;
        Ok(copy_of(model.data_ref().get_scene()))
    }

    /// Reads a scene without copying it.
    pub fn inspect<R>(&self, path: &str, read: impl FnOnce(&Graph) -> R) -> Result<R> {
        let model = self.get::<Model>(path)?;
        Ok(read(&model.data_ref().get_scene().graph))
    }

    /// Reads the scripts that menus need from a level, and loads no more of it than that. The graph
    /// may lack every other node, and its links to files may hold only their ids.
    pub(crate) fn inspect_outline<R>(
        &self,
        path: &str,
        read: impl FnOnce(&Graph) -> R,
    ) -> Result<R> {
        match self.outline(path)? {
            Some(outline) => Ok(read(&outline.data_ref().get_scene().graph)),
            None => self.inspect(path, read),
        }
    }

    /// A scene's outline, which is read once. It is `None` if the whole scene is loaded already, or if
    /// an outline cannot stand in for it.
    fn outline(&self, path: &str) -> Result<Option<ModelResource>> {
        let contents = &mut *self.contents.lock();
        if contents.loaded.contains_key(path) {
            return Ok(None);
        }
        if !contents.outlines.contains_key(path) {
            let outliner = Outliner {
                registry: self.registry,
                files: &self.io.files,
                catalog: &self.catalog,
                manager: &self.resources,
                constructors: &self.constructors,
            };
            let wanted = (self.layout.outlined_scripts)(self.registry);
            if let Some(scene) = caught_now(|| outliner.outline(path, &wanted))?? {
                let outline = prefab_of(scene);
                (self.steps.migrate)(self.registry, path, &[], outline.as_ref());
                contents.outlines.insert(path.into(), outline);
            }
        }
        Ok(contents.outlines.get(path).cloned())
    }

    /// The scenes of a game's levels, other than the game's own.
    pub(crate) fn further_levels(&self, game: &str) -> Vec<String> {
        if let Some(scenes) = self.contents.lock().further_levels.get(game) {
            return scenes.clone();
        }
        let scenes = (self.layout.further_levels)(self, game);
        let mut contents = self.contents.lock();
        contents.further_levels.insert(game.into(), scenes.clone());
        scenes
    }
}

/// Asking what is there already. None of these loads anything.
impl Library {
    /// Whether the data holds one game and no other.
    pub(crate) fn is_alone(&self) -> bool {
        self.only.is_some()
    }

    /// Whether this file has been loaded, and that has worked.
    pub fn is_loaded(&self, path: &str) -> bool {
        self.contents.lock().loaded.contains_key(path)
    }

    /// Each file of one kind that has been loaded so far, with its path.
    pub fn all<T: TypedResourceData>(&self) -> Vec<(String, Resource<T>)> {
        let paths: Vec<_> = self.contents.lock().loaded.keys().cloned().collect();
        self.used_by(&paths)
    }

    /// The loaded files of one kind that these lead to, each with its path.
    pub(crate) fn used_by<T: TypedResourceData>(
        &self,
        roots: &[String],
    ) -> Vec<(String, Resource<T>)> {
        let contents = self.contents.lock();
        let mut loaded = Vec::new();
        for path in contents.uses.reached_from(roots) {
            if let Some(resource) = contents.loaded.get(path) {
                loaded.push((path.clone(), resource.clone()));
            }
        }
        // A cast waits for whoever is reading the file, who may in turn be waiting for the contents.
        drop(contents);
        loaded
            .into_iter()
            .filter_map(|(path, resource)| Some((path, resource.try_cast()?)))
            .collect()
    }

    /// These files, and all that their links lead to.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn paths_used_by(&self, roots: &[String]) -> BTreeSet<String> {
        let contents = &mut *self.contents.lock();
        self.follow_links(roots, contents);
        let used = contents.uses.reached_from(roots);
        used.into_iter().cloned().collect()
    }

    /// The path of the file that a link leads to.
    pub(crate) fn path_of(&self, id: Uuid) -> Option<String> {
        self.catalog.ids.get(&id).map(|file| key(file))
    }
}
