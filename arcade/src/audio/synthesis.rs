//! Renders a sound's notes to samples, in steps that no frame waits for.
//!
//! Music repeats a few notes many times, so each distinct note is rendered once, and added in at every
//! place where it or its echo sounds. The work has four stages: make silence, add the notes, find the
//! loudest sample, and turn the whole down if that is over the ceiling.

use std::collections::BTreeMap;

use super::{CEILING, SAMPLE_RATE, Sound, notes::Phrase, sound::Track, tone::Tone};

/// The most and the fewest frames of a note that one step renders.
const LONGEST_PIECE: usize = 4096;
const SHORTEST_PIECE: usize = 64;
/// How many frames one step clears, adds to, searches or scales.
const FRAMES_IN_A_STEP: usize = 16 * LONGEST_PIECE;
/// Echoes quieter than this are left out.
const FAINTEST_ECHO: f32 = 0.04;
const CENTS_IN_A_SEMITONE: f32 = 100.0;

/// The left sample and the right.
type Frame = [f32; 2];
const SILENCE: Frame = [0.0; 2];

/// One place in the sound where a note is heard.
struct Occurrence {
    first_frame: usize,
    left_gain: f32,
    right_gain: f32,
}

/// A track's notes of one pitch and length, which all have the same samples.
struct DistinctNote {
    left: Tone,
    /// `None` when both ears hear the same.
    right: Option<Tone>,
    frames_rendered: usize,
    occurrences: Vec<Occurrence>,
}

impl DistinctNote {
    fn new(track: &Track, pitch: i32, held_seconds: f32, occurrences: Vec<Occurrence>) -> Self {
        let detuned = |cents: f32| {
            let pitch = pitch as f32 + cents / CENTS_IN_A_SEMITONE;
            Tone::new(track, pitch, held_seconds)
        };
        Self {
            left: detuned(-track.detune / 2.0),
            right: (track.detune > 0.0).then(|| detuned(track.detune / 2.0)),
            frames_rendered: 0,
            occurrences,
        }
    }

    fn next_frame(&mut self) -> Option<Frame> {
        let left = self.left.next()?;
        let right = self.right.as_mut().and_then(Tone::next);
        Some([left, right.unwrap_or(left)])
    }
}

/// A sound that is being rendered.
pub struct Synthesis {
    notes_left: Vec<DistinctNote>,
    frames: Vec<Frame>,
    /// The frames of the written notes. An effect grows past this as its last notes die away.
    written_frames: usize,
    /// What rings on past the end of a loop is added to its start, so that it has no seam.
    is_loop: bool,
    /// The loudest sample among the frames searched so far.
    peak: f32,
    frames_searched: usize,
    frames_scaled: usize,
}

impl Synthesis {
    /// Plans the work. A track whose notes cannot be read is silent here, and `check` reports it.
    pub fn new(sound: &Sound) -> Self {
        let mut parts = Vec::new();
        let mut seconds = 0.0_f64;
        for track in sound.tracks.iter() {
            let phrase: Phrase = track.notes.parse().unwrap_or_default();
            if phrase.steps > 0 {
                seconds = seconds.max(phrase.steps as f64 * sound.step_seconds(track));
                parts.push((track, phrase));
            }
        }

        let mut notes_left = Vec::new();
        for (track, phrase) in &parts {
            notes_left.extend(distinct_notes(sound, track, phrase, seconds));
        }

        let written_frames = frame_at(seconds).max(1);
        Self {
            notes_left,
            frames: Vec::with_capacity(written_frames),
            written_frames,
            is_loop: *sound.looped,
            peak: 0.0,
            frames_searched: 0,
            frames_scaled: 0,
        }
    }

    /// Does a little more of the first stage that is unfinished, and says whether there was one.
    pub fn step(&mut self) -> bool {
        self.make_silence() || self.add_notes() || self.find_peak() || self.keep_under_ceiling()
    }

    /// Does all that is left, and returns the samples, left and right in turn.
    pub fn finish(mut self) -> Vec<f32> {
        while self.step() {}
        self.frames.into_flattened()
    }

    fn make_silence(&mut self) -> bool {
        let missing = self.written_frames.saturating_sub(self.frames.len());
        let length = self.frames.len() + missing.min(FRAMES_IN_A_STEP);
        self.frames.resize(length, SILENCE);
        missing > 0
    }

    fn add_notes(&mut self) -> bool {
        let Some(note) = self.notes_left.last_mut() else {
            return false;
        };

        // A note that sounds in many places is rendered in shorter pieces, so that each step costs the same.
        let share = FRAMES_IN_A_STEP / note.occurrences.len().max(1);
        let wanted = share.clamp(SHORTEST_PIECE, LONGEST_PIECE);
        let piece: Vec<Frame> = std::iter::from_fn(|| note.next_frame())
            .take(wanted)
            .collect();

        for occurrence in &note.occurrences {
            let start = occurrence.first_frame + note.frames_rendered;
            let end = start + piece.len();
            if !self.is_loop && end > self.frames.len() {
                self.frames.resize(end, SILENCE);
            }
            add_wrapping(&mut self.frames, start, &piece, occurrence);
        }

        note.frames_rendered += piece.len();
        if piece.len() < wanted {
            self.notes_left.pop();
        }
        true
    }

    fn find_peak(&mut self) -> bool {
        let start = self.frames_searched;
        let end = self.frames.len().min(start + FRAMES_IN_A_STEP);
        let samples = self.frames[start..end].as_flattened().iter();
        self.peak = samples.fold(self.peak, |peak, sample| peak.max(sample.abs()));
        self.frames_searched = end;
        start < end
    }

    fn keep_under_ceiling(&mut self) -> bool {
        let start = self.frames_scaled;
        let end = self.frames.len().min(start + FRAMES_IN_A_STEP);
        let gain = (CEILING / self.peak).min(1.0);
        for sample in self.frames[start..end].as_flattened_mut() {
            *sample *= gain;
        }
        self.frames_scaled = end;
        start < end
    }
}

fn frame_at(seconds: f64) -> usize {
    (seconds * f64::from(SAMPLE_RATE)).round() as usize
}

/// Gathers a track's notes by pitch and length. In music, the phrase repeats until `sound_seconds` are full.
fn distinct_notes(
    sound: &Sound,
    track: &Track,
    phrase: &Phrase,
    sound_seconds: f64,
) -> Vec<DistinctNote> {
    let step_seconds = sound.step_seconds(track);
    let steps_to_fill = if *sound.looped {
        (sound_seconds / step_seconds).round() as usize
    } else {
        phrase.steps
    };

    let mut by_pitch_and_steps: BTreeMap<(i32, usize), Vec<Occurrence>> = BTreeMap::new();
    for phrase_start in (0..steps_to_fill).step_by(phrase.steps) {
        for note in &phrase.notes {
            let occurrences = by_pitch_and_steps
                .entry((note.pitch, note.steps))
                .or_default();
            let start = phrase_start + note.start;
            if start < steps_to_fill {
                add_with_echoes(occurrences, sound, track, start as f64 * step_seconds);
            }
        }
    }

    let mut notes = Vec::new();
    for ((pitch, steps), occurrences) in by_pitch_and_steps {
        let held_seconds = (steps as f64 * step_seconds) as f32;
        notes.push(DistinctNote::new(track, pitch, held_seconds, occurrences));
    }
    notes
}

/// Adds the occurrence of a note that starts at `seconds`, and one for each of its echoes.
fn add_with_echoes(occurrences: &mut Vec<Occurrence>, sound: &Sound, track: &Track, seconds: f64) {
    let echo_seconds = f64::from(track.echo_beats * 60.0 / *sound.tempo);
    let mut echoes = 0;
    let mut level = 1.0;
    let mut pan = track.pan;

    while level >= FAINTEST_ECHO {
        // The square root keeps the two ears' power together the same at every pan.
        let gain = |share: f32| share.sqrt() * level * track.volume * *sound.volume;
        occurrences.push(Occurrence {
            first_frame: frame_at(seconds + f64::from(echoes) * echo_seconds),
            left_gain: gain(1.0 - pan),
            right_gain: gain(1.0 + pan),
        });

        echoes += 1;
        level *= track.echo;
        // Echoes bounce from side to side.
        pan = -pan;
    }
}

/// Adds `piece` to `frames` from `start` on. What runs past the end goes on from the beginning.
fn add_wrapping(frames: &mut [Frame], start: usize, piece: &[Frame], occurrence: &Occurrence) {
    let mut at = start % frames.len();
    let mut rest = piece;
    while !rest.is_empty() {
        let room = frames.len() - at;
        let (fitting, overflow) = rest.split_at(rest.len().min(room));
        for ([left, right], [new_left, new_right]) in frames[at..].iter_mut().zip(fitting) {
            *left += new_left * occurrence.left_gain;
            *right += new_right * occurrence.right_gain;
        }
        at = 0;
        rest = overflow;
    }
}
