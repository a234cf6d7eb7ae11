//! A room's match: taking in commands, and sending out a row for each tick.

use std::{collections::VecDeque, time::Duration};

use super::Room;
use crate::net::{
    rooms::{feed::Feed, outbox::Outbox},
    *,
};

/// A late joiner's rows start this far back, since whoever sends it the handover is behind the relay.
const ROWS_BEFORE_JOINING: u32 = 3 * ROWS_A_SECOND;
/// A relay that has stalled for longer than this goes on from where it was, and does not catch up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(500);

#[derive(Default)]
enum Clock {
    /// The room is a lobby, or nobody is playing.
    #[default]
    Standing,
    /// The match is new, and some of its players may still be loading it.
    Gathering { until: Duration },
    /// It has sent so many rows since this time.
    Running { since: Duration, rows: u32 },
}

#[derive(Default)]
pub struct Match {
    pub next_row: Stamp,
    pub feeds: [Feed; SEATS],
    begun_by: MemberId,
    clock: Clock,
    /// The newest rows, which end just before `next_row`.
    kept_rows: VecDeque<Row>,
}

impl Match {
    pub fn has_begun(&self) -> bool {
        self.next_row.match_number > 0
    }

    pub fn is_of(&self, stamp: Stamp) -> bool {
        self.has_begun() && stamp.match_number == self.next_row.match_number
    }

    pub fn next_row_at(&self) -> Option<Duration> {
        match self.clock {
            Clock::Running { since, rows } => {
                Some(since + Duration::from_secs(rows.into()) / ROWS_A_SECOND)
            }
            _ => None,
        }
    }

    fn announcement(&self) -> FromRelay {
        FromRelay::Begun {
            match_number: self.next_row.match_number,
            by: self.begun_by,
        }
    }

    /// Tells a member who has just connected of the match, with the kept rows that it has not had.
    pub fn catch_up(&self, to: Option<usize>, wanted: Option<Stamp>, outbox: &mut Outbox) {
        if !self.has_begun() {
            return;
        }
        outbox.send(to, &self.announcement());
        let first_wanted = match wanted {
            Some(stamp) if self.is_of(stamp) => stamp.tick,
            _ => self.next_row.tick.saturating_sub(ROWS_BEFORE_JOINING),
        };
        let first_kept = self.next_row.tick - self.kept_rows.len() as u32;
        for (tick, &row) in (first_kept..).zip(&self.kept_rows) {
            if tick >= first_wanted {
                let stamp = Stamp {
                    tick,
                    ..self.next_row
                };
                outbox.send(to, &FromRelay::Row { stamp, row });
            }
        }
    }

    /// Whether the next row has a player in it. If only a command for a later tick has come, its seat
    /// starts now, or the clock would never reach that tick.
    fn find_a_player(&mut self) -> bool {
        if self.feeds.iter().any(|feed| feed.plays(self.next_row.tick)) {
            return true;
        }
        self.feeds.iter_mut().for_each(Feed::start_early);
        self.feeds.iter().any(Feed::has_commands_ahead)
    }
}

impl Room {
    pub(super) fn begin(&mut self, now: Duration, outbox: &mut Outbox) {
        let match_number = self.playing.next_row.match_number.saturating_add(1);
        self.playing = Match {
            next_row: Stamp {
                match_number,
                tick: 0,
            },
            feeds: Default::default(),
            begun_by: self.host,
            clock: Clock::Gathering {
                until: now + limits::START_PATIENCE,
            },
            kept_rows: VecDeque::with_capacity(limits::KEPT_ROWS),
        };
        self.send_roster(now, outbox);
        for member in &mut self.members {
            member.has_the_match = member.id == self.host;
            member.request = None;
            member.next_handover_at = now;
            member.spare_ticks = None;
            outbox.send(member.connection, &self.playing.announcement());
        }
    }

    pub(super) fn take_commands(
        &mut self,
        sender: usize,
        stamp: Stamp,
        commands: [Option<CommandBytes>; SEATS],
    ) {
        if !self.playing.is_of(stamp) {
            return;
        }
        let member = &mut self.members[sender];
        let spare = i64::from(stamp.tick) - i64::from(self.playing.next_row.tick);
        let reported = spare.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        member.spare_ticks = Some(reported.min(member.spare_ticks.unwrap_or(i16::MAX)));
        member.has_the_match = member.request.is_none();
        if spare > limits::TICKS_AHEAD.into() {
            return;
        }
        for seat in member.present_seats() {
            if let Some(command) = commands[seat] {
                self.playing.feeds[seat].push(stamp.tick, command);
            }
        }
    }

    pub(super) fn read_clock_for(&mut self, sender: usize) -> ClockReading {
        ClockReading {
            next_row: self.playing.next_row,
            is_running: self.playing.next_row_at().is_some(),
            spare_ticks: self.members[sender].spare_ticks.take(),
        }
    }

    pub(super) fn send_due_rows(&mut self, now: Duration, outbox: &mut Outbox) {
        let starts_now = match self.playing.clock {
            Clock::Standing => true,
            Clock::Gathering { until } => {
                let has_anyone_come = self.playing.feeds.iter().any(Feed::has_commands_ahead);
                has_anyone_come && (now >= until || self.has_everyone_come())
            }
            Clock::Running { .. } => self
                .playing
                .next_row_at()
                .is_some_and(|due| due + LONGEST_CATCH_UP < now),
        };
        if starts_now {
            self.playing.clock = Clock::Running {
                since: now,
                rows: 0,
            };
        }

        while self.playing.next_row_at().is_some_and(|due| due <= now) {
            if self.playing.next_row.tick < u32::MAX - 1 && self.playing.find_a_player() {
                self.send_row(outbox);
            } else {
                self.playing.clock = Clock::Standing;
            }
        }
    }

    fn has_everyone_come(&self) -> bool {
        let mut seats = self
            .members
            .iter()
            .flat_map(|member| member.present_seats());
        seats.all(|seat| self.playing.feeds[seat].has_commands_ahead())
    }

    fn send_row(&mut self, outbox: &mut Outbox) {
        let playing = &mut self.playing;
        let stamp = playing.next_row;
        let mut row = Row::default();
        for &seat in self.members.iter().flat_map(|member| &member.seats) {
            let seat = usize::from(seat);
            row[seat] = match playing.feeds[seat].play(stamp.tick) {
                Some(command) => SeatInRow::Playing(command),
                None => SeatInRow::Away,
            };
        }
        for member in &self.members {
            outbox.send(member.connection, &FromRelay::Row { stamp, row });
        }

        if playing.kept_rows.len() == limits::KEPT_ROWS {
            playing.kept_rows.pop_front();
        }
        playing.kept_rows.push_back(row);
        playing.next_row.tick += 1;
        if let Clock::Running { rows, .. } = &mut playing.clock {
            *rows += 1;
        }
    }
}
