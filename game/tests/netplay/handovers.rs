//! What a joiner is given, whatever its own data says, and how a difference is mended.

use arcade::{DataFiles, Pack};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use game::rat_rumble::rules::RumbleRules;

use super::*;
use crate::support::{copy_scene, edit_scene, script, set_all};

const GAME: &str = "rat-rumble";
const ARENA: &str = "data/rat_rumble/arena.rgs";

fn library_of(files: DataFiles) -> Library {
    support::load_without_pictures(files).unwrap()
}

fn files_with_a_pit() -> DataFiles {
    let mut files = support::files();
    copy_scene(&mut files, ARENA, "data/rat_rumble/pit.rgs", |graph| {
        set_all(graph, &["Rules.arena_radius=5"]);
    });
    files
}

fn changed(scene: &str, change: impl FnOnce(&mut Graph)) -> Library {
    let mut files = support::files();
    edit_scene(&mut files, scene, change);
    library_of(files)
}

/// Has a machine with this data join late, and fails unless it then plays the host's run.
#[track_caller]
fn assert_joins_with(library: Library, room: &mut Room) {
    room.play(120);
    room.join(guest("late", 1)).library = library;
    room.until(|room| room.machines[0].run().seats().taken().len() == 2);
    room.play(180);

    room.stop();
    room.assert_replays_agree();
    assert!(room.machines.iter().all(|it| it.differences.is_empty()));
}

#[test]
fn a_joiner_with_other_tuning_plays_by_the_hosts() {
    let library = changed(ARENA, |graph| set_all(graph, &["Rules.arena_radius=4"]));
    let mut room = Room::playing(&setup(GAME, 1), GOOD_LINE);
    assert_joins_with(library, &mut room);

    let radius = |place: usize| support::field(room.machines[place].run(), "Rules.arena_radius");
    assert_eq!(radius(1), radius(0));
}

fn with_other_nodes(scene: &str) -> Library {
    changed(scene, |graph| {
        for node in graph.linear_iter_mut().filter(|it| it.name() == "Rules") {
            node.set_name("Referee");
        }
        PivotBuilder::new(BaseBuilder::new().with_name("Ornament")).build(graph);
    })
}

#[test]
fn a_joiner_whose_scene_has_other_nodes_plays_the_replay_through_and_is_not_told_off() {
    for game in support::games() {
        let scene = support::library().level(Some(game), None).unwrap().scene;
        let mut room = Room::playing(&setup(game, 1), GOOD_LINE);
        assert_joins_with(with_other_nodes(&scene), &mut room);

        let nodes = |place: usize| room.machines[place].run().state().nodes;
        assert_eq!(nodes(1), nodes(0) + 1);
    }
}

#[test]
fn a_joiner_whose_enemies_have_other_colours_is_not_told_off() {
    let library = changed("data/survivors/field.rgs", |graph| {
        let bestiary: &mut game::survivors::rules::content::bestiary::Bestiary = script(graph);
        for dye in bestiary.dyes.iter_mut() {
            dye.color = Color::opaque(1, 2, 3);
        }
    });
    assert_joins_with(
        library,
        &mut Room::playing(&setup("survivors", 1), GOOD_LINE),
    );
}

#[test]
fn a_joiner_who_lacks_the_level_gets_its_rules() {
    let mut room = Room::open(GOOD_LINE, &[1]);
    room.machines[0].library = library_of(files_with_a_pit());
    room.begin(&Setup {
        level: Some("pit".into()),
        ..setup(GAME, 1)
    });
    assert_joins_with(support::library().clone(), &mut room);
    assert_eq!(
        support::field(room.machines[1].run(), "Rules.arena_radius"),
        "5"
    );
}

/// A room whose host has begun a pack's level, and hands over what `change` makes of that pack's file.
fn playing_a_pack(change: impl FnOnce(&mut Vec<u8>)) -> Room {
    let files = files_with_a_pit();
    let level = library_of(files.clone()).level(Some(GAME), Some("pit"));
    let pack = Pack::of_level(files, &level.unwrap(), 1, &crate::REGISTRY).unwrap();
    let mut file = pack.to_bytes().unwrap();
    let library = Library::of_pack(&file, &crate::REGISTRY).unwrap();
    let run = Run::new(&library, &setup(GAME, 2)).unwrap();
    change(&mut file);

    let mut room = Room::open(GOOD_LINE, &[1, 1]);
    room.begin_with(&run, &Replay::of(&run), Some(file));
    room
}

#[test]
fn a_packs_level_comes_with_its_pack_and_any_peer_can_pass_that_on() {
    let mut room = playing_a_pack(|_| {});
    room.play(60);
    room.machines.remove(0).peer.client_mut().leave();
    room.join(guest("late", 1));
    room.until_all_play();

    room.assert_all_agree();
    for machine in &room.machines {
        assert!(machine.run().level.pack().is_some());
    }
}

#[test]
fn a_pack_that_fails_the_checks_is_not_played() {
    let mut room = playing_a_pack(|file| file.truncate(file.len() / 2));
    room.until(|room| !room.machines[1].failures.is_empty());

    assert!(room.machines[1].failures[0].contains("its level pack is refused"));
    assert!(room.machines[1].peer.confirmed().is_none());
    room.play(60);
}

fn rules_of(machine: &mut Machine) -> &mut RumbleRules {
    script(&mut machine.peer.confirmed_mut().unwrap().scene.graph)
}

#[test]
fn a_difference_that_no_checksum_shows_is_mended_and_leaves_both_replays() {
    let mut room = Room::playing(&setup(GAME, 3), GOOD_LINE);
    rules_of(&mut room.machines[1]).state.seed += 1;
    room.until(|room| room.machines[1].jumps == 1);
    room.play(7 * 60);

    let counts: Vec<_> = room
        .machines
        .iter()
        .map(|it| it.differences.len())
        .collect();
    assert_eq!(counts, [1, 1, 0]);
    for machine in &mut room.machines[..2] {
        let side = machine.differences.pop().unwrap();
        assert!(played_back(&side).unwrap().ticks() >= 120);
    }
    room.assert_all_agree();
    let ticks: Vec<_> = room.machines[1].confirmed.iter().map(|it| it.0).collect();
    assert!(ticks.is_sorted_by(|one, next| one < next));
}

#[test]
fn a_difference_is_also_mended_where_the_snapshot_does_not_fit() {
    let mut room = Room::playing(&setup(GAME, 1), GOOD_LINE);
    room.join(guest("late", 1)).library = with_other_nodes(ARENA);
    room.until_all_play();
    rules_of(&mut room.machines[1]).state.tally.score += 100;
    room.until(|room| room.machines[1].jumps == 1);

    room.stop();
    room.assert_replays_agree();
    assert!(played_back(&room.machines[0].differences[0]).is_ok());
    assert!(played_back(&room.machines[1].differences[0]).is_err());
}
