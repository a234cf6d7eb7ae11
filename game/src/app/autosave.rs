//! When a run's progress, best result, unlocks and replays are saved.

use super::{
    Services,
    session::{RunKind, Session, Source},
};
use crate::{
    saves::{KeptReplay, SavedRun, Saves, replay_name},
    sim::Progress,
};

#[derive(Default)]
pub struct Autosave {
    /// Where `--record` wants the last run's replay.
    pub record: Option<std::path::PathBuf>,
    /// The way back after restarting a run that the saves know nothing of.
    pub abandoned_unranked: Option<SavedRun>,
}

impl Autosave {
    /// `before` is the progress as the tick began.
    pub fn after_tick(&self, session: &mut Session, before: Progress, services: &mut Services) {
        let is_over = session.run.is_over();
        if is_over || session.run.rules().has_new_checkpoint() {
            let was_saved = session.checkpoint.is_some();
            session.note_checkpoint();
            let current = session.checkpoint.clone();
            if session.kind == RunKind::Ranked && was_saved {
                services.saves.change_runs(move |runs| runs.current.clone_from(&current));
            }
        }
        save_finds(session, &mut services.saves);
        if is_over {
            self.save(session, services);
        } else if session.run.progress().wave != before.wave {
            save_best(session, &mut services.saves);
        }
    }

    /// Saves the best result and the replays so far. Play can go on afterwards.
    pub fn save(&self, session: &mut Session, services: &mut Services) {
        let is_best = save_best(session, &mut services.saves);
        let is_new = std::mem::replace(&mut session.saved_tick, session.run.ticks()) != session.run.ticks();
        let (true, Source::Player(recording)) = (is_new, &session.source) else { return };
        let kinds = ["last", "best"].into_iter().take(1 + usize::from(is_best));
        services.saves.keep_replay(KeptReplay {
            replay: recording.sealed(&session.run, session.is_slowed),
            names: kinds.map(|kind| replay_name(kind, &session.run.level)).collect(),
            path: self.record.clone(),
        });
    }

    /// The run that the pause card offers to go back to.
    pub fn way_back<'a>(&'a self, session: &Session, saves: &'a Saves) -> Option<&'a SavedRun> {
        let abandoned =
            if session.kind == RunKind::Ranked { &saves.runs.abandoned } else { &self.abandoned_unranked };
        abandoned.as_ref().filter(|saved| saved.is_of(&session.run.level))
    }

    pub fn set_aside(
        &mut self,
        kind: RunKind,
        abandoned: Option<SavedRun>,
        current: Option<SavedRun>,
        saves: &mut Saves,
    ) {
        if kind == RunKind::Ranked {
            saves.change_runs(move |runs| {
                (runs.abandoned, runs.current) = (abandoned.clone(), current.clone())
            });
        } else {
            self.abandoned_unranked = abandoned;
        }
    }
}

/// Says whether this run holds the best score.
fn save_best(session: &Session, saves: &mut Saves) -> bool {
    let (level, result) = (session.run.level.clone(), session.result());
    let (best, counts) = (saves.profile.best(&level), session.kind == RunKind::Ranked && result.score > 0);
    if counts && best.merged(result) != best {
        saves.change_profile(move |profile| {
            _ = profile.bests.insert(level.key(), profile.best(&level).merged(result))
        });
    }
    counts && result.score == saves.profile.best(&session.run.level).score
}

fn save_finds(session: &Session, saves: &mut Saves) {
    let (game, finds) = (session.run.game(), session.run.rules().finds());
    if session.kind == RunKind::Ranked && finds.iter().any(|find| !saves.profile.found(game).contains(find)) {
        let finds = finds.to_vec();
        saves.change_profile(move |profile| profile.add_finds(game, &finds));
    }
}
