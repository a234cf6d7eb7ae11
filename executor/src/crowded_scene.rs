//! Adds a great many nodes to a scene's text, for a benchmark and for the tests of the limits. The
//! engine's own writer would take minutes over them.

use std::fmt::Write;

/// Adds copies of the scene's root node under that root. The root must be its first node, with no script.
pub fn with_more_nodes(scene: &str, count: usize) -> Option<String> {
    let (records_start, records_end) = region(scene, "Records[")?;
    let records = &scene[records_start..records_end];
    let first_new = length_of(records)?;
    let new_slots = first_new..first_new + count;

    let (root_start, root_end) = region(records, "Item0[")?;
    let root = &records[root_start..root_end];
    let (children_start, children_end) = region(root, "Children[")?;
    let children = &root[children_start..children_end];

    let mut new_children = String::new();
    for (place, slot) in (length_of(children)?..).zip(new_slots.clone()) {
        let handle = format!("[Index<u32:{slot}>Generation<u32:1>]{{}}");
        writeln!(new_children, "Item{place}{handle}").ok()?;
    }
    let crowded_root = root.replacen(children, &extended(children, &new_children, count)?, 1);

    let (parent_start, parent_end) = region(root, "Parent[")?;
    let under_root = "Parent[Index<u32:0>Generation<u32:1>]{}";
    let leaf = root
        .replacen(children, "Children[Length<u32:0>]{}", 1)
        .replacen(&root[parent_start..parent_end], under_root, 1);
    let (before_id, from_id) = leaf.strip_prefix("Item0")?.split_once("InstanceId<uuid:")?;
    let (_, after_id) = from_id.split_once('>')?;

    let mut new_records = String::new();
    for slot in new_slots {
        let id = format!("InstanceId<uuid:00000000-0000-4000-8000-{slot:012}>");
        writeln!(new_records, "Item{slot}{before_id}{id}{after_id}").ok()?;
    }
    let records = records.replacen(root, &crowded_root, 1);
    let records = extended(&records, &new_records, count)?;
    Some([&scene[..records_start], &records, &scene[records_end..]].concat())
}

/// Where the first region with this opening starts and ends. It must come before any text with a lone brace.
fn region(text: &str, opening: &str) -> Option<(usize, usize)> {
    let start = text.find(opening)?;
    let mut depth = 0;
    for (offset, byte) in text[start..].bytes().enumerate() {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 1 => return Some((start, start + offset + 1)),
            b'}' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn length_of(list: &str) -> Option<usize> {
    let (_, rest) = list.split_once("Length<u32:")?;
    rest.split_once('>')?.0.parse().ok()
}

/// A list's region, with `count` more items at its end.
fn extended(list: &str, items: &str, count: usize) -> Option<String> {
    let length = length_of(list)?;
    let old = format!("Length<u32:{length}>");
    let new = format!("Length<u32:{}>", length + count);
    let open_list = list.strip_suffix('}')?.replacen(&old, &new, 1);
    Some(format!("{open_list}{items}}}"))
}
