//! The camera follows the player from above and behind, and never turns.

use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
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
    #[visit(skip)]
    #[reflect(hidden)]
    focus: Option<Vec2>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub since_jolt: Option<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub since_kick: Option<f32>,
}

impl FollowCamera {
    /// Returns the camera's position and rotation. `shake` is the player's option, from 0 to 1.
    pub fn follow(&mut self, player: Vec2, dt: f32, shake: f32) -> (Vec3, UnitQuaternion<f32>) {
        let focus = self.focus.get_or_insert(player);
        *focus = focus.zip_map(&player, |from, to| geometry::eased(from, to, *self.lag, dt));
        let [jolt, kick] = [
            (&mut self.since_jolt, &self.jolt),
            (&mut self.since_kick, &self.kick),
        ]
        .map(|(since, curve)| {
            *since = since.map(|since| since + dt);
            since.map_or(0.0, |since| curve.value_at(since) * shake)
        });
        let offset = Vec3::new(0.0, *self.height, *self.back);
        (
            geometry::to_world(*focus, 0.0) + offset - offset.normalize() * kick + Vec3::x() * jolt,
            UnitQuaternion::face_towards(&-offset, &-Vec3::z()),
        )
    }
}

impl ScriptTrait for FollowCamera {}
