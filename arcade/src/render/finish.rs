//! A finish is what our pass takes from one of the engine's materials: colours, two textures and a few switches.
//!
//! Unlike a material, which all the instances of a model share, a finish belongs to one piece in one
//! frame. So a tint or a flash can change it freely.

use std::sync::LazyLock;

use fyrox::{
    core::{algebra::Vector4, sstorage::ImmutableString},
    material::{
        Material, MaterialProperty as Property, MaterialPropertyGroup, shader::STANDARD_TWOSIDES,
    },
};

use crate::{
    assets::import::{ALPHA_CUTOFF, IS_BLENDED, IS_TWO_SIDED, IS_UNLIT},
    prelude::*,
};

const DIFFUSE_SLOT: &str = "diffuseTexture";
const EMISSION_SLOT: &str = "emissionTexture";
/// The only textures of a material that are drawn.
#[cfg(not(target_arch = "wasm32"))]
pub const TEXTURE_SLOTS: [&str; 2] = [DIFFUSE_SLOT, EMISSION_SLOT];
/// The values that the engine's standard shader has when a material sets none.
const USUAL_CUTOFF: f32 = 0.5;
const USUAL_EMISSION: Vec3 = Vec3::new(2.0, 2.0, 2.0);

/// How a piece mixes with what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blend {
    Opaque,
    /// It covers what is behind it, as strongly as its alpha.
    Covers,
    AddsLight,
}

/// The part of a finish that pieces must have in common to share a draw call.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawState {
    pub texture: Option<TextureResource>,
    pub emission_texture: Option<TextureResource>,
    pub blend: Blend,
    /// Texels with less alpha are cut out.
    pub cutoff: f32,
    pub is_two_sided: bool,
    /// Whether the texture has no alpha of its own, so that its brightness stands for that.
    pub is_mask: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finish {
    pub state: DrawState,
    pub color: Vector4<f32>,
    /// The light that it gives off by itself.
    pub emission: Vec3,
    /// From 0, the colour as it is, to 1, the colour under the scene's lights.
    pub lit: f32,
    /// The offset of texture coordinates, then their scale.
    pub texels: Vector4<f32>,
    /// An imported material says for itself whether it is lit and has two sides.
    pub is_imported: bool,
}

/// The names that are looked up in a material. They are made once, since making one takes a global lock.
struct Names {
    diffuse_slot: ImmutableString,
    emission_slot: ImmutableString,
    group: ImmutableString,
    color: ImmutableString,
    emission: ImmutableString,
    texel_scale: ImmutableString,
    cutoff: ImmutableString,
    is_blended: ImmutableString,
    is_two_sided: ImmutableString,
    is_unlit: ImmutableString,
}

static NAMES: LazyLock<Names> = LazyLock::new(|| Names {
    diffuse_slot: ImmutableString::new(DIFFUSE_SLOT),
    emission_slot: ImmutableString::new(EMISSION_SLOT),
    group: ImmutableString::new("properties"),
    color: ImmutableString::new("diffuseColor"),
    emission: ImmutableString::new("emissionStrength"),
    texel_scale: ImmutableString::new("texCoordScale"),
    cutoff: ImmutableString::new(ALPHA_CUTOFF),
    is_blended: ImmutableString::new(IS_BLENDED),
    is_two_sided: ImmutableString::new(IS_TWO_SIDED),
    is_unlit: ImmutableString::new(IS_UNLIT),
});

/// A material's properties, if it has any.
struct Properties<'a>(Option<&'a MaterialPropertyGroup>);

impl Properties<'_> {
    fn get(&self, name: &ImmutableString) -> Option<&Property> {
        self.0?.properties().get(name)
    }

    /// One of the material's properties. It is `None` if that is missing, or is not of the type that
    /// `as_type` reads.
    fn read<T>(&self, name: &ImmutableString, as_type: fn(&Property) -> Option<T>) -> Option<T> {
        as_type(self.get(name)?)
    }

    fn is_on(&self, name: &ImmutableString) -> bool {
        self.read(name, Property::as_bool) == Some(true)
    }
}

fn loaded_texture(material: &Material, slot: &ImmutableString) -> Option<TextureResource> {
    let texture = material.bindings().get(slot)?.as_texture()?;
    texture.is_ok().then_some(texture)
}

impl DrawState {
    fn of(material: &Material, properties: &Properties, color: Color) -> Self {
        let is_blended = properties.read(&NAMES.is_blended, Property::as_bool);
        let is_blended = is_blended.unwrap_or(color.a < u8::MAX);
        let cutoff = properties.read(&NAMES.cutoff, Property::as_float);
        let is_two_sided = properties.is_on(&NAMES.is_two_sided)
            || *material.shader() == STANDARD_TWOSIDES.resource;

        Self {
            texture: loaded_texture(material, &NAMES.diffuse_slot),
            emission_texture: loaded_texture(material, &NAMES.emission_slot),
            blend: if is_blended {
                Blend::Covers
            } else {
                Blend::Opaque
            },
            cutoff: cutoff.unwrap_or(USUAL_CUTOFF),
            is_two_sided,
            is_mask: false,
        }
    }
}

impl Finish {
    pub fn of(material: &Material) -> Self {
        let properties = Properties(material.property_group_ref(NAMES.group.clone()));
        let color = properties.read(&NAMES.color, Property::as_color);
        let color = color.unwrap_or(Color::WHITE);
        let scale = properties.read(&NAMES.texel_scale, Property::as_vector2);
        let scale = scale.unwrap_or(Vec2::repeat(1.0));
        let state = DrawState::of(material, &properties, color);

        // The usual emission is only a multiplier for a texture. Any other is light that the designer asked for.
        let emission = properties.read(&NAMES.emission, Property::as_vector3);
        let emission = emission.unwrap_or(USUAL_EMISSION);
        let emits = state.emission_texture.is_some() || emission != USUAL_EMISSION;

        Self {
            state,
            color: color.as_frgba(),
            emission: if emits { emission } else { Vec3::zeros() },
            lit: if properties.is_on(&NAMES.is_unlit) {
                0.0
            } else {
                1.0
            },
            texels: Vector4::new(0.0, 0.0, scale.x, scale.y),
            is_imported: properties.get(&NAMES.is_unlit).is_some(),
        }
    }

    /// This finish as a flat picture has it: blended, unlit, seen from both sides, and tinted by
    /// `color`.
    pub fn flat(mut self, color: Color) -> Self {
        self.state.blend = Blend::Covers;
        self.state.is_two_sided = true;
        self.lit = 0.0;
        self.color.component_mul_assign(&color.as_frgba());
        self
    }

    /// Covers it with a colour, as strongly as that colour's alpha.
    pub fn flash(&mut self, color: Color) {
        let share_left = 1.0 - color.as_frgba().w;
        self.color = (self.color.xyz() * share_left).push(self.color.w);
        self.lit *= share_left;

        // The flash is emitted light, which an emission texture would cut to its own pattern.
        self.emission = self.emission.lerp(&color.as_frgb(), 1.0 - share_left);
        if share_left <= 0.5 {
            self.state.emission_texture = None;
        }
    }
}
