//! What a peer and a relay say to each other. Each value is one binary WebSocket message, in postcard.
//!
//! Any two releases must be able to tell each other that they differ. So two things never change:
//! [`ToRelay::Hello`] is variant 0 and begins with the protocol's number and the version, and
//! [`Refusal::OtherVersion`] is variant 0 of variant 0 of [`FromRelay`]. For any other change, raise
//! [`PROTOCOL`].

use serde::{Deserialize, Serialize};

use super::{RoomCode, limits};

/// The number of this form of the messages.
pub const PROTOCOL: u32 = 1;
/// The seats of a room. Here a seat is known by its place, from 0.
pub const SEATS: usize = 4;
/// The rows that a relay sends in a second.
pub const ROWS_A_SECOND: u32 = 60;

/// One seat's command for one tick. A relay reads only [`BUTTONS_BYTE`] and [`ONCE_BYTE`].
pub type CommandBytes = [u8; 6];
/// The byte of a command of which every change counts, so that no tap is lost.
pub const BUTTONS_BYTE: usize = 4;
/// The byte of a command that is never repeated. It holds a choice, or 0 for none.
pub const ONCE_BYTE: usize = 5;

/// What one seat does in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatInRow {
    /// Nobody has the seat.
    #[default]
    Empty,
    /// The seat is somebody's, who is not playing now.
    Away,
    /// The seat's player gave this command.
    Playing(CommandBytes),
}

/// What all the seats do in one tick. At least one of them is playing.
pub type Row = [SeatInRow; SEATS];

/// One machine in a room. Ids count up from 1 in the order of joining, and none is used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(pub u32);

/// The secret by which a member comes back to its seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket(pub [u8; 16]);

/// One handover from one member to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TransferId(pub u32);

/// One tick of one of a room's matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stamp {
    /// Matches count from 1. A room is at 0 while it is a lobby.
    pub match_number: u32,
    /// A match's first row is that of tick 0.
    pub tick: u32,
}

/// What a peer says first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    /// The peer's [`PROTOCOL`].
    pub protocol: u32,
    /// The version of the peer's code. All the members of a room have the same.
    pub version: String,
    /// The name that the others see.
    pub name: String,
    /// The room to join, or none to open one.
    pub room: Option<RoomCode>,
    /// The ticket of a member who comes back.
    pub ticket: Option<Ticket>,
    /// How many seats a new member wants.
    pub seats: u8,
    /// The first row that a member who comes back has not had.
    pub next_row: Option<Stamp>,
}

/// Which of a member's players have said that they are away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Absence {
    /// The whole machine is away, as when it is paused or hidden.
    pub machine: bool,
    /// Single seats are away, as when a pad is unplugged.
    pub seats: [bool; SEATS],
}

/// A piece of a handover. The pieces come in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    /// The handover that this is a piece of.
    pub transfer: TransferId,
    /// The bytes of the whole handover.
    pub total: u32,
    /// [`limits::CHUNK_BYTES`] of them, or all that are left.
    pub bytes: Vec<u8>,
}

/// A message from a peer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum ToRelay {
    /// Opens or joins a room.
    Hello(Hello),
    /// The commands of the sender's own seats for one tick.
    Commands {
        stamp: Stamp,
        seats: [Option<CommandBytes>; SEATS],
    },
    /// Asks for a [`FromRelay::Pong`], and gives the round trip that the roster shows.
    Ping { sent_at_ms: u32, round_trip_ms: u16 },
    /// Takes free seats, or gives up the last ones taken, until the sender has this many.
    WantSeats(u8),
    /// Gives up one seat.
    FreeSeat(u8),
    /// Says who is away now.
    Away(Absence),
    /// The hash of the whole state at a confirmed tick.
    Hash { stamp: Stamp, hash: u64 },
    /// Asks for a handover of the present match.
    AskForHandover,
    /// A piece of a handover that the relay has asked the sender for.
    Chunk(Chunk),
    /// Says that one more piece has arrived.
    GotChunk(TransferId),
    /// Leaves the room for good.
    Leave,
    /// From the host: what the room plays.
    Describe(Vec<u8>),
    /// From the host: begins a new match.
    Begin,
    /// From the host: puts a member out.
    Remove(MemberId),
}

/// One machine in a room, as the others see it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// The member's id.
    pub id: MemberId,
    /// One line of at most [`limits::NAME_LETTERS`] letters. It may be empty.
    pub name: String,
    /// The places of its seats, in the order in which it took them. A watcher has none.
    pub seats: Vec<u8>,
    /// The round trip between it and the relay, in milliseconds.
    pub delay_ms: u16,
    /// Whether it has said that it is away, has gone silent, or has lost its connection.
    pub is_away: bool,
    /// Whether its connection is open.
    pub is_connected: bool,
}

/// Who is in a room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// The members, in the order of joining.
    pub members: Vec<Member>,
    /// The member who may begin a match and remove others.
    pub host: MemberId,
    /// What the room plays, as the host has put it. A relay does not read it.
    pub about: Vec<u8>,
}

impl Roster {
    /// The member with this id.
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// The member who has the seat at this place.
    pub fn owner_of(&self, seat: u8) -> Option<&Member> {
        self.members
            .iter()
            .find(|member| member.seats.contains(&seat))
    }

    /// How many seats are somebody's.
    pub fn seats_taken(&self) -> usize {
        self.members.iter().map(|member| member.seats.len()).sum()
    }

    /// Whether this keeps the limits, and gives each seat to at most one member.
    pub fn is_sound(&self) -> bool {
        let mut is_taken = [false; SEATS];
        for member in &self.members {
            if member.name != one_line(&member.name, limits::NAME_LETTERS) {
                return false;
            }
            for &seat in &member.seats {
                match is_taken.get_mut(usize::from(seat)) {
                    Some(is_taken) if !*is_taken => *is_taken = true,
                    _ => return false,
                }
            }
        }
        self.members.len() <= limits::MEMBERS && self.about.len() <= limits::ABOUT_BYTES
    }
}

/// How a relay's clock stood when a ping reached it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClockReading {
    /// The next row that the relay will send.
    pub next_row: Stamp,
    /// False in a lobby, while a match waits for its players, and while nobody is playing.
    pub is_running: bool,
    /// The ticks that the latest of the peer's commands had to spare, of those since the last
    /// reading. It is 0 for one that was just in time, negative for a late one, and none if none came.
    pub spare_ticks: Option<i16>,
}

/// Why a relay ends a connection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// The room, or the relay itself, runs other code than the peer.
    OtherVersion {
        /// The version of the room or the relay.
        theirs: String,
        /// The peer's version.
        yours: String,
    },
    /// No room has that code. It may have closed.
    NoSuchRoom,
    /// The room has [`limits::MEMBERS`] members.
    RoomFull,
    /// The relay has no space for another room or connection.
    RelayFull,
    /// The host has removed this member.
    Removed,
    /// Another connection has come with this member's ticket.
    Replaced,
    /// The peer sent more than [`limits::MESSAGES_A_SECOND`].
    TooFast,
    /// The peer did not read what it was sent, or did not say hello in time.
    TooSlow,
    /// A message had more than [`limits::MESSAGE_BYTES`].
    TooLarge,
    /// A message could not be read, or broke the rules.
    Damaged,
    /// The relay is stopping.
    Stopping,
}

/// A message from a relay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum FromRelay {
    /// The last message of a connection.
    Refused(Refusal),
    /// The answer to a hello. A roster follows, and then the present match if there is one.
    Welcome {
        member: MemberId,
        ticket: Ticket,
        room: RoomCode,
    },
    /// Who is in the room now.
    Roster(Roster),
    /// A match has begun, and which member began it.
    Begun { match_number: u32, by: MemberId },
    /// One tick's commands.
    Row { stamp: Stamp, row: Row },
    /// The answer to a ping.
    Pong {
        sent_at_ms: u32,
        clock: ClockReading,
    },
    /// The host's hash for everyone else, or anyone else's for the host.
    Hash {
        member: MemberId,
        stamp: Stamp,
        hash: u64,
    },
    /// Asks for a handover of the present match, for another member.
    SendHandover { transfer: TransferId, to: MemberId },
    /// A piece of the handover that this peer has asked for.
    Chunk(Chunk),
    /// Says that one more piece has reached the receiver.
    GotChunk(TransferId),
    /// Says that the rest of a handover is no longer wanted.
    StopHandover(TransferId),
    /// Nobody who is connected has the match. The relay goes on looking.
    NobodyHasTheMatch,
}

/// The bytes of a message.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    // Writing to a vector cannot fail.
    postcard::to_extend(message, Vec::new()).unwrap_or_default()
}

/// The message that these bytes hold, if they hold one and no more.
pub fn decode<'a, Message: Deserialize<'a>>(bytes: &'a [u8]) -> Option<Message> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) if bytes.len() <= limits::MESSAGE_BYTES => Some(message),
        _ => None,
    }
}

/// A stranger's text as one short line, without the marks that would break it or turn it round.
pub fn one_line(text: &str, most_letters: usize) -> String {
    let is_layout = |letter| matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let line: String = text
        .chars()
        .filter(|&letter| !letter.is_control() && !is_layout(letter))
        .skip_while(|letter| letter.is_whitespace())
        .take(most_letters)
        .collect();
    line.trim_end().to_owned()
}
