//! A room's runs: the host begins one for everybody, and each machine puts it on screen.
//!
//! The host's run comes on screen in the same way as a guest's, once the relay has said that it has begun.

use super::{Plan, seats};
use crate::{
    app::{
        Services,
        recorder::Recorder,
        runs::{NextRun, RunManager},
        session::{Session, Source},
    },
    prelude::*,
    saves::{Problem, Purpose, Record, RunKind, Setting},
    sim::{Level, Replay, Run, Setup, ticks},
};

/// As the host, says what the next match is to be.
pub fn choose(level: &Level, versus: bool, runs: &mut RunManager, services: &mut Services) {
    let Some(membership) = &mut runs.room else {
        return;
    };
    let before = membership.plan();
    let plan = Plan {
        is_ranked: before.as_ref().is_some_and(|plan| plan.is_ranked),
        ..Plan::of(level, versus, &services.library)
    };
    // What the command line has asked for was meant for the first level alone.
    if before.is_some_and(|it| it.game != plan.game || it.level != plan.level) {
        runs.launch.forget_run();
    }
    membership.peer.client_mut().describe(plan.encode());
    membership.chosen = Some(plan);
}

/// As the host, begins what has been chosen, for everyone.
pub fn start(runs: &mut RunManager, services: &mut Services) -> Result<()> {
    start_at(None, runs, services)
}

/// The same. With a `wave`, it is practice from there.
pub(super) fn start_at(
    wave: Option<u32>,
    runs: &mut RunManager,
    services: &mut Services,
) -> Result<()> {
    // Saving first makes what the last run has unlocked count in this one.
    runs.save(services);
    let Some(membership) = &mut runs.room else {
        return Ok(());
    };
    let client = membership.peer.client();
    if !client.is_host() {
        services.notices.show(|texts| &texts.room_hosts_choice, "");
        return Ok(());
    }
    let mut plan = membership.plan().context("Choose a level first.")?;
    let players = client.roster().seats_taken();
    if players < fewest_players(&plan) {
        services.notices.show(|texts| &texts.room_needs_players, "");
        return Ok(());
    }

    let library = &services.library;
    let level = Level::named(library, &plan.game, plan.level.as_deref())?;
    let launch = &mut runs.launch;
    launch.versus = plan.versus;
    let purpose = match wave {
        Some(_) => Purpose::of_kind(RunKind::Practice),
        None => launch.purpose(services.saves.today()),
    };
    let mut setup = launch.players_setup(&level, purpose.kind, services)?;
    setup.wave = wave.unwrap_or(setup.wave);
    setup.players = players;
    setup.waits_for_away = Setup::USUAL_WAIT;
    let (run, replay) = Run::with_head_start(library, &setup, launch.seconds.unwrap_or(0))?;
    let pack = level.pack().map(|pack| library.shelf.file(&pack.id));
    let patience = ticks(services.launcher.card_patience_seconds);

    plan.is_ranked = purpose.is_ranked();
    let peer = &mut membership.peer;
    peer.client_mut().describe(plan.encode());
    peer.begin(&run, &replay, pack.transpose()?, patience)?;
    membership.chosen = Some(plan);
    membership.starting = Some(purpose);
    membership.starts_at = None;
    Ok(())
}

fn fewest_players(plan: &Plan) -> usize {
    if plan.versus { 2 } else { 1 }
}

/// A host starts unasked once the players whom `--players` counts have come, and when its bot has lost.
pub(super) fn start_by_itself(runs: &mut RunManager, services: &mut Services) -> Result<()> {
    let is_bot_beaten = runs.session_is(|session| {
        let is_bots = session.is_shared && session.autopilot.is_some();
        is_bots && session.run.is_over() && !session.is_moving()
    });
    let Some(membership) = &mut runs.room else {
        return Ok(());
    };
    let client = membership.peer.client();
    let wanted = membership.starts_at.or(is_bot_beaten.then_some(1));
    let (Some(wanted), Some(plan)) = (wanted, &membership.chosen) else {
        return Ok(());
    };
    let has_players = client.roster().seats_taken() >= wanted.max(fewest_players(plan));
    if !client.is_host() || !has_players || membership.starting.is_some() {
        return Ok(());
    }

    let outcome = start(runs, services);
    // A level that does not start is not tried again in every frame.
    if let (Err(_), Some(membership)) = (&outcome, &mut runs.room) {
        membership.chosen = None;
    }
    outcome
}

/// Puts the match that has just begun, or that this machine has just joined, on screen.
pub(super) fn show(runs: &mut RunManager, services: &mut Services) -> Result<()> {
    let last = runs.session.as_ref().filter(|it| it.is_shared);
    let was_paused = last.is_some_and(|session| session.is_paused);
    let last_record = last
        .and_then(Session::recorder)
        .and_then(Recorder::record_id);
    let replaces = Vec::from_iter(last_record.map(String::from));

    let Some(membership) = &mut runs.room else {
        return Ok(());
    };
    let peer = &membership.peer;
    let (Some(confirmed), Some(replay)) = (peer.confirmed(), peer.replay()) else {
        return Ok(());
    };
    let own_purpose = membership.starting.take();
    let purpose = own_purpose.unwrap_or_else(|| {
        let is_ranked = membership.plan().is_some_and(|plan| plan.is_ranked);
        if is_ranked && !runs.launch.is_experiment() {
            if is_as_shipped(confirmed, membership.lent_pack.as_deref(), services) {
                return Purpose::of_kind(RunKind::Ranked);
            }
            services.notices.show(|texts| &texts.room_other_rules, "");
        }
        Purpose::of_kind(RunKind::Practice)
    });

    let earlier = membership.earlier.take();
    let earlier = earlier.filter(|it| it.match_number == peer.client().match_number());
    let earlier = earlier.and_then(|it| services.saves.history.get(&it.id));
    let is_playing = |seat| confirmed.seats().taken().has(seat);
    let first_purpose = match earlier {
        Some(record) => record.purpose,
        None if peer.seats().iter().any(is_playing) => purpose,
        None => Purpose::of_kind(RunKind::Practice),
    };
    let continues = earlier.map(|record| record.id.clone());
    let mut recorder = Recorder::new(replay.clone(), confirmed, continues)?;
    recorder.replaces = replaces;
    if confirmed.ticks() > 0 {
        recorder.count_as_played();
    }
    let next = NextRun {
        run: confirmed.duplicate(),
        source: Source::Player(recorder.into()),
        purpose: first_purpose,
        race: None,
        is_slowed: false,
        // Someone who has paused may well have left the room, and stays away.
        is_held: was_paused && own_purpose.is_none(),
        is_shared: true,
    };
    membership.players_purpose = purpose;
    membership.milestones = None;
    membership.chooser = None;
    seats::begin(membership, services);

    runs.open(next, services)?;
    if let Some(membership) = &mut runs.room {
        membership.is_on_screen = true;
    }
    if services.saves.profile.options.share(Setting::Speed) < 1.0 {
        services.notices.show(|texts| &texts.room_full_speed, "");
    }
    Ok(())
}

/// Whether this machine could have begun the very same run from its own data, with no help. Only such a
/// run sets bests here, whatever the host says of it.
fn is_as_shipped(run: &Run, lent_pack: Option<&str>, services: &Services) -> bool {
    let setup = &run.setup;
    let is_resumed = setup.resume.is_some() || setup.carried.is_some();
    let is_helped = setup.wave != 1 || !setup.give.is_empty() || setup.unhurt_for != 0;
    let is_lent = lent_pack.is_some() && lent_pack == setup.level.as_deref();
    if is_resumed || is_helped || is_lent {
        return false;
    }
    Run::new(&services.library, setup).is_ok_and(|own| own.fingerprint() == run.fingerprint())
}

/// Another match has begun. The one on screen stands still at its last confirmed tick until that is here.
pub(super) fn put_away(confirmed: &Run, runs: &mut RunManager, services: &mut Services) {
    if let (Some(membership), Some(session)) = (&mut runs.room, &mut runs.session)
        && std::mem::take(&mut membership.is_on_screen)
    {
        runs.autosave.save(session, Some(confirmed), services);
        settle(session, confirmed);
    }
}

/// Takes back all that the session's run has only predicted.
pub(super) fn settle(session: &mut Session, confirmed: &Run) {
    // It fails only for runs of two structures, and the session's began as a copy of this one.
    let _ = session.run.copy_from(confirmed);
}

/// The confirmed run has leapt to the room's. It is still the same run, with the same record and screens.
pub(super) fn leap(runs: &mut RunManager) -> Result<()> {
    if let (Some(membership), Some(session)) = (&mut runs.room, &mut runs.session)
        && let Some(confirmed) = membership.confirmed()
        && let Some(replay) = membership.peer.replay()
        && let Source::Player(recorder) = &mut session.source
    {
        recorder.leap_to(replay.clone(), confirmed)?;
        recorder.count_as_played();
        session.choice = 0;
        runs.autosave.is_due = true;
    }
    Ok(())
}

/// This machine and another have played the same commands to different states. Its own side of that gets a
/// record, which sets nothing. The run's own record goes on with the host's side.
pub(super) fn keep_own_side(
    replay: Replay,
    run: &Run,
    runs: &mut RunManager,
    services: &mut Services,
) {
    if let Some(membership) = &mut runs.room {
        membership.differences += 1;
    }
    services.notices.show(|texts| &texts.room_differed, "");

    let saves = &mut services.saves;
    let mut result = Record::of(run, Purpose::of_kind(RunKind::Practice), false);
    result.set_aside.set(true);
    let recorder = Recorder::new(replay, run, None);
    if let Err(error) = recorder.and_then(|mut it| it.save(run, result, &[], saves)) {
        saves.problems.push(Problem::CannotSaveReplay(error));
    }
}
