//! Catches the errors that scripts return. The engine queues them for its own `Executor` alone, so
//! each script is wrapped in one that stands for it in every other way.

use std::{
    any::{Any, TypeId},
    collections::BTreeSet,
    ops::{Deref, DerefMut},
    sync::mpsc::{Receiver, Sender, channel},
};

use fyrox::script::{BaseScript, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload};

// Not the prelude, whose `FieldValue` would confuse `delegate_reflect!`.
use crate::engine::{
    ComponentProvider, FieldMut, FieldRef, GameResult, Graph, Handle, Node, Reflect, ReflectArray,
    ReflectList, SceneGraph, Script, ScriptContext, ScriptTrait, Uuid, Visit, VisitResult, Visitor,
};

type Failure = (Handle<Node>, Uuid, String);

pub struct ScriptErrors {
    failures: Receiver<Failure>,
    /// By node name and script, so that a pool of broken instances is reported once too.
    reported: BTreeSet<(String, Uuid)>,
}

impl ScriptErrors {
    pub fn watch(graph: &mut Graph) -> Self {
        let (sender, failures) = channel();
        for script in graph.linear_iter_mut().flat_map(|node| node.scripts_mut()) {
            *script = Script::new(Watched(script.clone(), sender.clone()));
        }
        Self {
            failures,
            reported: BTreeSet::new(),
        }
    }

    /// Each error that has not been taken before, after its node's name.
    pub fn take(&mut self, graph: &Graph) -> Vec<(String, String)> {
        let new = |(node, script, error): Failure| {
            let name = graph
                .try_get_node(node)
                .map(|node| node.name_owned())
                .unwrap_or_default();
            self.reported
                .insert((name.clone(), script))
                .then_some((name, error))
        };
        self.failures.try_iter().filter_map(new).collect()
    }
}

#[derive(Clone, Debug)]
struct Watched(Script, Sender<Failure>);

impl Watched {
    fn report(&self, outcome: GameResult, node: Handle<Node>) -> GameResult {
        outcome.or_else(|error| Ok(_ = self.1.send((node, self.id(), error.kind.to_string()))))
    }

    /// What `delegate_reflect!` asks of a wrapper.
    fn into_any(self) -> Box<dyn Any> {
        Box::new(self.0)
    }
}

impl ScriptTrait for Watched {
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        let outcome = self.0.on_init(context);
        self.report(outcome, context.handle)
    }
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        let outcome = self.0.on_start(context);
        self.report(outcome, context.handle)
    }
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let outcome = self.0.on_update(context);
        self.report(outcome, context.handle)
    }
    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        let outcome = self.0.on_message(message, context);
        self.report(outcome, context.handle)
    }
    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        let outcome = self.0.on_deinit(context);
        self.report(outcome, context.node_handle)
    }
}

impl BaseScript for Watched {
    fn clone_box(&self) -> Box<dyn ScriptTrait> {
        self.0.clone_box()
    }
    fn as_any_ref(&self) -> &dyn Any {
        self.0.as_any_ref()
    }
    fn as_any_ref_mut(&mut self) -> &mut dyn Any {
        self.0.as_any_ref_mut()
    }
    fn id(&self) -> Uuid {
        self.0.id()
    }
}

impl ComponentProvider for Watched {
    fn query_component_ref(&self, type_id: TypeId) -> Option<&dyn Any> {
        (*self.0).query_component_ref(type_id)
    }
    fn query_component_mut(&mut self, type_id: TypeId) -> Option<&mut dyn Any> {
        (*self.0).query_component_mut(type_id)
    }
}

impl Visit for Watched {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        (*self.0).visit(name, visitor)
    }
}

impl Reflect for Watched {
    fyrox::core::delegate_reflect!();
}

impl Deref for Watched {
    type Target = Script;

    fn deref(&self) -> &Script {
        &self.0
    }
}

impl DerefMut for Watched {
    fn deref_mut(&mut self) -> &mut Script {
        &mut self.0
    }
}
