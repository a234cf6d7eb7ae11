//! What the menus know of the room. It is plain data, which `follow` brings up to date in each frame.

use std::time::Duration;

use super::{Membership, Network, Plan, seats::seat_set};
use crate::{
    net::{Ending, Invitation, MemberId, Status},
    netplay::Activity,
    prelude::*,
    sim::{SeatSet, State, whole_seconds},
};

/// All about rooms that lasts while the player is in none.
pub struct Rooms {
    pub network: Box<dyn Network>,
    /// The room that the player is in.
    pub room: Option<Room>,
    /// Why the last room ended, or never opened. Hosting or joining clears it.
    pub fault: Option<RoomFault>,
    /// The room that the game was in when it was last killed or cut off.
    pub last_room: Option<Invitation>,
    /// Whether nobody can see the window or the page.
    pub is_hidden: bool,
    /// The confirmed tick at which machines are to be compared.
    pub last_tick: Option<u64>,
    /// The confirmed state and the replay's file at that tick, or at the run's end if that came sooner.
    pub kept: Option<(State, Vec<u8>)>,
    /// Whether the fault has changed, until the arcade has followed.
    pub(super) has_changed: bool,
    /// The time since the arcade opened.
    pub(super) now: Duration,
}

impl Rooms {
    pub fn new(network: Box<dyn Network>) -> Self {
        Self {
            network,
            room: None,
            fault: None,
            last_room: None,
            is_hidden: false,
            last_tick: None,
            kept: None,
            has_changed: false,
            now: Duration::ZERO,
        }
    }

    /// Whether this machine can host its own network, with no relay elsewhere.
    pub fn can_host_nearby(&self) -> bool {
        self.network.can_listen()
    }

    /// Whether phones and browsers could then join too.
    pub fn has_site(&self) -> bool {
        self.network.has_site()
    }

    /// A room's clock goes on through a stall, so all of a frame's time counts.
    pub fn pass_time(&mut self, seconds: f32) {
        self.now += Duration::from_micros((seconds * 1e6).round() as u64);
    }
}

/// Why a room has ended, or never opened.
#[derive(Clone, Debug, PartialEq)]
pub enum RoomFault {
    /// The relay has refused this machine, or cannot be reached.
    Net(Ending),
    /// This machine cannot run a relay, and was given no `ws://` or `wss://` address of one.
    NoRelay,
    /// Its own relay does not start, for this cause.
    CannotListen(String),
    /// The host's run does not open here, for this cause.
    CannotPlay(String),
}

#[derive(Clone, Copy, Debug, PartialEq, AsRefStr)]
#[strum(serialize_all = "lowercase")]
pub enum RoomStage {
    /// The relay has not answered yet.
    Connecting,
    /// The host has begun no match yet.
    Lobby,
    /// The match is on its way here.
    Loading,
    /// It is the stage too while nobody is playing, and the room's clock stands still.
    Playing,
    /// The connection is lost, and is being made again.
    Reconnecting,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub stage: RoomStage,
    /// What leads a friend here. There is none until the relay has answered.
    pub invitation: Option<Invitation>,
    /// The relay's address.
    pub relay: String,
    /// Whether this desktop runs the relay.
    pub is_nearby: bool,
    /// Whether it does so on no network, so that no other machine can come.
    pub is_off_network: bool,
    /// Whether the invitation opens the game in a browser.
    pub serves_site: bool,
    /// In the order of joining.
    pub members: Vec<Member>,
    pub is_host: bool,
    pub plan: Option<Plan>,
    /// Whether this machine is in the room with no seat.
    pub is_watching: bool,
    pub own_seats: SeatSet,
    /// The whole seconds until a card is chosen for the player whom the others are waiting for.
    pub seconds_to_choose: Option<u64>,
}

/// One machine in the room.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub id: MemberId,
    /// It may be empty.
    pub name: String,
    /// A watcher has none.
    pub seats: SeatSet,
    /// The round trip between it and the relay.
    pub delay_ms: u16,
    pub is_away: bool,
    pub is_connected: bool,
    pub is_host: bool,
    /// Whether it is this machine.
    pub is_own: bool,
}

impl Room {
    pub(super) fn of(membership: &Membership) -> Self {
        let client = membership.peer.client();
        let roster = client.roster();
        let mut members = Vec::new();
        for member in &roster.members {
            members.push(Member {
                id: member.id,
                name: member.name.clone(),
                seats: seat_set(&member.seats),
                delay_ms: member.delay_ms,
                is_away: member.is_away,
                is_connected: member.is_connected,
                is_host: member.id == roster.host,
                is_own: Some(member.id) == client.member(),
            });
        }

        let invitation = membership.invitation();
        let nearby = membership.nearby.as_ref();
        let own_seats = membership.peer.seats();
        let patience = membership.peer.patience_left();
        Self {
            stage: membership.stage(),
            serves_site: invitation.as_ref().is_some_and(|it| it.site.is_some()),
            invitation,
            relay: membership.relay.clone(),
            is_nearby: nearby.is_some(),
            is_off_network: nearby.is_some_and(|relay| !relay.is_on_a_network()),
            is_watching: own_seats.is_empty() && !members.is_empty(),
            members,
            is_host: client.is_host(),
            plan: membership.plan(),
            own_seats,
            seconds_to_choose: patience.map(|ticks| whole_seconds(ticks.into())),
        }
    }
}

impl Membership {
    fn stage(&self) -> RoomStage {
        match (self.peer.client().status(), self.peer.activity()) {
            (Status::Connecting, _) => RoomStage::Connecting,
            (Status::Reconnecting | Status::Ended(_), _) => RoomStage::Reconnecting,
            (_, Activity::Lobby) => RoomStage::Lobby,
            (_, Activity::Loading | Activity::Stranded) => RoomStage::Loading,
            _ => RoomStage::Playing,
        }
    }

    pub(super) fn invitation(&self) -> Option<Invitation> {
        let invitation = self.peer.client().invitation()?;
        Some(match &self.nearby {
            Some(relay) => relay.invitation(invitation.code),
            None => Invitation {
                site: self.site.clone(),
                ..invitation
            },
        })
    }
}
