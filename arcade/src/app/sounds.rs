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

/// The sounds of one level, each named after its game.
pub fn render_level(library: &Library, level: &Level) -> Result<Vec<Rendered>> {
    let mut setup = Setup::new(level.game.id);
    setup.level = level.stored_id();
    // A run also has the sounds of its prefabs.
    let run = Run::new(library, &setup)?;
    let mut rendered = Vec::new();
    render_scene(level.game.id, &run.scene.graph, &mut rendered);
    Ok(rendered)
}

/// Adds the sounds of a game's further levels that are not there yet, as in `starter-cave-drip`.
fn add_further_levels(
    library: &Library,
    game: &'static Ruleset,
    rendered: &mut Vec<Rendered>,
) -> Result<()> {
    for level in Level::all(library, game) {
        if level.is_first() || level.is_example() {
            continue;
        }
        for mut sound in render_level(library, &level)? {
            if rendered.iter().all(|other| other.samples != sound.samples) {
                let with_level = format!("{}-{}", game.id, plain_name(level.name()));
                sound.name = sound.name.replacen(game.id, &with_level, 1);
                rendered.push(sound);
            }
        }
    }
    Ok(())
}

/// A name that any system takes for a file.
fn plain_name(name: &str) -> String {
    let name = name.to_lowercase();
    name.replace(|letter: char| !letter.is_alphanumeric(), "-")
}

/// The sounds of every level but the examples, and the launcher's.
pub fn render_all(library: &Library) -> Result<Vec<Rendered>> {
    let mut rendered = Vec::new();
    for game in library.registry.all::<Ruleset>() {
        // The data may leave out a game that it does not offer.
        let is_hidden_but_there =
            || !library.is_alone() && Level::first(game).check(library).is_ok();
        if game.is_offered(library) || is_hidden_but_there() {
            let first = Level::named(library, game.id, None)?;
            rendered.extend(render_level(library, &first)?);
            add_further_levels(library, game, &mut rendered)?;
        }
    }
    let launcher = library.scene(LAUNCHER_SCENE)?;
    render_scene("launcher", &launcher.graph, &mut rendered);
    Ok(rendered)
}

/// Adds each of a scene's sounds. Of several with one name, as in a pool, only the first is added.
fn render_scene(owner: &str, graph: &Graph, rendered: &mut Vec<Rendered>) {
    for (node, sound) in sounds(graph) {
        let name = format!("{owner}-{}", plain_name(graph[node].name()));
        if rendered.iter().all(|other| other.name != name) {
            rendered.push(Rendered {
                name,
                is_music: *sound.looped,
                samples: sound.samples(),
            });
        }
    }
}
