//! Runs a scene's cosmetic scripts. A run owns its scene, and lends it to the engine for each frame.

use fyrox::{
    engine::{ApplicationLoopController, Engine},
    scene::graph::GraphUpdateSwitches,
};

use crate::{assets::library::new_engine, prelude::*};

/// Nothing that the engine does by itself may change a run: no physics moves a node, and none is deleted.
pub fn cosmetic_update() -> GraphUpdateSwitches {
    GraphUpdateSwitches {
        physics: false,
        physics2d: false,
        delete_dead_nodes: false,
        ..Default::default()
    }
}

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
        let controller = ApplicationLoopController::Headless {
            running: &true.into(),
        };
        std::mem::swap(&mut self.engine.scenes[self.slot], scene);
        self.engine.pre_update(
            dt,
            controller,
            &mut 0.0,
            [(self.slot, cosmetic_update())].into_iter().collect(),
        );
        std::mem::swap(&mut self.engine.scenes[self.slot], scene);
    }
}
