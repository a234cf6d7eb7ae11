//! A seat, a set of seats, and one tick's command for each.

use std::fmt;

use crate::{
    prelude::*,
    sim::{Command, logic::Who},
};

/// One player's place in a run. It stays theirs whoever else comes or goes.
///
/// Files, flags and the screen all count seats from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Seat {
    index: u8,
}

impl Seat {
    /// How many seats there are.
    pub const COUNT: usize = 4;
    /// The seat of someone who starts a run alone.
    pub const FIRST: Self = Self { index: 0 };

    /// Every seat, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(|index| Self { index })
    }

    /// The seat at this place in a list that has something for each.
    pub fn at(index: usize) -> Option<Self> {
        Self::all().nth(index)
    }

    /// Its place in such a list, counted from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// What players know it by, counted from 1.
    pub fn number(self) -> u8 {
        self.index + 1
    }

    /// Its player, as a level's logic knows them.
    #[inline]
    pub fn who(self) -> Who {
        Who::Player(self.index)
    }

    /// The seat of an actor, if that is a player.
    pub fn of(who: Who) -> Option<Self> {
        match who {
            Who::Player(index) => Self::at(index.into()),
            Who::Enemy(_) => None,
        }
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat.number()
    }
}

impl TryFrom<u8> for Seat {
    type Error = anyhow::Error;

    fn try_from(number: u8) -> Result<Self> {
        let seat = Self::all().find(|seat| seat.number() == number);
        seat.with_context(|| {
            format!(
                "there is no seat {number}; they go from 1 to {}",
                Self::COUNT
            )
        })
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number())
    }
}

/// Some of the seats. Files hold it as a list of their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<Seat>", from = "Vec<Seat>")]
pub struct SeatSet {
    /// A bit for each seat, the first's lowest.
    bits: u8,
}

impl SeatSet {
    /// The first seat and no other.
    pub const ALONE: Self = Self { bits: 1 };

    /// The first `count` seats.
    pub fn first_of(count: usize) -> Self {
        Seat::all().take(count).collect()
    }

    pub(crate) fn alone() -> Self {
        Self::ALONE
    }

    pub(crate) fn is_first_alone(&self) -> bool {
        *self == Self::ALONE
    }

    /// Whether it has this seat.
    #[inline]
    pub fn has(self, seat: Seat) -> bool {
        self.bits & (1 << seat.index) != 0
    }

    /// Puts a seat in.
    pub fn insert(&mut self, seat: Seat) {
        self.bits |= 1 << seat.index;
    }

    /// Takes a seat out.
    pub fn remove(&mut self, seat: Seat) {
        self.bits &= !(1 << seat.index);
    }

    /// How many seats it has.
    #[inline]
    pub fn len(self) -> usize {
        self.bits.count_ones() as usize
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// Its seats, in order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all().filter(move |seat| self.has(*seat))
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        let mut set = Self::default();
        for seat in seats {
            set.insert(seat);
        }
        set
    }
}

impl From<Vec<Seat>> for SeatSet {
    fn from(seats: Vec<Seat>) -> Self {
        seats.into_iter().collect()
    }
}

impl From<SeatSet> for Vec<Seat> {
    fn from(set: SeatSet) -> Self {
        set.iter().collect()
    }
}

/// One tick's input: a command for each seat that is taken.
///
/// It is also how players come and go. A seat joins in the first tick that has a command for it, and
/// leaves in the first that has none. A player who touches nothing still has a command, the default one.
///
/// ```
/// use arcade::rules::*;
///
/// let second = Seat::at(1).unwrap();
/// let alone = Commands::from(Command::default().walking(Vec2::x()));
/// let together = alone.with(second, Command::default());
///
/// assert_eq!(alone.seats().len(), 1);
/// assert_eq!(together.seats().len(), 2);
/// assert_eq!(together.of(Seat::FIRST).walk(), Vec2::x());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Commands {
    seats: SeatSet,
    by_seat: [Command; Seat::COUNT],
}

impl Commands {
    /// The same commands, with this one for this seat.
    pub fn with(mut self, seat: Seat, command: Command) -> Self {
        self.seats.insert(seat);
        self.by_seat[seat.index()] = command;
        self
    }

    /// The seats that it has commands for.
    #[inline]
    pub fn seats(self) -> SeatSet {
        self.seats
    }

    /// A seat's command. That of an empty seat is no input.
    #[inline]
    pub fn of(self, seat: Seat) -> Command {
        self.by_seat[seat.index()]
    }

    /// Each seat that it has a command for, with that command.
    pub fn iter(self) -> impl Iterator<Item = (Seat, Command)> {
        self.seats.iter().map(move |seat| (seat, self.of(seat)))
    }

    /// Whether any player touches anything.
    pub fn has_input(self) -> bool {
        self.by_seat != [Command::default(); Seat::COUNT]
    }
}

/// The input of someone who plays alone, in the first seat.
impl From<Command> for Commands {
    fn from(command: Command) -> Self {
        Self::default().with(Seat::FIRST, command)
    }
}

impl FromIterator<(Seat, Command)> for Commands {
    fn from_iter<I: IntoIterator<Item = (Seat, Command)>>(given: I) -> Self {
        let mut commands = Self::default();
        for (seat, command) in given {
            commands = commands.with(seat, command);
        }
        commands
    }
}
