//! Changes a file as the editor would: load it, change it, and save it through the engine.

use arcade::{DataFiles, Library, rules::*};
use fyrox::asset::{Resource, TypedResourceData};

/// With all that it uses, and whatever faults it has.
fn load_one(files: &DataFiles, path: &str) -> Library {
    Library::load_from(&[path.into()], files.clone(), &crate::REGISTRY).unwrap()
}

/// As the editor's Save As does. Gives the copy, for a scene to link to.
pub fn copy_scene(
    files: &mut DataFiles,
    from: &str,
    to: &str,
    change: impl FnOnce(&mut Graph),
) -> ModelResource {
    let mut changed = files.clone();
    edit_scene(&mut changed, from, change);
    add_file(files, to, changed.get(from).unwrap())
}

/// Applies each of `sets` to the scene.
pub fn set_all(graph: &mut Graph, sets: &[&str]) {
    for assignment in sets {
        assert!(set(graph, assignment).unwrap(), "{assignment}");
    }
}

/// The scene's first script of this type.
pub fn script<T: ScriptTrait>(graph: &mut Graph) -> &mut T {
    graph
        .linear_iter_mut()
        .find_map(|node| node.try_get_script_mut())
        .unwrap()
}

pub fn edit_scene(files: &mut DataFiles, path: &str, change: impl FnOnce(&mut Graph)) {
    let library = load_one(files, path);
    let mut scene = library.scene(path).unwrap();
    change(&mut scene.graph);
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    files.insert(path, visitor.save_ascii_to_string().as_bytes());
}

pub fn edit_interface(files: &mut DataFiles, path: &str, change: impl FnOnce(&mut UserInterface)) {
    let library = load_one(files, path);
    let mut interface = library
        .get::<UserInterface>(path)
        .unwrap()
        .data_ref()
        .clone();
    change(&mut interface);
    let mut visitor = Visitor::new();
    interface.visit("Ui", &mut visitor).unwrap();
    files.insert(path, visitor.save_ascii_to_string().as_bytes());
}

/// Adds a file with its `.meta`, and gives it loaded, for a scene to link to.
pub fn add_file<T: TypedResourceData>(
    files: &mut DataFiles,
    path: &str,
    bytes: &[u8],
) -> Resource<T> {
    files.insert(path, bytes);
    files.insert(
        &format!("{path}.meta"),
        format!("(resource_id: \"{}\")", Uuid::new_v4()).as_bytes(),
    );
    let library = load_one(files, path);
    library.check().and_then(|()| library.get(path)).unwrap()
}

/// As `--set` does. Says whether any node had the field.
pub fn set(graph: &mut Graph, assignment: &str) -> Result<bool> {
    let mut is_found = false;
    for node in graph.linear_iter_mut() {
        let name = node.name_owned();
        for script in node.scripts_mut() {
            is_found |= arcade::internals::assets::tuning::assign(
                &crate::REGISTRY,
                &name,
                script,
                assignment,
            )?;
        }
    }
    Ok(is_found)
}
