//! A level with too much logic is refused by name, and one with just enough plays and is stored.

use arcade::{
    Replay,
    rules::{logic::*, *},
};

use super::sketch::*;
use crate::support;

fn starter(build: impl FnOnce(&mut Sketch)) -> Result<arcade::Run> {
    try_level("starter", &[], |scene| build(&mut Sketch(&mut scene.graph)))
}

#[test]
fn too_many_triggers_actions_or_spawns_are_refused_by_name() {
    let triggers = starter(|level| {
        for _ in 0..2501 {
            level.when(When::IsFired, Vec::new());
        }
    });
    support::assert_refused(triggers, "field.rgs: the level has 2501 triggers");

    let actions = starter(|level| {
        for _ in 0..41 {
            level.when(When::IsFired, vec![Deed::NextWave; 250]);
        }
    });
    support::assert_refused(actions, "10250 actions");

    let spawns = starter(|level| {
        for _ in 0..11 {
            let prefab = Some(prefab("Thing", |_, _| {}));
            level.when(
                When::Starts,
                vec![Deed::Spawn {
                    prefab,
                    at: NONE,
                    count: 1,
                    most_at_once: 100,
                }],
            );
        }
    });
    support::assert_refused(spawns, "1100 things spawned at once, and the limit is 1000");
}

#[test]
fn the_largest_level_has_a_replay_that_opens() {
    let run = starter(|level| {
        let count = level.counter("count", 0);
        for _ in 0..2500 {
            let zone = level.zone("Zone", [3.0, 3.0]);
            level.when(enters(zone), vec![add(count, 1); 4]);
        }
    })
    .unwrap();
    let file = Replay::of(&run).encode(&run, false).unwrap();
    let (opened, _) = Replay::decode(&file)
        .unwrap()
        .open(support::library())
        .unwrap();
    assert_eq!(opened.logic().unwrap().triggers().count(), 2500);
}

#[test]
fn actions_that_pile_up_stop_at_a_limit_and_are_counted() {
    let mut run = arena(|level| {
        let trigger = level.when(every(0.0), vec![Deed::NextWave; 250]);
        for action in trigger.actions.iter_mut() {
            action.delay = 3600.0;
        }
    });
    wait(&mut run, 2.0);
    assert_eq!(run.logic().unwrap().overflows(), 120 - 80);
}

#[test]
fn actions_for_all_enemies_stop_once_a_tick_has_gone_through_too_many() {
    let setup = crate::support::setup(RUMBLE, 1, 400, CALM);
    let run = arcade::Run::with_changes(crate::support::library(), &setup, |scene| {
        let mut level = Sketch(&mut scene.graph);
        let heal = Deed::Heal {
            whom: Whom::AllEnemies,
            hp: 1,
        };
        for _ in 0..20 {
            level.when(When::Starts, vec![heal.clone(); 250]);
        }
    });
    let mut run = run.unwrap();
    wait(&mut run, 0.1);

    let actors = run.state().report.enemies.len() as u32 + 1;
    assert_eq!(
        run.logic().unwrap().overflows(),
        5000 - 100_000_u32.div_ceil(actors)
    );
}
