//! The way back into a room for a game that was killed, or a page that was reloaded.
//!
//! A `Key` holds all that this takes, as one line of text. A page keeps it for its own tab, and the
//! desktop in `kept_keys`.

use crate::{
    app::{recorder::Recorder, runs::RunManager, session::Session},
    net::{self, Invitation, Ticket},
};

/// The record that this machine had of a match, which goes on if it rejoins that match.
#[derive(Clone)]
pub struct EarlierRecord {
    pub match_number: u32,
    pub id: String,
}

pub struct Key {
    pub invitation: Invitation,
    pub name: String,
    pub seats: u8,
    pub ticket: Option<Ticket>,
    pub earlier: Option<EarlierRecord>,
}

impl Key {
    /// The key to the room that the player is in, once the relay has let them in.
    pub fn of(runs: &RunManager) -> Option<Self> {
        let membership = runs.room.as_ref()?;
        let client = membership.peer.client();
        client.member()?;
        let session = runs.session.as_ref().filter(|_| membership.is_on_screen);
        let id = session
            .and_then(Session::recorder)
            .and_then(Recorder::record_id);
        let record = id.map(|id| EarlierRecord {
            match_number: client.match_number(),
            id: id.into(),
        });
        Some(Self {
            invitation: membership.invitation()?,
            name: membership.name.clone(),
            seats: client.seats().len() as u8,
            ticket: client.ticket(),
            earlier: record.or_else(|| membership.earlier.clone()),
        })
    }

    /// Its parts, with tabs between them.
    pub fn encode(&self) -> String {
        let ticket = self.ticket.map_or(0, |it| u128::from_be_bytes(it.0));
        let high = (ticket >> 64) as u64;
        let low = ticket as u64;
        let (match_number, id) = match &self.earlier {
            Some(earlier) => (earlier.match_number, earlier.id.as_str()),
            None => (0, ""),
        };
        let name = net::one_line(&self.name, net::limits::NAME_LETTERS);
        let invitation = &self.invitation;
        let seats = self.seats;
        format!("{invitation}\t{name}\t{seats}\t{high}\t{low}\t{match_number}\t{id}")
    }

    pub fn decode(text: &str) -> Option<Self> {
        let parts: Vec<_> = text.split('\t').collect();
        let [invitation, name, seats, high, low, match_number, id] = parts[..] else {
            return None;
        };
        let number = |text: &str| text.parse::<u64>().ok();
        let ticket = u128::from(number(high)?) << 64 | u128::from(number(low)?);
        let earlier = EarlierRecord {
            match_number: number(match_number)?.try_into().ok()?,
            id: id.into(),
        };
        Some(Self {
            invitation: Invitation::parse(invitation)?,
            name: name.into(),
            seats: number(seats)?.try_into().ok()?,
            ticket: Some(Ticket(ticket.to_be_bytes())),
            earlier: Some(earlier).filter(|_| !id.is_empty()),
        })
    }
}

/// Goes back into the room of a key's text. Any other text does nothing.
#[cfg(any(target_arch = "wasm32", feature = "testing"))]
pub fn rejoin(text: &str, runs: &mut RunManager, services: &mut crate::app::Services) {
    if let Some(key) = Key::decode(text) {
        super::leave(runs, services);
        super::entering::join_by_key(key, runs, services);
    }
}
