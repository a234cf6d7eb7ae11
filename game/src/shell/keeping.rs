//! When a run's progress, best result and replays are saved.

use super::{
    Arcade,
    session::{Session, Source, Standing},
};
use crate::{
    run::{Checkpoint, Progress, TICK_SECONDS},
    saves::{Best, SavedRun, replay_name},
};

impl Session {
    /// Call on the tick that a wave starts, or the run ends.
    pub(super) fn note_checkpoint(&mut self) {
        self.checkpoint = self.run.rules().checkpoint().map(|rules| SavedRun {
            game: self.run.cabinet.id.into(),
            seed: self.run.setup.seed,
            wave: self.run.progress().wave,
            slowed: self.is_slowed,
            checkpoint: Checkpoint { tick: self.run.ticks() as u32, rules },
        });
    }

    /// The run's latest checkpoint, if it has come far enough to be missed.
    pub(super) fn worth_keeping(&self) -> Option<SavedRun> {
        self.checkpoint.clone().filter(|saved| saved.wave >= *self.poster.undo_from_wave && !self.is_replay())
    }

    fn result(&self) -> Best {
        let Progress { score, wave, .. } = self.run.progress();
        Best { score, wave, seconds: (self.run.ticks() as f32 * TICK_SECONDS) as u64, slowed: self.is_slowed }
    }
}

impl Arcade {
    /// Call after each tick, with the progress as it was before.
    pub(super) fn keep_progress(&mut self, before: Progress) {
        let Some(session) = &mut self.session else { return };
        let (now, is_ranked) = (session.run.progress(), session.standing == Standing::Ranked);
        let is_over = session.run.is_over();
        if is_over || session.run.rules().has_new_checkpoint() {
            let was_saved = session.checkpoint.is_some();
            session.note_checkpoint();
            let current = session.checkpoint.clone();
            if is_ranked && was_saved {
                self.saves.change_shelf(move |shelf| shelf.current.clone_from(&current));
            }
        }
        if is_over {
            self.bank();
        } else if now.wave != before.wave {
            self.keep_best();
        }
    }

    /// Saves the best result and the replays so far. Play can go on afterwards.
    pub fn bank(&mut self) {
        let is_best = self.keep_best();
        let Some(session) =
            self.session.as_mut().filter(|session| session.banked_tick != session.run.ticks())
        else {
            return;
        };
        let Source::Player(recording) = &session.source else { return };
        session.banked_tick = session.run.ticks();
        let Ok(bytes) = recording.encode(&session.run, session.is_slowed) else { return };
        for kind in ["last", "best"].into_iter().take(1 + usize::from(is_best)) {
            self.saves.keep_replay(&replay_name(kind, session.run.cabinet.id), &bytes);
        }
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(Err(error)) =
            self.launch.record.as_ref().map(|path| crate::saves::folder::write_atomically(path, &bytes))
        {
            self.tell(format!("The run is not being recorded: {error:#}."));
        }
    }

    /// Says whether this run holds the best score.
    fn keep_best(&mut self) -> bool {
        let Some(session) = self.session.as_ref().filter(|session| session.standing == Standing::Ranked)
        else {
            return false;
        };
        let (game, result) = (session.run.cabinet.id, session.result());
        let best = self.saves.profile.best(game);
        if result.score > 0 && best.merged(result) != best {
            self.saves.change_profile(move |profile| {
                profile.bests.insert(game.into(), profile.best(game).merged(result));
            });
        }
        result.score > 0 && result.score == self.saves.profile.best(game).score
    }

    /// The run that the pause card offers to go back to.
    pub(super) fn way_back(&self) -> Option<&SavedRun> {
        let session = self.session.as_ref()?;
        let abandoned = if session.standing == Standing::Ranked {
            &self.saves.shelf.abandoned
        } else {
            &self.abandoned_trial
        };
        abandoned.as_ref().filter(|saved| saved.game == session.run.cabinet.id)
    }

    /// Only ranked runs reach the saves.
    pub(super) fn set_aside(
        &mut self,
        standing: Standing,
        abandoned: Option<SavedRun>,
        current: Option<SavedRun>,
    ) {
        if standing == Standing::Ranked {
            self.saves.change_shelf(move |shelf| {
                (shelf.abandoned, shelf.current) = (abandoned.clone(), current.clone())
            });
        } else {
            self.abandoned_trial = abandoned;
        }
    }
}
