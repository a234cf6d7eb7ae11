//! Hosting, joining, choosing what to play, and leaving.

use arcade::DataFiles;
use fyrox::{gui::image::Image, keyboard::KeyCode::*};

use super::*;

#[test]
fn a_link_says_where_it_leads_and_connects_only_once_join_is_pressed() {
    let mut friends = Friends::in_lobby(&[]);
    let link = friends[HOST].copy_invitation();
    friends.plug_in(player("Ben"));
    friends[GUEST].paste(&format!("Come and play: {link}, now!"));
    friends.frames(60);
    friends[GUEST].assert_shows("192.168.1.20, port 7777");
    assert!(!friends[GUEST].is_in_a_room());
    friends[HOST].assert_hides("Ben");

    friends[GUEST].tap(Enter);
    friends.until_shown(HOST, "Ben");
    friends.until_shown(GUEST, "Ada’s room");
    friends[GUEST].assert_shows("Waiting for the host to start.");
}

#[test]
fn the_list_has_each_players_name_role_and_delay_and_the_open_seats() {
    let mut friends = Friends::in_lobby(&["Ben"]);
    friends.follow_link("Cy", Action::WatchRoom);
    friends.frames(180);

    let delay = friends[GUEST].room().members[HOST].delay_ms;
    assert!((24..=80).contains(&delay), "{delay}");
    friends[GUEST].assert_shows(&format!("Host • {delay} ms"));
    friends[GUEST].assert_shows("You • ");
    friends[GUEST].assert_shows("Watching • ");
    let texts = friends[GUEST].texts();
    assert_eq!(texts.iter().filter(|it| *it == "Open seat").count(), 2);
}

#[test]
fn only_the_host_has_buttons_to_choose_start_and_remove() {
    let friends = Friends::in_lobby(&["Ben"]);
    for (action, row) in [
        (Action::NextLevel, 0),
        (Action::StartMatch, 0),
        (Action::RemoveMember, 1),
    ] {
        assert!(
            friends[HOST].button(action, "", row).is_some(),
            "{action:?}"
        );
        assert!(
            friends[GUEST].button(action, "", row).is_none(),
            "{action:?}"
        );
    }
    assert!(friends[HOST].button(Action::RemoveMember, "", 0).is_none());
}

#[test]
fn the_host_steps_through_the_levels_and_starts_versus_for_everyone() {
    let mut friends = Friends::in_lobby(&["Ben"]);
    friends[GUEST].assert_shows("Rat Rumble");
    friends[HOST].click(Action::NextLevel, "", 0);
    friends.until_shown(GUEST, "Versus");
    friends[HOST].click(Action::NextLevel, "", 0);
    friends.until_shown(GUEST, "Crowd Dash");
    friends[GUEST].assert_hides("Versus");

    friends[HOST].click(Action::PreviousLevel, "", 0);
    friends[HOST].click(Action::StartMatch, "", 0);
    friends.until_playing();
    assert!(friends[GUEST].run().setup.versus);
    assert_eq!(friends[GUEST].page(), None);
}

#[test]
fn a_pad_alone_hosts_and_starts() {
    let mut friends = Friends::with_desktop(player("Ada"), true);
    for button in ["Down", "A", "A"] {
        friends[HOST].tap_pad(button);
    }
    friends.until_shown(HOST, "YOUR ROOM");
    friends[HOST].tap_pad("A");
    friends.until_playing();
}

#[test]
fn hosting_from_the_players_page_offers_the_level_on_screen() {
    let rig = Rig::ranked("crowd-dash", &Memory::default());
    let mut friends = Friends::with_desktop(rig, true);
    friends[HOST].open_room_page();
    friends[HOST].click(Action::HostNearby, "", 0);
    friends.until_shown(HOST, "YOUR ROOM");
    friends[HOST].assert_shows("Crowd Dash");
}

#[test]
fn a_program_with_no_site_says_so_and_shows_no_code() {
    let mut friends = Friends::with_desktop(player("Ada"), false);
    friends[HOST].click(Action::Open, "online", 0);
    friends[HOST].assert_shows("only friends with the desktop game");
    friends[HOST].click(Action::HostNearby, "", 0);
    friends.until_shown(HOST, "ws://192.168.1.20:7777/");
    friends[HOST].assert_hides("scan");
}

#[test]
fn hosting_over_the_internet_is_offered_only_if_the_data_names_a_relay() {
    let mut friends = Friends::on_lines_of(0);
    friends.plug_in(player("Ada"));
    friends[HOST].click(Action::Open, "online", 0);
    assert!(friends[HOST].button(Action::HostByRelay, "", 0).is_none());
    assert!(friends[HOST].button(Action::HostNearby, "", 0).is_none());
    friends[HOST].assert_shows("To host, open the desktop game.");

    friends[HOST].arcade.services.launcher.relay = "wss://relay.test".into();
    friends[HOST].tap(KeyZ);
    friends[HOST].click(Action::HostByRelay, "", 0);
    friends.until_shown(HOST, "wss://relay.test/");
}

#[test]
fn the_code_has_a_texel_for_each_pixel_whole_squares_and_a_margin_of_four() {
    let friends = Friends::in_lobby(&[]);
    let images = friends[HOST].shown::<Image>();
    let code = images.iter().find(|it| it.name() == "QR code").unwrap();
    let picture = code.texture.as_ref().unwrap().data_ref();
    let side = picture.kind().rectangle_size().unwrap().x as usize;
    assert_eq!(side as f32, code.screen_bounds().w().round());

    // The code's top left corner is a dark bar of seven squares.
    let is_dark = Vec::from_iter(picture.data().chunks(4).map(|texel| texel[0] == 0));
    let corner = is_dark.iter().position(|it| *it).unwrap();
    let bar = is_dark[corner..].iter().take_while(|it| **it).count();
    assert_eq!(bar % 7, 0);
    assert!(bar / 7 >= 4, "{bar}");
    assert!(corner % side >= 4 * bar / 7, "{corner}");
}

#[test]
fn a_watcher_can_take_a_seat_and_give_it_up() {
    let mut friends = Friends::in_lobby(&[]);
    friends.follow_link("Ben", Action::WatchRoom);
    friends[HOST].assert_shows("Watching");
    friends[GUEST].click(Action::SwitchWatching, "", 0);
    friends.until(|friends| !friends[HOST].shows("Watching"));
    friends.frames(40);
    friends[GUEST].click(Action::SwitchWatching, "", 0);
    friends.until_shown(HOST, "Watching");
}

#[test]
fn escape_asks_before_it_closes_a_room_with_others_in_it() {
    let mut friends = Friends::in_lobby(&["Ben"]);
    let host = &mut friends[HOST];
    host.tap(Escape);
    host.assert_shows("it closes for everyone");
    host.tap(Enter);
    assert!(host.is_in_a_room());

    host.tap(Escape);
    host.click(Action::ConfirmLeave, "", 0);
    assert!(!host.is_in_a_room());
    assert_eq!(host.page(), Some(Page::Online));
}

#[test]
fn the_data_of_an_earlier_release_gains_the_lobby_and_a_button_for_it() {
    let released = DataFiles::from_zip(&support::sample("data-v2.zip")).unwrap();
    let rig = Rig::open(released, Memory::default(), Launch::default());
    let mut friends = Friends::with_desktop(rig, true);
    friends[HOST].assert_shows("Play online");
    friends[HOST].click(Action::Open, "online", 0);
    friends[HOST].click(Action::HostNearby, "", 0);
    friends.until_shown(HOST, "You • Host");
}

#[test]
fn a_relay_that_is_no_websocket_address_is_a_fault_of_the_data() {
    let mut files = support::files();
    support::edit_scene(&mut files, "data/shell/launcher.rgs", |graph| {
        support::set_all(graph, &["Launcher.relay=https://relay.test"]);
    });
    let error = support::load_playable(files).err().unwrap();
    assert!(
        format!("{error:#}").contains("it must begin with wss://"),
        "{error:#}"
    );
}
