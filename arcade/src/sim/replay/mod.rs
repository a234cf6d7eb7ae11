//! Replays: a run's set-up, recipe and commands, with checksums to prove that it plays back true.
//!
//! A replay holds no positions. Playing it means starting the same run and giving it the same commands,
//! which a `Playback` does. Once a second that compares the run's checksum with the recorded one.
//!
//! A replay can be stored in three ways, whose bytes `docs/file-formats.md` gives:
//!
//! - as a file of its own, which this module reads and writes;
//! - as the file of a run in the history, which grows as the run is played (`tape.rs`);
//! - as the ghost in a shared URL (`url_ghost.rs`, with `packing.rs` and `arithmetic.rs`).

mod arithmetic;
mod command_log;
pub mod packing;
mod playback;
mod tape;
pub mod url_ghost;

use std::io::{Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};

pub use self::{
    command_log::{CommandLog, Seating},
    playback::Playback,
    tape::{Attachments, Tape},
    url_ghost::{OldGhostReader, UrlGhost},
};
use super::{Command, Commands, Run, Setup, recipe::Recipe};
use crate::{assets::catalog::short_id, prelude::*};

const MAGIC: &[u8] = b"RRREPLAY";
const VERSION: u32 = 4;
const COMMAND_BYTES: usize = 6;
/// The ticks from one checksum to the next.
const CHECKSUM_EVERY: usize = 60;
/// The longest replay, which is 48 hours.
const MOST_TICKS: usize = 48 * 60 * 60 * 60;
const MOST_HEADER_BYTES: usize = 16 << 20;
const MOST_SETUP_ENTRIES: usize = 4000;
const MOST_NAME_BYTES: usize = 300;

pub(crate) const DAMAGED: &str = "it is damaged or cut short";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Header {
    setup: Setup,
    #[serde(flatten)]
    recipe: Recipe,
    ticks: usize,
    #[serde(default, skip_serializing_if = "Seating::is_alone")]
    seating: Seating,
    last_checksum: u64,
    slowed: bool,
}

impl Header {
    /// Reads its length, and then its JSON.
    fn read(body: &mut impl Read) -> Result<Self> {
        let length = u32::from_le_bytes(read_exactly(body, 4)?[..].try_into()?) as usize;
        ensure!(
            length <= MOST_HEADER_BYTES,
            "its header is larger than the 16 MiB allowed, or it is damaged"
        );
        let json = read_exactly(body, length)?;
        let header: Self = serde_json::from_slice(&json).ok().context(DAMAGED)?;
        header.refuse_oversized()?;
        Ok(header)
    }

    fn refuse_oversized(&self) -> Result<()> {
        ensure!(
            self.ticks <= MOST_TICKS,
            "it is longer than the 48 hours that a replay may be"
        );
        self.seating.check()?;
        let setup = &self.setup;
        let found = setup.found.as_deref().unwrap_or_default();
        ensure!(
            setup.sets.len() + setup.give.len() + found.len() <= MOST_SETUP_ENTRIES,
            "its set-up has more than {MOST_SETUP_ENTRIES} entries"
        );

        let mut names = std::iter::once(&setup.game)
            .chain(&setup.level)
            .chain(&setup.character)
            .chain(&setup.give)
            .chain(&setup.sets);
        ensure!(
            names.all(|name| name.len() <= MOST_NAME_BYTES),
            "a name in it is longer than {MOST_NAME_BYTES} bytes"
        );
        self.recipe.refuse_oversized()
    }
}

/// How the games make today's form of an earlier release's replay. A project adds at most one to its registry.
pub struct Conversions {
    /// Converts a set-up and its recipe. It leaves those of today's form as they are.
    pub recipe: fn(&mut Setup, &mut Recipe),
    /// Finds the recipe for the ghost of an earlier release's URL, from the CRC that the URL has of it.
    pub url_ghost: fn(&Library, Replay, u32) -> Result<Replay>,
    /// The id of the shipped content that had this name in earlier releases, if any did.
    pub released_id: fn(&str) -> Option<String>,
}

impl Conversions {
    /// The id of what earlier releases called by this name, if the data still has it.
    pub(crate) fn id_of_old_name(name: &str, library: &Library) -> Option<String> {
        let conversions: &Self = library.registry.one().ok()?;
        let id = (conversions.released_id)(name)?;
        let mut files = library.catalog.ids.keys();
        let is_still_there = files.any(|file| short_id(*file) == id);
        is_still_there.then_some(id)
    }
}

/// A recorded run. It carries all of the data that decides it, so it still plays once that has changed.
///
/// ```no_run
/// use arcade::{Library, Replay, Run, Setup, Skill};
///
/// fn record(library: &Library) -> anyhow::Result<Vec<u8>> {
///     let mut run = Run::new(library, &Setup::new("starter"))?;
///     let mut bot = run.bot(Skill::Novice);
///     let mut replay = Replay::of(&run);
///     while !run.is_over() {
///         let command = bot(&run);
///         run.tick(command);
///         replay.record(command, &run);
///     }
///     replay.encode(&run, false)
/// }
///
/// fn final_score(file: &[u8], library: &Library) -> anyhow::Result<u64> {
///     let (mut run, playback) = Replay::decode(file)?.open(library)?;
///     playback.finish(&mut run)?;
///     Ok(run.progress().score)
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    header: Header,
    commands: CommandLog,
    checksums: Vec<u64>,
}

impl Replay {
    /// Larger files are refused unread.
    pub const MOST_BYTES: u64 = 64 << 20;

    /// Starts recording a run that has not ticked yet.
    pub fn of(run: &Run) -> Self {
        // The recipe already holds whatever `--set` did to the rules.
        let setup = Setup {
            sets: Vec::new(),
            ..run.setup.clone()
        };
        let header = Header {
            setup,
            recipe: run.recipe(),
            ticks: 0,
            seating: Seating::default(),
            last_checksum: run.state().checksum,
            slowed: false,
        };
        Self {
            header,
            commands: CommandLog::default(),
            checksums: Vec::new(),
        }
    }

    /// Call after each tick, with the commands that the run took. Recording stops after 48 hours.
    pub fn record(&mut self, commands: impl Into<Commands>, run: &Run) {
        if self.is_full() {
            return;
        }
        self.commands.push(commands.into());
        if self.commands.ticks().is_multiple_of(CHECKSUM_EVERY) {
            self.checksums.push(run.state().checksum);
        }
    }

    /// Whether it has reached the 48 hours at which recording stops.
    pub fn is_full(&self) -> bool {
        self.commands.ticks() >= MOST_TICKS
    }

    /// What to start a run with, to race this one.
    pub fn setup(&self) -> Setup {
        Setup {
            sets: Vec::new(),
            resume: None,
            carried: None,
            unhurt_for: 0,
            ..self.header.setup.clone()
        }
    }

    pub(crate) fn is_slowed(&self) -> bool {
        self.header.slowed
    }

    /// A number that tells this run from others, whatever file or URL it came in. Saves store it.
    pub fn fingerprint(&self) -> u64 {
        let mut crc = flate2::Crc::new();
        crc.update(&self.header.setup.seed.to_le_bytes());
        for command in self.commands.all() {
            crc.update(&command.to_bytes());
        }
        self.header.last_checksum ^ u64::from(crc.sum())
    }

    /// Whether the bytes begin as a file that `decode` takes.
    pub(crate) fn is_file(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC) || Tape::is_file(bytes)
    }

    /// The file's content, for the run as it stands. `is_slowed` marks one that was played at a lowered speed.
    pub fn encode(&self, run: &Run, is_slowed: bool) -> Result<Vec<u8>> {
        self.sealed(run, is_slowed).to_bytes()
    }

    /// A copy that ends where the run stands.
    pub fn sealed(&self, run: &Run, is_slowed: bool) -> Self {
        let header = Header {
            ticks: self.commands.ticks(),
            seating: self.commands.seating().clone(),
            last_checksum: self.last_checksum(run),
            slowed: is_slowed,
            ..self.header.clone()
        };
        Self {
            header,
            commands: self.commands.clone(),
            checksums: self.checksums.clone(),
        }
    }

    fn last_checksum(&self, run: &Run) -> u64 {
        // A run may have gone on after its replay was full.
        if self.is_full()
            && let Some(last) = self.checksums.last()
        {
            return *last;
        }
        run.state().checksum
    }

    /// The file's content, for a replay that has been read or sealed.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let header = serde_json::to_vec(&self.header)?;
        ensure!(
            header.len() <= MOST_HEADER_BYTES,
            "the game's content is larger than the 16 MiB that a replay holds"
        );
        let mut body = GzEncoder::new(
            [MAGIC, &VERSION.to_le_bytes()].concat(),
            Compression::default(),
        );
        body.write_all(&(header.len() as u32).to_le_bytes())?;
        body.write_all(&header)?;
        let commands = self.commands.by_seat(0..self.commands.ticks());
        write_ticks(&mut body, &commands, &self.checksums)?;
        Ok(body.finish()?)
    }

    /// Reads a replay's own file, or the file of a run in the history.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        if Tape::is_file(bytes) {
            let (replay, _) = Tape::read(bytes)?;
            return Ok(replay);
        }

        let mut body = GzDecoder::new(packed_body(bytes)?);
        let header = Header::read(&mut body)?;
        let count = header.seating.count(0..header.ticks);
        let (commands, checksums) = read_ticks(body, count, header.ticks / CHECKSUM_EVERY)?;
        Ok(Self {
            commands: CommandLog::from_seats(header.ticks, &header.seating, &commands),
            header,
            checksums,
        })
    }

    /// Reads the ghost that a run's file carries. One that came from a URL has no checksums but its last,
    /// so no others are read.
    pub(crate) fn decode_ghost(bytes: &[u8]) -> Result<Self> {
        let mut body = GzDecoder::new(packed_body(bytes)?);
        let header = Header::read(&mut body)?;
        let commands = read_commands(&mut body, header.seating.count(0..header.ticks))?;
        Ok(Self {
            commands: CommandLog::from_seats(header.ticks, &header.seating, &commands),
            header,
            checksums: Vec::new(),
        })
    }

    /// The same replay, to be played on another recipe.
    pub fn with_recipe(mut self, recipe: Recipe) -> Self {
        self.header.recipe = recipe;
        self
    }

    /// The same replay in today's form, whichever release recorded it. Its set-up then names content by
    /// id.
    pub fn converted(mut self, library: &Library) -> Result<Self> {
        for conversions in library.registry.all::<Conversions>() {
            (conversions.recipe)(&mut self.header.setup, &mut self.header.recipe);
        }
        Ok(self)
    }

    /// Makes the run that was recorded, with the content that it had, ready to be played back.
    pub fn open(mut self, library: &Library) -> Result<(Run, Playback)> {
        self = self.converted(library)?;
        let run = Run::with_recipe(library, &self.header.setup, Some(&self.header.recipe))?;
        let playback = Playback::new(self, &run);
        Ok((run, playback))
    }
}

/// What follows a replay file's magic and version, once those have been checked.
fn packed_body(file: &[u8]) -> Result<&[u8]> {
    ensure!(
        file.len() as u64 <= Replay::MOST_BYTES,
        "it is larger than the 64 MiB that a replay may be"
    );
    let (version, packed) = file
        .strip_prefix(MAGIC)
        .and_then(<[u8]>::split_first_chunk)
        .context("it is not a replay")?;
    let version = u32::from_le_bytes(*version);
    ensure!(
        version <= VERSION,
        "it is from a newer version of the game (replay format {version})"
    );
    ensure!(version > 0, DAMAGED);
    Ok(packed)
}

/// Reads this many bytes. Memory grows only as they really arrive, whatever length the file claims.
pub(crate) fn read_exactly(body: &mut impl Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = body.take(length as u64).read_to_end(&mut bytes);
    ensure!(read.is_ok_and(|read| read == length), DAMAGED);
    Ok(bytes)
}

/// Writes the first byte of every command, then the second of every one, and so on. Such a column
/// repeats itself, and so packs well. The checksums follow.
fn write_ticks(body: &mut impl Write, commands: &[Command], checksums: &[u64]) -> Result<()> {
    for column in 0..COMMAND_BYTES {
        let bytes: Vec<u8> = commands.iter().map(|it| it.to_bytes()[column]).collect();
        body.write_all(&bytes)?;
    }
    let bytes: Vec<u8> = checksums.iter().flat_map(|it| it.to_le_bytes()).collect();
    body.write_all(&bytes)?;
    Ok(())
}

/// Reads what `write_ticks` wrote, which must be the last of the `body`.
pub(crate) fn read_ticks(
    mut body: impl Read,
    command_count: usize,
    checksum_count: usize,
) -> Result<(Vec<Command>, Vec<u64>)> {
    let commands = read_commands(&mut body, command_count)?;
    let checksum_bytes = read_exactly(&mut body, checksum_count * size_of::<u64>())?;
    // Reaching the end is what makes gzip check its CRC.
    let is_at_end = matches!(body.read(&mut [0]), Ok(0));
    ensure!(is_at_end, DAMAGED);

    let (words, _) = checksum_bytes.as_chunks();
    let checksums = words.iter().copied().map(u64::from_le_bytes).collect();
    Ok((commands, checksums))
}

fn read_commands(body: &mut impl Read, count: usize) -> Result<Vec<Command>> {
    let columns = read_exactly(body, count * COMMAND_BYTES)?;
    let mut commands = Vec::with_capacity(count);
    for row in 0..count {
        let bytes = std::array::from_fn(|column| columns[column * count + row]);
        commands.push(Command::from_bytes(bytes));
    }
    Ok(commands)
}
