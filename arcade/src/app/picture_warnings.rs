//! Finds the pictures that load, but are not drawn as the designer's other programs show them.

use std::{io::Cursor, path::Path};

use fyrox::{
    asset::options::try_get_import_settings, core::futures::executor::block_on,
    resource::texture::TextureImportOptions,
};
use image::{ImageDecoder, ImageReader, metadata::Orientation};

use super::cover::icon_path;
use crate::{
    assets::{
        Fault,
        faults::{DAMAGED, MISSING},
        import::{integrity, picture},
    },
    prelude::*,
};

const TURNED: &str =
    "it is drawn without the turn that a camera noted in it; turn it, and save it as PNG";
const UNREADABLE_SETTINGS: &str =
    "the file is damaged, so the usual settings apply; set them again in the Asset Browser";

/// The warnings on the icon, and on the pictures among these files.
pub fn all(library: &Library, paths: &[&str]) -> Vec<Fault> {
    let mut warnings = Vec::new();
    for path in paths.iter().filter(|path| integrity::is_picture(path)) {
        let bytes = library.io.files.get(path).unwrap_or_default();
        if is_cut_jpeg(bytes) {
            let problem = format!("it is cut short, and the rest is drawn grey; {DAMAGED}");
            warnings.push(Fault::new(path, "", problem));
        }
        // A model's pictures are not among the loaded files. Modelling programs ignore their turn too.
        if library.is_loaded(path) && is_turned(bytes) {
            warnings.push(Fault::new(path, "", TURNED));
        }

        let settings = format!("{path}.options");
        if library.io.files.has(&settings) && !has_readable_settings(library, path) {
            warnings.push(Fault::new(&settings, "", UNREADABLE_SETTINGS));
        }
    }

    let icon = icon_path(library);
    // A pack plays under the arcade's icon.
    if library.pack.is_none()
        && let Err(error) = try_icon(library, &icon)
    {
        warnings.push(Fault::of_file(&icon, &error.to_string()));
    }
    warnings
}

/// A JPEG file is a run of segments, then its pixels, then a mark of its end.
fn is_cut_jpeg(bytes: &[u8]) -> bool {
    const START: [u8; 2] = [0xff, 0xd8];
    const PIXELS: u8 = 0xda;
    const END: [u8; 2] = [0xff, 0xd9];

    let Some(mut rest) = bytes.strip_prefix(&START) else {
        return false;
    };
    // A segment may hold a thumbnail, which has an end of its own.
    while let [0xff, kind, high, low, ..] = *rest
        && kind != PIXELS
    {
        let length = usize::from(u16::from_be_bytes([high, low]));
        let Some(next) = rest.get(2 + length..) else {
            break;
        };
        rest = next;
    }
    !rest.windows(2).any(|mark| mark == END)
}

fn is_turned(bytes: &[u8]) -> bool {
    let orientation = || {
        let reader = ImageReader::new(Cursor::new(bytes));
        let mut decoder = reader.with_guessed_format()?.into_decoder()?;
        decoder.orientation()
    };
    orientation().is_ok_and(|turn| turn != Orientation::NoTransforms)
}

fn has_readable_settings(library: &Library, picture: &str) -> bool {
    let reading = try_get_import_settings::<TextureImportOptions>(Path::new(picture), &*library.io);
    block_on(reading).is_some()
}

fn try_icon(library: &Library, path: &str) -> Result<()> {
    ensure!(library.io.files.has(path), MISSING);
    picture::decode(library.io.files.read(path)?, "png", Default::default())?;
    Ok(())
}
