//! Quick looks at a file's header. Decoders take a file that is cut short for a shorter one, and
//! set memory aside for any size that it claims.

use std::io::Cursor;

use crate::{
    assets::{faults::DAMAGED, files::extension},
    engine::*,
};

const LARGEST_PICTURE: u32 = 8192;
const LARGEST_SOUND_BYTES: usize = 64 << 20;

pub fn check(path: &str, bytes: &[u8]) -> Result<()> {
    let kind = extension(path);
    let is_whole = match kind.as_str() {
        "wav" => is_whole_wav(bytes),
        "ogg" => is_whole_ogg(bytes),
        "ttf" | "otf" => is_whole_font(bytes),
        "png" | "jpg" | "jpeg" | "gif" | "bmp" | "tif" | "tiff" | "tga" => {
            return check_picture(bytes, &kind);
        }
        _ => return Ok(()),
    };
    ensure!(
        is_whole == Some(true),
        "the file is damaged: it is cut short, or of another kind; {DAMAGED}"
    );
    ensure!(
        bytes.len() <= LARGEST_SOUND_BYTES,
        "it is larger than 64 MiB; shorten it"
    );
    Ok(())
}

pub fn check_picture(bytes: &[u8], extension: &str) -> Result<()> {
    let mut reader = image::ImageReader::new(Cursor::new(bytes));
    image::ImageFormat::from_extension(extension).inspect(|format| reader.set_format(*format));
    let size = reader.with_guessed_format()?.into_dimensions();
    let (width, height) =
        size.map_err(|error| anyhow!("the picture is damaged: {error}; {DAMAGED}"))?;
    ensure!(
        width.max(height) <= LARGEST_PICTURE,
        "the picture is {width}×{height}, and the limit is {LARGEST_PICTURE} a side; scale it down"
    );
    Ok(())
}

fn four(bytes: &[u8], at: usize) -> Option<[u8; 4]> {
    bytes.get(at..)?.first_chunk().copied()
}

/// A program that wrote it to a pipe could not go back to fill in the length.
fn is_whole_wav(bytes: &[u8]) -> Option<bool> {
    let length = u32::from_le_bytes(four(bytes, 4)?);
    Some(length >= 0x7fff_0000 || length as usize <= bytes.len() - 7)
}

fn is_whole_ogg(bytes: &[u8]) -> Option<bool> {
    const ENDS_STREAM: u8 = 4;
    let page = &bytes[bytes.windows(5).rposition(|mark| mark == b"OggS\0")?..];
    let lengths = page.get(27..27 + usize::from(*page.get(26)?))?;
    let body: usize = lengths.iter().copied().map(usize::from).sum();
    Some(page[5] & ENDS_STREAM != 0 && page.len() >= 27 + lengths.len() + body)
}

fn is_whole_font(bytes: &[u8]) -> Option<bool> {
    let number = |at| Some(u64::from(u32::from_be_bytes(four(bytes, at)?)));
    let end_of =
        |table: u64| Some(number(20 + 16 * table as usize)? + number(24 + 16 * table as usize)?);
    (0..number(4)? >> 16).try_fold(true, |so_far, table| {
        Some(so_far && end_of(table)? <= bytes.len() as u64)
    })
}
