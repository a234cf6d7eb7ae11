//! Takes the editor's tooltips out of the wasm. `#[derive(Reflect)]` keeps the doc comment of every type and field as
//! a text, with no setting to stop it, and a browser shows none of them.

use std::{
    collections::BTreeSet,
    ops::{Bound, Range},
};

use anyhow::Result;
use wasmparser::{Parser, Payload};
use xshell::Shell;

use crate::setup;

/// A shorter comment might also be some other text.
const LEAST_BYTES: usize = 24;

type Comments = BTreeSet<Vec<u8>>;

/// Each tooltip becomes zeros, so that nothing else in the file moves.
pub fn blank(shell: &Shell, wasm: &mut [u8]) -> Result<()> {
    let comments = comments_in(&sources(shell)?);
    let data = data_section(wasm)?;
    let data = &mut wasm[data];
    for place in find(&comments, data) {
        data[place].fill(0);
    }
    Ok(())
}

/// The text of every source file of the engine, the arcade and the games.
fn sources(shell: &Shell) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for package in setup::all_packages(shell)? {
        let name = package.name.as_str();
        if !name.starts_with("fyrox-") && !["arcade", "game"].contains(&name) {
            continue;
        }
        for entry in walkdir::WalkDir::new(package.manifest_path.with_file_name("src")) {
            let path = entry?.into_path();
            if path.extension().is_some_and(|ending| ending == "rs") {
                texts.push(shell.read_file(path)?);
            }
        }
    }
    Ok(texts)
}

/// The doc comments that may be tooltips. One whose words are also in a string of the code is left out.
fn comments_in(sources: &[String]) -> Comments {
    let mut comments = Comments::new();
    let mut code = String::new();
    for source in sources {
        let has_tooltips = source.contains("Reflect");
        let mut comment = Vec::new();
        for line in source.lines().map(str::trim_start) {
            if let Some(words) = line.strip_prefix("///") {
                comment.push(words);
                continue;
            }
            let tooltip = as_tooltip(&comment);
            comment.clear();
            if has_tooltips && tooltip.len() >= LEAST_BYTES && tooltip.starts_with(' ') {
                comments.insert(tooltip.into());
            }
            if !line.starts_with("//") {
                code.push(' ');
                code.push_str(line.trim_end_matches([' ', '\\']));
            }
        }
    }

    for place in find(&comments, code.as_bytes()) {
        comments.remove(&code.as_bytes()[place]);
    }
    comments
}

/// Joins a comment's lines as the engine's macro does.
fn as_tooltip(lines: &[&str]) -> String {
    let mut tooltip = String::new();
    for (index, line) in lines.iter().enumerate() {
        tooltip.push_str(line);
        let next = lines.get(index + 1);
        let ends_paragraph = next.is_some_and(|next| next.is_empty() || next.starts_with("  "));
        if ends_paragraph || line.is_empty() {
            tooltip.push('\n');
        }
    }
    tooltip
}

/// Where these comments are in the bytes. Each begins with a space.
fn find(comments: &Comments, bytes: &[u8]) -> Vec<Range<usize>> {
    let mut places = Vec::new();
    for start in memchr::memchr_iter(b' ', bytes) {
        let rest = &bytes[start..];
        // In sorted order, a text comes right after those that it begins with.
        let up_to_rest = (Bound::Unbounded, Bound::Included(rest));
        if let Some(comment) = comments.range::<[u8], _>(up_to_rest).next_back()
            && rest.starts_with(comment)
        {
            places.push(start..start + comment.len());
        }
    }
    places
}

fn data_section(wasm: &[u8]) -> Result<Range<usize>> {
    for payload in Parser::new(0).parse_all(wasm) {
        if let Payload::DataSection(segments) = payload? {
            return Ok(segments.range());
        }
    }
    Ok(0..0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = r#"
        #[derive(Reflect)]
        struct Door {
            /// How long it takes to open,
            /// in seconds.
            seconds: f32,
            /// The door is locked from inside.
            is_locked: bool,
        }
        const REFUSAL: &str = "No way in. The door is locked from inside.";
    "#;

    fn found_in(data: &str) -> Vec<&str> {
        let places = find(&comments_in(&[SOURCE.into()]), data.as_bytes());
        places.into_iter().map(|place| &data[place]).collect()
    }

    #[test]
    fn a_fields_comment_is_found_among_other_texts() {
        let found = found_in("seconds How long it takes to open, in seconds.is_locked");
        assert_eq!(found, [" How long it takes to open, in seconds."]);
    }

    #[test]
    fn a_message_with_the_words_of_a_comment_is_kept() {
        assert!(found_in("No way in. The door is locked from inside.").is_empty());
    }
}
