//! Shows the hero's weapons and passives: in the HUD, on the pause card and at the end.

use crate::games::survivors::rules::{listing::Listing, world::World};
use crate::kit::prelude::*;

/// In play, `shows_damage` would lay the HUD out anew on every frame.
pub fn fill(links: &BuildWidgets, screen: &mut Screen, world: World, shows_damage: bool) {
    screen.set(
        "hero",
        world
            .character()
            .map_or("", |character| &character.card.name),
    );
    screen.rows(&links.weapon.row, world.weapons().count());
    let most = world
        .weapons()
        .map(|(_, armed)| armed.damage)
        .fold(1, u64::max);
    for (row, (weapon, armed)) in world.weapons().enumerate() {
        fill_slot(
            &links.weapon,
            screen,
            ("weapon", row),
            &weapon.card,
            [armed.rank, weapon.top_rank()],
        );
        if shows_damage {
            screen.set_in_row("damage", row, armed.damage);
            screen.bar(
                (&links.weapon.share, row),
                armed.damage as f32 / most as f32,
            );
            screen.paint((&links.weapon.share, row), *weapon.card.color);
        }
    }
    screen.rows(&links.passive.row, world.passives().count());
    for (row, (passive, rank)) in world.passives().enumerate() {
        fill_slot(
            &links.passive,
            screen,
            ("passive", row),
            &passive.card,
            [rank, *passive.ranks],
        );
    }
}

fn fill_slot(
    links: &SlotWidgets,
    screen: &mut Screen,
    (blank, row): (&str, usize),
    card: &Listing,
    [rank, top]: [u32; 2],
) {
    screen.set_in_row(blank, row, &*card.name);
    screen.set_in_row(&format!("{blank}_rank"), row, rank);
    screen.picture((&links.icon, row), &card.icon);
    screen.bar((&links.rank, row), rank as f32 / top as f32);
    screen.paint((&links.rank, row), *card.color);
}
