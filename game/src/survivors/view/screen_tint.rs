//! The Screen tint script, which draws what lies over the whole picture: the tint of slow time, the red
//! edge of a hit, and the mist that hides whatever a tall or wide window would show outside the rules' view.
//!
//! Each of those is made of bands: pairs of quads on opposite sides of the window, which fade from an
//! inner colour to an outer one.

use arcade::view::*;

use super::outlook;
use crate::survivors::rules::world::World;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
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
    /// The picture's edge when a hero is hurt.
    pub hurt_color: Tunable<Color>,
    /// How far those edges, and the mist, reach into the picture, in units.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.1)]
    pub depth: Tunable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    state: TintState,
}

impl Default for ScreenTint {
    fn default() -> Self {
        Self {
            slow_color: Color::from_rgba(44, 92, 255, 48).into(),
            slow_edge_color: Color::from_rgba(111, 156, 255, 88).into(),
            slow_fade: 0.25.into(),
            hurt_color: Color::from_rgba(255, 32, 56, 96).into(),
            depth: 1.8.into(),
            state: TintState::default(),
        }
    }
}

impl ScriptTrait for ScreenTint {}

#[derive(Clone, Debug, Default)]
struct TintState {
    /// The point of the ground that the camera is over.
    eye: Vec2,
    /// Half of what the window shows, in units.
    sight: Vec2,
    /// The strength of the red edge, from 0 to 1.
    hurt: f32,
    /// The strength of slow time's tint, from 0 to 1.
    slow: f32,
}

/// One of the two long edges of a band of colour.
#[derive(Clone, Copy)]
struct BandEdge {
    /// From the window's middle, in units.
    distance: f32,
    color: Color,
}

impl BandEdge {
    fn new(distance: f32, color: Color) -> Self {
        Self { distance, color }
    }
}

impl ScreenTint {
    /// The view calls this on each frame.
    pub fn follow(&mut self, eye: Vec2, sight: Vec2, hurt: f32, is_slow: bool, dt: f32) {
        let change = dt / *self.slow_fade;
        let slow = if is_slow {
            self.state.slow + change
        } else {
            self.state.slow - change
        };
        self.state = TintState {
            eye,
            sight,
            hurt,
            slow: slow.clamp(0.0, 1.0),
        };
    }

    /// Draws a band on both sides of the window. `axis` is 0 for left and right, and 1 for top and bottom.
    fn band(&self, axis: usize, inner: BandEdge, outer: BandEdge, height: f32, batch: &mut Batch) {
        let across = Vec2::ith(1 - axis, self.state.sight[1 - axis]);
        for sign in [1.0, -1.0] {
            let corner = |edge: BandEdge, across: Vec2| {
                let point = self.state.eye + Vec2::ith(axis, sign * edge.distance) + across;
                Vertex::inked(
                    to_world(point, height),
                    [0.0; 2],
                    Ink::paint(edge.color, 0.0),
                )
            };
            batch.blended.quad([
                corner(inner, -across),
                corner(inner, across),
                corner(outer, across),
                corner(outer, -across),
            ]);
        }
    }

    /// Draws a band that fades in towards this distance from the window's middle.
    fn fade_in(&self, axis: usize, distance: f32, color: Color, height: f32, batch: &mut Batch) {
        let clear = BandEdge::new(distance - *self.depth, faded(color, 0.0));
        let full = BandEdge::new(distance, color);
        self.band(axis, clear, full, height, batch);
    }
}

impl Drawable for ScreenTint {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let Some(world) = World::of(at.graph) else {
            return;
        };
        let height = at.point(Vec3::zeros()).y;
        let sight = self.state.sight;
        let half_view = outlook::half(world, at.graph);

        let mist = match at.graph.only::<Atmosphere>() {
            Some(atmosphere) => atmosphere.background.to_opaque(),
            None => Color::BLACK,
        };
        for axis in 0..2 {
            if sight[axis] > half_view[axis] + 0.01 {
                self.fade_in(axis, half_view[axis], mist, height, batch);
                let inner = BandEdge::new(half_view[axis], mist);
                let outer = BandEdge::new(sight[axis], mist);
                self.band(axis, inner, outer, height, batch);
            }
        }

        if self.state.slow > 0.0 {
            let tint = faded(*self.slow_color, self.state.slow);
            let inner = BandEdge::new(0.0, tint);
            let outer = BandEdge::new(sight.x, tint);
            self.band(0, inner, outer, height, batch);
        }

        let slow_edge = faded(*self.slow_edge_color, self.state.slow);
        let hurt_edge = faded(*self.hurt_color, self.state.hurt);
        for edge in [slow_edge, hurt_edge] {
            if edge.a > 0 {
                self.fade_in(0, sight.x, edge, height, batch);
                self.fade_in(1, sight.y, edge, height, batch);
            }
        }
    }
}
