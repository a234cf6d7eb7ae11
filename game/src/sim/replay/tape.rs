//! A saved run's file: its replay in pieces, so that saving every few seconds packs only the last of them.

use flate2::{Compression, Crc, read::GzDecoder, write::GzEncoder};

use super::{CHECKSUM_EVERY, DAMAGED, Header, MOST_TICKS, Replay, read_ticks, write_ticks};
use crate::{prelude::*, sim::Run};

const MAGIC: &[u8] = b"RRSAVED\0";
const VERSION: u32 = 2;
const PIECE_TICKS: usize = 30 * CHECKSUM_EVERY;

/// What has changed in the replay's header since the run began.
#[derive(Serialize, Deserialize)]
struct Ending {
    ticks: usize,
    last_checksum: u64,
    slowed: bool,
}

/// The parts of the file that no longer change.
#[derive(Default)]
pub struct Tape {
    parts: Vec<u8>,
    pieces: usize,
}

fn add_part(file: &mut Vec<u8>, part: &[u8]) {
    file.extend((part.len() as u32).to_le_bytes());
    file.extend(part);
}

fn next_part<'a>(file: &mut &'a [u8]) -> Result<&'a [u8]> {
    let (length, rest) = file.split_first_chunk().context(DAMAGED)?;
    let (part, rest) = rest
        .split_at_checked(u32::from_le_bytes(*length) as usize)
        .context(DAMAGED)?;
    *file = rest;
    Ok(part)
}

fn crc(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn piece(replay: &Replay, index: usize) -> Result<Vec<u8>> {
    let commands = replay
        .commands
        .chunks(PIECE_TICKS)
        .nth(index)
        .unwrap_or_default();
    let checksums = replay
        .checksums
        .chunks(PIECE_TICKS / CHECKSUM_EVERY)
        .nth(index)
        .unwrap_or_default();
    let mut body = GzEncoder::new(Vec::new(), Compression::fast());
    write_ticks(&mut body, commands, checksums)?;
    Ok(body.finish()?)
}

impl Tape {
    /// Packs all that can be packed for good.
    pub fn catch_up(&mut self, replay: &Replay) -> Result<()> {
        if self.parts.is_empty() {
            let header = Header {
                ticks: 0,
                ..replay.header.clone()
            };
            add_part(
                &mut self.parts,
                &Replay {
                    header,
                    commands: Vec::new(),
                    checksums: Vec::new(),
                }
                .to_bytes()?,
            );
        }
        while self.pieces < replay.commands.len() / PIECE_TICKS {
            add_part(&mut self.parts, &piece(replay, self.pieces)?);
            self.pieces += 1;
        }
        Ok(())
    }

    /// The file, for the run that `replay` is recording. The `keyframe` spares playing it through again.
    pub fn file(
        &mut self,
        replay: &Replay,
        run: &Run,
        slowed: bool,
        keyframe: &[u8],
    ) -> Result<Vec<u8>> {
        self.catch_up(replay)?;
        let ending = Ending {
            ticks: replay.commands.len(),
            last_checksum: replay.last_checksum(run),
            slowed,
        };
        let mut file = [MAGIC, &VERSION.to_le_bytes()].concat();
        add_part(&mut file, keyframe);
        add_part(&mut file, &serde_json::to_vec(&ending)?);
        file.extend(&self.parts);
        add_part(&mut file, &piece(replay, self.pieces)?);
        file.extend(crc(&file));
        Ok(file)
    }

    /// Gives the replay and the keyframe.
    pub fn read(file: &[u8]) -> Result<(Replay, &[u8])> {
        let mut parts = Self::parts_of(file)?;
        let keyframe = next_part(&mut parts)?;
        let Ending {
            ticks,
            last_checksum,
            slowed,
        } = serde_json::from_slice(next_part(&mut parts)?)
            .ok()
            .context(DAMAGED)?;
        ensure!(
            ticks <= MOST_TICKS,
            "it is longer than the 48 hours that a run may be"
        );
        let header = Header {
            ticks,
            last_checksum,
            slowed,
            ..Replay::decode(next_part(&mut parts)?)?.header
        };
        let mut replay = Replay {
            header,
            commands: Vec::new(),
            checksums: Vec::new(),
        };
        for first in (0..=ticks).step_by(PIECE_TICKS) {
            let count = (ticks - first).min(PIECE_TICKS);
            let (commands, checksums) = read_ticks(
                GzDecoder::new(next_part(&mut parts)?),
                count,
                count / CHECKSUM_EVERY,
            )?;
            replay.commands.extend(commands);
            replay.checksums.extend(checksums);
        }
        Ok((replay, keyframe))
    }

    /// A keyframe is trusted as it is, so one from elsewhere is dropped.
    pub fn without_keyframe(file: &[u8]) -> Result<Vec<u8>> {
        let mut parts = Self::parts_of(file)?;
        next_part(&mut parts)?;
        let mut file = [MAGIC, &VERSION.to_le_bytes(), &[0; 4], parts].concat();
        file.extend(crc(&file));
        Ok(file)
    }

    fn parts_of(file: &[u8]) -> Result<&[u8]> {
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
        let (parts, sum) = rest.split_last_chunk().context(DAMAGED)?;
        ensure!(*sum == crc(&file[..file.len() - sum.len()]), DAMAGED);
        Ok(parts)
    }
}
