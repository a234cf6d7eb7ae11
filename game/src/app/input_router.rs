//! Where each input goes: to a menu, to the arcade, or to the game.

use super::{Services, menus::Menus, overlay::Overlay, session::Session};
use crate::{
    input::{Control, Controls, Input, Key, MenuKey, Touch, menu_direction},
    prelude::*,
    sim::Phase,
    ui::{Action, Press, Screen, focus},
};

/// What an input asks of the arcade.
pub enum Intent {
    /// A button on screen, which clicks.
    Button(Press),
    /// A key that does a button's work.
    Shortcut(Press),
    /// The answer to the controls page's wait for a key. A click is none.
    Bind(Option<Key>),
}

/// All that is on screen.
pub struct Targets<'a> {
    pub menus: &'a mut Menus,
    pub overlay: &'a mut Overlay,
    pub session: Option<&'a mut Session>,
    pub services: &'a Services,
}

impl Targets<'_> {
    /// The screen whose buttons have the keys, unless the game has them.
    pub fn menu(&mut self) -> Option<&mut Screen> {
        if let Some(page) = self.menus.top() {
            return Some(&mut self.menus.screens[page as usize]);
        }
        let session = self.session.as_mut()?;
        match session.phase() {
            _ if session.is_replay() => Some(&mut self.overlay.screen),
            Phase::Paused => Some(&mut session.screens.pause),
            _ => session.shows_card().then_some(&mut session.screens.hud),
        }
    }

    fn is_guarded(&mut self) -> bool {
        self.session.as_mut().is_some_and(|session| session.is_guarded())
    }
}

#[derive(Default)]
pub struct InputRouter {
    pub controls: Controls,
    pub is_touched: bool,
    /// Whether a menu's focus has moved, until the arcade has drawn that.
    pub has_moved_focus: bool,
}

impl InputRouter {
    pub fn route(&mut self, input: Input, targets: &mut Targets) -> Vec<Intent> {
        match input {
            Input::Down(key) => return self.key_down(key, targets),
            Input::Up(key) => self.controls.release(&key),
            Input::Sticks(sticks) => {
                let before = menu_direction(std::mem::replace(&mut self.controls.sticks, sticks)[0]);
                if let Some(direction) = menu_direction(sticks[0]).filter(|_| before.is_none()) {
                    self.change_focus(targets, |ui| focus::step(ui, direction));
                }
            }
            Input::PadUnplugged | Input::FocusLost => {
                self.controls = Controls::default();
                if targets.session.as_deref().is_some_and(Session::wants_tick) {
                    return vec![Intent::Shortcut(Action::Pause.into())];
                }
            }
            Input::MouseMoved(pixel) => self.change_focus(targets, |ui| focus::hover(ui, pixel)),
            Input::Clicked(pixel) => return Vec::from_iter(self.point(pixel, None, targets)),
            Input::TouchBegan(finger, pixel) => {
                return Vec::from_iter(self.point(pixel, Some(finger), targets));
            }
            Input::TouchMoved(finger, pixel) => self.controls.drag(finger, pixel),
            Input::TouchEnded(finger) => self.controls.lift(finger),
        }
        Vec::new()
    }

    fn change_focus(&mut self, targets: &mut Targets, change: impl FnOnce(&mut UserInterface)) {
        let Some(Screen { ui, .. }) = targets.menu() else { return };
        let before = focus::focused(ui);
        change(ui);
        self.has_moved_focus |= focus::focused(ui) != before;
    }

    fn key_down(&mut self, key: Key, targets: &mut Targets) -> Vec<Intent> {
        self.is_touched = false;
        if targets.menus.controls.awaited.is_some() {
            return vec![Intent::Bind(Some(key))];
        }
        let played = targets
            .session
            .as_deref()
            .filter(|session| targets.menus.top().is_none() && !session.is_replay());
        let phase = played.map(Session::phase);
        match MenuKey::of(&key).filter(|_| targets.menu().is_some()) {
            Some(MenuKey::Move(direction)) => self.change_focus(targets, |ui| focus::step(ui, direction)),
            Some(MenuKey::Accept) => {
                let focused = targets.menu().and_then(|menu| focus::focused(&menu.ui));
                return Vec::from_iter(focused.filter(|_| !targets.is_guarded()).map(Intent::Button));
            }
            Some(MenuKey::Back) if matches!(phase, None | Some(Phase::Menu | Phase::Paused)) => {
                return vec![Intent::Button(Action::Back.into())];
            }
            _ => {}
        }
        let controls = match &targets.session {
            _ if key.is(&["Esc"], &[]) => vec![Control::Pause],
            Some(session) => session.bindings.controls(&key),
            None => Vec::from_iter(key.is(&["M"], &[]).then_some(Control::Mute)),
        };
        if let (Some(session), Some(_)) = (&targets.session, phase) {
            self.controls.press(&key, &session.bindings);
        }
        controls.into_iter().filter_map(|control| shortcut(control, targets)).map(Intent::Shortcut).collect()
    }

    fn point(&mut self, pixel: Vec2, finger: Option<u64>, targets: &mut Targets) -> Option<Intent> {
        self.is_touched |= finger.is_some();
        if targets.menus.controls.awaited.is_some() {
            return Some(Intent::Bind(None));
        }
        self.change_focus(targets, |ui| focus::hover(ui, pixel));
        let is_in_menu = targets.menu().is_some();
        let on_menu = targets.menu().and_then(|menu| focus::button_at(&menu.ui, pixel));
        let session = targets.session.as_deref().filter(|_| targets.menus.top().is_none());
        let on_hud = session.and_then(|session| focus::button_at(&session.screens.hud.ui, pixel));
        match (on_menu.or(on_hud.filter(|press| !is_in_menu || press.action == Action::Skin)), finger) {
            (Some(Press { action: Action::Hold, argument, .. }), Some(finger)) => {
                self.controls.touch(finger, Touch::Button(argument.parse().ok()?));
            }
            (Some(press), _) if press.action == Action::Skin || !targets.is_guarded() => {
                return Some(Intent::Button(press));
            }
            (None, Some(finger)) if !is_in_menu => {
                let radius = targets.overlay.stick_travel() * targets.services.viewport.scale();
                self.controls.touch(finger, Touch::Stick { base: pixel, finger: pixel, radius });
            }
            _ => {}
        }
        None
    }
}

/// The button whose work a control does just now.
fn shortcut(control: Control, targets: &mut Targets) -> Option<Press> {
    if control == Control::Mute {
        return Some(Press { argument: "mute".into(), ..Action::Toggle.into() });
    }
    let session = targets.session.as_deref_mut().filter(|_| targets.menus.top().is_none())?;
    let (skins, numbered) = (session.skins.len(), |action, row| Press { action, row, ..Press::default() });
    Some(match (control, session.phase()) {
        (Control::Pause, Phase::Paused | Phase::Menu) => Action::Resume.into(),
        (Control::Pause, _) => Action::Pause.into(),
        _ if session.is_replay() => return None,
        (Control::Restart, _) => Action::Restart.into(),
        (Control::Retry, Phase::Menu) => Action::Resume.into(),
        (Control::Retry, Phase::Paused | Phase::Over) if !session.is_guarded() => Action::Restart.into(),
        (Control::Pick(card), Phase::Choosing) if !session.is_guarded() => {
            numbered(Action::Choose, card.into())
        }
        (Control::Reroll, Phase::Choosing) if !session.is_guarded() => Action::Reroll.into(),
        (Control::Skip, Phase::Choosing) if !session.is_guarded() => Action::Skip.into(),
        (Control::Pick(skin), _) => numbered(Action::Skin, skin.into()),
        (Control::NextSkin(step), _) if skins > 0 => numbered(
            Action::Skin,
            (session.skin(targets.services) + skins).wrapping_add_signed(step.into()) % skins,
        ),
        _ => return None,
    })
}
