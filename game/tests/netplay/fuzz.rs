//! Damaged handovers, from a host that is no peer of ours. Their checksums are mended, so that the damage gets
//! past them. A browser cannot catch a panic, so here even one that is caught counts.

use std::io::{Read, Write};

use arcade::{Snapshot, net::Event, netplay::Handover};
use proptest::{prelude::*, sample::Index, test_runner::TestRunner};

use super::*;
use crate::support::{mutations, seeded};

/// What a panic that was caught is reported as.
const PANICKED: &str = "could not make sense of it";
/// The bytes of a replay's file that come before its packed body.
const REPLAY_START: usize = 12;

/// The handover that a real host gives, with that host's run.
fn handover_of(game: &str) -> (Vec<u8>, Run) {
    let (run, replay) = Run::with_head_start(support::library(), &setup(game, 2), 4).unwrap();
    let mut room = Room::open(GOOD_LINE, &[0]);
    room.begin_with(&run, &replay, None);
    let dialer = Box::new(room.network.line(GOOD_LINE));
    let mut client = Client::join(dialer, &room.invitation, guest("collector", 0));
    loop {
        room.frame();
        for event in client.poll(room.network.now()) {
            match event {
                Event::Begun { .. } => client.ask_for_handover(),
                Event::Handover(bytes) => return (bytes, room.machines[0].run().duplicate()),
                _ => {}
            }
        }
    }
}

fn damaged_replays(original: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let replay = Handover::decode(&original).unwrap().replay;
    let mut body = Vec::new();
    let mut unpacker = flate2::read::GzDecoder::new(&replay[REPLAY_START..]);
    unpacker.read_to_end(&mut body).unwrap();

    mutations(body).prop_map(move |body| {
        let mut handover = Handover::decode(&original).unwrap();
        let start = handover.replay[..REPLAY_START].to_vec();
        let mut packer = flate2::write::GzEncoder::new(start, flate2::Compression::fast());
        packer.write_all(&body).unwrap();
        let file = packer.finish().unwrap();
        handover.replay = &file;
        handover.encode().unwrap()
    })
}

fn damaged_snapshots(original: Vec<u8>, run: Run) -> impl Strategy<Value = Vec<u8>> {
    let edits = prop::collection::vec((any::<Index>(), any::<u8>()), 1..4);
    edits.prop_map(move |edits| {
        let mut handover = Handover::decode(&original).unwrap();
        let mut snapshot = Snapshot::load(handover.snapshot, &run).unwrap();
        let mut bytes: Vec<&mut u8> = snapshot.states_mut().flatten().collect();
        for (place, byte) in edits {
            **place.get_mut(&mut bytes) = byte;
        }
        let stored = snapshot.store(&run).unwrap();
        handover.snapshot = &stored;
        handover.encode().unwrap()
    })
}

/// Its numbers are in its first few bytes.
fn damaged_starts(original: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    mutations(original[..16].to_vec()).prop_map(move |start| [&start, &original[16..]].concat())
}

fn handovers() -> impl Strategy<Value = Vec<u8>> {
    let mut kinds = Vec::new();
    for game in support::all_games() {
        let (original, run) = handover_of(game);
        kinds.push(mutations(original.clone()).boxed());
        kinds.push(damaged_starts(original.clone()).boxed());
        kinds.push(damaged_replays(original.clone()).boxed());
        kinds.push(damaged_snapshots(original, run).boxed());
    }
    prop::strategy::Union::new(kinds)
}

/// Hands this to a peer, and lets that play on for a moment.
fn joiner_given(handover: &[u8]) -> Machine {
    let mut room = Room::open(GOOD_LINE, &[0, 1]);
    let mut host = room.machines.remove(0);
    let host = host.peer.client_mut();
    host.begin();
    for _ in 0..10 * 60 {
        room.frame();
        for event in host.poll(room.network.now()) {
            if let Event::HandoverWanted { transfer, .. } = event {
                host.send_handover(transfer, handover.into());
            }
        }
        let joiner = &room.machines[0];
        if joiner.confirmed.len() >= 40 || !joiner.failures.is_empty() {
            break;
        }
    }
    room.machines.remove(0)
}

fn causes_no_panic(handover: Vec<u8>) -> Result<(), TestCaseError> {
    let failures = joiner_given(&handover).failures;
    prop_assert!(failures.iter().all(|it| !it.contains(PANICKED)));
    Ok(())
}

#[test]
fn a_whole_handover_is_played_and_one_that_is_cut_short_is_refused() {
    let (handover, _) = handover_of("starter");
    assert!(joiner_given(&handover).tick() >= 280);

    let failures = joiner_given(&handover[..handover.len() / 2]).failures;
    assert_eq!(failures, ["cannot play the room's run: it is damaged"]);
}

#[test]
fn no_damaged_handover_panics() {
    let mut runner = TestRunner::new(seeded(40));
    runner.run(&handovers(), causes_no_panic).unwrap();
}

#[test]
#[ignore = "`cargo xtask fuzz` runs it"]
fn nor_does_any_with_fresh_seeds() {
    crate::fuzz::with_fresh_seeds("handovers", &handovers(), causes_no_panic);
}
