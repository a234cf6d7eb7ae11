//! Keeps sound files from taking more memory than a player's device has.
//!
//! A sound is decoded whole, and then takes some twenty times the room of its file. So a level's total
//! is added up, and refused, before any is decoded.

use super::{
    files::{DataFiles, extension},
    guard::caught_now,
    import::{
        integrity::{self, SOUND_ENDINGS},
        sound::{self, Undecoded},
    },
};
use crate::engine::*;

/// A level has room for two sounds of the largest size.
const MOST_MINUTES: u64 = 2 * sound::MOST_MINUTES;
const MOST_SAMPLES: u64 = 2 * sound::MOST_SAMPLES;

/// Refuses these files if the sounds among them are too long in all.
pub fn check_total<'a>(
    paths: impl IntoIterator<Item = &'a String>,
    files: &DataFiles,
) -> Result<()> {
    let mut seconds = 0.0;
    let mut samples = 0;
    for path in paths {
        let Some(sound) = sound_in(path, files) else {
            continue;
        };
        seconds += sound.seconds();
        samples += sound.sample_count();
        ensure!(
            seconds <= (MOST_MINUTES * 60) as f64,
            "with {path}, its sound files last more than {MOST_MINUTES} minutes in all, which is the limit; shorten some"
        );
        ensure!(
            samples <= MOST_SAMPLES,
            "with {path}, its sound files have more than {MOST_SAMPLES} samples in all, which is the limit; save them at 48,000 Hz"
        );
    }
    Ok(())
}

/// `None` for a file that is no sound, or that importing refuses by itself.
fn sound_in(path: &str, files: &DataFiles) -> Option<Undecoded> {
    if !SOUND_ENDINGS.contains(&extension(path).as_str()) {
        return None;
    }
    let bytes = files.read_once(path).ok()?;
    // A browser cannot catch a decoder's panic, so no file reaches one unchecked.
    integrity::check(path, &bytes).ok()?;
    caught_now(|| Undecoded::of(bytes.into_owned())).ok()?.ok()
}
