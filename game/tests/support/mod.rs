//! What the tests share.

pub mod assets;
mod editing;
mod fakes;
mod friends;
pub mod layout;
pub mod old_links;
pub mod pictures;
pub mod plugin;
mod rig;

use std::{path::PathBuf, sync::LazyLock};

use arcade::{DataFiles, Field, Library, Run, Seat, Setup, Skill};
use proptest::{arbitrary::any, sample::Index, strategy::Strategy};

pub use self::{
    editing::{add_file, copy_scene, edit_interface, edit_scene, script, set, set_all},
    fakes::{Heard, Memory},
    friends::Friends,
    rig::Rig,
};

/// The folder that holds the project.
pub fn checkout() -> PathBuf {
    PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").expect("cargo runs the tests")).join("..")
}

pub fn files() -> DataFiles {
    static FILES: LazyLock<DataFiles> =
        LazyLock::new(|| DataFiles::from_folder(&checkout().join("data")).unwrap());
    FILES.clone()
}

pub fn library() -> &'static Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| load(files()).unwrap());
    &LIBRARY
}

pub fn setup(game: &str, seed: u64, wave: u32, sets: &[&str]) -> Setup {
    Setup {
        seed,
        wave,
        sets: sets.iter().map(|set| set.to_string()).collect(),
        ..Setup::new(game)
    }
}

pub fn run(game: &str, seed: u64, wave: u32, sets: &[&str]) -> Run {
    Run::new(library(), &setup(game, seed, wave, sets)).unwrap()
}

/// The seat with this number, counted from 1.
pub fn seat(number: u8) -> Seat {
    number.try_into().unwrap()
}

/// Has a bot play until `is_done`, or until the game is over.
pub fn play(run: &mut Run, skill: Skill, mut is_done: impl FnMut(&Run) -> bool) {
    let mut bot = run.bot(skill);
    while !is_done(run) && !run.is_over() {
        run.tick(bot(run));
    }
}

/// Has the expert play this long, and gives the replay and the last state.
pub fn record(library: &Library, setup: &Setup, ticks: u64) -> (Vec<u8>, arcade::State) {
    let mut run = Run::new(library, setup).unwrap();
    let mut bot = run.bot(Skill::Expert);
    let mut replay = arcade::Replay::of(&run);
    while run.ticks() < ticks && !run.is_over() {
        let command = bot(&run);
        run.tick(command);
        replay.record(command, &run);
    }
    (replay.encode(&run, false).unwrap(), run.state())
}

/// Fails unless what the expert plays on this data verifies on the shipped data, which lacks its content.
#[track_caller]
pub fn assert_replay_travels(own: &Library, setup: &Setup, ticks: u64) {
    let (bytes, state) = record(own, setup, ticks);
    for library in [own, library()] {
        let replay = arcade::Replay::decode(&bytes).unwrap();
        let (mut run, playback) = replay.open(library).unwrap();
        playback.finish(&mut run).unwrap();
        assert_eq!(run.state().report, state.report);
    }
}

#[track_caller]
pub fn assert_refused<T>(outcome: anyhow::Result<T>, cause: &str) {
    let message = format!("{:#}", outcome.err().expect("it was not refused"));
    assert!(message.contains(cause), "no `{cause}` in: {message:.2000}");
}

#[track_caller]
pub fn assert_fault(files: DataFiles, cause: &str) {
    assert_refused(load(files), cause);
}

/// A field's value, as `executor fields` prints it.
pub fn field(run: &Run, name: &str) -> String {
    run.fields()
        .into_iter()
        .find(|field| field.name == name)
        .unwrap_or_else(|| panic!("no field {name}"))
        .value
}

/// The shipped nodes are named after their scripts.
pub fn is_rule(game: &str, field: &Field) -> bool {
    let mut scripts = crate::REGISTRY
        .scripts
        .iter()
        .filter(|script| script.is_rule && script.game == Some(game));
    scripts.any(|script| field.name.starts_with(&format!("{}.", script.name)))
}

/// Property tests are seeded, so a failure shows on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Default::default()
    }
}

/// A stored file as a released version wrote it. Samples are never changed, only added.
pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(checkout().join("game/tests/samples").join(name)).unwrap()
}

/// The launcher's games, and those that it hides.
pub fn all_games() -> impl Iterator<Item = &'static str> {
    game::GAMES.iter().map(|game| game.rules.id)
}

/// The samples of the sound on a node of a game's scene.
pub fn sound(library: &Library, game: &str, node: &str) -> Vec<f32> {
    let rules = arcade::internals::sim::Ruleset::named(library.registry, game).unwrap();
    let graph = library.scene(rules.scene).unwrap().graph;
    let mut sounds = arcade::internals::audio::sounds(&graph);
    let (_, sound) = sounds.find(|(own, _)| graph[*own].name() == node).unwrap();
    sound.samples()
}

/// The file with a few bytes changed, added or removed. Digits are favoured, as they keep JSON whole.
pub fn mutations(original: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    use proptest::prelude::*;
    let edit = (
        any::<prop::sample::Index>(),
        0..3_usize,
        prop::collection::vec(prop_oneof![any::<u8>(), b'0'..=b'9', b'8'..=b'9'], 0..4),
    );
    prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        let mut bytes = original.clone();
        for (index, removed, added) in edits {
            let at = index.index(bytes.len().max(1));
            bytes.splice(at..(at + removed).min(bytes.len()), added);
        }
        bytes
    })
}

/// The games in the launcher.
pub fn games() -> Vec<&'static str> {
    crate::REGISTRY.games()
}

/// Loads the data, and fails on any fault in it.
pub fn load(files: DataFiles) -> anyhow::Result<Library> {
    Library::load(files, &crate::REGISTRY)
}

/// Loads the data as a window does, which fails only if the menus cannot work.
pub fn load_playable(files: DataFiles) -> anyhow::Result<Library> {
    Library::load_playable(files, &crate::REGISTRY)
}

pub fn load_without_pictures(files: DataFiles) -> anyhow::Result<Library> {
    Library::without_pictures(files, &crate::REGISTRY)
}

/// For a property test: this many choices of a field, each with whether to take its highest value.
pub fn extreme_picks(count: usize) -> impl Strategy<Value = Vec<(Index, bool)>> {
    proptest::collection::vec((any::<Index>(), any::<bool>()), count)
}

/// The `--set` values that put the picked fields at one end of their ranges.
pub fn extreme_sets(fields: &[Field], picks: &[(Index, bool)]) -> Vec<String> {
    let mut sets = Vec::new();
    for (index, is_highest) in picks {
        let field = index.get(fields);
        let end = if *is_highest { field.max } else { field.min };
        sets.push(format!("{}={}", field.name, end.unwrap_or(0.0)));
    }
    sets
}
