//! Starting, restarting, resuming and leaving games.

use super::{
    Arcade, Page,
    session::{Screens, Session, Source, Standing},
};
use crate::{
    catalogue::{CABINETS, Cabinet},
    prelude::*,
    run::{Replay, Run, Setup},
    saves::SavedRun,
};

impl Arcade {
    pub(super) fn open_first_screen(&mut self) -> Result<()> {
        if let Some(replay) = self.launch.replay.take() {
            return self.watch(replay);
        }
        let Some(cabinet) = self.launch.game.as_deref().map(Cabinet::named).transpose()? else {
            self.open_launcher();
            return Ok(());
        };
        if self.launch.is_custom() || !self.continue_saved(cabinet) { self.play(cabinet) } else { Ok(()) }
    }

    pub(super) fn open_launcher(&mut self) {
        self.bank();
        self.session = None;
        self.mixer.load(&[&self.backdrop]);
        self.pages.close_all();
        self.open_page(Page::Launcher);
    }

    pub(super) fn play(&mut self, cabinet: &Cabinet) -> Result<()> {
        let standing = if self.launch.is_custom() { Standing::Custom } else { Standing::Ranked };
        self.start_over(&self.launch.setup(cabinet.id), standing)
    }

    /// Opens the saved run, paused, and says whether there was one to open.
    pub(super) fn continue_saved(&mut self, cabinet: &Cabinet) -> bool {
        let Some(saved) = self.saves.shelf.current_of(cabinet.id).cloned() else { return false };
        let outcome = self.resume(&saved, Vec::new(), Standing::Ranked);
        outcome.inspect_err(|error| self.saves.shelf.freeze(error, &mut self.saves.problems)).is_ok()
    }

    pub(super) fn practise(&mut self, cabinet: &Cabinet, wave: u32) -> Result<()> {
        self.start_over(&Setup { wave, ..self.launch.setup(cabinet.id) }, Standing::Practice)
    }

    pub(super) fn restart(&mut self) -> Result<()> {
        let Some(session) = self.session.as_ref().filter(|session| !session.is_replay()) else {
            return Ok(());
        };
        let wave = if session.standing == Standing::Practice { session.run.setup.wave } else { 1 };
        self.start_over(&Setup { wave, ..self.launch.setup(session.run.cabinet.id) }, session.standing)
    }

    pub(super) fn restart_beaten_bot(&mut self) {
        let beaten = self
            .session
            .as_ref()
            .filter(|session| session.bot.is_some() && session.run.is_over() && !session.is_moving());
        if let Some(Err(error)) = beaten.map(|session| session.run.cabinet).map(|cabinet| self.play(cabinet))
        {
            self.tell(format!("{error:#}"));
        }
    }

    pub(super) fn undo_restart(&mut self) -> Result<()> {
        let (Some(saved), Some(session)) = (self.way_back().cloned(), &self.session) else { return Ok(()) };
        let (standing, sets, left) =
            (session.standing, session.run.setup.sets.clone(), session.worth_keeping());
        self.resume(&saved, sets, standing)?;
        self.set_aside(standing, left, Some(saved));
        Ok(())
    }

    pub fn watch(&mut self, replay: Replay) -> Result<()> {
        let (run, playback) = replay.open(&self.library)?;
        self.seat(run, Source::Replay(playback, 1), Standing::Custom)
    }

    fn resume(&mut self, saved: &SavedRun, sets: Vec<String>, standing: Standing) -> Result<()> {
        self.start(&Setup { sets, ..saved.setup() }, standing)?;
        if let Some(session) = &mut self.session {
            (session.is_paused, session.is_slowed) = (true, saved.slowed);
        }
        Ok(())
    }

    /// Starts a new run, leaving a way back to the one that it replaces.
    fn start_over(&mut self, setup: &Setup, standing: Standing) -> Result<()> {
        let in_play = self.session.as_ref().and_then(Session::worth_keeping);
        self.start(setup, standing)?;
        let on_shelf =
            self.saves.shelf.current_of(&setup.game).filter(|_| standing == Standing::Ranked).cloned();
        let from_wave = self.session.as_ref().map_or(0, |session| *session.poster.undo_from_wave);
        let left = in_play.or(on_shelf.clone().filter(|saved| saved.wave >= from_wave));
        if left.is_some() || on_shelf.is_some() {
            self.set_aside(standing, left.or_else(|| self.way_back().cloned()), None);
        }
        Ok(())
    }

    fn start(&mut self, setup: &Setup, standing: Standing) -> Result<()> {
        let run = Run::new(&self.library, setup)?;
        let source = Source::Player(Replay::of(&run));
        self.seat(run, source, standing)
    }

    fn seat(&mut self, run: Run, source: Source, standing: Standing) -> Result<()> {
        self.bank();
        let screens = match self.session.take().filter(|old| old.run.cabinet.id == run.cabinet.id) {
            Some(old) => {
                self.mixer.stop_effects();
                old.screens
            }
            None => {
                self.abandoned_trial = None;
                self.mixer.load(&[&run.scene, &self.backdrop]);
                Screens::load(&self.library, &run)?
            }
        };
        self.pages.close_all();
        self.raise_curtain(Session::new(run, source, screens, standing)?);
        Ok(())
    }

    pub(super) fn raise_curtain(&mut self, mut session: Session) {
        session.note_checkpoint();
        session.bot = self.launch.bot.map(|skill| (session.run.cabinet.bot)(skill, session.run.setup.seed));
        self.session = Some(session);
        self.controls.forget_taps();
        self.rebind();
        self.perform(0.0, |show, stage| show.after_tick(stage));
    }

    /// Brings the game's bindings and help texts up to date with the profile.
    pub(super) fn rebind(&mut self) {
        let Some(game) = self.game_index() else { return };
        self.bindings = self.bindings_of(game);
        for screens in self.session.iter_mut().map(|session| &mut session.screens) {
            for (key, value) in self.bindings.help() {
                screens.hud.set(&key, &value);
                screens.pause.set(&key, &value);
            }
        }
        self.refresh();
    }

    pub(super) fn game_index(&self) -> Option<usize> {
        CABINETS.iter().position(|cabinet| {
            self.session.as_ref().is_some_and(|session| session.run.cabinet.id == cabinet.id)
        })
    }
}
