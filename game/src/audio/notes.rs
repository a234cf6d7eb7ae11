//! Reads a track's notes.

use crate::prelude::*;

const MOST_STEPS: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// In semitones; middle C, C4, is 60.
    pub pitch: i32,
    pub start: usize,
    pub steps: usize,
}

#[derive(Debug, Default)]
pub struct Phrase {
    pub notes: Vec<Note>,
    pub steps: usize,
}

impl std::str::FromStr for Phrase {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut phrase = Self::default();
        let mut first_sounding = 0;
        for word in text
            .split(|letter: char| letter.is_whitespace() || "|,".contains(letter))
            .filter(|word| !word.is_empty())
        {
            let (step, times) = word.split_once('*').unwrap_or((word, "1"));
            let times: usize = times
                .parse()
                .map_err(|_| anyhow!("`{word}` needs a count after its `*`"))?;
            ensure!(
                times <= MOST_STEPS - phrase.steps,
                "a track has at most {MOST_STEPS} steps"
            );
            for _ in 0..times {
                if step == "-" {
                    phrase.notes[first_sounding..]
                        .iter_mut()
                        .for_each(|note| note.steps += 1);
                } else {
                    first_sounding = phrase.notes.len();
                    for name in step.split('+').filter(|_| step != ".") {
                        let pitch = pitch(name).with_context(|| {
                            format!("`{name}` is not a note like C4, F#3 or Bb2")
                        })?;
                        phrase.notes.push(Note {
                            pitch,
                            start: phrase.steps,
                            steps: 1,
                        });
                    }
                }
                phrase.steps += 1;
            }
        }
        Ok(phrase)
    }
}

fn pitch(name: &str) -> Option<i32> {
    let (letter, shift, octave) = match name.to_lowercase().chars().collect::<Vec<_>>()[..] {
        [letter, octave] => (letter, 0, octave),
        [letter, '#' | '♯', octave] => (letter, 1, octave),
        [letter, 'b' | '♭', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = "c_d_ef_g_a_b".find(letter).filter(|_| letter != '_')?;
    Some(12 * (octave.to_digit(10)? as i32 + 1) + semitone as i32 + shift)
}
