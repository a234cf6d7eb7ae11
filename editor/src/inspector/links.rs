//! Words the links to nodes, and shortens the list that a link's green dot opens.
//!
//! Both go by the field's tooltip. One that says "the Counter script" lists only the counters, and one
//! that says "With none, it is this node." shows "(this node)" while it is unset.

use std::sync::Arc;

use arcade::view::{
    logic::{Counter, Pickup, Trigger},
    *,
};
use fyrox::{
    core::parking_lot::Mutex,
    engine::ApplicationLoopController,
    gui::{
        style::{Style, resource::StyleResourceExt},
        text::{Text, TextMessage},
        widget::WidgetMessage,
    },
    scene::collider::Collider,
};
use fyroxed_base::{
    Editor, Message,
    plugin::EditorPlugin,
    plugins::inspector::editors::handle::HandlePropertyEditorHierarchyMessage,
    scene::{GameScene, selector::HierarchyNode},
};

/// What a link's tooltip tells of it.
#[derive(Clone)]
pub struct Hint {
    wanted: Wanted,
    /// What it means when it is unset, if it may be.
    when_unset: Option<String>,
}

/// The nodes that a link can lead to.
#[derive(Clone, Copy)]
enum Wanted {
    /// Those with the script of this id.
    Script(Uuid),
    Zone,
    /// Those that a designer has placed. This leaves out sounds, and the meshes inside a prefab's instance.
    Placed,
    Any,
}

impl Hint {
    pub fn of(field: &FieldMetadata) -> Self {
        let tooltip = field.doc.split_whitespace().collect::<Vec<_>>().join(" ");
        let names = |script: &str| tooltip.contains(&format!(" the {script} script"));
        let mut scripts = game::REGISTRY.scripts.iter();
        // The engine calls a field of a choice `Variant@field`. Those are the links of level logic.
        let is_in_a_choice = field.name.contains('@');

        let wanted = if let Some(script) = scripts.find(|script| names(script.listed_as)) {
            Wanted::Script(script.uuid)
        } else if tooltip.starts_with("A Collider with Is Sensor") {
            Wanted::Zone
        } else if is_in_a_choice {
            Wanted::Placed
        } else {
            Wanted::Any
        };
        let when_unset = tooltip.split_once("With none, ").map(|(_, rest)| {
            let clause = rest.split(['.', ',']).next().unwrap_or(rest);
            clause.trim_start_matches("it is ").to_owned()
        });
        Self { wanted, when_unset }
    }

    pub fn attach(self, widget: &mut UiNode) {
        widget.user_data = Some(Arc::new(Mutex::new(self)));
    }

    fn on(widget: Handle<UiNode>, ui: &UserInterface) -> Option<Self> {
        ui.try_get_node(widget).ok()?.user_data_cloned()
    }
}

/// The editor answers a link's widget after its plugins have heard the question. So the questions are
/// kept until then, and answered again.
#[derive(Default)]
pub struct Links {
    /// The widgets that have asked for the name of a node.
    to_word: Vec<(Handle<UiNode>, Handle<Node>)>,
    /// The widget that has asked for the list of nodes.
    to_list: Option<Handle<UiNode>>,
}

impl EditorPlugin for Links {
    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        match *message {
            Message::SyncNodeHandleName { view, handle } => {
                self.to_word.push((view, handle.into()));
            }
            Message::ProvideSceneHierarchy { view } => self.to_list = Some(view),
            _ => {}
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let to_word = std::mem::take(&mut self.to_word);
        let to_list = self.to_list.take();
        let entry = editor.scenes.current_scene_entry_ref();
        let Some(edited) = entry.controller.downcast_ref::<GameScene>() else {
            return;
        };
        let graph = &editor.engine.scenes[edited.scene].graph;
        let ui = editor.engine.user_interfaces.first();

        let selected = entry.selection.as_graph().and_then(|it| it.nodes().first());
        let owner = selected.and_then(|node| graph.try_get_node(*node).ok());
        for (widget, link) in to_word {
            word(widget, link, owner, graph, ui);
        }
        if let Some(widget) = to_list
            && let Some(hint) = Hint::on(widget, ui)
        {
            let root = edited.scene_content_root;
            let mut list = HierarchyNode::from_scene_node(root, Handle::NONE, graph);
            prune(&mut list, hint.wanted, graph);
            // What the designer has added comes after the game's own nodes, and is most often wanted.
            list.children.reverse();
            ui.send(widget, HandlePropertyEditorHierarchyMessage(list));
        }
    }
}

/// Shows the linked node's name without its number, or what an unset link means. The link is a field of
/// the `owner`.
fn word(
    widget: Handle<UiNode>,
    link: Handle<Node>,
    owner: Option<&Node>,
    graph: &Graph,
    ui: &UserInterface,
) {
    let Some(hint) = Hint::on(widget, ui) else {
        return;
    };
    let owner_suits = owner.is_none_or(|owner| match hint.wanted {
        Wanted::Script(id) => owner.scripts().any(|script| script.id() == id),
        _ => true,
    });
    let meaning = hint
        .when_unset
        .filter(|it| owner_suits || it != "this node");
    let (words, brush) = match (graph.try_get_node(link), meaning) {
        (Ok(node), _) => (node.name_owned(), Style::BRUSH_TEXT),
        _ if link.is_some() => ("Deleted".into(), Style::BRUSH_ERROR),
        (_, Some(meaning)) => (format!("({meaning})"), Style::BRUSH_LIGHTEST),
        (_, None) => ("Unassigned".into(), Style::BRUSH_WARNING),
    };
    if let Some((text, _)) = ui.find(widget, &mut |part| part.cast::<Text>().is_some()) {
        ui.send(text, TextMessage::Text(words));
        ui.send(text, WidgetMessage::Foreground(ui.style.property(brush)));
    }
}

/// Leaves the wanted nodes and those above them, and says whether that is any.
fn prune(row: &mut HierarchyNode, wanted: Wanted, graph: &Graph) -> bool {
    row.children.retain_mut(|child| prune(child, wanted, graph));
    let node = &graph[Handle::<Node>::from(row.handle)];
    row.inner_type_name = kind_of(node).unwrap_or("node").into();

    let is_wanted = match wanted {
        Wanted::Script(id) => node.scripts().any(|script| script.id() == id),
        Wanted::Zone => node.cast::<Collider>().is_some_and(Collider::is_sensor),
        Wanted::Placed => {
            let is_inside_instance = node.resource().is_some() && !node.is_resource_instance_root();
            let is_effect = node.has_script::<Sound>() || node.has_script::<Sparks>();
            kind_of(node).is_some() || !(is_inside_instance || is_effect)
        }
        Wanted::Any => true,
    };
    is_wanted || !row.children.is_empty()
}

/// What a node is to level logic, if anything.
fn kind_of(node: &Node) -> Option<&'static str> {
    match node.cast::<Collider>() {
        Some(collider) if collider.is_sensor() => Some("zone"),
        Some(_) => Some("obstacle"),
        None if node.has_script::<Pickup>() => Some("pickup"),
        None if node.has_script::<Counter>() => Some("counter"),
        None if node.has_script::<Trigger>() => Some("trigger"),
        None => None,
    }
}
