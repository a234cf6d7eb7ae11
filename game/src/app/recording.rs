//! The record of a run in play: its replay, and its place among the saved runs.

use std::collections::VecDeque;

use crate::{
    prelude::*,
    saves::{RunKind, SavedRun, SavedRuns, saved_run},
    sim::{Keyframe, Replay, Run, Tape},
};

/// Enough to go back a quarter of a minute, at one for each few seconds.
const KEYFRAMES_KEPT: usize = 5;

pub struct Recording {
    pub replay: Replay,
    tape: Tape,
    id: String,
    /// The saved run that this one carries on, and this one as it was last saved.
    earlier: Option<SavedRun>,
    saved: Option<SavedRun>,
    /// Seconds of play since it was saved.
    pub unsaved_for: f32,
    keyframes: VecDeque<Keyframe>,
}

impl Recording {
    /// `replay` has brought the run to where it is.
    pub fn new(replay: Replay, earlier: Option<SavedRun>) -> Result<Self> {
        let (mut tape, id, keyframes) = (Tape::default(), SavedRun::new_id(), VecDeque::new());
        tape.catch_up(&replay)?;
        Ok(Self {
            replay,
            tape,
            id,
            earlier,
            saved: None,
            unsaved_for: 0.0,
            keyframes,
        })
    }

    /// The saved run that stands for this one just now.
    pub fn saved_id(&self) -> Option<&str> {
        self.saved
            .as_ref()
            .or(self.earlier.as_ref())
            .map(|saved| saved.id.as_str())
    }

    /// Saves the run at this very tick. One that is over has nothing to continue.
    pub fn save(
        &mut self,
        run: &Run,
        kind: RunKind,
        is_slowed: bool,
        runs: &mut SavedRuns,
    ) -> Result<()> {
        self.unsaved_for = 0.0;
        let known = self
            .saved
            .as_ref()
            .or(self.earlier.as_ref())
            .filter(|saved| saved.tick == run.ticks());
        let known = known.map(|saved| (saved.id.clone(), saved.wave_save.is_some()));
        if run.ticks() == 0 || self.replay.is_full() || matches!(known, Some((_, true))) {
            return Ok(());
        } else if run.is_over() {
            self.saved
                .take()
                .into_iter()
                .chain(self.earlier.take())
                .for_each(|saved| runs.remove(saved));
            return Ok(());
        }
        let (keyframe, progress) = (run.keyframe()?, run.progress());
        let file = self
            .tape
            .file(&self.replay, run, is_slowed, &keyframe.store(run.layout)?)?;
        let saved = SavedRun {
            id: self.id.clone(),
            game: run.game().into(),
            level: run.setup.level.clone(),
            kind,
            wave: progress.wave,
            score: progress.score,
            tick: run.ticks(),
            // Two saves may fall in one millisecond, and a clock may be put back.
            saved_at: saved_run::now().max(
                runs.list
                    .first()
                    .map_or(0, |newest| newest.saved_at.saturating_add(1)),
            ),
            ..SavedRun::default()
        };
        if let Some((id, _)) = known {
            runs.keep_if_gone(
                SavedRun {
                    id,
                    replaced: true,
                    ..saved
                },
                file,
            );
            return Ok(());
        }
        runs.keep(self.saved.insert(saved).clone(), file, self.earlier.clone());
        self.keyframes.push_front(keyframe);
        self.keyframes.truncate(KEYFRAMES_KEPT);
        Ok(())
    }

    pub fn keyframe_before(&self, tick: u64) -> Option<&Keyframe> {
        self.keyframes.iter().find(|keyframe| keyframe.tick <= tick)
    }
}
