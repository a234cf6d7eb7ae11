//! Experience, levels and the cards.

use std::collections::BTreeSet;

use super::meadow::*;
use crate::Skill;

const LEVELS: &[&str] =
    &["Rules.xp_base=5", "Rules.xp_per_level=5", "Rules.xp_late=0", "Player.sword_damage=1000"];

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
    assert_eq!([short.extra("xp"), short.extra("kills"), short.extra("level")], [9, 1, 1]);
    let enough = earning(10, &["Upgrades.choices=3"]);
    assert_eq!(enough.run.progress().phase, Phase::Choosing);
    assert_eq!(world(&enough.run).offer().map(|(card, _)| &card.title).collect::<BTreeSet<_>>().len(), 3);
}

#[test]
fn levels_gained_together_queue_up_and_the_remainder_is_kept() {
    let mut meadow = earning(10 + 15 + 20 + 7, &[]);
    for level in 2..=4 {
        assert_eq!((meadow.run.progress().phase, meadow.extra("level")), (Phase::Choosing, level.into()));
        meadow.play(1, pick(1));
    }
    assert_eq!((meadow.run.progress().phase, meadow.extra("xp")), (Phase::Playing, 7.into()));
}

#[test]
fn nothing_moves_or_cools_down_until_a_card_on_offer_is_taken() {
    let mut meadow = earning(10, &["Upgrades.choices=3"]);
    meadow.place(polar(5.0, 0.0), Kind { speed: 2.0, ..dummy() });
    let before = (meadow.run.state().report, meadow.hero().state.sword_wait);
    meadow.play(100, walk(1.0, 0.0).holding(Button::Dash, true).choosing(4));
    assert_eq!((meadow.run.state().report, meadow.hero().state.sword_wait), before);
}

#[test]
fn swift_boots_and_vitality_raise_their_stats() {
    let mut meadow = Meadow::new(&[]);
    meadow.take(Effect::SpeedPercent, 50.0);
    meadow.play(60, walk(1.0, 1.0));
    assert_near(meadow.hero().state.at.norm(), 9.0);
    meadow.script::<Hero>().state.hp = 50;
    meadow.take(Effect::MaxHp, 20.0);
    assert_eq!((meadow.hero().state.hp, meadow.hero().full_hp()), (70, 120));
}

#[test]
fn with_everything_maxed_a_heal_is_still_on_offer() {
    let mut meadow = earning(10, &["Rules.free_cards=500"]);
    let offer: Vec<_> =
        world(&meadow.run).offer().map(|(card, _)| (card.effect, card.amount as u32)).collect();
    let [(Effect::Heal, amount)] = offer[..] else { panic!("{offer:?}") };
    meadow.script::<Hero>().state.hp = 1;
    meadow.play(1, pick(1));
    assert_eq!(meadow.hero().state.hp, 1 + amount);
}

#[test]
fn a_card_says_what_it_changes() {
    let meadow = Meadow::new(&["Player.sword_arc=90", "Player.sword_cooldown=0.8"]);
    let World { hero, content, .. } = world(&meadow.run);
    for card in content.upgrades.cards.iter() {
        let text = card.description(hero);
        assert!(
            !text.contains('{') && (card.effect.is_unlock() || text.contains(char::is_numeric)),
            "{text}"
        );
    }
    let wide = content.upgrades.cards.iter().find(|card| card.effect == Effect::SwordArc).unwrap();
    let text = wide.description(hero);
    assert!(text.contains("90") && text.contains(&(90.0 + wide.amount).to_string()), "{text}");
}

#[test]
fn play_reaches_every_rank_of_every_card_and_no_upgrade_comes_before_its_weapon() {
    let sets = ["Rules.xp_base=2", "Rules.xp_per_level=0", "Rules.xp_late=0", "Player.max_hp=1000000"];
    let mut run = support::run(GAME, 1, 5, &sets);
    support::play(&mut run, Skill::Novice, |run| {
        for (card, _) in world(run).offer() {
            let is_owned = card.effect.family().map(|family| world(run).hero.owns(family));
            assert_ne!(is_owned, Some(card.effect.is_unlock()), "{}", card.title);
        }
        world(run).rules.state.levels.level > 120
    });
    let World { rules, content, .. } = world(&run);
    for (card, taken) in content.upgrades.cards.iter().zip(&rules.state.levels.taken) {
        assert!(if card.ranks == 0 { *taken > 0 } else { *taken == card.ranks }, "{}: {taken}", card.title);
    }
    let dealt: BTreeSet<_> = content.upgrades.cards.iter().map(|card| card.effect.as_ref()).collect();
    let missing: Vec<_> =
        <Effect as strum::VariantNames>::VARIANTS.iter().filter(|name| !dealt.contains(*name)).collect();
    assert_eq!(missing, [&"Dash"], "the hero starts with Dash");
}
