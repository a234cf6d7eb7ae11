//! Each part that a weapon is composed from, tried on the sword's prefab.

use super::meadow::*;

/// The sword as a plain weapon that fires once, for 10, with these parts.
fn composed(parts: &[&str]) -> Meadow {
    let plain = [
        "hit_damage=10",
        "fire_cooldown=600",
        "carrier_seconds=1",
        "carrier_size=0.2",
        "aim_range=8",
    ];
    let sets: Vec<_> = plain
        .iter()
        .chain(parts)
        .map(|part| format!("Sword.{part}"))
        .collect();
    Meadow::new(&sets.iter().map(String::as_str).collect::<Vec<_>>())
}

fn wounds<const N: usize>(parts: &[&str], places: [(f32, f32); N], ticks: u32) -> [u32; N] {
    let mut meadow = composed(parts);
    let enemies = places.map(|(x, y)| meadow.place(Vec2::new(x, y), dummy()));
    meadow.wait(ticks);
    let wounds = enemies.map(|enemy| meadow.wounds(enemy));
    assert_eq!(
        meadow.extra("weapons")[0]["damage"],
        wounds.iter().sum::<u32>()
    );
    wounds
}

const ROW: [(f32, f32); 4] = [(2.0, 0.0), (4.0, 0.0), (6.0, 0.0), (4.0, 2.0)];

#[test]
fn a_projectile_passes_through_as_many_as_it_pierces_and_hits_each_once() {
    assert_eq!(wounds(&["carrier_kind=Projectile"], ROW, 70), [10, 0, 0, 0]);
    assert_eq!(
        wounds(&["carrier_kind=Projectile", "hit_pierce=1"], ROW, 70),
        [10, 10, 0, 0]
    );
}

#[test]
fn a_returning_projectile_hits_on_the_way_out_and_back_and_is_caught() {
    let parts = [
        "carrier_kind=Projectile",
        "carrier_path=Returning",
        "hit_pierce=9",
        "carrier_speed=15",
    ];
    assert_eq!(wounds(&parts, ROW, 200), [20, 20, 0, 0]);
}

#[test]
fn an_orbit_hits_those_on_its_circle_once_a_turn() {
    let parts = [
        "carrier_kind=Orbit",
        "carrier_reach=2",
        "carrier_speed=12.57",
        "carrier_seconds=2",
    ];
    assert_eq!(
        wounds(
            &parts,
            [(0.0, 2.0), (-2.0, 0.0), (0.0, -1.0), (0.0, 3.0)],
            200
        ),
        [20, 20, 0, 0]
    );
}

#[test]
fn an_aura_a_beam_and_a_patch_hit_what_they_cover_at_each_interval() {
    let pulsing = |parts: &[&str]| wounds(&[&["carrier_interval=0.25"], parts].concat(), ROW, 200);
    assert_eq!(
        pulsing(&["carrier_kind=Aura", "carrier_reach=4.3"]),
        [40, 40, 0, 40]
    );
    assert_eq!(
        pulsing(&["carrier_kind=Beam", "carrier_reach=5", "carrier_speed=0"]),
        [40, 40, 0, 0]
    );
    assert_eq!(
        pulsing(&[
            "carrier_kind=Patch",
            "carrier_reach=1",
            "aim_at=NearestEnemy"
        ]),
        [40, 0, 0, 0]
    );
}

#[test]
fn a_patch_waits_out_its_delay() {
    let parts = ["carrier_kind=Patch", "carrier_reach=3", "carrier_delay=0.5"];
    assert_eq!(
        [30, 31].map(|ticks| wounds(&parts, [(2.0, 0.0)], ticks)),
        [[0], [10]]
    );
}

#[test]
fn each_aim_finds_its_own_mark() {
    for (aim, expected) in [
        ("Ahead", [10, 0, 0, 0]),
        ("Behind", [0, 10, 0, 0]),
        ("NearestEnemy", [0, 0, 10, 0]),
        ("ToughestEnemy", [0, 0, 0, 10]),
    ] {
        let mut meadow = composed(&["carrier_kind=Projectile", &format!("aim_at={aim}")]);
        let places = [
            (4.0, 0.0, 1000),
            (4.0, 180.0, 1000),
            (2.0, 90.0, 1000),
            (5.0, 270.0, 2000),
        ];
        let enemies = places.map(|(far, degrees, hp)| {
            (
                meadow.place(
                    polar(far, degrees),
                    Kind {
                        hp: hp as f32,
                        ..dummy()
                    },
                ),
                hp,
            )
        });
        meadow.wait(70);
        assert_eq!(
            enemies.map(|(enemy, hp)| hp - meadow.enemy(enemy).hp),
            expected,
            "{aim}"
        );
    }
}

#[test]
fn a_weapon_fires_only_while_its_condition_holds() {
    for (when, [standing, walking]) in [("Still", [10, 0]), ("Moving", [0, 10])] {
        for (command, expected) in [(walk(0.1, 0.0), standing), (walk(0.5, 0.0), walking)] {
            let mut meadow = composed(&[&format!("fire_when={when}"), "carrier_reach=9"]);
            let enemy = meadow.place(polar(8.0, 0.0), dummy());
            meadow.play(30, command);
            assert_eq!(meadow.wounds(enemy), expected, "{when}");
        }
    }
}

#[test]
fn a_burn_deals_its_damage_over_its_time() {
    assert_eq!(
        wounds(
            &["hit_burn=8", "hit_burn_seconds=2"],
            [(2.0, 0.0), (-2.0, 0.0)],
            400
        ),
        [10 + 16, 0]
    );
}

#[test]
fn a_slow_takes_its_share_of_speed_and_wears_off() {
    let mut meadow = composed(&[
        "carrier_reach=20",
        "hit_slow=75",
        "hit_slow_seconds=1",
        "hit_push=0",
    ]);
    let enemy = meadow.place(
        polar(12.0, 0.0),
        Kind {
            speed: 2.0,
            ..dummy()
        },
    );
    for (ticks, speed) in [(55, 0.5), (25, 2.0)] {
        meadow.wait(ticks);
        assert_near(meadow.enemy(enemy).step.norm() * 60.0, speed);
    }
}

#[test]
fn a_push_multiplies_the_knockback_and_can_draw_in() {
    for (push, ends_at) in [("3", 3.5), ("-1", 1.5)] {
        let mut meadow = Meadow::new(&[
            "Sword.hit_damage=1",
            "Horde.knockback=0.5",
            &format!("Sword.hit_push={push}"),
        ]);
        let enemy = meadow.place(polar(2.0, 0.0), dummy());
        meadow.wait(30);
        assert_near(meadow.enemy(enemy).at.x, ends_at);
    }
}

#[test]
fn a_follow_up_fires_from_where_the_shot_ends_and_counts_for_its_leader() {
    let sets = [
        "Dawnbreaker.fire_cooldown=600",
        "Dawnbreaker.carrier_reach=2",
        "Crescent.hit_damage=7",
    ];
    let mut meadow = Meadow::holding(&["Dawnbreaker"], &sets);
    let enemies = [0.0, 45.0, 90.0].map(|degrees| meadow.place(polar(5.0, degrees), dummy()));
    meadow.wait(60);
    assert_eq!(enemies.map(|enemy| meadow.wounds(enemy)), [7, 0, 7]);
    assert_eq!(meadow.extra("weapons")[0]["damage"], 14);
}
