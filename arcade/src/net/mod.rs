//! Rooms, in which several machines play one run. This layer knows no game: to it, a command is six bytes.
//!
//! 1. Each machine has a [`Client`], which talks to one relay over a [`Socket`].
//! 2. The first machine opens a room and is its host. The others join by its [`Invitation`].
//! 3. The host begins a match. The others ask for a *handover*, which is the run so far. The relay passes
//!    it on in chunks, and does not read it.
//! 4. Each machine sends its own seats' commands, stamped with the tick that they are meant for.
//! 5. The relay keeps the clock. Sixty times a second it sends everyone the same [`Row`], with whatever
//!    commands it has by then. So it waits for nobody, and every machine plays the same rows.
//!
//! `rooms/` is all that a relay decides, and `relay/` is its sockets.

mod client;
#[cfg(not(target_arch = "wasm32"))]
mod desktop_socket;
mod invitation;
pub mod limits;
#[cfg(feature = "testing")]
mod loopback;
mod messages;
#[cfg(not(target_arch = "wasm32"))]
mod relay;
#[cfg(not(target_arch = "wasm32"))]
mod rooms;
mod socket;

pub use self::{
    client::{Client, Ending, Event, Introduction, Status},
    invitation::{Invitation, RoomCode, relay_address},
    messages::*,
    socket::{Dialer, Received, Socket},
};
#[cfg(not(target_arch = "wasm32"))]
pub use self::{
    desktop_socket::DesktopDialer,
    relay::{LocalRelay, Relay, SiteMaker, Stopper, content_type},
};
#[cfg(feature = "testing")]
pub use self::{
    loopback::{Conditions, Line, Loopback},
    rooms::{Output, Rooms},
};
