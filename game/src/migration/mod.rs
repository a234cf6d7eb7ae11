//! Brings the games' older scenes, replays and links up to date as they are read.
//!
//! Nothing else in this crate knows of versions: the rules and views see only today's form.

mod added_fields;
mod link_ghosts;
mod links;
mod old_defaults;
mod recipes;
mod survivors;

use arcade::{
    migration::{Conversions, FileMigration, OldScene},
    rules::*,
};

pub use self::survivors::CORRECTED_TEXTS;

/// Tells the arcade how to convert the games' older files.
pub fn register(registry: &mut Registry) {
    survivors::register(registry);
    registry.add(FileMigration {
        scene,
        interface: links::interface,
    });

    registry.add(Conversions {
        recipe: recipes::convert,
        link_ghost: link_ghosts::convert,
        released_id: link_ghosts::released_id,
    });
}

fn scene(old: OldScene) -> bool {
    added_fields::scene(old.graph);
    let has_old_links = links::scene(old.path, old.graph, old.root);
    let has_old_survivors = survivors::scene(old.bytes, old.graph);
    has_old_links || has_old_survivors
}
