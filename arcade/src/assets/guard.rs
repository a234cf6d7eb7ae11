//! Turns the engine's panics into errors.
//!
//! Its loaders panic on some damaged files, and whoever awaits such a file would wait for ever.

use std::{cell::Cell, panic::AssertUnwindSafe, path::PathBuf, sync::Arc};

use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{
            BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, ResourceLoader,
            ResourceLoadersContainer,
        },
        options::BaseImportOptions,
        state::LoadError,
    },
    core::futures::FutureExt,
    resource::curve::loader::CurveLoader,
};

use super::import::integrity;
use crate::engine::*;

const PANICKED: &str = "the engine could not make sense of it";

/// A loader that first looks the file over, and reports a panic as an error.
pub struct Guarded<L>(pub L);

impl<L: ResourceLoader> ResourceLoader for Guarded<L> {
    fn extensions(&self) -> &[&str] {
        self.0.extensions()
    }

    fn data_type_uuid(&self) -> Uuid {
        self.0.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let loading = self.0.load(path.clone(), io.clone());
        Box::pin(async move {
            let bytes = io.load_file(&path).await;
            let bytes = bytes.map_err(|error| LoadError::new(error.to_string()))?;
            integrity::check(&path.to_string_lossy(), &bytes).map_err(LoadError::new)?;
            drop(bytes);

            caught(loading).await.map_err(LoadError::new)?
        })
    }

    fn try_load_import_settings(
        &self,
        path: PathBuf,
        io: Arc<dyn ResourceIo>,
    ) -> BoxedImportOptionsLoaderFuture {
        self.0.try_load_import_settings(path, io)
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        self.0.default_import_options()
    }
}

/// Wraps the manager's loader of this type in `Guarded`.
pub fn guard<L: ResourceLoader>(loaders: &mut ResourceLoadersContainer) {
    // A loader can be taken out only by putting another in its place.
    if let Some(loader) = loaders.try_replace::<L, _>(Guarded(CurveLoader)) {
        loaders.try_replace::<Guarded<CurveLoader>, _>(Guarded(loader));
    }
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, turning a panic into an error that is not printed.
pub async fn caught<T>(work: impl Future<Output = T>) -> Result<T> {
    let mut work = std::pin::pin!(AssertUnwindSafe(work).catch_unwind());
    let polled_quietly = std::future::poll_fn(|context| quietly(|| work.as_mut().poll(context)));
    polled_quietly.await.map_err(|_| anyhow!(PANICKED))
}

/// Like `caught`, for work that does not wait.
pub fn caught_now<T>(work: impl FnOnce() -> T) -> Result<T> {
    let outcome = quietly(|| std::panic::catch_unwind(AssertUnwindSafe(work)));
    outcome.map_err(|_| anyhow!(PANICKED))
}

/// No panic is printed on this thread while `work` runs. It must catch them itself.
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    static HOOK: std::sync::Once = std::sync::Once::new();
    // A browser cannot catch a panic, so there it must be reported.
    if cfg!(panic = "unwind") {
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                if !IS_CATCHING.get() {
                    report(panic);
                }
            }));
        });
    }

    let was_catching = IS_CATCHING.replace(true);
    let outcome = work();
    IS_CATCHING.set(was_catching);
    outcome
}
