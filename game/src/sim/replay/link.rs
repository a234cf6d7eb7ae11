//! A replay that is short enough for a link. It leaves out the content, and so plays only on the same.

use std::io::Write;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use super::{Conversions, DAMAGED, Header, Replay, read_ticks, take, write_ticks};
use crate::{
    prelude::*,
    sim::{Run, Setup, recipe::Recipe},
};

const VERSION: u8 = 1;
/// Chat programs and mail cut longer links.
const MOST_LETTERS: usize = 8000;
/// An hour.
const MOST_TICKS: usize = 60 * 60 * 60;

#[derive(Serialize, Deserialize)]
struct Summary {
    setup: Setup,
    ticks: usize,
    last_checksum: u64,
    /// The recipe's fingerprint. Earlier releases have a CRC of all of it here.
    content: u32,
}

pub struct LinkedReplay;

impl LinkedReplay {
    /// `None` if it is too long, or was not played on this data.
    pub fn encode(
        Replay {
            header, commands, ..
        }: &Replay,
        library: &Library,
    ) -> Result<Option<String>> {
        let is_of_this_data = || {
            Run::new(library, &header.setup)
                .is_ok_and(|run| run.recipe().fingerprint() == header.recipe.fingerprint())
        };
        if commands.len() > MOST_TICKS || !is_of_this_data() {
            return Ok(None);
        }
        let (ticks, last_checksum, content) = (
            commands.len(),
            header.last_checksum,
            header.recipe.fingerprint(),
        );
        let summary = serde_json::to_vec(&Summary {
            setup: header.setup.clone(),
            ticks,
            last_checksum,
            content,
        })?;
        let mut body = GzEncoder::new(vec![VERSION], Compression::best());
        body.write_all(&u16::try_from(summary.len())?.to_le_bytes())?;
        body.write_all(&summary)?;
        write_ticks(&mut body, commands, &[])?;
        Ok(Some(BASE64_URL_SAFE_NO_PAD.encode(body.finish()?))
            .filter(|text| text.len() <= MOST_LETTERS))
    }

    pub fn decode(text: &str, library: &Library) -> Result<Replay> {
        ensure!(
            text.len() <= MOST_LETTERS,
            "it is longer than the {MOST_LETTERS} letters allowed"
        );
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).ok().context(DAMAGED)?;
        let (version, packed) = bytes.split_first().context(DAMAGED)?;
        ensure!(
            *version <= VERSION,
            "it is from a newer version of the game (link format {version})"
        );
        let mut body = GzDecoder::new(packed);
        let length = u16::from_le_bytes(take(&mut body, 2)?[..].try_into()?);
        let Summary {
            setup,
            ticks,
            last_checksum,
            content,
        } = serde_json::from_slice(&take(&mut body, length.into())?)
            .ok()
            .context(DAMAGED)?;
        ensure!(
            ticks <= MOST_TICKS,
            "it is longer than the hour that a link may hold"
        );
        let mut header = Header {
            setup,
            recipe: Recipe::default(),
            ticks,
            last_checksum,
            slowed: false,
        };
        header.refuse_oversized()?;
        let (commands, checksums) = read_ticks(body, ticks, 0)?;
        // No link changes a field.
        header.setup.sets.clear();
        let today = Run::new(library, &header.setup).map(|run| run.recipe());
        let ghost = Replay {
            header,
            commands,
            checksums,
        };
        match today {
            Ok(recipe) if recipe.fingerprint() == content => Ok(ghost.with_recipe(recipe)),
            _ => {
                let conversions: &Conversions = library.registry.one()?;
                (conversions.link_ghost)(library, ghost, content)
            }
        }
    }
}
