//! Packs a run's commands tightly enough for a URL. Any change here needs a new URL version.
//!
//! Each command is guessed from those before it, and only how it differs from the guess is stored:
//! - most commands repeat the last one;
//! - keys point in one of nine directions;
//! - a stick goes on turning as it did, and at full tilt one axis follows from the other.
//!
//! The same functions write and read. Each is given the value to write, and returns the value that is stored.

use std::collections::BTreeMap;

use super::arithmetic::{Chance, Coder, Reader, Writer};
use crate::sim::Command;

const FULL_TILT: i32 = 127;
/// A stick that is tilted this far is taken to be at its rim.
const NEARLY_FULL_TILT: i32 = 125;
/// No guess is off by a number of more binary digits than this.
const MOST_DIGITS: u32 = 10;

pub fn pack(commands: &[Command]) -> Vec<u8> {
    let mut packer = Packer::new(Writer::new());
    for command in commands {
        packer.command(command.to_bytes());
    }
    packer.bits.coder.finish()
}

pub fn unpack(bytes: &[u8], count: usize) -> Vec<Command> {
    let mut packer = Packer::new(Reader::new(bytes));
    (0..count)
        .map(|_| Command::from_bytes(packer.command([0; 6])))
        .collect()
}

/// What a bit is about. Each topic learns its own chances, for each value that it holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    /// Whether a command is new, by how long the last has been repeated.
    IsNew(u32),
    /// Whether a stick has moved, by which stick it is and whether it moved the last time.
    HasMoved(usize, bool),
    /// Whether keys could have pointed this way, by whether they could the last time.
    IsKeys(bool),
    /// The direction of the keys, by the last one.
    Keys(u8),
    /// How far the guess at an axis is off, by how unsteady the stick has been.
    Miss(u32),
    /// The same, for the axis that follows from the other at full tilt.
    MissAtRim,
    /// Whether the buttons or the choice have changed, by which it is and its last value.
    HasChanged(usize, u8),
    /// Their new value, by the same.
    Byte(usize, u8),
}

struct Bits<C> {
    coder: C,
    /// By topic, and by a bit's place among those of its topic.
    chances: BTreeMap<(Topic, u32), Chance>,
}

impl<C: Coder> Bits<C> {
    fn bit(&mut self, topic: Topic, place: u32, bit: bool) -> bool {
        let chance = self.chances.entry((topic, place)).or_default();
        self.coder.bit(chance, bit)
    }

    /// A number of this many binary digits, each of which is judged by those before it.
    fn digits(&mut self, topic: Topic, count: u32, value: u8) -> u8 {
        let mut so_far = 1;
        for digit in (0..count).rev() {
            let is_set = self.bit(topic, so_far, (value >> digit) & 1 == 1);
            so_far = (so_far << 1) | u32::from(is_set);
        }
        (so_far - (1 << count)) as u8
    }

    /// A number that is most likely near 0: how many digits its size has, those digits, and its sign.
    fn near_zero(&mut self, topic: Topic, value: i32) -> i32 {
        let wanted_size = value.unsigned_abs();
        let mut length = 0;
        while length < MOST_DIGITS && self.bit(topic, length, wanted_size >> length > 0) {
            length += 1;
        }
        if length == 0 {
            return 0;
        }

        let mut size = 1;
        for digit in (0..length - 1).rev() {
            let place = MOST_DIGITS * length + digit;
            let is_set = self.bit(topic, place, (wanted_size >> digit) & 1 == 1);
            size = (size << 1) | i32::from(is_set);
        }
        if self.bit(topic, u32::MAX, value < 0) {
            -size
        } else {
            size
        }
    }
}

#[derive(Clone, Copy, Default)]
struct StickTrack {
    at: [i32; 2],
    /// Its last two moves, the later one first.
    moves: [[i32; 2]; 2],
    has_moved: bool,
    /// A running average of how far the guesses were off, times four.
    unsteadiness: u32,
}

impl StickTrack {
    fn code<C: Coder>(&mut self, bits: &mut Bits<C>, index: usize, wanted: [i32; 2]) -> [i32; 2] {
        self.has_moved = bits.bit(Topic::HasMoved(index, self.has_moved), 0, wanted != self.at);
        if !self.has_moved {
            return self.at;
        }

        let last_keys = keys_for(self.at);
        let keys = keys_for(wanted);
        if bits.bit(Topic::IsKeys(last_keys.is_some()), 0, keys.is_some()) {
            let topic = Topic::Keys(last_keys.unwrap_or(u8::MAX));
            let keys = i32::from(bits.digits(topic, 4, keys.unwrap_or(0)));
            self.at = [keys % 3, keys / 3 % 3].map(|key| (key - 1) * FULL_TILT);
            self.moves = Default::default();
        } else {
            let to = self.code_tilt(bits, wanted);
            self.moves = [[to[0] - self.at[0], to[1] - self.at[1]], self.moves[0]];
            self.at = to;
        }
        self.at
    }

    /// The axis that is less tilted goes first, as the other then follows from it most exactly.
    fn code_tilt<C: Coder>(&mut self, bits: &mut Bits<C>, wanted: [i32; 2]) -> [i32; 2] {
        let first = usize::from(self.at[0].abs() > self.at[1].abs());
        let second = 1 - first;
        let mut to = [0; 2];
        to[first] = self.code_axis(bits, first, wanted[first]);

        let is_at_rim = self.at[0].pow(2) + self.at[1].pow(2) >= NEARLY_FULL_TILT.pow(2);
        if !is_at_rim {
            to[second] = self.code_axis(bits, second, wanted[second]);
            return to;
        }

        // The square root is rounded to the nearest whole number, with no floating point.
        let square = (FULL_TILT.pow(2) - to[first].pow(2)).max(0);
        let guess = ((4 * square).isqrt() + 1) / 2;
        let side = self.at[second].signum();
        let miss = bits.near_zero(Topic::MissAtRim, side * wanted[second] - guess);
        to[second] = within_a_byte(side * (guess + miss));
        to
    }

    fn code_axis<C: Coder>(&mut self, bits: &mut Bits<C>, axis: usize, wanted: i32) -> i32 {
        let trend = self.moves[0][axis] + self.moves[1][axis];
        let guess = within_a_byte(self.at[axis] + trend / 2);
        // A miss is counted along the trend, so that moves both ways teach the same chances.
        let way = if trend < 0 { -1 } else { 1 };
        let topic = Topic::Miss((self.unsteadiness / 2 + 1).ilog2());
        let miss = bits.near_zero(topic, way * (wanted - guess));
        self.unsteadiness = self.unsteadiness * 3 / 4 + miss.unsigned_abs().min(16);
        within_a_byte(guess + way * miss)
    }
}

/// The number, from 0 to 8, of a direction that keys can give.
fn keys_for(stick: [i32; 2]) -> Option<u8> {
    if stick.iter().any(|axis| axis % FULL_TILT != 0) {
        return None;
    }
    let [x, y] = stick.map(|axis| axis / FULL_TILT + 1);
    Some((x + 3 * y) as u8)
}

fn within_a_byte(value: i32) -> i32 {
    value.clamp(i8::MIN.into(), i8::MAX.into())
}

struct Packer<C> {
    bits: Bits<C>,
    last: [u8; 6],
    /// How many times the last command has been repeated.
    repeats: u32,
    sticks: [StickTrack; 2],
}

impl<C: Coder> Packer<C> {
    fn new(coder: C) -> Self {
        Self {
            bits: Bits {
                coder,
                chances: BTreeMap::new(),
            },
            last: [0; 6],
            repeats: 0,
            sticks: Default::default(),
        }
    }

    /// A command's bytes are two for each stick, then the buttons and the choice.
    fn command(&mut self, wanted: [u8; 6]) -> [u8; 6] {
        let topic = Topic::IsNew((self.repeats + 1).ilog2());
        if !self.bits.bit(topic, 0, wanted != self.last) {
            self.repeats += 1;
            return self.last;
        }
        self.repeats = 0;

        for (index, stick) in self.sticks.iter_mut().enumerate() {
            let tilt = [wanted[2 * index], wanted[2 * index + 1]].map(|it| it.cast_signed().into());
            let [x, y] = stick.code(&mut self.bits, index, tilt);
            self.last[2 * index] = x as u8;
            self.last[2 * index + 1] = y as u8;
        }
        for index in [4, 5] {
            let last = self.last[index];
            if self
                .bits
                .bit(Topic::HasChanged(index, last), 0, wanted[index] != last)
            {
                self.last[index] = self.bits.digits(Topic::Byte(index, last), 8, wanted[index]);
            }
        }
        self.last
    }
}
