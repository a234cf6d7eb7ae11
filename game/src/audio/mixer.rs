//! Decides what sounds when. The platform's `Speakers` do the sounding.

use std::time::Duration;

use web_time::Instant;

use super::{Synthesis, sounds};
use crate::prelude::*;

/// How long each frame may spend on synthesis.
const SYNTHESIS_BUDGET: Duration = Duration::from_millis(2);
/// An effect does not start again sooner than this, however many events ask for it.
const SHORTEST_REPEAT: f32 = 0.045;

/// Sounds are numbered by the mixer. Each has two voices; a third play cuts off the oldest.
pub trait Speakers {
    /// Called at each click or key until it works, since browsers allow sound only then.
    fn open(&mut self) -> Result<()>;
    fn is_open(&self) -> bool;
    fn load(&mut self, sound: usize, samples: Vec<f32>, is_music: bool);
    fn play(&mut self, sound: usize);
    fn stop(&mut self, sound: usize);
    fn unload_all(&mut self);
    fn set_gains(&mut self, music: f32, effects: f32);
    fn set_paused(&mut self, is_paused: bool);
}

#[derive(Clone, Copy, Debug, PartialEq, strum_macros::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum AudioStatus {
    Off,
    On,
    Muted,
}

struct Slot {
    name: String,
    is_music: bool,
    /// `None` once the speakers have the samples.
    synthesis: Option<Synthesis>,
    since_played: f32,
}

pub struct Mixer {
    speakers: Box<dyn Speakers>,
    slots: Vec<Slot>,
    wanted_music: Option<usize>,
    playing_music: Option<usize>,
    has_failed: bool,
    levels: Option<([f32; 2], bool)>,
    pub is_muted: bool,
}

impl Mixer {
    pub fn new(speakers: Box<dyn Speakers>) -> Self {
        Self {
            speakers,
            slots: Vec::new(),
            wanted_music: None,
            playing_music: None,
            has_failed: false,
            levels: None,
            is_muted: false,
        }
    }

    /// Fails at most once.
    pub fn wake(&mut self) -> Result<()> {
        if self.has_failed || self.speakers.is_open() {
            return Ok(());
        }
        self.speakers.open().inspect_err(|_| self.has_failed = true)
    }

    /// Whether a click or a key would start the sound.
    pub fn is_waiting(&self) -> bool {
        !self.has_failed && !self.speakers.is_open()
    }

    pub fn status(&self) -> AudioStatus {
        match (self.speakers.is_open(), self.is_muted) {
            (false, _) => AudioStatus::Off,
            (true, false) => AudioStatus::On,
            (true, true) => AudioStatus::Muted,
        }
    }

    /// Drops every sound, and takes up those of these scenes. Of two with one name, the first plays.
    pub fn load(&mut self, scenes: &[&Scene]) {
        self.speakers.unload_all();
        (self.wanted_music, self.playing_music) = (None, None);
        let slots = scenes.iter().flat_map(|scene| sounds(&scene.graph)).map(|(name, sound)| Slot {
            name: name.into(),
            is_music: *sound.looped,
            synthesis: Some(Synthesis::new(sound)),
            since_played: SHORTEST_REPEAT,
        });
        self.slots = slots.collect();
    }

    pub fn play(&mut self, effect: &str) {
        let Some(index) = self.index(effect).filter(|_| self.speakers.is_open()) else { return };
        if self.slots[index].since_played >= SHORTEST_REPEAT && !self.slots[index].is_music {
            self.slots[index].since_played = 0.0;
            self.hand_over(index);
            self.speakers.play(index);
        }
    }

    /// Asking again for the music that is playing changes nothing.
    pub fn set_music(&mut self, name: Option<&str>) {
        self.wanted_music = name.and_then(|name| self.index(name));
    }

    pub fn stop_effects(&mut self) {
        for index in (0..self.slots.len()).filter(|index| !self.slots[*index].is_music) {
            self.speakers.stop(index);
        }
    }

    /// `volumes` are those of music and effects, from 0 to 1.
    pub fn set_levels(&mut self, volumes: [f32; 2], is_paused: bool) {
        let gains = volumes.map(|volume| if self.is_muted { 0.0 } else { volume * volume });
        if self.levels.replace((gains, is_paused)) != Some((gains, is_paused)) {
            self.speakers.set_gains(gains[0], gains[1]);
            self.speakers.set_paused(is_paused);
        }
    }

    pub fn update(&mut self, dt: f32) {
        self.slots.iter_mut().for_each(|slot| slot.since_played += dt);
        let started = Instant::now();
        while let Some(index) = self.next_to_render().filter(|_| started.elapsed() < SYNTHESIS_BUDGET) {
            if !self.slots[index].synthesis.as_mut().is_some_and(Synthesis::step) {
                self.hand_over(index);
            }
        }
        let ready = self
            .wanted_music
            .filter(|index| self.slots[*index].synthesis.is_none() && self.speakers.is_open());
        if ready != self.playing_music {
            self.playing_music.inspect(|old| self.speakers.stop(*old));
            self.playing_music = ready.inspect(|new| self.speakers.play(*new));
        }
    }

    pub fn is_rendering(&self) -> bool {
        self.next_to_render().is_some()
    }

    fn next_to_render(&self) -> Option<usize> {
        let waiting = (0..self.slots.len()).filter(|index| self.slots[*index].synthesis.is_some());
        waiting.min_by_key(|index| (self.slots[*index].is_music, Some(*index) != self.wanted_music))
    }

    fn hand_over(&mut self, index: usize) {
        let slot = &mut self.slots[index];
        if let Some(synthesis) = slot.synthesis.take() {
            self.speakers.load(index, synthesis.finish(), slot.is_music);
        }
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.name.eq_ignore_ascii_case(name))
    }
}
