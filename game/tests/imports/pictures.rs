//! Whatever a picture's format, channels and depth, the same pixels go to the graphics card.
//! `executor-wasm/tests/pictures.test.js` looks at them in a browser.

use std::io::Cursor;

use arcade::internals::render::pictures::MipLevels;
use fyrox::resource::texture::{
    Texture, TextureImportOptions, TextureMagnificationFilter, TextureMinificationFilter,
    TextureWrapMode,
};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use super::*;

fn texture(files: &[File]) -> Texture {
    let resource = load(files)
        .unwrap()
        .get::<Texture>(&path_of_first(files))
        .unwrap();
    let texture: &Texture = &resource.data_ref();
    texture.clone()
}

fn encoded(picture: &DynamicImage, path: &'static str) -> File {
    let mut file = Cursor::new(Vec::new());
    picture
        .write_to(&mut file, ImageFormat::from_path(path).unwrap())
        .unwrap();
    (path, file.into_inner())
}

fn first_pixel(texture: &Texture) -> [u8; 4] {
    *MipLevels::of(texture, 2048, false)
        .bytes
        .first_chunk()
        .unwrap()
}

#[test]
fn every_format_channel_count_and_depth_gives_the_same_grey() {
    let grey = DynamicImage::from(RgbaImage::from_pixel(3, 3, Rgba([90, 90, 90, 200])));
    let kinds: [(DynamicImage, &[&str]); 10] = [
        (
            grey.to_luma8().into(),
            &["a.png", "a.jpg", "a.tga", "a.bmp", "a.tif"],
        ),
        (grey.to_luma_alpha8().into(), &["a.png", "a.tga"]),
        (
            grey.to_rgb8().into(),
            &["a.png", "a.jpg", "a.tga", "a.bmp", "a.tif"],
        ),
        (
            grey.to_rgba8().into(),
            &["a.png", "a.tga", "a.bmp", "a.tif"],
        ),
        (grey.to_luma16().into(), &["a.png", "a.tif"]),
        (grey.to_luma_alpha16().into(), &["a.png"]),
        (grey.to_rgb16().into(), &["a.png", "a.tif"]),
        (grey.to_rgba16().into(), &["a.png", "a.tif"]),
        (grey.to_rgb32f().into(), &["a.tif"]),
        (grey.to_rgba32f().into(), &["a.tif"]),
    ];
    for (picture, paths) in kinds {
        let alpha = if picture.color().has_alpha() {
            200
        } else {
            255
        };
        for path in paths {
            let file = encoded(&picture, path);
            // A texture that the editor stored in a scene has the engine's own kind of pixel.
            let options = TextureImportOptions::default()
                .with_minification_filter(TextureMinificationFilter::Linear);
            let stored = Texture::load_from_memory(&file.1, options).unwrap();
            for texture in [texture(&[file]), stored] {
                let pixel = first_pixel(&texture);
                assert_eq!(pixel, [90, 90, 90, alpha], "{path} {:?}", picture.color());
            }
        }
    }
}

/// A DDS file of four by four pixels. `format` is its flags, code, bits in a pixel and four masks.
fn dds(format: [u32; 7], pixels: &[u8]) -> File {
    let mut header = [0_u32; 31];
    header[..4].copy_from_slice(&[124, 0x1007, 4, 4]);
    header[18] = 32;
    header[19..26].copy_from_slice(&format);
    header[26] = 0x1000;
    (
        "a.dds",
        [b"DDS ", bytemuck::cast_slice(&header), pixels].concat(),
    )
}

#[test]
fn a_dds_file_is_unpacked_and_has_its_channels_in_order() {
    let packed = |code: &[u8; 4]| [4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0];
    // Red and blue, with the first pixel a third of the way from one to the other.
    let colors = [0x00, 0xf8, 0x1f, 0x00, 2, 0, 0, 0];
    let plain = [0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000];
    for (file, alpha) in [
        (dds(packed(b"DXT1"), &colors), 255),
        (dds(packed(b"DXT3"), &[[3; 8], colors].concat()), 51),
        (
            dds(
                packed(b"DXT5"),
                &[[140, 0, 2, 0, 0, 0, 0, 0], colors].concat(),
            ),
            120,
        ),
        (dds(plain, &[85, 0, 170, 9].repeat(16)), 9),
    ] {
        assert_eq!(first_pixel(&texture(&[file])), [170, 0, 85, alpha]);
    }
}

#[test]
fn a_picture_larger_than_the_device_holds_is_halved_until_it_fits() {
    let file = (
        "a.png",
        assets::png(5000, 8, [10, 20, 30, 255].repeat(40_000)),
    );
    let levels = MipLevels::of(&texture(&[file]), 2048, true);
    assert_eq!([levels.width, levels.height], [1250, 2]);
    assert_eq!(levels.bytes, [10, 20, 30, 255].repeat(2500 + 625));
}

#[test]
fn a_clear_pixel_does_not_darken_a_smaller_level() {
    let file = (
        "a.png",
        assets::png(2, 2, [[255; 4], [0; 4]].concat().repeat(2)),
    );
    let levels = MipLevels::of(&texture(&[file]), 2048, true);
    assert_eq!(levels.bytes[16..], [254, 254, 254, 128]);
}

#[test]
fn a_picture_has_the_filter_and_wrap_of_its_options_or_its_models_sampler() {
    let options = b"(magnification_filter: Nearest, t_wrap_mode: ClampToEdge)";
    let own = texture(&[
        ("a.png", assets::quarters()),
        ("a.png.options", options.into()),
    ]);

    let mut model = Gltf::with_texture("a.png");
    model.json["samplers"][0]["wrapT"] = json!(33071);
    let batch = drawn(&model.files_with(&[("models/a.png", assets::quarters())]));
    let of_model = batch.pieces[0].finish.state.texture.clone().unwrap();

    for texture in [&own, &of_model.data_ref()] {
        assert_eq!(
            texture.magnification_filter(),
            TextureMagnificationFilter::Nearest
        );
        assert_eq!(texture.s_wrap_mode(), TextureWrapMode::Repeat);
        assert_eq!(texture.t_wrap_mode(), TextureWrapMode::ClampToEdge);
    }
}

#[test]
fn the_loader_gives_the_asset_browser_a_pictures_settings() {
    let options = b"(magnification_filter: Nearest)";
    let library = load(&[
        ("a.png", assets::quarters()),
        ("a.png.options", options.into()),
    ])
    .unwrap();

    let path = std::path::Path::new("data/a.png");
    let loaders = library.resources.state().loaders.clone();
    let loaders = loaders.lock();
    let loader = loaders.loader_for(path).unwrap();
    assert!(loader.default_import_options().is_some());

    let reading = loader.try_load_import_settings(path.into(), library.io.clone());
    assert!(fyrox::core::futures::executor::block_on(reading).is_some());
}
