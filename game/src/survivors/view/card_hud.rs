//! What goes with the cards on offer: the heading, rerolls, skipping and pairings.

use arcade::view::*;

use crate::survivors::rules::world::World;

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct CardExtras {
    /// Shown with a level's cards.
    pub level_up: Widgets,
    /// Shown with a chest's cards.
    pub chest: Widgets,
    /// Shown with the heroes that a joining player chooses from.
    pub new_hero: Widgets,
    /// Shown with those, if there are more than fit. Give it the action of Reroll, which shows in its place
    /// if there is none.
    pub more_heroes: Widgets,
    /// Shown while the player has {rerolls}.
    pub reroll: Widgets,
    /// Shown if the player may take no card.
    pub skip: Widgets,
    /// In a card: shown if it makes an evolution that the player has found, with {partner#}.
    pub pairing: Widgets,
}

impl CardExtras {
    /// `world` is seen from the chooser's seat, and `found` is what the player has unlocked or discovered.
    pub fn fill(&self, hud: &mut Screen, world: World, found: &[String]) {
        let levels = &world.rules.state.levels;
        let offers = world.offers();
        let offers_heroes = levels.offers_heroes();
        let may_refuse = !offers_heroes && !levels.is_evolving(offers);
        hud.show(&self.level_up, !offers_heroes && !levels.is_from_chest);
        hud.show(&self.chest, !offers_heroes && levels.is_from_chest);
        hud.show(&self.new_hero, offers_heroes);

        let state = &world.rules.state;
        let has_more_heroes =
            offers_heroes && state.open_heroes(offers.compendium).len() > levels.hand.len();
        let may_reroll = may_refuse && world.build.rerolls > 0;
        hud.show(&self.more_heroes, has_more_heroes);
        hud.show(
            &self.reroll,
            may_reroll || (has_more_heroes && self.more_heroes.is_empty()),
        );
        hud.show(&self.skip, may_refuse && *world.content.upgrades.may_skip);
        hud.set("rerolls", world.build.rerolls);

        for (row, offer) in levels.hand.iter().enumerate() {
            let known = offers
                .pairings(*offer)
                .find(|pairing| pairing.evolution.is_among(found));
            let partner = known.and_then(|pairing| offers.named(pairing.partner));
            hud.show((&self.pairing, row), partner.is_some());
            hud.set_in_row(
                "partner",
                row,
                partner.map_or("", |partner| &partner.card.name),
            );
        }
    }
}
