//! A pack comes from a stranger. One that is unfit is refused by name, and leaves no trace.

use arcade::{
    Pack,
    internals::{audio::Sound, saves::Storage},
};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use proptest::{prelude::*, test_runner::TestRunner};

use super::{
    PIT, open, pit, pit_with, replace,
    zipping::{self, Entry},
};
use crate::support::{self, Memory, Rig, assert_refused, assets};

const PAUSE_CARD: &str = "data/rat_rumble/pause.ui";
const RAT: &str = "data/rat_rumble/rat.rgs";

/// The pit's manifest, with these files and no others.
fn manifest_with(extra: impl IntoIterator<Item = Entry>) -> Vec<u8> {
    let mut entries = zipping::entries_of(&pit());
    entries.truncate(1);
    entries.extend(extra);
    zipping::zip(&entries)
}

#[track_caller]
fn assert_edit_refused(path: &str, old: &str, new: &str, cause: &str) {
    assert_refused(open(&pit_with(|pack| replace(pack, path, old, new))), cause);
}

#[test]
fn one_from_a_newer_game_says_so() {
    let newer_format = pit_with(|pack| {
        pack.manifest.format = 2;
        pack.files.insert("data/new.kind", b"");
    });
    assert_refused(open(&newer_format), "newer version of the game");

    let newer_game = pit_with(|pack| pack.manifest.made_with = "99.0.1".into());
    assert_refused(open(&newer_game), "newer version of the game (99.0.1)");

    let unknown_game = pit_with(|pack| pack.manifest.game = "chess".into());
    assert_refused(open(&unknown_game), "`chess`, which this version");

    let poster = "669bdd05-415d-403a-9adf-2a9c06bce06b";
    let unknown = "00000000-415d-403a-9adf-2a9c06bce06b";
    assert_edit_refused(PIT, poster, unknown, "may be from a newer version");
}

#[test]
fn its_size_is_held_to_the_limit_whether_it_owns_up_or_lies() {
    let honest = Entry::of_zeros("data/a.bin", 200);
    assert_refused(open(&manifest_with([honest.clone()])), "128 MiB");

    let mut lying = honest;
    lying.size = 100;
    assert_refused(open(&manifest_with([lying])), "more than it claims");

    let mut large = manifest_with([]);
    large.resize(Pack::MOST_BYTES + 1, 0);
    assert_refused(open(&large), "64 MiB");
}

#[test]
fn so_are_its_number_of_files_its_paths_and_its_cards_picture() {
    let many = (0..2000).map(|number| Entry::new(&format!("data/{number}.bin"), b""));
    assert_refused(open(&manifest_with(many)), "2000 files");

    let deep = Entry::new(&format!("data/{}a.bin", "in/".repeat(16)), b"");
    assert_refused(open(&manifest_with([deep])), "16 folders");

    let wide = assets::png(513, 1, vec![0; 513 * 4]);
    let card = Entry::new(Pack::CARD_PICTURE, &wide);
    assert_refused(open(&manifest_with([card])), "512 pixels");
}

#[test]
fn a_small_pack_cannot_ask_for_hours_of_sound() {
    let mut files = super::project();
    support::edit_scene(&mut files, PIT, |graph| {
        for _ in 0..11 {
            let mut sound = Sound::default();
            sound.tracks.push(Default::default());
            sound.tracks[0].notes = "C4 ".repeat(360);
            PivotBuilder::new(BaseBuilder::new().with_script(sound)).build(graph);
        }
    });
    let pack = super::pack_of(files, "rat-rumble", Some("pit"));
    assert_refused(open(&super::file_of(&pack)), "more than 30 minutes");
}

#[test]
fn it_can_name_no_file_outside_itself() {
    for name in [
        "../a.png",
        "/etc/a.png",
        "data/../../a.png",
        "data/..\\a.png",
        "data/C:/a.png",
        "data//a.png",
        "profile.json",
    ] {
        let file = manifest_with([Entry::new(name, b"")]);
        assert_refused(open(&file), "no plain path inside");
    }

    let mut link = Entry::new("data/a.png", b"/etc/passwd");
    link.is_link = true;
    assert_refused(open(&manifest_with([link])), "link to a file outside");

    let stock_level = pit_with(|pack| pack.manifest.level = super::ARENA.into());
    assert_refused(open(&stock_level), "lacks the level");
}

#[test]
fn it_cannot_borrow_a_stock_file_that_it_lacks() {
    let file = pit_with(|pack| pack.files.remove(RAT));
    let rig = Rig::with_pack(&file, &Memory::default());
    rig.assert_shows("Cannot add gift.rrpack");
}

#[test]
fn whatever_a_file_is_called_it_is_refused_or_lies_in_the_packs_data() {
    let level = Entry::new(PIT, b"FTAX:0;__ROOT__[]{}");
    let start = [zipping::entries_of(&pit()).remove(0), level];
    let part = prop::sample::select(&["data", "..", ".", "", "a", "a.png", "C:", "a\\b", "\0"][..]);
    let case = |parts: Vec<&str>| {
        let named = Entry::new(&parts.join("/"), b"");
        if let Ok(pack) = Pack::read(&zipping::zip(&[&start[..], &[named]].concat())) {
            for path in pack.files.paths() {
                let tidy = arcade::internals::assets::io::key(path.as_ref());
                assert!(path.starts_with("data/") && tidy == path, "{path}");
            }
        }
        Ok(())
    };
    let names = prop::collection::vec(part, 1..5);
    let mut runner = TestRunner::new(support::seeded(2000));
    runner.run(&names, case).unwrap();
}

#[test]
fn it_holds_data_only() {
    let program = Entry::new("data/run-me.exe", b"MZ");
    assert_refused(open(&manifest_with([program])), "only the kinds of file");
}

#[test]
fn its_title_is_one_short_line() {
    for title in ["a\nb".into(), "\u{1b}[2J".into(), "long".repeat(20)] {
        let file = pit_with(|pack| pack.manifest.title = title);
        assert_refused(open(&file), "one line of at most 60");
    }
}

#[test]
fn its_level_gets_check() {
    let cause = "player.rgs: Player.max_hp";
    let player = "data/rat_rumble/player.rgs";
    assert_edit_refused(player, "MaxHp[Value<u32:100>", "MaxHp[Value<u32:0>", cause);
}

#[test]
fn its_level_must_be_of_the_game_that_it_names() {
    let mut pack = super::pack_of(support::files(), "starter", None);
    pack.manifest.game = "rat-rumble".into();
    for path in pit().files.paths() {
        pack.files.insert(path, pit().files.read(path).unwrap());
    }
    assert_refused(open(&super::file_of(&pack)), "not of the game");
}

#[test]
fn a_file_that_would_crash_the_engines_reader_never_reaches_it() {
    // The engine takes the quotes for parts of names, and so finds the deep nest between them.
    let nest = format!("{}{}", "a[]{".repeat(100_000), "}".repeat(100_000));
    let hidden = format!("__ROOT__[a\"<u8:1>]{{{nest}b[c\"<u8:1>]{{}}}}d[]");
    assert_edit_refused(PAUSE_CARD, "__ROOT__[]", &hidden, "as the editor writes");

    assert_edit_refused(RAT, "<podarray:0; 1;", "<podarray:0; 9;", "as the editor");
    assert_edit_refused(
        RAT,
        "Buffer[Data<data:",
        "Buffer[Data<data:AAAA",
        "cut short",
    );
    assert_edit_refused(RAT, "VertexCount<u32:", "VertexCount<u32:9", "a mesh in it");

    let orphan = "Parent[Index<u32:0>Generation<u32:0>]";
    let own_parent = "Parent[Index<u32:0>Generation<u32:1>]";
    assert_edit_refused(PAUSE_CARD, orphan, own_parent, "do not hold together");

    let picked = "PickedNode[Index<u32:";
    assert_edit_refused(PAUSE_CARD, picked, &format!("{picked}99"), "do not hold");
    let widest = "MaxSize[Value<vec2f32:inf;";
    assert_edit_refused(PAUSE_CARD, widest, "MaxSize[Value<vec2f32:NaN;", "Max Size");
    let label = "f901b0c7-768a";
    assert_edit_refused(PAUSE_CARD, label, "00000000-768a", "a widget of the kind");
    let no_sound_state = "State[IsSome<u8:0>";
    assert_edit_refused(RAT, "State[IsSome<u8:1>", no_sound_state, "as the editor");
    let no_instance = "IsResourceInstance<bool:false>";
    let instance = "IsResourceInstance<bool:true>";
    assert_edit_refused(RAT, no_instance, instance, "a prefab's instance in it");
}

#[test]
fn nor_does_a_link_to_the_wrong_kind_of_thing() {
    let pack = pit();
    let meta = pack.files.read("data/rat_rumble/poster.png.meta").unwrap();
    let picture = std::str::from_utf8(meta)
        .unwrap()
        .split('"')
        .nth(1)
        .unwrap();
    let standard_shader = "87195f6e-cba4-4c27-9f89-d0bf726db965";
    assert_edit_refused(RAT, standard_shader, picture, "another kind of thing");
}

#[test]
fn nor_does_a_letter_that_is_none() {
    let mut pack = super::pack_of(super::furnished::furnished(), "starter", None);
    let capital_b = "Item0<u32:66>";
    let no_letter = "Item0<u32:55296>";
    replace(&mut pack, "data/starter/pause.ui", capital_b, no_letter);
    assert_refused(open(&super::file_of(&pack)), "a text in it is damaged");
}

#[test]
fn a_panel_whose_corners_are_less_than_square_is_drawn() {
    let square = "CornerRadius[Value<f32:0>";
    let negative = "CornerRadius[Value<f32:-1>";
    let file = pit_with(|pack| replace(pack, PAUSE_CARD, square, negative));
    open(&file).unwrap();
}

#[test]
fn one_that_is_refused_stores_nothing_and_the_run_in_play_goes_on() {
    let storage = Memory::default();
    let mut rig = Rig::ranked("crowd-dash", &storage);
    let whole = super::file_of(&pit());
    rig.drop_pack(&whole[..whole.len() / 2]);

    rig.assert_shows("Cannot add gift.rrpack: it is damaged");
    assert_eq!(rig.state().game, "crowd-dash");
    assert_eq!(storage.list("packs"), [""; 0]);
    assert_eq!(storage.list("pack-cards"), [""; 0]);
}
