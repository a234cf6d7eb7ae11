//! Small models, pictures and sounds of the tests' own making. The executor's tests use them too.

use serde_json::{Value, json};

// glTF's codes for the types of number.
const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;

/// A glTF buffer, with a view and an accessor for each part of it.
#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn add(&mut self, part: &[u8], kind: &str, number_type: u32, count: usize) {
        self.accessors.push(json!({
            "bufferView": self.views.len(),
            "type": kind,
            "componentType": number_type,
            "count": count,
        }));
        self.views.push(json!({
            "buffer": 0,
            "byteOffset": self.bytes.len(),
            "byteLength": part.len(),
        }));
        self.bytes.extend(part);
    }

    fn add_floats(&mut self, numbers: &[f32], kind: &str, count: usize) {
        let part: Vec<_> = numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
        self.add(&part, kind, FLOAT, count);
    }
}

/// A square from (−1, −1) to (1, 1) that faces +z, with no material and no normals, as a `.gltf`
/// file's JSON and the bytes of `square.bin`. Its other accessors are there for a test to take up.
pub fn square() -> (Value, Vec<u8>) {
    let corners = [-1., -1., 0., 1., -1., 0., 1., 1., 0., -1., 1., 0.];
    let texture_coordinates = [0., 1., 1., 1., 1., 0., 0., 0.];
    let triangles = [0_u16, 1, 2, 0, 2, 3].map(u16::to_le_bytes).concat();
    let upward_normals = [0.0, 1.0, 0.0].repeat(4);
    let joints = [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];
    let weights = [1.0, 0.0, 0.0, 0.0].repeat(4);
    let key_times = [0.0, 1.0];
    let key_places = [0., 0., 0., 2., 0., 0.];
    let blend_shape = [0., 0., 0., 0., 0., 0., -1., 0., 0., 1., 0., 0.];

    let mut buffer = Buffer::default();
    buffer.add_floats(&corners, "VEC3", 4);
    buffer.add_floats(&texture_coordinates, "VEC2", 4);
    buffer.add(&triangles, "SCALAR", UNSIGNED_SHORT, 6);
    buffer.add_floats(&upward_normals, "VEC3", 4);
    buffer.add(&joints, "VEC4", UNSIGNED_BYTE, 4);
    buffer.add_floats(&weights, "VEC4", 4);
    buffer.add_floats(&key_times, "SCALAR", 2);
    buffer.add_floats(&key_places, "VEC3", 2);
    buffer.add_floats(&blend_shape, "VEC3", 4);

    // The format wants the bounds of the corners, and of the keys' times.
    buffer.accessors[0]["min"] = json!([-1, -1, 0]);
    buffer.accessors[0]["max"] = json!([1, 1, 0]);
    buffer.accessors[6]["min"] = json!([0]);
    buffer.accessors[6]["max"] = json!([1]);
    let model = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"name": "Square", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2}]}],
        "buffers": [{"uri": "square.bin", "byteLength": buffer.bytes.len()}],
        "bufferViews": buffer.views,
        "accessors": buffer.accessors,
    });
    (model, buffer.bytes)
}

pub fn with_material(mut model: Value, material: Value) -> Value {
    model["meshes"][0]["primitives"][0]["material"] = json!(0);
    model["materials"] = json!([material]);
    model
}

/// With no smoothing between texels.
pub fn with_texture(model: Value, uri: &str) -> Value {
    let mut model = with_material(
        model,
        json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}),
    );
    model["images"] = json!([{"uri": uri}]);
    model["textures"] = json!([{"source": 0, "sampler": 0}]);
    model["samplers"] = json!([{"magFilter": 9728, "minFilter": 9728}]);
    model
}

/// Its top edge follows a bone, which the clip `Lean` moves 2 to the right over a second.
pub fn rigged(mut model: Value) -> Value {
    let attributes = &mut model["meshes"][0]["primitives"][0]["attributes"];
    attributes["JOINTS_0"] = json!(4);
    attributes["WEIGHTS_0"] = json!(5);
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
    let red = [255, 0, 0, 255];
    let green = [0, 255, 0, 255];
    let blue = [0, 0, 255, 255];
    let clear = [255, 255, 255, 0];
    png(2, 2, [red, green, blue, clear].concat())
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
    const RATE: u32 = 22_050;
    const UNCOMPRESSED: u16 = 1;
    const CHANNELS: u16 = 1;
    const BYTES_IN_A_SAMPLE: u16 = 2;
    let samples = 0x4000_i16.to_le_bytes().repeat(RATE as usize / 2);

    let mut format = Vec::new();
    format.extend(UNCOMPRESSED.to_le_bytes());
    format.extend(CHANNELS.to_le_bytes());
    format.extend(RATE.to_le_bytes());
    format.extend((RATE * u32::from(BYTES_IN_A_SAMPLE)).to_le_bytes());
    format.extend(BYTES_IN_A_SAMPLE.to_le_bytes());
    format.extend((8 * BYTES_IN_A_SAMPLE).to_le_bytes());

    let mut wave = b"WAVE".to_vec();
    wave.extend(riff_chunk(b"fmt ", &format));
    wave.extend(riff_chunk(b"data", &samples));
    riff_chunk(b"RIFF", &wave)
}

fn riff_chunk(name: &[u8; 4], content: &[u8]) -> Vec<u8> {
    let length = content.len() as u32;
    [name, &length.to_le_bytes(), content].concat()
}
