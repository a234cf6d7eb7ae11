//! Experience, levels and the cards.

use std::collections::BTreeSet;

use arcade::Skill;

use super::meadow::*;

const LEVELS: &[&str] = &[
    "Rules.xp_base=5",
    "Rules.xp_per_level=5",
    "Rules.xp_late=0",
    "Sword.hit_damage=1000",
];

/// Has just killed an enemy worth this much.
fn earning(xp: u32, sets: &[&str]) -> Meadow {
    let mut meadow = Meadow::new(&[LEVELS, sets].concat());
    meadow.place(polar(1.5, 0.0), Kind { xp, ..dummy() });
    meadow.wait(1);
    meadow
}

fn pick(card: u8) -> Command {
    Command::default().choosing(card)
}

#[test]
fn a_kill_grants_experience_and_enough_of_it_offers_three_different_cards() {
    let short = earning(9, &[]);
    assert_eq!(
        [
            short.extra("xp"),
            short.extra("kills"),
            short.extra("level")
        ],
        [9, 1, 1]
    );
    let enough = earning(10, &["Upgrades.choices=3"]);
    assert_eq!(enough.run.progress().phase, Phase::Choosing);
    assert_eq!(BTreeSet::from_iter(enough.hand()).len(), 3);
}

#[test]
fn levels_gained_together_queue_up_and_the_remainder_is_kept() {
    let mut meadow = earning(10 + 15 + 20 + 7, &[]);
    for level in 2..=4 {
        assert_eq!(meadow.run.progress().phase, Phase::Choosing);
        assert_eq!(meadow.extra("level"), level);
        meadow.play(1, pick(1));
    }
    assert_eq!(meadow.run.progress().phase, Phase::Playing);
    assert_eq!(meadow.extra("xp"), 7);
}

#[test]
fn nothing_moves_or_cools_down_until_a_card_on_offer_is_taken() {
    let mut meadow = earning(10, &["Upgrades.choices=3"]);
    meadow.place(
        polar(5.0, 0.0),
        Kind {
            speed: 2.0,
            ..dummy()
        },
    );
    let before = (
        meadow.run.state().report,
        world(&meadow.run).weapons().next().unwrap().1.wait,
    );
    meadow.play(100, walk(1.0, 0.0).holding(DASH, true).choosing(4));
    assert_eq!(
        (
            meadow.run.state().report,
            world(&meadow.run).weapons().next().unwrap().1.wait
        ),
        before
    );
}

#[test]
fn swift_boots_and_vitality_raise_their_stats() {
    let mut meadow = Meadow::new(&[]);
    meadow.take(Effect::SpeedPercent, 50.0);
    meadow.play(60, walk(1.0, 1.0));
    assert_near(meadow.player().state.at.norm(), 9.0);
    meadow.script::<Player>().state.hp = 50;
    meadow.take(Effect::MaxHp, 20.0);
    assert_eq!(meadow.player().state.hp, 70);
    assert_eq!(meadow.player().full_hp(), 120);
}

#[test]
fn with_everything_maxed_a_heal_is_still_on_offer() {
    let mut meadow = Meadow::new(&["Rules.free_cards=500"]);
    meadow.script::<SurvivorsRules>().state.log.xp = 1_000_100;
    meadow.wait(1);
    assert_eq!(meadow.hand(), ["Second Wind"]);
    meadow.script::<Player>().state.hp = 1;
    meadow.play(1, pick(1));
    assert_eq!(meadow.player().state.hp, 41);
}

#[test]
fn a_reroll_deals_other_cards_while_there_are_rerolls_and_a_skip_takes_none() {
    let mut meadow = earning(10, &["Upgrades.rerolls=2"]);
    for is_allowed in [true, true, false] {
        let before = meadow.hand();
        meadow.play(1, pick(REROLL.number));
        assert_eq!(meadow.hand().len(), 3);
        assert!(
            meadow
                .hand()
                .iter()
                .all(|card| before.contains(card) != is_allowed)
        );
    }
    meadow.play(1, pick(SKIP.number));
    assert_eq!(meadow.run.progress().phase, Phase::Playing);
    assert_eq!(world(&meadow.run).weapons().count(), 1);
    let mut strict = earning(10, &["Upgrades.may_skip=false"]);
    strict.play(1, pick(SKIP.number));
    assert_eq!(strict.run.progress().phase, Phase::Choosing);
}

#[test]
fn the_sword_and_the_orb_have_each_upgrade_of_the_design_as_a_rank() {
    let meadow = Meadow::holding(&["Magic Orb"], &[]);
    let stats: Vec<Vec<_>> = world(&meadow.run)
        .weapons()
        .map(|(weapon, _)| weapon.ranks.iter().map(|rank| rank.stat).collect())
        .collect();
    assert!(
        [Stat::Width, Stat::Cooldown]
            .iter()
            .all(|stat| stats[0].contains(stat))
    );
    assert!(
        [Stat::Speed, Stat::Chain]
            .iter()
            .all(|stat| stats[1].contains(stat))
    );
}

#[test]
fn every_card_comes_up_says_what_it_changes_and_keeps_to_the_slots_and_ranks() {
    let sets = [
        "Rules.xp_base=1",
        "Rules.xp_per_level=0",
        "Rules.xp_late=0",
        "Player.max_hp=1000000",
        "Waves.elite_seconds=0",
        "Waves.boss_seconds=0",
    ];
    let mut seen = BTreeSet::new();
    for seed in 1..=8 {
        let mut run = support::run(GAME, seed, 5, &sets);
        support::play(&mut run, Skill::Novice, |run| {
            for face in world(run).hand() {
                assert!(!face.text.contains('{'), "{}", face.text);
                assert!(!face.text.is_empty(), "{}", face.text);
                assert!(
                    face.rank <= face.top_rank || face.top_rank == 0,
                    "{}",
                    face.title
                );
                seen.insert(face.title.to_owned());
            }
            world(run).rules.state.levels.level > 130
        });
        assert_eq!(
            world(&run)
                .weapons()
                .map(|(_, armed)| armed.rank)
                .collect::<Vec<_>>(),
            [5; 6]
        );
        assert_eq!(
            world(&run)
                .passives()
                .map(|(_, rank)| rank)
                .collect::<Vec<_>>(),
            [5; 6]
        );
    }
    let run = support::run(GAME, 1, 1, &[]);
    let items = run
        .content()
        .into_iter()
        .filter(|(list, _)| ["weapons", "passives"].contains(list))
        .flat_map(|(_, names)| names);
    let cards = world(&run)
        .content
        .upgrades
        .cards
        .iter()
        .map(|card| card.title.clone());
    assert_eq!(items.chain(cards).collect::<BTreeSet<_>>(), seen);
}
