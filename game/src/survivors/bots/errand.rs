//! Where a bot is going in a level that has a stage, and by which way.
//!
//! It goes for a pickup that is close by, and otherwise for the nearest of the level's goals that has a way
//! to it. That way leads round the barriers, and round the hazards too unless they leave none.
//! In any level, a bot that has strayed from the party's leader goes back before all else.

use arcade::rules::{
    logic::{Goal, Guide, Hazard, Task},
    *,
};

use crate::survivors::rules::{
    prey::Prey,
    stage::{
        barriers::{Barriers, grown},
        chart::{Chart, ChartPlan},
    },
    world::World,
};

/// It turns aside for a pickup that is at most this long a walk away, in units.
const LONGEST_DETOUR: f32 = 14.0;
/// It looks for ways this far beyond the furthest place that it might go to, in units.
const SEARCH_MARGIN: f32 = 24.0;
/// It looks no further than this from where it stands, in units. It walks straight at a goal beyond.
const WIDEST_SEARCH: f32 = 150.0;
/// It stands this far from what it is to hit or kill, in units.
const STRIKING_DISTANCE: f32 = 1.5;
/// It keeps this far inside a zone that has the room, in units.
const DEPTH_IN_ZONE: f32 = 0.8;
/// A way counts as leading to a place if it ends this near, in units.
const NEAR_ENOUGH: f32 = 0.5;
/// It has strayed once it is this share of the leash from the leader. Two on opposite sides then leave some slack.
const STRAYING: f32 = 0.4;

#[derive(Clone, Copy)]
pub struct Errand {
    /// The ground to get onto.
    place: Footprint,
    /// Where to walk first, if something is in the way.
    turning: Option<Vec2>,
    /// Whether it is to attack what is there.
    pub is_attack: bool,
    /// Whether the only way there leads through a hazard.
    pub braves_hazards: bool,
}

impl Errand {
    /// The errand to run now, if there is any. `pickups` and `hazards` are those that the bot sees.
    pub fn choose(
        world: World,
        guide: &Guide,
        pickups: &[Vec2],
        hazards: &[Hazard],
    ) -> Option<Self> {
        let here = world.player.state.at;
        let radius = *world.player.radius;
        let mut detours: Vec<_> = pickups
            .iter()
            .map(|at| Self::to(Footprint::circle(*at, radius), Task::Touch))
            .collect();
        detours.retain(|errand| errand.distance_from(here) <= LONGEST_DETOUR);
        let goals = world.logic.map(|logic| guide.goals(logic));
        let goals: Vec<_> = goals
            .iter()
            .flatten()
            .map(|goal| Self::to(ground_of(goal, world), goal.task))
            .collect();

        let barriers = &world.content.landscape.state.stage.barriers;
        let still = hazards.iter().filter(|it| it.velocity == Vec2::zeros());
        let harmful = Barriers {
            walls: None,
            shapes: still.map(|hazard| hazard.shape).collect(),
        };
        let mut cautious = barriers.clone();
        cautious.shapes.extend(&harmful.shapes);

        // A cautious way starts by stepping out of any hazard, on its nearest side.
        let start = harmful.clear_place_near(here, radius + NEAR_ENOUGH);
        let mut finder = WayFinder::new(start, radius, cautious, &goals);
        let found = finder.nearest(&detours, LONGEST_DETOUR);
        let found = found.or_else(|| finder.nearest(&goals, f32::INFINITY));
        if found.is_some() || harmful.is_empty() {
            return found;
        }
        let mut finder = WayFinder::new(here, radius, barriers.clone(), &goals);
        Some(Self {
            braves_hazards: true,
            ..finder.nearest(&goals, f32::INFINITY)?
        })
    }

    /// The way back to the first hero who stands, for a bot that has strayed from there.
    pub fn rejoin(world: World) -> Option<Self> {
        let here = world.player.state.at;
        let leader = world.standing().next()?.state.at;
        let slack = *world.rules.together.leash * STRAYING;
        if (here - leader).abs() <= slack {
            return None;
        }
        let errands = [Self::to(
            Footprint::circle(leader, slack.min()),
            Task::Touch,
        )];
        let barriers = world.content.landscape.state.stage.barriers.clone();
        let mut finder = WayFinder::new(here, *world.player.radius, barriers, &errands);
        finder.nearest(&errands, f32::INFINITY)
    }

    fn to(shape: Footprint, task: Task) -> Self {
        let is_attack = matches!(task, Task::Hit | Task::Kill);
        let place = if is_attack {
            grown(&shape, STRIKING_DISTANCE)
        } else {
            shrunk(shape)
        };
        Self {
            place,
            turning: None,
            is_attack,
            braves_hazards: false,
        }
    }

    /// How far there is to go, as the crow flies.
    fn distance_from(&self, at: Vec2) -> f32 {
        self.place.distance_to(at).max(0.0)
    }

    /// How much nearer to its end a move from `here` comes, in units.
    pub fn progress(&self, here: Vec2, moved: Vec2) -> f32 {
        match self.turning {
            Some(turning) => geometry::unit(turning - here).map_or(0.0, |way| way.dot(&moved)),
            None => self.distance_from(here) - self.distance_from(here + moved),
        }
    }

    /// The way to face from `here`.
    pub fn heading(&self, here: Vec2) -> Vec2 {
        let way = match self.turning {
            Some(turning) => turning - here,
            None => -self.place.clearance(here).1,
        };
        geometry::unit(way).unwrap_or_default()
    }

    /// Whether a bot that stands here has arrived.
    pub fn ends_at(&self, here: Vec2) -> bool {
        self.place.contains(here)
    }
}

/// The ground that a goal covers. The guide knows a boss only as a point.
fn ground_of(goal: &Goal, world: World) -> Footprint {
    let mut bosses = world.rules.compendium.bosses.iter();
    match bosses.find(|boss| boss.node == goal.node) {
        Some(boss) => grown(&goal.shape, *boss.script.radius),
        None => goal.shape,
    }
}

/// The inner part of a zone, which a late reaction will not carry a bot out of.
fn shrunk(mut shape: Footprint) -> Footprint {
    let depth = DEPTH_IN_ZONE.min((shape.half.min() + shape.rounding) / 2.0);
    let from_rounding = depth.min(shape.rounding);
    shape.rounding -= from_rounding;
    shape.half = shape.half.add_scalar(from_rounding - depth);
    shape
}

/// Finds ways from the hero. It draws its chart only if a straight one will not do.
struct WayFinder {
    plan: ChartPlan,
    chart: Option<Chart>,
}

impl WayFinder {
    fn new(hero: Vec2, radius: f32, barriers: Barriers, goals: &[Errand]) -> Self {
        let mut half = Vec2::zeros();
        for goal in goals {
            half = half.sup(&(goal.place.centre - hero).abs());
        }
        let plan = ChartPlan {
            barriers,
            heroes: Prey::new([hero]),
            centre: hero,
            half: half.map(|half| WIDEST_SEARCH.min(half + SEARCH_MARGIN)),
            radius,
        };
        Self { plan, chart: None }
    }

    /// The errand with the shortest way, of those whose way is no longer than `longest`.
    fn nearest(&mut self, errands: &[Errand], longest: f32) -> Option<Errand> {
        let hero = self.plan.centre;
        let distance = |errand: &&Errand| errand.distance_from(hero);
        let closest = errands
            .iter()
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))?;
        if self.has_straight_way(closest) {
            return Some(*closest);
        }

        let chart = self.chart.get_or_insert_with(|| Chart::new(&self.plan));
        let mut nearest = None;
        let mut length_to_beat = longest;
        for errand in errands {
            if let Some(route) = chart.route_into(&grown(&errand.place, NEAR_ENOUGH))
                && route.length < length_to_beat
            {
                length_to_beat = route.length;
                nearest = Some(Errand {
                    turning: route.turning,
                    ..*errand
                });
            }
        }
        nearest.or(Some(*closest).filter(|_| distance(&closest) > WIDEST_SEARCH))
    }

    fn has_straight_way(&self, errand: &Errand) -> bool {
        let hero = self.plan.centre;
        let distance = errand.distance_from(hero);
        let end = hero + errand.heading(hero) * distance;
        // A bot that slides along an obstacle is not stopped by it.
        let radius = self.plan.radius / 2.0;
        let mut shapes = self.plan.barriers.shapes.iter();
        distance == 0.0 || !shapes.any(|shape| shape.blocks(hero, end, radius))
    }
}
