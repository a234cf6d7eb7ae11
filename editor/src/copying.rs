//! Copies nodes with their links intact, for Paste and for Save Node(s) As Prefab.
//!
//! The editor's own copy renumbers the nodes and not the links that lead out of them, so a pasted trigger
//! may open a part of itself in place of its door. Here a link between copied nodes leads to the
//! copy, and any other stays as it was.

use std::{any::TypeId, collections::HashMap, path::Path};

use arcade::view::*;
use fyrox::{
    asset::untyped::UntypedResource,
    core::log::Log,
    engine::ApplicationLoopController,
    graph::NodeHandleMap,
    gui::{
        file_browser::FileSelectorMessage, key::HotKey, menu::MenuItemMessage, message::UiMessage,
        widget::WidgetMessage,
    },
};
use fyroxed_base::{
    Editor, Message, menu::edit::EditMenu, plugin::EditorPlugin, scene::GameScene,
    world::menu::SceneNodeContextMenu,
};

use crate::open_scene::{OpenScene, links_in};

#[derive(Default)]
pub struct Copying {
    /// What was last copied in each tab, by the tab's id.
    clipboards: HashMap<Uuid, Clipboard>,
    /// The file that the editor is about to save the selection in.
    prefab_path: Option<std::path::PathBuf>,
}

struct Clipboard {
    /// The copied nodes, under the handles that they have in their scene.
    graph: Graph,
    branches: Vec<Branch>,
}

struct Branch {
    top: Handle<Node>,
    parent: Handle<Node>,
}

enum Request {
    Copy,
    /// Pastes each branch beside its original.
    Paste,
    PasteAsChild,
}

impl Request {
    fn of(message: &UiMessage, editor: &Editor) -> Option<Self> {
        let ui = editor.engine.user_interfaces.first();
        if let Some(MenuItemMessage::Click) = message.data() {
            return match ui.try_get_node(message.destination()).ok()?.id {
                EditMenu::COPY | SceneNodeContextMenu::COPY => Some(Self::Copy),
                EditMenu::PASTE => Some(Self::Paste),
                SceneNodeContextMenu::PASTE_AS_CHILD => Some(Self::PasteAsChild),
                _ => None,
            };
        }

        let &WidgetMessage::KeyDown(code) = message.data()? else {
            return None;
        };
        let modifiers = ui.keyboard_modifiers();
        let key = HotKey::Some { code, modifiers };
        let bindings = &editor.settings.key_bindings;
        if message.handled() {
            None
        } else if key == bindings.copy_selection {
            Some(Self::Copy)
        } else if key == bindings.paste {
            Some(Self::Paste)
        } else {
            None
        }
    }
}

impl EditorPlugin for Copying {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        keep_in_data(message);
        let Some(request) = Request::of(message, editor) else {
            return;
        };
        let tab = editor.scenes.current_scene_entry_ref().id;
        let no_item = editor.engine.user_interfaces.first().root();
        let Some(open) = OpenScene::of(editor) else {
            return;
        };
        // The editor's own copying hears of the message after this, and must find nothing to do.
        message.set_handled(true);
        message.destination = no_item;

        let parent = match request {
            Request::Copy => {
                if let Some(clipboard) = Clipboard::of(&open) {
                    self.clipboards.insert(tab, clipboard);
                    enable_paste_as_child(editor);
                }
                return;
            }
            Request::Paste => None,
            Request::PasteAsChild => open.selection.nodes().first().copied(),
        };
        if let Some(clipboard) = self.clipboards.get(&tab) {
            clipboard.paste(open, parent);
        }
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        if let Message::SaveSelectionAsPrefab(path) = message {
            self.prefab_path = Some(path.clone());
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(path) = self.prefab_path.take()
            && let Some(open) = OpenScene::of(editor)
            && let [top] = open.selected_branches()[..]
            && let Err(error) = save_as_prefab(open.scene, top, &path)
        {
            Log::err(format!("{} was not saved: {error}", path.display()));
        }
    }
}

impl Clipboard {
    /// `None` if nothing is selected.
    fn of(open: &OpenScene) -> Option<Self> {
        let scene = &open.scene.graph;
        let mut graph = Graph::default();
        let mut branches = Vec::new();
        // With this as their root, the branches stay apart from each other.
        graph.add_node_at_handle(scene.copy_single_node(scene.get_root()), scene.get_root());
        for top in open.selected_branches() {
            copy_branch(scene, top, &mut graph, true);
            let parent = scene[top].parent();
            branches.push(Branch { top, parent });
        }
        (!branches.is_empty()).then_some(Self { graph, branches })
    }

    /// With no parent given, each copy gets its original's.
    fn paste(&self, mut open: OpenScene, parent: Option<Handle<Node>>) {
        let mut copies = NodeHandleMap::default();
        let mut tops = Vec::new();
        for branch in &self.branches {
            let graph = &mut open.scene.graph;
            let parent = parent.unwrap_or(branch.parent);
            let is_in_level = graph.traverse_handle_iter(open.root).any(|it| it == parent);

            let (top, map) = copy_branch(&self.graph, branch.top, graph, false);
            for (original, copy) in map.into_inner() {
                copies.insert(original, copy);
            }
            graph.link_nodes(top, if is_in_level { parent } else { open.root });
            open.name_apart(top);
            tops.push(top);
        }

        // The links inside each branch have been changed. Those from one branch to another have not.
        for &copy in copies.inner().values() {
            relink(&mut open.scene.graph[copy], &copies);
        }
        open.commit("Paste", &tops, tops.clone());
    }
}

/// That item is enabled only while the editor's own clipboard has something in it.
fn enable_paste_as_child(editor: &mut Editor) {
    let entry = editor.scenes.current_scene_entry_mut();
    if let Some(selection) = entry.selection.as_graph()
        && let Some(edited) = entry.controller.downcast_mut::<GameScene>()
    {
        let clipboard = &mut edited.clipboard;
        quietly(|| clipboard.fill_from_selection(selection, edited.scene, &editor.engine));
    }
}

/// The dialog of Save Node(s) As Prefab shows `data/`, but until a folder is clicked it saves beside that.
fn keep_in_data(message: &mut UiMessage) {
    if let Some(FileSelectorMessage::Commit(path)) = message.data()
        && path.extension().is_some_and(|extension| extension == "rgs")
        && let Ok(typed) = path.strip_prefix(".")
        && !typed.starts_with("data")
    {
        let path = Path::new("data").join(typed);
        message.data = Box::new(FileSelectorMessage::Commit(path));
    }
}

/// Writes over the editor's own prefab, in which the node is not the root, keeps its place in the
/// level, and has links that lead anywhere.
fn save_as_prefab(level: &Scene, top: Handle<Node>, path: &Path) -> Result<()> {
    let inside: Vec<_> = level.graph.traverse_handle_iter(top).collect();
    let mut cut_links = NodeHandleMap::default();
    for &node in &inside {
        for link in links_in(&level.graph[node]) {
            if !inside.contains(&link) {
                cut_links.insert(link, Handle::NONE);
                Log::warn(format!(
                    "A prefab cannot link to the rest of a level, so a link of `{}` is unset in it.",
                    level.graph[node].name()
                ));
            }
        }
    }

    let mut cut = |_, node: &mut Node| relink(node, &cut_links);
    let (mut prefab, _) = level.clone_ex(top, false, &mut |_, _| true, &mut cut, &mut |_, _, _| {});
    let root = prefab.graph.get_root();
    let transform = prefab.graph[root].local_transform_mut();
    let height = transform.position().y;
    transform.set_position(Vec3::y() * height);

    let mut visitor = Visitor::new();
    prefab.save("Scene", &mut visitor)?;
    Ok(visitor.save_ascii_to_file(path)?)
}

/// Returns the copy of `top`, and the copy of each node.
fn copy_branch(
    from: &Graph,
    top: Handle<Node>,
    to: &mut Graph,
    keeps_handles: bool,
) -> (Handle<Node>, NodeHandleMap<Node>) {
    let all = &mut |_, _: &Node| true;
    quietly(|| {
        from.copy_node(
            top,
            to,
            keeps_handles,
            all,
            &mut |_, _| {},
            &mut |_, _, _| {},
        )
    })
}

/// Changes those of a node's links that are in the map.
fn relink(node: &mut Node, map: &NodeHandleMap<Node>) {
    quietly(|| map.remap_handles(node, &[TypeId::of::<UntypedResource>()]));
}

/// The engine warns of each link that it leaves as it was, though that is what a copy should do.
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let was_warning = Log::is_logging_warning();
    Log::set_log_warning(false);
    let result = work();
    Log::set_log_warning(was_warning);
    result
}
