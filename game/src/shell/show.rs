//! What a game's presentation script does for the shell.

use super::Comfort;
use crate::{audio::Mixer, prelude::*, saves::Best, ui::Screen};

/// All that a show may touch. The rules are in the graph, to be read and never changed.
pub struct Stage<'a> {
    pub graph: &'a mut Graph,
    pub hud: &'a mut Screen,
    pub mixer: &'a mut Mixer,
    pub comfort: &'a mut Comfort,
    /// Game time since the last frame, in seconds. It is 0 while paused.
    pub dt: f32,
    /// How far the frame is between the last two ticks, from 0 to 1.
    pub blend: f32,
    /// The window, in pixels.
    pub size: Vec2,
    /// An index into the show's skins.
    pub skin: usize,
    pub best: Best,
}

/// Turns the rules' state and events into motion, sound and HUD. A restart makes a new one.
pub trait Show {
    /// Reacts to the last tick's events. It is also called once before the first tick.
    fn after_tick(&mut self, stage: &mut Stage);
    /// Places the nodes and fills in the HUD.
    fn frame(&mut self, stage: &mut Stage);

    fn skins(&self) -> Vec<String> {
        Vec::new()
    }

    /// How fast cosmetic scripts run, where 1 is the usual speed.
    fn time_scale(&self) -> f32 {
        1.0
    }
}
