//! The runners, one for each seat, and how they join, fall and come back.
//!
//! They run side by side and pass through each other. One who crashes is left behind, until a friend takes
//! a heart. Someone who runs alone is a team of one.

use std::ops::{Index, IndexMut};

use arcade::rules::*;
use strum::EnumCount;

use super::{course::WIDEST_STREET, heart::Boon};

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Together {
    /// How far apart several runners start, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub spacing: Tunable<f32>,
    /// How long a runner has a shield after joining, or being brought back by a heart, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub safe_seconds: Tunable<f32>,
    /// Each runner who is brought back adds up to this to the time from one heart to the next, in seconds. It
    /// adds nothing at the start of a run, and all of this once the crowd has grown.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub heart_delay: Tunable<f32>,
}

impl Default for Together {
    fn default() -> Self {
        Self {
            spacing: 1.6.into(),
            safe_seconds: 1.0.into(),
            heart_delay: 30.0.into(),
        }
    }
}

/// How one seat's runner stands.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct RunnerState {
    /// Whether its seat is taken.
    pub is_seated: bool,
    /// Whether its seat has ever been.
    has_run: bool,
    /// How far to the right of the street's middle it is.
    pub x: f32,
    /// The step to the right that its player asks for in this tick.
    pub wanted_sidestep: f32,
    /// The step to the right that it made in the last tick.
    pub sidestep: f32,
    /// While it is down, how far up the street it fell.
    pub fell_at: Option<f64>,
    /// The ticks that each boon has left.
    pub boons: [u32; Boon::COUNT],
    /// Whether a boon or an effect shielded it in the last tick.
    pub is_shielded: bool,
    /// The hearts that it has taken.
    pub hearts: u32,
}

impl RunnerState {
    pub fn is_down(&self) -> bool {
        self.fell_at.is_some()
    }

    pub fn is_running(&self) -> bool {
        self.is_seated && !self.is_down()
    }

    /// Whether a pickup's effect still lasts.
    pub fn has(&self, boon: Boon) -> bool {
        self.boons[boon as usize] > 0
    }

    /// Gives it a shield for this many ticks, unless it has a longer one.
    pub fn shield_for(&mut self, ticks: u32) {
        let ticks_left = &mut self.boons[Boon::Shield as usize];
        *ticks_left = ticks.max(*ticks_left);
    }

    fn is_sound(&self) -> bool {
        soundness::numbers(
            &[self.x, self.wanted_sidestep, self.sidestep],
            WIDEST_STREET,
        ) && soundness::counts(&[self.hearts])
            && self.fell_at.is_none_or(f64::is_finite)
    }

    fn make_safe(&mut self, together: &Together) {
        self.boons[Boon::Shield as usize] = ticks(*together.safe_seconds);
    }
}

/// Every seat's runner, whether the seat is taken or not.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Team([RunnerState; Seat::COUNT]);

impl Team {
    /// The runners of these seats, in a row across the middle of the street. `kerb` is how far out one can be.
    pub fn lined_up(seats: SeatSet, together: &Together, kerb: f32) -> Self {
        let mut team = Self::default();
        let middle = (seats.len() - 1) as f32 / 2.0;
        for (place, seat) in seats.iter().enumerate() {
            let x = (place as f32 - middle) * *together.spacing;
            team[seat] = RunnerState {
                is_seated: true,
                has_run: true,
                x: x.clamp(-kerb, kerb),
                ..RunnerState::default()
            };
        }
        team
    }

    /// The runners whose seats are taken.
    #[inline]
    pub fn seated(&self) -> impl Iterator<Item = (Seat, &RunnerState)> {
        let all = Seat::all().zip(&self.0);
        all.filter(|(_, runner)| runner.is_seated)
    }

    /// Those of them who are on their feet.
    #[inline]
    pub fn running(&self) -> impl Iterator<Item = (Seat, &RunnerState)> {
        self.seated().filter(|(_, runner)| !runner.is_down())
    }

    #[inline]
    pub fn all_mut(&mut self) -> impl Iterator<Item = (Seat, &mut RunnerState)> {
        Seat::all().zip(&mut self.0)
    }

    /// Whether it has the runners of the seats that are `taken`, and none is out of all reach.
    pub fn is_sound(&self, taken: SeatSet) -> bool {
        let seated = self.seated().map(|(seat, _)| seat);
        seated.eq(taken.iter()) && self.0.iter().all(RunnerState::is_sound)
    }

    pub fn is_anyone_down(&self) -> bool {
        self.seated().any(|(_, runner)| runner.is_down())
    }

    /// Has a runner who is about to join take the place of one who left while down, so that leaving and
    /// joining bring nobody back.
    pub fn take_over_a_fall(&mut self, seat: Seat) {
        if !self[seat].is_down() {
            let mut empty = self.0.iter_mut().filter(|runner| !runner.is_seated);
            let fall = empty.find_map(|runner| runner.fell_at.take());
            self[seat].fell_at = fall;
        }
    }

    /// Seats a runner, who returns as it left. `distance` is how far the others have come.
    pub fn join(&mut self, seat: Seat, together: &Together, kerb: f32, distance: f64) {
        let friends_x = self.running().next().map(|(_, friend)| friend.x);
        let runner = &mut self[seat];
        let is_new = !runner.has_run;
        runner.is_seated = true;
        runner.has_run = true;
        let Some(friends_x) = friends_x else {
            // Everyone has crashed, so it is too late.
            runner.fell_at.get_or_insert(distance);
            return;
        };

        // One who returns may have no shield, and so runs in a friend's tracks, where the way is likely clear.
        runner.x = friends_x;
        if is_new {
            let aside = -together.spacing.copysign(friends_x);
            runner.x = (friends_x + aside).clamp(-kerb, kerb);
            runner.make_safe(together);
        }
    }

    /// Brings back whoever has been down longest, beside the `helper`, and gives their seat.
    pub fn revive(&mut self, helper: Seat, safe_ticks: u32) -> Option<Seat> {
        let fallen = self
            .seated()
            .filter_map(|(seat, it)| Some((seat, it.fell_at?)));
        let (seat, _) = fallen.min_by(|(_, one), (_, other)| one.total_cmp(other))?;

        let x = self[helper].x;
        let runner = &mut self[seat];
        runner.x = x;
        runner.sidestep = 0.0;
        runner.fell_at = None;
        runner.boons = Default::default();
        runner.shield_for(safe_ticks);
        Some(seat)
    }
}

impl Index<Seat> for Team {
    type Output = RunnerState;

    #[inline]
    fn index(&self, seat: Seat) -> &RunnerState {
        &self.0[seat.index()]
    }
}

impl IndexMut<Seat> for Team {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut RunnerState {
        &mut self.0[seat.index()]
    }
}
