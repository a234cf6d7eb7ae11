//! The sizes, rates and times that a relay and its peers hold each other to. `docs/limits.md` lists them.

use std::time::Duration;

/// The bytes of one WebSocket message.
pub const MESSAGE_BYTES: usize = 16 * 1024;
/// The letters of a member's name.
pub const NAME_LETTERS: usize = 24;
/// The letters of the text that names a version of the code.
pub const VERSION_LETTERS: usize = 64;
/// The bytes in which a host says what its room plays.
pub const ABOUT_BYTES: usize = 1024;
/// The members of a room, whether they play or watch.
pub const MEMBERS: usize = 12;
/// The rooms of a relay.
pub const ROOMS: usize = 500;

/// The messages that a peer may send in a second, and in one burst after a stall.
pub const MESSAGES_A_SECOND: u32 = 300;
/// See [`MESSAGES_A_SECOND`].
pub const MESSAGES_AT_ONCE: u32 = 1000;

/// The bytes of one handover. It has room for the largest replay and the largest pack.
pub const HANDOVER_BYTES: usize = 160 * 1024 * 1024;
/// The bytes of a handover that travel in one message.
pub const CHUNK_BYTES: usize = 8 * 1024;
/// The chunks that may be on their way before the receiver says that it has them.
pub const CHUNKS_IN_FLIGHT: usize = 32;

/// How many ticks ahead of the relay's clock a command may be stamped.
pub const TICKS_AHEAD: u32 = 300;
/// The rows for which a silent seat's last command is repeated. After that the seat is away.
pub const SILENT_TICKS: u32 = 60;
/// The newest rows, which a room keeps for a member who comes back.
pub const KEPT_ROWS: usize = 45 * 60;

/// How long a new match waits for the players who are still loading it.
pub const START_PATIENCE: Duration = Duration::from_secs(10);
/// How long a handover may make no progress before it is started again.
pub const HANDOVER_PATIENCE: Duration = Duration::from_secs(10);
/// How long a relay holds back its answer to a wrong room code.
pub const WRONG_CODE_DELAY: Duration = Duration::from_secs(1);
/// How long a member who has lost the connection keeps their seats in a match.
pub const SEAT_KEPT: Duration = Duration::from_secs(10 * 60);
/// How long any other member who has lost the connection stays in the room.
pub const MEMBER_KEPT: Duration = Duration::from_secs(2 * 60);
/// How long a peer goes on dialling a relay that it has lost.
pub const REDIAL_PATIENCE: Duration = Duration::from_secs(60);

/// The connections of a relay, of every kind. Past this, the oldest that is in no room is dropped.
pub const CONNECTIONS: usize = 2500;
/// The bytes of an HTTP request, which has no body.
pub const REQUEST_BYTES: usize = 8 * 1024;
/// The bytes that may wait at a relay for one peer to read them.
pub const QUEUED_BYTES: usize = 512 * 1024;
/// The bytes that may wait for all the peers together.
pub const ALL_QUEUED_BYTES: usize = 128 * 1024 * 1024;
/// How long a new connection may take over its request, and then over its hello.
pub const GREETING_PATIENCE: Duration = Duration::from_secs(10);
/// How long a peer may leave what it is sent unread.
pub const READING_PATIENCE: Duration = Duration::from_secs(10);
/// How long one of the site's files may take to download.
pub const DOWNLOAD_PATIENCE: Duration = Duration::from_secs(10 * 60);
