//! Makes the instances that actions spawn, as a run starts. No node is made in play.

use std::collections::BTreeSet;

use super::{
    Playfield,
    part::{self, action_lists, branch, has_logic},
};
use crate::{
    assets::{ScriptSlot, pool},
    prelude::*,
};

/// The most instances that a level's actions may keep ready, of all prefabs together.
pub const MOST_SPAWNED: u32 = 1000;
/// The most nodes in all of those instances.
const MOST_SPAWNED_NODES: u64 = 100_000;

/// The instances of one prefab that actions spawn.
#[derive(Clone, Debug)]
pub struct Pool {
    pub prefab: ModelResource,
    /// Their roots. It is `None` for a prefab that the game spawns, such as an enemy.
    pub instances: Option<Vec<Handle<Node>>>,
}

/// Makes the pools and marks the parts of a run's scene, after the game has made its own pools.
/// `own_nodes` are those that the level had before. The result is `None` if the level has no logic.
pub fn prepare(
    registry: &Registry,
    scene: &mut Scene,
    own_nodes: &BTreeSet<Handle<Node>>,
    is_replay: bool,
) -> Result<Option<Vec<Pool>>> {
    if !scene
        .graph
        .linear_iter()
        .any(|node| has_logic(registry, node))
    {
        return Ok(None);
    }
    let Some(mut playfield) = ScriptSlot::<dyn Playfield>::find(registry, &scene.graph) else {
        return Ok(None);
    };

    let wanted = wanted_prefabs(registry, &scene.graph);
    refuse_oversized(&wanted)?;

    let mut pools = Vec::new();
    for (prefab, count) in wanted {
        let is_the_games =
            playfield.with(scene, |game, scene| game.make_room(scene, &prefab, count));
        let instances = if is_the_games {
            None
        } else {
            Some(pool(&Some(prefab.clone()), count as usize, scene))
        };
        pools.push(Pool { prefab, instances });
    }

    // A replay has brought its parts with it.
    if !is_replay {
        let spawned = pools
            .iter()
            .flat_map(|pool| pool.instances.iter().flatten());
        part::mark(
            registry,
            &mut scene.graph,
            own_nodes,
            spawned.copied().collect(),
        );
    }
    Ok(Some(pools))
}

fn refuse_oversized(wanted: &[(ModelResource, u32)]) -> Result<()> {
    let mut things = 0;
    let mut nodes = 0;
    for (prefab, count) in wanted {
        things += u64::from(*count);
        if let Some(model) = prefab.data_ref().as_loaded_ref() {
            nodes += u64::from(*count) * u64::from(model.get_scene().graph.node_count());
        }
    }
    ensure!(
        things <= MOST_SPAWNED.into(),
        "the level's actions can have {things} things spawned at once, and the limit is {MOST_SPAWNED}; lower their Most At Once"
    );
    ensure!(
        nodes <= MOST_SPAWNED_NODES,
        "the things that the level's actions can spawn have {nodes} nodes in all, and the limit is {MOST_SPAWNED_NODES}; lower their Most At Once"
    );
    Ok(())
}

/// Each prefab that the scene's actions can spawn, or those prefabs' actions in turn, with the largest
/// number that any of them asks for.
fn wanted_prefabs(registry: &Registry, graph: &Graph) -> Vec<(ModelResource, u32)> {
    let mut wanted = Vec::new();
    add_wanted(registry, graph, &mut wanted);

    let mut searched = 0;
    while let Some((prefab, _)) = wanted.get(searched).cloned() {
        if let Some(model) = prefab.data_ref().as_loaded_ref() {
            add_wanted(registry, &model.get_scene().graph, &mut wanted);
        }
        searched += 1;
    }
    wanted
}

fn add_wanted(registry: &Registry, graph: &Graph, wanted: &mut Vec<(ModelResource, u32)>) {
    for node in branch(graph, graph.get_root()) {
        let actions = action_lists(registry, &graph[node]).into_iter().flatten();
        for (prefab, count) in actions.flat_map(|action| action.what.spawns()) {
            match wanted.iter_mut().find(|(known, _)| known == prefab) {
                Some((_, most)) => *most = count.max(*most),
                None => wanted.push((prefab.clone(), count)),
            }
        }
    }
}
