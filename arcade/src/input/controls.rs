//! What is held right now, on every device, and the command that it adds up to.
//!
//! Keys, sticks and fingers all count at once: their directions are added, and a button is held if any
//! of them holds it. A press is remembered until the next tick, however soon it is let go.

use super::{Bindings, Control, Key};
use crate::{
    prelude::*,
    sim::{Button, Command},
};

/// The floating stick under a finger. All of it is in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TouchStick {
    /// Where the finger came down. It follows a finger that pulls further than `radius`.
    pub base: Vec2,
    pub finger: Vec2,
    /// How far the finger pulls for full speed.
    pub radius: f32,
}

/// What one finger is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    Stick(TouchStick),
    Button(Button),
}

#[derive(Default)]
pub struct Controls {
    held: Vec<(Key, Control)>,
    /// Pressed since the last tick, so that a tap shorter than a tick still counts.
    tapped: Vec<Control>,
    /// A pad's left and right stick.
    pub sticks: [Vec2; 2],
    /// Each finger that is down, by its number.
    fingers: Vec<(u64, Touch)>,
}

/// How far a stick is tilted beyond a round dead zone, from 0 at its edge to 1 at full tilt.
fn beyond(dead_zone: f32, stick: Vec2) -> Vec2 {
    let tilt = stick.norm();
    if tilt > dead_zone {
        stick / tilt * ((tilt - dead_zone) / (1.0 - dead_zone)).min(1.0)
    } else {
        Vec2::zeros()
    }
}

impl Controls {
    pub fn press(&mut self, key: &Key, bindings: &Bindings) {
        self.release(key);
        for control in bindings.controls(key) {
            self.held.push((key.clone(), control));
            self.tapped.push(control);
        }
    }

    pub fn release(&mut self, key: &Key) {
        self.held.retain(|(held, _)| held != key);
    }

    pub fn touch(&mut self, finger: u64, touch: Touch) {
        if let Touch::Button(button) = touch {
            self.tapped.push(Control::Hold(button));
        }
        self.lift(finger);
        self.fingers.push((finger, touch));
    }

    /// Moves a finger that steers.
    pub fn drag(&mut self, moved: u64, to: Vec2) {
        for (id, touch) in &mut self.fingers {
            if *id == moved
                && let Touch::Stick(stick) = touch
            {
                stick.finger = to;
                stick.base = to + (stick.base - to).cap_magnitude(stick.radius);
            }
        }
    }

    pub fn lift(&mut self, finger: u64) {
        self.fingers.retain(|(id, _)| *id != finger);
    }

    pub fn has_finger(&self, finger: u64) -> bool {
        self.fingers.iter().any(|(id, _)| *id == finger)
    }

    /// The floating stick. The finger that came first has it, until it lifts.
    pub fn touch_stick(&self) -> Option<TouchStick> {
        self.fingers.iter().find_map(|(_, touch)| match *touch {
            Touch::Stick(stick) => Some(stick),
            Touch::Button(_) => None,
        })
    }

    /// Presses made in a menu are not meant for the game.
    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    /// The command for the next tick.
    pub fn take_command(&mut self, dead_zone: f32) -> Command {
        let mut active = std::mem::take(&mut self.tapped);
        active.extend(self.held.iter().map(|(_, control)| *control));
        for (_, touch) in &self.fingers {
            if let Touch::Button(button) = touch {
                active.push(Control::Hold(*button));
            }
        }

        let [left_stick, right_stick] = self.sticks;
        let mut walk = direction(&active, Control::Walk) + beyond(dead_zone, left_stick);
        if let Some(stick) = self.touch_stick() {
            let pull = (stick.finger - stick.base) / stick.radius;
            walk += beyond(dead_zone / 2.0, Vec2::new(pull.x, -pull.y));
        }
        let aim = direction(&active, Control::Aim) + beyond(dead_zone, right_stick);

        let mut command = Command::default().walking(walk).aiming(aim);
        for control in active {
            if let Control::Hold(button) = control {
                command = command.holding(button, true);
            }
        }
        command
    }
}

/// The way that the active keys of one kind, for walking or for aiming, point together.
fn direction(active: &[Control], control: fn(i8, i8) -> Control) -> Vec2 {
    let level = |x, y| f32::from(active.contains(&control(x, y)));
    Vec2::new(level(1, 0) - level(-1, 0), level(0, 1) - level(0, -1))
}
