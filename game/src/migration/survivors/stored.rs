//! Reads values from a scene's file that today's scripts have no field for.
//!
//! The engine passes over what it does not know, so the file is read a second time, into a struct that
//! has only the old fields.

use arcade::rules::*;

pub struct SceneFile(Visitor);

impl SceneFile {
    pub fn read(file: &[u8]) -> Option<Self> {
        Visitor::load_from_memory(file).ok().map(Self)
    }

    /// What the file holds for the script `S` on this node, read as the struct `T`.
    pub fn script<S: ScriptTrait, T: Visit + Default>(
        &mut self,
        graph: &Graph,
        node: Handle<Node>,
    ) -> Option<T> {
        let script_index = graph[node]
            .scripts()
            .position(|script| script.cast::<S>().is_some())?;
        let node_data = format!(
            "Scene/Graph/Pool/Records/Item{}/Payload/Data/NodeData",
            node.index()
        );

        // A pivot keeps its scripts at this path. Other kinds of node keep them one region further down.
        for base in ["", "/Common", "/Base"] {
            let path = format!("{node_data}{base}/Scripts/Item{script_index}/ScriptData/Data");
            let mut stored = T::default();
            if visit_at(&mut self.0, &path, &mut stored).is_ok() {
                return Some(stored);
            }
        }
        None
    }
}

fn visit_at(visitor: &mut Visitor, path: &str, value: &mut impl Visit) -> VisitResult {
    match path.split_once('/') {
        Some((region, rest)) => visit_at(&mut *visitor.enter_region(region)?, rest, value),
        None => value.visit(path, visitor),
    }
}
