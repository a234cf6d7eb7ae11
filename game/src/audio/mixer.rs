//! Decides what sounds when. The platform's `AudioOutput` does the sounding.

use web_time::Instant;

use super::{Sound, Synthesis};
use crate::prelude::*;

/// The share of a frame that goes on synthesis, so that a slow machine gets its music as soon as a
/// fast one does.
const SYNTHESIS_SHARE: f32 = 0.12;
const SYNTHESIS_SECONDS: [f32; 2] = [0.002, 0.008];
/// An effect does not start again sooner than this, however many events ask for it.
const SHORTEST_REPEAT: f32 = 0.045;

/// Sounds are numbered by the mixer. Each has two voices; a third play cuts off the oldest.
pub trait AudioOutput {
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

/// A sound's way to the output. No step along it takes long.
enum Preparation {
    Score(Sound),
    Rendering(Synthesis),
    Samples(Vec<f32>),
}

struct Slot {
    /// `None` for the menus' click.
    node: Option<Handle<Node>>,
    is_music: bool,
    /// `None` once the output has the samples.
    preparation: Option<Preparation>,
    /// An effect that was asked for before it was ready.
    is_owed: bool,
    since_played: f32,
}

pub struct Mixer {
    output: Box<dyn AudioOutput>,
    slots: Vec<Slot>,
    wanted_music: Option<usize>,
    playing_music: Option<usize>,
    has_failed: bool,
    frame_seconds: f32,
    levels: Option<([f32; 2], bool)>,
    pub is_muted: bool,
}

impl Mixer {
    pub fn new(output: Box<dyn AudioOutput>) -> Self {
        Self {
            output,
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
        if self.has_failed || self.output.is_open() {
            return Ok(());
        }
        self.output.open().inspect_err(|_| self.has_failed = true)
    }

    /// Whether a click or a key would start the sound.
    pub fn is_waiting(&self) -> bool {
        !self.has_failed && !self.output.is_open()
    }

    pub fn status(&self) -> AudioStatus {
        match (self.output.is_open(), self.is_muted) {
            (false, _) => AudioStatus::Off,
            (true, false) => AudioStatus::On,
            (true, true) => AudioStatus::Muted,
        }
    }

    /// Drops every sound, and takes up a scene's, with the click of its menus.
    pub fn load<'a>(
        &mut self,
        sounds: impl Iterator<Item = (Handle<Node>, &'a Sound)>,
        click: Option<&'a Sound>,
    ) {
        self.output.unload_all();
        (self.wanted_music, self.playing_music) = (None, None);
        let sounds = sounds.map(|(node, sound)| (Some(node), sound)).chain(click.map(|click| (None, click)));
        let slots = sounds.map(|(node, sound)| Slot {
            node,
            is_music: *sound.looped,
            preparation: Some(Preparation::Score(sound.clone())),
            is_owed: false,
            since_played: SHORTEST_REPEAT,
        });
        self.slots = slots.collect();
    }

    pub fn play(&mut self, effect: &Link<Sound>) {
        self.start(Some(effect.node()));
    }

    pub fn click(&mut self) {
        self.start(None);
    }

    fn start(&mut self, node: Option<Handle<Node>>) {
        let Some(index) = self.index(node).filter(|_| self.output.is_open()) else { return };
        let slot = &mut self.slots[index];
        if slot.since_played >= SHORTEST_REPEAT && !slot.is_music {
            (slot.since_played, slot.is_owed) = (0.0, slot.preparation.is_some());
            if !slot.is_owed {
                self.output.play(index);
            }
        }
    }

    /// Asking again for the music that is playing changes nothing.
    pub fn set_music(&mut self, music: Option<&Link<Sound>>) {
        self.wanted_music = music.and_then(|music| self.index(Some(music.node())));
    }

    pub fn stop_effects(&mut self) {
        for (index, slot) in self.slots.iter_mut().enumerate().filter(|(_, slot)| !slot.is_music) {
            slot.is_owed = false;
            self.output.stop(index);
        }
    }

    /// `volumes` are those of music and effects, from 0 to 1.
    pub fn set_levels(&mut self, volumes: [f32; 2], is_paused: bool) {
        let gains = volumes.map(|volume| if self.is_muted { 0.0 } else { volume * volume });
        if self.levels.replace((gains, is_paused)) != Some((gains, is_paused)) {
            self.output.set_gains(gains[0], gains[1]);
            self.output.set_paused(is_paused);
        }
    }

    pub fn update(&mut self, dt: f32) {
        self.frame_seconds = dt;
        self.slots.iter_mut().for_each(|slot| slot.since_played += dt);
        let ready = self
            .wanted_music
            .filter(|index| self.slots[*index].preparation.is_none() && self.output.is_open());
        if ready != self.playing_music {
            self.playing_music.inspect(|old| self.output.stop(*old));
            self.playing_music = ready.inspect(|new| self.output.play(*new));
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
        let waiting = self.slots.iter().enumerate().filter(|(_, slot)| slot.preparation.is_some());
        let next = waiting
            .min_by_key(|(index, slot)| (!slot.is_owed, slot.is_music, Some(*index) != self.wanted_music));
        next.map(|(index, _)| index)
    }

    fn work_on(&mut self, index: usize) {
        let slot = &mut self.slots[index];
        slot.preparation = slot.preparation.take().and_then(|preparation| match preparation {
            Preparation::Score(sound) => Some(Preparation::Rendering(Synthesis::new(&sound))),
            Preparation::Rendering(mut synthesis) => Some(if synthesis.step() {
                Preparation::Rendering(synthesis)
            } else {
                Preparation::Samples(synthesis.finish())
            }),
            Preparation::Samples(mut samples) => (!self.output.load(index, &mut samples, slot.is_music))
                .then_some(Preparation::Samples(samples)),
        });
        if slot.preparation.is_none() && std::mem::take(&mut slot.is_owed) {
            self.output.play(index);
        }
    }

    pub fn index(&self, node: Option<Handle<Node>>) -> Option<usize> {
        self.slots.iter().position(|slot| slot.node == node)
    }
}
