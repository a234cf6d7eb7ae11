//! Scripts' fields by name, as `Node.field`: listing them and setting them.
//!
//! A script is a tree of groups and lists. `each_leaf` walks it by reflection, and gives each value at
//! its ends a flat name, such as `dash_speed`, `kinds[2].weight` or `when.seconds`. `--set`, `executor fields`, the
//! checks and replays all know fields by those names.

use std::{
    any::TypeId,
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use super::{
    registry::{BlankItem, Registry},
    value,
};
use crate::engine::*;

/// The most items that `--set` or a replay may give a list.
pub const LONGEST_LIST: usize = 256;

/// One tunable, as `executor fields` prints it.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// `Node.field`, as `--set` takes it.
    pub name: String,
    /// Its value, as `--set` takes it.
    pub value: String,
    /// The field's doc comment.
    pub tooltip: String,
    /// The least value allowed, if there is one.
    pub min: Option<f64>,
    /// The greatest value allowed, if there is one.
    pub max: Option<f64>,
    /// The groups that it is in, the outermost first.
    pub groups: Vec<FieldGroup>,
}

/// Fields that the Inspector shows together, under one name.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldGroup {
    /// `Node.group`, with which the names of its fields begin.
    pub name: String,
    /// The group's doc comment.
    pub tooltip: String,
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}  # {}", self.name, self.value, self.tooltip)
    }
}

/// A value in a script that is no group: a plain value, a link, or a list taken as its length.
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    /// A group's name joins its fields' with `_`, so `dash.speed` is `dash_speed`.
    pub name: &'a str,
    /// What the field holds.
    pub value: &'a dyn Reflect,
    /// The type of the field itself, such as a `Link`, of which `value` is the content.
    pub declared_type: TypeId,
    /// The field's range, tag and tooltip.
    pub metadata: &'a FieldMetadata<'a>,
    /// Whether it only says how something reads or looks, and so decides no run. That is every word and
    /// colour, and all that is in a field with `#[reflect(tag = "look")]`.
    pub is_look: bool,
    /// How many items it has, if it is a list.
    pub length: Option<usize>,
    reflect_path: &'a str,
    group: Option<&'a Leaf<'a>>,
}

impl Leaf<'_> {
    /// The field's doc comment, as one line.
    fn tooltip(&self) -> String {
        let words: Vec<_> = self.metadata.doc.split_whitespace().collect();
        words.join(" ")
    }

    fn groups(&self, owner: &str) -> Vec<FieldGroup> {
        let Some(group) = self.group else {
            return Vec::new();
        };
        let mut groups = group.groups(owner);
        groups.push(FieldGroup {
            name: format!("{owner}.{}", group.name),
            tooltip: group.tooltip(),
        });
        groups
    }

    /// Whether a link may be left unset.
    pub fn is_optional(&self) -> bool {
        has_tag(self.metadata, "optional")
    }

    /// Whether an optional link decides the run even when it is unset, so that a replay must unset it again.
    pub fn is_deciding(&self) -> bool {
        has_tag(self.metadata, "deciding")
    }

    /// Whether its value says which other leaves there are, as a list's length and a choice do.
    pub fn is_shape(&self, registry: &Registry) -> bool {
        self.length.is_some() || value::is_choice(registry, self.value)
    }

    /// Its value as `--set` takes it. A link has none.
    pub fn text(&self, registry: &Registry) -> Option<String> {
        match self.length {
            Some(length) => Some(length.to_string()),
            None => value::print(registry, self.value),
        }
    }
}

/// A field's `#[reflect(tag = "…")]` may hold several tags, with spaces between.
fn has_tag(metadata: &FieldMetadata, tag: &str) -> bool {
    metadata.tag.split(' ').any(|own| own == tag)
}

/// Calls `visit` with each leaf of a script, in the order of its fields. A list comes before its items.
pub fn each_leaf(registry: &Registry, script: &dyn Reflect, visit: &mut dyn FnMut(&Leaf)) {
    let top = Prefix {
        name: "",
        reflect_path: "",
        is_look: false,
        group: None,
    };
    walk_fields(registry, script, top, visit);
}

/// What the fields of a group, or of a list's item, take from it.
#[derive(Clone, Copy)]
struct Prefix<'a> {
    name: &'a str,
    reflect_path: &'a str,
    is_look: bool,
    group: Option<&'a Leaf<'a>>,
}

fn walk_fields(
    registry: &Registry,
    group: &dyn Reflect,
    prefix: Prefix,
    visit: &mut dyn FnMut(&Leaf),
) {
    group.fields_ref(&mut |fields| {
        for FieldRef { metadata, value } in fields {
            // The engine calls a field of an enum's variant `Variant@field`.
            let own_name = metadata.name.rsplit('@').next().unwrap_or_default();
            let name = format!("{}{own_name}", prefix.name);
            let reflect_path = format!("{}{}", prefix.reflect_path, metadata.name);
            let declared_type = value.field_value_as_any_ref().type_id();
            // This looks through a `Tunable`, at its content.
            value.field_value_as_reflect().as_reflect(&mut |value| {
                let is_look = prefix.is_look || has_tag(metadata, "look") || value::is_look(value);
                let field = Leaf {
                    name: &name,
                    value,
                    declared_type,
                    metadata,
                    is_look,
                    length: None,
                    reflect_path: &reflect_path,
                    group: prefix.group,
                };
                walk_value(registry, field, visit);
            });
        }
    });
}

fn walk_value(registry: &Registry, field: Leaf, visit: &mut dyn FnMut(&Leaf)) {
    if is_group(registry, field.value) {
        let prefix = Prefix {
            name: &format!("{}_", field.name),
            reflect_path: &format!("{}.", field.reflect_path),
            is_look: field.is_look,
            group: Some(&field),
        };
        return walk_fields(registry, field.value, prefix, visit);
    }

    if value::is_choice(registry, field.value) {
        visit(&field);
        let prefix = Prefix {
            name: &format!("{}.", field.name),
            reflect_path: &format!("{}.", field.reflect_path),
            is_look: field.is_look,
            group: field.group,
        };
        return walk_fields(registry, field.value, prefix, visit);
    }

    field.value.as_list(&mut |list| {
        let Some(list) = list else {
            return visit(&field);
        };
        visit(&Leaf {
            name: &format!("{}.len", field.name),
            length: Some(list.reflect_len()),
            ..field
        });
        for index in 0..list.reflect_len() {
            if let Some(item) = list.reflect_index(index) {
                let item = Leaf {
                    name: &format!("{}[{index}]", field.name),
                    reflect_path: &format!("{}[{index}]", field.reflect_path),
                    value: item,
                    ..field
                };
                walk_item(registry, item, visit);
            }
        }
    });
}

/// An item of a list is a choice or a struct.
fn walk_item(registry: &Registry, item: Leaf, visit: &mut dyn FnMut(&Leaf)) {
    if value::is_choice(registry, item.value) {
        visit(&item);
    }
    let prefix = Prefix {
        name: &format!("{}.", item.name),
        reflect_path: &format!("{}.", item.reflect_path),
        is_look: item.is_look,
        group: item.group,
    };
    walk_fields(registry, item.value, prefix, visit);
}

/// Whether it is a struct of fields of our own. The engine's types and Rust's are plain values, as enums are.
fn is_group(registry: &Registry, value: &dyn Reflect) -> bool {
    !value.assembly_name().starts_with("fyrox") && !value::is_choice(registry, value)
}

/// A script's tunables, each named `owner.field`.
pub fn script_fields(registry: &Registry, owner: &str, script: &Script) -> Vec<Field> {
    let mut fields = Vec::new();
    each_leaf(registry, script, &mut |leaf| {
        if let Some(value) = leaf.text(registry) {
            fields.push(Field {
                name: format!("{owner}.{}", leaf.name),
                value,
                tooltip: leaf.tooltip(),
                min: leaf.metadata.min_value,
                max: leaf.metadata.max_value,
                groups: leaf.groups(owner),
            });
        }
    });
    fields
}

/// Every tunable of a scene. Nodes that share a name and a script, as a pool's do, are listed once.
pub fn fields(registry: &Registry, graph: &Graph) -> Vec<Field> {
    let mut seen = BTreeSet::new();
    let mut fields = Vec::new();
    for node in graph.linear_iter() {
        for (place, script) in node.scripts().enumerate() {
            if !registry.is_hidden(script) && seen.insert((node.name(), place, script.id())) {
                fields.extend(script_fields(registry, node.name(), script));
            }
        }
    }
    fields
}

/// Applies `Owner.field=value` to a script if `owner` is that name, and says whether it had the field.
pub fn assign(
    registry: &Registry,
    owner: &str,
    script: &mut Script,
    assignment: &str,
) -> Result<bool> {
    let (name, text) = assignment.split_once('=').unwrap_or_default();
    ensure!(
        name.contains('.'),
        "`{assignment}` is not of the form Node.field=value"
    );

    if registry.is_hidden(script) {
        return Ok(false);
    }

    // A node's name may have dots of its own.
    let mut dots = name.match_indices('.').map(|(dot, _)| dot);
    let ends_owner = |dot: &usize| name[..*dot].trim().eq_ignore_ascii_case(owner.trim());
    let Some(dot) = dots.find(ends_owner) else {
        return Ok(false);
    };

    let field = name[dot + 1..].trim();
    let found = set_where(registry, script, |leaf| {
        if leaf.name.eq_ignore_ascii_case(field) {
            Some(text.trim())
        } else {
            None
        }
    });
    match found {
        Ok(count) => Ok(count > 0),
        Err(error) => Err(error.cause.context(format!("cannot set {name}"))),
    }
}

/// Why a field could not be set.
pub struct Refusal {
    /// The field's flat name.
    pub field: String,
    /// What is wrong with the value.
    pub cause: anyhow::Error,
}

/// Sets each leaf for which `text_for` gives a value, and says how many that was. The items that a list
/// gains are not visited.
pub fn set_where<'a>(
    registry: &Registry,
    script: &mut Script,
    text_for: impl Fn(&Leaf) -> Option<&'a str>,
) -> Result<usize, Refusal> {
    let mut changes = Vec::new();
    each_leaf(registry, script, &mut |leaf| {
        if let Some(text) = text_for(leaf) {
            let change = Change::parse(registry, leaf, text);
            changes.push((leaf.name.to_owned(), leaf.reflect_path.to_owned(), change));
        }
    });

    let count = changes.len();
    for (field, path, change) in changes {
        let outcome = change.and_then(|change| change.apply(registry, script, &path));
        outcome.map_err(|cause| Refusal { field, cause })?;
    }
    Ok(count)
}

enum Change {
    Value(Box<dyn Reflect>),
    Length(usize),
}

impl Change {
    fn parse(registry: &Registry, leaf: &Leaf, text: &str) -> Result<Self> {
        if leaf.length.is_some() {
            let length = value::whole_number(text)? as usize;
            ensure!(
                length <= LONGEST_LIST,
                "a list holds at most {LONGEST_LIST} items"
            );
            return Ok(Self::Length(length));
        }
        let value = value::parse(registry, leaf.value, text)?;
        if let Some(problem) = range_fault(&*value, leaf.metadata) {
            bail!(problem);
        }
        Ok(Self::Value(value))
    }

    /// Does nothing to an item that its list has since lost.
    fn apply(self, registry: &Registry, script: &mut Script, path: &str) -> Result<()> {
        let mut change = Some(self);
        let mut fits = true;
        script.resolve_path_mut(path, &mut |slot| match (slot, change.take()) {
            (Ok(slot), Some(Self::Value(value))) => fits = slot.set(value).is_ok(),
            (Ok(slot), Some(Self::Length(length))) => resize(registry, slot, length),
            _ => {}
        });
        ensure!(fits, "the value has the wrong type");
        Ok(())
    }
}

fn resize(registry: &Registry, slot: &mut dyn Reflect, length: usize) {
    slot.as_list_mut(&mut |list| {
        let Some(list) = list else {
            return;
        };
        while list.reflect_len() > length {
            list.reflect_pop();
        }
        for _ in list.reflect_len()..length {
            // A list refuses items of other types, so only its own blank goes in.
            for BlankItem(blank) in registry.all() {
                if list.reflect_push(blank()).is_ok() {
                    break;
                }
            }
        }
    });
}

/// Each of a script's fields that holds a `T`, by name and in order.
fn leaves_of<T: Clone + 'static>(registry: &Registry, script: &Script) -> Vec<(String, T)> {
    let mut found = Vec::new();
    each_leaf(registry, script, &mut |leaf| {
        if let Some(value) = leaf.value.as_any_raw().downcast_ref::<T>() {
            found.push((leaf.name.to_owned(), value.clone()));
        }
    });
    found
}

/// Each of a script's prefab fields by name, with what it holds.
pub fn prefab_links(registry: &Registry, script: &Script) -> Vec<(String, Option<ModelResource>)> {
    leaves_of(registry, script)
}

/// Each of a script's node fields by name, with what it holds.
pub fn node_links(registry: &Registry, script: &Script) -> BTreeMap<String, Handle<Node>> {
    leaves_of(registry, script).into_iter().collect()
}

/// Replaces each link that holds a `T`, unless `replacement` gives `None` for it and its content.
pub fn relink<T: Reflect + Clone>(
    registry: &Registry,
    script: &mut Script,
    replacement: impl Fn(&Leaf, &T) -> Option<T>,
) {
    let mut changes = Vec::new();
    each_leaf(registry, script, &mut |leaf| {
        if let Some(old) = leaf.value.as_any_raw().downcast_ref::<T>()
            && let Some(new) = replacement(leaf, old)
        {
            changes.push((leaf.reflect_path.to_owned(), new));
        }
    });
    for (path, new) in changes {
        // The value is of the type that the field has just been found to hold.
        let _ = Change::Value(Box::new(new)).apply(registry, script, &path);
    }
}

/// What is wrong with a value that is outside its field's range. The inspector keeps to the range, but
/// files and `--set` need not.
pub fn range_fault(value: &dyn Reflect, metadata: &FieldMetadata) -> Option<String> {
    let least = metadata.min_value.map_or(f32::MIN, |least| least as f32);
    let most = metadata.max_value.map_or(f32::MAX, |most| most as f32);
    for number in value::numbers(value) {
        if !number.is_finite() {
            return Some(format!("{number} is not a finite number"));
        } else if number < least {
            return Some(format!("{number} is below the minimum, {least}"));
        } else if number > most {
            return Some(format!("{number} is above the maximum, {most}"));
        }
    }
    None
}
