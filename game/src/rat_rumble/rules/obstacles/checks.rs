//! Finds obstacles that would keep the player and the enemies apart for ever.

use arcade::rules::*;

use super::{MOST_OBSTACLES, Obstacles, Routes, placed};

/// Wider rats than this are not expected to fit between obstacles, in units.
const WIDEST_RAT: f32 = 2.0;

/// The rules' numbers that decide how much room the obstacles must leave.
pub struct Room {
    pub arena_radius: f32,
    pub player_radius: f32,
    /// The largest Body Radius of any kind of enemy.
    pub widest_enemy: f32,
    /// The inner edge of the band that enemies appear in, as a share of the arena's radius.
    pub spawn_inner: f32,
}

pub fn validate(room: Room, validator: &mut Validator) {
    // A replay brings its own obstacles, and the scene's colliders play no part in it.
    if validator.is_replay {
        return;
    }
    let placed = placed(validator.graph);
    if let Some((node, _)) = placed.get(MOST_OBSTACLES) {
        let problem = format!("an arena has at most {MOST_OBSTACLES} obstacles; delete some");
        return validator.add_at(node, "shape", problem);
    }

    let start = Vec2::zeros();
    let nearest = placed
        .iter()
        .min_by(|(_, a), (_, b)| a.distance_to(start).total_cmp(&b.distance_to(start)));
    let Some((nearest, _)) = nearest else {
        return;
    };
    // A radius outside its field's range is reported as that.
    if !(2.0..=200.0).contains(&room.arena_radius) {
        return;
    }

    let obstacles = Obstacles {
        shapes: placed.iter().map(|(_, shape)| *shape).collect(),
        arena_radius: room.arena_radius,
        has_even_cells: false,
    };
    if !obstacles.is_clear(start, room.player_radius) {
        let problem = "it covers the start, in the middle of the arena; move it";
        return validator.add_at(nearest, "shape", problem);
    }

    let widest = room.widest_enemy.max(room.player_radius).min(WIDEST_RAT);
    let mut routes = Routes::new(&obstacles, widest);
    // The outermost cells lie up to a cell and a half from where the arena's wall stops a rat.
    let outermost = room.arena_radius - widest - (1.5 * routes.largest_cell()).max(1.0);
    let band = outermost.min(room.spawn_inner * room.arena_radius);
    let reached = routes.reaching(&obstacles, start);
    if reached.iter().all(|place| place.norm() < band) {
        let gap = routes.gap_that_is_always_found();
        let problem = format!(
            "it and its neighbours wall in the start; leave a gap of {gap:.1} units or more"
        );
        validator.add_at(nearest, "shape", problem);
    }
}
