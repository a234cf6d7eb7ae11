//! Reads the text of a track's notes, such as `C4 - E4+G4 .*2`.
//!
//! Spaces, commas and `|` part the words. Each word is one step: a note, a chord of notes joined by
//! `+`, a `-` that holds what is sounding, or a `.` that rests. A word that ends in `*3` counts three times.

use crate::prelude::*;

const MOST_STEPS: usize = 8192;
const HOLD: &str = "-";
const REST: &str = ".";
const SEMITONES_IN_AN_OCTAVE: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// In semitones. Middle C, which is C4, is 60.
    pub pitch: i32,
    /// The step on which it starts, counted from 0.
    pub start: usize,
    /// How many steps it is held for.
    pub steps: usize,
}

/// The notes of one track.
#[derive(Debug, Default)]
pub struct Phrase {
    pub notes: Vec<Note>,
    /// Its length, rests included.
    pub steps: usize,
}

impl std::str::FromStr for Phrase {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = text
            .split(|letter: char| letter.is_whitespace() || letter == '|' || letter == ',')
            .filter(|word| !word.is_empty());

        let mut phrase = Self::default();
        // The notes from this index on are the ones that a hold lengthens.
        let mut first_sounding = 0;
        for word in words {
            let (step, times) = word.split_once('*').unwrap_or((word, "1"));
            let Ok(times) = times.parse::<usize>() else {
                bail!("`{word}` needs a count after its `*`");
            };
            ensure!(
                times <= MOST_STEPS - phrase.steps,
                "a track has at most {MOST_STEPS} steps"
            );

            for _ in 0..times {
                match step {
                    HOLD => phrase.hold_from(first_sounding),
                    REST => first_sounding = phrase.notes.len(),
                    chord => {
                        first_sounding = phrase.notes.len();
                        phrase.strike(chord)?;
                    }
                }
                phrase.steps += 1;
            }
        }
        Ok(phrase)
    }
}

impl Phrase {
    fn hold_from(&mut self, first: usize) {
        for note in &mut self.notes[first..] {
            note.steps += 1;
        }
    }

    /// Starts each note of a chord on the next step. A single note is a chord of one.
    fn strike(&mut self, chord: &str) -> Result<()> {
        for name in chord.split('+') {
            let Some(pitch) = pitch(name) else {
                bail!("`{name}` is not a note like C4, F#3 or Bb2");
            };
            self.notes.push(Note {
                pitch,
                start: self.steps,
                steps: 1,
            });
        }
        Ok(())
    }
}

/// The pitch of a note with a name like `F#3`, in semitones.
fn pitch(name: &str) -> Option<i32> {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let (letter, accidental, octave) = match letters[..] {
        [letter, octave] => (letter, 0, octave),
        [letter, '#' | '♯', octave] => (letter, 1, octave),
        [letter, 'b' | '♭', octave] => (letter, -1, octave),
        _ => return None,
    };
    let above_c = match letter {
        'c' => 0,
        'd' => 2,
        'e' => 4,
        'f' => 5,
        'g' => 7,
        'a' => 9,
        'b' => 11,
        _ => return None,
    };

    // Pitch 0 is the C of octave −1.
    let octave = octave.to_digit(10)? as i32;
    Some(SEMITONES_IN_AN_OCTAVE * (octave + 1) + above_c + accidental)
}
