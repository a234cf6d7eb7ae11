//! Runs a scene's cosmetic scripts as Fyrox's own `Executor` would.
//!
//! A run owns its scene, and the HUD owns its interface. For each frame they are lent to an engine that
//! has no window, which then calls the scripts:
//!
//! 1. the plugin gets the frame's window events, and then its `update`;
//! 2. each script gets the same events in `on_os_event`, and then its `on_update`;
//! 3. the messages that the scripts have sent are delivered, and the scene's nodes are updated.
//!
//! An engine that is stepped by hand passes on no events, and keeps its scripts' errors to itself.
//! [`SceneScripts`] makes up for both, and keeps cosmetic code from changing the rules.

mod os_input;
mod plugin;
mod scene_scripts;
mod wrapper;

use std::mem::swap;

use fyrox::{
    engine::{ApplicationLoopController, Engine},
    event::Event,
    scene::graph::GraphUpdateSwitches,
};

pub use self::scene_scripts::{SceneScripts, ScriptFailure};
use self::{os_input::OsInput, plugin::PluginCalls};
use crate::{
    assets::library::{LoadSteps, new_engine},
    prelude::*,
};

/// Only the engine's own `Executor` can call a task's handler.
const TASKS_UNSUPPORTED: &str = "the handler of a spawned task is never called here; \
    keep the resource in a field, and look in `on_update` whether it has loaded";

/// Nothing that the engine does by itself may change a run: no physics moves a node, and none is deleted.
pub fn cosmetic_update() -> GraphUpdateSwitches {
    GraphUpdateSwitches {
        physics: false,
        physics2d: false,
        delete_dead_nodes: false,
        ..Default::default()
    }
}

/// What the scripts work on during one frame.
pub struct ScriptFrame<'a> {
    pub scene: &'a mut Scene,
    pub scripts: &'a mut SceneScripts,
    /// What scripts find as `ctx.user_interfaces.first()`.
    pub hud: &'a mut UserInterface,
    /// The files that scripts request through `ctx.resource_manager`.
    pub library: &'a Library,
    /// Game time since the last frame, in seconds.
    pub dt: f32,
}

/// The engine that calls the scripts. It lasts as long as the program, and so does its plugin.
pub struct ScriptRunner {
    engine: Engine,
    scene_slot: Handle<Scene>,
    hud_slot: Handle<UserInterface>,
    plugin: PluginCalls,
    input: OsInput,
}

impl ScriptRunner {
    pub fn new(registry: &Registry) -> Result<Self> {
        let mut engine = new_engine(Default::default())?;
        for steps in registry.all::<LoadSteps>() {
            (steps.add_plugin)(&mut engine);
        }
        let scene_slot = engine.scenes.add(Scene::new());
        let hud_slot = engine.user_interfaces.add(UserInterface::default());
        Ok(Self {
            engine,
            scene_slot,
            hud_slot,
            plugin: PluginCalls::default(),
            input: OsInput::default(),
        })
    }

    /// Keeps an event of the window for the next frame's scripts.
    pub fn add_os_event(&mut self, event: Event<()>) {
        self.input.add(event);
    }

    /// Runs the scripts for one frame, and gives the failures that have not been reported before.
    pub fn update(&mut self, mut frame: ScriptFrame) -> Vec<ScriptFailure> {
        if frame.scripts.is_first_frame() {
            // The subscriptions to messages belong to the last run's nodes.
            self.engine.script_processor.scripted_scenes.clear();
            self.engine.register_scripted_scene(self.scene_slot);
        }
        let input = self.input.take_frame();
        frame.scripts.begin_frame(&input);

        let mut resources = frame.library.resources.clone();
        swap(&mut self.engine.resource_manager, &mut resources);
        self.swap_scene_and_hud(&mut frame);
        let rules_lock = frame.scripts.lock_rules();
        let mut plugin_errors = self.plugin.update(&mut self.engine, &input, frame.dt);
        frame
            .scripts
            .wrap_added_nodes(&mut self.engine.scenes[self.scene_slot].graph);
        self.step_engine(frame.dt);
        drop(rules_lock);
        self.swap_scene_and_hud(&mut frame);
        swap(&mut self.engine.resource_manager, &mut resources);

        // This moves `ctx.elapsed_time` on. The HUD is back with its owner, which lays it out.
        let running = true.into();
        let controller = ApplicationLoopController::Headless { running: &running };
        self.engine
            .post_update(frame.dt, &Default::default(), &mut 0.0, controller);

        while self.engine.task_pool.inner().next_task_result().is_some() {
            plugin_errors.push(TASKS_UNSUPPORTED.into());
        }
        frame
            .scripts
            .end_frame(&mut frame.scene.graph, frame.dt, plugin_errors)
    }

    fn step_engine(&mut self, dt: f32) {
        let running = true.into();
        let controller = ApplicationLoopController::Headless { running: &running };
        let switches = [(self.scene_slot, cosmetic_update())].into_iter().collect();
        self.engine.pre_update(dt, controller, &mut 0.0, switches);
    }

    /// Lends them to the engine, or takes them back.
    fn swap_scene_and_hud(&mut self, frame: &mut ScriptFrame) {
        swap(&mut self.engine.scenes[self.scene_slot], frame.scene);
        swap(&mut self.engine.user_interfaces[self.hud_slot], frame.hud);
    }
}
