//! What goes with the cards on offer: rerolls, skipping, chests and pairings.

use crate::games::survivors::rules::world::World;
use crate::kit::prelude::*;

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
    pub fn fill(&self, hud: &mut Screen, world: World, found: &[String]) {
        let (levels, offers) = (&world.rules.state.levels, world.offers());
        let is_free = !levels.is_evolving(offers);
        hud.show(&self.level_up, !levels.is_from_chest);
        hud.show(&self.chest, levels.is_from_chest);
        hud.show(&self.reroll, is_free && levels.rerolls > 0);
        hud.show(&self.skip, is_free && *world.content.upgrades.may_skip);
        hud.set("rerolls", levels.rerolls);
        for (row, offer) in levels.offer.iter().enumerate() {
            let mut known = offers
                .pairings(*offer)
                .filter(|(evolution, _)| found.iter().any(|name| same_name(name, &evolution.name)));
            let partner = known.next().and_then(|(_, other)| offers.listing(other));
            hud.show((&self.pairing, row), partner.is_some());
            hud.set_in_row("partner", row, partner.map_or("", |partner| &partner.name));
        }
    }
}
