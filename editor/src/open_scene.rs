//! The scene in the editor's current tab, and the way to add nodes to it so that Undo takes them out again.

use std::path::Path;

use arcade::view::*;
use fyrox::scene::base::{Base, SceneNodeId};
use fyroxed_base::{
    Editor,
    command::CommandGroup,
    message::MessageSender,
    scene::{
        GameScene, Selection,
        commands::{ChangeSelectionCommand, graph::AddModelCommand},
    },
    world::selection::GraphSelection,
};

pub struct OpenScene<'a> {
    /// It also holds the editor's own nodes, such as its camera and its gizmos.
    pub scene: &'a mut Scene,
    /// The top of the designer's nodes.
    pub root: Handle<Node>,
    /// Its file, once it has been saved.
    pub path: Option<&'a Path>,
    pub selection: GraphSelection,
    camera: Handle<Node>,
    sender: &'a MessageSender,
}

impl<'a> OpenScene<'a> {
    /// `None` if the tab holds a `.ui` file, or there is no tab.
    pub fn of(editor: &'a mut Editor) -> Option<Self> {
        let entry = editor.scenes.current_scene_entry_ref();
        let edited = entry.controller.downcast_ref::<GameScene>()?;
        Some(Self {
            scene: &mut editor.engine.scenes[edited.scene],
            root: edited.scene_content_root,
            path: entry.path.as_deref(),
            selection: entry.selection.as_graph().cloned().unwrap_or_default(),
            camera: edited.camera_controller.camera.to_base(),
            sender: &editor.message_sender,
        })
    }

    /// The selected nodes, without those that are below another of them.
    pub fn selected_branches(&self) -> Vec<Handle<Node>> {
        self.selection.root_nodes(&self.scene.graph)
    }

    /// A point near the middle of the viewport, where a new part lands on nothing else, such as the player.
    pub fn free_ground_in_view(&self) -> Vec3 {
        /// The points that are tried are this far apart, in units.
        const STEP: f32 = 3.0;

        let graph = &self.scene.graph;
        let is_taken = |point: Vec3| {
            let mut nodes = graph.traverse_iter(self.root);
            nodes.any(|(_, node)| node.global_position().metric_distance(&point) < STEP / 2.0)
        };
        let middle = self.ground_in_view();
        for up in [0.0, -STEP, STEP] {
            for across in [0.0, STEP, -STEP] {
                let point = middle + Vec3::new(across, 0.0, up);
                if !is_taken(point) {
                    return point;
                }
            }
        }
        middle
    }

    /// The point of the ground in the middle of the viewport, to the nearest unit. It is the
    /// middle of the level if the camera does not look down.
    fn ground_in_view(&self) -> Vec3 {
        /// A camera that looks down less steeply than this sees the ground too far away.
        const LEAST_SLOPE: f32 = 0.1;

        let camera = &self.scene.graph[self.camera];
        let eye = camera.global_position();
        let way = camera.look_vector().normalize();
        if eye.y <= 0.0 || way.y > -LEAST_SLOPE {
            return Vec3::zeros();
        }
        let point = eye - way * (eye.y / way.y);
        // Adding 0 turns -0 into 0, which reads better in the Inspector.
        Vec3::new(point.x.round() + 0.0, 0.0, point.z.round() + 0.0)
    }

    /// Numbers a new node's name if another node has it, as in "Wall 2".
    pub fn name_apart(&mut self, node: Handle<Node>) {
        let graph = &mut self.scene.graph;
        let is_taken = |name: &str| {
            let mut nodes = graph.traverse_iter(self.root);
            nodes.any(|(other, known)| other != node && known.name() == name)
        };

        let mut name = graph[node].name_owned();
        let stem = match name.rsplit_once(' ') {
            Some((stem, last)) if last.parse::<u32>().is_ok() => stem.to_owned(),
            _ => name.clone(),
        };
        let mut number = 1;
        while is_taken(&name) {
            number += 1;
            name = format!("{stem} {number}");
        }
        graph[node].set_name(name);
    }

    /// Makes one step of the editor's history out of branches that have just been put in the scene,
    /// and selects these nodes.
    pub fn commit(self, step: &str, branches: &[Handle<Node>], selected: Vec<Handle<Node>>) {
        let graph = &mut self.scene.graph;
        let mut commands = CommandGroup::default().with_custom_name(step);
        for &top in branches {
            give_new_ids(graph, top);
            // Only a command may change the scene, so the branch is taken out for one to put back.
            commands.push(AddModelCommand::new(graph.take_reserve_sub_graph(top)));
        }
        let selection = Selection::new(GraphSelection::from_list(selected));
        commands.push(ChangeSelectionCommand::new(selection));
        self.sender.do_command(commands);
    }
}

/// Replays know a node by its id, and the engine gives a copy the id of its original.
fn give_new_ids(graph: &mut Graph, top: Handle<Node>) {
    let nodes: Vec<_> = graph.traverse_handle_iter(top).collect();
    for node in nodes {
        let base: &mut Base = &mut graph[node];
        let id = Box::new(SceneNodeId(Uuid::new_v4()));
        base.set_field("instance_id", id, &mut |_| {});
    }
}

/// Each node that a value links to, however deep in its groups, choices and lists.
pub fn links_in(value: &dyn Reflect) -> Vec<Handle<Node>> {
    let mut links = Vec::new();
    let mut note = |field: &dyn Reflect| {
        field.downcast_ref::<Handle<Node>>(&mut |link| {
            if let Some(&link) = link
                && link.is_some()
                && !links.contains(&link)
            {
                links.push(link);
            }
        });
    };
    let files = std::any::TypeId::of::<fyrox::asset::untyped::UntypedResource>();
    value.apply_recursively(&mut note, &[files]);
    links
}
