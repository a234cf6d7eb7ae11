//! Holds the open scene's sounds, and decides which of them plays when.
//!
//! Each sound has a slot, and the slot's index is the sound's number in every [`Cue`]. A sound cannot
//! play until it has been prepared, which is spread over many frames so that a game starts at once.
//! An effect that is asked for too early jumps the queue, and plays as soon as it is ready.
//!
//! The jukebox makes no sound itself. It sends cues to the host's [`AudioOutput`], behind which is the mixer.

use std::collections::BTreeMap;

use fyrox::scene::sound::Sound as SoundNode;
use web_time::Instant;

use super::{AudioOutput, Cue, Placing, Sound, Usage, placing, preparation::Preparation};
use crate::prelude::*;

/// The share of a frame that is spent on preparing sounds. It is a share, and not a fixed time, so
/// that a slow machine gets its music as soon as a fast one does.
const PREPARING_SHARE: f32 = 0.12;
const LEAST_PREPARING_SECONDS: f32 = 0.002;
const MOST_PREPARING_SECONDS: f32 = 0.008;
/// An effect does not start again sooner than this, however many events ask for it.
const SHORTEST_REPEAT_SECONDS: f32 = 0.045;

/// Whether the player can hear anything.
#[derive(Clone, Copy, Debug, PartialEq, strum_macros::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum AudioStatus {
    /// There is no sound device, or the browser has not yet allowed sound.
    Off,
    On,
    /// The player has switched the sound off.
    Muted,
}

struct Slot {
    /// The node that holds the sound. It is `None` for the menus' click, which is in no game's scene.
    node: Option<Handle<Node>>,
    usage: Usage,
    /// The work that is left before it can play. It is `None` once the output has the samples.
    preparation: Option<Preparation>,
    /// Whether this is an effect that was asked for before it was ready.
    is_owed: bool,
    seconds_since_played: f32,
}

impl Slot {
    fn new(node: Option<Handle<Node>>, usage: Usage, preparation: Preparation) -> Self {
        Self {
            node,
            usage,
            preparation: Some(preparation),
            is_owed: false,
            seconds_since_played: SHORTEST_REPEAT_SECONDS,
        }
    }

    fn of_sound(node: Option<Handle<Node>>, sound: &Sound) -> Self {
        Self::new(node, sound.usage(), Preparation::of_sound(sound))
    }

    fn is_ready(&self) -> bool {
        self.preparation.is_none()
    }
}

/// One of the engine's own Sound nodes. It plays by itself, from its place in the scene.
struct PlacedSound {
    slot: usize,
    node: Handle<Node>,
    /// What the mixer was last told of it. It is `None` while the node is silent.
    placing: Option<Placing>,
}

/// Plays a scene's effects and music on request. A view finds it in its `ViewContext`.
pub struct Jukebox {
    output: Box<dyn AudioOutput>,
    slots: Vec<Slot>,
    /// The slot of each sound that is only a prefab's copy of an earlier one.
    copies: BTreeMap<Handle<Node>, usize>,
    placed: Vec<PlacedSound>,
    /// What the game's view has asked for.
    games_music: Option<usize>,
    /// What the level's logic has asked for, which comes first.
    levels_music: Option<usize>,
    playing_music: Option<usize>,
    has_failed_to_open: bool,
    frame_seconds: f32,
    /// The last `Cue::Levels` that was sent, so that the same one is not sent in every frame.
    sent_levels: Option<Cue>,
    /// Silences everything, from the next call of `set_levels`.
    #[doc(hidden)]
    pub is_muted: bool,
}

/// What a game's view calls.
impl Jukebox {
    /// Plays an effect once. An unset link plays nothing.
    pub fn play(&mut self, effect: &Link<Sound>) {
        self.start_effect(Some(effect.node()));
    }

    /// Chooses the music, or silence. Asking again for the music that is playing changes nothing, so
    /// a view may call this in every frame.
    pub fn set_music(&mut self, music: Option<&Link<Sound>>) {
        self.games_music = music.and_then(|music| self.index(Some(music.node())));
    }
}

/// What the application calls.
#[doc(hidden)]
impl Jukebox {
    pub fn new(output: Box<dyn AudioOutput>) -> Self {
        Self {
            output,
            slots: Vec::new(),
            copies: BTreeMap::new(),
            placed: Vec::new(),
            games_music: None,
            levels_music: None,
            playing_music: None,
            has_failed_to_open: false,
            frame_seconds: 0.0,
            sent_levels: None,
            is_muted: false,
        }
    }

    /// Opens the output if it is not open. It returns an error only the first time that this fails.
    pub fn wake(&mut self) -> Result<()> {
        if !self.is_waiting() {
            return Ok(());
        }
        let outcome = self.output.open();
        self.has_failed_to_open = outcome.is_err();
        outcome
    }

    /// Whether a click or a key would start the sound.
    pub fn is_waiting(&self) -> bool {
        !self.has_failed_to_open && !self.output.is_open()
    }

    pub fn status(&self) -> AudioStatus {
        if !self.output.is_open() {
            AudioStatus::Off
        } else if self.is_muted {
            AudioStatus::Muted
        } else {
            AudioStatus::On
        }
    }

    /// Replaces all the sounds with those of `scene`, and the click of its menus.
    pub fn load(&mut self, scene: Option<&Graph>, click: Option<&Sound>) {
        self.output.send(Cue::UnloadAll);
        self.slots.clear();
        self.copies.clear();
        self.placed.clear();
        self.games_music = None;
        self.levels_music = None;
        self.playing_music = None;

        if let Some(scene) = scene {
            self.load_sound_scripts(scene);
        }
        if let Some(click) = click {
            self.slots.push(Slot::of_sound(None, click));
        }
        if let Some(scene) = scene {
            self.load_sound_nodes(scene);
        }
    }

    /// The instances of a prefab share its sound, so that a hundred pickups cost no more than one.
    fn load_sound_scripts(&mut self, scene: &Graph) {
        let mut of_prefabs: Vec<(&Sound, usize)> = Vec::new();
        for (node, sound) in super::sounds(scene) {
            if scene[node].resource().is_some() {
                if let Some(&(_, slot)) = of_prefabs.iter().find(|(known, _)| *known == sound) {
                    self.copies.insert(node, slot);
                    continue;
                }
                of_prefabs.push((sound, self.slots.len()));
            }
            self.slots.push(Slot::of_sound(Some(node), sound));
        }
    }

    fn load_sound_nodes(&mut self, scene: &Graph) {
        for (handle, node) in scene.pair_iter() {
            let Some(sound) = node.cast::<SoundNode>() else {
                continue;
            };
            let Some(file) = sound.buffer() else {
                continue;
            };

            self.placed.push(PlacedSound {
                slot: self.slots.len(),
                node: handle,
                placing: None,
            });
            // The node's own gain may change in play, so it comes with each placing instead.
            let preparation = Preparation::of_file(file, 1.0);
            let usage = placing::usage(sound);
            self.slots.push(Slot::new(Some(handle), usage, preparation));
        }
    }

    /// Starts, moves and stops the scene's Sound nodes. One starts anew each time that it is switched on.
    pub fn follow(&mut self, graph: &Graph) {
        if self.placed.is_empty() || !self.output.is_open() {
            return;
        }

        let ears = placing::ears(graph);
        for placed in &mut self.placed {
            let slot = &self.slots[placed.slot];
            if !slot.is_ready() {
                continue;
            }

            let before = placed.placing;
            let now = placing::of(graph, placed.node, &ears);
            placed.placing = now;

            if let Some(placing) = now
                && now != before
            {
                self.output.send(Cue::Place(placed.slot, placing));
            }
            match (before, now) {
                (None, Some(_)) => self.output.send(Cue::Play(placed.slot)),
                (Some(_), None) if slot.usage.is_looped => self.output.send(Cue::Stop(placed.slot)),
                _ => {}
            }
        }
    }

    /// Plays the effect on a node once.
    pub fn play_node(&mut self, node: Handle<Node>) {
        self.start_effect(Some(node));
    }

    /// Plays the music on a node in place of the game's own, or with `None` goes back to that.
    pub fn set_level_music(&mut self, node: Option<Handle<Node>>) {
        self.levels_music = node.and_then(|node| self.index(Some(node)));
    }

    fn wanted_music(&self) -> Option<usize> {
        self.levels_music.or(self.games_music)
    }

    /// Plays the click of the menus' buttons.
    pub fn click(&mut self) {
        self.start_effect(None);
    }

    fn start_effect(&mut self, node: Option<Handle<Node>>) {
        let Some(index) = self.index(node) else {
            return;
        };
        let slot = &mut self.slots[index];
        let has_rested = slot.seconds_since_played >= SHORTEST_REPEAT_SECONDS;
        if !self.output.is_open() || slot.usage.is_music || !has_rested {
            return;
        }

        slot.seconds_since_played = 0.0;
        slot.is_owed = !slot.is_ready();
        if slot.is_ready() {
            self.output.send(Cue::Play(index));
        }
    }

    /// Stops every effect and Sound node, and forgets the effects that have yet to start.
    pub fn stop_effects(&mut self) {
        for placed in &mut self.placed {
            if placed.placing.take().is_some() {
                self.output.send(Cue::Stop(placed.slot));
            }
        }
        for (index, slot) in self.slots.iter_mut().enumerate() {
            if !slot.usage.is_music {
                slot.is_owed = false;
                self.output.send(Cue::Stop(index));
            }
        }
    }

    /// Sets the volumes of music and of effects, from 0 to 1. A pause holds every sound at its place.
    pub fn set_levels(&mut self, music: f32, effects: f32, is_paused: bool) {
        // The gain is the square of the volume, so that a slider's steps sound even.
        let gain = |volume: f32| if self.is_muted { 0.0 } else { volume * volume };
        let levels = Cue::Levels {
            music_gain: gain(music),
            effects_gain: gain(effects),
            is_paused,
        };

        if self.output.is_open() && self.sent_levels.as_ref() != Some(&levels) {
            self.sent_levels = Some(levels.clone());
            self.output.send(levels);
        }
    }

    /// Lets `dt` seconds pass, and changes to the wanted music once that is ready.
    pub fn update(&mut self, dt: f32) {
        self.frame_seconds = dt;
        for slot in &mut self.slots {
            slot.seconds_since_played += dt;
        }

        let music = self
            .wanted_music()
            .filter(|index| self.slots[*index].is_ready() && self.output.is_open());
        if music == self.playing_music {
            return;
        }
        if let Some(old) = self.playing_music {
            self.output.send(Cue::Stop(old));
        }
        if let Some(new) = music {
            self.output.send(Cue::Play(new));
        }
        self.playing_music = music;
    }

    /// Spends a small share of a frame on preparing sounds. Call it once the frame is on its way to
    /// the screen, so that the picture never waits for it.
    pub fn synthesise(&mut self) {
        let started = Instant::now();
        let budget = (self.frame_seconds * PREPARING_SHARE)
            .clamp(LEAST_PREPARING_SECONDS, MOST_PREPARING_SECONDS);

        while let Some(index) = self.next_to_prepare()
            && started.elapsed().as_secs_f32() < budget
        {
            self.prepare_a_little(index);
        }
    }

    /// Whether [`Self::synthesise`] has work to do.
    pub fn is_preparing(&self) -> bool {
        self.next_to_prepare().is_some()
    }

    fn next_to_prepare(&self) -> Option<usize> {
        let can_go_on = |index: &usize| match &self.slots[*index].preparation {
            Some(preparation) => !preparation.needs_output() || self.output.is_open(),
            None => false,
        };
        // Owed effects come first, then the other effects, the wanted music, and the rest of the music.
        let place_in_queue = |index: &usize| {
            let slot = &self.slots[*index];
            let is_wanted = Some(*index) == self.wanted_music();
            (!slot.is_owed, slot.usage.is_music, !is_wanted)
        };
        (0..self.slots.len())
            .filter(can_go_on)
            .min_by_key(place_in_queue)
    }

    fn prepare_a_little(&mut self, index: usize) {
        let slot = &mut self.slots[index];
        if let Some(preparation) = slot.preparation.take() {
            slot.preparation = preparation.step(index, slot.usage, &mut *self.output);
        }

        if slot.is_ready() && slot.is_owed {
            slot.is_owed = false;
            self.output.send(Cue::Play(index));
        }
    }

    /// The number that cues use for the sound on `node`. With no node, it is the menus' click.
    pub fn index(&self, node: Option<Handle<Node>>) -> Option<usize> {
        let shared = node.and_then(|node| self.copies.get(&node).copied());
        shared.or_else(|| self.slots.iter().position(|slot| slot.node == node))
    }
}
