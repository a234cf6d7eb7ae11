//! What the rooms want their connections to do.

use crate::net::{FromRelay, Refusal, encode};

/// One connection to a relay. No id is used twice.
pub type ConnectionId = usize;

/// Something to do with a connection.
#[derive(Debug, PartialEq)]
pub enum Output {
    /// Send it this message.
    Send(ConnectionId, Vec<u8>),
    /// Close it, once it has had its messages. The rooms have already forgotten it.
    Close(ConnectionId),
}

#[derive(Default)]
pub struct Outbox {
    pub outputs: Vec<Output>,
    /// The connections that were closed, and are still to be forgotten.
    pub closed: Vec<ConnectionId>,
}

impl Outbox {
    /// Sends a message, if there is a connection to send it on.
    pub fn send(&mut self, to: Option<ConnectionId>, message: &FromRelay) {
        if let Some(connection) = to {
            self.outputs.push(Output::Send(connection, encode(message)));
        }
    }

    pub fn close(&mut self, connection: ConnectionId) {
        self.outputs.push(Output::Close(connection));
        self.closed.push(connection);
    }

    pub fn refuse(&mut self, connection: ConnectionId, refusal: Refusal) {
        self.send(Some(connection), &FromRelay::Refused(refusal));
        self.close(connection);
    }
}
