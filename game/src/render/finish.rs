//! What our pass takes from one of the engine's materials.

use std::sync::LazyLock;

use fyrox::{
    core::{algebra::Vector4, sstorage::ImmutableString},
    material::{Material, MaterialProperty as Property, shader::STANDARD_TWOSIDES},
};

use crate::{
    assets::import::{ALPHA_CUTOFF, IS_BLENDED, IS_TWO_SIDED, IS_UNLIT},
    prelude::*,
};

pub const TEXTURE_SLOTS: [&str; 2] = ["diffuseTexture", "emissionTexture"];
/// As in the engine's standard shader.
const USUAL_CUTOFF: f32 = 0.5;
const USUAL_EMISSION: Vec3 = Vec3::new(2.0, 2.0, 2.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blend {
    Opaque,
    Covers,
    AddsLight,
}

/// All that needs a draw call of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawState {
    pub texture: Option<TextureResource>,
    pub emission_texture: Option<TextureResource>,
    pub blend: Blend,
    /// Texels with less alpha are cut out.
    pub cutoff: f32,
    pub is_two_sided: bool,
    /// The texture's brightness stands for its alpha.
    pub is_mask: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finish {
    pub state: DrawState,
    pub color: Vector4<f32>,
    pub emission: Vec3,
    /// From 0, the colour as it is, to 1, the colour under the scene's lights.
    pub lit: f32,
    /// The offset of texture coordinates, then their scale.
    pub texels: Vector4<f32>,
    /// An imported material says for itself whether it is lit and has two sides.
    pub is_imported: bool,
}

impl Finish {
    pub fn of(material: &Material) -> Self {
        // Making one of these takes a global lock.
        static NAMES: LazyLock<[ImmutableString; 10]> = LazyLock::new(|| {
            let [diffuse, emission] = TEXTURE_SLOTS;
            [
                diffuse,
                emission,
                "properties",
                "diffuseColor",
                "emissionStrength",
                "texCoordScale",
                ALPHA_CUTOFF,
                IS_BLENDED,
                IS_TWO_SIDED,
                IS_UNLIT,
            ]
            .map(ImmutableString::new)
        });
        let [
            diffuse,
            emission_map,
            group,
            color,
            emission,
            scale,
            cutoff,
            blended,
            two_sided,
            unlit,
        ] = &*NAMES;
        let texture = |slot| {
            material
                .bindings()
                .get(slot)?
                .as_texture()
                .filter(TextureResource::is_ok)
        };
        let group = material.property_group_ref(group.clone());
        let property = |name| group?.properties().get(name);
        let is_set = |name| property(name).and_then(Property::as_bool) == Some(true);

        let color = property(color)
            .and_then(Property::as_color)
            .unwrap_or(Color::WHITE);
        let scale = property(scale)
            .and_then(Property::as_vector2)
            .unwrap_or(Vec2::repeat(1.0));
        let cutoff = property(cutoff)
            .and_then(Property::as_float)
            .unwrap_or(USUAL_CUTOFF);
        let is_blended = property(blended)
            .and_then(Property::as_bool)
            .unwrap_or(color.a < u8::MAX);
        let state = DrawState {
            texture: texture(diffuse),
            emission_texture: texture(emission_map),
            blend: if is_blended {
                Blend::Covers
            } else {
                Blend::Opaque
            },
            cutoff,
            is_two_sided: is_set(two_sided) || *material.shader() == STANDARD_TWOSIDES.resource,
            is_mask: false,
        };
        let emission = property(emission)
            .and_then(Property::as_vector3)
            .unwrap_or(USUAL_EMISSION);
        let emits = state.emission_texture.is_some() || emission != USUAL_EMISSION;
        Self {
            state,
            color: color.as_frgba(),
            emission: if emits { emission } else { Vec3::zeros() },
            lit: if is_set(unlit) { 0.0 } else { 1.0 },
            texels: Vector4::new(0.0, 0.0, scale.x, scale.y),
            is_imported: property(unlit).is_some(),
        }
    }

    /// As a flat picture: blended, unlit, and seen from both sides.
    pub fn flat(mut self, color: Color) -> Self {
        (self.state.blend, self.state.is_two_sided, self.lit) = (Blend::Covers, true, 0.0);
        self.color.component_mul_assign(&color.as_frgba());
        self
    }

    /// Covers it with a colour, as strongly as that colour's alpha.
    pub fn flash(&mut self, color: Color) {
        let left = 1.0 - color.as_frgba().w;
        self.color = (self.color.xyz() * left).push(self.color.w);
        self.emission = self.emission.lerp(&color.as_frgb(), 1.0 - left);
        (self.lit, self.state.emission_texture) = (
            self.lit * left,
            self.state.emission_texture.take().filter(|_| left > 0.5),
        );
    }
}
