//! Small models, pictures and sounds of the tests' own making. The executor's tests use them too.

use serde_json::{Value, json};

/// A square from (−1, −1) to (1, 1) that faces +z, with no material and no normals, as a `.gltf`
/// file's JSON and the bytes of `square.bin`. Its other accessors are there for a test to take up.
pub fn square() -> (Value, Vec<u8>) {
    let floats = |numbers: &[f32]| {
        numbers
            .iter()
            .flat_map(|number| number.to_le_bytes())
            .collect::<Vec<u8>>()
    };
    let parts = [
        (
            floats(&[-1., -1., 0., 1., -1., 0., 1., 1., 0., -1., 1., 0.]),
            "VEC3",
            5126,
            4,
        ),
        (floats(&[0., 1., 1., 1., 1., 0., 0., 0.]), "VEC2", 5126, 4),
        (
            [0_u16, 1, 2, 0, 2, 3].map(u16::to_le_bytes).concat(),
            "SCALAR",
            5123,
            6,
        ),
        (floats(&[0.0, 1.0, 0.0].repeat(4)), "VEC3", 5126, 4),
        (
            [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0].into(),
            "VEC4",
            5121,
            4,
        ),
        (floats(&[1.0, 0.0, 0.0, 0.0].repeat(4)), "VEC4", 5126, 4),
        (floats(&[0.0, 1.0]), "SCALAR", 5126, 2),
        (floats(&[0., 0., 0., 2., 0., 0.]), "VEC3", 5126, 2),
        (
            floats(&[0., 0., 0., 0., 0., 0., -1., 0., 0., 1., 0., 0.]),
            "VEC3",
            5126,
            4,
        ),
    ];
    let (mut bytes, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (part, kind, number, count)) in parts.into_iter().enumerate() {
        views.push(json!({"buffer": 0, "byteOffset": bytes.len(), "byteLength": part.len()}));
        accessors.push(
            json!({"bufferView": index, "type": kind, "componentType": number, "count": count}),
        );
        bytes.extend(part);
    }
    (accessors[0]["min"], accessors[0]["max"]) = (json!([-1, -1, 0]), json!([1, 1, 0]));
    (accessors[6]["min"], accessors[6]["max"]) = (json!([0]), json!([1]));
    let model = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"name": "Square", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2}]}],
        "buffers": [{"uri": "square.bin", "byteLength": bytes.len()}],
        "bufferViews": views,
        "accessors": accessors,
    });
    (model, bytes)
}

pub fn with_material(mut model: Value, material: Value) -> Value {
    (
        model["meshes"][0]["primitives"][0]["material"],
        model["materials"],
    ) = (json!(0), json!([material]));
    model
}

/// With no smoothing between texels.
pub fn with_texture(model: Value, uri: &str) -> Value {
    let mut model = with_material(
        model,
        json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}),
    );
    (model["images"], model["textures"]) =
        (json!([{"uri": uri}]), json!([{"source": 0, "sampler": 0}]));
    model["samplers"] = json!([{"magFilter": 9728, "minFilter": 9728}]);
    model
}

/// Its top edge follows a bone, which the clip `Lean` moves 2 to the right over a second.
pub fn rigged(mut model: Value) -> Value {
    let attributes = &mut model["meshes"][0]["primitives"][0]["attributes"];
    (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) = (json!(4), json!(5));
    model["nodes"] =
        json!([{"name": "Square", "mesh": 0, "skin": 0}, {"name": "Foot"}, {"name": "Top"}]);
    model["skins"] = json!([{"joints": [1, 2]}]);
    let channel = json!({"sampler": 0, "target": {"node": 2, "path": "translation"}});
    model["animations"] =
        json!([{"name": "Lean", "channels": [channel], "samplers": [{"input": 6, "output": 7}]}]);
    model
}

/// The same square in a text FBX file, 2 of its own units across.
pub fn fbx(centimetres_in_a_unit: f32, texture: &str) -> String {
    format!(
        r#"; FBX 7.4.0 project file
FBXHeaderExtension:  {{
	FBXVersion: 7400
}}
GlobalSettings:  {{
	Properties70:  {{
		P: "UnitScaleFactor", "double", "Number", "",{centimetres_in_a_unit}
	}}
}}
Objects:  {{
	Geometry: 1, "Geometry::Square", "Mesh" {{
		Vertices: *12 {{
			a: -1,-1,0,1,-1,0,1,1,0,-1,1,0
		}}
		PolygonVertexIndex: *4 {{
			a: 0,1,2,-4
		}}
	}}
	Model: 2, "Model::Square", "Mesh" {{
		Properties70:  {{
			P: "Lcl Scaling", "Lcl Scaling", "", "A",1,1,1
		}}
	}}
	Material: 3, "Material::Paint", "" {{
		Properties70:  {{
			P: "DiffuseColor", "Color", "", "A",0.8,0.8,0.8
		}}
	}}
	Texture: 4, "Texture::Paint", "" {{
		RelativeFilename: "{texture}"
	}}
}}
Connections:  {{
	C: "OO",1,2
	C: "OO",3,2
	C: "OP",4,3, "DiffuseColor"
}}
"#
    )
}

/// Red and green above, blue and clear below.
pub fn quarters() -> Vec<u8> {
    png(
        2,
        2,
        [
            [255, 0, 0, 255],
            [0, 255, 0, 255],
            [0, 0, 255, 255],
            [255, 255, 255, 0],
        ]
        .concat(),
    )
}

pub fn png(width: u32, height: u32, pixels: Vec<u8>) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let picture = image::RgbaImage::from_raw(width, height, pixels).unwrap();
    picture
        .write_to(&mut file, image::ImageFormat::Png)
        .unwrap();
    file.into_inner()
}

/// Half a second at half of full level, in one channel at 22,050 Hz.
pub fn wav() -> Vec<u8> {
    let samples = 0x4000_i16.to_le_bytes().repeat(11_025);
    let (length, number) = (samples.len() as u32, u32::to_le_bytes);
    let format = [
        number(16),
        [1, 0, 1, 0],
        number(22_050),
        number(44_100),
        [2, 0, 16, 0],
    ]
    .concat();
    [
        b"RIFF",
        &number(length + 36)[..],
        b"WAVEfmt ",
        &format,
        b"data",
        &number(length),
        &samples,
    ]
    .concat()
}
