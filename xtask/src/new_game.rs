//! `cargo xtask new-game`: copies the starter under a new name, and registers the copy.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use heck::{ToKebabCase, ToSnakeCase, ToTitleCase, ToUpperCamelCase};
use xshell::{Shell, cmd};

const STARTER: [&str; 4] = [
    "game/src/games/starter",
    "game/tests/starter.rs",
    "data/starter",
    "docs/fields/starter.md",
];
/// Rust's keywords, and the state's name for the launcher.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in launcher let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield";

pub fn run(shell: &Shell, name: &str) -> Result<()> {
    let (module, id) = (name.to_snake_case(), name.to_kebab_case());
    let is_plain = name
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric() || " -_".contains(letter));
    ensure!(
        is_plain && module.len() <= 24 && module.starts_with(char::is_alphabetic),
        "a game's name has up to 24 of the letters a to z, digits and hyphens, and begins with a letter"
    );
    ensure!(
        RESERVED.split(' ').all(|word| word != module),
        "`{id}` is a reserved word; choose another name"
    );
    let moved =
        |path: &str| path.replace("starter", if path.ends_with(".md") { &id } else { &module });
    let mut places = STARTER
        .map(moved)
        .into_iter()
        .chain([format!("game/tests/{module}")]);
    if let Some(place) = places.find(|path| shell.path_exists(path)) {
        bail!("{place} already exists; choose another name");
    }

    // All is worked out before anything is written, so that a failure leaves the project as it was.
    let mut files = BTreeMap::new();
    for entry in STARTER
        .iter()
        .flat_map(|path| walkdir::WalkDir::new(shell.current_dir().join(path)))
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry
                .path()
                .strip_prefix(shell.current_dir())?
                .to_string_lossy()
                .replace('\\', "/");
            files.insert(moved(&path), shell.read_binary_file(entry.path())?);
        }
    }
    let (mut changes, mut listed) = (Vec::new(), String::new());
    for (path, bytes) in &files {
        for old in declared_ids(&String::from_utf8_lossy(bytes)) {
            let new = uuid::Uuid::new_v4().to_string();
            listed.extend(
                path.strip_suffix(".meta")
                    .map(|file| format!("\n    \"{new}\": \"{file}\",")),
            );
            changes.push((old, new));
        }
    }
    let (title, type_name) = (name.to_title_case(), name.to_upper_camel_case());
    changes.push(("is_listed: false".into(), "is_listed: true".into()));
    for (path, bytes) in &mut files {
        let Ok(text) = std::str::from_utf8(bytes) else {
            continue;
        };
        let text = changes
            .iter()
            .fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
        let folder_apart = text
            .split("data/starter")
            .map(|part| part.replace("starter", &id));
        let text = folder_apart
            .collect::<Vec<_>>()
            .join(&format!("data/{module}"));
        *bytes = text
            .replace(
                "Starter",
                if path.ends_with(".rs") {
                    &type_name
                } else {
                    &title
                },
            )
            .into();
    }
    for (path, mark, addition) in [
        (
            "game/src/games/mod.rs",
            "pub mod starter;",
            format!("\npub mod {module};"),
        ),
        (
            "game/src/games/mod.rs",
            "starter::GAME",
            format!(", {module}::GAME"),
        ),
        (
            "game/tests/mod.rs",
            "mod starter;",
            format!("\nmod {module};"),
        ),
        ("data/resources.registry", "{", listed),
    ] {
        let text = files.remove(path).map_or_else(
            || shell.read_file(path),
            |bytes| Ok(String::from_utf8_lossy(&bytes).into()),
        )?;
        ensure!(
            text.contains(mark),
            "{path} no longer has `{mark}`, which the new game goes after"
        );
        files.insert(
            path.into(),
            text.replacen(mark, &format!("{mark}{addition}"), 1).into(),
        );
    }
    files
        .iter()
        .try_for_each(|(path, bytes)| shell.write_file(path, bytes))?;
    crate::setup::linters(shell)?;
    cmd!(shell, "cargo fmt --package game").quiet().run()?;
    eprintln!(
        "{title} is in game/src/games/{module} and data/{module}. Next: cargo xtask play --game {id}"
    );
    Ok(())
}

/// Those of the scripts in a Rust file, or that of a `.meta` file.
fn declared_ids(text: &str) -> Vec<String> {
    let after = |mark| {
        text.split(mark)
            .skip(1)
            .filter_map(|rest| rest.split('"').next().map(String::from))
    };
    after("#[type_uuid(id = \"")
        .chain(after("resource_id: \""))
        .collect()
}
