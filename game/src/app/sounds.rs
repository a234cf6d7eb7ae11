//! Every sound of the arcade, rendered.

use super::LAUNCHER_SCENE;
use crate::{audio::sounds, prelude::*, sim::Ruleset};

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
        .filter(|game| game.is_listed || library.verdict(&game.files()).is_ok());
    let mut rendered = Vec::new();
    for (game, path) in games.map(|game| (game.id, game.scene)).chain([("launcher", LAUNCHER_SCENE)]) {
        let graph = library.scene(path)?.graph;
        for (node, sound) in sounds(&graph) {
            let name =
                graph[node].name().to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-");
            let samples = sound.samples();
            rendered.push(Rendered { name: format!("{game}-{name}"), is_music: *sound.looped, samples });
        }
    }
    Ok(rendered)
}
