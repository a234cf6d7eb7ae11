//! Faults in the data, and the checks that find them in a loaded scene.

use std::fmt;

use super::{tuning, types::TYPES};
use crate::prelude::*;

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
pub trait Checked {
    fn check(&self, complaints: &mut Complaints);
}

/// Collects what is wrong with one node.
pub struct Complaints<'a> {
    pub graph: &'a Graph,
    file: &'a str,
    node: &'a Node,
    faults: &'a mut Vec<Fault>,
}

impl Complaints<'_> {
    pub fn add(&mut self, field: &str, problem: impl fmt::Display) {
        self.faults.push(Fault::new(self.file, &format!("{}.{field}", self.node.name()), problem));
    }

    pub fn unless(&mut self, holds: bool, field: &str, problem: &str) {
        if !holds {
            self.add(field, problem);
        }
    }

    /// The linked node must carry script `T`.
    pub fn link<T: ScriptTrait>(&mut self, field: &str, node: Handle<Node>) {
        if self.graph.is_valid_handle(node) && self.graph.script::<T>(node).is_none() {
            self.add(field, format!("the linked node has no {} script", short_name::<T>()));
        }
    }

    /// The root of the linked prefab must carry script `T`.
    pub fn prefab<T: ScriptTrait>(&mut self, field: &str, prefab: &Option<ModelResource>) {
        let lacks_script = prefab.as_ref().is_some_and(|prefab| {
            let model = prefab.data_ref();
            let graph = model.as_loaded_ref().map(|model| &model.get_scene().graph);
            graph.is_some_and(|graph| graph.script::<T>(graph.get_root()).is_none())
        });
        if lacks_script {
            self.add(field, format!("the prefab's root has no {} script", short_name::<T>()));
        }
    }
}

fn short_name<T>() -> &'static str {
    std::any::type_name::<T>().rsplit("::").next().unwrap_or_default()
}

pub fn in_graph(file: &str, graph: &Graph) -> Vec<Fault> {
    let mut faults = Vec::new();
    for node in graph.linear_iter() {
        let mut complaints = Complaints { graph, file, node, faults: &mut faults };
        let is_finite = node.local_transform().matrix().iter().all(|number| number.is_finite());
        complaints.unless(is_finite, "transform", "holds a number that is not finite");
        let has_prefab =
            node.resource().is_none_or(|prefab| prefab.is_ok()) || !node.is_resource_instance_root();
        complaints.unless(has_prefab, "resource", "its prefab is missing or damaged");
        for script in node.scripts() {
            tuning::each_leaf(script, &mut |leaf| {
                let problem =
                    tuning::range_fault(leaf.value, leaf.metadata).or_else(|| link_fault(leaf.value, graph));
                if let Some(problem) = problem {
                    complaints.add(leaf.name, problem);
                }
            });
            if let Some(script) = TYPES.as_checked(script) {
                script.check(&mut complaints);
            }
        }
    }
    faults
}

fn link_fault(value: &dyn Reflect, graph: &Graph) -> Option<String> {
    let any = value.as_any_raw();
    let problem = match (any.downcast_ref::<Handle<Node>>(), any.downcast_ref::<Option<ModelResource>>()) {
        (Some(node), _) if node.is_none() => "no node is linked",
        (Some(&node), _) if !graph.is_valid_handle(node) => "the linked node is missing",
        (_, Some(None)) => "no prefab is linked",
        (_, Some(Some(prefab))) if !prefab.is_ok() => "the linked prefab is missing or damaged",
        _ => return None,
    };
    Some(problem.into())
}
