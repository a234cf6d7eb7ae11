//! Brings older data up to date as it loads, here and nowhere else.

mod added_fields;
mod clips;
mod link_ghosts;
mod links;
mod measures;
mod names;
mod notices;
mod old_defaults;
mod pages;
mod recipes;
mod result_texts;
mod saves;
mod survivors;

use fyrox::{asset::untyped::UntypedResource, resource::model::Model};

pub use self::links::interface;
#[cfg(test)]
pub use self::survivors::CORRECTED_TEXTS;
use crate::{assets::edit_graph, prelude::*, sim::Conversions};

pub fn register(registry: &mut Registry) {
    pages::register(registry);
    survivors::register(registry);
    registry.add(Conversions {
        recipe: recipes::convert,
        link_ghost: link_ghosts::convert,
    });
    registry.add(saves::READERS);
}

/// Brings a scene or an interface up to date, as the library loads it.
pub fn file(registry: &Registry, path: &str, bytes: &[u8], file: &UntypedResource) {
    if let Some(model) = file.try_cast::<Model>() {
        edit_graph(&mut model.data_ref(), |graph| {
            scene(path, bytes, graph, graph.get_root());
        });
    } else if let Some(file) = file.try_cast::<UserInterface>() {
        interface(registry, path, &mut file.data_ref());
    }
}

/// `bytes` is the file that the scene was loaded from. Says whether it changed anything.
pub fn scene(path: &str, bytes: &[u8], graph: &mut Graph, root: Handle<Node>) -> bool {
    added_fields::scene(graph);
    links::scene(path, graph, root)
        | survivors::scene(bytes, graph)
        | clips::scene(graph)
        | measures::scene(graph)
}
