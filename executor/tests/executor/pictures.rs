//! `shot`, held against the colours in the file.

use std::{fs, path::Path};

use image::RgbImage;
use serde_json::{Value, json};

use crate::{assets::*, desktop::Desktop, support::executor};

const BACKGROUND: [u8; 3] = [34, 42, 66];
const WHITE: [u8; 3] = [255; 3];

pub fn shot(desktop: &Desktop, folder: &Path, arguments: &str) -> RgbImage {
    let mut command = executor(folder, &format!("shot {arguments} --out shot.png"));
    let output = command.env("DISPLAY", &desktop.display).output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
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

fn edited(mut model: Value, edit: impl FnOnce(&mut Value)) -> Value {
    edit(&mut model);
    model
}

#[test]
fn a_model_has_the_colours_of_its_file() {
    let desktop = Desktop::start();
    let ([red, green, blue], plain) = ([[255, 0, 0], [0, 255, 0], [0, 0, 255]], square().0);
    let textured = |edit: fn(&mut Value)| edited(with_texture(plain.clone(), "a.png"), edit);
    let painted = |color: [f32; 4], mut material: Value| {
        material["pbrMetallicRoughness"] = json!({ "baseColorFactor": color });
        with_material(plain.clone(), material)
    };
    let from_behind = |model| {
        edited(model, |model| {
            model["nodes"][0]["rotation"] = json!([0, 1, 0, 0])
        })
    };
    let black = [0.0, 0.0, 0.0, 1.0];
    for (what, model, expected) in [
        (
            "base colour",
            painted([0.2159, 0.0513, 1.0, 1.0], json!({})),
            [[128, 64, 255]; 4],
        ),
        (
            "emission",
            painted(black, json!({"emissiveFactor": [1, 0.2159, 0]})),
            [[255, 128, 0]; 4],
        ),
        (
            "blended",
            painted([1.0, 1.0, 1.0, 0.4], json!({"alphaMode": "BLEND"})),
            [[122, 127, 142]; 4],
        ),
        ("texture", textured(|_| {}), [red, green, blue, WHITE]),
        (
            "cut out",
            textured(|model| model["materials"][0]["alphaMode"] = json!("MASK")),
            [red, green, blue, BACKGROUND],
        ),
        (
            "mirrored",
            textured(|model| model["nodes"][0]["scale"] = json!([-1, 1, 1])),
            [green, red, WHITE, blue],
        ),
        ("one side", from_behind(plain.clone()), [BACKGROUND; 4]),
        (
            "two sides",
            from_behind(painted(black, json!({"doubleSided": true}))),
            [[0; 3]; 4],
        ),
        (
            "vertex colours",
            edited(plain.clone(), |model| {
                model["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = json!(3)
            }),
            [green; 4],
        ),
    ] {
        let seen = corners(&desktop, model, 0.0);
        let is_near = seen
            .concat()
            .iter()
            .zip(expected.concat())
            .all(|(seen, expected)| seen.abs_diff(expected) <= 1);
        assert!(is_near, "{what}: {seen:?}");
    }
}

#[test]
fn bones_and_blend_shapes_move_a_model() {
    let desktop = Desktop::start();
    assert_eq!(corners(&desktop, rigged(square().0), 0.0), [WHITE; 4]);
    assert_eq!(
        corners(&desktop, rigged(square().0), 0.99),
        [BACKGROUND, WHITE, WHITE, BACKGROUND]
    );
    let peaked = edited(square().0, |model| {
        (
            model["meshes"][0]["primitives"][0]["targets"],
            model["meshes"][0]["weights"],
        ) = (json!([{"POSITION": 8}]), json!([1]));
    });
    assert_eq!(
        corners(&desktop, peaked, 0.0).map(|color| color == WHITE)[..2],
        [false; 2]
    );
}
