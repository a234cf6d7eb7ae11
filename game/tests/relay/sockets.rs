//! A real relay on 127.0.0.1. Each kind of bad peer loses its own connection, and a match beside it goes on.

use std::{
    io::{Read, Write},
    net::{Ipv4Addr, TcpStream},
    thread,
    time::Instant,
};

use tungstenite::{Message, WebSocket};

use super::*;

pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn connect(relay: &LocalRelay) -> TcpStream {
    let stream = TcpStream::connect(relay.own_address().trim_start_matches("ws://")).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// A relay in whose room one honest player is playing.
struct Table {
    relay: LocalRelay,
    host: Client,
    started: Instant,
    next_tick: u32,
}

impl Table {
    fn new() -> Self {
        let relay = LocalRelay::start_on(Ipv4Addr::LOCALHOST.into(), None).unwrap();
        let who = introduction("Host", 1);
        let mut host = Client::open(Box::new(DesktopDialer), &relay.own_address(), who);
        host.begin();
        let mut table = Self {
            relay,
            host,
            started: Instant::now(),
            next_tick: 0,
        };
        table.plays_on();
        table
    }

    fn play_until(&mut self, mut is_done: impl FnMut(&mut Self, &[Event]) -> bool) {
        loop {
            assert!(self.started.elapsed() < PATIENCE, "it never happened");
            let events = self.host.poll(self.started.elapsed());
            for event in &events {
                if let Event::Row { stamp, .. } = event {
                    assert_eq!(stamp.tick, self.next_tick);
                    self.next_tick += 1;
                }
            }
            let stamp = Stamp {
                match_number: 1,
                tick: self.next_tick,
            };
            self.host.send_commands(stamp, [Some(walk(0)); SEATS]);
            if is_done(self, &events) {
                return;
            }
            thread::sleep(ms(10));
        }
    }

    fn plays_on(&mut self) {
        let goal = self.next_tick + 5;
        self.play_until(|table, _| table.next_tick > goal);
    }

    fn websocket(&self) -> WebSocket<TcpStream> {
        let url = format!("{}/", self.relay.own_address());
        tungstenite::client(url, connect(&self.relay)).unwrap().0
    }

    fn greet(&self, room: Option<RoomCode>) -> WebSocket<TcpStream> {
        let mut socket = self.websocket();
        socket
            .send(Message::binary(encode(&ToRelay::Hello(hello(room)))))
            .unwrap();
        socket
    }

    fn member(&self) -> WebSocket<TcpStream> {
        self.greet(Some(self.host.invitation().unwrap().code))
    }

    #[track_caller]
    fn refuses(&mut self, mut socket: WebSocket<TcpStream>, refusal: Refusal) {
        let mut last = None;
        while let Ok(message) = socket.read() {
            assert!(self.started.elapsed() < PATIENCE, "it was never closed");
            if let Message::Binary(bytes) = message {
                last = decode(&bytes);
            }
        }
        assert_eq!(last, Some(FromRelay::Refused(refusal)));
        self.plays_on();
    }
}

#[test]
fn a_large_handover_crosses_real_sockets() {
    let mut table = Table::new();
    let invitation = table
        .relay
        .invitation(table.host.invitation().unwrap().code);
    let mut guest = Client::join(
        Box::new(DesktopDialer),
        &invitation,
        introduction("Guest", 1),
    );
    let pack: Vec<u8> = (0..3_000_000).map(|place| (place % 251) as u8).collect();
    let mut received = None;
    table.play_until(|table, events| {
        for event in events {
            if let Event::HandoverWanted { transfer, .. } = event {
                table.host.send_handover(*transfer, pack.clone());
            }
        }
        for event in guest.poll(table.started.elapsed()) {
            match event {
                Event::Begun { .. } => guest.ask_for_handover(),
                Event::Handover(bytes) => received = Some(bytes),
                _ => {}
            }
        }
        received.is_some()
    });
    assert!(received == Some(pack));

    guest.leave();
    table.play_until(|table, _| table.host.roster().members.len() == 1);
}

#[test]
fn a_wrong_code_is_refused() {
    let mut table = Table::new();
    table.refuses(table.greet(Some(unknown_code())), Refusal::NoSuchRoom);
}

#[test]
fn a_desktops_relay_has_one_room() {
    let mut table = Table::new();
    table.refuses(table.greet(None), Refusal::RelayFull);
}

#[test]
fn an_oversized_message_is_refused_by_its_header_alone() {
    let mut table = Table::new();
    let mut socket = table.member();
    let header_of_a_terabyte = [0x82, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 1, 2, 3, 4];
    socket.get_mut().write_all(&header_of_a_terabyte).unwrap();
    table.refuses(socket, Refusal::TooLarge);
}

#[test]
fn a_message_of_endless_empty_frames_is_refused() {
    let mut table = Table::new();
    let mut socket = table.member();
    socket
        .get_mut()
        .write_all(&[0x02, 0x80, 0, 0, 0, 0])
        .unwrap();
    socket
        .get_mut()
        .write_all(&[0x00, 0x80, 0, 0, 0, 0].repeat(20_000))
        .unwrap();
    table.refuses(socket, Refusal::TooLarge);
}

#[test]
fn a_damaged_message_is_refused() {
    let mut table = Table::new();
    for message in [
        Message::binary(vec![0xff; 9]),
        Message::binary(vec![]),
        Message::text("hello"),
    ] {
        let mut socket = table.member();
        socket.send(message).unwrap();
        table.refuses(socket, Refusal::Damaged);
    }
}

#[test]
fn a_flood_of_either_kind_of_ping_is_refused() {
    let mut table = Table::new();
    let ours = Message::binary(encode(&ToRelay::Ping {
        sent_at_ms: 0,
        round_trip_ms: 0,
    }));
    for ping in [ours, Message::Ping(Default::default())] {
        let mut socket = table.member();
        for _ in 0..20 * limits::MESSAGES_AT_ONCE {
            socket.write(ping.clone()).unwrap();
        }
        socket.flush().unwrap();
        table.refuses(socket, Refusal::TooFast);
    }
}

/// One test holds both, since each waits out a real time limit.
#[test]
fn a_peer_that_never_reads_and_one_that_never_speaks_are_dropped() {
    let mut table = Table::new();
    let mut silent = connect(&table.relay);
    let mut deaf = table.member();
    table.play_until(|table, _| {
        let _ = deaf.send(Message::binary(encode(&ToRelay::WantSeats(1))));
        table
            .host
            .roster()
            .members
            .get(1)
            .is_some_and(|member| !member.is_connected)
    });
    assert_eq!(silent.read(&mut [0]).unwrap(), 0);
    table.plays_on();
}

#[test]
fn a_peer_that_answers_chunks_without_reading_them_is_dropped_before_they_pile_up() {
    let mut table = Table::new();
    let mut deaf = table.member();
    deaf.send(Message::binary(encode(&ToRelay::AskForHandover)))
        .unwrap();
    table.play_until(|table, events| {
        for event in events {
            if let Event::HandoverWanted { transfer, .. } = event {
                table.host.send_handover(*transfer, vec![0; 50_000_000]);
            }
        }
        for _ in 0..2 {
            let _ = deaf.send(Message::binary(encode(&ToRelay::GotChunk(TransferId(1)))));
        }
        table
            .host
            .roster()
            .members
            .get(1)
            .is_some_and(|member| !member.is_connected)
    });
    // Most of this is what the system's own buffers take.
    assert!(table.host.traffic() < 12_000_000);
    table.plays_on();
}

#[test]
fn a_relay_that_is_dropped_tells_its_peers() {
    let Table {
        relay,
        mut host,
        started,
        ..
    } = Table::new();
    drop(relay);
    while !matches!(host.status(), Status::Ended(_)) {
        host.poll(started.elapsed());
        thread::sleep(ms(10));
    }
    assert_eq!(*host.status(), refused(Refusal::Stopping));
}
