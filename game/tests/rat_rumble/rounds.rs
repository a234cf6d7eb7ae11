use super::arena::{Arena, assert_near, place_cheese, polar};
use crate::{Phase, Skill, prelude::*, sim::Button, tests::support};

fn standing(arena: &Arena) -> (Phase, u32, [u8; 2]) {
    (
        arena.run.progress().phase,
        arena.run.progress().wave,
        arena.rules().state.tally.rounds,
    )
}

#[test]
fn the_wave_table_grows_between_its_ends() {
    for (number, enemies, hp, speed, damage, interval) in [
        (1, 5, 30, 3.0, 4, 1.4),
        (200, 15, 225, 4.354, 14, 1.0),
        (399, 22, 420, 5.2, 24, 0.6),
        (400, 26, 650, 5.8, 34, 0.45),
    ] {
        let arena = Arena::at(number, 1, &[]);
        let (wave, seen) = (arena.rules().state.wave, arena.run.state().report.enemies);
        assert_eq!(
            (seen.len(), seen[0].hp, wave.damage),
            (enemies, Some(hp), damage)
        );
        assert_near(wave.speed, speed);
        assert_near(wave.bite_interval, interval);
    }
}

#[test]
fn the_next_wave_comes_90_ticks_later_with_hp_and_cheese_as_they_were() {
    let mut arena = Arena::at(1, 1, &[]);
    assert_eq!(arena.banner(), "WAVE 1");
    arena.clear();
    arena.player().hp = 40;
    place_cheese(arena.graph(), polar(5.0, 0.0));
    arena.wait(90);
    assert_eq!(standing(&arena), (Phase::Playing, 1, [0, 0]));
    arena.wait(1);
    assert_eq!(
        (
            arena.banner(),
            arena.player().hp,
            arena.run.state().report.pickups.len()
        ),
        ("WAVE 2".into(), 40, 1)
    );
    arena.wait(120);
    assert_eq!(arena.banner(), "");
}

#[test]
fn clearing_wave_400_wins_the_round_and_72_ticks_later_wave_1_starts_afresh() {
    let mut arena = Arena::at(
        400,
        1,
        &[
            "Player.bite_damage=650",
            "Player.bite_reach=30",
            "Player.bite_cone=360",
        ],
    );
    assert_eq!(arena.banner(), "WAVE 400 — FINAL");
    arena.player().hp = 1;
    arena.press(Button::Bite);
    assert_eq!(
        (standing(&arena), arena.banner()),
        ((Phase::Between, 400, [1, 0]), "ROUND WIN".into())
    );
    arena.wait(71);
    assert_eq!(standing(&arena).0, Phase::Between);
    arena.wait(1);
    let state = arena.run.state();
    assert_eq!(
        (
            standing(&arena),
            arena.player().hp,
            state.score,
            state.report.pickups.len()
        ),
        ((Phase::Playing, 1, [1, 0]), 100, 260, 0)
    );
}

#[test]
fn two_rounds_won_take_the_match() {
    let mut arena = Arena::at(
        400,
        1,
        &[
            "Player.bite_damage=650",
            "Player.bite_reach=30",
            "Player.bite_cone=360",
        ],
    );
    while !arena.run.is_over() {
        arena.press(Button::Bite);
    }
    assert_eq!(
        (standing(&arena), arena.banner()),
        (
            (Phase::Over, 400, [2, 0]),
            "PLAYER WINS MATCH — Press R".into()
        )
    );
}

#[test]
fn two_rounds_lost_lose_the_match_and_the_dead_rat_stops() {
    let mut arena = Arena::at(7, 1, &[]);
    support::play(&mut arena.run, Skill::Idle, |run| {
        run.progress().phase == Phase::Between
    });
    assert_eq!(
        (standing(&arena), arena.banner()),
        ((Phase::Between, 7, [0, 1]), "ROUND LOST".into())
    );
    let fell_at = arena.position();
    arena.hold(super::arena::walking(1.0, 0.0), 30);
    assert_eq!(arena.position(), fell_at);
    support::play(&mut arena.run, Skill::Idle, |_| false);
    assert_eq!(
        (standing(&arena), arena.banner()),
        (
            (Phase::Over, 1, [0, 2]),
            "ENEMIES WIN MATCH — Press R".into()
        )
    );
    assert_eq!(arena.rules().state.tally.best_wave, 7);
}

#[test]
fn dying_with_the_last_enemy_loses_the_round_once() {
    let mut arena = Arena::at(
        400,
        1,
        &["Player.bite_damage=650", "Enemy.bite_rear_back=0"],
    );
    arena.clear();
    arena.place_enemy(Vec2::new(0.0, 1.0));
    arena.player().hp = 1;
    arena.press(Button::Bite);
    arena.wait(60);
    assert_eq!(
        (standing(&arena), arena.run.state().score),
        ((Phase::Between, 400, [0, 1]), 10)
    );
}
