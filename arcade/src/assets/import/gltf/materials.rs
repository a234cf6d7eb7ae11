//! Reads a glTF file's materials and their pictures, and warns of what in them is not drawn.

use fyrox::{
    core::algebra::Rotation2,
    fxhash::FxHashMap,
    material::MaterialResource,
    resource::texture::{
        TextureMagnificationFilter as Larger, TextureMinificationFilter as Smaller, TextureWrapMode,
    },
};
use gltf::json::{
    self, Index,
    extensions::material::Material as Extensions,
    material::AlphaMode,
    texture::{Info, MagFilter, MinFilter, WrappingMode},
    validation::Checked::{self, Valid},
};

use super::document::{Document, Source, locate, valid};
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

const USUAL_CUTOFF: f32 = 0.5;
/// The alpha of clear glass. Real glass shows by its reflections, and ours has none.
const GLASS_ALPHA: f32 = 0.25;
const TRANSMISSION_MAP: &str =
    "a transmission map is not drawn; put it into the colour's alpha, and blend that";

/// How a picture is laid on a mesh.
#[derive(Clone, Copy, PartialEq)]
pub struct Mapping {
    /// Which of the mesh's sets of texture coordinates it uses.
    pub set: u32,
    offset: Vec2,
    rotation: Rotation2<f32>,
    scale: Vec2,
}

impl Default for Mapping {
    fn default() -> Self {
        Self {
            set: 0,
            offset: Vec2::zeros(),
            rotation: Rotation2::identity(),
            scale: Vec2::repeat(1.0),
        }
    }
}

impl Mapping {
    fn of(info: &Info) -> Self {
        let extensions = info.extensions.as_ref();
        let Some(moved) = extensions.and_then(|all| all.texture_transform.as_ref()) else {
            return Self {
                set: info.tex_coord,
                ..Self::default()
            };
        };
        Self {
            set: moved.tex_coord.unwrap_or(info.tex_coord),
            offset: moved.offset.0.into(),
            // The picture's second axis points down, so the turn is the other way round.
            rotation: Rotation2::new(-moved.rotation.0),
            scale: moved.scale.0.into(),
        }
    }

    pub fn apply(&self, texel: Vec2) -> Vec2 {
        self.rotation * texel.component_mul(&self.scale) + self.offset
    }
}

pub struct Loaded {
    pub resource: MaterialResource,
    pub mapping: Mapping,
    pub has_picture: bool,
}

/// The materials that meshes use, and their pictures, each read once.
#[derive(Default)]
pub struct Materials {
    /// A primitive that names none has glTF's plain white one.
    by_index: FxHashMap<Option<usize>, Loaded>,
    /// By the index of the image.
    pictures: FxHashMap<usize, Vec<(Sampling, TextureResource)>>,
}

impl Materials {
    pub fn get(&self, index: Option<Index<json::Material>>) -> Result<&Loaded> {
        let loaded = self.by_index.get(&index.map(|index| index.value()));
        loaded.context("a material is missing")
    }

    pub async fn load(
        &mut self,
        index: Option<Index<json::Material>>,
        document: &Document,
        import: &mut Import<'_>,
    ) -> Result<()> {
        let number = index.map(|index| index.value());
        if self.by_index.contains_key(&number) {
            return Ok(());
        }
        let plain = json::Material::default();
        let material = match index {
            Some(index) => document.get(index)?,
            None => &plain,
        };
        let unnamed = format!("material {}", number.unwrap_or_default());
        let name = material.name.as_ref().unwrap_or(&unnamed);
        let loaded = self.read(material, name, document, import).await?;
        self.by_index.insert(number, loaded);
        Ok(())
    }

    async fn read(
        &mut self,
        material: &json::Material,
        name: &str,
        document: &Document,
        import: &mut Import<'_>,
    ) -> Result<Loaded> {
        let extensions = material.extensions.clone().unwrap_or_default();
        let metal = &material.pbr_metallic_roughness;
        let (color, color_map) = match &extensions.pbr_specular_glossiness {
            Some(glossy) => (glossy.diffuse_factor.0, &glossy.diffuse_texture),
            None => (metal.base_color_factor.0, &metal.base_color_texture),
        };
        let mut paint = Paint {
            color,
            alpha: alpha(material)?,
            is_two_sided: material.double_sided,
            is_unlit: extensions.unlit.is_some(),
            ..Paint::default()
        };
        let mut mapping = None;
        if let Some(info) = color_map {
            paint.picture = Some(self.picture(info, document, import).await?);
            mapping = Some(Mapping::of(info));
        }

        // An unlit material has its colour alone.
        if !paint.is_unlit {
            let strength = extensions.emissive_strength.as_ref();
            let strength = strength.map_or(1.0, |strength| strength.emissive_strength.0);
            paint.emission = Vec3::from(material.emissive_factor.0) * strength;
            if let Some(info) = &material.emissive_texture {
                paint.emission_picture = Some(self.picture(info, document, import).await?);
                if *mapping.get_or_insert(Mapping::of(info)) != Mapping::of(info) {
                    import.warnings.add(warnings::ONE_MAPPING, name);
                }
            }
            if let Some(transmission) = &extensions.transmission {
                let_light_through(&mut paint, transmission.transmission_factor.0);
            }
            for problem in not_drawn(material, &extensions) {
                import.warnings.add(problem, name);
            }
        }
        Ok(Loaded {
            resource: paint.into_material(),
            has_picture: mapping.is_some(),
            mapping: mapping.unwrap_or_default(),
        })
    }

    async fn picture(
        &mut self,
        info: &Info,
        document: &Document,
        import: &mut Import<'_>,
    ) -> Result<TextureResource> {
        let texture = document.get(info.index)?;
        let sampling = match texture.sampler {
            Some(sampler) => sampling(document.get(sampler)?),
            None => Sampling::default(),
        };
        let known = self.pictures.entry(texture.source.value()).or_default();
        if let Some((_, picture)) = known.iter().find(|(other, _)| *other == sampling) {
            return Ok(picture.clone());
        }

        let image = document.root.get(texture.source).context(
            "a texture has no picture that the games can read; export it with PNG or JPEG pictures",
        )?;
        let name = match &image.name {
            Some(name) => format!("its picture {name}"),
            None => format!("its picture {}", texture.source),
        };
        let picture = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => match locate(uri, import).await? {
                Source::Inline(bytes) => import.own_picture(&name, &bytes, sampling)?,
                Source::File(file) => import.linked_picture(&file, sampling).await?,
            },
            (None, Some(view)) => import.own_picture(&name, document.view(view)?, sampling)?,
            (None, None) => bail!("{name} has no content"),
        };
        known.push((sampling, picture.clone()));
        Ok(picture)
    }
}

fn alpha(material: &json::Material) -> Result<Alpha> {
    let cutoff = material
        .alpha_cutoff
        .map_or(USUAL_CUTOFF, |cutoff| cutoff.0);
    Ok(match valid(material.alpha_mode)? {
        AlphaMode::Opaque => Alpha::Ignored,
        AlphaMode::Mask => Alpha::CutOut(cutoff),
        AlphaMode::Blend => Alpha::Blended,
    })
}

/// Draws glass by blending. `transmission` is from 0, none, to 1.
fn let_light_through(paint: &mut Paint, transmission: f32) {
    if transmission <= 0.0 {
        return;
    }
    if paint.alpha == Alpha::Ignored {
        paint.color[3] = 1.0;
    }
    paint.color[3] *= 1.0 - transmission.min(1.0) * (1.0 - GLASS_ALPHA);
    paint.alpha = Alpha::Blended;
}

fn not_drawn(material: &json::Material, extensions: &Extensions) -> Vec<&'static str> {
    let mut problems = Vec::new();
    if material.normal_texture.is_some() {
        problems.push(warnings::BUMPS);
    }
    if material.occlusion_texture.is_some() {
        problems.push(warnings::OCCLUSION);
    }
    if is_shiny(material, extensions) {
        problems.push(warnings::SHINE);
    }
    if let Some(transmission) = &extensions.transmission
        && transmission.transmission_texture.is_some()
    {
        problems.push(TRANSMISSION_MAP);
    }
    problems
}

/// Whether much of its look is reflection. Plastic or wholly rough metal is mostly its own colour.
fn is_shiny(material: &json::Material, extensions: &Extensions) -> bool {
    if let Some(glossy) = &extensions.pbr_specular_glossiness {
        let reflects = glossy.specular_factor.0.iter().any(|share| *share > 0.5);
        let is_polished = glossy.glossiness_factor.0 > 0.1;
        return glossy.specular_glossiness_texture.is_some() || (reflects && is_polished);
    }
    let metal = &material.pbr_metallic_roughness;
    let is_polished_metal = metal.metallic_factor.0 > 0.5 && metal.roughness_factor.0 < 0.9;
    metal.metallic_roughness_texture.is_some() || is_polished_metal
}

fn sampling(sampler: &json::texture::Sampler) -> Sampling {
    let when_smaller = match sampler.min_filter {
        Some(Valid(MinFilter::Nearest)) => Smaller::Nearest,
        Some(Valid(MinFilter::Linear)) => Smaller::Linear,
        Some(Valid(MinFilter::NearestMipmapNearest)) => Smaller::NearestMipMapNearest,
        Some(Valid(MinFilter::NearestMipmapLinear)) => Smaller::NearestMipMapLinear,
        Some(Valid(MinFilter::LinearMipmapNearest)) => Smaller::LinearMipMapNearest,
        _ => Smaller::LinearMipMapLinear,
    };
    let when_larger = match sampler.mag_filter {
        Some(Valid(MagFilter::Nearest)) => Larger::Nearest,
        _ => Larger::Linear,
    };
    Sampling {
        when_smaller,
        when_larger,
        wrap_across: wrap_mode(sampler.wrap_s),
        wrap_down: wrap_mode(sampler.wrap_t),
    }
}

fn wrap_mode(mode: Checked<WrappingMode>) -> TextureWrapMode {
    match mode {
        Valid(WrappingMode::ClampToEdge) => TextureWrapMode::ClampToEdge,
        Valid(WrappingMode::MirroredRepeat) => TextureWrapMode::MirroredRepeat,
        _ => TextureWrapMode::Repeat,
    }
}
