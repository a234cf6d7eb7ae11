//! The history as files, which several windows share without ever writing over each other's.
//!
//! `history/` holds pages, each a list of records, and the history is the merge of them all. `records/`
//! holds a file for each replay, which is read only when it is wanted. No file ever changes, except that an
//! old run's loses its snapshots. A window writes a file under a new name, and only then deletes those that
//! the new one makes needless. So a crash at any moment loses nothing, and a name that is new to a window is
//! another window's news.

use std::collections::{BTreeMap, BTreeSet};

use super::{Entry, History, Record, ReplayState, Storage, json::Format, record, room};
use crate::{prelude::*, sim::Tape};

const FOLDER: &str = "history";
const FORMAT: Format = Format {
    version: 1,
    most_mebibytes: 64,
};
/// A window writes its own page anew at each save, until the page has this many records.
const RECORDS_IN_OWN_PAGE: usize = 50;
/// Past this many pages, the next save puts all the records into one.
const MOST_PAGES: usize = 24;

#[derive(Serialize, Deserialize)]
struct Page<R> {
    records: Vec<R>,
}

/// What came of bringing the files and the history together.
#[derive(Default)]
pub struct Outcome {
    /// Records that other windows have changed, and those that were freed or recovered.
    pub news: Vec<Record>,
    /// Files that cannot be understood. Each is reported once.
    pub damaged: Vec<(String, anyhow::Error)>,
    /// Why something is still unwritten.
    pub failure: Option<anyhow::Error>,
}

pub struct Archive {
    pub history: History,
    /// How many bytes the replays may take.
    pub room: u64,
    /// The pages whose records are all in `history`.
    pages: BTreeSet<String>,
    damaged_pages: BTreeSet<String>,
    /// The page that this window last wrote, with the ids of its records.
    own_page: Option<(String, BTreeSet<String>)>,
    /// The ids of the records whose latest state is in no page yet.
    unwritten_records: BTreeSet<String>,
    unwritten_files: BTreeMap<String, Vec<u8>>,
    /// Files that a change may have made needless. They are looked at once that change is written.
    doubtful_files: BTreeSet<String>,
}

impl Archive {
    /// Only reads. It also gives the pages that are damaged.
    pub fn open(storage: &dyn Storage) -> (Self, Vec<(String, anyhow::Error)>) {
        let mut archive = Self {
            history: History::default(),
            room: room::ROOM,
            pages: BTreeSet::new(),
            damaged_pages: BTreeSet::new(),
            own_page: None,
            unwritten_records: BTreeSet::new(),
            unwritten_files: BTreeMap::new(),
            doubtful_files: BTreeSet::new(),
        };
        let mut outcome = Outcome::default();
        archive.read_new_pages(storage, &mut outcome);
        (archive, outcome.damaged)
    }

    /// Takes in this window's changes and other windows', and writes whatever is unwritten.
    pub fn sync(&mut self, entries: Vec<Entry>, storage: &dyn Storage) -> Outcome {
        let mut outcome = Outcome::default();
        if entries.is_empty() && self.unwritten_records.is_empty() {
            self.read_new_pages(storage, &mut outcome);
            return outcome;
        }

        let _lock = storage.lock();
        self.read_new_pages(storage, &mut outcome);
        let has_long_run = entries
            .iter()
            .any(|entry| room::is_long_and_over(&entry.record));
        for entry in entries {
            self.add(entry);
        }
        for freed in room::make(&self.history, self.room) {
            outcome.news.push(freed.clone());
            self.add(Entry::summary(freed));
        }
        outcome.failure = self.write(storage).err();

        if has_long_run {
            for run in room::too_old_for_snapshots(&self.history) {
                // A file that keeps them does no harm, and the next long run tries again.
                let _ = drop_snapshots(&run.file_name(), storage);
            }
        }
        outcome
    }

    /// Deals with what a save that was killed has left. A file that its record has outgrown is deleted.
    /// One that is ahead of its record, or has none, brings the record up to date.
    pub fn tidy(&mut self, storage: &dyn Storage) -> Outcome {
        storage.tidy();
        let mut outcome = Outcome::default();
        let mut strays = storage.list(record::FOLDER);
        strays.retain(|name| !self.is_needed(name));
        if strays.is_empty() {
            return outcome;
        }

        // Another window may be half way through a save, so look again once it has finished.
        let _lock = storage.lock();
        self.read_new_pages(storage, &mut outcome);
        for name in strays {
            if self.is_outgrown(&name) {
                self.doubtful_files.insert(name);
            } else if !self.is_needed(&name)
                && let Some(record) = record_in(&name, storage)
            {
                outcome.news.push(record.clone());
                self.add(Entry::summary(record));
            }
        }
        outcome.failure = self.write(storage).err();
        outcome
    }

    pub fn read_file(&self, record: &Record, storage: &dyn Storage) -> Result<Option<Vec<u8>>> {
        let name = record.file_name();
        match self.unwritten_files.get(&name) {
            Some(file) => Ok(Some(file.clone())),
            None => storage.read(&name),
        }
    }

    fn read_new_pages(&mut self, storage: &dyn Storage, outcome: &mut Outcome) {
        // A page that has gone since it was listed has a successor, which the next listing shows.
        for _ in 0..3 {
            let mut is_complete = true;
            let listed: BTreeSet<_> = storage.list(FOLDER).into_iter().collect();
            self.pages.retain(|name| listed.contains(name));
            for name in listed {
                let is_known = self.pages.contains(&name) || self.damaged_pages.contains(&name);
                if is_known || !name.ends_with(".json") {
                    continue;
                }
                match storage.read(&name) {
                    Ok(Some(bytes)) => self.take_page(name, &bytes, outcome),
                    Ok(None) | Err(_) => is_complete = false,
                }
            }
            if is_complete {
                return;
            }
        }
    }

    fn take_page(&mut self, name: String, bytes: &[u8], outcome: &mut Outcome) {
        match decode_page(bytes) {
            Ok(records) => {
                for record in records {
                    if self.history.merge(&record) {
                        outcome.news.push(record);
                    }
                }
                self.pages.insert(name);
            }
            Err(error) => {
                self.damaged_pages.insert(name.clone());
                outcome.damaged.push((name, error));
            }
        }
    }

    fn add(&mut self, Entry { record, file }: Entry) {
        self.doubt_file_of(&record.id);
        if let Some(earlier) = &record.continues {
            self.doubt_file_of(&earlier.id);
        }
        if let Some(file) = file {
            self.unwritten_files.insert(record.file_name(), file);
        }
        self.history.merge(&record);
        self.unwritten_records.insert(record.id);
    }

    fn doubt_file_of(&mut self, id: &str) {
        if let Some(known) = self.history.get(id) {
            self.doubtful_files.insert(known.file_name());
        }
    }

    /// Whether this file holds the replay of a record as that is now.
    fn is_needed(&self, name: &str) -> bool {
        let Some((id, tick)) = Record::parse_file_name(name) else {
            return false;
        };
        let record = self.history.get(id);
        record.is_some_and(|record| record.tick == tick && self.history.needs_file(record))
    }

    /// Whether the history knows that this file is no longer wanted.
    fn is_outgrown(&self, name: &str) -> bool {
        let Some((id, tick)) = Record::parse_file_name(name) else {
            return false;
        };
        let record = self.history.get(id);
        record.is_some_and(|record| tick <= record.tick) && !self.is_needed(name)
    }

    /// Replays come first, so that no page names a file that is not there. Deleting comes last.
    fn write(&mut self, storage: &dyn Storage) -> Result<()> {
        self.remove_deleted_files(storage);

        let names: Vec<_> = self.unwritten_files.keys().cloned().collect();
        for name in &names {
            if !self.is_needed(name) {
                self.unwritten_files.remove(name);
            }
        }
        for name in &names {
            if let Some(file) = self.unwritten_files.get(name) {
                storage.write(name, file)?;
                self.unwritten_files.remove(name);
            }
        }
        if !self.unwritten_records.is_empty() {
            self.write_page(storage)?;
        }

        // A file that cannot be deleted now does no harm, and the next start tries again.
        for name in std::mem::take(&mut self.doubtful_files) {
            if self.is_outgrown(&name) {
                let _ = storage.remove(&name);
            }
        }
        Ok(())
    }

    /// What the player has deleted goes at once, since on a full disk that is what makes room for the page.
    fn remove_deleted_files(&self, storage: &dyn Storage) {
        for id in &self.unwritten_records {
            if let Some(record) = self.history.get(id)
                && record.replay == ReplayState::Deleted
            {
                let _ = storage.remove(&record.file_name());
            }
        }
    }

    fn write_page(&mut self, storage: &dyn Storage) -> Result<()> {
        let mut ids = self.unwritten_records.clone();
        let mut replaced = Vec::new();
        if self.pages.len() > MOST_PAGES {
            ids.extend(self.history.all().map(|record| record.id.clone()));
            replaced.extend(self.pages.iter().cloned());
        } else if let Some((name, own_ids)) = &self.own_page
            && own_ids.len() < RECORDS_IN_OWN_PAGE
        {
            ids.extend(own_ids.iter().cloned());
            replaced.push(name.clone());
        }

        let records = ids.iter().filter_map(|id| self.history.get(id)).collect();
        let name = format!("{FOLDER}/{}.json", Record::new_id());
        storage.write(&name, &FORMAT.encode(&Page { records })?)?;
        self.unwritten_records.clear();
        self.pages.insert(name.clone());
        self.own_page = Some((name, ids));

        for name in replaced {
            if storage.remove(&name).is_ok() {
                self.pages.remove(&name);
            }
        }
        Ok(())
    }
}

fn decode_page(bytes: &[u8]) -> Result<Vec<Record>> {
    let page: Page<Record> = FORMAT.decode(bytes)?;
    ensure!(
        page.records.iter().all(Record::has_usable_id),
        "it is damaged: a run in it has no proper id"
    );
    Ok(page.records)
}

fn drop_snapshots(name: &str, storage: &dyn Storage) -> Result<()> {
    let file = storage.read(name)?.context("the file has gone")?;
    let bare = Tape::without_snapshots(&file)?;
    if bare.len() < file.len() {
        storage.write(name, &bare)?;
    }
    Ok(())
}

/// The copy of its record that each replay's file carries.
fn record_in(name: &str, storage: &dyn Storage) -> Option<Record> {
    let file = storage.read(name).ok()??;
    let record: Record = serde_json::from_slice(Tape::attachments(&file).ok()?.record).ok()?;
    if !record.has_usable_id() || record.file_name() != name {
        return None;
    }
    Some(Entry::with_file(record, file).record)
}
