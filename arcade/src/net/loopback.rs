//! A relay and the lines to it, in one thread and on a made-up clock, for tests.

use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::Duration};

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};

use super::{
    rooms::{Output, Rooms},
    *,
};

const STEP: Duration = Duration::from_millis(1);
/// TCP sends a lost packet again about this long after a round trip, once three later ones have come.
const LOSS_NOTICED_AFTER: Duration = Duration::from_millis(50);

/// What a line does to the messages on it. The default does nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    pub round_trip: Duration,
    /// The most by which a round trip is longer or shorter.
    pub jitter: Duration,
    /// The share of messages that are lost each way. As in TCP, each comes later, and holds up the rest.
    pub loss: f64,
    /// What it carries each way, or none for no limit.
    pub bytes_a_second: Option<u32>,
}

/// One direction of a connection.
#[derive(Default)]
struct Pipe {
    /// Each message with the time at which it arrives. The end of the connection is a `None`.
    messages: VecDeque<(Duration, Option<Vec<u8>>)>,
    busy_until: Duration,
}

impl Pipe {
    fn take_arrived(&mut self, now: Duration) -> Option<Option<Vec<u8>>> {
        if self.messages.front()?.0 > now {
            return None;
        }
        self.messages.pop_front().map(|(_, message)| message)
    }
}

#[derive(Default)]
struct Connection {
    line: usize,
    up: Pipe,
    down: Pipe,
    /// What has reached the peer's machine.
    arrived: VecDeque<Option<Vec<u8>>>,
    is_known_to_relay: bool,
}

struct LineState {
    conditions: Conditions,
    cut_at: Option<Duration>,
}

struct Network {
    now: Duration,
    chance: ChaCha8Rng,
    /// None once the relay has gone.
    rooms: Option<Rooms>,
    lines: Vec<LineState>,
    connections: Vec<Connection>,
}

impl Network {
    fn fraction(&mut self) -> f64 {
        f64::from(self.chance.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }

    fn post(
        &mut self,
        id: usize,
        pipe: fn(&mut Connection) -> &mut Pipe,
        message: Option<Vec<u8>>,
    ) {
        let line = self.lines[self.connections[id].line].conditions;
        let round_trip = line.round_trip + line.jitter.mul_f64(2.0 * self.fraction());
        let mut delay = round_trip.saturating_sub(line.jitter) / 2;
        if self.fraction() < line.loss {
            delay += line.round_trip + LOSS_NOTICED_AFTER;
        }

        let pipe = pipe(&mut self.connections[id]);
        pipe.busy_until = pipe.busy_until.max(self.now);
        if let Some(rate) = line.bytes_a_second {
            pipe.busy_until +=
                Duration::from_secs(message.as_ref().map_or(0, Vec::len) as u64) / rate;
        }
        pipe.messages.push_back((pipe.busy_until + delay, message));
    }

    fn step(&mut self) {
        for id in 0..self.connections.len() {
            self.deliver_to_relay(id);
        }
        if let Some(rooms) = &mut self.rooms {
            rooms.advance(self.now);
        }
        self.post_outputs();
        for connection in &mut self.connections {
            while self.lines[connection.line].cut_at.is_none()
                && let Some(message) = connection.down.take_arrived(self.now)
            {
                connection.arrived.push_back(message);
            }
        }
    }

    fn deliver_to_relay(&mut self, id: usize) {
        let now = self.now;
        let connection = &mut self.connections[id];
        let Some(rooms) = &mut self.rooms else {
            return connection.up.messages.clear();
        };
        if let Some(cut_at) = self.lines[connection.line].cut_at {
            if now >= cut_at + limits::READING_PATIENCE {
                rooms.refuse(id, Refusal::TooSlow, now);
            }
            // A connection that was given up before it was ever made leaves no trace.
            let is_given_up = matches!(connection.up.messages.back(), Some((_, None)));
            if is_given_up && !connection.is_known_to_relay {
                connection.up.messages.clear();
            }
            return;
        }
        while let Some(message) = connection.up.take_arrived(now) {
            if !connection.is_known_to_relay {
                connection.is_known_to_relay = true;
                rooms.connect(id, now);
            }
            match message {
                Some(bytes) => rooms.hear(id, &bytes, now),
                None => rooms.disconnect(id, now),
            }
        }
    }

    fn post_outputs(&mut self) {
        for output in self
            .rooms
            .as_mut()
            .map(Rooms::take_outputs)
            .unwrap_or_default()
        {
            match output {
                Output::Send(id, bytes) => self.post(id, |it| &mut it.down, Some(bytes)),
                Output::Close(id) => self.post(id, |it| &mut it.down, None),
            }
        }
    }
}

/// The made-up network. Nothing moves on it but in [`Self::advance`].
#[derive(Clone)]
pub struct Loopback(Rc<RefCell<Network>>);

impl Loopback {
    /// Every address leads to the relay, and this one looks the part.
    pub const ADDRESS: &str = "ws://relay.test";

    pub fn new(seed: u64) -> Self {
        let mut secrets = ChaCha8Rng::seed_from_u64(!seed);
        let randomness = Box::new(move |bytes: &mut [u8]| secrets.try_fill_bytes(bytes).is_ok());
        Self(Rc::new(RefCell::new(Network {
            now: Duration::ZERO,
            chance: ChaCha8Rng::seed_from_u64(seed),
            rooms: Some(Rooms::new(limits::ROOMS, randomness)),
            lines: Vec::new(),
            connections: Vec::new(),
        })))
    }

    /// A line from one more machine to the relay.
    pub fn line(&self, conditions: Conditions) -> Line {
        let lines = &mut self.0.borrow_mut().lines;
        lines.push(LineState {
            conditions,
            cut_at: None,
        });
        Line {
            network: self.clone(),
            place: lines.len() - 1,
        }
    }

    pub fn now(&self) -> Duration {
        self.0.borrow().now
    }

    pub fn advance(&self, time: Duration) {
        let mut network = self.0.borrow_mut();
        let end = network.now + time;
        network.step();
        while network.now < end {
            network.now = end.min(network.now + STEP);
            network.step();
        }
    }

    /// Ends the relay as a signal does, so that it tells its peers.
    pub fn stop_relay(&self) {
        if let Some(rooms) = &mut self.0.borrow_mut().rooms {
            rooms.stop();
        }
        self.kill_relay();
    }

    /// Ends the relay with no word. Its connections close, and new ones are refused.
    pub fn kill_relay(&self) {
        let mut network = self.0.borrow_mut();
        network.post_outputs();
        network.rooms = None;
        for id in 0..network.connections.len() {
            network.post(id, |it| &mut it.down, None);
        }
    }
}

/// One machine's way to the relay.
#[derive(Clone)]
pub struct Line {
    network: Loopback,
    place: usize,
}

impl Line {
    /// Lets nothing through, and tells neither end.
    pub fn cut(&self) {
        let mut network = self.network.0.borrow_mut();
        let now = network.now;
        network.lines[self.place].cut_at.get_or_insert(now);
    }

    /// Lets through again, starting with what was held up.
    pub fn mend(&self) {
        self.network.0.borrow_mut().lines[self.place].cut_at = None;
    }

    pub fn set_conditions(&self, conditions: Conditions) {
        self.network.0.borrow_mut().lines[self.place].conditions = conditions;
    }
}

impl Dialer for Line {
    fn dial(&mut self, _: &str) -> Box<dyn Socket> {
        let mut network = self.network.0.borrow_mut();
        let id = network.connections.len();
        network.connections.push(Connection {
            line: self.place,
            ..Connection::default()
        });
        if network.rooms.is_none() {
            network.post(id, |it| &mut it.down, None);
        }
        Box::new(LoopbackSocket {
            network: self.network.clone(),
            id,
        })
    }
}

struct LoopbackSocket {
    network: Loopback,
    id: usize,
}

impl Socket for LoopbackSocket {
    fn send(&mut self, message: &[u8]) {
        self.network
            .0
            .borrow_mut()
            .post(self.id, |it| &mut it.up, Some(message.to_vec()));
    }

    fn receive(&mut self) -> Received {
        let arrived = &mut self.network.0.borrow_mut().connections[self.id].arrived;
        match arrived.front_mut().map(Option::take) {
            Some(Some(message)) => {
                arrived.pop_front();
                Received::Message(message)
            }
            Some(None) => Received::Closed("the connection was closed".to_owned()),
            None => Received::Nothing,
        }
    }
}

impl Drop for LoopbackSocket {
    fn drop(&mut self) {
        self.network
            .0
            .borrow_mut()
            .post(self.id, |it| &mut it.up, None);
    }
}
