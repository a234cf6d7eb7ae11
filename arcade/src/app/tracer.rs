//! The state as a trace and a page's script see it.

use super::{Services, session::Session};
use crate::{
    kit::prelude::*,
    render::Quality,
    sim::{State, Trace},
};

#[derive(Serialize)]
pub struct WindowState {
    #[serde(flatten)]
    pub state: State,
    audio: String,
    pub skin: String,
    quality: Quality,
}

impl WindowState {
    /// In the launcher, the game is `launcher` and the phase `menu`.
    pub fn of(session: Option<&Session>, services: &Services) -> Self {
        let launcher = || State {
            game: "launcher",
            phase: Phase::Menu,
            ..State::default()
        };
        let worn = session.and_then(|session| session.skins.get(session.skin(services)));
        let saved = Some(&services.saves.profile.skin).filter(|skin| !skin.is_empty());
        let skin = worn
            .or(saved)
            .cloned()
            .or_else(|| first_skin(&services.library))
            .unwrap_or_default();
        Self {
            state: session.map_or_else(launcher, Session::state),
            audio: services.jukebox.status().to_string(),
            skin,
            quality: services.quality,
        }
    }
}

fn first_skin(library: &Library) -> Option<String> {
    let first = |graph: &Graph| {
        library
            .registry
            .find::<dyn View>(graph)?
            .skins()
            .into_iter()
            .next()
    };
    library
        .registry
        .all::<Ruleset>()
        .find_map(|game| library.inspect_outline(game.scene, first).ok()?)
}

pub struct Tracer {
    trace: Option<Trace>,
    /// The menu, pause or card that was last traced.
    still: Option<Phase>,
}

impl Tracer {
    pub fn new(trace: Option<Trace>) -> Self {
        Self { trace, still: None }
    }

    pub fn after_tick(&mut self, session: &Session, services: &mut Services) {
        if self
            .trace
            .as_ref()
            .is_some_and(|trace| trace.is_due(&session.run))
        {
            self.write(Some(session), services);
        }
    }

    /// No tick passes in a menu or a pause, so the trace gets one line as each begins.
    pub fn after_frame(&mut self, session: Option<&Session>, services: &mut Services) {
        if session.is_some_and(Session::is_seeking) {
            return;
        }
        let still = session.map_or(Some(Phase::Menu), |session| {
            session.shows_card().then(|| session.phase())
        });
        if std::mem::replace(&mut self.still, still) != still && still.is_some() {
            self.write(session, services);
        }
    }

    fn write(&mut self, session: Option<&Session>, services: &mut Services) {
        if let Some(Err(error)) = self
            .trace
            .as_mut()
            .map(|trace| trace.write(&WindowState::of(session, services)))
        {
            self.trace = None;
            services.notices.show(|texts| &texts.tracing_off, error);
        }
    }
}
