//! The engine's loaders panic on some damaged files, and whoever awaits the file then waits for ever.

use std::{path::PathBuf, sync::Arc};

use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, ResourceLoader, ResourceLoadersContainer},
        state::LoadError,
    },
    core::futures::FutureExt,
    resource::curve::loader::CurveLoader,
};

use super::import::integrity;
use crate::engine::*;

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
            let bytes = io
                .load_file(&path)
                .await
                .map_err(|error| LoadError::new(error.to_string()))?;
            integrity::check(&path.to_string_lossy(), &bytes).map_err(LoadError::new)?;
            caught(loading)
                .await
                .unwrap_or_else(|error| Err(LoadError::new(error)))
        })
    }
}

pub fn guard<L: ResourceLoader>(loaders: &mut ResourceLoadersContainer) {
    // A loader can be taken out only by putting another in its place.
    if let Some(loader) = loaders.try_replace::<L, _>(Guarded(CurveLoader)) {
        loaders.try_replace::<Guarded<CurveLoader>, _>(Guarded(loader));
    }
}

thread_local! {
    static IS_CATCHING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Runs `work`, turning a panic into an error that is not printed.
pub async fn caught<T>(work: impl Future<Output = T>) -> Result<T> {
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
    let mut work = std::pin::pin!(std::panic::AssertUnwindSafe(work).catch_unwind());
    let quietly = std::future::poll_fn(|context| {
        let outer = IS_CATCHING.replace(true);
        let poll = work.as_mut().poll(context);
        IS_CATCHING.set(outer);
        poll
    });
    quietly
        .await
        .map_err(|_| anyhow!("the engine could not make sense of it"))
}
