//! Level packs: making one, adding it, playing it, and refusing one that is unfit.

mod damage;
mod editions;
mod furnished;
mod fuzz;
mod in_a_room;
mod keeping;
mod making;
mod playing;
mod refusing;
mod zipping;

use std::sync::LazyLock;

use arcade::{DataFiles, Library, Pack, internals::ui::Action};

use super::support::{self, Memory, Rig, copy_scene, set_all};

const ARENA: &str = "data/rat_rumble/arena.rgs";
const PIT: &str = "data/rat_rumble/pit.rgs";
/// The launcher's row of the pack that was added last. The three games come before it.
const NEWEST: usize = 3;

/// A designer's project, with a level of their own.
fn project() -> DataFiles {
    static FILES: LazyLock<DataFiles> = LazyLock::new(|| {
        let mut files = support::files();
        files.set_project_id("ann");
        copy_scene(&mut files, ARENA, PIT, |graph| {
            let sets = [
                "Rules.arena_radius=5",
                "Poster.title=The Pit",
                "Poster.author=Ann",
            ];
            set_all(graph, &sets);
        });
        files
    });
    FILES.clone()
}

fn pack_of(files: DataFiles, game: &str, level: Option<&str>) -> Pack {
    let library = support::load_without_pictures(files.clone()).unwrap();
    let level = library.level(Some(game), level).unwrap();
    Pack::of_level(files, &level, 1, &crate::REGISTRY).unwrap()
}

/// Version 1 of the pack of that project's level.
fn pit() -> Pack {
    static PACK: LazyLock<Pack> = LazyLock::new(|| pack_of(project(), "rat-rumble", Some("pit")));
    PACK.clone()
}

/// The file of the pit's pack, after a change.
fn pit_with(change: impl FnOnce(&mut Pack)) -> Vec<u8> {
    let mut pack = pit();
    change(&mut pack);
    file_of(&pack)
}

fn file_of(pack: &Pack) -> Vec<u8> {
    zipping::zip(&zipping::entries_of(pack))
}

/// Replaces the first of some words in one of a pack's files.
#[track_caller]
fn replace(pack: &mut Pack, path: &str, old: &str, new: &str) {
    let text = String::from_utf8(pack.files.read(path).unwrap().into()).unwrap();
    assert!(text.contains(old), "{path} has no `{old}`");
    pack.files
        .insert(path, text.replacen(old, new, 1).as_bytes());
}

fn open(file: &[u8]) -> anyhow::Result<Library> {
    Library::of_pack(file, &crate::REGISTRY)
}

impl Rig {
    fn drop_pack(&mut self, file: &[u8]) {
        self.arcade.open_file("gift.rrpack", Ok(file.into()));
        self.frames(1);
    }

    /// The launcher of a player who has added this pack.
    fn with_pack(file: &[u8], storage: &Memory) -> Self {
        let mut rig = Self::launcher(storage);
        rig.drop_pack(file);
        rig
    }

    /// From the launcher, starts a new run of the pack that was added last, and leaves its title screen.
    fn start_newest(&mut self) {
        self.new_run(NEWEST);
        self.tap(fyrox::keyboard::KeyCode::Enter);
    }

    fn go_to_launcher(&mut self) {
        self.arcade.runs.leave(&mut self.arcade.services);
        self.frames(1);
    }

    /// From the launcher, removes the pack that was added last.
    fn remove_newest(&mut self) {
        self.click(Action::Open, "packs", 0);
        self.click(Action::RemovePack, "", NEWEST);
        self.click(Action::ConfirmRemove, "", 0);
        self.click(Action::Back, "", 0);
    }

    fn pack_titles(&self) -> Vec<String> {
        let packs = self.arcade.menus.cards.iter();
        let packs = packs.filter_map(|card| card.level.pack());
        packs.map(|pack| pack.title.clone()).collect()
    }
}
