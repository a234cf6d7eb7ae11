//! What a [`Client`](super::Client) needs of a WebSocket. The desktop, the page and the tests each have one.

/// What a socket has for its owner.
#[derive(Clone, Debug, PartialEq)]
pub enum Received {
    /// One binary message.
    Message(Vec<u8>),
    /// Nothing for now.
    Nothing,
    /// The connection has ended or could not be made, with the system's words for why, if it has any.
    Closed(String),
}

/// One connection to a relay. No call blocks, and dropping it closes it.
pub trait Socket {
    /// Sends one binary message. While the connection is still being made, the socket keeps it.
    fn send(&mut self, message: &[u8]);

    /// The next message. All that arrived is given before [`Received::Closed`].
    fn receive(&mut self) -> Received;
}

/// Makes connections.
pub trait Dialer {
    /// Starts to connect to a `ws://` or `wss://` URL. The socket reports any failure.
    fn dial(&mut self, url: &str) -> Box<dyn Socket>;
}
