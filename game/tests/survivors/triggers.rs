//! What level logic can see and do in Survivors.

use super::{meadow::*, stagehand::*};

const SOON: When = When::After { seconds: 0.1 };

fn doing(sets: &[&str], deeds: &[Deed]) -> Meadow {
    staged(sets, |graph| trigger(graph, SOON, deeds))
}

fn score(points: i32) -> Deed {
    Deed::AddScore { points }
}

fn stun(whom: Whom) -> Deed {
    Deed::Stun {
        whom,
        seconds: 1.0,
        label: String::new(),
        color: Color::WHITE,
    }
}

#[test]
fn a_puddle_hurts_at_its_own_pace_and_is_named_on_the_end_card() {
    let mut meadow = staged(&[], |graph| puddle(graph, [0.0, 0.0], [2.0, 2.0], 30));
    meadow.wait(70);
    assert_eq!(meadow.player().state.hp, 10);
    meadow.wait(30);
    assert_eq!(meadow.run.outcome(), Some(Outcome::Lost));
    assert_eq!(meadow.run.last_attacker().unwrap(), "Puddle");
}

#[test]
fn a_zone_far_from_the_start_is_where_it_was_placed() {
    let mut meadow = staged(&["Player.speed=24"], |graph| {
        let exit = zone(graph, [301.0, 0.0], [2.0, 2.0]);
        attach(graph, exit, HERO_ENTERS, &[win()]);
    });
    meadow.play(800, walk(1.0, 0.0));
    assert_eq!(meadow.run.outcome(), Some(Outcome::Won));
    assert!((300.0..301.0).contains(&meadow.here().x));
}

#[test]
fn a_zone_kills_only_the_enemy_that_walks_into_it_and_that_sets_off_another_trigger() {
    let mut meadow = staged(&[], |graph| {
        let pit = zone(graph, [3.0, 0.0], [1.0, 4.0]);
        let enters = When::EntersZone {
            who: Anyone::Enemy,
            zone: ITSELF,
        };
        attach(graph, pit, enters, &[hurt(Whom::WhoeverSetItOff, 5000)]);
        trigger(graph, When::AnyEnemyDies { kind: None }, &[score(10)]);
    });
    meadow.place(Vec2::new(6.0, 0.0), walker());
    let spared = meadow.place(Vec2::new(-6.0, 0.0), walker());
    meadow.wait(90);
    assert_eq!(meadow.run.progress().score, 11);
    assert_eq!(meadow.wounds(spared), 0);
}

#[test]
fn a_boost_multiplies_the_heros_speed_until_it_runs_out() {
    let boost = Deed::ChangeSpeed {
        whom: Whom::AllPlayers,
        times: 2.0,
        seconds: 1.0,
        label: String::new(),
        color: Color::WHITE,
    };
    let mut meadow = doing(&[], &[boost]);
    meadow.play(120, walk(1.0, 0.0));
    assert_near(meadow.here().x, 18.0);
}

#[test]
fn a_stunned_enemy_stands_until_that_runs_out() {
    let mut meadow = doing(&[], &[stun(Whom::AllEnemies)]);
    let enemy = meadow.place(Vec2::new(8.0, 0.0), walker());
    meadow.wait(10);
    let stunned_at = meadow.enemy(enemy).at;
    meadow.wait(50);
    assert_eq!(meadow.enemy(enemy).at, stunned_at);
    meadow.wait(30);
    assert!(meadow.enemy(enemy).at.x < stunned_at.x - 1.0);
}

#[test]
fn a_stunned_hero_neither_walks_nor_attacks() {
    let mut meadow = doing(&["Sword.hit_damage=10"], &[stun(Whom::AllPlayers)]);
    meadow.wait(10);
    let enemy = meadow.place(Vec2::new(1.5, 0.0), dummy());
    meadow.play(50, walk(1.0, 0.0));
    assert_eq!(meadow.here(), Vec2::zeros());
    assert_eq!(meadow.wounds(enemy), 0);
    meadow.wait(30);
    assert!(meadow.wounds(enemy) > 0);
}

#[test]
fn a_shield_keeps_bites_off_the_hero() {
    let shield = Deed::Shield {
        whom: Whom::AllPlayers,
        seconds: 2.0,
        label: String::new(),
        color: Color::WHITE,
    };
    let mut meadow = doing(&[], &[shield]);
    meadow.wait(10);
    let biter = Kind {
        damage: 10.0,
        ..walker()
    };
    meadow.place(Vec2::new(1.0, 0.0), biter);
    meadow.wait(100);
    assert_eq!(meadow.player().state.hp, 100);
    meadow.wait(100);
    assert!(meadow.player().state.hp < 100);
}

#[test]
fn a_push_stops_at_an_obstacle() {
    let mut meadow = staged(&[], |graph| {
        wall(graph, [4.0, 0.0], [1.0, 10.0]);
        let push = Deed::Push {
            whom: Whom::AllPlayers,
            distance: 20.0,
            from: marker(graph, -1.0, 0.0),
            seconds: 0.0,
        };
        trigger(graph, SOON, &[push]);
    });
    meadow.wait(10);
    assert_near(meadow.here().x, 3.1);
}

#[test]
fn a_teleport_into_an_obstacle_lands_beside_it() {
    let mut meadow = staged(&[], |graph| {
        wall(graph, [50.0, 0.0], [2.0, 10.0]);
        let teleport = Deed::Teleport {
            whom: Whom::AllPlayers,
            to: marker(graph, 50.5, 0.0),
        };
        trigger(graph, SOON, &[teleport]);
    });
    meadow.wait(10);
    assert_near(meadow.here().x, 51.4);
}

#[test]
fn next_wave_starts_a_whole_wave_at_once() {
    let mut meadow = doing(&["Waves.seconds=2"], &[Deed::NextWave]);
    meadow.wait(120);
    assert_eq!(meadow.run.progress().wave, 2);
    meadow.wait(10);
    assert_eq!(meadow.run.progress().wave, 3);
}

#[test]
fn a_sword_hits_a_switch_only_within_its_reach() {
    let mut meadow = staged(&[], |graph| {
        for (x, points) in [(1.5, 1), (9.0, 100)] {
            let switch = wall(graph, [x, 0.0], [0.5, 0.5]);
            attach(
                graph,
                switch,
                When::IsHit { node: ITSELF },
                &[score(points)],
            );
        }
    });
    meadow.until(Command::default(), is_slash);
    meadow.wait(2);
    assert_eq!(meadow.run.progress().score, 1);
}

#[test]
fn an_action_spawns_a_boss_whose_death_wins_the_level() {
    let tusk: ModelResource = support::library()
        .get("data/survivors/bosses/tusk.rgs")
        .unwrap();
    let mut meadow = staged(&[], |graph| {
        let spawn = Deed::Spawn {
            prefab: Some(tusk.clone()),
            at: marker(graph, 7.0, 0.0),
            count: 1,
            most_at_once: 1,
        };
        trigger(graph, SOON, &[spawn.clone(), spawn]);
        let smite = hurt(Whom::AllEnemies, 1_000_000);
        trigger(graph, When::After { seconds: 1.0 }, &[smite]);
        trigger(graph, When::AnyEnemyDies { kind: Some(tusk) }, &[win()]);
    });
    meadow.wait(10);
    let giants = &world(&meadow.run).horde.state.crowd.giants;
    assert_eq!(giants.len(), 1);
    assert!((giants[0].body.at.x - 7.0).abs() < 0.5);

    meadow.play(70, Command::default().choosing(1));
    assert_eq!(meadow.run.outcome(), Some(Outcome::Won));
}
