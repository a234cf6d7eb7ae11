//! The run in play: starting, stepping, pausing, restarting, resuming and leaving it.

use super::{
    Launch, ScriptRunner, Services,
    autosave::Autosave,
    session::{RunKind, Screens, Session, Source},
    tracer::Tracer,
};
use crate::{
    input::Controls,
    kit::CommonHud,
    prelude::*,
    saves::{SavedRun, Setting},
    sim::{Level, Replay, Run, Setup},
};

const FASTEST_REPLAY: u32 = 16;

pub struct RunManager {
    pub session: Option<Session>,
    pub launch: Launch,
    /// Whether a run has started, paused, resumed or been left, until the arcade has followed.
    pub has_switched: bool,
    /// A seed gives everyone the same hero, until the player picks one.
    has_picked_hero: bool,
    autosave: Autosave,
    scripts: ScriptRunner,
}

impl RunManager {
    pub fn new(mut launch: Launch) -> Result<Self> {
        let autosave = Autosave { record: launch.record.take(), abandoned_unranked: None };
        Ok(Self {
            session: None,
            launch,
            has_switched: false,
            has_picked_hero: false,
            autosave,
            scripts: ScriptRunner::new()?,
        })
    }

    /// The session, unless it is a replay.
    pub fn played(&self) -> Option<&Session> {
        self.session.as_ref().filter(|session| !session.is_replay())
    }

    pub fn play(&mut self, level: &Level, services: &mut Services) -> Result<()> {
        let kind = match (self.launch.is_equipped(), self.launch.is_custom()) {
            (true, _) => RunKind::Practice,
            (_, true) => RunKind::Custom,
            _ => RunKind::Ranked,
        };
        self.start_over(level, None, kind, services)
    }

    /// Starts a new run, behind the game's title screen if it has one.
    pub fn play_from_title(&mut self, level: &Level, services: &mut Services) -> Result<()> {
        self.play(level, services)?;
        if let Some(Session { is_at_title, screens: Screens { hud, .. }, .. }) = &mut self.session {
            *is_at_title = !hud.widgets(&hud.links::<CommonHud>().title).is_empty();
        }
        Ok(())
    }

    /// Starts a game that has no launcher.
    pub fn open_alone(&mut self, level: &Level, services: &mut Services) {
        if self.launch.is_custom() || !self.continue_saved(level, services) {
            let outcome = self.play_from_title(level, services);
            outcome.unwrap_or_else(|error| services.notices.show(|texts| &texts.action_failed, error));
        }
    }

    /// Changes the hero who waits behind the title screen. One that is locked cannot be chosen.
    pub fn choose_hero(&mut self, row: usize, services: &mut Services) -> Result<()> {
        let at_title = self.played().filter(|session| session.is_at_title);
        let Some(level) = at_title.map(|session| session.run.level.clone()) else { return Ok(()) };
        let hero = services.exhibits(&level).into_iter().filter(|exhibit| exhibit.is_hero).nth(row);
        let Some(hero) = hero.filter(|hero| hero.is_open(services.saves.profile.found(level.game.id))) else {
            return Ok(());
        };
        let game = level.game.id;
        services
            .saves
            .change_profile(move |profile| _ = profile.heroes.insert(game.into(), hero.name.clone()));
        (self.launch.hero, self.has_picked_hero) = (None, true);
        self.play_from_title(&level, services)
    }

    /// Opens the saved run, paused, and says whether there was one to open.
    pub fn continue_saved(&mut self, level: &Level, services: &mut Services) -> bool {
        let Some(saved) = services.saves.runs.current_of(level).cloned() else { return false };
        // A fault in the data is no fault of the save.
        if level.verdict(&services.library).is_err() {
            return false;
        }
        let outcome = self.resume(&saved, Vec::new(), RunKind::Ranked, services);
        outcome.map_err(|error| services.saves.runs.freeze(error, &mut services.saves.problems)).is_ok()
    }

    pub fn practise(&mut self, level: &Level, wave: u32, services: &mut Services) -> Result<()> {
        self.start_over(level, Some(wave), RunKind::Practice, services)
    }

    pub fn restart(&mut self, services: &mut Services) -> Result<()> {
        let Some(session) = self.played() else { return Ok(()) };
        let wave = if session.kind == RunKind::Practice { session.run.setup.wave } else { 1 };
        self.start_over(&session.run.level.clone(), Some(wave), session.kind, services)
    }

    pub fn undo_restart(&mut self, services: &mut Services) -> Result<()> {
        let (Some(saved), Some(session)) = (self.way_back(services), &self.session) else { return Ok(()) };
        let (kind, sets, left) = (session.kind, session.run.setup.sets.clone(), self.worth_keeping());
        self.resume(&saved, sets, kind, services)?;
        self.autosave.set_aside(kind, left, Some(saved), &mut services.saves);
        Ok(())
    }

    pub fn watch(&mut self, replay: Replay, services: &mut Services) -> Result<()> {
        let (run, playback) = replay.open(&services.library)?;
        self.open(run, Source::Replay(playback, 1), RunKind::Custom, services)
    }

    pub fn leave(&mut self, services: &mut Services) {
        self.save(services);
        (self.session, self.has_switched) = (None, true);
        // They would suit no other game.
        (self.launch.hero, self.launch.give) = Default::default();
        services.load_sounds(None);
    }

    /// Takes up new data, and goes on at the same wave. If that fails, the old data stays.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn reload(&mut self, library: Library, services: &mut Services) -> Result<()> {
        let Some(old) = self.played() else { return services.reload(library) };
        let fresh = Setup { wave: 1, resume: None, ..old.run.setup.clone() };
        let trial = Run::new(&library, &fresh)?;
        let wave = old.run.progress().wave.min(trial.rules().last_wave(&trial.scene.graph));
        let resume = old.checkpoint.as_ref().map(|saved| saved.checkpoint.clone());
        let run = Run::new(&library, &Setup { wave, resume, ..fresh })?;
        let (screens, kind) = (Screens::load(&library, run.level.game)?, old.kind);
        let flags = (old.is_paused, old.is_at_title, old.is_slowed);
        services.reload(library)?;
        self.save(services);
        services.load_sounds(Some(&run.scene.graph));
        let session = self.install(Source::Player(Replay::of(&run)), run, screens, kind, services)?;
        (session.is_paused, session.is_at_title, session.is_slowed) = flags;
        session.note_checkpoint();
        Ok(())
    }

    pub fn set_paused(&mut self, is_paused: bool, services: &mut Services) {
        let Some(session) = &mut self.session else { return };
        (session.is_paused, session.is_at_title) = (is_paused, false);
        session.screens.pause.drop_focus();
        self.has_switched = true;
        if is_paused {
            // A closed tab gives no notice, but it loses the focus first.
            self.save(services);
        }
    }

    pub fn choose(&mut self, choice: u8) {
        self.session.iter_mut().for_each(|session| session.choice = choice);
    }

    pub fn change_replay_speed(&mut self, is_faster: bool) {
        if let Some(Session { source: Source::Replay(_, speed), .. }) = &mut self.session {
            *speed = if is_faster { *speed * 2 } else { *speed / 2 }.clamp(1, FASTEST_REPLAY);
        }
    }

    pub fn save(&mut self, services: &mut Services) {
        self.session.iter_mut().for_each(|session| self.autosave.save(session, services));
    }

    /// Plays the ticks that fall due in `dt` seconds, and returns the game time that has passed.
    pub fn step(
        &mut self,
        dt: f32,
        controls: &mut Controls,
        tracer: &mut Tracer,
        services: &mut Services,
    ) -> f32 {
        let (Some(session), options) = (&mut self.session, &services.saves.profile.options) else {
            return 0.0;
        };
        let speed = match session.source {
            Source::Replay(_, speed) => speed as f32,
            Source::Player(_) => options.share(Setting::Speed),
        };
        let dead_zone = options.share(Setting::DeadZone);
        for _ in 0..session.clock.advance(dt * speed) {
            if !session.wants_tick() {
                break;
            }
            let before = session.run.progress();
            session.is_slowed |= speed < 1.0;
            let outcome = session.tick(controls.take_command(dead_zone));
            if !outcome
                .inspect_err(|error| services.notices.show(|texts| &texts.replay_stopped, error))
                .unwrap_or(false)
            {
                session.is_paused = true;
                break;
            }
            tracer.after_tick(session, services);
            self.autosave.after_tick(session, before, services);
            session.with_view(services, 0.0, |view, context| view.after_tick(context));
        }
        dt * speed
    }

    pub fn restart_beaten_bot(&mut self, services: &mut Services) -> Result<()> {
        let beaten = self
            .played()
            .filter(|session| session.bot.is_some() && session.run.is_over() && !session.is_moving());
        beaten.map(|session| session.run.level.clone()).map_or(Ok(()), |level| self.play(&level, services))
    }

    /// Brings the scene and the game's screens up to date for a frame.
    pub fn update(&mut self, game_dt: f32, services: &mut Services) {
        let way_back = self.way_back(services).map(|saved| saved.wave);
        let Some(session) = &mut self.session else { return };
        session.update(game_dt, &mut self.scripts, services);
        if session.is_paused && !session.is_replay() {
            session.update_pause_card(way_back, services);
        }
    }

    fn way_back(&self, services: &Services) -> Option<SavedRun> {
        self.autosave.way_back(self.session.as_ref()?, &services.saves).cloned()
    }

    /// The run's latest checkpoint, if it has come far enough to be missed.
    fn worth_keeping(&self) -> Option<SavedRun> {
        let session = self.played()?;
        session.checkpoint.clone().filter(|saved| saved.wave >= *session.poster.undo_from_wave)
    }

    fn resume(
        &mut self,
        saved: &SavedRun,
        sets: Vec<String>,
        kind: RunKind,
        services: &mut Services,
    ) -> Result<()> {
        self.start(&Setup { sets, ..saved.setup() }, kind, services)?;
        self.session
            .iter_mut()
            .for_each(|session| (session.is_paused, session.is_slowed) = (true, saved.slowed));
        Ok(())
    }

    /// Starts a new run, leaving a way back to the one that it replaces.
    fn start_over(
        &mut self,
        level: &Level,
        wave: Option<u32>,
        kind: RunKind,
        services: &mut Services,
    ) -> Result<()> {
        let (in_play, mut setup) = (self.worth_keeping(), self.launch.setup(level));
        setup.wave = wave.unwrap_or(setup.wave);
        let (profile, exhibits) = (&services.saves.profile, services.exhibits(level));
        let (found, chosen) = (profile.found(level.game.id), profile.heroes.get(level.game.id));
        // Locks would make the same seed another run for each player.
        if kind == RunKind::Ranked && !exhibits.is_empty() {
            setup.found = Some(found.to_vec());
        }
        if setup.hero.is_none() && (self.launch.seed.is_none() || self.has_picked_hero) {
            let hero =
                exhibits.into_iter().find(|it| it.is_hero && Some(&it.name) == chosen && it.is_open(found));
            setup.hero = hero.map(|hero| hero.name);
        }
        self.start(&setup, kind, services)?;
        let stored = services
            .saves
            .runs
            .current
            .as_ref()
            .filter(|saved| kind == RunKind::Ranked && saved.game == setup.game);
        let from_wave = self.session.as_ref().map_or(0, |session| *session.poster.undo_from_wave);
        let left = in_play.or(stored.filter(|saved| saved.wave >= from_wave).cloned());
        if left.is_some() || stored.is_some() {
            self.autosave.set_aside(
                kind,
                left.or_else(|| self.way_back(services)),
                None,
                &mut services.saves,
            );
        }
        Ok(())
    }

    fn start(&mut self, setup: &Setup, kind: RunKind, services: &mut Services) -> Result<()> {
        let run = Run::new(&services.library, setup)?;
        let source = Source::Player(Replay::of(&run));
        self.open(run, source, kind, services)
    }

    /// Another run of the same level keeps the screens and the sounds. A replay may have other prefabs.
    fn open(&mut self, run: Run, source: Source, kind: RunKind, services: &mut Services) -> Result<()> {
        self.save(services);
        let screens = match self.session.take().filter(|old| {
            old.run.level.scene == run.level.scene && !old.is_replay() && matches!(source, Source::Player(_))
        }) {
            Some(old) => {
                services.mixer.stop_effects();
                old.screens
            }
            None => {
                self.autosave.abandoned_unranked = None;
                services.load_sounds(Some(&run.scene.graph));
                Screens::load(&services.library, run.level.game)?
            }
        };
        self.has_switched = true;
        self.install(source, run, screens, kind, services).map(drop)
    }

    fn install(
        &mut self,
        source: Source,
        run: Run,
        screens: Screens,
        kind: RunKind,
        services: &mut Services,
    ) -> Result<&mut Session> {
        let bot = self.launch.bot.map(|skill| (run.level.game.bot)(skill, run.setup.seed));
        let session = self.session.insert(Session::new(run, source, screens, kind, services)?);
        session.bot = bot;
        Ok(session)
    }
}
