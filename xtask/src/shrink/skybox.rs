//! Takes the engine's built-in skybox out of the wasm. No game draws it, no cargo feature drops it, and
//! its six pictures are an eighth of the download.

use anyhow::{Result, ensure};

const SIDES: usize = 6;
/// How a PNG file of 512 by 512 pixels begins, and how every one ends.
const START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x02\0\0\0\x02\0";
const END: &[u8] = b"IEND\xae\x42\x60\x82";
/// The engine's other pictures of that size are far smaller.
const LEAST_BYTES: usize = 100_000;

/// Each side becomes one pixel and then zeros, so that nothing else in the file moves.
pub fn blank(wasm: &mut [u8]) -> Result<()> {
    let mut pixel = Vec::new();
    let mut encoder = png::Encoder::new(&mut pixel, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&[0; 3])?;

    let pictures = memchr::memmem::find_iter(wasm, START).filter_map(|start| {
        Some(start..start + memchr::memmem::find(&wasm[start..], END)? + END.len())
    });
    let sides: Vec<_> = pictures
        .filter(|picture| picture.len() >= LEAST_BYTES)
        .collect();
    ensure!(
        sides.len() == SIDES,
        "the wasm has {} large pictures, and a skybox has {SIDES}",
        sides.len()
    );
    for side in sides {
        wasm[side.clone()].fill(0);
        wasm[side][..pixel.len()].copy_from_slice(&pixel);
    }
    Ok(())
}
