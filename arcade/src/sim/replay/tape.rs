//! The file of a run in the history: its replay in pieces, and what is needed to continue it.
//!
//! A run in play is saved every few seconds. Its commands are packed in pieces of half a minute, so each
//! save packs only the last piece, however long the run is.

use flate2::{Compression, Crc, read::GzDecoder, write::GzEncoder};

use super::{
    CHECKSUM_EVERY, CommandLog, DAMAGED, Header, MOST_TICKS, Replay, Seating, read_ticks,
    write_ticks,
};
use crate::{
    prelude::*,
    sim::{Run, Snapshot},
};

const MAGIC: &[u8] = b"RRSAVED\0";
const VERSION: u32 = 5;
const PIECE_TICKS: usize = 30 * CHECKSUM_EVERY;
/// Any more than this that a file has are ignored.
const MOST_EARLIER_SNAPSHOTS: usize = 16;

/// What has changed in the replay's header since the run began.
#[derive(Serialize, Deserialize)]
struct Ending {
    ticks: usize,
    #[serde(default, skip_serializing_if = "Seating::is_alone")]
    seating: Seating,
    last_checksum: u64,
    slowed: bool,
}

/// What a file carries beside its replay. Any of them may be empty.
#[derive(Clone, Copy, Default)]
pub struct Attachments<'a> {
    /// The rules' state at the last tick, which spares playing the run through again.
    pub snapshot: &'a [u8],
    /// A copy of the run's record, from which the history can be mended.
    pub record: &'a [u8],
    /// The replay that the run races.
    pub ghost: &'a [u8],
    /// Snapshots from before the last tick, as [`Attachments::pack`] joins them.
    pub earlier_snapshots: &'a [u8],
}

impl Attachments<'_> {
    pub fn pack(snapshots: &[Vec<u8>]) -> Vec<u8> {
        let mut packed = Vec::new();
        for snapshot in snapshots {
            add_part(&mut packed, snapshot);
        }
        packed
    }

    /// Each of its snapshots that fits this run, the last tick's first.
    pub fn snapshots(&self, run: &Run) -> Vec<Snapshot> {
        let mut snapshots = Vec::from_iter(Snapshot::load(self.snapshot, run));
        let mut rest = self.earlier_snapshots;
        for _ in 0..MOST_EARLIER_SNAPSHOTS {
            if let Ok(bytes) = next_part(&mut rest) {
                snapshots.extend(Snapshot::load(bytes, run));
            }
        }
        snapshots
    }
}

/// A file, taken apart but not unpacked.
struct Parts<'a> {
    ending: Ending,
    /// The header and the pieces, each after its length.
    replay: &'a [u8],
    attachments: Attachments<'a>,
}

/// The parts of a growing file that no longer change.
#[derive(Default)]
pub struct Tape {
    packed: Vec<u8>,
    pieces: usize,
}

impl Tape {
    /// Packs all that can be packed for good.
    pub fn catch_up(&mut self, replay: &Replay) -> Result<()> {
        if self.packed.is_empty() {
            let start = Replay {
                header: Header {
                    ticks: 0,
                    seating: Seating::default(),
                    ..replay.header.clone()
                },
                commands: CommandLog::default(),
                checksums: Vec::new(),
            };
            add_part(&mut self.packed, &start.to_bytes()?);
        }
        while self.pieces < replay.commands.ticks() / PIECE_TICKS {
            add_part(&mut self.packed, &pack_piece(replay, self.pieces)?);
            self.pieces += 1;
        }
        Ok(())
    }

    /// The file for the run that `replay` is recording.
    pub fn file(
        &mut self,
        replay: &Replay,
        run: &Run,
        slowed: bool,
        attachments: Attachments,
    ) -> Result<Vec<u8>> {
        let ending = Ending {
            ticks: replay.commands.ticks(),
            seating: replay.commands.seating().clone(),
            last_checksum: replay.last_checksum(run),
            slowed,
        };
        self.file_with(replay, ending, attachments)
    }

    /// The file for a replay that is complete.
    pub fn file_of(replay: &Replay, attachments: Attachments) -> Result<Vec<u8>> {
        let ending = Ending {
            ticks: replay.commands.ticks(),
            seating: replay.commands.seating().clone(),
            last_checksum: replay.header.last_checksum,
            slowed: replay.header.slowed,
        };
        Self::default().file_with(replay, ending, attachments)
    }

    fn file_with(
        &mut self,
        replay: &Replay,
        ending: Ending,
        attachments: Attachments,
    ) -> Result<Vec<u8>> {
        self.catch_up(replay)?;
        let mut packed = self.packed.clone();
        add_part(&mut packed, &pack_piece(replay, self.pieces)?);
        join(&Parts {
            ending,
            replay: &packed,
            attachments,
        })
    }

    /// Whether the bytes begin as such a file does.
    pub fn is_file(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    pub fn read(file: &[u8]) -> Result<(Replay, Attachments<'_>)> {
        let Parts {
            ending,
            replay: mut packed,
            attachments,
        } = split(file)?;

        let start = next_part(&mut packed)?;
        ensure!(!Self::is_file(start), DAMAGED);
        let mut replay = Replay::decode(start)?;
        ensure!(replay.commands.ticks() == 0, DAMAGED);
        replay.header.ticks = ending.ticks;
        replay.header.last_checksum = ending.last_checksum;
        replay.header.slowed = ending.slowed;

        for first in (0..=ending.ticks).step_by(PIECE_TICKS) {
            let ticks = (ending.ticks - first).min(PIECE_TICKS);
            let piece = GzDecoder::new(next_part(&mut packed)?);
            let count = ending.seating.count(first..first + ticks);
            let (commands, checksums) = read_ticks(piece, count, ticks / CHECKSUM_EVERY)?;
            replay
                .commands
                .extend_by_seat(ticks, &ending.seating, &commands);
            replay.checksums.extend(checksums);
        }
        replay.header.seating = ending.seating;
        Ok((replay, attachments))
    }

    /// Checks the file, and unpacks nothing.
    pub fn attachments(file: &[u8]) -> Result<Attachments<'_>> {
        Ok(split(file)?.attachments)
    }

    pub fn without_snapshots(file: &[u8]) -> Result<Vec<u8>> {
        let mut parts = split(file)?;
        parts.attachments.snapshot = &[];
        parts.attachments.earlier_snapshots = &[];
        join(&parts)
    }
}

fn join(parts: &Parts) -> Result<Vec<u8>> {
    let mut file = [MAGIC, &VERSION.to_le_bytes()].concat();
    add_part(&mut file, parts.attachments.snapshot);
    add_part(&mut file, &serde_json::to_vec(&parts.ending)?);
    file.extend(parts.replay);
    add_part(&mut file, parts.attachments.record);
    add_part(&mut file, parts.attachments.ghost);
    add_part(&mut file, parts.attachments.earlier_snapshots);
    file.extend(crc(&file));
    Ok(file)
}

fn split(file: &[u8]) -> Result<Parts<'_>> {
    let mut rest = checked_body(file)?;
    let snapshot = next_part(&mut rest)?;
    let ending: Ending = serde_json::from_slice(next_part(&mut rest)?)
        .ok()
        .context(DAMAGED)?;
    ensure!(
        ending.ticks <= MOST_TICKS,
        "it is longer than the 48 hours that a run may be"
    );
    ending.seating.check()?;

    // The replay is its header, the whole pieces, and a last piece that may be empty.
    let from_replay = rest;
    for _ in 0..ending.ticks / PIECE_TICKS + 2 {
        next_part(&mut rest)?;
    }
    let replay = &from_replay[..from_replay.len() - rest.len()];

    let attachments = Attachments {
        snapshot,
        record: next_part(&mut rest).unwrap_or_default(),
        ghost: next_part(&mut rest).unwrap_or_default(),
        earlier_snapshots: next_part(&mut rest).unwrap_or_default(),
    };
    Ok(Parts {
        ending,
        replay,
        attachments,
    })
}

/// What lies between the version and the CRC.
fn checked_body(file: &[u8]) -> Result<&[u8]> {
    ensure!(
        file.len() as u64 <= Replay::MOST_BYTES,
        "it is larger than the 64 MiB that a saved run may be"
    );
    let (version, rest) = file
        .strip_prefix(MAGIC)
        .and_then(<[u8]>::split_first_chunk)
        .context("it is not a saved run")?;
    let version = u32::from_le_bytes(*version);
    ensure!(
        version <= VERSION,
        "it is from a newer version of the game (saved run format {version})"
    );
    let (body, sum) = rest.split_last_chunk().context(DAMAGED)?;
    ensure!(*sum == crc(&file[..file.len() - sum.len()]), DAMAGED);
    Ok(body)
}

fn add_part(file: &mut Vec<u8>, part: &[u8]) {
    file.extend((part.len() as u32).to_le_bytes());
    file.extend(part);
}

/// Takes one part off the front of `rest`.
fn next_part<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8]> {
    let (length, after_length) = rest.split_first_chunk().context(DAMAGED)?;
    let (part, after_part) = after_length
        .split_at_checked(u32::from_le_bytes(*length) as usize)
        .context(DAMAGED)?;
    *rest = after_part;
    Ok(part)
}

fn crc(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn pack_piece(replay: &Replay, index: usize) -> Result<Vec<u8>> {
    let first = index * PIECE_TICKS;
    let end = replay.commands.ticks().min(first + PIECE_TICKS);
    let commands = replay.commands.by_seat(first..end);
    let checksums = replay
        .checksums
        .chunks(PIECE_TICKS / CHECKSUM_EVERY)
        .nth(index);
    let mut body = GzEncoder::new(Vec::new(), Compression::fast());
    write_ticks(&mut body, &commands, checksums.unwrap_or_default())?;
    Ok(body.finish()?)
}
