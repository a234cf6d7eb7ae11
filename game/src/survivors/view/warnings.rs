//! The Warnings script, which draws what must be seen in any crowd: the ground that a boss is about to
//! strike, an elite's ring of health, and arrows to a boss or a chest that is off screen.

use std::f32::consts::TAU;

use arcade::view::*;

use super::{motion::blended, outlook};
use crate::survivors::rules::{
    content::boss::{Attack, AttackKind},
    horde::{
        giant::{Act, Giant},
        pickups::PickupKind,
    },
    world::World,
};

/// Half the width of the line round a warning, in units.
const EDGE: f32 = 0.05;
/// An arrow stands at this share of the way from the middle to the window's edge.
const ARROW_PLACE: f32 = 0.72;

/// Draws the warnings at its node's height, so they cover all that is lower.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f252f34c-6f08-4eea-b72b-ba736eef9644")]
#[visit(optional)]
pub struct Warnings {
    /// Fills the ground that a boss is about to strike.
    pub danger_color: Tunable<Color>,
    /// The edge of that ground.
    pub edge_color: Tunable<Color>,
    /// Lies under a warning, and under a giant's health, to part them from the crowd.
    pub shade_color: Tunable<Color>,
    /// An elite's ring and health, and the pointer to a chest.
    pub prize_color: Tunable<Color>,
    /// The length of the lines that show where shots will go, in units.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.5)]
    pub ray_length: Tunable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub blend: f32,
    /// Half of what the window shows.
    #[visit(skip)]
    #[reflect(hidden)]
    pub sight: Vec2,
}

impl Default for Warnings {
    fn default() -> Self {
        Self {
            danger_color: Color::from_rgba(255, 31, 68, 176).into(),
            edge_color: Color::from_rgba(255, 255, 255, 255).into(),
            shade_color: Color::from_rgba(5, 3, 12, 184).into(),
            prize_color: Color::from_rgba(255, 214, 92, 255).into(),
            ray_length: 4.0.into(),
            blend: 0.0,
            sight: Vec2::zeros(),
        }
    }
}

impl ScriptTrait for Warnings {}

/// A straight stretch of ground that a charge or a shot will take.
struct Lane {
    from: Vec3,
    way: Vec2,
    length: f32,
    half_width: f32,
}

impl Drawable for Warnings {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let Some(world) = World::of(at.graph) else {
            return;
        };
        let horde = &world.horde.state;
        let centre = self.centre(world);
        let height = at.point(Vec3::zeros()).y;

        for giant in &horde.crowd.giants {
            let place = blended(giant.body.at, giant.body.step, self.blend);
            if let Some(attack) = giant.attack(&world.rules.compendium)
                && giant.act == Act::Warning
            {
                self.warn(giant, attack, world, height, batch);
            } else if giant.boss.is_some() {
                self.point_at(place, centre, self.danger_color.to_opaque(), height, batch);
            } else {
                let radius = horde.crowd.kind(&giant.body).radius;
                self.mark_elite(giant, radius, to_world(place, height), batch);
            }
        }

        for pickup in &horde.pickups {
            if pickup.kind == PickupKind::Chest {
                self.point_at(pickup.at, centre, *self.prize_color, height, batch);
            }
        }
    }
}

impl Warnings {
    /// The middle of the view in this frame.
    pub fn centre(&self, world: World) -> Vec2 {
        outlook::centre(world, self.blend)
    }

    fn warn(&self, giant: &Giant, attack: &Attack, world: World, height: f32, batch: &mut Batch) {
        let filled = giant.warning_progress(attack, world.horde.state.clock);
        let radius = world.horde.state.crowd.kind(&giant.body).radius;
        let epicentre = to_world(giant.epicentre(attack), height);
        let lane = |way: Vec2, length: f32, half_width: f32| Lane {
            from: to_world(giant.body.at + way * radius, height),
            way,
            length,
            half_width,
        };

        match attack.kind {
            AttackKind::Ring | AttackKind::Fan => {
                for way in giant.shot_headings(attack) {
                    self.draw_lane(lane(way, *self.ray_length, 2.0 * EDGE), filled, batch);
                }
            }
            AttackKind::Charge => {
                self.draw_lane(lane(giant.heading, attack.distance, radius), filled, batch)
            }
            AttackKind::Slam | AttackKind::Quake => {
                self.draw_circle(epicentre, attack.size, filled, batch)
            }
            AttackKind::Summon => self.draw_circle(epicentre, radius + 1.0, filled, batch),
        }
    }

    /// The share `filled` of its length is drawn solid. That grows as the warning runs out.
    fn draw_lane(&self, lane: Lane, filled: f32, batch: &mut Batch) {
        let ahead = to_world(lane.way * lane.length, 0.0);
        let side = to_world(geometry::left_of(lane.way), 0.0);
        let mut strip = |start: Vec3, share: f32, half_width: f32, color: Color| {
            let ink = Ink::paint(color, 0.02 / half_width);
            batch.strip(
                StripEnd::new(start, side * half_width, ink),
                StripEnd::new(start + ahead * share, side * half_width, ink),
            );
        };

        strip(
            lane.from,
            1.0,
            lane.half_width + 3.0 * EDGE,
            *self.shade_color,
        );
        strip(
            lane.from,
            1.0,
            lane.half_width,
            faded(*self.danger_color, 0.45),
        );
        strip(lane.from, filled, lane.half_width, *self.danger_color);

        // A wide lane has a line along each side. A narrow one has room for just one, down its middle.
        if lane.half_width > 6.0 * EDGE {
            strip(
                lane.from + side * lane.half_width,
                1.0,
                EDGE,
                *self.edge_color,
            );
            strip(
                lane.from - side * lane.half_width,
                1.0,
                EDGE,
                *self.edge_color,
            );
        } else {
            strip(lane.from, filled, EDGE, *self.edge_color);
        }
    }

    /// The share `filled` of its radius is drawn solid. That grows as the warning runs out.
    fn draw_circle(&self, at: Vec3, radius: f32, filled: f32, batch: &mut Batch) {
        batch.ball(at, radius + 3.0 * EDGE, Ink::paint(*self.shade_color, 0.03));
        batch.ball(
            at,
            radius,
            Ink::paint(faded(*self.danger_color, 0.45), 0.02),
        );
        batch.ball(at, radius * filled, Ink::paint(*self.danger_color, 0.03));
        let edge = Ink::paint(*self.edge_color, 0.3);
        batch.arc(at, radius, EDGE, 0.0..TAU, |_| edge);
    }

    /// Rings an elite. As much of the ring is lit as it has health left.
    fn mark_elite(&self, giant: &Giant, radius: f32, at: Vec3, batch: &mut Batch) {
        let ring = radius * 1.45;
        let health = giant.body.hp as f32 / giant.full_hp as f32;
        let top = TAU / 4.0;
        let shade = Ink::paint(*self.shade_color, 0.3);
        let lit = Ink::paint(*self.prize_color, 0.3);
        batch.arc(at, ring, 3.0 * EDGE, 0.0..TAU, |_| shade);
        batch.arc(at, ring, 1.5 * EDGE, top..top + TAU * health, |_| lit);
    }

    /// Draws an arrow towards a place, if that is off screen.
    pub fn point_at(
        &self,
        place: Vec2,
        centre: Vec2,
        color: Color,
        height: f32,
        batch: &mut Batch,
    ) {
        let offset = place - centre;
        // How many times further off the place is than the edge of a box of this half-size.
        let times_beyond = |half: Vec2| {
            offset
                .abs()
                .component_div(&half.sup(&Vec2::repeat(1.0)))
                .max()
        };
        // In the editor, no view has said what the window shows.
        if self.sight == Vec2::zeros() || times_beyond(self.sight) <= 1.0 {
            return;
        }
        let Some(way) = geometry::unit(offset) else {
            return;
        };

        let at = centre + offset / times_beyond(self.sight * ARROW_PLACE);
        let mut arrow = |size: f32, color: Color| {
            let corner = |turn: f32| {
                let point = to_world(at + geometry::rotated(way, turn) * size, height);
                Vertex::inked(point, [0.0; 2], Ink::paint(color, 0.0))
            };
            batch
                .blended
                .triangle([corner(0.0), corner(2.4), corner(-2.4)]);
        };
        arrow(0.62, *self.shade_color);
        arrow(0.42, color);
    }
}
