//! Nothing that the editor can make is ignored in silence.

use arcade::{
    internals::{render::unsupported, ui::Label},
    rules::*,
};
use fyrox::{
    graph::constructor::VariantResult,
    gui::{button::ButtonBuilder, text_box::TextBoxBuilder, widget::WidgetBuilder},
    material::Material,
    scene::{mesh::Mesh, node::constructor::new_node_constructor_container},
};

use super::support::{self, add_file, assets, edit_interface, edit_scene};

#[test]
fn every_node_in_the_create_menu_plays_or_has_a_warning() {
    // Whether a collider plays depends on its scene, and the tests of obstacles cover that.
    let playing = "Pivot, Camera, Sprite (3D), Rectangle (2D Sprite), Particle System, Terrain, Tile Map, Sound Source, Listener, \
        Animation Player, Animation Blending State Machine, Directional Light, Point Light, Spot Light, \
        Empty, Cube, Cone, Cylinder, Sphere, Quad, Torus, Collider";
    let constructors = new_node_constructor_container();
    let mut silent = Vec::new();
    for variant in constructors
        .map()
        .values()
        .flat_map(|constructor| &constructor.variants)
    {
        let VariantResult::Owned(node) = (variant.constructor)(&mut Graph::new()) else {
            panic!("{}", variant.name)
        };
        if unsupported::in_node(&node).is_empty() {
            silent.push(variant.name.clone());
        }
    }
    silent.retain(|name| !playing.split(", ").any(|known| known == name));
    assert_eq!(silent, [""; 0]);
}

#[test]
fn a_warning_has_the_file_and_the_node_once_however_often_its_prefab_is_used() {
    let mut files = support::files();
    let bumps: TextureResource = add_file(&mut files, "data/bumps.png", &assets::quarters());
    edit_scene(&mut files, "data/rat_rumble/rat.rgs", |graph| {
        let ear = graph.find_by_name_from_root("Left ear").unwrap().0;
        let mut material = Material::standard();
        material.bind("normalTexture", bumps);
        *graph[ear].cast_mut::<Mesh>().unwrap().surfaces()[0]
            .material()
            .data_ref() = material;
    });
    let warnings = support::load(files).unwrap().warnings();
    let is_ours =
        |warning: &&String| warning.contains("Left ear: its material's normalTexture is not drawn");
    assert_eq!(
        Vec::from_iter(
            warnings
                .iter()
                .filter(is_ours)
                .map(|warning| &warning[..23])
        ),
        ["data/rat_rumble/rat.rgs"]
    );
}

#[test]
fn a_missing_glyph_a_button_with_no_action_and_a_text_box_are_named() {
    let mut files = support::files();
    edit_interface(&mut files, "data/rat_rumble/pause.ui", |ui| {
        let label = ui
            .nodes()
            .pair_iter()
            .find(|(_, widget)| widget.cast::<Label>().is_some())
            .unwrap()
            .0;
        *ui.node_mut(label).cast_mut::<Label>().unwrap().text = "Pause ☃".into();
        ButtonBuilder::new(WidgetBuilder::new().with_name("Go")).build(&mut ui.build_ctx());
        TextBoxBuilder::new(WidgetBuilder::new().with_name("Name")).build(&mut ui.build_ctx());
    });
    let warnings = support::load(files).unwrap().warnings();
    for words in [
        "no glyph for `☃`",
        "pause.ui: Go: the button does nothing",
        "pause.ui: Name: this kind of widget",
    ] {
        assert_eq!(warnings.len(), 3, "{warnings:#?}");
        assert!(
            warnings.iter().any(|warning| warning.contains(words)),
            "{warnings:#?}"
        );
    }
}

/// The warnings on the stock data with one file changed.
fn warnings_with(path: &str, bytes: &[u8]) -> Vec<String> {
    let mut files = support::files();
    files.insert(path, bytes);
    support::load(files).unwrap().warnings()
}

#[track_caller]
fn assert_only_warning(path: &str, bytes: &[u8], words: &str) {
    let warnings = warnings_with(path, bytes);
    assert_eq!(warnings.len(), 1, "{warnings:#?}");
    assert!(
        warnings[0].starts_with(&format!("{path}: {words}")),
        "{warnings:#?}"
    );
}

#[test]
fn a_photo_that_is_cut_short_or_noted_as_turned_is_named() {
    const POSTER: &str = "data/rat_rumble/poster.png";
    let poster = image::load_from_memory(support::files().get(POSTER).unwrap()).unwrap();
    let mut photo = std::io::Cursor::new(Vec::new());
    poster
        .to_rgb8()
        .write_to(&mut photo, image::ImageFormat::Jpeg)
        .unwrap();
    let photo = photo.into_inner();
    assert_eq!(warnings_with(POSTER, &photo), [""; 0]);
    assert_only_warning(POSTER, &photo[..photo.len() / 2], "it is cut short");

    // An Exif segment with one entry: the orientation, which is 6 for a phone that is held upright.
    let note =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let turned = [&photo[..2], note, &photo[2..]].concat();
    assert_only_warning(POSTER, &turned, "it is drawn without the turn");
}

#[test]
fn a_pictures_unreadable_settings_are_named() {
    assert_only_warning(
        "data/rat_rumble/poster.png.options",
        b"(magnification_filter: sharp)",
        "the file is damaged, so the usual settings apply",
    );
}

#[test]
fn an_icon_that_is_unreadable_or_missing_is_named() {
    const ICON: &str = "data/shell/icon.png";
    assert_only_warning(ICON, b"RIFF\x04\0\0\0WEBPVP8L", "it is a WebP picture");

    let mut files = support::files();
    files.remove(ICON);
    let warnings = support::load(files).unwrap().warnings();
    assert_eq!(
        warnings,
        [format!("{ICON}: the file is missing; put it back")]
    );
}
