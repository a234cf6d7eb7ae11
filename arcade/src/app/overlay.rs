//! What lies over every screen: notices, the touch stick, a count-in, a race's standing and a replay's bar.
//!
//! All of it is one file, `overlay.ui`. In each frame that is drawn, `update` shows the parts that apply.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::{
    Services,
    menus::lobby::presence::{self, Presence},
    replay_bar::TimelineLinks,
    session::{Session, Source},
};
use crate::{
    input::TouchStick,
    prelude::*,
    saves::Aim,
    ui::{Action, Layout, Screen, Viewport},
};

pub const FILE: &str = "data/shell/overlay.ui";
/// A count-in starts from this number.
const COUNTS: f32 = 3.0;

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
    /// Shown in a replay; it has {speed}, {time}, {length} and {tick}.
    #[reflect(tag = "required")]
    replay_bar: Widgets,
    /// The Panel that fills as a replay plays.
    progress: Widgets,
    /// Shown while a replay is paused.
    while_paused: Widgets,
    /// Shown while a replay plays.
    while_playing: Widgets,
    pub timeline: TimelineLinks,
    /// The button with the action TakeOver. It is hidden while Take Over Seat shows.
    pub take_over: Widgets,
    /// Repeated for each {seat#} while a replay has several players. Give it the action TakeOver.
    pub take_over_seat: Widgets,
    /// Shown while a continued run counts down, with the {count}.
    count_in: Widgets,
    rival: RivalLinks,
}

/// None of these shows in an ordinary run.
#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct RivalLinks {
    /// Shown while the player leads a ghost, by a {gap} of points.
    ahead: Widgets,
    /// Shown while the two are level.
    level: Widgets,
    /// Shown while the ghost leads.
    behind: Widgets,
    /// Shown until the player has passed a rival's score or time, which is {beat}.
    to_beat: Widgets,
    /// Shown from then on.
    beaten: Widgets,
    /// Shown in the daily run of a {day}.
    daily: Widgets,
}

impl RivalLinks {
    /// `session` is the run in play, if one shows.
    fn fill(&self, screen: &mut Screen, session: Option<&Session>) {
        let score = session.map_or(0, |session| session.run.progress().score);
        let aim = session.map_or(Aim::None, |session| *session.poster.aim);
        // Against the clock, points say nothing of who leads.
        let ghost = session.and_then(Session::ghost);
        let ghost = ghost.filter(|_| aim != Aim::WinInBestTime);
        let ghost_score = ghost.map(|ghost| ghost.score());
        let standing = ghost_score.map(|ghost_score| score.cmp(&ghost_score));
        screen.show(&self.ahead, standing == Some(Greater));
        screen.show(&self.level, standing == Some(Equal));
        screen.show(&self.behind, standing == Some(Less));
        screen.set("gap", ghost_score.unwrap_or(score).abs_diff(score));

        // Where only a win counts, a rival who lost has set no mark, and none is beaten before the end.
        let rival = session.and_then(|session| session.purpose.rival());
        let rival = rival.filter(|rival| aim.rank(*rival).is_some());
        let is_beaten = !aim.needs_win() && rival.is_some_and(|rival| score > rival.score);
        screen.show(&self.to_beat, rival.is_some() && !is_beaten);
        screen.show(&self.beaten, is_beaten);
        screen.set("beat", aim.figure(rival.unwrap_or_default()));

        let day = session.and_then(|session| session.purpose.daily());
        screen.show(&self.daily, day.is_some());
        if let Some(day) = day {
            screen.set("day", day);
        }
    }
}

pub struct Overlay {
    pub screen: Screen,
    /// The strip just under it, in a room.
    pub presence: Presence,
    links: OverlayLinks,
}

impl Overlay {
    pub fn load(library: &Library) -> Result<Self> {
        let screen = Screen::load(library, FILE)?;
        Ok(Self {
            presence: Presence::load(library, presence::FILE)?,
            links: screen.links(),
            screen,
        })
    }

    /// How far a finger moves for full speed, in interface units.
    pub fn stick_travel(&self) -> f32 {
        let mut travel: f32 = 1.0;
        for base in self.screen.widgets(&self.links.stick_base) {
            travel = travel.max(base.width() / 2.0);
        }
        travel
    }

    /// The window as a session's HUD has it. The card at a replay's end must keep clear of the replay's bar.
    pub fn viewport_for_hud(&mut self, session: &Session, mut viewport: Viewport) -> Viewport {
        if !session.is_replay() || !session.run.is_over() {
            return viewport;
        }
        self.screen.show(&self.links.replay_bar, true);
        self.screen.update(&viewport);

        let [_, _, _, bottom_inset] = viewport.insets;
        for bar in self.screen.widgets(&self.links.replay_bar) {
            let top = bar.screen_bounds().y();
            // A designer may have moved the bar to the top of the window.
            if top > viewport.size.y / 2.0 {
                let covered = viewport.size.y - bottom_inset - top;
                viewport.covered_below = viewport.covered_below.max(covered);
            }
        }
        viewport
    }

    /// `has_page` says whether one of the menus' pages is open.
    pub fn update(
        &mut self,
        has_page: bool,
        stick: Option<TouchStick>,
        session: Option<&Session>,
        services: &Services,
    ) {
        let has_card = session.is_some_and(|it| it.shows_card() && !it.is_replay());
        let is_in_menu = has_page || has_card;
        let in_play = session.filter(|_| !is_in_menu);
        let screen = &mut self.screen;
        let links = &self.links;
        let viewport = &services.viewport;

        screen.fit(viewport);
        screen.show(&links.in_menu, is_in_menu);
        screen.show(&links.in_play, !is_in_menu);
        let has_lost_keys = !services.has_focus && viewport.is_browser && !viewport.is_touch;
        screen.show(&links.unfocused, has_lost_keys);

        let notices = services.notices.text();
        screen.show(&links.notice, !notices.is_empty());
        screen.set_foreign("notice", &with_quotation_marks(&notices));

        screen.show(&links.stick, stick.is_some());
        if let Some(stick) = stick {
            screen.centre(&links.stick_base, stick.base);
            screen.centre(&links.stick_knob, stick.finger);
        }

        let count_left = in_play.map_or(0.0, |it| it.count_in / services.launcher.count_in_seconds);
        screen.show(&links.count_in, count_left > 0.0);
        screen.set("count", (count_left * COUNTS).ceil());

        let played = in_play.filter(|session| !session.is_replay());
        links.rival.fill(screen, played);

        screen.show(&links.replay_bar, session.is_some_and(Session::is_replay));
        if let Some(session) = session {
            self.offer_seats(session, services);
            self.fill_replay_bar(session, viewport);
        }
        self.screen.update_with_focus(viewport, &[Action::Resume]);
    }

    /// Gives a replay of several players a button for taking over each of their seats.
    fn offer_seats(&mut self, session: &Session, services: &Services) {
        let links = &self.links;
        let seats = session.run.seats();
        let has_choice =
            session.is_replay() && !seats.is_alone() && !links.take_over_seat.is_empty();
        self.screen.show(&links.take_over, !has_choice);
        if !has_choice {
            self.screen.rows(&links.take_over_seat, 0);
            return;
        }

        self.screen.rows(&links.take_over_seat, seats.taken().len());
        for (row, seat) in seats.taken().iter().enumerate() {
            let name = &services.launcher.players.of(seat).name;
            self.screen.set_in_row("seat", row, name);
        }
    }

    fn fill_replay_bar(&mut self, session: &Session, viewport: &Viewport) {
        let Source::Replay(viewer) = &session.source else {
            return;
        };
        let screen = &mut self.screen;
        let links = &self.links;
        screen.update(viewport);

        // While a seek waits, the knob is at its target, and the bar fills towards that.
        let tick = viewer.target.unwrap_or(session.run.ticks());
        let reached = match viewer.seek_progress() {
            Some(_) => viewer.timeline.nearest(tick),
            None => tick,
        };
        screen.bar(&links.progress, viewer.share_of(reached));
        links.timeline.fill(screen, viewer, tick);

        let is_still = session.is_paused || viewer.is_at_end(&session.run);
        screen.show(&links.while_paused, is_still);
        screen.show(&links.while_playing, !is_still);
    }
}

/// Errors put names between backticks, which suit a terminal but not a player's screen.
fn with_quotation_marks(text: &str) -> String {
    let mut quoted = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('`')
        && let Some((name, after)) = after.split_once('`')
    {
        quoted.push_str(&format!("{before}“{name}”"));
        rest = after;
    }
    quoted + rest
}
