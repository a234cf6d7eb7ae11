//! What lies over every screen: notices, the touch stick and a replay's bar.

use super::{Arcade, session::Source};
use crate::{
    data::library::Library,
    prelude::*,
    ui::{Action, Screen},
};

pub const FILE: &str = "data/shell/overlay.ui";
pub const WIDGETS: &[&str] = &["Notice", "Playback", "StickBase"];
const NOTICE_SECONDS: f32 = 8.0;
const MOST_NOTICES: usize = 3;
/// The log has the whole of a longer one.
const LONGEST_NOTICE: usize = 300;

pub struct Overlay {
    pub screen: Screen,
    /// Each with the seconds that it has left.
    notices: Vec<(String, f32)>,
}

impl Overlay {
    pub fn load(library: &Library) -> Result<Self> {
        Ok(Self { screen: Screen::load(library, FILE)?, notices: Vec::new() })
    }

    pub fn add_notice(&mut self, message: String) {
        let shown: String = message.chars().take(LONGEST_NOTICE).collect();
        if self.notices.iter().all(|(notice, _)| *notice != shown) {
            crate::host::log(&message);
            self.notices.push((shown, NOTICE_SECONDS));
            self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES));
        }
    }

    /// How far a finger moves for full speed, in interface units: to the rim of the stick's base.
    pub fn stick_travel(&self) -> f32 {
        self.screen.widgets("StickBase").fold(1.0, |travel, (_, base)| travel.max(base.width() / 2.0))
    }

    /// Says whether a notice went away.
    pub fn pass_time(&mut self, dt: f32) -> bool {
        let before = self.notices.len();
        self.notices.retain_mut(|(_, left)| {
            *left -= dt;
            *left > 0.0
        });
        self.notices.len() != before
    }
}

impl Arcade {
    pub(super) fn dress_overlay(&mut self) {
        let stick = self.controls.touch_stick().filter(|_| self.is_moving());
        let is_in_menu = self.pages.top().is_some()
            || self.session.as_ref().is_some_and(|session| session.shows_card() && !session.is_replay());
        let Overlay { screen, notices } = &mut self.overlay;
        screen.fit(&self.frame);
        screen.show("InMenu", is_in_menu);
        screen.show("InPlay", !is_in_menu);
        screen.show("Notice", !notices.is_empty());
        screen
            .set("notice", notices.iter().map(|(notice, _)| notice.as_str()).collect::<Vec<_>>().join("\n"));
        screen.show("Stick", stick.is_some());
        if let Some((base, finger, _)) = stick {
            screen.centre("StickBase", base);
            screen.centre("StickKnob", finger);
        }
        let replay = self.session.as_ref().filter(|session| session.is_replay());
        screen.show("Playback", replay.is_some());
        if let Some((Source::Replay(playback, speed), is_paused)) =
            replay.map(|session| (&session.source, session.is_paused))
        {
            screen.set("speed", speed);
            screen.bar("Progress", playback.share_played());
            screen.show("WhilePaused", is_paused);
            screen.show("WhilePlaying", !is_paused);
        }
        screen.update_with_focus(&self.frame, &[Action::Resume]);
    }
}
