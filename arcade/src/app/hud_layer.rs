//! A screen of the arcade's own that lies over any game's HUD, and is there only while it has something to say.

use std::any::Any;

use crate::kit::prelude::*;

pub struct HudLayer<Links> {
    pub screen: Screen,
    pub(super) links: Links,
    /// Whether the screen is to be drawn at all.
    pub is_shown: bool,
}

impl<Links: Any + Clone + Default> HudLayer<Links> {
    pub fn load(library: &Library, file: &str) -> Result<Self> {
        let screen = Screen::load(library, file)?;
        Ok(Self {
            links: screen.links(),
            screen,
            is_shown: false,
        })
    }
}
