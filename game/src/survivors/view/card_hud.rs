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
    /// Shown while the player has {rerolls}.
    pub reroll: Widgets,
    /// Shown if the player may take no card.
    pub skip: Widgets,
    /// In a card: shown if it makes an evolution that the player has found, with {partner#}.
    pub pairing: Widgets,
}

impl CardExtras {
    /// `found` is what the player has unlocked or discovered.
    pub fn fill(&self, hud: &mut Screen, world: World, found: &[String]) {
        let levels = &world.rules.state.levels;
        let offers = world.offers();
        let may_refuse = !levels.is_evolving(offers);
        hud.show(&self.level_up, !levels.is_from_chest);
        hud.show(&self.chest, levels.is_from_chest);
        hud.show(&self.reroll, may_refuse && levels.rerolls > 0);
        hud.show(&self.skip, may_refuse && *world.content.upgrades.may_skip);
        hud.set("rerolls", levels.rerolls);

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
