//! The results that earlier releases kept in `profile.json`. Each becomes a record with no replay.

use std::collections::BTreeMap;

use super::id_of;
use crate::{
    prelude::*,
    saves::{Best, Entry, Purpose, Record, RunKind},
    sim::{Day, Level, ticks},
};

/// Ten years. It bounds the records that a damaged number could ask for.
const LONGEST_STREAK: u32 = 3660;

/// A level's key is `GAME` or `GAME+LEVEL`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Results {
    /// By level.
    bests: BTreeMap<String, Best>,
    /// By level, where another run than the best went further.
    furthest: BTreeMap<String, u32>,
    /// By game.
    found: BTreeMap<String, Vec<String>>,
    /// The best score, by day and level.
    daily: BTreeMap<Day, BTreeMap<String, u64>>,
    streak: Option<Streak>,
}

#[derive(Deserialize)]
struct Streak {
    last: Day,
    days: u32,
}

impl Results {
    /// A result that one of the saved `runs` accounts for gets no record of its own.
    pub fn convert<'a>(
        &self,
        runs: impl Iterator<Item = &'a Record> + Clone,
        library: &Library,
    ) -> Vec<Entry> {
        let mut records = Vec::new();
        for (key, best) in &self.bests {
            records.push(Record {
                tick: best.seconds.saturating_mul(ticks(1.0).into()),
                score: best.score,
                wave: best.wave,
                furthest_wave: best.wave,
                slowed: best.slowed,
                ..summary(
                    key,
                    &format!("best {} {} {}", best.score, best.wave, best.seconds),
                )
            });
        }
        for (day, scores) in &self.daily {
            for (key, score) in scores {
                records.push(Record {
                    purpose: daily(*day),
                    score: *score,
                    date: day.start(),
                    order: day.start(),
                    ..summary(key, &format!("daily {day} {score}"))
                });
            }
        }
        records.retain(|record| !runs.clone().any(|run| accounts_for(run, record, library)));

        records.extend(self.achievements());
        records.into_iter().map(Entry::summary).collect()
    }

    /// What belongs to no one run.
    fn achievements(&self) -> Vec<Record> {
        let mut records = Vec::new();
        for (key, wave) in &self.furthest {
            records.push(Record {
                furthest_wave: *wave,
                ..summary(key, &format!("furthest {wave}"))
            });
        }
        for (game, finds) in &self.found {
            records.push(Record {
                finds: finds.clone(),
                ..summary(game, &format!("found {}", finds.join("\n")))
            });
        }
        if let Some(streak) = &self.streak {
            let mut day = streak.last;
            for _ in 0..streak.days.min(LONGEST_STREAK) {
                records.push(Record {
                    purpose: Purpose {
                        on_its_day: true,
                        ..daily(day)
                    },
                    ..summary("", &format!("streak {day}"))
                });
                day = day.previous();
                // No run was played before 1970.
                if day.start() == 0 {
                    break;
                }
            }
        }

        for record in &mut records {
            record.unlisted = true;
        }
        records
    }
}

fn daily(day: Day) -> Purpose {
    Purpose {
        day: Some(day),
        ..Purpose::of_kind(RunKind::Daily)
    }
}

/// An empty record for the level with this key. `what` tells it from the level's other records.
fn summary(key: &str, what: &str) -> Record {
    let (game, level) = match key.split_once('+') {
        Some((game, level)) => (game, Some(level.replace('+', "/"))),
        None => (key, None),
    };
    Record {
        id: id_of(&format!("{key} {what}")),
        game: game.into(),
        level,
        finished: true,
        ..Record::default()
    }
}

/// Whether this is the run that set the result.
fn accounts_for(run: &Record, result: &Record, library: &Library) -> bool {
    let is_same_contest = !run.unlisted
        && run.game == result.game
        && run.purpose.kind == result.purpose.kind
        && run.purpose.day == result.purpose.day;
    let is_same_result = match result.purpose.kind {
        RunKind::Daily => run.score == result.score,
        _ => {
            run.score == result.score
                && run.result().seconds == result.result().seconds
                && run.furthest_wave >= result.furthest_wave
        }
    };
    is_same_contest && is_same_result && is_same_level(run, result, library)
}

/// The result has its level's name, and a run that is in the history already has the id.
fn is_same_level(run: &Record, result: &Record, library: &Library) -> bool {
    if run.level == result.level {
        return true;
    }
    let level = Level::named(library, &result.game, result.level.as_deref());
    level.is_ok_and(|level| run.is_of(&level))
}
