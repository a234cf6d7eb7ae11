//! Events: what a tick announces to the view, which turns them into sounds, popups and shakes.
//!
//! A game's rules keep a list of the last tick's events, and hand it over in
//! [`Rules::announce`](super::Rules::announce). That list is in no snapshot. The run stamps each event with its
//! tick and its seat, and holds it until the view takes it.
//!
//! Over a network, ticks are played on a guess and then played again. The `Ledger` sees to it that the view
//! gets each event just once. An event of a wrong guess cannot be taken back, so a view uses events only
//! for what passes by itself. Whatever lasts must follow from the state.

mod ledger;

use std::{any::Any, fmt::Debug};

pub(super) use self::ledger::{Ledger, Source};
use super::Seat;
use crate::prelude::*;

/// The enum of all that can happen in a game.
///
/// Two events are the same one, in a tick that is played again, if they are the same variant, have the same
/// seat and subject, and are near each other in time and place. Every method can be left out.
///
/// ```
/// use arcade::rules::*;
///
/// #[derive(Clone, Copy, Debug)]
/// enum Event {
///     Jumped(Seat),
///     TimeUp,
/// }
///
/// impl GameEvent for Event {
///     fn seat(&self) -> Option<Seat> {
///         match *self {
///             Self::Jumped(seat) => Some(seat),
///             Self::TimeUp => None,
///         }
///     }
/// }
/// ```
pub trait GameEvent: Any + Copy + Debug + Send + Sync {
    /// The player whom it is about, if there is one.
    fn seat(&self) -> Option<Seat> {
        None
    }

    /// A number for whatever else it is about, such as an enemy or a weapon.
    fn subject(&self) -> u32 {
        0
    }

    /// Where it has happened, if that tells it from others of its kind.
    fn place(&self) -> Option<Vec2> {
        None
    }

    /// Whether it is too weighty to be shown on a guess. It then comes a moment late, and only if it is true.
    fn waits_to_be_confirmed(&self) -> bool {
        false
    }
}

trait AnyEvent: Any + Debug + Send + Sync {}

impl<E: GameEvent> AnyEvent for E {}

/// An event, as the view gets it.
#[derive(Debug)]
pub struct Announced {
    /// The tick in which it happened.
    pub tick: u64,
    /// The player whom it is about, if there is one.
    pub seat: Option<Seat>,
    event: Box<dyn AnyEvent>,
}

impl Announced {
    /// The event itself, if it is of this type.
    pub fn event<E: GameEvent>(&self) -> Option<E> {
        let event: &dyn Any = &*self.event;
        event.downcast_ref().copied()
    }
}

/// Takes one tick's events from a game's rules.
pub struct Announcer<'a> {
    ledger: &'a mut Ledger,
    tick: u64,
    source: Source,
}

impl Announcer<'_> {
    /// Announces each of these, in order.
    pub fn announce<E: GameEvent>(&mut self, events: &[E]) {
        for event in events {
            if self.ledger.is_news(event, self.tick, self.source) {
                self.ledger.queue(Announced {
                    tick: self.tick,
                    seat: event.seat(),
                    event: Box::new(*event),
                });
            }
        }
    }
}
