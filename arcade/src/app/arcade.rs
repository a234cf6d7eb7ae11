//! The whole arcade as one state machine: input and time go in, a scene and screens come out.

use super::{
    Launch, Platform, Request, Services, actions,
    address::Address,
    input_router::{InputRouter, Intent, Targets},
    link,
    menus::Menus,
    overlay::Overlay,
    run_manager::RunManager,
    save_files,
    session::Session,
    tracer::{Tracer, WindowState},
};
use crate::{
    input::{Device, Input},
    prelude::*,
    render::GhostFigure,
    saves::{Storage, transfer},
    sim::{Clock, Replay},
    ui::Press,
};

pub struct Arcade {
    pub services: Services,
    pub runs: RunManager,
    pub menus: Menus,
    pub overlay: Overlay,
    router: InputRouter,
    address: Address,
    tracer: Tracer,
    /// Whether the next frame must be laid out and drawn, even if nothing moves.
    pub is_stale: bool,
    /// Whether a screen's own animation is running.
    pub is_animated: bool,
    /// The revision of the history that the screens show.
    shown_revision: u64,
}

impl Arcade {
    pub fn new(library: Library, platform: Platform, mut launch: Launch) -> Result<Self> {
        let lost_ghost = launch
            .link
            .take()
            .map(|link| link::follow(&link, &mut launch, &library))
            .transpose()?;
        if let Some(ghost) = launch.ghost.take() {
            launch.ghost = Some(ghost.converted(&library)?);
        }
        launch.follow_ghost();
        let (level, replay) = (launch.opening(&library)?, launch.replay.take());
        let (menus, overlay, tracer) = (
            Menus::load(&library)?,
            Overlay::load(&library)?,
            Tracer::new(launch.trace.take()),
        );
        let (mut runs, mut services) = (RunManager::new(launch), Services::new(library, platform)?);
        transfer::take_in_old_files(&mut services.saves, &services.library);
        match (replay, level) {
            (Some(replay), _) => runs.watch(replay, &mut services)?,
            (_, Some(level)) => runs.enter(&level, &mut services)?,
            (None, None) if services.library.is_alone() => {
                runs.continue_or_play(menus.level(0), &mut services)?
            }
            (None, None) => runs.leave(&mut services),
        }
        lost_ghost
            .flatten()
            .into_iter()
            .for_each(|error| services.notices.show(|texts| &texts.ghost_off, error));
        let mut arcade = Self {
            address: Address::new(&runs, &services),
            services,
            runs,
            menus,
            overlay,
            router: InputRouter::default(),
            tracer,
            is_stale: true,
            is_animated: false,
            shown_revision: 0,
        };
        arcade.follow_runs();
        Ok(arcade)
    }

    pub fn input(&mut self, input: Input) {
        let Self {
            services,
            runs,
            menus,
            overlay,
            router,
            ..
        } = self;
        let is_gesture = match &input {
            Input::Down(key) => key.device == Device::Keyboard || !services.viewport.is_browser,
            other => matches!(
                other,
                Input::MouseDown(_) | Input::TouchBegan(..) | Input::TouchEnded(_)
            ),
        };
        if let Some(Err(error)) = is_gesture.then(|| services.jukebox.wake()) {
            services.notices.show(|texts| &texts.sound_off, error);
        }
        // Sticks and mice tremble, and that must not keep a menu drawing.
        self.is_stale |= !matches!(input, Input::Sticks(_) | Input::MouseMoved(_));
        let was_touch = services.viewport.is_touch;
        let intents = router.route(
            input,
            &mut Targets {
                menus,
                overlay,
                session: runs.session.as_mut(),
                services,
            },
        );
        let has_news = !intents.is_empty() || services.viewport.is_touch != was_touch;
        for intent in intents {
            let outcome = match intent {
                Intent::Button(press) => {
                    self.act(press).inspect(|()| self.services.jukebox.click())
                }
                Intent::Shortcut(press) => self.act(press),
                Intent::Bind(key) => {
                    self.menus.bind(key, &mut self.services);
                    Ok(())
                }
            };
            outcome.unwrap_or_else(|error| {
                self.services
                    .notices
                    .show(|texts| &texts.action_failed, error)
            });
        }
        if has_news {
            self.is_stale = true;
            self.runs
                .session
                .iter_mut()
                .for_each(|session| session.rebind(&self.services));
        }
    }

    /// Moves on by one frame, and says whether the picture may have changed.
    pub fn advance(&mut self, elapsed: f32) -> bool {
        let dt = Clock::counted(elapsed);
        if self.services.keyboard.take_change() {
            self.is_stale = true;
            if let Some(session) = &mut self.runs.session {
                session.rebind(&self.services);
            }
        }
        self.services.before_frame(
            dt,
            self.runs
                .session
                .as_ref()
                .is_some_and(|session| session.is_paused),
        );
        if let Err(error) = self.runs.restart_beaten_bot(&mut self.services) {
            self.services
                .notices
                .show(|texts| &texts.action_failed, error);
        }
        // The first frame of a replay does not wait for any reading.
        if !self.is_stale || self.runs.session.as_ref().is_some_and(Session::is_seeking) {
            self.is_stale |= self.runs.session.as_ref().is_some_and(Session::is_busy);
            if let Err(error) = self.runs.seek(&mut self.services) {
                self.services
                    .notices
                    .show(|texts| &texts.replay_stopped, error);
            }
        }
        self.follow_history(dt);
        self.follow_runs();
        let (is_moving, has_page) = (self.is_moving(), self.menus.top().is_some());
        let Self {
            services,
            runs,
            menus,
            overlay,
            router,
            tracer,
            is_stale,
            ..
        } = self;
        let game_dt = runs.step(
            if is_moving { dt } else { 0.0 },
            &mut router.controls,
            tracer,
            services,
        );
        tracer.after_frame(runs.session.as_ref(), services);
        runs.session
            .iter_mut()
            .for_each(|session| session.pass_time(dt, is_moving));
        router.pass_time(dt, runs.session.as_ref(), services);
        services
            .saves
            .problems
            .drain(..)
            .for_each(|problem| services.notices.show_problem(problem));
        let front = match (menus.top(), &mut runs.session) {
            (Some(page), _) => Some(&mut menus.screens[page as usize]),
            (None, Some(session)) if session.is_paused => Some(&mut session.screens.pause),
            (None, session) => session.as_mut().map(|session| &mut session.screens.hud),
        };
        self.is_animated =
            front.is_some_and(|screen| screen.animate(dt)) | overlay.screen.animate(dt);
        let has_changed = std::mem::take(is_stale)
            | std::mem::take(&mut router.has_changed_menu)
            | self.is_animated;
        let must_draw = has_changed | services.notices.pass_time(dt) | is_moving;
        if must_draw {
            menus.update(runs.launch.is_ordinary(), services);
            runs.update(game_dt, services);
            overlay.update(
                has_page,
                router.controls.touch_stick().filter(|_| is_moving),
                runs.session.as_ref(),
                services,
            );
        }
        services.after_frame(dt);
        must_draw
    }

    pub fn is_moving(&self) -> bool {
        self.menus.top().is_none() && self.runs.session.as_ref().is_some_and(Session::is_moving)
    }

    /// Whether the next frame should come at once.
    pub fn is_busy(&self) -> bool {
        let is_reading = self.runs.session.as_ref().is_some_and(Session::is_busy);
        self.is_moving() || self.is_animated || is_reading || self.services.jukebox.is_rendering()
    }

    pub fn ghost_figure(&self) -> Option<GhostFigure> {
        self.runs
            .session
            .as_ref()?
            .ghost_figure(self.services.launcher.ghost_color)
    }

    /// The pointer would hide the action, so in play it shows only while it is in use.
    pub fn shows_pointer(&self) -> bool {
        self.services.is_pointing
            || !self.is_moving()
            || self.runs.session.as_ref().is_none_or(Session::shows_card)
    }

    /// Lets go of every control and pauses, as when a pad is unplugged.
    #[cfg(target_arch = "wasm32")]
    pub fn interrupt(&mut self) {
        self.input(Input::PadUnplugged);
    }

    /// Saves all now, since there may be no other frame.
    pub fn save(&mut self) {
        self.runs.save(&mut self.services);
        self.services.saves.finish();
    }

    /// What to draw, from back to front.
    pub fn picture(&self) -> (&Scene, Vec<&UserInterface>) {
        let session = self.runs.session.as_ref();
        let pause = self
            .runs
            .played()
            .filter(|session| session.is_paused)
            .map(|session| &session.screens.pause);
        let screens = match self.menus.top() {
            Some(page) => [Some(&self.menus.screens[page as usize]), None],
            None => [session.map(|session| &session.screens.hud), pause],
        };
        let interfaces = screens
            .into_iter()
            .flatten()
            .chain([&self.overlay.screen])
            .map(|screen| &screen.ui);
        (
            session.map_or(&self.services.backdrop, |session| &session.run.scene),
            interfaces.collect(),
        )
    }

    pub fn report(&self) -> WindowState {
        WindowState::of(self.runs.session.as_ref(), &self.services)
    }

    /// Takes a file that the player has picked or dropped on the window: a save to import, or a replay.
    /// Its content says which, whatever its name.
    pub fn open_file(&mut self, name: &str, bytes: Result<Vec<u8>>) {
        if let Ok(bytes) = &bytes
            && !Replay::is_file(bytes)
        {
            let bundle = transfer::read_export(bytes, &self.services.library);
            return self.import(name, bundle);
        }
        actions::open_replay(name, bytes, &mut self.runs, &mut self.services);
        self.follow_runs();
    }

    /// Merges all that another storage holds into the player's saves. That storage is only read.
    pub fn import_saves(&mut self, name: &str, other: &dyn Storage) {
        let bundle = transfer::read_storage(other, &self.services.library);
        self.import(name, bundle);
    }

    fn import(&mut self, name: &str, bundle: Result<transfer::Bundle>) {
        save_files::import(name, bundle, &mut self.services);
        if let Some(session) = &mut self.runs.session {
            session.rebind(&self.services);
        }
        self.is_stale = true;
    }

    /// Draws anew when the history has changed, as when another window has saved a run.
    fn follow_history(&mut self, dt: f32) {
        let saves = &mut self.services.saves;
        saves.pass_time(dt);
        self.is_stale |= self.shown_revision != saves.history.revision();
        self.shown_revision = saves.history.revision();
    }

    /// Applies a designer's save, and says so. If that fails, the old data stays.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn reload(&mut self, library: Result<Library>) {
        self.services.notices.clear();
        match library.and_then(|library| self.take_up(library)) {
            Ok(()) => self.services.notices.show(|texts| &texts.reloaded, ""),
            Err(error) => self
                .services
                .notices
                .show(|texts| &texts.reload_failed, error),
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn replace_menus(&mut self, menus: Menus) {
        let old = std::mem::replace(&mut self.menus, menus);
        let game = self.menus.index_of(old.level(old.game)).unwrap_or(0);
        old.stack
            .into_iter()
            .for_each(|page| self.menus.open(page, game, &mut self.services));
        self.is_stale = true;
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn take_up(&mut self, library: Library) -> Result<()> {
        let (menus, overlay) = (Menus::load(&library)?, Overlay::load(&library)?);
        self.runs.reload(library, &mut self.services)?;
        self.overlay = overlay;
        self.replace_menus(menus);
        Ok(())
    }

    fn act(&mut self, press: Press) -> Result<()> {
        let outcome = actions::act(press, &mut self.runs, &mut self.menus, &mut self.services);
        self.follow_runs();
        outcome
    }

    /// Once a run starts, pauses, resumes or ends, no page stays open and no earlier press counts.
    fn follow_runs(&mut self) {
        let Self {
            services,
            runs,
            menus,
            ..
        } = self;
        if runs.session.is_none()
            && menus.top().is_none()
            && services.has_no_launcher()
            && let Err(error) = runs.continue_or_play(menus.level(0), services)
        {
            services.notices.show(|texts| &texts.action_failed, error);
        }
        self.address.follow(&self.runs, &mut self.services);
        if std::mem::take(&mut self.runs.has_switched) {
            self.menus.close_all();
            self.router.controls.forget_taps();
            self.is_stale = true;
        }
        if self.runs.session.is_none() && self.menus.top().is_none() {
            self.menus.open_launcher(&mut self.services);
            let is_browser = self.services.viewport.is_browser;
            self.services
                .requests
                .extend(is_browser.then_some(Request::Launcher));
        }
    }
}
