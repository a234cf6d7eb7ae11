//! Calls the plugin's `init`, `on_os_event` and `update`. The engine does that only for its own `Executor`.

use fyrox::{
    engine::{ApplicationLoopController, Engine, PerformanceStatistics},
    plugin::{Plugin, PluginContainer, PluginContext},
};

use super::os_input::OsInput;
use crate::prelude::*;

#[derive(Default)]
pub struct PluginCalls {
    has_initialised: bool,
}

impl PluginCalls {
    /// Calls each plugin for one frame, and gives the errors that they return.
    pub fn update(&mut self, engine: &mut Engine, input: &OsInput, dt: f32) -> Vec<String> {
        let mut caller = Caller {
            engine,
            input,
            dt,
            errors: Vec::new(),
        };
        if !self.has_initialised {
            self.has_initialised = true;
            caller.call_each(|plugin, context| plugin.init(None, context));
        }
        for event in &input.events {
            caller.call_each(|plugin, context| plugin.on_os_event(event, context));
        }
        caller.call_each(|plugin, mut context| plugin.update(&mut context));
        caller.errors
    }
}

struct Caller<'a> {
    engine: &'a mut Engine,
    input: &'a OsInput,
    dt: f32,
    errors: Vec<String>,
}

impl Caller<'_> {
    fn call_each(&mut self, call: impl Fn(&mut dyn Plugin, PluginContext) -> GameResult) {
        let engine = &mut *self.engine;
        for index in 0..engine.plugins().len() {
            // The plugin leaves the engine for the call, since its context borrows the engine's parts.
            let absent = PluginContainer::Static(Box::new(AbsentPlugin));
            let mut plugin = std::mem::replace(&mut engine.plugins_mut()[index], absent);
            let running = true.into();
            let elapsed_time = engine.elapsed_time();
            let context = PluginContext {
                scenes: &mut engine.scenes,
                resource_manager: &engine.resource_manager,
                user_interfaces: &mut engine.user_interfaces,
                graphics_context: &mut engine.graphics_context,
                dt: self.dt,
                lag: &mut 0.0,
                serialization_context: &engine.serialization_context,
                widget_constructors: &engine.widget_constructors,
                dyn_type_constructors: &engine.dyn_type_constructors,
                performance_statistics: &PerformanceStatistics::default(),
                elapsed_time,
                script_processor: &engine.script_processor,
                loop_controller: ApplicationLoopController::Headless { running: &running },
                task_pool: &mut engine.task_pool,
                input_state: &self.input.state,
            };
            if let Err(error) = call(&mut *plugin, context) {
                self.errors.push(error.kind.to_string());
            }
            engine.plugins_mut()[index] = plugin;
        }
    }
}

/// Holds a plugin's place in the engine while that plugin is being called.
#[derive(Visit, Reflect, Debug, Clone)]
struct AbsentPlugin;

impl Plugin for AbsentPlugin {}
