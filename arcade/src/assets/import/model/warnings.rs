//! What a model has that the games do not draw.
//!
//! The importer leaves each warning as a property of the model's root node. A designer sees it
//! there in the inspector, and `check` reports it.

use std::collections::{BTreeMap, BTreeSet};

use fyrox::scene::base::{Property, PropertyValue};

use crate::engine::*;

const PROPERTY: &str = "Import warning";
const MOST_NAMED: usize = 3;

/// Each problem, with the materials, meshes or clips that have it.
#[derive(Default)]
pub struct Warnings(BTreeMap<String, BTreeSet<String>>);

impl Warnings {
    /// `problem` ends with "; " and its cure. `subject` is the name of what has it, or is empty.
    pub fn add(&mut self, problem: &str, subject: &str) {
        let subjects = self.0.entry(problem.into()).or_default();
        if !subject.is_empty() {
            subjects.insert(subject.into());
        }
    }

    pub fn leave_on(self, root: &mut Node) {
        let mut properties = Vec::new();
        for (problem, subjects) in self.0 {
            properties.push(Property {
                name: PROPERTY.into(),
                value: PropertyValue::String(with_subjects(problem, &subjects)),
            });
        }
        root.set_properties(properties);
    }
}

/// Names the first few subjects, in brackets before the cure.
fn with_subjects(problem: String, subjects: &BTreeSet<String>) -> String {
    if subjects.is_empty() {
        return problem;
    }
    let named: Vec<&str> = subjects
        .iter()
        .take(MOST_NAMED)
        .map(String::as_str)
        .collect();
    let mut list = named.join(", ");
    if subjects.len() > MOST_NAMED {
        list += &format!(" and {} more", subjects.len() - MOST_NAMED);
    }
    problem.replacen("; ", &format!(" ({list}); "), 1)
}

/// The warnings of the model whose root this is. An instance has none, as its model has said them.
#[cfg(not(target_arch = "wasm32"))]
pub fn warnings_on(node: &Node) -> Vec<String> {
    let mut warnings = Vec::new();
    if node.resource().is_none() {
        for property in node.find_properties_ref(PROPERTY) {
            if let PropertyValue::String(warning) = &property.value {
                warnings.push(warning.clone());
            }
        }
    }
    warnings
}

pub const LINES_AND_POINTS: &str = "lines and points are not drawn; turn them into faces";
pub const CAMERAS: &str = "a model's cameras are left out; export it without them";
pub const BUMPS: &str = "normal and bump maps are not drawn; paint the detail into the colour";
pub const SHINE: &str = "nothing shines, so metal, roughness and specular settings and maps are \
    not drawn; paint the look into the colour";
pub const OCCLUSION: &str = "occlusion maps are not drawn; paint the shade into the colour";
pub const ONE_MAPPING: &str = "an emission picture is laid on as the colour picture is; give both \
    the same texture coordinates";
pub const NO_TEXELS: &str =
    "a picture is not drawn on a mesh that has no texture coordinates for it; unwrap the mesh";
pub const BROKEN_FACES: &str =
    "faces that use vertices which the mesh lacks are left out; export it again";
pub const MANY_WEIGHTS: &str =
    "a vertex follows only its four strongest bones; limit each vertex to four weights";
