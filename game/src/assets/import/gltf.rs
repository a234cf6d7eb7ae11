//! Rewrites a glTF file into the form that the engine's importer gets right. That one drops textures
//! in files of their own and meshes with no material, and mixes meshes up unless each node has its own.

use std::path::Path;

use fyrox::{
    asset::{io::ResourceIo, manager::ResourceManager},
    resource::{
        gltf::{GltfLoader, Scheme, material::decode_base64, parse_uri},
        model::Model,
    },
};
use gltf::{
    Semantic,
    json::{self, Index, Root, mesh::Mode, validation::Checked::Valid},
};

use super::{check_counts, gltf_finish, integrity};
use crate::{
    assets::{
        DataFiles, edit_graph,
        files::extension,
        guard::Guarded,
        io::{beside, private_manager},
    },
    engine::*,
};

const UNDERSTOOD_EXTENSIONS: [&str; 3] = [
    "KHR_texture_transform",
    "KHR_materials_unlit",
    "KHR_materials_emissive_strength",
];
const DEEPEST_NODE: usize = 200;

pub async fn import(path: &Path, io: &dyn ResourceIo, manager: &ResourceManager) -> Result<Model> {
    let bytes = io
        .load_file(path)
        .await
        .map_err(|error| anyhow!("{error}"))?;
    let glb = bytes
        .starts_with(b"glTF")
        .then(|| gltf::Glb::from_slice(&bytes))
        .transpose()?;
    let text = glb.as_ref().map_or(&bytes[..], |glb| &glb.json);
    let mut root = Root::from_slice(text)?;
    for needed in std::mem::take(&mut root.extensions_required) {
        ensure!(
            UNDERSTOOD_EXTENSIONS.contains(&needed.as_str()),
            "it needs {needed}; export it without that"
        );
    }
    gltf::Document::from_json(root.clone())?;
    check_tree(&root)?;
    let buffers = gather(
        &mut root,
        glb.as_ref().and_then(|glb| glb.bin.as_deref()),
        path,
        io,
    )
    .await?;
    give_each_node_its_mesh(&mut root)?;
    let original = gltf::Document::from_json_without_validation(root.clone());
    for primitive in root.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        // Without normals, the engine reads no texture coordinates. `finish` works out the real ones.
        let stand_in = primitive
            .attributes
            .get(&Valid(Semantic::Positions))
            .copied();
        primitive
            .attributes
            .entry(Valid(Semantic::Normals))
            .or_insert(stand_in.context("a mesh has no points")?);
    }

    let name = Path::new(path.file_name().unwrap_or_default());
    let mut files = DataFiles::default();
    files.insert(&name.to_string_lossy(), &root.to_vec()?);
    buffers
        .iter()
        .enumerate()
        .for_each(|(index, buffer)| files.insert(&format!("{index}.bin"), buffer));
    let mut model = load_with_engine(name, files, manager).await?;
    let extensions = serde_json::from_slice(text)?;
    edit_graph(&mut model, |graph| {
        gltf_finish::finish(graph, &original, &extensions, &buffers)
    });
    Ok(model)
}

/// What a loader returns is sealed, so the model is taken from a manager of its own.
async fn load_with_engine(
    name: &Path,
    files: DataFiles,
    manager: &ResourceManager,
) -> Result<Model> {
    let own = private_manager(files, manager.task_pool());
    let loader = GltfLoader {
        resource_manager: manager.clone(),
        default_import_options: Default::default(),
    };
    own.state().loaders.lock().set(Guarded(loader));
    let loaded = own
        .request::<Model>(name)
        .await
        .map_err(|error| anyhow!("{error}"))?;
    Ok(std::mem::take(&mut *loaded.data_ref()))
}

/// The engine would loop for ever on nodes that contain each other.
fn check_tree(root: &Root) -> Result<()> {
    let mut parents = vec![None; root.nodes.len()];
    for (index, node) in root.nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            ensure!(
                parents[child.value()].replace(index).is_none(),
                "a node has two parents"
            );
        }
    }
    let is_too_deep = |node| {
        std::iter::successors(Some(node), |node: &usize| parents[*node])
            .nth(DEEPEST_NODE)
            .is_some()
    };
    ensure!(
        !(0..parents.len()).any(is_too_deep),
        "its nodes nest more than {DEEPEST_NODE} deep"
    );
    Ok(())
}

/// Reads every buffer and picture, and makes each a buffer named by its number.
async fn gather(
    root: &mut Root,
    chunk: Option<&[u8]>,
    path: &Path,
    io: &dyn ResourceIo,
) -> Result<Vec<Vec<u8>>> {
    let mut buffers = Vec::new();
    for buffer in &root.buffers {
        let (name, bytes) = match &buffer.uri {
            Some(uri) => fetch(uri, path, io).await?,
            None => ("its data".into(), chunk.unwrap_or_default().to_vec()),
        };
        ensure!(
            bytes.len() as u64 >= buffer.byte_length.0,
            "{name} is cut short"
        );
        buffers.push(bytes);
    }
    for picture in &mut root.images {
        let Some(uri) = picture.uri.take() else {
            let view = &root.buffer_views[picture
                .buffer_view
                .context("a picture has no content")?
                .value()];
            let bytes =
                buffers[view.buffer.value()].get(view.byte_offset.unwrap_or_default().0 as usize..);
            integrity::picture_size(bytes.context("a picture is cut short")?, "")?;
            continue;
        };
        let (name, bytes) = fetch(&uri, path, io).await?;
        integrity::picture_size(&bytes, &extension(&name)).context(name)?;
        let (byte_length, extras) = (bytes.len().into(), Default::default);
        let buffer = json::Buffer {
            byte_length,
            name: None,
            uri: None,
            extensions: None,
            extras: extras(),
        };
        let view = json::buffer::View {
            buffer: Index::push(&mut root.buffers, buffer),
            byte_length,
            byte_offset: None,
            byte_stride: None,
            name: None,
            target: None,
            extensions: None,
            extras: extras(),
        };
        picture.buffer_view = Some(Index::push(&mut root.buffer_views, view));
        picture
            .mime_type
            .get_or_insert(json::image::MimeType("image/png".into()));
        buffers.push(bytes);
    }
    root.buffers
        .iter_mut()
        .zip(0..)
        .for_each(|(buffer, index)| buffer.uri = Some(format!("{index}.bin")));
    Ok(buffers)
}

/// Gives the content with a name for messages.
async fn fetch(uri: &str, model: &Path, io: &dyn ResourceIo) -> Result<(String, Vec<u8>)> {
    let parsed = parse_uri(uri);
    if let (Scheme::Data, Some(data)) = (parsed.scheme, parsed.data) {
        return Ok(("its data".into(), decode_base64(data)?));
    }
    let file = beside(
        model,
        &percent_encoding::percent_decode_str(uri).decode_utf8_lossy(),
    );
    let missing = |_| {
        anyhow!(
            "it needs {}, which is missing; copy that file there",
            file.display()
        )
    };
    Ok((
        file.display().to_string(),
        io.load_file(&file).await.map_err(missing)?,
    ))
}

fn give_each_node_its_mesh(root: &mut Root) -> Result<()> {
    let (shared, plain) = (
        std::mem::take(&mut root.meshes),
        root.push(json::Material::default()),
    );
    let (mut vertices, bones) = (
        0,
        root.skins
            .iter()
            .map(|skin| skin.joints.len())
            .max()
            .unwrap_or(0),
    );
    for index in root.nodes.iter_mut().filter_map(|node| node.mesh.as_mut()) {
        let mut mesh = shared[index.value()].clone();
        mesh.primitives.retain(|primitive| {
            matches!(
                primitive.mode,
                Valid(Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)
            )
        });
        for primitive in &mut mesh.primitives {
            primitive.material.get_or_insert(plain);
            let counts = primitive
                .attributes
                .values()
                .map(|accessor| root.accessors[accessor.value()].count.0);
            vertices += counts.max().unwrap_or(0).min(u32::MAX.into());
        }
        check_counts(vertices.try_into()?, bones)?;
        *index = Index::push(&mut root.meshes, mesh);
    }
    Ok(())
}
