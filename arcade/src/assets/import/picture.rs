//! Decodes pictures, whether they are files of their own or lie inside a model.
//!
//! Whatever a file's channels and depth, the texture has eight bits each of red, green and blue,
//! and of alpha if the file has that. It has one level: `render/pictures.rs` makes the smaller ones.

use std::{io::Cursor, path::PathBuf, sync::Arc};

use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{
            BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, LoaderPayload, ResourceLoader,
        },
        options::{BaseImportOptions, try_get_import_settings, try_get_import_settings_opaque},
    },
    resource::texture::{
        Texture, TextureImportOptions, TextureKind, TextureMagnificationFilter,
        TextureMinificationFilter, TexturePixelKind, TextureWrapMode,
    },
};
use image::{DynamicImage, ImageFormat, ImageReader, Limits};

use super::{integrity, load_error, pixels};
use crate::{
    assets::{
        budget::{self, Media},
        files::extension,
        pictures,
    },
    engine::*,
};

/// Enough for the largest picture at sixteen bits a channel.
const MOST_DECODED_BYTES: u64 = 600 << 20;

/// How a texture is read between its texels, and past its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    pub when_smaller: TextureMinificationFilter,
    pub when_larger: TextureMagnificationFilter,
    pub wrap_across: TextureWrapMode,
    pub wrap_down: TextureWrapMode,
}

impl Default for Sampling {
    fn default() -> Self {
        Self {
            when_smaller: TextureMinificationFilter::LinearMipMapLinear,
            when_larger: TextureMagnificationFilter::Linear,
            wrap_across: TextureWrapMode::Repeat,
            wrap_down: TextureWrapMode::Repeat,
        }
    }
}

impl From<TextureImportOptions> for Sampling {
    /// The engine shows these options' values only through reflection.
    fn from(options: TextureImportOptions) -> Self {
        fn copy_field<T: Reflect + Copy>(options: &TextureImportOptions, name: &str, into: &mut T) {
            options.get_resolve_path::<T>(name, &mut |field| {
                if let Ok(value) = field {
                    *into = *value;
                }
            });
        }
        let mut sampling = Self::default();
        copy_field(&options, "minification_filter", &mut sampling.when_smaller);
        copy_field(&options, "magnification_filter", &mut sampling.when_larger);
        copy_field(&options, "s_wrap_mode", &mut sampling.wrap_across);
        copy_field(&options, "t_wrap_mode", &mut sampling.wrap_down);
        sampling
    }
}

pub struct PictureImporter;

impl ResourceLoader for PictureImporter {
    fn extensions(&self) -> &[&str] {
        &integrity::PICTURE_ENDINGS
    }

    fn data_type_uuid(&self) -> Uuid {
        <Texture as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            let options = try_get_import_settings::<TextureImportOptions>(&path, &*io).await;
            let sampling = options.map(Sampling::from).unwrap_or_default();
            let bytes = io.load_file(&path).await.map_err(load_error)?;
            let ending = extension(&path.to_string_lossy());
            let texture = decode(&bytes, &ending, sampling).map_err(load_error)?;
            Ok(LoaderPayload::new(texture))
        })
    }

    fn try_load_import_settings(
        &self,
        path: PathBuf,
        io: Arc<dyn ResourceIo>,
    ) -> BoxedImportOptionsLoaderFuture {
        Box::pin(async move {
            try_get_import_settings_opaque::<TextureImportOptions>(&path, &*io).await
        })
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        Some(Box::<TextureImportOptions>::default())
    }
}

/// Every picture is decoded here. `extension` matters only for a TGA file, whose content does not
/// tell its format.
pub fn decode(bytes: &[u8], extension: &str, sampling: Sampling) -> Result<Texture> {
    let size = integrity::picture_size(bytes, extension)?;
    if budget::media() == Media::Skip {
        return Ok(pictures::white_pixel());
    }
    budget::spend_pixels(size)?;
    let mut texture = if bytes.starts_with(b"DDS ") {
        decode_dds(bytes)?
    } else {
        let picture = decode_common(bytes, extension).map_err(integrity::picture_fault)?;
        with_eight_bits(picture)?
    };
    texture.set_minification_filter(sampling.when_smaller);
    texture.set_magnification_filter(sampling.when_larger);
    texture.set_s_wrap_mode(sampling.wrap_across);
    texture.set_t_wrap_mode(sampling.wrap_down);
    Ok(pictures::kept(texture))
}

fn decode_common(bytes: &[u8], extension: &str) -> Result<DynamicImage> {
    let mut reader = ImageReader::new(Cursor::new(bytes));
    if let Some(format) = ImageFormat::from_extension(extension) {
        reader.set_format(format);
    }
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_DECODED_BYTES);
    reader.limits(limits);
    Ok(reader.with_guessed_format()?.decode()?)
}

fn with_eight_bits(picture: DynamicImage) -> Result<Texture> {
    let size = TextureKind::Rectangle {
        width: picture.width(),
        height: picture.height(),
    };
    let texture = if picture.color().has_alpha() {
        let pixels = picture.into_rgba8().into_raw();
        Texture::from_bytes(size, TexturePixelKind::RGBA8, pixels)
    } else {
        let pixels = picture.into_rgb8().into_raw();
        Texture::from_bytes(size, TexturePixelKind::RGB8, pixels)
    };
    texture.context("the picture has the wrong number of pixels")
}

/// The engine finds a DDS file's pixels, but leaves them packed in a way that phones cannot draw.
fn decode_dds(bytes: &[u8]) -> Result<Texture> {
    const UNREADABLE: &str = "it is a kind of DDS picture that the games cannot read, or is cut \
        short; save it as PNG or JPEG";

    let packed = Texture::load_from_memory(bytes, Default::default())
        .ok()
        .context(UNREADABLE)?;
    // A cube is only ever a skybox, of which `check` warns.
    if matches!(packed.kind(), TextureKind::Cube { .. }) {
        return Ok(packed);
    }
    let mut picture = pixels::to_rgba(&packed).context(UNREADABLE)?;

    // The engine takes the format's blue, green and red for red, green and blue.
    if matches!(
        packed.pixel_kind(),
        TexturePixelKind::RGB8 | TexturePixelKind::RGBA8
    ) {
        for pixel in picture.pixels_mut() {
            pixel.0.swap(0, 2);
        }
    }
    let mut picture = DynamicImage::from(picture);
    if !pixels::has_alpha(packed.pixel_kind()) {
        picture = picture.into_rgb8().into();
    }
    with_eight_bits(picture)
}
