//! What is held right now, on every device, and the commands that it adds up to.
//!
//! A seat's keys, sticks and fingers all count at once: their directions are added, and a button is held if
//! any of them holds it. A press is remembered until the next tick, however soon it is let go. Whose a key
//! is gets decided anew in each tick, so one that is held while the seats change never drives the wrong one.

use std::collections::BTreeMap;

use super::{Control, Controller, Device, Key, Keymaps, PadId, Seating};
use crate::{
    prelude::*,
    sim::{Button, Command, Commands, Seat},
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
    held: Vec<Key>,
    /// Pressed since the last tick, so that a tap shorter than a tick still counts.
    tapped: Vec<Key>,
    /// The same, for the buttons on a touch screen.
    tapped_buttons: Vec<Button>,
    sticks: BTreeMap<PadId, [Vec2; 2]>,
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
    pub fn press(&mut self, key: &Key) {
        self.release(key);
        self.held.push(key.clone());
        self.tapped.push(key.clone());
    }

    pub fn release(&mut self, key: &Key) {
        self.held.retain(|held| held != key);
    }

    pub fn touch(&mut self, finger: u64, touch: Touch) {
        if let Touch::Button(button) = touch {
            self.tapped_buttons.push(button);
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
        self.tapped_buttons.clear();
    }

    /// A pad's left and right stick.
    pub fn sticks(&self, pad: PadId) -> [Vec2; 2] {
        self.sticks.get(&pad).copied().unwrap_or_default()
    }

    pub fn tilt(&mut self, pad: PadId, sticks: [Vec2; 2]) {
        self.sticks.insert(pad, sticks);
    }

    /// Lets go of all that one pad holds.
    pub fn unplug(&mut self, pad: PadId) {
        self.sticks.remove(&pad);
        self.held
            .retain(|key| key.device != Device::Pad || key.pad != pad);
    }

    /// The next tick's command for each person. The `seating` is told which devices are being played with.
    pub fn take_commands(
        &mut self,
        seating: &mut Seating,
        keymaps: &Keymaps,
        dead_zone: f32,
    ) -> Commands {
        let mut commands = Commands::default();
        for seat in seating.people().iter() {
            let mut hands = Hands::default();
            self.add_keys(&mut hands, seat, seating, keymaps);
            self.add_sticks(&mut hands, seat, seating, dead_zone);
            if seating.seat_of(Controller::Touch) == Some(seat) {
                self.add_fingers(&mut hands, dead_zone);
            }

            hands.in_use.dedup();
            for controller in &hands.in_use {
                seating.usage.note_play(*controller);
            }
            commands = commands.with(seat, hands.command());
        }
        self.forget_taps();
        commands
    }

    fn add_keys(&self, hands: &mut Hands, seat: Seat, seating: &Seating, keymaps: &Keymaps) {
        let bindings = keymaps.of(seating.key_set(seat));
        for key in self.held.iter().chain(&self.tapped) {
            let controller = keymaps.controller_of(key);
            if seating.seat_of(controller) != Some(seat) {
                continue;
            }
            let controls = bindings.controls(key);
            if controls.iter().any(|control| control.is_held()) {
                hands.in_use.push(controller.whole());
            }
            hands.active.extend(controls);
        }
    }

    /// Each stick is that of the seat's pad which tilts it furthest, so an idle second pad does no harm.
    fn add_sticks(&self, hands: &mut Hands, seat: Seat, seating: &Seating, dead_zone: f32) {
        for (pad, sticks) in &self.sticks {
            let controller = Controller::Pad(*pad);
            let [walk, aim] = sticks.map(|stick| beyond(dead_zone, stick));
            let is_tilted = walk != Vec2::zeros() || aim != Vec2::zeros();
            if !is_tilted || seating.seat_of(controller) != Some(seat) {
                continue;
            }
            hands.in_use.push(controller);
            if walk.norm() > hands.walk.norm() {
                hands.walk = walk;
            }
            if aim.norm() > hands.aim.norm() {
                hands.aim = aim;
            }
        }
    }

    fn add_fingers(&self, hands: &mut Hands, dead_zone: f32) {
        if !self.fingers.is_empty() {
            hands.in_use.push(Controller::Touch);
        }
        for button in &self.tapped_buttons {
            hands.active.push(Control::Hold(*button));
        }
        for (_, touch) in &self.fingers {
            if let Touch::Button(button) = touch {
                hands.active.push(Control::Hold(*button));
            }
        }
        if let Some(stick) = self.touch_stick() {
            let pull = (stick.finger - stick.base) / stick.radius;
            hands.walk += beyond(dead_zone / 2.0, Vec2::new(pull.x, -pull.y));
        }
    }
}

/// All that one seat's devices are doing.
#[derive(Default)]
struct Hands {
    active: Vec<Control>,
    /// The tilt of sticks and fingers.
    walk: Vec2,
    aim: Vec2,
    in_use: Vec<Controller>,
}

impl Hands {
    fn command(&self) -> Command {
        let walk = direction(&self.active, Control::Walk) + self.walk;
        let aim = direction(&self.active, Control::Aim) + self.aim;

        let mut command = Command::default().walking(walk).aiming(aim);
        for control in &self.active {
            if let Control::Hold(button) = control {
                command = command.holding(*button, true);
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
