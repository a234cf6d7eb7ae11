//! What is held right now, on every device, and the command that it adds up to.

use super::{Bindings, Control, Key};
use crate::{
    prelude::*,
    sim::{Button, Command},
};

/// What one finger is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    /// The floating stick, in pixels. Its base follows a finger that pulls past `radius`.
    Stick {
        base: Vec2,
        finger: Vec2,
        radius: f32,
    },
    Button(Button),
}

#[derive(Default)]
pub struct Controls {
    held: Vec<(Key, Control)>,
    /// Pressed since the last tick, so that a tap shorter than a tick still counts.
    tapped: Vec<Control>,
    pub sticks: [Vec2; 2],
    fingers: Vec<(u64, Touch)>,
}

/// A radial dead zone, with the rest of the travel stretched to start from zero.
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
                && let Touch::Stick {
                    base,
                    finger,
                    radius,
                } = touch
            {
                *finger = to;
                *base = to + (*base - to).cap_magnitude(*radius);
            }
        }
    }

    pub fn lift(&mut self, finger: u64) {
        self.fingers.retain(|(id, _)| *id != finger);
    }

    pub fn has_finger(&self, finger: u64) -> bool {
        self.fingers.iter().any(|(id, _)| *id == finger)
    }

    /// The floating stick's base, finger and radius. The finger that came first has it, until it lifts.
    pub fn touch_stick(&self) -> Option<(Vec2, Vec2, f32)> {
        self.fingers.iter().find_map(|(_, touch)| match *touch {
            Touch::Stick {
                base,
                finger,
                radius,
            } => Some((base, finger, radius)),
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

        let mut walk = direction(&active, Control::Walk) + beyond(dead_zone, self.sticks[0]);
        if let Some((base, finger, radius)) = self.touch_stick() {
            let pull = (finger - base) / radius;
            walk += beyond(dead_zone / 2.0, Vec2::new(pull.x, -pull.y));
        }
        let aim = direction(&active, Control::Aim) + beyond(dead_zone, self.sticks[1]);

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
