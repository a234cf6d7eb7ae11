//! Finds what does nothing in a level's logic, for `check` to warn of.

use std::collections::BTreeSet;

use super::{
    Deed, Feature, Logic, Playfield, Side, When, Whom,
    part::linked_nodes,
    plan::{Plan, PlannedPart},
    reach::{Game, Reach},
};
use crate::{
    assets::NodeNames,
    prelude::*,
    sim::{Run, rule_script::is_stepped},
};

/// What a designer is told of a sensor that nothing uses.
pub const IDLE_ZONE: &str =
    "no trigger uses this zone; give it one, or untick Is Sensor to make it an obstacle";

/// What `check` has found in one level's logic.
#[derive(Default)]
pub struct Findings {
    /// Each is a node's name, and what is wrong there.
    pub warnings: BTreeSet<(String, String)>,
    /// Whether any Win can happen.
    pub can_win: bool,
}

/// Looks over the logic of a run that has just been started. `names` are those of its level's own nodes.
pub fn examine(run: &Run, names: &NodeNames) -> Findings {
    let graph = &run.scene.graph;
    let (Some(logic), Some(playfield)) =
        (Logic::of(graph), run.registry.find::<dyn Playfield>(graph))
    else {
        return Findings::default();
    };
    let game = Game {
        features: playfield.features(),
        last_wave: playfield.final_wave(graph).unwrap_or(u32::MAX),
    };
    let mut examiner = Examiner {
        plan: &logic.plan,
        names,
        game,
        reach: Reach::of(&logic.plan, game),
        warnings: BTreeSet::new(),
    };
    examiner.triggers();
    examiner.actions();
    examiner.pickups();
    examiner.counters();
    examiner.placed_enemies();
    examiner.spawned_scripts(run.registry, graph);
    examiner.colliders(run.registry, graph);
    Findings {
        can_win: examiner
            .reach
            .can_do(|deed| matches!(deed, Deed::Win { .. })),
        warnings: examiner.warnings,
    }
}

struct Examiner<'a> {
    plan: &'a Plan,
    names: &'a NodeNames,
    game: Game,
    reach: Reach<'a>,
    warnings: BTreeSet<(String, String)>,
}

impl Examiner<'_> {
    fn warn(&mut self, part: usize, problem: impl Into<String>) {
        // The same is said of the first player's part.
        if self.plan.is_copy(part) {
            return;
        }
        let part = &self.plan.parts[part];
        let mut name = self.names.of(part.node);
        if name.is_empty() {
            name = &part.name;
        }
        self.warnings.insert((name.into(), problem.into()));
    }

    fn triggers(&mut self) {
        for (index, trigger) in self.plan.triggers.iter().enumerate() {
            let when = (*trigger.script.when).as_ref();
            if let Some(problem) = self.reach.obstacle_to(index) {
                self.warn(
                    trigger.part,
                    format!("its trigger ({when}) can never fire: {problem}"),
                );
            } else if trigger.script.actions.is_empty() {
                self.warn(
                    trigger.part,
                    format!("its trigger ({when}) has no actions; press + beside Actions"),
                );
            }
        }
    }

    fn actions(&mut self) {
        for list in &self.plan.lists {
            for (row, action) in list.actions.iter().enumerate() {
                if let Some(problem) = self.idle_deed(&action.what, list.part) {
                    let name = action.what.as_ref();
                    self.warn(list.part, format!("action {row} ({name}) {problem}"));
                }
            }
        }
    }

    fn idle_deed(&self, deed: &Deed, owner: usize) -> Option<String> {
        let plan = self.plan;
        if let Some(feature) = self.game.lacks(&deed.needs()) {
            return Some(format!(
                "does nothing, as this game has no {feature}; choose another"
            ));
        }
        let has_enemy = |top: usize| {
            plan.branch(top)
                .iter()
                .any(|part| plan.parts[*part].side == Some(Side::Enemies))
        };
        let target = |link: Handle<Node>| &plan.parts[plan.part_or(link, owner)];

        let problem = match (deed, deed.whom()) {
            (_, Some(Whom::EveryoneInZone { zone, .. }))
                if plan.zones_of(plan.part_or(zone, owner)).is_empty() =>
            {
                "has no zone; link a Collider that has Is Sensor ticked"
            }
            (_, Some(Whom::ThisEnemy { enemy })) if !has_enemy(plan.enemy(enemy, owner)) => {
                "has no enemy; link one that stands in the level"
            }
            (Deed::Wake { enemy }, _) if !has_enemy(plan.part_or(*enemy, owner)) => {
                "has no enemy; link one that stands in the level"
            }
            (Deed::Move { node, .. }, _) if target(*node).side.is_some() => {
                "cannot move a player or an enemy; use Teleport or Push"
            }
            (Deed::SwitchOff { node } | Deed::Toggle { node }, _)
                if self.is_the_games(target(*node)) =>
            {
                "cannot take a player or a spawned enemy out of the game; use Hurt or Stun"
            }
            (
                Deed::Spawn {
                    count,
                    most_at_once,
                    ..
                },
                _,
            ) if count > most_at_once => {
                "spawns only as many as its Most At Once; raise that to its Count"
            }
            (Deed::Say { words, .. }, _) if words.trim().is_empty() => "has no words; type some",
            _ => return None,
        };
        Some(problem.into())
    }

    fn pickups(&mut self) {
        let plan = self.plan;
        for pickup in &plan.pickups {
            let is_awaited =
                (0..plan.triggers.len()).any(|trigger| plan.awaits_pickup(trigger, pickup.part));
            if !self.reach.can_be_live(pickup.part) {
                let problem = "its pickup is never there to take; enable its node, or have an action spawn it";
                self.warn(pickup.part, problem);
            } else if pickup.script.actions.is_empty() && !is_awaited {
                self.warn(
                    pickup.part,
                    "taking its pickup does nothing; press + beside Actions",
                );
            }
        }
    }

    fn placed_enemies(&mut self) {
        for &actor in &self.plan.actors {
            let part = &self.plan.parts[actor];
            if part.side != Some(Side::Enemies) || part.is_pooled {
                continue;
            }
            if self.game.lacks(&[Feature::WaitingEnemies]).is_some() {
                self.warn(actor, "in this game an enemy cannot wait in the level; delete it, and have an action spawn it");
            } else if !self.reach.can_be_live(actor) {
                self.warn(
                    actor,
                    "this enemy is never switched on; enable its node, or add a Switch On",
                );
            }
        }
    }

    /// A game reads its own scripts, such as an enemy's, only in the level and on a prefab's root.
    fn spawned_scripts(&mut self, registry: &Registry, graph: &Graph) {
        let plan = self.plan;
        let roots = plan
            .pools
            .iter()
            .filter_map(|pool| pool.roots.as_ref()?.first());
        for part in roots.flat_map(|root| plan.branch(*root)) {
            for script in graph[plan.parts[part].node].scripts() {
                if let Some(kind) = registry.type_of(script)
                    && kind.is_rule
                    && kind.game.is_some()
                    && !is_stepped(registry, script)
                {
                    let problem = format!(
                        "its {} script does nothing inside a prefab that is spawned; spawn it by itself, or put it in the level",
                        kind.name
                    );
                    self.warn(part, problem);
                }
            }
        }
    }

    fn counters(&mut self) {
        let mut names = BTreeSet::new();
        for counter in &self.plan.counters {
            if self.plan.is_copy(counter.part) {
                continue;
            }
            if self.plan.parts[counter.part].seat.is_some() {
                let problem = "each further player gets a copy of this counter, which neither the HUD nor the rest of the level reads; move it off the player";
                self.warn(counter.part, problem);
            }
            if !self.plan.parts[counter.part].is_pooled {
                if !names.insert(&counter.name) {
                    let name = &counter.name;
                    let problem = format!(
                        "another counter is also called `{name}`, and texts can show only one; rename it"
                    );
                    // One in each copy of a prefab, such as a crate's hits, is not meant to be shown.
                    if !self.is_private(counter.part) {
                        self.warn(counter.part, problem);
                    }
                }
            } else if !counter.script.hud_words.trim().is_empty() {
                let problem = "the counter of a spawned prefab is not shown in the HUD; put the Counter in the level";
                self.warn(counter.part, problem);
            }
        }
    }

    /// Whether a part's counter has no name of its own and no line in the HUD.
    fn is_private(&self, part: usize) -> bool {
        self.plan.parts[part].counter.is_some_and(|counter| {
            let script = &self.plan.counters[counter].script;
            script.name.trim().is_empty() && script.hud_words.trim().is_empty()
        })
    }

    fn colliders(&mut self, registry: &Registry, graph: &Graph) {
        let plan = self.plan;
        let targets = self.targets();
        let used_zones = self.used_zones(registry, graph);
        let has_zones = self.game.features.contains(&Feature::Zones);
        let has_obstacles = self.game.features.contains(&Feature::Obstacles);

        for (index, part) in plan.parts.iter().enumerate() {
            if targets.contains(&index) {
                continue;
            }
            if part.zone.is_some() && !has_zones {
                self.warn(
                    index,
                    "this game has no zones, so it does nothing; delete it",
                );
            } else if part.zone.is_some() && !used_zones.contains(&index) {
                self.warn(index, IDLE_ZONE);
            } else if part.solid.is_some() && !has_obstacles {
                self.warn(
                    index,
                    "this game has no obstacles to place, so it does nothing; delete it",
                );
            } else if part.solid.is_some() && !self.reach.can_be_live(index) {
                self.warn(
                    index,
                    "it is never switched on, so it is no obstacle; enable it, or delete it",
                );
            } else if part.solid.is_some_and(|volume| !volume.is_in_the_way()) && !part.can_move {
                let problem = "it lies under the floor or over the actors' heads, so it is no obstacle; move it, or delete it";
                self.warn(index, problem);
            }
        }
    }

    /// The parts that some trigger waits to have hit.
    fn targets(&self) -> BTreeSet<usize> {
        let triggers = self.plan.triggers.iter();
        let waiting = triggers.filter(|trigger| matches!(*trigger.script.when, When::IsHit { .. }));
        waiting
            .flat_map(|trigger| self.plan.branch(trigger.subject))
            .collect()
    }

    /// The zones that a trigger or an action means, or that one of the game's own scripts is on or links to.
    fn used_zones(&self, registry: &Registry, graph: &Graph) -> BTreeSet<usize> {
        let plan = self.plan;
        let mut meant = BTreeSet::new();
        for trigger in &plan.triggers {
            if trigger.script.when.visitors().is_some() {
                meant.insert(trigger.subject);
            }
        }
        for (owner, deed) in plan.deeds() {
            if let Some(Whom::EveryoneInZone { zone, .. }) = deed.whom() {
                meant.insert(plan.part_or(zone, owner));
            }
            if let Deed::Teleport { to: place, .. }
            | Deed::Spawn { at: place, .. }
            | Deed::Drop { at: place, .. } = deed
            {
                meant.extend(plan.part(*place));
            }
        }
        for node in graph.linear_iter() {
            let mut types = node.scripts().filter_map(|script| registry.type_of(script));
            if types.any(|script| script.is_rule && script.game.is_some()) {
                meant.extend(
                    plan.part(node.handle())
                        .filter(|part| plan.parts[*part].zone.is_some()),
                );
                let linked = linked_nodes(registry, graph, node).into_iter();
                meant.extend(linked.filter_map(|node| plan.part(node)));
            }
        }
        meant
            .into_iter()
            .flat_map(|part| plan.zones_of(part))
            .collect()
    }

    /// Whether a part is an actor that its game brings in and takes out, whatever its switch says.
    fn is_the_games(&self, part: &PlannedPart) -> bool {
        let heeds_switches = self.game.features.contains(&Feature::WaitingEnemies);
        match part.side {
            Some(Side::Players) => true,
            Some(Side::Enemies) => part.is_pooled && part.parent.is_none() && !heeds_switches,
            None => false,
        }
    }
}
