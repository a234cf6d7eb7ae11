//! Lets one script work on the graph that holds it, by leaving a stand-in on its node meanwhile.

use fyrox::script::Script;

use crate::prelude::*;

pub struct Lent {
    node: Handle<Node>,
    index: usize,
    stand_in: Script,
}

impl Lent {
    pub fn find(graph: &mut Graph, wanted: impl Fn(&mut Script) -> bool) -> Option<Self> {
        graph.pair_iter_mut().find_map(|(node, content)| {
            let index = content.scripts_mut().position(&wanted)?;
            let stand_in = content.scripts().nth(index)?.clone();
            Some(Self { node, index, stand_in })
        })
    }

    pub fn get<'a>(&self, graph: &'a Graph) -> Option<&'a Script> {
        graph.try_get_node(self.node).ok()?.scripts().nth(self.index)
    }

    pub fn with<R>(&mut self, scene: &mut Scene, work: impl FnOnce(&mut Script, &mut Scene) -> R) -> R {
        self.swap(&mut scene.graph);
        let result = work(&mut self.stand_in, scene);
        self.swap(&mut scene.graph);
        result
    }

    fn swap(&mut self, graph: &mut Graph) {
        let node = graph.try_get_node_mut(self.node).ok();
        if let Some(script) = node.and_then(|node| node.scripts_mut().nth(self.index)) {
            std::mem::swap(script, &mut self.stand_in);
        }
    }
}
