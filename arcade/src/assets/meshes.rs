//! Counts the vertices of models, to hold a level to its `budget`.

use fyrox::{asset::untyped::UntypedResource, resource::model::Model, scene::mesh::Mesh};

use super::{budget::MOST_VERTICES, files::extension, import::integrity};
use crate::engine::*;

/// The model in a loaded glTF or FBX file. A scene or prefab is the same type of resource, but gives `None`.
pub fn imported_model(path: &str, file: &UntypedResource) -> Option<ModelResource> {
    if !integrity::MODEL_ENDINGS.contains(&extension(path).as_str()) {
        return None;
    }
    file.try_cast()
}

/// A mesh counts each time that a node uses it.
pub fn vertices_in(model: &Model) -> u64 {
    let nodes = model.get_scene().graph.linear_iter();
    let meshes = nodes.filter_map(|node| node.cast::<Mesh>());
    let mut vertices = 0;
    for surface in meshes.flat_map(Mesh::surfaces) {
        let data = surface.data_ref().data_ref();
        vertices += u64::from(data.vertex_buffer.vertex_count());
    }
    vertices
}

/// Refuses these loaded files if the models among them have too many vertices in all. The budget does
/// not see a model that another level has loaded already, and this does.
pub fn check_loaded_total<'a>(
    files: impl IntoIterator<Item = (&'a String, &'a UntypedResource)>,
) -> Result<()> {
    let mut total = 0;
    for (path, file) in files {
        if let Some(model) = imported_model(path, file) {
            total += vertices_in(&model.data_ref());
        }
    }
    ensure!(
        total <= MOST_VERTICES,
        "its models have {total} vertices in all, and the limit is {MOST_VERTICES}; simplify some"
    );
    Ok(())
}
