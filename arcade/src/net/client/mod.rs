//! A peer's end of a room.

mod hearing;
mod transfers;

use std::time::Duration;

use self::transfers::{Incoming, Outgoing};
use super::*;

const PING_INTERVAL: Duration = Duration::from_millis(100);
/// How long a relay may say nothing before the connection counts as lost.
const SILENCE: Duration = Duration::from_secs(5);
/// How long the first connection may take.
const FIRST_PATIENCE: Duration = Duration::from_secs(15);
const REDIAL_INTERVAL: Duration = Duration::from_millis(500);
/// A longer gap between two polls is this machine's own stall, and is not held against the relay.
const LONGEST_STEP: Duration = Duration::from_secs(1);
/// The messages that one poll reads, so that no relay can hold up a frame for long.
const MESSAGES_A_POLL: usize = 4096;

/// Who a peer is.
#[derive(Clone, Debug, Default)]
pub struct Introduction {
    /// The version of the code that decides a run.
    pub version: String,
    /// The name that the others see.
    pub name: String,
    /// How many seats to take. A watcher takes none.
    pub seats: u8,
    /// The ticket from an earlier [`Client`] in the same room, if one was kept.
    pub ticket: Option<Ticket>,
}

/// How a client stands with its relay.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// It has not been in the room yet.
    Connecting,
    /// It is in the room.
    Connected,
    /// It has lost the connection, and is dialling again.
    Reconnecting,
    /// It is out of the room for good.
    Ended(Ending),
}

/// Why a client is out of its room.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// Its owner called [`Client::leave`].
    Left,
    /// The first connection failed, with the system's words for why, if it has any.
    Unreachable(String),
    /// The relay could not be reached again within [`limits::REDIAL_PATIENCE`].
    Lost,
    /// What answered sent something that no relay sends.
    Garbled,
    /// The relay said no.
    Refused(Refusal),
}

/// What has happened in a room. The roster and the status are read from the [`Client`].
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Event {
    /// There is a new match, or this peer has just joined one. This comes once for each match.
    Begun { match_number: u32, by: MemberId },
    /// A row of the present match. Rows come in order, and none comes twice. A late joiner's start a
    /// little before it joined, and some are skipped after a gap of over [`limits::KEPT_ROWS`].
    Row { stamp: Stamp, row: Row },
    /// The answer to one of the pings, which go out ten times a second.
    Clock {
        clock: ClockReading,
        round_trip: Duration,
    },
    /// The host's hash, or another member's if this peer is the host.
    Hash {
        member: MemberId,
        stamp: Stamp,
        hash: u64,
    },
    /// Another member needs the present match. Answer with [`Client::send_handover`].
    HandoverWanted { transfer: TransferId, by: MemberId },
    /// The handover of the present match that this peer asked for.
    Handover(Vec<u8>),
    /// Nobody who is connected can send a handover. It still comes if somebody returns.
    NobodyHasTheMatch,
}

/// A peer's end of a room. It never blocks, and it dials again by itself when it loses the relay.
///
/// Call [`poll`](Self::poll) in every frame, with the time since any fixed moment. What is said before
/// the client is connected is kept until it is, except for commands and hashes. Dropping a client is
/// like losing the connection, so its seats are kept: [`leave`](Self::leave) frees them.
pub struct Client {
    dialer: Box<dyn Dialer>,
    relay: String,
    /// What the next connection opens with. It follows the room, the ticket and the rows.
    hello: Hello,
    socket: Option<Box<dyn Socket>>,
    status: Status,
    member: Option<MemberId>,
    roster: Roster,
    absence: Absence,
    unsent: Vec<ToRelay>,
    outgoing: Vec<Outgoing>,
    incoming: Option<Incoming>,
    round_trip: Option<Duration>,
    polled_at: Option<Duration>,
    next_ping_at: Duration,
    /// How long it is since the relay was heard or dialled.
    silence: Duration,
    /// How long it is since the client was last connected.
    outage: Duration,
    traffic: u64,
}

impl Client {
    /// Opens a room on the relay at a `ws://` or `wss://` URL, and becomes its host.
    pub fn open(dialer: Box<dyn Dialer>, relay: &str, who: Introduction) -> Self {
        Self::new(dialer, relay, None, who)
    }

    /// Joins the room that an invitation leads to.
    pub fn join(dialer: Box<dyn Dialer>, invitation: &Invitation, who: Introduction) -> Self {
        Self::new(dialer, &invitation.relay, Some(invitation.code), who)
    }

    fn new(
        dialer: Box<dyn Dialer>,
        relay: &str,
        room: Option<RoomCode>,
        who: Introduction,
    ) -> Self {
        let hello = Hello {
            protocol: PROTOCOL,
            version: one_line(&who.version, limits::VERSION_LETTERS),
            name: one_line(&who.name, limits::NAME_LETTERS),
            room,
            ticket: who.ticket,
            seats: who.seats,
            next_row: None,
        };
        let mut client = Self {
            dialer,
            relay: relay.trim_end_matches('/').to_owned(),
            hello,
            socket: None,
            status: Status::Connecting,
            member: None,
            roster: Roster::default(),
            absence: Absence::default(),
            unsent: Vec::new(),
            outgoing: Vec::new(),
            incoming: None,
            round_trip: None,
            polled_at: None,
            next_ping_at: Duration::ZERO,
            silence: Duration::ZERO,
            outage: Duration::ZERO,
            traffic: 0,
        };
        client.dial();
        client
    }

    /// Reads what the relay has sent, keeps the connection up, and says what has happened.
    pub fn poll(&mut self, now: Duration) -> Vec<Event> {
        let before = self.polled_at.replace(now).unwrap_or(now);
        let step = now.saturating_sub(before).min(LONGEST_STEP);
        self.silence += step;
        self.outage += step;

        let mut events = Vec::new();
        for _ in 0..MESSAGES_A_POLL {
            let Some(socket) = &mut self.socket else {
                break;
            };
            match socket.receive() {
                Received::Message(bytes) => events.extend(self.hear(&bytes, now)),
                Received::Closed(reason) => self.lose_connection(reason),
                Received::Nothing => break,
            }
        }
        self.keep_connected();
        if self.status == Status::Connected {
            self.ping_if_due(now);
            self.send_chunks(now);
        }
        events
    }

    /// How the client stands with its relay.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// How long the client has been without a connection. It is zero while it has one.
    pub fn outage(&self) -> Duration {
        self.outage
    }

    /// This peer's id, once it has been in the room.
    pub fn member(&self) -> Option<MemberId> {
        self.member
    }

    /// The ticket with which another client could take this one's place.
    pub fn ticket(&self) -> Option<Ticket> {
        self.hello.ticket
    }

    /// The way to this room, once its code is known. It names no site.
    pub fn invitation(&self) -> Option<Invitation> {
        Some(Invitation {
            relay: self.relay.clone(),
            code: self.hello.room?,
            site: None,
        })
    }

    /// Who is in the room, as last heard.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Whether this peer may begin a match and remove others.
    pub fn is_host(&self) -> bool {
        self.member == Some(self.roster.host)
    }

    /// The places of this peer's seats, in the order in which it took them.
    pub fn seats(&self) -> &[u8] {
        let own = self.member.and_then(|id| self.roster.member(id));
        own.map_or(&[], |member| &member.seats)
    }

    /// The number of the present match, or 0 in a lobby.
    pub fn match_number(&self) -> u32 {
        self.hello.next_row.map_or(0, |stamp| stamp.match_number)
    }

    /// The round trip to the relay, smoothed.
    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    /// The bytes of all the messages that were sent and received.
    pub fn traffic(&self) -> u64 {
        self.traffic
    }

    /// The bytes that have come of the handover that was asked for, and all its bytes.
    /// Both are 0 until the first chunk, and it is none when no handover is awaited.
    pub fn handover_progress(&self) -> Option<(usize, usize)> {
        let incoming = self.incoming.as_ref()?;
        Some((incoming.bytes.len(), incoming.total))
    }

    /// Takes free seats, or gives up the last ones taken, until this peer has `count` or none is free.
    pub fn want_seats(&mut self, count: u8) {
        self.hello.seats = count;
        self.say(ToRelay::WantSeats(count));
    }

    /// Gives up the seat at this place.
    pub fn free_seat(&mut self, seat: u8) {
        if self.seats().contains(&seat) {
            self.hello.seats = self.seats().len() as u8 - 1;
            self.say(ToRelay::FreeSeat(seat));
        }
    }

    /// Says who is away on this machine. A seat that is back plays again from its next command.
    pub fn set_absence(&mut self, absence: Absence) {
        if self.absence != absence {
            self.absence = absence;
            self.say_if_connected(&ToRelay::Away(absence));
        }
    }

    /// Sends the commands of this peer's seats for one tick. A match's clock starts once each player
    /// has sent one. A command replaces any that wait for its tick or a later one, but for their choice.
    pub fn send_commands(&mut self, stamp: Stamp, seats: [Option<CommandBytes>; SEATS]) {
        self.say_if_connected(&ToRelay::Commands { stamp, seats });
    }

    /// Sends the hash of a confirmed tick. That also tells the relay that this peer has the match.
    pub fn send_hash(&mut self, stamp: Stamp, hash: u64) {
        self.say_if_connected(&ToRelay::Hash { stamp, hash });
    }

    /// Asks for the present match, from the host if it answers and else from another member. The
    /// request holds until the handover has come or another match begins.
    pub fn ask_for_handover(&mut self) {
        if self.incoming.is_none() {
            self.incoming = Some(Incoming::default());
            self.say_if_connected(&ToRelay::AskForHandover);
        }
    }

    /// Answers [`Event::HandoverWanted`], with at most [`limits::HANDOVER_BYTES`].
    pub fn send_handover(&mut self, transfer: TransferId, bytes: Vec<u8>) {
        let wanted = self
            .outgoing
            .iter_mut()
            .find(|out| out.transfer == transfer);
        if let Some(outgoing) = wanted
            && bytes.len() <= limits::HANDOVER_BYTES
        {
            outgoing.bytes.get_or_insert(bytes);
        }
    }

    /// As the host, says what the room plays, in at most [`limits::ABOUT_BYTES`].
    pub fn describe(&mut self, mut about: Vec<u8>) {
        about.truncate(limits::ABOUT_BYTES);
        self.say(ToRelay::Describe(about));
    }

    /// As the host, begins a new match. Everyone then gets [`Event::Begun`], and so does this peer.
    pub fn begin(&mut self) {
        self.say(ToRelay::Begin);
    }

    /// As the host, puts a member out of the room.
    pub fn remove(&mut self, member: MemberId) {
        self.say(ToRelay::Remove(member));
    }

    /// Leaves the room for good, and frees this peer's seats.
    pub fn leave(&mut self) {
        if !matches!(self.status, Status::Ended(_)) {
            self.send(&ToRelay::Leave);
            self.end(Ending::Left);
        }
    }

    fn say(&mut self, message: ToRelay) {
        match self.status {
            Status::Connected => self.send(&message),
            Status::Ended(_) => {}
            _ if self.unsent.last() == Some(&message) => {}
            _ => self.unsent.push(message),
        }
    }

    fn say_if_connected(&mut self, message: &ToRelay) {
        if self.status == Status::Connected {
            self.send(message);
        }
    }

    fn send(&mut self, message: &ToRelay) {
        if let Some(socket) = &mut self.socket {
            let bytes = encode(message);
            self.traffic += bytes.len() as u64;
            socket.send(&bytes);
        }
    }

    fn dial(&mut self) {
        self.socket = Some(self.dialer.dial(&format!("{}/", self.relay)));
        self.silence = Duration::ZERO;
        self.send(&ToRelay::Hello(self.hello.clone()));
    }

    fn keep_connected(&mut self) {
        let patience = match self.status {
            Status::Ended(_) => return,
            Status::Reconnecting if self.outage > limits::REDIAL_PATIENCE => {
                return self.end(Ending::Lost);
            }
            Status::Connecting => FIRST_PATIENCE,
            Status::Reconnecting => SILENCE,
            Status::Connected => {
                self.outage = Duration::ZERO;
                SILENCE
            }
        };
        if self.socket.is_some() && self.silence > patience {
            self.lose_connection("no answer".to_owned());
        }
        if self.socket.is_none()
            && self.status == Status::Reconnecting
            && self.silence >= REDIAL_INTERVAL
        {
            self.dial();
        }
    }

    fn lose_connection(&mut self, reason: String) {
        if self.status == Status::Connecting {
            return self.end(Ending::Unreachable(reason));
        }
        self.socket = None;
        self.status = Status::Reconnecting;
        self.outgoing.clear();
    }

    fn end(&mut self, ending: Ending) {
        self.socket = None;
        self.status = Status::Ended(ending);
        self.outgoing.clear();
        self.incoming = None;
    }

    fn ping_if_due(&mut self, now: Duration) {
        if now < self.next_ping_at {
            return;
        }
        self.next_ping_at = now + PING_INTERVAL;
        let round_trip_ms = self.round_trip.unwrap_or_default().as_millis();
        self.send(&ToRelay::Ping {
            sent_at_ms: now.as_millis() as u32,
            round_trip_ms: round_trip_ms as u16,
        });
    }

    fn send_chunks(&mut self, now: Duration) {
        for place in 0..self.outgoing.len() {
            while let Some(chunk) = self.outgoing[place].next_chunk(now) {
                self.send(&ToRelay::Chunk(chunk));
            }
        }
        self.outgoing.retain(|outgoing| !outgoing.has_arrived());
    }
}
