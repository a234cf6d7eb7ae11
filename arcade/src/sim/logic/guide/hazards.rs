//! What harms a player in a level, now and in the next moments.
//!
//! A forecast plays a copy of the logic onward with nobody in it. So it knows when a jet of steam comes
//! on and where a saw turns back, as a player does who has watched them for a while.

use super::{is_ready, shape_of, velocity};
use crate::{
    prelude::*,
    sim::{
        Footprint, Random,
        logic::{
            Anyone, Deed, Logic, When, Whom, acting::Acting, listening::Listening, plan::Plan,
            state::LogicState,
        },
    },
};

/// A forecast shows a blow at a zone from this many ticks before it falls, to leave time to get out.
const WARNING_TICKS: u32 = 24;

/// A zone or a pickup that does a player harm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hazard {
    /// Its node.
    pub node: Handle<Node>,
    /// Where it is.
    pub shape: Footprint,
    /// How it is moving, in units a second.
    pub velocity: Vec2,
    /// The HP that it takes each time. It is 0 if it only slows, stuns or teleports, and `u32::MAX` if
    /// it loses the run.
    pub harm: u32,
}

/// A zone that a trigger makes harmful.
#[derive(Clone, Copy, Debug)]
struct HarmfulZone {
    trigger: usize,
    zone: usize,
    harm: u32,
}

/// All that can ever harm a player in a level.
#[derive(Clone, Debug, Default)]
pub struct Harms {
    /// For each list of actions, the worst that it does to a player who sets it off.
    of_lists: Vec<Option<u32>>,
    /// The zones that harm whoever comes in.
    touched: Vec<HarmfulZone>,
    /// The zones that a timer strikes at.
    timed: Vec<HarmfulZone>,
    /// Whether anything at all can.
    has_any: bool,
}

impl Harms {
    pub fn of(plan: &Plan) -> Self {
        let mut harms = Self {
            of_lists: (0..plan.lists.len())
                .map(|list| harm_to_whoever(plan, list))
                .collect(),
            has_any: plan.deeds().any(|(_, deed)| harm_of(deed).is_some()),
            ..Self::default()
        };
        for (index, trigger) in plan.triggers.iter().enumerate() {
            let zones = |top: usize, harm: u32| {
                plan.zones_of(top).into_iter().map(move |zone| HarmfulZone {
                    trigger: index,
                    zone,
                    harm,
                })
            };
            match *trigger.script.when {
                When::EntersZone { who, .. } | When::StaysInZone { who, .. } => {
                    if who != Anyone::Enemy
                        && let Some(harm) = harms.of_lists[trigger.list]
                    {
                        harms.touched.extend(zones(trigger.subject, harm));
                    }
                }
                When::Starts | When::After { .. } | When::Every { .. } => {
                    for action in &plan.lists[trigger.list].actions {
                        if let Some((top, harm)) = blow_of(plan, &action.what, trigger.part) {
                            harms.timed.extend(zones(top, harm));
                        }
                    }
                }
                _ => {}
            }
        }
        harms
    }

    pub fn of_list(&self, list: usize) -> Option<u32> {
        self.of_lists[list]
    }

    /// The zones and pickups that would harm a player who touched them.
    pub fn on_touch(&self, plan: &Plan, state: &LogicState) -> Vec<Hazard> {
        let mut hazards = armed(plan, state, &self.touched);
        for pickup in &plan.pickups {
            if let Some(harm) = self.of_lists[pickup.list]
                && let Some(shape) = shape_of(plan, state, pickup.part)
            {
                hazards.push(Hazard {
                    node: plan.parts[pickup.part].node,
                    shape,
                    velocity: velocity(state, pickup.part),
                    harm,
                });
            }
        }
        hazards
    }

    /// The zones that a timer may strike at.
    pub fn traps(&self, plan: &Plan, state: &LogicState) -> Vec<Hazard> {
        armed(plan, state, &self.timed)
    }

    pub fn forecast(&self, logic: &Logic, moments: usize, ticks_apart: u32) -> Vec<Vec<Hazard>> {
        let mut forecast = vec![Vec::new(); moments];
        if !self.has_any {
            return forecast;
        }
        let plan = &logic.plan;
        let mut state = logic.state.clone();
        state.random = Random::default();
        state.visits.clear();

        let ticks_apart = ticks_apart.max(1);
        let moment_of = |tick: u32| (tick / ticks_apart) as usize;
        for tick in 0..moments as u32 * ticks_apart + WARNING_TICKS {
            if tick.is_multiple_of(ticks_apart)
                && let Some(hazards) = forecast.get_mut(moment_of(tick))
            {
                hazards.extend(self.on_touch(plan, &state));
            }
            for blow in blows_due(plan, &state) {
                let first = moment_of(tick.saturating_sub(WARNING_TICKS));
                for hazards in forecast.iter_mut().take(moment_of(tick) + 2).skip(first) {
                    hazards.push(blow);
                }
            }
            tick_unattended(plan, &mut state);
        }

        // Nobody knows where a thing will be that has not been spawned yet.
        let is_spawned_yet = |hazard: &Hazard| {
            let part = plan.part(hazard.node);
            let root = part.and_then(|part| plan.upwards(part).last());
            root.is_none_or(|it| !plan.parts[it].is_pooled || logic.state.parts[it].is_live)
        };
        for hazards in &mut forecast {
            hazards.retain(is_spawned_yet);
        }
        forecast
    }
}

/// Plays one tick in which no actor does or suffers anything.
fn tick_unattended(plan: &Plan, state: &mut LogicState) {
    let mut news = Vec::new();
    let mut acting = Acting {
        plan,
        state,
        bodies: &[],
        news: &mut news,
        orders: &mut Vec::new(),
        looks: 0,
        index: Default::default(),
    };
    acting.tick();

    // The actors count as seen, so that the timers and zones on them go on working.
    for &actor in &plan.actors {
        state.parts[actor].seen_at = state.now;
    }
    let wave = state.wave;
    let mut listening = Listening {
        plan,
        state,
        bodies: &[],
        waiting: None,
    };
    listening.tick(wave, &[], &news);
}

fn armed(plan: &Plan, state: &LogicState, zones: &[HarmfulZone]) -> Vec<Hazard> {
    let ready = zones.iter().filter(|it| is_ready(plan, state, it.trigger));
    ready
        .filter_map(|it| hazard_at(plan, state, it.zone, it.harm))
        .collect()
}

fn hazard_at(plan: &Plan, state: &LogicState, zone: usize, harm: u32) -> Option<Hazard> {
    Some(Hazard {
        node: plan.parts[zone].node,
        shape: state.zone(plan, zone)?.footprint,
        velocity: velocity(state, zone),
        harm,
    })
}

/// The zones that the next tick's actions strike at.
fn blows_due(plan: &Plan, state: &LogicState) -> Vec<Hazard> {
    let mut blows = Vec::new();
    let due = state.waiting.range(..=state.now.saturating_add(1));
    for errand in due.flat_map(|(_, errands)| errands) {
        let owner = plan.lists[errand.action.list].part;
        if let Some((top, harm)) = blow_of(plan, plan.deed(errand.action), owner) {
            let zones = plan.zones_of(top).into_iter();
            blows.extend(zones.filter_map(|zone| hazard_at(plan, state, zone, harm)));
        }
    }
    blows
}

/// The part whose zones an action strikes at, and its harm to the players there.
fn blow_of(plan: &Plan, deed: &Deed, owner: usize) -> Option<(usize, u32)> {
    match deed.whom()? {
        Whom::EveryoneInZone { who, zone } if who != Anyone::Enemy => {
            Some((plan.part_or(zone, owner), harm_of(deed)?))
        }
        _ => None,
    }
}

/// The worst that a list, or one that it fires, does to the player who sets it off.
fn harm_to_whoever(plan: &Plan, list: usize) -> Option<u32> {
    let own = &plan.lists[list];
    let mut actions: Vec<_> = own.actions.iter().collect();
    for action in &own.actions {
        if let Deed::Fire { trigger } = action.what {
            for &fired in &plan.parts[plan.part_or(trigger, own.part)].triggers {
                let fired = &plan.triggers[fired].script;
                if fired.only_if.is_empty() {
                    actions.extend(fired.actions.iter());
                }
            }
        }
    }

    let deeds = actions.iter().map(|action| &action.what);
    if deeds.clone().any(|deed| matches!(deed, Deed::Win { .. })) {
        return None;
    }
    let on_players = deeds.filter(|deed| match deed.whom() {
        Some(Whom::EveryoneInZone { who, .. }) => who != Anyone::Enemy,
        Some(Whom::ThisEnemy { .. } | Whom::AllEnemies) => false,
        _ => true,
    });
    on_players.filter_map(harm_of).max()
}

fn harm_of(deed: &Deed) -> Option<u32> {
    match *deed {
        Deed::Hurt { hp, .. } => Some(hp),
        Deed::Lose { .. } => Some(u32::MAX),
        Deed::Stun { .. } | Deed::Teleport { .. } => Some(0),
        Deed::ChangeSpeed { times, .. } if times < 1.0 => Some(0),
        _ => None,
    }
}
