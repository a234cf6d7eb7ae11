//! A record: all that the history knows of one run, apart from its replay.
//!
//! Only the window that plays a run gives its record a later tick, so of two copies of a record the one
//! with the later tick is right. A run that is continued gets a new record, which `continues` the old
//! one and takes its place in lists. Two windows can therefore continue one run, and both are kept.

use super::{Attempt, Party, Purpose, json::is_default};
use crate::{
    assets::pack::is_pack_id,
    prelude::*,
    sim::{Day, Level, Lineup, Run, Seat, Tape, whole_seconds},
};

/// The folder of the files that hold the records' replays.
pub const FOLDER: &str = "records";
const LONGEST_ID: usize = 40;

/// A run's result, or the highest of several results in each measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Best {
    /// The points scored.
    pub score: u64,
    /// The furthest wave.
    pub wave: u32,
    /// How long the run lasted.
    pub seconds: u64,
    /// Whether any of these was reached only at a lowered speed.
    pub slowed: bool,
}

impl Best {
    /// A run's result so far. `slowed` says that it was played at a lowered speed.
    pub fn of_run(run: &Run, slowed: bool) -> Self {
        Self {
            score: run.progress().score,
            wave: run.rules().furthest_wave(&run.scene.graph),
            seconds: whole_seconds(run.timed_ticks()),
            slowed,
        }
    }

    /// The highest of these results in each measure.
    pub fn of(results: impl IntoIterator<Item = Self>) -> Self {
        let mut best = Self::default();
        let mut at_full_speed = Self::default();
        for result in results {
            best.raise_to(result);
            if !result.slowed {
                at_full_speed.raise_to(result);
            }
        }
        best.slowed = best != at_full_speed;
        best
    }

    fn raise_to(&mut self, result: Self) {
        self.score = self.score.max(result.score);
        self.wave = self.wave.max(result.wave);
        self.seconds = self.seconds.max(result.seconds);
    }
}

/// What has become of a run's replay. In a merge, a later variant wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ReplayState {
    /// It was never here, though an import may yet bring it.
    #[default]
    Absent,
    /// It is in a file, and takes this many bytes of the replays' room.
    Stored(u64),
    /// It was dropped to make room.
    Freed,
    /// The player deleted it.
    Deleted,
}

/// A switch that counts its flips, so that a merge can tell which of two copies is the later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Switch(u32);

impl Switch {
    pub fn is_on(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn set(&mut self, is_on: bool) {
        if self.is_on() != is_on {
            self.0 = self.0.saturating_add(1);
        }
    }
}

/// The record that a run was continued from, and its tick at that time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Continued {
    pub id: String,
    pub tick: u64,
}

/// The order of the fields matters: `merged` compares two copies field by field, from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub id: String,
    pub tick: u64,
    pub replay: ReplayState,
    /// How often `renamed` has changed it.
    #[serde(skip_serializing_if = "is_default")]
    pub renames: u32,
    pub game: String,
    /// As `Level::stored_id` gives it.
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<String>,
    pub seed: u64,
    pub purpose: Purpose,
    pub score: u64,
    /// The wave that the run is at.
    pub wave: u32,
    pub furthest_wave: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub finished: bool,
    /// Whether it has ended in a win.
    #[serde(skip_serializing_if = "is_default")]
    pub won: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub slowed: bool,
    /// What it has unlocked or discovered, beyond what it began with.
    #[serde(skip_serializing_if = "is_default")]
    pub finds: Vec<String>,
    /// When it was last played, in milliseconds since 1970, or 0 if that is not known.
    pub date: u64,
    /// Its place in the history. It is the date, raised where need be to follow every earlier run, so a
    /// clock that is put back cannot reorder runs.
    pub order: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub continues: Option<Continued>,
    /// Whether it holds achievements that belong to no one run. They count, and no list shows it.
    #[serde(skip_serializing_if = "is_default")]
    pub unlisted: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub starred: Switch,
    /// On once the player has begun another run in its place.
    #[serde(skip_serializing_if = "is_default")]
    pub set_aside: Switch,
    #[serde(skip_serializing_if = "is_default")]
    pub party: Party,
    /// The bots that sit beside the players now, and will again when the run is continued.
    #[serde(skip_serializing_if = "is_default")]
    pub bots: Lineup,
    /// The seat that has beaten the others, in versus.
    #[serde(skip_serializing_if = "is_default")]
    pub winner: Option<Seat>,
    /// In a run that was played in a room, the seats of this machine. Only those go on when it is continued.
    #[serde(skip_serializing_if = "is_default")]
    pub own_seats: Vec<Seat>,
    /// The ticks in which a room only waited for a card. They are no part of the run's time.
    #[serde(skip_serializing_if = "is_default")]
    pub idle_ticks: u64,
}

impl Record {
    /// How a run stands now. It has no id, date or replay yet, and takes every player for a person.
    pub fn of(run: &Run, purpose: Purpose, slowed: bool) -> Self {
        let mut finds = Vec::new();
        if purpose.is_ranked() && !run.setup.versus {
            let began_with = run.setup.found.as_deref().unwrap_or_default();
            finds = run.rules().finds().to_vec();
            finds.retain(|find| !began_with.contains(find));
        }

        let result = Best::of_run(run, slowed);
        Self {
            tick: run.ticks(),
            idle_ticks: run.ticks() - run.timed_ticks(),
            game: run.game().into(),
            level: run.setup.level.clone(),
            seed: run.setup.seed,
            purpose,
            score: result.score,
            wave: run.progress().wave,
            furthest_wave: result.wave,
            finished: run.is_over(),
            won: Attempt::of_run(run).won_at.is_some() && !run.setup.versus,
            slowed,
            finds,
            party: Party::of(run, false),
            winner: run.rules().winner(),
            ..Self::default()
        }
    }

    pub fn new_id() -> String {
        format!("{:016x}", fyrox::rand::random::<u64>())
    }

    /// An id becomes part of a file's name, so one from a file may hold only letters and digits.
    pub fn has_usable_id(&self) -> bool {
        let is_plain = |letter: u8| letter.is_ascii_lowercase() || letter.is_ascii_digit();
        (1..=LONGEST_ID).contains(&self.id.len()) && self.id.bytes().all(is_plain)
    }

    /// Two copies of one record as one. The result is the same in any order, and any number of times.
    pub fn merged(&self, other: &Self) -> Self {
        Self {
            starred: self.starred.max(other.starred),
            set_aside: self.set_aside.max(other.set_aside),
            ..self.max(other).clone()
        }
    }

    /// A copy in which the level and the finds have other names, if the functions change any.
    pub(super) fn renamed(
        &self,
        level: &dyn Fn(&str) -> Option<String>,
        content: &dyn Fn(&str) -> Option<String>,
    ) -> Option<Self> {
        let mut record = self.clone();
        if let Some(new) = self.level.as_deref().and_then(level) {
            record.level = Some(new);
        }
        for find in &mut record.finds {
            if let Some(new) = content(find) {
                *find = new;
            }
        }
        if record == *self {
            return None;
        }
        record.renames = self.renames.saturating_add(1);
        Some(record)
    }

    /// The name has the tick in it, so a file never changes, and always ends where its record does.
    pub fn file_name(&self) -> String {
        format!("{FOLDER}/{}-{}.run", self.id, self.tick)
    }

    pub(super) fn id_in_file_name(name: &str) -> Option<&str> {
        Self::parse_file_name(name).map(|(id, _)| id)
    }

    /// Gives the id and the tick.
    pub(super) fn parse_file_name(name: &str) -> Option<(&str, u64)> {
        let stem = name
            .strip_prefix(FOLDER)?
            .strip_prefix('/')?
            .strip_suffix(".run")?;
        let (id, tick) = stem.split_once('-')?;
        Some((id, tick.parse().ok()?))
    }

    /// The id of the pack whose level was played, if it was a pack's.
    pub fn pack(&self) -> Option<&str> {
        self.level.as_deref().filter(|level| is_pack_id(level))
    }

    pub fn is_of(&self, level: &Level) -> bool {
        self.game == level.game.id && self.level == level.stored_id()
    }

    /// The UTC day on which it was last played.
    pub fn day(&self) -> Option<Day> {
        if self.date == 0 {
            return None;
        }
        Some(Day::at(self.date))
    }

    /// As [`Run::timed_ticks`] gives them.
    pub fn timed_ticks(&self) -> u64 {
        self.tick.saturating_sub(self.idle_ticks)
    }

    pub fn result(&self) -> Best {
        Best {
            score: self.score,
            wave: self.furthest_wave,
            seconds: whole_seconds(self.timed_ticks()),
            slowed: self.slowed,
        }
    }

    pub fn attempt(&self) -> Attempt {
        Attempt {
            score: self.score,
            won_at: self.won.then_some(self.timed_ticks()),
        }
    }

    /// Whether it can hold a best. Versus is played against each other, and never for one.
    pub fn counts(&self) -> bool {
        self.purpose.counts() && !self.party.versus
    }

    pub fn is_starred(&self) -> bool {
        self.starred.is_on()
    }

    pub fn has_replay(&self) -> bool {
        matches!(self.replay, ReplayState::Stored(_))
    }

    pub fn can_continue(&self) -> bool {
        self.has_replay() && !self.finished
    }
}

/// A record on its way into the history, with the file of its replay if that is new too.
#[derive(Clone, Debug)]
pub struct Entry {
    pub record: Record,
    pub file: Option<Vec<u8>>,
}

impl Entry {
    pub fn summary(record: Record) -> Self {
        Self { record, file: None }
    }

    pub fn with_file(mut record: Record, file: Vec<u8>) -> Self {
        let mut bytes = file.len();
        if record.finished
            && let Ok(bare) = Tape::without_snapshots(&file)
        {
            bytes = bare.len();
        }
        record.replay = ReplayState::Stored(bytes as u64);
        Self {
            record,
            file: Some(file),
        }
    }
}
