//! Brings older data up to date as it loads, here and nowhere else.

mod clips;
mod link_ghosts;
mod links;
mod measures;
mod notices;
mod old_defaults;
mod pages;
mod recipes;
mod result_texts;
mod saves;
mod weapons;

use fyrox::{asset::untyped::UntypedResource, resource::model::Model};

pub use self::links::interface;
use crate::{assets::edit_graph, prelude::*, sim::Conversions};

pub fn register(registry: &mut Registry) {
    pages::register(registry);
    registry.add(weapons::TRANSLATION);
    registry.add(Conversions {
        recipe: recipes::convert,
        link_ghost: link_ghosts::convert,
    });
    registry.add(saves::READERS);
}

/// Brings a scene or an interface up to date, as the library loads it.
pub fn file(registry: &Registry, path: &str, file: &UntypedResource) {
    if let Some(model) = file.try_cast::<Model>() {
        edit_graph(&mut model.data_ref(), |graph| {
            scene(path, graph, graph.get_root());
        });
    } else if let Some(file) = file.try_cast::<UserInterface>() {
        interface(registry, path, &mut file.data_ref());
    }
}

/// Says whether it changed anything.
pub fn scene(path: &str, graph: &mut Graph, root: Handle<Node>) -> bool {
    links::scene(path, graph, root)
        | weapons::scene(graph)
        | clips::scene(graph)
        | measures::scene(graph)
}
