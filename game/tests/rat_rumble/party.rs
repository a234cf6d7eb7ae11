//! Short ways to seat, move and read several players, for the tests of playing together and of versus.

use arcade::{Launch, Replay, Run, Setup, rules::*};
use game::rat_rumble::rules::{
    body::Body,
    player::{Player, PlayerState},
};

use super::{GAME, arena::Arena, spec};
use crate::support::{self, Rig};

pub fn seat(number: u8) -> Seat {
    number.try_into().unwrap()
}

/// These seats are taken, and touch nothing.
pub fn still(numbers: &[u8]) -> Commands {
    let seats = numbers.iter().map(|number| seat(*number));
    seats.map(|seat| (seat, Command::default())).collect()
}

/// The shipped data as it is tuned, and then `sets`.
pub fn setup(players: usize, versus: bool, seed: u64, sets: &[&str]) -> Setup {
    Setup {
        players,
        versus,
        ..support::setup(GAME, seed, 1, sets)
    }
}

/// The whole arcade, with bots in all four seats.
pub fn four_on_screen(versus: bool, sets: &[&str]) -> Rig {
    let launch = Launch {
        game: Some(GAME.into()),
        seed: Some(1),
        players: Some(4),
        versus,
        bot: Some(Skill::Regular),
        sets: sets.iter().map(ToString::to_string).collect(),
        ..Launch::default()
    };
    Rig::open(support::files(), Default::default(), launch)
}

/// Has bots play until `is_done` or the end, and fails unless the replay of that verifies.
#[track_caller]
pub fn play_and_verify(run: &mut Run, skill: Skill, is_done: impl Fn(&Run) -> bool) {
    let mut bots = Bots::everywhere(run, skill);
    let mut replay = Replay::of(run);
    while !is_done(run) && !run.is_over() {
        let commands = bots.commands(run);
        run.tick(commands);
        replay.record(commands, run);
    }
    let replay = Replay::decode(&replay.encode(run, false).unwrap()).unwrap();
    let (mut again, playback) = replay.open(support::library()).unwrap();
    playback.finish(&mut again).unwrap();
    assert_eq!(again.state().checksum, run.state().checksum);
}

impl Arena {
    /// The first wave or round as it starts, with the spec's values and then `sets`.
    pub fn seating(players: usize, versus: bool, sets: &[&str]) -> Self {
        let setup = setup(players, versus, 1, &spec::pinned(sets));
        let run = Run::new(support::library(), &setup).unwrap();
        Self { run }
    }

    pub fn rat(&mut self, number: u8) -> &mut PlayerState {
        let node = self.run.seats().node(seat(number));
        &mut self.graph().script_mut::<Player>(node).unwrap().state
    }

    /// Stands a seat's rat on the x axis, facing the middle.
    pub fn put(&mut self, number: u8, x: f32) {
        self.rat(number).body = Body::new(Vec2::x() * x, -Vec2::x() * x.signum());
    }

    pub fn play(&mut self, commands: Commands, ticks: u32) {
        for _ in 0..ticks {
            self.run.tick(commands);
        }
    }
}
