//! `fields --markdown`: a game's fields as a page of the manual, with a table for each node.

use arcade::Field;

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
        let rows: String = of_one_node.iter().filter_map(row_of).collect();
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

/// A list's first item stands for all of them, so the others have no row.
fn row_of(field: &Field) -> Option<String> {
    if field.name.contains('[') && !field.name.contains("[0]") {
        return None;
    }
    let (_, name) = field.name.split_once('.')?;
    let name = name.replace("[0]", "[n]");
    let range = match (field.min, field.max) {
        (None, None) => String::new(),
        (Some(least), None) => format!("{least} or more"),
        (least, Some(most)) => format!("{} to {most}", least.unwrap_or(0.0)),
    };
    let meaning = field.tooltip.replace('|', "\\|");
    Some(format!("| `{name}` | {range} | {meaning} |\n"))
}
