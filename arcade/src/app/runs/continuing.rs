//! Goes on with a run that was played before: one from the history, or the one on screen a little earlier.
//!
//! Either way the run is made anew from its replay. A snapshot takes it most of the way, and the
//! replay's commands do the rest. It then waits behind the pause card.

use super::{NextRun, RunManager};
use crate::{
    app::{
        Services,
        viewer::{Handover, Heirs},
        way_back,
    },
    prelude::*,
    saves::{Purpose, Record, RunKind},
    sim::{Level, Replay, Snapshot, Tape, ticks},
};

/// Opens the unfinished run that answers the launch, and says whether there was one to open.
pub fn continue_saved(runs: &mut RunManager, level: &Level, services: &mut Services) -> bool {
    match saved_run(runs, level, services) {
        Some(record) => reopen(runs, &record, services),
        None => false,
    }
}

/// Fails while that run's file cannot be read, as when it is locked or a browser is still loading it. The
/// player can then press again, and no new run has taken its place.
pub fn check_readable(runs: &RunManager, level: &Level, services: &mut Services) -> Result<()> {
    if let Some(record) = saved_run(runs, level, services) {
        services.saves.find_file(&record)?;
    }
    Ok(())
}

fn saved_run(runs: &RunManager, level: &Level, services: &mut Services) -> Option<Record> {
    let wanted = runs.launch.purpose(services.saves.today());
    if wanted.kind == RunKind::Practice || runs.launch.is_experiment() {
        return None;
    }

    // Only a race is told from another by its seed.
    let seed = match wanted.kind {
        RunKind::Race => runs.launch.seed,
        _ => None,
    };
    services.saves.refresh();
    let history = &services.saves.history;
    let is_suitable = |record: &Record| {
        seed.is_none_or(|seed| record.seed == seed) && runs.launch.admits(record.party)
    };
    history.latest_try(level, &wanted, is_suitable).cloned()
}

/// Continues a run from the history, and says whether it opened. If not, the player is told why.
pub fn reopen(runs: &mut RunManager, record: &Record, services: &mut Services) -> bool {
    runs.save(services);
    let (record, file) = match latest_file(&record.id, services) {
        Ok(latest) => latest,
        Err(error) => {
            services.notices.show(|texts| &texts.action_failed, error);
            return false;
        }
    };

    let Err(error) = open_file(runs, &record, &file, services) else {
        return true;
    };
    // A fault in the data is no fault of the save.
    match check_level_of(&record, &services.library) {
        Ok(()) => services.saves.report_unusable(record.file_name(), error),
        Err(fault) => services.notices.show(|texts| &texts.action_failed, fault),
    }
    false
}

/// Goes back to the run that the pause card offers. The one on screen is set aside in its turn.
pub fn undo_restart(runs: &mut RunManager, services: &mut Services) {
    let Some(session) = runs.played() else {
        return;
    };
    let Some(record) = way_back::find(session, &services.saves.history).cloned() else {
        return;
    };

    let left = runs.save_for_return(services);
    if reopen(runs, &record, services) {
        for id in &left {
            services.saves.set_aside(id, true);
        }
        services.saves.set_aside(&record.id, false);
    }
}

/// Opens the run on screen as it was some seconds ago. That is a new run, and this one stays as it is.
pub fn rewind(runs: &mut RunManager, services: &mut Services) -> Result<()> {
    let Some(session) = runs.played() else {
        return Ok(());
    };
    let Some(recorder) = session.recorder() else {
        return Ok(());
    };
    let replay = recorder.replay.sealed(&session.run, session.is_slowed);
    let (run, playback) = replay.open(&services.library)?;

    let ticks_back = ticks(services.launcher.rewind_seconds);
    let (first, last) = playback.span().into_inner();
    let tick = last.saturating_sub(ticks_back.into()).max(first);
    let handover = Handover {
        purpose: Purpose {
            rewound: true,
            ..session.purpose
        },
        continues: None,
        heirs: Heirs::AsBefore {
            bots: recorder.bots(),
            has_had_bot: recorder.party().has_bot,
        },
    };
    let snapshot = recorder.snapshot_before(tick);
    let next = NextRun::handed_over(run, playback, tick, snapshot, handover)?;
    runs.open(next, services)
}

/// A record as it is now, which another window may have played on, with its file.
fn latest_file(id: &str, services: &mut Services) -> Result<(Record, Vec<u8>)> {
    services.saves.refresh();
    let history = &services.saves.history;
    let record = history
        .get(id)
        .filter(|record| record.can_continue() && !history.is_continued(record))
        .context("Another window has taken that run on, or ended it.")?
        .clone();

    let file = services.saves.read_file(&record)?;
    Ok((record, file))
}

/// Opens a record's run at its last tick.
fn open_file(
    runs: &mut RunManager,
    record: &Record,
    file: &[u8],
    services: &mut Services,
) -> Result<()> {
    let (replay, attachments) = Tape::read(file)?;
    let replay = replay.converted(&services.library)?;
    let setup = replay.setup();
    let mut ghost = None;
    if !attachments.ghost.is_empty() {
        ghost = Some(Replay::decode_ghost(attachments.ghost)?);
    }

    let (run, playback) = replay.open(&services.library)?;
    ensure!(
        record.pack().is_none() || record.is_of(&run.level),
        "this version of its pack cannot show it"
    );
    let snapshot = Snapshot::load(attachments.snapshot, &run);
    let last_tick = *playback.span().end();
    let handover = Handover {
        purpose: record.purpose,
        continues: Some(record.id.clone()),
        heirs: Heirs::AsBefore {
            bots: record.bots,
            has_had_bot: record.party.has_bot,
        },
    };
    let next = NextRun::handed_over(run, playback, last_tick, snapshot.as_ref(), handover)?;

    runs.launch.follow_record(record.purpose, setup, ghost);
    runs.launch.players = None;
    services.seating.clear();
    let own_seats = record.own_seats.clone().into();
    services.seating.fill(own_seats, record.bots);
    runs.open(next, services)
}

/// Fails with the faults of a record's level, or of its game's own scene if that level is gone.
fn check_level_of(record: &Record, library: &Library) -> Result<()> {
    if record.pack().is_some() {
        return Level::named(library, &record.game, record.pack())?.check(library);
    }
    let level = Level::named(library, &record.game, record.level.as_deref())
        .or_else(|_| Level::named(library, &record.game, None))?;
    level.check(library)
}
