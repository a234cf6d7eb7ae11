//! What the collection page shows: every hero, weapon, evolution, passive and boss.
//! It reads the prefabs, so the run need not have started.

use arcade::view::*;

use crate::survivors::rules::{
    content::{
        listing::{Feat, Listing},
        weapon::Stats,
    },
    growth::wording,
    world::World,
};

pub fn all(world: World) -> Vec<Exhibit> {
    let upgrades = world.content.upgrades;
    let headings = &upgrades.heading;
    let player = world.player.without_bonuses();
    let mut all = Vec::new();

    for (id, hero) in scripts(&world.rules.heroes) {
        let text = wording::hero_text(&hero, &player);
        let mut exhibit = exhibit(id, &hero.card, &headings.hero, text);
        exhibit.is_character = true;
        all.push(exhibit);
    }

    let mut evolutions = Vec::new();
    for (id, weapon) in scripts(&upgrades.weapons) {
        let text = wording::weapon_text(&weapon, &Stats::default(), &player);
        if weapon.is_evolution() {
            evolutions.push(secret(id, &weapon.card, &headings.evolution, text));
        } else {
            all.push(exhibit(id, &weapon.card, &headings.weapon, text));
        }
    }
    all.append(&mut evolutions);

    for (id, passive) in scripts(&upgrades.passives) {
        let text = wording::passive_text(&passive, 1, &player);
        all.push(exhibit(id, &passive.card, &headings.passive, text));
    }
    for (id, boss) in scripts(&world.content.waves.boss.prefabs) {
        all.push(secret(
            id,
            &boss.card,
            &headings.boss,
            boss.card.text.to_string(),
        ));
    }
    all
}

/// The id and the script of each prefab in a list.
fn scripts<T: ScriptTrait + Clone + Default>(
    list: &[Listed<T>],
) -> impl Iterator<Item = (String, T)> {
    list.iter()
        .filter_map(|row| Some((row.prefab.id(), row.prefab.script()?)))
}

/// An exhibit that is shown from the start, unless a feat locks it.
fn exhibit(id: String, card: &Listing, heading: &str, text: String) -> Exhibit {
    let mut exhibit = secret(id, card, heading, text);
    if *card.feat == Feat::None {
        exhibit.hint = None;
    }
    exhibit
}

/// An exhibit that shows only its hint until it is found.
fn secret(id: String, card: &Listing, heading: &str, text: String) -> Exhibit {
    Exhibit {
        id,
        name: card.name.to_string(),
        heading: heading.into(),
        text,
        icon: (*card.icon).clone(),
        color: *card.color,
        hint: Some(card.hint()),
        is_character: false,
    }
}
