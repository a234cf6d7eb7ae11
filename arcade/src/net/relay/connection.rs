//! One socket of a relay, from its request to its close. No call here blocks.

use std::{
    io::{self, ErrorKind, Read, Write},
    net::{Shutdown, TcpStream},
    sync::Arc,
    time::Duration,
};

use tungstenite::Message;

use super::{
    framing::Framing,
    http::{self, Answer, ComingSite},
};
use crate::net::{
    Refusal, limits,
    rooms::{ConnectionId, Rooms},
};

/// The bytes that one connection may read, or send of a file, before the others have their turn.
pub const TURN_BYTES: usize = 32 * 1024;
/// A socket that is closed while bytes still arrive may lose the last that it sent. So a peer is given
/// this long to close first, as long as it sends no more than these bytes.
const PARTING_TIME: Duration = Duration::from_secs(2);
const PARTING_BYTES: usize = 1024 * 1024;
/// The memory that an empty queue keeps.
const IDLE_QUEUE_BYTES: usize = 4096;

enum Stage {
    Request(Vec<u8>),
    WebSocket(Box<Framing>),
    /// It sends what is queued, and then the rest of this body.
    Finishing {
        body: Arc<[u8]>,
        sent: usize,
    },
    /// It has sent everything, and waits for the peer to close.
    Parting,
    Ended,
}

pub struct Connection {
    id: ConnectionId,
    pub stream: TcpStream,
    stage: Stage,
    /// When any stage but the WebSocket's is cut off.
    deadline: Duration,
    unsent: Vec<u8>,
    ignored_bytes: usize,
    /// Whether the poller wakes the relay when this socket can be written to.
    pub awaits_room: bool,
    /// The bytes of `unsent` that are in the relay's sum.
    pub counted_bytes: usize,
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

impl Connection {
    pub fn new(id: ConnectionId, stream: TcpStream, now: Duration) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        Ok(Self {
            id,
            stream,
            stage: Stage::Request(Vec::new()),
            deadline: now + limits::GREETING_PATIENCE,
            unsent: Vec::new(),
            ignored_bytes: 0,
            awaits_room: false,
            counted_bytes: 0,
        })
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.stage, Stage::Ended)
    }

    pub fn is_websocket(&self) -> bool {
        matches!(self.stage, Stage::WebSocket(_))
    }

    pub fn queued_bytes(&self) -> usize {
        self.unsent.len()
    }

    pub fn has_more_to_send(&self) -> bool {
        !self.unsent.is_empty() || matches!(self.stage, Stage::Finishing { .. })
    }

    pub fn end(&mut self) {
        self.stage = Stage::Ended;
        self.unsent = Vec::new();
    }

    /// Reads once, into `scratch`, and acts on what has come.
    pub fn read(
        &mut self,
        scratch: &mut [u8],
        site: Option<&ComingSite>,
        rooms: &mut Rooms,
        now: Duration,
    ) {
        match self.stream.read(scratch) {
            Ok(0) => self.end(),
            Ok(length) => self.take_in(&scratch[..length], site, rooms, now),
            Err(error) if is_passing(&error) => {}
            Err(_) => self.end(),
        }
    }

    fn take_in(
        &mut self,
        bytes: &[u8],
        site: Option<&ComingSite>,
        rooms: &mut Rooms,
        now: Duration,
    ) {
        match &mut self.stage {
            Stage::Request(request) => {
                request.extend_from_slice(bytes);
                if let Some((answer, length)) = http::answer(request, site) {
                    let rest = request.split_off(length);
                    self.give(answer, rooms, now);
                    self.take_in(&rest, site, rooms, now);
                }
            }
            Stage::WebSocket(framing) => {
                if !framing.read(bytes, &mut self.unsent, self.id, rooms, now) {
                    rooms.disconnect(self.id, now);
                    self.close(now);
                }
            }
            Stage::Finishing { .. } | Stage::Parting | Stage::Ended => {
                self.ignored_bytes += bytes.len();
                if self.ignored_bytes > PARTING_BYTES {
                    self.end();
                }
            }
        }
    }

    fn give(&mut self, answer: Answer, rooms: &mut Rooms, now: Duration) {
        match answer {
            Answer::Upgrade(head) => {
                self.unsent = head.into_bytes();
                self.stage = Stage::WebSocket(Box::new(Framing::new(now)));
                rooms.connect(self.id, now);
            }
            Answer::Page(head, body) => {
                self.unsent = head.into_bytes();
                self.stage = Stage::Finishing { body, sent: 0 };
                self.deadline = now + limits::DOWNLOAD_PATIENCE;
            }
        }
    }

    pub fn send(&mut self, message: Vec<u8>) {
        if let Stage::WebSocket(framing) = &mut self.stage {
            framing.write(Message::binary(message), &mut self.unsent);
        }
    }

    /// Closes a WebSocket, after the messages that are queued.
    pub fn close(&mut self, now: Duration) {
        if let Stage::WebSocket(framing) = &mut self.stage {
            framing.write(Message::Close(None), &mut self.unsent);
            self.stage = Stage::Finishing {
                body: Arc::default(),
                sent: 0,
            };
            self.deadline = now + PARTING_TIME;
        }
    }

    /// Ends a connection that has run out of time.
    pub fn review(&mut self, rooms: &mut Rooms, now: Duration) {
        if let Stage::WebSocket(framing) = &mut self.stage {
            if !framing.probe(&mut self.unsent, now) {
                rooms.refuse(self.id, Refusal::TooSlow, now);
            }
        } else if now >= self.deadline {
            self.end();
        }
    }

    /// Writes as much as the socket takes now.
    pub fn flush(&mut self, now: Duration) {
        if let Err(error) = self.write(now)
            && !is_passing(&error)
        {
            self.end();
        }
    }

    fn write(&mut self, now: Duration) -> io::Result<()> {
        if !self.unsent.is_empty() {
            let length = self.stream.write(&self.unsent)?;
            self.unsent.drain(..length);
            if !self.unsent.is_empty() {
                return Ok(());
            }
            self.unsent.shrink_to(IDLE_QUEUE_BYTES);
        }
        if let Stage::Finishing { body, sent } = &mut self.stage {
            *sent += self
                .stream
                .write(&body[*sent..body.len().min(*sent + TURN_BYTES)])?;
            if *sent == body.len() {
                self.stream.shutdown(Shutdown::Write)?;
                self.stage = Stage::Parting;
                self.deadline = now + PARTING_TIME;
            }
        }
        Ok(())
    }
}
