//! The camera, which follows the players from above and behind, and never turns.
//!
//! It trails a little, backs away to show all of several players, jolts sideways when one is bitten, and
//! leaps forward on a kill. The view moves it right after the players, so that it is never a frame behind.

use arcade::view::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8abf104a-993a-4449-95ae-4c0fc3dc3c51")]
#[visit(optional)]
pub struct FollowCamera {
    /// Height above the floor, in units.
    #[reflect(min_value = 0.5, max_value = 500.0, step = 0.5)]
    pub height: Tunable<f32>,
    /// Distance behind the player, in units.
    #[reflect(min_value = 0.0, max_value = 500.0, step = 0.5)]
    pub back: Tunable<f32>,
    /// How far it trails the player, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01)]
    pub lag: Tunable<f32>,
    /// Sideways jolt when the player is bitten, in units, by seconds since the bite.
    pub jolt: Tunable<Curve>,
    /// How far it leaps towards the floor on a kill, in units, by seconds since the kill.
    pub kick: Tunable<Curve>,
    /// How it makes room for several players.
    pub framing: Framing,
    /// How far it had backed away for them in the last frame, in units.
    #[visit(skip)]
    #[reflect(hidden)]
    retreat: f32,
    /// The point on the ground that it looks at. It is `None` until the first frame.
    #[visit(skip)]
    #[reflect(hidden)]
    focus: Option<Vec2>,
    /// The seconds since the last jolt began, if there has been one.
    #[visit(skip)]
    #[reflect(hidden)]
    since_jolt: Option<f32>,
    /// The seconds since the last kick began, if there has been one.
    #[visit(skip)]
    #[reflect(hidden)]
    since_kick: Option<f32>,
}

impl Default for FollowCamera {
    fn default() -> Self {
        Self {
            height: 10.0.into(),
            back: 6.5.into(),
            lag: 0.15.into(),
            jolt: curve(&[
                (0.0, 0.0),
                (0.03, 0.14),
                (0.08, -0.1),
                (0.14, 0.05),
                (0.2, 0.0),
            ])
            .into(),
            kick: curve(&[(0.0, 0.3), (0.04, 0.38), (0.22, 0.0)]).into(),
            framing: Framing::default(),
            retreat: 0.0,
            focus: None,
            since_jolt: None,
            since_kick: None,
        }
    }
}

impl FollowCamera {
    pub fn start_jolt(&mut self) {
        self.since_jolt = Some(0.0);
    }

    pub fn start_kick(&mut self) {
        self.since_kick = Some(0.0);
    }

    /// Moves the camera on this node on by one frame, after players who are drawn at these points.
    pub fn follow(&mut self, node: Handle<Node>, players: &[Vec3], context: &mut ViewContext) {
        let dt = context.dt;
        let middle = geometry::on_ground(Framing::middle(players));
        let focus = self.focus.get_or_insert(middle);
        focus.x = geometry::eased(focus.x, middle.x, *self.lag, dt);
        focus.y = geometry::eased(focus.y, middle.y, *self.lag, dt);
        let focus = to_world(*focus, 0.0);

        let offset = Vec3::new(0.0, *self.height, *self.back);
        let rotation = UnitQuaternion::face_towards(&-offset, &-Vec3::z());
        context.graph[node]
            .local_transform_mut()
            .set_position(focus + offset)
            .set_rotation(rotation);
        let unzoomed = CameraView::of(context.graph, context.size).unwrap_or_default();
        let zoom = self.framing.zoom(&unzoomed, focus, players, dt);
        self.keep_fog_back(offset.norm() * (zoom - 1.0), context.graph);

        let shake = context.feedback.shake;
        let jolt = play_curve(&self.jolt, &mut self.since_jolt, dt) * shake;
        let kick = play_curve(&self.kick, &mut self.since_kick, dt) * shake;
        let position = focus + offset * zoom - offset.normalize() * kick + Vec3::x() * jolt;
        let transform = context.graph[node].local_transform_mut();
        transform.set_position(position);
    }

    /// Fog is measured from the camera, so it would swallow the players as that backs away.
    fn keep_fog_back(&mut self, retreat: f32, graph: &mut Graph) {
        let step = retreat - self.retreat;
        if step == 0.0 {
            return;
        }
        self.retreat = retreat;
        let mut nodes = graph.linear_iter_mut();
        if let Some(air) = nodes.find_map(|node| node.try_get_script_mut::<Atmosphere>())
            && *air.fog_end > 0.0
        {
            *air.fog_start += step;
            *air.fog_end += step;
        }
    }
}

/// Moves `seconds` on by a frame, and gives the curve's value there. Before it has begun, that is 0.
fn play_curve(curve: &Curve, seconds: &mut Option<f32>, dt: f32) -> f32 {
    let Some(seconds) = seconds else {
        return 0.0;
    };
    *seconds += dt;
    curve.value_at(*seconds)
}

impl ScriptTrait for FollowCamera {}
