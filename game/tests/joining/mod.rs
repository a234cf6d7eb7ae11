//! Several people at one screen: who joins how, which device drives which seat, and what the screen says.

mod cards;
mod devices;
mod page;
mod runs;
mod wrong_device;

use arcade::{
    Launch,
    internals::{
        input::{Input, Key, Occupant, PadId},
        ui::Action,
    },
    rules::*,
};
use fyrox::keyboard::KeyCode::{self, *};

use crate::support::{self, Memory, Rig};

fn seat(number: u8) -> Seat {
    number.try_into().unwrap()
}

/// The starter with one player, who has played a little on the keyboard.
fn starter() -> Rig {
    let mut rig = Rig::playing("starter", 1, &["Rules.seconds=600"]);
    rig.play(2);
    rig
}

/// The keyboard in the first seat, and so many pads after it. Pad 1 has seat 2, and so on.
fn with_pads(mut rig: Rig, count: usize) -> Rig {
    for pad in 1..=count {
        rig.press_on(pad, "RB");
    }
    rig
}

fn launched(game: &str, change: impl FnOnce(&mut Launch)) -> Rig {
    let mut launch = Launch {
        game: Some(game.into()),
        ..Launch::default()
    };
    change(&mut launch);
    Rig::open(support::files(), Memory::default(), launch)
}

impl Rig {
    fn press_on(&mut self, pad: PadId, button: &str) {
        let key = Key::pad(button).on(pad);
        self.send([Input::Down(key.clone()), Input::Up(key)]);
    }

    fn tilt_on(&mut self, pad: PadId, stick: Vec2) {
        self.send([Input::Sticks(pad, [stick, Vec2::zeros()])]);
    }

    fn occupant(&self, number: u8) -> Option<Occupant> {
        self.arcade.services.seating.of(seat(number))
    }

    /// The seats that the state lists.
    fn seat_numbers(&self) -> Vec<u8> {
        let players = self.state().players;
        players.iter().map(|it| it.seat.number()).collect()
    }

    /// The seats of people that had any input in the last tick.
    fn driven(&self) -> Vec<u8> {
        let seats = self.run().seats();
        let people = self.arcade.services.seating.people().iter();
        let driven = people.filter(|seat| seats.command(*seat) != Command::default());
        driven.map(Seat::number).collect()
    }

    fn driven_by_key(&mut self, key: KeyCode) -> Vec<u8> {
        self.tap(key);
        self.driven()
    }

    fn driven_by_pad(&mut self, pad: PadId) -> Vec<u8> {
        self.tilt_on(pad, Vec2::x());
        let driven = self.driven();
        self.tilt_on(pad, Vec2::zeros());
        driven
    }

    fn open_players_page(&mut self) {
        self.tap(Escape);
        self.click(Action::Open, "seats", 0);
    }

    /// Presses a button of the Players page, and goes back to the run.
    fn on_players_page(&mut self, action: Action, row: usize) {
        self.open_players_page();
        self.click(action, "", row);
        self.tap(Escape);
        self.tap(Escape);
    }
}
