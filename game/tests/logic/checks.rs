//! What `check` says of logic that cannot work.

use arcade::{
    internals::{assets::NodeNames, sim::logic::examine},
    rules::{logic::*, *},
};

use super::sketch::*;
use crate::support;

fn warnings_in(game: &str, build: impl FnOnce(&mut Sketch)) -> Vec<String> {
    let run = try_level(game, &[], |scene| build(&mut Sketch(&mut scene.graph))).unwrap();
    let warnings = examine(&run, &NodeNames::default()).warnings.into_iter();
    warnings
        .map(|(node, problem)| format!("{node}: {problem}"))
        .collect()
}

#[track_caller]
fn assert_warned(words: &str, build: impl FnOnce(&mut Sketch)) {
    let warnings = warnings_in(RUMBLE, build);
    assert_eq!(warnings.len(), 1, "{warnings:#?}");
    assert!(warnings[0].contains(words), "{warnings:#?}");
}

#[test]
fn a_level_whose_every_part_can_play_has_no_warning() {
    let warnings = warnings_in(RUMBLE, |level| {
        let keys = level.counter("keys", 0);
        level.pickup("Key", [2.0, 0.0], vec![add(keys, 1)]);
        level.pickup("Key", [4.0, 0.0], vec![add(keys, 1)]);
        let exit = level.zone("Exit", [0.0, 5.0]);
        level.0[exit].set_enabled(false);
        level.on(exit, enters(NONE), vec![win()]);
        level.when(
            When::CounterReaches {
                counter: keys,
                number: 2,
            },
            vec![Deed::SwitchOn { node: exit }],
        );
    });
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn a_trigger_that_can_never_fire_is_named_with_the_reason() {
    assert_warned(
        "Rule: its trigger (Is Fired) can never fire: no action",
        |level| {
            level.when(When::IsFired, vec![win()]);
        },
    );
    assert_warned("it watches no zone", |level| {
        level.when(enters(NONE), vec![win()]);
    });
    assert_warned("the counter `keys` can come to 1 at most", |level| {
        let keys = level.counter("keys", 0);
        level.pickup("Key", [2.0, 0.0], vec![add(keys, 1)]);
        level.when(
            When::CounterReaches {
                counter: keys,
                number: 2,
            },
            vec![win()],
        );
    });
    assert_warned("nothing ever switches its node on", |level| {
        let node = level.node("Hidden", [0.0, 0.0]);
        level.0[node].set_enabled(false);
        level.on(node, When::Starts, vec![Deed::SwitchOn { node }]);
    });
    assert_warned("row 0 of its Only If can never hold", |level| {
        level
            .when(When::Starts, vec![win()])
            .only_if
            .push(Condition::Chance { chance: 0.0 });
    });
    assert_warned("no such wave", |level| {
        level.when(When::WaveStarts { wave: 401 }, vec![win()]);
    });
    assert_warned("nothing to hit", |level| {
        level.when(When::IsHit { node: NONE }, vec![win()]);
    });
}

#[test]
fn an_action_with_no_target_and_a_part_that_nothing_uses_are_named() {
    assert_warned("action 0 (Hurt) has no zone", |level| {
        let whom = Whom::EveryoneInZone {
            who: Anyone::Player,
            zone: NONE,
        };
        level.when(When::Starts, vec![hurt(whom, 1)]);
    });
    assert_warned("has no actions", |level| {
        level.when(When::Starts, Vec::new());
    });
    assert_warned("Spare: no trigger uses this zone", |level| {
        level.zone("Spare", [3.0, 0.0]);
        level.when(When::Starts, vec![win()]);
    });
    assert_warned("taking its pickup does nothing", |level| {
        level.pickup("Dud", [3.0, 0.0], Vec::new());
    });
}

#[test]
fn what_a_game_lacks_is_named() {
    let warnings = warnings_in("crowd-dash", |level| {
        level.when(When::WaveCleared { wave: 0 }, vec![win()]);
    });
    assert!(warnings[0].contains("this game has no waves to clear"));
    assert_warned("this game has no distance to run", |level| {
        level.when(When::AtDistance { units: 5.0 }, vec![win()]);
    });
}

#[test]
fn a_link_that_is_unset_wrong_or_deleted_stops_the_level() {
    let refusal = |build: fn(&mut Sketch)| {
        try_level(RUMBLE, &[], |scene| build(&mut Sketch(&mut scene.graph)))
    };

    let unset = refusal(|level| {
        level.when(When::Starts, vec![teleport(NONE)]);
    });
    support::assert_refused(unset, "Rule.actions[0].what.to: no node is linked");

    let wrong = refusal(|level| {
        let stone = level.node("Stone", [0.0, 0.0]);
        level.when(When::Starts, vec![add(stone, 1)]);
    });
    support::assert_refused(wrong, "the linked node has no Counter script");

    // An unset link would mean the trigger's own node.
    let deleted = refusal(|level| {
        let door = level.node("Door", [0.0, 0.0]);
        level.when(When::Starts, vec![Deed::SwitchOff { node: door }]);
        level.0.remove_node(door);
    });
    support::assert_refused(deleted, "the linked node is missing");
}

#[test]
fn check_gives_the_file_of_a_saved_level() {
    let files = saved_arena(|level| {
        level.when(When::IsFired, vec![win()]);
    });
    let warnings = support::load(files).unwrap().warnings();
    assert_eq!(warnings.len(), 1, "{warnings:#?}");
    assert!(warnings[0].starts_with("data/rat_rumble/arena.rgs: Rule: its trigger"));
}

#[test]
fn an_enemy_inside_a_spawned_prefab_is_named() {
    let mut scene = Scene::new();
    place(&enemy_prefab(), &mut scene, [1.0, 0.0]);
    let squad = arcade::internals::assets::prefab_with_id(scene, Uuid::new_v4());
    assert_warned("Enemy script does nothing inside a prefab", |level| {
        level.when(When::Starts, vec![spawn(&squad, NONE, 1)]);
    });
}

#[test]
fn a_game_whose_waves_never_end_has_every_wave() {
    let warnings = warnings_in("survivors", |level| {
        level.count("late", When::WaveStarts { wave: 900 });
    });
    assert_eq!(warnings, [""; 0]);
}
