//! The lobby: all that a player sees of playing over a network.
//!
//! 1. On the `online` page they host a room, or join one by its invitation.
//! 2. The `room` page then shows who is there, and how others get in. It stays up until the host starts a
//!    run, and can be opened again from that run.
//! 3. In play, `presence` says who is away or slow.
//!
//! `typing` takes a name or an invitation from any device, `buttons` does what the pages' buttons ask, and
//! `texts` has the words for what has gone wrong. The room itself is in `app/room/`.

pub mod buttons;
pub mod online;
pub mod presence;
pub mod room;
pub mod texts;
pub mod typing;

use self::{online::OnlinePage, room::RoomPage, typing::TypingPage};
use super::{Menus, Page};
use crate::{
    app::{
        Services,
        room::{RoomFault, RoomStage},
        runs::RunManager,
        session::Session,
        url,
    },
    input::Key,
    kit::prelude::*,
    net::{self, Invitation, limits::NAME_LETTERS},
};

/// The lobby's pages are laid out for the smallest window, and grow by this much where there is room.
pub const ZOOM: f32 = 1.25;

#[derive(Default)]
pub struct Lobby {
    pub online: OnlinePage,
    pub room: RoomPage,
    pub typing: TypingPage,
    /// The room's stage and the fault, as the pages last followed them.
    stage: Option<RoomStage>,
    fault: Option<RoomFault>,
    /// Whether an invitation has come, for which the online page is to open.
    has_new_invitation: bool,
}

pub fn register(registry: &mut Registry) {
    registry
        .interface::<online::OnlineLinks>("Online", &Page::Online.file())
        .interface::<room::RoomLinks>("Room", &Page::Room.file())
        .interface::<typing::TypingLinks>("Typing", &Page::Typing.file())
        .interface::<presence::PresenceLinks>("Presence", presence::FILE)
        .group::<texts::LobbyTexts>();
}

/// What the others see this player called. Someone who has typed no name is given one, and keeps it.
pub fn own_name(services: &mut Services) -> String {
    let name = net::one_line(&services.saves.profile.name, NAME_LETTERS);
    if !name.is_empty() {
        return name;
    }
    let given = services.launcher.lobby.random_name();
    keep_name(given.clone(), services);
    given
}

fn keep_name(name: String, services: &mut Services) {
    let saves = &mut services.saves;
    saves.change_profile(move |profile| profile.name.clone_from(&name));
}

/// Takes a pasted text or a link, if it is meant for the lobby. Nothing connects until the player says so.
pub fn take_text(
    text: &str,
    runs: &mut RunManager,
    menus: &mut Menus,
    services: &mut Services,
) -> bool {
    if menus.top() == Some(Page::Typing) {
        menus.lobby.typing.add(text);
        return true;
    }
    // A friend may well have sent it within a sentence.
    let invitation = text.split_whitespace().find_map(Invitation::parse);
    let is_asked_for = menus.top() == Some(Page::Online) && url::parameter(text, "game").is_none();
    if invitation.is_none() && !is_asked_for && !text.contains("#join=") {
        return false;
    }

    if runs.session_is(Session::wants_tick) {
        runs.set_paused(true, services);
    }
    let is_from_elsewhere = menus.top() != Some(Page::Online);
    let lobby = &mut menus.lobby;
    lobby.online.is_only_joining |= is_from_elsewhere;
    lobby.has_new_invitation = true;
    match invitation {
        Some(invitation) => lobby.online.set_invitation(&invitation.to_string()),
        None => lobby.online.set_invitation(text),
    }
    services.rooms.fault = None;
    true
}

/// Opens and closes the pages as the room comes and goes, and tells the player of a fault.
pub fn follow(runs: &RunManager, menus: &mut Menus, services: &mut Services) {
    let room = services.rooms.room.as_ref();
    let stage = room.map(|room| room.stage);
    let last_stage = std::mem::replace(&mut menus.lobby.stage, stage);
    let had_page = menus.stack.contains(&Page::Room);

    if let Some(room) = room {
        menus.lobby.online.last_relay.clone_from(&room.relay);
        let has_arrived = last_stage == Some(RoomStage::Connecting) && stage != last_stage;
        if !runs.is_shared() && (!had_page || has_arrived) {
            menus.open_room(services);
        }
    } else {
        menus.stack.retain(|page| *page != Page::Room);
    }
    if let Some(invitation) = services.rooms.last_room.take() {
        menus.lobby.online.set_invitation(&invitation.to_string());
    }

    if menus.lobby.fault != services.rooms.fault {
        menus.lobby.fault.clone_from(&services.rooms.fault);
        tell_fault(had_page || runs.session.is_none(), menus, services);
    }
    if std::mem::take(&mut menus.lobby.has_new_invitation) {
        menus.bring_up(Page::Online, services);
    }
}

/// In play it is a notice, since a page would take the presses that were meant for the game.
fn tell_fault(is_in_lobby: bool, menus: &mut Menus, services: &mut Services) {
    let Some(words) = menus.lobby.online.fault(services) else {
        return;
    };
    if is_in_lobby || menus.top() == Some(Page::Online) {
        log(&words);
        menus.bring_up(Page::Online, services);
    } else {
        services.notices.show(|texts| &texts.action_failed, words);
    }
}

impl Menus {
    /// Shows the page of the room that the player is in.
    pub fn open_room(&mut self, services: &mut Services) {
        self.lobby.room.is_asking = false;
        self.lobby.room.is_new = true;
        self.bring_up(Page::Room, services);
    }

    /// Takes a key that types, while the typing page is in front.
    pub fn take_typed(&mut self, key: &Key) -> bool {
        self.top() == Some(Page::Typing) && self.lobby.typing.take_key(key)
    }

    /// Opens a page afresh, in front of the others, even if it is open already.
    fn bring_up(&mut self, page: Page, services: &mut Services) {
        self.stack.retain(|other| *other != page);
        self.open(page, self.game, services);
    }
}

/// Marks a row of a list with a seat's {seat#}, shape and colour.
fn mark_seat(screen: &mut Screen, row: usize, look: &SeatLook, shape: &Widgets, color: &Widgets) {
    screen.set_in_row("seat", row, &look.name);
    screen.picture((shape, row), &look.picture());
    screen.paint((color, row), look.color);
}
