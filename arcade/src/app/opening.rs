//! The ways into a run: a new one, one from the history, or some moment of a replay.

use std::time::Duration;

use super::{
    race::Race,
    recorder::Recorder,
    session::{Session, Source},
    viewer::{Handover, Viewer},
};
use crate::{
    prelude::*,
    saves::{Purpose, Record, RunKind},
    sim::{Playback, Replay, Run, Snapshot},
};

/// A way to its tick that is longer than this shows the replay's timeline meanwhile.
const UNSEEN_READING: Duration = Duration::from_secs(1);

/// A run that is ready to go on screen.
pub struct Opening {
    pub run: Run,
    pub source: Source,
    pub purpose: Purpose,
    /// With none, a purpose that has a ghost gets its race as the run goes on screen.
    pub race: Option<Race>,
    pub is_slowed: bool,
    /// Whether it is in mid-run, and so waits for the player.
    pub is_held: bool,
}

impl Opening {
    /// A run that has not ticked yet. `replaces` are the ids of the runs that it is begun in place of.
    pub fn fresh(run: Run, purpose: Purpose, replaces: Vec<String>) -> Result<Self> {
        let mut recorder = Recorder::new(Replay::of(&run), &run, None)?;
        recorder.replaces = replaces;
        Ok(Self {
            run,
            source: Source::Player(recorder.into()),
            purpose,
            race: None,
            is_slowed: false,
            is_held: false,
        })
    }

    /// A record's run, at its last tick. `replay` and `snapshot` come from the record's file.
    pub fn continued(
        record: &Record,
        replay: Replay,
        snapshot: &[u8],
        library: &Library,
    ) -> Result<Self> {
        let (run, playback) = replay.open(library)?;
        let snapshot = Snapshot::load(snapshot, &run);
        let last_tick = *playback.span().end();
        let handover = Handover {
            purpose: record.purpose,
            continues: Some(record.id.clone()),
        };
        Self::handed_over(run, playback, last_tick, snapshot.as_ref(), handover)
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
        }
    }

    /// The session's run as it was this many ticks ago. It is a new run, and the old one stays as it is.
    pub fn rewound(session: &Session, ticks: u32, library: &Library) -> Result<Self> {
        let recorder = session
            .recorder()
            .context("only a run in play can be rewound")?;
        let replay = recorder.replay.sealed(&session.run, session.is_slowed);
        let (run, playback) = replay.open(library)?;

        let (first, last) = playback.span().into_inner();
        let tick = last.saturating_sub(ticks.into()).max(first);
        let handover = Handover {
            purpose: Purpose {
                rewound: true,
                ..session.purpose
            },
            continues: None,
        };
        Self::handed_over(
            run,
            playback,
            tick,
            recorder.snapshot_before(tick),
            handover,
        )
    }

    /// The session's run on a designer's new data, from the start of its wave.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn reloaded(session: &Session, sets: &[String], library: &Library) -> Result<Self> {
        use crate::sim::{SavedWave, Setup};

        let old = &session.run;
        let mut setup = Setup {
            wave: 1,
            resume: None,
            sets: sets.to_vec(),
            ..old.setup.clone()
        };
        // The new data may have fewer waves.
        let trial = Run::new(library, &setup)?;
        let last_wave = trial.rules().last_wave(&trial.scene.graph);
        setup.wave = old.progress().wave.min(last_wave);
        setup.resume = old.rules().checkpoint().map(|rules| SavedWave {
            tick: old.ticks() as u32,
            rules,
        });

        let run = Run::new(library, &setup)?;
        Ok(Self {
            is_slowed: session.is_slowed,
            ..Self::fresh(run, session.purpose, Vec::new())?
        })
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
        let recorder = Recorder::new(playback.take_over(), &run, handover.continues)?;
        Ok(Self {
            source: Source::Player(recorder.into()),
            purpose: handover.purpose,
            race: None,
            is_slowed: playback.is_slowed(),
            is_held: !run.is_over(),
            run,
        })
    }
}
