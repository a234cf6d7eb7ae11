//! The bot in versus. It darts in while its bite is ready, and keeps away while that cools down.
//!
//! It sees its rivals a moment late, and guesses where they have run to since. It goes for cheese when
//! it is hurt and can get there first, and it stays inside the ring.

use arcade::rules::*;

use crate::rat_rumble::rules::{
    RumbleRules,
    obstacles::Routes,
    player::{BITE, DASH, Player, standing},
};

/// What sets one duelist apart from another.
pub struct Temper {
    /// How late it sees, in ticks.
    reaction_ticks: usize,
    /// It changes its course this often, in ticks.
    decision_ticks: u32,
    /// The share of a rival's unseen run that it allows for.
    foresight: f32,
    /// How far its guess at a rival's place strays, in units.
    misjudgement: f32,
    /// It bites once a rival seems this far beyond its reach, in units.
    haste: f32,
    /// Whether it keeps away while it cannot bite, and whether it dashes to do so.
    backs_off: bool,
    dashes: bool,
}

pub const NOVICE: Temper = Temper {
    reaction_ticks: 18,
    decision_ticks: 12,
    foresight: 0.0,
    misjudgement: 0.6,
    haste: 1.5,
    backs_off: false,
    dashes: false,
};
pub const REGULAR: Temper = Temper {
    reaction_ticks: 16,
    decision_ticks: 10,
    foresight: 0.6,
    misjudgement: 0.5,
    haste: 0.4,
    backs_off: true,
    dashes: false,
};
pub const EXPERT: Temper = Temper {
    reaction_ticks: 12,
    decision_ticks: 4,
    foresight: 0.9,
    misjudgement: 0.15,
    haste: 0.05,
    backs_off: true,
    dashes: true,
};

/// Below this share of its HP it wants cheese.
const HUNGER: f32 = 0.75;
/// It keeps this far inside the ring and the floor's edge, in units.
const MARGIN: f32 = 1.5;
/// It turns back to the fight once its bite is this near to ready, in ticks.
const NEARLY_READY: u32 = 6;
/// While it cannot bite, it keeps this far from a rival, and dashes from one that is this near, in units.
const WARY_DISTANCE: f32 = 3.5;
const ALARMING_DISTANCE: f32 = 1.4;
/// How far to either side of straight away it may back off, in radians.
const SWERVE: f32 = 0.9;

/// What there is to see in one tick.
struct Glimpse {
    /// Each rival's position and velocity.
    rivals: Vec<(Vec2, Vec2)>,
    cheeses: Vec<Vec2>,
}

pub struct Duelist {
    temper: &'static Temper,
    eyes: ReactionDelay<Glimpse>,
    random: Random,
    routes: Vec<Routes>,
    /// The way that it runs until its next decision, and how wrong it is about its rivals until then.
    way: Vec2,
    slip: Vec2,
    decides_in: u32,
}

impl Duelist {
    pub fn new(temper: &'static Temper, random: Random) -> Self {
        Self {
            temper,
            eyes: ReactionDelay::new(temper.reaction_ticks),
            random,
            routes: Vec::new(),
            way: Vec2::zeros(),
            slip: Vec2::zeros(),
            decides_in: 0,
        }
    }

    pub fn command(
        &mut self,
        graph: &Graph,
        rules: &RumbleRules,
        seat: Seat,
        player: &Player,
    ) -> Command {
        let rivals = standing(graph).filter(|(other, _)| *other != seat);
        let bodies = rivals.map(|(_, rival)| rival.state.body);
        let glimpse = Glimpse {
            rivals: bodies.map(|body| (body.position, body.velocity)).collect(),
            cheeses: rules.cheeses().map(|cheese| cheese.position).collect(),
        };
        let Some(seen) = self.eyes.pass(glimpse) else {
            return Command::default();
        };
        let here = player.state.body.position;
        let Some(rival) = self.nearest_rival(&seen, player) else {
            return Command::default();
        };
        if player.state.is_down || !rules.state.phase.is_in_play() {
            return Command::default();
        }

        self.decides_in = self.decides_in.saturating_sub(1);
        if self.decides_in == 0 {
            self.decides_in = self.temper.decision_ticks;
            self.slip = self.random.direction() * self.random.unit() * self.temper.misjudgement;
            let goal = self.goal(rules, player, rival, &seen);
            self.way = self.way_to(goal, rules, player);
        }

        let command = Command::default().walking(self.way);
        let distance = (rival - here).norm();
        let is_fleeing = !is_nearly_ready(player) && self.way.dot(&(rival - here)) < 0.0;
        let can_dash = self.temper.dashes && player.state.dash.cooldown == 0;
        if is_fleeing && can_dash && distance < ALARMING_DISTANCE {
            return command.holding(DASH, true);
        }
        let reach = *player.bite.reach + *player.body_radius + self.temper.haste;
        command.aiming(rival - here).holding(BITE, distance < reach)
    }

    /// Where it believes the nearest rival to be by now.
    fn nearest_rival(&self, seen: &Glimpse, player: &Player) -> Option<Vec2> {
        let seconds = self.temper.reaction_ticks as f32 * TICK_SECONDS * self.temper.foresight;
        let guesses = seen.rivals.iter().map(|(position, velocity)| {
            position + velocity.cap_magnitude(*player.speed) * seconds + self.slip
        });
        geometry::nearest(guesses, player.state.body.position)
    }

    fn goal(&mut self, rules: &RumbleRules, player: &Player, rival: Vec2, seen: &Glimpse) -> Vec2 {
        let here = player.state.body.position;
        let centre = rules.layout.start;
        if let Some(radius) = rules.ring_radius()
            && (here - centre).norm() > (radius - MARGIN).max(MARGIN)
        {
            return centre;
        }
        if player.health() < HUNGER
            && let Some(cheese) = geometry::nearest(seen.cheeses.iter().copied(), here)
            && (cheese - here).norm() < (cheese - rival).norm()
        {
            return cheese;
        }
        if !self.temper.backs_off || is_nearly_ready(player) {
            return rival;
        }

        let away = geometry::unit(here - rival).unwrap_or(-player.state.body.facing);
        let away = geometry::rotated(away, self.random.between(-SWERVE, SWERVE));
        let edge = rules.obstacles.edge;
        edge.nearest_within(rival + away * WARY_DISTANCE, MARGIN)
    }

    /// The way to set off for a goal, round any obstacle.
    fn way_to(&mut self, goal: Vec2, rules: &RumbleRules, player: &Player) -> Vec2 {
        let here = player.state.body.position;
        let obstacles = &rules.obstacles;
        let mut waypoint = goal;
        if obstacles.blocks(here, goal, *player.body_radius) {
            let routes = Routes::for_radius(&mut self.routes, obstacles, *player.body_radius);
            waypoint = routes.waypoint(obstacles, here, goal);
        }
        geometry::unit(waypoint - here).unwrap_or_default()
    }
}

fn is_nearly_ready(player: &Player) -> bool {
    player.state.bite.cooldown <= NEARLY_READY
}
