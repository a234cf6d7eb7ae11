//! What a room knows of one of its members.

use std::time::Duration;

use super::handovers::Request;
use crate::net::{rooms::outbox::ConnectionId, *};

/// A peer pings several times a second, so one that is silent for this long is frozen or hidden.
const SILENCE: Duration = Duration::from_millis(1500);

pub struct RoomMember {
    pub id: MemberId,
    pub ticket: Ticket,
    pub name: String,
    pub seats: Vec<u8>,
    pub connection: Option<ConnectionId>,
    /// When it last sent a message, or lost its connection.
    pub heard_at: Duration,
    pub absence: Absence,
    pub delay_ms: u16,
    /// What its next [`ClockReading`] will say.
    pub spare_ticks: Option<i16>,
    /// Whether it could send a handover of the present match.
    pub has_the_match: bool,
    pub request: Option<Request>,
    pub next_handover_at: Duration,
}

impl RoomMember {
    pub fn new(id: MemberId, ticket: Ticket) -> Self {
        Self {
            id,
            ticket,
            name: String::new(),
            seats: Vec::new(),
            connection: None,
            heard_at: Duration::ZERO,
            absence: Absence::default(),
            delay_ms: 0,
            spare_ticks: None,
            has_the_match: false,
            request: None,
            next_handover_at: Duration::ZERO,
        }
    }

    pub fn is_answering(&self, now: Duration) -> bool {
        self.connection.is_some() && now < self.heard_at + SILENCE
    }

    /// Whether commands are expected for this seat of the member's.
    pub fn is_present_at(&self, seat: usize) -> bool {
        self.connection.is_some() && !self.absence.machine && !self.absence.seats[seat]
    }

    pub fn present_seats(&self) -> impl Iterator<Item = usize> {
        let seats = self.seats.iter().map(|&seat| usize::from(seat));
        seats.filter(|&seat| self.is_present_at(seat))
    }

    pub fn has_expired(&self, is_in_a_match: bool, now: Duration) -> bool {
        let kept_for = if is_in_a_match && !self.seats.is_empty() {
            limits::SEAT_KEPT
        } else {
            limits::MEMBER_KEPT
        };
        self.connection.is_none() && now >= self.heard_at + kept_for
    }

    pub fn as_others_see_it(&self, now: Duration) -> Member {
        let has_left_every_seat = !self.seats.is_empty() && self.present_seats().next().is_none();
        Member {
            id: self.id,
            name: self.name.clone(),
            seats: self.seats.clone(),
            delay_ms: self.delay_ms,
            is_away: !self.is_answering(now) || self.absence.machine || has_left_every_seat,
            is_connected: self.connection.is_some(),
        }
    }
}
