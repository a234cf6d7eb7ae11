//! Quick looks at a file's header, before a decoder is trusted with it. Decoders take a file that
//! is cut short for a shorter one, and set memory aside for any size that it claims.

use std::io::Cursor;

use image::{ImageError, ImageFormat, ImageReader};

use super::formats;
use crate::{
    assets::{faults::DAMAGED, files::extension},
    engine::*,
};

pub const PICTURE_ENDINGS: [&str; 9] = [
    "png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "tga", "dds",
];
pub const MODEL_ENDINGS: [&str; 3] = ["gltf", "glb", "fbx"];
pub const SOUND_ENDINGS: [&str; 4] = ["wav", "ogg", "mp3", "flac"];
const FONT_ENDINGS: [&str; 2] = ["ttf", "otf"];

const LARGEST_PICTURE: u32 = 8192;
const LARGEST_SOUND_OR_FONT_BYTES: usize = 64 << 20;

pub fn is_picture(path: &str) -> bool {
    PICTURE_ENDINGS.contains(&extension(path).as_str())
}

/// Refuses a picture, sound or font that is cut short, of another format, or past a limit.
pub fn check(path: &str, bytes: &[u8]) -> Result<()> {
    let ending = extension(path);
    if is_picture(path) {
        picture_size(bytes, &ending)?;
        return Ok(());
    }
    let is_font = FONT_ENDINGS.contains(&ending.as_str());
    if !is_font && !SOUND_ENDINGS.contains(&ending.as_str()) {
        return Ok(());
    }

    if let Some(advice) = formats::advice_by_content(bytes) {
        bail!(advice);
    }
    ensure!(
        bytes.len() <= LARGEST_SOUND_OR_FONT_BYTES,
        "it is larger than 64 MiB; shorten it"
    );
    let is_whole = if is_font {
        is_whole_font(bytes)
    } else if bytes.starts_with(b"RIFF") {
        is_whole_wav(bytes)
    } else if bytes.starts_with(b"OggS") {
        is_whole_ogg(bytes)
    } else {
        // Other sounds are judged as they are decoded.
        Some(true)
    };
    ensure!(
        is_whole == Some(true),
        "the file is damaged: it is cut short, or of another kind; {DAMAGED}"
    );
    Ok(())
}

/// A picture's width and height, from its header alone. `extension` matters only for a TGA file,
/// whose content does not tell its format.
pub fn picture_size(bytes: &[u8], extension: &str) -> Result<[u32; 2]> {
    if let Some(advice) = formats::advice_by_content(bytes) {
        bail!(advice);
    }
    let [width, height] = claimed_size(bytes, extension).map_err(picture_fault)?;
    ensure!(
        width.min(height) > 0,
        "the picture is damaged: it has no pixels; {DAMAGED}"
    );
    ensure!(
        width.max(height) <= LARGEST_PICTURE,
        "the picture is {width}×{height}, and the limit is {LARGEST_PICTURE} a side; scale it down"
    );
    Ok([width, height])
}

/// Tells a whole picture of a rare kind, such as a TIFF with a palette, from a damaged one.
pub(super) fn picture_fault(error: anyhow::Error) -> anyhow::Error {
    if let Some(ImageError::Unsupported(_)) = error.downcast_ref() {
        return anyhow!(
            "it is a kind of picture that the games cannot read; save it as PNG or JPEG"
        );
    }
    anyhow!("the picture is damaged: {error}; {DAMAGED}")
}

fn claimed_size(bytes: &[u8], extension: &str) -> Result<[u32; 2]> {
    if bytes.starts_with(b"DDS ") {
        let height = four_bytes(bytes, 12).context("it is cut short")?;
        let width = four_bytes(bytes, 16).context("it is cut short")?;
        return Ok([u32::from_le_bytes(width), u32::from_le_bytes(height)]);
    }
    let mut reader = ImageReader::new(Cursor::new(bytes));
    if let Some(format) = ImageFormat::from_extension(extension) {
        reader.set_format(format);
    }
    let (width, height) = reader.with_guessed_format()?.into_dimensions()?;
    Ok([width, height])
}

fn four_bytes(bytes: &[u8], offset: usize) -> Option<[u8; 4]> {
    bytes.get(offset..)?.first_chunk().copied()
}

fn is_whole_wav(bytes: &[u8]) -> Option<bool> {
    let length = u32::from_le_bytes(four_bytes(bytes, 4)?);
    // A program that wrote it to a pipe could not go back to fill in the length.
    let is_length_unknown = length >= 0x7fff_0000;
    Some(is_length_unknown || length as usize <= bytes.len() - 7)
}

pub(super) fn last_ogg_page(bytes: &[u8]) -> Option<&[u8]> {
    let start = bytes.windows(5).rposition(|mark| mark == b"OggS\0")?;
    Some(&bytes[start..])
}

/// An Ogg file is a run of pages, and its last page says that it ends the stream.
fn is_whole_ogg(bytes: &[u8]) -> Option<bool> {
    const ENDS_STREAM: u8 = 4;
    const HEADER_BYTES: usize = 27;

    let page = last_ogg_page(bytes)?;
    let segment_count = usize::from(*page.get(HEADER_BYTES - 1)?);
    let segments = page.get(HEADER_BYTES..HEADER_BYTES + segment_count)?;
    let body_bytes: usize = segments.iter().copied().map(usize::from).sum();
    Some(page[5] & ENDS_STREAM != 0 && page.len() >= HEADER_BYTES + segment_count + body_bytes)
}

/// A font begins with a list of its tables, each with its place and length.
fn is_whole_font(bytes: &[u8]) -> Option<bool> {
    let number_at = |offset| Some(u64::from(u32::from_be_bytes(four_bytes(bytes, offset)?)));
    let table_count = (number_at(4)? >> 16) as usize;
    for table in 0..table_count {
        let start = number_at(20 + 16 * table)?;
        let length = number_at(24 + 16 * table)?;
        if start + length > bytes.len() as u64 {
            return Some(false);
        }
    }
    Some(true)
}
