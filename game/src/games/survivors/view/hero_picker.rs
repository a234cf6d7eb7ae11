//! The title screen's row of heroes.

use crate::games::survivors::rules::{catalog::place, listing::Feat, world::World};
use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct HeroWidgets {
    /// Repeated for each hero, and lit for the chosen one. Give it the action Hero.
    pub tile: Widgets,
    /// In a tile: the Image that takes the portrait, once the hero is unlocked.
    pub icon: Widgets,
    /// In a tile: the Image that takes it until then.
    pub silhouette: Widgets,
    /// Shown for an unlocked hero, with {hero_name}, {hero_text} and {hero_weapon}: the one with the focus,
    /// or else the chosen.
    pub details: Widgets,
    /// Shown for a locked one, with {hero_hint}.
    pub hint: Widgets,
}

impl HeroWidgets {
    pub fn fill(&self, hud: &mut Screen, world: World, found: &[String]) {
        let (catalog, chosen) = (&world.rules.catalog, world.rules.state.build.hero);
        let described = hud.focused_row(Action::Hero).or(chosen);
        hud.rows(&self.tile, catalog.heroes.len());
        for (row, hero) in catalog.heroes.iter().map(|entry| &entry.script).enumerate() {
            let is_found = found.iter().any(|name| same_name(name, &hero.card.name));
            let is_open = *hero.card.feat == Feat::None || is_found || Some(row) == chosen;
            hud.highlight((&self.tile, row), Some(row) == chosen);
            for (image, is_shown) in [(&self.icon, is_open), (&self.silhouette, !is_open)] {
                hud.show((image, row), is_shown);
                hud.picture((image, row), &hero.card.icon);
            }
            if Some(row) == described {
                let weapon = place(&catalog.weapons, &hero.weapon)
                    .map(|index| &catalog.weapons[index].script.card.name);
                hud.show(&self.details, is_open);
                hud.show(&self.hint, !is_open);
                hud.set("hero_name", &*hero.card.name);
                hud.set("hero_text", &*hero.card.text);
                hud.set("hero_weapon", weapon.map_or("", |name| name));
                hud.set("hero_hint", hero.card.hint());
            }
        }
    }
}
