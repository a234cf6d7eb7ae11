//! Reads the ghost in a URL of version 1.
//!
//! That is gzip of a two-byte length, that much JSON, and the commands as a replay's file has them. In
//! place of its recipe's fingerprint it has a CRC of the whole recipe, which only the games can match.

use flate2::read::GzDecoder;

use crate::{
    prelude::*,
    sim::{
        Conversions, OldGhostReader, Replay,
        replay::{DAMAGED, read_exactly, read_ticks, url_ghost::Summary},
    },
};

pub const READER: OldGhostReader = OldGhostReader { read };

fn read(version: u8, body: &[u8], library: &Library) -> Result<Replay> {
    ensure!(version == 1, DAMAGED);

    let mut body = GzDecoder::new(body);
    let length = u16::from_le_bytes(read_exactly(&mut body, 2)?[..].try_into()?);
    let summary = Summary::parse(&read_exactly(&mut body, length.into())?)?;
    let (commands, _) = read_ticks(body, summary.ticks, 0)?;

    let recipe_crc = summary.content;
    let ghost = summary.into_replay(commands)?;
    let conversions: &Conversions = library.registry.one()?;
    (conversions.url_ghost)(library, ghost, recipe_crc)
}
