//! Lets one script work on the graph that holds it, by leaving a copy on its node meanwhile.

use super::registry::{Cast, Registry};
use crate::engine::*;

const STAYS: &str = "a run keeps the scripts that it began with";

/// The place of the scene's first script with role `R`.
pub struct ScriptSlot<R: ?Sized> {
    pub node: Handle<Node>,
    index: usize,
    spare: Script,
    cast: Cast<R>,
}

impl<R: ?Sized> Clone for ScriptSlot<R> {
    fn clone(&self) -> Self {
        Self {
            node: self.node,
            index: self.index,
            spare: self.spare.clone(),
            cast: (self.cast.0, self.cast.1),
        }
    }
}

impl<R: ?Sized + 'static> ScriptSlot<R> {
    pub fn find(registry: &Registry, graph: &Graph) -> Option<Self> {
        graph.pair_iter().find_map(|(node, content)| {
            content.scripts().enumerate().find_map(|(index, script)| {
                Some(Self {
                    cast: registry.cast(script)?,
                    node,
                    index,
                    spare: script.clone(),
                })
            })
        })
    }

    pub fn get<'a>(&self, graph: &'a Graph) -> &'a R {
        graph[self.node]
            .scripts()
            .nth(self.index)
            .and_then(self.cast.0)
            .expect(STAYS)
    }

    pub fn with<T>(&mut self, scene: &mut Scene, work: impl FnOnce(&mut R, &mut Scene) -> T) -> T {
        self.swap(&mut scene.graph);
        let result = work(self.cast.1(&mut self.spare).expect(STAYS), scene);
        self.swap(&mut scene.graph);
        result
    }

    fn swap(&mut self, graph: &mut Graph) {
        std::mem::swap(
            graph[self.node].scripts_mut().nth(self.index).expect(STAYS),
            &mut self.spare,
        );
    }
}
