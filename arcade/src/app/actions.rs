//! What each button does.
//!
//! A button names an `Action`, and comes with its argument and with its row in a list. What a row means
//! depends on the page: a level in the launcher, a run in the history, a control on the controls page.

use super::{
    Request, Services,
    menus::{ListedRun, Menus, Page, lobby, options, seats},
    pack_files,
    records::{self, Challenge},
    room,
    runs::{RunManager, continuing, starting, watching},
    save_files,
    session::Session,
    sharing,
};
use crate::{
    input::{Controller, Device},
    prelude::*,
    sim::{Phase, Replay, Seat},
    ui::{Action, Press},
};

pub fn act(
    press: Press,
    runs: &mut RunManager,
    menus: &mut Menus,
    services: &mut Services,
) -> Result<()> {
    let is_on_page = menus.top().is_some();
    let is_in_pack = runs.session_is(|session| session.run.level.pack().is_some());
    ensure!(
        is_on_page || !is_in_pack || !press.action.reaches_other_levels(&press.argument),
        "A level pack's button cannot do that."
    );
    if lobby::buttons::act(&press, runs, menus, services)?
        || room::buttons::act(&press, runs, menus, services)?
    {
        return Ok(());
    }
    let Press {
        action,
        argument,
        row,
        ..
    } = press;
    let is_paused = runs.played().is_some_and(|session| session.is_paused);

    match action {
        Action::None | Action::Hold | Action::Inspect | Action::Seek => {}

        // Pages.
        Action::Open => open_page(&argument, row, runs, menus, services)?,
        Action::MoreLevels => menus.open(Page::Levels, 0, services),
        Action::ShowControls | Action::ShowLevels => menus.game = row,
        Action::Back if is_on_page => menus.go_back(services),
        Action::Quit => services.requests.push(Request::Quit),

        // Starting a run.
        Action::Play | Action::Continue => {
            continuing::check_readable(runs, menus.level(row), services)?;
            starting::continue_or_play(runs, menus.level(row), services)?;
        }
        Action::NewRun => starting::play_from_title(runs, menus.level(row), services)?,
        Action::Daily => starting::play_daily(runs, menus.level(row), services)?,
        Action::Practise => {
            let wave = menus.practice_wave(row, services);
            starting::practise(runs, menus.level(menus.game), wave, services)?;
        }
        Action::Character => starting::choose_character(runs, row, services)?,

        // The history.
        Action::ShowRuns => menus.history.show(&argument, row),
        Action::Newer => menus.turn_history_page(-1),
        Action::Older => menus.turn_history_page(1),
        Action::OpenRun => menus.open_run(row, services),
        Action::Delete => menus.ask_to_delete(),
        Action::Reopen
        | Action::Watch
        | Action::SaveReplay
        | Action::Star
        | Action::ConfirmDelete => {
            act_on_entry(action, runs, menus, services)?;
        }
        Action::Race | Action::Share if is_on_page => act_on_entry(action, runs, menus, services)?,

        // The run in play.
        Action::Pause => runs.set_paused(true, services),
        Action::Resume => play_or_pause(runs, services),
        Action::Back if is_paused => runs.set_paused(false, services),
        Action::Back | Action::Exit => runs.leave(services),
        Action::Restart => starting::restart(runs, services)?,
        Action::UndoRestart => continuing::undo_restart(runs, services),
        Action::Rewind => continuing::rewind(runs, services)?,
        Action::Choose => choose((row + 1) as u8, runs),
        Action::OtherChoice | Action::CostlyChoice => make_choice(&argument, runs)?,
        Action::Title => {
            if let Some(level) = runs.played_level() {
                starting::play_from_title(runs, &level, services)?;
            }
        }
        Action::Skin => {
            let skin = runs.session.as_ref().and_then(|it| it.skins.get(row));
            options::wear_skin(skin, services);
        }
        Action::Share => {
            if let Some(challenge) = Challenge::of(runs) {
                sharing::share(&challenge, services)?;
            }
        }

        // The players.
        Action::SeatBot | Action::LeaveSeat | Action::SeatControls | Action::JoinByTouch => {
            act_on_seat(action, row, runs, menus, services);
        }
        Action::Versus => starting::switch_versus(runs, services)?,

        // These do nothing outside the lobby's own pages.
        Action::HostNearby
        | Action::HostByRelay
        | Action::JoinRoom
        | Action::WatchRoom
        | Action::EditName
        | Action::EditInvitation
        | Action::Paste
        | Action::TypeKey
        | Action::Erase
        | Action::AcceptText
        | Action::PreviousLevel
        | Action::NextLevel
        | Action::CopyInvitation
        | Action::RemoveMember
        | Action::StartMatch
        | Action::SwitchWatching
        | Action::LeaveRoom
        | Action::ConfirmLeave => {}

        // A replay.
        Action::Slower => watching::change_speed(runs, 0.5),
        Action::Faster => watching::change_speed(runs, 2.0),
        Action::StepBack => watching::step(runs, -1),
        Action::StepOn => watching::step(runs, 1),
        Action::TakeOver => watching::take_over(runs, row, services),
        Action::Race => {
            if let Some((viewer, _)) = runs.session.as_mut().and_then(Session::viewer) {
                let replay = Replay::clone(&viewer.playback.replay);
                starting::race(runs, replay, None, services)?;
            }
        }

        // Level packs.
        Action::PickPack => services.requests.push(Request::PickFile),
        Action::AddPack => {
            if let Some(file) = services.packs.nearby.get(row) {
                services.requests.push(Request::OpenFile(file.clone()));
            }
        }
        Action::RemovePack => menus.ask_to_remove(row),
        Action::ConfirmRemove => pack_files::remove(menus, services)?,

        // Options, controls and saves.
        Action::Lower | Action::Raise | Action::Toggle => {
            options::change(action, &argument, services)?
        }
        Action::BindKey => menus.controls.awaited = Some((row, Device::Keyboard)),
        Action::BindPad => menus.controls.awaited = Some((row, Device::Pad)),
        Action::ResetControls => {
            let game = menus.level(menus.game).game.id;
            menus.controls.reset(game, services);
        }
        Action::UndoReset => {
            let game = menus.level(menus.game).game.id;
            menus.controls.undo_reset(game, services);
        }
        Action::ExportSave => save_files::export(services)?,
        Action::StartAnew => save_files::start_anew(services)?,
        Action::OpenReplay | Action::ImportSave => services.requests.push(Request::PickFile),
    }
    Ok(())
}

/// Has a replay's file watched. If it does not open, the player is told why.
pub fn open_replay(
    name: &str,
    bytes: Result<Vec<u8>>,
    runs: &mut RunManager,
    services: &mut Services,
) {
    let outcome = bytes.and_then(|bytes| watching::watch(runs, Replay::decode(&bytes)?, services));
    if let Err(error) = outcome {
        services
            .notices
            .show_about(|texts| &texts.replay_unplayable, name, error);
    }
}

/// The page is about the level in play, or else about the one whose card the button is on.
fn open_page(
    name: &str,
    row: usize,
    runs: &RunManager,
    menus: &mut Menus,
    services: &mut Services,
) -> Result<()> {
    let Ok(page) = name.parse() else {
        bail!("There is no page called `{name}`.");
    };
    let in_play = runs
        .session
        .as_ref()
        .and_then(|it| menus.index_of(&it.run.level));
    let is_on_card = matches!(menus.top(), Some(Page::Launcher | Page::Levels));
    let card = in_play.unwrap_or(if is_on_card { row } else { 0 });
    menus.open(page, card, services);
    Ok(())
}

/// Changes who plays the run on screen. A row is a seat.
fn act_on_seat(
    action: Action,
    row: usize,
    runs: &RunManager,
    menus: &mut Menus,
    services: &mut Services,
) {
    let Some(seat) = Seat::at(row).filter(|_| runs.session_is(Session::is_by_people)) else {
        return;
    };
    let seating = &mut services.seating;
    match action {
        Action::SeatBot => seats::seat_bot(seat, seating),
        Action::LeaveSeat => seating.leave(seat),
        Action::JoinByTouch => {
            seating.join(Controller::Touch);
        }
        Action::SeatControls => {
            let set = seating.key_set(seat);
            menus.open(Page::Controls, menus.game, services);
            menus.controls.set = set;
            return;
        }
        _ => {}
    }
    // The button that was pressed may be gone, and the focus stays in its row.
    menus.screens[Page::Seats as usize].focus_on(Action::SeatBot, row);
}

/// Gives the next tick this choice.
fn choose(number: u8, runs: &mut RunManager) {
    if let Some(session) = &mut runs.session {
        session.choice = number;
    }
}

/// Makes the game's own choice of this name.
fn make_choice(name: &str, runs: &mut RunManager) -> Result<()> {
    let Some(session) = runs.played() else {
        return Ok(());
    };
    let Some(choice) = session.game.rules.vocabulary.choice(name) else {
        bail!("There is no choice called `{name}`.");
    };
    choose(choice.number, runs);
    Ok(())
}

/// Does something with the run or the file that the player has picked in the history.
fn act_on_entry(
    action: Action,
    runs: &mut RunManager,
    menus: &mut Menus,
    services: &mut Services,
) -> Result<()> {
    let id = match menus.run.entry.clone() {
        Some(ListedRun::Run(id)) => id,
        Some(ListedRun::File(name)) => return act_on_file(action, &name, runs, menus, services),
        None => return Ok(()),
    };
    // Another window may have played on since the page was opened.
    services.saves.refresh();
    let Some(record) = services.saves.history.latest_of(&id).cloned() else {
        return Ok(());
    };

    match action {
        Action::Reopen => {
            continuing::reopen(runs, &record, services);
        }
        Action::Watch => {
            records::watch(&record, runs, services)?;
            menus.returns_to_run = true;
        }
        Action::Race => records::race(&record, runs, services)?,
        Action::Share => {
            let challenge = records::challenge(&record, services)?;
            sharing::share(&challenge, services)?;
        }
        Action::SaveReplay => records::save_file(&record, services)?,
        Action::Star => services.saves.set_starred(&record.id, !record.is_starred()),
        Action::ConfirmDelete => {
            services.saves.delete(&record.id);
            menus.run.is_asking = false;
        }
        _ => {}
    }
    Ok(())
}

fn act_on_file(
    action: Action,
    name: &str,
    runs: &mut RunManager,
    menus: &mut Menus,
    services: &mut Services,
) -> Result<()> {
    let outcome = read_replay(name, services).and_then(|replay| match action {
        Action::Watch => watching::watch(runs, replay, services),
        Action::Race => starting::race(runs, replay, None, services),
        _ => Ok(()),
    });
    match outcome {
        Ok(()) => menus.returns_to_run = action == Action::Watch,
        Err(error) => services
            .notices
            .show_about(|texts| &texts.replay_unplayable, name, error),
    }
    Ok(())
}

fn read_replay(name: &str, services: &mut Services) -> Result<Replay> {
    let bytes = services.saves.finish().read(name)?.context("it is gone")?;
    Replay::decode(&bytes)
}

/// A replay's bar has one button for both. At the replay's end, it plays from the start.
fn play_or_pause(runs: &mut RunManager, services: &mut Services) {
    let Some(session) = &mut runs.session else {
        return;
    };
    let is_at_end = session
        .viewer()
        .is_some_and(|(viewer, run)| viewer.is_at_end(run));
    let is_still = is_at_end || matches!(session.phase(), Phase::Paused | Phase::Menu);
    runs.set_paused(!is_still, services);
}
