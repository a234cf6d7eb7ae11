//! Into a room and out of it.
//!
//! However a room ends, the run on screen goes back to its last confirmed tick and is saved there. From
//! then on it is this machine's own, like any other.

#[cfg(not(target_arch = "wasm32"))]
use super::kept_keys;
use super::{Membership, NearbyRelay, Room, RoomFault, matches, rejoining::Key, seats};
use crate::{
    app::{Services, runs::RunManager},
    net::{self, Client, Introduction, Invitation, MemberId},
    netplay::{self, Peer},
    prelude::*,
    saves::Purpose,
    sim::Level,
};

/// A room that the command line asks for. It is opened at once.
pub enum RoomLaunch {
    /// Opens a room on the relay at this address. With none, that is the project's, or else this machine's own.
    Host(Option<String>),
    /// Joins the room of this invitation.
    Join(String),
}

/// Opens the room that the command line asks for. A host plays this `level`.
pub fn launch(
    wanted: RoomLaunch,
    name: &str,
    level: &Level,
    runs: &mut RunManager,
    services: &mut Services,
) -> Result<()> {
    let starts_at = runs.launch.players.take();
    let is_watching = runs.launch.is_watching;
    match wanted {
        RoomLaunch::Join(text) => {
            let invitation = Invitation::parse(&text)
                .with_context(|| format!("`{text:.80}` is no invitation to a room"))?;
            join(&invitation, name, is_watching, runs, services);
        }
        RoomLaunch::Host(relay) => {
            let projects = Some(services.launcher.relay.trim().to_owned());
            let relay = relay.or(projects.filter(|address| !address.is_empty()));
            let launch = &runs.launch;
            ensure!(
                launch.daily.is_none() && launch.ghost.is_none(),
                "a daily run or a race cannot be played in a room"
            );
            if let Some(text) = &relay {
                ensure!(
                    net::relay_address(text).is_some(),
                    "`{text:.80}` is no relay's address, which begins with ws:// or wss://"
                );
            }
            runs.launch.try_level(level, &services.library)?;
            host(relay.as_deref(), name, runs, services);
            matches::choose(level, runs.launch.versus, runs, services);
            if is_watching {
                seats::set_watching(true, runs, services);
            }
            if let Some(membership) = &mut runs.room {
                membership.starts_at = starts_at;
            }
        }
    }
    Ok(())
}

/// Opens a room on the `relay` at this address, or else for this machine's own network. The run on screen
/// stays until the first match, and its level is what the room is to play.
pub fn host(relay: Option<&str>, name: &str, runs: &mut RunManager, services: &mut Services) {
    leave(runs, services);
    let (relay, nearby) = match find_relay(relay, services) {
        Ok(found) => found,
        Err(fault) => return fail(fault, runs, services),
    };
    let who = introduction(name, people_here(runs, services), services);
    let client = Client::open(services.rooms.network.dialer(), &relay, who);

    let mut membership = Membership::new(client, relay, name);
    membership.site = own_site(services);
    membership.nearby = nearby;
    enter(membership, runs, services);

    if let Some(session) = runs.played() {
        let level = session.run.level.clone();
        let versus = session.run.setup.versus;
        // A race, or a day's run, is not the others'.
        if session.purpose.has_rival() || session.purpose.day.is_some() {
            runs.launch.forget_run();
        }
        matches::choose(&level, versus, runs, services);
    }
}

/// Joins a room, with a seat for each person here unless they only want to watch.
pub fn join(
    invitation: &Invitation,
    name: &str,
    is_watching: bool,
    runs: &mut RunManager,
    services: &mut Services,
) {
    let seats = if is_watching {
        0
    } else {
        people_here(runs, services)
    };
    leave(runs, services);
    let key = Key {
        invitation: invitation.clone(),
        name: name.into(),
        seats,
        ticket: None,
        earlier: None,
    };
    #[cfg(not(target_arch = "wasm32"))]
    let key = kept_keys::with_kept_ticket(key, services);
    join_by_key(key, runs, services);
}

pub(super) fn join_by_key(key: Key, runs: &mut RunManager, services: &mut Services) {
    let who = Introduction {
        ticket: key.ticket,
        ..introduction(&key.name, key.seats, services)
    };
    let client = Client::join(services.rooms.network.dialer(), &key.invitation, who);

    let mut membership = Membership::new(client, key.invitation.relay, &key.name);
    membership.site = key.invitation.site;
    membership.earlier = key.earlier;
    // The host chooses the run, and what was asked for here before has no part in it.
    runs.launch.forget_run();
    enter(membership, runs, services);
}

/// As the host, puts another machine out of the room.
pub fn remove(member: MemberId, runs: &mut RunManager, _: &mut Services) {
    if let Some(membership) = &mut runs.room {
        membership.peer.client_mut().remove(member);
    }
}

/// Leaves the room for good, and frees this machine's seats. The room's run can be continued later.
pub fn leave(runs: &mut RunManager, services: &mut Services) {
    #[cfg(not(target_arch = "wasm32"))]
    kept_keys::forget_key(runs, services);
    let was_shared = runs.is_shared();
    close(runs, services);
    if was_shared {
        runs.leave(services);
    }
}

/// Ends the room. Its run stays on screen, and waits behind the pause card.
pub(super) fn fail(fault: RoomFault, runs: &mut RunManager, services: &mut Services) {
    #[cfg(not(target_arch = "wasm32"))]
    kept_keys::follow_fault(&fault, runs, services);
    close(runs, services);
    services.rooms.fault = Some(fault);
    services.rooms.has_changed = true;
}

fn close(runs: &mut RunManager, services: &mut Services) {
    if runs.is_shared() {
        runs.save(services);
    }
    let Some(mut membership) = runs.room.take() else {
        return;
    };
    // A run that has broken down in mid-tick goes on only from its last save.
    if membership.is_on_screen && membership.confirmed().is_none() {
        runs.leave(services);
    }
    services.feedback.own_seats = None;
    if let Some(session) = runs.session.as_mut().filter(|it| it.is_shared) {
        if let Some(confirmed) = membership.confirmed() {
            matches::settle(session, confirmed);
        }
        session.is_shared = false;
        seats::go_on_alone(session, services);
        if !session.run.is_over() {
            session.hold(services.launcher.count_in_seconds);
        }
    }
    membership.peer.client_mut().leave();
    if let Some(id) = &membership.lent_pack {
        services.packs.give_back(id);
    }
    services.rooms.room = None;
    services.rooms.has_changed = true;
}

fn enter(membership: Membership, runs: &mut RunManager, services: &mut Services) {
    let rooms = &mut services.rooms;
    rooms.room = Some(Room::of(&membership));
    rooms.fault = None;
    rooms.last_room = None;
    rooms.has_changed = true;
    runs.launch.players = None;
    runs.room = Some(membership);
}

/// A relay's address, and the relay itself if this machine runs it.
type FoundRelay = (String, Option<Box<dyn NearbyRelay>>);

fn find_relay(named: Option<&str>, services: &Services) -> Result<FoundRelay, RoomFault> {
    let network = &services.rooms.network;
    if named.is_none() && network.can_listen() {
        return match network.listen() {
            Ok(relay) => Ok((relay.own_address(), Some(relay))),
            Err(error) => Err(RoomFault::CannotListen(format!("{error:#}"))),
        };
    }
    match named.and_then(net::relay_address) {
        Some(address) => Ok((address, None)),
        None => Err(RoomFault::NoRelay),
    }
}

/// The page that plays this game, if one is known.
fn own_site(services: &Services) -> Option<String> {
    let site = services.site().split(['?', '#']).next()?;
    let is_on_the_web = site.starts_with("http://") || site.starts_with("https://");
    is_on_the_web.then(|| site.into())
}

/// How many people are playing at this machine. Whoever works the menus is one.
fn people_here(runs: &RunManager, services: &Services) -> u8 {
    match runs.played() {
        Some(_) => services.seating.people().len().max(1) as u8,
        None => 1,
    }
}

fn introduction(name: &str, seats: u8, services: &Services) -> Introduction {
    Introduction {
        version: netplay::code_version(services.library.registry),
        name: name.into(),
        seats,
        ticket: None,
    }
}

impl Membership {
    fn new(client: Client, relay: String, name: &str) -> Self {
        Self {
            peer: Peer::new(client),
            nearby: None,
            relay,
            site: None,
            name: name.into(),
            chosen: None,
            starts_at: None,
            starting: None,
            is_on_screen: false,
            players_purpose: Purpose::default(),
            milestones: None,
            chooser: None,
            seats: seats::Requests::default(),
            earlier: None,
            #[cfg(not(target_arch = "wasm32"))]
            noted: None,
            lent_pack: None,
            differences: 0,
        }
    }
}
