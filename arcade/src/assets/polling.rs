//! Loads files here and now, on this thread.
//!
//! The engine would load each in a task of its own. A browser runs no task until the frame ends, yet a
//! game is loaded in the frame in which the player picks it. The files are all at hand, so the loaders
//! only ever wait for each other, and polling them in turn finishes them all.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    task::{Context, Poll, Waker},
};

use fyrox::asset::{
    Resource, ResourceData, TypedResourceData,
    loader::{BoxedLoaderFuture, LoaderPayload},
    manager::ResourceManager,
    state::{ResourceDataWrapper, ResourceState},
    untyped::{ResourceKind, UntypedResource},
};

use super::budget;
use crate::engine::*;

/// Loads the files with these ids, and gives them in the same order. One that fails holds its error.
pub fn load_now(ids: &[Uuid], manager: &ResourceManager) -> Vec<UntypedResource> {
    let wanted: Vec<_> = ids.iter().map(|id| reserve(*id, manager)).collect();
    let mut loads = Loads {
        manager,
        started: BTreeSet::new(),
        running: Vec::new(),
    };
    loads.start(&wanted);
    while !loads.running.is_empty() {
        if loads.poll_each() {
            continue;
        }
        // A loader has asked for a file that no link names, such as a model's texture.
        let all = manager.state().resources();
        if !loads.start(&all) {
            loads.wait();
        }
    }
    wanted
}

/// Asks for a file on behalf of a loader. Inside `load_now` no task is started, and `load_now` loads the
/// file itself.
pub fn request<T: TypedResourceData>(manager: &ResourceManager, file: &Path) -> Resource<T> {
    let known_ids = manager.state().resource_registry.clone();
    let id = known_ids.lock().path_to_uuid(file);
    if let Some(id) = id
        && budget::is_counting()
    {
        reserve(id, manager);
    }
    manager.request(file)
}

/// The manager's entry for a file. It starts no task for a file that it has an entry for.
fn reserve(id: Uuid, manager: &ResourceManager) -> UntypedResource {
    let mut resource = UntypedResource::new_pending(id, ResourceKind::External);
    manager.state().add_resource(&mut resource);
    resource
}

/// What a loader has made. The engine lets only its own tasks take that out.
fn unwrap_payload(payload: LoaderPayload) -> Box<dyn ResourceData> {
    // SAFETY: in the engine's pinned version, a payload's only field is this box. `transmute` checks
    // that the two are of one size, which leaves the field no other place than the start.
    unsafe { std::mem::transmute::<LoaderPayload, Box<dyn ResourceData>>(payload) }
}

struct Load {
    resource: UntypedResource,
    path: PathBuf,
    future: BoxedLoaderFuture,
}

struct Loads<'a> {
    manager: &'a ResourceManager,
    started: BTreeSet<Uuid>,
    running: Vec<Load>,
}

impl Loads<'_> {
    /// Starts on those that are waiting to be loaded, and says whether there was any.
    fn start(&mut self, resources: &[UntypedResource]) -> bool {
        let before = self.started.len();
        for resource in resources {
            if resource.is_loading() && self.started.insert(resource.resource_uuid()) {
                self.start_one(resource.clone());
            }
        }
        self.started.len() > before
    }

    fn start_one(&mut self, mut resource: UntypedResource) {
        let Some(path) = self.manager.resource_path(&resource) else {
            return resource.commit_error(PathBuf::new(), "no file has its id".to_owned());
        };
        let io = self.manager.resource_io();
        let loaders = self.manager.state().loaders.clone();
        let loaders = loaders.lock();
        let Some(loader) = loaders.loader_for(&path) else {
            return resource.commit_error(path, "no loader reads its kind of file".to_owned());
        };
        self.running.push(Load {
            future: loader.load(path.clone(), io),
            resource,
            path,
        });
    }

    /// Lets each loader go on as far as it can, and says whether any has finished.
    fn poll_each(&mut self) -> bool {
        let before = self.running.len();
        let mut context = Context::from_waker(Waker::noop());
        self.running
            .retain_mut(|load| match load.future.as_mut().poll(&mut context) {
                Poll::Pending => true,
                Poll::Ready(Ok(payload)) => {
                    let data = ResourceDataWrapper(unwrap_payload(payload));
                    load.resource.commit(ResourceState::Ok { data });
                    false
                }
                Poll::Ready(Err(error)) => {
                    load.resource.commit_error(load.path.clone(), error);
                    false
                }
            });
        self.running.len() < before
    }

    /// Gives the engine's tasks time, when every loader is waiting for one. A browser has no other
    /// thread to run those, so there the loads fail.
    fn wait(&mut self) {
        if cfg!(target_arch = "wasm32") {
            for mut load in self.running.drain(..) {
                let problem = "it cannot be loaded in a browser; export it in another format";
                load.resource.commit_error(load.path, problem.to_owned());
            }
        } else {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }
}
