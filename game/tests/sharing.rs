//! The link that Share makes, and the page's address.

use std::sync::Arc;

use arcade::{
    DataFiles, Launch, Phase, Replay, Run, Setup,
    internals::{
        app::{Arcade, Platform, Request, records::Challenge, sharing, url},
        sim::{Command, Random, packing},
        ui::Action,
    },
    rules::*,
};
use fyrox::keyboard::KeyCode::*;
use proptest::prelude::*;

use super::support::{self, Heard, Memory, Rig};

const SITE: &str = "https://example.org/arcade/";

/// Survivors under a thumb at full tilt. By turns it holds still for 45 ticks, and sweeps for as long with a
/// tremor of this many radians.
fn steered_by_stick(seconds: u32, tremor: f32) -> Challenge {
    let setup = Setup {
        found: Some(Vec::new()),
        ..Setup::new("survivors")
    };
    let mut run = Run::new(support::library(), &setup).unwrap();
    let mut replay = Replay::of(&run);
    let mut random = Random::default();
    let mut between = |limit: f32| (random.below(2001) as f32 / 1000.0 - 1.0) * limit;

    let mut angle = 0.0;
    let mut turn = 0.0;
    let mut heading: f32 = 0.0;
    for tick in 0..seconds * 60 {
        if (tick / 45).is_multiple_of(2) {
            turn = 0.97 * turn + between(0.008);
            angle += turn;
            heading = angle + between(tremor);
        }
        let mut command = Command::default().walking(Vec2::new(heading.cos(), heading.sin()));
        if run.state().phase == Phase::Choosing {
            command = command.choosing(1);
        }
        run.tick(command);
        replay.record(command, &run);
    }
    Challenge {
        replay: replay.sealed(&run, false),
        score: run.state().score,
        won_at: None,
        day: None,
    }
}

fn followed(text: &str) -> Launch {
    let mut launch = Launch::default();
    let lost_ghost = url::follow(text, &mut launch, support::library()).unwrap();
    assert!(lost_ghost.is_none(), "{lost_ghost:?}");
    launch
}

#[test]
fn a_minute_by_stick_fits_a_chat_with_its_ghost() {
    let challenge = steered_by_stick(56, 0.005);
    let shared = url::challenge(SITE, &challenge, support::library()).unwrap();
    assert!(shared.has_ghost);
    assert!(shared.url.len() <= 2000, "{}", shared.url.len());
    let ghost = followed(&shared.url).ghost.unwrap();
    assert_eq!(ghost.fingerprint(), challenge.replay.fingerprint());
}

#[test]
fn a_ghost_that_does_not_fit_comes_as_a_file_and_the_link_keeps_the_run_the_same() {
    let challenge = steered_by_stick(56, 3.0);
    let mut rig = Rig::launcher(&Memory::default());
    sharing::share(&challenge, &mut rig.arcade.services).unwrap();
    let Some(Request::Copy(text)) = rig.arcade.services.requests.pop() else {
        panic!("nothing was copied");
    };
    rig.frames(1);
    rig.assert_shows("no room for this run’s ghost");

    let file = rig.storage.file("replays/survivors-run.replay").unwrap();
    assert_eq!(Replay::decode(&file).unwrap(), challenge.replay);
    let launch = followed(&text);
    assert!(launch.ghost.is_none());
    assert_eq!(launch.found, Some(Vec::new()));
    assert_eq!(launch.beat, Some(challenge.score));
}

#[test]
fn a_link_with_no_ghost_deals_the_senders_cards_whatever_the_friend_has_unlocked() {
    let challenge = steered_by_stick(56, 3.0);
    let shared = url::challenge(SITE, &challenge, support::library()).unwrap();
    assert!(!shared.has_ghost);

    let veteran =
        r#"{"version": 1, "found": {"survivors": ["Witch"]}, "heroes": {"survivors": "Witch"}}"#;
    let friend = Rig::by_url(&shared.url, &Memory::holding("profile.json", veteran));
    assert_eq!(friend.run().setup, challenge.replay.setup());
}

/// A ghost plays only on the data that it was made on. That is a sample too, so retuning breaks no test.
#[test]
fn the_sample_link_of_format_2_still_gives_its_ghost() {
    let files = DataFiles::from_zip(&support::sample("data-v2.zip")).unwrap();
    let library = support::load_playable(files).unwrap();
    let text = String::from_utf8(support::sample("link-v2-on-data-v2.txt")).unwrap();
    let mut launch = Launch::default();
    let lost_ghost = url::follow(&text, &mut launch, &library).unwrap();
    assert!(lost_ghost.is_none(), "{lost_ghost:?}");

    let (mut run, playback) = launch.ghost.unwrap().open(&library).unwrap();
    playback.finish(&mut run).unwrap();
    assert_eq!(run.ticks(), 900);
    assert_eq!(Some(run.state().score), launch.beat);
}

#[test]
fn a_sample_link_that_was_made_on_other_rules_says_so_and_keeps_its_seed_and_score() {
    let mut files = support::files();
    support::edit_scene(&mut files, "data/survivors/field.rgs", |graph| {
        support::set_all(graph, &["Player.speed=1"]);
    });
    let retuned = support::load_playable(files).unwrap();

    let text = String::from_utf8(support::sample("link-v2.txt")).unwrap();
    let mut launch = Launch::default();
    let lost_ghost = url::follow(&text, &mut launch, &retuned).unwrap();
    assert!(lost_ghost.unwrap().to_string().contains("another version"));
    assert_eq!(launch.seed, Some(1));
    assert_eq!(launch.beat, Some(6));
}

#[test]
fn a_shared_daily_run_is_the_friends_daily_run() {
    let mut challenge = steered_by_stick(1, 0.0);
    challenge.day = Some("2026-03-01".parse().unwrap());
    let shared = url::challenge(SITE, &challenge, support::library()).unwrap();
    assert_eq!(followed(&shared.url).daily, challenge.day);
}

#[test]
fn a_link_at_the_end_of_a_sentence_plays() {
    let with_ghost = url::challenge(SITE, &steered_by_stick(1, 0.0), support::library()).unwrap();
    for end in [".", "!", ").", "\",", "%22", "%3E", "。", "%E3%80%82"] {
        assert_eq!(
            followed(&format!("{SITE}?game=survivors&beat=7{end}")).beat,
            Some(7)
        );
        assert!(
            followed(&format!("{}{end}", with_ghost.url))
                .ghost
                .is_some()
        );
    }
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn any_commands_unpack_as_they_were_packed(
        stretches in prop::collection::vec(
            (prop::array::uniform6(prop_oneof![Just(0), Just(127), Just(129), 120..136_u8, any::<u8>()]), 1..5_usize),
            0..60,
        ),
    ) {
        let mut commands = Vec::new();
        for (bytes, repeats) in stretches {
            commands.extend(std::iter::repeat_n(Command::from_bytes(bytes), repeats));
        }
        prop_assert_eq!(packing::unpack(&packing::pack(&commands), commands.len()), commands);
    }

    #[test]
    fn any_bytes_unpack_as_some_commands(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        prop_assert_eq!(packing::unpack(&bytes, 500).len(), 500);
    }
}

fn page_at(query: &str) -> Rig {
    let address = format!("{SITE}{query}");
    let storage = Memory::default();
    let heard = Heard::default();
    let platform = Platform {
        is_browser: true,
        address: address.clone(),
        ..Platform::desktop(Box::new(heard.clone()), Arc::new(storage.clone()))
    };
    let launch = Launch {
        url: Some(address),
        ..Launch::default()
    };
    let library = support::load_playable(support::files()).unwrap();
    let arcade = Arcade::new(library, platform, launch).unwrap();
    let mut rig = Rig {
        arcade,
        storage,
        heard,
    };
    rig.frames(1);
    rig
}

fn addresses(rig: &Rig) -> Vec<&str> {
    let mut addresses = Vec::new();
    for request in &rig.arcade.services.requests {
        if let Request::Address(query) = request {
            addresses.push(query.as_str());
        }
    }
    addresses
}

#[test]
fn the_address_follows_the_player_out_of_a_linked_run() {
    let mut rig = page_at("?v=3&game=rat-rumble&seed=5");
    rig.tap(KeyR);
    rig.tap(Escape);
    assert!(addresses(&rig).is_empty());

    rig.click(Action::Exit, "", 0);
    rig.click(Action::Play, "", 1);
    assert_eq!(addresses(&rig), ["?v=3", "?game=crowd-dash&v=3"]);
}

#[test]
fn the_address_stays_through_a_race_or_a_daily_run_and_is_cleared_as_it_is_left() {
    for query in ["?game=crowd-dash&seed=5&beat=9", "?game=crowd-dash&daily"] {
        let mut rig = page_at(query);
        rig.tap(Enter);
        rig.until(20_000, |rig| rig.state().phase == Phase::Over);
        rig.frames(60);
        rig.click(Action::Rewind, "", 0);
        rig.settle();
        rig.click(Action::Restart, "", 0);
        assert_eq!(addresses(&rig), [""; 0], "{query}");

        rig.tap(Escape);
        rig.click(Action::Exit, "", 0);
        assert_eq!(addresses(&rig), [""], "{query}");
    }
}

#[test]
fn an_address_that_names_no_run_is_left_alone() {
    let mut rig = page_at("");
    rig.click(Action::Play, "", 1);
    assert!(addresses(&rig).is_empty());
}
