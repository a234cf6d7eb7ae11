//! Writes one level as a pack, once that has passed the very checks that a friend's game will make.

use std::{path::Path, time::SystemTime};

use anyhow::{Context, Result, ensure};
use arcade::{DataFiles, Level, Library, Pack};

use super::{Step, folder};
use crate::tools;

/// Says where the pack is, and what to do with it.
pub fn write(files: DataFiles, level: &Level, out: &Path) -> Result<String> {
    let version = next_version(out)?;
    Step::Checking.begin();
    let pack = Pack::of_level(files, level, version, &game::REGISTRY)?;

    Step::Packing.begin();
    let file = pack.to_bytes()?;
    let library = Library::of_pack(&file, &game::REGISTRY);
    tools::find_faults(&library.context("a player's game would refuse this pack")?)?;

    Step::Writing.begin();
    let place = out.display();
    folder::write_lone_file(out, &file).with_context(|| format!("cannot write {place}"))?;
    Ok(format!(
        "The pack of “{}” is in {place}\n\
        Next: send this file to a friend. They drop it on the arcade's window or page, and it has a card of its own.",
        pack.manifest.title
    ))
}

/// The time now. It is raised past the version of the pack that is being replaced, so that a clock which is put
/// back does not make the new pack the older.
fn next_version(out: &Path) -> Result<u64> {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let now = since_1970.as_millis() as u64;
    if out.symlink_metadata().is_err() {
        return Ok(now);
    }

    let earlier = Pack::read(&arcade::read_pack(out)?.bytes);
    let is_named_as_pack = out.extension().is_some_and(|it| it == Pack::ENDING);
    ensure!(
        earlier.is_ok() || is_named_as_pack,
        "{} is no pack; move it away, or choose another name",
        out.display()
    );
    let earlier_version = earlier.map_or(0, |pack| pack.manifest.version);
    Ok(now.max(earlier_version.saturating_add(1)))
}
