//! The rules' files import only downwards, so they can be read from the bottom up.

use std::collections::{BTreeMap, BTreeSet};

use crate::layers::{imports_of, sources};

const RULES: &str = "game::survivors::rules";

/// The modules of `rules/` from the top down. Each imports only from itself and from lower rows.
const LAYERS: &[&[&str]] = &[
    &["checks", "playfield", "playtest", "report", "snapshots"],
    &["world"],
    &["tick"],
    &["script"],
    &["growth"],
    &["weapons"],
    &["horde"],
    &["party"],
    &["player"],
    &["abilities", "content", "landscape", "survey"],
    &["stage"],
    &[
        "commands",
        "curves",
        "events",
        "frame",
        "house_rules",
        "prey",
    ],
];

/// For each file below `rules/`, the files of the rules that it imports from. `rules/mod.rs` is "".
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let within_rules = |path: &str| {
        Some(
            path.strip_prefix(RULES)?
                .trim_start_matches("::")
                .to_owned(),
        )
    };
    let sources = sources();
    let files: BTreeSet<_> = sources
        .iter()
        .filter_map(|(module, _)| within_rules(module))
        .collect();

    let mut imports = BTreeMap::new();
    for (module, code) in &sources {
        let Some(file) = within_rules(module).filter(|file| !file.is_empty()) else {
            continue;
        };
        let mut used = BTreeSet::new();
        for path in imports_of(module, code) {
            let Some(mut path) = within_rules(&path.join("::")) else {
                continue;
            };
            while !files.contains(&path) {
                path.truncate(path.rfind("::").unwrap_or(0));
            }
            used.insert(path);
        }
        imports.insert(file, used);
    }
    imports
}

fn top_module(file: &str) -> &str {
    file.split("::").next().unwrap()
}

fn row(file: &str) -> Option<usize> {
    LAYERS
        .iter()
        .position(|row| row.contains(&top_module(file)))
}

#[test]
fn the_rules_import_only_from_lower_layers() {
    let imports = imports();
    assert!(
        imports["tick"].contains("horde::steering"),
        "imports are found"
    );
    for (file, used) in &imports {
        assert!(row(file).is_some(), "{file} is in no layer");
        for other in used {
            let is_allowed = top_module(file) == top_module(other) || row(other) > row(file);
            assert!(is_allowed, "{file} imports from `{other}`");
        }
    }
}

#[test]
fn no_files_of_the_rules_import_each_other_in_a_circle() {
    // Take away the files that import nothing that is left, until none can go. A circle would stay.
    let mut left = imports();
    loop {
        let files: BTreeSet<_> = left.keys().cloned().collect();
        left.retain(|_, used| !used.is_disjoint(&files));
        if left.len() == files.len() {
            break;
        }
    }
    assert!(left.is_empty(), "{:?}", left.keys());
}
