//! The camera, which follows the player from above and behind, and never turns.
//!
//! It trails a little, jolts sideways when the player is bitten, and leaps forward on a kill. The view
//! moves it right after it has placed the player, so that the two are never a frame apart.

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

    /// Moves on by one frame, and gives the camera's position and rotation. `shake` is the player's
    /// option, from 0 to 1.
    pub fn follow(&mut self, player: Vec2, dt: f32, shake: f32) -> (Vec3, UnitQuaternion<f32>) {
        let focus = self.focus.get_or_insert(player);
        focus.x = geometry::eased(focus.x, player.x, *self.lag, dt);
        focus.y = geometry::eased(focus.y, player.y, *self.lag, dt);

        let jolt = play_curve(&self.jolt, &mut self.since_jolt, dt) * shake;
        let kick = play_curve(&self.kick, &mut self.since_kick, dt) * shake;

        let offset = Vec3::new(0.0, *self.height, *self.back);
        let at_rest = to_world(*focus, 0.0) + offset;
        let position = at_rest - offset.normalize() * kick + Vec3::x() * jolt;
        let rotation = UnitQuaternion::face_towards(&-offset, &-Vec3::z());
        (position, rotation)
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
