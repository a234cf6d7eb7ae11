//! What each button does.

use super::{
    Request, Services, link,
    menus::{Menus, Page, options},
    records::{self, Challenge},
    run_manager::RunManager,
    save_files,
    session::Session,
};
use crate::{
    input::Device,
    prelude::*,
    sim::{Command, Phase, Replay},
    ui::{Action, Press},
};

pub fn act(
    Press {
        action,
        argument,
        row,
        ..
    }: Press,
    runs: &mut RunManager,
    menus: &mut Menus,
    services: &mut Services,
) -> Result<()> {
    let (phase, is_paused) = (
        runs.session.as_ref().map(Session::phase),
        runs.played().is_some_and(|session| session.is_paused),
    );
    match action {
        Action::None | Action::Hold | Action::Inspect | Action::Seek => {}
        Action::Pause => runs.set_paused(true, services),
        // A replay's bar has one button for both.
        Action::Resume => runs.set_paused(
            !matches!(phase, Some(Phase::Paused | Phase::Menu)),
            services,
        ),
        Action::Back if menus.top().is_some() => menus.close_top(),
        Action::Back if is_paused => runs.set_paused(false, services),
        Action::Back | Action::Exit => runs.leave(services),
        Action::Restart => runs.restart(services)?,
        Action::UndoRestart => runs.undo_restart(services),
        Action::Play | Action::Continue => runs.continue_or_play(menus.level(row), services)?,
        Action::NewRun => runs.play_from_title(menus.level(row), services)?,
        Action::Reopen => {
            _ = menus
                .saved_runs
                .get(row)
                .is_some_and(|saved| runs.reopen(saved, services))
        }
        Action::Daily => {
            runs.launch.forget_run();
            runs.launch.daily = Some(services.saves.today());
            runs.enter(menus.level(row), services)
                .inspect_err(|_| runs.launch.forget_run())?;
        }
        Action::Practise => runs.practise(
            menus.level(menus.game),
            menus.practice_wave(row, services),
            services,
        )?,
        Action::Slower | Action::Faster | Action::StepBack | Action::StepOn => runs
            .session
            .iter_mut()
            .for_each(|session| steer_replay(action, session)),
        Action::TakeOver => runs.take_over(services),
        Action::Rewind => runs.rewind(services)?,
        Action::Share => {
            if let Some(challenge) = runs.played().and_then(Session::challenge) {
                share(&challenge, services)?;
            }
        }
        Action::Race if menus.top().is_none() => {
            let watched = runs
                .session
                .as_mut()
                .and_then(Session::viewer)
                .map(|(viewer, _)| Replay::clone(&viewer.playback.replay));
            watched
                .map(|replay| runs.race(replay, None, services))
                .transpose()?;
        }
        Action::Choose => runs.choose((row + 1) as u8),
        Action::Reroll => runs.choose(Command::REROLL),
        Action::Skip => runs.choose(Command::SKIP),
        Action::Hero => runs.choose_hero(row, services)?,
        Action::Title => {
            let level = runs.played().map(|session| session.run.level.clone());
            level
                .map(|level| runs.play_from_title(&level, services))
                .transpose()?;
        }
        Action::MoreLevels => menus.show_more_levels(),
        Action::Skin => options::wear_skin(
            runs.session
                .as_ref()
                .and_then(|session| session.skins.get(row)),
            services,
        ),
        Action::Open => {
            let page = argument
                .parse()
                .map_err(|_| anyhow!("There is no page called `{argument}`."))?;
            let in_play = runs
                .session
                .as_ref()
                .and_then(|session| menus.index_of(&session.run.level));
            menus.open(
                page,
                in_play.unwrap_or(if menus.top() == Some(Page::Launcher) {
                    row
                } else {
                    0
                }),
                services,
            );
        }
        Action::Lower | Action::Raise | Action::Toggle => {
            options::change(action, &argument, services)?
        }
        Action::ShowControls => menus.game = row,
        Action::BindKey => menus.controls.awaited = Some((row, Device::Keyboard)),
        Action::BindPad => menus.controls.awaited = Some((row, Device::Pad)),
        Action::ResetControls => menus
            .controls
            .reset(menus.level(menus.game).game.id, services),
        Action::UndoReset => menus
            .controls
            .undo_reset(menus.level(menus.game).game.id, services),
        Action::ExportSave => save_files::export(services)?,
        Action::StartAnew => save_files::start_anew(services)?,
        Action::SaveReplay => {
            if let Some(record) = menus.replays.record(row) {
                records::save_file(record, services)?;
            }
        }
        Action::Watch => {
            if let Some(record) = menus.replays.record(row) {
                records::watch(record, runs, services)?;
                menus.returns_to_replays = true;
            }
        }
        Action::Race => {
            if let Some(record) = menus.replays.record(row) {
                records::race(record, runs, services)?;
            }
        }
        Action::OpenReplay | Action::ImportSave => services.requests.push(Request::PickFile),
        Action::Quit => services.requests.push(Request::Quit),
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
    let outcome = bytes.and_then(|bytes| runs.watch(Replay::decode(&bytes)?, services));
    if let Err(error) = outcome {
        services
            .notices
            .show_about(|texts| &texts.replay_unplayable, name, error);
    }
}

fn steer_replay(action: Action, session: &mut Session) {
    let Some((viewer, run)) = session.viewer() else {
        return;
    };
    match action {
        Action::Slower => viewer.change_speed(0.5),
        Action::Faster => viewer.change_speed(2.0),
        _ => {
            viewer.step(run, if action == Action::StepBack { -1 } else { 1 });
            session.is_paused = true;
        }
    }
}

fn share(challenge: &Challenge, services: &mut Services) -> Result<()> {
    let site = [&services.launcher.site, &services.address]
        .into_iter()
        .find(|site| !site.trim().is_empty());
    let is_bare = site.is_none();
    let link = link::challenge(
        site.map_or("", |site| site),
        &challenge.replay,
        challenge.score,
        &services.library,
    )?;
    if is_bare {
        services.copy(link, |texts| &texts.bare_link_copied);
    } else {
        services.copy(link, |texts| &texts.link_copied);
    }
    Ok(())
}
