//! Enemies and cheese that a designer places, waves that are listed by hand, and what actions do to them.

use arcade::{
    Command, Run,
    rules::{
        logic::{Deed, When, Whom},
        *,
    },
};
use game::rat_rumble::rules::{
    player::BITE,
    spawning::SpawnPoint,
    wave_list::{AfterLast, ListedWave, Row},
};

use super::{
    arena::{Arena, holding, walking},
    workshop::{Workshop, after, assert_replay_outlives, at, enemy_prefab, level, try_level},
};
use crate::support::{self, assert_refused};

const CHEESE: &str = "data/rat_rumble/cheese.rgs";
/// With this, enemies stay where they appear.
const ROOTED: &str = "Waves.first_speed=0";
const KILL_ALL: Deed = Deed::Hurt {
    whom: Whom::AllEnemies,
    hp: 9999,
};

fn spawn_point(shop: &mut Workshop, place: Vec2) -> Handle<Node> {
    let node = shop.marker(place);
    shop.scene.graph[node].add_script(SpawnPoint { radius: 0.0.into() });
    node
}

fn wave_of(count: u32) -> ListedWave {
    let row = Row {
        count,
        ..Row::default()
    };
    ListedWave {
        waits: false,
        rows: vec![row],
    }
}

fn enemy_places(arena: &Arena) -> Vec<Vec2> {
    let enemies = arena.run.state().report.enemies;
    enemies.iter().map(|enemy| enemy.pos.into()).collect()
}

#[test]
fn a_level_with_no_waves_plays_on_and_cannot_be_won_by_waves() {
    let (mut arena, _) = level(&[], |_| {});
    arena.wait(600);
    assert_eq!(enemy_places(&arena).len(), 0);
    assert_eq!(arena.banner(), "");
    assert!(!arena.run.is_over());
    assert!(!arena.run.rules().can_be_won(&arena.run.scene.graph));
}

#[test]
fn a_placed_enemy_waits_until_it_sees_the_player() {
    let (mut arena, [far, hidden]) = level(&[], |shop| {
        shop.block(at(0.0, -2.0), at(8.0, 0.5));
        [at(0.0, 9.0), at(0.0, -4.0)].map(|place| shop.enemy(place, |_| {}))
    });
    arena.wait(60);
    assert_eq!(enemy_places(&arena), [at(0.0, 9.0), at(0.0, -4.0)]);

    arena.hold(walking(0.0, 1.0), 30);
    assert!(!arena.enemy(far).is_asleep);
    assert!(arena.enemy(hidden).is_asleep);
}

#[test]
fn an_enemy_with_no_sight_is_woken_by_a_bite_or_an_action() {
    let (mut arena, [bitten, called]) = level(&[], |shop| {
        let places = [at(0.0, 1.2), at(5.0, 0.0)];
        let enemies = places.map(|place| shop.enemy(place, |enemy| *enemy.sight = 0.0));
        shop.trigger(after(2.0), [Deed::Wake { enemy: enemies[1] }]);
        enemies
    });
    arena.wait(60);
    assert!(arena.enemy(bitten).is_asleep);

    arena.press(BITE);
    assert!(!arena.enemy(bitten).is_asleep);
    assert!(arena.enemy(called).is_asleep);

    arena.wait(65);
    assert!(!arena.enemy(called).is_asleep);
}

#[test]
fn a_placed_cheese_is_eaten_once_and_is_back_in_the_next_round() {
    let (mut arena, _) = level(&[], |shop| shop.instance(CHEESE, at(0.0, 2.0)));
    arena.player().hp = 10;
    arena.hold(walking(0.0, 1.0), 40);
    arena.hold(walking(0.0, -1.0), 60);
    assert_eq!(arena.player().hp, 35);
    assert_eq!(arena.rules().cheeses().count(), 0);

    arena.player().hp = 0;
    arena.wait(80);
    assert_eq!(arena.rules().cheeses().count(), 1);
}

fn with_placed_things() -> Arena {
    let (arena, _) = level(&[], |shop| {
        shop.put_player(at(1.0, 0.0));
        shop.enemy(at(0.0, 4.0), |_| {});
        shop.instance(CHEESE, at(1.0, 3.0));
    });
    arena
}

#[test]
fn a_replay_keeps_what_was_placed_after_the_level_has_lost_it() {
    let mut arena = with_placed_things();
    assert_replay_outlives(&mut arena.run, [holding(BITE); 240]);
    assert!(arena.run.progress().score > 0);
}

/// Earlier releases stored the scripts of placed things, but surveyed only the obstacles.
#[test]
fn what_lay_inert_in_an_older_replay_stays_inert() {
    let run = with_placed_things().run;
    let mut recipe = run.recipe();
    recipe.survey = serde_json::json!({ "shapes": [] });

    let old = Run::with_recipe(support::library(), &run.setup, Some(&recipe)).unwrap();
    let report = old.state().report;
    assert_eq!(report.player.pos, [0.0, 0.0]);
    assert_eq!(report.enemies, []);
    assert_eq!(report.pickups, []);
}

#[test]
fn a_listed_wave_brings_each_row_at_its_spawn_points_on_time() {
    let (mut arena, _) = level(&[ROOTED], |shop| {
        let mut boss = Row {
            count: 1,
            at: spawn_point(shop, at(0.0, 8.0)),
            ..Row::default()
        };
        boss.prefab.0 = Some(enemy_prefab("Boss", |enemy| *enemy.hp = 500));
        let minions = Row {
            count: 2,
            at: shop.marker(Vec2::zeros()),
            delay: 1.0,
            gap: 1.0,
            ..Row::default()
        };
        for x in [-6.0, 6.0] {
            let point = spawn_point(shop, at(x, 0.0));
            shop.scene.graph.link_nodes(point, minions.at);
        }
        shop.waves().list.push(ListedWave {
            waits: false,
            rows: vec![boss, minions],
        });
    });
    let places = [at(0.0, 8.0), at(-6.0, 0.0), at(6.0, 0.0)];
    assert_eq!(arena.run.state().report.enemies[0].hp, Some(500));
    let mut later = arena.run.duplicate();
    for count in 1..=3 {
        assert_eq!(enemy_places(&arena), places[..count]);
        arena.wait(61);
    }
    assert_replay_outlives(&mut later, [Command::default(); 180]);
}

#[test]
fn spawn_points_that_no_row_links_take_the_place_of_the_band() {
    let (arena, _) = level(&["Waves.count=9", "Waves.first_enemies=3"], |shop| {
        spawn_point(shop, at(2.0, 0.0));
        spawn_point(shop, at(0.0, 3.0));
    });
    let places = [at(2.0, 0.0), at(0.0, 3.0), at(2.0, 0.0)];
    assert_eq!(enemy_places(&arena), places);
}

#[test]
fn after_the_last_wave_the_player_wins_or_the_waves_repeat_or_nothing_comes() {
    for (after_last, outcome, enemies) in [
        (AfterLast::Win, Some(Outcome::Won), 0),
        (AfterLast::Repeat, None, 2),
        (AfterLast::Nothing, None, 0),
    ] {
        let (mut arena, _) = level(&[ROOTED, "Rules.rounds_to_win=1"], |shop| {
            shop.waves().list.push(wave_of(2));
            *shop.waves().after_last = after_last;
            shop.trigger(after(0.5), [KILL_ALL]);
        });
        let can_be_won = arena.run.rules().can_be_won(&arena.run.scene.graph);
        assert_eq!(can_be_won, outcome.is_some());

        arena.wait(180);
        assert_eq!(arena.run.outcome(), outcome);
        assert_eq!(enemy_places(&arena).len(), enemies);
    }
}

#[test]
fn a_wave_that_waits_comes_when_an_action_calls_it() {
    let (mut arena, _) = level(&[ROOTED], |shop| {
        let waiting = ListedWave {
            waits: true,
            ..wave_of(3)
        };
        shop.waves().list.push(waiting);
        shop.trigger(after(3.0), [Deed::NextWave]);
    });
    arena.wait(170);
    assert_eq!(enemy_places(&arena).len(), 0);

    arena.wait(20);
    assert_eq!(enemy_places(&arena).len(), 3);
}

#[test]
fn a_placed_enemy_does_not_hold_up_a_wave_and_its_death_can_win_the_match() {
    let (mut arena, _) = level(&[ROOTED], |shop| {
        shop.waves().list.extend([wave_of(1), wave_of(1)]);
        let enemy = shop.enemy(at(0.0, 9.0), |enemy| *enemy.hp = 15_000);
        shop.trigger(after(0.1), [KILL_ALL]);
        shop.trigger(When::WaveStarts { wave: 2 }, [KILL_ALL]);
        shop.trigger(When::ThisEnemyDies { enemy }, ["Win".parse().unwrap()]);
        *shop.waves().after_last = AfterLast::Nothing;
    });
    arena.wait(120);
    assert_eq!(arena.run.outcome(), Some(Outcome::Won));
}

#[test]
fn an_action_spawns_no_more_enemies_than_its_most_at_once() {
    let (mut arena, _) = level(&[ROOTED], |shop| {
        let spawn = Deed::Spawn {
            prefab: Some(enemy_prefab("Minion", |_| {})),
            at: shop.marker(at(0.0, 6.0)),
            count: 2,
            most_at_once: 5,
        };
        let often = When::Every {
            seconds: 0.1,
            first_after: 0.0,
        };
        shop.trigger(often, [spawn]);
    });
    assert_replay_outlives(&mut arena.run, [Command::default(); 60]);
    assert_eq!(enemy_places(&arena).len(), 5);
}

#[test]
fn a_wave_that_is_too_large_or_has_no_spawn_point_is_refused_by_name() {
    let too_large = try_level(&[], |shop| {
        let mut wave = wave_of(300);
        wave.rows.extend(wave_of(201).rows);
        shop.waves().list.push(wave);
    });
    assert_refused(too_large, "Waves.list[0].rows: a wave has at most 500");

    let nowhere = try_level(&[], |shop| {
        let mut wave = wave_of(1);
        wave.rows[0].at = shop.marker(Vec2::zeros());
        shop.waves().list.push(wave);
    });
    assert_refused(nowhere, "Waves.list[0].rows[0].at: no Spawn point");
}

#[test]
fn the_usual_enemy_and_the_cheese_are_needed_only_where_they_come() {
    let without = |enemies: u32, chance: f32| {
        let setup = support::setup(super::GAME, 1, 1, &[]);
        Run::with_changes(support::library(), &setup, |scene| {
            let mut shop = Workshop { scene };
            *shop.waves().count = enemies;
            *shop.rules().cheese.chance = chance;
            shop.rules().cheese.prefab.0 = None;
            shop.rules().spawn.prefab.0 = None;
        })
    };
    without(0, 0.0).unwrap();
    assert_refused(without(1, 0.0), "Rules.spawn_prefab: no prefab is linked");
    assert_refused(without(0, 0.1), "Rules.cheese_prefab: no prefab is linked");
}
