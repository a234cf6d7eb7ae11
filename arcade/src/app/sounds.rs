//! Every sound of the arcade, rendered.

use super::LAUNCHER_SCENE;
use crate::{
    audio::sounds,
    prelude::*,
    sim::{Level, Ruleset, Run, Setup},
};

pub struct Rendered {
    /// As `GAME-NODE`.
    pub name: String,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    pub is_music: bool,
    pub samples: Vec<f32>,
}

pub fn render_all(library: &Library) -> Result<Vec<Rendered>> {
    let games = library
        .registry
        .all::<Ruleset>()
        .filter(|game| game.is_offered(library) || Level::first(game).verdict(library).is_ok());
    let mut rendered = Vec::new();
    // A run also has the sounds of its prefabs.
    let scenes = games.map(|game| {
        (
            game.id,
            Run::new(library, &Setup::new(game.id)).map(|run| run.scene),
        )
    });
    for (game, scene) in scenes.chain([("launcher", library.scene(LAUNCHER_SCENE))]) {
        let graph = scene?.graph;
        for (node, sound) in sounds(&graph) {
            let name = graph[node]
                .name()
                .to_lowercase()
                .replace(|letter: char| !letter.is_alphanumeric(), "-");
            let name = format!("{game}-{name}");
            if rendered.iter().all(|other: &Rendered| other.name != name) {
                rendered.push(Rendered {
                    name,
                    is_music: *sound.looped,
                    samples: sound.samples(),
                });
            }
        }
    }
    Ok(rendered)
}
