//! Changes a file as the editor would: load it, change it, and save it through the engine.

use fyrox::gui::UserInterface;

use crate::{DataFiles, Library, prelude::*};

pub fn edit_scene(files: &mut DataFiles, path: &str, change: impl FnOnce(&mut Graph)) {
    let library = Library::load(files.clone()).unwrap();
    let mut scene = library.scene(path).unwrap();
    change(&mut scene.graph);
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    files.insert(path, visitor.save_ascii_to_string().as_bytes());
}

pub fn edit_interface(files: &mut DataFiles, path: &str, change: impl FnOnce(&mut UserInterface)) {
    let library = Library::load(files.clone()).unwrap();
    let mut interface = library.get::<UserInterface>(path).unwrap().data_ref().clone();
    change(&mut interface);
    let mut visitor = Visitor::new();
    interface.visit("Ui", &mut visitor).unwrap();
    files.insert(path, visitor.save_ascii_to_string().as_bytes());
}

/// As `--set` does. Says whether any node had the field.
pub fn set(graph: &mut Graph, assignment: &str) -> Result<bool> {
    let mut is_found = false;
    for node in graph.linear_iter_mut() {
        let name = node.name_owned();
        for script in node.scripts_mut() {
            is_found |= crate::assets::tuning::assign(&crate::REGISTRY, &name, script, assignment)?;
        }
    }
    Ok(is_found)
}
