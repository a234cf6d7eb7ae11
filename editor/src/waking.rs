//! Lets another thread wake the editor, which sleeps while nothing happens in its window.
//!
//! The editor has no way to ask for that. But it stays awake while its list of the scenes that are loading
//! has anything in it, so an empty path is put there for a few updates.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU32, Ordering},
    },
};

use fyrox::{
    core::parking_lot::Mutex,
    engine::ApplicationLoopController,
    event_loop::{EventLoop, EventLoopProxy},
    fxhash::FxHashSet,
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

/// It takes this many updates for a change to be laid out and drawn.
const UPDATES: u32 = 4;

static ALARM: OnceLock<Alarm> = OnceLock::new();

struct Alarm {
    loading_scenes: Arc<Mutex<FxHashSet<PathBuf>>>,
    event_loop: Mutex<EventLoopProxy<()>>,
    /// It is changed only while `loading_scenes` is locked.
    updates_left: AtomicU32,
}

/// Has the editor update its plugins and draw, even if it is in the background.
pub fn wake() {
    let Some(alarm) = ALARM.get() else {
        return;
    };
    let mut loading = alarm.loading_scenes.lock();
    loading.insert(PathBuf::new());
    alarm.updates_left.store(UPDATES, Ordering::Relaxed);
    drop(loading);

    // This fails only if the editor is closing.
    let _ = alarm.event_loop.lock().send_event(());
}

/// Lets the editor go back to sleep.
pub struct Waking;

impl Waking {
    pub fn new(editor: &Editor, event_loop: &EventLoop<()>) -> Self {
        ALARM.get_or_init(|| Alarm {
            loading_scenes: editor.loading_scenes.clone(),
            event_loop: event_loop.create_proxy().into(),
            updates_left: AtomicU32::new(0),
        });
        Self
    }
}

impl EditorPlugin for Waking {
    fn on_update(&mut self, _: &mut Editor, _: ApplicationLoopController) {
        let Some(alarm) = ALARM.get() else {
            return;
        };
        let mut loading = alarm.loading_scenes.lock();
        match alarm.updates_left.load(Ordering::Relaxed) {
            0 => {
                loading.remove(Path::new(""));
            }
            left => alarm.updates_left.store(left - 1, Ordering::Relaxed),
        }
    }
}
