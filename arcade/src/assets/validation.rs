//! Finds the faults in a loaded scene or interface.
//!
//! A `Validator` visits each node. It holds every script's fields to their ranges, and requires its links
//! to lead to what their types say. A script with further demands implements `Validate`.

use std::{cell::OnceCell, fmt};

use fyrox::scene::{
    animation::prelude::{Animation, AnimationPlayer, ValueBinding},
    sound::Sound,
};

use super::{
    faults::Fault,
    link::Widgets,
    node_names::NodeNames,
    nodes::Nodes,
    registry::{Registry, ScriptType, script_role},
    tuning::{self, Leaf},
};
use crate::engine::*;

/// A script with demands beyond its fields' ranges and links, which are checked for every script.
pub trait Validate {
    /// Reports what is wrong with this script, as the scene loads.
    fn validate(&self, validator: &mut Validator);
}

script_role!(Validate);

/// Collects what is wrong with one node.
pub struct Validator<'a> {
    /// The scene that the node is in.
    pub graph: &'a Graph,
    /// Every kind of script and field.
    pub registry: &'a Registry,
    /// The node that is being checked.
    pub node: &'a Node,
    /// Whether the rule scripts have a replay's values. The other nodes are then today's, and play no
    /// part in the run, so the two must not be held against each other.
    pub is_replay: bool,
    file: &'a str,
    /// They are worked out at the first fault.
    names: &'a OnceCell<NodeNames>,
    faults: &'a mut Vec<Fault>,
}

impl Validator<'_> {
    /// Reports a fault in one of this node's fields.
    pub fn add(&mut self, field: &str, problem: impl fmt::Display) {
        self.add_at(self.node, field, problem);
    }

    /// Reports a fault in another node's field.
    pub fn add_at(&mut self, node: &Node, field: &str, problem: impl fmt::Display) {
        let graph = self.graph;
        let mut name = node.name();
        // A run's scene is in no file, and the instances in its pools are told of as one.
        if !self.file.is_empty() {
            let names = || NodeNames::below(graph.get_root(), graph);
            name = self.names.get_or_init(names).of(node.handle());
        }
        let place = format!("{name}.{field}");
        self.faults.push(Fault::new(self.file, &place, problem));
    }

    /// Reports a fault unless the condition holds.
    pub fn require(&mut self, holds: bool, field: &str, problem: &str) {
        if !holds {
            self.add(field, problem);
        }
    }

    /// Requires a script of type `T`, which the editor lists as `script`, on a linked node. It is for a field that
    /// is a plain handle, since a `Link` is checked by itself.
    pub fn link<T: ScriptTrait>(&mut self, field: &str, node: Handle<Node>, script: &str) {
        if self.graph.is_valid_handle(node) && self.graph.script::<T>(node).is_none() {
            self.add(field, lacks_script("the linked node", script));
        }
    }

    fn check_node(&mut self) {
        let node = self.node;
        let matrix = node.local_transform().matrix();
        if !matrix.iter().all(|number| number.is_finite()) {
            self.add(
                "transform",
                "holds a number that is not finite; type it anew",
            );
        }

        let has_lost_prefab = node.resource().is_some_and(|prefab| !prefab.is_ok());
        if has_lost_prefab && node.is_resource_instance_root() {
            let problem = "its prefab is missing or damaged; restore that, or delete this node";
            self.add("resource", problem);
        }

        if let Some(sound) = node.cast::<Sound>()
            && !(0.0..1e9).contains(&sound.playback_time())
        {
            self.add("playback_time", "it is no time in the sound; set it to 0");
        }

        if let Some(player) = node.cast::<AnimationPlayer>() {
            for clip in player.animations().iter() {
                if self.changes_rules(clip) {
                    let problem = "it animates a field of the rules, which no replay could follow; remove that track";
                    self.add(clip.name(), problem);
                }
            }
        }
    }

    fn check_scripts(&mut self) {
        let registry = self.registry;
        let node = self.node;
        for script in node.scripts() {
            if self.is_replay && !registry.is_rule(script) {
                continue;
            }
            tuning::each_leaf(registry, script, &mut |leaf| {
                let problem = tuning::range_fault(leaf.value, leaf.metadata);
                if let Some(problem) = problem.or_else(|| self.link_fault(leaf)) {
                    self.add(leaf.name, problem);
                }
            });
            if let Some(cast) = registry.cast::<dyn Validate>(script)
                && let Some(script) = (cast.to_ref)(script)
            {
                script.validate(self);
            }
        }
    }

    /// Whether a clip animates a field on a node that has a rule script.
    fn changes_rules(&self, clip: &Animation) -> bool {
        let data = clip.tracks_data().data_ref();
        let Some(data) = data.as_loaded_ref() else {
            return false;
        };
        for track in data.tracks() {
            if let ValueBinding::Property { name, .. } = track.value_binding()
                && name.contains("scripts")
                && let Some(binding) = clip.track_bindings().get(&track.id())
                && let Ok(target) = self.graph.try_get_node(binding.target())
                && target.scripts().any(|script| self.registry.is_rule(script))
            {
                return true;
            }
        }
        false
    }

    fn link_fault(&self, leaf: &Leaf) -> Option<String> {
        // A replay needs only the links that lead to rule scripts. The others change only how it looks.
        if self.is_replay && !self.wanted_by(leaf).is_some_and(|script| script.is_rule) {
            return None;
        }
        let value = leaf.value.as_any_raw();
        if let Some(node) = value.downcast_ref::<Handle<Node>>() {
            self.node_link_fault(*node, leaf)
        } else if let Some(prefab) = value.downcast_ref::<Option<ModelResource>>() {
            self.prefab_link_fault(prefab.as_ref(), leaf)
        } else if let Some(Some(picture)) = value.downcast_ref::<Option<TextureResource>>()
            && !picture.is_ok()
        {
            Some("the file is missing or damaged; choose another".into())
        } else {
            None
        }
    }

    fn node_link_fault(&self, linked: Handle<Node>, leaf: &Leaf) -> Option<String> {
        match self.graph.try_get_node(linked) {
            Ok(node) => Some(lacks_script("the linked node", self.lacking(node, leaf)?)),
            // A deciding link that is unset has a meaning, which a deleted node must not take on.
            Err(_) if leaf.is_optional() && (linked.is_none() || !leaf.is_deciding()) => None,
            Err(_) if linked.is_none() => Some("no node is linked; link one".into()),
            Err(_) => Some("the linked node is missing; link another".into()),
        }
    }

    fn prefab_link_fault(&self, prefab: Option<&ModelResource>, leaf: &Leaf) -> Option<String> {
        let Some(prefab) = prefab else {
            if leaf.is_optional() {
                return None;
            }
            return Some("no prefab is linked; press the field's green dot, and choose one".into());
        };
        let model = prefab.data_ref();
        let Some(model) = model.as_loaded_ref() else {
            let problem = "the linked prefab is missing or damaged; restore it, or link another";
            return Some(problem.into());
        };
        let graph = &model.get_scene().graph;
        let root = graph.try_get_node(graph.get_root()).ok()?;
        Some(lacks_script("the prefab's root", self.lacking(root, leaf)?))
    }

    /// The script that a link's type asks for.
    fn wanted_by(&self, link: &Leaf) -> Option<&ScriptType> {
        let mut types = self.registry.scripts.iter();
        types.find(|script| script.link_ids.contains(&link.declared_type))
    }

    /// The name of that script, if the node lacks it.
    fn lacking(&self, node: &Node, link: &Leaf) -> Option<&'static str> {
        let wanted = self.wanted_by(link)?;
        if node.scripts().any(|script| script.id() == wanted.uuid) {
            return None;
        }
        Some(wanted.name)
    }
}

fn lacks_script(holder: &str, script: &str) -> String {
    format!("{holder} has no {script} script; add one, or link another")
}

/// The faults in a scene as a designer has made it.
pub fn in_graph(registry: &Registry, file: &str, graph: &Graph) -> Vec<Fault> {
    validate(registry, file, graph, false)
}

/// The faults in the rule scripts that a replay has put into a scene.
pub fn in_replay(registry: &Registry, graph: &Graph) -> Vec<Fault> {
    validate(registry, "", graph, true)
}

fn validate(registry: &Registry, file: &str, graph: &Graph, is_replay: bool) -> Vec<Fault> {
    let mut faults = Vec::new();
    let names = OnceCell::new();
    for node in graph.linear_iter() {
        let mut validator = Validator {
            graph,
            registry,
            node,
            is_replay,
            file,
            names: &names,
            faults: &mut faults,
        };
        if !is_replay {
            validator.check_node();
        }
        validator.check_scripts();
    }
    faults
}

/// The required widgets that `links` lacks. A link to a widget that has since been deleted counts as none.
pub fn in_interface(
    registry: &Registry,
    file: &str,
    interface: &UserInterface,
    links: &dyn Reflect,
) -> Vec<Fault> {
    let mut faults = Vec::new();
    tuning::each_leaf(registry, links, &mut |leaf| {
        let Some(widgets) = leaf.value.as_any_raw().downcast_ref::<Widgets>() else {
            return;
        };
        let has_any = widgets.iter().any(|it| interface.is_valid_handle(*it));
        if leaf.metadata.tag == "required" && !has_any {
            let place = format!("User Data.{}", leaf.name.trim_end_matches(".len"));
            let problem = "no widget is linked; link one in the scene's settings";
            faults.push(Fault::new(file, &place, problem));
        }
    });
    faults
}
