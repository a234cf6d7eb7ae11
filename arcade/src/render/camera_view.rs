//! Where a scene is seen from: what is in view, and where on the screen a point of the scene shows.

use fyrox::{
    core::{
        algebra::Point3,
        math::{Matrix4Ext, frustum::Frustum},
    },
    scene::camera::Camera,
};

use super::Atmosphere;
use crate::prelude::*;

/// A camera, in the forms that drawing and a HUD need.
#[derive(Clone, Debug, Default)]
pub struct CameraView {
    /// From the scene's coordinates to the graphics card's clip space.
    pub view_projection: Matrix4<f32>,
    /// Where the camera is.
    pub eye: Vec3,
    /// The direction in the scene that is rightwards on the screen.
    pub right: Vec3,
    /// The direction in the scene that is upwards on the screen.
    pub up: Vec3,
    /// The space that the camera sees. With none, it sees everything.
    pub frustum: Option<Frustum>,
}

impl CameraView {
    /// Makes one from a camera's two matrices.
    pub fn new(view: &Matrix4<f32>, projection: &Matrix4<f32>) -> Self {
        let transform = view.try_inverse().unwrap_or_default();
        let view_projection = projection * view;
        Self {
            view_projection,
            eye: transform.position(),
            right: transform.side(),
            up: transform.up(),
            frustum: Frustum::from_view_projection_matrix(view_projection),
        }
    }

    /// The scene's first enabled camera, on a screen of this size in pixels.
    pub fn of(graph: &Graph, size: Vec2) -> Option<Self> {
        let (node, camera) = first_enabled_camera(graph)?;
        let transform = graph.world_transform(node);
        let eye = Point3::from(transform.position());
        let view = Matrix4::look_at_rh(&eye, &(eye + transform.look()), &transform.up());

        // A minimised window has no size at all.
        let size = size.sup(&Vec2::repeat(1.0));
        let projection = zoom_out(graph, size) * camera.projection().matrix(size);
        Some(Self::new(&view, &projection))
    }

    /// Whether any of a ball may be in view.
    #[inline]
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        let Some(frustum) = &self.frustum else {
            return true;
        };
        let mut planes = frustum.planes().iter();
        planes.all(|plane| plane.dot(&centre) >= -radius)
    }

    /// Where a point shows, from (0, 0) at the top left to (1, 1). It is `None` behind the camera.
    pub fn on_screen(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.view_projection * point.push(1.0);
        if clip.w > 0.0 {
            let x = 0.5 + 0.5 * clip.x / clip.w;
            let y = 0.5 - 0.5 * clip.y / clip.w;
            Some(Vec2::new(x, y))
        } else {
            None
        }
    }
}

fn first_enabled_camera(graph: &Graph) -> Option<(Handle<Node>, &Camera)> {
    for (handle, node) in graph.pair_iter() {
        if let Some(camera) = node.cast::<Camera>()
            && camera.is_enabled()
        {
            return Some((handle, camera));
        }
    }
    None
}

/// Shrinks the picture on a screen that is narrower than the Atmosphere's narrowest view.
fn zoom_out(graph: &Graph, size: Vec2) -> Matrix4<f32> {
    let narrowest = match graph.only::<Atmosphere>() {
        Some(atmosphere) => *atmosphere.narrowest_view,
        None => 0.0,
    };
    let scale = (size.x / size.y / narrowest).min(1.0);
    Matrix4::new_nonuniform_scaling(&Vec3::new(scale, scale, 1.0))
}
