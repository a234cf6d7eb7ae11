//! A folder that people work in: drafts, copies and deleted files.

use arcade::{DataFiles, Launch, Run, Setup, internals::ui::Action, rules::SceneGraph};

use super::support::{self, Memory, Rig, assets};

const ARENA: &str = "data/rat_rumble/arena.rgs";
const ENEMY: &str = "data/rat_rumble/enemy.rgs";

fn changed(added: &[(&str, &[u8])], removed: &[&str]) -> DataFiles {
    let mut files = support::files();
    added
        .iter()
        .for_each(|(path, bytes)| files.insert(path, bytes));
    removed.iter().for_each(|path| files.remove(path));
    files
}

fn warnings(files: DataFiles) -> String {
    support::load(files).unwrap().warnings().join("\n")
}

#[test]
fn the_shipped_data_has_no_warning_and_no_unused_file() {
    assert_eq!(support::library().warnings(), [""; 0]);
    assert_eq!(
        support::library().used_files().len(),
        support::files().paths().count()
    );
}

#[test]
fn what_a_file_manager_leaves_behind_is_ignored() {
    let litter = [
        "rat_rumble/._arena.rgs",
        "__MACOSX/shell/icon.png",
        ".DS_Store",
        "shell/Thumbs.db",
    ];
    assert_eq!(
        DataFiles::from_entries(litter.map(|path| (path, "x")))
            .paths()
            .count(),
        0
    );
}

#[test]
fn an_unused_file_stops_nothing_is_named_and_stays_out_of_packages() {
    let added: [(&str, &[u8]); 4] = [
        ("data/draft.rgs", b""),
        ("data/cut.glb", b"glTF"),
        ("data/coin.png", &assets::quarters()),
        ("data/x.ttf", b"?"),
    ];
    let library = support::load(changed(&added, &[])).unwrap();
    assert_eq!(library.warnings().len(), added.len());
    assert!(
        library
            .warnings()
            .iter()
            .all(|warning| warning.contains("no game uses it"))
    );
    assert!(library.used_files() == support::library().used_files());
}

#[test]
fn a_copied_scene_is_named_as_a_twin() {
    let files = support::files();
    let meta = format!("{ENEMY}.meta");
    let copy = [
        ("data/a.rgs", files.get(ARENA).unwrap()),
        ("data/a.rgs.meta", files.get(&meta).unwrap()),
    ];
    assert_eq!(
        warnings(changed(&copy, &[])),
        format!("data/a.rgs: it has the id of its twin, {ENEMY}; delete its .meta file")
    );
}

#[test]
fn either_the_registry_or_the_meta_files_are_enough() {
    assert!(
        warnings(changed(&[], &[&format!("{ENEMY}.meta")]))
            .contains("enemy.rgs: its .meta file is missing")
    );
    assert!(
        warnings(changed(&[("data/resources.registry", b"<<<<<<<")], &[]))
            .contains("open the editor once")
    );
    let stale = br#"{"00000000-0000-4000-8000-000000000001": "data/deleted.png"}"#;
    assert_eq!(
        warnings(changed(&[("data/resources.registry", stale)], &[])),
        ""
    );
}

#[test]
fn a_fault_stops_its_own_game_alone_and_the_message_has_the_scene_and_the_cure() {
    let library = support::load_playable(changed(&[], &[ENEMY])).unwrap();
    let message = Run::new(&library, &Setup::new("rat-rumble"))
        .err()
        .unwrap()
        .to_string();
    assert!(
        message.contains(&format!(
            "{ARENA}: it uses {ENEMY}, which is missing; put that back"
        )),
        "{message}"
    );
    for game in ["crowd-dash", "survivors"] {
        assert_eq!(
            Run::new(&library, &Setup::new(game)).unwrap().state(),
            support::run(game, 1, 1, &[]).state()
        );
    }
}

#[test]
fn the_launcher_says_why_a_game_is_off_keeps_its_save_and_starts_the_others() {
    let storage = Memory::holding("run.json", support::sample("run-v1.json"));
    let mut rig = Rig::open(changed(&[], &[ARENA]), storage.clone(), Launch::default());
    rig.click(Action::Play, "", 0);
    rig.assert_shows("arena.rgs: the file is missing");
    rig.assert_hides("saving to it is off");
    rig.click(Action::Play, "", 2);
    assert_eq!(rig.state().game, "survivors");
    assert_eq!(
        storage.file("run.json"),
        Some(support::sample("run-v1.json"))
    );
}

#[test]
fn a_broken_save_just_after_a_good_one_shows_only_its_error() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    for files in [support::files(), changed(&[], &[ENEMY])] {
        rig.arcade.reload(support::load_playable(files));
        rig.frames(1);
    }
    rig.assert_shows("Still on the old data");
    rig.assert_hides("Reloaded");
}

#[test]
fn deleting_a_scripted_node_from_a_prefab_spoils_no_scene_that_holds_it() {
    for (prefab, node) in [
        ("data/rat_rumble/rat.rgs", "Shadow"),
        ("data/crowd_dash/runner.rgs", "Aura"),
    ] {
        let mut files = support::files();
        support::edit_scene(&mut files, prefab, |graph| {
            graph.remove_node(graph.find_by_name_from_root(node).unwrap().0)
        });
        assert_eq!(warnings(files), "");
    }
}

#[test]
fn a_level_that_is_too_large_to_read_is_not_called_unused() {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in support::library().used_files() {
        let file = folder.path().join(path);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, bytes).unwrap();
    }
    let level = std::fs::File::create(folder.path().join("rat_rumble/pit.rgs")).unwrap();
    level.set_len(257 << 20).unwrap();

    let warnings = warnings(DataFiles::from_folder(folder.path()).unwrap());
    assert!(
        warnings.starts_with("data/rat_rumble/pit.rgs: it is larger than 256 MiB"),
        "{warnings}"
    );
}
