//! The attacks that a designer lists on an enemy: bites, charges and shots.

use arcade::{
    Command,
    internals::assets::{lone_node, prefab_of},
    rules::{
        logic::{Deed, Pickup, When, Whom},
        *,
    },
};
use game::rat_rumble::rules::{
    Event,
    attacks::{Attack, AttackKind, MOST_SHOTS, Warning},
    enemy::Enemy,
    player::{BITE, DASH},
};

use super::{
    arena::{Arena, assert_near, holding, walking},
    workshop::{Workshop, actions, after, assert_replay_outlives, at, level, try_level},
};
use crate::support::assert_refused;

/// With this, an enemy moves only as it charges.
const ROOTED: &str = "Waves.first_speed=0";

/// It warns for half a second without following the player, takes 10 HP, and comes once in a test.
fn attack(kind: AttackKind) -> Attack {
    Attack {
        kind,
        damage: 10,
        push: 0.0,
        warning: 0.5,
        aiming: 0.0,
        recovery: 0.5,
        cooldown: 600.0,
        ..Attack::default()
    }
}

fn bite(cone: f32) -> Attack {
    attack(AttackKind::Bite { range: 3.0, cone })
}

fn charge() -> Attack {
    attack(AttackKind::Charge {
        range: 8.0,
        speed: 12.0,
        daze: 2.0,
    })
}

/// Rings of shots, a tenth of a second apart. Each has one that flies at the player.
pub fn rings(count: u32, volleys: u32, prefab: Option<ModelResource>) -> Attack {
    attack(AttackKind::Shot {
        prefab,
        range: 10.0,
        speed: 6.0,
        radius: 0.15,
        count,
        fan: 360.0,
        volleys,
        gap: 0.1,
        turn: 0.0,
    })
}

fn shot() -> Attack {
    rings(1, 1, None)
}

fn attacker(shop: &mut Workshop, place: Vec2, attacks: Vec<Attack>) -> Handle<Node> {
    shop.enemy(place, |enemy| {
        *enemy.hp = 100;
        *enemy.sight = 100.0;
        *enemy.attacks = attacks;
    })
}

/// An enemy that stands this far up the screen from the player.
fn duel(distance: f32, attacks: Vec<Attack>) -> (Arena, Handle<Node>) {
    level(&[ROOTED], |shop| attacker(shop, at(0.0, distance), attacks))
}

fn warnings(arena: &Arena, enemy: Handle<Node>) -> Vec<Warning> {
    let enemy = arena.run.scene.graph.script::<Enemy>(enemy).unwrap();
    enemy.warnings(&arena.rules().obstacles)
}

/// The rows that are used while the player stands still.
fn rows_used(arena: &mut Arena, ticks: u32) -> Vec<usize> {
    let mut rows = Vec::new();
    for _ in 0..ticks {
        arena.wait(1);
        for event in &arena.rules().state.events {
            if let Event::Attacked { row, .. } = event {
                rows.push(*row);
            }
        }
    }
    rows
}

#[test]
fn each_kind_warns_first_and_then_hits_a_player_who_stays_once() {
    for attack in [bite(60.0), charge(), shot()] {
        let (mut arena, enemy) = duel(2.5, vec![attack]);
        arena.wait(30);
        assert_eq!(arena.player().hp, 100);
        assert_eq!(warnings(&arena, enemy)[0].direction, -Vec2::y());

        arena.wait(120);
        assert_eq!(arena.player().hp, 90);
        assert_eq!(arena.run.last_attacker().unwrap(), "Enemy");
    }
}

#[test]
fn each_kind_misses_a_player_who_steps_out_of_its_warning() {
    for attack in [bite(40.0), charge(), shot()] {
        let (mut arena, _) = duel(2.0, vec![attack]);
        arena.hold(walking(1.0, 0.0), 14);
        assert_eq!(rows_used(&mut arena, 120), [0]);
        assert_eq!(arena.player().hp, 100);
    }
}

#[test]
fn an_attack_that_aims_follows_the_player_through_its_warning() {
    let aimed = Attack {
        aiming: 1.0,
        ..shot()
    };
    let (mut arena, _) = duel(2.0, vec![aimed]);
    arena.hold(walking(1.0, 0.0), 14);
    arena.wait(120);
    assert_eq!(arena.player().hp, 90);
}

#[test]
fn a_dash_passes_through_a_shot_and_a_charge() {
    for attack in [charge(), shot()] {
        let (mut arena, enemy) = duel(5.0, vec![attack]);
        let is_upon_it = |arena: &mut Arena| {
            let shot = arena.rules().state.shots.first().map(|shot| shot.position);
            shot.unwrap_or(arena.enemy(enemy).body.position).y < 1.5
        };
        while !is_upon_it(&mut arena) {
            arena.wait(1);
        }
        arena.press(DASH);
        arena.wait(60);
        assert_eq!(arena.player().hp, 100);
    }
}

#[test]
fn a_charge_that_meets_an_obstacle_stops_there_and_is_dazed() {
    let (mut arena, enemy) = level(&[ROOTED], |shop| {
        shop.block(at(0.0, -2.5), at(2.0, 1.0));
        attacker(shop, at(0.0, 3.0), vec![charge()])
    });
    arena.wait(1);
    assert!((warnings(&arena, enemy)[0].length - 4.65).abs() < 0.1);

    arena.hold(walking(1.0, 0.0), 29);
    let crashes = arena.ticks_of([Command::default(); 30], |event| {
        matches!(event, Event::Crashed { .. })
    });
    assert_eq!(crashes.len(), 1);
    assert_near(arena.enemy(enemy).body.position.y, -1.65);
    assert!(arena.enemy(enemy).attack.recovery_left().unwrap() > 120);
}

#[test]
fn an_obstacle_stops_a_shot_and_nobody_attacks_through_one() {
    let again = Attack {
        cooldown: 0.0,
        ..shot()
    };
    let (mut arena, _) = level(&[ROOTED], |shop| {
        let shutter = shop.block(at(0.0, 1.0), at(3.0, 0.05));
        shop.scene.graph.enable(shutter, false);
        shop.trigger(after(0.6), [Deed::SwitchOn { node: shutter }]);
        attacker(shop, at(0.0, 5.0), vec![again])
    });
    assert_eq!(rows_used(&mut arena, 300), [0]);
    assert_eq!(arena.player().hp, 100);
    assert!(arena.rules().state.shots.is_empty());
}

#[test]
fn attacks_take_turns_among_those_that_suit_its_hp_and_the_distance() {
    let row = |hp_above: f32, hp_up_to: f32, nearest: f32| Attack {
        hp_above,
        hp_up_to,
        nearest,
        cooldown: 0.0,
        ..shot()
    };
    let rows = vec![
        row(0.5, 1.0, 0.0),
        row(0.0, 0.5, 0.0),
        row(0.0, 1.0, 6.0),
        row(0.0, 1.0, 0.0),
    ];
    let (mut arena, enemy) = duel(5.0, rows);
    assert_eq!(rows_used(&mut arena, 244), [0, 3, 0, 3]);

    arena.enemy(enemy).hp = 50;
    assert_eq!(rows_used(&mut arena, 244), [1, 3, 1, 3]);
}

#[test]
fn on_use_is_set_off_by_the_enemy_and_on_hit_by_the_player() {
    let hurt = |hp: u32| {
        let whom = Whom::WhoeverSetItOff;
        actions([Deed::Hurt { whom, hp }])
    };
    let costly = Attack {
        on_use: hurt(7),
        on_hit: hurt(3),
        ..shot()
    };
    let (mut arena, enemy) = duel(2.0, vec![costly]);
    arena.wait(120);
    assert_eq!(arena.enemy(enemy).hp, 93);
    assert_eq!(arena.player().hp, 87);
}

#[test]
fn a_shot_still_hits_after_its_enemy_has_died() {
    let mut parting = shot();
    parting.on_use = actions([Deed::Hurt {
        whom: Whom::WhoeverSetItOff,
        hp: 100,
    }]);
    parting.on_hit = actions([Deed::AddScore { points: 5 }]);
    let (mut arena, _) = duel(5.0, vec![parting]);
    arena.wait(120);
    assert_eq!(arena.player().hp, 90);
    assert_eq!(arena.run.progress().score, 15);
}

#[test]
fn a_shield_spares_the_player_and_a_stun_breaks_off_a_warning() {
    let mut shield: Deed = "Shield".parse().unwrap();
    let mut stun: Deed = "Stun".parse().unwrap();
    if let Deed::Shield { seconds, .. } = &mut shield {
        *seconds = 60.0;
    }
    if let Deed::Stun { whom, seconds, .. } = &mut stun {
        *whom = Whom::AllEnemies;
        *seconds = 60.0;
    }
    for (deed, rows) in [(shield, vec![0]), (stun, vec![])] {
        let (mut arena, enemy) = level(&[ROOTED], |shop| {
            shop.trigger(after(0.2), [deed]);
            attacker(shop, at(0.0, 2.0), vec![bite(90.0)])
        });
        assert_eq!(rows_used(&mut arena, 120), rows);
        assert_eq!(arena.player().hp, 100);
        assert!(warnings(&arena, enemy).is_empty());
    }
}

#[test]
fn an_enemy_that_keeps_its_distance_halts_there_and_backs_away() {
    let (mut arena, enemy) = level(&[], |shop| {
        shop.enemy(at(0.0, 6.9), |enemy| *enemy.keep_distance = 5.0)
    });
    arena.wait(120);
    assert!((arena.enemy(enemy).body.position.y - 5.0).abs() < 0.2);

    arena.move_player(at(0.0, 3.0), Vec2::y());
    arena.wait(120);
    assert!(arena.enemy(enemy).body.position.y > 6.9);
}

#[test]
fn a_heavy_enemy_is_not_shoved_and_one_with_no_stun_is_not_frozen() {
    let (mut arena, enemy) = level(&[ROOTED], |shop| {
        shop.enemy(at(0.0, 1.0), |enemy| {
            *enemy.hp = 1000;
            *enemy.is_heavy = true;
            *enemy.times.knockback = 0.0;
            *enemy.times.stun = 0.0;
        })
    });
    arena.press(BITE);
    assert_eq!(arena.enemy(enemy).hp, 984);
    assert_eq!(arena.enemy(enemy).stunned_for, 0);

    arena.hold(walking(0.0, 1.0), 30);
    assert_eq!(arena.enemy(enemy).body.position, at(0.0, 1.0));
}

#[test]
fn the_air_never_holds_more_shots_than_the_limit() {
    let (mut arena, _) = level(&[ROOTED], |shop| {
        for x in [-4.0, 0.0, 4.0] {
            attacker(shop, at(x, 4.0), vec![rings(64, 2, None)]);
        }
    });
    arena.wait(40);
    assert_eq!(arena.rules().state.shots.len(), MOST_SHOTS);
}

#[test]
fn attacks_that_pass_a_limit_or_can_never_be_used_are_refused_by_name() {
    let with_rules = prefab_of(lone_node("Coin", Pickup::default()));
    let never = Attack {
        hp_above: 1.0,
        ..shot()
    };
    let too_near = Attack {
        nearest: 11.0,
        ..shot()
    };
    for (attacks, cause) in [
        (vec![shot(); 17], "Enemy.attacks: an enemy has at most 16"),
        (vec![rings(64, 5, None)], "320 shots in the air at once"),
        (vec![never], "attacks[0].hp_above: it is not below"),
        (vec![too_near], "attacks[0].nearest: it is beyond"),
        (vec![rings(1, 1, Some(with_rules))], "only its look"),
    ] {
        let outcome = try_level(&[], |shop| attacker(shop, at(0.0, 5.0), attacks));
        assert_refused(outcome, cause);
    }
}

fn brawl() -> Arena {
    let look = prefab_of(Scene::new());
    let mut attacks = vec![bite(90.0), charge(), rings(6, 3, Some(look))];
    for attack in &mut attacks {
        attack.cooldown = 1.0;
        attack.aiming = 0.5;
        attack.on_hit = actions(["Change Speed".parse().unwrap()]);
    }
    let (arena, _) = level(&["Player.max_hp=9999"], |shop| {
        shop.trigger(When::Starts, [Deed::AddScore { points: 1 }]);
        attacker(shop, at(4.0, 4.0), attacks.clone());
        attacker(shop, at(-4.0, 2.0), attacks);
    });
    arena
}

fn circling(tick: u32) -> Command {
    holding(BITE).walking(heading(tick as f32 / 25.0))
}

#[test]
fn a_replay_with_attacks_outlives_its_level_and_its_shots_prefab() {
    let mut arena = brawl();
    assert_replay_outlives(&mut arena.run, (0..600).map(circling));
    assert!(arena.run.progress().damage_taken > 0);
}

#[test]
fn a_snapshot_holds_shots_in_the_air_and_attacks_under_way() {
    let mut arena = brawl();
    let mut other = brawl();
    for tick in 0..400 {
        if tick % 23 == 0 {
            other.run = brawl().run;
            other.run.restore(&arena.run.snapshot().unwrap()).unwrap();
        }
        arena.run.tick(circling(tick));
        other.run.tick(circling(tick));
        assert_eq!(other.run.snapshot().unwrap(), arena.run.snapshot().unwrap());
    }
}
