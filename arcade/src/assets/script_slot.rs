//! Lets one script work on the graph that holds it, by leaving a copy on its node meanwhile.

use super::registry::{Cast, Registry};
use crate::engine::*;

const STAYS: &str = "a run keeps the scripts that it began with";

/// The place of the scene's first script with role `R`.
pub struct ScriptSlot<R: ?Sized> {
    pub node: Handle<Node>,
    /// Its place among the node's scripts.
    index: usize,
    /// The copy, or while the script is at work, the script itself.
    spare: Script,
    cast: Cast<R>,
}

impl<R: ?Sized> Clone for ScriptSlot<R> {
    fn clone(&self) -> Self {
        Self {
            node: self.node,
            index: self.index,
            spare: self.spare.clone(),
            cast: self.cast,
        }
    }
}

impl<R: ?Sized + 'static> ScriptSlot<R> {
    pub fn find(registry: &Registry, graph: &Graph) -> Option<Self> {
        for (node, content) in graph.pair_iter() {
            for (index, script) in content.scripts().enumerate() {
                if let Some(cast) = registry.cast(script) {
                    return Some(Self {
                        node,
                        index,
                        spare: script.clone(),
                        cast,
                    });
                }
            }
        }
        None
    }

    pub fn get<'a>(&self, graph: &'a Graph) -> &'a R {
        let script = graph[self.node].scripts().nth(self.index);
        script.and_then(self.cast.to_ref).expect(STAYS)
    }

    /// Gives `work` the script, together with the scene that it is in.
    pub fn with<T>(&mut self, scene: &mut Scene, work: impl FnOnce(&mut R, &mut Scene) -> T) -> T {
        self.swap(&mut scene.graph);
        let script = (self.cast.to_mut)(&mut self.spare).expect(STAYS);
        let result = work(script, scene);
        self.swap(&mut scene.graph);
        result
    }

    fn swap(&mut self, graph: &mut Graph) {
        let on_node = graph[self.node].scripts_mut().nth(self.index);
        std::mem::swap(on_node.expect(STAYS), &mut self.spare);
    }
}
