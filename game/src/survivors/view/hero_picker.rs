//! The title screen's row of heroes, and the words about the one that has the focus.

use arcade::view::*;

use crate::survivors::rules::{
    content::{hero::Hero, listing::Feat},
    growth::wording,
    world::World,
};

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
    /// `found` is what the player has unlocked or discovered.
    pub fn fill(&self, hud: &mut Screen, world: World, found: &[String]) {
        let heroes = &world.rules.compendium.heroes;
        let chosen = world.build.hero;
        let described = hud.focused_row(Action::Character).or(chosen);

        hud.rows(&self.tile, heroes.len());
        for (row, entry) in heroes.iter().enumerate() {
            let card = &entry.script.card;
            let is_chosen = Some(row) == chosen;
            let is_open = *card.feat == Feat::None || entry.named().is_among(found) || is_chosen;
            hud.highlight((&self.tile, row), is_chosen);
            hud.show((&self.icon, row), is_open);
            hud.show((&self.silhouette, row), !is_open);
            hud.picture((&self.icon, row), &card.icon);
            hud.picture((&self.silhouette, row), &card.icon);
            if Some(row) == described {
                self.describe(&entry.script, is_open, hud, world);
            }
        }
    }

    fn describe(&self, hero: &Hero, is_open: bool, hud: &mut Screen, world: World) {
        let weapon = match world.rules.compendium.place_of_weapon(&hero.weapon) {
            Some(place) => world.weapon(place).card.name.as_str(),
            None => "",
        };
        hud.show(&self.details, is_open);
        hud.show(&self.hint, !is_open);
        hud.set("hero_name", &*hero.card.name);
        hud.set(
            "hero_text",
            wording::hero_text(hero, &world.player.without_bonuses()),
        );
        hud.set("hero_weapon", weapon);
        hud.set("hero_hint", hero.card.hint());
    }
}
