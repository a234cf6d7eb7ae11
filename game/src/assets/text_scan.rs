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
    ensure!(bytes.starts_with(Visitor::MAGIC_ASCII_CURRENT.as_bytes()), "it is not a Fyrox file");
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
    pub id: Uuid,
}

/// Every script that the file holds, in order.
pub fn scripts(text: &str) -> Vec<StoredScript<'_>> {
    let after = |from: usize, mark: &str, end: char| {
        let start = from + text[from..].find(mark)? + mark.len();
        text[start..].split(end).next()
    };
    let stored = |(at, _)| {
        let id = after(text[..at].rfind("TypeUuid<")?, "uuid:", '>')?.trim().parse().ok()?;
        let node_fields = text[..at].rfind("IsResourceInstance<")?;
        let node = after(text[..node_fields].rfind("Name<str:")?, "\"", '"')?;
        Some(StoredScript { node, id })
    };
    text.match_indices("ScriptData").filter_map(stored).collect()
}

/// Every id that the file mentions; those of other files are its links.
pub fn ids(text: &str) -> impl Iterator<Item = Uuid> {
    text.split("<uuid:").skip(1).filter_map(|rest| rest.split('>').next()?.trim().parse().ok())
}
