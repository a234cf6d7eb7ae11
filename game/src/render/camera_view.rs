//! Where a scene is seen from.

use fyrox::{
    core::{
        algebra::Point3,
        math::{Matrix4Ext, frustum::Frustum},
    },
    scene::camera::Camera,
};

use super::Atmosphere;
use crate::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct CameraView {
    pub view_projection: Matrix4<f32>,
    pub eye: Vec3,
    /// The screen's right and up, in the scene.
    pub right: Vec3,
    pub up: Vec3,
    /// With none, it sees everything.
    pub frustum: Option<Frustum>,
}

impl CameraView {
    pub fn new(view: &Matrix4<f32>, projection: &Matrix4<f32>) -> Self {
        let placed = view.try_inverse().unwrap_or_default();
        Self {
            view_projection: projection * view,
            eye: placed.position(),
            right: placed.side(),
            up: placed.up(),
            frustum: Frustum::from_view_projection_matrix(projection * view),
        }
    }

    /// The scene's first enabled camera, on a screen of this size.
    pub fn of(graph: &Graph, size: Vec2) -> Option<Self> {
        let (node, camera) = graph.pair_iter().find_map(|(handle, node)| {
            Some((
                handle,
                node.cast::<Camera>().filter(|camera| camera.is_enabled())?,
            ))
        })?;
        let placed = graph.world_transform(node);
        let eye = Point3::from(placed.position());
        let view = Matrix4::look_at_rh(&eye, &(eye + placed.look()), &placed.up());
        let size = size.sup(&Vec2::repeat(1.0));
        let narrowest = graph
            .only::<Atmosphere>()
            .map_or(0.0, |atmosphere| *atmosphere.narrowest_view);
        let shrink = (size.x / size.y / narrowest).min(1.0);
        let widen = Matrix4::new_nonuniform_scaling(&Vec3::new(shrink, shrink, 1.0));
        Some(Self::new(
            &view,
            &(widen * camera.projection().matrix(size)),
        ))
    }

    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        self.frustum
            .iter()
            .flat_map(Frustum::planes)
            .all(|plane| plane.dot(&centre) >= -radius)
    }

    /// Where a point shows, from (0, 0) at the top left to (1, 1); `None` behind the camera.
    pub fn on_screen(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.view_projection * point.push(1.0);
        (clip.w > 0.0).then(|| Vec2::new(0.5 + 0.5 * clip.x / clip.w, 0.5 - 0.5 * clip.y / clip.w))
    }
}
