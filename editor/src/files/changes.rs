//! Tells a plugin that something in `data/` has changed, once that has come to rest.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::channel,
    },
    time::Duration,
};

use fyrox::core::notify::RecommendedWatcher;

use crate::waking::wake;

pub struct Changes {
    has_changed: Arc<AtomicBool>,
    _watcher: Option<RecommendedWatcher>,
}

impl Changes {
    /// A change counts once no other has followed it for the time `quiet`.
    pub fn watch(quiet: Duration) -> Self {
        let (sender, events) = channel();
        let watcher = arcade::editor::on_change(Path::new("data"), move || {
            // This fails only if the editor is closing.
            let _ = sender.send(());
        });

        let has_changed = Arc::<AtomicBool>::default();
        let flag = has_changed.clone();
        std::thread::spawn(move || {
            while events.recv().is_ok() {
                while events.recv_timeout(quiet).is_ok() {}
                flag.store(true, Ordering::Relaxed);
                wake();
            }
        });
        Self {
            has_changed,
            _watcher: watcher,
        }
    }

    /// Whether there has been a change since the last call.
    pub fn take(&self) -> bool {
        self.has_changed.swap(false, Ordering::Relaxed)
    }
}
