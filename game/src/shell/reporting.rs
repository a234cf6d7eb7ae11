//! The state as a trace and a page's script see it.

use super::{Arcade, session::Session};
use crate::run::{Phase, State};

#[derive(serde::Serialize)]
pub struct Report {
    #[serde(flatten)]
    state: State,
    audio: String,
    skin: String,
}

impl Arcade {
    /// In the launcher, the game is `launcher` and the phase `menu`.
    pub fn state(&self) -> State {
        self.session.as_ref().map_or_else(
            || State { game: "launcher", phase: Phase::Menu, ..State::default() },
            Session::state,
        )
    }

    pub fn skin(&self) -> &str {
        let worn = self.session.as_ref().and_then(|session| session.skins.get(self.skin_index()));
        let saved = Some(&self.saves.profile.skin).filter(|skin| !skin.is_empty());
        worn.or(saved).unwrap_or(&self.pages.first_skin)
    }

    pub fn report(&self) -> Report {
        Report { state: self.state(), audio: self.mixer.status().to_string(), skin: self.skin().into() }
    }

    pub(super) fn trace(&mut self) {
        let Some(mut trace) = self.launch.trace.take() else { return };
        match trace.write(&self.report()) {
            Ok(()) => self.launch.trace = Some(trace),
            Err(error) => self.tell(format!("Tracing is off: {error:#}.")),
        }
    }

    /// No tick passes in a menu or a pause, so the trace gets one line as each begins.
    pub(super) fn trace_phase(&mut self) {
        let still = self
            .session
            .as_ref()
            .map_or(Some(Phase::Menu), |session| session.shows_card().then(|| session.phase()));
        if std::mem::replace(&mut self.traced_phase, still) != still && still.is_some() {
            self.trace();
        }
    }
}
