//! Lets a designer play unhurt, and writes down what a match keeps over their save.

use arcade::rules::*;
use serde_json::Value;

use super::{
    RumbleRules,
    enemy::Enemy,
    layout::Placed,
    player::{change_player, players},
    referee::carrying::{Carried, Rat},
};

impl Playtest for RumbleRules {
    fn set_unhurt(&mut self, graph: &mut Graph, is_unhurt: bool) {
        for seat in Seats::of(graph).all() {
            change_player(graph, seat, |player| player.is_unhurt = is_unhurt);
        }
    }

    fn carry_from(&self, graph: &Graph, old_graph: &Graph) -> Option<Value> {
        let old: &Self = old_graph.only()?;
        let mut rats = players(old_graph).map(|(_, player)| Rat::of_player(player));
        let mut carried = Carried {
            wave: old.state.wave.number,
            wave_ticks: old.state.wave_ticks,
            phase: old.state.phase,
            tally: old.state.tally.clone(),
            player: rats.next()?,
            partners: rats.collect(),
            contest: old.state.contest,
            of_wave: Vec::new(),
            killed: 0,
            spawned: Vec::new(),
            woken: Vec::new(),
            eaten: Vec::new(),
        };
        add_pooled(&mut carried, old, old_graph, &pool_prefabs(self, graph));
        add_placed(&mut carried, old, old_graph, self, graph);
        serde_json::to_value(carried).ok()
    }

    fn take_up(&mut self, graph: &mut Graph, carried: &Value) -> Result<()> {
        let carried = Carried::deserialize(carried)?;
        self.obstacles.follow(graph);
        self.referee(graph).take_up(carried);
        Ok(())
    }
}

/// The id of each pool's prefab.
fn pool_prefabs(rules: &RumbleRules, graph: &Graph) -> Vec<Option<Uuid>> {
    let prefab_of =
        |pool: &Vec<Handle<Node>>| Some(graph[*pool.first()?].resource()?.resource_uuid());
    rules.state.enemy_pools.iter().map(prefab_of).collect()
}

fn add_pooled(
    carried: &mut Carried,
    old: &RumbleRules,
    old_graph: &Graph,
    prefabs: &[Option<Uuid>],
) {
    let old_prefabs = pool_prefabs(old, old_graph);
    for (old_kind, pool) in old.state.enemy_pools.iter().enumerate() {
        let kind = same_place(&old_prefabs, old_kind, prefabs);
        let alive = pool.iter().filter(|node| old.state.enemies.contains(node));
        for enemy in alive.filter_map(|node| old_graph.script::<Enemy>(*node)) {
            if enemy.state.is_of_wave {
                carried.of_wave.push((kind, Rat::of(enemy)));
            } else if let Some(kind) = kind {
                carried.spawned.push((kind, Rat::of(enemy)));
            }
        }
    }
    let still_there = carried.of_wave.len() + old.state.arrivals.len();
    carried.killed = (old.state.wave.enemies as usize).saturating_sub(still_there);
}

fn add_placed(
    carried: &mut Carried,
    old: &RumbleRules,
    old_graph: &Graph,
    new: &RumbleRules,
    graph: &Graph,
) {
    let place_among = |things: &[Placed], old: &Placed| {
        let id = old_graph[old.node].instance_id();
        things
            .iter()
            .position(|thing| graph[thing.node].instance_id() == id)
    };
    for placed in &old.layout.enemies {
        if let Some(enemy) = old_graph.script::<Enemy>(placed.node)
            && (!enemy.state.is_asleep || enemy.state.hp == 0)
            && let Some(place) = place_among(&new.layout.enemies, placed)
        {
            carried.woken.push((place, Rat::of(enemy)));
        }
    }
    for placed in &old.layout.cheeses {
        if !old.state.serves(placed.node) {
            carried
                .eaten
                .extend(place_among(&new.layout.cheeses, placed));
        }
    }
}
