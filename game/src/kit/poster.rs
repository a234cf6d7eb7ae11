//! How a game presents itself to the arcade: its card in the launcher, and its menus' timing.

use crate::{audio::Sound, prelude::*};

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "669bdd05-415d-403a-9adf-2a9c06bce06b")]
#[visit(optional)]
pub struct Poster {
    /// The game's name in the launcher.
    pub title: Tunable<String>,
    /// One line that says what the game is.
    pub blurb: Tunable<String>,
    /// The controls in a few words. Blanks such as {move} follow the player's bindings.
    pub controls: Tunable<String>,
    /// The best result, with the blanks {score}, {wave} and {time}.
    pub best: Tunable<String>,
    /// The picture on the launcher's card.
    pub picture: Tunable<Option<TextureResource>>,
    /// The colour of the title on the card.
    pub accent: Tunable<Color>,
    /// A card that appears in play takes no choice until the keys have rested this long, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub input_guard: Tunable<f32>,
    /// The pause card leads back to the last replaced run. One that is a few seconds old counts only from this wave on.
    #[reflect(min_value = 1.0)]
    pub undo_from_wave: Tunable<u32>,
    /// The Sound of this game's buttons. With none, they click like the launcher's.
    #[reflect(tag = "optional")]
    pub click: Link<Sound>,
}

impl ScriptTrait for Poster {}
