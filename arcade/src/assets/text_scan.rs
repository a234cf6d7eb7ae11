//! What the text of a scene or an interface tells, before the engine reads it.
//!
//! That is which scripts it stores and which files it links to, and whether it is of a shape that the
//! engine's reader can safely be given.

use std::borrow::Cow;

use super::regions::{Regions, Step};
use crate::engine::*;

/// Real files nest about 25 deep. The engine's reader recurses, and would overflow its stack.
const DEEPEST_REGION: usize = 200;
/// The most items in a list. The engine's reader searches a list from its start for each item, which is slow.
const LONGEST_LIST: usize = 50_000;
/// The most values that the engine's reader is given at once. It keeps about 300 bytes for each.
const MOST_VALUES: usize = 2_000_000;

/// A file's text. One in the engine's binary format is converted.
pub fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.starts_with(Visitor::MAGIC_BINARY_CURRENT.as_bytes()) {
        let visitor = Visitor::load_from_memory(bytes).map_err(|error| anyhow!("{error}"))?;
        return Ok(visitor.save_ascii_to_string().into());
    }
    let is_utf16 = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
    ensure!(!is_utf16, "it is in UTF-16; save it as UTF-8");
    ensure!(
        bytes.starts_with(Visitor::MAGIC_ASCII_CURRENT.as_bytes()),
        "it is not a Fyrox file"
    );
    match std::str::from_utf8(bytes) {
        Ok(text) => Ok(text.into()),
        Err(error) => bail!(
            "byte {} is not UTF-8 text; save it as UTF-8",
            error.valid_up_to()
        ),
    }
}

/// Takes out the tabs that start a scene's lines, which are over a third of its text.
#[cfg(not(target_arch = "wasm32"))]
pub fn unindented(scene: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    for line in scene.split_inclusive(|byte| *byte == b'\n') {
        let tabs = line.iter().take_while(|byte| **byte == b'\t').count();
        text.extend_from_slice(&line[tabs..]);
    }
    text
}

/// Refuses a file that is cut short, nests too deep, or has too long a list.
pub fn check_shape(text: &str) -> Result<()> {
    // For each open region, how many regions it has had so far.
    let mut counts: Vec<usize> = Vec::new();
    let mut regions = Regions::of(text);
    while let Some(step) = regions.next_step()? {
        let Step::Open(region) = step else {
            counts.pop();
            continue;
        };
        let mut siblings = 0;
        if let Some(count) = counts.last_mut() {
            *count += 1;
            siblings = *count;
        }
        counts.push(0);

        // A list of plain values keeps them as its fields, each of several bytes.
        let may_be_long = region.fields.len() > LONGEST_LIST;
        let fields = if may_be_long {
            region.fields.matches('<').count()
        } else {
            0
        };
        ensure!(
            siblings.max(fields.saturating_sub(1)) <= LONGEST_LIST,
            "a list in it has more than {LONGEST_LIST} items, which is the limit; shorten it"
        );
        ensure!(
            counts.len() <= DEEPEST_REGION,
            "it nests more than {DEEPEST_REGION} deep, which is the limit; flatten it"
        );
    }
    Ok(())
}

pub fn refuse_too_many_values(text: &str) -> Result<()> {
    if text.len() > MOST_VALUES {
        let starts_value = |byte: &u8| matches!(byte, b'[' | b'<');
        let values = text.bytes().filter(starts_value).count();
        ensure!(
            values <= MOST_VALUES,
            "it has {values} values in one interface or node, and the limit is {MOST_VALUES}; split it up"
        );
    }
    Ok(())
}

/// Every id that the file mentions. Those of other files are its links.
pub fn ids(text: &str) -> impl Iterator<Item = Uuid> {
    text.split("<uuid:").skip(1).filter_map(|rest| {
        let (id, _) = rest.split_once('>')?;
        id.trim().parse().ok()
    })
}

/// Where an id is first mentioned: `Node.field`, or `Node` for an instance of a prefab.
pub fn place_of(text: &str, id: Uuid) -> Option<String> {
    let id = id.to_string();
    let mut node = "";
    let mut open = Vec::new();
    let mut regions = Regions::of(text);
    loop {
        let Step::Open(region) = regions.next_step().ok()?? else {
            open.pop();
            continue;
        };
        open.push(region.name);
        if region.fields.contains("IsResourceInstance<") {
            node = region.fields.split('"').nth(1)?;
        }
        if region.fields.contains(&id) {
            break;
        }
    }

    let in_script = open.iter().skip_while(|region| **region != "ScriptData");
    let words: Vec<_> = in_script
        .skip(1)
        .filter(|region| !["Data", "Value"].contains(region))
        .map(|region| snake_case(region))
        .collect();
    if words.is_empty() {
        Some(node.into())
    } else {
        Some(format!("{node}.{}", words.join("_")))
    }
}

/// The engine stores the field `max_hp` as the region `MaxHp`.
fn snake_case(region: &str) -> String {
    let mut name = String::new();
    for letter in region.chars() {
        if letter.is_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.extend(letter.to_lowercase());
    }
    name
}

/// Whether a file has this id in it. It reads no structure, so it is safe on any file, in text or in binary.
pub fn mentions(bytes: &[u8], id: Uuid) -> bool {
    if bytes.starts_with(Visitor::MAGIC_BINARY_CURRENT.as_bytes()) {
        bytes.windows(16).any(|window| window == id.as_bytes())
    } else if let Ok(text) = std::str::from_utf8(bytes) {
        text.contains(&id.to_string())
    } else {
        // A file that was saved in another encoding is still found, so that its fault is reported.
        let text = String::from_utf8_lossy(bytes).replace('\0', "");
        text.contains(&id.to_string())
    }
}
