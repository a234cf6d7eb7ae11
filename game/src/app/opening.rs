//! The ways into a run: a new one, a saved one, or some moment of a replay.

use std::time::Duration;

use super::{
    Launch, Services,
    recording::Recording,
    session::{Session, Source},
    viewer::{Handover, Viewer},
};
use crate::{
    prelude::*,
    saves::{RunKind, SavedRun},
    sim::{Keyframe, Level, Playback, Replay, Run, Setup, Tape},
};

/// A way to its tick that is longer than this shows the replay's timeline meanwhile.
const UNSEEN_READING: Duration = Duration::from_secs(1);

/// A run that is ready to go on screen.
pub struct Opening {
    pub run: Run,
    pub source: Source,
    pub kind: RunKind,
    pub is_slowed: bool,
    /// Whether it is in mid-run, and so waits for the player.
    pub is_held: bool,
}

impl Opening {
    pub fn of(run: Run, kind: RunKind, earlier: Option<SavedRun>) -> Result<Self> {
        let source = Source::Player(Recording::new(Replay::of(&run), earlier)?.into());
        Ok(Self {
            run,
            source,
            kind,
            is_slowed: false,
            is_held: false,
        })
    }

    /// With the player's unlocks and chosen hero, where those apply.
    pub fn setup(
        level: &Level,
        kind: RunKind,
        launch: &Launch,
        keeps_hero: bool,
        services: &Services,
    ) -> Result<Setup> {
        let (mut setup, profile, exhibits) = (
            launch.setup(level, &services.library)?,
            &services.saves.profile,
            services.exhibits(level),
        );
        let (found, chosen) = (
            profile.found(level.game.id),
            profile.heroes.get(level.game.id),
        );
        // Locks would make the same seed another run for each player.
        if kind == RunKind::Ranked && !exhibits.is_empty() {
            setup.found = Some(found.to_vec());
        }
        if setup.hero.is_none() && keeps_hero {
            let hero = exhibits
                .into_iter()
                .find(|it| it.is_hero && Some(&it.name) == chosen && it.is_open(found));
            setup.hero = hero.map(|hero| hero.name);
        }
        Ok(setup)
    }

    pub fn saved(saved: &SavedRun, services: &mut Services) -> Result<Self> {
        if let Some(wave) = &saved.wave_save {
            let opening = Self::of(
                Run::new(&services.library, &wave.setup())?,
                saved.kind,
                Some(saved.clone()),
            )?;
            return Ok(Self {
                is_slowed: wave.slowed,
                is_held: true,
                ..opening
            });
        }
        let file = services
            .saves
            .finish()
            .read(&saved.file())?
            .context("it is gone")?;
        let (replay, keyframe) = Tape::read(&file)?;
        let (run, playback) = replay.open(&services.library)?;
        let (keyframe, end) = (Keyframe::load(keyframe, run.layout), *playback.span().end());
        Self::handed_over(
            run,
            playback,
            (end, keyframe.as_ref()),
            Handover {
                kind: saved.kind,
                saved: Some(saved.clone()),
            },
        )
    }

    pub fn replay(run: Run, playback: Playback) -> Self {
        let (is_slowed, source) = (
            playback.is_slowed(),
            Source::Replay(Viewer::new(&run, playback).into()),
        );
        Self {
            run,
            source,
            kind: RunKind::Custom,
            is_slowed,
            is_held: false,
        }
    }

    /// The session's run as it was this many ticks ago, as practice.
    pub fn rewound(session: &Session, ticks: u32, library: &Library) -> Result<Self> {
        let recording = session
            .recording()
            .context("only a run in play can be rewound")?;
        let (run, playback) = recording
            .replay
            .sealed(&session.run, session.is_slowed)
            .open(library)?;
        let tick = playback
            .span()
            .end()
            .saturating_sub(ticks.into())
            .max(*playback.span().start());
        Self::handed_over(
            run,
            playback,
            (tick, recording.keyframe_before(tick)),
            Handover::PRACTICE,
        )
    }

    /// Takes a replay that has not begun to this tick, by a keyframe if one fits, for the player to go on from.
    pub fn handed_over(
        run: Run,
        playback: Playback,
        (tick, keyframe): (u64, Option<&Keyframe>),
        handover: Handover,
    ) -> Result<Self> {
        playback.require(tick)?;
        if let Some(keyframe) = keyframe.filter(|keyframe| keyframe.tick <= tick) {
            let (mut run, mut playback) = (run.duplicate(), playback.clone());
            if playback
                .skip_to(&mut run, keyframe)
                .and_then(|()| playback.play_to(&mut run, tick))
                .is_ok()
            {
                return Self::taken_over(run, &playback, handover);
            }
        }
        let mut viewer = Viewer::new(&run, playback);
        (viewer.target, viewer.handover) = (Some(tick), Some(handover.clone()));
        viewer.read_for(UNSEEN_READING);
        match viewer.work()? {
            Some(run) => Self::taken_over(run, &viewer.playback, handover),
            None => Ok(Self {
                run,
                source: Source::Replay(viewer.into()),
                kind: RunKind::Custom,
                is_slowed: false,
                is_held: true,
            }),
        }
    }

    /// `playback` has brought the run to where it is.
    pub fn taken_over(
        run: Run,
        playback: &Playback,
        Handover { kind, saved }: Handover,
    ) -> Result<Self> {
        let source = Source::Player(Recording::new(playback.take_over(), saved)?.into());
        Ok(Self {
            is_held: !run.is_over(),
            run,
            source,
            kind,
            is_slowed: playback.is_slowed(),
        })
    }
}
