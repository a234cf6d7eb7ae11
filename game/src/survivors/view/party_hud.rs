//! What the HUD adds while several play: whose turn it is to choose, and each hero's part in the results.

use arcade::view::*;

use crate::survivors::rules::world::World;

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct PartyWidgets {
    /// With the cards: the Image that takes the chooser's marker. Their name is {chooser}.
    pub chooser_marker: Widgets,
    /// With the cards: takes the chooser's colour.
    pub chooser_accent: Widgets,
    /// With the cards: shown once the chooser has a {hero}.
    pub chooser_hero: Widgets,
    /// In the results: repeated for each player, with {player#}, {player_hero#}, {player_damage#} and {player_weapons#}.
    pub result: Widgets,
    /// In a result: the Image that takes the player's marker.
    pub result_marker: Widgets,
    /// In a result: the Panel that shows the player's damage, as a bar that is full for the most.
    pub result_share: Widgets,
}

impl PartyWidgets {
    /// `world` is seen from the chooser's seat.
    pub fn fill_turn(&self, hud: &mut Screen, world: World, looks: &SeatLooks) {
        let look = looks.of(world.seat);
        hud.set("chooser", &look.name);
        hud.picture(&self.chooser_marker, &look.picture());
        hud.paint(&self.chooser_marker, look.color);
        hud.paint(&self.chooser_accent, look.color);
        hud.show(&self.chooser_hero, world.hero().is_some());
    }

    pub fn fill_results(&self, hud: &mut Screen, world: World, looks: &SeatLooks) {
        let most = world
            .each_seat()
            .map(|own| own.build.damage())
            .fold(1, u64::max);
        hud.rows(&self.result, world.players().count());
        for (row, own) in world.each_seat().enumerate() {
            let look = looks.of(own.seat);
            let damage = own.build.damage();
            let weapons: Vec<_> = own.weapons().map(|(it, _)| it.card.name.as_str()).collect();
            hud.set_in_row("player", row, &look.name);
            hud.set_in_row("player_hero", row, own.hero_name());
            hud.set_in_row("player_damage", row, damage);
            hud.set_in_row("player_weapons", row, weapons.join(", "));
            hud.picture((&self.result_marker, row), &look.picture());
            hud.paint((&self.result_marker, row), look.color);
            hud.bar((&self.result_share, row), damage as f32 / most as f32);
            hud.paint((&self.result_share, row), look.color);
        }
    }
}
