//! How players are told apart: each seat has a name, a colour and a shape.
//!
//! They are fields of the launcher's script, so they are the same in every game and level.

use std::{f32::consts::FRAC_1_SQRT_2, sync::LazyLock};

use fyrox::{
    asset::untyped::ResourceKind,
    resource::texture::{Texture, TextureKind, TexturePixelKind},
};
use strum::IntoEnumIterator;

use crate::{prelude::*, sim::Seat};

/// The side of a shape's picture, in pixels.
const PICTURE_SIDE: u32 = 96;
/// The width of a shape's black outline, where the picture's side is 2.
const OUTLINE: f32 = 0.1;

/// The look of each seat.
#[derive(Visit, Reflect, Debug, Clone, PartialEq)]
#[visit(optional)]
pub struct SeatLooks {
    /// The first player's look, while others are playing too.
    pub first: SeatLook,
    /// The second player's look.
    pub second: SeatLook,
    /// The third player's look.
    pub third: SeatLook,
    /// The fourth player's look.
    pub fourth: SeatLook,
}

impl Default for SeatLooks {
    fn default() -> Self {
        let look = |name: &str, color, shape| SeatLook {
            name: name.into(),
            color,
            shape,
            picture: None,
        };
        Self {
            first: look("1", Color::opaque(0x6c, 0xd0, 0xff), SeatShape::Circle),
            second: look("2", Color::opaque(0xff, 0xe0, 0x4a), SeatShape::Square),
            third: look("3", Color::opaque(0xff, 0xa8, 0xdc), SeatShape::Triangle),
            fourth: look("4", Color::opaque(0x7d, 0xf5, 0x8c), SeatShape::Diamond),
        }
    }
}

impl SeatLooks {
    /// The look of one seat.
    pub fn of(&self, seat: Seat) -> &SeatLook {
        [&self.first, &self.second, &self.third, &self.fourth][seat.index()]
    }
}

/// How one seat's player is marked.
#[derive(Visit, Reflect, Default, Debug, Clone, PartialEq)]
#[visit(optional)]
pub struct SeatLook {
    /// The number or letter on the player's marker.
    pub name: String,
    /// The colour of the marker and of the player. The name is written on it in black, so keep it light.
    pub color: Color,
    /// The marker's shape, which tells players apart where colour does not.
    pub shape: SeatShape,
    /// A square picture of your own, in place of the shape. What is white in it takes the colour.
    pub picture: Option<TextureResource>,
}

impl SeatLook {
    /// The marker's picture, in white, for an Image that is painted in the seat's colour.
    pub fn picture(&self) -> Option<TextureResource> {
        static SHAPES: LazyLock<Vec<Option<TextureResource>>> =
            LazyLock::new(|| SeatShape::iter().map(SeatShape::draw).collect());

        match &self.picture {
            Some(own) => Some(own.clone()),
            None => SHAPES[self.shape as usize].clone(),
        }
    }
}

/// The outline of a player's marker.
#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    TypeUuidProvider,
    AsRefStr,
    EnumIter,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "c27b5e90-4d13-4a86-9f6c-58e1a3d70b24")]
pub enum SeatShape {
    /// A disc.
    #[default]
    Circle,
    /// A square that lies on its side.
    Square,
    /// A triangle that points down.
    Triangle,
    /// A square that stands on its corner.
    Diamond,
}

impl SeatShape {
    /// How far inside the shape a point is. The picture goes from −1 to 1, and y goes down.
    fn depth_at(self, point: Vec2) -> f32 {
        let across = point.x.abs();
        match self {
            Self::Circle => 0.86 - point.norm(),
            Self::Square => 0.76 - across.max(point.y.abs()),
            Self::Triangle => (point.y + 0.64).min(0.52 - 0.85 * across - 0.52 * point.y),
            Self::Diamond => (0.99 - across - point.y.abs()) * FRAC_1_SQRT_2,
        }
    }

    /// The shape in white, with a black outline.
    fn draw(self) -> Option<TextureResource> {
        let pixel_size = 2.0 / PICTURE_SIDE as f32;
        let coverage = |depth: f32| ((depth / pixel_size).clamp(0.0, 1.0) * 255.0) as u8;

        let mut pixels = Vec::new();
        for row in 0..PICTURE_SIDE {
            for column in 0..PICTURE_SIDE {
                let centre = Vec2::new(column as f32 + 0.5, row as f32 + 0.5);
                let depth = self.depth_at((centre * pixel_size).add_scalar(-1.0));
                let white = coverage(depth - OUTLINE);
                pixels.extend([white, white, white, coverage(depth)]);
            }
        }

        let square = TextureKind::Rectangle {
            width: PICTURE_SIDE,
            height: PICTURE_SIDE,
        };
        let picture = Texture::from_bytes(square, TexturePixelKind::RGBA8, pixels)?;
        let id = Uuid::new_v4();
        Some(TextureResource::new_ok(id, ResourceKind::Embedded, picture))
    }
}
