//! A script that stands for another in every way, and adds what an engine stepped by hand leaves out:
//! the window's events, the state of the keys and the mouse, and a way for errors to reach the player.

use std::{
    any::{Any, TypeId},
    fmt,
    ops::{Deref, DerefMut},
    sync::Arc,
};

use fyrox::{
    engine::input::InputState,
    event::Event,
    script::{
        BaseScript, PluginsRefMut, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload,
    },
};

use super::scene_scripts::Shared;
// The prelude's `FieldValue` would confuse `delegate_reflect!`.
use crate::engine::{
    ComponentProvider, FieldMut, FieldRef, GameResult, Graph, Handle, Node, Reflect, ReflectArray,
    ReflectList, SceneGraph, Script, ScriptContext, ScriptTrait, Uuid, Visit, VisitResult, Visitor,
};

#[derive(Clone)]
pub(super) struct Wrapper {
    pub script: Script,
    pub is_rule: bool,
    pub shared: Arc<Shared>,
}

impl Wrapper {
    fn is_locked(&self) -> bool {
        self.is_rule && self.shared.are_rules_locked()
    }

    /// Calls one of the script's callbacks, with our input state in place of the engine's.
    fn call(
        &mut self,
        context: &mut ScriptContext,
        callback: impl FnOnce(&mut Script, &mut ScriptContext, &[Event<()>]) -> GameResult,
    ) -> GameResult {
        let input = self.shared.input.lock();
        let mut own_context = with_input_state(context, &input.state);
        let outcome = callback(&mut self.script, &mut own_context, &input.events);
        drop(input);
        self.finish_call(outcome, &mut context.scene.graph, context.handle)
    }

    /// Passes the error on to the player, and tells the engine that all went well.
    fn finish_call(
        &self,
        outcome: GameResult,
        graph: &mut Graph,
        node: Handle<Node>,
    ) -> GameResult {
        if let Err(error) = outcome {
            let node_name = graph.try_get_node(node).map_or("", |node| node.name());
            self.shared
                .report(node_name, self.id(), error.kind.to_string());
        }
        self.shared.wrap_added_nodes(graph);
        Ok(())
    }

    /// `delegate_reflect!` asks this of a wrapper.
    fn into_any(self) -> Box<dyn Any> {
        Box::new(self.script)
    }
}

fn with_input_state<'a>(
    context: &'a mut ScriptContext,
    input_state: &'a InputState,
) -> ScriptContext<'a, 'a, 'a> {
    ScriptContext {
        dt: context.dt,
        elapsed_time: context.elapsed_time,
        plugins: PluginsRefMut(context.plugins.0),
        handle: context.handle,
        scene: context.scene,
        scene_handle: context.scene_handle,
        resource_manager: context.resource_manager,
        message_sender: context.message_sender,
        message_dispatcher: context.message_dispatcher,
        task_pool: context.task_pool,
        graphics_context: context.graphics_context,
        user_interfaces: context.user_interfaces,
        script_index: context.script_index,
        input_state,
    }
}

impl ScriptTrait for Wrapper {
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        self.call(context, |script, context, _| script.on_init(context))
    }

    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        self.call(context, |script, context, _| script.on_start(context))
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.call(context, |script, context, events| {
            for event in events {
                script.on_os_event(event, context)?;
            }
            script.on_update(context)
        })
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        let input = self.shared.input.lock();
        let mut own_context = ScriptMessageContext {
            dt: context.dt,
            elapsed_time: context.elapsed_time,
            plugins: PluginsRefMut(context.plugins.0),
            handle: context.handle,
            scene: context.scene,
            scene_handle: context.scene_handle,
            resource_manager: context.resource_manager,
            message_sender: context.message_sender,
            task_pool: context.task_pool,
            graphics_context: context.graphics_context,
            user_interfaces: context.user_interfaces,
            script_index: context.script_index,
            input_state: &input.state,
        };
        let outcome = self.script.on_message(message, &mut own_context);
        drop(input);
        self.finish_call(outcome, &mut context.scene.graph, context.handle)
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        let outcome = self.script.on_deinit(context);
        self.finish_call(outcome, &mut context.scene.graph, context.node_handle)
    }
}

impl fmt::Debug for Wrapper {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.script.fmt(formatter)
    }
}

impl BaseScript for Wrapper {
    fn clone_box(&self) -> Box<dyn ScriptTrait> {
        self.script.clone_box()
    }

    fn as_any_ref(&self) -> &dyn Any {
        self.script.as_any_ref()
    }

    fn as_any_ref_mut(&mut self) -> &mut dyn Any {
        if self.is_locked() {
            // No cast to a script's type succeeds on this.
            return &mut self.is_rule;
        }
        self.script.as_any_ref_mut()
    }

    fn id(&self) -> Uuid {
        self.script.id()
    }
}

impl ComponentProvider for Wrapper {
    fn query_component_ref(&self, type_id: TypeId) -> Option<&dyn Any> {
        (*self.script).query_component_ref(type_id)
    }

    fn query_component_mut(&mut self, type_id: TypeId) -> Option<&mut dyn Any> {
        if self.is_locked() {
            return None;
        }
        (*self.script).query_component_mut(type_id)
    }
}

impl Visit for Wrapper {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        (*self.script).visit(name, visitor)
    }
}

impl Reflect for Wrapper {
    fyrox::core::delegate_reflect!();
}

impl Deref for Wrapper {
    type Target = Script;

    fn deref(&self) -> &Script {
        &self.script
    }
}

impl DerefMut for Wrapper {
    fn deref_mut(&mut self) -> &mut Script {
        &mut self.script
    }
}
