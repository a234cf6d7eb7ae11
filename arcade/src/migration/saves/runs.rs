//! Unfinished runs of earlier releases: the starts of waves in `run.json`, and the files in `runs/`.

use super::{id_of, id_of_replay, with_replay};
use crate::{
    prelude::*,
    saves::{Entry, History, Purpose, Record, RunKind},
    sim::{Day, Level, Replay, Run, SavedWave, Setup, Tape},
};

/// `run.json`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WaveSaves {
    current: Option<WaveSave>,
    /// The run that a restart ended.
    abandoned: Option<WaveSave>,
}

impl WaveSaves {
    pub fn convert(&self, history: &History, library: &Library) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        if let Some(save) = &self.current
            && let Some(entry) = save.convert(false, history, library)?
        {
            entries.push(entry);
        }
        if let Some(save) = &self.abandoned
            && let Some(entry) = save.convert(true, history, library)?
        {
            entries.push(entry);
        }
        Ok(entries)
    }
}

/// The start of the wave that a run had reached.
#[derive(Deserialize)]
pub struct WaveSave {
    game: String,
    #[serde(default)]
    level: Option<String>,
    seed: u64,
    slowed: bool,
    checkpoint: SavedWave,
}

impl WaveSave {
    /// It becomes a replay that begins there and has no ticks. That takes the game's data, so while the
    /// level is not there to be played, the save is left for a later start.
    pub fn convert(
        &self,
        is_set_aside: bool,
        history: &History,
        library: &Library,
    ) -> Result<Option<Entry>> {
        let id = id_of(&format!("wave {} {}", self.seed, self.checkpoint.tick));
        if history.get(&id).is_some() {
            return Ok(None);
        }
        let level = Level::named(library, &self.game, self.level.as_deref());
        if level.and_then(|level| level.check(library)).is_err() {
            return Ok(None);
        }

        let setup = Setup {
            seed: self.seed,
            level: self.level.clone(),
            resume: Some(self.checkpoint.clone()),
            ..Setup::new(&self.game)
        };
        let run = Run::new(library, &setup)?;
        let mut record = Record {
            id,
            ..Record::of(&run, Purpose::default(), self.slowed)
        };
        record.set_aside.set(is_set_aside);
        let replay = Replay::of(&run).sealed(&run, self.slowed);
        with_replay(record, &replay, &[]).map(Some)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OldKind {
    Ranked,
    Daily(Day),
    Practice,
    Custom,
}

/// `runs/ID.json`, which describes `runs/ID.run`.
#[derive(Deserialize)]
pub struct RunSummary {
    game: String,
    level: Option<String>,
    kind: OldKind,
    wave: u32,
    score: u64,
    tick: u64,
    pub replaced: bool,
    saved_at: u64,
    /// Stands in for the `.run` file, in a run that came from `run.json`.
    #[serde(default)]
    pub wave_save: Option<WaveSave>,
}

impl RunSummary {
    pub fn convert(&self, file: &[u8]) -> Result<Entry> {
        let (replay, attachments) = Tape::read(file)?;
        let purpose = match self.kind {
            OldKind::Ranked => Purpose::of_kind(RunKind::Ranked),
            OldKind::Practice | OldKind::Custom => Purpose::of_kind(RunKind::Practice),
            OldKind::Daily(day) => Purpose {
                day: Some(day),
                on_its_day: day == Day::at(self.saved_at),
                ..Purpose::of_kind(RunKind::Daily)
            },
        };
        let mut record = Record {
            id: id_of_replay(&replay),
            tick: self.tick,
            game: self.game.clone(),
            level: self.level.clone(),
            seed: replay.setup().seed,
            purpose,
            score: self.score,
            wave: self.wave,
            furthest_wave: self.wave,
            slowed: replay.is_slowed(),
            date: self.saved_at,
            order: self.saved_at,
            ..Record::default()
        };
        record.set_aside.set(self.replaced);
        with_replay(record, &replay, attachments.snapshot)
    }
}
