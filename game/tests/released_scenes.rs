//! A designer's scenes, as a released version left them, keep opening with nothing lost.

use std::collections::BTreeSet;

use super::support::{self, edit_interface, edit_scene};
use crate::{DataFiles, Library, Replay, Run, Skill};

const SAMPLES: [&str; 2] = ["data-v1.zip", "data-v2.zip"];
const RELEASED_GAMES: [&str; 3] = ["rat-rumble", "crowd-dash", "survivors"];

/// Loading normalises rotations, lays widgets out, and makes the interface's material and its list of free
/// places anew.
const RECOMPUTED: [&str; 4] = ["<quat:", "/FreeStack/", "/VisualTransform<", "/Ui/StandardMaterial/"];

/// An interface without links stores this, and the migration gives it some.
const NO_LINKS: &str = "/UserData/TypeUuid<uuid:00000000-0000-0000-0000-000000000000>";

/// The sample lies over the shipped data, so files that were added since are there too.
fn released(name: &str) -> DataFiles {
    let (sample, mut files) = (DataFiles::from_zip(&support::sample(name)).unwrap(), support::files());
    for path in sample.paths().filter(|path| !path.ends_with(".registry")) {
        files.insert(path, sample.get(path).unwrap());
    }
    files
}

/// Each value in the file, after the names of the regions that hold it.
fn stored_values(files: &DataFiles, path: &str) -> BTreeSet<String> {
    let (mut regions, mut values) = (Vec::new(), BTreeSet::new());
    for line in std::str::from_utf8(files.get(path).unwrap()).unwrap().lines() {
        let header = line.trim_start_matches('\t');
        let Some((region, fields)) = header.split_once('[') else { continue };
        regions.truncate(line.len() - header.len());
        regions.push(region);
        let fields = fields.split_inclusive('>').filter(|field| field.ends_with('>'));
        values.extend(fields.map(|field| format!("{}/{field}", regions.join("/"))));
    }
    values.retain(|value| !RECOMPUTED.iter().any(|mark| value.contains(mark)) && !value.ends_with(NO_LINKS));
    values
}

/// The engine skips a field that it no longer knows, and says nothing; only saving shows the loss.
#[test]
fn every_stored_value_survives_loading_and_saving() {
    SAMPLES.map(released).iter().for_each(assert_nothing_is_lost);
}

fn assert_nothing_is_lost(released: &DataFiles) {
    for path in released.paths().filter(|path| path.ends_with(".rgs") || path.ends_with(".ui")) {
        let mut saved = released.clone();
        if path.ends_with(".rgs") {
            edit_scene(&mut saved, path, |_| {});
        } else {
            edit_interface(&mut saved, path, |_| {});
        }
        let (before, after) = (stored_values(released, path), stored_values(&saved, path));
        assert!(!before.is_empty(), "{path}");
        // The migration gives the launcher its script.
        let is_lost = |value: &&String| !value.ends_with("/Scripts/Length<u32:0>");
        let lost: Vec<_> = before.difference(&after).filter(is_lost).take(5).collect();
        assert!(lost.is_empty(), "{path} lost {lost:#?}");
    }
}

/// The sample alone, as a designer who never took up a later release has it.
#[test]
fn every_game_plays_from_it_and_its_replay_verifies() {
    let libraries = SAMPLES
        .map(|name| Library::load_playable(DataFiles::from_zip(&support::sample(name)).unwrap()).unwrap());
    for (library, game) in libraries.iter().flat_map(|library| RELEASED_GAMES.map(|game| (library, game))) {
        let mut run = Run::new(library, &support::setup(game, 3, 1, &[])).unwrap();
        support::play(&mut run, Skill::Expert, |run| run.ticks() == 1200);
        assert!(run.ticks() == 1200 && run.state().score > 0, "{game}");
        let replay = Replay::decode(&support::sample(&format!("{game}-v1.replay"))).unwrap();
        let (mut run, playback) = replay.open(library).unwrap();
        playback.finish(&mut run).unwrap();
    }
}

#[test]
fn its_names_become_links_that_outlast_renaming() {
    let renamed = super::links::renamed(released(SAMPLES[0]));
    for (game, words) in RELEASED_GAMES.into_iter().zip(["Pick your rat", "SCORE", "DASH"]) {
        let seen = super::links::watch(released(SAMPLES[0]), game);
        assert!(
            seen.texts.iter().flatten().any(|text| text.contains(words)) && seen.sounds.len() > 3,
            "{game}"
        );
        assert!(seen == super::links::watch(renamed.clone(), game), "{game}");
    }
}
