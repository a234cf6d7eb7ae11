//! What the player can do with a run in the history, apart from continuing it. None of it changes the run.

use super::{
    Services,
    runs::{RunManager, starting, watching},
};
use crate::{
    prelude::*,
    saves::{Attempt, Record},
    sim::{Day, Replay, Tape},
};

/// A run for another player to beat.
pub struct Challenge {
    pub replay: Replay,
    pub score: u64,
    /// The tick at which it was won, if it was.
    pub won_at: Option<u64>,
    /// The day of a daily run, which is then the other player's daily run too.
    pub day: Option<Day>,
}

impl Challenge {
    /// The run on screen, as far as it has come. A replay is no challenge.
    pub fn of(runs: &RunManager) -> Option<Self> {
        let session = runs.played()?;
        let run = runs.confirmed().unwrap_or(&session.run);
        let replay = &session.recorder()?.replay;
        Some(Self {
            replay: replay.sealed(run, session.is_slowed),
            score: run.progress().score,
            won_at: Attempt::of_run(run).won_at,
            day: session.purpose.day,
        })
    }
}

pub fn replay(record: &Record, services: &mut Services) -> Result<Replay> {
    decode(&services.saves.read_file(record)?, record)
}

fn decode(file: &[u8], record: &Record) -> Result<Replay> {
    Replay::decode(file).with_context(|| format!("cannot play {}", record.file_name()))
}

/// A seek in it may start from the snapshots that were stored with it.
pub fn watch(record: &Record, runs: &mut RunManager, services: &mut Services) -> Result<()> {
    let file = services.saves.read_file(record)?;
    watching::watch(runs, decode(&file, record)?, services)?;

    if let Ok(attachments) = Tape::attachments(&file)
        && let Some((viewer, run)) = runs.session.as_mut().and_then(|session| session.viewer())
    {
        viewer.timeline.offer(attachments.snapshots(run));
    }
    Ok(())
}

pub fn race(record: &Record, runs: &mut RunManager, services: &mut Services) -> Result<()> {
    starting::race(
        runs,
        replay(record, services)?,
        Some(record.attempt()),
        services,
    )
}

pub fn challenge(record: &Record, services: &mut Services) -> Result<Challenge> {
    Ok(Challenge {
        replay: replay(record, services)?,
        score: record.score,
        won_at: record.attempt().won_at,
        day: record.purpose.day,
    })
}

/// Hands the player the run's replay as a file, and says where it went.
pub fn save_file(record: &Record, services: &mut Services) -> Result<()> {
    export_replay(&replay(record, services)?, services)
}

/// The same, for any replay.
pub fn export_replay(replay: &Replay, services: &mut Services) -> Result<()> {
    let game = replay
        .setup()
        .game
        .replace(|letter: char| !letter.is_alphanumeric(), "-");
    let name = format!("{game}-run.replay");
    let place = services.saves.finish().export(&name, &replay.to_bytes()?)?;
    services.report_export(&place);
    Ok(())
}
