//! The mouse and the fingers: which button each presses, and when a finger steers or scrolls instead.
//!
//! A button acts when the pointer lets go on it, so sliding off cancels. A finger that comes down on no
//! button is the touch stick in play, and scrolls in a menu.

use super::{
    input_router::Intent,
    targets::{Front, Targets},
};
use crate::{
    input::{Controls, Touch, TouchStick},
    prelude::*,
    sim::Phase,
    ui::{Action, Press},
};

/// A pointer that has moved less than this, in a page's pixels, has stayed where it was.
const SLOP: f32 = 12.0;
/// Two clicks within this many seconds, and this many of a page's pixels, are a double click.
const DOUBLE_CLICK_SECONDS: f32 = 0.5;
const DOUBLE_CLICK_REACH: f32 = 40.0;

/// A finger's number, or `None` for the mouse.
pub type Pointer = Option<u64>;

/// A pointer that is down.
struct Contact {
    pointer: Pointer,
    start: Vec2,
    at: Vec2,
    /// The screen that it came down on.
    front: Front,
    /// The button that acts if the pointer lets go on it.
    button: Option<Press>,
}

struct Click {
    at: Vec2,
    front: Front,
    button: Press,
    age: f32,
}

#[derive(Default)]
pub struct Pointers {
    contacts: Vec<Contact>,
    /// The last click, while another would make it a double click.
    last_click: Option<Click>,
}

impl Pointers {
    pub fn pass_time(&mut self, dt: f32) {
        if let Some(click) = &mut self.last_click {
            click.age += dt;
            if click.age > DOUBLE_CLICK_SECONDS {
                self.last_click = None;
            }
        }
    }

    /// Takes a pointer that has come down. `button` is the one under it, if that may be pressed just
    /// now.
    pub fn down(
        &mut self,
        pointer: Pointer,
        at: Vec2,
        mut button: Option<Press>,
        controls: &mut Controls,
        targets: &mut Targets,
    ) -> Option<Intent> {
        self.forget(pointer, controls);
        let front = targets.front();
        if let Some(press) = &button
            && press.action != Action::Hold
            && self.is_stray_second_click(press, at, targets)
        {
            button = None;
        }

        let mut intent = None;
        if let Some(finger) = pointer {
            let is_at_title = front.phase == Some(Phase::Menu);
            match button.take() {
                None => steer(finger, at, controls, targets),
                Some(press) if press.action == Action::Hold => {
                    if let Some(held) = targets.game_button(&press.argument) {
                        controls.touch(finger, Touch::Button(held));
                    }
                }
                // A button that starts play acts at once, so that the same finger can go on to steer.
                Some(press)
                    if press.is_backdrop || is_at_title && press.action == Action::Resume =>
                {
                    intent = Some(self.click(press, at, front));
                }
                Some(press) => button = Some(press),
            }
        }

        self.contacts.push(Contact {
            pointer,
            start: at,
            at,
            front,
            button,
        });
        intent
    }

    /// The second half of a double click is not meant for what the first half has put there.
    fn is_stray_second_click(&self, button: &Press, at: Vec2, targets: &Targets) -> bool {
        let Some(first) = &self.last_click else {
            return false;
        };
        let distance = (first.at - at).norm() / targets.services.viewport.density;
        let is_on_new_screen = first.front != targets.front() && distance < DOUBLE_CLICK_REACH;
        let is_on_new_button = first.button != *button && distance < SLOP;
        is_on_new_screen || is_on_new_button
    }

    /// Follows a pointer that has moved, and says whether that has scrolled a menu.
    pub fn moved(
        &mut self,
        pointer: Pointer,
        to: Vec2,
        controls: &mut Controls,
        targets: &mut Targets,
    ) -> bool {
        let slop = SLOP * targets.services.viewport.density;
        let has_left = |click: &Click| (click.at - to).norm() > slop;
        if pointer.is_none() && self.last_click.as_ref().is_some_and(has_left) {
            self.last_click = None;
        }

        let Some(contact) = self.contacts.iter_mut().find(|it| it.pointer == pointer) else {
            return false;
        };
        let from = std::mem::replace(&mut contact.at, to);
        let Some(finger) = pointer else {
            return false;
        };

        let is_on_same_screen = contact.front == targets.front();
        if !is_on_same_screen {
            contact.button = None;
        }
        if contact.button.is_none() && !controls.has_finger(finger) {
            steer(finger, from, controls, targets);
        }
        controls.drag(finger, to);

        let is_dragged = is_on_same_screen && (to - contact.start).norm() > slop;
        let has_scrolled = is_dragged
            && targets
                .menu()
                .is_some_and(|menu| menu.scroll(from.y - to.y));
        if has_scrolled {
            contact.button = None;
        }
        has_scrolled
    }

    pub fn up(
        &mut self,
        pointer: Pointer,
        controls: &mut Controls,
        targets: &mut Targets,
    ) -> Option<Intent> {
        let contact = self.take_contact(pointer, controls)?;
        let button = contact.button?;
        if contact.front != targets.front() {
            return None;
        }

        // The first touch makes buttons grow, and so may move this one from under the finger.
        let slop = SLOP * targets.services.viewport.density;
        let has_finger_stayed = pointer.is_some() && (contact.at - contact.start).norm() < slop;
        if !has_finger_stayed && targets.button_at(contact.at).as_ref() != Some(&button) {
            return None;
        }
        Some(self.click(button, contact.at, contact.front))
    }

    /// Lets go of a pointer without pressing anything.
    pub fn forget(&mut self, pointer: Pointer, controls: &mut Controls) {
        self.take_contact(pointer, controls);
    }

    fn take_contact(&mut self, pointer: Pointer, controls: &mut Controls) -> Option<Contact> {
        if let Some(finger) = pointer {
            controls.lift(finger);
        }
        let index = self.contacts.iter().position(|it| it.pointer == pointer)?;
        Some(self.contacts.remove(index))
    }

    fn click(&mut self, button: Press, at: Vec2, front: Front) -> Intent {
        self.last_click = Some(Click {
            at,
            front,
            button: button.clone(),
            age: 0.0,
        });
        Intent::Button(button)
    }
}

/// Makes a finger the touch stick, unless a menu shows.
fn steer(finger: u64, at: Vec2, controls: &mut Controls, targets: &mut Targets) {
    if targets.menu().is_some() {
        return;
    }
    let stick = TouchStick {
        base: at,
        finger: at,
        radius: targets.overlay.stick_travel() * targets.services.viewport.scale(),
    };
    controls.touch(finger, Touch::Stick(stick));
}
