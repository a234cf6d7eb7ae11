//! The sums for one camera that keeps every player in view.
//!
//! A camera that backs away from its focus to twice the distance sees the same as one that stays while
//! the scene shrinks to half its size round that focus. So does a flat camera whose size is doubled.
//! One number, the *zoom*, therefore serves both kinds.

use crate::{prelude::*, render::CameraView, sim::geometry};

/// How a camera makes room for several players. Give the camera's script a field of this type.
///
/// ```
/// use arcade::view::*;
///
/// fn frame_all(framing: &mut Framing, camera: Handle<Node>, players: &[Vec3], context: &mut ViewContext) {
///     let focus = Framing::middle(players);
///     let offset = Vec3::new(0.0, 10.0, 6.0);
///     context.graph[camera].local_transform_mut().set_position(focus + offset);
///
///     let unzoomed = CameraView::of(context.graph, context.size).unwrap_or_default();
///     let zoom = framing.zoom(&unzoomed, focus, players, context.dt);
///     context.graph[camera].local_transform_mut().set_position(focus + offset * zoom);
/// }
/// ```
#[derive(Visit, Reflect, Debug, Clone, PartialEq)]
#[visit(optional)]
pub struct Framing {
    /// The share of the window's width that several players are kept within.
    #[reflect(min_value = 0.1, max_value = 1.0, step = 0.05)]
    pub width: Tunable<f32>,
    /// The share of the window's height that several players are kept within.
    #[reflect(min_value = 0.1, max_value = 1.0, step = 0.05)]
    pub height: Tunable<f32>,
    /// How far the camera trails behind players who move apart, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01)]
    pub zoom_out_lag: Tunable<f32>,
    /// How far it trails behind players who come together, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub zoom_in_lag: Tunable<f32>,
    /// The most that it zooms out, as a multiple of its view of one player.
    #[reflect(min_value = 1.0, max_value = 20.0, step = 0.1)]
    pub most_zoom: Tunable<f32>,
    /// `None` until the first frame.
    #[visit(skip)]
    #[reflect(hidden)]
    zoom: Option<f32>,
}

impl Default for Framing {
    fn default() -> Self {
        Self {
            width: 0.7.into(),
            height: 0.55.into(),
            zoom_out_lag: 0.12.into(),
            zoom_in_lag: 1.2.into(),
            most_zoom: 6.0.into(),
            zoom: None,
        }
    }
}

impl Framing {
    /// The middle of the box round these points, which is where the camera should look.
    pub fn middle(points: &[Vec3]) -> Vec3 {
        let mut least = points.first().copied().unwrap_or_default();
        let mut most = least;
        for point in points {
            least = least.inf(point);
            most = most.sup(point);
        }
        (least + most) / 2.0
    }

    /// Moves on by `dt` seconds, and gives the zoom, which is 1 for one player and never less. `camera` is
    /// the camera as it would be with no zoom, looking at `focus`.
    pub fn zoom(&mut self, camera: &CameraView, focus: Vec3, players: &[Vec3], dt: f32) -> f32 {
        let mut wanted: f32 = 1.0;
        if players.len() > 1 {
            for player in players {
                wanted = wanted.max(self.zoom_to_show(*player, camera, focus));
            }
            wanted = wanted.min(self.most_zoom.max(1.0));
        }

        let last = self.zoom.unwrap_or(wanted);
        let lag = if wanted > last {
            *self.zoom_out_lag
        } else {
            *self.zoom_in_lag
        };
        let zoom = geometry::eased(last, wanted, lag, dt);
        self.zoom = Some(zoom);
        zoom
    }

    /// The least zoom that brings a point within each of the four sides of the players' room.
    fn zoom_to_show(&self, point: Vec3, camera: &CameraView, focus: Vec3) -> f32 {
        let start = camera.view_projection * focus.push(1.0);
        let step = camera.view_projection * (point - focus).push(0.0);

        let mut zoom: f32 = 1.0;
        for (axis, share) in [(0, *self.width), (1, *self.height)] {
            for side in [-1.0, 1.0] {
                let room = share * start.w - side * start[axis];
                let needed = side * step[axis] - share * step.w;
                // No zoom helps on a side where the focus itself is outside.
                if room > 0.0 {
                    zoom = zoom.max(needed / room);
                }
            }
        }
        zoom
    }
}
