//! The Beacon script, which shows the player the way to something on the stage.

use arcade::view::*;

use super::warnings::Warnings;
use crate::survivors::rules::world::World;

/// While its node is switched on and off screen, an arrow points to it.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "1d94f6b3-a870-4c25-b3e9-57c08e4d2f61")]
#[visit(optional)]
pub struct Beacon {
    /// The arrow's colour.
    pub color: Tunable<Color>,
}

impl Default for Beacon {
    fn default() -> Self {
        Self {
            color: Color::opaque(120, 230, 255).into(),
        }
    }
}

impl ScriptTrait for Beacon {}

impl Drawable for Beacon {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let Some(world) = World::of(at.graph) else {
            return;
        };
        // The Warnings script knows what the window shows, and its node's height is that of all arrows.
        for node in at.graph.linear_iter() {
            if let Some(warnings) = node.try_get_script::<Warnings>() {
                let place = geometry::on_ground(at.point(Vec3::zeros()));
                let height = node.local_transform().position().y;
                warnings.point_at(place, warnings.centre(world), *self.color, height, batch);
                return;
            }
        }
    }
}
