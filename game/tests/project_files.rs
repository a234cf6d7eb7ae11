//! What the editor does to a designer's files: new levels, moves, and ids.

use std::{collections::BTreeSet, fs, path::Path};

use arcade::{
    DataFiles, Level, Run, Setup,
    editor::{NodeNames, Project, settle_ids},
    rules::*,
};
use fyrox::asset::registry::RegistryContainer;
use tempfile::TempDir;

use crate::{
    logic::sketch::{self, Sketch},
    support::{self, assert_refused, assets},
};

/// A folder with a copy of `data/` in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let files = support::files();
        for path in files.paths() {
            folder.write(path, files.get(path).unwrap());
        }
        folder
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let file = self.0.path().join(path);
        fs::create_dir_all(file.with_file_name("")).unwrap();
        fs::write(file, bytes).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    fn has(&self, path: &str) -> bool {
        self.0.path().join(path).exists()
    }

    fn project(&self) -> Project {
        Project::open(self.0.path(), &crate::REGISTRY).unwrap()
    }

    fn files(&self) -> DataFiles {
        DataFiles::from_folder(&self.0.path().join("data")).unwrap()
    }

    /// Adds a model in `data/pack/` that needs `square.bin` and `pictures/fur.png`.
    fn with_model(self, name: &str) -> Self {
        let (model, buffer) = assets::square();
        let model = assets::with_texture(model, "pictures/fur.png");
        self.write(&format!("data/pack/{name}.gltf"), model.to_string());
        self.write("data/pack/square.bin", buffer);
        self.write("data/pack/pictures/fur.png", assets::quarters());
        self
    }

    #[track_caller]
    fn assert_loads(&self, path: &str) {
        let library = arcade::Library::load_from(&[path.into()], self.files(), &crate::REGISTRY);
        library.unwrap().check().unwrap();
    }

    fn settle(
        &self,
        settled: &RegistryContainer,
        in_memory: &RegistryContainer,
    ) -> RegistryContainer {
        let is_scene = |path: &Path| path.extension().is_some_and(|ending| ending == "rgs");
        settle_ids(self.0.path(), settled, in_memory, is_scene).unwrap()
    }
}

fn new_empty_level(project: &Project, game: &Level, title: &str) -> Result<String> {
    project.new_level(title, &project.origins(game)[0])
}

#[test]
fn an_empty_level_of_each_game_plays_under_its_own_title_with_no_warning() {
    let folder = Folder::new();
    let project = folder.project();
    for game in project.games() {
        let path = new_empty_level(&project, &game, " Mia's Pit! ").unwrap();
        assert_eq!(path, game.game.file("mias-pit.rgs"));
    }

    let project = folder.project();
    for game in project.games() {
        let level = Level::named(&project.library, game.game.id, Some("mias-pit")).unwrap();
        assert_eq!(project.title(&level), "Mia's Pit!");
    }
    assert_eq!(support::load(folder.files()).unwrap().warnings(), [""; 0]);
}

#[test]
fn an_empty_level_does_not_boast_of_the_games_400_waves() {
    let folder = Folder::new();
    let project = folder.project();
    let game = &project.games()[0];
    let path = new_empty_level(&project, game, "Pit").unwrap();

    let has_blurb = |path: &str| {
        let scene = fs::read_to_string(folder.0.path().join(path)).unwrap();
        scene.contains("One rat against 400 waves")
    };
    assert!(has_blurb(&game.scene));
    assert!(!has_blurb(&path));
}

#[test]
fn an_empty_level_of_rat_rumble_is_short_enough_to_win() {
    let folder = Folder::new();
    let project = folder.project();
    new_empty_level(&project, &project.games()[0], "Pit").unwrap();

    let setup = Setup {
        level: Some("pit".into()),
        ..Setup::new("rat-rumble")
    };
    let mut run = Run::new(&folder.project().library, &setup).unwrap();
    support::play(&mut run, Skill::Expert, |run| run.ticks() > 3 * 3600);
    assert_eq!(run.outcome(), Some(Outcome::Won));
}

#[test]
fn a_level_made_from_an_example_plays_the_same_with_the_example_deleted() {
    let folder = Folder::new();
    let project = folder.project();
    let mut copies = Vec::new();
    for game in project.games() {
        for origin in &project.origins(&game)[1..] {
            let title = format!("Copy {}", copies.len());
            copies.push((
                origin.level.clone(),
                project.new_level(&title, origin).unwrap(),
            ));
        }
        let _ = fs::remove_dir_all(folder.0.path().join(game.game.file("examples")));
    }
    assert!(!copies.is_empty());

    let project = folder.project();
    let mut ids = BTreeSet::new();
    for (example, path) in copies {
        let copy = project.level_for(&path, &[]).unwrap();
        assert!(ids.insert(example.stored_id()) && ids.insert(copy.stored_id()));
        let after_a_while = |library, level: &Level| {
            let setup = Setup {
                level: level.stored_id(),
                ..Setup::new(level.game.id)
            };
            support::record(library, &setup, 200).1.checksum
        };
        assert_eq!(
            after_a_while(&project.library, &copy),
            after_a_while(support::library(), &example)
        );
    }
}

#[test]
fn a_new_level_never_takes_another_files_place_or_a_name_that_windows_refuses() {
    let folder = Folder::new();
    let project = folder.project();
    for (title, cause) in [
        ("Arena", "there is a data/rat_rumble/arena.rgs already"),
        ("Examples", "there is a data/rat_rumble/examples already"),
        ("../..", "type a name"),
        ("COM1", "Windows allows no file"),
    ] {
        assert_refused(new_empty_level(&project, &project.games()[0], title), cause);
    }
}

#[test]
fn a_model_moves_with_all_that_it_needs() {
    let folder = Folder::new().with_model("rat");
    folder
        .project()
        .move_into("data/pack/rat.gltf", "data/rat_rumble")
        .unwrap();
    folder.assert_loads("data/rat_rumble/rat.gltf");
    assert!(!folder.has("data/pack/square.bin"));
}

#[test]
fn what_another_model_needs_too_stays_until_that_follows() {
    let folder = Folder::new().with_model("rat").with_model("mouse");
    folder
        .project()
        .move_into("data/pack/rat.gltf", "data/rat_rumble")
        .unwrap();
    folder.assert_loads("data/rat_rumble/rat.gltf");
    folder.assert_loads("data/pack/mouse.gltf");

    folder
        .project()
        .move_into("data/pack/mouse.gltf", "data/rat_rumble")
        .unwrap();
    folder.assert_loads("data/rat_rumble/mouse.gltf");
}

#[test]
fn a_folder_moves_with_the_files_that_the_editor_does_not_show() {
    let folder = Folder::new().with_model("rat");
    folder
        .project()
        .move_into("data/pack", "data/rat_rumble")
        .unwrap();
    folder.assert_loads("data/rat_rumble/pack/rat.gltf");
}

#[test]
fn a_move_that_would_break_or_replace_something_is_refused() {
    let folder = Folder::new().with_model("rat");
    let project = folder.project();
    for (path, to, cause) in [
        (
            "data/pack/pictures/fur.png",
            "data",
            "data/pack/rat.gltf finds",
        ),
        ("data/pack/pictures", "data", "data/pack/rat.gltf finds"),
        ("data/rat_rumble/arena.rgs", "data", "by its path"),
        ("data/shell", "data/pack", "by its path"),
        ("data/pack", "data/pack/pictures", "inside it"),
        (
            "data/survivors/poster.png",
            "data/rat_rumble",
            "poster.png already",
        ),
    ] {
        assert_refused(project.move_into(path, to), cause);
        assert!(folder.has(path));
    }
}

const CHEESE: &str = "data/rat_rumble/cheese.rgs";

#[test]
fn a_duplicate_keeps_the_id_that_the_editor_has_linked_it_by() {
    let folder = Folder::new();
    folder.write("data/copy.rgs", folder.read(CHEESE));
    let id = Uuid::new_v4();
    folder.settle(
        &RegistryContainer::new(),
        &[(id, "data/copy.rgs".into())].into(),
    );
    assert!(folder.read("data/copy.rgs.meta").contains(&id.to_string()));
}

#[test]
fn a_file_that_is_copied_with_its_meta_gets_a_new_id_and_the_original_keeps_its_own() {
    let folder = Folder::new();
    let before = folder.settle(&RegistryContainer::new(), &RegistryContainer::new());
    let meta = folder.read(&format!("{CHEESE}.meta"));
    folder.write("data/a.rgs", folder.read(CHEESE));
    folder.write("data/a.rgs.meta", &meta);

    let after = folder.settle(&before, &before);
    assert_eq!(after.len(), before.len() + 1);
    assert_eq!(folder.read(&format!("{CHEESE}.meta")), meta);
    assert_ne!(folder.read("data/a.rgs.meta"), meta);
}

#[test]
fn a_warning_tells_which_of_three_colliders_it_means() {
    let files = sketch::saved_arena(|level| {
        for x in [3.0, 6.0, 9.0] {
            level.collider("Collider", [x, 0.0], [0.5, 0.5], x == 6.0);
        }
    });
    let library = support::load(files).unwrap();
    let [warning] = &library.warnings()[..] else {
        panic!("{:?}", library.warnings());
    };

    let graph = library.scene(sketch::ARENA).unwrap().graph;
    let (_file, detail) = warning.split_once(": ").unwrap();
    let node = NodeNames::below(graph.get_root(), &graph)
        .named_by(detail)
        .unwrap();
    assert_eq!(graph[node].local_transform().position().x, 6.0);
}

#[test]
fn a_warning_on_a_trigger_tells_which_of_its_namesakes_it_means() {
    let files = sketch::saved_arena(|level: &mut Sketch| {
        level.when(sketch::after(1.0), vec![sketch::win()]);
        level.when(sketch::after(2.0), Vec::new());
    });
    let warnings = support::load(files).unwrap().warnings();
    assert!(warnings[0].contains("/Rule #2: "), "{warnings:?}");
}
