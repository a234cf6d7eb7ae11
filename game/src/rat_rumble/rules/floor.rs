//! The floor: the plan that a designer chooses, and the edge that it gives the rats.

use std::{ops::Range, str::FromStr};

use arcade::rules::*;

/// The shape of the floor.
#[derive(
    Visit, Reflect, Default, Debug, Clone, Copy, PartialEq, TypeUuidProvider, AsRefStr, VariantNames,
)]
#[type_uuid(id = "5d0e7b3a-91c4-4f28-a6d7-c38b20e4f915")]
#[strum(serialize_all = "title_case")]
#[visit(optional)]
pub enum FloorPlan {
    /// A disc, as wide as Arena Radius says.
    #[default]
    Disc,
    /// A rectangle round the middle of the scene.
    Rectangle {
        /// Its size across the screen, in units.
        #[reflect(min_value = 4.0, max_value = 400.0, step = 0.5)]
        width: f32,
        /// Its size up the screen, in units.
        #[reflect(min_value = 4.0, max_value = 400.0, step = 0.5)]
        depth: f32,
    },
    /// All the ground that the level's walls enclose. No floor is drawn, so add your own.
    BetweenWalls,
}

impl FromStr for FloorPlan {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let rectangle = Self::Rectangle {
            width: 28.0,
            depth: 18.0,
        };
        let mut plans = [Self::Disc, rectangle, Self::BetweenWalls].into_iter();
        let found = plans.find(|plan| plan.as_ref() == name);
        found.ok_or(strum::ParseError::VariantNotFound)
    }
}

impl FloorPlan {
    /// The edge of a floor with these walls on it.
    pub fn edge(self, arena_radius: f32, walls: &[Footprint]) -> Edge {
        let disc = Edge::Disc(arena_radius);
        match self {
            Self::Disc => disc,
            Self::Rectangle { width, depth } => Edge::Rectangle {
                centre: Vec2::zeros(),
                half: Vec2::new(width, depth) / 2.0,
            },
            Self::BetweenWalls => Edge::around(walls).unwrap_or(disc),
        }
    }
}

/// The line that no rat can cross.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    /// A circle of this radius, round the middle of the scene.
    Disc(f32),
    Rectangle {
        centre: Vec2,
        half: Vec2,
    },
}

impl Default for Edge {
    fn default() -> Self {
        Self::Disc(0.0)
    }
}

impl Edge {
    /// The smallest rectangle that holds all of these shapes, if there are any.
    fn around(shapes: &[Footprint]) -> Option<Self> {
        let mut low = shapes.first()?.centre;
        let mut high = low;
        for shape in shapes {
            let across = shape.half_width_along(Vec2::x());
            let along = shape.half_width_along(Vec2::y());
            low = low.inf(&(shape.centre - Vec2::new(across, along)));
            high = high.sup(&(shape.centre + Vec2::new(across, along)));
        }
        Some(Self::Rectangle {
            centre: (low + high) / 2.0,
            half: ((high - low) / 2.0).sup(&Vec2::repeat(1.0)),
        })
    }

    pub fn centre(self) -> Vec2 {
        match self {
            Self::Disc(_) => Vec2::zeros(),
            Self::Rectangle { centre, .. } => centre,
        }
    }

    /// Half of the floor's size, across the screen and up it.
    pub fn half(self) -> Vec2 {
        match self {
            Self::Disc(radius) => Vec2::repeat(radius),
            Self::Rectangle { half, .. } => half,
        }
    }

    /// Where the floor begins and ends along an axis.
    pub fn span(self, axis: Vec2) -> Range<f32> {
        let middle = self.centre().dot(&axis);
        let reach = self.half().dot(&axis);
        middle - reach..middle + reach
    }

    /// How far in from the edge a point is. It is below 0 off the floor.
    pub fn depth(self, point: Vec2) -> f32 {
        match self {
            Self::Disc(radius) => radius - point.norm(),
            Self::Rectangle { centre, half } => (half - (point - centre).abs()).min(),
        }
    }

    /// Whether a body of this radius is wholly on the floor.
    #[inline]
    pub fn holds(self, point: Vec2, radius: f32) -> bool {
        match self {
            Self::Disc(own_radius) => point.norm() <= own_radius - radius,
            Self::Rectangle { .. } => self.depth(point) >= radius,
        }
    }

    /// The nearest place at which a body of this radius is wholly on the floor.
    #[inline]
    pub fn nearest_within(self, point: Vec2, radius: f32) -> Vec2 {
        match self {
            Self::Disc(own_radius) => point.cap_magnitude((own_radius - radius).max(0.0)),
            Self::Rectangle { centre, half } => {
                let room = half.add_scalar(-radius).sup(&Vec2::zeros());
                point.sup(&(centre - room)).inf(&(centre + room))
            }
        }
    }

    /// The point that is `share` of the way from the centre to the edge, in a direction.
    pub fn towards(self, direction: Vec2, share: f32) -> Vec2 {
        match self {
            Self::Disc(radius) => direction * (share * radius),
            Self::Rectangle { centre, half } => {
                centre + (direction / direction.amax()).component_mul(&half) * share
            }
        }
    }

    /// How far a point is on the way from the centre to the edge, from 0 to 1.
    pub fn share(self, point: Vec2) -> f32 {
        match self {
            Self::Disc(radius) => point.norm() / radius,
            Self::Rectangle { centre, half } => (point - centre).component_div(&half).amax(),
        }
    }
}
