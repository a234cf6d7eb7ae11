//! All that the arcade needs to know of a game.

use super::hud::PauseLinks;
use crate::{input::Binding, prelude::*, sim::Ruleset};

#[derive(Clone, Copy)]
pub struct GameDefinition {
    pub rules: Ruleset,
    pub bindings: &'static [Binding],
    /// Registers the scripts in `rules/`. Replays store every field of each.
    pub register_rules: fn(&mut Registry),
    /// Registers the scripts in `view/`, and the HUD's links.
    pub register_view: fn(&mut Registry),
    /// The busiest scene, for `bench frame`: its wave and `--set` values.
    pub busiest: (u32, &'static [&'static str]),
}

impl GameDefinition {
    pub fn register(self, registry: &mut Registry) {
        for (register, is_rule) in [(self.register_rules, true), (self.register_view, false)] {
            let first = registry.scripts.len();
            register(registry);
            for script in &mut registry.scripts[first..] {
                (script.game, script.is_rule) = (Some(self.rules.id), is_rule);
            }
        }
        registry
            .interface::<PauseLinks>("Pause card", &self.rules.file("pause.ui"))
            .add(self.rules)
            .add(self);
    }

    pub fn named(registry: &'static Registry, id: &str) -> Result<&'static Self> {
        let id = Ruleset::named(registry, id)?.id;
        registry
            .all::<Self>()
            .find(|game| game.rules.id == id)
            .context("the game has no definition")
    }
}
