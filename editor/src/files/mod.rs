//! Guards the designer's files against the editor's own ways of losing them.
//!
//! - `changes.rs` tells when anything in `data/` has changed, whichever program did it.
//! - This module then gives each file its id, shows new files, and has each tab follow its file.
//! - `moving.rs` takes over the Asset Browser's moves.

mod changes;
mod moving;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::Duration,
};

use arcade::view::{Result, SceneGraph, Uuid};
use fyrox::{
    asset::{
        io::FsResourceIo,
        registry::{RegistryContainer, RegistryContainerExt, ResourceRegistry},
    },
    core::{futures::executor::block_on, log::Log},
    engine::ApplicationLoopController,
    gui::{button::ButtonMessage, searchbar::SearchBar},
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

pub use self::{changes::Changes, moving::Moving};
use crate::widgets;

/// A file manager copies a file and its `.meta` within this time of each other.
const QUIET: Duration = Duration::from_millis(300);

pub struct Files {
    changes: Changes,
    /// Each file's path by its id, as they were after the last change.
    settled: RegistryContainer,
    /// Each tab's file, by the tab's id.
    tabs: BTreeMap<Uuid, (PathBuf, Uuid)>,
}

impl Files {
    /// Call it before the editor writes the registry anew. Until then, that tells each original from any
    /// copy that was made while the editor was closed.
    pub fn new() -> Self {
        let registry = Path::new(ResourceRegistry::DEFAULT_PATH);
        let settled = block_on(RegistryContainer::load_from_file(registry, &FsResourceIo));
        Self {
            changes: Changes::watch(QUIET),
            settled: settled.unwrap_or_default(),
            tabs: BTreeMap::new(),
        }
    }

    fn take_in_changes(&mut self, editor: &Editor) -> Result<()> {
        let resources = &editor.engine.resource_manager;
        let registry = resources.state().resource_registry.clone();
        let mut known = registry.lock().inner().clone();
        let is_resource = |path: &Path| resources.is_supported_resource(path);
        let ids = arcade::editor::settle_ids(Path::new(""), &self.settled, &known, is_resource)?;

        // A file that is gone stays listed, so that `check` can name it.
        known.retain(|_, path| !path.exists());
        known.extend(ids.clone());
        registry.lock().modify().set_container(known);
        resources.state().process_filesystem_events();

        if self.settled != ids {
            self.settled = ids;
            refresh_asset_browser(editor);
        }
        Ok(())
    }

    /// The editor would save a renamed scene under its old name again.
    fn follow_open_files(&mut self, editor: &mut Editor) {
        let registry = editor
            .engine
            .resource_manager
            .state()
            .resource_registry
            .clone();
        let registry = registry.lock();
        for tab in editor.scenes.iter_mut() {
            let Some(path) = &mut tab.path else {
                continue;
            };
            let known = self.tabs.get(&tab.id).filter(|(known, _)| known == path);
            let Some(&(_, id)) = known else {
                if let Some(id) = registry.path_to_uuid(path) {
                    self.tabs.insert(tab.id, (path.clone(), id));
                }
                continue;
            };

            if let Some(new_path) = registry.uuid_to_path_buf(id)
                && new_path != *path
                && !path.exists()
            {
                let settings = &mut *editor.settings;
                if let Some(view) = settings.scene_settings.remove(path) {
                    settings.scene_settings.insert(new_path.clone(), view);
                }
                settings.recent.scenes.retain(|recent| recent != path);
                *path = new_path;
                editor.message_sender.send(Message::ForceSync);
            }
        }
    }
}

impl EditorPlugin for Files {
    fn on_start(&mut self, editor: &mut Editor) {
        Log::verify(self.take_in_changes(editor));
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.changes.take() {
            Log::verify(self.take_in_changes(editor));
        }
        self.follow_open_files(editor);
    }
}

/// Presses the Asset Browser's Refresh, which is the second button in the row with its search bar.
fn refresh_asset_browser(editor: &Editor) {
    let ui = editor.engine.user_interfaces.first();
    if let Some((_, search)) = widgets::find::<SearchBar>(editor.asset_browser.window.to_base(), ui)
        && let Some(&refresh) = ui.node(search.parent()).children().get(1)
    {
        ui.post(refresh, ButtonMessage::Click);
    }
}
