//! The things other than enemies that weapons can hit, such as switches and crates. A level's triggers
//! say which those are.

use arcade::rules::*;

use crate::survivors::rules::horde::enemy::Enemy;

#[derive(Clone, Copy)]
pub struct Target {
    /// Its collider's node.
    pub node: Handle<Node>,
    pub shape: Footprint,
}

impl Target {
    /// All that can be hit now. A level with no logic has none.
    pub fn all(logic: Option<&logic::Logic>) -> Vec<Self> {
        let targets = logic.map(logic::Logic::targets).unwrap_or_default();
        targets
            .into_iter()
            .map(|(node, shape)| Self { node, shape })
            .collect()
    }

    /// Weapons know only round bodies. So this gives the widest that fits in the target, as near to a
    /// point as it can be, and its radius.
    pub fn body_nearest_to(&self, point: Vec2) -> (Enemy, f32) {
        let shape = &self.shape;
        let inset = shape.half.min();
        let offset = point - shape.centre;
        let shift_along = |axis: Vec2, half: f32| {
            let room = half - inset;
            axis * offset.dot(&axis).clamp(-room, room)
        };
        let along = shift_along(shape.axis, shape.half.x);
        let across = shift_along(geometry::left_of(shape.axis), shape.half.y);
        let body = Enemy {
            at: shape.centre + along + across,
            ..Enemy::default()
        };
        (body, inset + shape.rounding)
    }
}
