//! Brings the files of earlier releases up to date as they are read. Nothing else knows of versions.
//!
//! This module converts what belongs to the arcade: saves, and the arcade's own scripts in a scene. A game
//! converts its own scenes and replays, by adding a [`FileMigration`] and [`Conversions`] to the registry.

mod clips;
mod hud_marks;
mod launcher;
mod measures;
mod names;
mod notices;
mod old_interface;
mod pages;
mod result_texts;
mod saves;
#[cfg(not(target_arch = "wasm32"))]
mod stock_saves;
mod url_ghosts;

use fyrox::{asset::untyped::UntypedResource, resource::model::Model};

pub use self::old_interface::OldInterface;
#[cfg(all(feature = "testing", not(target_arch = "wasm32")))]
pub use self::stock_saves::StockSaves;
pub use crate::{
    app::{LAUNCHER_SCENE, launcher_script::Launcher},
    assets::{catalog::short_id, lone_node, prefab_of, registry::InterfaceType, tuning},
    audio::sounds,
    input::{ControlNames, Name},
    sim::recipe::{Recipe, StartConversion, StoredPrefab, StoredScript},
    sim::{Conversions, UrlGhost},
};
use crate::{assets::edit_graph, prelude::*};

/// How the games bring their older files up to date. Each function says whether it changed anything.
pub struct FileMigration {
    /// Converts a scene.
    pub scene: fn(OldScene) -> bool,
    /// Converts a `.ui` file.
    pub interface: fn(&Registry, &mut OldInterface) -> bool,
}

/// A scene that has just been loaded, and may be of an earlier release.
pub struct OldScene<'a> {
    /// The file's path, such as `data/starter/field.rgs`.
    pub path: &'a str,
    /// The file itself, for the values that today's scripts have no field for.
    pub bytes: &'a [u8],
    /// The nodes to convert.
    pub graph: &'a mut Graph,
    /// The top of the scene's own nodes. The editor has more above it.
    pub root: Handle<Node>,
}

pub(crate) fn register(registry: &mut Registry) {
    pages::register(registry);
    registry.add(saves::READERS);
    #[cfg(not(target_arch = "wasm32"))]
    registry.add(crate::host::save_offer::FindSaveOffer(
        stock_saves::offer_for,
    ));
    registry.add(url_ghosts::READER);
}

/// Brings a scene or an interface up to date, as the library loads it.
pub(crate) fn file(registry: &Registry, path: &str, bytes: &[u8], file: &UntypedResource) {
    if let Some(model) = file.try_cast::<Model>() {
        edit_graph(&mut model.data_ref(), |graph| {
            let root = graph.get_root();
            let old = OldScene {
                path,
                bytes,
                graph,
                root,
            };
            scene(registry, old);
        });
    } else if let Some(file) = file.try_cast::<UserInterface>() {
        let old = OldInterface {
            path,
            bytes,
            interface: &mut file.data_ref(),
        };
        interface(registry, old);
    }
}

/// Brings a scene up to date, and says whether that changed it. An editor calls this as it opens one.
pub fn scene(registry: &Registry, old: OldScene) -> bool {
    let mut has_changed = false;
    for migration in registry.all::<FileMigration>() {
        has_changed |= (migration.scene)(OldScene {
            graph: old.graph,
            ..old
        });
    }
    has_changed |= clips::scene(old.graph);
    has_changed |= measures::scene(old.graph);
    has_changed |= hud_marks::scene(old.graph);
    has_changed
}

/// Brings a `.ui` file up to date, and says whether that changed it.
pub fn interface(registry: &Registry, mut old: OldInterface) -> bool {
    let mut has_changed = false;
    for migration in registry.all::<FileMigration>() {
        has_changed |= (migration.interface)(registry, &mut old);
    }
    has_changed |= launcher::interface(&mut old);
    has_changed
}
