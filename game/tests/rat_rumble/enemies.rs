//! How enemies appear, chase, bite and keep apart.

use std::iter::repeat_n;

use arcade::{Command, rules::*};
use game::rat_rumble::rules::Event;
use game::rat_rumble::rules::player::BITE;

use super::arena::{Arena, assert_near, polar};

/// Waits, and gives the ticks on which the player was hurt.
fn hurts(arena: &mut Arena, ticks: usize) -> Vec<u32> {
    arena.ticks_of(repeat_n(Command::default(), ticks), |event| {
        matches!(event, Event::Hurt { .. })
    })
}

#[test]
fn enemies_appear_in_the_outer_band_and_clear_of_the_player() {
    for seed in 0..10 {
        let mut arena = Arena::at(398, seed, &["Rules.wave_gap=0"]);
        arena.clear();
        arena.move_player(Vec2::new(10.0, 0.0), Vec2::y());
        arena.wait(2);
        let enemies = arena.run.state().report.enemies;
        assert_eq!(enemies.len(), 22);
        for position in enemies.iter().map(|enemy| Vec2::from(enemy.pos)) {
            assert!((8.99..11.05).contains(&position.norm()), "{position}");
            assert!((position - arena.position()).norm() >= 5.0, "{position}");
        }
    }
}

#[test]
fn an_enemy_gathers_speed_turns_at_its_rate_and_halts_at_the_edge_of_its_range() {
    let mut arena = Arena::empty(&["Waves.first_speed=3", "Enemy.bite_range=0"]);
    let enemy = arena.place_enemy(polar(6.0, 0.0));
    arena.enemy(enemy).body.facing = Vec2::x();
    arena.wait(6);
    assert_near(arena.enemy(enemy).body.velocity.y, -1.4);
    assert_near(arena.enemy(enemy).body.facing.angle(&Vec2::x()), 0.7);
    arena.wait(200);
    assert!((0.85..=0.95).contains(&arena.enemy(enemy).body.position.y));
}

#[test]
fn an_enemy_bites_within_its_range_and_cone_only() {
    for (distance, turned, hp) in [
        (1.04, 0.0, 96),
        (1.06, 0.0, 100),
        (1.0, 49.0, 96),
        (1.0, 51.0, 100),
    ] {
        let mut arena = Arena::empty(&["Enemy.turn_rate=0"]);
        let enemy = arena.place_enemy(polar(distance, 0.0));
        arena.enemy(enemy).body.facing = polar(1.0, 180.0 + turned);
        arena.wait(30);
        assert_eq!(arena.player().hp, hp, "{distance} {turned}");
    }
}

#[test]
fn the_rear_back_counts_in_the_interval_and_zero_makes_the_bite_instant() {
    for (rear_back, expected) in [
        ("Enemy.bite_rear_back=0.25", [15, 99]),
        ("Enemy.bite_rear_back=0", [0, 84]),
    ] {
        let mut arena = Arena::empty(&[rear_back, "Enemy.bite_push=0"]);
        arena.place_enemy(polar(1.0, 0.0));
        assert_eq!(hurts(&mut arena, 120), expected);
    }
}

#[test]
fn stepping_out_of_range_before_the_snap_dodges_it() {
    let mut arena = Arena::empty(&[]);
    arena.place_enemy(polar(1.0, 0.0));
    arena.wait(15);
    arena.move_player(polar(0.06, 180.0), Vec2::y());

    arena.wait(1);
    assert!(arena.announced(|event| matches!(event, Event::EnemySnapped { .. })));
    assert_eq!(arena.player().hp, 100);
}

#[test]
fn a_stun_freezes_the_rear_back() {
    let mut arena = Arena::empty(&["Player.bite_push=0"]);
    arena.place_enemy(polar(1.0, 0.0));
    arena.press(BITE);

    let rear_back_left = 14;
    let stun = 8;
    assert_eq!(hurts(&mut arena, 40), [rear_back_left + stun]);
}

#[test]
fn a_bite_pushes_the_player_and_none_lands_for_17_ticks() {
    let mut arena = Arena::empty(&[
        "Enemy.bite_rear_back=0",
        "Waves.first_bite_interval=0",
        "Enemy.bite_range=5",
    ]);
    arena.place_enemy(polar(1.0, 0.0));
    assert_eq!(hurts(&mut arena, 18), [0, 17]);
    assert_eq!(arena.player().hp, 92);
    assert_near(arena.position().y, -1.2);
}

#[test]
fn rats_on_exactly_the_same_spot_part() {
    let mut arena = Arena::empty(&["Enemy.bite_range=0"]);
    let enemies = [(); 4].map(|()| arena.place_enemy(Vec2::zeros()));
    arena.wait(20);
    let places = enemies.map(|enemy| arena.enemy(enemy).body.position);
    for (index, place) in places.iter().enumerate() {
        assert!((place - arena.position()).norm() > 0.69);
        for other in &places[..index] {
            assert!((other - place).norm() > 0.79);
        }
    }
}
