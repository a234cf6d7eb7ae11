//! The games of Rat Rumble Arcade, and the Fyrox plugin that registers their scripts.
//!
//! Each game is a folder with the same three parts: `rules/` decides a run, `view/` shows it, and `bots/`
//! plays it. No game imports another. All else that a game needs, such as menus, saves and replays, it
//! gets from the [`arcade`] crate. `starter/` is the smallest game, and the place to begin reading.

pub mod crowd_dash;
pub mod rat_rumble;
pub mod starter;
pub mod survivors;

pub mod bench;
pub mod migration;

use std::sync::LazyLock;

use arcade::view::*;
use fyrox::plugin::{Plugin, PluginRegistrationContext};

/// Every game, in the launcher's order.
pub const GAMES: &[GameDefinition] = &[
    rat_rumble::GAME,
    crowd_dash::GAME,
    survivors::GAME,
    starter::GAME,
];

/// All that the arcade knows of these games. The executors and the editor hand it to the arcade.
pub static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::new::<ArcadePlugin>(GAMES);
    migration::register(&mut registry);
    registry.add(arcade::netplay::RulesHash(env!("RULES_HASH")));
    registry
});

/// The project's Fyrox plugin. A cosmetic script reaches it with `ctx.plugins.get::<ArcadePlugin>()`.
#[derive(Visit, Reflect, Debug, Default, Clone)]
pub struct ArcadePlugin;

impl Plugin for ArcadePlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        REGISTRY.add_to_engine(context)
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn register_property_editors(
        &self,
        editors: std::sync::Arc<fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer>,
    ) {
        REGISTRY.add_to_inspector(&editors);
    }
}
