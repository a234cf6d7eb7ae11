//! What a room's run says of the others, and the way back to the room's page.

use fyrox::keyboard::KeyCode::*;

use super::*;

#[test]
fn the_strip_shows_only_while_someone_is_away() {
    let mut friends = Friends::in_match(&["Ben"]);
    let has_strip = |rig: &Rig| rig.arcade.overlay.presence.is_shown;
    assert!(!has_strip(&friends[HOST]));

    friends[GUEST].tap(Escape);
    friends[GUEST].assert_shows("The run goes on while you are paused");
    friends.until_shown(HOST, "Away");
    friends[HOST].assert_shows("Ben");

    friends[GUEST].tap(Enter);
    friends.until(|friends| !has_strip(&friends[HOST]));
}

#[test]
fn a_lost_connection_is_said_until_it_is_back() {
    let mut friends = Friends::in_match(&["Ben"]);
    friends.lines[GUEST].cut();
    friends.until_shown(GUEST, "Reconnecting");
    friends.lines[GUEST].mend();
    friends.until(|friends| !friends[GUEST].shows("Reconnecting"));
    assert!(friends[GUEST].is_in_a_room());
}

#[test]
fn a_late_watcher_sees_the_run_and_is_told_that_they_are_watching() {
    let mut friends = Friends::in_match(&[]);
    friends.follow_link("Ben", Action::WatchRoom);
    friends.until_shown(GUEST, "You are watching");
    assert_eq!(friends[GUEST].page(), None);
}

#[test]
fn a_late_joiner_keeps_the_run_although_nobody_has_touched_it_since() {
    let mut friends = Friends::in_match(&[]);
    friends.frames(60);
    friends.follow_link("Ben", Action::JoinRoom);
    friends.until_playing();
    friends.frames(60);
    friends.network.stop_relay();
    friends.until_shown(GUEST, "its host or relay has stopped");

    let saves = &mut friends[GUEST].arcade.services.saves;
    saves.finish();
    let record = saves.history.runs()[0].clone();
    friends[GUEST].assert_verifies(&record);
}

#[test]
fn the_others_are_told_whose_cards_are_on_offer() {
    let mut friends = Friends::playing("survivors", 2, 0, &["Rules.free_cards=3"]);
    friends.until(|friends| friends.rigs.iter().any(|rig| rig.shows(" is choosing")));
    let seat = friends[HOST]
        .arcade
        .runs
        .session
        .as_ref()
        .unwrap()
        .chooser();
    let chooser = seat.index();
    let name = friends[HOST].room().members[chooser].name.clone();
    friends.until_shown(1 - chooser, &format!("{name} is choosing"));
    friends[chooser].assert_hides(&format!("{name} is choosing"));
    friends.until_shown(chooser, "A card is chosen in");
}

#[test]
fn the_room_opens_from_the_pause_card_to_invite_and_remove_and_enter_restarts_nothing() {
    let mut friends = Friends::in_match(&["Ben"]);
    friends[HOST].open_room_page();
    assert_eq!(friends[HOST].focus(), Action::Back);
    friends[HOST].assert_shows("The run goes on");
    assert!(friends[HOST].copy_invitation().contains("#join="));

    friends[HOST].click(Action::RemoveMember, "", 1);
    friends.until_shown(GUEST, "The host has removed you");
    friends[HOST].tap(Escape);
    assert_eq!(friends[HOST].page(), Some(Page::Seats));
    assert!(friends[HOST].is_in_a_room());
}

#[test]
fn leaving_in_mid_run_leads_to_the_launcher() {
    let mut friends = Friends::in_match(&["Ben"]);
    friends[GUEST].open_room_page();
    friends[GUEST].click(Action::LeaveRoom, "", 0);
    friends[GUEST].click(Action::ConfirmLeave, "", 0);
    assert_eq!(friends[GUEST].page(), Some(Page::Launcher));
    friends.until(|friends| friends[HOST].room().members.len() == 1);
}
