//! FBX files, written here as text around the square of [`assets::fbx`].

use std::io::Write;

use arcade::view::Animator;
use flate2::{Compression, write::ZlibEncoder};
use fyrox::resource::model::ModelResourceExtension;
use proptest::prelude::*;

use super::*;
use crate::support::{add_file, mutations, seeded};

const SQUARE: u32 = 2;
const TICKS_IN_A_SECOND: u64 = 46_186_158_000;
const STRAIGHT: u32 = 4;

/// The square, in metres, with more objects and connections.
#[derive(Clone)]
struct Fbx {
    text: String,
    last_id: u32,
}

impl Fbx {
    fn square() -> Self {
        Self {
            text: assets::fbx(100.0, "paint.png"),
            last_id: 10,
        }
    }

    fn untextured() -> Self {
        Self::square().replacing("C: \"OP\",4,3, \"DiffuseColor\"", "")
    }

    fn replacing(mut self, old: &str, new: &str) -> Self {
        assert!(self.text.contains(old), "{old}");
        self.text = self.text.replacen(old, new, 1);
        self
    }

    /// Adds a property beside one that the square's Model or Material has.
    fn with_property(self, beside: &str, name: &str, value: &str) -> Self {
        let neighbour = format!("P: \"{beside}\"");
        self.replacing(
            &neighbour,
            &format!("{}\n{neighbour}", property(name, value)),
        )
    }

    /// Adds an object, and gives its id.
    fn add(&mut self, class: &str, name: &str, kind: &str, body: &str) -> u32 {
        self.last_id += 1;
        let id = self.last_id;
        let object = format!("{class}: {id}, \"{class}::{name}\", \"{kind}\" {{\n{body}\n}}\n");
        let end = "}\nConnections:";
        self.text = self.text.replace(end, &format!("{object}{end}"));
        id
    }

    fn connect(&mut self, child: u32, parent: u32, property: &str) {
        let connection = match property {
            "" => format!("C: \"OO\",{child},{parent}\n"),
            _ => format!("C: \"OP\",{child},{parent}, \"{property}\"\n"),
        };
        self.text.insert_str(self.text.len() - 2, &connection);
    }

    /// Adds a take in which one number of the square goes from 0 to `to` in a second.
    fn add_take(&mut self, name: &str, [property, axis]: [&str; 2], to: f32, flags: u32) {
        let keys = [
            list("KeyTime", &[0, TICKS_IN_A_SECOND]),
            list("KeyValueFloat", &[0.0, to]),
            list("KeyAttrFlags", &[flags]),
            list("KeyAttrDataFloat", &[0; 4]),
            list("KeyAttrRefCount", &[2]),
        ];
        let stack = self.add("AnimationStack", name, "", "");
        let layer = self.add("AnimationLayer", name, "", "");
        let node = self.add("AnimationCurveNode", &property[4..5], "", "");
        let curve = self.add("AnimationCurve", "", "", &keys.concat());
        self.connect(layer, stack, "");
        self.connect(node, layer, "");
        self.connect(node, SQUARE, property);
        self.connect(curve, node, axis);
    }

    /// Binds the square's top corners to a bone for each weight. All the bones have moved up by 2.
    fn with_bones(mut self, weights: &[f32]) -> Self {
        let skin = self.add("Deformer", "Skin", "Skin", "");
        self.connect(skin, 1, "");
        for (index, weight) in weights.iter().enumerate() {
            let moved = properties(&[("Lcl Translation", "0,2,0")]);
            let bone = self.add("Model", &format!("Bone {index}"), "LimbNode", &moved);
            let body = [
                list("Indexes", &[2, 3]),
                list("Weights", &[weight; 2]),
                list("Transform", Matrix4::<f32>::identity().as_slice()),
            ];
            let cluster = self.add("Deformer", "", "Cluster", &body.concat());
            self.connect(cluster, skin, "");
            self.connect(bone, cluster, "");
        }
        self
    }

    fn files(&self) -> Vec<File> {
        vec![
            ("a.fbx", self.text.clone().into()),
            ("paint.png", assets::quarters()),
        ]
    }
}

fn property(name: &str, value: &str) -> String {
    format!("P: \"{name}\", \"\", \"\", \"\",{value}\n")
}

fn properties(all: &[(&str, &str)]) -> String {
    let lines: String = all
        .iter()
        .map(|(name, value)| property(name, value))
        .collect();
    format!("Properties70:  {{\n{lines}}}\n")
}

fn list(name: &str, numbers: &[impl ToString]) -> String {
    let numbers: Vec<String> = numbers.iter().map(ToString::to_string).collect();
    format!(
        "{name}: *{} {{\na: {}\n}}\n",
        numbers.len(),
        numbers.join(",")
    )
}

#[test]
fn it_has_the_size_that_its_units_give_and_finds_its_texture_by_name() {
    for (centimetres, metres) in [(1.0, 0.01), (100.0, 1.0)] {
        let file = assets::fbx(centimetres, r"C:\Users\art\paint.png").into_bytes();
        let batch = drawn(&[("a.fbx", file), ("Textures/paint.png", assets::quarters())]);
        assert_near(reach(&batch).x, metres, 1e-5);
        assert!(batch.pieces[0].finish.state.texture.is_some());
        assert_eq!(batch.pieces[0].finish.color.x, 1.0);
    }
}

#[test]
fn weights_are_scaled_to_sum_to_one_and_a_vertex_with_none_stays_with_its_mesh() {
    for weights in [&[0.3][..], &[1.0, 1.0], &[0.1, 0.2, 0.3, 0.1, 0.2, 0.1]] {
        let model = Fbx::square().with_bones(weights);
        for point in drawn(&model.files()).points() {
            assert_near(point.x.abs(), 1.0, 1e-5);
            assert_near((point.y - 1.0).abs(), 2.0, 1e-5);
        }
        let is_warned = warnings(&model.files()).contains("four strongest");
        assert_eq!(is_warned, weights.len() > 4);
    }
}

#[test]
fn a_card_that_spins_about_one_axis_keeps_its_turn_about_the_others() {
    let mut model = Fbx::square().with_property("Lcl Scaling", "Lcl Rotation", "-90,0,0");
    model.add_take("Spin", ["Lcl Rotation", "d|Y"], 720.0, STRAIGHT);
    let batch = posed(&mut scene(&model.files()), 0, 1.0 / 16.0);
    assert_near(reach(&batch).y, 0.0, 1e-3);
    assert_near(reach(&batch).x, 2.0_f32.sqrt(), 1e-3);
}

#[test]
fn a_model_turns_about_its_axes_in_its_own_order() {
    let model = Fbx::square().with_property("Lcl Scaling", "Lcl Rotation", "90,0,90");
    assert_near(reach(&drawn(&model.files())).x, 0.0, 1e-5);
    let z_first = model.with_property("Lcl Scaling", "RotationOrder", "5");
    assert_near(reach(&drawn(&z_first.files())).y, 0.0, 1e-5);
}

#[test]
fn keys_are_held_joined_or_eased_as_their_flags_say() {
    for (flags, moved) in [(2, 0.0), (STRAIGHT, 16.0), (8, 10.0)] {
        let mut model = Fbx::square();
        model.add_take("Slide", ["Lcl Translation", "d|X"], 64.0, flags);
        let batch = posed(&mut scene(&model.files()), 0, 0.25);
        assert_near(reach(&batch).x, 1.0 + moved, 0.02);
    }
}

fn with_two_takes() -> Fbx {
    let mut model = Fbx::square();
    model.add_take("Rig|Walk", ["Lcl Translation", "d|X"], 2.0, STRAIGHT);
    model.add_take("Rig|Jump", ["Lcl Translation", "d|Y"], 4.0, STRAIGHT);
    model
}

#[test]
fn each_take_is_a_clip_and_the_first_plays() {
    let mut scene = scene(&with_two_takes().files());
    let mut clips = Vec::new();
    for clip in player(&mut scene).animations().iter() {
        clips.push((clip.name().to_owned(), clip.is_enabled()));
    }
    assert_eq!(
        clips,
        [("Rig|Walk".into(), true), ("Rig|Jump".into(), false)]
    );
    assert_near(reach(&posed(&mut scene, 0, 0.5)).x, 2.0, 1e-5);
    assert_near(reach(&posed(&mut scene, 1, 0.5)).y, 3.0, 1e-5);
}

#[test]
fn an_animator_knows_a_take_by_its_action_and_by_the_name_that_the_last_take_once_had() {
    let mut files = DataFiles::from_entries([("paint.png", assets::quarters())]);
    let model: ModelResource = add_file(&mut files, "data/a.fbx", with_two_takes().text.as_bytes());
    let mut prefab = Scene::new();
    let instance = model.instantiate(&mut prefab);
    let mut animator = Animator::default();
    *animator.idle_clip = "Animation".into();
    *animator.move_clip = "walk".into();
    prefab.graph[instance].add_script(animator);
    let mut visitor = Visitor::new();
    prefab.save("Scene", &mut visitor).unwrap();

    let mut saved = vec![("actor.rgs", visitor.save_ascii_to_string().into())];
    for path in ["a.fbx", "a.fbx.meta", "paint.png"] {
        saved.push((path, files.get(&format!("data/{path}")).unwrap().into()));
    }
    let scene = scene(&saved);
    assert_eq!(
        *scene.graph.only::<Animator>().unwrap().idle_clip,
        "Rig|Jump"
    );
}

#[test]
fn glass_is_see_through_however_the_file_says_so() {
    let by_opacity = Fbx::untextured().with_property("DiffuseColor", "Opacity", "0.4");
    let by_transparency = Fbx::untextured()
        .with_property("DiffuseColor", "TransparencyFactor", "0.6")
        .with_property("DiffuseColor", "TransparentColor", "1,1,1");
    for model in [by_opacity, by_transparency] {
        let batch = drawn(&model.files());
        assert!(!batch.pieces[0].is_opaque());
        assert_near(batch.pieces[0].finish.color.w, 0.4, 0.01);
    }
}

#[test]
fn a_material_gives_off_its_emissive_colour() {
    let model = Fbx::untextured().with_property("DiffuseColor", "EmissiveColor", "0,1,0");
    let emission = drawn(&model.files()).pieces[0].finish.emission;
    assert_near((emission - Vec3::y()).norm(), 0.0, 1e-5);
}

/// The square from this program, with a texture that has this Scaling.
fn tiled(creator: &str, scaling: &str) -> Fbx {
    let texels = format!(
        "LayerElementUV: 0 {{\nMappingInformationType: \"ByPolygonVertex\"\n\
         ReferenceInformationType: \"Direct\"\n{}}}\nVertices:",
        list("UV", &[0, 0, 1, 0, 1, 1, 0, 1])
    );
    let scaling = properties(&[("Scaling", scaling)]) + "RelativeFilename";
    let header = format!("Creator: \"{creator}\"\nFBXVersion");
    Fbx::square()
        .replacing("FBXVersion", &header)
        .replacing("Vertices:", &texels)
        .replacing("RelativeFilename", &scaling)
}

#[test]
fn a_texture_is_tiled_as_the_program_that_wrote_it_means() {
    let four_by_two = [
        tiled("FBX SDK/FBX Plugins version 2020.2", "4,2,1"),
        tiled("Blender (stable FBX IO) - 5.0.1", "0.25,0.5,1"),
    ];
    for model in four_by_two {
        let batch = drawn(&model.files());
        let vertices = &batch.pieces[0].shape.vertices;
        assert!(vertices.iter().any(|vertex| vertex.texel == [0.0, 1.0]));
        assert!(vertices.iter().any(|vertex| vertex.texel == [4.0, -1.0]));
    }
}

#[test]
fn a_face_with_a_notch_is_filled_round_it() {
    let model =
        Fbx::square().replacing("-1,-1,0,1,-1,0,1,1,0,-1,1,0", "-1,-1,0,0,0,0,1,-1,0,0,1,0");
    let batch = drawn(&model.files());
    let points: Vec<Vec3> = batch.points().collect();
    for triangle in &batch.pieces[0].shape.triangles {
        let [a, b, c] = triangle.0.map(|corner| points[corner as usize]);
        assert_near((b - a).cross(&(c - a)).z, 1.0, 1e-5);
    }
}

#[test]
fn what_is_not_drawn_has_a_warning_and_a_plain_model_has_none() {
    let mut model = Fbx::square();
    assert_eq!(warnings(&model.files()), "");

    model.connect(4, 3, "NormalMap");
    model.add_take("Blink", ["Visibility", "d|Visibility"], 1.0, STRAIGHT);
    let colors = format!(
        "LayerElementColor: 0 {{\n{}}}\nVertices:",
        list("Colors", &[1, 0, 0, 1])
    );
    let warnings = warnings(&model.replacing("Vertices:", &colors).files());
    for words in [
        "bump maps are not drawn (Paint)",
        "(Visibility)",
        "vertex colours",
    ] {
        assert!(warnings.contains(words), "no `{words}` in {warnings}");
    }
}

/// A triangle in the binary form, whose compressed list of points claims `count` numbers.
fn binary_triangle(count: u32) -> Vec<u8> {
    /// Writes one record, and then has `children` write those inside it.
    fn record(file: &mut Vec<u8>, name: &str, values: &[Vec<u8>], children: &dyn Fn(&mut Vec<u8>)) {
        let start = file.len();
        for size in [0, values.len(), values.concat().len()] {
            file.extend((size as u32).to_le_bytes());
        }
        file.push(name.len() as u8);
        file.extend(name.bytes());
        file.extend(values.concat());
        children(file);
        let end = file.len() as u32;
        file[start..start + 4].copy_from_slice(&end.to_le_bytes());
    }
    let whole = |number: i64| [&b"L"[..], &number.to_le_bytes()].concat();
    let text = |text: &str| {
        [
            b"S",
            &(text.len() as u32).to_le_bytes()[..],
            text.as_bytes(),
        ]
        .concat()
    };
    let packed = |kind: &[u8], count: u32, bytes: &[u8]| {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(bytes).unwrap();
        let bytes = packer.finish().unwrap();
        [
            kind,
            bytemuck::cast_slice(&[count, 1, bytes.len() as u32]),
            &bytes,
        ]
        .concat()
    };
    let points = packed(
        b"d",
        count,
        bytemuck::cast_slice(&[0_f64, 0., 0., 300., 0., 0., 0., 100., 0.]),
    );
    let corners = packed(b"i", 3, bytemuck::cast_slice(&[0_i32, 1, -3]));

    let mut file = [
        &b"Kaydara FBX Binary  \0\x1a\0"[..],
        &7400_u32.to_le_bytes(),
    ]
    .concat();
    record(&mut file, "FBXHeaderExtension", &[], &|file| {
        record(file, "FBXVersion", &[whole(7400)], &|_| {});
    });
    record(&mut file, "Objects", &[], &|file| {
        record(
            file,
            "Geometry",
            &[whole(1), text("Sail\0\x01Geometry"), text("Mesh")],
            &|file| {
                record(file, "Vertices", std::slice::from_ref(&points), &|_| {});
                record(
                    file,
                    "PolygonVertexIndex",
                    std::slice::from_ref(&corners),
                    &|_| {},
                );
            },
        );
        record(
            file,
            "Model",
            &[whole(2), text("Sail\0\x01Model"), text("Mesh")],
            &|_| {},
        );
    });
    record(&mut file, "Connections", &[], &|file| {
        record(file, "C", &[text("OO"), whole(1), whole(2)], &|_| {});
    });
    file.extend([0; 13]);
    file
}

#[test]
fn the_binary_form_is_read_and_a_list_that_claims_too_much_is_refused() {
    let scene = scene(&[("a.fbx", binary_triangle(9))]);
    assert!(scene.graph.find_by_name_from_root("Sail").is_some());
    assert_near(reach(&gather(&scene)).x, 3.0, 1e-5);
    assert_refused(&[("a.fbx", binary_triangle(u32::MAX))], "too many numbers");
}

fn busy_file() -> Vec<u8> {
    with_two_takes().with_bones(&[0.5, 0.5]).text.into()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_damaged_file_is_drawn_or_named(
        bytes in prop_oneof![mutations(busy_file()), mutations(binary_triangle(9))]
    ) {
        let files = [("a.fbx", bytes), ("paint.png", assets::quarters())];
        match load(&files) {
            Ok(_) => prop_assert!(drawn(&files).pieces.len() <= 1),
            Err(error) => {
                let message = error.to_string();
                prop_assert!(message.contains("a.fbx: "), "{message}");
                // That is how a panic is reported, and a browser would not survive it.
                prop_assert!(!message.contains("could not make sense"), "{message}");
            }
        }
    }
}
