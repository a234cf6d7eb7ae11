//! Kinds of enemy, their attacks, and the waves.

use std::collections::BTreeSet;

use super::meadow::*;

fn roster(seed: u64, wave: u32) -> Vec<Kind> {
    let roster = |graph: &Graph| {
        World::of(graph)
            .unwrap()
            .content
            .bestiary
            .roster(seed, wave)
    };
    support::library()
        .inspect("data/survivors/field.rgs", roster)
        .unwrap()
}

fn after(ticks: u32, wave: u32, sets: &[&str]) -> Run {
    let harmless = ["Waves.damage=1:0", "Sword.hit_damage=0"];
    let mut run = support::run(GAME, 1, wave, &[&harmless, sets].concat());
    for _ in 0..ticks {
        run.tick(Command::default());
    }
    run
}

fn mean_hp(run: &Run) -> f32 {
    let enemies = run.state().report.enemies;
    enemies
        .iter()
        .map(|enemy| enemy.hp.unwrap() as f32)
        .sum::<f32>()
        / enemies.len() as f32
}

#[test]
fn the_same_seed_gives_the_same_kinds_however_the_wave_is_reached() {
    let played = after(5 * 60, 1, &["Waves.seconds=1"]);
    assert_eq!(
        world(&played).horde.roster().cloned().collect::<Vec<_>>(),
        roster(1, 6)
    );
    assert_eq!(
        played.state().report.extra["kinds"],
        after(0, 6, &[]).state().report.extra["kinds"]
    );
}

#[test]
fn different_seeds_give_kinds_that_look_different() {
    for seed in 1..50 {
        let pairs = roster(seed, 5).into_iter().zip(roster(seed + 1, 5));
        let changed = pairs.filter(|(one, other)| {
            (one.color, one.corners, one.eyes) != (other.color, other.corners, other.eyes)
        });
        assert!(changed.count() >= 3, "seed {seed}");
    }
}

#[test]
fn no_two_kinds_that_appear_together_share_a_colour() {
    for wave in 5..60 {
        let kinds = roster(wave.into(), wave);
        let colors: BTreeSet<_> = kinds
            .iter()
            .map(|kind| (kind.color.r, kind.color.g, kind.color.b))
            .collect();
        assert_eq!(colors.len(), kinds.len(), "wave {wave}");
    }
}

#[test]
fn a_growing_budget_buys_stronger_kinds_and_dearer_traits() {
    let kinds = |wave| (1..40).map(move |seed| roster(seed, wave).remove(0));
    let might = |wave| {
        kinds(wave)
            .map(|kind| kind.hp * kind.speed * kind.damage)
            .sum::<f32>()
    };
    let traits = |wave| {
        kinds(wave)
            .map(|kind| kind.name)
            .collect::<BTreeSet<_>>()
            .len()
    };
    assert!(might(30) > 1.3 * might(1));
    assert!(traits(30) > traits(1));
}

#[test]
fn a_shape_that_a_designer_adds_appears() {
    let run = after(
        0,
        1,
        &["Bestiary.shapes.len=6", "Bestiary.shapes[5].name=Moths"],
    );
    assert!(
        world(&run)
            .horde
            .roster()
            .any(|kind| kind.name.ends_with("Moths"))
    );
}

#[test]
fn an_enemy_walks_up_and_bites_and_a_hit_protects_the_hero_for_a_moment() {
    let mut meadow = Meadow::new(&["Player.invulnerability=0.5", "Horde.bite_interval=0"]);
    for degrees in [0.0, 120.0, 240.0] {
        meadow.place(
            polar(4.0, degrees),
            Kind {
                speed: 2.0,
                damage: 8.0,
                ..dummy()
            },
        );
    }
    meadow.until(Command::default(), |event| {
        *event == Event::Hurt(Seat::FIRST)
    });
    assert_eq!(
        meadow.until(Command::default(), |event| *event
            == Event::Hurt(Seat::FIRST)),
        30
    );
    assert_eq!(meadow.player().state.hp, 84);
    meadow.until(Command::default(), |event| *event == Event::Died);
    assert_eq!(meadow.run.progress().phase, Phase::Over);
    assert_eq!(meadow.run.progress().damage_taken, 100);
}

#[test]
fn a_charger_stands_first_and_then_keeps_to_its_line() {
    let sets = [
        "Horde.charge_range=6",
        "Horde.charge_wind_up=0.5",
        "Horde.charge_seconds=1",
        "Horde.charge_speed=9",
    ];
    let mut meadow = Meadow::new(&sets);
    let enemy = meadow.place(
        polar(5.0, 0.0),
        Kind {
            behaviour: Behaviour::Charge,
            damage: 8.0,
            ..dummy()
        },
    );
    meadow.wait(1);
    meadow.play(29, walk(0.0, 1.0));
    assert_eq!(meadow.enemy(enemy).at, polar(5.0, 0.0));
    meadow.wait(70);
    assert_near((meadow.enemy(enemy).at - Vec2::new(-4.0, 0.0)).norm(), 0.0);
    assert_eq!(meadow.player().state.hp, 100);
}

#[test]
fn a_shooter_in_range_hits_a_hero_who_stands_still() {
    for (distance, hp) in [(7.0, 92), (9.0, 100)] {
        let mut meadow = Meadow::new(&[
            "Horde.shot_range=8",
            "Horde.shot_speed=5",
            "Horde.shot_interval=3",
        ]);
        meadow.place(
            polar(distance, 30.0),
            Kind {
                behaviour: Behaviour::Shoot,
                damage: 8.0,
                ..dummy()
            },
        );
        meadow.wait(150);
        assert_eq!(meadow.player().state.hp, hp);
    }
}

#[test]
fn numbers_and_health_grow_from_wave_to_wave_and_within_one() {
    let run = after(0, 1, &[]);
    let strength = |half_waves: u32| {
        world(&run)
            .content
            .waves
            .strength(half_waves as f32 / 2.0, 1.0, u32::MAX)
    };
    for (now, next) in (2..400).map(|step| (strength(step), strength(step + 1))) {
        assert!(next.enemies > now.enemies, "{now:?}");
        assert!(next.health > now.health, "{now:?}");
    }
}

#[test]
fn a_run_that_starts_late_meets_that_waves_strength() {
    let early = after(600, 1, &[]);
    let late = after(600, 25, &[]);
    let wanted = world(&late)
        .content
        .waves
        .strength(25.0, 1.0, u32::MAX)
        .enemies;
    assert_eq!(late.progress().wave, 25);
    assert!(late.state().report.enemies.len() as f32 > 0.75 * wanted);
    assert!(mean_hp(&late) > 3.0 * mean_hp(&early));
}

#[test]
fn growth_past_the_cap_goes_into_health() {
    let capped = |wanted: &str| {
        after(
            300,
            1,
            &[
                "Horde.max_enemies=100",
                "Waves.refill=0.2",
                "Waves.health=1:10",
                wanted,
            ],
        )
    };
    let at_cap = capped("Waves.enemies=1:100");
    let past = capped("Waves.enemies=1:300");
    assert_eq!(past.state().report.enemies.len(), 100);
    assert_near(mean_hp(&past) / mean_hp(&at_cap), 3.0);
}

#[test]
fn a_cap_of_fifty_thousand_is_honoured_and_one_past_the_limit_is_refused() {
    let run = after(
        200,
        80,
        &[
            "Horde.max_enemies=50000",
            "Waves.refill=0.2",
            "Waves.trickle=1000",
        ],
    );
    assert_eq!(run.state().report.enemies.len(), 50_000);
    let refused = Run::new(
        support::library(),
        &support::setup(GAME, 1, 1, &["Horde.max_enemies=200001"]),
    );
    assert!(format!("{:#}", refused.err().unwrap()).contains("above the maximum, 200000"));
}
