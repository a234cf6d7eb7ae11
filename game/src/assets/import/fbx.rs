//! The engine's FBX importer ignores the file's units and axes, and passes over a missing texture.

use std::{f32::consts::FRAC_PI_2, path::Path};

use fyrox::{
    asset::{io::ResourceIo, manager::ResourceManager, state::ResourceState},
    graph::NodeMapping,
    material::{MaterialProperty, MaterialResource},
    resource::{
        fbx::load_to_scene,
        model::{MaterialSearchOptions, Model, ModelImportOptions},
        texture::{Texture, loader::TextureLoader},
    },
    scene::{base::BaseBuilder, pivot::PivotBuilder},
};

use super::{ALPHA_CUTOFF, srgb_color, surfaces};
use crate::{
    assets::io::{beside, key, private_manager},
    engine::*,
};

const CENTIMETRES_IN_A_UNIT: f32 = 100.0;
const Z_AXIS: f32 = 2.0;

pub async fn import(path: &Path, io: &dyn ResourceIo, manager: &ResourceManager) -> Result<Model> {
    // With no files, each texture fails, and so tells the name that the model has for it.
    let empty = private_manager(Default::default(), manager.task_pool());
    empty.state().loaders.lock().set(TextureLoader {
        default_import_options: Default::default(),
    });
    let options = ModelImportOptions {
        material_search_options: MaterialSearchOptions::UsePathDirectly,
    };
    let mut scene = Scene::new();
    load_to_scene(&mut scene, empty, io, path, &options)
        .await
        .map_err(|error| anyhow!("{error}"))?;

    let mut materials: Vec<_> = surfaces(&scene.graph)
        .map(|surface| surface.material().clone())
        .collect();
    ensure!(scene.graph.node_count() > 1, "it holds no model");
    materials.sort_by_key(MaterialResource::key);
    materials.dedup();
    for material in materials {
        finish_material(material, path, io, manager).await?;
    }
    let bytes = io
        .load_file(path)
        .await
        .map_err(|error| anyhow!("{error}"))?;
    convert_units(&mut scene.graph, &bytes);
    let root = scene.graph.get_root();
    scene.graph[root].set_name(path.file_name().unwrap_or_default().to_string_lossy());
    Ok(Model::new(NodeMapping::UseNames, scene))
}

async fn finish_material(
    material: MaterialResource,
    model: &Path,
    io: &dyn ResourceIo,
    manager: &ResourceManager,
) -> Result<()> {
    for slot in ["diffuseTexture", "emissionTexture"] {
        let Some(texture) = material.data_ref().texture(slot) else {
            continue;
        };
        let _ = texture.clone().await;
        let named = match &texture.header().state {
            ResourceState::LoadError { path, .. } => key(path),
            _ => continue,
        };
        let found = find_texture(&named, model, io, manager).await?;
        material.data_ref().bind(slot, found);
    }
    let mut material = material.data_ref();
    let color = match material
        .property_group_ref("properties")
        .and_then(|group| group.property_ref("diffuseColor"))
    {
        // In this format, a texture takes the colour's place.
        Some(MaterialProperty::Color(color)) if material.texture("diffuseTexture").is_none() => {
            srgb_color(color.to_opaque().as_frgba().into())
        }
        _ => Color::WHITE,
    };
    material.set_property("diffuseColor", color);
    material.set_property(ALPHA_CUTOFF, 0.5_f32);
    Ok(())
}

/// The name is often a path on the artist's machine.
async fn find_texture(
    named: &str,
    model: &Path,
    io: &dyn ResourceIo,
    manager: &ResourceManager,
) -> Result<TextureResource> {
    let name = named.rsplit('/').next().unwrap_or_default();
    let folders = [
        "",
        "textures/",
        "Textures/",
        "../",
        "../textures/",
        "../Textures/",
    ];
    let places = [named.trim_start_matches('/').to_owned()]
        .into_iter()
        .chain(folders.map(|folder| format!("{folder}{name}")));
    let file = places
        .map(|place| beside(model, &place))
        .find(|file| io.exists_sync(file));
    let file = file
        .with_context(|| format!("it needs {name}, which is missing; copy that file beside it"))?;
    manager
        .request::<Texture>(&file)
        .await
        .map_err(|error| anyhow!("{}: {error}", file.display()))
}

/// The root's own transform is the designer's to set, so a node below it takes the correction.
fn convert_units(graph: &mut Graph, bytes: &[u8]) {
    let scale = setting(bytes, "UnitScaleFactor")
        .filter(|scale| scale.is_normal())
        .unwrap_or(1.0);
    let tilt = if setting(bytes, "UpAxis") == Some(Z_AXIS) {
        -FRAC_PI_2
    } else {
        0.0
    };
    let parts = graph[graph.get_root()].children().to_vec();
    let units = PivotBuilder::new(BaseBuilder::new().with_name("FBX units")).build(graph);
    graph[units]
        .local_transform_mut()
        .set_scale(Vec3::repeat(scale / CENTIMETRES_IN_A_UNIT))
        .set_rotation(UnitQuaternion::from_axis_angle(&Vec3::x_axis(), tilt));
    parts
        .into_iter()
        .for_each(|part| graph.link_nodes(part, units));
    graph.update_hierarchical_data();
}

/// One of the file's global settings, which the engine's parser keeps to itself. After the name
/// come three words for its type, and then the number.
fn setting(bytes: &[u8], name: &str) -> Option<f32> {
    let start = bytes
        .windows(name.len())
        .position(|word| word == name.as_bytes())?;
    let mut rest = &bytes[start + name.len()..];
    if rest.starts_with(b"\"") {
        let line = rest.split(|byte| *byte == b'\n').next()?;
        return std::str::from_utf8(line)
            .ok()?
            .rsplit(',')
            .next()?
            .trim()
            .parse()
            .ok();
    }
    while let Some((length, word)) = rest.strip_prefix(b"S").and_then(<[u8]>::split_first_chunk) {
        rest = word.get(u32::from_le_bytes(*length) as usize..)?;
    }
    match rest.split_first()? {
        (b'D', number) => Some(f64::from_le_bytes(*number.first_chunk()?) as f32),
        (b'I', number) => Some(i32::from_le_bytes(*number.first_chunk()?) as f32),
        _ => None,
    }
}
