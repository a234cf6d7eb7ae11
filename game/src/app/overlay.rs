//! What lies over every screen: notices, the touch stick and a replay's bar.

use super::{
    Services,
    session::{Session, Source},
};
use crate::{
    prelude::*,
    ui::{Action, Layout, Screen},
};

pub const FILE: &str = "data/shell/overlay.ui";

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "2f8c6a1d-94e3-4b57-a6d0-58c1f7e2b943")]
#[visit(optional)]
pub struct OverlayLinks {
    layout: Layout,
    /// Shown while there is a {notice}.
    #[reflect(tag = "required")]
    pub notice: Widgets,
    /// Shown over menus and cards.
    in_menu: Widgets,
    /// Shown in play.
    in_play: Widgets,
    /// Shown while the keys go to another part of a browser.
    unfocused: Widgets,
    /// Shown while a finger steers.
    stick: Widgets,
    /// Lies where the finger came down. Half its width is how far a finger moves for full speed.
    #[reflect(tag = "required")]
    stick_base: Widgets,
    /// Lies under the finger.
    stick_knob: Widgets,
    /// Shown in a replay; {speed} is its speed.
    #[reflect(tag = "required")]
    replay_bar: Widgets,
    /// The Panel that fills as a replay plays.
    progress: Widgets,
    /// Shown while a replay is paused.
    while_paused: Widgets,
    /// Shown while a replay plays.
    while_playing: Widgets,
}

pub struct Overlay {
    pub screen: Screen,
    links: OverlayLinks,
}

impl Overlay {
    pub fn load(library: &Library) -> Result<Self> {
        Screen::load(library, FILE).map(|screen| Self { links: screen.links(), screen })
    }

    /// How far a finger moves for full speed, in interface units.
    pub fn stick_travel(&self) -> f32 {
        self.screen
            .widgets(&self.links.stick_base)
            .iter()
            .fold(1.0, |travel, base| travel.max(base.width() / 2.0))
    }

    /// `stick` is the touch stick's base, finger and radius.
    pub fn update(
        &mut self,
        has_page: bool,
        stick: Option<(Vec2, Vec2, f32)>,
        session: Option<&Session>,
        services: &Services,
    ) {
        let (Self { screen, links }, notices) = (self, services.notices.text());
        let is_in_menu =
            has_page || session.is_some_and(|session| session.shows_card() && !session.is_replay());
        screen.fit(&services.viewport);
        screen.show(&links.in_menu, is_in_menu);
        screen.show(&links.in_play, !is_in_menu);
        screen.show(&links.notice, !notices.is_empty());
        screen.show(
            &links.unfocused,
            !services.has_focus && services.viewport.is_browser && !services.viewport.is_touch,
        );
        screen.set("notice", notices);
        screen.show(&links.stick, stick.is_some());
        if let Some((base, finger, _)) = stick {
            screen.centre(&links.stick_base, base);
            screen.centre(&links.stick_knob, finger);
        }
        screen.show(&links.replay_bar, session.is_some_and(Session::is_replay));
        if let Some(Session { source: Source::Replay(playback, speed), is_paused, .. }) = session {
            screen.set("speed", speed);
            screen.bar(&links.progress, playback.share_played());
            screen.show(&links.while_paused, *is_paused);
            screen.show(&links.while_playing, !is_paused);
        }
        screen.update_with_focus(&services.viewport, &[Action::Resume]);
    }
}
