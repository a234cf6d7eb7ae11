//! `shot`, held against the colours in the file.

use std::{fs, path::Path};

use image::RgbImage;
use serde_json::{Value, json};

use crate::{assets::*, desktop::Desktop, support::executor};

const BACKGROUND: [u8; 3] = [34, 42, 66];
const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// Runs `executor shot`, and returns its picture.
pub fn shot(desktop: &Desktop, folder: &Path, arguments: &str) -> RgbImage {
    let mut command = executor(folder, &format!("shot {arguments} --out shot.png"));
    let output = command.env("DISPLAY", &desktop.display).output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{complaints}");
    image::open(folder.join("shot.png")).unwrap().into_rgb8()
}

/// The colours near the picture's four corners, in reading order.
fn corners(desktop: &Desktop, model: Value, seconds: f32) -> [[u8; 3]; 4] {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [
        ("a.gltf", model.to_string().into()),
        ("square.bin", square().1),
        ("a.png", quarters()),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let picture = shot(
        desktop,
        folder.path(),
        &format!("a.gltf --size 100x100 --seconds {seconds}"),
    );
    [(20, 35), (80, 35), (20, 65), (80, 65)].map(|(x, y)| picture.get_pixel(x, y).0)
}

/// Each channel may be out by one, for rounding.
#[track_caller]
fn assert_corners(desktop: &Desktop, model: Value, expected: [[u8; 3]; 4]) {
    let seen = corners(desktop, model, 0.0);
    for (seen_channel, channel) in seen.concat().into_iter().zip(expected.concat()) {
        assert!(
            seen_channel.abs_diff(channel) <= 1,
            "{seen:?} is not {expected:?}"
        );
    }
}

fn plain() -> Value {
    square().0
}

/// The square, with a picture whose quarters are red, green, blue and clear white.
fn textured() -> Value {
    with_texture(plain(), "a.png")
}

fn painted(color: [f32; 4], mut material: Value) -> Value {
    material["pbrMetallicRoughness"] = json!({ "baseColorFactor": color });
    with_material(plain(), material)
}

fn from_behind(mut model: Value) -> Value {
    model["nodes"][0]["rotation"] = json!([0, 1, 0, 0]);
    model
}

#[test]
fn a_model_has_the_colours_of_its_file() {
    let desktop = Desktop::start();
    let black = [0.0, 0.0, 0.0, 1.0];

    let violet = painted([0.2159, 0.0513, 1.0, 1.0], json!({}));
    assert_corners(&desktop, violet, [[128, 64, 255]; 4]);

    let glowing = painted(black, json!({"emissiveFactor": [1, 0.2159, 0]}));
    assert_corners(&desktop, glowing, [[255, 128, 0]; 4]);

    let blended = painted([1.0, 1.0, 1.0, 0.4], json!({"alphaMode": "BLEND"}));
    assert_corners(&desktop, blended, [[122, 127, 142]; 4]);

    assert_corners(&desktop, textured(), [RED, GREEN, BLUE, WHITE]);

    let mut cut_out = textured();
    cut_out["materials"][0]["alphaMode"] = json!("MASK");
    assert_corners(&desktop, cut_out, [RED, GREEN, BLUE, BACKGROUND]);

    let mut mirrored = textured();
    mirrored["nodes"][0]["scale"] = json!([-1, 1, 1]);
    assert_corners(&desktop, mirrored, [GREEN, RED, WHITE, BLUE]);

    assert_corners(&desktop, from_behind(plain()), [BACKGROUND; 4]);

    let two_sided = painted(black, json!({"doubleSided": true}));
    assert_corners(&desktop, from_behind(two_sided), [[0; 3]; 4]);

    let mut vertex_coloured = plain();
    vertex_coloured["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = json!(3);
    assert_corners(&desktop, vertex_coloured, [GREEN; 4]);
}

#[test]
fn bones_and_blend_shapes_move_a_model() {
    let desktop = Desktop::start();
    assert_eq!(corners(&desktop, rigged(plain()), 0.0), [WHITE; 4]);
    assert_eq!(
        corners(&desktop, rigged(plain()), 0.99),
        [BACKGROUND, WHITE, WHITE, BACKGROUND]
    );

    let mut peaked = plain();
    peaked["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": 8}]);
    peaked["meshes"][0]["weights"] = json!([1]);
    let [top_left, top_right, ..] = corners(&desktop, peaked, 0.0);
    assert_ne!(top_left, WHITE);
    assert_ne!(top_right, WHITE);
}

#[test]
fn a_shot_warns_of_what_it_leaves_out() {
    let desktop = Desktop::start();
    let folder = tempfile::tempdir().unwrap();
    let mut model = textured();
    model["materials"][0]["normalTexture"] = json!({ "index": 0 });
    fs::write(folder.path().join("a.gltf"), model.to_string()).unwrap();
    fs::write(folder.path().join("square.bin"), square().1).unwrap();
    fs::write(folder.path().join("a.png"), quarters()).unwrap();

    let mut command = executor(folder.path(), "shot a.gltf --out shot.png");
    let output = command.env("DISPLAY", &desktop.display).output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("normal and bump maps"));
}
