//! A designer's scenes, as a released version left them, keep opening with nothing lost.

use std::collections::BTreeSet;

use arcade::{DataFiles, Replay, Run, Skill};

use super::support::{self, edit_interface, edit_scene};

const SAMPLES: [&str; 2] = ["data-v1.zip", "data-v2.zip"];
const RELEASED_GAMES: [&str; 3] = ["rat-rumble", "crowd-dash", "survivors"];

/// Loading normalises rotations, lays widgets out, and makes the interface's material and its list of free
/// places anew. Saving numbers what is embedded as it meets it.
const RECOMPUTED: [&str; 5] = [
    "/Embedded/Id<",
    "<quat:",
    "/FreeStack/",
    "/VisualTransform<",
    "/Ui/StandardMaterial/",
];

/// What older interfaces had in another form: the launcher's pages of levels, the pages that History has
/// replaced, a heading in plain words, a field for each timeline mark, and no argument on Reroll and Skip.
const OLD_IN_INTERFACES: [&str; 9] = [
    "<str:\"RAT RUMBLE\">",
    "<str:\"ARCADE\">",
    "{page}/{pages}",
    "/AnyRun/",
    "/Argument/Value<str:\"replays\">",
    "/Argument/Value<str:\"runs\">",
    "/Timeline/LevelUp/",
    "/Timeline/Boss/",
    "/Argument/Value<str:\"\">",
];

/// An interface without links stores this, and the migration gives it some.
const NO_LINKS: &str = "/UserData/TypeUuid<uuid:00000000-0000-0000-0000-000000000000>";

fn released(name: &str) -> DataFiles {
    DataFiles::from_zip(&support::sample(name)).unwrap()
}

/// Each value in the file, after the names of the regions that hold it.
fn stored_values(files: &DataFiles, path: &str) -> BTreeSet<String> {
    let mut regions = Vec::new();
    let mut values = BTreeSet::new();
    for line in std::str::from_utf8(files.get(path).unwrap())
        .unwrap()
        .lines()
    {
        let header = line.trim_start_matches('\t');
        let Some((region, fields)) = header.split_once('[') else {
            continue;
        };
        regions.truncate(line.len() - header.len());
        // A hash map is stored in any order.
        regions.push(if regions.last() == Some(&"TrackBindings") {
            "Item"
        } else {
            region
        });
        let fields = fields
            .split_inclusive('>')
            .filter(|field| field.ends_with('>'));
        values.extend(fields.map(|field| format!("{}/{field}", regions.join("/"))));
    }
    values.retain(|value| {
        !RECOMPUTED.iter().any(|mark| value.contains(mark)) && !value.ends_with(NO_LINKS)
    });
    values
}

/// The engine skips a field that it no longer knows, and says nothing; only saving shows the loss.
#[test]
fn every_stored_value_survives_loading_and_saving() {
    SAMPLES
        .map(released)
        .iter()
        .for_each(assert_nothing_is_lost);
}

/// Whether a migration stores this value in another form. `survivors/past.rs`, `history_page.rs` and
/// `vocabulary.rs` test those.
fn is_converted(value: &str) -> bool {
    let is_old_weapon = value.contains("/Data/Sword/") || value.contains("/Data/Orb/");
    let is_old_effect =
        (4..=11).any(|number| value.ends_with(&format!("/Effect/Id<u32:{number}>")));
    let mut old_texts = game::migration::CORRECTED_TEXTS.iter().map(|(old, _)| old);
    is_old_weapon
        || is_old_effect
        || OLD_IN_INTERFACES.iter().any(|mark| value.contains(mark))
        || old_texts.any(|old| value.ends_with(&format!("<str:{old:?}>")))
}

/// The launcher gains a button for the lobby, which lengthens a row and fills the file's spare places.
fn makes_room_for_lobby(path: &str, value: &str) -> bool {
    let is_of_a_place = value.contains("/Ui/Nodes/") && !value.contains("/Payload/Data/");
    path == "data/shell/launcher.ui" && (is_of_a_place || value.contains("/Children/Length<"))
}

fn assert_nothing_is_lost(released: &DataFiles) {
    let mut losses = Vec::new();
    for path in released
        .paths()
        .filter(|path| path.ends_with(".rgs") || path.ends_with(".ui"))
    {
        let mut saved = released.clone();
        if path.ends_with(".rgs") {
            edit_scene(&mut saved, path, |_| {});
        } else {
            edit_interface(&mut saved, path, |_| {});
        }
        let before = stored_values(released, path);
        let after = stored_values(&saved, path);
        assert!(!before.is_empty(), "{path}");
        // The migration gives the launcher and the hero a script each.
        let is_lost = |value: &&String| {
            let is_kept = is_converted(value) || makes_room_for_lobby(path, value);
            !value.contains("/Scripts/Length<") && !is_kept
        };
        for lost in before.difference(&after).filter(is_lost).take(10) {
            losses.push(format!("{path} lost {lost}"));
        }
    }
    assert!(losses.is_empty(), "{losses:#?}");
}

/// The sample alone, as a designer who never took up a later release has it.
#[test]
fn every_game_plays_from_it_and_its_replay_verifies() {
    let libraries = SAMPLES.map(|name| support::load_playable(released(name)).unwrap());
    for (library, game) in libraries
        .iter()
        .flat_map(|library| RELEASED_GAMES.map(|game| (library, game)))
    {
        let mut run = Run::new(library, &support::setup(game, 3, 1, &[])).unwrap();
        support::play(&mut run, Skill::Expert, |run| run.ticks() == 1200);
        assert_eq!(run.ticks(), 1200, "{game}");
        assert!(run.state().score > 0, "{game}");
        let replay = Replay::decode(&support::sample(&format!("{game}-v1.replay"))).unwrap();
        let (mut run, playback) = replay.open(library).unwrap();
        playback.finish(&mut run).unwrap();
    }
}

#[test]
fn its_names_become_links_that_outlast_renaming() {
    let renamed = super::links::renamed(released(SAMPLES[0]));
    for (game, words) in RELEASED_GAMES
        .into_iter()
        .zip(["Pick your rat", "SCORE", "DASH"])
    {
        let seen = super::links::watch(released(SAMPLES[0]), game);
        assert!(
            seen.texts.iter().flatten().any(|text| text.contains(words)),
            "{game}"
        );
        assert!(seen.sounds.len() > 3, "{game}");
        assert!(seen == super::links::watch(renamed.clone(), game), "{game}");
    }
}

/// The release that made the sample recorded 6,000 ticks on it, which ended with these checksums. Only
/// the recorded commands are used here, so that the rules come from the sample's own scenes.
#[test]
fn it_plays_as_it_did() {
    let library = support::load_playable(released(SAMPLES[0])).unwrap();
    for (game, checksum) in RELEASED_GAMES.into_iter().zip([
        0x6cd7_f3a5_5125_fb83,
        0xb101_8acb_604c_3e70,
        0x29d7_81ac_6d88_cc24,
    ]) {
        let mut run = Run::new(&library, &support::setup(game, 1, 1, &[])).unwrap();
        if game == "survivors" {
            // A new run has today's house rules, and that release had those of any old recipe.
            let mut recipe = run.recipe();
            let old_replay = Replay::decode(&support::sample("survivors-v1.replay")).unwrap();
            recipe.survey = old_replay.open(&library).unwrap().0.recipe().survey;
            run = Run::with_recipe(&library, &run.setup, Some(&recipe)).unwrap();
        }

        let recorded =
            Replay::decode(&support::sample(&format!("{game}-expert-v2.replay"))).unwrap();
        let (_, commands) = recorded.open(&library).unwrap();
        commands.finish(&mut run).unwrap();
        assert_eq!(run.state().checksum, checksum, "{game}");
    }
}

#[test]
fn every_field_that_it_has_is_still_there_in_the_shipped_data() {
    let names = String::from_utf8(support::sample("fields-v1.txt")).unwrap();
    for (game, names) in names
        .split("\n\n")
        .filter_map(|block| block.split_once('\n'))
    {
        let fields = support::run(game, 1, 1, &[]).fields();
        let lost: Vec<_> = names
            .lines()
            // These became fields of the prefabs Sword and Orb.
            .filter(|name| !name.starts_with("Player.sword_") && !name.starts_with("Player.orb_"))
            .filter(|name| fields.iter().all(|field| field.name != *name))
            .collect();
        assert!(names.len() > 1000, "{game} lost {lost:?}");
        assert!(lost.is_empty(), "{game} lost {lost:?}");
    }
}

#[test]
fn its_sword_and_orb_can_still_be_edited_and_set_and_a_replay_of_them_plays_on_the_shipped_data() {
    let mut files = released(SAMPLES[0]);
    edit_scene(&mut files, "data/survivors/field.rgs", |graph| {
        support::set_all(graph, &["Player.sword_arc=200"])
    });
    let library = support::load_playable(files).unwrap();
    let setup = support::setup(
        "survivors",
        1,
        6,
        &["Player.orb_owned=true", "Rules.free_cards=20"],
    );
    let run = Run::new(&library, &setup).unwrap();
    assert_eq!(
        [
            support::field(&run, "Sword.carrier_width"),
            support::field(&run, "Orb.owned")
        ],
        ["200", "true"]
    );
    support::assert_replay_travels(&library, &setup, 1500);
}
