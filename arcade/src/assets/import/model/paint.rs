//! A model's material, as far as the games draw it, and the engine's material that stands for it.

use fyrox::{
    material::{Material, MaterialResource},
    resource::texture::{Texture, TextureKind, TexturePixelKind},
};

use crate::engine::*;

// Properties that an imported material has, and the engine's own have no slot for.
pub const ALPHA_CUTOFF: &str = "alphaCutoff";
pub const IS_BLENDED: &str = "isBlended";
pub const IS_TWO_SIDED: &str = "isTwoSided";
pub const IS_UNLIT: &str = "isUnlit";

/// What a surface does with its alpha.
#[derive(Clone, Copy, PartialEq)]
pub enum Alpha {
    Ignored,
    /// Wherever it is below this, there is a hole.
    CutOut(f32),
    Blended,
}

/// Its colours are amounts of light, as model files hold them.
pub struct Paint {
    pub color: [f32; 4],
    pub picture: Option<TextureResource>,
    pub emission: Vec3,
    pub emission_picture: Option<TextureResource>,
    pub alpha: Alpha,
    pub is_two_sided: bool,
    pub is_unlit: bool,
}

impl Default for Paint {
    fn default() -> Self {
        Self {
            color: [1.0; 4],
            picture: None,
            emission: Vec3::zeros(),
            emission_picture: None,
            alpha: Alpha::Ignored,
            is_two_sided: false,
            is_unlit: false,
        }
    }
}

impl Paint {
    pub fn into_material(mut self) -> MaterialResource {
        let mut cutoff = 0.0;
        match self.alpha {
            Alpha::Ignored => self.color[3] = 1.0,
            Alpha::CutOut(level) => {
                cutoff = level;
                // Only a textured surface is cut out, though its colours may have alpha too.
                self.picture = self.picture.or_else(white_picture);
            }
            Alpha::Blended => {}
        }

        let mut material = Material::standard();
        material.set_property("diffuseColor", screen_color(self.color));
        material.set_property("emissionStrength", self.emission.map(to_srgb));
        material.set_property(ALPHA_CUTOFF, cutoff);
        material.set_property(IS_BLENDED, self.alpha == Alpha::Blended);
        material.set_property(IS_TWO_SIDED, self.is_two_sided);
        material.set_property(IS_UNLIT, self.is_unlit);
        if let Some(picture) = self.picture {
            material.bind("diffuseTexture", picture);
        }
        if let Some(picture) = self.emission_picture {
            material.bind("emissionTexture", picture);
        }
        MaterialResource::new_embedded(material)
    }
}

fn white_picture() -> Option<TextureResource> {
    let size = TextureKind::Rectangle {
        width: 1,
        height: 1,
    };
    let texture = Texture::from_bytes(size, TexturePixelKind::RGBA8, vec![u8::MAX; 4])?;
    Some(TextureResource::new_embedded(texture))
}

/// An amount of light, as the number that makes a screen give off that much.
fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 {
        linear * 12.92
    } else {
        1.055 * linear.powf(1.0 / 2.4) - 0.055
    }
}

pub fn screen_color([red, green, blue, alpha]: [f32; 4]) -> Color {
    let to_byte = |share: f32| (share * 255.0).round() as u8;
    Color {
        r: to_byte(to_srgb(red)),
        g: to_byte(to_srgb(green)),
        b: to_byte(to_srgb(blue)),
        a: to_byte(alpha),
    }
}
