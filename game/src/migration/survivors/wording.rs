//! Corrects the texts that earlier releases shipped, in any scene that still has them word for word.
//!
//! Those texts had numbers typed into them, or gave one rank's number at every rank. A text that a
//! designer has changed is left alone.

use arcade::rules::*;

use crate::survivors::rules::content::{
    hero::Hero, passive::Passive, upgrades::Upgrades, weapon::Weapon,
};

/// Each old text, and the text that takes its place.
pub const CORRECTIONS: &[(&str, &str)] = &[
    ("+{amount}% damage.", "+{total}% damage."),
    ("+{amount}% walking speed.", "+{total}% walking speed."),
    (
        "+{amount} maximum HP, and heals as much.",
        "+{total} maximum HP, and you heal {heal}.",
    ),
    (
        "Weapons fire {amount}% more often.",
        "Weapons fire {total}% more often.",
    ),
    (
        "Reach, blasts and shots are {amount}% larger.",
        "Reach, blasts and shots are {total}% larger.",
    ),
    (
        "Shots, beams and flames last {amount}% longer.",
        "Shots, beams and flames last {total}% longer.",
    ),
    (
        "+{amount} extra shots with each firing, on average.",
        "+{total} extra shots with each firing, on average.",
    ),
    (
        "You take {amount}% less damage.",
        "You take {total}% less damage.",
    ),
    (
        "You mend {amount} HP each second.",
        "You mend {total} HP each second.",
    ),
    (
        "Levels come {amount}% faster.",
        "Levels come {total}% faster.",
    ),
    (
        "Maximum HP rises from {now} to {next}, and you heal {amount}.",
        "Maximum HP rises from {now} to {next}, and you heal {heal}.",
    ),
    (
        "Enemies and their shots slow to half speed for a while.",
        "Enemies and their shots slow to {pace}% speed for {seconds} s.",
    ),
    (
        "A bubble absorbs all damage for a while.",
        "A bubble absorbs all damage for {seconds} s.",
    ),
    (
        "Fires 40% more often on the move, but 30% less often when standing.",
        "Fires {amount1}% more often on the move, but {amount2}% less often when standing.",
    ),
    (
        "Starts with Time Slow, and every other firing has an extra shot, but has only 70 HP.",
        "Starts with Time Slow and {amount2} extra shots a firing, on average, but has only {next3} HP.",
    ),
    (
        "Deals 40% more damage when standing still, but walks 12% slower.",
        "Deals {amount1}% more damage when standing still, but walks {amount2}% slower.",
    ),
    (
        "Mends while killing, but withers between kills, and heals do half.",
        "Mends {amount1} HP a second while killing, but always withers by {amount2}, and other healing does {next3}%.",
    ),
    (
        "Below half HP, deals 70% more damage and runs faster, but always takes 20% more.",
        "Below half HP, deals {amount1}% more damage and runs {amount2}% faster, but always takes {amount3}% more.",
    ),
    (
        "A whole circle of steel, which throws four crescents of light.",
        "A whole circle of steel, which throws {then_count} crescents of light.",
    ),
    (
        "An unbroken stream of knives that draw blood.",
        "An unbroken stream of knives. Each passes through {pierce} enemies.",
    ),
    (
        "Six great saws that never rest.",
        "{count} great saws that never rest.",
    ),
    (
        "Three beams that wheel about you, even as you walk.",
        "{count} beams that wheel about you, even as you walk.",
    ),
];

/// Corrects a scene's texts, and says whether there was any to correct.
pub fn correct(graph: &mut Graph) -> bool {
    let mut has_changed = false;
    for script in graph.linear_iter_mut().flat_map(|node| node.scripts_mut()) {
        if let Some(passive) = script.cast_mut::<Passive>() {
            has_changed |= correct_field(&mut passive.card.text);
        } else if let Some(hero) = script.cast_mut::<Hero>() {
            has_changed |= correct_field(&mut hero.card.text);
        } else if let Some(weapon) = script.cast_mut::<Weapon>() {
            has_changed |= correct_field(&mut weapon.card.text);
        } else if let Some(upgrades) = script.cast_mut::<Upgrades>() {
            has_changed |= correct_deck(upgrades);
        }
    }
    has_changed
}

fn correction(text: &str) -> Option<String> {
    let (_, new) = CORRECTIONS.iter().find(|(old, _)| *old == text)?;
    Some(new.to_string())
}

fn correct_field(text: &mut Tunable<String>) -> bool {
    let Some(new) = correction(text) else {
        return false;
    };
    **text = new;
    true
}

fn correct_deck(upgrades: &mut Upgrades) -> bool {
    let mut has_changed = false;
    for place in 0..upgrades.cards.len() {
        if let Some(new) = correction(&upgrades.cards[place].text) {
            upgrades.cards[place].text = new;
            has_changed = true;
        }
    }
    has_changed
}
