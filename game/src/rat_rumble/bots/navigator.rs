//! Decides what a bot sets out to do in a designer's level, and finds the way there.
//!
//! It takes the first of these that it can reach, and of several alike the nearest:
//!
//! 1. healing, if it is hurt, and any treat that is close by;
//! 2. a friend who is down, or the leading friend if it has strayed from that one;
//! 3. an enemy close by that shoots;
//! 4. something that brings the win nearer;
//! 5. something that opens a door to ground that it cannot reach yet, or a box round a goal;
//! 6. an enemy that is awake;
//! 7. after a wait, anything that it has not tried lately, and failing that a stroll.
//!
//! It gives up for a while on a goal that comes to nothing, so it never stands stuck.

use std::collections::BTreeMap;

use arcade::rules::{
    logic::{Goal, Hazard, Task},
    *,
};

use super::{
    chart::{CLOSED, Chart},
    errand::{Course, Errand, cells_for, spot},
    ground::Ground,
    sight::{SeenEnemy, Sight},
};
use crate::rat_rumble::rules::player::Player;

/// How one bot differs from another in choosing its way. Distances are in units.
pub struct Habits {
    /// Below this share of its HP it goes for healing.
    pub hunger: f32,
    /// It goes this far out of its way for a treat.
    pub treat_range: f32,
    /// The detour that it makes to walk one unit less in a hazard, for each HP that the hazard takes.
    pub caution: f32,
    /// The detour that it makes to walk one unit less where a sleeping enemy may see it.
    pub stealth: f32,
}

/// It goes this far for healing, and with half the HP that makes it hungry, this far, in units.
const HEALING_RANGE: f32 = 9.0;
const STARVING_RANGE: f32 = 30.0;
/// It goes this far to silence an enemy that shoots, and this far on a stroll, in units.
const SHOOTER_RANGE: f32 = 7.0;
const STROLL_RANGE: f32 = 14.0;
/// A hazard's toll counts it as taking no less and no more HP than these.
const LEAST_HARM: u32 = 4;
const MOST_HARM: u32 = 30;
/// It likes to keep this far from a hazard, in units, and pays this toll for coming nearer.
const BERTH: f32 = 0.5;
const BERTH_TOLL: f32 = 1.0;
/// It has arrived when it is this near to the end of its course, and is getting on when it gains this.
const STRIDE: f32 = 0.5;

// These times are in ticks.
/// It thinks anew this often.
const RETHINK: u32 = 40;
/// A hazard counts as part of the ground once it has not moved or switched for this long.
const SETTLED: u32 = 480;
/// With nothing to do, it waits this long before it tries things, and this long before it wakes enemies.
const PATIENCE: u32 = 180;
const LONG_PATIENCE: u32 = 600;
/// Once it has got no nearer for this long, it runs through the hazards on its way for this long.
const STALLED: u32 = 330;
const BOLDNESS: u32 = 90;
/// It gives up on a goal that it has touched for this long, or bitten for this long.
const TOUCHED: u32 = 45;
const BITTEN: u32 = 1200;
/// It leaves a goal alone for this long after that, and a treat or a lead for this long.
const SHORT_REST: u32 = 120;
const LONG_REST: u32 = 1200;
/// It gives up, too, when it has stalled this many times.
const MOST_STALLS: u32 = 4;

/// Why a bot wants a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motive {
    Healing,
    Treat,
    Friend,
    Win,
    /// The goal opens the door that has this shape.
    Door(Footprint),
    Fight,
    Curiosity,
}

/// Goals of one sort, of which the nearest will do.
struct Wish {
    goals: Vec<(Goal, Motive)>,
    /// The dearest way that they are worth.
    range: f32,
}

/// How an errand is going.
#[derive(Default)]
struct Headway {
    /// The least that has been left of the way, and when that was.
    least_left: Option<(f32, u32)>,
    stalls: u32,
    arrived_at: Option<u32>,
}

pub struct Navigator {
    habits: &'static Habits,
    /// Its own stream, for strolls.
    random: Random,
    errand: Option<(Errand, Motive)>,
    headway: Headway,
    now: u32,
    rethinks_at: u32,
    /// When it last had something to do, other than out of curiosity.
    busy_at: u32,
    bold_until: u32,
    /// The goals that it leaves alone, each until when.
    resting: BTreeMap<Handle<Node>, u32>,
    /// The hazards that move or switch, each with when it last did.
    restless: BTreeMap<Handle<Node>, u32>,
}

impl Navigator {
    pub fn new(habits: &'static Habits, random: Random) -> Self {
        Self {
            habits,
            random,
            errand: None,
            headway: Headway::default(),
            now: 0,
            rethinks_at: 0,
            busy_at: 0,
            bold_until: 0,
            resting: BTreeMap::new(),
            restless: BTreeMap::new(),
        }
    }

    /// Where to head now and why, if there is anything to do.
    pub fn course(
        &mut self,
        player: &Player,
        ground: &Ground,
        seen: &Sight,
    ) -> Option<(Course, Motive)> {
        self.now = seen.tick;
        self.watch_hazards(&seen.bearings.forecast);
        let wishes = self.wishes(player, seen);

        let is_gone = self.errand.is_some() && self.present_goal(&wishes).is_none();
        if is_gone || self.now >= self.rethinks_at {
            self.rethink(player, ground, seen, &wishes);
        }
        let goal = self.present_goal(&wishes)?;
        let (errand, motive) = self.errand.as_mut()?;
        let motive = *motive;
        let course = errand.course(player.state.body.position, goal);

        if motive != Motive::Curiosity {
            self.busy_at = self.now;
        }
        self.watch_headway(&course, motive);
        Some((course, motive))
    }

    /// Whether a hazard has lain still for long enough to be a part of the ground.
    pub fn is_settled(&self, hazard: &Hazard) -> bool {
        !self.restless.contains_key(&hazard.node)
    }

    /// Whether the bot has made up its mind to go through a hazard.
    pub fn braves(&self, hazard: &Hazard) -> bool {
        let Some((errand, _)) = &self.errand else {
            return false;
        };
        let is_no_use_waiting = self.is_settled(hazard) || self.now < self.bold_until;
        hazard.harm != u32::MAX && is_no_use_waiting && errand.crosses(&hazard.shape)
    }

    fn watch_hazards(&mut self, forecast: &[Vec<Hazard>]) {
        for pair in forecast.windows(2).filter(|pair| pair[0] != pair[1]) {
            let gone = pair[0].iter().filter(|it| !pair[1].contains(it));
            let come = pair[1].iter().filter(|it| !pair[0].contains(it));
            for hazard in gone.chain(come) {
                self.restless.insert(hazard.node, self.now);
            }
        }
        self.restless.retain(|_, since| self.now - *since < SETTLED);
    }

    /// All that it might do, the most pressing first.
    fn wishes(&mut self, player: &Player, seen: &Sight) -> Vec<Wish> {
        self.resting.retain(|_, until| self.now < *until);
        let bearings = &*seen.bearings;
        let mut wishes = Vec::new();
        let mut wish = |range: f32, mut goals: Vec<(Goal, Motive)>| {
            goals.retain(|(goal, _)| !self.resting.contains_key(&goal.node));
            if !goals.is_empty() {
                wishes.push(Wish { goals, range });
            }
        };

        let health = player.health();
        if health < self.habits.hunger {
            let is_starving = health < self.habits.hunger / 2.0;
            let range = if is_starving {
                STARVING_RANGE
            } else {
                HEALING_RANGE
            };
            let cheeses = seen.cheeses.iter().copied().map(spot);
            wish(
                range,
                for_motive(cheeses.chain(treats(seen, true)), Motive::Healing),
            );
        }
        wish(
            self.habits.treat_range,
            for_motive(treats(seen, false), Motive::Treat),
        );

        let friends = seen.fallen_friends.iter().copied().chain(seen.leader);
        wish(f32::MAX, for_motive(friends, Motive::Friend));

        let shooters = seen.enemies.iter().filter(|it| it.is_sniper);
        wish(
            SHOOTER_RANGE,
            for_motive(shooters.map(SeenEnemy::goal), Motive::Fight),
        );
        wish(
            f32::MAX,
            for_motive(bearings.aims.iter().copied(), Motive::Win),
        );

        let mut openers = Vec::new();
        for door in &bearings.doors {
            let motive = if bearings.has_goal_in(door) {
                Motive::Win
            } else {
                Motive::Door(door.shape)
            };
            openers.extend(for_motive(door.goals.iter().copied(), motive));
        }
        wish(f32::MAX, openers);
        wish(
            f32::MAX,
            for_motive(seen.enemies.iter().map(SeenEnemy::goal), Motive::Fight),
        );

        let idle_for = self.now - self.busy_at;
        if idle_for >= PATIENCE {
            let mut leads = bearings.leads.clone();
            leads.extend(bearings.doors.iter().flat_map(|door| &door.goals));
            leads.retain(|lead| lead.task != Task::Kill && !bearings.hurts(lead.node));
            leads.extend(treats(seen, false));
            wish(f32::MAX, for_motive(leads.into_iter(), Motive::Curiosity));
        }
        if idle_for >= LONG_PATIENCE {
            let sleepers = bearings.sleepers.iter().map(|(goal, _)| *goal);
            wish(f32::MAX, for_motive(sleepers, Motive::Curiosity));
        }
        wishes
    }

    /// The errand's goal as it stands now, if that is still wished for.
    fn present_goal(&self, wishes: &[Wish]) -> Option<Goal> {
        let (errand, motive) = self.errand.as_ref()?;
        if errand.goal.node.is_none() && *motive == Motive::Curiosity {
            return Some(errand.goal);
        }
        let goals = wishes.iter().flat_map(|wish| &wish.goals);
        goals
            .map(|(goal, _)| *goal)
            .find(|it| is_same(it, &errand.goal))
    }

    fn rethink(&mut self, player: &Player, ground: &Ground, seen: &Sight, wishes: &[Wish]) {
        self.rethinks_at = self.now + RETHINK;
        let old = self.errand.take();
        let is_bored = self.now - self.busy_at >= PATIENCE || !self.resting.is_empty();
        if wishes.is_empty() && !is_bored {
            return;
        }

        let mut chart = self.chart(player.state.body.position, ground, seen, wishes);
        let mut choices = wishes.iter();
        let chosen = choices.find_map(|wish| nearest(wish, &mut chart, ground, *player.bite.reach));
        if let Some((goal, motive, end)) = chosen {
            if !old.is_some_and(|(old, _)| is_same(&old.goal, &goal)) {
                self.headway = Headway::default();
            }
            self.errand = Some((Errand::new(goal, chart, end), motive));
        } else if is_bored {
            let is_stroll = |(old, motive): &(Errand, Motive)| {
                old.goal.node.is_none() && *motive == Motive::Curiosity
            };
            self.errand = old.filter(is_stroll).or_else(|| self.stroll(chart, ground));
        }
    }

    fn stroll(&mut self, mut chart: Chart, ground: &Ground) -> Option<(Errand, Motive)> {
        let cells = chart.free_cells(ground, STROLL_RANGE);
        let further = &cells[cells.len() / 2..];
        let end = *further.get(self.random.below(further.len().max(1)))?;
        let goal = spot(chart.middle(end));
        self.headway = Headway::default();
        Some((Errand::new(goal, chart, end), Motive::Curiosity))
    }

    fn chart(&self, here: Vec2, ground: &Ground, seen: &Sight, wishes: &[Wish]) -> Chart {
        let goals = wishes.iter().flat_map(|wish| &wish.goals);
        let hazards = seen.bearings.forecast.last().into_iter().flatten();
        let lying: Vec<_> = hazards.filter(|it| it.velocity == Vec2::zeros()).collect();
        let mut shapes = vec![Footprint::circle(here, 0.0)];
        shapes.extend(goals.map(|(goal, _)| goal.shape));
        shapes.extend(lying.iter().map(|hazard| hazard.shape));

        let mut chart = Chart::new(ground, &shapes);
        for hazard in lying {
            let toll = match hazard.harm {
                u32::MAX if self.is_settled(hazard) => CLOSED,
                hp => self.habits.caution * hp.clamp(LEAST_HARM, MOST_HARM) as f32,
            };
            chart.add_toll(&hazard.shape, chart.cell_width() / 2.0, toll);
            chart.add_toll(&hazard.shape, BERTH, BERTH_TOLL);
        }
        if self.habits.stealth > 0.0 {
            for (sleeper, range) in &seen.bearings.sleepers {
                chart.add_toll(&sleeper.shape, *range, self.habits.stealth);
            }
        }
        chart.start_at(ground, here);
        chart
    }

    /// Grows bold if it is getting no nearer, and gives up on a goal that comes to nothing.
    fn watch_headway(&mut self, course: &Course, motive: Motive) {
        let now = self.now;
        let headway = &mut self.headway;
        let task = course.goal.task;
        let is_there = course.is_straight() && course.length <= course.slack + STRIDE;
        if is_there {
            headway.arrived_at.get_or_insert(now);
        }

        let is_at_work = is_there || (task == Task::Kill && course.is_straight());
        match headway.least_left {
            Some((least, since)) if course.length > least - STRIDE && !is_at_work => {
                if now - since >= STALLED {
                    headway.least_left = None;
                    headway.stalls += 1;
                    self.bold_until = now + BOLDNESS;
                }
            }
            _ => headway.least_left = Some((course.length, now)),
        }

        let stay = headway.arrived_at.map_or(0, |since| now - since);
        let is_in_vain = match (task, motive) {
            (Task::Kill, _) => false,
            (Task::Hit, Motive::Win | Motive::Door(_)) => stay >= BITTEN,
            (Task::Stay, Motive::Win | Motive::Door(_) | Motive::Healing | Motive::Friend) => false,
            _ => stay >= TOUCHED,
        };
        let is_hopeless = headway.stalls >= MOST_STALLS && !matches!(task, Task::Stay | Task::Kill);
        if is_in_vain || is_hopeless {
            let is_extra = matches!(motive, Motive::Treat | Motive::Curiosity);
            let rest = if is_extra { LONG_REST } else { SHORT_REST };
            if course.goal.node.is_some() {
                self.resting.insert(course.goal.node, now + rest);
            }
            self.errand = None;
            self.rethinks_at = now;
        }
    }
}

/// The nearest of a wish's goals that can be reached, with the cell where the way to it ends.
fn nearest(
    wish: &Wish,
    chart: &mut Chart,
    ground: &Ground,
    reach: f32,
) -> Option<(Goal, Motive, usize)> {
    let mut sets = Vec::new();
    for (goal, motive) in &wish.goals {
        let is_worth_it = match motive {
            Motive::Door(door) => chart.has_unreached_side(ground, door),
            _ => true,
        };
        if is_worth_it {
            sets.push(cells_for(goal, chart, ground, reach));
        } else {
            sets.push(Vec::new());
        }
    }
    let (index, end) = chart.nearest(ground, &sets, wish.range)?;
    let (goal, motive) = wish.goals[index];
    Some((goal, motive, end))
}

fn for_motive(goals: impl Iterator<Item = Goal>, motive: Motive) -> Vec<(Goal, Motive)> {
    goals.map(|goal| (goal, motive)).collect()
}

/// The treats that only heal, or else the others. Healing is stayed with, in case it is a zone.
fn treats(seen: &Sight, only_heals: bool) -> impl Iterator<Item = Goal> {
    let treats = seen.bearings.treats.iter();
    let of_sort = treats.filter(move |treat| treat.only_heals == only_heals);
    of_sort.map(move |treat| Goal {
        node: treat.node,
        shape: treat.shape,
        velocity: Vec2::zeros(),
        task: if only_heals { Task::Stay } else { Task::Touch },
    })
}

fn is_same(one: &Goal, other: &Goal) -> bool {
    one.node == other.node && (one.node.is_some() || one.shape == other.shape)
}
