//! The whole arcade as one state machine: input and time go in, a scene and screens come out.
//!
//! The host calls `input` for each event, and `advance` once a frame. A frame goes like this:
//!
//! 1. The arcade catches up with all that has changed outside the run, such as options and the history.
//! 2. The run on screen plays the ticks that have fallen due.
//! 3. The screens' own animations and notices move on.
//! 4. If any of that may have changed the picture, the screens are filled in anew.
//!
//! The host draws `picture` only then, so a menu that stands still costs next to nothing.

#[cfg(not(target_arch = "wasm32"))]
use super::runs::reloading;
use super::{
    Launch, Platform, Request, Services, actions,
    address::Address,
    input_router::{InputRouter, Intent, Targets},
    logic_view::inspector::InspectorState,
    menus::{Menus, Page, lobby},
    overlay::Overlay,
    pack_files,
    packs::{Packs, errand::Errand},
    pasted_url, presenting, room,
    runs::{RunManager, starting, watching},
    save_files, seats,
    session::Session,
    stepping,
    tracer::{Tracer, WindowState},
    url,
};
use crate::{
    assets::{files::extension, pack::Pack},
    input::{Device, Input},
    prelude::*,
    render::GhostFigure,
    saves::{Storage, transfer},
    sim::{Clock, Replay},
    ui::Screen,
};

pub struct Arcade {
    pub services: Services,
    pub runs: RunManager,
    pub menus: Menus,
    pub overlay: Overlay,
    router: InputRouter,
    address: Address,
    /// What waits for a pack, with the id of that.
    waiting: Option<(Errand, String)>,
    tracer: Tracer,
    /// Whether the next frame must be laid out and drawn, even if nothing moves.
    pub is_stale: bool,
    /// Whether a screen's own animation is running.
    pub is_animated: bool,
    /// The revision of the history that the screens show.
    shown_revision: u64,
    /// The minutes until the next daily run, as the daily page last showed them.
    shown_minutes: u64,
}

/// Opening it.
impl Arcade {
    /// Opens what the `launch` asks for: a replay, a run, or else the launcher.
    pub fn new(mut library: Library, platform: Platform, mut launch: Launch) -> Result<Self> {
        let mut packs = Packs::open(platform.storage.clone());
        library.shelf = packs.shelf.clone();
        let launched_pack = pack_files::launch(&mut launch, &mut packs, &library)?;
        let lacks_pack = |url: &mut String| url::missing_pack(url, &library).is_some();
        let unmet_url = launch.url.take_if(lacks_pack);

        let mut ghost_error = None;
        if let Some(url) = launch.url.take() {
            ghost_error = url::follow(&url, &mut launch, &library)?;
        }
        if let Some(ghost) = launch.ghost.take() {
            launch.ghost = Some(ghost.converted(&library)?);
        }
        launch.follow_ghost();
        let level = launch.first_level(&library)?;
        let replay = launch.replay.take();
        let wanted_room = launch.room.take();

        let menus = Menus::load(&library, &packs)?;
        let overlay = Overlay::load(&library)?;
        let tracer = Tracer::new(launch.trace.take());
        let mut runs = RunManager::new(launch);
        let mut services = Services::new(library, packs, platform)?;
        if runs.launch.is_trial {
            services.inspector = InspectorState::Closed;
        }
        transfer::take_in_old_files(&mut services.saves, &services.library);

        if let Some(replay) = replay {
            watching::watch(&mut runs, replay, &mut services)?;
        } else if let Some(wanted) = wanted_room {
            let name = runs.launch.name.take();
            let name = name.unwrap_or_else(|| lobby::own_name(&mut services));
            let level = level.as_ref().unwrap_or(menus.level(0));
            runs.leave(&mut services);
            room::launch(wanted, &name, level, &mut runs, &mut services)?;
        } else if let Some(level) = level {
            starting::enter(&mut runs, &level, &mut services)?;
        } else if services.has_no_launcher() {
            starting::continue_or_play(&mut runs, menus.level(0), &mut services)?;
        } else {
            runs.leave(&mut services);
        }
        if let Some(error) = ghost_error {
            services.notices.show(|texts| &texts.ghost_off, error);
        }
        if let Some(pack) = launched_pack {
            let notices = &mut services.notices;
            notices.show_about(pack.notice, &pack.title, pack.cause);
        }
        if let Some(url) = unmet_url {
            pasted_url::await_pack(&url, &mut services);
        }

        let mut arcade = Self {
            waiting: None,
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
            shown_minutes: 0,
        };
        arcade.follow_runs();
        Ok(arcade)
    }
}

/// What goes in.
impl Arcade {
    pub fn input(&mut self, input: Input) {
        self.wake_sound(&input);
        // Sticks and mice tremble, and that must not keep a menu drawing.
        if !matches!(input, Input::Sticks(..) | Input::MouseMoved(_)) {
            self.is_stale = true;
        }

        if let Input::Down(key) = &input
            && self.services.inspector.take_key(key)
        {
            return;
        }

        let was_touch = self.services.viewport.is_touch;
        let mut targets = Targets {
            menus: &mut self.menus,
            overlay: &mut self.overlay,
            session: self.runs.session.as_mut(),
            services: &mut self.services,
        };
        let intents = self.router.route(input, &mut targets);
        self.follow_seats();
        if intents.is_empty() && self.services.viewport.is_touch == was_touch {
            return;
        }

        for intent in intents {
            if let Err(error) = self.carry_out(intent) {
                self.services
                    .notices
                    .show(|texts| &texts.action_failed, error);
            }
        }
        self.rebind();
    }

    /// A browser starts sound only in answer to a key, a click or a touch, and never to a pad.
    fn wake_sound(&mut self, input: &Input) {
        let services = &mut self.services;
        let is_gesture = match input {
            Input::Down(key) => key.device == Device::Keyboard || !services.viewport.is_browser,
            Input::MouseDown(_) | Input::TouchBegan(..) | Input::TouchEnded(_) => true,
            _ => false,
        };
        if is_gesture && let Err(error) = services.jukebox.wake() {
            services.notices.show(|texts| &texts.sound_off, error);
        }
    }

    fn carry_out(&mut self, intent: Intent) -> Result<()> {
        match intent {
            Intent::Button(press) => {
                self.attend(Errand::Press(press))?;
                self.services.jukebox.click();
            }
            Intent::Shortcut(press) => self.attend(Errand::Press(press))?,
            Intent::Bind(key) => self.menus.bind(key, &mut self.services),
        }
        Ok(())
    }

    /// Does an errand now, or once the pack that it needs is at hand. It takes the place of any that waits.
    fn attend(&mut self, errand: Errand) -> Result<()> {
        self.waiting = None;
        if let Some(level) = errand.level(&self.menus, &self.services)
            && !self.services.packs.is_at_hand(&level)
        {
            self.waiting = Some((errand, level));
            return Ok(());
        }

        let runs = &mut self.runs;
        let services = &mut self.services;
        let mut outcome = Ok(());
        match errand {
            Errand::Press(press) => outcome = actions::act(press, runs, &mut self.menus, services),
            Errand::Replay(name, file) => actions::open_replay(&name, Ok(file), runs, services),
            Errand::Url(text) if lobby::take_text(&text, runs, &mut self.menus, services) => {}
            Errand::Url(text) => {
                if let Err(cause) = pasted_url::open(&text, runs, services) {
                    services.notices.show(|texts| &texts.link_refused, cause);
                }
            }
        }
        self.follow_runs();
        outcome
    }

    /// The same, and tells the player if it fails.
    fn attend_or_report(&mut self, errand: Errand) {
        if let Err(error) = self.attend(errand) {
            self.services
                .notices
                .show(|texts| &texts.action_failed, error);
        }
        self.rebind();
    }

    /// Lets go of every control and pauses, as when a page is hidden.
    #[cfg(target_arch = "wasm32")]
    pub fn interrupt(&mut self) {
        self.input(Input::Interrupted);
    }

    /// Says whether anybody can see the game. In a room, its seats are away while nobody can, and the
    /// relay is told at once. A page also pauses any other run, since it gets no more frames.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        if std::mem::replace(&mut self.services.rooms.is_hidden, is_hidden) == is_hidden {
            return;
        }
        if is_hidden && self.runs.is_shared() {
            self.router.release_all();
        } else if is_hidden && self.services.viewport.is_browser {
            self.input(Input::Interrupted);
        }
        self.tell_absence();
    }

    /// A text with which `rejoin` comes back to this machine's seats. There is none outside a room.
    #[cfg(any(target_arch = "wasm32", feature = "testing"))]
    pub fn rejoin_key(&self) -> Option<String> {
        room::rejoining::Key::of(&self.runs).map(|key| key.encode())
    }

    #[cfg(any(target_arch = "wasm32", feature = "testing"))]
    pub fn rejoin(&mut self, key: &str) {
        room::rejoining::rejoin(key, &mut self.runs, &mut self.services);
    }

    /// Offers the room or starts the run that the URL in `text` names. If there is none, the player is told and play goes on.
    pub fn open_url(&mut self, text: &str) {
        self.attend_or_report(Errand::Url(text.into()));
    }

    /// Takes a file that the player has picked or dropped on the window: a pack, a save to import, or a
    /// replay. Its content says which, whatever its name.
    pub fn open_file(&mut self, name: &str, bytes: Result<Vec<u8>>) {
        let file = match bytes {
            Ok(file) => file,
            unread => {
                return actions::open_replay(name, unread, &mut self.runs, &mut self.services);
            }
        };
        if Replay::is_file(&file) {
            self.attend_or_report(Errand::Replay(name.into(), file));
            return;
        }
        let is_named_as_pack = extension(name) == Pack::ENDING && !transfer::is_export(&file);
        if Pack::is_file(&file) || is_named_as_pack {
            self.add_pack(name, &file);
        } else {
            let bundle = transfer::read_export(&file, &self.services.library);
            self.import(name, bundle);
        }
    }

    /// A URL that was waiting for this pack is then followed.
    fn add_pack(&mut self, name: &str, file: &[u8]) {
        self.is_stale = true;
        let services = &mut self.services;
        if !pack_files::add(name, file, &mut self.runs, &mut self.menus, services) {
            return;
        }
        let library = &services.library;
        let is_met = |url: &mut String| url::missing_pack(url, library).is_none();
        if let Some(url) = services.packs.unmet_url.take_if(is_met) {
            self.open_url(&url);
        }
    }

    /// Merges all that another storage holds into the player's saves. That storage is only read.
    pub fn import_saves(&mut self, name: &str, other: &dyn Storage) {
        let bundle = transfer::read_storage(other, &self.services.library);
        self.import(name, bundle);
    }

    fn import(&mut self, name: &str, bundle: Result<transfer::Bundle>) {
        save_files::import(name, bundle, &mut self.services);
        self.rebind();
    }

    /// Applies a designer's save, and says so. If that fails, the old data stays.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn reload(&mut self, library: Result<Library>) {
        self.services.notices.clear();
        let outcome = library.and_then(|library| self.take_up(library));
        let notices = &mut self.services.notices;
        match outcome {
            Ok(()) if self.runs.is_shared() => notices.show(|texts| &texts.room_reloaded, ""),
            Ok(()) => notices.show(|texts| &texts.reloaded, ""),
            Err(error) => notices.show(|texts| &texts.reload_failed, error),
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn take_up(&mut self, mut library: Library) -> Result<()> {
        library.shelf = self.services.packs.shelf.clone();
        let menus = Menus::load(&library, &self.services.packs)?;
        let overlay = Overlay::load(&library)?;
        reloading::reload(&mut self.runs, library, &mut self.services)?;
        self.overlay = overlay;

        // The same pages are opened again, about the same level.
        let old = std::mem::replace(&mut self.menus, menus);
        for &page in &old.stack {
            let card = self.menus.index_of(old.level(old.game)).unwrap_or(0);
            self.menus.open(page, card, &mut self.services);
        }
        self.is_stale = true;
        Ok(())
    }

    /// Saves all now, since there may be no other frame.
    pub fn save(&mut self) {
        self.runs.save(&mut self.services);
        self.services.saves.finish();
    }

    /// The same as the window closes, which also frees its seats in a room. A page keeps them, since
    /// it cannot tell being closed from being reloaded.
    pub fn close(&mut self) {
        if !self.services.viewport.is_browser {
            room::leave(&mut self.runs, &mut self.services);
        }
        self.save();
        #[cfg(not(target_arch = "wasm32"))]
        self.services.saves.after_background();
    }
}

/// One frame.
impl Arcade {
    /// Moves on by `elapsed` seconds, and says whether the picture may have changed.
    pub fn advance(&mut self, elapsed: f32) -> bool {
        let dt = Clock::counted(elapsed);
        self.services.rooms.pass_time(elapsed);
        self.catch_up(dt);

        let is_moving = self.is_moving();
        let game_dt = self.play(dt, is_moving);
        // A room may have set its run going again.
        let is_moving = is_moving || (self.runs.is_shared() && self.is_moving());
        self.animate_screens(dt);

        let was_stale = std::mem::take(&mut self.is_stale);
        let has_menu_changed = std::mem::take(&mut self.router.has_changed_menu);
        let have_notices_changed = self.services.notices.pass_time(dt);
        let must_draw =
            is_moving || self.is_animated || was_stale || has_menu_changed || have_notices_changed;
        if must_draw {
            self.fill_screens(game_dt, is_moving);
        }
        self.services.after_frame(dt);
        must_draw
    }

    /// Follows all that has changed since the last frame, apart from the run's own ticks.
    fn catch_up(&mut self, dt: f32) {
        if self.services.keyboard.take_change() {
            self.rebind();
        }
        let is_paused = self.runs.session_is(|it| it.is_paused && !it.is_shared);
        self.services.before_frame(dt, is_paused);
        self.is_stale |= room::follow(&mut self.runs, &mut self.services);

        if let Err(error) = starting::restart_beaten_bot(&mut self.runs, &mut self.services) {
            self.services
                .notices
                .show(|texts| &texts.action_failed, error);
        }
        self.read_replay();
        self.follow_history(dt);
        self.follow_packs(dt);
        self.follow_clock();
        self.follow_runs();
        self.tell_absence();
    }

    fn tell_absence(&mut self) {
        let has_page = self.menus.top().is_some();
        room::tell_absence(has_page, &mut self.runs, &self.services);
    }

    fn read_replay(&mut self) {
        // A frame that the player is waiting for, such as a replay's first, is not held up by reading.
        if self.is_stale && !self.runs.session_is(Session::is_seeking) {
            return;
        }
        if self.runs.session_is(Session::is_busy) {
            self.is_stale = true;
        }
        if let Err(error) = watching::read_and_seek(&mut self.runs, &mut self.services) {
            self.services
                .notices
                .show(|texts| &texts.replay_stopped, error);
        }
    }

    /// Draws anew when the history has changed, as when another window has saved a run.
    fn follow_history(&mut self, dt: f32) {
        let saves = &mut self.services.saves;
        saves.pass_time(dt);
        if self.shown_revision != saves.history.revision() {
            self.shown_revision = saves.history.revision();
            self.is_stale = true;
        }
    }

    /// Follows the packs that other windows add and remove, and the files that a browser fetches.
    fn follow_packs(&mut self, dt: f32) {
        if self.services.packs.pass_time(dt) {
            self.menus.follow_packs(&self.services);
            // The row of a press that waits may now be another level's.
            self.waiting = None;
            self.is_stale = true;
        }
        let packs = &self.services.packs;
        if packs.awaits_picture.take() {
            self.is_stale = true;
        }
        if let Some((errand, _)) = self.waiting.take_if(|(_, level)| packs.is_at_hand(level)) {
            self.attend_or_report(errand);
        }
    }

    /// Draws the daily page anew each minute, since it counts down to the next day.
    fn follow_clock(&mut self) {
        if self.menus.top() != Some(Page::Daily) {
            return;
        }
        let minutes = self.services.saves.calendar.minutes_left_today();
        if self.shown_minutes != minutes {
            self.shown_minutes = minutes;
            self.is_stale = true;
        }
    }

    /// Once a run starts, pauses, resumes or ends, no page stays open and no earlier press counts.
    fn follow_runs(&mut self) {
        // A game that ships with no launcher goes back to its title screen instead.
        if self.shows_nothing() && self.services.has_no_launcher() && self.runs.room.is_none() {
            let level = self.menus.level(0);
            if let Err(error) =
                starting::continue_or_play(&mut self.runs, level, &mut self.services)
            {
                self.services
                    .notices
                    .show(|texts| &texts.action_failed, error);
            }
        }
        self.address.follow(&self.runs, &mut self.services);
        self.follow_seats();

        if std::mem::take(&mut self.runs.has_switched) {
            self.menus.close_all();
            // The next replay must not begin with the focus on the button that ended the last.
            if !self.runs.session_is(Session::is_replay) {
                self.overlay.screen.drop_focus();
            }
            self.router.controls.forget_taps();
            self.is_stale = true;
        }
        lobby::follow(&self.runs, &mut self.menus, &mut self.services);
        if self.shows_nothing() {
            self.menus.open_launcher(&mut self.services);
            if self.services.viewport.is_browser {
                self.services.requests.push(Request::Launcher);
            }
        }
    }

    fn follow_seats(&mut self) {
        if let Some(session) = &mut self.runs.session {
            self.is_stale |= seats::follow(session, &mut self.services);
        }
    }

    fn shows_nothing(&self) -> bool {
        self.runs.session.is_none() && self.menus.top().is_none()
    }

    /// Call it when the player's bindings, keyboard layout or device may have changed.
    fn rebind(&mut self) {
        if let Some(session) = &mut self.runs.session {
            presenting::rebind(session, &self.services);
        }
        self.is_stale = true;
    }

    /// Plays the ticks that fall due, and returns the game time that has passed.
    fn play(&mut self, dt: f32, is_moving: bool) -> f32 {
        let services = &mut self.services;
        let mut game_dt = 0.0;
        let played_dt = if is_moving { dt } else { 0.0 };
        let controls = &mut self.router.controls;
        let tracer = &mut self.tracer;
        if self.runs.is_shared() {
            self.is_stale |= room::stepping::step(dt, &mut self.runs, controls, tracer, services);
            game_dt = played_dt;
        } else if let Some(session) = &mut self.runs.session {
            let autosave = &mut self.runs.autosave;
            game_dt = stepping::step(session, played_dt, controls, autosave, tracer, services);
        }
        if let Some(session) = &mut self.runs.session {
            session.guard.pass_time(dt, is_moving);
        }

        let session = self.runs.session.as_ref();
        self.tracer.after_frame(session, services);
        self.router.pass_time(dt, session, services);
        for problem in services.saves.problems.drain(..) {
            services.notices.show_problem(problem);
        }
        game_dt
    }

    fn animate_screens(&mut self, dt: f32) {
        let is_front_animated = self.front_screen().is_some_and(|screen| screen.animate(dt));
        let is_overlay_animated = self.overlay.screen.animate(dt);
        self.is_animated = is_front_animated || is_overlay_animated;
    }

    /// The screen just under the overlay.
    fn front_screen(&mut self) -> Option<&mut Screen> {
        if let Some(page) = self.menus.top() {
            return Some(&mut self.menus.screens[page as usize]);
        }
        let session = self.runs.session.as_mut()?;
        if session.is_paused {
            Some(&mut session.screens.pause)
        } else {
            Some(session.main_screen_mut())
        }
    }

    fn fill_screens(&mut self, game_dt: f32, is_moving: bool) {
        let services = &mut self.services;
        let offers_saved_runs = self.runs.launch.is_ordinary();
        self.menus
            .update(offers_saved_runs, self.runs.session.as_ref(), services);
        if let Some(session) = &mut self.runs.session {
            let viewport = self.overlay.viewport_for_hud(session, services.viewport);
            presenting::frame(session, game_dt, &viewport, services);
        }

        let mut stick = None;
        if is_moving {
            stick = self.router.controls.touch_stick();
        }
        let has_page = self.menus.top().is_some();
        let session = self.runs.session.as_ref();
        self.overlay.update(has_page, stick, session, services);

        // These layers come last, since each keeps clear of all before it.
        if let Some(session) = &mut self.runs.session {
            presenting::fill_players_hud(session, &self.overlay.screen.ui, services);
            presenting::fill_logic_hud(session, &self.overlay.screen.ui, services);
            presenting::fill_prompts(session, game_dt, &self.overlay.screen.ui, services);
        }
        let in_front = self.runs.session.as_ref().filter(|_| !has_page);
        let overlay = &mut self.overlay;
        overlay
            .presence
            .update(in_front, &overlay.screen.ui, services);
    }
}

/// What comes out.
impl Arcade {
    /// The scene to draw, and the screens to draw over it, from back to front.
    pub fn picture(&self) -> (&Scene, Vec<&UserInterface>) {
        let mut interfaces = Vec::new();
        if let Some(page) = self.menus.top() {
            interfaces.push(&self.menus.screens[page as usize].ui);
        } else if let Some(session) = &self.runs.session {
            // A designer who is back in the editor wants to see the game, and not its pause card.
            let has_pause_card = self.services.has_focus || !self.runs.launch.is_trial;
            interfaces = session.shown_screens(has_pause_card);
        }
        if self.overlay.presence.is_shown {
            interfaces.push(&self.overlay.presence.screen.ui);
        }
        interfaces.push(&self.overlay.screen.ui);

        let scene = match &self.runs.session {
            Some(session) => &session.run.scene,
            None => &self.services.backdrop,
        };
        (scene, interfaces)
    }

    pub fn ghost_figures(&self) -> Vec<GhostFigure> {
        match &self.runs.session {
            Some(session) => presenting::ghost_figures(session, self.services.launcher.ghost_color),
            None => Vec::new(),
        }
    }

    pub fn report(&self) -> WindowState {
        let session = self.runs.session.as_ref();
        let rooms = &self.services.rooms;
        let mut report = match &rooms.kept {
            Some((state, _)) => WindowState::with(state.clone(), session, &self.services),
            None => WindowState::of(session, &self.services),
        };
        report.room = room::report::of(&self.runs, &self.services);
        report.fault = rooms.fault.as_ref().map(|fault| format!("{fault:?}"));
        report
    }

    /// Whether a run is in front, and changes from frame to frame.
    pub fn is_moving(&self) -> bool {
        self.menus.top().is_none() && self.runs.session_is(Session::is_moving)
    }

    /// Whether the next frame should come at once.
    pub fn is_busy(&self) -> bool {
        let is_behind_room = self.runs.room.as_ref().is_some_and(|it| it.is_busy());
        let is_reading = self.runs.session_is(Session::is_busy) || is_behind_room;
        let is_fetching = self.waiting.is_some() || self.services.packs.awaits_picture.get();
        let is_working = is_reading || is_fetching || self.services.jukebox.is_preparing();
        self.is_moving() || self.is_animated || is_working
    }

    /// The pointer would hide the action, so in play it shows only while it is in use.
    pub fn shows_pointer(&self) -> bool {
        let is_in_play = self.is_moving() && !self.runs.session_is(Session::shows_card);
        self.services.is_pointing || !is_in_play
    }
}
