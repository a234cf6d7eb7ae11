//! Each thing that can go wrong has one line, which says what to try.

use arcade::{
    internals::app::room::RoomFault,
    net::{Ending, Refusal},
};
use fyrox::keyboard::KeyCode::*;

use super::*;

/// Someone who has pressed Join on `INVITATION`, from a page at this address.
fn joining_from(page: &str, has_relay: bool) -> Friends {
    let mut friends = Friends::on_lines_of(10);
    friends.plug_in(player("Ben"));
    if !has_relay {
        friends.network.kill_relay();
    }
    friends[0].arcade.services.address = page.into();
    friends[0].paste(INVITATION);
    friends[0].click(Action::JoinRoom, "", 0);
    friends
}

#[test]
fn a_room_that_is_not_there_is_said_and_join_can_be_pressed_again() {
    let mut friends = joining_from("", true);
    friends[0].assert_shows("Connecting to 192.168.1.20");
    friends.until_shown(0, "There is no such room");
    assert_eq!(friends[0].focus(), Action::JoinRoom);

    friends[0].tap(Enter);
    friends[0].assert_hides("There is no such room");
    friends.until_shown(0, "There is no such room");
}

#[test]
fn a_relay_out_of_reach_is_named_with_a_hint_about_the_firewall() {
    let mut friends = joining_from("", false);
    friends.until_shown(0, "Cannot reach 192.168.1.20, port 7777");
    friends[0].assert_shows("firewall");
}

#[test]
fn an_https_page_says_why_it_cannot_reach_a_plain_relay() {
    let mut friends = joining_from("https://games.test/", false);
    friends.until_shown(0, "This https page may not connect to 192.168.1.20");
}

#[test]
fn another_version_is_refused_with_both_named() {
    let mut rig = player("Ben");
    let refusal = Refusal::OtherVersion {
        theirs: "0.9\n{yours}".into(),
        yours: "1.2".into(),
    };
    rig.arcade.services.rooms.fault = Some(RoomFault::Net(Ending::Refused(refusal)));
    rig.tap(KeyZ);
    rig.assert_shows("The room has version 0.9{yours}, and you have 1.2.");
}

#[test]
fn a_player_whom_the_host_removes_is_told() {
    let mut friends = Friends::in_lobby(&["Ben", "Cy"]);
    friends[HOST].click(Action::RemoveMember, "", 1);
    friends.until_shown(GUEST, "The host has removed you");
    friends.frames(10);
    friends[HOST].assert_hides("Ben");
    friends[HOST].assert_shows("Cy");
}

#[test]
fn a_fifth_player_is_told_why_they_are_watching() {
    let friends = Friends::in_lobby(&["Ben", "Cy", "Di", "Ed"]);
    friends[4].assert_shows("All the seats are taken");
    friends[3].assert_hides("All the seats are taken");
}

#[test]
fn a_relay_that_stops_in_play_is_said_over_the_run_which_waits() {
    let mut friends = Friends::in_match(&["Ben"]);
    friends.network.stop_relay();
    friends.until_shown(GUEST, "its host or relay has stopped");
    assert_eq!(friends[GUEST].page(), None);
    assert_eq!(friends[GUEST].focus(), Action::Resume);
}

#[test]
fn a_text_that_is_no_invitation_is_said_and_cannot_be_joined() {
    let mut rig = player("Ben");
    rig.paste(&INVITATION[..INVITATION.len() - 1]);
    rig.assert_shows("That is not a whole invitation");
    assert!(rig.button(Action::JoinRoom, "", 0).is_none());
}
