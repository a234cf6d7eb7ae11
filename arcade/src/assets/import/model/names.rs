//! Gives each of a model's nodes a name of its own.
//!
//! A scene finds the nodes of a model that it uses by their names. So these rules are part of what
//! designers have stored, and a file must always come out with the same names.

use std::{collections::HashMap, hash::BuildHasherDefault};

use fyrox::fxhash::{FxHashMap, FxHashSet, FxHasher64};

use crate::engine::*;

/// Tells namesakes apart by their ancestors, as the engine's glTF importer does. `Hand` below `Hand`
/// becomes `Hand+1`, and `Hand` below `Left` and below `Right` become `Hand+Left` and `Hand+Right`.
pub fn qualify_by_ancestors(graph: &mut Graph) {
    // An ancestor may itself be renamed first, so the order matters. With this hasher it is the
    // order that the engine takes on a desktop, in a browser too.
    let mut by_name: HashMap<&str, Vec<_>, BuildHasherDefault<FxHasher64>> = HashMap::default();
    for (handle, node) in graph.pair_iter() {
        by_name.entry(node.name()).or_default().push(handle);
    }
    let groups: Vec<Vec<Handle<Node>>> = by_name.into_values().collect();

    for namesakes in groups.iter().filter(|group| group.len() > 1) {
        for (handle, name) in qualified_names(namesakes, graph) {
            graph[handle].set_name(name);
        }
    }
}

fn qualified_names(namesakes: &[Handle<Node>], graph: &Graph) -> Vec<(Handle<Node>, String)> {
    let members: FxHashSet<_> = namesakes.iter().copied().collect();
    let mut by_depth: FxHashMap<usize, Vec<Handle<Node>>> = FxHashMap::default();
    for &handle in namesakes {
        let mut depth = 0;
        let mut ancestor = graph[handle].parent();
        while members.contains(&ancestor) {
            depth += 1;
            ancestor = graph[ancestor].parent();
        }
        by_depth.entry(depth).or_default().push(handle);
    }

    let mut names = Vec::new();
    for (depth, peers) in by_depth {
        let ancestors = distinct_ancestors(&peers, graph);
        for (index, &handle) in peers.iter().enumerate() {
            let mut name = graph[handle].name_owned();
            if depth > 0 {
                name += &format!("+{depth}");
            }
            if let Some(ancestors) = &ancestors {
                name += &format!("+{}", graph[ancestors[index]].name());
            }
            names.push((handle, name));
        }
    }
    names
}

/// The nearest generation of ancestors in which each of several nodes has one of another name.
fn distinct_ancestors(nodes: &[Handle<Node>], graph: &Graph) -> Option<Vec<Handle<Node>>> {
    if nodes.len() < 2 {
        return None;
    }
    let mut generation = nodes.to_vec();
    loop {
        let mut names = FxHashSet::default();
        for handle in &mut generation {
            *handle = graph[*handle].parent();
            names.insert(graph.try_get_node(*handle).ok()?.name());
        }
        if names.len() == generation.len() {
            return Some(generation);
        }
    }
}

/// Of the nodes that still share a name, the first keeps it and the others get numbers.
pub fn number_namesakes(graph: &mut Graph) {
    let mut taken: FxHashSet<String> = graph.linear_iter().map(|node| node.name_owned()).collect();
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for node in graph.linear_iter_mut() {
        let count = counts.entry(node.name_owned()).or_default();
        *count += 1;
        if *count == 1 {
            continue;
        }
        while !taken.insert(format!("{}#{count}", node.name())) {
            *count += 1;
        }
        let name = format!("{}#{count}", node.name());
        node.set_name(name);
    }
}
