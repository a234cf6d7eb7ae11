//! Adding, updating and removing a pack, in one window and in two.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use arcade::{
    Launch, Pack, PackFile,
    internals::{
        app::{Arcade, Platform, Request},
        saves::Storage,
        ui::Action,
    },
    rules::*,
};
use fyrox::{core::parking_lot::Mutex, keyboard::KeyCode};

use super::{
    NEWEST, PIT, file_of, pit, pit_with, replace,
    zipping::{self, Entry},
};
use crate::support::{self, Heard, Memory, Rig};

/// A later version of the pit, with a wider arena.
fn wider_pit() -> Vec<u8> {
    pit_with(|pack| {
        pack.manifest.version = 2;
        replace(
            pack,
            PIT,
            "ArenaRadius[Value<f32:5>",
            "ArenaRadius[Value<f32:6>",
        );
    })
}

fn radius(rig: &Rig) -> String {
    support::field(rig.run(), "Rules.arena_radius")
}

/// A player who has added the pit, has played it for a second, and is back in the launcher.
fn after_a_run(storage: &Memory) -> Rig {
    let mut rig = Rig::with_pack(&file_of(&pit()), storage);
    rig.start_newest();
    rig.play(60);
    rig.go_to_launcher();
    rig
}

#[test]
fn a_dropped_pack_has_a_card_with_the_focus_and_is_there_the_next_time() {
    let storage = Memory::default();
    let mut rig = Rig::with_pack(&file_of(&pit()), &storage);
    rig.assert_shows("Added “The Pit”.");
    rig.tap(KeyCode::Enter);
    assert_eq!(radius(&rig), "5");

    let mut later = Rig::launcher(&storage);
    later.assert_shows("by Ann");
    later.start_newest();
    assert_eq!(radius(&later), "5");
}

#[test]
fn one_that_has_been_unzipped_and_zipped_again_is_still_a_pack() {
    for (top, slash) in [("pit/", "/"), ("./", "/"), ("", "\\"), ("pit\\", "\\")] {
        let mut entries = zipping::entries_of(&pit());
        for entry in &mut entries {
            entry.name = format!("{top}{}", entry.name.replace('/', slash));
        }
        entries.insert(0, Entry::new("__MACOSX/pit/._manifest.json", b""));
        entries.push(Entry::new(&format!("{top}.DS_Store"), b""));

        let pack = Pack::read(&zipping::zip(&entries)).unwrap();
        assert_eq!(pack.manifest, pit().manifest);
        assert_eq!(pack.files.get(PIT), pit().files.get(PIT));
    }
}

#[test]
fn one_that_is_dropped_on_a_replay_from_the_history_leads_back_to_the_launcher() {
    let mut rig = after_a_run(&Memory::default());
    rig.click(Action::Open, "history", 0);
    rig.click(Action::OpenRun, "", 0);
    rig.click(Action::Watch, "", 0);
    rig.drop_pack(&wider_pit());
    rig.start_newest();
    rig.go_to_launcher();
    assert!(rig.button(Action::Open, "packs", 0).is_some());
}

#[test]
fn a_newer_version_keeps_the_runs_and_a_saved_one_goes_on_as_it_began() {
    let storage = Memory::default();
    let mut rig = after_a_run(&storage);
    let saved = rig.newest_run();
    rig.drop_pack(&wider_pit());
    rig.assert_shows("Updated “The Pit”");
    assert_eq!(rig.pack_titles(), ["The Pit"]);
    assert_eq!(storage.list("pack-cards").len(), 1);
    assert_eq!(storage.list("packs").len(), 2);

    rig.click(Action::Continue, "", NEWEST);
    assert_eq!((rig.state().tick, radius(&rig)), (saved.tick, "5".into()));
    rig.click(Action::Restart, "", 0);
    assert_eq!(radius(&rig), "6");
}

#[test]
fn an_older_version_does_not_replace_a_newer() {
    let mut rig = Rig::with_pack(&wider_pit(), &Memory::default());
    rig.drop_pack(&file_of(&pit()));
    rig.assert_shows("you have a newer version of “The Pit”");
    rig.start_newest();
    assert_eq!(radius(&rig), "6");
}

#[test]
fn the_flag_plays_the_very_file_that_it_names_even_if_that_is_not_kept() {
    let storage = Memory::default();
    drop(Rig::with_pack(&wider_pit(), &storage));
    let before = storage.list("packs");
    let launch = Launch {
        pack: Some(PackFile {
            name: "old.rrpack".into(),
            bytes: file_of(&pit()),
        }),
        ..Launch::default()
    };
    let rig = Rig::open(support::files(), storage.clone(), launch);
    assert_eq!(radius(&rig), "5");
    rig.assert_shows("“The Pit” is not kept");
    assert_eq!(storage.list("packs"), before);
}

#[test]
fn removing_asks_first_and_the_runs_come_back_with_the_pack() {
    let storage = Memory::default();
    let mut rig = after_a_run(&storage);
    rig.click(Action::Open, "packs", 0);
    rig.click(Action::RemovePack, "", NEWEST);
    rig.assert_shows("Remove “The Pit”?");
    rig.tap(KeyCode::Enter);
    assert_eq!(rig.pack_titles(), ["The Pit"]);

    rig.click(Action::Back, "", 0);
    rig.remove_newest();
    assert_eq!(rig.pack_titles(), [""; 0]);
    assert_eq!(storage.list("packs"), [""; 0]);
    rig.click(Action::Open, "history", 0);
    assert_eq!(rig.button(Action::OpenRun, "", 0), None);

    rig.drop_pack(&file_of(&pit()));
    assert!(rig.button(Action::Continue, "", NEWEST).is_some());
    rig.click(Action::Open, "history", 0);
    rig.assert_shows("Rat Rumble • The Pit");
}

#[test]
fn two_windows_agree_on_what_is_added_and_removed() {
    let storage = Memory::default();
    let mut other = Rig::launcher(&storage);
    let mut rig = Rig::with_pack(&file_of(&pit()), &storage);
    other.until(1_000_000, |other| other.shows("The Pit"));
    other.start_newest();
    other.play(10);

    rig.remove_newest();
    other.tap(KeyCode::Escape);
    other.until(1_000_000, |other| other.pack_titles().is_empty());
    assert_eq!(radius(&other), "5");
    other.go_to_launcher();
    other.assert_hides("The Pit");
    assert_eq!(other.newest_run().level, Some(pit().manifest.id));
}

#[test]
fn a_full_disk_keeps_the_version_that_was_there() {
    let storage = Memory::default();
    let mut rig = Rig::with_pack(&file_of(&pit()), &storage);
    storage.is_full.store(true, Ordering::Relaxed);
    rig.drop_pack(&wider_pit());
    rig.assert_shows("no space left");

    let mut later = Rig::launcher(&storage.copy());
    later.start_newest();
    assert_eq!(radius(&later), "5");
}

#[test]
fn no_damage_to_a_kept_pack_stops_the_next_start() {
    let kept = Memory::default();
    drop(Rig::with_pack(&file_of(&pit()), &kept));
    for name in [kept.list("packs"), kept.list("pack-cards")].concat() {
        let storage = kept.copy();
        storage.write(&name, b"PK\x03\x04 and no more").unwrap();
        let mut rig = Rig::launcher(&storage);
        if name.ends_with(".rrpack") {
            rig.click(Action::Play, "", NEWEST);
            rig.assert_shows("cannot open the pack “The Pit”");
        }

        rig.drop_pack(&file_of(&pit()));
        rig.start_newest();
        assert_eq!(radius(&rig), "5");
    }
}

#[test]
fn the_desktop_offers_the_files_that_it_has_found() {
    let mut rig = Rig::launcher(&Memory::default());
    let file = std::path::Path::new("Downloads").join("pit.rrpack");
    rig.arcade.services.packs.nearby = vec![file.clone()];
    rig.click(Action::Open, "packs", 0);
    rig.assert_shows("in Downloads");
    rig.click(Action::AddPack, "", 0);
    let requests = &rig.arcade.services.requests;
    assert_eq!(requests[..], [Request::FindPacks, Request::OpenFile(file)]);
}

/// A storage that has yet to fetch its packs, as a browser's has, and that notes what is read.
#[derive(Clone, Default)]
struct Slow {
    files: Memory,
    has_fetched: Arc<AtomicBool>,
    asked_for: Arc<Mutex<Vec<String>>>,
}

impl Storage for Slow {
    fn is_ready(&self, name: &str) -> bool {
        self.asked_for.lock().push(name.into());
        !name.starts_with("packs/") || self.has_fetched.load(Ordering::Relaxed)
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        ensure!(self.is_ready(name), "it is still being read");
        self.files.read(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.files.write(name, bytes)
    }

    fn remove(&self, name: &str) -> Result<()> {
        self.files.remove(name)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.files.list(folder)
    }

    fn export(&self, name: &str, bytes: &[u8]) -> Result<String> {
        self.files.export(name, bytes)
    }
}

#[test]
fn a_pack_is_read_only_once_it_is_played_and_the_press_waits_for_it() {
    let storage = Slow::default();
    let mut rig = Rig::with_pack(&file_of(&pit()), &storage.files);
    let platform = Platform::desktop(Box::new(Heard::default()), Arc::new(storage.clone()));
    let library = support::load_playable(support::files()).unwrap();
    rig.arcade = Arcade::new(library, platform, Launch::default()).unwrap();
    rig.frames(2);
    rig.assert_shows("The Pit");
    let is_pack = |name: &String| name.ends_with(".rrpack");
    assert!(!storage.asked_for.lock().iter().any(is_pack));

    rig.click(Action::Play, "", NEWEST);
    assert_eq!(rig.state().game, "launcher");
    storage.has_fetched.store(true, Ordering::Relaxed);
    rig.frames(1);
    assert_eq!(radius(&rig), "5");
}
