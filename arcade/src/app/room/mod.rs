//! Playing with other machines, in a room.
//!
//! 1. `entering` hosts or joins one. Nothing listens or connects before that.
//! 2. `follow` hears the room once in each frame, and describes it for the menus in `status`.
//! 3. In `matches` the host begins a run for everyone, and each machine puts that on screen.
//! 4. `stepping` plays it. The session's run is the predicted one, and only the view follows that. The
//!    recorder, the autosave and the trace follow the confirmed run, which the `Peer` holds.
//! 5. `seats` keeps this machine's people in the seats that the relay has given it.
//!
//! `buttons` has what the arcade's other buttons do in a room, and `rejoining` brings a game that was
//! killed back to its seats.

pub(super) mod buttons;
mod entering;
#[cfg(not(target_arch = "wasm32"))]
pub(super) mod kept_keys;
mod matches;
mod network;
mod packs;
mod plan;
pub(super) mod rejoining;
pub(super) mod report;
mod seats;
mod status;
pub(super) mod stepping;

pub(super) use self::{entering::launch, seats::tell_absence};
pub use self::{
    entering::{RoomLaunch, host, join, leave, remove},
    matches::{choose, start},
    network::{NearbyRelay, Network, Offline},
    plan::Plan,
    seats::set_watching,
    status::{Member, Room, RoomFault, RoomStage, Rooms},
};
use super::{Services, autosave::Milestones, runs::RunManager};
use crate::{
    net::Status,
    netplay::{Activity, News, Peer},
    prelude::*,
    saves::Purpose,
    sim::{Run, Seat},
};

/// This machine's place in a room.
pub struct Membership {
    peer: Peer,
    /// The relay that this desktop runs, if the room is on it.
    nearby: Option<Box<dyn NearbyRelay>>,
    /// The relay's address, and the site that an invitation to the room leads to.
    relay: String,
    site: Option<String>,
    name: String,
    /// What this machine has chosen as the host. The relay tells the others.
    chosen: Option<Plan>,
    /// As the host, it starts the first match once so many seats are taken.
    starts_at: Option<usize>,
    /// The purpose of the match that it has begun as the host, until that comes on screen.
    starting: Option<Purpose>,
    /// Whether the run on screen is the room's present match.
    is_on_screen: bool,
    /// The purpose that this run has once this machine plays in it. Watching sets no best.
    players_purpose: Purpose,
    /// How the confirmed run stood after its last tick.
    milestones: Option<Milestones>,
    /// Whose cards it then offered, if any.
    chooser: Option<Seat>,
    seats: seats::Requests,
    earlier: Option<rejoining::EarlierRecord>,
    /// When its key was last written down, and which record that named.
    #[cfg(not(target_arch = "wasm32"))]
    noted: Option<(std::time::Duration, Option<String>)>,
    /// The id of a pack that the host has lent, in the place of the player's own version.
    lent_pack: Option<String>,
    /// How often this machine and another have differed.
    differences: u32,
}

impl Membership {
    /// The run on screen, as far as the relay has confirmed it.
    pub fn confirmed(&self) -> Option<&Run> {
        self.peer.confirmed().filter(|_| self.is_on_screen)
    }

    /// Whether it is working its way to the room's present tick, which takes a part of each frame.
    pub fn is_busy(&self) -> bool {
        let is_behind = matches!(
            self.peer.activity(),
            Activity::Loading | Activity::CatchingUp
        );
        is_behind && *self.peer.client().status() == Status::Connected
    }

    #[cfg(feature = "testing")]
    pub fn peer_mut(&mut self) -> &mut Peer {
        &mut self.peer
    }

    /// What the room plays, or is about to.
    fn plan(&self) -> Option<Plan> {
        let about = &self.peer.client().roster().about;
        self.chosen.clone().or_else(|| Plan::decode(about))
    }
}

/// Hears the room, and acts on what has happened in it. Says whether the menus have anything new to show.
pub(super) fn follow(runs: &mut RunManager, services: &mut Services) -> bool {
    if let Err(error) = hear(runs, services) {
        entering::fail(RoomFault::CannotPlay(format!("{error:#}")), runs, services);
    }
    if let Some(membership) = &runs.room
        && let Status::Ended(ending) = membership.peer.client().status()
    {
        entering::fail(RoomFault::Net(ending.clone()), runs, services);
    }
    if let Err(error) = matches::start_by_itself(runs, services) {
        services.notices.show(|texts| &texts.action_failed, error);
    }
    #[cfg(not(target_arch = "wasm32"))]
    kept_keys::keep_key(runs, services);

    let room = runs.room.as_ref().map(Room::of);
    let rooms = &mut services.rooms;
    let has_changed = room != rooms.room;
    rooms.room = room;
    std::mem::take(&mut rooms.has_changed) || has_changed
}

fn hear(runs: &mut RunManager, services: &mut Services) -> Result<()> {
    let Some(membership) = &mut runs.room else {
        return Ok(());
    };
    let library = &services.library;
    let mut take_pack = |file: &[u8]| {
        let lent = &mut membership.lent_pack;
        packs::take(
            file,
            lent,
            library,
            &mut services.packs,
            &mut services.notices,
        )
    };
    membership
        .peer
        .poll(services.rooms.now, library, &mut take_pack);

    let client = membership.peer.client();
    if *client.status() == Status::Connected && !client.is_host() {
        membership.chosen = None;
        membership.starting = None;
    }

    while let Some(news) = runs.room.as_mut().and_then(|it| it.peer.take_news()) {
        match news {
            News::Ended(run) => matches::put_away(&run, runs, services),
            News::Began => matches::show(runs, services)?,
            News::Jumped => matches::leap(runs)?,
            News::Differed { replay, run } => matches::keep_own_side(*replay, &run, runs, services),
            News::Failed(error) => return Err(error),
        }
    }
    Ok(())
}
