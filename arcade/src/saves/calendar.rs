//! The date and time, as the saves see them.

use web_time::{SystemTime, UNIX_EPOCH};

use crate::sim::Day;

/// The system's clock. It may be wrong, and may jump either way, so it never decides what is kept.
#[derive(Clone, Copy, Debug, Default)]
pub struct Calendar {
    /// A time to give in place of the system's, in milliseconds since 1970.
    pub fixed: Option<u64>,
}

impl Calendar {
    /// In milliseconds since 1970.
    pub fn now(self) -> u64 {
        if let Some(fixed) = self.fixed {
            return fixed;
        }
        let since = SystemTime::now().duration_since(UNIX_EPOCH);
        since.unwrap_or_default().as_millis() as u64
    }

    pub fn today(self) -> Day {
        Day::at(self.now())
    }

    /// How long it is until the next daily run, rounded up.
    pub fn minutes_left_today(self) -> u64 {
        (Day::MILLISECONDS - self.now() % Day::MILLISECONDS).div_ceil(60_000)
    }
}
