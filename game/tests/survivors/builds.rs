//! The shipped weapons, passives, evolutions and heroes, and `--give`.

use arcade::{Setup, Skill};
use serde_json::json;

use super::meadow::*;

pub fn names(list: &str) -> Vec<String> {
    support::run(GAME, 1, 1, &[])
        .content()
        .into_iter()
        .find(|(name, _)| *name == list)
        .unwrap()
        .1
}

fn open_chest(meadow: &mut Meadow) {
    meadow.script::<Player>().state.chests += 1;
    meadow.wait(1);
}

#[test]
fn there_is_as_much_as_the_design_asks_for() {
    for (list, least) in [
        ("weapons", 12),
        ("passives", 10),
        ("evolutions", 8),
        ("heroes", 6),
        ("bosses", 4),
    ] {
        assert!(names(list).len() >= least, "{list}");
    }
}

#[test]
fn every_weapon_and_evolution_deals_damage_in_play() {
    for name in [names("weapons"), names("evolutions")].concat() {
        let setup = Setup {
            give: vec![name.clone()],
            ..support::setup(GAME, 1, 8, &["Player.max_hp=9999", "Rules.xp_base=99999"])
        };
        let mut run = Run::new(support::library(), &setup).unwrap();
        support::play(&mut run, Skill::Expert, |run| run.ticks() == 900);
        let (_, armed) = world(&run)
            .weapons()
            .find(|(weapon, _)| *weapon.card.name == name)
            .unwrap();
        assert!(armed.damage > 100, "{name}: {}", armed.damage);
    }
}

#[test]
fn each_weapon_evolves_at_a_chest_once_it_is_at_top_rank_with_its_partner() {
    let run = support::run(GAME, 1, 1, &[]);
    let compendium = &world(&run).rules.compendium;
    for (_, evolution) in compendium
        .listed_weapons()
        .filter(|(_, weapon)| weapon.is_evolution())
    {
        let base = &*compendium.weapons
            [compendium.place_of_weapon(&evolution.evolves_from).unwrap()]
        .script
        .card
        .name;
        let partner = &*compendium.passives
            [compendium.place_of_passive(&evolution.partner).unwrap()]
        .script
        .card
        .name;
        let top = format!("{base}:5");
        let short = format!("{base}:4");
        let name = &*evolution.card.name;
        for gifts in [&[&*top][..], &[&short, partner]] {
            let mut meadow = Meadow::holding(gifts, &[]);
            open_chest(&mut meadow);
            assert!(!meadow.hand().contains(name), "{gifts:?}");
            assert_eq!(meadow.hand().len(), 3, "{gifts:?}");
        }
        let mut meadow = Meadow::holding(&[&top, partner], &[]);
        let slots = world(&meadow.run).weapons().count();
        open_chest(&mut meadow);
        meadow.play(1, Command::default().choosing(SKIP.number));
        assert_eq!(meadow.hand(), [name.as_str()]);
        meadow.play(1, Command::default().choosing(1));
        assert_eq!(
            meadow.extra("weapons")[slots - 1],
            json!({ "name": name, "rank": 1, "damage": 0, "evolved_from": base })
        );
    }
}

#[test]
fn each_passive_changes_its_stat_by_its_amount_at_each_rank() {
    for name in names("passives") {
        let [without, with] =
            [&[][..], &[&*format!("{name}:3")]].map(|gifts| Meadow::holding(gifts, &[]));
        let perk = &world(&with.run).passives().next().unwrap().0.perks[0];
        assert_near(
            with.player().stat(perk.effect) - without.player().stat(perk.effect),
            3.0 * perk.amount,
        );
        assert_eq!(with.extra("passives"), json!([{ "name": name, "rank": 3 }]));
    }
}

#[test]
fn haste_area_duration_and_extra_shots_reach_the_weapons() {
    let sets = [
        "Clockwork.perks[0].amount=100",
        "Lens.perks[0].amount=50",
        "Hourglass.perks[0].amount=200",
        "Quiver.perks[0].amount=2",
    ];
    let [plain, boosted] = [
        &["Ward Blades"][..],
        &["Ward Blades", "Clockwork", "Lens", "Hourglass", "Quiver"],
    ]
    .map(|gifts| {
        let mut meadow = Meadow::holding(gifts, &sets);
        meadow.wait(1);
        world(&meadow.run).weapons().nth(1).unwrap().1.clone()
    });
    assert_eq!(boosted.wait * 2, plain.wait);
    assert_eq!(boosted.missiles.len(), plain.missiles.len() + 2);
    assert_near(boosted.stats[Stat::Reach] / plain.stats[Stat::Reach], 1.5);
    assert_near(
        boosted.stats[Stat::Seconds] / plain.stats[Stat::Seconds],
        3.0,
    );
}

#[test]
fn armour_softens_a_bite_and_regeneration_mends_it() {
    let sets = [
        "Breastplate.perks[0].amount=50",
        "Troll Moss.perks[0].amount=2",
        "Horde.bite_interval=60",
    ];
    let mut meadow = Meadow::holding(&["Breastplate", "Troll Moss"], &sets);
    meadow.place(
        polar(0.75, 0.0),
        Kind {
            damage: 40.0,
            ..dummy()
        },
    );
    meadow.wait(1);
    assert_eq!(meadow.player().state.hp, 80);
    meadow.wait(305);
    assert_eq!(meadow.player().state.hp, 90);
}

#[test]
fn a_heros_rule_holds_only_under_its_condition_and_a_drain_never_kills() {
    let hero = |name| Meadow::on(support::library(), Some(name), &[], &[]);
    let mut ranger = hero(" RANGER ");
    assert_eq!(ranger.extra("hero"), "Ranger");
    assert_eq!(ranger.extra("weapons")[0]["name"], "Throwing Knives");
    let hastes = [walk(1.0, 0.0), Command::default()].map(|command| {
        ranger.play(30, command);
        ranger.player().stat(Effect::HastePercent)
    });
    assert!(hastes[0] > 100.0, "{hastes:?}");
    assert!(hastes[1] < 100.0, "{hastes:?}");
    let mut vampire = hero("vampire");
    vampire.wait(9000);
    assert_eq!(vampire.player().state.hp, 1);
    assert!(!vampire.run.is_over());
}

#[test]
fn a_bad_hero_or_gift_is_refused_with_what_there_is() {
    for (game, hero, gift, expected) in [
        (
            GAME,
            Some("Bard"),
            None,
            "unknown hero `Bard`; the data has Knight, Ranger",
        ),
        (
            GAME,
            None,
            Some("Spoon"),
            "unknown weapon or passive `Spoon`; the data has Sword Slash",
        ),
        (GAME, None, Some("magic-orb:6"), "its ranks go from 1 to 5"),
        (GAME, None, Some("Ruby:0"), "its ranks go from 1 to 5"),
        (
            "rat-rumble",
            Some("Knight"),
            None,
            "rat-rumble has no heroes",
        ),
    ] {
        let setup = Setup {
            character: hero.map(Into::into),
            give: Vec::from_iter(gift.map(String::from)),
            ..Setup::new(game)
        };
        let message = Run::new(support::library(), &setup)
            .err()
            .unwrap()
            .to_string();
        assert!(message.contains(expected), "{message}");
    }
}
