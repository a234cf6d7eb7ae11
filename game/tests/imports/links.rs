//! How a model finds its pictures, and what is said of a file that cannot be read.

use super::*;

const WEBP: &[u8] = b"RIFF\x04\0\0\0WEBPVP8L";

#[test]
fn a_link_finds_its_picture_in_any_folder_letter_case_or_form_of_accent() {
    for (uri, path) in [
        ("./a.png", "models/a.png"),
        ("my%20art/a.png", "models/my art/a.png"),
        ("../a.png", "a.png"),
        ("100%25.png", "models/100%25.png"),
        ("Art/Wood.PNG", "models/art/wood.png"),
        ("e\u{301}pe\u{301}e.png", "models/\u{e9}p\u{e9}e.png"),
        ("%C3%89.png", "models/e\u{301}.png"),
    ] {
        let files = Gltf::with_texture(uri).files_with(&[(path, assets::quarters())]);
        assert!(
            drawn(&files).pieces[0].finish.state.texture.is_some(),
            "{uri}"
        );
    }
}

#[test]
fn of_two_files_that_match_a_link_the_exact_one_is_taken_or_both_are_named() {
    let both = [
        ("models/wood.png", assets::quarters()),
        ("models/WOOD.png", Vec::new()),
    ];
    assert!(load(&Gltf::with_texture("wood.png").files_with(&both)).is_ok());
    assert_refused(
        &Gltf::with_texture("Wood.png").files_with(&both),
        "could be data/models/WOOD.png or data/models/wood.png",
    );
}

#[test]
fn a_missing_texture_is_named() {
    let gltf = Gltf::with_texture("a.png").files();
    assert_refused(&gltf, "it needs data/models/a.png, which is missing");
    let fbx = assets::fbx(1.0, "paint.png").into();
    assert_refused(&[("a.fbx", fbx)], "it needs paint.png, which is missing");
}

#[test]
fn a_format_that_cannot_be_read_is_named_with_what_to_save_it_as() {
    let advice = "it is a WebP picture, which the games cannot read; save it as PNG or JPEG";
    assert_refused(&[("download.png", WEBP.into())], advice);
    let linked = Gltf::with_texture("a.webp").files_with(&[("models/a.webp", WEBP.into())]);
    assert_refused(&linked, advice);

    let mut required = Gltf::square();
    required.json["extensionsRequired"] = json!(["EXT_texture_webp"]);
    assert_refused(&required.files(), "it needs WebP pictures");

    // The header of a TGA file with one bit to a pixel.
    let rare = vec![0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 1, 0, 1, 0];
    assert_refused(
        &[("a.tga", rare)],
        "it is a kind of picture that the games cannot read",
    );

    let opus = [&b"OggS"[..], &[0; 24], b"OpusHead"].concat();
    assert_refused(&[("a.ogg", opus)], "it is Opus sound");
}

#[test]
fn an_unused_file_in_such_a_format_is_not_told_to_be_linked() {
    let others = [
        ("song.m4a", Vec::new()),
        ("a.webp", WEBP.into()),
        ("b.jfif", Vec::new()),
    ];
    let warnings = load(&Gltf::square().files_with(&others))
        .unwrap()
        .warnings()
        .join("\n");
    assert!(
        warnings.contains("data/song.m4a: it is AAC sound"),
        "{warnings}"
    );
    assert!(
        warnings.contains("data/a.webp: it is a WebP picture"),
        "{warnings}"
    );
    assert!(warnings.contains("end its name in .jpg"), "{warnings}");
}

#[test]
fn a_file_that_is_cut_short_is_named() {
    let font = fyrox::gui::font::BUILT_IN_FONT
        .data_source
        .as_ref()
        .unwrap();
    for (path, bytes) in [
        Gltf::square().files().remove(0),
        ("a.fbx", assets::fbx(1.0, "").into()),
        ("a.png", assets::quarters()),
        ("a.wav", assets::wav()),
        ("a.ttf", font.bytes.to_vec()),
    ] {
        for length in [0, bytes.len() / 2] {
            assert_refused(&[(path, bytes[..length].into())], "; ");
        }
    }
    let page = [&b"OggS"[..], &[0; 22], &[1, 3], b"abc"].concat();
    assert_refused(&[("a.ogg", page)], "cut short");
}
