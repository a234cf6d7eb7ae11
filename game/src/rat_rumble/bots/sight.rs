//! What a bot sees, a moment late.
//!
//! It sees enemies, shots and dropped cheese only while they are on screen. The level itself it knows as
//! someone does who has played it before: where the keys, the puddles and the sleeping guards are, which
//! switch opens which door, and the rhythm of the traps.

use std::{ops::Range, rc::Rc};

use arcade::rules::{
    logic::{Door, Goal, Guide, Hazard, Logic, Task, Treat},
    *,
};

use super::threat::Threat;
use crate::rat_rumble::rules::{
    RumbleRules,
    attacks::AttackKind,
    enemy::Enemy,
    player::{Player, players, standing},
};

/// How far the shipped camera shows to each side of the player on a wide screen, in units.
const VIEW_ACROSS: f32 = 12.0;
/// How far it shows down and up the screen, in units.
const VIEW_ALONG: Range<f32> = -7.0..11.0;

/// The body radius and the bite range of the usual enemy, in units.
pub const USUAL_RADIUS: f32 = 0.35;
pub const USUAL_RANGE: f32 = 1.05;
/// It minds a listed bite only this far beyond the biter's body, since it dodges the rest by its warning.
const LISTED_RANGE: f32 = 0.5;

/// It keeps this near to a fallen friend to revive it, in units.
pub const BEDSIDE: f32 = 1.2;
/// It follows the leading friend once that is this far away, until it is this near, in units.
const STRAYED: f32 = 11.0;
const CAUGHT_UP: f32 = 5.0;

/// It takes its bearings this often, in ticks.
const GLANCE_TICKS: u32 = 8;
/// Its forecast of the hazards has this many moments, which are this many ticks apart.
const MOMENTS: usize = 17;
const MOMENT_TICKS: u32 = 4;

/// Looks at the scene in each tick, and passes on what it saw a reaction time ago.
pub struct Eyes {
    delay: ReactionDelay<Sight>,
    guide: Option<Guide>,
    bearings: Rc<Bearings>,
    tick: u32,
    /// Whether it is on its way back to the leading friend.
    is_following: bool,
}

/// What there is to see in one tick.
pub struct Sight {
    /// The tick in which it was seen, counted from the bot's first.
    pub tick: u32,
    /// The enemies that are awake.
    pub enemies: Vec<SeenEnemy>,
    pub threats: Vec<Threat>,
    pub cheeses: Vec<Vec2>,
    /// The goals of standing by each friend who is down.
    pub fallen_friends: Vec<Goal>,
    /// The goal of catching up with the friend in the lowest seat, if it has strayed from that one.
    pub leader: Option<Goal>,
    pub bearings: Rc<Bearings>,
}

#[derive(Clone, Copy)]
pub struct SeenEnemy {
    pub node: Handle<Node>,
    pub position: Vec2,
    pub velocity: Vec2,
    pub body_radius: f32,
    pub bite_range: f32,
    /// How fast it comes at the player, against the wave's usual enemy. It is 0 if it is not coming.
    pub pace: f32,
    /// Where the friend stands whom it would chase, if that one were nearer than the player.
    pub nearest_friend: Option<Vec2>,
    /// Whether it shoots, and is no boss.
    pub is_sniper: bool,
}

/// How the level stands.
#[derive(Default)]
pub struct Bearings {
    /// The tick in which they were taken.
    pub tick: u32,
    pub aims: Vec<Goal>,
    pub doors: Vec<Door>,
    pub leads: Vec<Goal>,
    pub treats: Vec<Treat>,
    /// Each sleeping enemy, with how far it sees.
    pub sleepers: Vec<(Goal, f32)>,
    /// The hazards at each of the next moments.
    pub forecast: Vec<Vec<Hazard>>,
}

impl Eyes {
    pub fn new(reaction_ticks: usize) -> Self {
        Self {
            delay: ReactionDelay::new(reaction_ticks),
            guide: None,
            bearings: Rc::default(),
            tick: 0,
            is_following: false,
        }
    }

    /// Call it once in each tick. Until a reaction time has passed, it gives `None`.
    pub fn look(
        &mut self,
        graph: &Graph,
        rules: &RumbleRules,
        seat: Seat,
        player: &Player,
    ) -> Option<Sight> {
        if self.tick.is_multiple_of(GLANCE_TICKS) {
            self.bearings = Rc::new(self.take_bearings(graph, rules));
        }
        let here = player.state.body.position;
        let friends = standing(graph).filter(|(other, _)| *other != seat);
        let friends: Vec<_> = friends.map(|(_, it)| it.state.body.position).collect();
        let is_on_screen = |point: Vec2| {
            let mut offsets = friends.iter().chain([&here]).map(|rat| point - rat);
            offsets.any(|offset| offset.x.abs() < VIEW_ACROSS && VIEW_ALONG.contains(&offset.y))
        };

        let mut enemies = Vec::with_capacity(rules.state.enemies.len());
        let mut threats = Vec::new();
        for &node in &rules.state.enemies {
            if let Some(enemy) = graph.script::<Enemy>(node)
                && !enemy.state.is_asleep
                && is_on_screen(enemy.state.body.position)
            {
                let mut seen = SeenEnemy::of(node, enemy);
                seen.nearest_friend = geometry::nearest(friends.iter().copied(), seen.position);
                enemies.push(seen);
                for warning in enemy.warnings(&rules.obstacles) {
                    threats.push(Threat::of_warning(&warning, *player.body_radius));
                }
            }
        }
        for shot in &rules.state.shots {
            if is_on_screen(shot.position) {
                threats.push(Threat::of_shot(shot, *player.body_radius));
            }
        }
        let cheeses = rules.cheeses().map(|it| it.position);

        let sight = Sight {
            tick: self.tick,
            enemies,
            threats,
            cheeses: cheeses.filter(|it| is_on_screen(*it)).collect(),
            fallen_friends: fallen_friends(graph, seat),
            leader: self.leader(graph, seat, here),
            bearings: self.bearings.clone(),
        };
        self.tick = self.tick.saturating_add(1);
        self.delay.pass(sight)
    }

    /// Without a leader, bots that want different things would pull at the leash for ever.
    fn leader(&mut self, graph: &Graph, seat: Seat, here: Vec2) -> Option<Goal> {
        let (first, leader) = standing(graph).next().filter(|(first, _)| *first < seat)?;
        let far = if self.is_following {
            CAUGHT_UP
        } else {
            STRAYED
        };
        self.is_following = (leader.state.body.position - here).norm() > far;
        let goal = friend_goal(graph, first, leader, Task::Touch);
        self.is_following.then_some(goal)
    }

    fn take_bearings(&mut self, graph: &Graph, rules: &RumbleRules) -> Bearings {
        let mut bearings = Bearings {
            tick: self.tick,
            ..Bearings::default()
        };
        for &node in &rules.state.enemies {
            if let Some(enemy) = graph.script::<Enemy>(node)
                && enemy.state.is_asleep
            {
                let goal = SeenEnemy::of(node, enemy).goal();
                bearings.sleepers.push((goal, *enemy.sight));
            }
        }
        if let Some(logic) = Logic::of(graph) {
            let guide = self.guide.get_or_insert_with(|| Guide::of(logic));
            bearings.aims = guide.aims(logic);
            bearings.doors = guide.doors(logic);
            bearings.leads = guide.leads(logic);
            bearings.treats = guide.treats(logic);
            bearings.forecast = guide.forecast(logic, MOMENTS, MOMENT_TICKS);
        }
        bearings
    }
}

fn fallen_friends(graph: &Graph, seat: Seat) -> Vec<Goal> {
    let fallen = players(graph).filter(|(other, friend)| *other != seat && friend.state.is_down);
    let goals = fallen.map(|(other, friend)| friend_goal(graph, other, friend, Task::Stay));
    goals.collect()
}

fn friend_goal(graph: &Graph, seat: Seat, friend: &Player, task: Task) -> Goal {
    Goal {
        node: Seats::of(graph).node(seat),
        shape: Footprint::circle(friend.state.body.position, BEDSIDE),
        velocity: Vec2::zeros(),
        task,
    }
}

impl SeenEnemy {
    fn of(node: Handle<Node>, enemy: &Enemy) -> Self {
        let mut bite_range = enemy.bite_range();
        if !enemy.attacks.is_empty() {
            bite_range = bite_range.min(*enemy.body_radius + LISTED_RANGE);
        }
        let is_coming = !enemy.state.attack.is_busy() && *enemy.keep_distance == 0.0;
        let mut kinds = enemy.attacks.iter().map(|attack| &attack.kind);
        let shoots = kinds.any(|kind| matches!(kind, AttackKind::Shot { .. }));
        Self {
            node,
            position: enemy.state.body.position,
            velocity: enemy.state.body.velocity,
            body_radius: *enemy.body_radius,
            bite_range,
            pace: if is_coming { *enemy.times.speed } else { 0.0 },
            nearest_friend: None,
            is_sniper: shoots && !enemy.is_boss(),
        }
    }

    /// The goal of killing it.
    pub fn goal(&self) -> Goal {
        Goal {
            node: self.node,
            shape: Footprint::circle(self.position, self.body_radius),
            velocity: self.velocity,
            task: Task::Kill,
        }
    }
}

impl Bearings {
    /// Whether an obstacle has something wanted inside it, as a cage or a crate may have a key.
    pub fn has_goal_in(&self, obstacle: &Door) -> bool {
        let others = self
            .doors
            .iter()
            .filter(|door| door.shape != obstacle.shape);
        let mut goals = others.flat_map(|door| &door.goals).chain(&self.aims);
        goals.any(|goal| goal.task == Task::Touch && obstacle.shape.contains(goal.shape.centre))
    }

    /// Whether the zone on this node is expected to take HP.
    pub fn hurts(&self, node: Handle<Node>) -> bool {
        let mut hazards = self.forecast.iter().flatten();
        hazards.any(|hazard| hazard.node == node && hazard.harm > 0)
    }

    /// The hazards that are expected just before and just after a tick.
    pub fn hazards_at(&self, tick: u32) -> impl Iterator<Item = &Hazard> {
        let moment = (tick.saturating_sub(self.tick) / MOMENT_TICKS) as usize;
        let moments = self.forecast.iter().skip(moment.min(MOMENTS - 2));
        moments.take(2).flatten()
    }
}

/// The enemy that is nearest to a point. Of several as near, it is the first.
pub fn nearest_enemy(enemies: &[SeenEnemy], to: Vec2) -> Option<&SeenEnemy> {
    let distance = |enemy: &SeenEnemy| (enemy.position - to).norm_squared();
    enemies
        .iter()
        .min_by(|one, other| distance(one).total_cmp(&distance(other)))
}
