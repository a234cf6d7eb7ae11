//! Brings the games' older scenes, replays and ghosts up to date as they are read.
//!
//! - In a scene or an interface, `named_widgets`, `named_sounds` and `launcher` supply what the first release
//!   kept in its code, and `added_fields` keeps the values from before a field existed.
//! - In a replay, `recipes` rearranges the stored values, and fills in the `old_defaults`.
//! - For a ghost from a shared URL, `ghosts` finds the data that it was played on.
//! - `survivors` has what only that game needs.
//!
//! Nothing else in this crate knows of versions: the rules and views see only today's form.

mod added_fields;
mod ghosts;
mod launcher;
mod named_sounds;
mod named_widgets;
mod old_defaults;
mod recipes;
mod survivors;

use arcade::{
    migration::{Conversions, FileMigration, OldInterface, OldScene},
    rules::*,
};

pub use self::survivors::CORRECTED_TEXTS;

/// Tells the arcade how to convert the games' older files.
pub fn register(registry: &mut Registry) {
    survivors::register(registry);
    registry.add(FileMigration { scene, interface });
    registry.add(Conversions {
        recipe: recipes::convert,
        url_ghost: ghosts::convert,
        released_id: ghosts::released_id,
    });
}

fn scene(old: OldScene) -> bool {
    added_fields::scene(old.bytes, old.graph);
    let has_old_launcher = launcher::scene(old.path, old.graph, old.root);
    let has_old_sounds = named_sounds::scene(old.graph);
    let has_old_survivors = survivors::scene(old.bytes, old.graph);
    has_old_launcher || has_old_sounds || has_old_survivors
}

/// Sets the field at a path such as `layout.safe`. One that today's struct lacks is passed over.
fn set_field(owner: &mut dyn Reflect, path: &str, value: impl Reflect + Clone) {
    owner.resolve_path_mut(path, &mut |field| {
        if let Ok(field) = field {
            let _ = field.set(Box::new(value.clone()));
        }
    });
}

fn interface(registry: &Registry, old: &mut OldInterface) -> bool {
    let has_old_links = named_widgets::interface(registry, old.path, old.interface);
    let has_old_survivors = survivors::interfaces::convert(old);
    has_old_links || has_old_survivors
}
