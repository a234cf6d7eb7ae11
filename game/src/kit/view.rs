//! What a game's view script does for the arcade.

use super::feedback::Feedback;
use crate::{assets::registry::script_role, audio::Mixer, prelude::*, saves::Best, ui::Screen};

/// All that a view may touch. The rules are in the graph, to be read and never changed.
pub struct ViewContext<'a> {
    pub graph: &'a mut Graph,
    pub hud: &'a mut Screen,
    pub mixer: &'a mut Mixer,
    pub feedback: &'a mut Feedback,
    /// Game time since the last frame, in seconds. It is 0 while paused.
    pub dt: f32,
    /// How far the frame is between the last two ticks, from 0 to 1.
    pub blend: f32,
    /// The window, in pixels.
    pub size: Vec2,
    /// An index into the view's skins.
    pub skin: usize,
    /// The player's best in each measure, this run included. In a daily run, it is that day's best.
    pub best: Best,
    /// Whether this run has a higher score than every other that it competes with.
    pub is_new_best: bool,
    /// What the player has unlocked or discovered in this game.
    pub found: &'a [String],
}

/// One thing on a game's collection page.
#[derive(Clone, Debug, Default)]
pub struct Exhibit {
    pub name: String,
    /// What sort of thing it is.
    pub heading: String,
    pub text: String,
    pub icon: Option<TextureResource>,
    pub color: Color,
    /// How to find it. With none, it is there from the start.
    pub hint: Option<String>,
    pub is_hero: bool,
}

impl Exhibit {
    pub fn is_open(&self, found: &[String]) -> bool {
        self.hint.is_none()
            || found
                .iter()
                .any(|name| crate::sim::same_name(name, &self.name))
    }
}

/// Turns the rules' state and events into motion, sound and HUD. A restart makes a new one.
pub trait View {
    /// Reacts to the last tick's events. It is also called once as the view begins, which may be in mid-run.
    fn after_tick(&mut self, context: &mut ViewContext);
    /// Places the nodes and fills in the HUD.
    fn frame(&mut self, context: &mut ViewContext);

    /// The node that shows the player. A ghost is a translucent copy of it.
    fn figure(&self, _graph: &Graph) -> Handle<Node> {
        Handle::NONE
    }

    fn fill_pause_card(&self, _graph: &Graph, _card: &mut Screen) {}

    fn skins(&self) -> Vec<String> {
        Vec::new()
    }

    /// All that there is to find. The scene need not have been started.
    fn exhibits(&self, _graph: &Graph) -> Vec<Exhibit> {
        Vec::new()
    }

    /// How fast cosmetic scripts run, where 1 is the usual speed.
    fn time_scale(&self) -> f32 {
        1.0
    }
}

script_role!(View);
