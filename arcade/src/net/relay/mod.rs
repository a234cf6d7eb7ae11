//! A relay's sockets. One thread serves them all, and sleeps until one is ready or a row is due.
//!
//! Each turn of its loop reads once from every socket that is ready, lets the [`Rooms`] do what is due,
//! and writes once to every socket that has something to send. It logs nothing.

mod connection;
mod framing;
mod http;
mod local;
mod site;

use std::{
    collections::BTreeMap,
    io::{self, ErrorKind},
    mem,
    net::{SocketAddr, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use polling::{Event, Events, PollMode, Poller};

use self::{
    connection::{Connection, TURN_BYTES},
    http::ComingSite,
};
pub use self::{
    local::{LocalRelay, SiteMaker},
    site::content_type,
};
use super::{
    limits,
    rooms::{ConnectionId, Output, Rooms},
};

/// The listener's key in the poller. A connection's key is its id, and those count up from 1.
const LISTENER: usize = 0;
/// Waking costs more than a message does, so a busy relay lets this much time's messages gather.
const SHORTEST_TURN: Duration = Duration::from_millis(1);
const ACCEPTS_A_TURN: usize = 32;
/// How often the connections are held to their deadlines.
const REVIEW_INTERVAL: Duration = Duration::from_secs(1);
/// How long a relay that stops waits for its last messages to be taken.
const STOPPING_TIME: Duration = Duration::from_millis(300);
/// A queue of this many bytes is never the one that is dropped for the sake of the sum of all.
const SMALL_QUEUE_BYTES: usize = 32 * 1024;

/// Stops a [`Relay`] from another thread.
#[derive(Clone)]
pub struct Stopper {
    is_asked: Arc<AtomicBool>,
    poller: Arc<Poller>,
}

impl Stopper {
    /// Has the relay tell its peers, and return from [`Relay::run`].
    pub fn stop(&self) {
        self.is_asked.store(true, Ordering::SeqCst);
        let _ = self.poller.notify();
    }

    /// Stops the relay on Ctrl+C, or when the system asks the program to end.
    pub fn stop_on_signal(self) -> io::Result<()> {
        ctrlc::set_handler(move || self.stop()).map_err(io::Error::other)
    }
}

/// A server of rooms.
pub struct Relay {
    listener: TcpListener,
    is_listening: bool,
    poller: Arc<Poller>,
    is_asked_to_stop: Arc<AtomicBool>,
    rooms: Rooms,
    site: Option<ComingSite>,
    /// The oldest is first.
    connections: BTreeMap<ConnectionId, Connection>,
    last_id: ConnectionId,
    /// The connections that may have something to write, or may have ended.
    touched: Vec<ConnectionId>,
    queued_bytes: usize,
    next_review_at: Duration,
    started: Instant,
}

impl Relay {
    /// Listens at an address, in which port 0 takes a free one. Nothing is served until [`Self::run`].
    pub fn bind(address: SocketAddr, most_rooms: usize) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let poller = Arc::new(Poller::new()?);
        // SAFETY: `drop` takes the listener out of the poller before it closes.
        unsafe { poller.add_with_mode(&listener, Event::readable(LISTENER), PollMode::Level)? };
        Ok(Self {
            listener,
            is_listening: true,
            poller,
            is_asked_to_stop: Arc::default(),
            rooms: Rooms::new(most_rooms, Box::new(|bytes| getrandom::fill(bytes).is_ok())),
            site: None,
            connections: BTreeMap::new(),
            last_id: LISTENER,
            touched: Vec::new(),
            queued_bytes: 0,
            next_review_at: Duration::ZERO,
            started: Instant::now(),
        })
    }

    /// The address that it listens at.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// What stops this relay.
    pub fn stopper(&self) -> Stopper {
        Stopper {
            is_asked: self.is_asked_to_stop.clone(),
            poller: self.poller.clone(),
        }
    }

    /// Serves until it is stopped.
    pub fn run(mut self) -> io::Result<()> {
        let mut events = Events::new();
        let mut scratch = vec![0; TURN_BYTES];
        while !self.is_asked_to_stop.load(Ordering::SeqCst) {
            self.turn(self.next_due(), &mut events, &mut scratch)?;
        }

        let now = self.started.elapsed();
        self.set_listening(false);
        for (&id, connection) in &mut self.connections {
            if !connection.is_websocket() {
                connection.end();
                self.touched.push(id);
            }
        }
        self.rooms.stop();
        self.write(now);
        let deadline = now + STOPPING_TIME;
        self.next_review_at = deadline + REVIEW_INTERVAL;
        while !self.connections.is_empty() && self.started.elapsed() < deadline {
            self.turn(Some(deadline), &mut events, &mut scratch)?;
        }
        Ok(())
    }

    fn next_due(&self) -> Option<Duration> {
        let needs_review = !self.connections.is_empty() || !self.is_listening;
        let review = needs_review.then_some(self.next_review_at);
        review.into_iter().chain(self.rooms.next_due()).min()
    }

    fn turn(
        &mut self,
        due: Option<Duration>,
        events: &mut Events,
        scratch: &mut [u8],
    ) -> io::Result<()> {
        events.clear();
        let timeout = due.map(|due| due.saturating_sub(self.started.elapsed()));
        self.poller.wait(events, timeout)?;

        let now = self.started.elapsed();
        for event in events.iter() {
            if event.key == LISTENER {
                self.accept(now);
            } else if let Some(connection) = self.connections.get_mut(&event.key) {
                if event.readable {
                    connection.read(scratch, self.site.as_ref(), &mut self.rooms, now);
                }
                // A member who has gone must be known as gone before a later socket asks for its seat.
                if connection.has_ended() {
                    self.rooms.disconnect(event.key, now);
                }
                self.touched.push(event.key);
                self.queue_outputs(now);
            }
        }
        if now >= self.next_review_at {
            self.review(now);
        }
        self.rooms.advance(now);
        self.write(now);
        thread::sleep((now + SHORTEST_TURN).saturating_sub(self.started.elapsed()));
        Ok(())
    }

    fn accept(&mut self, now: Duration) {
        for _ in 0..ACCEPTS_A_TURN {
            match self.listener.accept() {
                Ok((stream, _)) => {
                    if self.connections.len() < limits::CONNECTIONS || self.make_room(now) {
                        // A socket that fails this early is simply dropped.
                        let _ = self.add(stream, now);
                    }
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                // The system allows no more open files. Those who wait are tried again at the next review.
                Err(_) => {
                    if !self.make_room(now) {
                        self.set_listening(false);
                    }
                    return;
                }
            }
        }
    }

    fn add(&mut self, stream: TcpStream, now: Duration) -> io::Result<()> {
        self.last_id += 1;
        let id = self.last_id;
        let connection = Connection::new(id, stream, now)?;
        // SAFETY: `remove` and `drop` take a socket out of the poller before it closes.
        unsafe {
            self.poller
                .add_with_mode(&connection.stream, Event::readable(id), PollMode::Level)?
        };
        self.connections.insert(id, connection);
        Ok(())
    }

    /// Drops the oldest connection that is in no room, so that silent ones cannot keep players out.
    fn make_room(&mut self, now: Duration) -> bool {
        let mut ids = self.connections.keys().copied();
        let oldest = ids.find(|&id| !self.rooms.is_in_a_room(id));
        if let Some(id) = oldest {
            self.remove(id, now);
        }
        oldest.is_some()
    }

    fn remove(&mut self, id: ConnectionId, now: Duration) {
        if let Some(connection) = self.connections.remove(&id) {
            let _ = self.poller.delete(&connection.stream);
            self.queued_bytes -= connection.counted_bytes;
            self.rooms.disconnect(id, now);
        }
    }

    fn set_listening(&mut self, is_listening: bool) {
        if self.is_listening != is_listening {
            self.is_listening = is_listening;
            let interest = Event::new(LISTENER, is_listening, false);
            let _ = self
                .poller
                .modify_with_mode(&self.listener, interest, PollMode::Level);
        }
    }

    fn review(&mut self, now: Duration) {
        self.next_review_at = now + REVIEW_INTERVAL;
        self.set_listening(true);
        for (&id, connection) in &mut self.connections {
            connection.review(&mut self.rooms, now);
            self.touched.push(id);
        }
    }

    fn queue_outputs(&mut self, now: Duration) {
        for output in self.rooms.take_outputs() {
            let (Output::Send(id, _) | Output::Close(id)) = output;
            let Some(connection) = self.connections.get_mut(&id) else {
                continue;
            };
            match output {
                Output::Send(_, message) => connection.send(message),
                Output::Close(_) => connection.close(now),
            }
            let most_bytes = if self.queued_bytes > limits::ALL_QUEUED_BYTES {
                SMALL_QUEUE_BYTES
            } else {
                limits::QUEUED_BYTES
            };
            if connection.queued_bytes() > most_bytes {
                connection.end();
            }
            self.touched.push(id);
        }
    }

    /// Writes to each socket that has something to send. Removing one may give the others more.
    fn write(&mut self, now: Duration) {
        self.queue_outputs(now);
        while !self.touched.is_empty() {
            let mut touched = mem::take(&mut self.touched);
            touched.sort_unstable();
            touched.dedup();
            for id in touched {
                self.write_to(id, now);
            }
            self.queue_outputs(now);
        }
    }

    fn write_to(&mut self, id: ConnectionId, now: Duration) {
        let Some(connection) = self.connections.get_mut(&id) else {
            return;
        };
        connection.flush(now);
        self.queued_bytes =
            self.queued_bytes - connection.counted_bytes + connection.queued_bytes();
        connection.counted_bytes = connection.queued_bytes();

        if connection.awaits_room != connection.has_more_to_send() {
            connection.awaits_room = connection.has_more_to_send();
            let interest = Event::new(id, true, connection.awaits_room);
            if self
                .poller
                .modify_with_mode(&connection.stream, interest, PollMode::Level)
                .is_err()
            {
                connection.end();
            }
        }
        if connection.has_ended() {
            self.remove(id, now);
        }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        let _ = self.poller.delete(&self.listener);
        for connection in self.connections.values() {
            let _ = self.poller.delete(&connection.stream);
        }
    }
}
