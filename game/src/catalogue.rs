//! The games in the arcade.

use crate::{
    input::Binding,
    prelude::*,
    run::{Bot, Skill},
};

/// In the launcher's order. A new game is one more line.
pub const CABINETS: &[&Cabinet] =
    &[&crate::rat_rumble::CABINET, &crate::crowd_dash::CABINET, &crate::survivors::CABINET];

/// What the shared modules need to know of a game.
pub struct Cabinet {
    /// As in `--game`.
    pub id: &'static str,
    /// Holds the game's scene, `hud.ui` and `pause.ui`.
    pub folder: &'static str,
    pub scene: &'static str,
    pub register: fn(&mut Types),
    pub bot: fn(Skill, u64) -> Box<dyn Bot>,
    pub bindings: &'static [Binding],
    /// The nodes whose fields decide the outcome of a run. A replay stores their values.
    pub rule_nodes: &'static [&'static str],
    /// Widgets that `hud.ui` must have, and nodes that must carry a `Sound`.
    pub widgets: &'static [&'static str],
    pub sounds: &'static [&'static str],
    /// The busiest scene, for `bench frame`: its wave and `--set` values.
    pub busiest: (u32, &'static [&'static str]),
}

impl Cabinet {
    pub fn named(id: &str) -> Result<&'static Self> {
        let wanted = id.trim().replace('_', "-");
        let found = CABINETS.iter().copied().find(|cabinet| cabinet.id.eq_ignore_ascii_case(&wanted));
        found.with_context(|| format!("unknown game `{id}`; the games are {}", games().join(", ")))
    }

    pub fn file(&self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }
}

/// The names that `--game` takes.
pub fn games() -> Vec<&'static str> {
    CABINETS.iter().map(|cabinet| cabinet.id).collect()
}
