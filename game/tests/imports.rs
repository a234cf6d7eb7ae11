//! Models, pictures, sounds and fonts from other programs. `executor/tests` looks at their pictures.

use fyrox::core::futures::executor::block_on;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::support::{assets::*, mutations, seeded};
use crate::{DataFiles, Library, prelude::*, render::Batcher};

/// Loads the first of the files.
fn load(entries: &[(&str, Vec<u8>)]) -> Result<Library> {
    let mut files = DataFiles::from_entries(entries.iter().cloned());
    files.insert("data/models/square.bin", &square().1);
    let library = block_on(Library::load_from(
        &[format!("data/{}", entries[0].0)],
        files,
        &crate::REGISTRY,
    ))?;
    library.check().map(|()| library)
}

fn gltf(model: Value) -> (&'static str, Vec<u8>) {
    ("models/square.gltf", model.to_string().into())
}

fn gathered(entries: &[(&str, Vec<u8>)]) -> Batcher {
    let scene = load(entries)
        .unwrap()
        .scene(&format!("data/{}", entries[0].0))
        .unwrap();
    let mut batcher = Batcher::new(&crate::REGISTRY);
    batcher.gather(&scene.graph, Default::default());
    batcher
}

#[track_caller]
fn assert_refused(entries: &[(&str, Vec<u8>)], words: &str) {
    let message = load(entries).err().expect("it loaded").to_string();
    assert!(
        message.starts_with(&format!("data/{}: ", entries[0].0)) && message.contains(words),
        "{message}"
    );
}

#[test]
fn a_texture_may_be_beside_below_or_above_its_model() {
    for (uri, path) in [
        ("./a.png", "models/a.png"),
        ("my%20art/a.png", "models/my art/a.png"),
        ("../a.png", "a.png"),
    ] {
        let pieces = gathered(&[gltf(with_texture(square().0, uri)), (path, quarters())])
            .batch
            .pieces;
        assert!(pieces[0].finish.state.texture.is_some(), "{uri}");
    }
}

#[test]
fn each_node_gets_its_own_mesh_in_whatever_order_the_file_has_them() {
    let mut model = with_material(
        square().0,
        json!({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}}),
    );
    model["meshes"] = json!([square().0["meshes"][0], model["meshes"][0]]);
    model["nodes"] = json!([{"mesh": 1, "translation": [5, 0, 0]}, {"mesh": 0}, {"mesh": 0}]);
    let mut seen: Vec<_> = gathered(&[gltf(model)])
        .batch
        .pieces
        .iter()
        .map(|piece| (piece.transform.m14, piece.finish.color.x))
        .collect();
    seen.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(seen, [(0.0, 1.0), (0.0, 1.0), (5.0, 0.0)]);
}

#[test]
fn an_fbx_file_has_the_size_that_its_units_give_and_finds_its_texture_by_name() {
    for (centimetres, reach) in [(1.0, 0.01), (100.0, 1.0)] {
        let file = fbx(centimetres, r"C:\Users\art\paint.png").into_bytes();
        let batch = gathered(&[("a.fbx", file), ("textures/paint.png", quarters())]).batch;
        assert!((batch.points().map(|point| point.x).fold(0.0, f32::max) - reach).abs() < 1e-5);
        assert!(
            batch.pieces[0].finish.state.texture.is_some() && batch.pieces[0].finish.color.x == 1.0
        );
    }
}

#[test]
fn a_missing_texture_is_named() {
    assert_refused(
        &[gltf(with_texture(square().0, "a.png"))],
        "it needs data/models/a.png, which is missing",
    );
    assert_refused(
        &[("a.fbx", fbx(1.0, "paint.png").into())],
        "it needs paint.png, which is missing",
    );
}

#[test]
fn a_file_that_is_cut_short_is_named() {
    let font = fyrox::gui::font::BUILT_IN_FONT
        .data_source
        .as_ref()
        .unwrap()
        .bytes
        .to_vec();
    for (path, bytes) in [
        gltf(square().0),
        ("a.fbx", fbx(1.0, "").into()),
        ("a.png", quarters()),
        ("a.wav", wav()),
        ("a.ttf", font),
    ] {
        for length in [0, bytes.len() / 2] {
            assert_refused(&[(path, bytes[..length].into())], "; ");
        }
    }
    let page = [&b"OggS"[..], &[0; 22], &[1, 3], b"abc"].concat();
    assert_refused(&[("a.ogg", page)], "cut short");
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let edited = |edit: fn(&mut Value)| {
        let mut model = rigged(square().0);
        edit(&mut model);
        [gltf(model)]
    };
    assert_refused(
        &[("a.png", png(8193, 1, vec![0; 4 * 8193]))],
        "the limit is 8192",
    );
    assert_refused(
        &edited(|model| model["accessors"][0]["count"] = json!(1_000_001)),
        "the limit is 1000000",
    );
    assert_refused(
        &edited(|model| model["skins"][0]["joints"] = json!(vec![1; 256])),
        "the limit is 255",
    );
    assert_refused(
        &edited(|model| model["nodes"][1]["children"] = json!([1])),
        "nest more than 200 deep",
    );
    assert_refused(
        &edited(|model| model["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])),
        "export it without",
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_damaged_model_is_drawn_or_named(bytes in mutations(gltf(rigged(square().0)).1)) {
        let entries = [("models/square.gltf", bytes)];
        match load(&entries) {
            Ok(_) => prop_assert!(gathered(&entries).batch.pieces.len() <= 1),
            Err(error) => prop_assert!(error.to_string().contains("square.gltf: ")),
        }
    }
}
