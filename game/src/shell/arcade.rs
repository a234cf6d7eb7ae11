//! The whole arcade as one state machine: input and time go in, a scene and screens come out.

use fyrox::gui::UserInterface;

use super::{
    Animator, Comfort, Launch, SHELL_SCENE, Show, Stage,
    overlay::Overlay,
    pages::Pages,
    session::{Session, Source, Venue},
};
use crate::{
    audio::{Mixer, Speakers},
    catalogue::CABINETS,
    data::library::Library,
    input::{Bindings, Controls},
    prelude::*,
    run::{Clock, Phase},
    saves::{SavedRun, Saves, Setting, Storage},
    ui::Frame,
};

/// What differs between the desktop, a browser and a test.
pub struct Platform {
    pub speakers: Box<dyn Speakers>,
    pub storage: Box<dyn Storage>,
    pub is_browser: bool,
    pub prefers_reduced_motion: bool,
}

/// Something that only the host can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    Quit,
    FullScreen(bool),
    Rumble { strength: f32, seconds: f32 },
    PickReplay,
}

pub struct Arcade {
    pub library: Library,
    pub session: Option<Session>,
    pub pages: Pages,
    pub overlay: Overlay,
    pub saves: Saves,
    pub mixer: Mixer,
    pub comfort: Comfort,
    pub frame: Frame,
    pub requests: Vec<Request>,
    pub is_full_screen: bool,
    pub(super) launch: Launch,
    pub(super) controls: Controls,
    /// Those of the game in play.
    pub(super) bindings: Bindings,
    pub(super) backdrop: Scene,
    /// The way back after restarting a run that the saves know nothing of.
    pub(super) abandoned_trial: Option<SavedRun>,
    pub(super) is_browser: bool,
    pub(super) is_touched: bool,
    pub(super) has_changed: bool,
    prefers_reduced_motion: bool,
    pub(super) traced_phase: Option<Phase>,
    pub(super) animator: Animator,
}

impl Arcade {
    pub fn new(library: Library, platform: Platform, launch: Launch) -> Result<Self> {
        launch.check(&library)?;
        let mut arcade = Self {
            session: None,
            pages: Pages::load(&library)?,
            overlay: Overlay::load(&library)?,
            saves: Saves::open(platform.storage),
            mixer: Mixer::new(platform.speakers),
            comfort: Comfort::default(),
            frame: Frame::new(1280.0, 720.0),
            requests: Vec::new(),
            is_full_screen: false,
            launch,
            controls: Controls::default(),
            bindings: Bindings::default(),
            backdrop: library.scene(SHELL_SCENE)?,
            abandoned_trial: None,
            is_browser: platform.is_browser,
            is_touched: false,
            has_changed: true,
            prefers_reduced_motion: platform.prefers_reduced_motion,
            traced_phase: Some(Phase::Playing),
            animator: Animator::new()?,
            library,
        };
        // A browser grants full screen only in answer to a click or a key.
        if arcade.saves.profile.options.is_on(Setting::FullScreen) && !arcade.is_browser {
            arcade.requests.push(Request::FullScreen(true));
        }
        arcade.open_first_screen()?;
        Ok(arcade)
    }

    /// Moves on by one frame, and says whether the picture may have changed.
    pub fn advance(&mut self, elapsed: f32) -> bool {
        let dt = Clock::counted(elapsed);
        self.apply_options(dt);
        self.restart_beaten_bot();
        let is_moving = self.is_moving();
        let game_dt = if is_moving { dt * self.game_speed() } else { 0.0 };
        self.run_ticks(game_dt);
        self.trace_phase();
        if let Some(session) = &mut self.session {
            session.card_age += if is_moving { dt } else { 0.0 };
            session.guard -= dt;
        }
        for problem in std::mem::take(&mut self.saves.problems) {
            self.tell(problem);
        }
        let is_stale = std::mem::take(&mut self.has_changed) | self.overlay.pass_time(dt) | is_moving;
        if is_stale {
            self.dress(game_dt);
        }
        self.mixer.update(dt);
        if let Some((strength, seconds)) = self.comfort.rumble.take().filter(|_| self.is_on(Setting::Rumble))
        {
            self.requests.push(Request::Rumble { strength, seconds });
        }
        is_stale
    }

    pub fn is_moving(&self) -> bool {
        self.pages.top().is_none() && self.session.as_ref().is_some_and(Session::is_moving)
    }

    /// Lays everything out again at the next frame.
    pub fn refresh(&mut self) {
        self.has_changed = true;
    }

    /// Shows the player a message for a while, and logs it.
    pub fn tell(&mut self, message: String) {
        self.overlay.add_notice(message);
        self.refresh();
    }

    /// What to draw, from back to front.
    pub fn picture(&self) -> (&Scene, Vec<&UserInterface>) {
        let mut screens = Vec::new();
        match (self.pages.top(), &self.session) {
            (Some(page), _) => screens.push(self.pages.screen(page)),
            (None, Some(session)) if session.is_paused && !session.is_replay() => {
                screens.extend([&session.screens.hud, &session.screens.pause])
            }
            (None, session) => screens.extend(session.as_ref().map(|session| &session.screens.hud)),
        }
        screens.push(&self.overlay.screen);
        let scene = self.session.as_ref().map_or(&self.backdrop, |session| &session.run.scene);
        (scene, screens.into_iter().map(|screen| &screen.ui).collect())
    }

    pub(super) fn skin_index(&self) -> usize {
        let skins = self.session.iter().flat_map(|session| &session.skins);
        skins
            .into_iter()
            .position(|skin| skin.eq_ignore_ascii_case(self.saves.profile.skin.trim()))
            .unwrap_or(0)
    }

    pub(super) fn is_on(&self, setting: Setting) -> bool {
        let options = &self.saves.profile.options;
        match setting {
            Setting::FullScreen => self.is_full_screen,
            Setting::ReducedFlashing if options.chosen(setting).is_none() => self.prefers_reduced_motion,
            _ => options.is_on(setting),
        }
    }

    pub(super) fn bindings_of(&self, game: usize) -> Bindings {
        let cabinet = CABINETS[game];
        Bindings {
            defaults: cabinet.bindings,
            rebinds: self.saves.profile.controls.get(cabinet.id).cloned().unwrap_or_default(),
        }
    }

    pub(super) fn perform<R>(
        &mut self,
        dt: f32,
        act: impl FnOnce(&mut dyn Show, &mut Stage) -> R,
    ) -> Option<R> {
        let skin = self.skin_index();
        let session = self.session.as_mut()?;
        let best = self.saves.profile.best(session.run.cabinet.id);
        session.perform(
            Venue { mixer: &mut self.mixer, comfort: &mut self.comfort, size: self.frame.size, skin, best },
            dt,
            act,
        )
    }

    fn apply_options(&mut self, dt: f32) {
        self.comfort.reduces_flashing = self.is_on(Setting::ReducedFlashing);
        self.comfort.pass_time(dt);
        let options = &self.saves.profile.options;
        self.comfort.shake = options.share(Setting::Shake);
        self.frame.zoom = options.share(Setting::UiScale);
        self.mixer.is_muted = self.saves.profile.muted;
        let is_paused = self.session.as_ref().is_some_and(|session| session.is_paused);
        self.mixer
            .set_levels([Setting::Music, Setting::Effects].map(|volume| options.share(volume)), is_paused);
    }

    fn game_speed(&self) -> f32 {
        match self.session.as_ref().map(|session| &session.source) {
            Some(Source::Replay(_, speed)) => *speed as f32,
            _ => self.saves.profile.options.share(Setting::Speed),
        }
    }

    fn run_ticks(&mut self, game_dt: f32) {
        let (dead_zone, is_slow) =
            (self.saves.profile.options.share(Setting::DeadZone), self.game_speed() < 1.0);
        let due = self.session.as_mut().map_or(0, |session| session.clock.advance(game_dt));
        for _ in 0..due {
            let Some(session) = self.session.as_mut().filter(|session| session.wants_tick()) else { return };
            let before = session.run.progress();
            session.is_slowed |= is_slow;
            let outcome = session.tick(self.controls.take_command(dead_zone));
            if !matches!(outcome, Ok(true)) {
                session.is_paused = true;
                return outcome
                    .err()
                    .into_iter()
                    .for_each(|error| self.tell(format!("The replay stops here: {error}.")));
            }
            if self.launch.trace.as_ref().is_some_and(|trace| trace.is_due(&session.run)) {
                self.trace();
            }
            self.keep_progress(before);
            self.perform(0.0, |show, stage| show.after_tick(stage));
        }
    }
}
