//! The arcade's own words and sound, which belong to no game and no one screen.
//!
//! They are the fields of one script, in the launcher's scene, so that a designer can change them.

use super::{
    menus::lobby::texts::LobbyTexts, notices::NoticeTexts, result_texts::ResultTexts,
    seats::texts::SeatTexts,
};
use crate::{
    assets::tuning,
    audio::{AudioStatus, Sound},
    input::ControlNames,
    kit::{GameDefinition, SeatLooks},
    net,
    prelude::*,
};

/// The script with the arcade's own words, sound and timing.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5a2d7c4-8b19-4c63-b0f7-3d6a91c8e254")]
#[visit(optional)]
pub struct Launcher {
    /// The name on the window and the web page, and in the launcher, where its last word is the {subheading} and the rest the {heading}. A game that is exported alone has its Poster's title.
    pub title: String,
    /// The address of the game's site, which shared links lead to. With none, a page uses its own.
    pub site: String,
    /// The address of a relay, such as wss://relay.example.org, through which players can host over the internet. With none, they host only on their own network.
    pub relay: String,
    /// How long a continued run counts down before it moves, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub count_in_seconds: f32,
    /// How far the game-over card's second try goes back, in seconds.
    #[reflect(min_value = 1.0, max_value = 600.0, step = 1.0)]
    pub rewind_seconds: f32,
    /// Over a network, how long the others wait for a player to choose a card before the first is taken for them, in seconds. With 0, they wait for 15.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 1.0)]
    pub card_patience_seconds: f32,
    /// A ghost's colour; alpha is how solid it is.
    pub ghost_color: Color,
    /// How each of several players is marked.
    pub players: SeatLooks,
    /// The words for who is in a seat, and for their keys.
    pub seats: SeatTexts,
    /// The words for playing over a network, and for all that can go wrong with it.
    pub lobby: LobbyTexts,
    /// The Sound of the menus' buttons.
    pub click: Link<Sound>,
    /// The messages that show over the screen for a while.
    pub notice: NoticeTexts,
    /// The words for what a run is for, and for how a race or a daily run went.
    pub results: ResultTexts,
    /// What controls, keys and pad buttons are called.
    pub names: ControlNames,
    /// A HUD's {audio} before sound starts.
    pub audio_off: String,
    /// A HUD's {audio} while sound plays.
    pub audio_on: String,
    /// A HUD's {audio} while sound is muted.
    pub audio_muted: String,
}

impl Launcher {
    /// What a HUD's {audio} says.
    pub(crate) fn audio(&self, status: AudioStatus) -> &str {
        match status {
            AudioStatus::Off => &self.audio_off,
            AudioStatus::On => &self.audio_on,
            AudioStatus::Muted => &self.audio_muted,
        }
    }
}

impl ScriptTrait for Launcher {}

/// None of the texts in a group may be blank.
fn require_words(group: &str, texts: &dyn Reflect, validator: &mut Validator) {
    tuning::each_leaf(validator.registry, texts, &mut |leaf| {
        let text = leaf.value.as_any_raw().downcast_ref::<String>();
        let is_blank = text.is_some_and(|text| text.trim().is_empty());
        validator.require(
            !is_blank,
            &format!("{group}_{}", leaf.name),
            "the player needs some words here",
        );
    });
}

impl Validate for Launcher {
    fn validate(&self, validator: &mut Validator) {
        validator.require(
            !self.title.trim().is_empty(),
            "title",
            "the window and the page need a name",
        );
        validator.require(
            self.relay.trim().is_empty() || net::relay_address(&self.relay).is_some(),
            "relay",
            "it must begin with wss:// or ws://, as in wss://relay.example.org; correct it, or leave it empty",
        );
        require_words("notice", &self.notice, validator);
        require_words("lobby", &self.lobby, validator);
        for (index, name) in self.names.controls.iter().enumerate() {
            let mut bindings = validator
                .registry
                .all::<GameDefinition>()
                .flat_map(|game| game.bindings);
            let is_known =
                bindings.any(|binding| binding.name.eq_ignore_ascii_case(name.id.trim()));
            validator.require(
                is_known,
                &format!("names_controls[{index}].id"),
                "no game has this control",
            );
        }
    }
}
