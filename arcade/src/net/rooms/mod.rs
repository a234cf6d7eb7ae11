//! All that a relay decides, with no socket or clock of its own. It is told of connections, their
//! messages and the time, and answers with [`Output`]s. So a test can run it on a made-up network.

mod allowance;
mod feed;
mod outbox;
mod room;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    time::Duration,
};

pub use self::outbox::{ConnectionId, Output};
use self::{
    allowance::Allowance,
    outbox::Outbox,
    room::{Room, Verdict},
};
use super::*;

/// The wrong codes that may come at once, and then in each second, before all joining is slowed.
const WRONG_CODES_AT_ONCE: u32 = 10;
const WRONG_CODES_A_SECOND: u32 = 1;

/// Fills a buffer with bytes that nobody can guess, and says whether it could.
pub type Randomness = Box<dyn FnMut(&mut [u8]) -> bool + Send>;

enum Standing {
    /// Its hello must come by this time.
    Greeting {
        until: Duration,
    },
    /// Its hello is answered at this time.
    Held {
        until: Duration,
        hello: Box<Hello>,
    },
    InRoom(RoomCode),
}

impl Standing {
    fn deadline(&self) -> Option<Duration> {
        match *self {
            Self::Greeting { until } | Self::Held { until, .. } => Some(until),
            Self::InRoom(_) => None,
        }
    }
}

struct Visitor {
    standing: Standing,
    messages: Allowance,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Appointment {
    Room(RoomCode),
    Visitor(ConnectionId),
}

/// A relay's rooms, and everyone who is connected to it.
pub struct Rooms {
    most_rooms: usize,
    randomness: Randomness,
    rooms: BTreeMap<RoomCode, Room>,
    visitors: HashMap<ConnectionId, Visitor>,
    /// What is due when, so that no work grows with the number of rooms.
    agenda: BTreeSet<(Duration, Appointment)>,
    wrong_codes: Allowance,
    outbox: Outbox,
}

impl Rooms {
    /// A relay with no rooms yet. Its codes and tickets are taken from `randomness`.
    pub fn new(most_rooms: usize, randomness: Randomness) -> Self {
        Self {
            most_rooms,
            randomness,
            rooms: BTreeMap::new(),
            visitors: HashMap::new(),
            agenda: BTreeSet::new(),
            wrong_codes: Allowance::new(WRONG_CODES_A_SECOND, WRONG_CODES_AT_ONCE),
            outbox: Outbox::default(),
        }
    }

    /// Notes a new connection.
    pub fn connect(&mut self, connection: ConnectionId, now: Duration) {
        let until = now + limits::GREETING_PATIENCE;
        let visitor = Visitor {
            standing: Standing::Greeting { until },
            messages: Allowance::new(limits::MESSAGES_A_SECOND, limits::MESSAGES_AT_ONCE),
        };
        self.visitors.insert(connection, visitor);
        self.agenda
            .insert((until, Appointment::Visitor(connection)));
    }

    /// Acts on one message. Nothing that it holds can harm another connection.
    pub fn hear(&mut self, connection: ConnectionId, bytes: &[u8], now: Duration) {
        let Some(visitor) = self.visitors.get(&connection) else {
            return;
        };
        if bytes.len() > limits::MESSAGE_BYTES {
            return self.refuse(connection, Refusal::TooLarge, now);
        }
        let verdict = match visitor.standing {
            Standing::Greeting { .. } => return self.greet(connection, bytes, now),
            Standing::Held { .. } => Verdict::Ordinary,
            Standing::InRoom(code) => self.hear_in_room(code, connection, bytes, now),
        };
        match verdict {
            Verdict::Ordinary => self.count_message(connection, now),
            Verdict::AskedFor => {}
            Verdict::Damaged => self.refuse(connection, Refusal::Damaged, now),
        }
    }

    /// Counts a message against its sender's rate. A WebSocket's own pings count too.
    pub fn count_message(&mut self, connection: ConnectionId, now: Duration) {
        let visitor = self.visitors.get_mut(&connection);
        if visitor.is_some_and(|visitor| !visitor.messages.spend(now)) {
            self.refuse(connection, Refusal::TooFast, now);
        }
    }

    /// Tells a peer why its connection ends, and ends it.
    pub fn refuse(&mut self, connection: ConnectionId, refusal: Refusal, now: Duration) {
        if self.visitors.contains_key(&connection) {
            self.outbox.refuse(connection, refusal);
            self.forget_closed(now);
        }
    }

    /// Notes that a connection has ended.
    pub fn disconnect(&mut self, connection: ConnectionId, now: Duration) {
        self.set_standing(connection, None, now);
    }

    /// Does all that is due by now.
    pub fn advance(&mut self, now: Duration) {
        while let Some(&(due, appointment)) = self.agenda.first()
            && due <= now
        {
            self.agenda.pop_first();
            match appointment {
                Appointment::Room(code) => self.tend(code, now),
                Appointment::Visitor(connection) => self.end_wait(connection, now),
            }
        }
    }

    /// When [`Self::advance`] next has something to do. It is none while the relay is idle.
    pub fn next_due(&self) -> Option<Duration> {
        self.agenda.first().map(|&(due, _)| due)
    }

    /// Tells everyone that the relay is stopping, and closes every room.
    pub fn stop(&mut self) {
        for (connection, _) in self.visitors.drain() {
            self.outbox.refuse(connection, Refusal::Stopping);
        }
        self.rooms.clear();
        self.agenda.clear();
    }

    /// What to do with the connections, in order.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outbox.outputs)
    }

    /// Whether this connection is a member's.
    pub fn is_in_a_room(&self, connection: ConnectionId) -> bool {
        let visitor = self.visitors.get(&connection);
        visitor.is_some_and(|visitor| matches!(visitor.standing, Standing::InRoom(_)))
    }

    fn hear_in_room(
        &mut self,
        code: RoomCode,
        connection: ConnectionId,
        bytes: &[u8],
        now: Duration,
    ) -> Verdict {
        if let Some(room) = self.rooms.get_mut(&code)
            && let Some(sender) = room.place_of(connection)
            && let Some(message) = decode(bytes)
        {
            let verdict = room.hear(sender, message, now, &mut self.outbox);
            self.tend(code, now);
            self.forget_closed(now);
            return verdict;
        }
        Verdict::Damaged
    }

    /// Reads a hello. The answer to a wrong code is held back. While many come, so is the answer to a
    /// right one, or a guesser could tell a wrong one without waiting. Nobody is ever turned away for
    /// another's guesses, and a member with a ticket never waits.
    fn greet(&mut self, connection: ConnectionId, bytes: &[u8], now: Duration) {
        let hello = match read_hello(bytes) {
            Ok(hello) => hello,
            Err(refusal) => return self.refuse(connection, refusal, now),
        };
        let must_wait = match hello.room.map(|code| self.rooms.get(&code)) {
            None => false,
            Some(Some(room)) => self.wrong_codes.is_spent(now) && !room.knows(hello.ticket),
            Some(None) => {
                self.wrong_codes.spend(now);
                true
            }
        };
        if must_wait {
            let until = now + limits::WRONG_CODE_DELAY;
            let hello = Box::new(hello);
            self.set_standing(connection, Some(Standing::Held { until, hello }), now);
        } else {
            self.answer(connection, &hello, now);
        }
    }

    fn end_wait(&mut self, connection: ConnectionId, now: Duration) {
        match self
            .visitors
            .get(&connection)
            .map(|visitor| &visitor.standing)
        {
            Some(Standing::Held { hello, .. }) => self.answer(connection, &hello.clone(), now),
            _ => self.refuse(connection, Refusal::TooSlow, now),
        }
    }

    fn answer(&mut self, connection: ConnectionId, hello: &Hello, now: Duration) {
        match self.admit(connection, hello, now) {
            Ok(code) => {
                self.set_standing(connection, Some(Standing::InRoom(code)), now);
                self.tend(code, now);
            }
            Err(refusal) => self.outbox.refuse(connection, refusal),
        }
        self.forget_closed(now);
    }

    fn admit(
        &mut self,
        connection: ConnectionId,
        hello: &Hello,
        now: Duration,
    ) -> Result<RoomCode, Refusal> {
        let ticket = Ticket(self.random_bytes()?);
        let code = match hello.room {
            Some(code) => code,
            None => self.open_room(&hello.version)?,
        };
        let room = self.rooms.get_mut(&code).ok_or(Refusal::NoSuchRoom)?;
        room.admit(connection, hello, ticket, now, &mut self.outbox)?;
        Ok(code)
    }

    fn open_room(&mut self, version: &str) -> Result<RoomCode, Refusal> {
        let code = RoomCode::from_random(self.random_bytes()?);
        if self.rooms.len() >= self.most_rooms || self.rooms.contains_key(&code) {
            return Err(Refusal::RelayFull);
        }
        self.rooms.insert(code, Room::new(code, version.to_owned()));
        Ok(code)
    }

    fn random_bytes<const N: usize>(&mut self) -> Result<[u8; N], Refusal> {
        let mut bytes = [0; N];
        let is_filled = (self.randomness)(&mut bytes);
        is_filled.then_some(bytes).ok_or(Refusal::RelayFull)
    }

    /// Lets a room do what is due, and books its next turn. A room with no members is closed.
    fn tend(&mut self, code: RoomCode, now: Duration) {
        let Some(room) = self.rooms.get_mut(&code) else {
            return;
        };
        let due = room.advance(now, &mut self.outbox);
        let due = (!room.is_empty()).then_some(due);
        if due != room.booked_for {
            if let Some(booked) = room.booked_for {
                self.agenda.remove(&(booked, Appointment::Room(code)));
            }
            self.agenda
                .extend(due.map(|due| (due, Appointment::Room(code))));
            room.booked_for = due;
        }
        if room.is_empty() {
            self.rooms.remove(&code);
        }
    }

    fn forget_closed(&mut self, now: Duration) {
        while let Some(connection) = self.outbox.closed.pop() {
            self.disconnect(connection, now);
        }
    }

    /// Moves a visitor on, with its place on the agenda and in its room. With no standing, it is gone.
    fn set_standing(&mut self, connection: ConnectionId, new: Option<Standing>, now: Duration) {
        let Some(mut visitor) = self.visitors.remove(&connection) else {
            return;
        };
        if let Some(deadline) = visitor.standing.deadline() {
            self.agenda
                .remove(&(deadline, Appointment::Visitor(connection)));
        }
        if let Standing::InRoom(code) = visitor.standing
            && let Some(room) = self.rooms.get_mut(&code)
            && let Some(place) = room.place_of(connection)
        {
            room.disconnect(place, now, &mut self.outbox);
            self.tend(code, now);
        }

        if let Some(standing) = new {
            if let Some(deadline) = standing.deadline() {
                self.agenda
                    .insert((deadline, Appointment::Visitor(connection)));
            }
            visitor.standing = standing;
            self.visitors.insert(connection, visitor);
        }
    }
}

/// Reads the start that every release's hello has before the rest, which may be of another form.
fn read_hello(bytes: &[u8]) -> Result<Hello, Refusal> {
    let Ok(((0, protocol, version), _)) = postcard::take_from_bytes::<(u32, u32, &str)>(bytes)
    else {
        return Err(Refusal::Damaged);
    };
    let version = one_line(version, limits::VERSION_LETTERS);
    if protocol != PROTOCOL {
        return Err(Refusal::OtherVersion {
            theirs: format!("relay {}, protocol {PROTOCOL}", env!("CARGO_PKG_VERSION")),
            yours: format!("{version}, protocol {protocol}"),
        });
    }
    match decode(bytes) {
        Some(ToRelay::Hello(hello)) => {
            let name = one_line(&hello.name, limits::NAME_LETTERS);
            Ok(Hello {
                version,
                name,
                ..hello
            })
        }
        _ => Err(Refusal::Damaged),
    }
}
