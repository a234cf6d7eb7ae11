//! `fields --markdown`: a game's fields as a page of the manual, with a table for each node.

use std::collections::BTreeSet;

use arcade::{Field, FieldGroup};

/// One table of the reference. Nodes whose rows are all alike share it.
struct Table<'a> {
    nodes: Vec<&'a str>,
    rows: String,
}

/// The page has ranges and tooltips but no values, so that retuning the game does not outdate it.
pub fn page(game: &str, fields: &[Field]) -> String {
    let mut tables: Vec<Table> = Vec::new();
    for of_one_node in fields.chunk_by(|a, b| node_of(a) == node_of(b)) {
        let node = node_of(&of_one_node[0]);
        let rows = rows_of(of_one_node);
        match tables.iter_mut().find(|table| table.rows == rows) {
            Some(table) => table.nodes.push(node),
            None => tables.push(Table {
                nodes: vec![node],
                rows,
            }),
        }
    }

    let mut text = format!(
        "# Fields of {game}\n\nGenerated from the tooltips by `executor fields --game {game} --markdown`.\n"
    );
    for Table { nodes, rows } in tables {
        let heading = nodes.join(", ");
        text += &format!("\n## {heading}\n\n| Field | Range | Meaning |\n|---|---|---|\n{rows}");
    }
    text
}

fn node_of(field: &Field) -> &str {
    let (node, _) = field.name.split_once('.').unwrap_or_default();
    node
}

/// A row for each field, and one above the fields of each group that has a tooltip. The items of a list
/// share the rows that they have in common, and so a list of actions has those of each kind in it.
fn rows_of(fields: &[Field]) -> String {
    let mut rows = Vec::new();
    let mut open_groups: &[FieldGroup] = &[];
    for field in fields {
        for group in &field.groups {
            if !open_groups.contains(group) && !group.tooltip.is_empty() {
                let name = format!("{}_…", group.name);
                rows.extend(row(&name, "a group", &group.tooltip));
            }
        }
        open_groups = &field.groups;
        rows.extend(row(&field.name, &range_of(field), &field.tooltip));
    }
    let mut seen = BTreeSet::new();
    rows.retain(|row| seen.insert(row.clone()));
    rows.concat()
}

fn range_of(field: &Field) -> String {
    match (field.min, field.max) {
        (None, None) => String::new(),
        (Some(least), None) => format!("{least} or more"),
        (least, Some(most)) => format!("{} to {most}", least.unwrap_or(0.0)),
    }
}

fn row(full_name: &str, range: &str, tooltip: &str) -> Option<String> {
    let (_, name) = full_name.split_once('.')?;
    let name = without_indices(name);
    let meaning = tooltip.replace('|', "\\|");
    Some(format!("| `{name}` | {range} | {meaning} |\n"))
}

/// Puts `[n]` in place of each index, as in `kinds[n].weight`.
fn without_indices(name: &str) -> String {
    let mut general = String::new();
    for letter in name.chars() {
        if letter == '[' {
            general += "[n";
        } else if !(letter.is_ascii_digit() && general.ends_with("[n")) {
            general.push(letter);
        }
    }
    general
}
