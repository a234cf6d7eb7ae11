//! Models, pictures, sounds and fonts from other programs. `executor/tests` looks at their pictures.

mod fbx;
mod gltf_clips;
mod gltf_meshes;
mod limits;
mod links;
mod pictures;
mod sounds;

use arcade::{
    DataFiles, Library,
    internals::render::{Batch, Batcher},
    rules::*,
};
use fyrox::scene::animation::AnimationPlayer;
use serde_json::{Value, json};

use super::support::assets;

/// A path inside the data folder, and the file's content.
type File = (&'static str, Vec<u8>);

fn path_of_first(files: &[File]) -> String {
    format!("data/{}", files[0].0)
}

/// Loads the first of the files.
fn load(files: &[File]) -> Result<Library> {
    let data = DataFiles::from_entries(files.iter().cloned());
    let roots = [path_of_first(files)];
    let library = Library::load_from(&roots, data, &crate::REGISTRY)?;
    library.check()?;
    Ok(library)
}

fn scene(files: &[File]) -> Scene {
    load(files).unwrap().scene(&path_of_first(files)).unwrap()
}

fn gather(scene: &Scene) -> Batch {
    let mut batcher = Batcher::new(&crate::REGISTRY);
    batcher.gather(&scene.graph, Default::default());
    batcher.batch
}

/// What the first of the files draws.
fn drawn(files: &[File]) -> Batch {
    gather(&scene(files))
}

fn player(scene: &mut Scene) -> &mut AnimationPlayer {
    let mut nodes = scene.graph.linear_iter_mut();
    nodes.find_map(|node| node.cast_mut()).expect("no clips")
}

/// What a model draws, some seconds into the clip with this index.
fn posed(scene: &mut Scene, clip: usize, seconds: f32) -> Batch {
    let mut clip = player(scene).animations().iter().nth(clip).unwrap().clone();
    clip.set_loop(false).set_time_position(seconds).tick(0.0);
    fyrox::scene::animation::AnimationPoseExt::apply(clip.pose(), &mut scene.graph);
    gather(scene)
}

/// How far, in degrees, the first piece is turned about z.
fn turn(batch: &Batch) -> f32 {
    let transform = batch.pieces[0].transform;
    transform.m21.atan2(transform.m11).to_degrees()
}

/// The highest x, y and z of anything drawn.
fn reach(batch: &Batch) -> Vec3 {
    batch.points().reduce(|a, b| a.sup(&b)).unwrap()
}

/// What `check` says of the first of the files.
fn warnings(files: &[File]) -> String {
    let mut warnings = load(files).unwrap().warnings();
    warnings.retain(|warning| warning.starts_with(&path_of_first(files)));
    warnings.join("\n")
}

#[track_caller]
fn assert_refused(files: &[File], words: &str) {
    let message = load(files).err().expect("it loaded").to_string();
    assert!(
        message.starts_with(&format!("{}: ", path_of_first(files))),
        "{message}"
    );
    assert!(message.contains(words), "{message}");
}

#[track_caller]
fn assert_near(seen: f32, expected: f32, tolerance: f32) {
    assert!(
        (seen - expected).abs() <= tolerance,
        "{seen} is not {expected}"
    );
}

/// A glTF file to edit, which begins as [`assets::square`].
#[derive(Clone)]
struct Gltf {
    json: Value,
    buffer: Vec<u8>,
}

impl Gltf {
    fn square() -> Self {
        let (json, buffer) = assets::square();
        Self { json, buffer }
    }

    fn rigged() -> Self {
        let mut model = Self::square();
        model.json = assets::rigged(model.json);
        model
    }

    fn with_material(material: Value) -> Self {
        let mut model = Self::square();
        model.json = assets::with_material(model.json, material);
        model
    }

    fn with_texture(uri: &str) -> Self {
        let mut model = Self::square();
        model.json = assets::with_texture(model.json, uri);
        model
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Adds an entry to one of the file's lists, and gives its index.
    fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    fn add_view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.json["buffers"][0]["byteLength"] = json!(self.buffer.len());
        self.push("bufferViews", view)
    }

    /// Adds an accessor whose elements have `N` floats each.
    fn add_floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let view = self.add_view(bytemuck::cast_slice(elements.as_flattened()));
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        let mut accessor = json!({"bufferView": view, "type": kind, "componentType": 5126, "count": elements.len()});
        if N == 1 {
            accessor["max"] = json!(elements[elements.len() - 1][..]);
        }
        self.push("accessors", accessor)
    }

    fn files(&self) -> Vec<File> {
        self.files_with(&[])
    }

    fn files_with(&self, others: &[File]) -> Vec<File> {
        let mut files = vec![
            ("models/square.gltf", self.json.to_string().into()),
            ("models/square.bin", self.buffer.clone()),
        ];
        files.extend_from_slice(others);
        files
    }
}
