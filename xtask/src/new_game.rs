//! `cargo xtask new-game`: copies the starter under a new name, and registers the copy.
//!
//! In the copy, the starter's name is replaced, and each script and resource gets a UUID of its own. All
//! of it is worked out in memory before anything is written, so that a failure leaves the project as it was.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use heck::{ToKebabCase, ToSnakeCase, ToTitleCase, ToUpperCamelCase};
use xshell::{Shell, cmd};

/// The files and folders that are copied.
const STARTER: [&str; 4] = [
    "game/src/starter",
    "game/tests/starter.rs",
    "data/starter",
    "docs/fields/starter.md",
];
/// Rust's keywords, the state's name for the launcher, and names that would clash within the `game` crate.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in launcher let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield \
    arcade common fyrox lib std";
const LONGEST_NAME: usize = 24;
/// What comes before the UUID that a script declares, and the one that a `.meta` file does.
const BEFORE_A_UUID: [&str; 2] = ["#[type_uuid(id = \"", "resource_id: \""];

/// The contents of the files to write, by their paths within the project.
type Files = BTreeMap<String, Vec<u8>>;

/// The new game's name, in each form that the project needs.
struct Name {
    /// As in `coin_rush`, for its folders.
    module: String,
    /// As in `coin-rush`, for `--game`.
    id: String,
    /// As in `CoinRush`, for its Rust types.
    type_name: String,
    /// As in `Coin Rush`, for players.
    title: String,
}

impl Name {
    fn parse(typed: &str) -> Result<Self> {
        let module = typed.to_snake_case();
        let id = typed.to_kebab_case();

        let is_plain = typed
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || " -_".contains(letter));
        ensure!(
            is_plain && module.len() <= LONGEST_NAME && module.starts_with(char::is_alphabetic),
            "a game's name has up to {LONGEST_NAME} of the letters a to z, digits and hyphens, and begins with a letter"
        );
        ensure!(
            RESERVED.split(' ').all(|word| word != module),
            "`{id}` is a reserved word; choose another name"
        );

        Ok(Self {
            module,
            id,
            type_name: typed.to_upper_camel_case(),
            title: typed.to_title_case(),
        })
    }

    /// Where the copy of one of the starter's files goes.
    fn path_for(&self, starters_path: &str) -> String {
        let is_manual = starters_path.ends_with(".md");
        let name = if is_manual { &self.id } else { &self.module };
        starters_path.replace("starter", name)
    }

    /// Replaces the starter's name in the text of the file at `path`.
    fn put_into(&self, text: &str, path: &str) -> String {
        // In a path the name is that of the folder. Anywhere else it is the id.
        let between_paths: Vec<_> = text
            .split("data/starter")
            .map(|part| part.replace("starter", &self.id))
            .collect();
        let text = between_paths.join(&format!("data/{}", self.module));

        let is_rust = path.ends_with(".rs");
        let capitalised = if is_rust {
            &self.type_name
        } else {
            &self.title
        };
        text.replace("Starter", capitalised)
    }
}

/// A UUID of the starter's, and the one that the copy has in its place.
struct Renewal {
    old: String,
    new: String,
    /// The file that declares it.
    path: String,
}

pub fn run(shell: &Shell, name: &str) -> Result<()> {
    let name = Name::parse(name)?;
    ensure_free(shell, &name)?;

    let mut files = read_starter(shell, &name)?;
    let renewals = renew_uuids(&files);
    rewrite(&mut files, &name, &renewals);
    register(shell, &mut files, &name, &renewals)?;

    for (path, bytes) in &files {
        shell.write_file(path, bytes)?;
    }
    crate::setup::linters(shell)?;
    cmd!(shell, "cargo fmt --package game").quiet().run()?;

    let Name {
        title, module, id, ..
    } = name;
    eprintln!(
        "{title} is in game/src/{module} and data/{module}. Next: cargo xtask play --game {id}"
    );
    Ok(())
}

fn ensure_free(shell: &Shell, name: &Name) -> Result<()> {
    let mut places = STARTER.map(|path| name.path_for(path)).to_vec();
    // A folder of tests would clash with the new file of tests.
    places.push(format!("game/tests/{}", name.module));

    for place in places {
        if shell.path_exists(&place) {
            bail!("{place} already exists; choose another name");
        }
    }
    Ok(())
}

/// The starter's files, unchanged, under the paths that their copies will have.
fn read_starter(shell: &Shell, name: &Name) -> Result<Files> {
    let project = shell.current_dir();
    let mut files = Files::new();
    for top in STARTER {
        for entry in walkdir::WalkDir::new(project.join(top)) {
            let entry = entry?;
            if !entry.file_type().is_file() {
                continue;
            }
            let path = entry.path().strip_prefix(&project)?;
            let path = path.to_string_lossy().replace('\\', "/");
            files.insert(name.path_for(&path), shell.read_binary_file(entry.path())?);
        }
    }
    Ok(files)
}

/// Draws a new UUID for each one that the files declare.
fn renew_uuids(files: &Files) -> Vec<Renewal> {
    let mut renewals = Vec::new();
    for (path, bytes) in files {
        let text = String::from_utf8_lossy(bytes);
        for mark in BEFORE_A_UUID {
            for rest in text.split(mark).skip(1) {
                renewals.push(Renewal {
                    old: rest.chars().take_while(|letter| *letter != '"').collect(),
                    new: uuid::Uuid::new_v4().to_string(),
                    path: path.clone(),
                });
            }
        }
    }
    renewals
}

/// Gives each text file the new UUIDs and the new name, and has the launcher list the game.
fn rewrite(files: &mut Files, name: &Name, renewals: &[Renewal]) {
    for (path, bytes) in files {
        let Ok(text) = std::str::from_utf8(bytes) else {
            continue;
        };

        let mut text = text.replace("is_listed: false", "is_listed: true");
        for renewal in renewals {
            text = text.replace(&renewal.old, &renewal.new);
        }
        *bytes = name.put_into(&text, path).into();
    }
}

/// Adds the game to the project's lists of games, of tests and of resources.
fn register(shell: &Shell, files: &mut Files, name: &Name, renewals: &[Renewal]) -> Result<()> {
    let mut resources = String::new();
    for Renewal { new, path, .. } in renewals {
        if let Some(resource) = path.strip_suffix(".meta") {
            resources += &format!("\n    \"{new}\": \"{resource}\",");
        }
    }

    let module = &name.module;
    let games = "game/src/lib.rs";
    let mut insert =
        |path, mark, addition: String| insert_after(shell, files, path, mark, &addition);
    insert(games, "pub mod starter;", format!("\npub mod {module};"))?;
    insert(games, "starter::GAME", format!(", {module}::GAME"))?;
    insert(
        "game/tests/main.rs",
        "mod starter;",
        format!("\nmod {module};"),
    )?;
    insert("data/resources.registry", "{", resources)
}

/// Adds text to one of the project's own files, after the first `mark` in it.
fn insert_after(
    shell: &Shell,
    files: &mut Files,
    path: &str,
    mark: &str,
    addition: &str,
) -> Result<()> {
    let text = match files.get(path) {
        Some(changed) => String::from_utf8_lossy(changed).into(),
        None => shell.read_file(path)?,
    };
    ensure!(
        text.contains(mark),
        "{path} no longer has `{mark}`, which the new game goes after"
    );

    let text = text.replacen(mark, &format!("{mark}{addition}"), 1);
    files.insert(path.into(), text.into());
    Ok(())
}
