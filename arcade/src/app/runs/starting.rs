//! Begins a new run: from a level's card, from a URL, as a restart, as practice or as a race.
//!
//! The `Launch` says what the run is to be, and so what it is for. Every way ends in `start_over`. The run
//! that a new one replaces stays in the history, and the pause card offers a way back to it.

use super::{NextRun, RunManager, continuing};
use crate::{
    app::Services,
    input::USUAL_BOT,
    prelude::*,
    saves::{Attempt, Purpose, Record, RunKind},
    sim::{Level, Lineup, Replay, Run, SeatSet},
};

/// Starts a new run at once.
pub fn play(runs: &mut RunManager, level: &Level, services: &mut Services) -> Result<()> {
    follow_the_date(runs, services);
    let purpose = runs.launch.purpose(services.saves.today());
    start_over(runs, level, None, purpose, services)
}

/// Starts a new run, behind the game's title screen if it has one.
pub fn play_from_title(
    runs: &mut RunManager,
    level: &Level,
    services: &mut Services,
) -> Result<()> {
    play(runs, level, services)?;
    if let Some(session) = &mut runs.session {
        session.is_at_title = session.screens.has_title();
    }
    Ok(())
}

/// What pressing a level's card does.
pub fn continue_or_play(
    runs: &mut RunManager,
    level: &Level,
    services: &mut Services,
) -> Result<()> {
    if continuing::continue_saved(runs, level, services) {
        return Ok(());
    }
    play_from_title(runs, level, services)
}

/// Goes into the run that the launch asks for. A challenge or a daily run waits for the player, who
/// may never have seen the game.
pub fn enter(runs: &mut RunManager, level: &Level, services: &mut Services) -> Result<()> {
    if continuing::continue_saved(runs, level, services) {
        return Ok(());
    }
    play(runs, level, services)?;
    if runs.launch.beat.is_some() || runs.launch.daily.is_some() {
        wait_for_player(runs, services);
    }
    Ok(())
}

/// Goes into today's run of a level.
pub fn play_daily(runs: &mut RunManager, level: &Level, services: &mut Services) -> Result<()> {
    runs.launch.forget_run();
    runs.launch.daily = Some(services.saves.today());
    let outcome = continuing::check_readable(runs, level, services)
        .and_then(|()| enter(runs, level, services));
    if outcome.is_err() {
        runs.launch.forget_run();
    }
    outcome
}

/// Starts a run at this wave. It sets no best.
pub fn practise(
    runs: &mut RunManager,
    level: &Level,
    wave: u32,
    services: &mut Services,
) -> Result<()> {
    let purpose = Purpose::of_kind(RunKind::Practice);
    start_over(runs, level, Some(wave), purpose, services)
}

/// Starts a race against a replay, whose end may be known already, as `rival`.
pub fn race(
    runs: &mut RunManager,
    ghost: Replay,
    rival: Option<Attempt>,
    services: &mut Services,
) -> Result<()> {
    runs.launch.forget_run();
    runs.launch.ghost = Some(ghost.converted(&services.library)?);
    runs.launch.beat = rival.map(|rival| rival.score);
    runs.launch.rival_won_at = rival.and_then(|rival| rival.won_at);
    runs.launch.follow_ghost();

    let outcome = play_ghosts_level(runs, services);
    match outcome {
        Ok(()) => wait_for_player(runs, services),
        Err(_) => {
            runs.launch.forget_run();
            runs.launch.players = None;
        }
    }
    outcome
}

fn play_ghosts_level(runs: &mut RunManager, services: &mut Services) -> Result<()> {
    let level = runs.launch.first_level(&services.library)?;
    let level = level.context("the replay names no game")?;
    play(runs, &level, services)
}

/// Starts the run on screen again, for the same purpose and with the same players.
pub fn restart(runs: &mut RunManager, services: &mut Services) -> Result<()> {
    if let Some(session) = runs.played() {
        runs.launch.versus = session.run.setup.versus;
    }
    play_again(runs, services)
}

/// Has the players fight each other in a new run, or stop fighting.
pub fn switch_versus(runs: &mut RunManager, services: &mut Services) -> Result<()> {
    let Some(session) = runs.played() else {
        return Ok(());
    };
    let game = session.run.game();
    ensure!(session.run.rules().has_versus(), "{game} has no versus");
    let is_versus = session.run.setup.versus;

    // It would no longer be that race, or that day's run.
    if matches!(session.purpose.kind, RunKind::Race | RunKind::Daily) {
        runs.launch.forget_run();
    }
    if is_versus {
        services.seating.end_versus();
    }
    runs.launch.versus = !is_versus;
    play_again(runs, services)
}

fn play_again(runs: &mut RunManager, services: &mut Services) -> Result<()> {
    let Some(session) = runs.played() else {
        return Ok(());
    };
    let level = session.run.level.clone();
    let setup = &session.run.setup;

    match session.purpose.kind {
        RunKind::Race | RunKind::Daily => play(runs, &level, services),
        RunKind::Ranked => {
            let purpose = Purpose {
                rewound: false,
                ..session.purpose
            };
            start_over(runs, &level, Some(1), purpose, services)
        }
        // A designer tries the same place again and again.
        RunKind::Practice if runs.launch.is_trial && runs.launch.wave.is_some() => {
            play(runs, &level, services)
        }
        RunKind::Practice | RunKind::Unknown => {
            // `--wave` alone, and a designer's save, set only where the first run begins.
            let has_only_wave = runs.launch.wave.is_some() && !runs.launch.is_equipped();
            let is_resumed = setup.resume.is_some() || setup.carried.is_some();
            let is_first_only = has_only_wave || is_resumed;
            let wave = if is_first_only { 1 } else { setup.wave };
            practise(runs, &level, wave, services)
        }
    }
}

/// A bot that has lost starts again, once its game-over card has settled.
pub fn restart_beaten_bot(runs: &mut RunManager, services: &mut Services) -> Result<()> {
    let Some(session) = runs.played() else {
        return Ok(());
    };
    let is_beaten = session.autopilot.is_some() && session.run.is_over();
    if is_beaten && !session.is_moving() && !session.is_shared {
        let level = session.run.level.clone();
        play(runs, &level, services)?;
    }
    Ok(())
}

/// Changes the character who waits behind the title screen. One that is locked cannot be chosen.
pub fn choose_character(runs: &mut RunManager, row: usize, services: &mut Services) -> Result<()> {
    let Some(session) = runs.played().filter(|session| session.is_at_title) else {
        return Ok(());
    };
    let level = session.run.level.clone();
    let family = level.family().to_owned();
    let exhibits = services.exhibits(&level);
    let Some(character) = exhibits.into_iter().filter(|it| it.is_character).nth(row) else {
        return Ok(());
    };
    if !character.is_open(services.saves.history.found(&family)) {
        return Ok(());
    }

    // With another character it would no longer be that race, or that day's run.
    if matches!(session.purpose.kind, RunKind::Race | RunKind::Daily) {
        runs.launch.forget_run();
    }
    runs.launch.character = None;
    runs.launch.daily = None;
    runs.launch.has_picked_character = true;
    services.saves.change_profile(move |profile| {
        let chosen = character.key().to_owned();
        profile.characters.insert(family.clone(), chosen);
    });
    play_from_title(runs, &level, services)
}

/// Holds a new run behind its title screen. Where there is none, or that screen would offer other
/// characters than the run's own, it is held behind the pause card.
fn wait_for_player(runs: &mut RunManager, services: &Services) {
    let Some(session) = &mut runs.session else {
        return;
    };
    if session.autopilot.is_some() {
        return;
    }
    let exhibits = services.exhibits(&session.run.level);
    let offers_characters = exhibits.iter().any(|exhibit| exhibit.is_character);
    if session.screens.has_title() && !offers_characters {
        session.is_at_title = true;
    } else {
        session.hold(services.launcher.count_in_seconds);
    }
}

/// A player who began today's run, and goes on past midnight, gets the new day's run next.
fn follow_the_date(runs: &mut RunManager, services: &Services) {
    let Some(session) = runs.played() else {
        return;
    };
    let purpose = session.purpose;
    let today = services.saves.today();
    let was_todays_run = purpose.on_its_day && purpose.day == runs.launch.daily;
    if was_todays_run && purpose.day != Some(today) {
        runs.launch.forget_run();
        runs.launch.daily = Some(today);
    }
}

/// Starts a new run, at `wave` or else at the one that the launch asks for.
fn start_over(
    runs: &mut RunManager,
    level: &Level,
    wave: Option<u32>,
    purpose: Purpose,
    services: &mut Services,
) -> Result<()> {
    // Saving first makes what the last run has unlocked count in this one.
    let mut replaces = runs.save_for_return(services);
    let history = &services.saves.history;
    let is_alike =
        |record: &Record| record.is_of(level) && record.party.versus == runs.launch.versus;
    replaces.retain(|id| history.get(id).is_some_and(is_alike));
    let is_admitted = |record: &Record| runs.launch.admits(record.party);
    if purpose.is_ranked()
        && let Some(unfinished) = history.latest_try(level, &purpose, is_admitted)
    {
        replaces.push(unfinished.id.clone());
    }

    let mut setup = runs.launch.players_setup(level, purpose.kind, services)?;
    if let Some(wave) = wave {
        setup.wave = wave;
    }
    let is_same_level = runs.played_level().as_ref() == Some(level);
    let keeps_players = is_same_level && runs.launch.players.is_none();
    if keeps_players {
        setup.players = setup.players.max(services.seating.taken().len());
    }

    let seconds = runs.launch.seconds.unwrap_or(0);
    let (run, replay) = Run::with_head_start(&services.library, &setup, seconds)?;
    let mut next = NextRun::begun(run, replay, purpose, replaces)?;
    next.race = runs.race_for(&next, &services.library)?;

    if keeps_players {
        services.seating.close_up();
    } else {
        let seats = SeatSet::first_of(runs.launch.players.take().unwrap_or(1));
        // Whoever races a team may well be alone.
        let mut bots = Lineup::default();
        if purpose.has_rival() {
            bots = seats.iter().skip(1).map(|seat| (seat, USUAL_BOT)).collect();
        }
        services.seating.clear();
        services.seating.fill(seats, bots);
    }
    runs.open(next, services)
}
