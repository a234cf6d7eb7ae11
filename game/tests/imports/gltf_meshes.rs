//! A glTF file's scenes, nodes, meshes and materials.

use base64::prelude::*;
use proptest::prelude::*;

use super::*;
use crate::support::{mutations, seeded};

fn names(model: &Gltf) -> Vec<String> {
    let scene = scene(&model.files());
    let nodes = scene.graph.linear_iter().skip(1);
    nodes.map(|node| node.name_owned()).collect()
}

/// The area that faces +z, less any that faces away.
fn area(batch: &Batch) -> f32 {
    let points: Vec<Vec3> = batch.points().collect();
    let mut area = 0.0;
    for triangle in &batch.pieces[0].shape.triangles {
        let [a, b, c] = triangle.0.map(|corner| points[corner as usize]);
        area += (b - a).cross(&(c - a)).z / 2.0;
    }
    area
}

#[test]
fn buffers_and_pictures_may_be_inside_the_text_in_standard_base64() {
    let address = |bytes: &[u8]| format!("data:;base64,{}", BASE64_STANDARD.encode(bytes));
    let mut model = Gltf::with_texture(&address(&assets::quarters()));
    let buffer = address(&model.buffer);
    assert!(
        buffer.contains('/'),
        "only that letter tells the two alphabets apart"
    );
    model.json["buffers"][0]["uri"] = json!(buffer);

    let batch = drawn(&model.files()[..1]);
    assert_eq!(area(&batch), 4.0);
    assert!(batch.pieces[0].finish.state.texture.is_some());
}

#[test]
fn a_glb_file_holds_its_own_buffer() {
    let mut model = Gltf::square();
    model.json["buffers"][0]
        .as_object_mut()
        .unwrap()
        .remove("uri");
    let chunk = |kind: &[u8], content: &[u8]| {
        [&(content.len() as u32).to_le_bytes(), kind, content].concat()
    };
    let text = model.json.to_string();
    let chunks = [
        chunk(b"JSON", text.as_bytes()),
        chunk(b"BIN\0", &model.buffer),
    ]
    .concat();
    let length = (12 + chunks.len() as u32).to_le_bytes();
    let file = [&b"glTF\x02\0\0\0"[..], &length, &chunks].concat();
    assert_eq!(area(&drawn(&[("a.glb", file)])), 4.0);
}

#[test]
fn only_the_default_scene_is_drawn() {
    let mut model = Gltf::square();
    model.json["nodes"] = json!([{"name": "A", "mesh": 0}, {"name": "B", "mesh": 0}]);
    model.json["scenes"] = json!([{"nodes": [0]}, {"nodes": [1]}, {}]);
    assert_eq!(names(&model), ["A"]);
    model.json["scene"] = json!(1);
    assert_eq!(names(&model), ["B"]);
    assert!(warnings(&model.files()).contains("only its default scene"));
}

#[test]
fn nodes_have_the_names_that_scenes_know_them_by_and_no_two_the_same() {
    let mut model = Gltf::square();
    model.json["nodes"] = json!([
        {"name": "Left", "children": [1]},
        {"name": "Hand", "children": [2]},
        {"name": "Hand"},
        {"name": "Right", "children": [4]},
        {"name": "Hand"},
        {"name": "Twin"},
        {"name": "Twin"},
    ]);
    let expected = [
        "Left",
        "Hand+Left",
        "Hand+1",
        "Right",
        "Hand+Right",
        "Twin",
        "Twin#2",
    ];
    assert_eq!(names(&model), expected);
}

#[test]
fn each_node_gets_its_own_mesh_in_whatever_order_the_file_has_them() {
    let black = json!({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}});
    let mut model = Gltf::with_material(black);
    model.json["meshes"] = json!([Gltf::square().json["meshes"][0], model.json["meshes"][0]]);
    model.json["nodes"] = json!([{"mesh": 1, "translation": [5, 0, 0]}, {"mesh": 0}, {"mesh": 0}]);

    let mut seen = Vec::new();
    for piece in drawn(&model.files()).pieces {
        seen.push((piece.transform.m14, piece.finish.color.x));
    }
    seen.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(seen, [(0.0, 1.0), (0.0, 1.0), (5.0, 0.0)]);
}

#[test]
fn a_nodes_matrix_may_mirror_or_flatten_it() {
    let turned =
        Matrix4::new_translation(&Vec3::x()) * Matrix4::new_rotation(Vec3::new(1., 2., 0.));
    for scale in [Vec3::new(-2.0, 1.0, 3.0), Vec3::new(2.0, 1.0, 0.0)] {
        let matrix = turned * Matrix4::new_nonuniform_scaling(&scale);
        let mut model = Gltf::square();
        model.json["nodes"][0]["matrix"] = json!(matrix.as_slice());
        let seen = drawn(&model.files()).pieces[0].transform;
        assert_near((seen - matrix).abs().sum(), 0.0, 1e-4);
    }
}

#[test]
fn strips_and_fans_are_triangles_that_all_face_the_front() {
    for (mode, corners) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut model = Gltf::square();
        let view = model.add_view(&corners);
        let indices =
            json!({"bufferView": view, "type": "SCALAR", "componentType": 5121, "count": 4});
        model.primitive()["indices"] = json!(model.push("accessors", indices));
        model.primitive()["mode"] = json!(mode);
        assert_eq!(area(&drawn(&model.files())), 4.0, "mode {mode}");
    }
}

#[test]
fn a_mesh_with_no_normals_is_shaded_flat() {
    let mut model = Gltf::square();
    let folded = model.add_floats(&[[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [0., 0., 1.]]);
    model.primitive()["attributes"]["POSITION"] = json!(folded);
    for vertex in &drawn(&model.files()).pieces[0].shape.vertices {
        assert!(
            [[0., 0., 1.], [1., 0., 0.]].contains(&vertex.normal),
            "{vertex:?}"
        );
    }
}

#[test]
fn an_accessor_may_be_normalised_strided_and_sparse() {
    let mut model = Gltf::square();
    let corners: [i8; 16] = [
        -128, -127, 0, 9, 127, -127, 0, 9, 0, 0, 0, 9, -127, 127, 0, 9,
    ];
    let view = model.add_view(bytemuck::cast_slice(&corners));
    model.json["bufferViews"][view]["byteStride"] = json!(4);
    let sparse = json!({
        "count": 1,
        "indices": {"bufferView": model.add_view(&[2]), "componentType": 5121},
        "values": {"bufferView": model.add_view(&[127, 127, 0])},
    });
    model.json["accessors"][0] = json!({
        "bufferView": view, "type": "VEC3", "componentType": 5120, "normalized": true, "count": 4,
        "sparse": sparse,
    });
    model.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    assert_eq!(area(&drawn(&model.files())), 4.0);
}

#[test]
fn a_nodes_own_weights_take_the_place_of_its_meshs() {
    let mut model = Gltf::square();
    model.primitive()["targets"] = json!([{"POSITION": 3}]);
    model.json["meshes"][0]["weights"] = json!([1]);
    assert_eq!(reach(&drawn(&model.files())).y, 2.0);
    model.json["nodes"][0]["weights"] = json!([0.5]);
    assert_eq!(reach(&drawn(&model.files())).y, 1.5);
}

#[test]
fn a_vertex_with_more_than_four_bones_follows_the_strongest_in_full() {
    let mut model = Gltf::rigged();
    model.json["nodes"][2]["translation"] = json!([8, 0, 0]);
    let view = model.add_view(&[[0; 16], [1; 16]].concat());
    for (set, weights) in [[0.1, 0.1, 0.1, 0.1], [0.5, 0.1, 0.0, 0.0]]
        .into_iter()
        .enumerate()
    {
        let bones = json!({
            "bufferView": view, "byteOffset": 16 * set, "type": "VEC4", "componentType": 5121, "count": 4,
        });
        model.primitive()["attributes"][format!("JOINTS_{set}")] =
            json!(model.push("accessors", bones));
        model.primitive()["attributes"][format!("WEIGHTS_{set}")] =
            json!(model.add_floats(&[weights; 4]));
    }
    // Of the four strongest, the moved bone has 0.5 in 0.8.
    assert_near(reach(&drawn(&model.files())).x, 1.0 + 5.0, 1e-4);
    assert!(warnings(&model.files()).contains("four strongest bones"));
}

#[test]
fn a_texture_has_its_own_transform_and_set_of_coordinates() {
    let mut model = Gltf::with_texture("a.png");
    model.primitive()["attributes"]["TEXCOORD_1"] = json!(model.add_floats(&[[1.0, 0.0]; 4]));
    let quarter_turn = std::f32::consts::FRAC_PI_2;
    model.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = json!({
        "KHR_texture_transform":
            {"texCoord": 1, "scale": [3, 2], "rotation": quarter_turn, "offset": [0.5, 0]},
    });
    let batch = drawn(&model.files_with(&[("models/a.png", assets::quarters())]));
    let [across, down] = batch.pieces[0].shape.vertices[0].texel;
    assert_near(across, 0.5, 1e-5);
    assert_near(down, -3.0, 1e-5);
}

#[test]
fn glass_is_see_through() {
    let glass = json!({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}});
    let batch = drawn(&Gltf::with_material(glass).files());
    assert!(!batch.pieces[0].is_opaque());
    assert_near(batch.pieces[0].finish.color.w, 0.25, 0.01);
}

#[test]
fn a_specular_glossiness_material_has_its_diffuse_colour() {
    let glossy = json!({"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 0, 1]}});
    let batch = drawn(&Gltf::with_material(json!({"extensions": glossy})).files());
    assert_eq!(batch.pieces[0].finish.color.xyz(), Vec3::x());
}

#[test]
fn what_is_not_drawn_has_a_warning_and_a_plain_model_has_none() {
    assert_eq!(warnings(&Gltf::with_material(json!({})).files()), "");

    let mut model = Gltf::with_material(json!({
        "name": "Armour",
        "normalTexture": {"index": 0},
        "occlusionTexture": {"index": 0},
        "pbrMetallicRoughness": {"roughnessFactor": 0.2},
    }));
    let lines = json!({"attributes": {"POSITION": 0}, "mode": 1});
    model.json["meshes"][0]["primitives"]
        .as_array_mut()
        .unwrap()
        .push(lines);
    model.json["extensionsUsed"] = json!(["KHR_materials_sheen", "KHR_lights_punctual"]);
    model.json["nodes"][0]["matrix"] = json!([1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    let warnings = warnings(&model.files());
    for words in [
        "bump maps are not drawn (Armour); ",
        "occlusion maps",
        "nothing shines",
        "lines and points",
        "KHR_materials_sheen",
        "its lights",
        "shears",
    ] {
        assert!(warnings.contains(words), "no `{words}` in {warnings}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_damaged_model_is_drawn_or_named(bytes in mutations(Gltf::rigged().files().remove(0).1)) {
        let mut files = Gltf::rigged().files();
        files[0].1 = bytes;
        match load(&files) {
            Ok(_) => prop_assert!(drawn(&files).pieces.len() <= 1),
            Err(error) => {
                let message = error.to_string();
                prop_assert!(message.contains("square.gltf: "), "{message}");
                // That is how a panic is reported, and a browser would not survive it.
                prop_assert!(!message.contains("could not make sense"), "{message}");
            }
        }
    }
}

#[test]
fn a_vertex_at_infinity_is_refused() {
    let mut model = Gltf::square();
    let positions = model.add_floats(&[[f32::INFINITY; 3]; 4]);
    model.primitive()["attributes"]["POSITION"] = json!(positions);
    assert_refused(&model.files(), "a position that is infinite");
}

#[test]
fn a_picture_on_a_mesh_with_no_texture_coordinates_has_a_warning() {
    let picture = [("models/a.png", assets::quarters())];
    let mut model = Gltf::with_texture("a.png");
    assert!(!warnings(&model.files_with(&picture)).contains("unwrap"));

    let attributes = model.primitive()["attributes"].as_object_mut().unwrap();
    attributes.remove("TEXCOORD_0").unwrap();
    assert!(warnings(&model.files_with(&picture)).contains("unwrap"));
}

#[test]
fn a_whole_number_may_have_a_decimal_point() {
    let mut model = Gltf::square();
    model.json["nodes"][0]["mesh"] = json!(0.0);
    model.json["accessors"][0]["count"] = json!(4.0);
    model.json["accessors"][0]["componentType"] = json!(5126.0);
    assert_eq!(reach(&drawn(&model.files())), Vec3::new(1.0, 1.0, 0.0));
}

#[test]
fn the_importer_passes_over_a_byte_order_mark() {
    // A library takes one mark off, so the importer sees the second as it would in the editor.
    let mut files = Gltf::square().files();
    files[0].1 = ["\u{feff}\u{feff}".as_bytes(), &files[0].1[..]].concat();
    assert_eq!(reach(&drawn(&files)), Vec3::new(1.0, 1.0, 0.0));
}
