//! Brings older data up to date as it loads, here and nowhere else.

mod clips;
mod links;
mod measures;
mod notices;
mod result_texts;
mod saves;
mod weapons;

use fyrox::resource::model::Model;

pub use self::links::interface;
use crate::{assets::edit_graph, prelude::*};

pub fn register(registry: &mut Registry) {
    registry.add(weapons::TRANSLATION);
    registry.add(saves::READERS);
}

pub fn library(library: &Library) {
    for (path, model) in library.all::<Model>() {
        edit_graph(&mut model.data_ref(), |graph| {
            _ = scene(path, graph, graph.get_root())
        });
    }
    library
        .all::<UserInterface>()
        .for_each(|(path, file)| _ = interface(library.registry, path, &mut file.data_ref()));
}

/// Says whether it changed anything.
pub fn scene(path: &str, graph: &mut Graph, root: Handle<Node>) -> bool {
    links::scene(path, graph, root)
        | weapons::scene(graph)
        | clips::scene(graph)
        | measures::scene(graph)
}
