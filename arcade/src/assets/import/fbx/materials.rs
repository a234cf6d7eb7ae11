//! Reads an FBX file's materials and their pictures, and warns of what in them is not drawn.

use base64::{Engine, prelude::BASE64_STANDARD};
use fyrox::{fxhash::FxHashMap, material::MaterialResource, resource::texture::TextureWrapMode};

use super::{
    objects::{Connected, Object},
    records::Value,
};
use crate::{
    assets::import::{
        model::{
            Import,
            paint::{Alpha, Paint},
            warnings,
        },
        picture::Sampling,
    },
    engine::*,
};

/// FBX does not say what a picture's alpha is for. In a game it is mostly for leaves and fences.
const CUTOFF: f32 = 0.5;
/// Where a picture is looked for by its name alone, from the model's folder.
const PICTURE_FOLDERS: [&str; 4] = ["", "textures/", "../", "../textures/"];

const OPACITY_MAP: &str =
    "a separate opacity map is not drawn; put it into the colour picture's alpha";
const OTHER_MAP: &str = "only colour and emission pictures are drawn; paint the rest into those";
const LAYERS: &str = "only the first picture of a layered texture is drawn; merge the layers";
const TURNED: &str =
    "a texture's rotation is not drawn; turn its texture coordinates, or export glTF";
const OWN_SHADER: &str =
    "a material of one program's own kind is drawn as a plain one; export glTF if it looks wrong";

/// What a texture is for.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Color,
    Emission,
    Opacity,
    /// It is not drawn, and this is the warning.
    Unused(&'static str),
}

/// Each program has its own names for a material's properties. These are parts of them.
const ROLES: [(&[&str], Role); 6] = [
    (
        &["diffusecolor", "basecolor", "texmapdiffuse", "texcolormap"],
        Role::Color,
    ),
    (
        &[
            "emissivecolor",
            "emitcolor",
            "emissioncolor",
            "texemissivemap",
        ],
        Role::Emission,
    ),
    (&["transparen", "opacity", "cutout"], Role::Opacity),
    (&["normal", "bump"], Role::Unused(warnings::BUMPS)),
    (
        &["metal", "rough", "shininess", "specular", "reflection"],
        Role::Unused(warnings::SHINE),
    ),
    (&["ambient", "aomap"], Role::Unused(warnings::OCCLUSION)),
];

fn role(property: &str) -> Role {
    let property = property.to_lowercase().replace('_', "");
    for (words, role) in ROLES {
        if words.iter().any(|word| property.contains(word)) {
            return role;
        }
    }
    Role::Unused(OTHER_MAP)
}

/// How a picture is laid on a mesh.
#[derive(Clone, PartialEq)]
pub struct Mapping {
    /// The name of the mesh's set of texture coordinates that it uses.
    pub set: String,
    offset: Vec2,
    scale: Vec2,
}

impl Default for Mapping {
    fn default() -> Self {
        Self {
            set: String::new(),
            offset: Vec2::zeros(),
            scale: Vec2::repeat(1.0),
        }
    }
}

impl Mapping {
    fn of(texture: Object) -> Self {
        let set = texture.property("UVSet").map_or("", |set| set.text(4));
        let mut scale = texture.vector("Scaling").unwrap_or(Vec3::repeat(1.0)).xy();
        // Blender writes the size of one tile, where other programs write how many tiles there are.
        if texture.all.are_from_blender() {
            scale = scale.map(|size| if size == 0.0 { 1.0 } else { 1.0 / size });
        }
        Self {
            set: set.into(),
            offset: texture.vector("Translation").unwrap_or_default().xy(),
            scale,
        }
    }

    /// FBX counts from a picture's bottom, and the engine from its top.
    pub fn apply(&self, texel: Vec2) -> Vec2 {
        let moved = texel.component_mul(&self.scale) + self.offset;
        Vec2::new(moved.x, 1.0 - moved.y)
    }
}

#[derive(Clone)]
pub struct Loaded {
    pub resource: MaterialResource,
    pub mapping: Mapping,
}

/// The materials that meshes use, and their pictures, each read once.
#[derive(Default)]
pub struct Materials {
    by_id: FxHashMap<i64, Loaded>,
    /// By the name of the picture's file.
    pictures: FxHashMap<String, Vec<(Sampling, TextureResource)>>,
}

impl Materials {
    /// In the order that the Model's polygons number them. There is always one.
    pub async fn of_model(
        &mut self,
        model: Object<'_>,
        import: &mut Import<'_>,
    ) -> Result<Vec<Loaded>> {
        let materials: Vec<Object> = model.children("Material").collect();
        import.limits.surfaces.spend(materials.len().max(1))?;
        let mut all = Vec::new();
        for material in materials {
            if !self.by_id.contains_key(&material.id) {
                let loaded = self.read(material, import).await?;
                self.by_id.insert(material.id, loaded);
            }
            all.push(self.by_id[&material.id].clone());
        }
        if all.is_empty() {
            all.push(Loaded {
                resource: Paint::default().into_material(),
                mapping: Mapping::default(),
            });
        }
        Ok(all)
    }

    async fn read(&mut self, material: Object<'_>, import: &mut Import<'_>) -> Result<Loaded> {
        let textures = textures(material, import);
        let texture_for = |wanted| {
            let found = textures.iter().find(|(role, _)| *role == wanted);
            found.map(|(_, texture)| *texture)
        };
        let mut color = material.vector("DiffuseColor").unwrap_or(Vec3::repeat(1.0));
        let mut emission = material.vector("EmissiveColor").unwrap_or_default();
        let mut paint = Paint::default();
        let mut mapping = None;

        // In this format, a picture takes the place of its property's colour.
        if let Some(texture) = texture_for(Role::Color) {
            color = Vec3::repeat(1.0);
            paint.picture = Some(self.picture(texture, import).await?);
            paint.alpha = Alpha::CutOut(CUTOFF);
            mapping = Some(Mapping::of(texture));
        }
        if let Some(texture) = texture_for(Role::Emission) {
            emission = Vec3::repeat(1.0);
            paint.emission_picture = Some(self.picture(texture, import).await?);
            if *mapping.get_or_insert(Mapping::of(texture)) != Mapping::of(texture) {
                import.warnings.add(warnings::ONE_MAPPING, material.name());
            }
        }
        if let Some(texture) = texture_for(Role::Opacity)
            && texture_for(Role::Color).map(file_name) != Some(file_name(texture))
        {
            import.warnings.add(OPACITY_MAP, material.name());
        }

        // An opacity map takes the place of the material's own opacity too.
        let opacity = match texture_for(Role::Opacity) {
            Some(_) => 1.0,
            None => opacity(material),
        };
        if opacity < 1.0 {
            paint.alpha = Alpha::Blended;
        }
        paint.color = color.push(opacity).into();
        paint.emission = emission * material.number("EmissiveFactor").unwrap_or(1.0);
        warn_of_settings(material, &paint, import);
        Ok(Loaded {
            resource: paint.into_material(),
            mapping: mapping.unwrap_or_default(),
        })
    }

    async fn picture(
        &mut self,
        texture: Object<'_>,
        import: &mut Import<'_>,
    ) -> Result<TextureResource> {
        if texture
            .vector("Rotation")
            .is_some_and(|turn| turn.amax() > 1e-4)
        {
            import.warnings.add(TURNED, texture.name());
        }
        let sampling = Sampling {
            wrap_across: wrap_mode(texture.number("WrapModeU")),
            wrap_down: wrap_mode(texture.number("WrapModeV")),
            ..Sampling::default()
        };
        let stated_path = file_name(texture).replace('\\', "/");
        let known = self.pictures.entry(stated_path.clone()).or_default();
        if let Some((_, picture)) = known.iter().find(|(other, _)| *other == sampling) {
            return Ok(picture.clone());
        }

        let name = stated_path.rsplit('/').next().unwrap_or_default();
        let picture = match embedded_picture(texture) {
            Some(bytes) => import.own_picture(&format!("its picture {name}"), &bytes, sampling)?,
            None => {
                let file = find_picture(&stated_path, name, import).await?;
                import.linked_picture(&file, sampling).await?
            }
        };
        known.push((sampling, picture.clone()));
        Ok(picture)
    }
}

/// The material's textures that are of use, each with what it is for.
fn textures<'a>(material: Object<'a>, import: &mut Import) -> Vec<(Role, Object<'a>)> {
    let mut textures = Vec::new();
    for Connected { object, property } in material.connected_children() {
        if !["Texture", "LayeredTexture"].contains(&object.class()) {
            continue;
        }
        let role = role(property);
        if let Role::Unused(problem) = role {
            import.warnings.add(problem, material.name());
            continue;
        }
        // A texture with no file of its own stands for those that are connected to it.
        let mut layers = vec![object];
        if file_name(object).is_empty() {
            layers = object
                .connected_children()
                .map(|child| child.object)
                .collect();
            layers.retain(|layer| layer.class() == "Texture" && !file_name(*layer).is_empty());
        }
        if layers.len() > 1 {
            import.warnings.add(LAYERS, material.name());
        }
        match layers.first() {
            Some(texture) => textures.push((role, *texture)),
            None => import.warnings.add(OTHER_MAP, material.name()),
        }
    }
    textures
}

/// Programs write it in one of two ways, and many leave a stray value in the other.
fn opacity(material: Object) -> f32 {
    if let Some(opacity) = material
        .record
        .property("Opacity")
        .and_then(|own| own.number(4))
    {
        return (opacity as f32).clamp(0.0, 1.0);
    }
    let factor = material.number("TransparencyFactor").unwrap_or(0.0);
    let color = material.vector("TransparentColor").unwrap_or_default();
    let transparency = factor * color.mean();
    // Nobody means a wholly invisible material by this.
    if transparency >= 1.0 {
        1.0
    } else {
        (1.0 - transparency).min(1.0)
    }
}

fn warn_of_settings(material: Object, paint: &Paint, import: &mut Import) {
    // Blender keeps a material's metal here. Other programs leave the factor at 1, and the colour black.
    let reflection = material.number("ReflectionFactor").unwrap_or(0.0);
    let reflected = material.vector("ReflectionColor").unwrap_or_default();
    if reflection > 0.5 && reflected.amax() > 0.0 {
        import.warnings.add(warnings::SHINE, material.name());
    }
    let shading = material.record.text_of("ShadingModel").to_lowercase();
    if !["", "phong", "lambert", "blinn"].contains(&shading.as_str()) && paint.picture.is_none() {
        import.warnings.add(OWN_SHADER, material.name());
    }
}

fn wrap_mode(mode: Option<f32>) -> TextureWrapMode {
    match mode {
        Some(1.0) => TextureWrapMode::ClampToEdge,
        _ => TextureWrapMode::Repeat,
    }
}

/// Of a Texture, or of the Video that holds its content.
fn file_name<'a>(object: Object<'a>) -> &'a str {
    let names =
        ["RelativeFilename", "FileName", "Filename"].map(|name| object.record.text_of(name));
    names
        .into_iter()
        .find(|name| !name.is_empty())
        .unwrap_or("")
}

/// A picture that several textures use is stored with only one of them.
fn embedded_picture(texture: Object) -> Option<Vec<u8>> {
    let videos = texture.all.of_class("Video");
    let namesakes = videos.filter(|video| file_name(*video) == file_name(texture));
    texture.children("Video").chain(namesakes).find_map(content)
}

/// The text form has it in base64, in one piece or several.
fn content(video: Object) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for value in &video.record.child("Content")?.values {
        match value {
            Value::Bytes(piece) => bytes.extend_from_slice(piece),
            Value::Text(piece) => BASE64_STANDARD.decode_vec(piece, &mut bytes).ok()?,
            _ => {}
        }
    }
    (!bytes.is_empty()).then_some(bytes)
}

/// The stated path is often one on the artist's computer, so the picture is looked for by name too.
async fn find_picture(
    stated_path: &str,
    name: &str,
    import: &Import<'_>,
) -> Result<std::path::PathBuf> {
    let mut places = vec![stated_path.trim_start_matches('/').to_owned()];
    for folder in PICTURE_FOLDERS {
        places.push(format!("{folder}{name}"));
    }
    for place in places {
        if let Some(file) = import.find(&place).await? {
            return Ok(file);
        }
    }
    bail!("it needs {name}, which is missing; copy that file beside it")
}
