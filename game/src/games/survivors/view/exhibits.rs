//! What the collection page and the hero picker show.

use crate::games::survivors::rules::{
    listing::{Feat, Listing},
    world::World,
};
use crate::kit::prelude::*;

/// It reads the prefabs, so the run need not have started.
pub fn all(world: World) -> Vec<Exhibit> {
    let (upgrades, words) = (world.content.upgrades, &world.content.upgrades.heading);
    let exhibit = |card: &Listing, heading: &str, is_hidden: bool| Exhibit {
        id: String::new(),
        name: card.name.to_string(),
        heading: heading.into(),
        text: card.text.to_string(),
        icon: (*card.icon).clone(),
        color: *card.color,
        hint: (is_hidden || *card.feat != Feat::None).then(|| card.hint()),
        is_hero: false,
    };
    let heroes = world
        .rules
        .heroes
        .iter()
        .filter_map(|row| row.prefab.script());
    let mut all: Vec<_> = heroes
        .map(|hero| Exhibit {
            is_hero: true,
            ..exhibit(&hero.card, &words.hero, false)
        })
        .collect();
    let (evolutions, weapons): (Vec<_>, Vec<_>) = upgrades
        .weapons
        .iter()
        .filter_map(|row| row.prefab.script())
        .partition(|weapon| weapon.is_evolution());
    all.extend(
        weapons
            .iter()
            .map(|weapon| exhibit(&weapon.card, &words.weapon, false)),
    );
    all.extend(
        evolutions
            .iter()
            .map(|weapon| exhibit(&weapon.card, &words.evolution, true)),
    );
    for passive in upgrades
        .passives
        .iter()
        .filter_map(|row| row.prefab.script())
    {
        let amount = |blank: &str| {
            passive
                .perks
                .first()
                .filter(|_| blank == "amount")
                .map(|perk| perk.amount.abs())
        };
        all.push(Exhibit {
            text: fill_blanks(&passive.card.text, amount),
            ..exhibit(&passive.card, &words.passive, false)
        });
    }
    let bosses = world
        .content
        .waves
        .boss
        .prefabs
        .iter()
        .filter_map(|row| row.prefab.script());
    all.extend(bosses.map(|boss| exhibit(&boss.card, &words.boss, true)));
    all
}
