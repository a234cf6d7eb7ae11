//! Rooms, with no game in them. Most tests run a relay and its clients on a made-up network and clock.
//! Those in `sockets` and `site` use real sockets on 127.0.0.1.

mod at_random;
mod guards;
mod handovers;
mod invitations;
mod members;
mod rows;
mod site;
mod sockets;

use std::time::Duration;

use arcade::net::*;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn introduction(name: &str, seats: u8) -> Introduction {
    Introduction {
        version: "1.0".into(),
        name: name.into(),
        seats,
        ticket: None,
    }
}

fn hello(room: Option<RoomCode>) -> Hello {
    Hello {
        protocol: PROTOCOL,
        version: "1.0".into(),
        name: "Raw".into(),
        room,
        ticket: None,
        seats: 1,
        next_row: None,
    }
}

fn refused(refusal: Refusal) -> Status {
    Status::Ended(Ending::Refused(refusal))
}

fn unknown_code() -> RoomCode {
    RoomCode::parse("0123456789AB").unwrap()
}

/// A client, and all that it has heard.
struct Machine {
    client: Client,
    line: Line,
    /// The rows of the present match.
    rows: Vec<(u32, Row)>,
    /// Every event but those and the clock's readings.
    events: Vec<Event>,
    clock: ClockReading,
    /// What it sends for each of its seats in every frame, if anything.
    holds: Option<CommandBytes>,
    /// What it gives whoever asks for the match, if anything.
    handover: Option<Vec<u8>>,
    is_frozen: bool,
}

impl Machine {
    fn new(client: Client, line: Line) -> Self {
        Self {
            client,
            line,
            rows: Vec::new(),
            events: Vec::new(),
            clock: ClockReading::default(),
            holds: None,
            handover: None,
            is_frozen: false,
        }
    }

    fn frame(&mut self, now: Duration) {
        for event in self.client.poll(now) {
            match &event {
                Event::Row { stamp, row } => self.rows.push((stamp.tick, *row)),
                Event::Clock { clock, .. } => self.clock = *clock,
                Event::Begun { .. } => self.rows.clear(),
                Event::HandoverWanted { transfer, .. } => {
                    if let Some(bytes) = self.handover.clone() {
                        self.client.send_handover(*transfer, bytes);
                    }
                }
                _ => {}
            }
            if !matches!(event, Event::Row { .. } | Event::Clock { .. }) {
                self.events.push(event);
            }
        }
        if let Some(command) = self.holds {
            self.send(self.next_tick(), command);
        }
    }

    fn next_tick(&self) -> u32 {
        self.rows.last().map_or(0, |(tick, _)| tick + 1)
    }

    /// Sends a command for all four seats, of which the relay must take only the machine's own.
    fn send(&mut self, tick: u32, command: CommandBytes) {
        let stamp = Stamp {
            match_number: self.client.match_number(),
            tick,
        };
        self.client.send_commands(stamp, [Some(command); SEATS]);
    }

    fn last_row(&self) -> Row {
        self.rows.last().unwrap().1
    }

    fn commands_of(&self, seat: usize) -> Vec<CommandBytes> {
        let played = self.rows.iter().filter_map(|(_, row)| match row[seat] {
            SeatInRow::Playing(command) => Some(command),
            _ => None,
        });
        played.collect()
    }

    fn has_every_row(&self) -> bool {
        self.rows
            .iter()
            .map(|(tick, _)| *tick)
            .eq(0..self.next_tick())
    }

    fn id(&self) -> MemberId {
        self.client.member().unwrap()
    }
}

/// One room's machines. The first has opened it.
struct Party {
    network: Loopback,
    machines: Vec<Machine>,
}

impl Party {
    /// A lobby in which each machine has one seat.
    fn of(count: usize) -> Self {
        let network = Loopback::new(1);
        let line = network.line(Conditions::default());
        let host = Client::open(
            Box::new(line.clone()),
            Loopback::ADDRESS,
            introduction("P0", 1),
        );
        let mut party = Self {
            network,
            machines: vec![Machine::new(host, line)],
        };
        party.settle();
        for place in 1..count {
            party.join(introduction(&format!("P{place}"), 1));
        }
        party
    }

    /// A match in which each machine holds a command of its own.
    fn playing(count: usize) -> Self {
        let mut party = Self::of(count);
        party[0].client.begin();
        for place in 0..count {
            party[place].holds = Some(walk(place));
        }
        party.settle();
        party
    }

    fn join(&mut self, who: Introduction) -> usize {
        self.join_at(&self[0].client.invitation().unwrap(), who)
    }

    fn join_at(&mut self, invitation: &Invitation, who: Introduction) -> usize {
        let line = self.network.line(Conditions::default());
        let client = Client::join(Box::new(line.clone()), invitation, who);
        self.machines.push(Machine::new(client, line));
        self.settle();
        self.machines.len() - 1
    }

    fn run(&mut self, time: Duration) {
        let end = self.network.now() + time;
        while self.network.now() < end {
            self.network.advance(TICK);
            for machine in self
                .machines
                .iter_mut()
                .filter(|machine| !machine.is_frozen)
            {
                machine.frame(self.network.now());
            }
        }
    }

    /// Runs for long enough that all that was said has been answered.
    fn settle(&mut self) {
        self.run(ms(150));
    }
}

impl std::ops::Index<usize> for Party {
    type Output = Machine;

    fn index(&self, place: usize) -> &Machine {
        &self.machines[place]
    }
}

impl std::ops::IndexMut<usize> for Party {
    fn index_mut(&mut self, place: usize) -> &mut Machine {
        &mut self.machines[place]
    }
}

/// A command that only this machine gives.
fn walk(machine: usize) -> CommandBytes {
    [machine as u8 + 1, 0, 0, 0, 0, 0]
}

fn walking(machine: usize) -> SeatInRow {
    SeatInRow::Playing(walk(machine))
}

/// The messages that have come on a bare socket.
fn read_all(socket: &mut dyn Socket) -> Vec<FromRelay> {
    let mut messages = Vec::new();
    while let Received::Message(bytes) = socket.receive() {
        messages.push(decode(&bytes).unwrap());
    }
    messages
}

/// A member of the party's room that sends whatever a test wants.
fn raw_member(party: &mut Party) -> Box<dyn Socket> {
    let code = party[0].client.invitation().unwrap().code;
    let mut socket = party
        .network
        .line(Conditions::default())
        .dial(Loopback::ADDRESS);
    socket.send(&encode(&ToRelay::Hello(hello(Some(code)))));
    party.settle();
    socket
}
