//! The links that the arcade itself uses in every game's `hud.ui` and `pause.ui`.
//!
//! A `.ui` file keeps a struct of links as its User Data, where a designer points each field at widgets.
//! The arcade shows and hides the widgets that these fields lead to, so a game's view need not.

use crate::{prelude::*, ui::Layout};

/// The widgets of a HUD that the arcade shows only at certain times. Each game's own HUD links hold one.
#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct CommonHud {
    /// The title screen. With none, the game starts at once.
    pub title: Widgets,
    /// Shown except on the title screen.
    pub in_play: Widgets,
    /// Shown until cards are on offer or the run ends.
    pub playing: Widgets,
    /// Shown while cards are on offer.
    pub choosing: Widgets,
    /// The game-over card.
    #[reflect(tag = "required")]
    pub over: Widgets,
    /// Shown once there is a best result.
    pub best: Widgets,
    /// Shown except in replays.
    pub not_in_replay: Widgets,
    /// Shown while keys, a pad or a mouse are in use.
    pub key_help: Widgets,
    /// Shown in play, while a finger is in use.
    pub touch: Widgets,
    /// Shown in play while a finger or the mouse is in use, and while cards are on offer.
    pub pause_button: Widgets,
    /// Shown until sound starts.
    pub audio_hint: Widgets,
    /// Shown in a run that sets no best. Its {kind} says whether that is practice or a race.
    pub practice: Widgets,
    /// Shown in a slowed run.
    pub slowed: Widgets,
    /// Shown while there is a {verdict}: how a race or the daily run stands, or how it ended.
    pub verdict: Widgets,
    /// Shown while there is one player.
    pub alone: Widgets,
    /// Shown while there are several players.
    pub together: Widgets,
}

/// The links of a game's `pause.ui`.
#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "7b0d5c52-3e1a-4f96-8c47-d2a9e6b1f038")]
#[visit(optional)]
pub struct PauseLinks {
    layout: Layout,
    /// Shown while there is a replaced run to go back to, at its {progress}, or its {wave} and {time}.
    pub undo_restart: Widgets,
    /// Shown while there is a {verdict}: how a race or the daily run stands.
    pub verdict: Widgets,
    /// What the player holds, in a game that has builds.
    pub build: super::BuildWidgets,
}
