//! Joining a room, taking its seats, and leaving it.

use std::time::Duration;

use super::{Room, member::RoomMember};
use crate::net::{
    rooms::{
        feed::Feed,
        outbox::{ConnectionId, Outbox},
    },
    *,
};

/// The tickets of removed members that a room remembers.
const REMOVED_TICKETS: usize = 256;

impl Room {
    pub fn knows(&self, ticket: Option<Ticket>) -> bool {
        self.members
            .iter()
            .any(|member| Some(member.ticket) == ticket)
    }

    /// Lets a peer in, as the member that it was before or as a new one.
    pub fn admit(
        &mut self,
        connection: ConnectionId,
        hello: &Hello,
        new_ticket: Ticket,
        now: Duration,
        outbox: &mut Outbox,
    ) -> Result<(), Refusal> {
        if hello.version != self.version {
            return Err(Refusal::OtherVersion {
                theirs: self.version.clone(),
                yours: hello.version.clone(),
            });
        }
        if hello
            .ticket
            .is_some_and(|ticket| self.removed.contains(&ticket))
        {
            return Err(Refusal::Removed);
        }
        let place = self.place_for(hello, new_ticket, outbox)?;
        if let Some(old_connection) = self.members[place].connection {
            outbox.refuse(old_connection, Refusal::Replaced);
            self.disconnect(place, now, outbox);
        }

        let member = &mut self.members[place];
        member.connection = Some(connection);
        member.heard_at = now;
        member.name.clone_from(&hello.name);
        member.absence = Absence::default();
        member.has_the_match &= hello
            .next_row
            .is_some_and(|stamp| self.playing.is_of(stamp));
        let welcome = FromRelay::Welcome {
            member: member.id,
            ticket: member.ticket,
            room: self.code,
        };
        if member.seats.is_empty() {
            self.set_seat_count(place, hello.seats);
        }
        self.choose_host();

        outbox.send(Some(connection), &welcome);
        // The newcomer needs a roster even if nothing in it has changed.
        self.sent_roster = Roster::default();
        self.send_roster(now, outbox);
        self.playing
            .catch_up(Some(connection), hello.next_row, outbox);
        Ok(())
    }

    fn place_for(
        &mut self,
        hello: &Hello,
        new_ticket: Ticket,
        outbox: &mut Outbox,
    ) -> Result<usize, Refusal> {
        if let Some(place) = self
            .members
            .iter()
            .position(|it| Some(it.ticket) == hello.ticket)
        {
            return Ok(place);
        }

        let is_lost_namesake = |member: &RoomMember| {
            let would_seat_a_watcher = hello.seats == 0 && !member.seats.is_empty();
            member.connection.is_none() && member.name == hello.name && !would_seat_a_watcher
        };
        if let Some(place) = self.members.iter().position(is_lost_namesake) {
            // The old ticket lapses, so that its holder cannot push the new one out.
            self.members[place].ticket = new_ticket;
            return Ok(place);
        }

        if self.members.len() >= limits::MEMBERS {
            let is_lost_watcher = |it: &RoomMember| it.connection.is_none() && it.seats.is_empty();
            let place = self.members.iter().position(is_lost_watcher);
            self.take_out(place.ok_or(Refusal::RoomFull)?, outbox);
        }
        self.members_so_far = self
            .members_so_far
            .checked_add(1)
            .ok_or(Refusal::RoomFull)?;
        self.members
            .push(RoomMember::new(MemberId(self.members_so_far), new_ticket));
        Ok(self.members.len() - 1)
    }

    /// Keeps a member's seats for it, now that its connection has ended.
    pub fn disconnect(&mut self, place: usize, now: Duration, outbox: &mut Outbox) {
        self.members[place].connection = None;
        self.members[place].heard_at = now;
        self.stop_absent_seats(place);
        self.drop_handovers_of(place, outbox);
    }

    pub(super) fn stop_absent_seats(&mut self, place: usize) {
        let member = &self.members[place];
        for seat in member.seats.iter().map(|&seat| usize::from(seat)) {
            if !member.is_present_at(seat) {
                self.playing.feeds[seat].stop();
            }
        }
        self.has_roster_changed = true;
    }

    pub(super) fn set_seat_count(&mut self, place: usize, count: u8) {
        let count = usize::from(count);
        while let Some(&seat) = self.members[place].seats.get(count) {
            self.free_seat(place, seat);
        }
        for seat in 0..SEATS as u8 {
            let is_free = !self
                .members
                .iter()
                .any(|member| member.seats.contains(&seat));
            if is_free && self.members[place].seats.len() < count {
                self.members[place].seats.push(seat);
                self.has_roster_changed = true;
            }
        }
    }

    pub(super) fn free_seat(&mut self, place: usize, seat: u8) {
        let seats = &mut self.members[place].seats;
        if seats.contains(&seat) {
            seats.retain(|&kept| kept != seat);
            self.playing.feeds[usize::from(seat)] = Feed::default();
            self.has_roster_changed = true;
        }
    }

    pub(super) fn remove(&mut self, id: MemberId, outbox: &mut Outbox) {
        let place = self.members.iter().position(|member| member.id == id);
        let Some(place) = place.filter(|_| id != self.host) else {
            return;
        };
        let member = self.take_out(place, outbox);
        if let Some(connection) = member.connection {
            outbox.refuse(connection, Refusal::Removed);
        }
        if self.removed.len() == REMOVED_TICKETS {
            self.removed.pop_front();
        }
        self.removed.push_back(member.ticket);
    }

    pub(super) fn take_out(&mut self, place: usize, outbox: &mut Outbox) -> RoomMember {
        self.set_seat_count(place, 0);
        self.drop_handovers_of(place, outbox);
        self.has_roster_changed = true;
        self.members.remove(place)
    }

    pub(super) fn take_out_expired(&mut self, now: Duration, outbox: &mut Outbox) {
        for place in (0..self.members.len()).rev() {
            if self.members[place].has_expired(self.playing.has_begun(), now) {
                self.take_out(place, outbox);
            }
        }
    }

    /// Replaces a host that has left or is lost by the connected member who joined first.
    pub(super) fn choose_host(&mut self) {
        if self.connection_of(self.host).is_none()
            && let Some(member) = self.members.iter().find(|it| it.connection.is_some())
        {
            self.host = member.id;
            self.has_roster_changed = true;
        }
    }
}
