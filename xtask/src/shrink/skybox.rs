//! Takes the engine's built-in skybox out of the wasm. No game draws it, no cargo feature drops it, and
//! its six pictures are an eighth of the download.

use std::ops::Range;

use anyhow::Result;
use memchr::memmem;

const SIDES: usize = 6;
/// How a PNG file of 512 by 512 pixels begins.
const START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x02\0\0\0\x02\0";
/// How every PNG file ends.
const END: &[u8] = b"IEND\xae\x42\x60\x82";
/// The engine's other pictures of that size are far smaller.
const LEAST_BYTES: usize = 100_000;

/// Each side becomes a picture of one pixel and then zeros, so that nothing else in the file moves.
pub fn blank(wasm: &mut [u8]) -> Result<()> {
    let sides = large_pictures(wasm);
    if sides.len() != SIDES {
        // The skybox cannot be told from the other pictures, so they all stay.
        return Ok(());
    }
    let pixel = one_pixel_png()?;
    for side in sides {
        let bytes = &mut wasm[side];
        bytes.fill(0);
        bytes[..pixel.len()].copy_from_slice(&pixel);
    }
    Ok(())
}

fn large_pictures(wasm: &[u8]) -> Vec<Range<usize>> {
    let mut pictures = Vec::new();
    for start in memmem::find_iter(wasm, START) {
        if let Some(length) = memmem::find(&wasm[start..], END)
            && length >= LEAST_BYTES
        {
            pictures.push(start..start + length + END.len());
        }
    }
    pictures
}

fn one_pixel_png() -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&[0; 3])?;
    Ok(file)
}
