//! A text as a QR code, for an Image to show.
//!
//! The picture has one texel for each pixel of its widget, and each of the code's squares a whole number of
//! them. So it is sharp at any scale. What is left over widens the white margin, which a scanner needs.

use fyrox::{
    asset::untyped::ResourceKind,
    resource::texture::{
        Texture, TextureKind, TextureMagnificationFilter, TextureMinificationFilter,
        TexturePixelKind,
    },
};
use qrcode::{EcLevel, QrCode};

use crate::prelude::*;

/// The least width of the margin, in the code's squares.
const QUIET_ZONE: usize = 4;
/// A larger widget stretches a picture of this many pixels a side.
const LARGEST_SIDE: usize = 2048;

/// Keeps the last picture that it has drawn.
#[derive(Default)]
pub struct QrPicture {
    text: String,
    side: usize,
    picture: Option<TextureResource>,
}

impl QrPicture {
    /// The code of `text`, `side` pixels wide. A text that is too long for any code has none.
    pub fn of(&mut self, text: &str, side: f32) -> &Option<TextureResource> {
        let side = (side.round() as usize).min(LARGEST_SIDE);
        if self.text != text || self.side != side {
            self.text = text.into();
            self.side = side;
            self.picture = draw(text, side);
        }
        &self.picture
    }
}

fn draw(text: &str, side: usize) -> Option<TextureResource> {
    // A screen is never torn or smudged, so the least correction will do, and gives the largest squares.
    let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
    let squares = code.width();
    let side = side.max(squares + 2 * QUIET_ZONE);
    let square = side / (squares + 2 * QUIET_ZONE);
    let margin = (side - squares * square) / 2;

    let mut pixels = vec![u8::MAX; side * side * 4];
    for y in 0..squares * square {
        for x in 0..squares * square {
            if code[(x / square, y / square)] == qrcode::Color::Dark {
                let start = ((margin + y) * side + margin + x) * 4;
                pixels[start..start + 3].fill(0);
            }
        }
    }

    let shape = TextureKind::Rectangle {
        width: side as u32,
        height: side as u32,
    };
    let mut picture = Texture::from_bytes(shape, TexturePixelKind::RGBA8, pixels)?;
    picture.set_minification_filter(TextureMinificationFilter::Nearest);
    picture.set_magnification_filter(TextureMagnificationFilter::Nearest);
    let id = Uuid::new_v4();
    Some(TextureResource::new_ok(id, ResourceKind::Embedded, picture))
}
