//! Faults in the data, and the checks that find them in a loaded scene.

use std::fmt;

use fyrox::scene::{
    animation::prelude::{Animation, AnimationPlayer, ValueBinding},
    sound::Sound,
};

use super::{
    link::Widgets,
    nodes::Nodes,
    registry::{Registry, script_role},
    tuning::{self, Leaf},
};
use crate::engine::*;

pub const MISSING: &str = "the file is missing; put it back";
pub const DAMAGED: &str = "restore it, or export it again";

/// Something wrong in the data, with its place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub file: String,
    /// `Node`, `Node.field`, or empty when the whole file is at fault.
    pub place: String,
    pub problem: String,
}

impl Fault {
    pub fn new(file: &str, place: &str, problem: impl fmt::Display) -> Self {
        Self {
            file: file.into(),
            place: place.into(),
            problem: problem.to_string(),
        }
    }

    /// One error that lists every fault, a line each.
    pub fn verdict(mut faults: Vec<Self>) -> Result<()> {
        faults.sort();
        faults.dedup();
        let lines: Vec<_> = faults.iter().map(Self::to_string).collect();
        match &lines[..] {
            [] => Ok(()),
            [only] => bail!("{only}"),
            many => bail!("{} faults in the data:\n{}", many.len(), many.join("\n")),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [&self.file, &self.place, &self.problem].map(String::as_str);
        f.write_str(
            &parts
                .into_iter()
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(": "),
        )
    }
}

/// A script with demands beyond its fields' ranges and links, which are checked for every script.
pub trait Validate {
    fn validate(&self, validator: &mut Validator);
}

script_role!(Validate);

/// Collects what is wrong with one node.
pub struct Validator<'a> {
    pub graph: &'a Graph,
    pub registry: &'a Registry,
    file: &'a str,
    pub node: &'a Node,
    faults: &'a mut Vec<Fault>,
}

impl Validator<'_> {
    pub fn add(&mut self, field: &str, problem: impl fmt::Display) {
        self.add_at(self.node, field, problem);
    }

    pub fn add_at(&mut self, node: &Node, field: &str, problem: impl fmt::Display) {
        self.faults.push(Fault::new(
            self.file,
            &format!("{}.{field}", node.name()),
            problem,
        ));
    }

    pub fn require(&mut self, holds: bool, field: &str, problem: &str) {
        if !holds {
            self.add(field, problem);
        }
    }

    /// For a plain handle, where a `Link` cannot name the script.
    pub fn link<T: ScriptTrait>(&mut self, field: &str, node: Handle<Node>, script: &str) {
        let holds = !self.graph.is_valid_handle(node) || self.graph.script::<T>(node).is_some();
        self.require(
            holds,
            field,
            &format!("the linked node has no {script} script; add one, or link another"),
        );
    }
}

pub fn in_graph(registry: &Registry, file: &str, graph: &Graph) -> Vec<Fault> {
    let mut faults = Vec::new();
    for node in graph.linear_iter() {
        let mut validator = Validator {
            graph,
            registry,
            file,
            node,
            faults: &mut faults,
        };
        let is_finite = node
            .local_transform()
            .matrix()
            .iter()
            .all(|number| number.is_finite());
        validator.require(
            is_finite,
            "transform",
            "holds a number that is not finite; type it anew",
        );
        let has_prefab = node.resource().is_none_or(|prefab| prefab.is_ok())
            || !node.is_resource_instance_root();
        validator.require(
            has_prefab,
            "resource",
            "its prefab is missing or damaged; restore that, or delete this node",
        );
        for script in node.scripts() {
            tuning::each_leaf(registry, script, &mut |leaf| {
                let problem = tuning::range_fault(leaf.value, leaf.metadata)
                    .or_else(|| link_fault(registry, leaf, graph));
                problem
                    .into_iter()
                    .for_each(|problem| validator.add(leaf.name, problem));
            });
        }
        let has_bad_start = node
            .cast::<Sound>()
            .is_some_and(|sound| !(0.0..1e9).contains(&sound.playback_time()));
        validator.require(
            !has_bad_start,
            "playback_time",
            "it is no time in the sound; set it to 0",
        );
        if let Some(clip) = clip_that_changes_rules(registry, graph, node) {
            validator.add(
                clip,
                "it animates a field of the rules, which no replay could follow; remove that track",
            );
        }
        registry
            .playing::<dyn Validate>(node)
            .for_each(|script| script.validate(&mut validator));
    }
    faults
}

fn clip_that_changes_rules<'a>(
    registry: &Registry,
    graph: &Graph,
    node: &'a Node,
) -> Option<&'a str> {
    let has_rules = |node: &Node| {
        node.scripts()
            .any(|script| registry.type_of(script).is_some_and(|kind| kind.is_rule))
    };
    let changes_rules = |clip: &&Animation| {
        let tracks = clip.tracks_data().data_ref();
        tracks.as_loaded_ref().into_iter().flat_map(|data| data.tracks()).any(|track| {
            let target = clip.track_bindings().get(&track.id()).map(|binding| binding.target());
            matches!(track.value_binding(), ValueBinding::Property { name, .. } if name.contains("scripts"))
                && graph.try_get_node(target.unwrap_or_default()).is_ok_and(has_rules)
        })
    };
    node.cast::<AnimationPlayer>()?
        .animations()
        .iter()
        .find(changes_rules)
        .map(Animation::name)
}

fn link_fault(registry: &Registry, leaf: &Leaf, graph: &Graph) -> Option<String> {
    let lacking = |node: &Node| {
        let wanted = registry
            .scripts
            .iter()
            .find(|script| script.link_ids.contains(&leaf.declared_type))?;
        node.scripts()
            .all(|script| script.id() != wanted.uuid)
            .then_some(wanted.name)
    };
    let any = leaf.value.as_any_raw();
    if let Some(&node) = any.downcast_ref::<Handle<Node>>() {
        match graph.try_get_node(node) {
            Ok(node) => Some(format!(
                "the linked node has no {} script; add one, or link another",
                lacking(node)?
            )),
            Err(_) if leaf.metadata.tag == "optional" => None,
            Err(_) if node.is_none() => Some("no node is linked; link one".into()),
            Err(_) => Some("the linked node is missing; link another".into()),
        }
    } else if let Some(picture) = any.downcast_ref::<Option<TextureResource>>() {
        (!picture.as_ref()?.is_ok())
            .then(|| "the file is missing or damaged; choose another".into())
    } else {
        let Some(prefab) = any.downcast_ref::<Option<ModelResource>>()? else {
            return (leaf.metadata.tag != "optional").then(|| {
                "no prefab is linked; press the field's green dot, and choose one".into()
            });
        };
        let model = prefab.data_ref();
        let Some(graph) = model.as_loaded_ref().map(|model| &model.get_scene().graph) else {
            return Some(
                "the linked prefab is missing or damaged; restore it, or link another".into(),
            );
        };
        Some(format!(
            "the prefab's root has no {} script; add one, or link another",
            lacking(graph.try_get_node(graph.get_root()).ok()?)?
        ))
    }
}

/// A link to a widget that has since been deleted counts as none.
pub fn in_interface(
    registry: &Registry,
    file: &str,
    interface: &UserInterface,
    links: &dyn Reflect,
) -> Vec<Fault> {
    let mut faults = Vec::new();
    tuning::each_leaf(registry, links, &mut |leaf| {
        let widgets = leaf
            .value
            .as_any_raw()
            .downcast_ref::<Widgets>()
            .filter(|_| leaf.metadata.tag == "required");
        if widgets.is_some_and(|widgets| {
            !widgets
                .iter()
                .any(|widget| interface.is_valid_handle(*widget))
        }) {
            let place = format!("User Data.{}", leaf.name.trim_end_matches(".len"));
            faults.push(Fault::new(
                file,
                &place,
                "no widget is linked; link one in the scene's settings",
            ));
        }
    });
    faults
}
