//! Refuses a stranger's scene or interface that the engine's reader cannot safely be given.
//!
//! That reader trusts its files. It copies arrays without counting, sets aside what memory they ask for, and
//! panics where two of their values disagree. A browser cannot catch a panic, so all of that is looked for
//! first. The editor writes no file that fails here. Most of these checks answer a case that the fuzzer found.

use fyrox::{
    gui::constructor::WidgetConstructorContainer,
    resource::model::Model,
    scene::{sound::SoundBuffer, terrain::VERSION},
};

use super::{
    links::Kinds,
    stored::{self, Field, MALFORMED, Stored},
    widgets,
};
use crate::engine::*;

/// How many bytes are read from a vertex for each of the engine's uses, in their order: the position, the
/// normal, the tangent, eight places in textures, the bones' weights, their indices, and the colour.
const BYTES_READ: [usize; 14] = [12, 12, 16, 8, 8, 8, 8, 8, 8, 8, 8, 16, 4, 4];
/// The engine's number for a texture of one `f32` for each texel.
const HEIGHTS: u32 = 23;
/// The most vertices along a side of a terrain's block.
const WIDEST_BLOCK: usize = 257;
/// The most particles that an emitter makes in a second, and the largest of its other numbers.
const MOST_PARTICLES: f64 = 10_000.0;
const LARGEST_IN_EMITTER: f64 = 1e9;
/// The fields of the engine's widgets that store each letter as a number.
const LETTER_FIELDS: [&str; 4] = ["Text", "MaskChar", "SkipChars", "Recent"];

pub fn check(
    bytes: &[u8],
    kinds: &mut Kinds,
    widget_kinds: &WidgetConstructorContainer,
) -> Result<()> {
    stored::each_region(bytes, &mut |region| {
        kinds.check(region)?;
        for field in &region.fields {
            check_array(region.name, field)?;
        }
        if LETTER_FIELDS.contains(&region.name) {
            ensure!(has_only_letters(region), "a text in it is damaged");
        }
        if region.name == "Ui" {
            widgets::check(region, widget_kinds)?;
        }
        if region.name == "SoundContext" {
            let state = region.find(&["Native", "State"]).context(MALFORMED)?;
            ensure!(state.value("IsSome") == Some(1), MALFORMED);
        }
        if region.name == "ArcData" {
            refuse_embedded_file(region)?;
        }
        check_part_of_node(region)
    })
}

/// The engine writes past the end of an array whose bytes are not a whole number of its items.
fn check_array(region: &str, field: &Field) -> Result<()> {
    let item_bytes = match (field.kind, field.name) {
        ("podarray", _) if field.value.starts_with("0; 1;") => 1,
        ("podarray", _) if field.value.starts_with("8; 4;") => 4,
        ("podarray", _) => bail!(MALFORMED),
        ("data", "Triangles") => 12,
        ("data", _) if region == "GeometryBuffer" => 12,
        ("data", "Data") => 1,
        ("data", "AdditionalVertices") => 4,
        ("data", _) => 8,
        _ => return Ok(()),
    };
    let is_whole = field.bytes().is_some_and(|bytes| bytes % item_bytes == 0);
    ensure!(is_whole, "an array in it is cut short");
    Ok(())
}

/// The engine panics at a number that stands for no letter.
fn has_only_letters(text: &Stored) -> bool {
    let is_letter = |field: &Field| field.value.parse().ok().and_then(char::from_u32).is_some();
    let is_item = |field: &&Field| field.kind == "u32" && field.name != "Length";
    let mut items = text.fields.iter().filter(is_item);
    items.all(is_letter) && text.find(&["Value"]).is_none_or(has_only_letters)
}

/// A scene, an interface or a sound that lay inside another file would get past its own loader's checks.
fn refuse_embedded_file(resource: &Stored) -> Result<()> {
    let files = [
        <Model as TypeUuidProvider>::type_uuid(),
        <UserInterface as TypeUuidProvider>::type_uuid(),
        <SoundBuffer as TypeUuidProvider>::type_uuid(),
    ];
    let kind = resource.value("TypeUuid");
    ensure!(kind.is_none_or(|kind| !files.contains(&kind)), MALFORMED);
    Ok(())
}

/// Each kind of part is known by a name that only it has.
fn check_part_of_node(region: &Stored) -> Result<()> {
    let require = |is_whole: Option<bool>, what: &str| {
        ensure!(
            is_whole == Some(true),
            "{what} in it is damaged, or past a limit"
        );
        Ok(())
    };
    for name in ["IsResourceInstance", "IsResourceInstanceRoot"] {
        if region.field(name).is_some_and(|it| it.value != "false") {
            let has_prefab = region.some("Resource").is_some();
            require(Some(has_prefab), "a prefab's instance")?;
        }
    }
    if region.name == "VertexBuffer" {
        require(is_whole_mesh(region), "a mesh")?;
    }
    if region.field("HolesEnabled").is_some() {
        require(is_whole_terrain(region), "a terrain")?;
    }
    if region.find(&["FreeParticles"]).is_some() {
        require(is_whole_particle_system(region), "a particle system")?;
    }
    Ok(())
}

fn is_whole_mesh(buffer: &Stored) -> Option<bool> {
    let size: usize = buffer.value("VertexSize")?;
    let count: usize = buffer.value("VertexCount")?;
    let bytes = buffer.field("Data")?.bytes()?;

    // The layout says, for each use, where in a vertex that is. Every vertex has a position.
    let layout = buffer.find(&["SparseLayout"])?.items()?;
    layout.first()?.some("ItemData")?;
    for (usage, read) in layout.iter().zip(BYTES_READ) {
        let slot = usage.find(&["ItemData"])?;
        if slot.value("IsSome") != Some(0) {
            let offset: u8 = usage.some("ItemData")?.value("Offset")?;
            if usize::from(offset) + read > size {
                return Some(false);
            }
        }
    }
    Some(size.checked_mul(count)? == bytes)
}

fn is_whole_terrain(terrain: &Stored) -> Option<bool> {
    // An instance of a prefab leaves out the values that it inherits.
    if let Some(block) = terrain
        .find(&["BlockSize"])
        .and_then(|it| it.field("Value"))
    {
        let sides: Vec<usize> = block.numbers()?;
        if !sides.iter().all(|side| (3..=WIDEST_BLOCK).contains(side)) {
            return Some(false);
        }
    }
    let Some(chunks) = terrain.find(&["Chunks", "Value"]) else {
        return Some(true);
    };
    let mut chunks = chunks.items()?.iter();
    Some(chunks.all(|chunk| is_whole_chunk(chunk) == Some(true)))
}

fn is_whole_chunk(chunk: &Stored) -> Option<bool> {
    let [width, height] = chunk.field("HeightMapSize")?.numbers::<usize>()?[..] else {
        return None;
    };
    let map = chunk
        .some("Heightmap")?
        .find(&["Embedded", "ArcData", "Data"])?;
    let bytes = width.checked_mul(height)?.checked_mul(size_of::<f32>())?;
    let has_heights = map.value("KindId") == Some(HEIGHTS) && map.field("Data")?.bytes()? == bytes;
    Some(chunk.value("Version") == Some(VERSION) && width.min(height) >= 3 && has_heights)
}

fn is_whole_particle_system(system: &Stored) -> Option<bool> {
    let particles = system.find(&["Particles"])?.items()?.len();
    let mut free = system.find(&["FreeParticles"])?.fields.iter();
    let is_particle = |field: &Field| field.value.parse().is_ok_and(|it: usize| it < particles);
    let are_free_there = free.all(|field| field.name == "Length" || is_particle(field));
    Some(are_free_there && system.find(&["Emitters"]).is_none_or(has_modest_numbers))
}

/// An emitter draws a number from between two of its own, which must be near enough to subtract.
fn has_modest_numbers(emitters: &Stored) -> bool {
    let is_modest = |field: &Field| {
        let most = match field.name {
            "SpawnRate" => MOST_PARTICLES,
            _ => LARGEST_IN_EMITTER,
        };
        let numbers = field.numbers::<f64>();
        field.kind == "bool" || numbers.is_some_and(|all| all.iter().all(|it| it.abs() <= most))
    };
    emitters.fields.iter().all(is_modest) && emitters.inner.iter().all(has_modest_numbers)
}
