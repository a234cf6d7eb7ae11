//! Saves from elsewhere: one file that a player takes to another browser or machine, or another storage.
//!
//! Each is read into a `Bundle`, and taken in by the history's own merge. So an import loses nothing
//! and puts nothing back, however old it is and however often it is made.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{
    Entry, History, PROFILE, Profile, Record, ReplayState, Saves, Storage,
    archive::Archive,
    json::{self, Format},
    room,
};
use crate::{prelude::*, sim::Tape};

const NAME: &str = "rat-rumble-arcade-save.json";
const FORMAT: Format = Format {
    version: 2,
    most_mebibytes: 64,
};

/// Settings and runs, ready to be taken in.
#[derive(Default)]
pub struct Bundle {
    pub profile: Profile,
    pub entries: Vec<Entry>,
    /// Files that could not be understood, and were passed over.
    pub unusable: Vec<(String, anyhow::Error)>,
}

/// The readers of earlier releases' saves, which `migration/` puts in the registry.
pub struct OldSaves {
    /// Gives levels and content their ids, where the saves still call them by name.
    pub replace_names: fn(&mut Saves, &Library),
    /// Finds the runs and results in a storage's old files, but for those that the history has.
    pub in_storage: fn(&dyn Storage, &History, &Library) -> Bundle,
    pub in_export: fn(&[u8], &Library) -> Result<Bundle>,
}

#[derive(Serialize, Deserialize)]
struct Export {
    profile: Profile,
    records: Vec<Record>,
    /// By the record's id, in base64.
    replays: BTreeMap<String, String>,
}

/// Where an exported save went, and how many of its runs had to go without their replays.
pub struct Exported {
    pub place: String,
    pub left_out: usize,
}

pub fn export(saves: &mut Saves) -> Result<Exported> {
    saves.refresh();
    let history = saves.history.clone();
    let mut export = Export {
        profile: saves.profile.settings(),
        records: history.all().map(for_elsewhere).collect(),
        replays: BTreeMap::new(),
    };

    let most_bytes = FORMAT.most_mebibytes << 20;
    let mut bytes_left = most_bytes.saturating_sub(FORMAT.encode(&export)?.len());
    let mut left_out = 0;
    for run in room::by_worth(&history).all() {
        let file = saves.read_file(run);
        let Ok(file) = file.and_then(|file| Tape::without_snapshots(&file)) else {
            left_out += 1;
            continue;
        };
        let text = BASE64_STANDARD.encode(file);
        let punctuation = r#""":"","#.len();
        match bytes_left.checked_sub(run.id.len() + text.len() + punctuation) {
            Some(rest) => {
                bytes_left = rest;
                export.replays.insert(run.id.clone(), text);
            }
            None => left_out += 1,
        }
    }

    let place = saves.finish().export(NAME, &FORMAT.encode(&export)?)?;
    Ok(Exported { place, left_out })
}

/// Running out of room here is no reason for another machine to drop its own copy of a replay.
fn for_elsewhere(record: &Record) -> Record {
    let mut record = record.clone();
    if record.replay == ReplayState::Freed {
        record.replay = ReplayState::Absent;
    }
    record
}

/// Whether a file is an exported save of any version, whole or damaged. Its name does not matter.
pub fn is_export(bytes: &[u8]) -> bool {
    let text = json::text_of(bytes).trim_ascii_start();
    let has_field = |name: &str| {
        let quoted = format!("\"{name}\"");
        text.windows(quoted.len())
            .any(|window| window == quoted.as_bytes())
    };
    text.starts_with(b"{") && has_field("version") && has_field("profile")
}

pub fn read_export(bytes: &[u8], library: &Library) -> Result<Bundle> {
    ensure!(
        is_export(bytes),
        "it is neither a save nor a replay of this game"
    );
    if FORMAT.version_of(bytes)? < FORMAT.version {
        return (old_saves(library)?.in_export)(bytes, library);
    }

    let export: Export = FORMAT.decode(bytes)?;
    let mut entries = Vec::new();
    for record in export.records {
        ensure!(record.has_usable_id(), "a run in it is damaged");
        let file = match export.replays.get(&record.id) {
            Some(text) => Some(decode_file(text)?),
            None => None,
        };
        entries.push(Entry { record, file });
    }
    Ok(Bundle {
        profile: export.profile,
        entries,
        unusable: Vec::new(),
    })
}

/// A run's file from its base64. A snapshot is trusted as it is, so one from elsewhere is dropped.
pub fn decode_file(text: &str) -> Result<Vec<u8>> {
    let file = BASE64_STANDARD.decode(text).ok();
    file.and_then(|file| Tape::without_snapshots(&file).ok())
        .context("a run in it is damaged")
}

/// All that another storage holds. It is only read.
pub fn read_storage(other: &dyn Storage, library: &Library) -> Result<Bundle> {
    let (archive, damaged) = Archive::open(other);
    let mut bundle = (old_saves(library)?.in_storage)(other, &archive.history, library);
    bundle.unusable.extend(damaged);

    for record in archive.history.all() {
        let mut file = None;
        if archive.history.needs_file(record) {
            let stored = archive.read_file(record, other)?;
            file = stored.and_then(|file| Tape::without_snapshots(&file).ok());
        }
        bundle.entries.push(Entry {
            record: for_elsewhere(record),
            file,
        });
    }
    if let Some(bytes) = other.read(PROFILE)? {
        let is_reported = bundle.unusable.iter().any(|(name, _)| name == PROFILE);
        match Profile::decode(&bytes) {
            Ok(profile) => bundle.profile = profile,
            Err(_) if is_reported => {}
            Err(error) => bundle.unusable.push((PROFILE.into(), error)),
        }
    }
    Ok(bundle)
}

/// Merges the runs, and takes each setting that the player has never chosen here.
pub fn take_in(saves: &mut Saves, bundle: Bundle) {
    saves.refresh();
    for entry in &bundle.entries {
        restore_lost_file(saves, entry);
    }
    take_in_entries(saves, bundle.entries);

    // A profile does not say whether sound that is on was chosen, so only an untouched one is muted.
    let theirs = bundle.profile;
    let is_muted = saves.profile.is_untouched && theirs.muted;
    if theirs.settings() != Profile::default() {
        saves.change_profile(move |profile| {
            profile.fill_from(&theirs);
            profile.muted |= is_muted;
        });
    }
}

/// Brings what an earlier release left in the player's own storage into the history.
pub fn take_in_old_files(saves: &mut Saves, library: &Library) {
    let Ok(old_saves) = old_saves(library) else {
        return;
    };
    let bundle = (old_saves.in_storage)(&*saves.storage, &saves.history, library);
    take_in_entries(saves, bundle.entries);
    for (name, error) in bundle.unusable {
        saves.report_unusable(name, error);
    }
    replace_old_names(saves, library);
}

/// Call it when the saves have gained records, or the library a level.
pub fn replace_old_names(saves: &mut Saves, library: &Library) {
    if let Ok(old_saves) = old_saves(library) {
        (old_saves.replace_names)(saves, library);
    }
}

fn take_in_entries(saves: &mut Saves, mut entries: Vec<Entry>) {
    // The latest ticks come first, so a record that another continues is known as such when it arrives.
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.record.tick));
    for Entry { mut record, file } in entries {
        let entry = match file {
            Some(file) if record.has_replay() => Entry::with_file(record, file),
            _ => {
                if saves.history.needs_file(&record) {
                    record.replay = ReplayState::Absent;
                }
                Entry::summary(record)
            }
        };
        saves.keep(without_known_file(entry, &saves.history));
    }
}

/// A replay's file that is gone or damaged here gives way to a whole copy of it.
fn restore_lost_file(saves: &mut Saves, entry: &Entry) {
    let Some(own) = saves.history.get(&entry.record.id).cloned() else {
        return;
    };
    let Some(file) = &entry.file else {
        return;
    };
    if own.tick != entry.record.tick || !saves.history.needs_file(&own) {
        return;
    }

    let own_file = saves.read_file(&own);
    let is_whole = own_file.is_ok_and(|own_file| Tape::read(&own_file).is_ok());
    if !is_whole && Tape::read(file).is_ok() {
        saves.unusable.remove(&own.file_name());
        let restored = Entry {
            record: own,
            file: Some(file.clone()),
        };
        saves.unsent.insert(entry.record.id.clone(), restored);
    }
}

/// The file that is here already may have a snapshot, which the one from elsewhere lacks.
fn without_known_file(mut entry: Entry, history: &History) -> Entry {
    if let Some(own) = history.get(&entry.record.id)
        && own.tick == entry.record.tick
        && own.has_replay()
        && entry.record.has_replay()
    {
        entry.record.replay = own.replay;
        entry.file = None;
    }
    entry
}

fn old_saves(library: &Library) -> Result<&'static OldSaves> {
    library.registry.one()
}
