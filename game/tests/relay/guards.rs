//! What a relay refuses.

use super::*;

fn guess(party: &Party) -> Box<dyn Socket> {
    let mut socket = party
        .network
        .line(Conditions::default())
        .dial(Loopback::ADDRESS);
    socket.send(&encode(&ToRelay::Hello(hello(Some(unknown_code())))));
    socket
}

#[test]
fn another_version_is_refused_with_both_named() {
    let mut party = Party::of(1);
    let other = party.join(Introduction {
        version: "2.0".into(),
        ..introduction("Other", 1)
    });
    let refusal = Refusal::OtherVersion {
        theirs: "1.0".into(),
        yours: "2.0".into(),
    };
    assert_eq!(*party[other].client.status(), refused(refusal));
}

/// These bytes are what other releases read and write, so this test must never be changed.
#[test]
fn the_start_of_a_hello_and_the_refusal_of_a_version_keep_their_bytes() {
    let ours = encode(&ToRelay::Hello(hello(None)));
    assert!(ours.starts_with(&[0, PROTOCOL as u8, 3, b'1', b'.', b'0']));

    let refusal = Refusal::OtherVersion {
        theirs: "a".into(),
        yours: "b".into(),
    };
    assert_eq!(encode(&FromRelay::Refused(refusal)), b"\0\0\x01a\x01b");
}

#[test]
fn a_hello_of_a_later_protocol_is_told_both_versions_whatever_else_it_holds() {
    let mut party = Party::of(1);
    let mut socket = party[0].line.dial(Loopback::ADDRESS);
    socket.send(b"\0\x63\x039.9\xff\xff\xff");
    party.settle();
    let [FromRelay::Refused(Refusal::OtherVersion { theirs, yours })] = &read_all(&mut *socket)[..]
    else {
        panic!("it was not refused for its version");
    };
    assert!(theirs.contains(env!("CARGO_PKG_VERSION")));
    assert_eq!(yours, "9.9, protocol 99");
}

#[test]
fn a_wrong_code_is_answered_only_after_a_delay() {
    let mut party = Party::of(1);
    let mut socket = guess(&party);
    party.run(limits::WRONG_CODE_DELAY - ms(100));
    assert_eq!(read_all(&mut *socket), []);
    party.settle();
    assert_eq!(
        read_all(&mut *socket),
        [FromRelay::Refused(Refusal::NoSuchRoom)]
    );
}

#[test]
fn many_wrong_codes_make_a_right_one_wait_as_long_but_keep_nobody_out() {
    let mut party = Party::of(2);
    let _guesses: Vec<_> = (0..200).map(|_| guess(&party)).collect();
    let honest = party.join(introduction("Honest", 1));
    let back = party.join(Introduction {
        ticket: party[1].client.ticket(),
        ..introduction("P1", 1)
    });
    assert_eq!(*party[honest].client.status(), Status::Connecting);
    assert_eq!(*party[back].client.status(), Status::Connected);

    party.run(limits::WRONG_CODE_DELAY);
    assert_eq!(*party[honest].client.status(), Status::Connected);
}

#[test]
fn a_name_is_one_short_line_of_text() {
    let mut party = Party::of(1);
    let code = party[0].client.invitation().unwrap().code;
    let name = format!(" a\n\u{1b}\u{202e}b{}", "é".repeat(1000));
    let mut socket = party[0].line.dial(Loopback::ADDRESS);
    socket.send(&encode(&ToRelay::Hello(Hello {
        name,
        ..hello(Some(code))
    })));
    party.settle();
    let expected = format!("ab{}", "é".repeat(limits::NAME_LETTERS - 2));
    assert_eq!(party[0].client.roster().members[1].name, expected);
}

#[test]
fn a_full_room_refuses_one_more() {
    let mut party = Party::of(limits::MEMBERS);
    let extra = party.join(introduction("Extra", 0));
    assert_eq!(*party[extra].client.status(), refused(Refusal::RoomFull));
}

#[test]
fn a_connection_that_never_says_hello_is_closed_and_the_relay_is_then_idle() {
    let mut rooms = Rooms::new(1, Box::new(|_| true));
    rooms.connect(1, Duration::ZERO);
    rooms.advance(limits::GREETING_PATIENCE);
    assert_eq!(rooms.take_outputs().last(), Some(&Output::Close(1)));
    assert_eq!(rooms.next_due(), None);
}

#[test]
fn a_member_cannot_flood_the_others_with_rosters() {
    let mut party = Party::of(1);
    let mut restless = raw_member(&mut party);
    let before = party[0].client.traffic();
    for turn in 0..900_u32 {
        restless.send(&encode(&ToRelay::WantSeats((turn % 2) as u8)));
    }
    party.settle();
    assert!(party[0].client.traffic() - before < 500);
}
