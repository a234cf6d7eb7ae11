//! Whole arcades that play one run in a room, on a made-up network.

mod away;
mod keeping;
mod matches;
mod playing;
mod rejoining;

use arcade::{
    Launch, Phase, Skill,
    internals::{
        app::room,
        input::{Input, Key},
        saves::{Record, RunKind},
        ui::Action,
    },
    rules::*,
};
use fyrox::keyboard::KeyCode::*;

use crate::support::{self, Friends, Memory, Rig, seat};

const HOST: usize = 0;
const GUEST: usize = 1;
/// The round trips of a home's network and of a poor line, in milliseconds.
const NEAR: u64 = 10;
const FAR: u64 = 150;

/// Two machines in a long match of the starter, which is practice.
fn starter(milliseconds: u64) -> Friends {
    Friends::playing("starter", 2, milliseconds, &["Rules.seconds=600"])
}

fn newcomer() -> Rig {
    Rig::launcher(&Memory::default())
}

/// The seats that are in the host's confirmed run.
fn seats_in_play(friends: &Friends) -> Vec<u8> {
    let run = friends[HOST].arcade.runs.confirmed().unwrap();
    run.seats().taken().iter().map(Seat::number).collect()
}

/// The seats that had any input in the host's last confirmed tick.
fn driven(friends: &Friends) -> Vec<u8> {
    let seats = friends[HOST].arcade.runs.confirmed().unwrap().seats();
    let is_driven = |seat: &Seat| seats.command(*seat) != Command::default();
    let driven = seats.taken().iter().filter(is_driven);
    driven.map(Seat::number).collect()
}

/// How far to the right a seat's player is on this machine's screen.
fn across(rig: &Rig, number: u8) -> f32 {
    let players = rig.state().players;
    let player = players.iter().find(|it| it.seat == seat(number));
    player.unwrap().actor.pos[0]
}

impl Rig {
    /// Presses and releases a key, with no frame of this machine's alone.
    fn strike(&mut self, key: Key) {
        self.arcade.input(Input::Down(key.clone()));
        self.arcade.input(Input::Up(key));
    }

    fn strike_key(&mut self, key: fyrox::keyboard::KeyCode) {
        self.strike(Key::keyboard(key));
    }

    fn leave_room(&mut self) {
        room::leave(&mut self.arcade.runs, &mut self.arcade.services);
        self.frames(1);
    }

    fn own_seats(&self) -> Vec<u8> {
        self.room().own_seats.iter().map(Seat::number).collect()
    }

    fn listed_runs(&self) -> Vec<Record> {
        self.history().runs().into_iter().cloned().collect()
    }
}
