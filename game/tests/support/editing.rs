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
