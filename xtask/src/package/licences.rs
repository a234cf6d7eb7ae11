//! The licence notices that go into each package: ours, and those of every crate that is linked in.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    path::Path,
};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup::{self, Package};

const NOTICES: &str = "THIRD-PARTY-NOTICES.txt";
/// How the names of a crate's licence files begin.
const LICENCE_FILES: [&str; 6] = [
    "LICENSE",
    "LICENCE",
    "COPYING",
    "COPYRIGHT",
    "NOTICE",
    "UNLICENSE",
];

/// Writes both files into a folder. `selection` has cargo's flags for the program that it holds.
pub fn write(shell: &Shell, selection: &[&str], folder: &Path) -> Result<()> {
    shell.copy_file("LICENSE", folder)?;
    shell.write_file(folder.join(NOTICES), notices(shell, selection)?)?;
    Ok(())
}

/// A line for each crate, and then the licences' texts. A text that several crates share stands once.
fn notices(shell: &Shell, selection: &[&str]) -> Result<String> {
    let linked = linked_crates(shell, selection)?;
    let mut notices = format!("{}\n", include_str!("notices.txt"));
    let mut crates_by_text: BTreeMap<String, Vec<String>> = BTreeMap::new();

    for package in setup::all_packages(shell)? {
        let label = format!("{} v{}", package.name, package.version);
        if !linked.contains(&label) {
            continue;
        }
        for text in licence_texts(shell, &package)? {
            crates_by_text.entry(text).or_default().push(label.clone());
        }
        let licence = package.license.unwrap_or_default();
        let authors = package.authors.join(", ");
        let repository = package.repository.unwrap_or_default();
        writeln!(notices, "{label}: {licence}. {authors} {repository}")?;
    }

    for (text, crates) in crates_by_text {
        write!(notices, "\n==== {}\n\n{text}", crates.join(", "))?;
    }
    Ok(notices)
}

/// Each as `NAME vVERSION`.
fn linked_crates(shell: &Shell, selection: &[&str]) -> Result<BTreeSet<String>> {
    let command = cmd!(
        shell,
        "cargo tree {selection...} --edges normal,no-proc-macro --prefix none"
    );
    let tree = command.quiet().read()?;
    let labels = tree.lines().map(|line| line.trim_end_matches(" (*)"));
    Ok(labels.map(String::from).collect())
}

fn licence_texts(shell: &Shell, package: &Package) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for file in shell.read_dir(package.manifest_path.with_file_name(""))? {
        let name = file.file_name().unwrap_or_default();
        let name = name.to_string_lossy().to_uppercase();
        let is_licence = LICENCE_FILES.iter().any(|start| name.starts_with(start));
        if is_licence && file.is_file() {
            let bytes = shell.read_binary_file(file)?;
            texts.push(String::from_utf8_lossy(&bytes).into());
        }
    }
    Ok(texts)
}
