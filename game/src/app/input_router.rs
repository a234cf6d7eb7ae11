//! Where each input goes: to a menu, to the arcade, or to the game.

use super::{
    Services,
    menus::{Menus, Page},
    overlay::Overlay,
    pointers::{Pointer, Pointers},
    session::Session,
};
use crate::{
    input::{Control, Controls, Device, Input, Key, MenuKey, menu_direction},
    prelude::*,
    sim::Phase,
    ui::{Action, Press, Screen, focus},
};

/// Presses of a game's controls with less than this many seconds between them are still part of the play.
const MASHING_GAP: f32 = 0.75;
/// A finger within this many of a page's pixels of an action button's last tap is still going for it.
const MASHING_REACH: f32 = 60.0;
/// In play, the pointer hides when it has been still for this many seconds.
const POINTING_SECONDS: f32 = 3.0;
/// A mouse that has moved less than this many pixels has only been jogged.
const JOG: f32 = 4.0;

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
    pub services: &'a mut Services,
}

/// Tells one screen from the next.
#[derive(Clone, Copy, PartialEq)]
pub struct Front {
    page: Option<Page>,
    /// The card that shows, if no page does.
    pub phase: Option<Phase>,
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

    pub fn front(&self) -> Front {
        let card = self.session.as_deref().filter(|session| {
            self.menus.top().is_none() && session.shows_card() && !session.is_replay()
        });
        Front {
            page: self.menus.top(),
            phase: card.map(Session::phase),
        }
    }

    pub fn button_at(&mut self, pixel: Vec2) -> Option<Press> {
        let is_in_menu = self.menu().is_some();
        let on_menu = self
            .menu()
            .and_then(|menu| focus::button_at(&menu.ui, pixel));
        let session = self
            .session
            .as_deref()
            .filter(|_| self.menus.top().is_none());
        let on_hud = session.and_then(|session| focus::button_at(&session.screens.hud.ui, pixel));
        on_menu.or(on_hud.filter(|press| !is_in_menu || press.action == Action::Skin))
    }

    fn is_guarded(&mut self) -> bool {
        self.session
            .as_mut()
            .is_some_and(|session| session.is_guarded())
    }
}

#[derive(Default)]
pub struct InputRouter {
    pub controls: Controls,
    /// Whether a menu has scrolled or its focus has moved, until the arcade has drawn that.
    pub has_changed_menu: bool,
    pointers: Pointers,
    /// Seconds left in which a press of the game's controls is not meant for the end card.
    mashing: f32,
    last_action_tap: Option<Vec2>,
    /// Where the mouse last came to, and the seconds since.
    mouse: Option<Vec2>,
    mouse_rest: f32,
    /// The one that is dragging along a replay's timeline.
    scrubber: Option<Pointer>,
}

impl InputRouter {
    pub fn route(&mut self, input: Input, targets: &mut Targets) -> Vec<Intent> {
        self.scrub(&input, targets);
        let Self {
            controls, pointers, ..
        } = self;
        let intent = match input {
            // A pad reaches every program, wherever the focus is.
            Input::Down(Key {
                device: Device::Pad,
                ..
            })
            | Input::Sticks(_)
                if !targets.services.has_focus =>
            {
                None
            }
            Input::Down(key) => return self.key_down(&key, targets),
            Input::MouseDown(pixel) => self.point(None, pixel, targets),
            Input::TouchBegan(finger, pixel) => self.point(Some(finger), pixel, targets),
            Input::MouseUp(pixel) => {
                pointers.moved(None, pixel, controls, targets);
                pointers.up(None, controls, targets)
            }
            Input::TouchEnded(finger) => pointers.up(Some(finger), controls, targets),
            Input::PadUnplugged | Input::FocusLost => {
                (*controls, *pointers) = Default::default();
                targets.services.has_focus &= input != Input::FocusLost;
                targets
                    .session
                    .as_deref()
                    .is_some_and(Session::wants_tick)
                    .then(|| Intent::Shortcut(Action::Pause.into()))
            }
            other => {
                self.follow(other, targets);
                None
            }
        };
        Vec::from_iter(intent)
    }

    pub fn pass_time(&mut self, dt: f32, session: Option<&Session>, services: &mut Services) {
        self.pointers.pass_time(dt);
        self.mashing = if session.is_some_and(Session::wants_tick) {
            MASHING_GAP
        } else {
            self.mashing - dt
        };
        self.mouse_rest += dt;
        services.is_pointing &= self.mouse_rest < POINTING_SECONDS;
    }

    /// A pointer that comes down on the timeline has it until it lets go.
    fn scrub(&mut self, input: &Input, targets: &mut Targets) {
        let (pointer, pixel) = match *input {
            Input::MouseDown(pixel) | Input::MouseMoved(pixel) => (None, pixel),
            Input::TouchBegan(finger, pixel) | Input::TouchMoved(finger, pixel) => {
                (Some(finger), pixel)
            }
            Input::MouseUp(_)
            | Input::TouchEnded(_)
            | Input::TouchCancelled(_)
            | Input::FocusLost => {
                return self.scrubber = None;
            }
            _ => return,
        };
        if matches!(input, Input::MouseDown(_) | Input::TouchBegan(..)) {
            self.scrubber = targets
                .button_at(pixel)
                .filter(|press| press.action == Action::Seek)
                .map(|_| pointer);
        }
        if self.scrubber == Some(pointer)
            && let Some(share) = focus::share_along(&targets.overlay.screen.ui, Action::Seek, pixel)
            && let Some((viewer, _)) = targets.session.as_deref_mut().and_then(Session::viewer)
        {
            viewer.seek_share(share);
            self.has_changed_menu = true;
        }
    }

    /// Takes an input that presses no button.
    fn follow(&mut self, input: Input, targets: &mut Targets) {
        match input {
            Input::Chord(key) => self.hold(&key, targets),
            Input::Up(key) => self.controls.release(&key),
            Input::Sticks(sticks) => {
                let before =
                    menu_direction(std::mem::replace(&mut self.controls.sticks, sticks)[0]);
                if let Some(direction) = menu_direction(sticks[0])
                    .filter(|_| before.is_none() && !self.is_mashing(targets))
                {
                    (
                        targets.services.viewport.is_touch,
                        targets.services.is_pointing,
                    ) = (false, false);
                    self.move_focus(direction, targets);
                }
            }
            Input::MouseMoved(pixel) => {
                if (*self.mouse.get_or_insert(pixel) - pixel).norm() > JOG {
                    self.use_mouse(pixel, targets.services);
                }
                self.pointers
                    .moved(None, pixel, &mut self.controls, targets);
                self.change_focus(targets, |menu| focus::hover(&mut menu.ui, pixel));
            }
            Input::Scrolled(pixels) => {
                self.has_changed_menu |= targets.menu().is_some_and(|menu| menu.scroll(pixels))
            }
            Input::TouchMoved(finger, pixel) => {
                self.has_changed_menu |=
                    self.pointers
                        .moved(Some(finger), pixel, &mut self.controls, targets)
            }
            Input::TouchCancelled(finger) => self.pointers.forget(Some(finger), &mut self.controls),
            Input::FocusGained => targets.services.has_focus = true,
            _ => {}
        }
    }

    fn use_mouse(&mut self, pixel: Vec2, services: &mut Services) {
        (self.mouse, self.mouse_rest) = (Some(pixel), 0.0);
        (services.is_pointing, services.viewport.is_touch) = (true, false);
    }

    /// Whether a press of the game's controls is left over from the play that has just ended.
    fn is_mashing(&mut self, targets: &Targets) -> bool {
        let is_mashing = targets.front().phase == Some(Phase::Over) && self.mashing > 0.0;
        self.mashing = if is_mashing {
            MASHING_GAP
        } else {
            self.mashing
        };
        is_mashing
    }

    fn move_focus(&mut self, direction: Vec2, targets: &mut Targets) {
        let is_on_timeline = targets
            .menu()
            .is_some_and(|menu| menu.focused_row(Action::Seek).is_some());
        if let Some((viewer, run)) = targets.session.as_deref_mut().and_then(Session::viewer)
            && is_on_timeline
            && direction.x != 0.0
        {
            viewer.nudge(run, direction.x > 0.0);
            self.has_changed_menu = true;
        } else if !targets.session.as_deref().is_some_and(Session::is_card_new) {
            self.change_focus(targets, |menu| menu.move_focus(direction));
        }
    }

    fn change_focus(&mut self, targets: &mut Targets, change: impl FnOnce(&mut Screen)) {
        let Some(menu) = targets.menu() else { return };
        let before = focus::focused(&menu.ui);
        change(menu);
        self.has_changed_menu |= focus::focused(&menu.ui) != before;
    }

    fn hold(&mut self, key: &Key, targets: &Targets) {
        if let Some(session) = targets
            .session
            .as_deref()
            .filter(|session| targets.menus.top().is_none() && !session.is_replay())
        {
            self.controls.press(key, &session.bindings);
        }
    }

    fn key_down(&mut self, key: &Key, targets: &mut Targets) -> Vec<Intent> {
        (
            targets.services.viewport.is_touch,
            targets.services.is_pointing,
        ) = (false, false);
        if targets.menus.controls.awaited.is_some() {
            return vec![Intent::Bind(Some(key.clone()))];
        }
        let controls = controls_of(key, targets);
        if controls.iter().any(|control| control.is_held()) && self.is_mashing(targets) {
            return Vec::new();
        }
        match MenuKey::of(key).filter(|_| targets.menu().is_some()) {
            Some(MenuKey::Move(direction)) => self.move_focus(direction, targets),
            Some(MenuKey::Accept) => {
                let focused = targets.menu().and_then(|menu| focus::focused(&menu.ui));
                return Vec::from_iter(
                    focused
                        .filter(|_| !targets.is_guarded())
                        .map(Intent::Button),
                );
            }
            Some(MenuKey::Back) if targets.front().phase != Some(Phase::Choosing) => {
                return Vec::from_iter(
                    (!targets.is_guarded()).then(|| Intent::Button(Action::Back.into())),
                );
            }
            _ => {}
        }
        self.hold(key, targets);
        controls
            .into_iter()
            .filter_map(|control| shortcut(control, targets))
            .map(Intent::Shortcut)
            .collect()
    }

    fn point(&mut self, pointer: Pointer, pixel: Vec2, targets: &mut Targets) -> Option<Intent> {
        match pointer {
            Some(_) => targets.services.viewport.is_touch = true,
            None => self.use_mouse(pixel, targets.services),
        }
        if targets.menus.controls.awaited.is_some() {
            return Some(Intent::Bind(None));
        }
        let reach = MASHING_REACH * targets.services.viewport.density;
        let is_left_over = self
            .last_action_tap
            .is_some_and(|tap| (tap - pixel).norm() < reach)
            && self.is_mashing(targets);
        let button = targets.button_at(pixel).filter(|press| {
            !is_left_over && (press.action == Action::Skin || !targets.is_guarded())
        });
        match button.as_ref().map(|press| press.action) {
            Some(Action::Hold) => self.last_action_tap = Some(pixel),
            Some(_) => self.change_focus(targets, |menu| focus::hover(&mut menu.ui, pixel)),
            None => {}
        }
        self.pointers
            .down(pointer, pixel, button, &mut self.controls, targets)
    }
}

/// With no game open, a key that mutes any of the games mutes the arcade.
fn controls_of(key: &Key, targets: &Targets) -> Vec<Control> {
    match &targets.session {
        _ if key.is(&["Esc"], &[]) => vec![Control::Pause],
        Some(session) => session.bindings.controls(key),
        None => {
            let mut controls = targets
                .menus
                .cards
                .iter()
                .flat_map(|card| targets.services.bindings(card.game).controls(key));
            Vec::from_iter(controls.find(|control| *control == Control::Mute))
        }
    }
}

/// The button whose work a control does just now.
fn shortcut(control: Control, targets: &mut Targets) -> Option<Press> {
    if control == Control::Mute {
        return Some(Press {
            argument: "mute".into(),
            ..Action::Toggle.into()
        });
    }
    let session = targets
        .session
        .as_deref_mut()
        .filter(|_| targets.menus.top().is_none())?;
    let (skins, numbered) = (session.skins.len(), |action, row| Press {
        action,
        row,
        ..Press::default()
    });
    Some(match (control, session.phase()) {
        (Control::Pause, Phase::Paused | Phase::Menu) => Action::Resume.into(),
        (Control::Pause, Phase::Over) => return None,
        (Control::Pause, _) => Action::Pause.into(),
        _ if session.is_replay() => return None,
        (Control::Restart, _) => Action::Restart.into(),
        (Control::Retry, Phase::Menu) => Action::Resume.into(),
        (Control::Retry, Phase::Paused | Phase::Over) if !session.is_guarded() => {
            Action::Restart.into()
        }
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
