//! Sword Slash and Magic Orb, with their upgrades.

use super::meadow::*;

const SWORD: &[&str] = &[
    "Sword.hit_damage=20",
    "Sword.carrier_width=90",
    "Sword.carrier_reach=2",
    "Sword.fire_cooldown=0.8",
];
const ORB: &[&str] = &[
    "Orb.hit_damage=25",
    "Orb.aim_range=7",
    "Orb.carrier_speed=6",
    "Orb.hit_blast=1.2",
    "Orb.fire_cooldown=10",
    "Orb.hit_chain_range=3",
];

fn with_orb() -> Meadow {
    let mut meadow = Meadow::new(ORB);
    meadow.take(Effect::Weapon, 1.0);
    meadow
}

fn until_blast(meadow: &mut Meadow) -> u32 {
    meadow.until(Command::default(), |event| {
        matches!(event, Event::Exploded { .. })
    })
}

/// The wounds that one slash leaves on enemies at these distances and angles.
fn slash<const N: usize>(mut meadow: Meadow, places: [(f32, f32); N]) -> [u32; N] {
    let enemies = places.map(|(distance, degrees)| meadow.place(polar(distance, degrees), dummy()));
    meadow.wait(1);
    enemies.map(|enemy| meadow.wounds(enemy))
}

#[test]
fn a_slash_hits_all_in_its_arc_and_reach_and_no_others() {
    let places = [
        (1.2, 44.0),
        (2.25, 0.0),
        (1.2, -46.0),
        (2.35, -25.0),
        (1.2, 180.0),
    ];
    assert_eq!(slash(Meadow::new(SWORD), places), [20, 20, 0, 0, 0]);
}

#[test]
fn in_front_is_the_last_direction_moved() {
    let mut meadow = Meadow::new(SWORD);
    meadow.play(1, walk(0.0, -1.0));
    meadow.wait(47);
    assert_eq!(slash(meadow, [(1.5, -90.0), (1.5, 0.0)]), [20, 0]);
}

#[test]
fn wide_slash_widens_the_arc_up_to_a_full_circle() {
    for (amount, wounds) in [(45.0, [20, 0]), (500.0, [20, 20])] {
        let mut meadow = Meadow::new(SWORD);
        meadow.master(Stat::Width, amount);
        assert_eq!(slash(meadow, [(1.5, 66.0), (1.5, 180.0)]), wounds);
    }
}

#[test]
fn long_blade_reaches_further() {
    let mut meadow = Meadow::new(SWORD);
    meadow.master(Stat::Reach, 0.5);
    assert_eq!(slash(meadow, [(2.75, 0.0), (2.85, 30.0)]), [20, 0]);
}

#[test]
fn the_sword_swings_by_itself_and_quick_slash_makes_it_faster() {
    let mut meadow = Meadow::new(SWORD);
    let gap = |meadow: &mut Meadow| {
        meadow.until(Command::default(), is_slash);
        meadow.until(Command::default(), is_slash)
    };
    assert_eq!(gap(&mut meadow), 48);
    meadow.master(Stat::Cooldown, -0.2);
    assert_eq!(gap(&mut meadow), 36);
}

#[test]
fn might_raises_the_damage_of_both_weapons() {
    let mut meadow = Meadow::new(&[SWORD, ORB, &["Orb.owned=true"]].concat());
    meadow.take(Effect::DamagePercent, 100.0);
    let near = meadow.place(
        polar(1.5, 0.0),
        Kind {
            hp: 40.0,
            ..dummy()
        },
    );
    let far = meadow.place(polar(5.0, 0.0), dummy());
    until_blast(&mut meadow);
    assert!(
        world(&meadow.run)
            .horde
            .state
            .crowd
            .alive()
            .all(|enemy| enemy.id != near)
    );
    assert_eq!(meadow.wounds(far), 50);
}

#[test]
fn a_hit_knocks_an_enemy_back() {
    let mut meadow = Meadow::new(&[SWORD, &["Horde.knockback=0.5"]].concat());
    let enemy = meadow.place(polar(1.5, 0.0), dummy());
    meadow.wait(30);
    assert_near(meadow.enemy(enemy).at.x, 2.0);
}

#[test]
fn no_orb_is_cast_before_its_card_or_without_an_enemy_in_range() {
    for (mut meadow, distance) in [(Meadow::new(ORB), 3.0), (with_orb(), 7.4)] {
        let enemy = meadow.place(polar(distance, 90.0), dummy());
        meadow.wait(200);
        assert_eq!(meadow.wounds(enemy), 0);
    }
}

#[test]
fn an_orb_homes_on_the_nearest_enemy_and_its_blast_hits_those_beside_it() {
    let mut meadow = with_orb();
    let enemies = [(0.0, 4.0), (0.8, 4.2), (-2.5, 4.2), (0.0, -5.0)]
        .map(|(x, y)| meadow.place(Vec2::new(x, y), dummy()));
    until_blast(&mut meadow);
    assert_eq!(enemies.map(|enemy| meadow.wounds(enemy)), [25, 25, 0, 0]);
}

#[test]
fn an_orb_follows_a_target_that_moves() {
    let mut meadow = Meadow::holding(&["Magic Orb"], &[ORB, &["Orb.carrier_speed=4"]].concat());
    let enemy = meadow.place(
        polar(6.5, 90.0),
        Kind {
            speed: 3.0,
            ..dummy()
        },
    );
    meadow.until(walk(1.0, 0.0), |event| {
        matches!(event, Event::Exploded { .. })
    });
    assert!(
        meadow.enemy(enemy).at.x > 0.5,
        "it has left the line that the orb was cast along"
    );
    assert_eq!(meadow.wounds(enemy), 25);
}

#[test]
fn swift_orb_arrives_sooner() {
    let flight = |extra: f32| {
        let mut meadow = with_orb();
        meadow.master(Stat::Speed, extra);
        meadow.place(polar(6.4, 0.0), dummy());
        until_blast(&mut meadow)
    };
    assert_eq!([flight(0.0), flight(6.0)], [60, 30]);
}

#[test]
fn chain_lightning_jumps_once_for_each_rank_and_never_back() {
    for jumps in 0..=3 {
        let mut meadow = with_orb();
        for _ in 0..jumps {
            meadow.master(Stat::Chain, 1.0);
        }
        let row = [3.0, 5.0, 7.0, 9.0, 11.0].map(|x| meadow.place(Vec2::new(x, 0.0), dummy()));
        until_blast(&mut meadow);
        assert_eq!(
            row.map(|enemy| meadow.wounds(enemy)),
            std::array::from_fn(|place| if place <= jumps { 25 } else { 0 })
        );
    }
}

#[test]
fn twin_orbs_sends_one_more_that_also_finds_its_mark() {
    let mut meadow = with_orb();
    meadow.master(Stat::Count, 1.0);
    let enemy = meadow.place(polar(3.0, 0.0), dummy());
    meadow.wait(180);
    assert_eq!(meadow.wounds(enemy), 50);
}

#[test]
fn big_bang_widens_the_blast() {
    let mut meadow = with_orb();
    meadow.master(Stat::Blast, 1.5);
    let enemies = [0.0, 2.5].map(|x| meadow.place(Vec2::new(x, 4.0), dummy()));
    until_blast(&mut meadow);
    assert_eq!(enemies.map(|enemy| meadow.wounds(enemy)), [25, 25]);
}
