//! The night air: fog that turns colour with speed, and the flash of a heart.
//!
//! Both work by changing the scene's Atmosphere, starting from the colours that the designer gave it.

use arcade::view::*;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Sky {
    /// The fog and background at top speed. At the starting speed they are the Atmosphere's own.
    pub top_speed_fog: Tunable<Color>,
    /// How much a heart adds to the ambient light, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub flash: Tunable<f32>,
    /// How long a heart's flash lasts, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub flash_seconds: Tunable<f32>,
    /// The node with the Atmosphere script.
    pub atmosphere: Link<Atmosphere>,
    #[visit(skip)]
    #[reflect(hidden)]
    designed: Option<DesignedColors>,
    /// How much longer the flash lasts, in seconds.
    #[visit(skip)]
    #[reflect(hidden)]
    flash_left: f32,
}

/// The Atmosphere's colours as the scene has them, before the sky changes any.
#[derive(Clone, Copy, Debug, PartialEq)]
struct DesignedColors {
    fog: Color,
    ambient: Color,
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            top_speed_fog: Color::opaque(0x10, 0x08, 0x18).into(),
            flash: 0.3.into(),
            flash_seconds: 0.15.into(),
            atmosphere: Link::default(),
            designed: None,
            flash_left: 0.0,
        }
    }
}

impl Sky {
    pub fn start_flash(&mut self) {
        self.flash_left = *self.flash_seconds;
    }

    /// `haste` runs from 0 at the starting speed to 1 at the top.
    pub fn frame(&mut self, graph: &mut Graph, haste: f32, dt: f32) {
        let Some(atmosphere) = self.atmosphere.get_mut(graph) else {
            return;
        };
        let DesignedColors { fog, ambient } = *self.designed.get_or_insert(DesignedColors {
            fog: *atmosphere.background,
            ambient: *atmosphere.ambient,
        });

        *atmosphere.background = fog.lerp(*self.top_speed_fog, haste);

        let mut lift = 0;
        if self.flash_left > 0.0 {
            lift = (*self.flash * 255.0).round() as u8;
            self.flash_left -= dt;
        }
        *atmosphere.ambient = Color::opaque(
            ambient.r.saturating_add(lift),
            ambient.g.saturating_add(lift),
            ambient.b.saturating_add(lift),
        );
    }
}
