//! Replays: a run's set-up, recipe and commands, with checksums to prove that it plays back true.

mod arithmetic;
mod link;
pub mod packing;
mod playback;
mod tape;

use std::io::{Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};

pub use self::{
    link::LinkedReplay,
    playback::Playback,
    tape::{Attachments, Tape},
};
use super::{Command, Run, Setup, recipe::Recipe};
use crate::{assets::catalog::short_id, prelude::*};

const MAGIC: &[u8] = b"RRREPLAY";
const VERSION: u32 = 3;
const CHECKSUM_EVERY: usize = 60;
/// The longest replay, which is 48 hours.
const MOST_TICKS: usize = 48 * 60 * 60 * 60;
const MOST_HEADER_BYTES: usize = 8 << 20;
const MOST_CHOICES: usize = 4000;
const MOST_NAME_BYTES: usize = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Header {
    setup: Setup,
    #[serde(flatten)]
    recipe: Recipe,
    ticks: usize,
    last_checksum: u64,
    slowed: bool,
}

impl Header {
    fn refuse_oversized(&self) -> Result<()> {
        ensure!(
            self.ticks <= MOST_TICKS,
            "it is longer than the 48 hours that a replay may be"
        );
        let Setup {
            game,
            level,
            character,
            sets,
            give,
            found,
            ..
        } = &self.setup;
        let choices = sets.len() + give.len() + found.as_ref().map_or(0, Vec::len);
        ensure!(
            choices <= MOST_CHOICES,
            "its set-up has more than {MOST_CHOICES} entries"
        );
        let mut names = [game]
            .into_iter()
            .chain(level)
            .chain(character)
            .chain(give)
            .chain(sets);
        ensure!(
            names.all(|name| name.len() <= MOST_NAME_BYTES),
            "a name in it is longer than {MOST_NAME_BYTES} bytes"
        );
        self.recipe.refuse_oversized()
    }
}

/// How `migration/` makes today's form of an earlier release's replay. The registry holds one.
pub struct Conversions {
    /// It leaves a set-up and recipe of today's form as they are.
    pub recipe: fn(&mut Setup, &mut Recipe),
    /// Gives the ghost of a first-version link its recipe, from the CRC that the link has of it.
    pub link_ghost: fn(&Library, Replay, u32) -> Result<Replay>,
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

/// A recorded run.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    header: Header,
    commands: Vec<Command>,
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
        let (recipe, last_checksum) = (run.recipe(), run.state().checksum);
        let header = Header {
            setup,
            recipe,
            ticks: 0,
            last_checksum,
            slowed: false,
        };
        Self {
            header,
            commands: Vec::new(),
            checksums: Vec::new(),
        }
    }

    /// Call after each tick, with the command that the run took. Recording stops after 48 hours.
    pub fn record(&mut self, command: Command, run: &Run) {
        if !self.is_full() {
            self.commands.push(command);
            if self.commands.len().is_multiple_of(CHECKSUM_EVERY) {
                self.checksums.push(run.state().checksum);
            }
        }
    }

    /// Whether it has reached the 48 hours at which recording stops.
    pub fn is_full(&self) -> bool {
        self.commands.len() >= MOST_TICKS
    }

    /// What to start a run with, to race this one.
    pub fn setup(&self) -> Setup {
        Setup {
            sets: Vec::new(),
            resume: None,
            ..self.header.setup.clone()
        }
    }

    pub(crate) fn is_slowed(&self) -> bool {
        self.header.slowed
    }

    /// A number that tells this run from others, whatever file or link it came in. Saves store it.
    pub fn fingerprint(&self) -> u64 {
        let mut crc = flate2::Crc::new();
        crc.update(&self.header.setup.seed.to_le_bytes());
        for command in &self.commands {
            crc.update(&command.to_bytes());
        }
        self.header.last_checksum ^ u64::from(crc.sum())
    }

    /// Whether the bytes begin as a file that `decode` takes.
    pub(crate) fn is_file(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC) || Tape::is_file(bytes)
    }

    /// The file's content, for the run as it stands.
    pub fn encode(&self, run: &Run, is_slowed: bool) -> Result<Vec<u8>> {
        self.sealed(run, is_slowed).to_bytes()
    }

    /// A copy that ends where the run stands.
    pub fn sealed(&self, run: &Run, is_slowed: bool) -> Self {
        let (ticks, last_checksum) = (self.commands.len(), self.last_checksum(run));
        let header = Header {
            ticks,
            last_checksum,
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
        self.checksums
            .last()
            .filter(|_| self.is_full())
            .copied()
            .unwrap_or_else(|| run.state().checksum)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let header = serde_json::to_vec(&self.header)?;
        ensure!(
            header.len() <= MOST_HEADER_BYTES,
            "the game's content is larger than the 8 MiB that a replay holds"
        );
        let mut body = GzEncoder::new(
            [MAGIC, &VERSION.to_le_bytes()].concat(),
            Compression::default(),
        );
        body.write_all(&(header.len() as u32).to_le_bytes())?;
        body.write_all(&header)?;
        write_ticks(&mut body, &self.commands, &self.checksums)?;
        Ok(body.finish()?)
    }

    /// Reads a replay's own file, or the file of a run in the history.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        if Tape::is_file(bytes) {
            return Ok(Tape::read(bytes)?.0);
        }
        ensure!(
            bytes.len() as u64 <= Self::MOST_BYTES,
            "it is larger than the 64 MiB that a replay may be"
        );
        let (version, packed) = bytes
            .strip_prefix(MAGIC)
            .and_then(<[u8]>::split_first_chunk)
            .context("it is not a replay")?;
        let version = u32::from_le_bytes(*version);
        ensure!(
            version <= VERSION,
            "it is from a newer version of the game (replay format {version})"
        );
        ensure!(version > 0, "{DAMAGED}");
        let mut body = GzDecoder::new(packed);
        let header_bytes = u32::from_le_bytes(take(&mut body, 4)?[..].try_into()?) as usize;
        ensure!(
            header_bytes <= MOST_HEADER_BYTES,
            "its header is larger than the 8 MiB allowed, or it is damaged"
        );
        let header: Header = serde_json::from_slice(&take(&mut body, header_bytes)?)
            .ok()
            .context(DAMAGED)?;
        header.refuse_oversized()?;
        let (commands, checksums) = read_ticks(body, header.ticks, header.ticks / CHECKSUM_EVERY)?;
        Ok(Self {
            header,
            commands,
            checksums,
        })
    }

    pub fn with_recipe(mut self, recipe: Recipe) -> Self {
        self.header.recipe = recipe;
        self
    }

    /// In today's form, whichever release recorded it. Its set-up then names content by id.
    pub fn converted(mut self, library: &Library) -> Result<Self> {
        for conversions in library.registry.all::<Conversions>() {
            (conversions.recipe)(&mut self.header.setup, &mut self.header.recipe);
        }
        Ok(self)
    }

    /// Makes the run that was recorded, with the content that it had, ready to be played back.
    pub fn open(mut self, library: &Library) -> Result<(Run, Playback)> {
        self = self.converted(library)?;
        let run = Run::following(library, &self.header.setup, Some(&self.header.recipe))?;
        let playback = Playback::new(self, &run);
        Ok((run, playback))
    }
}

const DAMAGED: &str = "it is damaged or cut short";

/// Memory grows only as bytes really arrive, whatever length the file claims.
fn take(body: &mut impl Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = body.take(length as u64).read_to_end(&mut bytes);
    ensure!(read.is_ok_and(|read| read == length), "{DAMAGED}");
    Ok(bytes)
}

/// Each byte of the commands is stored as a column, where it repeats and so packs well.
fn write_ticks(body: &mut impl Write, commands: &[Command], checksums: &[u64]) -> Result<()> {
    for column in 0..size_of::<Command>() {
        body.write_all(
            &commands
                .iter()
                .map(|command| command.to_bytes()[column])
                .collect::<Vec<_>>(),
        )?;
    }
    Ok(body.write_all(
        &checksums
            .iter()
            .flat_map(|checksum| checksum.to_le_bytes())
            .collect::<Vec<_>>(),
    )?)
}

/// They must be the last of the `body`.
fn read_ticks(
    mut body: impl Read,
    ticks: usize,
    checksums: usize,
) -> Result<(Vec<Command>, Vec<u64>)> {
    let columns = take(&mut body, ticks * size_of::<Command>())?;
    let checksums = take(&mut body, checksums * size_of::<u64>())?;
    // Reaching the end is what makes gzip check its CRC.
    ensure!(matches!(body.read(&mut [0]), Ok(0)), "{DAMAGED}");
    let command =
        |tick| Command::from_bytes(std::array::from_fn(|column| columns[column * ticks + tick]));
    let checksums = checksums
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u64::from_le_bytes);
    Ok(((0..ticks).map(command).collect(), checksums.collect()))
}
