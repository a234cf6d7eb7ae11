//! The scene's light nodes, in the form that the shader takes.
//!
//! The shader knows one kind of light, which has a range and a cone. A point light is one with no cone,
//! and a directional light is one with neither.

use fyrox::{
    core::{algebra::Vector4, math::Matrix4Ext},
    scene::light::{BaseLight, directional::DirectionalLight, point::PointLight, spot::SpotLight},
};

use crate::prelude::*;

/// The shaders have room for this many.
pub const MOST_LIGHTS: usize = 8;
/// The range that marks a directional light, which reaches everywhere.
const NO_RANGE: f32 = 0.0;
/// Other lights have at least this range, so that they are not taken for directional ones.
const SHORTEST_RANGE: f32 = 1e-3;
/// A cosine that no angle falls short of, for a light without a cone.
const NO_CONE: f32 = -2.0;

pub struct Light {
    /// Its position, with its range as `w`.
    pub place: Vector4<f32>,
    /// The direction back towards the light, with the cosine of half its cone as `w`.
    pub axis: Vector4<f32>,
    /// Its colour times its intensity.
    pub color: Vector4<f32>,
}

impl Light {
    /// The light that a node gives, if it is a light.
    pub fn of(node: &Node, transform: &Matrix4<f32>) -> Option<Self> {
        if let Some(sun) = node.cast::<DirectionalLight>() {
            return Some(Self::new(
                sun.base_light_ref(),
                transform,
                NO_RANGE,
                NO_CONE,
            ));
        }
        if let Some(bulb) = node.cast::<PointLight>() {
            let range = bulb.radius().max(SHORTEST_RANGE);
            return Some(Self::new(bulb.base_light_ref(), transform, range, NO_CONE));
        }

        let spot = node.cast::<SpotLight>()?;
        let range = spot.distance().max(SHORTEST_RANGE);
        let cone = (spot.full_cone_angle() / 2.0).cos();
        Some(Self::new(spot.base_light_ref(), transform, range, cone))
    }

    fn new(base: &BaseLight, transform: &Matrix4<f32>, range: f32, cone: f32) -> Self {
        // The engine's lights shine down their own vertical.
        let up = transform.up().try_normalize(1e-6).unwrap_or_default();
        Self {
            place: transform.position().push(range),
            axis: up.push(cone),
            color: base.color().as_frgba() * base.intensity(),
        }
    }

    /// A directional light is everywhere, so it counts as the nearest of all.
    fn distance_from(&self, eye: Vec3) -> f32 {
        if self.place.w > NO_RANGE {
            (self.place.xyz() - eye).norm()
        } else {
            0.0
        }
    }
}

/// Drops the lights that the shaders have no room for, which are those furthest from the camera.
pub fn keep_nearest(lights: &mut Vec<Light>, eye: Vec3) {
    lights.sort_by(|one, other| one.distance_from(eye).total_cmp(&other.distance_from(eye)));
    lights.truncate(MOST_LIGHTS);
}
