//! A relay's end of one WebSocket. tungstenite reads and writes plain buffers here, so that the relay
//! decides how much of a socket is read in a turn, and knows how much waits to be written.

use std::{
    io::{self, Read, Write},
    time::Duration,
};

use tungstenite::{
    Error, Message,
    protocol::{Role, WebSocketConfig, WebSocketContext},
};

use crate::net::{
    Refusal, limits,
    rooms::{ConnectionId, Rooms},
};

/// The time from one answered WebSocket ping to the next.
const PROBE_INTERVAL: Duration = Duration::from_secs(5);

struct Buffers<'a> {
    arrived: &'a [u8],
    unsent: &'a mut Vec<u8>,
}

impl Read for Buffers<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.arrived.is_empty() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.arrived.read(into)
    }
}

impl Write for Buffers<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Framing {
    context: WebSocketContext,
    /// Frames with nothing in them could otherwise come without end, and never make a message.
    bytes_since_message: usize,
    /// What the ping that is out holds. Only a peer that has read all before it can repeat that, and
    /// a browser does so even for a hidden page.
    probe: Option<[u8; 8]>,
    /// When the ping that is out was sent, or else when the last was answered.
    probed_at: Duration,
}

impl Framing {
    pub fn new(now: Duration) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(1024)
            .write_buffer_size(0)
            .max_message_size(Some(limits::MESSAGE_BYTES))
            .max_frame_size(Some(limits::MESSAGE_BYTES));
        Self {
            context: WebSocketContext::new(Role::Server, Some(config)),
            bytes_since_message: 0,
            probe: None,
            probed_at: now,
        }
    }

    /// Hands the rooms each message that these bytes complete. It says whether the peer goes on.
    pub fn read(
        &mut self,
        arrived: &[u8],
        unsent: &mut Vec<u8>,
        id: ConnectionId,
        rooms: &mut Rooms,
        now: Duration,
    ) -> bool {
        self.bytes_since_message += arrived.len();
        let mut buffers = Buffers { arrived, unsent };
        let refusal = loop {
            match self.context.read(&mut buffers) {
                Ok(Message::Binary(bytes)) => rooms.hear(id, &bytes, now),
                Ok(Message::Ping(_)) => rooms.count_message(id, now),
                Ok(Message::Pong(bytes)) => {
                    if self.probe.take_if(|probe| probe[..] == bytes[..]).is_some() {
                        self.probed_at = now;
                    }
                    rooms.count_message(id, now);
                }
                Ok(Message::Close(_)) => return false,
                Err(Error::Io(_)) if self.bytes_since_message <= 2 * limits::MESSAGE_BYTES => {
                    return true;
                }
                Err(Error::Io(_) | Error::Capacity(_)) => break Refusal::TooLarge,
                Ok(_) | Err(_) => break Refusal::Damaged,
            }
            self.bytes_since_message = 0;
        };
        rooms.refuse(id, refusal, now);
        true
    }

    pub fn write(&mut self, message: Message, unsent: &mut Vec<u8>) {
        // It fails only once the WebSocket has closed, when nothing more is to be sent.
        let _ = self.context.write(
            &mut Buffers {
                arrived: &[],
                unsent,
            },
            message,
        );
    }

    /// Pings the peer if that is due, and says whether it still reads what it is sent.
    pub fn probe(&mut self, unsent: &mut Vec<u8>, now: Duration) -> bool {
        if self.probe.is_some() {
            return now < self.probed_at + limits::READING_PATIENCE;
        }
        if now >= self.probed_at + PROBE_INTERVAL {
            let probe = getrandom::u64().unwrap_or_default().to_le_bytes();
            self.write(Message::Ping(probe.to_vec().into()), unsent);
            self.probe = Some(probe);
            self.probed_at = now;
        }
        true
    }
}
