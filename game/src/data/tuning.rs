//! Scripts' fields by name, `Node.field`: listing them and setting them.

use std::{collections::BTreeSet, fmt};

use fyrox::script::Script;

use super::{types::TYPES, value};
use crate::prelude::*;

const MAX_LIST_LENGTH: usize = 256;

/// One tunable, as `executor fields` prints it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// `Node.field`, as `--set` takes it.
    pub name: String,
    pub value: String,
    pub tooltip: String,
    /// The least and greatest value allowed.
    pub range: (Option<f64>, Option<f64>),
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}  # {}", self.name, self.value, self.tooltip)
    }
}

/// A value in a script that is no group: a plain value, a link, or a list taken as its length.
pub struct Leaf<'a> {
    /// A group's name joins its fields' with `_`, so `bite.damage` is `bite_damage`.
    pub name: &'a str,
    reflect_path: &'a str,
    pub value: &'a dyn Reflect,
    pub metadata: &'a FieldMetadata<'a>,
    length: Option<usize>,
}

pub fn each_leaf(script: &dyn Reflect, visit: &mut dyn FnMut(&Leaf)) {
    walk_fields(script, "", "", visit);
}

fn walk_fields(group: &dyn Reflect, name: &str, path: &str, visit: &mut dyn FnMut(&Leaf)) {
    group.fields_ref(&mut |fields| {
        for field in fields {
            let (name, path) = (format!("{name}{}", field.name), format!("{path}{}", field.name));
            // This looks through a `Tunable`, at its content.
            let content = field.value.field_value_as_reflect();
            content.as_reflect(&mut |value| walk_value(value, &name, &path, field.metadata, visit));
        }
    });
}

fn walk_value(
    value: &dyn Reflect,
    name: &str,
    path: &str,
    metadata: &FieldMetadata,
    visit: &mut dyn FnMut(&Leaf),
) {
    let mut is_list = false;
    value.as_list(&mut |list| {
        let Some(list) = list else { return };
        is_list = true;
        let length = Some(list.reflect_len());
        visit(&Leaf { name: &format!("{name}.len"), reflect_path: path, value, metadata, length });
        for (index, item) in (0..).map_while(|index| Some((index, list.reflect_index(index)?))) {
            walk_fields(item, &format!("{name}[{index}]."), &format!("{path}[{index}]."), visit);
        }
    });
    if is_list {
        return;
    }
    let is_ours = value.assembly_name() == env!("CARGO_PKG_NAME") && value::print(value).is_none();
    if is_ours {
        walk_fields(value, &format!("{name}_"), &format!("{path}."), visit);
    } else {
        visit(&Leaf { name, reflect_path: path, value, metadata, length: None });
    }
}

/// Every tunable of the wanted nodes. Nodes that share a name, as a pool's do, are listed once.
pub fn fields(graph: &Graph, wanted: impl Fn(&str) -> bool) -> Vec<Field> {
    let mut seen = BTreeSet::new();
    let mut fields = Vec::new();
    let scripted = graph.linear_iter().filter(|node| node.script_count() > 0);
    for node in scripted.filter(|node| wanted(node.name()) && seen.insert(node.name().to_owned())) {
        for script in node.scripts() {
            each_leaf(script, &mut |leaf| {
                let value = leaf.length.map(|length| length.to_string()).or_else(|| value::print(leaf.value));
                fields.extend(value.map(|value| Field {
                    name: format!("{}.{}", node.name(), leaf.name),
                    value,
                    tooltip: leaf.metadata.doc.split_whitespace().collect::<Vec<_>>().join(" "),
                    range: (leaf.metadata.min_value, leaf.metadata.max_value),
                }));
            });
        }
    }
    fields
}

/// Applies `Node.field=value` to every node of that name, and says whether any had the field.
pub fn set(graph: &mut Graph, assignment: &str) -> Result<bool> {
    let parts = assignment.split_once('=').and_then(|(name, value)| Some((name.split_once('.')?, value)));
    let ((node_name, field), text) =
        parts.with_context(|| format!("`{assignment}` is not of the form Node.field=value"))?;
    let mut found = false;
    for node in graph.linear_iter_mut().filter(|node| node.name().eq_ignore_ascii_case(node_name.trim())) {
        for script in node.scripts_mut() {
            found |= set_in_script(script, field.trim(), text.trim())
                .with_context(|| format!("cannot set {node_name}.{field}"))?;
        }
    }
    Ok(found)
}

pub fn set_in_script(script: &mut Script, field: &str, text: &str) -> Result<bool> {
    let mut target = None;
    each_leaf(script, &mut |leaf| {
        if leaf.name.eq_ignore_ascii_case(field) {
            let value = match leaf.length {
                Some(_) => value::parse(&0_u32, text),
                None => value::parse(leaf.value, text).and_then(|value| {
                    range_fault(&*value, leaf.metadata).map_or(Ok(value), |fault| Err(anyhow!(fault)))
                }),
            };
            target = Some((leaf.reflect_path.to_owned(), leaf.length.is_some(), value));
        }
    });
    let Some((path, is_list, value)) = target else {
        return Ok(false);
    };
    let mut value = Some(value?);
    let mut outcome = Ok(true);
    script.resolve_path_mut(&path, &mut |slot| {
        let (Ok(slot), Some(value)) = (slot, value.take()) else { return };
        match (*value).as_any_raw().downcast_ref::<u32>() {
            Some(&length) if is_list => outcome = resize(slot, length as usize).map(|()| true),
            _ => outcome = slot.set(value).map(|_| true).map_err(|_| anyhow!("the value has the wrong type")),
        }
    });
    outcome
}

fn resize(slot: &mut dyn Reflect, length: usize) -> Result<()> {
    ensure!(length <= MAX_LIST_LENGTH, "a list holds at most {MAX_LIST_LENGTH} items");
    slot.as_list_mut(&mut |list| {
        let Some(list) = list else { return };
        while list.reflect_len() > length {
            list.reflect_pop();
        }
        for _ in list.reflect_len()..length {
            // A list refuses items of other types, so only its own blank goes in.
            let _ = TYPES.blank_items.iter().any(|blank| list.reflect_push(blank()).is_ok());
        }
    });
    Ok(())
}

/// The inspector keeps to a field's range, but files and `--set` need not.
pub fn range_fault(value: &dyn Reflect, metadata: &FieldMetadata) -> Option<String> {
    let (least, most) = (metadata.min_value.map(|n| n as f32), metadata.max_value.map(|n| n as f32));
    value::numbers(value).into_iter().find_map(|number| match (least, most) {
        _ if !number.is_finite() => Some(format!("{number} is not a finite number")),
        (Some(least), _) if number < least => Some(format!("{number} is below the minimum, {least}")),
        (_, Some(most)) if number > most => Some(format!("{number} is above the maximum, {most}")),
        _ => None,
    })
}
