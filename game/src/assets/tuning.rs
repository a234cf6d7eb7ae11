//! Scripts' fields by name, `Node.field`: listing them and setting them.

use std::{any::TypeId, collections::BTreeSet, fmt};

use super::{
    registry::{BlankItem, Registry},
    value,
};
use crate::engine::*;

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
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    /// A group's name joins its fields' with `_`, so `bite.damage` is `bite_damage`.
    pub name: &'a str,
    reflect_path: &'a str,
    pub value: &'a dyn Reflect,
    /// The type of the field itself, such as a `Link`, of which `value` is the content.
    pub declared_type: TypeId,
    pub metadata: &'a FieldMetadata<'a>,
    length: Option<usize>,
}

pub fn each_leaf(registry: &Registry, script: &dyn Reflect, visit: &mut dyn FnMut(&Leaf)) {
    walk_fields(registry, script, "", "", visit);
}

fn walk_fields(
    registry: &Registry,
    group: &dyn Reflect,
    name: &str,
    path: &str,
    visit: &mut dyn FnMut(&Leaf),
) {
    group.fields_ref(&mut |fields| {
        for FieldRef { metadata, value } in fields {
            let (name, reflect_path) = (
                &format!("{name}{}", metadata.name),
                &format!("{path}{}", metadata.name),
            );
            let declared_type = value.field_value_as_any_ref().type_id();
            // This looks through a `Tunable`, at its content.
            value.field_value_as_reflect().as_reflect(&mut |value| {
                walk_value(
                    registry,
                    Leaf {
                        name,
                        reflect_path,
                        value,
                        declared_type,
                        metadata,
                        length: None,
                    },
                    visit,
                );
            });
        }
    });
}

fn walk_value(registry: &Registry, field: Leaf, visit: &mut dyn FnMut(&Leaf)) {
    let Leaf {
        name,
        reflect_path: path,
        value,
        ..
    } = field;
    let is_ours =
        value.assembly_name() == env!("CARGO_PKG_NAME") && value::print(registry, value).is_none();
    if is_ours {
        return walk_fields(
            registry,
            value,
            &format!("{name}_"),
            &format!("{path}."),
            visit,
        );
    }
    value.as_list(&mut |list| {
        let Some(list) = list else {
            return visit(&field);
        };
        visit(&Leaf {
            name: &format!("{name}.len"),
            length: Some(list.reflect_len()),
            ..field
        });
        for (index, item) in (0..).map_while(|index| Some((index, list.reflect_index(index)?))) {
            walk_fields(
                registry,
                item,
                &format!("{name}[{index}]."),
                &format!("{path}[{index}]."),
                visit,
            );
        }
    });
}

/// A script's tunables, each named `owner.field`.
pub fn script_fields(registry: &Registry, owner: &str, script: &Script) -> Vec<Field> {
    let mut fields = Vec::new();
    each_leaf(registry, script, &mut |leaf| {
        let value = leaf
            .length
            .map(|length| length.to_string())
            .or_else(|| value::print(registry, leaf.value));
        fields.extend(value.map(|value| {
            Field {
                name: format!("{owner}.{}", leaf.name),
                value,
                tooltip: leaf
                    .metadata
                    .doc
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" "),
                range: (leaf.metadata.min_value, leaf.metadata.max_value),
            }
        }));
    });
    fields
}

/// Every tunable of a scene. Nodes that share a name and a script, as a pool's do, are listed once.
pub fn fields(registry: &Registry, graph: &Graph) -> Vec<Field> {
    let mut seen = BTreeSet::new();
    let scripts = graph
        .linear_iter()
        .flat_map(|node| node.scripts().map(|script| (node.name(), script)));
    let distinct = scripts.filter(|(name, script)| seen.insert((*name, script.id())));
    distinct
        .flat_map(|(name, script)| script_fields(registry, name, script))
        .collect()
}

/// Applies `Owner.field=value` to a script if `owner` is that name, and says whether it had the field.
pub fn assign(
    registry: &Registry,
    owner: &str,
    script: &mut Script,
    assignment: &str,
) -> Result<bool> {
    let parts = assignment
        .split_once('=')
        .filter(|(name, _)| name.contains('.'));
    let (name, text) =
        parts.with_context(|| format!("`{assignment}` is not of the form Node.field=value"))?;
    // A node's name may have dots of its own.
    let is_owner = |dot: &usize| name[..*dot].trim().eq_ignore_ascii_case(owner.trim());
    let Some(dot) = name.match_indices('.').map(|(dot, _)| dot).find(is_owner) else {
        return Ok(false);
    };
    set_field(registry, script, name[dot + 1..].trim(), text.trim())
        .with_context(|| format!("cannot set {name}"))
}

fn set_field(registry: &Registry, script: &mut Script, field: &str, text: &str) -> Result<bool> {
    let mut target = None;
    each_leaf(registry, script, &mut |leaf| {
        if leaf.name.eq_ignore_ascii_case(field) {
            let value = value::parse(registry, leaf.length.map_or(leaf.value, |_| &0_u32), text)
                .and_then(|value| {
                    range_fault(&*value, leaf.metadata)
                        .map_or(Ok(value), |fault| Err(anyhow!(fault)))
                });
            target = Some((leaf.reflect_path.to_owned(), leaf.length.is_some(), value));
        }
    });
    let Some((path, is_list, value)) = target else {
        return Ok(false);
    };
    let (mut value, mut outcome) = (Some(value?), Ok(()));
    script.resolve_path_mut(&path, &mut |slot| {
        let (Ok(slot), Some(value)) = (slot, value.take()) else {
            return;
        };
        outcome = match (*value).as_any_raw().downcast_ref::<u32>() {
            Some(&length) if is_list => resize(registry, slot, length as usize),
            _ => slot
                .set(value)
                .map(drop)
                .map_err(|_| anyhow!("the value has the wrong type")),
        };
    });
    outcome.map(|()| true)
}

/// Each of a script's prefab fields by name, with what it holds.
pub fn prefab_links(registry: &Registry, script: &Script) -> Vec<(String, Option<ModelResource>)> {
    let mut links = Vec::new();
    each_leaf(registry, script, &mut |leaf| {
        links.extend(
            leaf.value
                .as_any_raw()
                .downcast_ref()
                .cloned()
                .map(|prefab| (leaf.name.into(), prefab)),
        );
    });
    links
}

/// Replaces what each prefab field holds, unless `replacement` gives `None` for its name and content.
pub fn relink(
    registry: &Registry,
    script: &mut Script,
    replacement: impl Fn(&str, &Option<ModelResource>) -> Option<Option<ModelResource>>,
) {
    let mut changes = Vec::new();
    each_leaf(registry, script, &mut |leaf| {
        let new = leaf
            .value
            .as_any_raw()
            .downcast_ref()
            .and_then(|old| replacement(leaf.name, old));
        changes.extend(new.map(|new| (leaf.reflect_path.to_owned(), new)));
    });
    for (path, new) in changes {
        script.resolve_path_mut(&path, &mut |slot| {
            _ = slot.map(|slot| slot.set(Box::new(new.clone())))
        });
    }
}

fn resize(registry: &Registry, slot: &mut dyn Reflect, length: usize) -> Result<()> {
    ensure!(
        length <= MAX_LIST_LENGTH,
        "a list holds at most {MAX_LIST_LENGTH} items"
    );
    slot.as_list_mut(&mut |list| {
        let Some(list) = list else { return };
        while list.reflect_len() > length {
            list.reflect_pop();
        }
        for _ in list.reflect_len()..length {
            // A list refuses items of other types, so only its own blank goes in.
            let _ = registry
                .all()
                .any(|BlankItem(blank)| list.reflect_push(blank()).is_ok());
        }
    });
    Ok(())
}

/// The inspector keeps to a field's range, but files and `--set` need not.
pub fn range_fault(value: &dyn Reflect, metadata: &FieldMetadata) -> Option<String> {
    let (least, most) = (
        metadata.min_value.map(|n| n as f32),
        metadata.max_value.map(|n| n as f32),
    );
    value::numbers(value)
        .into_iter()
        .find_map(|number| match (least, most) {
            _ if !number.is_finite() => Some(format!("{number} is not a finite number")),
            (Some(least), _) if number < least => {
                Some(format!("{number} is below the minimum, {least}"))
            }
            (_, Some(most)) if number > most => {
                Some(format!("{number} is above the maximum, {most}"))
            }
            _ => None,
        })
}
