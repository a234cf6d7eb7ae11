//! What a scene's text shows and the loaded scene no longer would.

use std::borrow::Cow;

use crate::engine::*;

/// Real scenes nest about 25 deep; the engine's reader recurses, and would overflow its stack.
const MAX_DEPTH: usize = 200;

/// A scene in the engine's text format, which the editor saves unless told otherwise.
pub fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.starts_with(Visitor::MAGIC_BINARY_CURRENT.as_bytes()) {
        let visitor = Visitor::load_from_memory(bytes).map_err(|error| anyhow!("{error}"))?;
        return Ok(visitor.save_ascii_to_string().into());
    }
    ensure!(
        bytes.starts_with(Visitor::MAGIC_ASCII_CURRENT.as_bytes()),
        "it is not a Fyrox file"
    );
    let text = std::str::from_utf8(bytes)?;
    let mut depth = 0_usize;
    for byte in text.bytes() {
        match byte {
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => continue,
        }
        ensure!(depth <= MAX_DEPTH, "it nests more than {MAX_DEPTH} deep");
    }
    Ok(text.into())
}

pub struct StoredScript<'a> {
    pub node: &'a str,
    pub node_id: Option<Uuid>,
    pub id: Uuid,
}

/// Every script that the file holds, in order.
pub fn scripts(text: &str) -> Vec<StoredScript<'_>> {
    let after = |from: usize, mark: &str, end: char| {
        let start = from + text[from..].find(mark)? + mark.len();
        text[start..].split(end).next()
    };
    let stored = |(at, _)| {
        let id = after(text[..at].rfind("TypeUuid<")?, "uuid:", '>')?
            .trim()
            .parse()
            .ok()?;
        let node_fields = text[..at].rfind("IsResourceInstance<")?;
        let node = after(text[..node_fields].rfind("Name<str:")?, "\"", '"')?;
        let node_id =
            after(node_fields, "InstanceId<uuid:", '>').and_then(|id| id.trim().parse().ok());
        Some(StoredScript { node, node_id, id })
    };
    text.match_indices("ScriptData")
        .filter_map(stored)
        .collect()
}

/// Every id that the file mentions; those of other files are its links.
pub fn ids(text: &str) -> impl Iterator<Item = Uuid> {
    text.split("<uuid:")
        .skip(1)
        .filter_map(|rest| rest.split('>').next()?.trim().parse().ok())
}

/// Where an id is first mentioned: `Node.field`, or `Node` for an instance of a prefab.
pub fn place_of(text: &str, id: Uuid) -> Option<String> {
    let before = &text[..text.find(&id.to_string())?];
    let name = before[..before.rfind("IsResourceInstance<")?]
        .rsplit_once("Name<str:\"")?
        .1
        .split('"')
        .next()?;
    let mut regions = Vec::new();
    for line in before.lines() {
        let header = line.trim_start_matches('\t');
        if let Some((region, _)) = header.split_once('[') {
            regions.truncate(line.len() - header.len());
            regions.push(region);
        }
    }
    let in_script = regions
        .iter()
        .skip_while(|region| **region != "ScriptData")
        .skip(1);
    let words = in_script
        .filter(|region| !["Data", "Value"].contains(region))
        .flat_map(|region| region.chars());
    let field: String = words
        .flat_map(|letter| {
            letter
                .is_uppercase()
                .then_some('_')
                .into_iter()
                .chain(letter.to_lowercase())
        })
        .collect();
    Some(format!("{name}{}", field.replacen('_', ".", 1)))
}

/// It reads no structure, so it is safe on any file, in the text or the binary format.
pub fn mentions(bytes: &[u8], id: Uuid) -> bool {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.contains(&id.to_string()),
        Err(_) => bytes.windows(16).any(|window| window == id.as_bytes()),
    }
}
