//! What a room's run leaves in each player's history.

use arcade::internals::app::runs::continuing;

use super::*;
use crate::support::{copy_scene, edit_scene, set_all};

const ARENA: &str = "data/rat_rumble/arena.rgs";

/// The host's own data, with a guest who has the shipped data.
fn on_hosts_data(files: arcade::DataFiles, game: &str, level: Option<&str>) -> Friends {
    let mut friends = Friends::on_lines_of(NEAR);
    friends.host(Rig::open(files, Memory::default(), Launch::default()));
    friends.choose(game, level, false);
    friends.join(newcomer(), false);
    friends.start();
    friends[GUEST].down(KeyD);
    friends.frames(30);
    friends[GUEST].up(KeyD);
    friends
}

/// Fails unless the newest run, opened in a later sitting, goes on with only this seat.
#[track_caller]
pub fn assert_continues_alone(rig: &Rig, number: u8) {
    let record = rig.newest_run();
    rig.assert_verifies(&record);
    let mut later = Rig::launcher(&rig.storage);
    let arcade = &mut later.arcade;
    assert!(continuing::reopen(
        &mut arcade.runs,
        &record,
        &mut arcade.services
    ));
    later.frames(1);
    later.click(Action::Resume, "", 0);
    later.until(600, |rig| rig.state().tick > record.tick + 10);
    assert_eq!(Vec::from(later.run().seats().taken()), [seat(number)]);
}

#[test]
fn when_the_relay_is_killed_each_goes_on_alone_from_the_last_confirmed_tick() {
    let mut friends = starter(FAR);
    friends[GUEST].down(KeyD);
    friends.frames(60);
    friends.network.kill_relay();
    let is_out = |rig: &Rig| rig.arcade.services.rooms.fault.is_some();
    friends.until(|friends| friends.rigs.iter().all(is_out));

    for (rig, number) in friends.rigs.iter_mut().zip([1, 2]) {
        assert_eq!(rig.state().tick, rig.newest_run().tick);
        assert_continues_alone(rig, number);

        let lost_at = rig.state().tick;
        rig.arcade.runs.set_paused(false, &mut rig.arcade.services);
        rig.until(600, |rig| rig.state().tick > lost_at + 70);
        rig.tap(Escape);
        assert_eq!(Vec::from(rig.run().seats().taken()), [seat(number)]);
        rig.assert_verifies(&rig.newest_run());
    }
}

#[test]
fn a_run_on_the_shipped_level_sets_the_partys_best_for_those_who_play_and_not_for_a_watcher() {
    let mut friends = on_hosts_data(support::files(), "rat-rumble", None);
    let watcher = friends.join(newcomer(), true);
    friends.until_playing();
    friends[watcher].assert_hides("PRACTICE");
    for rig in &mut friends.rigs {
        rig.leave_room();
    }

    for player in [HOST, GUEST] {
        let record = friends[player].newest_run();
        assert!(record.counts());
        assert_eq!(record.party.players, 2);
    }
    assert!(friends[watcher].history().all().all(|it| !it.counts()));
}

#[test]
fn a_late_joiner_gets_no_best_for_what_the_host_reached_alone() {
    let mut friends = Friends::playing("rat-rumble", 1, NEAR, &[]);
    friends[HOST].down(KeyD);
    friends.join(newcomer(), false);
    friends.until_playing();
    friends[GUEST].leave_room();

    let counted = friends[GUEST].history().all().filter(|it| it.counts());
    let parties: Vec<_> = counted.map(|it| it.party.players).collect();
    assert_eq!(parties, [2]);
}

#[test]
fn a_guest_plays_the_hosts_own_tuning_and_can_continue_it_but_sets_no_best() {
    let mut files = support::files();
    edit_scene(&mut files, ARENA, |graph| {
        set_all(graph, &["Rules.arena_radius=5"])
    });
    let mut friends = on_hosts_data(files, "rat-rumble", None);
    friends[GUEST].assert_shows("sets no best");
    friends.assert_agree();

    friends[GUEST].leave_room();
    assert_eq!(friends[GUEST].newest_run().purpose.kind, RunKind::Practice);
    assert_continues_alone(&friends[GUEST], 2);
}

#[test]
fn the_same_holds_for_a_level_that_the_guest_lacks() {
    let mut files = support::files();
    copy_scene(&mut files, ARENA, "data/rat_rumble/pit.rgs", |graph| {
        set_all(graph, &["Rules.arena_radius=5"]);
    });
    let mut friends = on_hosts_data(files, "rat-rumble", Some("pit"));
    friends.frames(120);
    friends[GUEST].assert_hides("disagreed");
    friends[GUEST].leave_room();
    assert!(!friends[GUEST].newest_run().counts());
    assert_continues_alone(&friends[GUEST], 2);
}

#[test]
fn the_hosts_unlocks_are_on_offer_and_each_player_keeps_what_the_run_finds_once() {
    let mut friends = Friends::on_lines_of(NEAR);
    let profile = br#"{"version": 1, "found": {"survivors": ["Witch"]}}"#;
    friends.host(Rig::launcher(&Memory::holding("profile.json", profile)));
    friends.choose("survivors", None, false);
    friends.join(newcomer(), false);
    friends.start();
    let hosts = friends[HOST].history().found("survivors").to_vec();
    assert_eq!(friends[GUEST].run().setup.found.as_ref().unwrap().len(), 1);

    for rig in &mut friends.rigs {
        rig.hand_to_bot(Skill::Expert);
    }
    let has_found = |rig: &Rig| rig.listed_runs().iter().any(|it| !it.finds.is_empty());
    friends.until(|friends| friends.rigs.iter().all(has_found));
    let confirmed = friends[GUEST].arcade.runs.confirmed().unwrap();
    let mut finds = confirmed.rules().finds().to_vec();
    finds.retain(|find| !hosts.contains(find));
    assert_eq!(friends[GUEST].newest_run().finds, finds);
    assert_eq!(friends[GUEST].listed_runs().len(), 1);
}

#[test]
fn a_link_that_is_shared_from_a_room_has_a_replay_that_verifies() {
    let mut friends = starter(FAR);
    friends[GUEST].down(KeyD);
    friends.frames(30);
    let runs = &friends[GUEST].arcade.runs;
    let challenge = arcade::internals::app::records::Challenge::of(runs).unwrap();
    let state = friends[GUEST].verify(&challenge.replay.to_bytes().unwrap());
    assert_eq!(state.tick, friends[GUEST].confirmed_tick());
    assert!(state.tick < friends[GUEST].state().tick);
}

#[test]
fn time_that_is_spent_over_cards_is_no_part_of_a_result() {
    let mut friends = Friends::playing("survivors", 1, NEAR, &["Rules.xp_base=1"]);
    friends.until(|friends| friends[HOST].state().phase == Phase::Choosing);
    let record = |rig: &Rig| Record::of(rig.run(), rig.purpose(), false);
    let before = record(&friends[HOST]);
    friends.frames(5 * 60);

    let after = record(&friends[HOST]);
    assert!(after.tick > before.tick + 4 * 60);
    assert_eq!(after.timed_ticks(), before.timed_ticks());
    assert_eq!(after.result(), before.result());
}
