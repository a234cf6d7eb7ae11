//! What actions do.

use arcade::rules::{logic::*, *};

use super::sketch::*;
use crate::support;

fn speed(times: f32, seconds: f32) -> Deed {
    Deed::ChangeSpeed {
        whom: Whom::AllPlayers,
        times,
        seconds,
        label: "Fast".into(),
        color: Color::RED,
    }
}

#[test]
fn each_action_waits_for_its_own_delay() {
    let mut run = arena(|level| {
        let steps = level.counter("steps", 0);
        let trigger = level.when(
            When::Starts,
            vec![add(steps, 1), add(steps, 10), add(steps, 100)],
        );
        trigger.actions[0].delay = 1.0;
        trigger.actions[2].delay = 0.5;
    });
    let mut seen = Vec::new();
    for _ in 0..3 {
        wait(&mut run, 0.4);
        seen.push(counter(&run, "steps"));
    }
    assert_eq!(seen, [10, 110, 111]);
}

#[test]
fn a_puddle_hurts_whoever_stays_in_it_but_for_a_shield() {
    let mut run = arena(|level| {
        let puddle = level.zone("Puddle", [0.0, 0.0]);
        let stays = When::StaysInZone {
            who: Anyone::Player,
            zone: NONE,
            every: 1.0,
        };
        level.on(puddle, stays, vec![hurt(Whom::WhoeverSetItOff, 10)]);
        let shield = Deed::Shield {
            whom: Whom::AllPlayers,
            seconds: 2.0,
            label: String::new(),
            color: Color::RED,
        };
        level.when(after(1.5), vec![shield]);
    });
    wait(&mut run, 3.4);
    assert_eq!(hp(&run), 80);
    wait(&mut run, 1.0);
    assert_eq!(hp(&run), 70);
    assert_eq!(run.last_attacker().unwrap(), "Puddle");
}

#[test]
fn effects_of_one_strength_start_anew_and_of_two_multiply() {
    let mut run = arena(|level| {
        level.when(When::Starts, vec![speed(2.0, 1.0), speed(0.25, 0.5)]);
        level.when(after(0.75), vec![speed(2.0, 1.0)]);
    });
    let mut seen = Vec::new();
    for _ in 0..5 {
        wait(&mut run, 0.4);
        seen.push(Logic::modifiers(&run.scene.graph, Who::Player(0)).speed);
    }
    assert_eq!(seen, [0.5, 2.0, 2.0, 2.0, 1.0]);
}

#[test]
fn a_door_stops_the_player_until_it_is_switched_off_or_sinks() {
    for sinks in [false, true] {
        let mut run = arena(|level| {
            let door = level.wall("Door", [2.0, 0.0], [0.2, 3.0]);
            let below = level.node("Below", [2.0, 0.0]);
            level.0[below].local_transform_mut().offset(-Vec3::y());
            let open = if sinks {
                Deed::Move {
                    node: door,
                    to: below,
                    seconds: 0.2,
                }
            } else {
                Deed::SwitchOff { node: door }
            };
            level.when(after(1.0), vec![open]);
        });
        walk(&mut run, [1.0, 0.0], 0.9);
        assert!(position(&run).x < 1.8);
        walk(&mut run, [1.0, 0.0], 0.9);
        assert!(position(&run).x > 3.0);
    }
}

#[test]
fn a_node_that_moves_takes_its_zones_along_and_can_be_sent_home() {
    let mut run = arena(|level| {
        let cart = level.node("Cart", [-6.0, 0.0]);
        let blade = level.zone("Blade", [0.0, 0.0]);
        level.0.link_nodes(blade, cart);
        let far = level.node("Far", [6.0, 0.0]);
        level.count("passes", enters(blade));
        level.on(
            cart,
            When::Starts,
            vec![Deed::Move {
                node: NONE,
                to: far,
                seconds: 1.0,
            }],
        );
        level.on(
            cart,
            after(2.0),
            vec![Deed::Move {
                node: NONE,
                to: cart,
                seconds: 1.0,
            }],
        );
    });
    wait(&mut run, 1.5);
    assert_eq!(counter(&run, "passes"), 1);
    wait(&mut run, 2.0);
    assert_eq!(counter(&run, "passes"), 2);

    let (cart, _) = run.scene.graph.find_by_name_from_root("Cart").unwrap();
    assert_eq!(
        run.logic().unwrap().position_of(cart),
        Some(Vec2::new(-6.0, 0.0))
    );
}

#[test]
fn a_push_goes_away_from_its_node_and_a_teleport_to_its_own() {
    let mut run = arena(|level| {
        let fan = level.node("Fan", [-1.0, 0.0]);
        let pad = level.node("Pad", [-3.0, 2.0]);
        level.on(
            fan,
            When::Starts,
            vec![Deed::Push {
                whom: Whom::AllPlayers,
                distance: 2.0,
                from: NONE,
                seconds: 0.0,
            }],
        );
        level.when(after(1.0), vec![teleport(pad)]);
    });
    wait(&mut run, 0.9);
    assert!((position(&run) - Vec2::new(2.0, 0.0)).norm() < 0.01);
    wait(&mut run, 0.2);
    assert_eq!(position(&run), Vec2::new(-3.0, 2.0));
}

#[test]
fn a_spawned_prefab_starts_afresh_each_time_and_no_more_come_than_its_most() {
    let bomb = prefab("Bomb", |sketch, root| {
        let fuse = vec![Deed::AddScore { points: 1 }, Deed::SwitchOff { node: NONE }];
        sketch.on(root, after(1.0), fuse).limit = 1.into();
    });
    let mut run = arena(|level| {
        level.when(
            every(1.5),
            vec![spawn(&bomb, NONE, 3), spawn(&bomb, NONE, 3)],
        );
    });
    let nodes = run.state().nodes;
    wait(&mut run, 1.2);
    assert_eq!(run.progress().score, 4);
    wait(&mut run, 1.5);
    assert_eq!(run.progress().score, 8);
    assert_eq!(run.state().nodes, nodes);
}

#[test]
fn enemies_are_spawned_inside_a_zone() {
    let mut run = arena(|level| {
        let nest = level.zone("Nest", [5.0, 0.0]);
        level.when(When::Starts, vec![spawn(&enemy_prefab(), nest, 3)]);
    });
    let before = run.state().report.enemies.len();
    wait(&mut run, 0.04);
    let enemies = run.state().report.enemies;
    assert_eq!(enemies.len(), before + 3);
    for enemy in &enemies[before..] {
        assert!((Vec2::from(enemy.pos) - Vec2::new(5.0, 0.0)).amax() < 1.6);
    }
}

#[test]
fn a_drop_follows_its_weights() {
    let prize = |points: i32, weight: f32| {
        let prefab = prefab("Coin", |sketch, root| {
            let actions = vec![Deed::AddScore { points }.into()];
            sketch.0[root].add_script(Pickup {
                actions: actions.into(),
                ..Pickup::default()
            });
        });
        Prize {
            prefab: Some(prefab),
            weight,
        }
    };
    let one_of = vec![prize(1, 3.0), prize(1000, 1.0), prize(1_000_000, 0.0)];
    let mut run = arena(|level| {
        level
            .when(
                every(0.0),
                vec![Deed::Drop {
                    one_of,
                    at: NONE,
                    most_at_once: 2,
                }],
            )
            .limit = 400.into();
    });
    wait(&mut run, 7.0);
    let score = run.progress().score;
    assert_eq!(score / 1000 + score % 1000, 400);
    assert!((70..130).contains(&(score / 1000)));
}

#[test]
fn a_win_ends_every_game_and_the_rest_of_its_list_still_counts() {
    for game in support::all_games() {
        let mut run = try_level(game, &[], |scene| {
            Sketch(&mut scene.graph).when(after(0.5), vec![win(), Deed::AddScore { points: 5000 }]);
        })
        .unwrap();
        wait(&mut run, 3.0);
        assert_eq!(run.state().outcome, Some(Outcome::Won), "{game}");
        assert!(run.progress().score >= 5000, "{game}");
    }
}

#[test]
fn a_run_that_ends_by_the_games_own_rules_is_lost() {
    let mut run = support::run("starter", 1, 1, &[]);
    wait(&mut run, 11.0);
    assert_eq!(run.state().outcome, Some(Outcome::Lost));
}

#[test]
fn a_new_round_puts_the_level_back() {
    let mut run = arena(|level| {
        let door = level.wall("Door", [4.0, 0.0], [0.2, 1.0]);
        level.count("once", When::Starts).limit = 1.into();
        level.when(after(0.5), vec![Deed::SwitchOff { node: door }]);
        level.when(after(1.0), vec![hurt(Whom::AllPlayers, 1000)]);
    });
    wait(&mut run, 1.1);
    assert_eq!(run.progress().phase, Phase::Between);
    assert_eq!(run.logic().unwrap().obstacles().count(), 0);

    wait(&mut run, 1.3);
    assert_eq!(run.progress().phase, Phase::Playing);
    assert_eq!(run.logic().unwrap().obstacles().count(), 1);
    assert_eq!(counter(&run, "once"), 1);
}

#[test]
fn a_new_copy_is_spared_what_was_to_befall_the_last() {
    let treat = prefab("Treat", |sketch, root| {
        let fades = sketch.on(root, When::Starts, vec![Deed::SwitchOff { node: NONE }]);
        fades.actions[0].delay = 1.0;
        sketch
            .on(root, after(0.2), vec![Deed::SwitchOff { node: NONE }])
            .only_if = vec![Condition::Wave {
            is: Comparison::Exactly,
            number: 1,
        }]
        .into();
    });
    let mut run = arena(|level| {
        level.when(When::Starts, vec![spawn(&treat, NONE, 1)]);
        level.when(after(0.6), vec![Deed::NextWave, spawn(&treat, NONE, 1)]);
    });
    wait(&mut run, 1.3);

    let poses = run.logic().unwrap().poses(1.0);
    let mut live = poses.filter(|pose| pose.is_live);
    assert!(live.any(|pose| run.scene.graph[pose.node].name() == "Treat"));
}

#[test]
fn a_runner_who_has_crashed_cannot_win() {
    let run = try_level("crowd-dash", &[], |scene| {
        let mut level = Sketch(&mut scene.graph);
        let trigger = level.when(When::Starts, vec![hurt(Whom::AllPlayers, 1), win()]);
        trigger.actions[1].delay = 0.3;
    });
    let mut run = run.unwrap();
    wait(&mut run, 5.0);
    assert_eq!(run.outcome(), Some(Outcome::Lost));
}

#[test]
fn an_effect_ends_with_the_enemy_that_it_is_on() {
    let mut run = arena(|level| {
        let stun = Deed::Stun {
            whom: Whom::AllEnemies,
            seconds: 600.0,
            label: String::new(),
            color: Color::WHITE,
        };
        level.when(When::Starts, vec![stun]);
        level.when(after(0.5), vec![hurt(Whom::AllEnemies, 1000)]);
    });
    wait(&mut run, 0.2);
    assert_eq!(run.logic().unwrap().all_modifiers().count(), 5);
    wait(&mut run, 1.0);
    assert_eq!(run.logic().unwrap().all_modifiers().count(), 0);
}

#[test]
fn a_slow_push_covers_its_distance_over_its_time() {
    let mut run = arena(|level| {
        let fan = level.node("Fan", [-1.0, 0.0]);
        let push = Deed::Push {
            whom: Whom::AllPlayers,
            distance: 2.0,
            from: NONE,
            seconds: 1.0,
        };
        level.on(fan, When::Starts, vec![push]);
    });
    wait(&mut run, 0.5);
    assert!((position(&run).x - 1.0).abs() < 0.1);
    wait(&mut run, 1.0);
    assert!((position(&run).x - 2.0).abs() < 0.01);
}
