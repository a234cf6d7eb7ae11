//! A game's description of itself, which is all that the arcade needs to know of it.
//!
//! Each game has one, as the constant `GAME` in its `mod.rs`, and `game/src/lib.rs` lists them.

use super::hud::PauseLinks;
use crate::{
    input::{Binding, Control},
    prelude::*,
    sim::Ruleset,
};

/// One game of the arcade.
///
/// ```
/// use arcade::view::*;
///
/// const JUMP: Button = Button::new("jump", 0);
///
/// pub const GAME: GameDefinition = GameDefinition {
///     rules: Ruleset {
///         id: "hopper",
///         scene: "data/hopper/field.rgs",
///         is_listed: true,
///         vocabulary: Vocabulary {
///             buttons: &[JUMP],
///             ..Vocabulary::NONE
///         },
///         bot: |_skill, _seed| Box::new(Idle),
///     },
///     bindings: &[
///         Binding::new(Control::Hold(JUMP), "Jump", &["Space"], &["A"]),
///         Binding::new(Control::Pause, "Pause", &["Esc"], &["Start"]),
///     ],
///     register_rules,
///     register_view,
///     busiest: Busiest { wave: 1, sets: &[] },
/// };
///
/// fn register_rules(registry: &mut Registry) {
///     // Each script that decides a run is registered here.
/// }
///
/// fn register_view(registry: &mut Registry) {
///     // Each script that only shows a run is registered here.
/// }
/// ```
#[derive(Clone, Copy)]
pub struct GameDefinition {
    /// The game's id and scene, and all else that is needed to run it with no window.
    pub rules: Ruleset,
    /// The game's controls, each with its default keys and pad buttons.
    pub bindings: &'static [Binding],
    /// Registers the scripts in `rules/`. Replays store every field of each.
    pub register_rules: fn(&mut Registry),
    /// Registers the scripts in `view/`, and the HUD's links.
    pub register_view: fn(&mut Registry),
    /// The game at its busiest, which `bench frame` draws.
    pub busiest: Busiest,
}

/// How to start a run that has as much on screen as the game ever does.
#[derive(Clone, Copy)]
pub struct Busiest {
    /// The wave to start at, counted from 1.
    pub wave: u32,
    /// Changes to fields, each as `Node.field=value`. Use them to keep the bot from losing.
    pub sets: &'static [&'static str],
}

/// How the editor's New Level makes a small empty level out of a game's own scene. A game may add one to
/// the registry. With none, the scene is copied as it is.
pub struct EmptyLevel {
    /// The game's id.
    pub game: &'static str,
    /// Changes to fields, each as `Node.field=value`.
    pub sets: &'static [&'static str],
}

impl GameDefinition {
    /// Adds the game and its scripts to the registry, where the rest of the arcade finds them.
    pub(crate) fn register(self, registry: &mut Registry) {
        self.assert_vocabulary_is_whole();

        let first_rule = registry.scripts.len();
        (self.register_rules)(registry);
        let first_view = registry.scripts.len();
        (self.register_view)(registry);

        for (index, script) in registry.scripts.iter_mut().enumerate().skip(first_rule) {
            script.game = Some(self.rules.id);
            script.is_rule = index < first_view;
        }

        registry.interface::<PauseLinks>("Pause card", &self.rules.file("pause.ui"));
        registry.add(self.rules);
        registry.add(self);
    }

    /// Panics if two buttons share a bit, or if a binding names a button or a choice that is not in the
    /// vocabulary. Those mistakes would otherwise show only as a button that does nothing, or does
    /// another's work.
    fn assert_vocabulary_is_whole(&self) {
        let game = self.rules.id;
        let vocabulary = &self.rules.vocabulary;

        let mut used_bits = 0;
        for button in vocabulary.buttons {
            assert!(
                used_bits & button.mask == 0,
                "{game}: the button `{}` has the same bit as another",
                button.name
            );
            used_bits |= button.mask;
        }

        for binding in self.bindings {
            match binding.control {
                Control::Hold(button) => assert!(
                    vocabulary.buttons.contains(&button),
                    "{game}: add the button `{}` to the game's vocabulary",
                    button.name
                ),
                Control::Choose(choice) => assert!(
                    vocabulary.choices.contains(&choice),
                    "{game}: add the choice `{}` to the game's vocabulary",
                    choice.name
                ),
                _ => {}
            }
        }
    }

    /// Finds a registered game by its id, such as `starter`.
    pub fn named(registry: &'static Registry, id: &str) -> Result<&'static Self> {
        let id = Ruleset::named(registry, id)?.id;
        registry
            .all::<Self>()
            .find(|game| game.rules.id == id)
            .context("the game has no definition")
    }
}
