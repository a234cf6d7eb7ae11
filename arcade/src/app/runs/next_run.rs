//! A run that is ready to go on screen: a new one, a replay, or a replay that the player takes over.
//!
//! Making one does all that can fail, and changes nothing on screen.

use std::time::Duration;

use crate::{
    app::{
        race::Race,
        recorder::Recorder,
        session::Source,
        viewer::{Handover, Viewer},
    },
    prelude::*,
    saves::{Purpose, RunKind},
    sim::{Playback, Replay, Run, Snapshot},
};

/// If playing a replay up to the wanted tick takes longer than this, its timeline shows meanwhile.
const UNSEEN_READING: Duration = Duration::from_secs(1);

pub struct NextRun {
    pub run: Run,
    pub source: Source,
    pub purpose: Purpose,
    /// If this is left out and the purpose has a ghost, the race is made as the run goes on screen.
    pub race: Option<Race>,
    pub is_slowed: bool,
    /// Whether it is in mid-run, and so waits for the player.
    pub is_held: bool,
    /// Whether it is a room's.
    pub is_shared: bool,
}

impl NextRun {
    /// A run that has not ticked yet. `replaces` are the ids of the runs that it is begun in place of.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    pub fn fresh(run: Run, purpose: Purpose, replaces: Vec<String>) -> Result<Self> {
        let replay = Replay::of(&run);
        Self::begun(run, replay, purpose, replaces)
    }

    /// A new run that `replay` has brought to where it is.
    pub fn begun(
        run: Run,
        replay: Replay,
        purpose: Purpose,
        replaces: Vec<String>,
    ) -> Result<Self> {
        let mut recorder = Recorder::new(replay, &run, None)?;
        recorder.replaces = replaces;
        Ok(Self {
            run,
            source: Source::Player(recorder.into()),
            purpose,
            race: None,
            is_slowed: false,
            is_held: false,
            is_shared: false,
        })
    }

    /// A replay to watch, from where the `run` is.
    pub fn watched(run: Run, viewer: Box<Viewer>) -> Self {
        Self {
            run,
            is_slowed: viewer.playback.is_slowed(),
            source: Source::Replay(viewer),
            purpose: Purpose::of_kind(RunKind::Practice),
            race: None,
            is_held: false,
            is_shared: false,
        }
    }

    /// Takes a replay that has not begun to this tick, for the player to go on from. A snapshot that fits
    /// saves playing it through.
    pub fn handed_over(
        run: Run,
        playback: Playback,
        tick: u64,
        snapshot: Option<&Snapshot>,
        handover: Handover,
    ) -> Result<Self> {
        playback.require(tick)?;
        if let Some(snapshot) = snapshot.filter(|snapshot| snapshot.tick <= tick) {
            let mut run = run.duplicate();
            let mut playback = playback.clone();
            let has_arrived = playback.skip_to(&mut run, snapshot).is_ok()
                && playback.play_to(&mut run, tick).is_ok();
            if has_arrived {
                return Self::taken_over(run, &playback, handover);
            }
        }

        let mut viewer = Viewer::new(&run, playback);
        viewer.target = Some(tick);
        viewer.handover = Some(handover.clone());
        viewer.read_for(UNSEEN_READING);
        match viewer.work()? {
            Some(run) => Self::taken_over(run, &viewer.playback, handover),
            None => Ok(Self {
                is_held: true,
                ..Self::watched(run, viewer.into())
            }),
        }
    }

    /// `playback` has brought the run to where it is.
    pub fn taken_over(run: Run, playback: &Playback, handover: Handover) -> Result<Self> {
        let mut recorder = Recorder::new(playback.take_over(), &run, handover.continues)?;
        recorder.inherit_bots(handover.heirs.bots(&run), handover.heirs.has_had_bot());
        Ok(Self {
            source: Source::Player(recorder.into()),
            purpose: handover.purpose,
            race: None,
            is_slowed: playback.is_slowed(),
            is_held: !run.is_over(),
            is_shared: false,
            run,
        })
    }
}
