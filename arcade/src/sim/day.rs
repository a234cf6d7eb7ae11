//! The daily run: a UTC date gives everyone the same seed, and the same character.

use std::{fmt, str::FromStr};

use time::{Date, Month, OffsetDateTime};
use web_time::{SystemTime, UNIX_EPOCH};

use super::{Run, Setup};
use crate::prelude::*;

/// A UTC date, written as `2026-12-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Day(Date);

impl Day {
    /// The length of a day, in milliseconds.
    pub(crate) const MILLISECONDS: u64 = 24 * 60 * 60 * 1000;

    /// The date in UTC, by this machine's clock.
    pub fn today() -> Self {
        let since = SystemTime::now().duration_since(UNIX_EPOCH);
        Self::at(since.unwrap_or_default().as_millis() as u64)
    }

    /// The day of a time in milliseconds since 1970.
    pub fn at(milliseconds: u64) -> Self {
        let time = OffsetDateTime::from_unix_timestamp((milliseconds / 1000).cast_signed());
        Self(time.map_or(Date::MAX, OffsetDateTime::date))
    }

    /// Its first moment, in milliseconds since 1970.
    pub fn start(self) -> u64 {
        let seconds = self.0.midnight().assume_utc().unix_timestamp();
        seconds.max(0).cast_unsigned() * 1000
    }

    pub(crate) fn previous(self) -> Self {
        Self(self.0.previous_day().unwrap_or(Date::MIN))
    }

    /// Gives a set-up this day's seed and character. The characters take turns, whether locked or not.
    pub fn apply(self, setup: &mut Setup, library: &Library) -> Result<()> {
        let (year, month, day) = self.0.to_calendar_date();
        setup.seed = u64::from(year.unsigned_abs()) * 10_000
            + u64::from(u8::from(month)) * 100
            + u64::from(day);
        setup.found = None;

        let characters = Run::new(library, setup)?.characters();
        let turn = self.0.to_julian_day() as usize % characters.len().max(1);
        setup.character = characters.get(turn).cloned();
        Ok(())
    }
}

fn parse_date(text: &str) -> Option<Date> {
    let parts: Vec<_> = text.trim().split('-').collect();
    let [year, month, day] = parts[..] else {
        return None;
    };
    let year = year.parse().ok()?;
    if !(1000..=9999).contains(&year) {
        return None;
    }
    let month = Month::try_from(month.parse::<u8>().ok()?).ok()?;
    Date::from_calendar_date(year, month, day.parse().ok()?).ok()
}

impl FromStr for Day {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let date = parse_date(text)
            .with_context(|| format!("`{text:.40}` is no date; write it as in 2026-12-31"))?;
        Ok(Self(date))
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
