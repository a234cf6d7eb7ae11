//! The camera, the fog and the lights, as the `scene` block that every shader of the forward pass reads.

use bytemuck::{Pod, Zeroable};

use super::{Atmosphere, Batcher, lighting::MOST_LIGHTS};

/// Its fields lie where OpenGL's `std140` layout puts those in `piece.shader`. The other shaders have only
/// the first few of them.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SceneBlock {
    view_projection: [[f32; 4]; 4],
    eye: [f32; 4],
    fog_color: [f32; 4],
    /// The distance at which fog starts, and how much it thickens with each unit past that.
    fog_start: f32,
    fog_thickening: f32,
    light_count: i32,
    padding: i32,
    ambient: [f32; 4],
    /// The rim light's colour, and then its sharpness.
    rim: [f32; 4],
    light_places: [[f32; 4]; MOST_LIGHTS],
    light_axes: [[f32; 4]; MOST_LIGHTS],
    light_colors: [[f32; 4]; MOST_LIGHTS],
}

impl SceneBlock {
    pub const BINDING: usize = 0;

    pub fn new(atmosphere: &Atmosphere, batcher: &Batcher) -> Self {
        let camera = &batcher.batch.camera;
        let mut block = Self {
            view_projection: camera.view_projection.into(),
            eye: camera.eye.push(0.0).into(),
            fog_color: atmosphere.background.as_frgba().into(),
            fog_start: *atmosphere.fog_start,
            ambient: atmosphere.ambient.as_frgba().into(),
            rim: atmosphere
                .rim
                .as_frgb()
                .push(*atmosphere.rim_sharpness)
                .into(),
            ..Self::zeroed()
        };

        let fog_depth = *atmosphere.fog_end - *atmosphere.fog_start;
        if fog_depth > 0.0 {
            block.fog_thickening = fog_depth.recip();
        }
        for (index, light) in batcher.lights.iter().take(MOST_LIGHTS).enumerate() {
            block.light_places[index] = light.place.into();
            block.light_axes[index] = light.axis.into();
            block.light_colors[index] = light.color.into();
            block.light_count += 1;
        }
        block
    }

    pub fn has_fog(&self) -> bool {
        self.fog_thickening > 0.0
    }
}
