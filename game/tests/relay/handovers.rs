//! Passing a match from one member to another.

use super::*;

fn bytes(length: usize, seed: u8) -> Vec<u8> {
    (0..length)
        .map(|place| (place % 251) as u8 ^ seed)
        .collect()
}

fn received(machine: &Machine) -> Option<&[u8]> {
    machine.events.iter().find_map(|event| match event {
        Event::Handover(bytes) => Some(&bytes[..]),
        _ => None,
    })
}

fn chunk(transfer: TransferId) -> Vec<u8> {
    let bytes = vec![0; limits::CHUNK_BYTES];
    encode(&ToRelay::Chunk(Chunk {
        transfer,
        total: 1 << 20,
        bytes,
    }))
}

#[test]
fn a_handover_of_any_length_arrives_whole() {
    for length in [0, 1, limits::CHUNK_BYTES, 20_000_001] {
        let mut party = Party::playing(2);
        party[0].handover = Some(bytes(length, 0));
        party[1].client.ask_for_handover();
        party.run(ms(4000));
        assert!(
            received(&party[1]) == Some(&bytes(length, 0)),
            "{length} bytes"
        );
    }
}

#[test]
fn a_large_handover_fills_a_slow_line_and_its_sender_plays_on() {
    let mut party = Party::playing(2);
    party[0].line.set_conditions(Conditions {
        round_trip: ms(50),
        bytes_a_second: Some(250_000),
        ..Conditions::default()
    });
    party[0].handover = Some(bytes(2_000_000, 0));
    party[1].client.ask_for_handover();
    party.run(ms(7000));
    assert!(party[0].client.round_trip().unwrap() < ms(250));
    party.run(ms(3000));

    assert!(received(&party[1]).is_some());
    assert!(party[1].rows.iter().all(|(_, row)| row[0] == walking(0)));
}

#[test]
fn another_member_sends_it_when_the_host_is_frozen() {
    let mut party = Party::playing(3);
    party[0].is_frozen = true;
    party[1].handover = Some(bytes(100, 1));
    party.run(ms(2000));
    party[2].client.ask_for_handover();
    party.settle();
    assert_eq!(received(&party[2]), Some(&bytes(100, 1)[..]));
}

#[test]
fn another_member_sends_it_when_the_host_never_does() {
    let mut party = Party::playing(3);
    party[1].handover = Some(bytes(100, 1));
    party[2].client.ask_for_handover();
    party.run(limits::HANDOVER_PATIENCE + ms(500));
    assert_eq!(received(&party[2]), Some(&bytes(100, 1)[..]));
}

#[test]
fn it_starts_again_from_another_member_when_its_sender_leaves() {
    let mut party = Party::playing(3);
    party[0].handover = Some(bytes(5_000_000, 0));
    party[1].handover = Some(bytes(50_000, 1));
    party[2].client.ask_for_handover();
    party.settle();
    assert!(party[2].client.handover_progress().unwrap().0 > 0);

    party[0].client.leave();
    party.run(ms(2000));
    assert!(received(&party[2]) == Some(&bytes(50_000, 1)));
}

#[test]
fn a_joiner_is_told_when_nobody_has_the_match() {
    let mut party = Party::playing(1);
    let joiner = party.join(introduction("Joiner", 1));
    party[0].client.leave();
    party[joiner].client.ask_for_handover();
    party.settle();
    assert_eq!(party[joiner].events.last(), Some(&Event::NobodyHasTheMatch));
}

#[test]
fn a_member_who_was_not_asked_cannot_send_one() {
    let mut party = Party::playing(2);
    let mut stranger = raw_member(&mut party);
    party[1].client.ask_for_handover();
    party.settle();
    let Some(&Event::HandoverWanted { transfer, .. }) = party[0].events.last() else {
        panic!("the host was not asked");
    };
    stranger.send(&chunk(transfer));
    party.settle();
    assert_eq!(party[1].client.handover_progress(), Some((0, 0)));
}

#[test]
fn a_sender_that_runs_ahead_of_its_receiver_is_cut_off() {
    let mut party = Party::of(1);
    let mut sender = raw_member(&mut party);
    party[0].client.begin();
    party.settle();
    let stamp = Stamp {
        match_number: 1,
        tick: 0,
    };
    sender.send(&encode(&ToRelay::Hash { stamp, hash: 0 }));
    party[0].client.ask_for_handover();
    party.settle();
    let Some(&FromRelay::SendHandover { transfer, .. }) = read_all(&mut *sender).last() else {
        panic!("it was not asked");
    };

    for _ in 0..=limits::CHUNKS_IN_FLIGHT {
        sender.send(&chunk(transfer));
    }
    party.settle();
    assert_eq!(
        read_all(&mut *sender).last(),
        Some(&FromRelay::Refused(Refusal::Damaged))
    );
    assert_eq!(*party[0].client.status(), Status::Connected);
}
