//! The one way by which a picture reaches the graphics card, for scenes and widgets alike.
//!
//! Browsers and phones lack most kinds of pixel and some ways of wrapping, and each device has a
//! largest size. So every picture goes up as eight-bit RGBA, halved until it fits, with smaller
//! levels that we make ourselves. The desktop, the browser and the editor then draw the same.

use std::{collections::hash_map::Entry, sync::Arc};

use fyrox::{
    core::sparse::AtomicIndex,
    fxhash::FxHashMap,
    graphics::{
        error::FrameworkError,
        gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind},
        sampler::{GpuSampler, GpuSamplerDescriptor, WrapMode},
        server::GraphicsServer,
    },
    renderer::cache::texture::{convert_magnification_filter, convert_minification_filter},
    resource::texture::{PURE_COLOR, Texture, TextureWrapMode},
};
use glow::HasContext;
use image::{Rgba, RgbaImage};

use super::offscreen::gl;
use crate::{assets::import::pixels, prelude::*};

/// A picture stays on the card for this many frames after its last use.
const KEPT_FRAMES: u32 = 1200;
/// What WebGL2 promises of every device.
const LEAST_LARGEST_SIDE: u32 = 2048;

/// What a shader needs to read a picture.
pub type Bound = (GpuTexture, GpuSampler);

struct Uploaded {
    texture: GpuTexture,
    /// The engine makes one of these for each loading of a picture, so a reload shows by it.
    loading: Arc<AtomicIndex>,
    edits: u64,
    has_levels: bool,
    unused_frames: u32,
}

impl Uploaded {
    fn is_of(&self, texture: &Texture) -> bool {
        Arc::ptr_eq(&self.loading, &texture.cache_index)
            && self.edits == texture.modifications_count()
            && self.has_levels == texture.minification_filter().is_using_mip_mapping()
    }
}

#[derive(Default)]
pub struct UploadedPictures {
    /// By the resource's key.
    uploaded: FxHashMap<u64, Uploaded>,
    /// By their two filters and two wrap modes.
    samplers: FxHashMap<[u8; 4], GpuSampler>,
}

impl UploadedPictures {
    /// Plain white stands in for no picture, and for one that is not loaded.
    pub fn get(
        &mut self,
        picture: Option<&TextureResource>,
        server: &dyn GraphicsServer,
    ) -> Result<Bound, FrameworkError> {
        let picture = picture.filter(|picture| picture.is_ok());
        let picture = picture.unwrap_or(&PURE_COLOR.resource);
        let key = picture.key();
        let texture = picture.data_ref();

        let uploaded = match self.uploaded.entry(key) {
            Entry::Occupied(known) if known.get().is_of(&texture) => known.into_mut(),
            entry => entry.insert_entry(upload(&texture, server)?).into_mut(),
        };
        uploaded.unused_frames = 0;
        let uploaded = uploaded.texture.clone();
        Ok((uploaded, self.sampler(&texture, server)?))
    }

    /// Call once a frame.
    pub fn forget_unused(&mut self) {
        self.uploaded.retain(|_, uploaded| {
            uploaded.unused_frames += 1;
            uploaded.unused_frames < KEPT_FRAMES
        });
    }

    /// The sampler for a texture's filters and wrap modes. It is never anisotropic, which is very slow
    /// on a software renderer.
    fn sampler(
        &mut self,
        texture: &Texture,
        server: &dyn GraphicsServer,
    ) -> Result<GpuSampler, FrameworkError> {
        let wanted = GpuSamplerDescriptor {
            min_filter: convert_minification_filter(texture.minification_filter()),
            mag_filter: convert_magnification_filter(texture.magnification_filter()),
            s_wrap_mode: wrap_mode(texture.s_wrap_mode()),
            t_wrap_mode: wrap_mode(texture.t_wrap_mode()),
            anisotropy: 1.0,
            ..Default::default()
        };
        let key = [
            wanted.min_filter as u8,
            wanted.mag_filter as u8,
            wanted.s_wrap_mode as u8,
            wanted.t_wrap_mode as u8,
        ];
        let sampler = match self.samplers.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(vacant) => vacant.insert(server.create_sampler(wanted)?),
        };
        Ok(sampler.clone())
    }
}

/// The nearest of the three that a browser has.
fn wrap_mode(mode: TextureWrapMode) -> WrapMode {
    match mode {
        TextureWrapMode::Repeat => WrapMode::Repeat,
        TextureWrapMode::MirroredRepeat => WrapMode::MirroredRepeat,
        TextureWrapMode::ClampToEdge
        | TextureWrapMode::ClampToBorder
        | TextureWrapMode::MirrorClampToEdge => WrapMode::ClampToEdge,
    }
}

fn upload(texture: &Texture, server: &dyn GraphicsServer) -> Result<Uploaded, FrameworkError> {
    let has_levels = texture.minification_filter().is_using_mip_mapping();
    let levels = MipLevels::of(texture, largest_side(server), has_levels);
    let uploaded = server.create_texture(GpuTextureDescriptor {
        name: "Picture",
        kind: GpuTextureKind::Rectangle {
            width: levels.width as usize,
            height: levels.height as usize,
        },
        pixel_kind: PixelKind::RGBA8,
        mip_count: levels.count,
        data: Some(&levels.bytes),
        base_level: 0,
        max_level: levels.count - 1,
    })?;
    Ok(Uploaded {
        texture: uploaded,
        loading: texture.cache_index.clone(),
        edits: texture.modifications_count(),
        has_levels,
        unused_frames: 0,
    })
}

fn largest_side(server: &dyn GraphicsServer) -> u32 {
    // SAFETY: the context is current on this thread, and this only reads a number from it.
    let side = gl(server).map_or(0, |gl| unsafe {
        gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE)
    });
    LEAST_LARGEST_SIDE.max(side.unsigned_abs())
}

/// A picture as it goes to the card.
pub struct MipLevels {
    /// The width of the first level. Each further one is half as wide and as high.
    pub width: u32,
    pub height: u32,
    pub count: usize,
    /// Each level's pixels in turn.
    pub bytes: Vec<u8>,
}

impl MipLevels {
    pub fn of(texture: &Texture, largest_side: u32, has_levels: bool) -> Self {
        let white = || RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4]));
        let mut picture = pixels::to_rgba(texture).unwrap_or_else(white);
        while picture.width().max(picture.height()) > largest_side {
            picture = halved(&picture);
        }

        let mut smaller: Vec<RgbaImage> = Vec::new();
        loop {
            let last = smaller.last().unwrap_or(&picture);
            // The engine stops at the level where the shorter side is one pixel.
            if !has_levels || last.width().min(last.height()) == 1 {
                break;
            }
            smaller.push(halved(last));
        }

        let (width, height) = picture.dimensions();
        let mut bytes = picture.into_raw();
        bytes.reserve_exact(smaller.iter().map(|level| level.len()).sum());
        for level in &smaller {
            bytes.extend_from_slice(level);
        }
        Self {
            width,
            height,
            count: 1 + smaller.len(),
            bytes,
        }
    }
}

/// Each pixel is the mean of four. Their colours count by their alpha, so that the unseen colour of
/// a clear pixel does not darken an edge.
fn halved(picture: &RgbaImage) -> RgbaImage {
    let (width, height) = picture.dimensions();
    RgbaImage::from_fn((width / 2).max(1), (height / 2).max(1), |x, y| {
        let mut color = [0; 3];
        let mut alpha = 0;
        for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let source_x = (2 * x + across).min(width - 1);
            let source_y = (2 * y + down).min(height - 1);
            let pixel = picture.get_pixel(source_x, source_y).0.map(u32::from);
            alpha += pixel[3];
            for (sum, channel) in color.iter_mut().zip(pixel) {
                // One more, so that four clear pixels keep their colour too.
                *sum += channel * (pixel[3] + 1);
            }
        }
        let weight = alpha + 4;
        let [red, green, blue] = color.map(|sum| ((sum + weight / 2) / weight) as u8);
        Rgba([red, green, blue, ((alpha + 2) / 4) as u8])
    })
}
