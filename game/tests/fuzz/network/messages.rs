//! Sound and damaged messages in any order, to a relay's rooms and to a client, and damaged invitations.

use std::{collections::VecDeque, time::Duration};

use arcade::net::*;
use proptest::{prelude::*, strategy::Union, test_runner::TestRunner};

use crate::{
    fuzz::with_fresh_seeds,
    support::{mutations, seeded},
};

const STAMP: Stamp = Stamp {
    match_number: 1,
    tick: 2,
};
const CONNECTIONS: usize = 4;

/// Which of the connections speaks, after how many milliseconds, and its bytes.
type Step = (usize, u64, Vec<u8>);

/// The code of the first room of a relay whose random bytes count up from 0, a call at a time.
fn code() -> RoomCode {
    RoomCode::from_random([1; 12])
}

fn hello(name: &str, room: Option<RoomCode>, ticket: Option<Ticket>) -> ToRelay {
    ToRelay::Hello(Hello {
        protocol: PROTOCOL,
        version: "1".into(),
        name: name.into(),
        room,
        ticket,
        seats: 1,
        next_row: ticket.map(|_| STAMP),
    })
}

fn chunk() -> Chunk {
    Chunk {
        transfer: TransferId(1),
        total: 3,
        bytes: vec![1, 2, 3],
    }
}

fn to_relay() -> Vec<Vec<u8>> {
    let messages = [
        hello("Opener", None, None),
        hello("Guest", Some(code()), None),
        hello("Back", Some(code()), Some(Ticket([0; 16]))),
        ToRelay::Commands {
            stamp: STAMP,
            seats: [Some([1; 6]); SEATS],
        },
        ToRelay::Ping {
            sent_at_ms: 1,
            round_trip_ms: 1,
        },
        ToRelay::WantSeats(2),
        ToRelay::FreeSeat(1),
        ToRelay::Away(Absence::default()),
        ToRelay::Hash {
            stamp: STAMP,
            hash: 1,
        },
        ToRelay::AskForHandover,
        ToRelay::Chunk(chunk()),
        ToRelay::GotChunk(TransferId(1)),
        ToRelay::Leave,
        ToRelay::Describe(vec![1]),
        ToRelay::Begin,
        ToRelay::Remove(MemberId(2)),
    ];
    messages.iter().map(encode).collect()
}

/// The first three take a client into a match.
fn from_relay() -> Vec<Vec<u8>> {
    let id = MemberId(1);
    let member = Member {
        id,
        name: "A".into(),
        seats: vec![0, 1],
        ..Member::default()
    };
    let messages = [
        FromRelay::Welcome {
            member: id,
            ticket: Ticket([0; 16]),
            room: code(),
        },
        FromRelay::Roster(Roster {
            members: vec![member],
            host: id,
            about: vec![1],
        }),
        FromRelay::Begun {
            match_number: 1,
            by: id,
        },
        FromRelay::Row {
            stamp: STAMP,
            row: [SeatInRow::Playing([1; 6]); SEATS],
        },
        FromRelay::Pong {
            sent_at_ms: 1,
            clock: ClockReading::default(),
        },
        FromRelay::Hash {
            member: id,
            stamp: STAMP,
            hash: 1,
        },
        FromRelay::SendHandover {
            transfer: TransferId(1),
            to: id,
        },
        FromRelay::Chunk(chunk()),
        FromRelay::GotChunk(TransferId(1)),
        FromRelay::StopHandover(TransferId(1)),
        FromRelay::NobodyHasTheMatch,
        FromRelay::Refused(Refusal::TooSlow),
    ];
    messages.iter().map(encode).collect()
}

/// Most messages are left sound, so that the damaged ones meet every state.
fn steps(sound: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<Step>> {
    let damaged = Union::new(sound.clone().into_iter().map(mutations));
    let message = prop_oneof![4 => prop::sample::select(sound), 1 => damaged];
    let wait_ms = prop_oneof![30 => 0..50_u64, 3 => 0..12_000_u64, 1 => 0..700_000_u64];
    prop::collection::vec((0..CONNECTIONS, wait_ms, message), 0..80)
}

/// Besides not panicking, the relay must send only what a client accepts, and end up holding nothing.
fn feed_rooms(steps: Vec<Step>) -> Result<(), TestCaseError> {
    let mut calls = 0..;
    let randomness = move |bytes: &mut [u8]| {
        bytes.fill(calls.next().unwrap_or(0_u32) as u8);
        true
    };
    let mut rooms = Rooms::new(3, Box::new(randomness));
    let mut now = Duration::ZERO;
    let mut connections: Vec<usize> = (0..CONNECTIONS).collect();
    for &id in &connections {
        rooms.connect(id, now);
        rooms.hear(id, &encode(&hello("Guest", (id > 0).then(code), None)), now);
    }
    rooms.hear(0, &encode(&ToRelay::Begin), now);
    prop_assert!(connections.iter().all(|&id| rooms.is_in_a_room(id)));

    for (place, wait_ms, bytes) in steps {
        now += Duration::from_millis(wait_ms);
        rooms.advance(now);
        rooms.hear(connections[place], &bytes, now);
        for output in rooms.take_outputs() {
            match output {
                Output::Send(_, bytes) => check_message(&bytes)?,
                Output::Close(id) => {
                    connections[id % CONNECTIONS] = id + CONNECTIONS;
                    rooms.connect(id + CONNECTIONS, now);
                    if wait_ms % 2 == 0 {
                        rooms.hear(
                            id + CONNECTIONS,
                            &encode(&hello("Guest", Some(code()), None)),
                            now,
                        );
                    }
                }
            }
        }
    }

    for id in connections {
        rooms.disconnect(id, now);
    }
    rooms.advance(now + limits::SEAT_KEPT);
    prop_assert_eq!(rooms.next_due(), None);
    Ok(())
}

fn check_message(bytes: &[u8]) -> Result<(), TestCaseError> {
    match decode(bytes) {
        Some(FromRelay::Roster(roster)) => prop_assert!(roster.is_sound()),
        Some(FromRelay::Row { row, .. }) => {
            prop_assert!(row.iter().any(|seat| matches!(seat, SeatInRow::Playing(_))));
        }
        other => prop_assert!(other.is_some()),
    }
    Ok(())
}

/// A relay that says these things on every connection, one in each poll.
#[derive(Clone)]
struct Script(VecDeque<Received>);

impl Dialer for Script {
    fn dial(&mut self, _: &str) -> Box<dyn Socket> {
        Box::new(self.clone())
    }
}

impl Socket for Script {
    fn send(&mut self, _: &[u8]) {}

    fn receive(&mut self) -> Received {
        self.0.pop_front().unwrap_or(Received::Nothing)
    }
}

fn feed_client(steps: Vec<Step>) -> Result<(), TestCaseError> {
    let mut script: VecDeque<_> = from_relay()
        .into_iter()
        .take(3)
        .map(Received::Message)
        .collect();
    for (_, _, bytes) in &steps {
        script.extend([Received::Nothing, Received::Message(bytes.clone())]);
    }
    let mut client = Client::open(Box::new(Script(script)), "ws://a", Introduction::default());
    let mut now = Duration::ZERO;
    for (_, wait_ms, _) in steps {
        now += Duration::from_millis(wait_ms);
        for event in client.poll(now) {
            if let Event::HandoverWanted { transfer, .. } = event {
                client.send_handover(transfer, vec![0; 9000]);
            }
        }
        client.ask_for_handover();
        prop_assert!(client.seats().iter().all(|&seat| usize::from(seat) < SEATS));
        prop_assert!(
            client
                .invitation()
                .is_none_or(|it| it.to_string().is_ascii())
        );
    }
    Ok(())
}

type Case = (Vec<Step>, Vec<Step>, Vec<u8>);

fn cases() -> impl Strategy<Value = Case> {
    let invitation = b"https://a.test/#join=wss://b.test:1/0123456789AB".to_vec();
    (
        steps(to_relay()),
        steps(from_relay()),
        mutations(invitation),
    )
}

fn feed_all((to_relay, from_relay, invitation): Case) -> Result<(), TestCaseError> {
    if let Some(read) = Invitation::parse(&String::from_utf8_lossy(&invitation)) {
        prop_assert_eq!(Invitation::parse(&read.to_string()), Some(read));
    }
    feed_rooms(to_relay)?;
    feed_client(from_relay)
}

#[test]
fn no_message_harms_a_relay_or_a_client() {
    TestRunner::new(seeded(1000))
        .run(&cases(), feed_all)
        .unwrap();
}

#[test]
#[ignore = "`cargo xtask fuzz` runs it"]
fn nor_does_any_with_fresh_seeds() {
    with_fresh_seeds("messages", &cases(), feed_all);
}
