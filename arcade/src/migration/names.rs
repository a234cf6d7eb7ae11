//! Replaces the names in a player's saves with ids.
//!
//! Earlier releases knew a level by its file's name, and other content by its Card Name. No game
//! is loaded for this. The shipped content's names are known from [`Conversions`], whatever it is
//! called today. A designer's own content is converted once its level has been played, and until then
//! is still matched by its name.

use std::{cell::LazyCell, collections::BTreeSet};

use crate::{
    assets::catalog::short_id,
    kit::{Exhibit, View},
    prelude::*,
    saves::Saves,
    sim::{Conversions, Level, Ruleset, same_name},
};

pub fn replace(saves: &mut Saves, library: &Library) {
    // Most saves hold no name at all, so the ids and the exhibits are listed only when first needed.
    let ids: LazyCell<BTreeSet<_>, _> =
        LazyCell::new(|| library.catalog.ids.keys().copied().map(short_id).collect());

    for game in library.registry.all::<Ruleset>() {
        let level_id = |name: &str| {
            if ids.contains(name) {
                return None;
            }
            let level = Level::named(library, game.id, Some(name)).ok()?;
            level.stored_id()
        };

        let exhibits = LazyCell::new(|| loaded_exhibits(library, game));
        let content_id = |name: &str| {
            if ids.contains(name) {
                return None;
            }
            let shipped = Conversions::id_of_old_name(name, library);
            shipped.or_else(|| id_of_exhibit(name, &exhibits))
        };
        saves.replace_names(game.id, &level_id, &content_id);
    }
}

fn id_of_exhibit(name: &str, exhibits: &[Exhibit]) -> Option<String> {
    let exhibit = exhibits.iter().find(|it| same_name(&it.name, name))?;
    if exhibit.id.is_empty() {
        return None;
    }
    Some(exhibit.id.clone())
}

/// All that there is to find in those of a game's levels that are loaded.
fn loaded_exhibits(library: &Library, game: &'static Ruleset) -> Vec<Exhibit> {
    let mut exhibits = Vec::new();
    for level in Level::all(library, game) {
        if library.is_loaded(&level.scene) {
            let found = library.inspect(&level.scene, |graph| {
                let view = library.registry.find::<dyn View>(graph)?;
                Some(view.exhibits(graph))
            });
            exhibits.extend(found.ok().flatten().unwrap_or_default());
        }
    }
    exhibits
}
