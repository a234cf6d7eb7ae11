//! What an export puts into a pack.

use arcade::{Manifest, Pack, Run, Setup};

use super::{ARENA, PIT, open, pack_of, pit, project};
use crate::support::{self, assets, edit_scene, set_all};

#[test]
fn the_manifest_is_filled_in_from_the_poster_and_the_project() {
    let manifest = Pack::read(&pit().to_bytes().unwrap()).unwrap().manifest;
    assert_eq!(manifest.title, "The Pit");
    assert_eq!(manifest.author, "Ann");
    assert_eq!(manifest.game, "rat-rumble");
    assert_eq!(manifest.version, 1);
}

#[test]
fn a_pack_holds_its_level_and_all_that_it_uses_and_nothing_else() {
    let pack = pit();
    let names: Vec<_> = pack.files.paths().collect();
    for used in ["pit.rgs", "rat.rgs", "hud.ui", "poster.png.options"] {
        assert!(pack.files.has(&format!("data/rat_rumble/{used}")), "{used}");
    }
    assert!(!names.contains(&ARENA));
    assert!(names.iter().all(|it| it.starts_with("data/rat_rumble/")));
}

#[test]
fn the_id_outlasts_renaming_and_retitling_and_differs_between_projects() {
    let id = pit().manifest.id;
    let mut files = project();
    edit_scene(&mut files, PIT, |graph| {
        set_all(graph, &["Poster.title=The Hole"]);
    });
    for ending in ["", ".meta"] {
        let bytes = files.read(&format!("{PIT}{ending}")).unwrap().to_vec();
        files.remove(&format!("{PIT}{ending}"));
        files.insert(&format!("data/rat_rumble/hole.rgs{ending}"), &bytes);
    }
    let renamed = pack_of(files.clone(), "rat-rumble", Some("hole"));
    assert_eq!(renamed.manifest.id, id);

    files.set_project_id("bob");
    assert_ne!(pack_of(files, "rat-rumble", Some("hole")).manifest.id, id);
}

#[test]
fn the_pack_of_every_shipped_level_has_no_warning_and_plays_as_that_level_does() {
    for game in support::all_games() {
        for level in support::library().levels(game).unwrap() {
            let pack = pack_of(support::files(), game, Some(&level));
            let library = open(&super::file_of(&pack)).unwrap();
            assert_eq!(library.warnings(), [""; 0], "{level}");

            let mut setup = Setup::new(game);
            let (_, in_pack) = support::record(&library, &setup, 120);
            setup.level = Some(level);
            let (_, in_data) = support::record(support::library(), &setup, 120);
            assert_eq!(in_pack.report, in_data.report);
        }
    }
}

#[test]
fn a_packs_replay_verifies_without_the_pack() {
    let library = open(&super::file_of(&pit())).unwrap();
    support::assert_replay_travels(&library, &Setup::new("rat-rumble"), 600);
}

#[test]
fn a_large_poster_is_scaled_down_for_the_card() {
    let mut files = project();
    let large = assets::png(1024, 256, [9, 9, 9, 255].repeat(1024 * 256));
    files.insert("data/rat_rumble/poster.png", &large);
    let picture = pack_of(files, "rat-rumble", Some("pit")).card_picture;
    let picture = image::load_from_memory(&picture.unwrap()).unwrap();
    assert_eq!((picture.width(), picture.height()), (512, 128));
}

#[test]
fn the_sample_of_todays_format_still_plays() {
    let file = support::sample(&format!("level-v{}.rrpack", Manifest::FORMAT));
    assert_eq!(Pack::read(&file).unwrap().manifest.format, Manifest::FORMAT);

    let library = open(&support::sample("level-v1.rrpack")).unwrap();
    let run = Run::new(&library, &Setup::new("rat-rumble")).unwrap();
    assert_eq!(run.level.name(), "The Pit");
    assert_eq!(support::field(&run, "Rules.arena_radius"), "5");
}
