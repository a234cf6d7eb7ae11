//! The mouse and the fingers: which button each presses, and when a finger steers or scrolls instead.

use super::input_router::{Front, Intent, Targets};
use crate::{
    input::{Controls, Touch},
    prelude::*,
    sim::Phase,
    ui::{Action, Press},
};

/// A pointer that has moved less than this, in a page's pixels, has stayed where it was.
const SLOP: f32 = 12.0;
/// Two clicks this near, in seconds and in a page's pixels, are a double click.
const DOUBLE_CLICK: (f32, f32) = (0.5, 40.0);

/// A finger's number, or `None` for the mouse.
pub type Pointer = Option<u64>;

struct Contact {
    pointer: Pointer,
    start: Vec2,
    at: Vec2,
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
    last_click: Option<Click>,
}

impl Pointers {
    pub fn pass_time(&mut self, dt: f32) {
        self.last_click.iter_mut().for_each(|click| click.age += dt);
        self.last_click.take_if(|click| click.age > DOUBLE_CLICK.0);
    }

    /// `button` is the one under it that may be pressed just now.
    pub fn down(
        &mut self,
        pointer: Pointer,
        at: Vec2,
        button: Option<Press>,
        controls: &mut Controls,
        targets: &mut Targets,
    ) -> Option<Intent> {
        self.cancel(pointer, controls);
        let (front, density) = (targets.front(), targets.services.viewport.density);
        let is_second_click = |button: &Press| {
            let near = self
                .last_click
                .iter()
                .filter(|click| (click.at - at).norm() < DOUBLE_CLICK.1 * density);
            near.into_iter().any(|click| {
                click.front != front
                    || (click.button != *button && (click.at - at).norm() < SLOP * density)
            })
        };
        // The second half of a double click is not meant for what the first half has put there.
        let mut button =
            button.filter(|button| button.action == Action::Hold || !is_second_click(button));
        let mut intent = None;
        if let Some(finger) = pointer {
            let starts_play = |button: &mut Press| {
                button.is_backdrop
                    || (button.action, front.phase) == (Action::Resume, Some(Phase::Menu))
            };
            if let Some(held) = button.take_if(|button| button.action == Action::Hold) {
                held.argument
                    .parse()
                    .into_iter()
                    .for_each(|held| controls.touch(finger, Touch::Button(held)));
            } else if let Some(start) = button.take_if(starts_play) {
                // It acts at once, so that the same finger can go on to steer.
                intent = Some(self.click(start, at, front));
            } else if button.is_none() {
                steer(finger, at, controls, targets);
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

    /// Says whether it has scrolled a menu.
    pub fn moved(
        &mut self,
        pointer: Pointer,
        to: Vec2,
        controls: &mut Controls,
        targets: &mut Targets,
    ) -> bool {
        let slop = SLOP * targets.services.viewport.density;
        self.last_click
            .take_if(|click| pointer.is_none() && (click.at - to).norm() > slop);
        let Some(contact) = self
            .contacts
            .iter_mut()
            .find(|contact| contact.pointer == pointer)
        else {
            return false;
        };
        let from = std::mem::replace(&mut contact.at, to);
        let Some(finger) = pointer else { return false };
        let is_on_same_screen = contact.front == targets.front();
        contact.button.take_if(|_| !is_on_same_screen);
        if contact.button.is_none() && !controls.has_finger(finger) {
            steer(finger, from, controls, targets);
        }
        controls.drag(finger, to);
        let is_dragged = is_on_same_screen && (to - contact.start).norm() > slop;
        let has_scrolled = is_dragged
            && targets
                .menu()
                .is_some_and(|menu| menu.scroll(from.y - to.y));
        contact.button.take_if(|_| has_scrolled);
        has_scrolled
    }

    pub fn up(
        &mut self,
        pointer: Pointer,
        controls: &mut Controls,
        targets: &mut Targets,
    ) -> Option<Intent> {
        let Contact {
            start,
            at,
            front,
            button,
            ..
        } = self.cancel(pointer, controls)?;
        // The first touch makes buttons grow, and so may move this one from under the finger.
        let has_stayed =
            pointer.is_some() && (at - start).norm() < SLOP * targets.services.viewport.density;
        let is_on_it = front == targets.front() && (has_stayed || targets.button_at(at) == button);
        button
            .filter(|_| is_on_it)
            .map(|button| self.click(button, at, front))
    }

    pub fn forget(&mut self, pointer: Pointer, controls: &mut Controls) {
        self.cancel(pointer, controls);
    }

    fn cancel(&mut self, pointer: Pointer, controls: &mut Controls) -> Option<Contact> {
        pointer.inspect(|finger| controls.lift(*finger));
        self.contacts
            .extract_if(.., |contact| contact.pointer == pointer)
            .last()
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

fn steer(finger: u64, at: Vec2, controls: &mut Controls, targets: &mut Targets) {
    if targets.menu().is_none() {
        let radius = targets.overlay.stick_travel() * targets.services.viewport.scale();
        controls.touch(
            finger,
            Touch::Stick {
                base: at,
                finger: at,
                radius,
            },
        );
    }
}
