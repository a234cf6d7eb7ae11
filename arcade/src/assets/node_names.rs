//! What faults and warnings call a scene's nodes, so that no two are called the same.

use std::collections::BTreeMap;

use crate::engine::*;

/// A node goes by its name. If another has that too, its parent's comes first, as in `Gate/Collider`, and
/// if even that is shared, a number follows, as in `Walls/Collider #2`.
#[derive(Default)]
pub struct NodeNames(BTreeMap<Handle<Node>, String>);

impl NodeNames {
    /// Those of `root` and all that is below it.
    pub fn below(root: Handle<Node>, graph: &Graph) -> Self {
        let nodes = graph.traverse_iter(root);
        let plain = nodes.map(|(handle, node)| (handle, node.name_owned()));
        let mut names = Self(plain.collect());

        for namesakes in names.namesakes() {
            for node in namesakes.into_iter().filter(|node| *node != root) {
                let parent = &graph[graph[node].parent()];
                let place = format!("{}/{}", parent.name(), graph[node].name());
                names.0.insert(node, place);
            }
        }
        for namesakes in names.namesakes() {
            for (index, node) in namesakes.into_iter().enumerate() {
                let place = format!("{} #{}", names.of(node), index + 1);
                names.0.insert(node, place);
            }
        }
        names
    }

    /// What a node is called. One that is not in the scene is called nothing.
    pub fn of(&self, node: Handle<Node>) -> &str {
        self.0.get(&node).map_or("", String::as_str)
    }

    /// The node that a message such as `Rules.player: it is unset` begins with.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    pub fn named_by(&self, message: &str) -> Option<Handle<Node>> {
        let begins = |place: &str| {
            let rest = message.strip_prefix(place);
            rest.is_some_and(|rest| rest.starts_with([':', '.']))
        };
        let matches = self.0.iter().filter(|(_, place)| begins(place));
        let (node, _) = matches.max_by_key(|(_, place)| place.len())?;
        Some(*node)
    }

    /// Each group of nodes that are still called the same.
    fn namesakes(&self) -> Vec<Vec<Handle<Node>>> {
        let mut groups = BTreeMap::<&str, Vec<_>>::new();
        for (&node, place) in &self.0 {
            groups.entry(place).or_default().push(node);
        }
        let groups = groups.into_values();
        groups.filter(|group| group.len() > 1).collect()
    }
}
