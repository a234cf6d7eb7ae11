//! Turns any of the engine's kinds of pixel into eight bits each of red, green, blue and alpha,
//! which is the one kind that every graphics card and browser draws alike.
//!
//! Our own importer makes only plain pixels. The other kinds come from DDS files, and from
//! textures that the editor has stored inside a scene.

use fyrox::resource::texture::{Texture, TexturePixelKind};
use half::f16;
use image::RgbaImage;

type Pixel = [u8; 4];

/// How the pixels of one kind lie in memory.
enum Layout {
    /// One pixel after another. One channel is grey, and two are grey and alpha.
    Plain { channels: usize, depth: Depth },
    /// The same, with blue first and red third.
    BlueFirst { channels: usize },
    /// Squares of four by four pixels, each packed into this many bytes.
    Blocks {
        bytes: usize,
        unpack: fn(&[u8]) -> [Pixel; 16],
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Byte,
    Short,
    Half,
    Float,
}

impl Depth {
    fn bytes(self) -> usize {
        match self {
            Self::Byte => 1,
            Self::Short | Self::Half => 2,
            Self::Float => 4,
        }
    }

    fn to_byte(self, bytes: &[u8]) -> u8 {
        let share = match self {
            Self::Byte => return bytes[0],
            Self::Short => f32::from(u16::from_le_bytes([bytes[0], bytes[1]])) / 65_535.0,
            Self::Half => f16::from_le_bytes([bytes[0], bytes[1]]).to_f32(),
            Self::Float => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        };
        (share * 255.0).round() as u8
    }
}

fn layout(kind: TexturePixelKind) -> Layout {
    use TexturePixelKind::*;
    let plain = |channels, depth| Layout::Plain { channels, depth };
    let blocks = |bytes, unpack| Layout::Blocks { bytes, unpack };
    match kind {
        R8 | Luminance8 => plain(1, Depth::Byte),
        RG8 | LuminanceAlpha8 => plain(2, Depth::Byte),
        RGB8 | SRGB8 => plain(3, Depth::Byte),
        RGBA8 | SRGBA8 => plain(4, Depth::Byte),
        R16 | Luminance16 => plain(1, Depth::Short),
        RG16 | LuminanceAlpha16 => plain(2, Depth::Short),
        RGB16 => plain(3, Depth::Short),
        RGBA16 => plain(4, Depth::Short),
        R16F => plain(1, Depth::Half),
        RGB16F => plain(3, Depth::Half),
        R32F => plain(1, Depth::Float),
        RGB32F => plain(3, Depth::Float),
        RGBA32F => plain(4, Depth::Float),
        BGR8 => Layout::BlueFirst { channels: 3 },
        BGRA8 => Layout::BlueFirst { channels: 4 },
        DXT1RGB | DXT1RGBA => blocks(8, unpack_dxt1),
        DXT3RGBA => blocks(16, unpack_dxt3),
        DXT5RGBA => blocks(16, unpack_dxt5),
        R8RGTC => blocks(8, unpack_grey),
        RG8RGTC => blocks(16, unpack_grey_and_alpha),
    }
}

pub fn has_alpha(kind: TexturePixelKind) -> bool {
    match layout(kind) {
        Layout::Plain { channels, .. } | Layout::BlueFirst { channels } => channels % 2 == 0,
        Layout::Blocks { .. } => {
            !matches!(kind, TexturePixelKind::DXT1RGB | TexturePixelKind::R8RGTC)
        }
    }
}

/// The texture's largest level. There is none if it is no flat picture, or lacks some pixels.
pub fn to_rgba(texture: &Texture) -> Option<RgbaImage> {
    let size = texture.kind().rectangle_size()?;
    let count = (size.x as usize).checked_mul(size.y as usize)?;
    if count == 0 {
        return None;
    }
    let pixels = match layout(texture.pixel_kind()) {
        Layout::Plain { channels, depth } => read_plain(texture.data(), count, channels, depth)?,
        Layout::BlueFirst { channels } => {
            let mut pixels = read_plain(texture.data(), count, channels, Depth::Byte)?;
            for pixel in &mut pixels {
                pixel.swap(0, 2);
            }
            pixels
        }
        Layout::Blocks { bytes, unpack } => {
            let size = [size.x as usize, size.y as usize];
            read_blocks(texture.data(), size, bytes, unpack)?
        }
    };
    RgbaImage::from_raw(size.x, size.y, pixels.into_flattened())
}

fn read_plain(data: &[u8], count: usize, channels: usize, depth: Depth) -> Option<Vec<Pixel>> {
    let pixel_bytes = channels * depth.bytes();
    let data = data.get(..count.checked_mul(pixel_bytes)?)?;
    if channels == 4 && depth == Depth::Byte {
        return Some(data.as_chunks().0.to_vec());
    }
    let read_pixel = |pixel: &[u8]| {
        let channel = |index: usize| depth.to_byte(&pixel[index * depth.bytes()..]);
        match channels {
            1 => [channel(0), channel(0), channel(0), u8::MAX],
            2 => [channel(0), channel(0), channel(0), channel(1)],
            3 => [channel(0), channel(1), channel(2), u8::MAX],
            _ => [channel(0), channel(1), channel(2), channel(3)],
        }
    };
    Some(data.chunks_exact(pixel_bytes).map(read_pixel).collect())
}

fn read_blocks(
    data: &[u8],
    [width, height]: [usize; 2],
    block_bytes: usize,
    unpack: fn(&[u8]) -> [Pixel; 16],
) -> Option<Vec<Pixel>> {
    let blocks_across = width.div_ceil(4);
    let block_count = blocks_across * height.div_ceil(4);
    let data = data.get(..block_count.checked_mul(block_bytes)?)?;

    let mut pixels = vec![Pixel::default(); width * height];
    for (block_index, block) in data.chunks_exact(block_bytes).enumerate() {
        for (index, pixel) in unpack(block).into_iter().enumerate() {
            let x = block_index % blocks_across * 4 + index % 4;
            let y = block_index / blocks_across * 4 + index / 4;
            if x < width && y < height {
                pixels[y * width + x] = pixel;
            }
        }
    }
    Some(pixels)
}

/// Up to eight bytes as one number, the lowest first.
fn bits(bytes: &[u8]) -> u64 {
    let mut number = [0; 8];
    number[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(number)
}

/// The value that lies `step` of `steps` along the way from one to another.
fn between(from: u8, to: u8, step: u64, steps: u64) -> u8 {
    ((u64::from(from) * (steps - step) + u64::from(to) * step + steps / 2) / steps) as u8
}

/// Two colours of sixteen bits, and two bits for each pixel that choose among their mixtures.
fn unpack_colors(block: &[u8], may_be_clear: bool) -> [Pixel; 16] {
    let widen = |color: u64| {
        let red = between(0, u8::MAX, color >> 11, 31);
        let green = between(0, u8::MAX, color >> 5 & 63, 63);
        let blue = between(0, u8::MAX, color & 31, 31);
        [red, green, blue, u8::MAX]
    };
    let first = widen(bits(&block[0..2]));
    let second = widen(bits(&block[2..4]));
    let mixture = |step, steps| -> Pixel {
        std::array::from_fn(|channel| between(first[channel], second[channel], step, steps))
    };
    let palette = if may_be_clear && bits(&block[0..2]) <= bits(&block[2..4]) {
        [first, second, mixture(1, 2), [0; 4]]
    } else {
        [first, second, mixture(1, 3), mixture(2, 3)]
    };
    let choices = bits(&block[4..8]);
    std::array::from_fn(|index| palette[(choices >> (2 * index) & 3) as usize])
}

/// Two levels of one channel, and three bits for each pixel that choose among their mixtures.
fn unpack_levels(block: &[u8]) -> [u8; 16] {
    let first = block[0];
    let second = block[1];
    let choices = bits(&block[2..8]);
    std::array::from_fn(|index| match choices >> (3 * index) & 7 {
        0 => first,
        1 => second,
        choice if first > second => between(first, second, choice - 1, 7),
        6 => 0,
        7 => u8::MAX,
        choice => between(first, second, choice - 1, 5),
    })
}

fn with_alphas(mut pixels: [Pixel; 16], alphas: [u8; 16]) -> [Pixel; 16] {
    for (pixel, alpha) in pixels.iter_mut().zip(alphas) {
        pixel[3] = alpha;
    }
    pixels
}

fn unpack_dxt1(block: &[u8]) -> [Pixel; 16] {
    unpack_colors(block, true)
}

fn unpack_dxt3(block: &[u8]) -> [Pixel; 16] {
    let nibbles = bits(&block[..8]);
    let alphas = std::array::from_fn(|index| (nibbles >> (4 * index) & 15) as u8 * 17);
    with_alphas(unpack_colors(&block[8..], false), alphas)
}

fn unpack_dxt5(block: &[u8]) -> [Pixel; 16] {
    with_alphas(unpack_colors(&block[8..], false), unpack_levels(block))
}

fn unpack_grey(block: &[u8]) -> [Pixel; 16] {
    unpack_levels(block).map(|grey| [grey, grey, grey, u8::MAX])
}

fn unpack_grey_and_alpha(block: &[u8]) -> [Pixel; 16] {
    with_alphas(unpack_grey(block), unpack_levels(&block[8..]))
}
