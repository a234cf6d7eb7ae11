//! Nodes are drawn as the logic has them.

use arcade::internals::{app::runs::continuing, ui};
use fyrox::keyboard::KeyCode;

use super::*;

const GOAL: Vec3 = Vec3::new(4.0, 0.0, 2.0);

/// After a second, the door goes and the lamp comes, and the raft takes two seconds to reach the goal.
fn door_lamp_and_raft() -> DataFiles {
    changed(STARTER, |graph| {
        let door = add_node(graph, "Door");
        let lamp = add_node(graph, "Lamp");
        graph.enable(lamp, false);

        // The raft's parent is turned, which must not change where it goes.
        let river = add_node(graph, "River");
        let raft = add_node(graph, "Raft");
        graph.link_nodes(raft, river);
        graph.place(river, Vec3::zeros(), 1.0);
        let goal = add_node(graph, "Goal");
        graph.place(goal, GOAL, 0.0);

        let sail = Deed::Move {
            node: raft,
            to: goal,
            seconds: 2.0,
        };
        let open = Deed::SwitchOff { node: door };
        after(graph, 1.0, [open, Deed::SwitchOn { node: lamp }, sail]);
        after(graph, 14.0, [win("")]);
        support::set_all(graph, &["Rules.seconds=600"]);
    })
}

/// How much of its way the raft is drawn to have come.
fn share_sailed(rig: &Rig) -> f32 {
    let place = node_named(rig, "Raft").global_position();
    assert!(place.cross(&GOAL).norm() < 0.01, "it is off course");
    place.norm() / GOAL.norm()
}

#[track_caller]
fn assert_as_at_start(rig: &Rig) {
    assert!(node_named(rig, "Door").is_enabled());
    assert!(!node_named(rig, "Lamp").is_enabled());
    assert_eq!(share_sailed(rig), 0.0);
}

#[track_caller]
fn assert_as_after_two_seconds(rig: &Rig) {
    assert!(!node_named(rig, "Door").is_enabled());
    assert!(node_named(rig, "Lamp").is_enabled());
    assert!((share_sailed(rig) - 0.5).abs() < 0.03);
}

#[test]
fn nodes_are_switched_and_moved_in_play_and_are_so_again_in_a_continued_run() {
    let files = door_lamp_and_raft();
    let storage = Memory::default();
    let mut rig = ranked(&files, &storage);
    rig.play(30);
    assert_as_at_start(&rig);
    rig.frames(90);
    assert_as_after_two_seconds(&rig);

    rig.tap(KeyCode::Escape);
    let mut later = ranked(&files, &storage.copy());
    later.settle();
    assert_eq!(later.state().tick, rig.state().tick);
    assert_as_after_two_seconds(&later);

    rig.click(ui::Action::Restart, "", 0);
    assert_as_at_start(&rig);
}

#[test]
fn nodes_follow_a_seek_either_way() {
    let mut rig = watching(door_lamp_and_raft(), 300);
    seek(&mut rig, 120);
    assert_as_after_two_seconds(&rig);
    seek(&mut rig, 30);
    assert_as_at_start(&rig);
}

#[test]
fn nodes_follow_a_rewind() {
    let mut rig = ranked(&door_lamp_and_raft(), &Memory::default());
    rig.play(720);
    assert!(share_sailed(&rig) > 0.99);

    continuing::rewind(&mut rig.arcade.runs, &mut rig.arcade.services).unwrap();
    rig.settle();
    assert_as_after_two_seconds(&rig);
}

#[test]
fn a_pickup_spins_and_bobs_until_it_is_taken_and_shows_when_it_is_back() {
    let mut rig = starter_with(|graph| {
        let pickup = Pickup {
            comes_back_after: 1.0.into(),
            ..Pickup::default()
        };
        let cheese = add_script(graph, "Cheese", pickup);
        graph.place(cheese, GOAL, 0.0);
        let home = add_node(graph, "Home");
        let whom = Whom::AllPlayers;
        after(graph, 1.0, [Deed::Teleport { whom, to: cheese }]);
        after(graph, 1.2, [Deed::Teleport { whom, to: home }]);
    });
    rig.frames(40);
    let cheese = node_named(&rig, "Cheese");
    assert!(cheese.global_position().y > 0.05);
    assert!((cheese.global_position() - GOAL).xz().norm() < 0.001);
    assert!(cheese.look_vector().z < 0.9);

    rig.frames(40);
    assert!(!node_named(&rig, "Cheese").is_enabled());
    rig.frames(60);
    assert!(node_named(&rig, "Cheese").is_enabled());
}

#[test]
fn an_effect_shows_on_the_figure_for_as_long_as_it_lasts() {
    let mut rig = starter_with(|graph| after(graph, 0.5, [shield(1.0)]));
    let look = |rig: &Rig| {
        let batch = rig.batch();
        let colors: Vec<_> = batch.pieces.iter().map(|it| it.finish.emission).collect();
        (colors, batch.blended.vertices.len())
    };
    rig.frames(20);
    let (usual_colors, usual_vertices) = look(&rig);

    rig.frames(30);
    let (colors, vertices) = look(&rig);
    assert_ne!(colors, usual_colors, "the figure has no wash");
    assert!(vertices > usual_vertices, "the figure has no ring");

    rig.frames(60);
    assert_eq!(look(&rig), (usual_colors, usual_vertices));
}
