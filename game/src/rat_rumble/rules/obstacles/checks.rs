//! Finds obstacles that would keep the player and the enemies apart for ever.
//!
//! One that the level's logic can switch or move is no such fault, since it may be a door.

use arcade::rules::*;

use super::{MOST_OBSTACLES, Obstacles, Routes, placed};
use crate::rat_rumble::rules::floor::FloorPlan;

/// Wider rats than this are not expected to fit between obstacles, in units.
const WIDEST_RAT: f32 = 2.0;

/// The rules' numbers that decide how much room the obstacles must leave.
pub struct Room {
    pub floor: FloorPlan,
    pub arena_radius: f32,
    /// Where the player's node is.
    pub start: Vec2,
    pub player_radius: f32,
    /// The largest Body Radius of any kind of enemy that a wave has.
    pub widest_enemy: f32,
    /// The inner edge of the band that enemies appear in, as a share of the way to the floor's edge. It
    /// is `None` if no wave uses the band.
    pub spawn_inner: Option<f32>,
}

pub fn validate(room: Room, validator: &mut Validator) {
    // A replay brings its own obstacles, and the scene's colliders play no part in it.
    if validator.is_replay {
        return;
    }
    let mut placed = placed(validator.graph);
    if let Some((node, _)) = placed.get(MOST_OBSTACLES) {
        let problem = format!("an arena has at most {MOST_OBSTACLES} obstacles; delete some");
        return validator.add_at(node, "shape", problem);
    }
    let is_between_walls = room.floor == FloorPlan::BetweenWalls;
    if is_between_walls && placed.is_empty() {
        let problem = "there are no walls; add colliders round the floor, or choose another plan";
        return validator.add("floor", problem);
    }

    let all: Vec<_> = placed.iter().map(|(_, shape)| *shape).collect();
    let edge = room.floor.edge(room.arena_radius, &all);
    // A size outside its field's range is reported as that.
    let is_in_range = |half: &f32| (2.0..=200.0).contains(half);
    if placed.is_empty() || !(is_between_walls || edge.half().iter().all(is_in_range)) {
        return;
    }

    let changeable = logic::changeable_nodes(validator.registry, validator.graph);
    placed.retain(|(node, _)| !changeable.contains(&node.handle()));
    let obstacles = Obstacles::fixed(placed.iter().map(|(_, shape)| *shape).collect(), edge);
    let start = obstacles.start(room.start, room.player_radius);
    let nearest = placed
        .iter()
        .min_by(|(_, a), (_, b)| a.distance_to(start).total_cmp(&b.distance_to(start)));
    let Some((nearest, _)) = nearest else {
        return;
    };
    if !obstacles.is_clear(start, room.player_radius) {
        let problem = "it covers the start, where the Player stands; move one of them";
        return validator.add_at(nearest, "shape", problem);
    }

    // Between walls, the band is wherever the walls leave room.
    if let Some(inner) = room.spawn_inner
        && !is_between_walls
    {
        let widest = room.widest_enemy.max(room.player_radius).min(WIDEST_RAT);
        let mut routes = Routes::new(&obstacles, widest);
        // The outermost cells lie up to a cell and a half from where the floor's edge stops a rat.
        let rim = widest + (1.5 * routes.largest_cell()).max(1.0);
        let is_in_band = |place: &Vec2| edge.share(*place) >= inner || edge.depth(*place) <= rim;
        if !routes.reaching(&obstacles, start).iter().any(is_in_band) {
            let gap = routes.gap_that_is_always_found();
            let problem = format!(
                "it and its neighbours wall in the start; leave a gap of {gap:.1} units or more, or set Floor to Between Walls"
            );
            validator.add_at(nearest, "shape", problem);
        }
    }
}
