//! A replay that is short enough for a URL: a ghost.
//!
//! It has the run's set-up and commands, but only a fingerprint of the content. So it plays only on data that
//! gives the same run. `docs/file-formats.md` gives its bytes.

use std::io::{Read, Write};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, Crc, read::DeflateDecoder, write::DeflateEncoder};

use super::{CommandLog, DAMAGED, Header, MOST_HEADER_BYTES, Replay, Seating, packing};
use crate::{
    prelude::*,
    sim::{Command, Run, Setup, recipe::Recipe},
};

const VERSION: u8 = 3;
/// Versions before this one have other bytes, which `migration/` reads.
const FIRST_PACKED_VERSION: u8 = 2;
/// The longest ghost that is read.
const MOST_LETTERS: usize = 8000;
/// An hour.
const MOST_TICKS: usize = 60 * 60 * 60;

/// How `migration/` reads the ghost of an earlier release's URL. The registry holds one.
pub struct OldGhostReader {
    /// It is given the URL's version, and the bytes that follow that.
    pub read: fn(u8, &[u8], &Library) -> Result<Replay>,
}

/// All that a URL holds of a run, apart from its commands.
#[derive(Serialize, Deserialize)]
pub struct Summary {
    setup: Setup,
    pub ticks: usize,
    #[serde(default, skip_serializing_if = "Seating::is_alone")]
    seating: Seating,
    last_checksum: u64,
    /// The fingerprint of the recipe.
    pub content: u32,
}

impl Summary {
    pub fn parse(json: &[u8]) -> Result<Self> {
        let summary: Self = serde_json::from_slice(json).ok().context(DAMAGED)?;
        ensure!(
            summary.ticks <= MOST_TICKS,
            "it is longer than the hour that a link may hold"
        );
        summary.seating.check()?;
        Ok(summary)
    }

    /// The replay of these commands, which come seat by seat. It has no recipe yet.
    pub fn into_replay(self, commands: Vec<Command>) -> Result<Replay> {
        let commands = CommandLog::from_seats(self.ticks, &self.seating, &commands);
        let mut header = Header {
            setup: self.setup,
            recipe: Recipe::default(),
            ticks: self.ticks,
            seating: self.seating,
            last_checksum: self.last_checksum,
            slowed: false,
        };
        header.refuse_oversized()?;
        // No URL changes a field.
        header.setup.sets.clear();

        Ok(Replay {
            header,
            commands,
            checksums: Vec::new(),
        })
    }
}

/// Writes and reads the text that follows `#ghost=`.
pub struct UrlGhost;

impl UrlGhost {
    /// A replay as text for a URL. It is `None` if that takes more than `room` letters, or if the replay
    /// was not played on this data.
    pub fn encode(replay: &Replay, room: usize, library: &Library) -> Result<Option<String>> {
        let Replay {
            header, commands, ..
        } = replay;
        if commands.ticks() > MOST_TICKS {
            return Ok(None);
        }
        let Some(content) = fingerprint_if_todays(replay, library) else {
            return Ok(None);
        };

        let summary = Summary {
            setup: header.setup.clone(),
            ticks: commands.ticks(),
            seating: commands.seating().clone(),
            last_checksum: header.last_checksum,
            content,
        };
        let mut deflated = DeflateEncoder::new(Vec::new(), Compression::best());
        deflated.write_all(&serde_json::to_vec(&summary)?)?;
        let deflated = deflated.finish()?;
        let Ok(length) = u16::try_from(deflated.len()) else {
            return Ok(None);
        };

        let mut bytes = vec![VERSION];
        bytes.extend(length.to_le_bytes());
        bytes.extend(deflated);
        bytes.extend(packing::pack(&commands.by_seat(0..commands.ticks())));
        bytes.extend(crc(&bytes[1..]));
        let text = BASE64_URL_SAFE_NO_PAD.encode(bytes);
        if text.len() > room.min(MOST_LETTERS) {
            return Ok(None);
        }
        Ok(Some(text))
    }

    /// The replay that such a text holds, with this data's recipe.
    pub fn decode(text: &str, library: &Library) -> Result<Replay> {
        ensure!(
            text.len() <= MOST_LETTERS,
            "it is longer than the {MOST_LETTERS} letters allowed"
        );
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).ok().context(DAMAGED)?;
        let (&version, body) = bytes.split_first().context(DAMAGED)?;
        ensure!(
            version <= VERSION,
            "it is from a newer version of the game (link format {version})"
        );
        if version < FIRST_PACKED_VERSION {
            let reader: &OldGhostReader = library.registry.one()?;
            return (reader.read)(version, body, library);
        }

        let (summary, commands) = read_body(body)?;
        let fingerprint = summary.content;
        let ghost = summary.into_replay(commands)?;
        let today = Run::new(library, &ghost.header.setup)?.recipe();
        let is_same_data = today.fingerprint() == fingerprint;
        let ghost = ghost.with_recipe(today);
        // The data may differ in nothing that this run met, as when a release has added a field.
        if !is_same_data {
            Self::play_through(&ghost, library)?;
        }
        Ok(ghost)
    }

    /// Fails unless a ghost, on the recipe that it has been given, ends as it did when it was played.
    pub fn play_through(ghost: &Replay, library: &Library) -> Result<()> {
        let (mut run, playback) = ghost.clone().open(library)?;
        let has_ended_alike = playback.finish(&mut run).is_ok();
        ensure!(
            has_ended_alike,
            "it was played on another version of the game"
        );
        Ok(())
    }
}

/// The fingerprint of the data, if the replay was played on it.
fn fingerprint_if_todays(replay: &Replay, library: &Library) -> Option<u32> {
    let today = Run::new(library, &replay.header.setup).ok()?.fingerprint();
    if replay.header.recipe.fingerprint() == today {
        return Some(today);
    }
    // Opening a replay of an earlier release gives it the fields that have been added since.
    let (run, _) = replay.clone().open(library).ok()?;
    (run.fingerprint() == today).then_some(today)
}

fn crc(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// Reads what follows the version: the summary's length, the summary, the commands, and a CRC of those.
fn read_body(body: &[u8]) -> Result<(Summary, Vec<Command>)> {
    let (body, sum) = body.split_last_chunk().context(DAMAGED)?;
    ensure!(*sum == crc(body), DAMAGED);
    let (length, rest) = body.split_first_chunk().context(DAMAGED)?;
    let length = usize::from(u16::from_le_bytes(*length));
    let (deflated, packed) = rest.split_at_checked(length).context(DAMAGED)?;

    let mut json = Vec::new();
    let mut inflated = DeflateDecoder::new(deflated).take(MOST_HEADER_BYTES as u64);
    inflated.read_to_end(&mut json).ok().context(DAMAGED)?;
    let summary = Summary::parse(&json)?;
    let commands = packing::unpack(packed, summary.seating.count(0..summary.ticks));
    Ok((summary, commands))
}
