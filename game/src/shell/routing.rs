//! Where each input goes: to a menu, to the shell, or to the game.

use super::{Arcade, Page, session::Session};
use crate::{
    input::{Control, Controls, Device, Grip, Input, MenuKey, Switch, menu_direction},
    prelude::*,
    run::Phase,
    ui::{Action, Press, Screen},
};

impl Arcade {
    pub fn input(&mut self, input: Input) {
        let is_gesture = match &input {
            Input::Down(switch) => switch.device == Device::Keyboard || !self.is_browser,
            other => matches!(other, Input::Clicked(_) | Input::TouchBegan(..) | Input::TouchEnded(_)),
        };
        if let Some(Err(error)) = is_gesture.then(|| self.mixer.wake()) {
            self.tell(format!("Sound is off: {error}."));
        }
        // Sticks and mice tremble, and that must not keep a menu drawing.
        self.has_changed |= !matches!(input, Input::Sticks(_) | Input::MouseMoved(_));
        match input {
            Input::Down(switch) => self.switch_down(&switch),
            Input::Up(switch) => self.controls.release(&switch),
            Input::Sticks(sticks) => {
                let before = menu_direction(std::mem::replace(&mut self.controls.sticks, sticks)[0]);
                if let Some(direction) = menu_direction(sticks[0]).filter(|_| before.is_none()) {
                    self.change_focus(|menu| menu.move_focus(direction));
                }
            }
            Input::PadUnplugged | Input::FocusLost => {
                self.controls = Controls::default();
                if self.session.as_ref().is_some_and(Session::wants_tick) {
                    self.set_paused(true);
                }
            }
            Input::MouseMoved(pixel) => self.change_focus(|menu| menu.hover(pixel)),
            Input::Clicked(pixel) => self.point(pixel, None),
            Input::TouchBegan(finger, pixel) => {
                self.is_touched = true;
                self.point(pixel, Some(finger));
            }
            Input::TouchMoved(finger, pixel) => self.controls.drag(finger, pixel),
            Input::TouchEnded(finger) => self.controls.lift(finger),
        }
    }

    /// The screen whose buttons have the keys, unless the game has them.
    pub fn menu(&mut self) -> Option<&mut Screen> {
        if let Some(page) = self.pages.top() {
            return Some(self.pages.screen_mut(page));
        }
        let session = self.session.as_mut()?;
        match session.phase() {
            _ if session.is_replay() => Some(&mut self.overlay.screen),
            Phase::Paused => Some(&mut session.screens.pause),
            _ => session.shows_card().then_some(&mut session.screens.hud),
        }
    }

    fn change_focus(&mut self, change: impl FnOnce(&mut Screen)) {
        let Some(menu) = self.menu() else { return };
        let before = menu.focused();
        change(menu);
        let has_moved = menu.focused() != before;
        self.has_changed |= has_moved;
    }

    /// Whether a card that came up in play still ignores choices. Each try makes it wait afresh.
    fn is_guarded(&mut self) -> bool {
        let is_on_card = |session: &&mut Session| {
            matches!(session.phase(), Phase::Choosing | Phase::Over) && !session.is_replay()
        };
        let guarded = self.session.as_mut().filter(is_on_card).filter(|session| session.guard > 0.0);
        guarded.map(|session| session.guard = *session.poster.input_guard).is_some()
    }

    fn switch_down(&mut self, switch: &Switch) {
        self.is_touched = false;
        if self.pages.awaited.is_some() {
            return self.bind(Some(switch));
        }
        let is_in_game =
            self.pages.top().is_none() && self.session.as_ref().is_some_and(|session| !session.is_replay());
        let phase = self.session.as_ref().map(Session::phase);
        match MenuKey::of(switch).filter(|_| self.menu().is_some()) {
            Some(MenuKey::Move(direction)) => self.change_focus(|menu| menu.move_focus(direction)),
            Some(MenuKey::Accept) => {
                let focused = self.menu().and_then(|menu| menu.focused());
                return focused
                    .filter(|_| !self.is_guarded())
                    .into_iter()
                    .for_each(|press| self.press(press));
            }
            Some(MenuKey::Back) if !is_in_game || matches!(phase, Some(Phase::Menu | Phase::Paused)) => {
                return self.press(Action::Back.into());
            }
            _ => {}
        }
        let mut controls = if self.session.is_some() { self.bindings.controls(switch) } else { Vec::new() };
        if self.session.is_none() && switch.is(&["M"], &[]) {
            controls.push(Control::Mute);
        }
        if switch.is(&["Esc"], &[]) {
            controls = vec![Control::Pause];
        }
        if is_in_game {
            self.controls.press(switch, &self.bindings);
        }
        for control in controls {
            self.shell_control(control, is_in_game, phase);
        }
    }

    fn shell_control(&mut self, control: Control, is_in_game: bool, phase: Option<Phase>) {
        let numbered = |action, row| Press { action, row, ..Press::default() };
        let skins = self.session.as_ref().map_or(0, |session| session.skins.len());
        let press = match (control, phase) {
            (Control::Mute, _) => Press { argument: "mute".into(), ..Action::Toggle.into() },
            (Control::Pause, Some(Phase::Paused | Phase::Menu)) if self.pages.top().is_none() => {
                Action::Resume.into()
            }
            (Control::Pause, _) if self.pages.top().is_none() => Action::Pause.into(),
            _ if !is_in_game => return,
            (Control::Restart, _) => Action::Restart.into(),
            (Control::Retry, Some(Phase::Menu)) => Action::Resume.into(),
            (Control::Retry, Some(Phase::Paused | Phase::Over)) if !self.is_guarded() => {
                Action::Restart.into()
            }
            (Control::Pick(card), Some(Phase::Choosing)) if !self.is_guarded() => {
                numbered(Action::Choose, card.into())
            }
            (Control::Pick(skin), _) => numbered(Action::Skin, skin.into()),
            (Control::NextSkin(step), _) if skins > 0 => {
                numbered(Action::Skin, (self.skin_index() + skins).wrapping_add_signed(step.into()) % skins)
            }
            _ => return,
        };
        self.act(press);
    }

    fn point(&mut self, pixel: Vec2, finger: Option<u64>) {
        if self.pages.awaited.is_some() {
            return self.bind(None);
        }
        self.change_focus(|menu| menu.hover(pixel));
        let is_in_menu = self.menu().is_some();
        let on_menu = self.menu().and_then(|menu| menu.button_at(pixel));
        let hud =
            self.session.as_ref().filter(|_| self.pages.top().is_none()).map(|session| &session.screens.hud);
        let on_hud = hud
            .and_then(|hud| hud.button_at(pixel))
            .filter(|press| !is_in_menu || press.action == Action::Skin);
        match (on_menu.or(on_hud), finger) {
            (Some(Press { action: Action::Hold, argument, .. }), Some(finger)) => {
                argument
                    .parse()
                    .into_iter()
                    .for_each(|button| self.controls.touch(finger, Grip::Button(button)));
            }
            (Some(press), _) if press.action == Action::Skin || !self.is_guarded() => self.press(press),
            (None, Some(finger)) if !is_in_menu && !self.is_at(Page::Launcher) => {
                let radius = self.overlay.stick_travel() * self.frame.scale();
                self.controls.touch(finger, Grip::Stick { base: pixel, finger: pixel, radius });
            }
            _ => {}
        }
    }

    fn press(&mut self, press: Press) {
        self.act(press);
        self.mixer.play("click");
    }
}
