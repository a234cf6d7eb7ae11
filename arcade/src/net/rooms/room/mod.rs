//! One room: what it does with each message, and as time passes.

mod clock;
mod handovers;
mod member;
mod membership;

use std::{collections::VecDeque, time::Duration};

use self::{clock::Match, member::RoomMember};
use super::outbox::{ConnectionId, Outbox};
use crate::net::*;

/// The least time between two rosters, so that no member can flood the others with them.
const ROSTER_INTERVAL: Duration = Duration::from_millis(50);
/// How often a room looks for members who have gone silent or expired, and shows their delays.
const REVIEW_INTERVAL: Duration = Duration::from_secs(1);

/// What a room made of a message.
#[derive(PartialEq)]
pub enum Verdict {
    /// It counts against the sender's rate.
    Ordinary,
    /// It is part of a handover, which has a limit of its own.
    AskedFor,
    Damaged,
}

pub struct Room {
    code: RoomCode,
    version: String,
    /// In the order of joining.
    members: Vec<RoomMember>,
    host: MemberId,
    about: Vec<u8>,
    removed: VecDeque<Ticket>,
    playing: Match,
    members_so_far: u32,
    transfers_so_far: u32,
    sent_roster: Roster,
    has_roster_changed: bool,
    next_roster_at: Duration,
    next_review_at: Duration,
    /// The time under which the room is on the relay's agenda.
    pub booked_for: Option<Duration>,
}

impl Room {
    pub fn new(code: RoomCode, version: String) -> Self {
        Self {
            code,
            version,
            members: Vec::new(),
            host: MemberId::default(),
            about: Vec::new(),
            removed: VecDeque::new(),
            playing: Match::default(),
            members_so_far: 0,
            transfers_so_far: 0,
            sent_roster: Roster::default(),
            has_roster_changed: false,
            next_roster_at: Duration::ZERO,
            next_review_at: Duration::ZERO,
            booked_for: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// The place in `members` of whoever has this connection.
    pub fn place_of(&self, connection: ConnectionId) -> Option<usize> {
        self.members
            .iter()
            .position(|member| member.connection == Some(connection))
    }

    fn connection_of(&self, id: MemberId) -> Option<ConnectionId> {
        self.members
            .iter()
            .find(|member| member.id == id)?
            .connection
    }

    pub fn hear(
        &mut self,
        sender: usize,
        message: ToRelay,
        now: Duration,
        outbox: &mut Outbox,
    ) -> Verdict {
        let member = &mut self.members[sender];
        member.heard_at = now;
        let id = member.id;
        let connection = member.connection;
        match message {
            ToRelay::Hello(_) => return Verdict::Damaged,
            ToRelay::Commands { stamp, seats } => self.take_commands(sender, stamp, seats),
            ToRelay::Ping {
                sent_at_ms,
                round_trip_ms,
            } => {
                member.delay_ms = round_trip_ms;
                let clock = self.read_clock_for(sender);
                outbox.send(connection, &FromRelay::Pong { sent_at_ms, clock });
            }
            ToRelay::WantSeats(count) => self.set_seat_count(sender, count),
            ToRelay::FreeSeat(seat) => self.free_seat(sender, seat),
            ToRelay::Away(absence) => {
                member.absence = absence;
                self.stop_absent_seats(sender);
            }
            ToRelay::Hash { stamp, hash } => self.pass_hash(sender, stamp, hash, outbox),
            ToRelay::AskForHandover => self.take_request(sender, outbox),
            ToRelay::Chunk(chunk) => return self.pass_chunk(id, chunk, now, outbox),
            ToRelay::GotChunk(transfer) => return self.pass_answer(sender, transfer, now, outbox),
            ToRelay::Leave => {
                if let Some(connection) = self.take_out(sender, outbox).connection {
                    outbox.close(connection);
                }
            }
            ToRelay::Describe(about) if about.len() > limits::ABOUT_BYTES => {
                return Verdict::Damaged;
            }
            // These do no harm, and may be from someone who was the host a moment ago.
            ToRelay::Describe(_) | ToRelay::Begin | ToRelay::Remove(_) if id != self.host => {}
            ToRelay::Describe(about) => {
                self.about = about;
                self.has_roster_changed = true;
            }
            ToRelay::Begin => self.begin(now, outbox),
            ToRelay::Remove(other) => self.remove(other, outbox),
        }
        Verdict::Ordinary
    }

    /// Does all that is due, and says when more will be if no message comes.
    pub fn advance(&mut self, now: Duration, outbox: &mut Outbox) -> Duration {
        if now >= self.next_review_at {
            self.next_review_at = now + REVIEW_INTERVAL;
            self.take_out_expired(now, outbox);
            self.has_roster_changed = true;
        }
        self.choose_host();
        if self.has_roster_changed && now >= self.next_roster_at {
            self.send_roster(now, outbox);
        }
        self.send_due_rows(now, outbox);
        self.tend_handovers(now, outbox);

        let mut due = self.next_review_at;
        if self.has_roster_changed {
            due = due.min(self.next_roster_at);
        }
        due.min(self.playing.next_row_at().unwrap_or(due))
    }

    fn pass_hash(&mut self, sender: usize, stamp: Stamp, hash: u64, outbox: &mut Outbox) {
        if !self.playing.is_of(stamp) {
            return;
        }
        let sender = &mut self.members[sender];
        sender.has_the_match = sender.request.is_none();
        let member = sender.id;
        for other in &self.members {
            if (member == self.host) != (other.id == self.host) {
                outbox.send(
                    other.connection,
                    &FromRelay::Hash {
                        member,
                        stamp,
                        hash,
                    },
                );
            }
        }
    }

    fn send_roster(&mut self, now: Duration, outbox: &mut Outbox) {
        self.has_roster_changed = false;
        let roster = Roster {
            members: self
                .members
                .iter()
                .map(|member| member.as_others_see_it(now))
                .collect(),
            host: self.host,
            about: self.about.clone(),
        };
        if roster == self.sent_roster {
            return;
        }
        self.next_roster_at = now + ROSTER_INTERVAL;
        self.sent_roster = roster.clone();
        let message = FromRelay::Roster(roster);
        for member in &self.members {
            outbox.send(member.connection, &message);
        }
    }
}
