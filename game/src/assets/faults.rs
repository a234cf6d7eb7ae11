//! Faults in the data, and the checks that find them in a loaded scene.

use std::fmt;

use super::{
    link::Widgets,
    nodes::Nodes,
    registry::{Registry, script_role},
    tuning::{self, Leaf},
};
use crate::engine::*;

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
        Self { file: file.into(), place: place.into(), problem: problem.to_string() }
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
        f.write_str(&parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": "))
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
    node: &'a Node,
    faults: &'a mut Vec<Fault>,
}

impl Validator<'_> {
    pub fn add(&mut self, field: &str, problem: impl fmt::Display) {
        self.faults.push(Fault::new(self.file, &format!("{}.{field}", self.node.name()), problem));
    }

    pub fn require(&mut self, holds: bool, field: &str, problem: &str) {
        if !holds {
            self.add(field, problem);
        }
    }

    /// For a plain handle, where a `Link` cannot name the script.
    pub fn link<T: ScriptTrait>(&mut self, field: &str, node: Handle<Node>, script: &str) {
        let holds = !self.graph.is_valid_handle(node) || self.graph.script::<T>(node).is_some();
        self.require(holds, field, &format!("the linked node has no {script} script"));
    }
}

pub fn in_graph(registry: &Registry, file: &str, graph: &Graph) -> Vec<Fault> {
    let mut faults = Vec::new();
    for node in graph.linear_iter() {
        let mut validator = Validator { graph, registry, file, node, faults: &mut faults };
        let is_finite = node.local_transform().matrix().iter().all(|number| number.is_finite());
        validator.require(is_finite, "transform", "holds a number that is not finite");
        let has_prefab =
            node.resource().is_none_or(|prefab| prefab.is_ok()) || !node.is_resource_instance_root();
        validator.require(has_prefab, "resource", "its prefab is missing or damaged");
        for script in node.scripts() {
            tuning::each_leaf(registry, script, &mut |leaf| {
                let problem = tuning::range_fault(leaf.value, leaf.metadata)
                    .or_else(|| link_fault(registry, leaf, graph));
                problem.into_iter().for_each(|problem| validator.add(leaf.name, problem));
            });
        }
        registry.playing::<dyn Validate>(node).for_each(|script| script.validate(&mut validator));
    }
    faults
}

fn link_fault(registry: &Registry, leaf: &Leaf, graph: &Graph) -> Option<String> {
    let lacking = |node: &Node| {
        let wanted = registry.scripts.iter().find(|script| script.link_ids.contains(&leaf.declared_type))?;
        node.scripts().all(|script| script.id() != wanted.uuid).then_some(wanted.name)
    };
    let any = leaf.value.as_any_raw();
    if let Some(&node) = any.downcast_ref::<Handle<Node>>() {
        match graph.try_get_node(node) {
            Ok(node) => Some(format!("the linked node has no {} script", lacking(node)?)),
            Err(_) if leaf.metadata.tag == "optional" => None,
            Err(_) if node.is_none() => Some("no node is linked".into()),
            Err(_) => Some("the linked node is missing".into()),
        }
    } else if let Some(picture) = any.downcast_ref::<Option<TextureResource>>() {
        (!picture.as_ref()?.is_ok()).then(|| "the file is missing or damaged".into())
    } else {
        let Some(prefab) = any.downcast_ref::<Option<ModelResource>>()? else {
            return Some("no prefab is linked".into());
        };
        let model = prefab.data_ref();
        let Some(graph) = model.as_loaded_ref().map(|model| &model.get_scene().graph) else {
            return Some("the linked prefab is missing or damaged".into());
        };
        Some(format!(
            "the prefab's root has no {} script",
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
        let widgets =
            leaf.value.as_any_raw().downcast_ref::<Widgets>().filter(|_| leaf.metadata.tag == "required");
        if widgets.is_some_and(|widgets| !widgets.iter().any(|widget| interface.is_valid_handle(*widget))) {
            let place = format!("User Data.{}", leaf.name.trim_end_matches(".len"));
            faults.push(Fault::new(file, &place, "no widget is linked; link one in the scene's settings"));
        }
    });
    faults
}
