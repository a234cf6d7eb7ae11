//! Fills in the HUD.

use super::{player::PlayerRat, rules::RumbleRules};
use crate::{prelude::*, ui::Screen};

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "1f29480b-9248-40f9-b8fd-b7c47e6a82a4")]
#[visit(optional)]
pub struct Skin {
    /// The name on its button, and in the player's profile.
    pub name: String,
    /// The player's coat.
    pub color: Color,
}

pub fn fill_status(hud: &mut Screen, rules: &RumbleRules, player: &PlayerRat) {
    let tally = &rules.live.tally;
    hud.set("hp", player.live.hp);
    hud.bar("Health", player.live.hp as f32 / *player.max_hp as f32);
    hud.set("wave", rules.live.wave.number);
    hud.set("score", tally.score);
    hud.set("match", format_args!("{}-{}", tally.rounds[0], tally.rounds[1]));
    hud.set("best_wave", tally.best_wave);
    let banner = hud.fill(&rules.banner());
    hud.show("Banner", !banner.is_empty());
    hud.set("banner", banner);
}

pub fn fill_picker(hud: &mut Screen, skins: &[Skin], worn: usize) {
    hud.rows("Skin", skins.len());
    for (row, skin) in skins.iter().enumerate() {
        hud.set(&format!("skin#{row}"), &skin.name);
        hud.paint(&format!("Swatch#{row}"), skin.color);
        hud.choose(&format!("Skin#{row}"), row == worn);
    }
}
