//! The shape that `docs/architecture.md` describes, held against the source.
//!
//! Each file of both crates is read as tokens. Every path in it that starts at `crate`, `super` or
//! `arcade` is worked out in full, and held against the rules in `is_allowed`.

use std::{collections::BTreeMap, fs};

use proc_macro2::{TokenStream, TokenTree};

use super::support;

/// The modules that tie the arcade's layers together. They may add methods to a lower layer's type.
const WIRING: &[&str] = &["desktop", "editor", "web", "plugin"];

/// The arcade's layers, from the top down. A module imports from lower rows only.
const LAYERS: &[&[&str]] = &[
    WIRING,
    &["bench", "migration"],
    &["host"],
    &["app"],
    &["kit"],
    &["ui", "saves"],
    &["input", "audio", "render", "netplay"],
    &["sim", "net"],
    &["prelude"],
    &["assets"],
    &["engine"],
];

/// The code of each file but the two `lib.rs`, by its module's path, such as `arcade::sim::run`.
pub fn sources() -> Vec<(String, String)> {
    let mut sources = Vec::new();
    for package in ["arcade", "game"] {
        let root = support::checkout().join(package).join("src");
        for entry in walkdir::WalkDir::new(&root) {
            let file = entry.unwrap().into_path();
            let name = file
                .strip_prefix(&root)
                .unwrap()
                .to_string_lossy()
                .replace('\\', "/");
            if let Some(name) = name.strip_suffix(".rs")
                && name != "lib"
            {
                let module = name.trim_end_matches("/mod").replace('/', "::");
                sources.push((
                    format!("{package}::{module}"),
                    fs::read_to_string(&file).unwrap(),
                ));
            }
        }
    }
    sources
}

fn reads(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| token.to_string() == text)
}

/// Follows the path, or the `use` tree, that `tokens` start with, from the module `at`.
fn follow(tokens: &[TokenTree], mut at: Vec<String>, found: &mut Vec<Vec<String>>) {
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Ident(name) if name == "crate" => at.truncate(1),
            TokenTree::Ident(name) if name == "arcade" && index == 0 => at = vec!["arcade".into()],
            TokenTree::Ident(name) if name == "super" => {
                at.pop();
            }
            TokenTree::Ident(name) if name == "self" => {}
            TokenTree::Ident(name) => at.push(name.to_string()),
            TokenTree::Punct(mark) if mark.as_char() == ':' => {}
            TokenTree::Group(braces) if reads(tokens[..index].last(), ":") => {
                let tree: Vec<_> = braces.stream().into_iter().collect();
                for branch in tree.split(|token| token.to_string() == ",") {
                    if !branch.is_empty() {
                        follow(branch, at.clone(), found);
                    }
                }
                return;
            }
            _ => break,
        }
    }
    found.push(at);
}

/// Inside the arcade, `arcade` is not the crate's name but a module's.
fn is_start_of_our_path(word: &str, module: &[String]) -> bool {
    word == "crate" || word == "super" || (word == "arcade" && module[0] != "arcade")
}

/// Finds every path that starts in one of our crates, whether in a `use`, an expression or a macro.
fn imports(code: TokenStream, module: &[String], found: &mut Vec<Vec<String>>) {
    let tokens: Vec<_> = code.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        match token {
            // An exported macro names things as its user does, in the crate where it is expanded.
            TokenTree::Ident(_) if reads(before.last(), "$") => {}
            TokenTree::Ident(name) if is_start_of_our_path(&name.to_string(), module) => {
                let starts_a_path = reads(tokens.get(index + 1), ":")
                    && reads(tokens.get(index + 2), ":")
                    && !reads(before.last(), ":");
                if starts_a_path {
                    follow(&tokens[index..], module.to_vec(), found);
                }
            }
            TokenTree::Group(group) => {
                let mut inner_module = module.to_vec();
                if let [.., keyword, name] = before
                    && keyword.to_string() == "mod"
                {
                    inner_module.push(name.to_string());
                }
                imports(group.stream(), &inner_module, found);
            }
            _ => {}
        }
    }
}

/// The full path of each thing of ours that a module's code names.
pub fn imports_of(module: &str, code: &str) -> Vec<Vec<String>> {
    let module: Vec<_> = module.split("::").map(String::from).collect();
    let mut found = Vec::new();
    imports(code.parse().unwrap(), &module, &mut found);
    found
}

/// The row of `LAYERS` that one of the arcade's top modules is in, counted from the top.
fn row(layer: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&layer))
}

fn is_allowed(from: &[&str], to: &[&str]) -> bool {
    match (from, to) {
        // The wiring may use anything of the arcade.
        (["arcade", layer, ..], _) if WIRING.contains(layer) => true,
        (["arcade", layer, ..], ["arcade", used, ..]) => {
            row(layer).is_some() && (layer == used || row(used) > row(layer))
        }
        // The migrations and benchmarks are no game, and may use any.
        (["game", "migration" | "bench", ..], _) => true,
        // Rules and bots know nothing of how a run is shown.
        (["game", _, "rules" | "bots", ..], ["arcade", used, ..]) => *used == "rules",
        (["game", ..], ["arcade", used, ..]) => *used == "rules" || *used == "view",
        // A part of a game may use itself, and that game's rules.
        (["game", game, part, ..], ["game", other, used, ..]) => {
            game == other && (used == part || *used == "rules")
        }
        // A game's `mod.rs` may use all of that game.
        (["game", game], ["game", other, ..]) => game == other,
        _ => false,
    }
}

fn forbidden_imports(module: &str, code: &str) -> Vec<String> {
    let from: Vec<_> = module.split("::").collect();
    let mut forbidden = Vec::new();
    for path in imports_of(module, code) {
        let to: Vec<_> = path.iter().map(String::as_str).collect();
        if !is_allowed(&from, &to) {
            forbidden.push(format!("{module} imports {}", to.join("::")));
        }
    }
    forbidden
}

#[test]
fn imports_point_down_the_layers() {
    let sources = sources();
    assert!(sources.len() > 100);

    let mut forbidden = Vec::new();
    for (module, code) in &sources {
        forbidden.extend(forbidden_imports(module, code));
    }
    assert!(
        forbidden.is_empty(),
        "see docs/architecture.md: {forbidden:#?}"
    );
}

#[test]
fn each_kind_of_wrong_import_is_found() {
    for (module, code) in [
        (
            "arcade::assets::library",
            "use crate::{engine::*, sim::Run};",
        ),
        (
            "arcade::audio::mixer",
            "fn f() { dbg!(crate::render::faded(a, b)); }",
        ),
        ("arcade::sim::run", "use crate::Library;"),
        ("arcade::sim::run", "use crate::*;"),
        ("arcade::sim::run", "use super::super::app::Launch;"),
        ("arcade::newcomer", "use crate::engine::*;"),
        ("game::survivors::view", "use arcade::Launch;"),
        (
            "game::survivors::view",
            "use crate::rat_rumble::rules::Event;",
        ),
        ("game::survivors", "use super::rat_rumble::GAME;"),
        ("game::survivors::rules", "use super::view::SurvivorsView;"),
        ("game::survivors::rules", "use super::*;"),
        ("game::survivors::rules", "use crate::migration::register;"),
        ("game::survivors::rules::player", "use arcade::view::*;"),
        (
            "game::survivors::bots",
            "use crate::{survivors::{rules::*, view::*}};",
        ),
    ] {
        assert_eq!(forbidden_imports(module, code).len(), 1, "{module}: {code}");
    }
}

/// The type that a line such as `impl<T> Link<T> {` gives methods of its own.
fn implemented_type(line: &str) -> Option<&str> {
    if !line.starts_with("impl") || line.contains(" for ") {
        return None;
    }
    let after_generics = line.rsplit("> ").find(|part| part.len() > 1).unwrap();
    let from_name_on = after_generics.trim_start_matches("impl ");
    from_name_on
        .split(|letter: char| !letter.is_alphanumeric())
        .next()
}

/// A large type may spread its methods over the files of its own folder, where a reader will look for them.
#[test]
fn a_types_own_methods_are_in_its_file_or_the_folder_that_this_heads() {
    let sources = BTreeMap::from_iter(sources());
    let declares = |module: &str, name: &str| {
        // The last is how a type of the page's JavaScript is declared.
        let forms = [
            format!("struct {name}"),
            format!("enum {name}"),
            format!("type {name} = "),
            format!("type {name};"),
        ];
        let code = sources.get(module);
        code.is_some_and(|code| forms.iter().any(|form| code.contains(form)))
    };

    let mut strays = Vec::new();
    for (module, code) in &sources {
        let (parent, own_name) = module.rsplit_once("::").unwrap();
        if parent == "arcade" && WIRING.contains(&own_name) {
            continue;
        }
        for name in code.lines().filter_map(implemented_type) {
            if !declares(module, name) && !declares(parent, name) {
                strays.push(format!("{module} has methods of {name}"));
            }
        }
    }
    assert!(strays.is_empty(), "{strays:#?}");
}
