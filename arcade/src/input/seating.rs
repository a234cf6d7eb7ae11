//! Who sits in each seat, and so which device drives it.
//!
//! The rules know only which seats are taken. They learn of each change here from the next tick's commands.
//! While one person plays, with bots or without, every device is theirs. From the second on, each has one
//! device, and a device that has no seat drives nothing. In a room, all of that is about this machine's people.

use super::{Half, KeySet, PadId, usage::Usage};
use crate::sim::{Lineup, Seat, SeatSet, Skill};

/// The skill of a bot that nobody has chosen one for.
pub const USUAL_BOT: Skill = Skill::Regular;

/// What one person plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    Keyboard,
    Half(Half),
    Pad(PadId),
    Touch,
}

impl Controller {
    /// The mouse goes with the hand on WASD.
    pub const MOUSE: Self = Self::Half(Half::Left);

    /// The whole keyboard, in place of a half.
    pub fn whole(self) -> Self {
        match self {
            Self::Half(_) => Self::Keyboard,
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// The only person, whom every device drives.
    Alone,
    /// One of several people.
    Person(Controller),
    /// One of several people, who has not pressed anything yet.
    Awaited,
    /// One of several people, whose pad has gone.
    Unplugged,
    Bot(Skill),
    /// Someone who plays on another machine.
    Elsewhere,
}

impl Occupant {
    pub fn is_bot(self) -> bool {
        matches!(self, Self::Bot(_))
    }

    /// Whether it is a person at this machine.
    fn is_person(self) -> bool {
        !matches!(self, Self::Bot(_) | Self::Elsewhere)
    }

    /// Whether a press can claim the seat.
    pub fn lacks_device(self) -> bool {
        matches!(self, Self::Awaited | Self::Unplugged)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Seating {
    occupants: [Option<Occupant>; Seat::COUNT],
    /// How many seats the level has.
    room: usize,
    is_versus: bool,
    /// Whether other machines share the seats. No bot has one then.
    is_shared: bool,
    pub usage: Usage,
    /// Whether anyone has come, gone or changed their device, until the arcade has followed.
    pub has_changed: bool,
}

/// Asking who sits where.
impl Seating {
    pub fn of(&self, seat: Seat) -> Option<Occupant> {
        self.occupants[seat.index()]
    }

    fn seats_with(&self, test: impl Fn(Occupant) -> bool) -> SeatSet {
        let passes = |seat: &Seat| self.of(*seat).is_some_and(&test);
        Seat::all().filter(passes).collect()
    }

    fn find(&self, occupant: Occupant) -> Option<Seat> {
        self.seats_with(|it| it == occupant).iter().next()
    }

    pub fn taken(&self) -> SeatSet {
        self.seats_with(|_| true)
    }

    /// The seats of this machine's people, whether or not they have a device just now.
    pub fn people(&self) -> SeatSet {
        self.seats_with(Occupant::is_person)
    }

    pub fn bots(&self) -> Lineup {
        let bot_in = |seat| match self.of(seat)? {
            Occupant::Bot(skill) => Some((seat, skill)),
            _ => None,
        };
        Seat::all().filter_map(bot_in).collect()
    }

    /// The seats that the level has.
    pub fn all(&self) -> SeatSet {
        SeatSet::first_of(self.room)
    }

    /// The seat that the next press claims.
    pub fn unclaimed(&self) -> Option<Seat> {
        self.seats_with(Occupant::lacks_device).iter().next()
    }

    /// The seat that a device drives.
    pub fn seat_of(&self, controller: Controller) -> Option<Seat> {
        self.find(Occupant::Alone)
            .or(self.find(Occupant::Person(controller)))
            .or(self.find(Occupant::Person(controller.whole())))
    }

    /// The bindings that a seat is played with.
    pub fn key_set(&self, seat: Seat) -> KeySet {
        match self.of(seat) {
            Some(Occupant::Alone) => KeySet::default(),
            Some(Occupant::Person(Controller::Half(half))) => KeySet::Half(half),
            // The first person at a machine has the first bindings, whichever seat the room gave them.
            Some(occupant) if self.is_shared && occupant.is_person() => {
                let earlier = self.people().iter().filter(|other| *other < seat);
                KeySet::Seat(Seat::at(earlier.count()).unwrap_or(seat))
            }
            _ => KeySet::Seat(seat),
        }
    }

    /// Whether one of several people plays with this device.
    pub fn has(&self, controller: Controller) -> bool {
        self.find(Occupant::Person(controller)).is_some()
    }

    pub fn has_room(&self) -> bool {
        self.seat_for_newcomer().is_some()
    }

    pub fn can_join(&self, newcomer: Controller) -> bool {
        self.clone().join(newcomer).is_some()
    }

    /// Some person must stay, and in versus a bot stays for as long as it is the only rival.
    pub fn can_leave(&self, seat: Seat) -> bool {
        match self.of(seat) {
            None | Some(Occupant::Alone | Occupant::Elsewhere) => false,
            Some(_) => self.only_rival() != Some(seat),
        }
    }

    /// Whether a seat is empty, or has a bot or nobody to drive it.
    pub fn can_take_bot(&self, seat: Seat) -> bool {
        let is_driven = matches!(self.of(seat), Some(Occupant::Alone | Occupant::Person(_)));
        self.all().has(seat) && !is_driven && !self.is_shared
    }

    /// The bot that someone alone is fighting.
    fn only_rival(&self) -> Option<Seat> {
        let bot = self.seats_with(Occupant::is_bot).iter().next();
        bot.filter(|_| self.is_versus && self.taken().len() == 2)
    }

    fn first_empty(&self) -> Option<Seat> {
        self.all().iter().find(|seat| self.of(*seat).is_none())
    }

    fn seat_for_newcomer(&self) -> Option<Seat> {
        let last_bot = self.seats_with(Occupant::is_bot).iter().last();
        self.unclaimed()
            .or(self.only_rival())
            .or(self.first_empty())
            .or(last_bot)
    }
}

/// From one run to the next.
impl Seating {
    /// Sends everyone away, so that the next run is seated afresh.
    pub fn clear(&mut self) {
        self.occupants = Default::default();
        self.is_shared = false;
        self.usage.forget_play();
    }

    /// Moves everyone up, in the same order, since a new run starts with its first seats taken.
    pub fn close_up(&mut self) {
        self.occupants.sort_by_key(Option::is_none);
    }

    /// Seats a person, or else its bot, in each of these seats.
    pub fn fill(&mut self, seats: SeatSet, bots: Lineup) {
        for seat in seats.iter() {
            let occupant = bots.of(seat).map_or(Occupant::Awaited, Occupant::Bot);
            self.occupants[seat.index()] = Some(occupant);
        }
        if let Some(first) = seats.iter().next()
            && self.people().is_empty()
        {
            self.occupants[first.index()] = Some(Occupant::Awaited);
        }
    }

    /// Sends away a bot that was there only to be fought.
    pub fn end_versus(&mut self) {
        let rival = self.only_rival();
        self.is_versus = false;
        if let Some(seat) = rival {
            self.seat(seat, None);
        }
    }

    /// Takes up a run that has come on screen, whose level has `room` for so many.
    pub fn begin(&mut self, room: usize, is_versus: bool) {
        self.room = room;
        self.is_versus = is_versus;
        self.settle();
    }
}

/// In a room, where the relay gives out the seats.
impl Seating {
    /// Moves this machine's people into its `own` seats, and gives the `others` to other machines. Someone
    /// who has no seat yet waits in an empty one, if there is one and they `may_wait`.
    pub fn share(&mut self, own: SeatSet, others: SeatSet, may_wait: bool) {
        let before = std::mem::take(&mut self.occupants);
        let mut unseated = Vec::new();
        for seat in Seat::all() {
            let person = before[seat.index()].filter(|it| it.is_person());
            if own.has(seat) {
                self.occupants[seat.index()] = person;
                continue;
            }
            unseated.extend(person);
            if others.has(seat) {
                self.occupants[seat.index()] = Some(Occupant::Elsewhere);
            }
        }

        let mut unseated = unseated.into_iter();
        for seat in own.iter() {
            if self.of(seat).is_none() {
                let next = unseated.next().unwrap_or(Occupant::Awaited);
                self.occupants[seat.index()] = Some(next);
            }
        }
        while may_wait
            && let Some(seat) = self.first_empty()
            && let Some(person) = unseated.next()
        {
            self.occupants[seat.index()] = Some(person);
        }
        // Someone who was alone has no device of their own, until they press one.
        if let Some(seat) = self.find(Occupant::Alone)
            && self.people().len() > 1
        {
            self.occupants[seat.index()] = Some(Occupant::Awaited);
        }

        if self.occupants != before || !self.is_shared {
            self.is_shared = true;
            self.settle();
        }
    }

    /// Leaves this machine's people on their own. Someone who only watched gets the `spare` seat.
    pub fn stop_sharing(&mut self, spare: Seat) {
        self.is_shared = false;
        for occupant in &mut self.occupants {
            occupant.take_if(|it| *it == Occupant::Elsewhere);
        }
        if self.people().is_empty() {
            self.occupants[spare.index()] = Some(Occupant::Awaited);
        }
        self.settle();
    }
}

/// Coming and going.
impl Seating {
    /// Seats a pad, touch or the keyboard, which is halved if someone has it already. Gives the new seat.
    pub fn join(&mut self, newcomer: Controller) -> Option<Seat> {
        let seat = self.seat_for_newcomer()?;
        let mut next = self.clone();
        if let Some(first) = self.find(Occupant::Alone) {
            let own = self.usage.owner(newcomer);
            next.occupants[first.index()] = Some(Occupant::Person(own));
        }

        let controller = match newcomer {
            Controller::Keyboard => next.make_room_at_keyboard()?,
            _ if next.has(newcomer) => return None,
            _ => newcomer,
        };
        *self = next;
        self.seat(seat, Some(Occupant::Person(controller)));
        Some(seat)
    }

    /// Gives the part of the keyboard that a newcomer can have.
    fn make_room_at_keyboard(&mut self) -> Option<Controller> {
        let left = Controller::Half(Half::Left);
        let right = Controller::Half(Half::Right);
        if let Some(seat) = self.find(Occupant::Person(Controller::Keyboard)) {
            self.occupants[seat.index()] = Some(Occupant::Person(left));
        }
        match (self.has(left), self.has(right)) {
            (false, false) => Some(Controller::Keyboard),
            (true, false) => Some(right),
            (false, true) => Some(left),
            (true, true) => None,
        }
    }

    /// Gives a seat that lacks a device to one that has no seat and has just been pressed. Only a pad takes
    /// the place of a pad in this way, since anyone may use the keyboard to work the pause card.
    pub fn claim(&mut self, controller: Controller) -> Option<Seat> {
        if self.seat_of(controller).is_some() {
            return None;
        }
        let awaited = self.seats_with(|it| it == Occupant::Awaited);
        let first = awaited.iter().next();
        let seat = match controller {
            Controller::Pad(_) => self.unclaimed(),
            // WASD comes before the arrows, whichever is pressed first.
            Controller::Half(Half::Right) if !self.has(Controller::Half(Half::Left)) => {
                awaited.iter().nth(1).or(first)
            }
            _ => first,
        }?;
        self.seat(seat, Some(Occupant::Person(controller)));
        Some(seat)
    }

    /// Its seat stays taken, and waits for a press. The pad may come back with another id.
    pub fn unplug(&mut self, pad: PadId) {
        let controller = Controller::Pad(pad);
        self.usage.forget(controller);
        if let Some(seat) = self.find(Occupant::Person(controller)) {
            self.seat(seat, Some(Occupant::Unplugged));
        }
    }

    pub fn leave(&mut self, seat: Seat) {
        if self.can_leave(seat) {
            self.seat(seat, None);
        }
    }

    pub fn add_bot(&mut self, seat: Seat, skill: Skill) {
        if self.can_take_bot(seat) {
            self.seat(seat, Some(Occupant::Bot(skill)));
        }
    }

    fn seat(&mut self, seat: Seat, occupant: Option<Occupant>) {
        self.occupants[seat.index()] = occupant;
        self.settle();
    }

    /// Makes the changes that follow from any other.
    fn settle(&mut self) {
        self.has_changed = true;
        let people = self.people();
        if let Some(last) = people.iter().next()
            && people.len() == 1
        {
            if let Some(Occupant::Person(controller)) = self.of(last) {
                self.usage.forget_play();
                self.usage.note_play(controller);
            }
            self.occupants[last.index()] = Some(Occupant::Alone);
        }

        // The left half's keys are among those of the whole keyboard, so its player loses none by this.
        let is_halved = self.has(Controller::Half(Half::Right));
        if let Some(seat) = self.find(Occupant::Person(Controller::Half(Half::Left)))
            && !is_halved
            && self.find(Occupant::Awaited).is_none()
        {
            self.occupants[seat.index()] = Some(Occupant::Person(Controller::Keyboard));
        }

        if let Some(seat) = self.first_empty()
            && self.is_versus
            && !self.is_shared
            && self.taken().len() == 1
        {
            self.occupants[seat.index()] = Some(Occupant::Bot(USUAL_BOT));
        }
    }
}
