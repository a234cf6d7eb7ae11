//! The lobby's words that belong to no one widget: names, how each player stands, and what has gone wrong.

use super::online::host_and_port;
use crate::{
    app::room::{Member, Room, RoomFault, RoomStage},
    assets::fill_blanks_from,
    net::{self, Ending, Refusal, limits},
    prelude::*,
};

/// The most letters of a fault's cause that are shown.
const CAUSE_LETTERS: usize = 160;

/// The designer's words for playing over a network. Each fault says what went wrong, and what to try.
#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct LobbyTexts {
    /// A player is marked as slow while their delay to the relay and back is longer than this, in milliseconds.
    #[reflect(min_value = 10.0, max_value = 2000.0, step = 10.0)]
    pub slow_delay: f32,
    /// The names that are given out, with commas between them, to players who have typed none. Each gets a number too.
    pub names: String,
    /// What someone with no name is called.
    pub nameless: String,
    /// The buttons that a pad or a finger types a name with.
    pub name_keys: String,
    /// The buttons that they type an invitation with.
    pub invitation_keys: String,
    /// What the button for a space says.
    pub space_key: String,
    /// In a list of players: this machine.
    pub you: String,
    /// In that list: the player who starts the runs.
    pub host: String,
    /// In that list: someone with no seat.
    pub watching: String,
    /// In that list: the {delay} to the relay and back, in milliseconds.
    pub delay: String,
    /// A player who has paused, or has gone silent.
    pub away: String,
    /// A player whose connection is lost.
    pub cut_off: String,
    /// A player whose delay is over Slow Delay.
    pub slow: String,
    /// This machine's connection is lost, and is being made again.
    pub reconnecting: String,
    /// The room is on a computer that is on no network.
    pub off_network: String,
    /// A watcher could not have a seat.
    pub no_free_seat: String,
    /// A ws:// relay on this {host} and {port} does not answer.
    pub unreachable_nearby: String,
    /// A wss:// relay on this {host} does not answer.
    pub unreachable: String,
    /// The game is on an https page, and the relay on this {host} has only ws://.
    pub insecure: String,
    /// The connection to this {host} did not come back.
    pub lost: String,
    /// The relay has no room with that code.
    pub no_such_room: String,
    /// The room has one version of the game, {theirs}, and this player another, {yours}.
    pub other_version: String,
    /// The room has no place even for a watcher.
    pub room_full: String,
    /// The relay has no place for another room or player.
    pub relay_full: String,
    /// The host has put this player out.
    pub removed: String,
    /// The same player has joined from another window.
    pub replaced: String,
    /// The relay, or the desktop that ran it, has stopped.
    pub relay_stopped: String,
    /// The relay has given up on a connection that could not keep up.
    pub too_slow: String,
    /// The relay on this {host} and the game did not understand each other.
    pub garbled: String,
    /// There is no relay to host on.
    pub no_relay: String,
    /// This computer cannot host, for some {cause}.
    pub cannot_listen: String,
    /// The host's run does not open here, for some {cause}.
    pub cannot_play: String,
}

impl Default for LobbyTexts {
    fn default() -> Self {
        Self {
            slow_delay: 250.0,
            names: "Whiskers, Pip, Nibbles, Scamp, Brie, Cheddar, Squeak, Dash, Crumb, \
                Gouda, Twitch, Pepper"
                .into(),
            nameless: "Player".into(),
            name_keys: "abcdefghijklmnopqrstuvwxyz0123456789-. ".into(),
            invitation_keys: "abcdefghijklmnopqrstuvwxyz0123456789.:/#=-".into(),
            space_key: "space".into(),
            you: "You".into(),
            host: "Host".into(),
            watching: "Watching".into(),
            delay: "{delay} ms".into(),
            away: "Away".into(),
            cut_off: "Cut off".into(),
            slow: "Slow".into(),
            reconnecting: "The connection is lost. Reconnecting… Check your Wi-Fi.".into(),
            off_network:
                "This computer is on no network, so nobody can join. Connect it to Wi-Fi, \
                then host again."
                    .into(),
            no_free_seat: "All the seats are taken, so you are watching. Press Play once one is \
                free."
                .into(),
            unreachable_nearby:
                "Cannot reach {host}, port {port}. Join the host’s Wi-Fi, and ask them to \
                let the game through their firewall."
                    .into(),
            unreachable: "Cannot reach {host}. Check your internet connection, and try again."
                .into(),
            insecure: "This https page may not connect to {host}, which is not secure. Open the \
                host’s own link, or join from the desktop game."
                .into(),
            lost: "The connection to {host} did not come back. Check your network, then \
                join again under Play online."
                .into(),
            no_such_room: "There is no such room. It may have closed, so ask the host for a new \
                invitation."
                .into(),
            other_version:
                "The room has version {theirs}, and you have {yours}. Update the game, or \
                open the host’s own link."
                    .into(),
            room_full: "The room is full. Try again when someone has left.".into(),
            relay_full: "The relay is full. Try again in a few minutes.".into(),
            removed: "The host has removed you from the room. Ask them before you join again."
                .into(),
            replaced: "You have joined this room in another window. Play on there, or join \
                again here."
                .into(),
            relay_stopped: "The room has closed, as its host or relay has stopped. Ask for a new \
                invitation."
                .into(),
            too_slow: "Your connection could not keep up. Move nearer to the Wi-Fi, and join \
                again."
                .into(),
            garbled: "The game and {host} did not understand each other. Check the invitation, \
                and try again."
                .into(),
            no_relay: "This game names no relay that works. Host on your own network, from the \
                desktop game."
                .into(),
            cannot_listen: "Cannot host here: {cause}. Check your firewall, or let a friend host."
                .into(),
            cannot_play: "Cannot play the host’s level: {cause}. Ask them to choose another."
                .into(),
        }
    }
}

impl LobbyTexts {
    /// A name with a number, since someone who rejoins is known by their name.
    pub(crate) fn random_name(&self) -> String {
        let names = Vec::from_iter(self.names.split(','));
        let [which, number, ..] = *Uuid::new_v4().as_bytes();
        let name = names[usize::from(which) % names.len()].trim();
        net::one_line(
            &format!("{name} {}", 10 + number % 90),
            limits::NAME_LETTERS,
        )
    }

    pub(crate) fn name<'a>(&'a self, member: &'a Member) -> &'a str {
        if member.name.is_empty() {
            &self.nameless
        } else {
            &member.name
        }
    }

    /// What keeps a member from playing well, if anything does.
    pub(crate) fn trouble(&self, member: &Member, room: &Room) -> Option<&str> {
        if !member.is_connected {
            Some(&self.cut_off)
        } else if member.is_away && !member.seats.is_empty() && room.stage != RoomStage::Lobby {
            Some(&self.away)
        } else if f32::from(member.delay_ms) > self.slow_delay {
            Some(&self.slow)
        } else {
            None
        }
    }

    /// All that there is to say of a member, as in "You • Host • 12 ms".
    pub(crate) fn status(&self, member: &Member, room: &Room) -> String {
        let delay = fill_blanks_from(&self.delay, &[("delay", member.delay_ms.to_string())]);
        let trouble = self.trouble(member, room);
        let mut parts = Vec::new();
        for (words, applies) in [
            (self.you.as_str(), member.is_own),
            (&self.host, member.is_host),
            (&self.watching, member.seats.is_empty()),
            (trouble.unwrap_or_default(), trouble.is_some()),
            (&delay, member.is_connected),
        ] {
            if applies {
                parts.push(words);
            }
        }
        parts.join(" • ")
    }

    /// The line for a fault of the room on this `relay`. `page` is the address of the game's own page.
    pub(crate) fn fault(&self, fault: &RoomFault, relay: &str, page: &str) -> String {
        let (host, port) = host_and_port(relay);
        let mut values = vec![("host", host.to_owned()), ("port", port.to_owned())];
        let words = match fault {
            RoomFault::Net(ending) => self.ending(ending, relay, page),
            RoomFault::NoRelay => &self.no_relay,
            RoomFault::CannotListen(_) => &self.cannot_listen,
            RoomFault::CannotPlay(_) => &self.cannot_play,
        };
        match fault {
            RoomFault::CannotListen(cause) | RoomFault::CannotPlay(cause) => {
                values.push(("cause", net::one_line(cause, CAUSE_LETTERS)));
            }
            RoomFault::Net(Ending::Refused(Refusal::OtherVersion { theirs, yours })) => {
                values.push(("theirs", net::one_line(theirs, limits::VERSION_LETTERS)));
                values.push(("yours", net::one_line(yours, limits::VERSION_LETTERS)));
            }
            _ => {}
        }
        fill_blanks_from(words, &values)
    }

    fn ending(&self, ending: &Ending, relay: &str, page: &str) -> &str {
        let is_secure = relay.starts_with("wss://");
        match ending {
            Ending::Unreachable(_) if is_secure => &self.unreachable,
            Ending::Unreachable(_) if page.starts_with("https://") => &self.insecure,
            Ending::Unreachable(_) => &self.unreachable_nearby,
            Ending::Left | Ending::Lost => &self.lost,
            Ending::Garbled => &self.garbled,
            Ending::Refused(refusal) => match refusal {
                Refusal::OtherVersion { .. } => &self.other_version,
                Refusal::NoSuchRoom => &self.no_such_room,
                Refusal::RoomFull => &self.room_full,
                Refusal::RelayFull => &self.relay_full,
                Refusal::Removed => &self.removed,
                Refusal::Replaced => &self.replaced,
                Refusal::Stopping => &self.relay_stopped,
                Refusal::TooSlow => &self.too_slow,
                Refusal::TooFast | Refusal::TooLarge | Refusal::Damaged => &self.garbled,
            },
        }
    }
}
