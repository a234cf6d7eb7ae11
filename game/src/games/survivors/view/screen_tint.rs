//! What lies over the whole picture: the tint of slow time, the red edge of a hit, and the mist that
//! hides whatever a tall or wide window would show outside the rules' view.

use crate::games::survivors::rules::world::World;
use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3a6a53e9-1792-4549-960b-ae103b7ba595")]
#[visit(optional)]
pub struct ScreenTint {
    /// Covers the picture while time is slow, as strongly as its alpha.
    pub slow_color: Tunable<Color>,
    /// The picture's edge while time is slow.
    pub slow_edge_color: Tunable<Color>,
    /// How long that tint takes to come and go, in seconds.
    #[reflect(min_value = 0.01, max_value = 10.0, step = 0.05)]
    pub slow_fade: Tunable<f32>,
    /// The picture's edge when the hero is hurt.
    pub hurt_color: Tunable<Color>,
    /// How far those edges, and the mist, reach into the picture, in units.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.1)]
    pub depth: Tunable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    state: TintState,
}

#[derive(Clone, Debug, Default)]
struct TintState {
    eye: Vec2,
    /// Half of what the window shows.
    sight: Vec2,
    hurt: f32,
    slow: f32,
}

impl ScreenTint {
    pub fn follow(&mut self, eye: Vec2, sight: Vec2, hurt: f32, is_slow: bool, dt: f32) {
        let slow = self.state.slow + if is_slow { dt } else { -dt } / *self.slow_fade;
        self.state = TintState {
            eye,
            sight,
            hurt,
            slow: slow.clamp(0.0, 1.0),
        };
    }
}

impl ScriptTrait for ScreenTint {}

impl Drawable for ScreenTint {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let Some(world) = World::of(at.graph) else {
            return;
        };
        let (
            TintState {
                eye,
                sight,
                hurt,
                slow,
            },
            height,
        ) = (self.state.clone(), at.point(Vec3::zeros()).y);
        let half_view = *world.rules.view / 2.0;
        let vertex = |offset, color| {
            Vertex::inked(
                to_world(eye + offset, height),
                [0.0; 2],
                Ink::paint(color, 0.0),
            )
        };
        // A band across the window, between two distances from the middle along one axis.
        let mut band = |axis: usize, (near, inner): (f32, Color), (far, outer): (f32, Color)| {
            let (out, across) = (Vec2::ith(axis, 1.0), Vec2::ith(1 - axis, sight[1 - axis]));
            for out in [out, -out] {
                let corners = [
                    (near, -1.0, inner),
                    (near, 1.0, inner),
                    (far, 1.0, outer),
                    (far, -1.0, outer),
                ];
                batch.blended.quad(
                    corners.map(|(far, side, color)| vertex(out * far + across * side, color)),
                );
            }
        };
        let mist = at
            .graph
            .only::<Atmosphere>()
            .map_or(Color::BLACK, |air| air.background.to_opaque());
        for axis in (0..2).filter(|axis| sight[*axis] > half_view[*axis] + 0.01) {
            band(
                axis,
                (half_view[axis] - *self.depth, faded(mist, 0.0)),
                (half_view[axis], mist),
            );
            band(axis, (half_view[axis], mist), (sight[axis], mist));
        }
        if slow > 0.0 {
            band(
                0,
                (0.0, faded(*self.slow_color, slow)),
                (sight.x, faded(*self.slow_color, slow)),
            );
        }
        for edge in [
            faded(*self.slow_edge_color, slow),
            faded(*self.hurt_color, hurt),
        ] {
            for axis in (0..2).filter(|_| edge.a > 0) {
                band(
                    axis,
                    (sight[axis] - *self.depth, faded(edge, 0.0)),
                    (sight[axis], edge),
                );
            }
        }
    }
}
