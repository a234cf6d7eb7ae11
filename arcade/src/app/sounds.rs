//! Every sound of the arcade as samples, for writing to files and for measuring.

use super::LAUNCHER_SCENE;
use crate::{
    audio::sounds,
    prelude::*,
    sim::{Level, Ruleset, Run, Setup},
};

pub struct Rendered {
    /// The game's id and the node's name, as in `starter-coin`.
    pub name: String,
    pub is_music: bool,
    /// Left and right in turn.
    pub samples: Vec<f32>,
}

pub fn render_all(library: &Library) -> Result<Vec<Rendered>> {
    let mut rendered = Vec::new();
    for game in library.registry.all::<Ruleset>() {
        // The data may leave out a game that it does not offer.
        if game.is_offered(library) || Level::first(game).check(library).is_ok() {
            // A run also has the sounds of its prefabs.
            let run = Run::new(library, &Setup::new(game.id))?;
            render_scene(game.id, &run.scene.graph, &mut rendered);
        }
    }
    let launcher = library.scene(LAUNCHER_SCENE)?;
    render_scene("launcher", &launcher.graph, &mut rendered);
    Ok(rendered)
}

/// Adds each of a scene's sounds. Of several with one name, as in a pool, only the first is added.
fn render_scene(owner: &str, graph: &Graph, rendered: &mut Vec<Rendered>) {
    for (node, sound) in sounds(graph) {
        let node_name = graph[node].name().to_lowercase();
        let node_name = node_name.replace(|letter: char| !letter.is_alphanumeric(), "-");
        let name = format!("{owner}-{node_name}");
        if rendered.iter().all(|other| other.name != name) {
            rendered.push(Rendered {
                name,
                is_music: *sound.looped,
                samples: sound.samples(),
            });
        }
    }
}
