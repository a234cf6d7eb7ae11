//! A limit on how often something may happen.

use std::time::Duration;

/// Allows a steady rate, and a burst after a quiet time.
pub struct Allowance {
    interval: Duration,
    burst: Duration,
    /// When all that has happened so far is paid for, at the steady rate.
    paid_at: Duration,
}

impl Allowance {
    pub fn new(a_second: u32, at_once: u32) -> Self {
        let interval = Duration::from_secs(1) / a_second;
        Self {
            interval,
            burst: interval * at_once,
            paid_at: Duration::ZERO,
        }
    }

    pub fn is_spent(&self, now: Duration) -> bool {
        self.paid_at + self.interval > now + self.burst
    }

    /// Counts one more, and says whether it was allowed.
    pub fn spend(&mut self, now: Duration) -> bool {
        let is_allowed = !self.is_spent(now);
        self.paid_at = (self.paid_at.max(now) + self.interval).min(now + 2 * self.burst);
        is_allowed
    }
}
