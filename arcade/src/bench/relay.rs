//! What rooms of four cost a relay, and what a player sends and receives. It needs Linux.
//!
//! The relay is a process of its own, so its processor time and memory are its alone. The players are
//! real [`Client`]s on 127.0.0.1, all in this thread, and each answers every row with a command.

use std::{
    fs,
    io::{BufRead, BufReader, ErrorKind},
    net::TcpStream,
    process::{Child, Command, Stdio},
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use polling::{Events, PollMode, Poller};
use serde_json::{Value, json};
use tungstenite::{Error, Message, WebSocket, protocol::WebSocketConfig};

use super::Timings;
use crate::net::*;

const SETTLING: Duration = Duration::from_secs(1);
const MEASURING: Duration = Duration::from_secs(8);
/// The players sleep this long between turns, so that the relay does not pay for waking them, which it
/// would not on a real network. It counts towards the delay.
const PAUSE: Duration = Duration::from_micros(500);
/// How many ticks ahead of its last row a player stamps its command.
const LEAD_TICKS: u32 = 3;

/// Measures 20 rooms and 200. `start_relay` is a command that starts one on a free port.
pub fn bench_relay(start_relay: &mut Command) -> Result<Value> {
    let few = measure(start_relay, 20)?;
    let many = measure(start_relay, 200)?;
    Ok(json!({
        "player_bytes_a_second": many.player_bytes_a_second,
        "few_cores": few.cores,
        "many_cores": many.cores,
        "few_mib": few.mib,
        "many_mib": many.mib,
        "few_delay_ms": few.lateness.percentile(99),
        "many_delay_ms": many.lateness.percentile(99),
        "many_median_delay_ms": many.lateness.percentile(50),
        "many_round_trip_ms": many.round_trips.percentile(99),
        "many_rows_a_second": many.rows_a_second,
    }))
}

struct Figures {
    cores: f64,
    mib: f64,
    player_bytes_a_second: f64,
    rows_a_second: f64,
    /// How long after its time each row reached its player.
    lateness: Timings,
    round_trips: Timings,
}

fn measure(start_relay: &mut Command, rooms: usize) -> Result<Figures> {
    let mut relay = RelayProcess(start_relay.stdout(Stdio::piped()).spawn()?);
    let mut crowd = Crowd::gather(&relay.address()?, rooms)?;
    crowd.play(SETTLING)?;

    let busy_before = relay.busy_seconds()?;
    let traffic_before = crowd.traffic();
    crowd.round_trips = Timings::default();
    crowd
        .players
        .iter_mut()
        .for_each(|player| player.row_offsets_ms.clear());
    crowd.play(MEASURING)?;
    let busy = relay.busy_seconds()? - busy_before;

    let mut lateness = Timings::default();
    for player in &crowd.players {
        ensure!(
            *player.client.status() == Status::Connected,
            "a player lost the relay"
        );
        let earliest = player
            .row_offsets_ms
            .iter()
            .copied()
            .fold(f64::INFINITY, f64::min);
        lateness
            .0
            .extend(player.row_offsets_ms.iter().map(|offset| offset - earliest));
    }
    let player_seconds = crowd.players.len() as f64 * MEASURING.as_secs_f64();
    Ok(Figures {
        cores: busy / MEASURING.as_secs_f64(),
        mib: relay.peak_mib()?,
        player_bytes_a_second: (crowd.traffic() - traffic_before) as f64 / player_seconds,
        rows_a_second: lateness.0.len() as f64 / player_seconds,
        lateness,
        round_trips: crowd.round_trips,
    })
}

struct RelayProcess(Child);

impl RelayProcess {
    fn address(&mut self) -> Result<String> {
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        relay_address(&line).context("the relay did not start")
    }

    /// The number after a label in one of the process's files in `/proc`.
    fn figure(&self, file: &str, label: &str) -> Result<f64> {
        let path = format!("/proc/{}/{file}", self.0.id());
        let text = fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))?;
        let number = text
            .split_once(label)
            .and_then(|(_, rest)| rest.split_whitespace().next());
        Ok(number
            .with_context(|| format!("{path} has no {label}"))?
            .parse()?)
    }

    fn busy_seconds(&self) -> Result<f64> {
        Ok(self.figure("schedstat", "")? / 1e9)
    }

    fn peak_mib(&self) -> Result<f64> {
        Ok(self.figure("status", "VmHWM:")? / 1024.0)
    }
}

impl Drop for RelayProcess {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Player {
    client: Client,
    /// For each row, when it came less when its tick begins.
    row_offsets_ms: Vec<f64>,
}

struct Crowd {
    poller: Rc<Poller>,
    players: Vec<Player>,
    round_trips: Timings,
    started: Instant,
}

impl Crowd {
    fn gather(relay: &str, rooms: usize) -> Result<Self> {
        let mut crowd = Self {
            poller: Rc::new(Poller::new()?),
            players: Vec::new(),
            round_trips: Timings::default(),
            started: Instant::now(),
        };
        for _ in 0..rooms {
            let host = crowd.add(|dialer, who| Client::open(dialer, relay, who))?;
            let invitation = crowd.players[host].client.invitation().context("no room")?;
            for _ in 1..SEATS {
                crowd.add(|dialer, who| Client::join(dialer, &invitation, who))?;
            }
        }
        // Real rooms begin at different moments, so their rows are spread over the tick.
        for host in (0..crowd.players.len()).step_by(SEATS) {
            crowd.players[host].client.begin();
            crowd.play(Duration::from_millis(3))?;
        }
        Ok(crowd)
    }

    fn add(&mut self, connect: impl Fn(Box<dyn Dialer>, Introduction) -> Client) -> Result<usize> {
        let place = self.players.len();
        let dialer = SharedThreadDialer {
            poller: self.poller.clone(),
            key: place,
        };
        let who = Introduction {
            name: format!("Player {place}"),
            seats: 1,
            ..Default::default()
        };
        self.players.push(Player {
            client: connect(Box::new(dialer), who),
            row_offsets_ms: Vec::new(),
        });
        while *self.players[place].client.status() == Status::Connecting {
            self.play(PAUSE)?;
            self.take_turn(place);
        }
        let status = self.players[place].client.status();
        ensure!(
            *status == Status::Connected,
            "player {place} could not join: {status:?}"
        );
        Ok(place)
    }

    fn play(&mut self, time: Duration) -> Result<()> {
        let end = Instant::now() + time;
        let mut ready = Events::new();
        while Instant::now() < end {
            ready.clear();
            self.poller.wait_deadline(&mut ready, end)?;
            for socket in ready.iter() {
                self.take_turn(socket.key);
            }
            std::thread::sleep(PAUSE);
        }
        Ok(())
    }

    fn take_turn(&mut self, place: usize) {
        let player = &mut self.players[place];
        let now = self.started.elapsed();
        for event in player.client.poll(now) {
            let stamp = match event {
                Event::Begun { match_number, .. } => Stamp {
                    match_number,
                    tick: 0,
                },
                Event::Row { stamp, .. } => {
                    let tick_ms = f64::from(stamp.tick) * 1000.0 / f64::from(ROWS_A_SECOND);
                    player
                        .row_offsets_ms
                        .push(now.as_secs_f64() * 1000.0 - tick_ms);
                    Stamp {
                        tick: stamp.tick + LEAD_TICKS,
                        ..stamp
                    }
                }
                Event::Clock { round_trip, .. } => {
                    self.round_trips.add(round_trip);
                    continue;
                }
                _ => continue,
            };
            let mut commands = [None; SEATS];
            commands[place % SEATS] = Some([stamp.tick as u8, 0, 0, 0, 0, 0]);
            player.client.send_commands(stamp, commands);
        }
    }

    fn traffic(&self) -> u64 {
        self.players
            .iter()
            .map(|player| player.client.traffic())
            .sum()
    }
}

/// Makes sockets that have no thread each, as the desktop's do, and one open file each.
struct SharedThreadDialer {
    poller: Rc<Poller>,
    key: usize,
}

impl SharedThreadDialer {
    fn connect(&self, url: &str) -> Result<WebSocket<TcpStream>> {
        let stream = TcpStream::connect(url.trim_start_matches("ws://").trim_end_matches('/'))?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(1024);
        let (socket, _) = tungstenite::client::client_with_config(url, stream, Some(config))?;
        socket.get_ref().set_nonblocking(true)?;
        let interest = polling::Event::readable(self.key);
        // SAFETY: the socket's `drop` takes it out of the poller before it closes.
        unsafe {
            self.poller
                .add_with_mode(socket.get_ref(), interest, PollMode::Level)?
        };
        Ok(socket)
    }
}

impl Dialer for SharedThreadDialer {
    fn dial(&mut self, url: &str) -> Box<dyn Socket> {
        Box::new(SharedThreadSocket {
            socket: self.connect(url),
            poller: self.poller.clone(),
        })
    }
}

struct SharedThreadSocket {
    socket: Result<WebSocket<TcpStream>>,
    poller: Rc<Poller>,
}

impl Socket for SharedThreadSocket {
    fn send(&mut self, message: &[u8]) {
        if let Ok(socket) = &mut self.socket {
            let _ = socket.send(Message::binary(message.to_vec()));
        }
    }

    fn receive(&mut self) -> Received {
        let socket = match &mut self.socket {
            Ok(socket) => socket,
            Err(error) => return Received::Closed(error.to_string()),
        };
        loop {
            match socket.read() {
                Ok(Message::Binary(bytes)) => return Received::Message(bytes.to_vec()),
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    return Received::Nothing;
                }
                Err(error) => return Received::Closed(error.to_string()),
            }
        }
    }
}

impl Drop for SharedThreadSocket {
    fn drop(&mut self) {
        if let Ok(socket) = &self.socket {
            let _ = self.poller.delete(socket.get_ref());
        }
    }
}
