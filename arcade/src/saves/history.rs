//! The history: a record of every run, and all that follows from them.
//!
//! Bests, daily results, streaks and unlocks are never stored. They are worked out from the records,
//! and records are only ever merged in. So a second window and an imported save are the same
//! operation, and neither can take anything away.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{Aim, Best, Continued, Party, Purpose, Record, ReplayState, RunKind, aim::tie_break};
use crate::sim::{Day, Level};

#[derive(Clone, Debug, Default)]
pub struct History {
    /// By id.
    records: BTreeMap<String, Record>,
    /// By id: the latest tick from which another record continues that one.
    continued_from: BTreeMap<String, u64>,
    /// The same, counting also the records that came without their replays.
    summarised_from: BTreeMap<String, u64>,
    /// By `Level::family`: what the ranked runs have found, sorted.
    found: BTreeMap<String, Vec<String>>,
    revision: u64,
}

impl History {
    /// Says whether that changed anything.
    pub fn merge(&mut self, record: &Record) -> bool {
        let mut has_lost_finds = false;
        let merged = match self.records.get(&record.id) {
            None => record.clone(),
            Some(known) => {
                let merged = known.merged(record);
                if merged == *known {
                    return false;
                }
                has_lost_finds = known.finds.iter().any(|it| !merged.finds.contains(it));
                merged
            }
        };

        if let Some(earlier) = &merged.continues {
            note_latest(&mut self.summarised_from, earlier);
            if merged.replay != ReplayState::Absent {
                note_latest(&mut self.continued_from, earlier);
            }
        }
        add_finds(&mut self.found, &merged);
        self.records.insert(merged.id.clone(), merged);
        self.revision += 1;

        // That happens when finds are renamed.
        if has_lost_finds {
            self.found.clear();
            for record in self.records.values() {
                add_finds(&mut self.found, record);
            }
        }
        true
    }

    /// A number that grows with each change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn get(&self, id: &str) -> Option<&Record> {
        self.records.get(id)
    }

    /// Every record, even those that no list shows.
    pub fn all(&self) -> impl Iterator<Item = &Record> + Clone {
        self.records.values()
    }

    /// Whether a later record holds all of this one's play, and so stands for it.
    pub fn is_continued(&self, record: &Record) -> bool {
        // A summary that came without its replay cannot stand in for a run that has one.
        let from = if record.has_replay() {
            self.continued_from.get(&record.id)
        } else {
            self.summarised_from.get(&record.id)
        };
        from.is_some_and(|tick| record.tick <= *tick)
    }

    /// The record that stands for this one's run now: itself, or the last of those that continue it.
    pub fn latest_of(&self, id: &str) -> Option<&Record> {
        let mut record = self.get(id)?;
        while self.is_continued(record) {
            let goes_on = |later: &&Record| {
                let is_from_its_end =
                    |from: &Continued| from.id == record.id && from.tick >= record.tick;
                later.tick > record.tick && later.continues.as_ref().is_some_and(is_from_its_end)
            };
            match self.all().filter(goes_on).max_by_key(|later| later.order) {
                Some(later) => record = later,
                None => break,
            }
        }
        Some(record)
    }

    /// Whether the record's file should be in the storage.
    pub fn needs_file(&self, record: &Record) -> bool {
        record.has_replay() && !self.is_continued(record)
    }

    /// One record for each run, the newest first.
    pub fn runs(&self) -> Vec<&Record> {
        let mut runs: Vec<_> = self
            .all()
            .filter(|record| !record.unlisted && !self.is_continued(record))
            .collect();
        runs.sort_by_key(|record| Reverse((record.order, &record.id)));
        runs
    }

    /// The `order` for a run that is played at this time.
    pub fn next_order(&self, now: u64) -> u64 {
        let newest = self.all().map(|record| record.order).max();
        now.max(newest.unwrap_or(0).saturating_add(1))
    }

    /// The records of one level. It asks the level for its name only once.
    pub fn of_level<'a>(&'a self, level: &Level) -> impl Iterator<Item = &'a Record> + use<'a> {
        let game = level.game.id;
        let name = level.stored_id();
        self.all()
            .filter(move |record| record.game == game && record.level == name)
    }

    /// The run that a level's card continues.
    pub fn current(&self, level: &Level) -> Option<&Record> {
        let ranked = Purpose::of_kind(RunKind::Ranked);
        self.latest_try(level, &ranked, |record| !record.party.versus)
    }

    /// The newest unfinished run for that purpose that `is_suitable`, unless the player has begun another
    /// in its place.
    pub fn latest_try(
        &self,
        level: &Level,
        wanted: &Purpose,
        is_suitable: impl Fn(&Record) -> bool,
    ) -> Option<&Record> {
        self.of_level(level)
            .filter(|record| record.can_continue() && !record.set_aside.is_on())
            .filter(|record| record.purpose.answers(wanted) && !self.is_continued(record))
            .filter(|record| is_suitable(record))
            .max_by_key(|record| (record.order, &record.id))
    }

    /// The runs that compete with each other: a party's ranked runs of a level, or else those of one day.
    pub fn rivals<'a>(
        &'a self,
        level: &Level,
        party: Party,
        day: Option<Day>,
    ) -> impl Iterator<Item = &'a Record> + use<'a> {
        self.of_level(level).filter(move |record| {
            record.counts() && record.party == party && record.purpose.daily() == day
        })
    }

    /// The highest score, furthest wave and longest time among a party's ranked runs of a level.
    pub fn best(&self, level: &Level, party: Party) -> Best {
        Best::of(self.rivals(level, party, None).map(Record::result))
    }

    /// The one of those rivals that has met the level's aim best.
    pub fn best_run(
        &self,
        level: &Level,
        party: Party,
        day: Option<Day>,
        aim: Aim,
    ) -> Option<&Record> {
        aim.best_of(self.rivals(level, party, day))
    }

    /// The furthest wave that a ranked run of the level has reached, with any number of players.
    pub fn furthest_wave(&self, level: &Level) -> u32 {
        let is_ranked = |record: &&Record| record.purpose.is_ranked() && !record.party.versus;
        let ranked = self.of_level(level).filter(is_ranked);
        ranked.map(|record| record.furthest_wave).max().unwrap_or(0)
    }

    /// The ids of the runs that hold one of a party's bests: in any measure of a level, in the score of a
    /// day, or among the wins of either.
    pub fn holders_of_bests(&self) -> BTreeSet<&str> {
        let mut leaders = BTreeMap::new();
        for record in self.all() {
            if !record.counts() || record.unlisted || self.is_continued(record) {
                continue;
            }
            let day = record.purpose.daily();
            let mut results = vec![("score", record.score)];
            if day.is_none() {
                results.push(("wave", record.furthest_wave.into()));
                results.push(("time", record.timed_ticks()));
            }
            for aim in [&Aim::WinWithBestScore, &Aim::WinInBestTime] {
                if let Some(value) = aim.rank(record.attempt()) {
                    results.push((aim.as_ref(), value));
                }
            }
            for (measure, value) in results {
                let rank = (value, tie_break(record));
                let contest = (&record.game, &record.level, record.party, day, measure);
                let leader = leaders.entry(contest).or_insert(rank);
                *leader = rank.max(*leader);
            }
        }
        leaders.into_values().map(|(_, (.., id))| id).collect()
    }

    /// What the player has unlocked or discovered in a game or a pack, as `Level::family` names those.
    pub fn found(&self, family: &str) -> &[String] {
        match self.found.get(family) {
            Some(finds) => finds,
            None => &[],
        }
    }

    /// Each day on which the level's daily run was played, with the parties that played it.
    pub fn days_played(&self, level: &Level) -> BTreeMap<Day, BTreeSet<Party>> {
        let mut days = BTreeMap::<Day, BTreeSet<Party>>::new();
        for record in self.of_level(level) {
            if let Some(day) = record.purpose.daily()
                && record.counts()
            {
                days.entry(day).or_default().insert(record.party);
            }
        }
        days
    }

    #[cfg(feature = "testing")]
    pub fn daily_best(&self, day: Day, level: &Level) -> Option<u64> {
        let rivals = self.rivals(level, Party::ALONE, Some(day));
        rivals.map(|record| record.score).max()
    }

    /// The days in a row on which that day's run was played. It lasts until a whole day has been missed.
    pub fn streak(&self, today: Day) -> u32 {
        let played: BTreeSet<_> = self
            .all()
            .filter(|record| record.purpose.on_its_day && record.pack().is_none())
            .filter_map(|record| record.purpose.daily())
            .collect();

        let mut day = today;
        if !played.contains(&today) {
            day = today.previous();
        }
        let mut streak = 0;
        while played.contains(&day) {
            streak += 1;
            day = day.previous();
        }
        streak
    }
}

fn note_latest(ticks: &mut BTreeMap<String, u64>, earlier: &Continued) {
    let tick = ticks.entry(earlier.id.clone()).or_default();
    *tick = earlier.tick.max(*tick);
}

fn add_finds(found: &mut BTreeMap<String, Vec<String>>, record: &Record) {
    if !record.purpose.is_ranked() {
        return;
    }
    let family = record.pack().unwrap_or(&record.game);
    for find in &record.finds {
        let known = found.entry(family.into()).or_default();
        if let Err(place) = known.binary_search(find) {
            known.insert(place, find.clone());
        }
    }
}
