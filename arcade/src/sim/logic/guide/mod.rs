//! What a bot needs to know of a level's logic: what to go for, and what to keep out of.
//!
//! A person learns this from the level's words and looks, and from playing it a few times. For a bot,
//! `needs.rs` works backwards from each Win to what can be done now, and `hazards.rs` finds what hurts.

mod hazards;
mod needs;

pub use self::hazards::Hazard;
pub(super) use self::needs::places_for;
use self::{
    hazards::Harms,
    needs::{Need, Search, Ways},
};
use super::{Deed, Logic, plan::Plan, state::LogicState};
use crate::{
    prelude::*,
    sim::{Footprint, TICK_SECONDS, geometry::on_ground},
};

/// Something to do that brings the win nearer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// The node of the zone, pickup, target or enemy.
    pub node: Handle<Node>,
    /// Where it is.
    pub shape: Footprint,
    /// How it is moving, in units a second.
    pub velocity: Vec2,
    /// What to do there.
    pub task: Task,
}

/// What there is to do at a [`Goal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Go into it.
    Touch,
    /// Go into it, and stay.
    Stay,
    /// Attack it.
    Hit,
    /// It is an enemy to kill.
    Kill,
}

/// An obstacle that a player can get out of the way, such as a door or a crate.
#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    /// Where it stands.
    pub shape: Footprint,
    /// Whether it has slid from where it started, and so may be open already.
    pub has_moved: bool,
    /// What can be done now towards opening it.
    pub goals: Vec<Goal>,
}

/// A pickup that helps a player, or a zone that heals one, though the win may not need it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Treat {
    /// Its node.
    pub node: Handle<Node>,
    /// Where it is, and how near a body must come.
    pub shape: Footprint,
    /// Whether all that it does for a player is heal.
    pub only_heals: bool,
}

/// What never changes of the above. Make one as a bot first sees the level.
#[derive(Clone, Debug, Default)]
pub struct Guide {
    ways: Ways,
    harms: Harms,
}

impl Guide {
    /// Studies a level's logic.
    pub fn of(logic: &Logic) -> Self {
        Self {
            ways: Ways::of(&logic.plan),
            harms: Harms::of(&logic.plan),
        }
    }

    /// All that a player could usefully do now: the [`aims`](Self::aims), and whatever opens a closed
    /// door. Some of it may be behind one.
    pub fn goals(&self, logic: &Logic) -> Vec<Goal> {
        let mut goals = self.aims(logic);
        let doors = self.doors(logic).into_iter();
        for goal in doors.filter(|it| !it.has_moved).flat_map(|it| it.goals) {
            if !goals.contains(&goal) {
                goals.push(goal);
            }
        }
        goals
    }

    /// What could be done now towards a Win, if no door were in the way.
    pub fn aims(&self, logic: &Logic) -> Vec<Goal> {
        Search::goals_for(logic, &self.ways, vec![Need::Win])
    }

    /// The obstacles that a player can now do something about.
    pub fn doors(&self, logic: &Logic) -> Vec<Door> {
        let Logic { plan, state, .. } = logic;
        let mut doors = Vec::new();
        for obstacle in logic.obstacles() {
            let Some(part) = plan.part(obstacle.node) else {
                continue;
            };
            let needs = plan
                .upwards(part)
                .flat_map(|above| [Need::Off(above), Need::Moved(above)]);
            let goals = Search::goals_for(logic, &self.ways, needs.collect());
            if !goals.is_empty() {
                doors.push(Door {
                    shape: obstacle.shape,
                    has_moved: state.parts[part].shift != Vec3::zeros(),
                    goals,
                });
            }
        }
        doors
    }

    /// Every place at which a player can set something off without being hurt. They are for a bot to
    /// try when it can reach no goal, as when the way on is a teleporter.
    pub fn leads(&self, logic: &Logic) -> Vec<Goal> {
        let Logic { plan, state, .. } = logic;
        let mut leads = Vec::new();
        for (index, trigger) in plan.triggers.iter().enumerate() {
            let hurts = self.harms.of_list(trigger.list).is_some_and(|hp| hp > 0);
            if !hurts && is_ready(plan, state, index) {
                let places = places_for(plan, index).into_iter();
                leads.extend(places.filter_map(|(part, task)| goal_at(plan, state, part, task)));
            }
        }
        leads
    }

    /// All that would harm a player now. A trap that the clock springs counts at all times.
    pub fn hazards(&self, logic: &Logic) -> Vec<Hazard> {
        let Logic { plan, state, .. } = logic;
        let mut hazards = self.harms.on_touch(plan, state);
        hazards.extend(self.harms.traps(plan, state));
        hazards
    }

    /// What a player who knows the level's rhythms expects to be harmful: now, and then every
    /// `ticks_apart` ticks, for `moments` moments in all. It foresees no luck, and nobody's doings.
    pub fn forecast(&self, logic: &Logic, moments: usize, ticks_apart: u32) -> Vec<Vec<Hazard>> {
        self.harms.forecast(logic, moments, ticks_apart)
    }

    /// The harmless pickups that lie about now, and the zones that heal.
    pub fn treats(&self, logic: &Logic) -> Vec<Treat> {
        let Logic { plan, state, .. } = logic;
        let mut treats = Vec::new();
        let mut add = |part: usize, list: usize| {
            if self.harms.of_list(list).is_none()
                && let Some(shape) = shape_of(plan, state, part)
            {
                treats.push(Treat {
                    node: plan.parts[part].node,
                    shape,
                    only_heals: only_heals(plan, list),
                });
            }
        };

        for pickup in &plan.pickups {
            add(pickup.part, pickup.list);
        }
        for (index, trigger) in plan.triggers.iter().enumerate() {
            if trigger.script.when.visitors().is_some()
                && only_heals(plan, trigger.list)
                && is_ready(plan, state, index)
            {
                for (zone, _) in places_for(plan, index) {
                    add(zone, trigger.list);
                }
            }
        }
        treats
    }
}

fn only_heals(plan: &Plan, list: usize) -> bool {
    let deeds = plan.lists[list].actions.iter().map(|action| &action.what);
    let mut on_actors = deeds.filter(|deed| deed.whom().is_some()).peekable();
    on_actors.peek().is_some() && on_actors.all(|deed| matches!(deed, Deed::Heal { .. }))
}

/// Whether a trigger would fire if its When came about.
fn is_ready(plan: &Plan, state: &LogicState, index: usize) -> bool {
    let trigger = &plan.triggers[index];
    let mut conditions = trigger.script.only_if.iter();
    state.parts[trigger.part].is_live
        && !state.is_spent(plan, index)
        && conditions.all(|condition| state.holds(plan, condition, trigger.part))
}

/// The goal of doing something at a part, if that is live.
fn goal_at(plan: &Plan, state: &LogicState, part: usize, task: Task) -> Option<Goal> {
    Some(Goal {
        node: plan.parts[part].node,
        shape: shape_of(plan, state, part)?,
        velocity: velocity(state, part),
        task,
    })
}

/// The ground that a live part covers.
fn shape_of(plan: &Plan, state: &LogicState, part: usize) -> Option<Footprint> {
    let planned = &plan.parts[part];
    if !state.parts[part].is_live {
        return None;
    }
    if let Some(pickup) = planned.pickups.first() {
        let reach = *plan.pickups[*pickup].script.reach;
        return Some(Footprint::circle(state.ground(plan, part), reach));
    }
    match planned.zone.or(planned.solid) {
        Some(volume) => Some(volume.shifted(state.parts[part].shift).footprint),
        None => Some(Footprint::circle(state.ground(plan, part), 0.0)),
    }
}

fn velocity(state: &LogicState, part: usize) -> Vec2 {
    let part = &state.parts[part];
    if part.moved_at == state.now {
        on_ground(part.shift - part.earlier_shift) / TICK_SECONDS
    } else {
        Vec2::zeros()
    }
}
