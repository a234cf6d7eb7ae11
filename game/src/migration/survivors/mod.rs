//! Brings Survivors' older scenes and replays up to date.
//!
//! - `interfaces` names the choices and timeline marks in old `.ui` files.
//! - `recipes` gives an old replay the house rules that it was played with.
//! - `old_weapons` turns the first release's sword and orb, which were fields of the Player script with
//!   card effects of their own, into weapons that play the same.
//! - `stored` reads those old fields from a scene's file, since today's scripts pass over them.
//! - `wording` corrects the cards' texts that were shipped with the wrong numbers in them.

pub mod interfaces;
mod old_weapons;
mod recipes;
mod stored;
mod wording;

use arcade::{migration::StartConversion, rules::*};

use self::old_weapons::{OldWeapons, Orb, Sword};
pub use self::recipes::upgrade as upgrade_recipe;
pub use self::wording::CORRECTIONS as CORRECTED_TEXTS;
use crate::survivors::{GAME, rules::checks::AddsWeapons};

pub fn register(registry: &mut Registry) {
    registry
        .script::<OldWeapons>("Old weapons")
        .role::<dyn AddsWeapons>();
    if let Some(script) = registry.scripts.last_mut() {
        script.game = Some(GAME.rules.id);
        script.is_rule = true;
    }
    registry.group::<Sword>().group::<Orb>();
    registry.add(StartConversion {
        game: GAME.rules.id,
        apply: old_weapons::make_weapons,
    });
}

/// Converts an old scene, which was loaded from `file`, and says whether that changed it.
pub fn scene(file: &[u8], graph: &mut Graph) -> bool {
    let has_old_weapons = old_weapons::adopt(file, graph);
    let has_old_words = wording::correct(graph);
    has_old_weapons || has_old_words
}
