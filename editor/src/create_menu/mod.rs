//! Puts the parts of a level at the top of the Create menu, and of the World Viewer's Create Child Node.
//!
//! `parts.rs` builds each part, and `solid.rs` the collider of Make Solid.

mod parts;
mod solid;

use arcade::view::*;
use fyrox::{
    core::log::Log,
    engine::ApplicationLoopController,
    gui::{
        menu::{MenuItem, MenuItemMessage, make_menu_splitter},
        message::UiMessage,
        widget::WidgetMessage,
    },
};
use fyroxed_base::{
    Editor, menu::create_menu_item, plugin::EditorPlugin, world::WorldViewerItemContextMenu,
};

use self::parts::Part;
use crate::open_scene::OpenScene;

/// What one item of a menu does.
#[derive(Clone, Copy)]
enum Errand {
    /// Adds a part near the middle of the view.
    Create(Part),
    /// Adds a part below the selected node.
    CreateChild(Part),
    MakeSolid,
}

impl Errand {
    fn label(self) -> &'static str {
        match self {
            Self::Create(part) | Self::CreateChild(part) => part.name(),
            Self::MakeSolid => "Make Solid",
        }
    }

    fn suits(self, open: &OpenScene) -> bool {
        match self {
            Self::Create(part) | Self::CreateChild(part) => part.suits(open),
            Self::MakeSolid => !open.selection.nodes().is_empty(),
        }
    }
}

#[derive(Default)]
pub struct CreateMenu {
    items: Vec<(Handle<MenuItem>, Errand)>,
}

impl CreateMenu {
    fn add_items(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();

        let mut items = self.part_items(Errand::Create, ui);
        items.push(self.item(Errand::MakeSolid, ui));
        put_first(&items, editor.menu.create_entity_menu.menu, ui);

        // Create Child Node is the first item of the World Viewer's menu.
        let popup = editor.scene_node_context_menu.borrow().menu().handle();
        let is_item = &mut |widget: &UiNode| widget.cast::<MenuItem>().is_some();
        if let Some((create_child, widget)) = ui.find(popup, is_item) {
            let column = widget.parent();
            let items = self.part_items(Errand::CreateChild, ui);
            put_first(&items, create_child.to_variant(), ui);

            let make_solid = self.item(Errand::MakeSolid, ui);
            ui.send(make_solid, WidgetMessage::LinkWith(column));
        }
    }

    /// An item for each main part, and one that opens a menu of the props.
    fn part_items(
        &mut self,
        errand: fn(Part) -> Errand,
        ui: &mut UserInterface,
    ) -> Vec<Handle<MenuItem>> {
        let mut items = Part::MAIN.map(|part| self.item(errand(part), ui)).to_vec();
        let props = Part::PROPS.map(|part| self.item(errand(part), ui)).to_vec();
        items.push(create_menu_item(
            "Prop",
            Uuid::new_v4(),
            props,
            &mut ui.build_ctx(),
        ));
        items
    }

    fn item(&mut self, errand: Errand, ui: &mut UserInterface) -> Handle<MenuItem> {
        let context = &mut ui.build_ctx();
        let item = create_menu_item(errand.label(), Uuid::new_v4(), Vec::new(), context);
        self.items.push((item, errand));
        item
    }

    fn clicked(&self, message: &UiMessage) -> Option<Errand> {
        for &(item, errand) in &self.items {
            if let Some(MenuItemMessage::Click) = message.data_from(item) {
                return Some(errand);
            }
        }
        None
    }
}

impl EditorPlugin for CreateMenu {
    /// The editor sorts its menus in its first update, so ours are added after that.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.items.is_empty() {
            self.add_items(editor);
            self.on_sync_to_model(editor);
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        for &(item, errand) in &self.items {
            let is_enabled = OpenScene::of(editor).is_some_and(|open| errand.suits(&open));
            let ui = editor.engine.user_interfaces.first();
            ui.send(item, WidgetMessage::Enabled(is_enabled));
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let Some(errand) = self.clicked(message) else {
            return;
        };
        let resources = editor.engine.resource_manager.clone();
        let Some(mut open) = OpenScene::of(editor) else {
            return;
        };

        let (part, parent, position) = match errand {
            Errand::MakeSolid => return make_solid(open),
            // A group must not shift what is put in it.
            Errand::Create(Part::Group) => (Part::Group, open.root, Vec3::zeros()),
            Errand::Create(part) => (part, open.root, open.free_ground_in_view()),
            Errand::CreateChild(part) => {
                let selected = open.selection.nodes().first();
                (part, *selected.unwrap_or(&open.root), Vec3::zeros())
            }
        };
        match part.build(open.scene, &resources) {
            Ok(node) => {
                let graph = &mut open.scene.graph;
                graph.link_nodes(node, parent);
                graph[node].local_transform_mut().set_position(position);
                open.name_apart(node);
                open.commit(&format!("Create {}", part.name()), &[node], vec![node]);
            }
            Err(error) => Log::err(format!("{error:#}")),
        }
    }
}

/// Puts items at the top of a menu, with a line below them.
fn put_first(items: &[Handle<MenuItem>], menu: Handle<MenuItem>, ui: &mut UserInterface) {
    let column = ui[menu].panel.to_base();
    let line = make_menu_splitter(&mut ui.build_ctx());
    ui.send(line, WidgetMessage::LinkWithReverse(column));

    for &item in items.iter().rev() {
        ui[menu].items_container.items.insert(0, item);
        ui.send(item, WidgetMessage::LinkWithReverse(column));
    }
}

fn make_solid(open: OpenScene) {
    let props = open.selected_branches();
    let mut colliders = Vec::new();
    for &prop in &props {
        let graph = &mut open.scene.graph;
        match solid::add_collider(graph, prop) {
            Ok(collider) => colliders.push(collider),
            Err(error) => Log::warn(format!("`{}` {error}", graph[prop].name())),
        }
    }
    if !colliders.is_empty() {
        open.commit("Make Solid", &colliders, props);
    }
}
