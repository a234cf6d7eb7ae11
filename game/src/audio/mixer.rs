//! Decides what sounds when. The platform's `Speakers` do the sounding.

use web_time::Instant;

use super::{Sound, Synthesis, sounds};
use crate::prelude::*;

/// The share of a frame that goes on synthesis, so that a slow machine gets its music as soon as a
/// fast one does.
const SYNTHESIS_SHARE: f32 = 0.12;
const SYNTHESIS_SECONDS: [f32; 2] = [0.002, 0.008];
/// An effect does not start again sooner than this, however many events ask for it.
const SHORTEST_REPEAT: f32 = 0.045;

/// Sounds are numbered by the mixer. Each has two voices; a third play cuts off the oldest.
pub trait Speakers {
    /// Called at each click or key until it works, since browsers allow sound only then.
    fn open(&mut self) -> Result<()>;
    fn is_open(&self) -> bool;
    /// Takes the samples, or the next piece of them, and says whether it now has them all.
    fn load(&mut self, sound: usize, samples: &mut Vec<f32>, is_music: bool) -> bool;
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

/// A sound's way to the speakers. No step along it takes long.
enum Making {
    Score(Sound),
    Rendering(Synthesis),
    Samples(Vec<f32>),
}

struct Slot {
    name: String,
    is_music: bool,
    /// `None` once the speakers have the samples.
    making: Option<Making>,
    /// An effect that was asked for before it was ready.
    is_owed: bool,
    since_played: f32,
}

pub struct Mixer {
    speakers: Box<dyn Speakers>,
    slots: Vec<Slot>,
    wanted_music: Option<usize>,
    playing_music: Option<usize>,
    has_failed: bool,
    frame_seconds: f32,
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
            frame_seconds: 0.0,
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
            making: Some(Making::Score(sound.clone())),
            is_owed: false,
            since_played: SHORTEST_REPEAT,
        });
        self.slots = slots.collect();
    }

    pub fn play(&mut self, effect: &str) {
        let Some(index) = self.index(effect).filter(|_| self.speakers.is_open()) else { return };
        let slot = &mut self.slots[index];
        if slot.since_played >= SHORTEST_REPEAT && !slot.is_music {
            (slot.since_played, slot.is_owed) = (0.0, slot.making.is_some());
            if !slot.is_owed {
                self.speakers.play(index);
            }
        }
    }

    /// Asking again for the music that is playing changes nothing.
    pub fn set_music(&mut self, name: Option<&str>) {
        self.wanted_music = name.and_then(|name| self.index(name));
    }

    pub fn stop_effects(&mut self) {
        for (index, slot) in self.slots.iter_mut().enumerate().filter(|(_, slot)| !slot.is_music) {
            slot.is_owed = false;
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
        self.frame_seconds = dt;
        self.slots.iter_mut().for_each(|slot| slot.since_played += dt);
        let ready =
            self.wanted_music.filter(|index| self.slots[*index].making.is_none() && self.speakers.is_open());
        if ready != self.playing_music {
            self.playing_music.inspect(|old| self.speakers.stop(*old));
            self.playing_music = ready.inspect(|new| self.speakers.play(*new));
        }
    }

    /// Call once a frame is on its way to the screen, so that the picture never waits for it.
    pub fn synthesise(&mut self) {
        let (started, [least, most]) = (Instant::now(), SYNTHESIS_SECONDS);
        let budget = (self.frame_seconds * SYNTHESIS_SHARE).clamp(least, most);
        while let Some(index) = self.next_to_render().filter(|_| started.elapsed().as_secs_f32() < budget) {
            self.work_on(index);
        }
    }

    pub fn is_rendering(&self) -> bool {
        self.next_to_render().is_some()
    }

    fn next_to_render(&self) -> Option<usize> {
        let waiting = self.slots.iter().enumerate().filter(|(_, slot)| slot.making.is_some());
        let next = waiting
            .min_by_key(|(index, slot)| (!slot.is_owed, slot.is_music, Some(*index) != self.wanted_music));
        next.map(|(index, _)| index)
    }

    fn work_on(&mut self, index: usize) {
        let slot = &mut self.slots[index];
        slot.making = slot.making.take().and_then(|making| match making {
            Making::Score(sound) => Some(Making::Rendering(Synthesis::new(&sound))),
            Making::Rendering(mut synthesis) => Some(if synthesis.step() {
                Making::Rendering(synthesis)
            } else {
                Making::Samples(synthesis.finish())
            }),
            Making::Samples(mut samples) => {
                (!self.speakers.load(index, &mut samples, slot.is_music)).then_some(Making::Samples(samples))
            }
        });
        if slot.making.is_none() && std::mem::take(&mut slot.is_owed) {
            self.speakers.play(index);
        }
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.name.eq_ignore_ascii_case(name))
    }
}
