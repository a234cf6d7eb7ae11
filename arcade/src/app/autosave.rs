//! When the run in play is saved: every few seconds, and at each point that a crash should not undo.
//!
//! Those points are a new wave, the end of a round, a find, a larger party, a pause, and the end of the
//! run. The session's `Recorder` does the saving itself.
//!
//! In a room the session's run is only a prediction. There the `confirmed` run is saved in its place.

use std::path::PathBuf;

use super::{
    Services,
    race::Race,
    recorder::Recorder,
    session::{Session, Source},
};
use crate::{
    saves::{Entry, Party, Problem, Record, Saves},
    sim::Run,
};

/// The most play that a crash can lose, but for the time that the disk takes.
const EVERY_SECONDS: f32 = 5.0;

/// What a run has achieved. Whenever that changes, the run is saved.
#[derive(Clone, Copy, PartialEq)]
pub struct Milestones {
    wave: u32,
    rounds_ended: u32,
    finds: usize,
    party: Party,
}

impl Milestones {
    pub fn of(session: &Session, confirmed: Option<&Run>) -> Self {
        let run = confirmed.unwrap_or(&session.run);
        let progress = run.progress();
        Self {
            wave: progress.wave,
            rounds_ended: progress.rounds_ended,
            finds: run.rules().finds().len(),
            party: session.party(),
        }
    }
}

pub struct Autosave {
    /// Where `--record` wants the last run's replay.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    record_to: Option<PathBuf>,
    /// Whether to save at the end of this frame.
    pub is_due: bool,
}

impl Autosave {
    pub fn new(record_to: Option<PathBuf>) -> Self {
        Self {
            record_to,
            is_due: false,
        }
    }

    /// `before` is how the run stood as the tick began.
    pub fn after_tick(
        &mut self,
        session: &mut Session,
        confirmed: Option<&Run>,
        before: Milestones,
        services: &mut Services,
    ) {
        if Milestones::of(session, confirmed) != before {
            self.is_due = true;
        }
        let run = confirmed.unwrap_or(&session.run);
        if session.party() != before.party {
            keep_result_of(before.party, session, run, &mut services.saves);
        }
        if run.is_over() {
            self.save(session, confirmed, services);
        }
    }

    /// `dt` is the frame's length in real time.
    pub fn after_frame(
        &mut self,
        session: &mut Session,
        confirmed: Option<&Run>,
        dt: f32,
        services: &mut Services,
    ) {
        let Source::Player(recorder) = &mut session.source else {
            return;
        };
        recorder.unsaved_for += dt;
        if self.is_due || recorder.unsaved_for >= EVERY_SECONDS {
            self.is_due = false;
            save_to_history(session, confirmed, &mut services.saves);
        }
    }

    /// Saves the run so far, as when it pauses or is left. Play can go on afterwards.
    pub fn save(&self, session: &mut Session, confirmed: Option<&Run>, services: &mut Services) {
        save_to_history(session, confirmed, &mut services.saves);

        let Some(recorder) = session.recorder() else {
            return;
        };
        if recorder.replay.is_full() {
            services.notices.show(|texts| &texts.recording_full, "");
        }
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(path) = &self.record_to
            && session.has_played()
        {
            let run = confirmed.unwrap_or(&session.run);
            let replay = recorder.replay.sealed(run, session.is_slowed);
            services.saves.record_to(path.clone(), replay);
        }
    }
}

/// The run now counts for a larger party. What this one has reached in it still counts towards its own bests.
fn keep_result_of(party: Party, session: &Session, run: &Run, saves: &mut Saves) {
    let has_been_played = session.recorder().is_some_and(Recorder::has_been_played);
    if !has_been_played || !session.purpose.counts() || party.versus {
        return;
    }
    saves.keep(Entry::summary(Record {
        id: Record::new_id(),
        date: saves.calendar.now(),
        party,
        finished: true,
        unlisted: true,
        ..Record::of(run, session.purpose, session.is_slowed)
    }));
}

fn save_to_history(session: &mut Session, confirmed: Option<&Run>, saves: &mut Saves) {
    let Source::Player(recorder) = &mut session.source else {
        return;
    };
    recorder.unsaved_for = 0.0;
    let run = confirmed.unwrap_or(&session.run);
    // A bot that is only being watched would bury the player's own runs.
    let is_watched_bot =
        session.autopilot.is_some() && !session.purpose.counts() && !session.is_shared;
    if is_watched_bot || !recorder.has_unsaved_play(run) {
        return;
    }

    let result = Record::of(run, session.purpose, session.is_slowed);
    let ghost = session.race.as_ref().map(Race::file).unwrap_or_default();
    if let Err(error) = recorder.save(run, result, ghost, saves) {
        saves.problems.push(Problem::CannotSaveReplay(error));
    }
}
