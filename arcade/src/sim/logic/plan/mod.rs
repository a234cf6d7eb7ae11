//! The plan: all of a level's logic, read from its scripts once and laid out to be quick to play.
//!
//! Parts, triggers, counters, pickups and lists of actions are each known by their place in the plan's
//! list of them. Parts are in the order of the scene's tree, so each comes after its parent. Those of
//! further players come last.

mod awaiting;
mod players;

use std::collections::BTreeMap;

use super::{
    Action, ActorScript, Counter, Deed, Pickup, Side, Trigger, When, Whom,
    part::{Part, branch, side_of},
    pools::Pool,
    state::ActionId,
    zones::ZoneMap,
};
use crate::{
    prelude::*,
    sim::{Seat, Seats, Volume},
};

/// The limits on a level's logic. What its pools hold counts too.
pub const MOST_TRIGGERS: usize = 2500;
pub const MOST_PARTS: usize = 6000;
pub const MOST_ACTIONS: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub parts: Vec<PlannedPart>,
    pub triggers: Vec<PlannedTrigger>,
    pub counters: Vec<PlannedCounter>,
    pub pickups: Vec<PlannedPickup>,
    pub lists: Vec<ActionList>,
    pub pools: Vec<PlannedPool>,
    /// The parts that are obstacles.
    pub solids: Vec<usize>,
    /// The parts that are players or enemies.
    pub actors: Vec<usize>,
    /// The triggers that wait for news of each sort.
    pub listeners: BTreeMap<Topic, Vec<usize>>,
    pub zones: ZoneMap,
    /// Whether any part is an enemy.
    pub has_enemy_parts: bool,
    /// Whether any trigger waits for an enemy in a zone.
    pub watches_enemies: bool,
    /// The parts on each seat's player, all in the same order.
    parts_by_seat: [Vec<usize>; Seat::COUNT],
    /// The part that each node is, by the index of its handle.
    part_of_node: Vec<Option<usize>>,
}

/// The sorts of news that a trigger can wait for, apart from the time and its zones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Waves,
    /// Where the actors are and how much HP they have.
    Bodies,
    Deaths,
    Hits,
    Pickups,
    /// Changes to the counter at this place.
    Counter(usize),
}

#[derive(Clone, Debug, Default)]
pub struct PlannedPart {
    pub node: Handle<Node>,
    pub name: String,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub position: Vec3,
    pub is_on: bool,
    pub zone: Option<Volume>,
    pub solid: Option<Volume>,
    /// Whose side it is on, if it is an actor.
    pub side: Option<Side>,
    /// The seat of the player that it is, or is below.
    pub seat: Option<Seat>,
    /// The actor that it is, or is below.
    pub carrier: Option<usize>,
    /// The `key()` of the prefab that it is an instance of.
    pub kind: Option<u64>,
    /// Whether it is the root of an instance that the logic spawns.
    pub is_spawned: bool,
    /// Whether it is in any pool, the logic's or the game's.
    pub is_pooled: bool,
    /// Whether it can ever be anywhere but where it starts.
    pub can_move: bool,
    pub triggers: Vec<usize>,
    pub counter: Option<usize>,
    pub pickups: Vec<usize>,
    /// Its actor's own lists of actions.
    pub actor_lists: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct PlannedTrigger {
    pub part: usize,
    pub script: Trigger,
    /// The part that its When watches.
    pub subject: usize,
    pub list: usize,
}

#[derive(Clone, Debug)]
pub struct PlannedCounter {
    pub part: usize,
    pub script: Counter,
    pub name: String,
}

#[derive(Clone, Debug)]
pub struct PlannedPickup {
    pub part: usize,
    pub script: Pickup,
    pub list: usize,
}

#[derive(Clone, Debug)]
pub struct ActionList {
    /// The part that "this node" means in its actions.
    pub part: usize,
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug)]
pub struct PlannedPool {
    pub prefab: ModelResource,
    /// The parts at its instances' roots. It is `None` for a prefab that the game spawns.
    pub roots: Option<Vec<usize>>,
}

/// Reading it.
impl Plan {
    /// `is_pooled` says whether a node was made from a prefab as the run began.
    pub fn of(
        registry: &Registry,
        graph: &Graph,
        pools: Vec<Pool>,
        is_pooled: impl Fn(Handle<Node>) -> bool,
    ) -> Result<Self> {
        let mut plan = Self::default();
        for (handle, seat) in nodes_in_order(graph) {
            let node = &graph[handle];
            if let Some(part) = node.try_get_script::<Part>() {
                let is_pooled = seat.is_none() && is_pooled(handle);
                plan.add_part(registry, node, part, seat, is_pooled)?;
            }
        }
        for part in 0..plan.parts.len() {
            plan.add_scripts(registry, &graph[plan.parts[part].node], part);
        }
        plan.refuse_oversized()?;

        plan.add_pools(pools);
        plan.find_movers();
        plan.sort_listeners();
        plan.zones = ZoneMap::of(&plan);
        plan.has_enemy_parts = plan
            .parts
            .iter()
            .any(|part| part.side == Some(Side::Enemies));
        plan.watches_enemies = plan.zones.watches_enemies();
        Ok(plan)
    }

    fn add_part(
        &mut self,
        registry: &Registry,
        node: &Node,
        script: &Part,
        seat: Option<Seat>,
        is_pooled: bool,
    ) -> Result<()> {
        ensure!(
            script.volume.footprint.is_sane(),
            "the shape of `{:.80}` is damaged",
            script.name
        );
        let index = self.parts.len();
        let parent = self.part(script.parent);
        let side = side_of(registry, node);
        let carrier = match side {
            Some(_) => Some(index),
            None => parent.and_then(|parent| self.parts[parent].carrier),
        };
        let is_pooled_root = is_pooled && parent.is_none();
        let prefab = if is_pooled_root {
            node.resource()
        } else {
            script.prefab.clone()
        };

        let mut part = PlannedPart {
            node: node.handle(),
            name: script.name.clone(),
            parent,
            position: script.position,
            // An actor in a pool is there whenever the game says that it is.
            is_on: if is_pooled_root {
                side.is_some()
            } else {
                script.is_on
            },
            side,
            seat,
            carrier,
            kind: prefab.map(|prefab| prefab.key()),
            is_pooled,
            ..PlannedPart::default()
        };
        if script.is_zone {
            part.zone = Some(script.volume);
        }
        // An obstacle on an actor would trap it.
        if script.is_solid && carrier.is_none() {
            part.solid = Some(script.volume);
            self.solids.push(index);
        }
        if side.is_some() {
            self.actors.push(index);
        }
        if let Some(seat) = seat {
            self.parts_by_seat[seat.index()].push(index);
        }
        if let Some(parent) = parent {
            self.parts[parent].children.push(index);
        }
        self.parts.push(part);

        let slot = node.handle().index() as usize;
        if self.part_of_node.len() <= slot {
            self.part_of_node.resize(slot + 1, None);
        }
        self.part_of_node[slot] = Some(index);
        Ok(())
    }

    fn add_scripts(&mut self, registry: &Registry, node: &Node, part: usize) {
        for script in node.try_get_scripts::<Trigger>() {
            let list = self.add_list(part, &script.actions);
            let link = script.when.link().unwrap_or_default();
            let subject = match *script.when {
                When::ThisEnemyDies { .. } | When::EnemyHpFalls { .. } | When::IsHit { .. } => {
                    self.enemy(link, part)
                }
                _ => self.part_or(link, part),
            };
            self.parts[part].triggers.push(self.triggers.len());
            self.triggers.push(PlannedTrigger {
                part,
                script: script.clone(),
                subject,
                list,
            });
        }
        if let Some(script) = node.try_get_script::<Counter>() {
            self.parts[part].counter = Some(self.counters.len());
            let name = script.name_on(&self.parts[part].name);
            self.counters.push(PlannedCounter {
                part,
                script: script.clone(),
                name,
            });
        }
        for script in node.try_get_scripts::<Pickup>() {
            let list = self.add_list(part, &script.actions);
            self.parts[part].pickups.push(self.pickups.len());
            self.pickups.push(PlannedPickup {
                part,
                script: script.clone(),
                list,
            });
        }
        for actor in registry.playing::<dyn ActorScript>(node) {
            for actions in actor.action_lists() {
                let list = self.add_list(part, actions);
                self.parts[part].actor_lists.push(list);
            }
        }
    }

    fn add_list(&mut self, part: usize, actions: &[Action]) -> usize {
        self.lists.push(ActionList {
            part,
            actions: actions.to_vec(),
        });
        self.lists.len() - 1
    }

    fn refuse_oversized(&self) -> Result<()> {
        let actions = self.lists.iter().map(|list| list.actions.len()).sum();
        let limits = [
            (self.triggers.len(), MOST_TRIGGERS, "triggers"),
            (actions, MOST_ACTIONS, "actions"),
            (
                self.parts.len(),
                MOST_PARTS,
                "nodes that take part in its logic",
            ),
        ];
        for (count, most, what) in limits {
            ensure!(
                count <= most,
                "the level has {count} {what}, with those of all that it can spawn, and the limit is {most}; delete some, or spawn fewer at once"
            );
        }
        Ok(())
    }

    fn add_pools(&mut self, pools: Vec<Pool>) {
        for Pool { prefab, instances } in pools {
            let roots: Option<Vec<_>> = instances.map(|nodes| {
                nodes
                    .into_iter()
                    .filter_map(|node| self.part(node))
                    .collect()
            });
            for &root in roots.iter().flatten() {
                self.parts[root].is_spawned = true;
            }
            self.pools.push(PlannedPool { prefab, roots });
        }
    }

    fn find_movers(&mut self) {
        let mut moved = Vec::new();
        for (owner, deed) in self.deeds() {
            if let Deed::Move { node, .. } = deed {
                moved.extend(self.meant_by(*node, owner, None));
            }
        }
        for part in moved {
            self.parts[part].can_move = true;
        }
        for index in 0..self.parts.len() {
            let parent = self.parts[index].parent;
            let is_carried = parent.is_some_and(|parent| self.parts[parent].can_move);
            let part = &mut self.parts[index];
            part.can_move |= is_carried || part.is_spawned || part.side.is_some();
        }
    }

    fn sort_listeners(&mut self) {
        for (index, trigger) in self.triggers.iter().enumerate() {
            let topic = match *trigger.script.when {
                When::WaveStarts { .. } | When::WaveCleared { .. } => Some(Topic::Waves),
                When::AtDistance { .. }
                | When::EnemyHpFalls { .. }
                | When::PlayerHpFalls { .. } => Some(Topic::Bodies),
                When::AnyEnemyDies { .. } | When::ThisEnemyDies { .. } => Some(Topic::Deaths),
                When::IsHit { .. } => Some(Topic::Hits),
                When::PickupTaken { .. } => Some(Topic::Pickups),
                When::CounterReaches { .. } => {
                    self.parts[trigger.subject].counter.map(Topic::Counter)
                }
                _ => None,
            };
            if let Some(topic) = topic {
                self.listeners.entry(topic).or_default().push(index);
            }
        }
    }
}

/// Every node, with the seat of the player that it is on. Those of further players come last, so that the
/// designer's own parts have the same places however the copies were put into the tree.
fn nodes_in_order(graph: &Graph) -> Vec<(Handle<Node>, Option<Seat>)> {
    let seats = Seats::of(graph);
    let mut owners = BTreeMap::new();
    // In a level that seats only one, all of the level may be below the player.
    if seats.all().count() > 1 {
        for seat in seats.all() {
            for node in Seats::own_nodes(graph, seats.node(seat)) {
                owners.insert(node, seat);
            }
        }
    }

    let all = branch(graph, graph.get_root()).into_iter();
    let mut nodes: Vec<_> = all.map(|node| (node, owners.get(&node).copied())).collect();
    nodes.sort_by_key(|(_, seat)| seat.unwrap_or(Seat::FIRST));
    nodes
}

/// Looking things up in it.
impl Plan {
    /// The part that a node is.
    #[inline]
    pub fn part(&self, node: Handle<Node>) -> Option<usize> {
        let part = (*self.part_of_node.get(node.index() as usize)?)?;
        (self.parts[part].node == node).then_some(part)
    }

    /// The part that a link leads to. An unset link means its `owner`.
    pub fn part_or(&self, link: Handle<Node>, owner: usize) -> usize {
        self.part(link).unwrap_or(owner)
    }

    /// The part that a link to an enemy leads to. An unset link means the actor that its `owner` is on.
    pub fn enemy(&self, link: Handle<Node>, owner: usize) -> usize {
        self.part_or(link, self.parts[owner].carrier.unwrap_or(owner))
    }

    /// The counter on the part that a link leads to.
    pub fn counter(&self, link: Handle<Node>, owner: usize) -> Option<usize> {
        self.parts[self.part_or(link, owner)].counter
    }

    /// A part and all those below it, each after its parent.
    pub fn branch(&self, top: usize) -> Vec<usize> {
        let mut parts = vec![top];
        let mut searched = 0;
        while let Some(&part) = parts.get(searched) {
            parts.extend(&self.parts[part].children);
            searched += 1;
        }
        parts
    }

    /// A part and all those above it, the nearest first.
    pub fn upwards(&self, part: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(part), |part| self.parts[*part].parent)
    }

    /// Whether a part is `top`, or is below it.
    pub fn is_within(&self, part: usize, top: usize) -> bool {
        self.upwards(part).any(|above| above == top)
    }

    /// The zones that a part stands for: itself if it is one, and otherwise all those below it.
    pub fn zones_of(&self, part: usize) -> Vec<usize> {
        if self.parts[part].zone.is_some() {
            return vec![part];
        }
        let mut zones = self.branch(part);
        zones.retain(|part| self.parts[*part].zone.is_some());
        zones
    }

    /// The part that an action switches, moves, counts on or otherwise changes, if it names one.
    pub fn changed_by(&self, action: ActionId) -> Option<usize> {
        let owner = self.lists[action.list].part;
        let deed = self.deed(action);
        if let Some(Whom::ThisEnemy { enemy }) = deed.whom() {
            return Some(self.enemy(enemy, owner));
        }
        match *deed {
            Deed::SwitchOn { node }
            | Deed::SwitchOff { node }
            | Deed::Toggle { node }
            | Deed::Move { node, .. }
            | Deed::Fire { trigger: node } => Some(self.part_or(node, owner)),
            Deed::AddToCounter { counter, .. } | Deed::SetCounter { counter, .. } => {
                Some(self.counters[self.counter(counter, owner)?].part)
            }
            _ => None,
        }
    }

    /// What one action does.
    pub fn deed(&self, action: ActionId) -> &Deed {
        &self.lists[action.list].actions[action.row].what
    }

    /// What every action does, each with the part that owns it.
    pub fn deeds(&self) -> impl Iterator<Item = (usize, &Deed)> {
        self.lists
            .iter()
            .flat_map(|list| list.actions.iter().map(|action| (list.part, &action.what)))
    }

    /// The triggers that wait for news of this sort.
    pub fn listening_for(&self, topic: Topic) -> &[usize] {
        self.listeners.get(&topic).map_or(&[], Vec::as_slice)
    }

    /// The pool of a prefab.
    pub fn pool(&self, prefab: &ModelResource) -> Option<&PlannedPool> {
        self.pools.iter().find(|pool| pool.prefab == *prefab)
    }
}
