//! All that the menus know of a pack that the player has kept.
//!
//! The arcade writes it once the pack has passed its checks, from a few short lines of the level's
//! Poster. The menus read nothing else, so no pack can hold up a start, or stop one.

use crate::{
    assets::pack::{Manifest, one_line},
    kit::Poster,
    prelude::*,
    saves::json::Format,
};

const FORMAT: Format = Format {
    version: 1,
    most_mebibytes: 1,
};
/// The most letters of a sentence and of a few words. Longer ones would crowd the other cards out.
const LONGEST_SENTENCE: usize = 140;
const LONGEST_WORDS: usize = 60;
const MOST_PRACTICE_WAVES: usize = 50;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PackCard {
    pub manifest: Manifest,
    /// Its place among the player's packs. The one that was added last has the highest.
    pub order: u64,
    pub practice_waves: Vec<u32>,
    // These are the Poster's fields.
    blurb: String,
    controls: String,
    aim: String,
    best: String,
    score_words: String,
    wave_words: String,
    time_words: String,
    accent: [u8; 3],
}

impl PackCard {
    pub fn new(manifest: Manifest, poster: &Poster, mut practice_waves: Vec<u32>) -> Self {
        practice_waves.truncate(MOST_PRACTICE_WAVES);
        let Color { r, g, b, .. } = *poster.accent;
        Self {
            manifest,
            order: 0,
            practice_waves,
            blurb: one_line(&poster.blurb, LONGEST_SENTENCE),
            controls: one_line(&poster.controls, LONGEST_SENTENCE),
            aim: (*poster.aim).as_ref().into(),
            best: one_line(&poster.best, LONGEST_WORDS),
            score_words: one_line(&poster.score_words, LONGEST_WORDS),
            wave_words: one_line(&poster.wave_words, LONGEST_WORDS),
            time_words: one_line(&poster.time_words, LONGEST_WORDS),
            accent: [r, g, b],
        }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let card: Self = FORMAT.decode(bytes)?;
        card.manifest.check()?;
        Ok(card)
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        FORMAT.encode(self)
    }

    /// A Poster with these words, and no picture.
    pub fn poster(&self) -> Poster {
        let [red, green, blue] = self.accent;
        Poster {
            title: self.manifest.title.clone().into(),
            author: self.manifest.author.clone().into(),
            blurb: self.blurb.clone().into(),
            controls: self.controls.clone().into(),
            aim: Tunable::new_modified(self.aim.parse().unwrap_or_default()),
            best: self.best.clone().into(),
            score_words: self.score_words.clone().into(),
            wave_words: self.wave_words.clone().into(),
            time_words: self.time_words.clone().into(),
            accent: Color::opaque(red, green, blue).into(),
            ..Poster::default()
        }
    }
}
