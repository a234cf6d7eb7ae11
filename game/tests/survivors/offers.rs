//! A card that cannot help the build is not offered, and one that helps only some weapons names them.

use super::{builds::names, meadow::*};

fn text_of(meadow: &Meadow, title: &str) -> String {
    world(&meadow.run).face(meadow.offer_titled(title)).text
}

fn is_open(meadow: &Meadow, title: &str) -> bool {
    meadow.open_titles().iter().any(|open| open == title)
}

#[test]
fn quiver_and_hourglass_are_not_offered_for_the_sword_alone() {
    let meadow = Meadow::new(&[]);
    assert!(!is_open(&meadow, "Quiver"));
    assert!(!is_open(&meadow, "Hourglass"));
    assert!(is_open(&meadow, "Lens"));
}

#[test]
fn a_card_names_the_weapons_that_it_helps() {
    let meadow = Meadow::holding(&["Frost Aura", "Meteor", "Throwing Knives"], &[]);
    assert!(text_of(&meadow, "Quiver").ends_with("\nHelps Meteor, Throwing Knives."));
    assert!(text_of(&meadow, "Hourglass").ends_with("\nHelps Frost Aura, Throwing Knives."));
    assert!(text_of(&meadow, "Clockwork").ends_with("\nHelps all your weapons."));
    assert_eq!(text_of(&meadow, "Feather"), "+6% walking speed.");
}

/// The damage that a weapon deals to a field of dummies in some seconds of standing and some of walking.
fn damage_of(weapon: &str, passive: Option<&str>) -> u64 {
    let top = passive.map(|name| format!("{name}:top"));
    let gifts: Vec<_> = [weapon].into_iter().chain(top.as_deref()).collect();
    let mut meadow = Meadow::holding(&gifts, &["Sword.hit_damage=20", "Player.speed=2"]);
    for x in -15..=15 {
        for y in -15..=15 {
            meadow.place(
                Vec2::new(x as f32, y as f32 + 0.5),
                Kind { hp: 1e6, ..dummy() },
            );
        }
    }
    meadow.wait(400);
    meadow.play(200, walk(1.0, 0.0));

    // Mines lie where the player has walked, and go off only for an enemy that comes after them.
    for step in 0..12 {
        let behind = meadow.player().state.at - Vec2::new(1.0 + 0.5 * step as f32, 0.0);
        meadow.place(behind, Kind { hp: 1e6, ..dummy() });
    }
    meadow.wait(10);

    let mut held = world(&meadow.run).weapons();
    let (_, armed) = held.find(|(held, _)| *held.card.name == weapon).unwrap();
    armed.damage
}

#[test]
fn a_card_names_a_weapon_only_if_it_changes_that_weapons_damage() {
    // These burst on the first enemy in their way, so their longer life shows only on an empty field.
    let ends_on_first_hit = [
        "Magic Orb",
        "Thistle Mines",
        "Throwing Knives",
        "Thousand Cuts",
        "Supernova",
    ];
    for weapon in [names("weapons"), names("evolutions")].concat() {
        let holder = Meadow::holding(&[&weapon], &[]);
        let plain = damage_of(&weapon, None);
        assert!(plain > 0, "{weapon} hits nothing");
        for passive in ["Quiver", "Hourglass"] {
            let text = text_of(&holder, passive);
            let is_named = text.contains(&weapon) || text.contains("all your weapons");
            if passive == "Hourglass" && ends_on_first_hit.contains(&weapon.as_str()) {
                assert!(is_named, "{weapon}: {text}");
            } else {
                assert_eq!(
                    is_named,
                    damage_of(&weapon, Some(passive)) > plain,
                    "{weapon}: {text}"
                );
            }
        }
    }
}

#[test]
fn a_passive_whose_stat_is_at_its_limit_is_not_offered_again() {
    let sets = ["Breastplate.perks[0].amount=45"];
    assert!(is_open(
        &Meadow::holding(&["Breastplate:1"], &sets),
        "Breastplate"
    ));
    assert!(!is_open(
        &Meadow::holding(&["Breastplate:2"], &sets),
        "Breastplate"
    ));
}

#[test]
fn a_passive_for_an_ability_waits_until_the_player_has_that() {
    let mut meadow = Meadow::new(&["Tome.perks[0].effect=ShieldSeconds"]);
    assert!(!is_open(&meadow, "Tome"));
    meadow.take(Effect::Shield, 1.0);
    assert!(is_open(&meadow, "Tome"));
}

#[test]
fn a_partner_that_helps_no_weapon_is_offered_once_for_its_evolution() {
    let mut meadow = Meadow::new(&["Whetstone.perks[0].effect=ExtraShots"]);
    assert!(is_open(&meadow, "Whetstone"));
    let text = meadow.accept(meadow.offer_titled("Whetstone"));
    assert!(text.ends_with("Helps only an evolution."), "{text}");
    assert!(!is_open(&meadow, "Whetstone"));
}

#[test]
fn a_card_for_a_stat_that_its_weapon_does_not_use_is_not_offered() {
    assert!(is_open(
        &Meadow::holding(&["Sword Slash:top"], &[]),
        "Wide Slash"
    ));
    let dart = Meadow::holding(&["Sword Slash:top"], &["Sword.carrier_kind=Projectile"]);
    assert!(!is_open(&dart, "Wide Slash"));
}

#[test]
fn a_heal_that_runs_out_is_offered_only_to_a_player_who_is_hurt() {
    let mut meadow = Meadow::new(&["Upgrades.cards[0].effect=Heal"]);
    assert!(!is_open(&meadow, "Might"));
    meadow.script::<Player>().state.hp = 50;
    assert!(is_open(&meadow, "Might"));
}
