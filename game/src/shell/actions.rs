//! What each button's action does.

use super::{Arcade, Page, Request, session::Source};
use crate::{
    catalogue::CABINETS,
    input::{Device, Switch},
    prelude::*,
    run::{Phase, Replay},
    saves::Setting,
    ui::{Action, Press},
};

const FASTEST_REPLAY: u32 = 16;

impl Arcade {
    pub(super) fn act(&mut self, press: Press) {
        if let Err(error) = self.try_act(press) {
            self.tell(format!("{error:#}"));
        }
        self.refresh();
    }

    fn try_act(&mut self, Press { action, argument, row }: Press) -> Result<()> {
        let cabinet = CABINETS[row.min(CABINETS.len() - 1)];
        let phase = self.session.as_ref().map(|session| session.phase());
        match action {
            Action::None | Action::Hold => {}
            Action::Pause => self.set_paused(true),
            // A replay's bar has one button for both.
            Action::Resume => self.set_paused(!matches!(phase, Some(Phase::Paused | Phase::Menu))),
            Action::Restart => self.restart()?,
            Action::UndoRestart => self.undo_restart()?,
            Action::Exit => self.open_launcher(),
            Action::Quit => self.requests.push(Request::Quit),
            Action::Skin => self.wear_skin(row),
            Action::Choose => self.session.iter_mut().for_each(|session| session.choice = (row + 1) as u8),
            Action::Play => {
                self.play(cabinet)?;
                self.session
                    .iter_mut()
                    .for_each(|session| session.is_at_title = session.screens.hud.has("Menu"));
            }
            Action::Continue => drop(self.continue_saved(cabinet)),
            Action::Open => {
                self.pages.game =
                    self.game_index().unwrap_or(if self.is_at(Page::Launcher) { row } else { 0 });
                self.open_page(
                    argument.parse().map_err(|_| anyhow!("There is no page called `{argument}`."))?,
                );
            }
            Action::Back if self.pages.top().is_some() => self.pages.close_top(),
            Action::Back
                if phase == Some(Phase::Paused)
                    && self.session.as_ref().is_some_and(|session| !session.is_replay()) =>
            {
                self.set_paused(false)
            }
            Action::Back => self.open_launcher(),
            Action::Lower | Action::Raise | Action::Toggle => self.change_setting(action, &argument)?,
            Action::ShowControls => self.pages.game = row,
            Action::BindKey => self.pages.awaited = Some((row, Device::Keyboard)),
            Action::BindPad => self.pages.awaited = Some((row, Device::Pad)),
            Action::ResetControls => {
                let game = CABINETS[self.pages.game].id;
                self.saves.change_profile(move |profile| drop(profile.controls.remove(game)));
                self.rebind();
            }
            Action::Practise => {
                let wave = self.practice_waves(self.pages.game).get(row).copied().unwrap_or(1);
                self.practise(CABINETS[self.pages.game], wave)?;
            }
            Action::Watch | Action::SaveReplay => self.use_listed_replay(action, row)?,
            Action::OpenReplay => self.requests.push(Request::PickReplay),
            Action::Slower | Action::Faster => {
                if let Some(Source::Replay(_, speed)) =
                    self.session.as_mut().map(|session| &mut session.source)
                {
                    *speed = if action == Action::Faster { *speed * 2 } else { *speed / 2 }
                        .clamp(1, FASTEST_REPLAY);
                }
            }
        }
        Ok(())
    }

    pub(super) fn set_paused(&mut self, is_paused: bool) {
        let Some(session) = &mut self.session else { return };
        (session.is_paused, session.is_at_title) = (is_paused, false);
        session.screens.pause.drop_focus();
        self.controls.forget_taps();
        if is_paused {
            // A closed tab gives no notice, but it loses the focus first.
            self.bank();
        }
    }

    /// Watches a file that the player has picked or dropped on the window.
    pub fn open_replay_file(&mut self, name: &str, bytes: Result<Vec<u8>>) {
        if let Err(error) = bytes.and_then(|bytes| self.watch(Replay::decode(&bytes)?)) {
            self.tell(format!("Cannot play {name}: {error:#}."));
        }
    }

    fn use_listed_replay(&mut self, action: Action, row: usize) -> Result<()> {
        let Some(name) = self.pages.replays.get(row).map(|listed| listed.file.clone()) else { return Ok(()) };
        let bytes = self.saves.storage.read(&name).and_then(|bytes| bytes.context("it is gone"));
        if action == Action::Watch {
            self.open_replay_file(&name, bytes);
        } else {
            let place = self.saves.storage.export(&name, &bytes?)?;
            self.tell(format!("Saved as {place}"));
            self.list_replays();
        }
        Ok(())
    }

    fn wear_skin(&mut self, index: usize) {
        if let Some(skin) = self.session.as_ref().and_then(|session| session.skins.get(index)).cloned() {
            self.saves.change_profile(move |profile| profile.skin.clone_from(&skin));
        }
    }

    fn change_setting(&mut self, action: Action, name: &str) -> Result<()> {
        if name == "mute" {
            let muted = !self.saves.profile.muted;
            self.saves.change_profile(move |profile| profile.muted = muted);
            return Ok(());
        }
        let setting: Setting = name.parse().map_err(|_| anyhow!("There is no setting called `{name}`."))?;
        let percent = match action {
            Action::Toggle => 100 * u32::from(!self.is_on(setting)),
            _ => self.saves.profile.options.stepped(setting, if action == Action::Raise { 1 } else { -1 }),
        };
        self.saves.change_profile(move |profile| profile.options.set(setting, percent));
        if setting == Setting::FullScreen {
            self.requests.push(Request::FullScreen(percent > 0));
        }
        Ok(())
    }

    /// Ends the wait for a key or button. Esc, a click or the other device leaves things as they are.
    pub(super) fn bind(&mut self, pressed: Option<&Switch>) {
        let Some((row, device)) = self.pages.awaited.take() else { return };
        let binding = self.bindings_of(self.pages.game).named().nth(row);
        let pressed = pressed.filter(|switch| switch.device == device && !switch.is(&["Esc"], &[]));
        let (Some(binding), Some(switch)) = (binding, pressed.cloned()) else { return };
        let game = CABINETS[self.pages.game].id;
        self.saves.change_profile(move |profile| {
            let rebinds = profile.controls.entry(game.into()).or_default();
            let of_device = if device == Device::Keyboard { &mut rebinds.keys } else { &mut rebinds.pad };
            of_device.insert(binding.name.into(), switch.name.clone());
        });
        self.rebind();
    }
}
