//! Turns the saves of earlier releases into records.
//!
//! Those releases kept results in `profile.json`, unfinished runs in `run.json` and `runs/`, and each
//! level's last and best replay in a file of its own. The old files are only read, and stay where they
//! are. A record's id is worked out from its content, so meeting the same run again, at the next start
//! or in an exported save, adds nothing.

mod replays;
mod results;
mod runs;

use self::{
    results::Results,
    runs::{RunSummary, WaveSaves},
};
use crate::{
    prelude::*,
    saves::{
        Entry, History, PROFILE, Profile, Record, Storage,
        json::Format,
        transfer::{self, Bundle, OldSaves},
    },
    sim::{Attachments, Replay, Tape},
};

pub const READERS: OldSaves = OldSaves {
    replace_names: super::names::replace,
    in_storage,
    in_export,
};

const SMALL_FILE: Format = Format {
    version: 1,
    most_mebibytes: 1,
};
const EXPORT: Format = Format {
    version: 1,
    most_mebibytes: 64,
};
const WAVE_SAVES: &str = "run.json";

fn in_storage(storage: &dyn Storage, history: &History, library: &Library) -> Bundle {
    let mut bundle = Bundle::default();
    // A file that cannot be read just now is met again at the next start.
    let read = |name: &str| storage.read(name).ok().flatten();

    for name in storage.list("runs") {
        let (Some(stem), Some(summary)) = (name.strip_suffix(".json"), read(&name)) else {
            continue;
        };
        let summary: RunSummary = match SMALL_FILE.decode(&summary) {
            Ok(summary) => summary,
            Err(error) => {
                bundle.unusable.push((name, error));
                continue;
            }
        };
        let file_name = format!("{stem}.run");
        let entries = match (read(&file_name), &summary.wave_save) {
            (Some(file), _) => summary.convert(&file).map(|entry| vec![entry]),
            (None, Some(save)) => save
                .convert(summary.replaced, history, library)
                .map(Vec::from_iter),
            (None, None) => continue,
        };
        add(&mut bundle, file_name, entries);
    }

    if let Some(bytes) = read(WAVE_SAVES) {
        let saves = SMALL_FILE.decode::<WaveSaves>(&bytes);
        let entries = saves.and_then(|saves| saves.convert(history, library));
        add(&mut bundle, WAVE_SAVES.into(), entries);
    }

    for name in replays::names(storage) {
        let Some(bytes) = read(&name) else {
            continue;
        };
        let entry = replays::convert(&name, &bytes, &bundle.entries, history, library);
        add(&mut bundle, name, entry.map(Vec::from_iter));
    }

    if let Some(bytes) = read(PROFILE) {
        let runs = bundle.entries.iter().map(|entry| &entry.record);
        let results = SMALL_FILE.decode::<Results>(&bytes);
        let entries = results.map(|results| results.convert(runs.chain(history.all())));
        add(&mut bundle, PROFILE.into(), entries);
    }
    bundle
}

fn add(bundle: &mut Bundle, name: String, entries: Result<Vec<Entry>>) {
    match entries {
        Ok(entries) => bundle.entries.extend(entries),
        Err(error) => bundle.unusable.push((name, error)),
    }
}

#[derive(Deserialize)]
struct Export {
    profile: serde_json::Value,
    runs: WaveSaves,
    /// Each with its file, in base64.
    #[serde(default)]
    saved_runs: Vec<(RunSummary, String)>,
}

fn in_export(bytes: &[u8], library: &Library) -> Result<Bundle> {
    const DAMAGED: &str = "the profile in it is damaged";
    let export: Export = EXPORT.decode(bytes)?;
    let profile = Profile::deserialize(&export.profile)
        .ok()
        .context(DAMAGED)?;
    let results = Results::deserialize(&export.profile)
        .ok()
        .context(DAMAGED)?;

    let mut entries = export.runs.convert(&History::default(), library)?;
    for (summary, text) in &export.saved_runs {
        let entry = summary.convert(&transfer::decode_file(text)?);
        entries.push(entry.context("a run in it is damaged")?);
    }
    let summaries = results.convert(entries.iter().map(|entry| &entry.record));
    entries.extend(summaries);
    Ok(Bundle {
        profile,
        entries,
        unusable: Vec::new(),
    })
}

/// An id that is the same wherever and whenever this text is met. It is the text's FNV-1a hash.
fn id_of(text: &str) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    format!("{hash:016x}")
}

fn id_of_replay(replay: &Replay) -> String {
    id_of(&format!("replay {}", replay.fingerprint()))
}

fn with_replay(record: Record, replay: &Replay, keyframe: &[u8]) -> Result<Entry> {
    let attachments = Attachments {
        keyframe,
        record: &serde_json::to_vec(&record)?,
        ghost: &[],
    };
    let file = Tape::file_of(replay, attachments)?;
    Ok(Entry::with_file(record, file))
}
