//! Every screen of the lobby, at the sizes of phones and of a laptop, and under a finger.

use arcade::{
    internals::app::room::RoomFault,
    net::{Ending, Refusal},
};
use fyrox::keyboard::KeyCode::*;

use super::*;
use crate::{
    phones,
    support::layout::{assert_none, faults_at_every_size},
};

const WIDEST_NAME: &str = "WWWWWWWWWWWWWWWWWWWWWWWW";

fn inspect(rig: &mut Rig, name: &str, found: &mut Vec<String>) {
    found.extend(faults_at_every_size(rig, name));
    phones::inspect(rig, name, found);
    rig.tap(KeyZ);
}

#[test]
fn the_ways_in_can_be_read_and_touched_at_every_size() {
    let mut found = Vec::new();
    let mut friends = Friends::with_desktop(player(WIDEST_NAME), true);
    let rig = &mut friends[HOST];
    rig.click(Action::Open, "online", 0);
    inspect(rig, "online", &mut found);

    rig.click(Action::EditName, "", 0);
    inspect(rig, "typing a name", &mut found);
    rig.tap(Escape);

    rig.arcade.services.launcher.relay = "wss://relay.test".into();
    rig.paste(INVITATION);
    rig.click(Action::EditInvitation, "", 0);
    inspect(rig, "typing an invitation", &mut found);
    rig.tap(Escape);

    let refusal = Refusal::OtherVersion {
        theirs: "0.10.0+0123456789abcdef".into(),
        yours: "0.11.0+fedcba9876543210".into(),
    };
    rig.arcade.services.rooms.fault = Some(RoomFault::Net(Ending::Refused(refusal)));
    inspect(rig, "online with a fault", &mut found);

    let mut rig = player("Ben");
    rig.paste(INVITATION);
    inspect(&mut rig, "invited", &mut found);
    assert_none(found);
}

#[test]
fn the_room_can_be_read_and_touched_at_every_size() {
    let mut found = Vec::new();
    let mut friends = Friends::in_lobby(&[]);
    inspect(&mut friends[HOST], "empty room", &mut found);

    for name in ["Ben", WIDEST_NAME, "Di", "Ed"] {
        friends.follow_link(name, Action::JoinRoom);
    }
    friends[HOST].click(Action::NextLevel, "", 0);
    friends.frames(10);
    inspect(&mut friends[HOST], "full room", &mut found);
    inspect(&mut friends[GUEST], "another's room", &mut found);
    inspect(&mut friends[4], "watching a room", &mut found);

    friends[HOST].tap(Escape);
    inspect(&mut friends[HOST], "leaving a room", &mut found);
    assert_none(found);
}

#[test]
fn the_strip_and_the_room_in_mid_run_can_be_read_at_every_size() {
    let mut found = Vec::new();
    let mut friends = Friends::in_match(&["Ben", WIDEST_NAME]);
    friends[2].tap(Escape);
    friends.until_shown(HOST, "Away");
    found.extend(faults_at_every_size(&mut friends[HOST], "someone away"));
    found.extend(faults_at_every_size(&mut friends[2], "paused in a room"));

    friends[HOST].tap(Escape);
    friends[HOST].click(Action::Open, "seats", 0);
    inspect(&mut friends[HOST], "players in a room", &mut found);
    friends[HOST].click(Action::Open, "online", 0);
    inspect(&mut friends[HOST], "room in mid-run", &mut found);
    assert_none(found);
}
