//! A file that claims more than a limit is refused by name, before that much is read.

use super::*;

#[track_caller]
fn assert_edit_refused(edit: impl FnOnce(&mut Value), words: &str) {
    let mut model = Gltf::rigged();
    edit(&mut model.json);
    assert_refused(&model.files(), words);
}

#[test]
fn a_picture_past_the_limit_is_refused() {
    let wide = assets::png(8193, 1, vec![0; 4 * 8193]);
    assert_refused(&[("a.png", wide)], "the limit is 8192");
    let dds = [&b"DDS "[..], &[0; 8], &[0, 0, 1, 0, 0, 0, 1, 0]].concat();
    assert_refused(&[("a.dds", dds)], "the limit is 8192");
}

#[test]
fn a_model_that_claims_too_many_of_anything_is_refused() {
    for (accessor, count, words) in [
        (0, 1_000_001, "vertices, and the limit is 1000000"),
        (0, u64::MAX, "vertices, and the limit is 1000000"),
        (2, 6_000_003, "triangles, and the limit is 2000000"),
        (6, 2_000_001, "animation keys, and the limit is 2000000"),
    ] {
        assert_edit_refused(
            |model| model["accessors"][accessor]["count"] = json!(count),
            words,
        );
    }
    assert_edit_refused(
        |model| model["skins"][0]["joints"] = json!(vec![1; 256]),
        "the limit is 255",
    );
    assert_edit_refused(
        |model| model["nodes"] = json!(vec![json!({}); 10_001]),
        "nodes, and the limit is 10000",
    );
    assert_edit_refused(
        |model| {
            model["accessors"][0]["count"] = json!(1_000_000);
            model["meshes"][0]["primitives"][0]["targets"] = json!(vec![json!({}); 9]);
        },
        "blend shape offsets, and the limit is 8000000",
    );
}

#[test]
fn a_model_with_too_many_pixels_is_refused_before_any_picture_is_decoded() {
    // A TGA file's header, for 8,192 by 8,192 pixels that are not there.
    let header = vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 0, 32, 24, 0];
    let mut model = Gltf::with_texture("a.tga");
    for _ in 0..2 {
        let image = model.push("images", json!({"uri": "a.tga"}));
        let texture = model.push("textures", json!({"source": image, "sampler": 0}));
        let paint = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": texture}}});
        let mut primitive = model.primitive().clone();
        primitive["material"] = json!(model.push("materials", paint));
        let primitives = &mut model.json["meshes"][0]["primitives"];
        primitives.as_array_mut().unwrap().push(primitive);
    }
    let files = model.files_with(&[("models/a.tga", header)]);
    assert_refused(&files, "pixels in its pictures, and the limit is 134217728");
}

#[test]
fn nodes_that_contain_each_other_are_refused() {
    assert_edit_refused(
        |model| model["nodes"][1]["children"] = json!([1]),
        "nest more than 200 deep",
    );
}

#[test]
fn a_compressed_model_is_refused() {
    assert_edit_refused(
        |model| model["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]),
        "export it without",
    );
}

#[test]
fn a_sound_past_the_limit_is_refused() {
    // At ten samples a second, the half second of samples lasts for eighteen minutes.
    let mut slow = assets::wav();
    slow[24..28].copy_from_slice(&10_u32.to_le_bytes());
    assert_refused(&[("a.wav", slow)], "the limit is 10 minutes");
}

#[test]
fn a_model_whose_buffers_claim_too_many_bytes_is_refused_before_any_is_read() {
    assert_edit_refused(
        |model| model["buffers"][0]["byteLength"] = json!(512 << 20),
        "bytes in its files, and the limit is 536870912",
    );
}

#[test]
fn an_fbx_file_that_nests_too_deeply_is_told_the_limit() {
    let nested = format!("{}{}", "A: {\n".repeat(33), "}\n".repeat(33));
    assert_refused(
        &[("a.fbx", nested.into())],
        "a.fbx: its records nest too deeply, and the limit is 32",
    );
}
