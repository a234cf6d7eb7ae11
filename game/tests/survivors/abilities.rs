//! Dash, Time Slow and Energy Shield, with their upgrades.

use super::meadow::*;

const DASH_FIELDS: &[&str] = &[
    "Player.dash_distance=3.5",
    "Player.dash_seconds=0.2",
    "Player.dash_cooldown=3",
];
const SLOW_FIELDS: &[&str] = &[
    "Player.slow_seconds=5",
    "Player.slow_pace=0.5",
    "Player.slow_cooldown=15",
];
const SHIELD_FIELDS: &[&str] = &[
    "Player.shield_seconds=8",
    "Player.shield_cooldown=20",
    "Horde.bite_interval=0",
];

fn unlocked(ability: Effect, sets: &[&str]) -> Meadow {
    let mut meadow = Meadow::new(sets);
    meadow.take(ability, 1.0);
    meadow
}

fn biter() -> Kind {
    Kind {
        damage: 10.0,
        ..dummy()
    }
}

fn shooter() -> Kind {
    Kind {
        behaviour: Behaviour::Shoot,
        ..biter()
    }
}

/// Ticks from one use to the next with the button held down.
fn cooldown(meadow: &mut Meadow, button: Button, start: Event) -> u32 {
    meadow.until(hold(button), |event| *event == start);
    meadow.until(hold(button), |event| *event == start)
}

#[test]
fn a_dash_goes_its_distance_along_the_movement_and_cannot_be_steered() {
    let mut meadow = Meadow::new(DASH_FIELDS);
    meadow.play(1, walk(0.0, 1.0).holding(DASH, true));
    meadow.play(11, walk(1.0, 0.0));
    assert_near((meadow.player().state.at - Vec2::new(0.0, 3.5)).norm(), 0.0);
}

#[test]
fn a_dash_passes_unhurt_through_enemies_and_shots() {
    let mut meadow =
        Meadow::new(&[DASH_FIELDS, &["Horde.shot_speed=6", "Horde.shot_range=8"]].concat());
    meadow.place(polar(7.0, 0.0), shooter());
    meadow.wait(45);
    meadow.place(Vec2::new(1.5, 0.2), biter());
    meadow.play(12, hold(DASH));
    let shots = &world(&meadow.run).horde.state.shots;
    assert!(
        shots[0].at.x < meadow.player().state.at.x - 1.0,
        "the shot flies on behind the hero"
    );
    assert_eq!(meadow.player().state.hp, 100);
}

#[test]
fn light_feet_shortens_the_dash_cooldown() {
    let mut meadow = Meadow::new(DASH_FIELDS);
    assert_eq!(cooldown(&mut meadow, DASH, Event::Dashed(Seat::FIRST)), 180);
    meadow.take(Effect::DashCooldown, -0.5);
    assert_eq!(cooldown(&mut meadow, DASH, Event::Dashed(Seat::FIRST)), 150);
}

#[test]
fn a_press_just_before_the_cooldown_ends_is_kept() {
    let mut meadow = Meadow::new(&[DASH_FIELDS, &["Player.early_press=0.1"]].concat());
    meadow.play(1, hold(DASH));
    meadow.wait(175);
    meadow.play(1, hold(DASH));
    assert_eq!(
        meadow.until(Command::default(), |event| *event
            == Event::Dashed(Seat::FIRST)),
        4
    );
}

#[test]
fn cutting_dash_hits_each_enemy_in_its_path_once() {
    for amount in [0.0, 40.0] {
        let mut meadow = Meadow::new(&[DASH_FIELDS, &["Player.dash_reach=0.9"]].concat());
        meadow.take(Effect::DashDamage, amount);
        let enemies = [(1.5, 0.1), (3.0, -1.0), (2.0, 2.0)]
            .map(|(x, y)| meadow.place(Vec2::new(x, y), dummy()));
        meadow.play(30, hold(DASH));
        assert_eq!(
            enemies.map(|enemy| meadow.wounds(enemy)),
            [amount as u32, amount as u32, 0]
        );
    }
}

#[test]
fn slow_and_shield_do_nothing_before_their_cards() {
    let mut meadow = Meadow::new(&[]);
    meadow.play(5, hold(SLOW).holding(SHIELD, true));
    assert!(!meadow.player().state.slow.is_active());
    assert!(!meadow.player().state.shield.is_active());
}

#[test]
fn time_slow_halves_enemies_and_their_shots_and_not_the_hero() {
    let mut meadow = unlocked(
        Effect::Slow,
        &[SLOW_FIELDS, &["Horde.shot_speed=4", "Horde.shot_range=8"]].concat(),
    );
    let enemy = meadow.place(
        polar(12.0, 180.0),
        Kind {
            speed: 2.0,
            ..dummy()
        },
    );
    meadow.place(polar(7.0, 180.0) + Vec2::y(), shooter());
    meadow.play(60, walk(1.0, 0.0).holding(SLOW, true));
    assert_near(meadow.enemy(enemy).at.x, -11.0);
    assert_near(
        world(&meadow.run).horde.state.shots[0].step.norm() * 60.0,
        2.0,
    );
    assert_near(meadow.player().state.at.x, 6.0);
}

#[test]
fn long_moment_makes_time_slow_last_longer() {
    for (extra, slow_ticks) in [(0.0, 300), (1.0, 360)] {
        let mut meadow = unlocked(Effect::Slow, SLOW_FIELDS);
        meadow.take(Effect::SlowSeconds, extra);
        let enemy = meadow.place(
            polar(15.0, 0.0),
            Kind {
                speed: 1.2,
                ..dummy()
            },
        );
        meadow.play(420, hold(SLOW));
        assert_near(
            15.0 - meadow.enemy(enemy).at.x,
            0.02 * (420 - slow_ticks / 2) as f32,
        );
    }
}

#[test]
fn brittle_time_adds_damage_only_while_time_is_slow() {
    let mut meadow = unlocked(
        Effect::Slow,
        &[SLOW_FIELDS, &["Sword.hit_damage=20"]].concat(),
    );
    meadow.take(Effect::SlowDamagePercent, 50.0);
    let enemy = meadow.place(polar(1.5, 0.0), dummy());
    meadow.wait(1);
    assert_eq!(meadow.wounds(enemy), 20);
    meadow.until(hold(SLOW), is_slash);
    assert_eq!(meadow.wounds(enemy), 20 + 30);
}

#[test]
fn the_shield_absorbs_all_damage_and_lasting_shield_for_longer() {
    for (extra, safe_ticks) in [(0.0, 480), (1.0, 540)] {
        let mut meadow = unlocked(Effect::Shield, SHIELD_FIELDS);
        meadow.take(Effect::ShieldSeconds, extra);
        let enemy = meadow.place(polar(0.75, 0.0), biter());
        assert_eq!(
            meadow.until(hold(SHIELD), |event| *event == Event::Hurt(Seat::FIRST)),
            safe_ticks + 1
        );
        assert_eq!(meadow.wounds(enemy), 0);
    }
}

#[test]
fn mirror_shield_sends_bites_and_shots_back_to_their_owners() {
    let sets = [
        "Horde.bite_interval=10",
        "Horde.shot_interval=10",
        "Horde.shot_speed=6",
    ];
    let mut meadow = unlocked(Effect::Shield, &[SHIELD_FIELDS, &sets].concat());
    meadow.take(Effect::ShieldReflectPercent, 200.0);
    let enemies = [
        (0.75, 0.0, biter()),
        (5.0, 90.0, shooter()),
        (3.0, 180.0, biter()),
    ]
    .map(|(distance, degrees, kind)| meadow.place(polar(distance, degrees), kind));
    meadow.play(120, hold(SHIELD));
    assert_eq!(enemies.map(|enemy| meadow.wounds(enemy)), [20, 20, 0]);
    assert_eq!(meadow.player().state.hp, 100);
}

#[test]
fn cooldowns_start_at_activation() {
    assert_eq!(
        cooldown(
            &mut unlocked(Effect::Slow, SLOW_FIELDS),
            SLOW,
            Event::Slowed(Seat::FIRST)
        ),
        900
    );
    assert_eq!(
        cooldown(
            &mut unlocked(Effect::Shield, SHIELD_FIELDS),
            SHIELD,
            Event::Shielded(Seat::FIRST)
        ),
        1200
    );
}
