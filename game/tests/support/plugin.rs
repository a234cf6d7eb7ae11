//! The tests' own plugin: the shipped games, and the scripts that tests attach to their scenes.

use std::sync::LazyLock;

use arcade::rules::*;
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext};

pub static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::new::<TestPlugin>(game::GAMES);
    crate::rule_scripts::register(&mut registry);
    crate::scripts::register(&mut registry);
    game::migration::register(&mut registry);
    registry
});

#[derive(Visit, Reflect, Debug, Default, Clone)]
pub struct TestPlugin {
    pub is_initialised: bool,
    pub updates: u32,
}

impl Plugin for TestPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        REGISTRY.add_to_engine(context)
    }

    fn init(&mut self, _scene_path: Option<&str>, _context: PluginContext) -> GameResult {
        self.is_initialised = true;
        Ok(())
    }

    fn update(&mut self, _context: &mut PluginContext) -> GameResult {
        self.updates += 1;
        Ok(())
    }
}
