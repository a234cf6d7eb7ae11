//! Decides where each input goes: to a menu, to the arcade, or to the game.
//!
//! 1. While the controls page waits for a key, that page gets it.
//! 2. A press that joins or claims a seat does that, in `seats/joining.rs`.
//! 3. While a menu or a card shows, the keys that move and press in menus do only that. Cards that are on
//!    offer take them only from their own player.
//! 4. Any other key is held for the game's next command, and may also be one of the `shortcuts`.
//!
//! The mouse and fingers go through `Pointers`. Whatever presses a button comes out as an `Intent`,
//! for the arcade to act on.

pub use super::targets::Targets;
use super::{
    Services,
    pointers::{Pointer, Pointers},
    seats::joining::{self, Seated},
    session::Session,
    shortcuts,
};
use crate::{
    input::{Control, Controller, Controls, Device, Input, Key, MenuKey, PadId, menu_direction},
    prelude::*,
    sim::{Phase, Seat},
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

#[derive(Default)]
pub struct InputRouter {
    pub controls: Controls,
    /// Whether a menu has scrolled or its focus has moved, until the arcade has drawn that.
    pub has_changed_menu: bool,
    pointers: Pointers,
    /// For each seat, the seconds left in which a press of the game's controls is not meant for a card.
    mashing: [f32; Seat::COUNT],
    last_action_tap: Option<Vec2>,
    /// Where the mouse last came to.
    mouse: Option<Vec2>,
    /// The seconds since then.
    mouse_rest: f32,
    /// The pointer that is dragging along a replay's timeline.
    scrubber: Option<Pointer>,
}

impl InputRouter {
    pub fn route(&mut self, input: Input, targets: &mut Targets) -> Vec<Intent> {
        // A pad reaches every program, wherever the focus is.
        let is_from_pad = match &input {
            Input::Down(key) => key.device == Device::Pad,
            other => matches!(other, Input::Sticks(..)),
        };
        if is_from_pad && !targets.services.has_focus {
            return Vec::new();
        }

        self.scrub(&input, targets);
        let mut intent = None;
        match input {
            Input::Down(key) | Input::Chord(key) if targets.menus.take_typed(&key) => {
                use_keys(targets.services);
                self.has_changed_menu = true;
            }
            Input::Down(key) => return self.key_down(&key, targets),
            Input::Chord(key) => self.hold(&key, targets),
            Input::Up(key) => self.controls.release(&key),
            Input::Sticks(pad, sticks) => self.tilt(pad, sticks, targets),

            Input::MouseDown(pixel) => intent = self.point(None, pixel, targets),
            Input::MouseMoved(pixel) => self.move_mouse(pixel, targets),
            Input::MouseUp(pixel) => {
                self.pointers
                    .moved(None, pixel, &mut self.controls, targets);
                intent = self.lift(None, targets);
            }
            Input::Scrolled(pixels) => {
                self.has_changed_menu |= targets.menu().is_some_and(|menu| menu.scroll(pixels));
            }

            Input::TouchBegan(finger, pixel) => intent = self.point(Some(finger), pixel, targets),
            Input::TouchMoved(finger, pixel) => {
                let controls = &mut self.controls;
                self.has_changed_menu |=
                    self.pointers.moved(Some(finger), pixel, controls, targets);
            }
            Input::TouchEnded(finger) => intent = self.lift(Some(finger), targets),
            Input::TouchCancelled(finger) => self.pointers.forget(Some(finger), &mut self.controls),

            Input::PadUnplugged(pad) => intent = self.unplug(pad, targets),
            Input::Interrupted => intent = self.let_go(targets),
            Input::FocusLost => {
                targets.services.has_focus = false;
                // In a room the player stays in the run, as they can still see it.
                let is_shared = targets.session.as_ref().is_some_and(|it| it.is_shared);
                intent = self.let_go(targets).filter(|_| !is_shared);
            }
            Input::FocusGained => targets.services.has_focus = true,
        }
        intent.into_iter().collect()
    }

    pub fn pass_time(&mut self, dt: f32, session: Option<&Session>, services: &mut Services) {
        self.pointers.pass_time(dt);
        if session.is_some_and(Session::wants_tick) {
            self.mashing.fill(MASHING_GAP);
        } else {
            self.mashing = self.mashing.map(|seconds| seconds - dt);
        }

        self.mouse_rest += dt;
        if self.mouse_rest >= POINTING_SECONDS {
            services.is_pointing = false;
        }
    }

    /// A pad that is one player's own pauses even their cards, and a pad that has no seat stops nobody.
    fn unplug(&mut self, pad: PadId, targets: &mut Targets) -> Option<Intent> {
        if targets.services.seating.has(Controller::Pad(pad)) {
            self.expect_pause(Controller::Pad(pad), targets);
        }
        let seating = &mut targets.services.seating;
        let had_seat = seating.has(Controller::Pad(pad));
        let has_several = seating.people().len() > 1;
        seating.unplug(pad);
        if !has_several {
            return self.let_go(targets);
        }

        self.controls.unplug(pad);
        let phase = targets.session.as_deref()?.phase();
        let is_going = matches!(phase, Phase::Playing | Phase::Between | Phase::Choosing);
        if had_seat && is_going {
            return Some(Intent::Shortcut(Action::Pause.into()));
        }
        None
    }

    pub fn release_all(&mut self) {
        self.controls = Controls::default();
        self.pointers = Pointers::default();
    }

    /// Releases all that is held, and pauses a game that is in play.
    fn let_go(&mut self, targets: &Targets) -> Option<Intent> {
        self.release_all();
        let session = targets.session.as_deref()?;
        // A bot needs no controls, and plays on while its designer works in another window.
        let is_watched_bot = session.autopilot.is_some() && !session.purpose.counts();
        if !session.wants_tick() || is_watched_bot {
            return None;
        }
        Some(Intent::Shortcut(Action::Pause.into()))
    }

    /// A pointer that comes down on a replay's timeline seeks along it until it lets go.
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
                self.scrubber = None;
                return;
            }
            _ => return,
        };
        if matches!(input, Input::MouseDown(_) | Input::TouchBegan(..)) {
            let button = targets.button_at(pixel);
            let is_on_timeline = button.is_some_and(|press| press.action == Action::Seek);
            self.scrubber = if is_on_timeline { Some(pointer) } else { None };
        }

        if self.scrubber == Some(pointer)
            && let Some(share) = focus::share_along(&targets.overlay.screen.ui, Action::Seek, pixel)
            && let Some((viewer, _)) = targets.session.as_deref_mut().and_then(Session::viewer)
        {
            viewer.seek_share(share);
            self.has_changed_menu = true;
        }
    }

    /// Each new tilt of the left stick moves a menu's focus by one step.
    fn tilt(&mut self, pad: PadId, sticks: [Vec2; 2], targets: &mut Targets) {
        let controller = Controller::Pad(pad);
        let was_tilted = menu_direction(self.controls.sticks(pad)[0]).is_some();
        self.controls.tilt(pad, sticks);
        if let Some(direction) = menu_direction(sticks[0])
            && !was_tilted
            && targets.is_turn_of(controller)
            && !self.is_mashing(controller, targets)
        {
            use_keys(targets.services);
            self.move_focus(direction, targets);
        }
    }

    fn move_mouse(&mut self, pixel: Vec2, targets: &mut Targets) {
        let last = *self.mouse.get_or_insert(pixel);
        if (last - pixel).norm() > JOG {
            self.use_mouse(pixel, targets.services);
        }
        self.pointers
            .moved(None, pixel, &mut self.controls, targets);
        // A window that opens under a still pointer is told where that is, as if it had moved there.
        if targets.services.is_pointing && targets.is_turn_of(Controller::MOUSE) {
            self.change_focus(targets, |menu| focus::hover(&mut menu.ui, pixel));
        }
    }

    fn use_mouse(&mut self, pixel: Vec2, services: &mut Services) {
        self.mouse = Some(pixel);
        self.mouse_rest = 0.0;
        services.is_pointing = true;
        put_fingers_away(services);
    }

    /// Whether a press of the game's controls is left over from the play that has just ended, or that someone
    /// else has paused. Each such press makes the card wait afresh, for that player alone.
    fn is_mashing(&mut self, controller: Controller, targets: &Targets) -> bool {
        let seat = targets.seat_of(controller).unwrap_or_default();
        let seconds_left = &mut self.mashing[seat.index()];
        let is_surprise = match targets.front().phase {
            Some(Phase::Over) => true,
            Some(Phase::Paused) => targets.services.seating.people().len() > 1,
            _ => false,
        };
        let is_mashing = is_surprise && *seconds_left > 0.0;
        if is_mashing {
            *seconds_left = MASHING_GAP;
        }
        is_mashing
    }

    /// The player who has paused, or whose pad has gone, is not surprised by the pause card.
    fn expect_pause(&mut self, controller: Controller, targets: &Targets) {
        if let Some(seat) = targets.seat_of(controller) {
            self.mashing[seat.index()] = 0.0;
        }
    }

    fn move_focus(&mut self, direction: Vec2, targets: &mut Targets) {
        let is_on_timeline = targets
            .menu()
            .is_some_and(|menu| menu.focused_row(Action::Seek).is_some());
        if is_on_timeline
            && direction.x != 0.0
            && let Some((viewer, run)) = targets.session.as_deref_mut().and_then(Session::viewer)
        {
            viewer.nudge(run, direction.x > 0.0);
            self.has_changed_menu = true;
        } else if !targets.session.as_deref().is_some_and(Session::is_card_new) {
            self.change_focus(targets, |menu| menu.move_focus(direction));
        }
    }

    fn change_focus(&mut self, targets: &mut Targets, change: impl FnOnce(&mut Screen)) {
        let Some(menu) = targets.menu() else {
            return;
        };
        let before = focus::focused(&menu.ui);
        change(menu);
        self.has_changed_menu |= focus::focused(&menu.ui) != before;
    }

    fn hold(&mut self, key: &Key, targets: &Targets) {
        if let Some(session) = targets.session_in_front()
            && !session.is_replay()
        {
            self.controls.press(key);
        }
    }

    fn key_down(&mut self, key: &Key, targets: &mut Targets) -> Vec<Intent> {
        use_keys(targets.services);
        if let Some(typed) = &key.typed {
            targets.services.keyboard.learn(&key.name, typed);
        }
        if targets.menus.controls.awaited.is_some() {
            return vec![Intent::Bind(Some(key.clone()))];
        }
        // A profile from the desktop may have bound a key that would take the focus from the page.
        if targets.services.viewport.is_browser && key.is_kept_by_browsers() {
            return Vec::new();
        }

        let controller = targets.controller_of(key);
        if let Seated::Spent(intent) = joining::take_key(key, controller, targets) {
            return Vec::from_iter(intent);
        }

        let mut controls = shortcuts::controls_of(key, controller, targets);
        controls.retain(|control| shortcuts::is_allowed(*control, controller, targets));
        let is_held = controls.iter().any(|control| control.is_held());
        if is_held && self.is_mashing(controller, targets) {
            return Vec::new();
        }

        let is_choosing = targets.front().phase == Some(Phase::Choosing);
        let is_own_turn = targets.is_turn_of(controller);
        let pressed = match MenuKey::of(key).filter(|_| targets.menu().is_some()) {
            Some(MenuKey::Move(direction)) => {
                if is_own_turn {
                    self.move_focus(direction, targets);
                }
                // A direction that is still held when the card closes goes on into the game.
                self.hold(key, targets);
                return Vec::new();
            }
            Some(MenuKey::Accept) if !is_own_turn => None,
            Some(MenuKey::Accept) => targets.menu().and_then(|menu| focus::focused(&menu.ui)),
            // Cards on offer cannot be left without a choice, so there Esc pauses.
            Some(MenuKey::Back) if !is_choosing => Some(Action::Back.into()),
            Some(MenuKey::Back) | None => {
                self.hold(key, targets);
                if controls.contains(&Control::Pause) && targets.menu().is_none() {
                    self.expect_pause(controller, targets);
                }
                return controls
                    .into_iter()
                    .filter_map(|control| shortcuts::button_for(control, key.device, targets))
                    .map(Intent::Shortcut)
                    .collect();
            }
        };
        match pressed {
            Some(press) if !targets.refuses_choice() => {
                targets.services.seating.usage.note_menu_press(controller);
                vec![Intent::Button(press)]
            }
            _ => Vec::new(),
        }
    }

    /// Takes the mouse's button or a finger coming down.
    fn point(&mut self, pointer: Pointer, pixel: Vec2, targets: &mut Targets) -> Option<Intent> {
        match pointer {
            Some(_) => {
                targets.services.viewport.is_touch = true;
                joining::take_touch(targets);
            }
            None => self.use_mouse(pixel, targets.services),
        }

        let controller = controller_of(pointer);
        let mut under = targets.button_at(pixel);
        under.take_if(|press| !may_press(controller, press, targets));
        if targets.menus.controls.awaited.is_some() {
            // The second half of a double click on a cell leaves that cell waiting.
            let is_on_cell = under.is_some_and(|press| targets.menus.controls.is_awaited(&press));
            if is_on_cell {
                return None;
            }
            return Some(Intent::Bind(None));
        }

        let reach = MASHING_REACH * targets.services.viewport.density;
        let is_near_last_tap = self
            .last_action_tap
            .is_some_and(|tap| (tap - pixel).norm() < reach);
        let is_left_over = is_near_last_tap && self.is_mashing(controller, targets);
        let button = under.filter(|press| {
            let is_harmless = matches!(press.action, Action::Skin | Action::Pause);
            !is_left_over && (is_harmless || !targets.refuses_choice())
        });

        match button.as_ref().map(|press| press.action) {
            Some(Action::Hold) => self.last_action_tap = Some(pixel),
            Some(_) => self.change_focus(targets, |menu| focus::hover(&mut menu.ui, pixel)),
            None => {}
        }
        self.pointers
            .down(pointer, pixel, button, &mut self.controls, targets)
    }

    /// Takes either going up, by when the cards may be another player's.
    fn lift(&mut self, pointer: Pointer, targets: &mut Targets) -> Option<Intent> {
        let controller = controller_of(pointer);
        let intent = self.pointers.up(pointer, &mut self.controls, targets)?;
        if matches!(&intent, Intent::Button(press) if !may_press(controller, press, targets)) {
            return None;
        }
        targets.services.seating.usage.note_menu_press(controller);
        Some(intent)
    }
}

fn controller_of(pointer: Pointer) -> Controller {
    match pointer {
        Some(_) => Controller::Touch,
        None => Controller::MOUSE,
    }
}

/// Anyone may pause another player's cards, and no more.
fn may_press(controller: Controller, press: &Press, targets: &Targets) -> bool {
    press.action == Action::Pause || targets.is_turn_of(controller)
}

/// Hides the touch controls, unless one of several players has nothing else.
fn put_fingers_away(services: &mut Services) {
    services.viewport.is_touch = services.seating.has(Controller::Touch);
}

/// The keyboard or a pad is now the device in use.
fn use_keys(services: &mut Services) {
    put_fingers_away(services);
    services.is_pointing = false;
}
