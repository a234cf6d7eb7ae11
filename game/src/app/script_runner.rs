//! Runs a scene's cosmetic scripts. A run owns its scene, and lends it to the engine for each frame.

use fyrox::{
    engine::{ApplicationLoopController, Engine},
    scene::graph::GraphUpdateSwitches,
};

use crate::{assets::library::new_engine, prelude::*};

pub struct ScriptRunner {
    engine: Engine,
    slot: Handle<Scene>,
}

impl ScriptRunner {
    pub fn new() -> Result<Self> {
        let mut engine = new_engine(Default::default())?;
        let slot = engine.scenes.add(Scene::new());
        engine.register_scripted_scene(slot);
        Ok(Self { engine, slot })
    }

    pub fn update(&mut self, scene: &mut Scene, dt: f32) {
        let no_physics = GraphUpdateSwitches { physics: false, physics2d: false, ..Default::default() };
        let controller = ApplicationLoopController::Headless { running: &true.into() };
        std::mem::swap(&mut self.engine.scenes[self.slot], scene);
        self.engine.pre_update(dt, controller, &mut 0.0, [(self.slot, no_physics)].into_iter().collect());
        std::mem::swap(&mut self.engine.scenes[self.slot], scene);
    }
}
