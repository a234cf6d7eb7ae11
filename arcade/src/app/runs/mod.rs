//! Which run is on screen: putting one there, pausing it, saving it and leaving it.
//!
//! The `RunManager` holds the one `Session`. Each way into a run has a module of its own:
//!
//! - `starting` begins a new run: from a card, a URL or a restart, or as a race;
//! - `continuing` goes on with one that was played before: from the history, or by rewinding;
//! - `watching` opens a replay, and moves about in it;
//! - `reloading` takes the run in play over to a designer's new data.
//!
//! Each of them makes a `NextRun` first, and only then has the manager save and replace the run on
//! screen. So a run that fails to open costs the player nothing.

pub mod continuing;
mod next_run;
#[cfg(not(target_arch = "wasm32"))]
pub mod reloading;
pub mod starting;
pub mod watching;

use std::time::Duration;

pub(super) use self::next_run::NextRun;
use super::{
    Launch, Services, autosave::Autosave, presenting, race::Race, room::Membership,
    screens::Screens, seats, session::Session, stepping,
};
use crate::{
    prelude::*,
    saves::transfer,
    sim::{Bots, Level, Run},
};

/// How long a ghost may take to get ready before the first frame. The rest is done between frames.
const GHOST_HEAD_START: Duration = Duration::from_millis(150);

pub struct RunManager {
    /// The run on screen. There is none in the launcher.
    pub session: Option<Session>,
    /// What the next new run is to be. It also holds the ghost of the race on screen.
    pub launch: Launch,
    /// Whether a run has started, paused, resumed or been left, until the arcade has followed.
    pub has_switched: bool,
    pub autosave: Autosave,
    /// The room that the player is in. Its matches come on screen through `room/matches.rs`.
    pub room: Option<Membership>,
}

impl RunManager {
    pub fn new(mut launch: Launch) -> Self {
        Self {
            session: None,
            autosave: Autosave::new(launch.record.take()),
            launch,
            has_switched: false,
            room: None,
        }
    }

    /// The session, unless it is a replay.
    pub fn played(&self) -> Option<&Session> {
        self.session.as_ref().filter(|session| !session.is_replay())
    }

    /// The level of that session.
    pub fn played_level(&self) -> Option<Level> {
        Some(self.played()?.run.level.clone())
    }

    /// Whether there is a session, and this is true of it.
    pub fn session_is(&self, test: impl FnOnce(&Session) -> bool) -> bool {
        self.session.as_ref().is_some_and(test)
    }

    /// Whether the run on screen is a room's.
    pub fn is_shared(&self) -> bool {
        self.session_is(|session| session.is_shared)
    }

    /// That run, as far as the relay has confirmed it.
    pub fn confirmed(&self) -> Option<&Run> {
        self.room.as_ref()?.confirmed()
    }

    pub fn set_paused(&mut self, is_paused: bool, services: &mut Services) {
        let Some(session) = &mut self.session else {
            return;
        };
        session.is_paused = is_paused;
        session.is_at_title = false;
        session.screens.pause.drop_focus();
        self.has_switched = true;

        if is_paused {
            // A closed tab gives no notice, but it loses the focus first.
            self.save(services);
        } else if let Some((viewer, run)) = session.viewer()
            && run.ticks() == *viewer.playback.span().end()
        {
            // A replay that has ended plays again from its start.
            viewer.seek(0);
        }
    }

    pub fn save(&mut self, services: &mut Services) {
        let confirmed = self.room.as_ref().and_then(Membership::confirmed);
        if let Some(session) = &mut self.session
            && session.is_shared == confirmed.is_some()
        {
            self.autosave.save(session, confirmed, services);
        }
    }

    /// Saves the run on screen, and takes it off.
    pub fn leave(&mut self, services: &mut Services) {
        self.save(services);
        if self.session.take().is_some() {
            self.launch.forget_run();
        }
        self.has_switched = true;
        services.seating.clear();
        services.load_sounds(None);
    }

    /// Saves the run in play, and gives the ids of the records that stand for it. For a run that was not
    /// worth keeping, those are the ones that it was itself begun in place of.
    fn save_for_return(&mut self, services: &mut Services) -> Vec<String> {
        self.save(services);
        let Some(recorder) = self.played().and_then(Session::recorder) else {
            return Vec::new();
        };
        match recorder.record_id() {
            Some(id) => vec![id.into()],
            None => recorder.replaces.clone(),
        }
    }

    /// Saves the run on screen, and puts the next in its place.
    pub(super) fn open(&mut self, next: NextRun, services: &mut Services) -> Result<()> {
        self.save(services);
        let screens = match self.session.take() {
            // A run with the same nodes as the last keeps its screens and its sounds.
            Some(last) if has_same_nodes(&last.run, &next.run) => {
                services.jukebox.stop_effects();
                last.screens
            }
            _ => {
                services.load_sounds(Some(&next.run.scene.graph));
                Screens::load(&services.library, &next.run)?
            }
        };
        self.has_switched = true;
        self.install(next, screens, services)?;
        Ok(())
    }

    /// Makes the session for a run whose screens and sounds are ready.
    fn install(
        &mut self,
        mut next: NextRun,
        screens: Screens,
        services: &mut Services,
    ) -> Result<&mut Session> {
        if next.race.is_none() {
            match self.race_for(&next, &services.library) {
                Ok(race) => next.race = race,
                Err(error) => services.notices.show(|texts| &texts.ghost_off, error),
            }
        }
        transfer::replace_old_names(&mut services.saves, &services.library);

        let mut session = Session::new(next.run, next.source, next.purpose, screens)?;
        session.race = next.race;
        session.is_slowed = next.is_slowed;
        session.is_shared = next.is_shared;
        presenting::begin(&mut session, services);
        if next.is_held {
            session.hold(services.launcher.count_in_seconds);
        }
        if let Some(skill) = self.launch.bot {
            session.autopilot = Some(Bots::everywhere(&session.run, skill));
        }
        if !session.is_replay() {
            seats::begin(&mut session, services);
        }
        stepping::read_ghost(&mut session, GHOST_HEAD_START, services);
        Ok(self.session.insert(session))
    }

    /// The race against the launch's ghost, if the next run is meant to have one.
    fn race_for(&self, next: &NextRun, library: &Library) -> Result<Option<Race>> {
        let Some(ghost) = &self.launch.ghost else {
            return Ok(None);
        };
        if next.purpose.ghost.is_none() {
            return Ok(None);
        }
        let needs_score = next.purpose.rival_score.is_none();
        Ok(Some(Race::new(ghost, &next.run, needs_score, library)?))
    }
}

fn has_same_nodes(one: &Run, other: &Run) -> bool {
    fn names(run: &Run) -> impl Iterator<Item = &str> {
        run.scene.graph.linear_iter().map(|node| node.name())
    }
    one.level == other.level && names(one).eq(names(other))
}
