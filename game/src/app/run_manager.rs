//! The run on screen: putting one there, stepping it, pausing it and leaving it.

use super::{
    Launch, ScriptRunner, Services,
    autosave::Autosave,
    opening::Opening,
    screens::Screens,
    session::{Session, Source},
    tracer::Tracer,
    viewer::Handover,
};
use crate::{
    input::Controls,
    kit::CommonHud,
    prelude::*,
    saves::{RunKind, SavedRun, Setting},
    sim::{Clock, Ghost, Level, Replay, Run, ticks},
};

/// A replaced run that is shorter than this was most likely a second press of Restart.
const WORTH_RETURNING_TO: f32 = 5.0;

pub struct RunManager {
    pub session: Option<Session>,
    pub launch: Launch,
    /// Whether a run has started, paused, resumed or been left, until the arcade has followed.
    pub has_switched: bool,
    /// A seed gives everyone the same hero, until the player picks one.
    has_picked_hero: bool,
    pub autosave: Autosave,
    scripts: ScriptRunner,
}

impl RunManager {
    pub fn new(mut launch: Launch) -> Result<Self> {
        let (autosave, scripts) = (Autosave::new(launch.record.take()), ScriptRunner::new()?);
        Ok(Self {
            session: None,
            launch,
            has_switched: false,
            has_picked_hero: false,
            autosave,
            scripts,
        })
    }

    /// The session, unless it is a replay.
    pub fn played(&self) -> Option<&Session> {
        self.session.as_ref().filter(|session| !session.is_replay())
    }

    pub fn play(&mut self, level: &Level, services: &mut Services) -> Result<()> {
        self.start_over(level, None, self.launch.kind(), services)
    }

    /// Starts a new run, behind the game's title screen if it has one.
    pub fn play_from_title(&mut self, level: &Level, services: &mut Services) -> Result<()> {
        self.play(level, services)?;
        if let Some(Session {
            is_at_title,
            screens: Screens { hud, .. },
            ..
        }) = &mut self.session
        {
            *is_at_title = !hud.widgets(&hud.links::<CommonHud>().title).is_empty();
        }
        Ok(())
    }

    /// What pressing a level's card does.
    pub fn continue_or_play(&mut self, level: &Level, services: &mut Services) -> Result<()> {
        if self.continue_saved(level, services) {
            Ok(())
        } else {
            self.play_from_title(level, services)
        }
    }

    /// Changes the hero who waits behind the title screen. One that is locked cannot be chosen.
    pub fn choose_hero(&mut self, row: usize, services: &mut Services) -> Result<()> {
        let at_title = self.played().filter(|session| session.is_at_title);
        let Some(level) = at_title.map(|session| session.run.level.clone()) else {
            return Ok(());
        };
        let hero = services
            .exhibits(&level)
            .into_iter()
            .filter(|exhibit| exhibit.is_hero)
            .nth(row);
        let Some(hero) =
            hero.filter(|hero| hero.is_open(services.saves.profile.found(level.game.id)))
        else {
            return Ok(());
        };
        let game = level.game.id;
        services.saves.change_profile(move |profile| {
            _ = profile.heroes.insert(game.into(), hero.name.clone())
        });
        (self.launch.hero, self.launch.daily, self.has_picked_hero) = (None, None, true);
        self.play_from_title(&level, services)
    }

    /// Opens the level's saved run, paused, and says whether there was one to open.
    pub fn continue_saved(&mut self, level: &Level, services: &mut Services) -> bool {
        services.saves.runs.relist();
        services.saves.finish();
        let saved = self
            .launch
            .continues()
            .and_then(|kind| services.saves.runs.current_of(level, kind));
        saved
            .cloned()
            .is_some_and(|saved| self.reopen(&saved, services))
    }

    /// Says whether it opened. If not, the player is told why.
    pub fn reopen(&mut self, saved: &SavedRun, services: &mut Services) -> bool {
        services.saves.runs.relist();
        services.saves.finish();
        if services
            .saves
            .runs
            .list
            .iter()
            .all(|run| run.id != saved.id)
        {
            services.notices.show(
                |texts| &texts.action_failed,
                "Another window has taken that run on, or ended it.",
            );
            return false;
        }
        // A fault in the data is no fault of the save.
        let (library, level) = (&services.library, saved.level.as_deref());
        let level = Level::named(library, &saved.game, level)
            .or_else(|_| Level::named(library, &saved.game, None));
        if let Err(error) = level.and_then(|level| level.verdict(library)) {
            services.notices.show(|texts| &texts.action_failed, error);
            return false;
        }
        let outcome =
            Opening::saved(saved, services).and_then(|opening| self.open(opening, services));
        if outcome.is_ok() {
            self.launch.daily = if let RunKind::Daily(day) = saved.kind {
                Some(day)
            } else {
                None
            };
        }
        outcome
            .map_err(|error| services.saves.refuse(saved, error))
            .is_ok()
    }

    pub fn practise(&mut self, level: &Level, wave: u32, services: &mut Services) -> Result<()> {
        self.start_over(level, Some(wave), RunKind::Practice, services)
    }

    pub fn restart(&mut self, services: &mut Services) -> Result<()> {
        let Some(session) = self.played() else {
            return Ok(());
        };
        let wave = if session.kind == RunKind::Practice {
            session.run.setup.wave
        } else {
            1
        };
        self.start_over(
            &session.run.level.clone(),
            Some(wave),
            session.kind,
            services,
        )
    }

    pub fn undo_restart(&mut self, services: &mut Services) {
        let Some(saved) = self.way_back(services).cloned() else {
            return;
        };
        let left = self.save_for_return(services);
        if self.reopen(&saved, services) {
            left.inspect(|id| services.saves.runs.mark_replaced(id, true));
            services.saves.runs.mark_replaced(&saved.id, false);
        }
    }

    pub fn watch(&mut self, replay: Replay, services: &mut Services) -> Result<()> {
        let (run, playback) = replay.open(&services.library)?;
        let opening = match self.launch.take_over.take() {
            Some(tick) => Opening::handed_over(run, playback, (tick, None), Handover::PRACTICE)?,
            None => Opening::replay(run, playback),
        };
        self.open(opening, services)
    }

    pub fn race(&mut self, ghost: Replay, services: &mut Services) -> Result<()> {
        self.launch.forget_run();
        self.launch.ghost = Some(ghost);
        self.launch.follow_ghost();
        let level = self
            .launch
            .opening(&services.library)
            .and_then(|level| level.context("the replay names no game"));
        level
            .and_then(|level| self.play(&level, services))
            .inspect_err(|_| self.launch.forget_run())
    }

    /// Hands the player the replay where it is, or the last seconds of one that has ended.
    pub fn take_over(&mut self, services: &Services) {
        let Some((viewer, run)) = self.session.as_mut().and_then(Session::viewer) else {
            return;
        };
        viewer.step(
            run,
            if run.is_over() {
                -i64::from(ticks(services.launcher.rewind_seconds))
            } else {
                0
            },
        );
        viewer.handover.get_or_insert(Handover::PRACTICE);
    }

    pub fn rewind(&mut self, services: &mut Services) -> Result<()> {
        let Some(session) = self.played() else {
            return Ok(());
        };
        self.open(
            Opening::rewound(
                session,
                ticks(services.launcher.rewind_seconds),
                &services.library,
            )?,
            services,
        )
    }

    pub fn leave(&mut self, services: &mut Services) {
        self.save(services);
        if self.session.take().is_some() {
            self.launch.forget_run();
        }
        self.has_switched = true;
        services.load_sounds(None);
    }

    /// Takes up new data, and goes on at the same wave. If that fails, the old data stays.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn reload(&mut self, library: Library, services: &mut Services) -> Result<()> {
        use crate::sim::{Checkpoint, Setup};
        let Some(old) = self.played() else {
            return services.reload(library);
        };
        let fresh = Setup {
            wave: 1,
            resume: None,
            sets: self.launch.sets.clone(),
            ..old.run.setup.clone()
        };
        let trial = Run::new(&library, &fresh)?;
        let wave = old
            .run
            .progress()
            .wave
            .min(trial.rules().last_wave(&trial.scene.graph));
        let resume = old.run.rules().checkpoint().map(|rules| Checkpoint {
            tick: old.run.ticks() as u32,
            rules,
        });
        let run = Run::new(
            &library,
            &Setup {
                wave,
                resume,
                ..fresh
            },
        )?;
        let opening = Opening {
            is_slowed: old.is_slowed,
            ..Opening::of(run, old.kind, None)?
        };
        let (screens, flags) = (
            Screens::load(&library, opening.run.level.game)?,
            (old.is_paused, old.is_at_title),
        );
        services.reload(library)?;
        self.save_for_return(services)
            .inspect(|id| services.saves.runs.mark_replaced(id, true));
        services.load_sounds(Some(&opening.run.scene.graph));
        let session = self.install(opening, screens, services)?;
        (session.is_paused, session.is_at_title) = flags;
        Ok(())
    }

    pub fn set_paused(&mut self, is_paused: bool, services: &mut Services) {
        let Some(session) = &mut self.session else {
            return;
        };
        (session.is_paused, session.is_at_title) = (is_paused, false);
        session.screens.pause.drop_focus();
        self.has_switched = true;
        if let Some((viewer, run)) = session.viewer()
            && !is_paused
            && run.ticks() == *viewer.playback.span().end()
        {
            viewer.seek(0);
        }
        if is_paused {
            // A closed tab gives no notice, but it loses the focus first.
            self.save(services);
        }
    }

    pub fn choose(&mut self, choice: u8) {
        self.session
            .iter_mut()
            .for_each(|session| session.choice = choice);
    }

    pub fn save(&mut self, services: &mut Services) {
        self.session
            .iter_mut()
            .for_each(|session| self.autosave.save(session, services));
    }

    /// Lets a replay read ahead, and takes it to its target. Says whether it has jumped.
    pub fn seek(&mut self, services: &mut Services) -> Result<bool> {
        let viewer = self.session.as_mut().and_then(Session::viewer);
        let Some(run) = viewer
            .map(|(viewer, _)| viewer.work())
            .transpose()?
            .flatten()
        else {
            return Ok(false);
        };
        let Some(Session {
            source: Source::Replay(mut viewer),
            screens,
            kind,
            is_paused,
            is_slowed,
            ..
        }) = self.session.take()
        else {
            return Ok(false);
        };
        services.mixer.stop_effects();
        self.has_switched |= viewer.handover.is_some();
        let opening = match viewer.handover.take() {
            Some(handover) => Opening::taken_over(run, &viewer.playback, handover)?,
            None => Opening {
                run,
                source: Source::Replay(viewer),
                kind,
                is_slowed,
                is_held: is_paused,
            },
        };
        self.install(opening, screens, services).map(|_| true)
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
        if session.count_in > 0.0 || session.is_seeking() {
            session.count_in -= dt;
            controls.forget_taps();
            return 0.0;
        }
        let speed = session
            .viewer()
            .map_or(options.share(Setting::Speed), |(viewer, _)| viewer.speed);
        let dead_zone = options.share(Setting::DeadZone);
        for _ in 0..session.clock.advance(dt * speed) {
            if !session.wants_tick() {
                break;
            }
            let before = session.run.progress();
            session.is_slowed |= speed < 1.0 && !session.is_replay();
            let outcome = session.tick(controls.take_command(dead_zone));
            if !outcome
                .inspect_err(|error| services.notices.show(|texts| &texts.replay_stopped, error))
                .unwrap_or(false)
            {
                session.is_paused = true;
                break;
            }
            if let Some(Err(error)) = session
                .ghost
                .as_mut()
                .map(|ghost| ghost.follow(&session.run))
            {
                services.notices.show(|texts| &texts.ghost_off, error);
            }
            tracer.after_tick(session, services);
            self.autosave.after_tick(session, before, services);
            session.with_view(services, 0.0, |view, context| view.after_tick(context));
        }
        self.autosave.after_frame(session, dt, services);
        dt * speed
    }

    pub fn restart_beaten_bot(&mut self, services: &mut Services) -> Result<()> {
        let beaten = self.played().filter(|session| {
            session.bot.is_some() && session.run.is_over() && !session.is_moving()
        });
        beaten
            .map(|session| session.run.level.clone())
            .map_or(Ok(()), |level| self.play(&level, services))
    }

    /// Brings the scene and the game's screens up to date for a frame.
    pub fn update(&mut self, game_dt: f32, services: &mut Services) {
        let way_back = self
            .played()
            .filter(|session| session.is_paused)
            .and_then(|_| self.way_back(services))
            .cloned();
        let Some(session) = &mut self.session else {
            return;
        };
        session.update(game_dt, &mut self.scripts, services);
        if session.is_paused && !session.is_replay() {
            session.update_pause_card(way_back.as_ref(), services);
        }
    }

    /// The replaced run that the pause card offers.
    fn way_back<'a>(&self, services: &'a Services) -> Option<&'a SavedRun> {
        let session = self.played()?;
        let is_other = |run: &SavedRun| {
            Some(run.id.as_str()) != session.recording().and_then(|own| own.saved_id())
        };
        let is_alike = |run: &SavedRun| run.is_of(&session.run.level) && run.kind == session.kind;
        let mut replaced = services
            .saves
            .runs
            .usable()
            .filter(|run| run.replaced && is_alike(run) && is_other(run));
        let is_worthy = |run: &&SavedRun| {
            run.tick >= ticks(WORTH_RETURNING_TO).into()
                || run.wave > 1 && run.wave >= *session.poster.undo_from_wave
        };
        replaced.clone().find(is_worthy).or(replaced.next())
    }

    /// Saves the run in play, and gives its id among the saved runs.
    fn save_for_return(&mut self, services: &mut Services) -> Option<String> {
        self.save(services);
        Some(self.played()?.recording()?.saved_id()?.into())
    }

    /// Starts a new run. The one that it replaces stays among the saved runs.
    fn start_over(
        &mut self,
        level: &Level,
        wave: Option<u32>,
        kind: RunKind,
        services: &mut Services,
    ) -> Result<()> {
        let keeps_hero = self.launch.seed.is_none() || self.has_picked_hero;
        let mut setup = Opening::setup(level, kind, &self.launch, keeps_hero, services)?;
        setup.wave = wave.unwrap_or(setup.wave);
        let opening = Opening::of(Run::new(&services.library, &setup)?, kind, None)?;
        let ghost = self
            .launch
            .ghost
            .clone()
            .map(|replay| Ghost::new(replay, &opening.run, &services.library))
            .transpose()?;
        let in_play = self.save_for_return(services);
        let current = services
            .saves
            .runs
            .current_of(level, kind)
            .filter(|_| kind == RunKind::Ranked);
        let replaced = [in_play, current.map(|run| run.id.clone())];
        self.open(opening, services)?;
        replaced
            .iter()
            .flatten()
            .for_each(|id| services.saves.runs.mark_replaced(id, true));
        self.session
            .as_mut()
            .into_iter()
            .zip(ghost)
            .for_each(|(session, ghost)| session.ghost = Some(ghost));
        Ok(())
    }

    /// Another run with the same nodes keeps the screens and the sounds.
    fn open(&mut self, opening: Opening, services: &mut Services) -> Result<()> {
        self.save(services);
        fn names(run: &Run) -> impl Iterator<Item = &str> {
            run.scene.graph.linear_iter().map(|node| node.name())
        }
        let is_alike = |old: &Session| {
            old.run.level.scene == opening.run.level.scene
                && names(&old.run).eq(names(&opening.run))
        };
        let screens = match self.session.take().filter(is_alike) {
            Some(old) => {
                services.mixer.stop_effects();
                old.screens
            }
            None => {
                services.load_sounds(Some(&opening.run.scene.graph));
                Screens::load(&services.library, opening.run.level.game)?
            }
        };
        self.has_switched = true;
        self.install(opening, screens, services).map(drop)
    }

    fn install(
        &mut self,
        opening: Opening,
        screens: Screens,
        services: &mut Services,
    ) -> Result<&mut Session> {
        let Opening {
            run,
            source,
            kind,
            is_slowed,
            is_held,
        } = opening;
        let bot = self
            .launch
            .bot
            .map(|skill| (run.level.game.bot)(skill, run.setup.seed));
        let session = self
            .session
            .insert(Session::new(run, source, screens, kind, services)?);
        if is_held {
            let is_counted = !session.is_replay() && !session.shows_card();
            session.count_in = if is_counted {
                services.launcher.count_in_seconds
            } else {
                0.0
            };
            session.clock = Clock::at_rest();
            session.screens.pause.drop_focus();
        }
        (session.bot, session.is_slowed, session.is_paused) = (bot, is_slowed, is_held);
        Ok(session)
    }
}
