//! The state as a trace and a page's script see it.
//!
//! That is the run's own state, with what only a window has: the sound's status, the skin and the quality.
//! With `--trace`, the `Tracer` writes it after ticks, and as a menu or a card comes up.

use super::{Services, session::Session};
use crate::{
    kit::prelude::*,
    render::Quality,
    sim::{Run, State, Trace},
};

#[derive(Serialize)]
pub struct WindowState {
    #[serde(flatten)]
    pub state: State,
    audio: String,
    pub skin: String,
    quality: Quality,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<serde_json::Value>,
    /// Why the last room ended, or never opened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
}

impl WindowState {
    /// In the launcher, the game is `launcher` and the phase `menu`.
    pub fn of(session: Option<&Session>, services: &Services) -> Self {
        let state = match session {
            Some(session) => session.state(),
            None => State {
                game: "launcher",
                phase: Phase::Menu,
                ..State::default()
            },
        };
        Self::with(state, session, services)
    }

    pub fn with(state: State, session: Option<&Session>, services: &Services) -> Self {
        Self {
            state,
            audio: services.jukebox.status().to_string(),
            skin: skin_name(session, services),
            quality: services.quality,
            room: None,
            fault: None,
        }
    }
}

/// The skin that the run on screen wears, or else the one that a game with skins would.
fn skin_name(session: Option<&Session>, services: &Services) -> String {
    let chosen = &services.saves.profile.skin;
    if let Some(session) = session
        && let Some(worn) = session.skins.get(session.skin(chosen))
    {
        return worn.clone();
    }
    if !chosen.is_empty() {
        return chosen.clone();
    }
    first_skin(&services.library).unwrap_or_default()
}

/// The first skin of the first game that has any.
fn first_skin(library: &Library) -> Option<String> {
    let first_in = |graph: &Graph| {
        let view = library.registry.find::<dyn View>(graph)?;
        view.skins().into_iter().next()
    };
    let mut games = library.registry.all::<Ruleset>();
    games.find_map(|game| library.inspect_outline(game.scene, first_in).ok()?)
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
        if let Some(trace) = &self.trace
            && trace.is_due(&session.run)
        {
            self.write(&WindowState::of(Some(session), services), services);
        }
    }

    /// In a room, the trace has the `confirmed` run and nothing else.
    pub fn after_confirmed_tick(
        &mut self,
        confirmed: &Run,
        session: &Session,
        services: &mut Services,
    ) {
        if let Some(trace) = &self.trace
            && (trace.is_due(confirmed) || confirmed.is_over())
        {
            let state = WindowState::with(confirmed.state(), Some(session), services);
            self.write(&state, services);
        }
    }

    /// No tick passes in a menu or a pause, so the trace gets one line as each begins.
    pub fn after_frame(&mut self, session: Option<&Session>, services: &mut Services) {
        if session.is_some_and(|it| it.is_seeking() || it.is_shared) {
            return;
        }
        let still = match session {
            None => Some(Phase::Menu),
            Some(session) if session.shows_card() => Some(session.phase()),
            Some(_) => None,
        };
        if still.is_some() && still != self.still && self.trace.is_some() {
            self.write(&WindowState::of(session, services), services);
        }
        self.still = still;
    }

    fn write(&mut self, state: &WindowState, services: &mut Services) {
        let Some(trace) = &mut self.trace else {
            return;
        };
        if let Err(error) = trace.write(state) {
            self.trace = None;
            services.notices.show(|texts| &texts.tracing_off, error);
        }
    }
}
