//! Fills a folder, and replaces or deletes only what an earlier export put there.

use std::{
    collections::BTreeSet,
    fs::{self, Permissions},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::Files;

/// A line for each file that was written: its fingerprint and its name.
const LIST: &str = "exported-files.txt";
const HEADING: &str = "The next export replaces these files, and leaves all others alone.";
/// A site's other files must be in place before these name them.
const LAST: [&str; 2] = ["index.html", "service-worker.js"];

pub fn fingerprint(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..6]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// `program` names a file that needs permissions of its own.
pub fn write(folder: &Path, files: &Files, program: Option<(&str, Permissions)>) -> Result<()> {
    let line = |name: &str, bytes: &[u8]| format!("{} {name}", fingerprint(bytes));
    let list = fs::read_to_string(folder.join(LIST)).unwrap_or(HEADING.into());
    ensure!(
        list.starts_with(HEADING),
        "{} is not an export's; choose another folder",
        folder.join(LIST).display()
    );
    let (old, new): (BTreeSet<_>, BTreeSet<_>) = (
        list.lines().skip(1).map(String::from).collect(),
        files
            .iter()
            .map(|(name, bytes)| line(name, bytes))
            .collect(),
    );
    let is_ours = |name: &str| {
        fs::read(folder.join(name)).is_ok_and(|bytes| old.contains(&line(name, &bytes)))
    };
    for name in files
        .keys()
        .filter(|name| folder.join(name).symlink_metadata().is_ok())
    {
        ensure!(
            is_ours(name),
            "{} was not written by an export, or has been changed since; move it away, or choose another folder",
            folder.join(name).display()
        );
    }
    let write_list = |lines: &BTreeSet<String>| {
        fs::write(
            folder.join(LIST),
            lines
                .iter()
                .fold(format!("{HEADING}\n"), |list, line| list + line + "\n"),
        )
    };
    let fill = || {
        fs::create_dir_all(folder)?;
        // An export that is cut off can then be run again.
        write_list(&(&old | &new))?;
        let mut ordered: Vec<_> = files.iter().collect();
        ordered.sort_by_key(|(name, _)| LAST.iter().position(|last| last == name));
        for (name, bytes) in ordered {
            let mut file =
                tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
            std::io::Write::write_all(&mut file, bytes)?;
            file.persist(folder.join(name))?;
        }
        program
            .map(|(name, permissions)| fs::set_permissions(folder.join(name), permissions))
            .transpose()?;
        for entry in fs::read_dir(folder)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            let is_listed = old.iter().any(|line| {
                line.split_once(' ')
                    .is_some_and(|(_, listed)| listed == name)
            });
            if is_listed && !files.contains_key(&name) && is_ours(&name) {
                fs::remove_file(folder.join(name))?;
            }
        }
        write_list(&new)
    };
    fill().with_context(|| format!("cannot write into {}", folder.display()))
}
