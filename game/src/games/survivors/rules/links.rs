//! Checks that the listed prefabs fit together: each has a name of its own, and what it needs is listed too.

use super::{
    SurvivorsRules,
    cards::{Effect, Upgrades},
    listing::Listing,
    weapons::Weapon,
};
use crate::sim::prelude::*;

fn is_listed<T: Default>(list: &[Listed<T>], prefab: &Prefab<T>) -> bool {
    list.iter().any(|row| row.prefab == *prefab)
}

/// Each row's field, as a fault names it, with its script.
fn rows<T: ScriptTrait + Clone + Default>(name: &str, list: &[Listed<T>]) -> Vec<(String, T)> {
    let row = |(index, row): (usize, &Listed<T>)| {
        Some((format!("{name}[{index}].prefab"), row.prefab.script()?))
    };
    list.iter().enumerate().filter_map(row).collect()
}

pub fn validate(rules: &SurvivorsRules, validator: &mut Validator) {
    let graph = validator.graph;
    let (Some(upgrades), Some(waves)) = (rules.upgrades.get(graph), rules.waves.get(graph)) else {
        return;
    };
    let (on_upgrades, on_waves) = (&graph[rules.upgrades.node()], &graph[rules.waves.node()]);
    let mut names: Vec<String> = Vec::new();
    let mut claim = |card: &Listing, node: &Node, field: &str, validator: &mut Validator| {
        if names.iter().any(|name| same_name(name, &card.name)) {
            validator.add_at(
                node,
                field,
                format!(
                    "another is also called `{}`; change its Card's Name",
                    *card.name
                ),
            );
        }
        names.push(card.name.to_string());
    };
    for (field, weapon) in rows("weapons", &upgrades.weapons) {
        claim(&weapon.card, on_upgrades, &field, validator);
        if let Some(problem) = evolution_problem(&weapon, upgrades) {
            validator.add_at(
                on_upgrades,
                &field,
                format!("`{}` {problem}", *weapon.card.name),
            );
        }
    }
    for (field, passive) in rows("passives", &upgrades.passives) {
        claim(&passive.card, on_upgrades, &field, validator);
    }
    for (field, boss) in rows("boss_prefabs", &waves.boss.prefabs) {
        claim(&boss.card, on_waves, &field, validator);
    }
    for (field, hero) in rows("heroes", &rules.heroes) {
        claim(&hero.card, validator.node, &field, validator);
        let problem = format!(
            "`{}` starts with a weapon that is not in the Upgrades' Weapons; add it there",
            *hero.card.name
        );
        validator.require(is_listed(&upgrades.weapons, &hero.weapon), &field, &problem);
    }
    for (index, card) in upgrades.cards.iter().enumerate() {
        if matches!(card.effect, Effect::Weapon | Effect::WeaponStat)
            && !is_listed(&upgrades.weapons, &card.weapon)
        {
            validator.add_at(
                on_upgrades,
                &format!("cards[{index}].weapon"),
                "it is not in Weapons; choose one that is",
            );
        }
    }
}

fn evolution_problem(weapon: &Weapon, upgrades: &Upgrades) -> Option<&'static str> {
    if weapon.is_evolution() && !is_listed(&upgrades.weapons, &weapon.evolves_from) {
        Some("evolves from a weapon that is not in Weapons; add that, or change its Evolves From")
    } else if weapon.partner.is_some() && !is_listed(&upgrades.passives, &weapon.partner) {
        Some("has a partner that is not in Passives; add that, or change its Partner")
    } else {
        None
    }
}
