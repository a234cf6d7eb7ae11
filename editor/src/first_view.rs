//! How the editor looks until the designer changes it: its panels, a scene's camera, and the World Viewer's folds.

use std::collections::hash_map::Entry;

use arcade::view::*;
use fyrox::{
    engine::ApplicationLoopController,
    gui::{
        Orientation,
        dock::{
            DockingManagerMessage,
            config::{
                DockingManagerLayoutDescriptor, MultiWindowDescriptor, SplitTilesDescriptor,
                TileContentDescriptor, TileDescriptor,
            },
        },
        tree::{TreeExpansionStrategy, TreeMessage},
    },
};
use fyroxed_base::{
    Editor, Message,
    plugin::EditorPlugin,
    settings::scene::{NodeInfo, SceneSettings},
    world::item::SceneItem,
};

use crate::{check_panel, open_scene::OpenScene, waking::wake};

/// A scene's nodes have their places, and the viewport its size, this many updates after it has opened.
const SETTLING_UPDATES: u32 = 2;

#[derive(Default)]
pub struct FirstView {
    /// The updates until the camera is to frame a prefab that has been opened for the first time.
    frames_in: Option<u32>,
    /// The instances that are new to the scene. The World Viewer may have made their rows already.
    to_fold: Vec<Handle<Node>>,
}

impl FirstView {
    fn frame_new_prefab(&mut self, editor: &mut Editor) {
        let Some(updates) = self.frames_in else {
            return;
        };
        self.frames_in = updates.checked_sub(1);
        if updates == 0
            && let Some(open) = OpenScene::of(editor)
        {
            let root = open.root;
            editor.message_sender.send(Message::FocusObject(root));
        }
        wake();
    }
}

impl EditorPlugin for FirstView {
    fn on_start(&mut self, editor: &mut Editor) {
        editor.default_layout.root_tile_descriptor = Some(panels());
        // A layout that was saved in an earlier release has no place for the Check panel.
        let saved = &mut editor.settings.windows.layout;
        saved.take_if(|layout| !has_check_panel(layout));
        if saved.is_none() {
            let layout = DockingManagerMessage::Layout(editor.default_layout.clone());
            let ui = editor.engine.user_interfaces.first();
            ui.send(editor.docking_manager, layout);
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        let Message::AddScene { scene, path } = message else {
            return;
        };
        if editor.settings.scene_settings.contains_key(path) {
            return;
        }
        let settings = if scene.graph.only::<Poster>().is_some() {
            level_settings(&scene.graph)
        } else {
            self.frames_in = Some(SETTLING_UPDATES);
            prefab_settings()
        };
        editor
            .settings
            .scene_settings
            .insert(path.clone(), settings);
    }

    /// Folds each instance of a prefab that has not been folded or unfolded before.
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let Some(open) = OpenScene::of(editor) else {
            return;
        };
        let Some(path) = open.path.map(ToOwned::to_owned) else {
            return;
        };
        let mut instances = Vec::new();
        for (handle, node) in open.scene.graph.traverse_iter(open.root) {
            if node.is_resource_instance_root() && handle != open.root {
                instances.push(handle);
            }
        }

        let settings = editor.settings.scene_settings.entry(path).or_default();
        for instance in instances {
            if let Entry::Vacant(unknown) = settings.node_infos.entry(instance.into()) {
                unknown.insert(FOLDED);
                self.to_fold.push(instance);
            }
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.frame_new_prefab(editor);
        let instances = std::mem::take(&mut self.to_fold);
        if instances.is_empty() {
            return;
        }
        let ui = editor.engine.user_interfaces.first();
        for (handle, widget) in ui.traverse_iter(editor.world_viewer.window) {
            if let Some(row) = widget.cast::<SceneItem>()
                && instances.contains(&row.entity_handle.into())
            {
                let fold = TreeMessage::Expand {
                    expand: false,
                    expansion_strategy: TreeExpansionStrategy::Direct,
                };
                ui.send(handle, fold);
            }
        }
    }
}

const FOLDED: NodeInfo = NodeInfo { is_expanded: false };

/// A level is first seen from above and in front, as a player sees it, with its groups of nodes folded.
fn level_settings(graph: &Graph) -> SceneSettings {
    let mut settings = SceneSettings::default();
    let camera = &mut settings.camera_settings;
    camera.position = Vec3::new(0.0, 16.0, 10.0);
    camera.yaw = std::f32::consts::PI;
    camera.pitch = 1.0;

    for &group in graph[graph.get_root()].children() {
        if !graph[group].children().is_empty() {
            settings.node_infos.insert(group.into(), FOLDED);
        }
    }
    settings
}

/// A prefab is first seen from above, and a little from the side.
fn prefab_settings() -> SceneSettings {
    let mut settings = SceneSettings::default();
    settings.camera_settings.yaw = std::f32::consts::PI + 0.5;
    settings.camera_settings.pitch = 0.7;
    settings
}

fn has_check_panel(layout: &DockingManagerLayoutDescriptor) -> bool {
    let mut floating = layout.floating_windows.iter();
    layout.has_window(check_panel::NAME)
        || floating.any(|window| window.name.as_str() == check_panel::NAME)
}

/// The Inspector has the window's whole height, since a trigger is a long list of fields.
fn panels() -> TileDescriptor {
    use Orientation::{Horizontal, Vertical};

    let tabs = [
        "AssetBrowser",
        "LogPanel",
        "CommandStackPanel",
        "AudioPanel",
    ];
    let tabs = TileDescriptor {
        content: TileContentDescriptor::MultiWindow(MultiWindowDescriptor {
            index: 0,
            names: tabs.map(Into::into).to_vec(),
        }),
    };
    let scene = split(
        Horizontal,
        0.25,
        panel("WorldOutliner"),
        panel("SceneViewer"),
    );
    let bottom = split(Horizontal, 0.62, tabs, panel(check_panel::NAME));
    let left = split(Vertical, 0.75, scene, bottom);
    split(Horizontal, 0.7, left, panel("Inspector"))
}

fn panel(name: &str) -> TileDescriptor {
    TileDescriptor {
        content: TileContentDescriptor::Window(name.into()),
    }
}

/// Two tiles, of which the first has this share of the room.
fn split(
    orientation: Orientation,
    share: f32,
    first: TileDescriptor,
    second: TileDescriptor,
) -> TileDescriptor {
    TileDescriptor {
        content: TileContentDescriptor::SplitTiles(SplitTilesDescriptor {
            splitter: share,
            orientation,
            children: [Box::new(first), Box::new(second)],
        }),
    }
}
