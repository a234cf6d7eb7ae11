//! Refuses a stored link that leads to another kind of thing than its field holds, such as a mesh that is a
//! picture. The engine goes by a link's id alone, and panics when it first reads what it has found.

use std::collections::BTreeMap;

use fyrox::{
    gui::font::Font,
    material::{Material, shader::Shader},
    resource::texture::Texture,
    scene::{mesh::surface::SurfaceData, sound::SoundBuffer},
};

use super::stored::Stored;
use crate::{assets::Library, engine::*};

const CROSSED: &str = "a link in it leads to another kind of thing than its field holds";

/// The kind of each resource, by its id: the engine's own, the pack's files, and those that lie inside them.
pub struct Kinds(BTreeMap<Uuid, Uuid>);

fn kind<T: TypeUuidProvider>() -> Uuid {
    T::type_uuid()
}

impl Kinds {
    pub fn of(library: &Library) -> Self {
        let mut kinds = BTreeMap::new();
        let state = library.resources.state();
        for built_in in state.built_in_resources.values() {
            if let Some(kind) = built_in.resource.type_uuid() {
                kinds.insert(built_in.resource.resource_uuid(), kind);
            }
        }
        let loaders = state.loaders.lock();
        for (id, path) in &library.catalog.ids {
            if let Some(loader) = loaders.loader_for(path) {
                kinds.insert(*id, loader.data_type_uuid());
            }
        }
        Self(kinds)
    }

    /// Call it for each region as it closes.
    pub fn check(&mut self, region: &Stored) -> Result<()> {
        if let Some(id) = region.value("Uuid")
            && let Some(embedded) = region.find(&["Embedded", "ArcData"])
            && let Some(kind) = embedded.value("TypeUuid")
        {
            ensure!(*self.0.entry(id).or_insert(kind) == kind, CROSSED);
        }

        let wanted = match region.name {
            "Material" => kind::<Material>(),
            "Shader" => kind::<Shader>(),
            "Font" => kind::<Font>(),
            "Buffer" | "File" => kind::<SoundBuffer>(),
            "Texture" | "Picture" | "Icon" | "HoleMask" => kind::<Texture>(),
            _ if region.find(&["UniqueMaterial"]).is_some() => kind::<SurfaceData>(),
            _ => return Ok(()),
        };
        let found = linked_id(region).and_then(|id| self.0.get(&id));
        ensure!(found.is_none_or(|found| *found == wanted), CROSSED);
        Ok(())
    }
}

/// The id that a field links to, inside any wrappers that make it optional or inherited.
fn linked_id(field: &Stored) -> Option<Uuid> {
    let wrapped = || linked_id(field.find(&["Value"]).or(field.find(&["Data"]))?);
    field.value("Uuid").or_else(wrapped)
}
