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

/// Finds the runs and results in a storage's old files, but for those that the history has.
fn in_storage(storage: &dyn Storage, history: &History, library: &Library) -> Bundle {
    let mut search = Search {
        storage,
        history,
        library,
        found: Bundle::default(),
    };
    search.saved_runs();
    search.wave_saves();
    search.replays();
    // The results come last, since those that a run accounts for are left out.
    search.results();
    search.found
}

/// A look through one storage, with a method for each kind of old file.
struct Search<'a> {
    storage: &'a dyn Storage,
    history: &'a History,
    library: &'a Library,
    found: Bundle,
}

impl Search<'_> {
    fn saved_runs(&mut self) {
        for name in self.storage.list("runs") {
            if let Some(stem) = name.strip_suffix(".json")
                && let Some(bytes) = self.read(&name)
            {
                match SMALL_FILE.decode(&bytes) {
                    Ok(summary) => self.saved_run(&summary, format!("{stem}.run")),
                    Err(error) => self.found.unusable.push((name, error)),
                }
            }
        }
    }

    fn saved_run(&mut self, summary: &RunSummary, file_name: String) {
        if let Some(file) = self.read(&file_name) {
            let entry = summary.convert(&file);
            self.add(file_name, entry.map(Some));
        } else if let Some(save) = &summary.wave_save {
            let entry = save.convert(summary.replaced, self.history, self.library);
            self.add(file_name, entry);
        }
    }

    fn wave_saves(&mut self) {
        let Some(bytes) = self.read(WAVE_SAVES) else {
            return;
        };
        let saves = SMALL_FILE.decode::<WaveSaves>(&bytes);
        let entries = saves.and_then(|saves| saves.convert(self.history, self.library));
        self.add(WAVE_SAVES.into(), entries);
    }

    fn replays(&mut self) {
        for name in replays::names(self.storage) {
            if let Some(bytes) = self.read(&name) {
                let converted = &self.found.entries;
                let entry = replays::convert(&name, &bytes, converted, self.history, self.library);
                self.add(name, entry);
            }
        }
    }

    fn results(&mut self) {
        let Some(bytes) = self.read(PROFILE) else {
            return;
        };
        let converted = self.found.entries.iter().map(|entry| &entry.record);
        let runs = converted.chain(self.history.all());
        let results = SMALL_FILE.decode::<Results>(&bytes);
        let entries = results.map(|results| results.convert(runs, self.library));
        self.add(PROFILE.into(), entries);
    }

    /// A file that cannot be read just now is passed over, and met again at the next start.
    fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.storage.read(name).ok().flatten()
    }

    /// Keeps what the file of this name gave, or why it gave nothing.
    fn add(&mut self, name: String, entries: Result<impl IntoIterator<Item = Entry>>) {
        match entries {
            Ok(entries) => self.found.entries.extend(entries),
            Err(error) => self.found.unusable.push((name, error)),
        }
    }
}

/// An exported save of version 1.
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
    let summaries = results.convert(entries.iter().map(|entry| &entry.record), library);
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

/// An entry whose file is of today's format. The `snapshot` may be empty.
fn with_replay(record: Record, replay: &Replay, snapshot: &[u8]) -> Result<Entry> {
    let attachments = Attachments {
        snapshot,
        record: &serde_json::to_vec(&record)?,
        ..Attachments::default()
    };
    let file = Tape::file_of(replay, attachments)?;
    Ok(Entry::with_file(record, file))
}
