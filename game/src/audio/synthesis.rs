//! Renders a sound in small steps, so that no frame waits for it.

use std::collections::BTreeMap;

use super::{CEILING, SAMPLE_RATE, Sound, notes::Phrase, voice::Voice};

/// Samples to render in one step.
const STEP: usize = 4096;
/// Frames to clear, search or scale in one step.
const SWEEP: usize = 16 * STEP;
/// Echoes quieter than this are left out.
const FAINTEST_ECHO: f32 = 0.04;

/// One distinct note. It is rendered once, and copied to every place where it sounds.
struct Job {
    left: Voice,
    /// `None` when both ears hear the same.
    right: Option<Voice>,
    rendered: usize,
    /// The first frame and each ear's gain.
    places: Vec<(usize, [f32; 2])>,
}

pub struct Synthesis {
    jobs: Vec<Job>,
    frames: Vec<[f32; 2]>,
    /// The frames of the notes themselves, without an effect's tail.
    length: usize,
    /// A loop's tails wrap round to its start, so it has no seam.
    is_loop: bool,
    /// The loudest sample among the frames searched so far.
    peak: f32,
    searched: usize,
    scaled: usize,
}

fn frame_at(seconds: f64) -> usize {
    (seconds * f64::from(SAMPLE_RATE)).round() as usize
}

impl Synthesis {
    pub fn new(sound: &Sound) -> Self {
        let phrases: Vec<Phrase> = sound
            .tracks
            .iter()
            .map(|track| track.notes.parse().unwrap_or_default())
            .collect();
        let parts = || {
            sound
                .tracks
                .iter()
                .zip(&phrases)
                .filter(|(_, phrase)| phrase.steps > 0)
        };
        let seconds = parts()
            .map(|(track, phrase)| phrase.steps as f64 * sound.step_seconds(track))
            .fold(0.0, f64::max);
        let mut jobs = Vec::new();
        for (track, phrase) in parts() {
            let step = sound.step_seconds(track);
            let steps = if *sound.looped {
                (seconds / step).round() as usize
            } else {
                phrase.steps
            };
            let mut places: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for (offset, note) in (0..steps)
                .step_by(phrase.steps)
                .flat_map(|offset| phrase.notes.iter().map(move |note| (offset, note)))
            {
                let levels = std::iter::successors(Some(1.0), |level| Some(level * track.echo));
                let echoes = levels
                    .take_while(|level| *level >= FAINTEST_ECHO && offset + note.start < steps)
                    .zip(0..);
                places
                    .entry((note.pitch, note.steps))
                    .or_default()
                    .extend(echoes.map(|(level, echo)| {
                        let delay =
                            f64::from(echo) * f64::from(track.echo_beats * 60.0 / *sound.tempo);
                        // Echoes bounce from side to side.
                        let pan = if echo % 2 == 0 { track.pan } else { -track.pan };
                        let gains = [1.0 - pan, 1.0 + pan]
                            .map(|side| side.sqrt() * level * track.volume * *sound.volume);
                        (frame_at((offset + note.start) as f64 * step + delay), gains)
                    }));
            }
            jobs.extend(places.into_iter().map(|((pitch, steps), places)| {
                let voice = |cents: f32| {
                    Voice::new(
                        track,
                        pitch as f32 + cents / 100.0,
                        (steps as f64 * step) as f32,
                    )
                };
                let right = (track.detune > 0.0).then(|| voice(track.detune / 2.0));
                Job {
                    left: voice(-track.detune / 2.0),
                    right,
                    rendered: 0,
                    places,
                }
            }));
        }
        let length = frame_at(seconds).max(1);
        Self {
            jobs,
            frames: Vec::with_capacity(length),
            length,
            is_loop: *sound.looped,
            peak: 0.0,
            searched: 0,
            scaled: 0,
        }
    }

    /// Does a little more, and says whether there was anything left to do.
    pub fn step(&mut self) -> bool {
        self.clear() || self.render() || self.find_peak() || self.keep_under_ceiling()
    }

    fn clear(&mut self) -> bool {
        let missing = self.length.saturating_sub(self.frames.len());
        self.frames
            .resize(self.frames.len() + missing.min(SWEEP), [0.0; 2]);
        missing > 0
    }

    fn render(&mut self) -> bool {
        let Some(job) = self.jobs.last_mut() else {
            return false;
        };
        // A note that sounds in many places is copied in shorter pieces.
        let length = (SWEEP / job.places.len().max(1)).clamp(64, STEP);
        let both = |left| {
            [
                left,
                job.right.as_mut().and_then(Iterator::next).unwrap_or(left),
            ]
        };
        let piece: Vec<[f32; 2]> = job.left.by_ref().take(length).map(both).collect();
        for (first, gains) in &job.places {
            let (mut at, mut rest) = (first + job.rendered, &piece[..]);
            if !self.is_loop {
                self.frames
                    .resize(self.frames.len().max(at + rest.len()), [0.0; 2]);
            }
            while !rest.is_empty() {
                at %= self.frames.len();
                let (now, wrapped) = rest.split_at(rest.len().min(self.frames.len() - at));
                for (frame, sample) in self.frames[at..].iter_mut().zip(now) {
                    *frame = [
                        frame[0] + sample[0] * gains[0],
                        frame[1] + sample[1] * gains[1],
                    ];
                }
                (at, rest) = (0, wrapped);
            }
        }
        job.rendered += piece.len();
        if piece.len() < length {
            self.jobs.pop();
        }
        true
    }

    fn find_peak(&mut self) -> bool {
        let piece = &self.frames[self.searched..self.frames.len().min(self.searched + SWEEP)];
        self.peak = piece
            .as_flattened()
            .iter()
            .fold(self.peak, |peak, sample| peak.max(sample.abs()));
        self.searched += piece.len();
        !piece.is_empty()
    }

    fn keep_under_ceiling(&mut self) -> bool {
        let (end, gain) = (
            self.frames.len().min(self.scaled + SWEEP),
            (CEILING / self.peak).min(1.0),
        );
        self.frames[self.scaled..end]
            .as_flattened_mut()
            .iter_mut()
            .for_each(|sample| *sample *= gain);
        std::mem::replace(&mut self.scaled, end) < end
    }

    /// The samples, left and right in turn.
    pub fn finish(mut self) -> Vec<f32> {
        while self.step() {}
        self.frames.into_flattened()
    }
}
