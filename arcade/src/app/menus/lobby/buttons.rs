//! What the lobby's buttons do.

use super::{keep_name, own_name, room::place_of};
use crate::{
    app::{
        Request, Services, loading,
        menus::{Menus, Page, offered_among},
        room::{self, RoomStage},
        runs::RunManager,
    },
    net::{self, Invitation, limits::NAME_LETTERS},
    prelude::*,
    ui::{Action, Press},
};

/// Does a button's work, if it is the lobby's. Says whether it is.
pub fn act(
    press: &Press,
    runs: &mut RunManager,
    menus: &mut Menus,
    services: &mut Services,
) -> Result<bool> {
    let is_in_room = services.rooms.room.is_some();
    let opens_lobby = matches!(press.argument.parse(), Ok(Page::Online | Page::Room));
    match menus.top() {
        _ if press.action == Action::Open && opens_lobby && is_in_room => menus.open_room(services),
        _ if press.action == Action::Open && opens_lobby => {
            menus.lobby.online.is_only_joining = false;
            menus.bring_up(Page::Online, services);
        }
        Some(Page::Online) => return Ok(act_online(press.action, runs, menus, services)),
        Some(Page::Typing) => return Ok(act_typing(press, menus, services)),
        Some(Page::Room) => return act_in_room(press, runs, menus, services),
        _ => return Ok(false),
    }
    Ok(true)
}

fn act_online(
    action: Action,
    runs: &mut RunManager,
    menus: &mut Menus,
    services: &mut Services,
) -> bool {
    let name = own_name(services);
    match action {
        Action::HostNearby => host(None, &name, runs, menus, services),
        Action::HostByRelay => {
            let relay = services.launcher.relay.clone();
            host(Some(&relay), &name, runs, menus, services);
        }
        Action::JoinRoom | Action::WatchRoom => {
            if let Some(invitation) = Invitation::parse(&menus.lobby.online.invitation) {
                room::join(
                    &invitation,
                    &name,
                    action == Action::WatchRoom,
                    runs,
                    services,
                );
                menus.open_room(services);
            }
        }
        Action::EditName | Action::EditInvitation => {
            let lobby = &mut menus.lobby;
            lobby.typing.is_name = action == Action::EditName;
            lobby.typing.text = if lobby.typing.is_name {
                name
            } else {
                lobby.online.invitation.clone()
            };
            menus.bring_up(Page::Typing, services);
        }
        Action::Paste => services.requests.push(Request::Paste),
        Action::Back => {
            services.rooms.fault = None;
            menus.go_back(services);
        }
        _ => return false,
    }
    true
}

/// The room is to play the level on screen, or else the launcher's first.
fn host(
    relay: Option<&str>,
    name: &str,
    runs: &mut RunManager,
    menus: &Menus,
    services: &mut Services,
) {
    room::host(relay, name, runs, services);
    if runs.played().is_none() {
        room::choose(menus.level(0), false, runs, services);
    }
}

fn act_typing(press: &Press, menus: &mut Menus, services: &mut Services) -> bool {
    let lobby = &mut menus.lobby;
    let typing = &mut lobby.typing;
    match press.action {
        Action::TypeKey => typing.press_key(press.row, services),
        Action::Erase if press.argument == "all" => typing.text.clear(),
        Action::Erase => {
            typing.text.pop();
        }
        Action::Paste => services.requests.push(Request::Paste),
        Action::AcceptText if typing.is_name => {
            let name = net::one_line(&typing.text, NAME_LETTERS);
            if !name.is_empty() {
                keep_name(name, services);
            }
            menus.go_back(services);
        }
        Action::AcceptText => {
            lobby.online.set_invitation(&typing.text);
            services.rooms.fault = None;
            menus.go_back(services);
            menus.screens[Page::Online as usize].focus_on(Action::JoinRoom, 0);
        }
        _ => return false,
    }
    true
}

fn act_in_room(
    press: &Press,
    runs: &mut RunManager,
    menus: &mut Menus,
    services: &mut Services,
) -> Result<bool> {
    let Some(now) = services.rooms.room.clone() else {
        return Ok(false);
    };
    let page = &mut menus.lobby.room;
    let is_in_match = runs.is_shared();
    let loses_nothing = now.stage == RoomStage::Connecting || now.members.len() == 1;

    match press.action {
        Action::Back if page.is_asking => menus.open_room(services),
        Action::Back if is_in_match => menus.go_back(services),
        Action::Back if loses_nothing => leave(runs, menus, services),
        Action::Back | Action::LeaveRoom => {
            page.is_asking = true;
            menus.screens[Page::Room as usize].focus_on(Action::Back, 0);
        }
        Action::ConfirmLeave => leave(runs, menus, services),

        Action::CopyInvitation => {
            if let Some(invitation) = now.invitation {
                services.copy(invitation.to_string(), |texts| &texts.invitation_copied);
            }
        }
        Action::SwitchWatching => room::set_watching(!now.is_watching, runs, services),
        Action::StartMatch => room::start(runs, services)?,
        Action::PreviousLevel | Action::NextLevel if now.is_host => {
            let plan = now.plan.unwrap_or_default();
            change_level(
                &plan,
                press.action == Action::NextLevel,
                runs,
                menus,
                services,
            );
        }
        Action::RemoveMember if now.is_host => {
            if let Some(member) = page.member_in(press.row) {
                room::remove(member, runs, services);
            }
            // The button goes with its player, and a second press must remove nobody else.
            menus.screens[Page::Room as usize].focus_on(Action::Back, 0);
        }
        _ => return Ok(false),
    }
    Ok(true)
}

fn leave(runs: &mut RunManager, menus: &mut Menus, services: &mut Services) {
    room::leave(runs, services);
    menus.go_back(services);
}

/// Steps through the launcher's levels. One that has versus comes twice: without that, and then with it.
fn change_level(
    plan: &room::Plan,
    is_forward: bool,
    runs: &mut RunManager,
    menus: &Menus,
    services: &mut Services,
) {
    let cards = offered_among(&menus.cards);
    let count = cards.len().max(1);
    let has_versus = |place| loading::has_versus(&services.library, menus.level(place));
    let (place, versus) = match place_of(plan, cards) {
        None => (0, false),
        Some(place) if is_forward && !plan.versus && has_versus(place) => (place, true),
        Some(place) if is_forward => ((place + 1) % count, false),
        Some(place) if plan.versus => (place, false),
        Some(place) => {
            let before = (place + count - 1) % count;
            (before, has_versus(before))
        }
    };
    room::choose(menus.level(place), versus, runs, services);
}
