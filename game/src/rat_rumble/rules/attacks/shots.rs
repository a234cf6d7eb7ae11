//! The enemies' shots, and the instances that show them.
//!
//! A shot is only numbers in the match's state. Its prefab decides nothing, so a replay plays the same
//! when that has been changed or deleted.

use arcade::rules::*;

use super::{AttackKind, Blow, Prey};
use crate::rat_rumble::rules::{enemy::Enemy, obstacles::Obstacles};

/// While this many shots are in the air, no more are thrown.
pub const MOST_SHOTS: usize = 256;
/// The most instances of all shots' prefabs together. A shot that gets none is drawn as a ball of light.
const MOST_LOOKS: usize = 1024;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot {
    pub id: u32,
    pub position: Vec2,
    /// In units a second.
    pub velocity: Vec2,
    pub radius: f32,
    /// How much longer it flies, if it meets nothing.
    pub ticks_left: u32,
    pub blow: Blow,
}

/// How one tick of a shot's flight has ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Flight {
    FliesOn,
    Hit(Seat),
    Fell,
}

impl Shot {
    /// Flies for one tick. A dashing player passes through it.
    pub fn fly(&mut self, players: &[Prey], obstacles: &Obstacles) -> Flight {
        let from = self.position;
        let motion = self.velocity * TICK_SECONDS;
        let in_the_way = players.iter().copied().filter(|prey| {
            geometry::closest_pass(prey.position - from, motion) <= self.radius + prey.radius
                && !prey.is_dashing
                && !obstacles.blocks(from, prey.position, 0.0)
        });
        if let Some(prey) = Prey::nearest(in_the_way, from) {
            return Flight::Hit(prey.seat);
        }

        let to = from + motion;
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left == 0 || !obstacles.edge.holds(to, 0.0) || obstacles.blocks(from, to, 0.0)
        {
            return Flight::Fell;
        }
        self.position = to;
        Flight::FliesOn
    }
}

/// The instances of each prefab that an enemy's shots have.
#[derive(Clone, Debug, Default)]
pub struct ShotLooks(Vec<(ModelResource, Vec<Handle<Node>>)>);

impl ShotLooks {
    /// Makes as many more instances as the enemies that the scene now has can need.
    pub fn top_up(&mut self, scene: &mut Scene) {
        for (prefab, needed) in needs_of(&scene.graph) {
            let missing = needed.saturating_sub(self.of(&prefab).len());
            let room = MOST_LOOKS.saturating_sub(self.all().count());
            let made = pool(&Some(prefab.clone()), missing.min(room), scene);
            match self.0.iter_mut().find(|(own, _)| *own == prefab) {
                Some((_, instances)) => instances.extend(made),
                None => self.0.push((prefab, made)),
            }
        }
    }

    pub fn of(&self, prefab: &ModelResource) -> &[Handle<Node>] {
        let found = self.0.iter().find(|(own, _)| own == prefab);
        found.map_or(&[], |(_, instances)| instances)
    }

    pub fn all(&self) -> impl Iterator<Item = Handle<Node>> {
        self.0.iter().flat_map(|(_, instances)| instances).copied()
    }
}

/// Each prefab that the scene's enemies shoot, with how many of it can be in the air at once.
fn needs_of(graph: &Graph) -> Vec<(ModelResource, usize)> {
    let mut needs: Vec<(ModelResource, usize)> = Vec::new();
    let nodes = graph.linear_iter();
    let enemies = nodes.filter_map(|node| node.try_get_script::<Enemy>());
    for attack in enemies.flat_map(|enemy| enemy.attacks.iter()) {
        let AttackKind::Shot {
            prefab: Some(prefab),
            ..
        } = &attack.kind
        else {
            continue;
        };
        let shots = (attack.most_shots() as usize).min(MOST_SHOTS);
        match needs.iter_mut().find(|(own, _)| own == prefab) {
            Some((_, needed)) => *needed = (*needed + shots).min(MOST_SHOTS),
            None => needs.push((prefab.clone(), shots)),
        }
    }
    needs
}
