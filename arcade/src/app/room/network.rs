//! What a room needs of the platform. The desktop, a browser and a test each supply it.

use crate::{
    net::{Dialer, Invitation, Received, RoomCode, Socket},
    prelude::*,
};

/// The way to other machines. Having one opens no socket.
pub trait Network {
    /// What makes connections to a relay.
    fn dialer(&self) -> Box<dyn Dialer>;

    /// Whether this machine can run a relay for its own network.
    fn can_listen(&self) -> bool {
        false
    }

    /// Whether that relay would serve the web game too.
    fn has_site(&self) -> bool {
        false
    }

    /// Starts that relay.
    fn listen(&self) -> Result<Box<dyn NearbyRelay>> {
        bail!("this machine cannot run a relay")
    }
}

/// The network of an arcade that has no window, as in a benchmark. It reaches nobody.
pub struct Offline;

impl Network for Offline {
    fn dialer(&self) -> Box<dyn Dialer> {
        Box::new(Self)
    }
}

impl Dialer for Offline {
    fn dial(&mut self, _url: &str) -> Box<dyn Socket> {
        Box::new(Self)
    }
}

impl Socket for Offline {
    fn send(&mut self, _message: &[u8]) {}

    fn receive(&mut self) -> Received {
        Received::Closed("there is no network".into())
    }
}

/// A relay that this machine runs. It stops when it is dropped.
pub trait NearbyRelay {
    /// Where this machine itself reaches it.
    fn own_address(&self) -> String;

    /// How the others on the network reach a room on it.
    fn invitation(&self, code: RoomCode) -> Invitation;

    /// Whether any other machine can.
    fn is_on_a_network(&self) -> bool;
}
