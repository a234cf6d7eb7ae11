//! The lobby, worked through its own screens, on a made-up network.

mod faults;
mod in_play;
mod layout;
mod rooms;
mod typing;

use arcade::{
    Launch,
    internals::{
        app::{
            Request,
            menus::Page,
            room::{NearbyRelay, Network},
        },
        ui::{Action, focus},
    },
    net::{Dialer, Invitation, Line, Loopback, RoomCode},
    rules::*,
};

use super::support::{self, Friends, Memory, Rig};

const HOST: usize = 0;
const GUEST: usize = 1;
/// It leads to no room.
const INVITATION: &str = "http://192.168.1.20:7777/#join=ABCDEFGH2345";

/// A desktop that can host its own network.
#[derive(Clone)]
struct Desktop {
    line: Line,
    has_site: bool,
}

impl Network for Desktop {
    fn dialer(&self) -> Box<dyn Dialer> {
        Box::new(self.line.clone())
    }

    fn can_listen(&self) -> bool {
        true
    }

    fn has_site(&self) -> bool {
        self.has_site
    }

    fn listen(&self) -> Result<Box<dyn NearbyRelay>> {
        Ok(Box::new(self.clone()))
    }
}

impl NearbyRelay for Desktop {
    fn own_address(&self) -> String {
        Loopback::ADDRESS.into()
    }

    fn invitation(&self, code: RoomCode) -> Invitation {
        Invitation {
            relay: "ws://192.168.1.20:7777".into(),
            code,
            site: self.has_site.then(|| "http://192.168.1.20:7777/".into()),
        }
    }

    fn is_on_a_network(&self) -> bool {
        true
    }
}

/// The launcher of a player with this name.
fn player(name: &str) -> Rig {
    let profile = serde_json::json!({"version": 1, "name": name}).to_string();
    let storage = Memory::holding("profile.json", profile);
    Rig::open(support::files(), storage, Launch::default())
}

impl Friends {
    /// One desktop, which is in no room yet.
    fn with_desktop(rig: Rig, has_site: bool) -> Self {
        let mut friends = Self::on_lines_of(24);
        friends.plug_in(rig);
        let line = friends.lines[HOST].clone();
        friends[HOST].arcade.services.rooms.network = Box::new(Desktop { line, has_site });
        friends
    }

    /// Ada hosts her own network, and each of the `guests` joins.
    fn in_lobby(guests: &[&str]) -> Self {
        let mut friends = Self::with_desktop(player("Ada"), true);
        friends[HOST].click(Action::Open, "online", 0);
        friends[HOST].click(Action::HostNearby, "", 0);
        friends.until_shown(HOST, "Copy invitation");
        for name in guests {
            friends.follow_link(name, Action::JoinRoom);
        }
        friends
    }

    /// The same, once she has pressed Start.
    fn in_match(guests: &[&str]) -> Self {
        let mut friends = Self::in_lobby(guests);
        friends[HOST].click(Action::StartMatch, "", 0);
        friends.until_playing();
        friends
    }

    /// A new player opens the host's invitation, and presses this button.
    fn follow_link(&mut self, name: &str, button: Action) -> usize {
        let link = self[HOST].room().invitation.as_ref().unwrap().to_string();
        let place = self.plug_in(player(name));
        self[place].paste(&link);
        self[place].click(button, "", 0);
        self.frames(40);
        place
    }

    #[track_caller]
    fn until_shown(&mut self, place: usize, words: &str) {
        self.until(|friends| friends[place].shows(words));
    }
}

impl Rig {
    fn paste(&mut self, text: &str) {
        self.arcade.open_url(text);
        self.frames(1);
    }

    fn page(&self) -> Option<Page> {
        self.arcade.menus.top()
    }

    fn focus(&self) -> Action {
        focus::focused(self.front_screen()).unwrap().action
    }

    fn is_in_a_room(&self) -> bool {
        self.arcade.services.rooms.room.is_some()
    }

    fn copy_invitation(&mut self) -> String {
        self.click(Action::CopyInvitation, "", 0);
        let Some(Request::Copy(text)) = self.arcade.services.requests.pop() else {
            panic!("nothing was copied");
        };
        text
    }

    /// From play, by way of the pause card and the Players page.
    fn open_room_page(&mut self) {
        self.tap(fyrox::keyboard::KeyCode::Escape);
        self.click(Action::Open, "seats", 0);
        self.click(Action::Open, "online", 0);
    }
}
