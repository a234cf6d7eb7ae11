//! Decides what sounds when. The `Voices` behind the host's `AudioOutput` do the sounding.

use fyrox::scene::sound::Sound as SoundNode;
use web_time::Instant;

use super::{AudioOutput, Cue, Placing, Sound, Synthesis, Usage, placing, recording::Recording};
use crate::prelude::*;

/// The share of a frame that goes on synthesis, so that a slow machine gets its music as soon as a
/// fast one does.
const SYNTHESIS_SHARE: f32 = 0.12;
const SYNTHESIS_SECONDS: [f32; 2] = [0.002, 0.008];
/// An effect does not start again sooner than this, however many events ask for it.
const SHORTEST_REPEAT: f32 = 0.045;
/// Samples go to the output this many at a time, so that neither a frame nor the sound waits long.
const PIECE: usize = 1 << 15;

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
    Reading(Recording),
    /// With how many of them the output has.
    Samples(Vec<f32>, usize),
}

struct Slot {
    /// `None` for the menus' click.
    node: Option<Handle<Node>>,
    usage: Usage,
    /// `None` once the output has the samples.
    preparation: Option<Preparation>,
    /// An effect that was asked for before it was ready.
    is_owed: bool,
    since_played: f32,
}

impl Slot {
    fn new(node: Option<Handle<Node>>, usage: Usage, preparation: Preparation) -> Self {
        Self {
            node,
            usage,
            preparation: Some(preparation),
            is_owed: false,
            since_played: SHORTEST_REPEAT,
        }
    }
}

pub struct Mixer {
    output: Box<dyn AudioOutput>,
    slots: Vec<Slot>,
    /// The slots of the engine's Sound nodes, each with its placing while it plays.
    placed: Vec<(usize, Option<Placing>)>,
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
            placed: Vec::new(),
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
    pub fn load(&mut self, scene: Option<&Graph>, click: Option<&Sound>) {
        self.output.send(Cue::UnloadAll);
        (self.wanted_music, self.playing_music, self.placed) = Default::default();
        let sounds = scene
            .into_iter()
            .flat_map(super::sounds)
            .map(|(node, sound)| (Some(node), sound));
        let slots = sounds
            .chain(click.map(|click| (None, click)))
            .map(|(node, sound)| {
                let reading = sound
                    .file
                    .as_ref()
                    .map(|file| Preparation::Reading(Recording::new(file.clone(), *sound.volume)));
                Slot::new(
                    node,
                    sound.usage(),
                    reading.unwrap_or_else(|| Preparation::Score(sound.clone())),
                )
            });
        self.slots = slots.collect();
        for (node, content) in scene.into_iter().flat_map(Graph::pair_iter) {
            if let Some((sound, file)) = content
                .cast::<SoundNode>()
                .and_then(|sound| Some((sound, sound.buffer()?)))
            {
                self.placed.push((self.slots.len(), None));
                self.slots.push(Slot::new(
                    Some(node),
                    placing::usage(sound),
                    Preparation::Reading(Recording::new(file, 1.0)),
                ));
            }
        }
    }

    /// Starts, moves and stops the scene's Sound nodes. One starts anew each time that it is switched on.
    pub fn follow(&mut self, graph: &Graph) {
        if self.placed.is_empty() || !self.output.is_open() {
            return;
        }
        let ears = placing::ears(graph);
        for (index, before) in &mut self.placed {
            let Slot {
                node: Some(node),
                preparation: None,
                usage,
                ..
            } = self.slots[*index]
            else {
                continue;
            };
            let now = placing::of(graph, node, &ears);
            now.filter(|_| now != *before)
                .inspect(|now| self.output.send(Cue::Place(*index, *now)));
            match (std::mem::replace(before, now), now) {
                (None, Some(_)) => self.output.send(Cue::Play(*index)),
                (Some(_), None) if usage.is_looped => self.output.send(Cue::Stop(*index)),
                _ => {}
            }
        }
    }

    pub fn play(&mut self, effect: &Link<Sound>) {
        self.start(Some(effect.node()));
    }

    pub fn click(&mut self) {
        self.start(None);
    }

    fn start(&mut self, node: Option<Handle<Node>>) {
        let Some(index) = self.index(node).filter(|_| self.output.is_open()) else {
            return;
        };
        let slot = &mut self.slots[index];
        if slot.since_played >= SHORTEST_REPEAT && !slot.usage.is_music {
            (slot.since_played, slot.is_owed) = (0.0, slot.preparation.is_some());
            if !slot.is_owed {
                self.output.send(Cue::Play(index));
            }
        }
    }

    /// Asking again for the music that is playing changes nothing.
    pub fn set_music(&mut self, music: Option<&Link<Sound>>) {
        self.wanted_music = music.and_then(|music| self.index(Some(music.node())));
    }

    pub fn stop_effects(&mut self) {
        for (index, placing) in &mut self.placed {
            placing
                .take()
                .inspect(|_| self.output.send(Cue::Stop(*index)));
        }
        for (index, slot) in self
            .slots
            .iter_mut()
            .enumerate()
            .filter(|(_, slot)| !slot.usage.is_music)
        {
            slot.is_owed = false;
            self.output.send(Cue::Stop(index));
        }
    }

    /// `volumes` are those of music and effects, from 0 to 1.
    pub fn set_levels(&mut self, volumes: [f32; 2], is_paused: bool) {
        let gains = volumes.map(|volume| if self.is_muted { 0.0 } else { volume * volume });
        if self.output.is_open()
            && self.levels.replace((gains, is_paused)) != Some((gains, is_paused))
        {
            self.output.send(Cue::Levels { gains, is_paused });
        }
    }

    pub fn update(&mut self, dt: f32) {
        self.frame_seconds = dt;
        self.slots
            .iter_mut()
            .for_each(|slot| slot.since_played += dt);
        let ready = self
            .wanted_music
            .filter(|index| self.slots[*index].preparation.is_none() && self.output.is_open());
        if ready != self.playing_music {
            self.playing_music
                .inspect(|old| self.output.send(Cue::Stop(*old)));
            self.playing_music = ready.inspect(|new| self.output.send(Cue::Play(*new)));
        }
    }

    /// Call once a frame is on its way to the screen, so that the picture never waits for it.
    pub fn synthesise(&mut self) {
        let (started, [least, most]) = (Instant::now(), SYNTHESIS_SECONDS);
        let budget = (self.frame_seconds * SYNTHESIS_SHARE).clamp(least, most);
        while let Some(index) = self
            .next_to_render()
            .filter(|_| started.elapsed().as_secs_f32() < budget)
        {
            self.work_on(index);
        }
    }

    pub fn is_rendering(&self) -> bool {
        self.next_to_render().is_some()
    }

    fn next_to_render(&self) -> Option<usize> {
        let has_work = |slot: &Slot| match slot.preparation {
            Some(Preparation::Samples(..)) => self.output.is_open(),
            ref other => other.is_some(),
        };
        let waiting = self
            .slots
            .iter()
            .enumerate()
            .filter(|(_, slot)| has_work(slot));
        let next = waiting.min_by_key(|(index, slot)| {
            (
                !slot.is_owed,
                slot.usage.is_music,
                Some(*index) != self.wanted_music,
            )
        });
        next.map(|(index, _)| index)
    }

    fn work_on(&mut self, index: usize) {
        let slot = &mut self.slots[index];
        slot.preparation = slot
            .preparation
            .take()
            .and_then(|preparation| match preparation {
                Preparation::Score(sound) => Some(Preparation::Rendering(Synthesis::new(&sound))),
                Preparation::Rendering(mut synthesis) => Some(if synthesis.step() {
                    Preparation::Rendering(synthesis)
                } else {
                    Preparation::Samples(synthesis.finish(), 0)
                }),
                Preparation::Reading(mut recording) => Some(if recording.step() {
                    Preparation::Reading(recording)
                } else {
                    Preparation::Samples(recording.finish(), 0)
                }),
                Preparation::Samples(samples, sent) => {
                    let (total, end) = (samples.len(), samples.len().min(sent + PIECE));
                    self.output.send(Cue::Load {
                        sound: index,
                        piece: samples[sent..end].to_vec(),
                        total,
                        usage: slot.usage,
                    });
                    (end < total).then_some(Preparation::Samples(samples, end))
                }
            });
        if slot.preparation.is_none() && std::mem::take(&mut slot.is_owed) {
            self.output.send(Cue::Play(index));
        }
    }

    pub fn index(&self, node: Option<Handle<Node>>) -> Option<usize> {
        self.slots.iter().position(|slot| slot.node == node)
    }
}
