//! A glTF file's JSON with its buffers, and the reading of numbers out of those.
//!
//! The `gltf` crate parses the JSON. Its own validation and readers panic on some files, which a
//! browser cannot survive, and refuse others that the specification allows. So each index and each
//! range is checked here, as it is used.

use std::path::PathBuf;

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use gltf::json::{
    self, Index, Root,
    accessor::{ComponentType, Type},
    root::Get,
    validation::{Checked, USize64},
};
use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::{
    assets::{
        files::BYTE_ORDER_MARK,
        import::model::Import,
        io::{beside, key},
    },
    engine::*,
};

/// The extensions that are drawn, or that hold nothing to draw.
const UNDERSTOOD: [&str; 8] = [
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "KHR_xmp",
    "KHR_xmp_json_ld",
];
/// Extensions that pack pictures or meshes in another way, each with what that is called. A file
/// that does not require one has the same in a plain form too.
const PACKINGS: [(&str, &str); 7] = [
    ("EXT_texture_webp", "WebP pictures"),
    ("EXT_texture_avif", "AVIF pictures"),
    ("KHR_texture_basisu", "KTX2 pictures"),
    ("MSFT_texture_dds", "DDS pictures"),
    ("KHR_draco_mesh_compression", "Draco compression"),
    ("EXT_meshopt_compression", "meshopt compression"),
    ("KHR_meshopt_compression", "meshopt compression"),
];
/// Blender says that a file with lights requires this, though the rest is whole without them.
const LIGHTS: &str = "KHR_lights_punctual";

pub struct Document {
    pub root: Root,
    buffers: Vec<Vec<u8>>,
}

/// What a URI leads to.
pub enum Source {
    Inline(Vec<u8>),
    File(PathBuf),
}

impl Document {
    pub async fn open(bytes: &[u8], import: &mut Import<'_>) -> Result<Self> {
        let (text, mut own_buffer) = if bytes.starts_with(b"glTF") {
            split_glb(bytes)?
        } else {
            (bytes, None)
        };
        let root = parse(text, import)?;
        check_extensions(&root, import)?;
        import.limits.bytes.check_room_for(linked_bytes(&root))?;

        let mut buffers = Vec::new();
        for buffer in &root.buffers {
            let mut name = String::from("its data");
            let content = match &buffer.uri {
                // A buffer with no URI after the first is a stand-in for compressed data.
                None => own_buffer.take().unwrap_or_default().to_vec(),
                Some(uri) => match locate(uri, import).await? {
                    Source::Inline(content) => content,
                    Source::File(file) => {
                        name = key(&file);
                        import.read(&file).await?
                    }
                },
            };
            let is_whole = content.len() as u64 >= buffer.byte_length.0;
            ensure!(is_whole || buffer.uri.is_none(), "{name} is cut short");
            buffers.push(content);
        }
        Ok(Self { root, buffers })
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T>
    where
        Root: Get<T>,
    {
        self.root.get(index).with_context(|| {
            let kind = std::any::type_name::<T>().rsplit("::").next();
            let kind = kind.unwrap_or_default().to_lowercase();
            format!("it refers to {kind} {index}, which it does not have")
        })
    }

    /// How many elements an accessor claims to have.
    pub fn count(&self, accessor: Index<json::Accessor>) -> Result<usize> {
        Ok(size(Some(self.get(accessor)?.count)))
    }

    pub fn view(&self, index: Index<json::buffer::View>) -> Result<&[u8]> {
        let view = self.get(index)?;
        let buffer = self.buffers.get(view.buffer.value());
        let buffer = buffer.context("a buffer is missing")?;
        buffer
            .get(size(view.byte_offset)..)
            .and_then(|rest| rest.get(..size(Some(view.byte_length))))
            .context("its data is cut short")
    }

    /// The numbers of an accessor's first `count` elements, one after another. The caller has spent
    /// an allowance on that count.
    pub fn read(&self, index: Index<json::Accessor>, kind: Type, count: usize) -> Result<Vec<f32>> {
        let mut numbers = self.read_as_written(index, kind, count)?;
        // Exporters leave such numbers in the normals of faces that have no area.
        for number in &mut numbers {
            if !number.is_finite() {
                *number = 0.0;
            }
        }
        Ok(numbers)
    }

    /// The places of a primitive's vertices, each of which must be somewhere.
    pub fn read_positions(&self, index: Index<json::Accessor>, count: usize) -> Result<Vec<Vec3>> {
        let numbers = self.read_as_written(index, Type::Vec3, count)?;
        ensure!(
            numbers.iter().all(|number| number.is_finite()),
            "accessor {index} has a position that is infinite, or no number"
        );
        Ok(vectors(&numbers))
    }

    fn read_as_written(
        &self,
        index: Index<json::Accessor>,
        kind: Type,
        count: usize,
    ) -> Result<Vec<f32>> {
        let accessor = self.get(index)?;
        ensure!(
            accessor.type_ == Checked::Valid(kind),
            "accessor {index} holds the wrong kind of value"
        );
        ensure!(
            self.count(index)? >= count,
            "accessor {index} has too few values"
        );
        let format = Format {
            component: valid(accessor.component_type)?.0,
            is_normalized: accessor.normalized,
            width: kind.multiplicity(),
        };

        let mut numbers = match accessor.buffer_view {
            Some(view) => self.read_view(view, accessor.byte_offset, format, count)?,
            None => vec![0.0; count * format.width],
        };
        if let Some(sparse) = &accessor.sparse {
            self.replace_sparse(sparse, format, &mut numbers)?;
        }
        Ok(numbers)
    }

    pub fn read_vectors(&self, index: Index<json::Accessor>, count: usize) -> Result<Vec<Vec3>> {
        Ok(vectors(&self.read(index, Type::Vec3, count)?))
    }

    fn read_view(
        &self,
        view: Index<json::buffer::View>,
        offset: Option<USize64>,
        format: Format,
        count: usize,
    ) -> Result<Vec<f32>> {
        let element_bytes = format.width * format.component.size();
        let stride = self.get(view)?.byte_stride.map_or(0, |stride| stride.0);
        let bytes = self.view(view)?.get(size(offset)..).unwrap_or_default();
        let mut elements = bytes.chunks(stride.max(element_bytes));

        let mut numbers = Vec::with_capacity(count * format.width);
        for _ in 0..count {
            let element = elements.next().and_then(|rest| rest.get(..element_bytes));
            let element = element.context("its data is cut short")?;
            for component in element.chunks_exact(format.component.size()) {
                numbers.push(format.number(component));
            }
        }
        Ok(numbers)
    }

    /// A sparse accessor lists the elements that differ from its base.
    fn replace_sparse(
        &self,
        sparse: &json::accessor::sparse::Sparse,
        format: Format,
        numbers: &mut [f32],
    ) -> Result<()> {
        // Their places rise, so any further ones are past the elements that were asked for.
        let count = size(Some(sparse.count)).min(numbers.len() / format.width);
        let json::accessor::sparse::Sparse {
            indices, values, ..
        } = sparse;
        let index_format = Format {
            component: valid(indices.component_type)?.0,
            is_normalized: false,
            width: 1,
        };
        let index_offset = Some(indices.byte_offset);
        let places = self.read_view(indices.buffer_view, index_offset, index_format, count)?;
        let values = self.read_view(values.buffer_view, Some(values.byte_offset), format, count)?;

        for (place, value) in places.into_iter().zip(values.chunks_exact(format.width)) {
            if let Some(element) = numbers.chunks_exact_mut(format.width).nth(place as usize) {
                element.copy_from_slice(value);
            }
        }
        Ok(())
    }
}

/// How an accessor's elements are written.
#[derive(Clone, Copy)]
struct Format {
    component: ComponentType,
    /// Whether a whole number stands for a share of the largest that its type holds.
    is_normalized: bool,
    /// The components in an element.
    width: usize,
}

impl Format {
    fn number(self, bytes: &[u8]) -> f32 {
        let two = || [bytes[0], bytes[1]];
        let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        let (whole, largest) = match self.component {
            ComponentType::I8 => (f32::from(bytes[0].cast_signed()), 127.0),
            ComponentType::U8 => (f32::from(bytes[0]), 255.0),
            ComponentType::I16 => (f32::from(i16::from_le_bytes(two())), 32_767.0),
            ComponentType::U16 => (f32::from(u16::from_le_bytes(two())), 65_535.0),
            // An index within the limit on vertices is exact as a float.
            ComponentType::U32 => return u32::from_le_bytes(four()) as f32,
            ComponentType::F32 => return f32::from_le_bytes(four()),
        };
        if self.is_normalized {
            (whole / largest).max(-1.0)
        } else {
            whole
        }
    }
}

fn vectors(numbers: &[f32]) -> Vec<Vec3> {
    numbers
        .chunks_exact(3)
        .map(Vec3::from_column_slice)
        .collect()
}

/// A size too large for this computer is past the end of any data.
fn size(claimed: Option<USize64>) -> usize {
    claimed.map_or(0, |size| size.0.try_into().unwrap_or(usize::MAX))
}

pub fn valid<T>(choice: Checked<T>) -> Result<T> {
    match choice {
        Checked::Valid(choice) => Ok(choice),
        Checked::Invalid => bail!("it has a setting that glTF does not define"),
    }
}

/// How many bytes the buffers that are files of their own claim to have.
fn linked_bytes(root: &Root) -> u64 {
    let mut total = 0_u64;
    for buffer in &root.buffers {
        if let Some(uri) = &buffer.uri
            && !uri.starts_with("data:")
        {
            total = total.saturating_add(buffer.byte_length.0);
        }
    }
    total
}

/// A GLB file's JSON, and its buffer if it has one.
fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    /// A chunk is its length, its type and its content. This gives the content and what follows.
    fn chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        let length = u32::from_le_bytes(*bytes.first_chunk()?);
        bytes.get(8..)?.split_at_checked(length as usize)
    }
    ensure!(
        bytes.get(4) != Some(&1),
        "it is glTF 1.0; export it as glTF 2.0"
    );
    let (text, rest) = bytes.get(12..).and_then(chunk).context("it is cut short")?;
    if rest.get(4..8) != Some(b"BIN\0") {
        return Ok((text, None));
    }
    let (buffer, _) = chunk(rest).context("it is cut short")?;
    Ok((text, Some(buffer)))
}

fn parse(text: &[u8], import: &mut Import) -> Result<Root> {
    // A list or an object takes many times the memory of a number.
    let mut entries = 0_u64;
    for byte in text {
        match byte {
            b',' => entries += 1,
            b'[' | b'{' => entries += 4,
            _ => {}
        }
    }
    import.limits.entries.spend(entries)?;

    // The editor reads a file straight from the disk, with any mark that a text editor has put on it.
    let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    let mut json: Value = serde_json::from_slice(text)?;
    drop_decimal_points(&mut json);
    let version = json["asset"]["version"].as_str().unwrap_or("1.0");
    ensure!(
        version.starts_with('2'),
        "it is not glTF 2.0; export it as that"
    );
    // The crate needs two things that the specification does not: a scene's list of nodes, and a
    // channel's node. A channel with none belongs to an extension, which gets its own warning.
    for scene in list_in(&mut json, "scenes") {
        if let Some(scene) = scene.as_object_mut() {
            scene.entry("nodes").or_insert(Value::Array(Vec::new()));
        }
    }
    for animation in list_in(&mut json, "animations") {
        if let Some(Value::Array(channels)) = animation.get_mut("channels") {
            channels.retain(|channel| !channel["target"]["node"].is_null());
        }
    }
    let text = json.to_string();
    drop(json);
    // The engine reads from bytes too, so the program holds this large reader only once.
    Ok(Root::from_slice(text.as_bytes())?)
}

/// The specification lets a whole number be written as `3.0` or `3e0`, which the crate refuses.
fn drop_decimal_points(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(drop_decimal_points),
        Value::Object(fields) => fields.values_mut().for_each(drop_decimal_points),
        _ => {
            if let Some(number) = json.as_f64()
                && f64::from(number as u32) == number
            {
                *json = Value::from(number as u32);
            }
        }
    }
}

fn list_in<'a>(json: &'a mut Value, name: &str) -> &'a mut [Value] {
    match json.get_mut(name) {
        Some(Value::Array(list)) => list,
        _ => &mut [],
    }
}

fn check_extensions(root: &Root, import: &mut Import) -> Result<()> {
    for name in root.extensions_required.iter().chain(&root.extensions_used) {
        let is_required = root.extensions_required.contains(name);
        let packing = PACKINGS.iter().find(|(packing, _)| packing == name);
        match packing {
            _ if UNDERSTOOD.contains(&name.as_str()) => {}
            _ if name == LIGHTS => {
                let problem = "its lights are left out; add lights to the scene in the editor";
                import.warnings.add(problem, "");
            }
            Some((_, what)) if is_required => bail!(
                "it needs {what} ({name}), which the games cannot read; export it without \
                 compression, and with PNG or JPEG pictures"
            ),
            Some(_) => {}
            None if is_required => bail!("it needs {name}; export it without that"),
            None => {
                let problem = "what its extensions add is not drawn; export it without them";
                import.warnings.add(problem, name);
            }
        }
    }
    Ok(())
}

pub async fn locate(uri: &str, import: &Import<'_>) -> Result<Source> {
    if let Some(address) = uri.strip_prefix("data:") {
        let content = decode_data(address).context("the data inside it cannot be decoded")?;
        return Ok(Source::Inline(content));
    }
    ensure!(
        !uri.contains("://"),
        "it needs {uri}, which is not among the game's files; export it as GLB"
    );
    // Some exporters write a name as it is, per cent signs and all.
    let link = percent_decode_str(uri).decode_utf8_lossy();
    for spelling in [&*link, uri] {
        if let Some(file) = import.find(spelling).await? {
            return Ok(Source::File(file));
        }
    }
    bail!(
        "it needs {}, which is missing; copy that file there",
        key(&beside(import.path, &link))
    )
}

/// What follows `data:` is a media type, a comma, and the content.
fn decode_data(address: &str) -> Option<Vec<u8>> {
    const FORGIVING: GeneralPurposeConfig = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent);

    let (media_type, content) = address.split_once(',')?;
    let content: Vec<u8> = percent_decode_str(content).collect();
    if !media_type.ends_with("base64") {
        return Some(content);
    }
    let decode = |alphabet| {
        GeneralPurpose::new(alphabet, FORGIVING)
            .decode(&content)
            .ok()
    };
    decode(&alphabet::STANDARD).or_else(|| decode(&alphabet::URL_SAFE))
}
