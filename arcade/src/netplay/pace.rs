//! Where the present is: the row that a command must be meant for, if it is sent now and is to arrive in time.
//!
//! Each of the relay's clock readings says which row was next when a ping got there. The quickest of the last
//! few gives the *base*. Commands that are sent for the base's row are late whenever the line falters, and a
//! late command is a correction of the player's own move. So a *margin* is added, which follows how late
//! they have been. The present eases towards the sum, and leaps only if it is far off.
//!
//! All times here are counted in ticks, with fractions.

use std::{collections::VecDeque, time::Duration};

use fyrox::core::instant::Instant;

use crate::net::{ClockReading, ROWS_A_SECOND};

/// The readings that the base is taken from, and those that the margin is. There are ten in a second.
const BASE_READINGS: usize = 30;
const MARGIN_READINGS: usize = 150;
/// The margin leaves out one in this many of the readings, as too rare to be worth the wait.
const RARE_ONE_IN: usize = 25;
const SPARE: f64 = 1.0;
/// A wider margin would make the guesses about the others too long.
const WIDEST_MARGIN: f64 = 20.0;
/// A reading that is older than this says nothing of the present, since the clock may have stood still.
const STALE_AFTER: f64 = 120.0;

/// The share of the way to its target that the present makes up in a tick, and the bounds on that.
const EASING: f64 = 0.02;
const MOST_HURRY: f64 = 0.08;
const MOST_DAWDLE: f64 = 0.02;
/// It leaps if it is this far off.
const LEAP: f64 = 30.0;

/// What a frame may spend on catching up, beyond the ticks that it needs to gain any ground.
const CATCHING_UP: Duration = Duration::from_millis(6);
const LONGEST_FRAME: f64 = 20.0;

fn in_ticks(time: Duration) -> f64 {
    time.as_secs_f64() * f64::from(ROWS_A_SECOND)
}

#[derive(Default)]
pub struct Pace {
    now: f64,
    /// The time between frames, smoothed.
    frame: f64,
    /// Whether the relay's clock runs, as last heard.
    is_running: bool,
    /// For each of the latest pings, the relay's row as it arrived, less the time at which it was sent.
    offsets: VecDeque<f64>,
    /// The same, judged from a row and the round trip. It stands in until there is a reading.
    rough_offset: Option<f64>,
    read_at: f64,
    /// For each of the latest readings, the margin with which no command would have been late.
    needs: VecDeque<f64>,
    margin: f64,
    present: Option<f64>,
}

impl Pace {
    /// Call first in each frame.
    pub fn pass_time(&mut self, now: Duration) {
        let elapsed = (in_ticks(now) - self.now).max(0.0);
        self.now += elapsed;
        self.frame += (elapsed.min(LONGEST_FRAME) - self.frame) / 4.0;
        if self.now - self.read_at > STALE_AFTER {
            self.forget_clock();
        }
        let (Some(present), Some(target)) = (self.present, self.target()) else {
            return;
        };
        let present = present + elapsed;
        let speed = ((target - present) * EASING).clamp(-MOST_DAWDLE, MOST_HURRY);
        self.present = Some(present + speed * elapsed.min(LONGEST_FRAME));
    }

    /// Call in each frame once the relay's messages have been heard.
    pub fn settle(&mut self) {
        let Some(target) = self.target() else {
            return;
        };
        let is_near = |present: &f64| (target - present).abs() < LEAP;
        self.present = Some(self.present.filter(is_near).unwrap_or(target));
    }

    /// Takes note that the relay's clock stands still, as it does before a match's first row.
    pub fn stop(&mut self) {
        self.is_running = false;
        self.forget_clock();
    }

    fn forget_clock(&mut self) {
        self.offsets.clear();
        self.rough_offset = None;
        self.present = None;
    }

    pub fn hear_row(&mut self, number: u64, round_trip: Duration) {
        self.is_running = true;
        if self.offsets.is_empty() {
            let round_trip = in_ticks(round_trip).min(LEAP);
            self.rough_offset = Some(number as f64 + 1.0 + round_trip - self.now);
            self.read_at = self.now;
        }
    }

    pub fn hear_clock(&mut self, clock: ClockReading, round_trip: Duration) {
        if !clock.is_running {
            return self.stop();
        }
        let sent_at = self.now - in_ticks(round_trip);
        if self.now - sent_at > STALE_AFTER {
            return;
        }
        self.is_running = true;
        self.read_at = sent_at;
        let offset = f64::from(clock.next_row.tick) - sent_at;
        // The first commands were sent by the rough offset, so their lateness is not the line's.
        let is_settled = self.offsets.len() >= 4;
        push_bounded(&mut self.offsets, offset, BASE_READINGS);

        if is_settled
            && let (Some(spare), Some(present), Some(base)) =
                (clock.spare_ticks, self.present, self.base())
        {
            let need = present - base - f64::from(spare);
            push_bounded(&mut self.needs, need, MARGIN_READINGS);
            self.margin = self.needed_margin();
        }
    }

    /// The least of the needs that all but the rare ones are within.
    fn needed_margin(&self) -> f64 {
        let rare = self.needs.len() / RARE_ONE_IN;
        let mut margin = WIDEST_MARGIN;
        for &need in &self.needs {
            if self.needs.iter().filter(|other| **other > need).count() <= rare {
                margin = margin.min(need);
            }
        }
        margin
    }

    fn base(&self) -> Option<f64> {
        let quickest = self.offsets.iter().copied().reduce(f64::min);
        Some(self.now + quickest.or(self.rough_offset)?)
    }

    fn target(&self) -> Option<f64> {
        let least_margin = 1.0 + self.frame;
        Some(self.base()? + self.margin.max(least_margin) + SPARE)
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// How many rows this peer should have sent its commands for. It is unknown while the relay's clock
    /// stands still, or has not been heard for a while.
    pub fn due(&self) -> Option<u64> {
        Some(self.present? as u64)
    }

    /// How far the present is from the last of those rows to the next, from 0 to 1.
    pub fn blend(&self) -> Option<f32> {
        Some(self.present?.fract().abs() as f32)
    }

    /// The ticks that usually fall due in a frame, rounded up.
    pub fn ticks_in_a_frame(&self) -> u64 {
        self.frame as u64 + 1
    }

    pub fn budget(&self) -> Budget {
        Budget {
            free_ticks: 2 * self.ticks_in_a_frame(),
            since: None,
        }
    }
}

fn push_bounded(values: &mut VecDeque<f64>, value: f64, most: usize) {
    if values.len() == most {
        values.pop_front();
    }
    values.push_back(value);
}

/// What one frame may still spend on catching up.
#[derive(Default)]
pub struct Budget {
    free_ticks: u64,
    /// When the free ticks ran out.
    since: Option<Instant>,
}

impl Budget {
    /// Says whether there is time for one more tick.
    pub fn take_tick(&mut self) -> bool {
        if self.free_ticks > 0 {
            self.free_ticks -= 1;
            return true;
        }
        self.since.get_or_insert_with(Instant::now).elapsed() < CATCHING_UP
    }
}
