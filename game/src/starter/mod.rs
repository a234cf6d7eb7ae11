//! Starter: run for the coins before the clock runs out. `docs/tutorial.md` walks through it.
//!
//! This file tells the arcade about the game: its scene, its keys and its scripts. `rules/` decides what
//! happens, `view/` shows it, and `bots/` plays it for tests.

mod bots;
pub mod rules;
pub mod view;

use arcade::view::{
    logic::{ActorScript, Playfield},
    *,
};

use self::{
    rules::{StarterRules, player::Player},
    view::{StarterHud, StarterView},
};

pub const GAME: GameDefinition = GameDefinition {
    rules: Ruleset {
        id: "starter",
        scene: "data/starter/field.rgs",
        is_listed: false,
        vocabulary: Vocabulary {
            // A button, such as Jump, is listed here and has its keys in `bindings`.
            buttons: &[],
            ..Vocabulary::NONE
        },
        bot: bots::new,
    },
    register_rules,
    register_view,
    bindings: &[
        Binding::new(Control::Walk(0, 1), "Up", &["W", "Up"], &["Up"]),
        Binding::new(Control::Walk(0, -1), "Down", &["S", "Down"], &["Down"]),
        Binding::new(Control::Walk(-1, 0), "Left", &["A", "Left"], &["Left"]),
        Binding::new(Control::Walk(1, 0), "Right", &["D", "Right"], &["Right"]),
        Binding::new(Control::Pause, "Pause", &["Esc", "P"], &["Start"]),
        Binding::new(Control::Retry, "Retry", &["R"], &[]),
        Binding::new(Control::Mute, "Mute", &["M"], &[]),
    ],
    busiest: Busiest { wave: 1, sets: &[] },
};

/// The scripts that decide a run. Rule scripts take their turns in this order.
fn register_rules(registry: &mut Registry) {
    registry
        .script::<StarterRules>("Rules")
        .listed_as("Starter rules")
        .role::<dyn Rules>()
        .role::<dyn Playfield>()
        .state(|rules| &rules.state, |rules| &mut rules.state);
    registry
        .rule_script::<Player>("Player")
        .role::<dyn ActorScript>();
}

/// The scripts that only show a run, and the links of the HUD.
fn register_view(registry: &mut Registry) {
    registry
        .script::<StarterView>("Starter view")
        .role::<dyn View>();
    registry.interface::<StarterHud>("Starter HUD", &GAME.rules.file("hud.ui"));
}
