//! The shape that `docs/architecture.md` describes, held against the source.

use std::collections::BTreeMap;

use proc_macro2::{TokenStream, TokenTree};

use super::support;

/// From the top down. A module imports from lower rows only.
const LAYERS: &[&[&str]] = &[
    &["bench", "migration"],
    &["host"],
    &["app"],
    &["games"],
    &["kit"],
    &["ui", "saves"],
    &["input", "audio", "render"],
    &["sim"],
    &["prelude"],
    &["assets"],
    &["engine"],
];

/// Each file but `lib.rs`, by its module's path.
pub fn sources() -> Vec<(String, String)> {
    let root = support::checkout().join("game/src");
    let files = walkdir::WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let source = |file: std::path::PathBuf| {
        let name = file
            .strip_prefix(&root)
            .ok()?
            .to_str()?
            .strip_suffix(".rs")?
            .replace('\\', "/");
        Some((
            name.trim_end_matches("/mod").replace('/', "::"),
            std::fs::read_to_string(file).unwrap(),
        ))
    };
    files
        .filter_map(source)
        .filter(|(module, _)| module != "lib")
        .collect()
}

/// Follows a path, or a `use` tree, from `at`.
fn follow(tokens: &[TokenTree], mut at: Vec<String>, found: &mut Vec<Vec<String>>) {
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Ident(name) if name == "crate" => at.clear(),
            TokenTree::Ident(name) if name == "super" => _ = at.pop(),
            TokenTree::Ident(name) if name == "self" => {}
            TokenTree::Ident(name) => at.push(name.to_string()),
            TokenTree::Punct(mark) if mark.as_char() == ':' => {}
            TokenTree::Group(tree)
                if tokens[..index]
                    .last()
                    .is_some_and(|last| last.to_string() == ":") =>
            {
                let tree: Vec<_> = tree.stream().into_iter().collect();
                let branches = tree
                    .split(|token| token.to_string() == ",")
                    .filter(|branch| !branch.is_empty());
                return branches.for_each(|branch| follow(branch, at.clone(), found));
            }
            _ => break,
        }
    }
    found.push(at);
}

/// Every path that starts at `crate` or `super`, in full, whether in a `use`, an expression or a macro.
fn imports(code: TokenStream, module: &[String], found: &mut Vec<Vec<String>>) {
    let tokens: Vec<_> = code.into_iter().collect();
    let word = |index: Option<usize>| tokens.get(index?).map(ToString::to_string);
    for (index, token) in tokens.iter().enumerate() {
        let is_start = word(Some(index + 1)).is_some_and(|next| next == ":")
            && word(index.checked_sub(1)).is_none_or(|last| last != ":");
        match token {
            TokenTree::Ident(name) if is_start && (name == "crate" || name == "super") => {
                follow(&tokens[index..], module.to_vec(), found)
            }
            TokenTree::Group(group) => {
                let inline = word(index.checked_sub(1))
                    .filter(|_| word(index.checked_sub(2)).is_some_and(|last| last == "mod"));
                imports(group.stream(), &[module, inline.as_slice()].concat(), found);
            }
            _ => {}
        }
    }
}

/// The full path of each thing of this crate that a module's code names.
pub fn imports_of(module: &str, code: &str) -> Vec<Vec<String>> {
    let module: Vec<_> = module.split("::").map(String::from).collect();
    let mut found = Vec::new();
    imports(code.parse().unwrap(), &module, &mut found);
    found
}

fn is_allowed(from: &[&str], to: &[&str]) -> bool {
    let row = |path: &[&str]| {
        LAYERS
            .iter()
            .position(|row| path.first().is_some_and(|top| row.contains(top)))
    };
    match (from, to) {
        (["games", game, part, ..], ["games", other, used, ..]) => {
            game == other && (used == part || *used == "rules")
        }
        (["games", game, ..], ["games", other, ..]) => game == other && from.len() == 2,
        (["games", _, ..], ["games"]) => false,
        (["games", _, "rules" | "bots", ..], _) => row(to) >= row(&["sim"]),
        _ => row(from).is_some() && (from.first() == to.first() || row(to) > row(from)),
    }
}

fn forbidden_imports(module: &str, code: &str) -> Vec<String> {
    let (from, mut found): (Vec<_>, _) = (module.split("::").collect(), Vec::new());
    imports(
        code.parse().unwrap(),
        &from.iter().map(ToString::to_string).collect::<Vec<_>>(),
        &mut found,
    );
    found.retain(|to| !is_allowed(&from, &to.iter().map(String::as_str).collect::<Vec<_>>()));
    found
        .iter()
        .map(|to| format!("{module} imports crate::{}", to.join("::")))
        .collect()
}

#[test]
fn imports_point_down_the_layers() {
    let sources = sources();
    let forbidden: Vec<_> = sources
        .iter()
        .flat_map(|(module, code)| forbidden_imports(module, code))
        .collect();
    assert!(
        sources.len() > 100 && forbidden.is_empty(),
        "see docs/architecture.md: {forbidden:#?}"
    );
}

#[test]
fn each_kind_of_wrong_import_is_found() {
    for (module, code) in [
        ("assets::library", "use crate::{engine::*, sim::Run};"),
        (
            "audio::mixer",
            "fn f() { format!(\"{}\", crate::render::faded(a, b)); }",
        ),
        ("sim::run", "use crate::Library;"),
        ("sim::run", "use crate::*;"),
        ("sim::run", "use super::super::app::Launch;"),
        ("games::survivors::view", "use crate::app::Arcade;"),
        (
            "games::survivors::view",
            "use crate::games::rat_rumble::rules::Event;",
        ),
        ("games::survivors", "use super::rat_rumble::GAME;"),
        ("games::survivors::rules", "use super::view::SurvivorsView;"),
        ("games::survivors::rules", "use super::*;"),
        (
            "games::survivors::rules::hero",
            "use crate::kit::prelude::*;",
        ),
        (
            "games::survivors::bots",
            "use crate::{games::survivors::{rules::*, view::*}};",
        ),
        ("newcomer", "use crate::engine::*;"),
    ] {
        assert_eq!(forbidden_imports(module, code).len(), 1, "{module}: {code}");
    }
}

#[test]
fn a_types_own_methods_are_in_one_file() {
    let sources = sources();
    let mut strays = BTreeMap::new();
    for (module, code) in &sources {
        for header in code
            .lines()
            .filter(|line| line.starts_with("impl") && !line.contains(" for "))
        {
            let name = header
                .rsplit("> ")
                .find(|part| part.len() > 1)
                .unwrap()
                .trim_start_matches("impl ");
            let name = name
                .split(|letter: char| !letter.is_alphanumeric())
                .next()
                .unwrap();
            if !["struct", "enum"]
                .iter()
                .any(|kind| code.contains(&format!("{kind} {name}")))
            {
                strays.insert(module, name);
            }
        }
    }
    assert!(strays.is_empty(), "{strays:#?}");
}
