//! Shows the player's weapons and passives: in the HUD, on the pause card and at the end.

use arcade::view::*;

use crate::survivors::rules::{content::listing::Listing, world::World};

/// One weapon or passive that the player holds.
struct Slot<'a> {
    /// The blank for its name: `weapon` or `passive`.
    blank: &'a str,
    row: usize,
    card: &'a Listing,
    rank: u32,
    top_rank: u32,
}

pub fn fill(links: &BuildWidgets, screen: &mut Screen, world: World) {
    screen.set("hero", world.hero_name());

    // Every slot's row is made at the start, so that taking a card makes no widget.
    let upgrades = world.content.upgrades;
    screen.repeat(&links.main.row, *upgrades.weapon_slots as usize);
    screen.repeat(&links.support.row, *upgrades.passive_slots as usize);

    screen.rows(&links.main.row, world.weapons().count());
    for (row, (weapon, armed)) in world.weapons().enumerate() {
        let slot = Slot {
            blank: "weapon",
            row,
            card: &weapon.card,
            rank: armed.rank,
            top_rank: weapon.top_rank(),
        };
        slot.fill(&links.main, screen);
    }

    screen.rows(&links.support.row, world.passives().count());
    for (row, (passive, rank)) in world.passives().enumerate() {
        let slot = Slot {
            blank: "passive",
            row,
            card: &passive.card,
            rank,
            top_rank: *passive.ranks,
        };
        slot.fill(&links.support, screen);
    }
}

/// Adds the damage that each weapon has dealt. In play, that would lay the HUD out anew on every frame.
pub fn fill_damage(links: &BuildWidgets, screen: &mut Screen, world: World) {
    let most = world
        .weapons()
        .map(|(_, armed)| armed.damage)
        .fold(1, u64::max);
    for (row, (weapon, armed)) in world.weapons().enumerate() {
        screen.set_in_row("damage", row, armed.damage);
        screen.bar((&links.main.share, row), armed.damage as f32 / most as f32);
        screen.paint((&links.main.share, row), *weapon.card.color);
    }
}

impl Slot<'_> {
    fn fill(&self, links: &SlotWidgets, screen: &mut Screen) {
        screen.set_in_row(self.blank, self.row, &*self.card.name);
        screen.set_in_row(&format!("{}_rank", self.blank), self.row, self.rank);
        screen.picture((&links.icon, self.row), &self.card.icon);
        screen.bar(
            (&links.rank, self.row),
            self.rank as f32 / self.top_rank as f32,
        );
        screen.paint((&links.rank, self.row), *self.card.color);
    }
}
