//! Finds what a designer has made that does not play, so that nothing is ignored in silence.
//!
//! Unlike a fault, a warning stops nothing. `executor check` prints them, and so does the editor on a save.

mod levels;
mod shown;

use std::collections::BTreeSet;

use fyrox::{
    gui::font::FontResource,
    resource::model::Model,
    scene::{
        animation::AnimationPlayer, collider::Collider, particle_system::ParticleSystem, sound,
    },
};

use super::{LAUNCHER_SCENE, cover::icon_path, picture_warnings, unknown_words};
use crate::{
    assets::{
        Fault, NodeNames, ScriptSlot,
        catalog::{PROJECT_ID, REGISTRY},
        examples,
        files::{ONLY_GAME, ONLY_LEVEL},
        import::formats,
        text_scan, tuning,
    },
    prelude::*,
    render,
    sim::{Rules, Ruleset, Seats, Volume, logic},
    ui,
};

/// The endings of the files that the editor keeps beside another.
const SIDECARS: [&str; 2] = [".meta", ".options"];

pub fn all(library: &Library) -> Vec<Fault> {
    let faults = library.load_everything();
    let mut warnings = library.catalog.warnings.clone();
    // A scene that cannot be read hides what it uses, as does a game that is left out.
    if faults.is_empty() && !library.is_alone() {
        warnings.extend(unused_files(library));
    }
    warnings.extend(picture_warnings::all(library, &used_paths(library)));
    warnings.extend(in_scenes(library));
    warnings.extend(levels::all(library));
    for (path, interface) in library.all::<UserInterface>() {
        for (widget, problem) in ui::unsupported::in_interface(&interface.data_ref()) {
            warnings.push(Fault::new(&path, &widget, problem));
        }
        warnings.extend(unknown_words::in_interface(
            library.registry,
            &path,
            &interface.data_ref(),
        ));
    }

    warnings.sort();
    warnings.dedup();
    warnings
}

/// The files that a package needs.
pub fn used_paths(library: &Library) -> Vec<&str> {
    library.load_everything();
    let icon = icon_path(library);
    let requested = library.io.requested.lock();
    let is_used = |path: &str| {
        let always = [&icon, REGISTRY, ONLY_GAME, ONLY_LEVEL, PROJECT_ID];
        requested.contains(path) || always.contains(&path)
    };
    let paths = library.io.files.paths();
    paths
        .filter(|path| is_used(without_sidecar(path)))
        .collect()
}

fn without_sidecar(path: &str) -> &str {
    let stripped = SIDECARS.iter().find_map(|end| path.strip_suffix(end));
    stripped.unwrap_or(path)
}

fn unused_files(library: &Library) -> Vec<Fault> {
    let mut explained: BTreeSet<_> = used_paths(library).into_iter().map(String::from).collect();
    for warning in &library.catalog.warnings {
        explained.insert(warning.file.clone());
    }
    // These are used when their game is exported alone.
    for game in library.registry.all::<Ruleset>() {
        explained.insert(game.file("icon.png"));
    }

    let files = &library.io.files;
    let mut warnings = Vec::new();
    for path in files.paths() {
        let is_left_out = !library.has_examples && examples::is_of_an_example(path, files);
        if without_sidecar(path) == path && !explained.contains(path) && !is_left_out {
            let usual = "no game uses it, so packages leave it out; link it, or delete it";
            let problem = match files.read_once(path) {
                Ok(bytes) => stray_level(library.registry, path, &bytes)
                    .or_else(|| formats::advice(path, &bytes))
                    .unwrap_or_else(|| usual.into()),
                // A level that cannot be read is not known for one, and so ends up here.
                Err(error) => format!("{error}, so no game can use it; replace it, or delete it"),
            };
            warnings.push(Fault::new(path, "", problem));
        }
    }
    warnings
}

/// What to do about a scene that has a game's rules, in a folder where no level is looked for.
fn stray_level(registry: &'static Registry, path: &str, bytes: &[u8]) -> Option<String> {
    let mut scripts = registry.scripts.iter();
    let rules = scripts.find(|script| {
        let is_rules = registry.has_role::<dyn Rules>(script);
        is_rules && path.ends_with(".rgs") && text_scan::mentions(bytes, script.uuid)
    })?;
    let folder = Ruleset::named(registry, rules.game?).ok()?.folder();
    if path.starts_with(&format!("{folder}/")) {
        return None;
    }
    Some(format!(
        "this level is outside its game's folder, so packages leave it out; move it into {folder}"
    ))
}

/// The warnings on every scene, prefab and model that is loaded.
pub fn in_scenes(library: &Library) -> Vec<Fault> {
    let mut fonts = Vec::new();
    for (_, interface) in library.all::<UserInterface>() {
        fonts.extend(ui::unsupported::fonts(&interface.data_ref()));
    }
    let mut placed = placed_prefabs(library);
    placed.extend(spawned_prefabs(library));

    let mut own = Vec::new();
    let mut inherited = Vec::new();
    let mut said = BTreeSet::new();
    for (path, model) in library.all::<Model>() {
        let is_placed = placed.contains(&model.key());
        let model = model.data_ref();
        let scene = model.get_scene();
        for problem in in_settings(scene, library) {
            own.push(Fault::new(&path, "Scene settings", problem));
        }

        let file = SceneFile {
            library,
            path: &path,
            graph: &scene.graph,
            rules: library.registry.find::<dyn Rules>(&scene.graph),
            is_placed,
            changeable: logic::changeable_nodes(library.registry, &scene.graph),
            fonts: &fonts,
        };
        let names = NodeNames::below(scene.graph.get_root(), &scene.graph);
        for (handle, node) in scene.graph.pair_iter() {
            for problem in file.problems_of(node) {
                let warning = Fault::new(&path, names.of(handle), &problem);
                let gist = (node.name_owned(), problem);
                if node.resource().is_some() {
                    inherited.push((gist, warning));
                } else {
                    said.insert(gist);
                    own.push(warning);
                }
            }
        }
    }

    // An instance says nothing that its prefab has said.
    inherited.retain(|(gist, _)| !said.contains(gist));
    own.extend(inherited.into_iter().map(|(_, warning)| warning));
    own
}

/// The keys of the prefabs that stand in some scene.
fn placed_prefabs(library: &Library) -> BTreeSet<u64> {
    let mut placed = BTreeSet::new();
    for (_, model) in library.all::<Model>() {
        for node in model.data_ref().get_scene().graph.linear_iter() {
            if let Some(prefab) = node.resource() {
                placed.insert(prefab.key());
            }
        }
    }
    placed
}

/// The keys of the prefabs that some action spawns.
fn spawned_prefabs(library: &Library) -> BTreeSet<u64> {
    let mut spawned = BTreeSet::new();
    for (_, model) in library.all::<Model>() {
        for node in model.data_ref().get_scene().graph.linear_iter() {
            let actions = logic::action_lists(library.registry, node)
                .into_iter()
                .flatten();
            let prefabs = actions.flat_map(|action| action.what.spawns());
            spawned.extend(prefabs.map(|(prefab, _)| prefab.key()));
        }
    }
    spawned
}

/// All that judging one scene's nodes takes.
struct SceneFile<'a> {
    library: &'a Library,
    path: &'a str,
    graph: &'a Graph,
    /// The scene's rules script, if the scene is a level.
    rules: Option<&'a dyn Rules>,
    /// Whether it is a prefab that stands in another scene, or that an action spawns.
    is_placed: bool,
    /// The nodes that the scene's logic has charge of.
    changeable: BTreeSet<Handle<Node>>,
    /// The fonts of all the interfaces, any of which may show a script's words.
    fonts: &'a [FontResource],
}

impl SceneFile<'_> {
    fn problems_of(&self, node: &Node) -> Vec<String> {
        let mut problems = render::unsupported::in_node(node);
        if let Some(collider) = node.cast::<Collider>()
            && let Some(problem) = self.idle_collider(node, collider)
        {
            problems.push(problem.into());
        }

        if let Some(problem) = self.rules.and_then(|rules| rules.node_warning(node)) {
            problems.push(problem.into());
        }

        if self.is_player_that_holds_the_rules(node) {
            let problem = "the level seats only one player, since the game's rules script is on or below the player's node; move that script to a node of its own";
            problems.push(problem.into());
        }

        let plays = node.cast::<AnimationPlayer>().is_some()
            || node.cast::<ParticleSystem>().is_some()
            || node.cast::<sound::Sound>().is_some();
        if plays && self.path == LAUNCHER_SCENE {
            let problem = "the launcher's backdrop is a still picture; animate launcher.ui instead";
            problems.push(problem.into());
        }

        for script in node.scripts() {
            tuning::each_leaf(self.library.registry, script, &mut |leaf| {
                if let Some(text) = leaf.value.as_any_raw().downcast_ref::<String>() {
                    problems.extend(ui::unsupported::missing_letters(text, self.fonts));
                }
            });
        }
        problems
    }

    fn is_player_that_holds_the_rules(&self, node: &Node) -> bool {
        if self
            .rules
            .is_none_or(|rules| rules.player_node() != node.handle())
        {
            return false;
        }
        let rules = ScriptSlot::<dyn Rules>::find(self.library.registry, self.graph);
        rules.is_some_and(|rules| !Seats::can_copy(self.graph, node.handle(), rules.node))
    }

    fn idle_collider(&self, node: &Node, collider: &Collider) -> Option<&'static str> {
        if self.changeable.contains(&node.handle()) {
            // The rest is judged with the logic of each level that has it.
            return Volume::of(self.graph, collider).err();
        }
        match self.rules {
            Some(_) if collider.is_sensor() => Some(logic::IDLE_ZONE),
            Some(rules) => rules.collider_warning(self.graph, node),
            // It is judged in the scenes that it stands in.
            None if self.is_placed => None,
            None => Some("only a collider that stands in a level is an obstacle; delete it"),
        }
    }
}

fn in_settings(scene: &Scene, library: &Library) -> Vec<&'static str> {
    let mut problems = Vec::new();
    if let Some(sky) = scene.skybox_ref() {
        let mut sides = sky.textures().into_iter().flatten();
        if sides.any(|side| library.path_of(side.resource_uuid()).is_some()) {
            problems.push("a skybox is not drawn; set the Atmosphere's Background, or put the picture on a mesh tagged glow");
        }
    }

    let sound = scene.graph.sound_context.state();
    let mut buses = sound.bus_graph_ref().buses_iter();
    if buses.any(|bus| bus.effects().next().is_some()) {
        problems.push("an audio bus's effects are not heard; put them into the sound's file");
    }
    problems
}
