//! The scene's light nodes, in the form that the shader takes.

use fyrox::{
    core::{algebra::Vector4, math::Matrix4Ext},
    scene::light::{BaseLight, directional::DirectionalLight, point::PointLight, spot::SpotLight},
};

use crate::prelude::*;

/// As in `forward.shader`. The lights nearest to the camera win.
const MOST_LIGHTS: usize = 8;
/// A cosine that no angle falls short of, for a light without a cone.
const NO_CONE: f32 = -2.0;

pub struct Light {
    /// `w` is the range; 0 marks a directional light.
    pub place: Vector4<f32>,
    /// Points back at the light; `w` is the cosine of half its cone.
    pub axis: Vector4<f32>,
    pub color: Vector4<f32>,
}

impl Light {
    pub fn of(node: &Node, placed: &Matrix4<f32>) -> Option<Self> {
        let of_kind = |base: &BaseLight, range: f32, cone: f32| Self {
            place: placed.position().push(range),
            // The engine's lights shine down their own vertical.
            axis: placed
                .up()
                .try_normalize(1e-6)
                .unwrap_or_default()
                .push(cone),
            color: base.color().as_frgba() * base.intensity(),
        };
        if let Some(sun) = node.cast::<DirectionalLight>() {
            Some(of_kind(sun.base_light_ref(), 0.0, NO_CONE))
        } else if let Some(bulb) = node.cast::<PointLight>() {
            Some(of_kind(
                bulb.base_light_ref(),
                bulb.radius().max(1e-3),
                NO_CONE,
            ))
        } else {
            let spot = node.cast::<SpotLight>()?;
            Some(of_kind(
                spot.base_light_ref(),
                spot.distance().max(1e-3),
                (spot.full_cone_angle() / 2.0).cos(),
            ))
        }
    }
}

pub fn keep_nearest(lights: &mut Vec<Light>, eye: Vec3) {
    let distance = |light: &Light| {
        if light.place.w > 0.0 {
            (light.place.xyz() - eye).norm()
        } else {
            0.0
        }
    };
    lights.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    lights.truncate(MOST_LIGHTS);
}
