//! The whole arcade as one state machine: input and time go in, a scene and screens come out.

use super::{
    Launch, Platform, Request, Services,
    input_router::{InputRouter, Intent, Targets},
    menus::{Menus, Page, options},
    overlay::Overlay,
    run_manager::RunManager,
    save_files,
    session::Session,
    tracer::{Tracer, WindowState},
};
use crate::{
    input::{Device, Input},
    prelude::*,
    sim::{Clock, Command, Phase, Replay},
    ui::{Action, Press},
};

pub struct Arcade {
    pub services: Services,
    pub runs: RunManager,
    pub menus: Menus,
    pub overlay: Overlay,
    router: InputRouter,
    tracer: Tracer,
    /// Whether the next frame must be laid out and drawn, even if nothing moves.
    pub is_stale: bool,
    /// Whether a screen's own animation is running.
    pub is_animated: bool,
}

impl Arcade {
    pub fn new(library: Library, platform: Platform, mut launch: Launch) -> Result<Self> {
        let (level, replay) = (launch.opening(&library)?, launch.replay.take());
        let (menus, overlay, tracer) =
            (Menus::load(&library)?, Overlay::load(&library)?, Tracer::new(launch.trace.take()));
        let (mut runs, mut services) = (RunManager::new(launch)?, Services::new(library, platform)?);
        match (replay, level) {
            (Some(replay), _) => runs.watch(replay, &mut services)?,
            (_, Some(level)) if !runs.launch.is_custom() && runs.continue_saved(&level, &mut services) => {}
            (_, Some(level)) => runs.play(&level, &mut services)?,
            (None, None) if services.library.is_alone() => runs.open_alone(menus.level(0), &mut services),
(None, None) => runs.leave(&mut services),
        }
        services.report_broken_games();
        let mut arcade = Self {
            services,
            runs,
            menus,
            overlay,
            router: InputRouter::default(),
            tracer,
            is_stale: true,
            is_animated: false,
        };
        arcade.follow_runs();
        Ok(arcade)
    }

    pub fn input(&mut self, input: Input) {
        let Self { services, runs, menus, overlay, router, .. } = self;
        let is_gesture = match &input {
            Input::Down(key) => key.device == Device::Keyboard || !services.viewport.is_browser,
            other => matches!(other, Input::MouseDown(_) | Input::TouchBegan(..) | Input::TouchEnded(_)),
        };
        if let Some(Err(error)) = is_gesture.then(|| services.mixer.wake()) {
            services.notices.show(|texts| &texts.sound_off, error);
        }
        // Sticks and mice tremble, and that must not keep a menu drawing.
        self.is_stale |= !matches!(input, Input::Sticks(_) | Input::MouseMoved(_));
        let was_touch = services.viewport.is_touch;
        let intents =
            router.route(input, &mut Targets { menus, overlay, session: runs.session.as_mut(), services });
        let has_news = !intents.is_empty() || services.viewport.is_touch != was_touch;
        for intent in intents {
            let outcome = match intent {
                Intent::Button(press) => self.act(press).inspect(|()| self.services.mixer.click()),
                Intent::Shortcut(press) => self.act(press),
                Intent::Bind(key) => {
                    self.menus.bind(key, &mut self.services);
                    Ok(())
                }
            };
            outcome.unwrap_or_else(|error| self.services.notices.show(|texts| &texts.action_failed, error));
        }
        if has_news {
            self.is_stale = true;
            self.runs.session.iter_mut().for_each(|session| session.rebind(&self.services));
        }
    }

    /// Moves on by one frame, and says whether the picture may have changed.
    pub fn advance(&mut self, elapsed: f32) -> bool {
        let dt = Clock::counted(elapsed);
        self.services.before_frame(dt, self.runs.session.as_ref().is_some_and(|session| session.is_paused));
        if let Err(error) = self.runs.restart_beaten_bot(&mut self.services) {
            self.services.notices.show(|texts| &texts.action_failed, error);
        }
        self.follow_runs();
        let (is_moving, has_page) = (self.is_moving(), self.menus.top().is_some());
        let Self { services, runs, menus, overlay, router, tracer, is_stale, .. } = self;
        let game_dt = runs.step(if is_moving { dt } else { 0.0 }, &mut router.controls, tracer, services);
        tracer.after_frame(runs.session.as_ref(), services);
        runs.session.iter_mut().for_each(|session| session.pass_time(dt, is_moving));
        router.pass_time(dt, runs.session.as_ref(), services);
        services.saves.problems.drain(..).for_each(|problem| services.notices.show_problem(problem));
        let front = match (menus.top(), &mut runs.session) {
            (Some(page), _) => Some(&mut menus.screens[page as usize]),
            (None, Some(session)) if session.is_paused => Some(&mut session.screens.pause),
            (None, session) => session.as_mut().map(|session| &mut session.screens.hud),
        };
        self.is_animated = front.is_some_and(|screen| screen.animate(dt)) | overlay.screen.animate(dt);
        let has_changed =
            std::mem::take(is_stale) | std::mem::take(&mut router.has_changed_menu) | self.is_animated;
        let must_draw = has_changed | services.notices.pass_time(dt) | is_moving;
        if must_draw {
            menus.update(!runs.launch.is_custom(), services);
            runs.update(game_dt, services);
            overlay.update(
                has_page,
                router.controls.touch_stick().filter(|_| is_moving),
                runs.session.as_ref(),
                services,
            );
        }
        services.after_frame(dt);
        // The launcher waits for its other cards.
        must_draw && !(runs.session.is_none() && services.is_partial())
    }

    pub fn is_moving(&self) -> bool {
        self.menus.top().is_none() && self.runs.session.as_ref().is_some_and(Session::is_moving)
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
        let pause =
            self.runs.played().filter(|session| session.is_paused).map(|session| &session.screens.pause);
        let screens = match self.menus.top() {
            Some(page) => [Some(&self.menus.screens[page as usize]), None],
            None => [session.map(|session| &session.screens.hud), pause],
        };
        let interfaces = screens.into_iter().flatten().chain([&self.overlay.screen]).map(|screen| &screen.ui);
        (session.map_or(&self.services.backdrop, |session| &session.run.scene), interfaces.collect())
    }

    pub fn report(&self) -> WindowState {
        WindowState::of(self.runs.session.as_ref(), &self.services)
    }

    /// Takes a file that the player has picked or dropped on the window: a save to import, or a replay.
    pub fn open_file(&mut self, name: &str, bytes: Result<Vec<u8>>) {
        if name.to_lowercase().ends_with(".json") {
            save_files::import(name, bytes, &mut self.services);
            return self.runs.session.iter_mut().for_each(|session| session.rebind(&self.services));
        }
        match bytes.and_then(|bytes| self.runs.watch(Replay::decode(&bytes)?, &mut self.services)) {
            Ok(()) => self.follow_runs(),
            Err(error) => self.services.notices.show_about(|texts| &texts.replay_unplayable, name, error),
        }
    }

    /// Applies a designer's save, and says so. If that fails, the old data stays.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn reload(&mut self, library: Result<Library>) {
        self.services.notices.clear();
        match library.and_then(|library| self.take_up(library)) {
            Ok(()) => {
                self.services.report_broken_games();
                if self.services.notices.text().is_empty() {
                    self.services.notices.show(|texts| &texts.reloaded, "");
                }
            }
            Err(error) => self.services.notices.show(|texts| &texts.reload_failed, error),
        }
    }

    /// Answers `Request::Launcher`. The run in play goes on.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn take_all_games(&mut self, library: Library) -> Result<()> {
        let menus = Menus::load(&library)?;
        self.services.library = library;
        self.services.report_broken_games();
        self.replace_menus(menus);
        Ok(())
    }

    fn replace_menus(&mut self, menus: Menus) {
        let old = std::mem::replace(&mut self.menus, menus);
        let game = self.menus.index_of(old.level(old.game)).unwrap_or(0);
        old.stack.into_iter().for_each(|page| self.menus.open(page, game, &mut self.services));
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

    /// Does a button's work.
    fn act(&mut self, Press { action, argument, row, .. }: Press) -> Result<()> {
        let Self { services, runs, menus, .. } = self;
        let (phase, is_paused) = (
            runs.session.as_ref().map(Session::phase),
            runs.played().is_some_and(|session| session.is_paused),
        );
        match action {
            Action::None | Action::Hold | Action::Inspect => {}
            Action::Pause => runs.set_paused(true, services),
            // A replay's bar has one button for both.
            Action::Resume => runs.set_paused(!matches!(phase, Some(Phase::Paused | Phase::Menu)), services),
            Action::Back if menus.top().is_some() => menus.close_top(),
            Action::Back if is_paused => runs.set_paused(false, services),
            Action::Back | Action::Exit => runs.leave(services),
            Action::Restart => runs.restart(services)?,
            Action::UndoRestart => runs.undo_restart(services)?,
            Action::Play => runs.play_from_title(menus.level(row), services)?,
            Action::Continue => {
                if !runs.continue_saved(menus.level(row), services) {
                    services.report_broken_games();
                }
            }
            Action::Practise => {
                runs.practise(menus.level(menus.game), menus.practice_wave(row, services), services)?
            }
            Action::Slower | Action::Faster => runs.change_replay_speed(action == Action::Faster),
            Action::Choose => runs.choose((row + 1) as u8),
            Action::Reroll => runs.choose(Command::REROLL),
            Action::Skip => runs.choose(Command::SKIP),
            Action::Hero => runs.choose_hero(row, services)?,
            Action::Title => {
                let level = runs.played().map(|session| session.run.level.clone());
                level.map(|level| runs.play_from_title(&level, services)).transpose()?;
            }
            Action::MoreLevels => menus.show_more_levels(),
            Action::Skin => {
                options::wear_skin(runs.session.as_ref().and_then(|session| session.skins.get(row)), services)
            }
            Action::Open => {
                let page = argument.parse().map_err(|_| anyhow!("There is no page called `{argument}`."))?;
                let in_play = runs.session.as_ref().and_then(|session| menus.index_of(&session.run.level));
                menus.open(
                    page,
                    in_play.unwrap_or(if menus.top() == Some(Page::Launcher) { row } else { 0 }),
                    services,
                );
            }
            Action::Lower | Action::Raise | Action::Toggle => options::change(action, &argument, services)?,
            Action::ShowControls => menus.game = row,
            Action::BindKey => menus.controls.awaited = Some((row, Device::Keyboard)),
            Action::BindPad => menus.controls.awaited = Some((row, Device::Pad)),
            Action::ResetControls => menus.controls.reset(menus.level(menus.game).game.id, services),
            Action::UndoReset => menus.controls.undo_reset(menus.level(menus.game).game.id, services),
            Action::ExportSave => save_files::export(services)?,
            Action::StartAnew => save_files::start_anew(services)?,
            Action::SaveReplay => menus.replays.export(row, &menus.cards, services)?,
            Action::Watch => menus
                .replays
                .read(row, services)
                .into_iter()
                .for_each(|(name, bytes)| self.open_file(&name, bytes)),
            Action::OpenReplay | Action::ImportSave => services.requests.push(Request::PickFile),
            Action::Quit => services.requests.push(Request::Quit),
        }
        self.follow_runs();
        Ok(())
    }

    /// Once a run starts, pauses, resumes or ends, no page stays open and no earlier press counts.
    fn follow_runs(&mut self) {
        let Self { services, runs, menus, .. } = self;
        if runs.session.is_none() && menus.top().is_none() && services.has_no_launcher() {
            runs.open_alone(menus.level(0), services);
        }
        if std::mem::take(&mut self.runs.has_switched) {
            self.menus.close_all();
            self.router.controls.forget_taps();
            self.is_stale = true;
        }
        if self.runs.session.is_none() && self.menus.top().is_none() {
            self.menus.open(Page::Launcher, 0, &mut self.services);
            let is_browser = self.services.viewport.is_browser;
self.services.requests.extend(is_browser.then_some(Request::Launcher));
        }
    }
}
