//! The daily run: a UTC date gives everyone the same seed, and the same hero.

use std::{fmt, str::FromStr};

use time::{Date, OffsetDateTime};
use web_time::{SystemTime, UNIX_EPOCH};

use super::{Run, Setup};
use crate::prelude::*;

/// A UTC date, written as `2026-12-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Day(Date);

impl Day {
    pub fn today() -> Self {
        let since = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default();
        Self((OffsetDateTime::UNIX_EPOCH + since).date())
    }

    pub(crate) fn is_just_before(self, other: Self) -> bool {
        self.0.next_day() == Some(other.0)
    }

    /// Gives a set-up this day's seed and hero. The heroes take turns, whether locked or not.
    pub fn apply(self, setup: &mut Setup, library: &Library) -> Result<()> {
        let (year, month, day) = self.0.to_calendar_date();
        setup.seed = u64::from(year.unsigned_abs()) * 10_000
            + u64::from(u8::from(month)) * 100
            + u64::from(day);
        let content = Run::new(library, setup)?.content();
        let heroes = content
            .into_iter()
            .find(|(list, _)| *list == "heroes")
            .unwrap_or_default()
            .1;
        setup.hero = heroes
            .get(self.0.to_julian_day() as usize % heroes.len().max(1))
            .cloned();
        Ok(())
    }
}

impl FromStr for Day {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let date = || {
            let [year, month, day] = text.trim().split('-').collect::<Vec<_>>()[..] else {
                return None;
            };
            let year = year
                .parse()
                .ok()
                .filter(|year| (1000..=9999).contains(year))?;
            Date::from_calendar_date(
                year,
                month.parse::<u8>().ok()?.try_into().ok()?,
                day.parse().ok()?,
            )
            .ok()
        };
        date()
            .map(Self)
            .with_context(|| format!("`{text:.40}` is no date; write it as in 2026-12-31"))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl TryFrom<String> for Day {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Day> for String {
    fn from(day: Day) -> Self {
        day.to_string()
    }
}
