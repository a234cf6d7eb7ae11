//! The page that leads into a room: the player's name, the ways to host, and an invitation to join by.

use crate::{
    app::Services,
    kit::prelude::*,
    net::{self, Invitation},
};

/// The most letters of an invitation that are kept.
pub const INVITATION_LETTERS: usize = 500;

/// Any text can show the player's {name}, and the {invitation} as far as it is typed.
#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "5e81c3a7-24d9-4b60-9f15-a7c04d6e38b2")]
#[visit(optional)]
pub struct OnlineLinks {
    layout: Layout,
    /// Shown while there is a {fault}, which says what went wrong and what to try.
    #[reflect(tag = "required")]
    fault: Widgets,
    /// Shown if there is a way to host, unless a link has brought the player here.
    hosting: Widgets,
    /// Shown if there is no way to host, unless a link has brought the player here.
    cannot_host: Widgets,
    /// Shown on the desktop, which can host its own network. Give it a button with the action HostNearby.
    nearby: Widgets,
    /// Shown if this program carries the web game, and so can host phones and browsers.
    with_site: Widgets,
    /// Shown if it does not.
    without_site: Widgets,
    /// Shown if the Launcher script names a relay. Give it a button with the action HostByRelay.
    by_relay: Widgets,
    /// Shown if it names none.
    no_relay: Widgets,
    /// Shown while nothing has been typed or pasted.
    empty: Widgets,
    /// Shown while that is no invitation.
    not_invitation: Widgets,
    /// Shown while it is one, with the {host} and {port} that it leads to. Give it buttons with the actions JoinRoom and WatchRoom.
    #[reflect(tag = "required")]
    destination: Widgets,
}

#[derive(Default)]
pub struct OnlinePage {
    /// As it was typed or pasted.
    pub invitation: String,
    /// Whether a link has brought the player here, so that the page offers nothing else.
    pub is_only_joining: bool,
    /// The address of the last room's relay, which a fault may be about.
    pub last_relay: String,
}

impl OnlinePage {
    pub fn set_invitation(&mut self, text: &str) {
        self.invitation = net::one_line(text, INVITATION_LETTERS);
    }

    /// What went wrong with the last room, and what to try.
    pub fn fault(&self, services: &Services) -> Option<String> {
        let fault = services.rooms.fault.as_ref()?;
        let texts = &services.launcher.lobby;
        Some(texts.fault(fault, &self.last_relay, &services.address))
    }

    pub fn fill(&self, screen: &mut Screen, services: &Services) {
        let links = screen.links::<OnlineLinks>();
        let name = net::one_line(&services.saves.profile.name, net::limits::NAME_LETTERS);
        screen.set_foreign("name", &name);

        let fault = self.fault(services);
        screen.show(&links.fault, fault.is_some());
        screen.set_foreign("fault", &fault.unwrap_or_default());

        let is_nearby = services.rooms.can_host_nearby();
        let has_site = services.rooms.has_site();
        let has_relay = !services.launcher.relay.trim().is_empty();
        let can_host = is_nearby || has_relay;
        screen.show(&links.hosting, can_host && !self.is_only_joining);
        screen.show(&links.cannot_host, !can_host && !self.is_only_joining);
        screen.show(&links.nearby, is_nearby);
        screen.show(&links.with_site, has_site);
        screen.show(&links.without_site, !has_site);
        screen.show(&links.by_relay, has_relay);
        screen.show(&links.no_relay, !has_relay);

        let invitation = Invitation::parse(&self.invitation);
        let is_empty = self.invitation.is_empty();
        screen.set_foreign("invitation", &self.invitation);
        screen.show(&links.empty, is_empty);
        screen.show(&links.not_invitation, !is_empty && invitation.is_none());
        screen.show(&links.destination, invitation.is_some());
        if let Some(invitation) = invitation {
            let (host, port) = host_and_port(&invitation.relay);
            screen.set("host", host);
            screen.set("port", port);
        }
    }
}

/// The two parts of a relay's address that say where it is. An address with no port has its scheme's.
pub fn host_and_port(relay: &str) -> (&str, &str) {
    let (scheme, rest) = relay.split_once("://").unwrap_or(("", relay));
    let place = rest.split('/').next().unwrap_or(rest);
    match place.rsplit_once(':') {
        Some((host, port)) if !port.ends_with(']') => (host, port),
        _ if scheme == "wss" => (place, "443"),
        _ => (place, "80"),
    }
}
