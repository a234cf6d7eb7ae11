//! Knows the common formats that the games cannot read, so that a message can name the format and
//! say what to save the file as. A file is known by its first bytes where they tell, since a
//! download often has the wrong ending, and otherwise by its ending.

use crate::assets::files::extension;

const AS_PICTURE: &str = "save it as PNG or JPEG";
const AS_SOUND: &str = "save it as Ogg Vorbis, WAV, FLAC or MP3";
const AS_MODEL: &str = "export it as glTF";
const AS_FONT: &str = "convert it to TTF or OTF";

struct Format {
    name: &'static str,
    endings: &'static [&'static str],
    /// Bytes that every such file has, and how far into the file they are.
    mark: Option<(usize, &'static [u8])>,
    cure: &'static str,
}

impl Format {
    const fn new(name: &'static str, endings: &'static [&'static str], cure: &'static str) -> Self {
        Self {
            name,
            endings,
            mark: None,
            cure,
        }
    }

    const fn marked(mut self, offset: usize, mark: &'static [u8]) -> Self {
        self.mark = Some((offset, mark));
        self
    }

    fn is_marked_in(&self, bytes: &[u8]) -> bool {
        let Some((offset, mark)) = self.mark else {
            return false;
        };
        bytes.get(offset..offset + mark.len()) == Some(mark)
    }

    fn advice(&self) -> String {
        format!(
            "it is {}, which the games cannot read; {}",
            self.name, self.cure
        )
    }
}

const UNREADABLE: &[Format] = &[
    Format::new("a WebP picture", &["webp"], AS_PICTURE).marked(8, b"WEBP"),
    Format::new("an AVIF picture", &["avif"], AS_PICTURE).marked(4, b"ftypavif"),
    Format::new("a HEIC picture", &["heic", "heif"], AS_PICTURE).marked(4, b"ftypheic"),
    Format::new("a JPEG XL picture", &["jxl"], AS_PICTURE).marked(4, b"JXL "),
    Format::new("a KTX picture", &["ktx", "ktx2"], AS_PICTURE).marked(0, b"\xabKTX"),
    Format::new("an OpenEXR picture", &["exr"], AS_PICTURE).marked(0, b"v/1\x01"),
    Format::new("a Radiance HDR picture", &["hdr"], AS_PICTURE).marked(0, b"#?RADIANCE"),
    Format::new("a Photoshop document", &["psd"], AS_PICTURE).marked(0, b"8BPS"),
    Format::new("a GIMP document", &["xcf"], AS_PICTURE).marked(0, b"gimp xcf"),
    Format::new("a Krita document", &["kra"], AS_PICTURE),
    Format::new("an Aseprite document", &["ase", "aseprite"], AS_PICTURE),
    Format::new("an SVG drawing", &["svg"], AS_PICTURE).marked(0, b"<svg"),
    Format::new(
        "a JPEG picture with a rare ending",
        &["jfif", "jpe"],
        "end its name in .jpg",
    ),
    Format::new(
        "Ogg sound with a rare ending",
        &["oga"],
        "end its name in .ogg",
    ),
    Format::new("Opus sound", &["opus"], AS_SOUND).marked(28, b"OpusHead"),
    Format::new("AAC sound", &["m4a", "aac"], AS_SOUND).marked(4, b"ftypM4A"),
    Format::new("AIFF sound", &["aif", "aiff"], AS_SOUND).marked(8, b"AIFF"),
    Format::new("WMA sound", &["wma"], AS_SOUND),
    Format::new("a MIDI score", &["mid", "midi"], AS_SOUND).marked(0, b"MThd"),
    Format::new("a Blender document", &["blend"], AS_MODEL).marked(0, b"BLENDER"),
    Format::new("an OBJ model", &["obj", "mtl"], AS_MODEL),
    Format::new("a Collada model", &["dae"], AS_MODEL),
    Format::new("an STL model", &["stl"], AS_MODEL),
    Format::new("a PLY model", &["ply"], AS_MODEL),
    Format::new("a USD model", &["usd", "usda", "usdc", "usdz"], AS_MODEL),
    Format::new("a MagicaVoxel model", &["vox"], AS_MODEL),
    Format::new("a WOFF font", &["woff", "woff2"], AS_FONT).marked(0, b"wOF"),
];

/// What to tell a designer of a file that is in a format which the games cannot read.
pub fn advice(path: &str, bytes: &[u8]) -> Option<String> {
    let ending = extension(path);
    let by_ending = UNREADABLE
        .iter()
        .find(|format| format.endings.contains(&ending.as_str()));
    advice_by_content(bytes).or(by_ending.map(Format::advice))
}

/// The same, whatever the file is called.
pub fn advice_by_content(bytes: &[u8]) -> Option<String> {
    UNREADABLE
        .iter()
        .find(|format| format.is_marked_in(bytes))
        .map(Format::advice)
}
