//! Takes a pack's files out of its zip, within the limits that `docs/limits.md` states.
//!
//! The zip's directory is held to them first, so a pack that owns up to its size costs nothing. Each file
//! is then inflated only as far as the directory has said, so one that lies costs no more than the limit.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::{Manifest, Pack};
use crate::{
    assets::{
        DataFiles,
        catalog::REGISTRY,
        files::{extension, is_clutter},
        import::integrity::{self, MODEL_ENDINGS, PICTURE_ENDINGS, SOUND_ENDINGS},
    },
    engine::*,
};

const MOST_UNPACKED_MEBIBYTES: u64 = 128;
const MOST_FILES: usize = 2000;
const LONGEST_PATH: usize = 240;
const MOST_FOLDERS: usize = 16;
const MOST_CARD_BYTES: usize = 1 << 20;

const DAMAGED: &str = "it is damaged; get the file again";

/// The marks that begin a zip's first file, each entry of its directory, and that directory's last part.
const FILE_MARK: &[u8] = b"PK\x03\x04";
const ENTRY_MARK: &[u8] = b"PK\x01\x02";
const END_MARK: &[u8] = b"PK\x05\x06";
/// A zip has one such end, and its other bytes may look like a few more by chance.
const MOST_END_MARKS: usize = 8;

/// The kinds of file that are in the engine's own text format.
pub const ENGINE_ENDINGS: [&str; 8] = [
    "rgs",
    "ui",
    "material",
    "tileset",
    "tile_map_brush",
    "style",
    "surface",
    "curve",
];
/// Fonts, shaders, a model's raw numbers, and the files that the editor keeps beside another.
const OTHER_ENDINGS: [&str; 6] = ["ttf", "otf", "shader", "bin", "meta", "options"];

type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// A file in the zip's directory.
struct Entry {
    index: usize,
    name: String,
    size: u64,
}

impl Pack {
    /// The most bytes in a pack's file.
    pub const MOST_BYTES: usize = 64 << 20;
    /// How a pack's file name ends, after the dot.
    pub const ENDING: &str = "rrpack";
    /// The manifest's name in the zip.
    pub const MANIFEST: &str = "manifest.json";
    /// The name of the card's picture in the zip.
    pub const CARD_PICTURE: &str = "card.png";
    /// The longest side of that picture, in pixels.
    pub const CARD_SIDE: u32 = 512;

    /// Whether a file is meant as a pack, whole or damaged.
    pub(crate) fn is_file(bytes: &[u8]) -> bool {
        bytes.starts_with(FILE_MARK)
    }

    /// Unpacks a file. The error says what is wrong with it, in words for a player.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let mut zip = open(bytes)?;
        let mut entries = entries_of(&mut zip)?;
        drop_top_folder(&mut entries);
        // A newer format may hold other kinds of file, so this is read before any name is refused.
        let manifest = entries.iter().find(|entry| entry.name == Self::MANIFEST);
        let manifest = manifest.context("it is a zip, but no level pack")?;
        let manifest = Manifest::decode(&inflate(manifest, &mut zip)?)?;
        for entry in &entries {
            check_name(&entry.name)?;
        }

        let mut pack = Self {
            manifest,
            card_picture: None,
            files: DataFiles::default(),
        };
        // Each file's id is in its `.meta`.
        pack.files.insert(REGISTRY, b"{}");
        for entry in entries.iter().filter(|entry| entry.name != Self::MANIFEST) {
            let content = inflate(entry, &mut zip)?;
            if entry.name == Self::CARD_PICTURE {
                check_card_picture(&content).context(Self::CARD_PICTURE)?;
                pack.card_picture = Some(content);
            } else {
                pack.files.insert(&entry.name, &content);
            }
        }

        let level = &pack.manifest.level;
        ensure!(
            extension(level) == "rgs" && pack.files.has(level),
            "it lacks the level that its manifest names"
        );
        Ok(pack)
    }
}

/// The launcher draws this picture without opening the pack, so it must cost next to nothing.
pub fn check_card_picture(bytes: &[u8]) -> Result<()> {
    let side = Pack::CARD_SIDE;
    let is_small_png = bytes.len() <= MOST_CARD_BYTES
        && bytes.starts_with(b"\x89PNG")
        && integrity::picture_size(bytes, "png")?
            .iter()
            .all(|own| *own <= side);
    ensure!(
        is_small_png,
        "it must be a PNG file of at most 1 MiB and {side} pixels a side"
    );
    Ok(())
}

fn open(bytes: &[u8]) -> Result<Zip<'_>> {
    ensure!(Pack::is_file(bytes), "it is no level pack");
    ensure!(
        bytes.len() <= Pack::MOST_BYTES,
        "it is larger than the 64 MiB that a pack may be"
    );

    // The zip's reader keeps every entry in memory, and reads them all again for each end that it finds.
    let mut entries = 0;
    let mut ends = 0;
    for mark in bytes.windows(4).filter(|mark| mark[0] == b'P') {
        entries += usize::from(mark == ENTRY_MARK);
        ends += usize::from(mark == END_MARK);
    }
    ensure!(
        entries <= MOST_FILES,
        "it has more than the {MOST_FILES} files that a pack may have"
    );
    ensure!(ends <= MOST_END_MARKS, DAMAGED);
    ZipArchive::new(Cursor::new(bytes)).ok().context(DAMAGED)
}

/// The zip's files, without its folders and what a file manager has left in it.
fn entries_of(zip: &mut Zip) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let mut total: u64 = 0;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).ok().context(DAMAGED)?;
        total = total.saturating_add(entry.size());
        ensure!(
            total <= MOST_UNPACKED_MEBIBYTES << 20,
            "it unpacks to more than the {MOST_UNPACKED_MEBIBYTES} MiB that a pack may hold"
        );
        ensure!(
            !entry.is_symlink(),
            "it holds a link to a file outside itself"
        );

        // macOS writes names as UTF-8 without saying so, and PowerShell writes them with backslashes.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        let name = name.replace('\\', "/");
        let is_left_over = |part: &str| is_clutter(part) && !part.starts_with("..") && part != ".";
        if !entry.is_dir() && !name.split('/').any(is_left_over) {
            entries.push(Entry {
                index,
                name,
                size: entry.size(),
            });
        }
    }
    Ok(entries)
}

/// A pack that has been unzipped, and zipped again as a folder, has all its files inside that folder.
fn drop_top_folder(entries: &mut [Entry]) {
    let Some((folder, _)) = entries.first().and_then(|it| it.name.split_once('/')) else {
        return;
    };
    let start = format!("{folder}/");
    if folder != ".." && entries.iter().all(|entry| entry.name.starts_with(&start)) {
        for entry in entries {
            entry.name.drain(..start.len());
        }
    }
}

fn check_name(name: &str) -> Result<()> {
    if name == Pack::MANIFEST || name == Pack::CARD_PICTURE {
        return Ok(());
    }
    let shown = super::one_line(name, 80);
    let is_odd_letter = |letter: char| letter.is_control() || letter == ':';
    let is_inside = name.starts_with("data/")
        && !name.contains(is_odd_letter)
        && !name.split('/').any(|part| ["", ".", ".."].contains(&part));
    ensure!(
        is_inside,
        "it names `{shown}`, which is no plain path inside its data folder"
    );
    ensure!(
        name.len() <= LONGEST_PATH && name.matches('/').count() <= MOST_FOLDERS,
        "the path `{shown}` has more than {LONGEST_PATH} bytes or {MOST_FOLDERS} folders, which is the limit"
    );

    let ending = extension(name);
    let kinds: [&[&str]; 5] = [
        &ENGINE_ENDINGS,
        &PICTURE_ENDINGS,
        &MODEL_ENDINGS,
        &SOUND_ENDINGS,
        &OTHER_ENDINGS,
    ];
    ensure!(
        kinds.iter().any(|kind| kind.contains(&ending.as_str())),
        "it holds `{shown}`, and a pack may hold only the kinds of file that a level uses"
    );
    Ok(())
}

fn inflate(entry: &Entry, zip: &mut Zip) -> Result<Vec<u8>> {
    let file = zip.by_index(entry.index).ok().context(DAMAGED)?;
    let mut content = Vec::new();
    // One byte more reaches the end, which is where the zip's own checksum is tested.
    let read = file.take(entry.size + 1).read_to_end(&mut content);
    ensure!(
        content.len() as u64 <= entry.size,
        "a file in it unpacks to more than it claims"
    );
    ensure!(read.is_ok_and(|read| read as u64 == entry.size), DAMAGED);
    Ok(content)
}
