//! What a client does with each message. The relay may be a stranger's, so nothing is taken on trust.

use std::{mem, time::Duration};

use super::{
    Client, Ending, Event, SILENCE, Status,
    transfers::{Incoming, Outgoing},
};
use crate::net::*;

impl Client {
    pub(super) fn hear(&mut self, bytes: &[u8], now: Duration) -> Option<Event> {
        self.traffic += bytes.len() as u64;
        self.silence = Duration::ZERO;
        let Some(message) = decode(bytes) else {
            self.end(Ending::Garbled);
            return None;
        };
        match message {
            FromRelay::Refused(refusal) => self.hear_refusal(refusal),
            FromRelay::Welcome {
                member,
                ticket,
                room,
            } => {
                self.member = Some(member);
                self.hello.ticket = Some(ticket);
                self.hello.room = Some(room);
            }
            FromRelay::Roster(roster) => self.hear_roster(roster),
            FromRelay::Begun { match_number, by } => return self.hear_begun(match_number, by),
            FromRelay::Row { stamp, row } => return self.hear_row(stamp, row),
            FromRelay::Pong { sent_at_ms, clock } => return self.hear_pong(sent_at_ms, clock, now),
            FromRelay::Hash {
                member,
                stamp,
                hash,
            } => {
                return Some(Event::Hash {
                    member,
                    stamp,
                    hash,
                });
            }
            FromRelay::SendHandover { transfer, to } => {
                if self.outgoing.len() < limits::MEMBERS {
                    self.outgoing.push(Outgoing::new(transfer));
                    return Some(Event::HandoverWanted { transfer, by: to });
                }
            }
            FromRelay::Chunk(chunk) => return self.hear_chunk(&chunk),
            FromRelay::GotChunk(transfer) => {
                let sent = self
                    .outgoing
                    .iter_mut()
                    .find(|out| out.transfer == transfer);
                sent?.note_arrival(now);
            }
            FromRelay::StopHandover(transfer) => {
                self.outgoing
                    .retain(|outgoing| outgoing.transfer != transfer);
            }
            FromRelay::NobodyHasTheMatch => return Some(Event::NobodyHasTheMatch),
        }
        None
    }

    fn hear_refusal(&mut self, refusal: Refusal) {
        let refusal = match refusal {
            // A machine that was frozen finds this waiting for it, and is welcome to come back.
            Refusal::TooSlow if self.status != Status::Connecting => {
                return self.lose_connection(String::new());
            }
            Refusal::OtherVersion { theirs, yours } => Refusal::OtherVersion {
                theirs: one_line(&theirs, 2 * limits::VERSION_LETTERS),
                yours: one_line(&yours, 2 * limits::VERSION_LETTERS),
            },
            other => other,
        };
        self.end(Ending::Refused(refusal));
    }

    /// A connection counts as made with its first roster, so a connected client always knows its seats.
    fn hear_roster(&mut self, roster: Roster) {
        if !roster.is_sound() || self.member.is_none() {
            return self.end(Ending::Garbled);
        }
        self.roster = roster;
        if self.status == Status::Connected {
            return;
        }
        self.status = Status::Connected;
        self.send(&ToRelay::Away(self.absence));
        if self.incoming.take().is_some() {
            self.ask_for_handover();
        }
        for message in mem::take(&mut self.unsent) {
            self.send(&message);
        }
    }

    fn hear_begun(&mut self, match_number: u32, by: MemberId) -> Option<Event> {
        if match_number == self.match_number() {
            return None;
        }
        self.hello.next_row = Some(Stamp {
            match_number,
            tick: 0,
        });
        self.incoming = None;
        self.outgoing.clear();
        Some(Event::Begun { match_number, by })
    }

    fn hear_row(&mut self, stamp: Stamp, row: Row) -> Option<Event> {
        let next = self.hello.next_row.as_mut()?;
        if stamp.match_number != next.match_number || stamp.tick < next.tick {
            return None;
        }
        next.tick = stamp.tick.checked_add(1)?;
        Some(Event::Row { stamp, row })
    }

    fn hear_pong(&mut self, sent_at_ms: u32, clock: ClockReading, now: Duration) -> Option<Event> {
        let wait_ms = (now.as_millis() as u32).wrapping_sub(sent_at_ms);
        let round_trip = Duration::from_millis(wait_ms.into());
        // An answer that has waited through this machine's own stall says nothing of the line.
        if round_trip > SILENCE {
            return None;
        }
        let before = self.round_trip.unwrap_or(round_trip);
        self.round_trip = Some((before * 7 + round_trip) / 8);
        Some(Event::Clock { clock, round_trip })
    }

    fn hear_chunk(&mut self, chunk: &Chunk) -> Option<Event> {
        let incoming = self.incoming.as_mut()?;
        if !incoming.add(chunk) {
            self.end(Ending::Garbled);
            return None;
        }
        let is_whole = incoming.bytes.len() == incoming.total;
        self.send(&ToRelay::GotChunk(chunk.transfer));
        let Incoming { bytes, .. } = self.incoming.take_if(|_| is_whole)?;
        Some(Event::Handover(bytes))
    }
}
