//! The floor and the obstacles, as they are for the player's body.

use arcade::rules::{logic::Logic, *};

use super::errand::nearest_point;
use crate::rat_rumble::rules::{
    RumbleRules, body::Body, floor::Edge, obstacles::Obstacles, player::Player,
};

pub struct Ground {
    obstacles: Obstacles,
    /// Those of the obstacles that are sliding somewhere, and so will not be in the way for long.
    sliding: Vec<Footprint>,
    pub body_radius: f32,
    /// Whether it is a bare floor with no logic, on which every way is straight.
    pub is_bare: bool,
}

impl Ground {
    pub fn of(graph: &Graph, rules: &RumbleRules, player: &Player) -> Self {
        let all = &rules.obstacles;
        Self {
            obstacles: obstacles_of(all.shapes.clone(), all.edge),
            sliding: all.moving().to_vec(),
            body_radius: *player.body_radius,
            is_bare: Logic::of(graph).is_none() && all.shapes.is_empty(),
        }
    }

    /// The same ground with only the obstacles that are near a point, which is quicker to ask.
    pub fn around(&self, point: Vec2, range: f32) -> Self {
        let mut shapes = self.obstacles.shapes.clone();
        shapes.retain(|shape| shape.distance_to(point) < range);
        Self {
            obstacles: obstacles_of(shapes, self.obstacles.edge),
            sliding: Vec::new(),
            ..*self
        }
    }

    /// The obstacles that stand still.
    pub fn standing_shapes(&self) -> impl Iterator<Item = &Footprint> {
        let shapes = self.obstacles.shapes.iter();
        shapes.filter(|shape| !self.sliding.contains(shape))
    }

    /// The low and high corners of a box round the obstacles and these shapes, with a margin.
    pub fn bounds(&self, shapes: &[Footprint], margin: f32) -> (Vec2, Vec2) {
        let mut low = Vec2::repeat(f32::MAX);
        let mut high = Vec2::repeat(f32::MIN);
        for shape in shapes.iter().chain(&self.obstacles.shapes) {
            let across = shape.half_width_along(Vec2::x());
            let along = shape.half_width_along(Vec2::y());
            let half = Vec2::new(across, along).add_scalar(margin);
            low = low.inf(&(shape.centre - half));
            high = high.sup(&(shape.centre + half));
        }
        let edge = self.obstacles.edge;
        let floor_low = edge.centre() - edge.half();
        let floor_high = edge.centre() + edge.half();
        (low.sup(&floor_low), high.inf(&floor_high))
    }

    /// The radius of the floor, if that is a disc.
    pub fn disc_radius(&self) -> Option<f32> {
        match self.obstacles.edge {
            Edge::Disc(radius) => Some(radius),
            Edge::Rectangle { .. } => None,
        }
    }

    /// How far a point is from the floor's edge or the nearest obstacle.
    pub fn room_at(&self, point: Vec2) -> f32 {
        let shapes = self.obstacles.shapes.iter();
        let distances = shapes.map(|shape| shape.distance_to(point));
        distances.fold(self.obstacles.edge.depth(point), f32::min)
    }

    /// Whether the player can stand at a point, as far as the floor's edge goes.
    #[inline]
    pub fn is_on_floor(&self, point: Vec2) -> bool {
        self.obstacles.edge.holds(point, self.body_radius)
    }

    /// Whether no obstacle stands between two points.
    pub fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        !self.obstacles.blocks(from, to, 0.0)
    }

    /// Whether the player can walk straight from one point to another.
    pub fn is_walkable(&self, from: Vec2, to: Vec2) -> bool {
        !self.obstacles.blocks(from, to, self.body_radius)
    }

    /// Whether no other obstacle stands between a point and a shape.
    pub fn can_bite(&self, from: Vec2, shape: &Footprint) -> bool {
        const JUST_OUTSIDE: f32 = -0.05;
        self.is_in_sight(from, nearest_point(shape, from, JUST_OUTSIDE))
    }

    /// Stops an imagined body at the floor's edge and at the obstacles.
    #[inline]
    pub fn stop(&self, body: &mut Body) {
        // On a bare floor it keeps well clear of the edge, so its own size does not matter there.
        let margin = if self.is_bare { 0.0 } else { self.body_radius };
        body.keep_on(self.obstacles.edge, margin);
        body.avoid(&self.obstacles, self.body_radius);
    }
}

/// Shapes to stop and slide a body, without the routes that the rules keep with theirs.
fn obstacles_of(shapes: Vec<Footprint>, edge: Edge) -> Obstacles {
    let mut obstacles = Obstacles::default();
    obstacles.shapes = shapes;
    obstacles.edge = edge;
    obstacles
}
