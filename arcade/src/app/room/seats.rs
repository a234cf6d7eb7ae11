//! This machine's people, in the seats that the relay gives it.
//!
//! People come and go in the `Seating`, just as in a run of their own. A newcomer waits there in an empty
//! seat while the relay is asked for one, and is moved if it gives another.

use super::Membership;
use crate::{
    app::{
        Services,
        runs::RunManager,
        seats,
        session::{Session, Source},
    },
    sim::{Bots, Seat, SeatSet},
};

/// What the relay has been asked for, and may not have answered yet.
#[derive(Default)]
pub struct Requests {
    /// The seats of this machine's people, as they were last seen.
    people: SeatSet,
    given_up: SeatSet,
}

/// The seats at these places.
pub fn seat_set(places: &[u8]) -> SeatSet {
    let seats = places.iter().filter_map(|place| Seat::at((*place).into()));
    seats.collect()
}

fn without(seats: SeatSet, others: SeatSet) -> SeatSet {
    seats.iter().filter(|seat| !others.has(*seat)).collect()
}

/// Gives up this machine's seats to watch, or asks for one to play.
pub fn set_watching(is_watching: bool, runs: &mut RunManager, services: &mut Services) {
    let Some(membership) = &mut runs.room else {
        return;
    };
    let own = membership.peer.seats();
    if is_watching {
        membership.peer.client_mut().want_seats(0);
        membership.seats.given_up = own;
        if membership.is_on_screen {
            share(membership, false, services);
        }
    } else if own.is_empty() {
        membership.peer.client_mut().want_seats(1);
    }
}

/// Seats this machine's people for a match that is about to come on screen.
pub fn begin(membership: &mut Membership, services: &mut Services) {
    membership.seats = Requests::default();
    share(membership, false, services);
}

/// Tells the relay who has come or gone here, and then takes up the seats that it has given.
pub fn follow(membership: &mut Membership, session: &mut Session, services: &mut Services) -> bool {
    let people = services.seating.people();
    let known = membership.seats.people;
    let client = membership.peer.client_mut();
    for seat in without(known, people).iter() {
        client.free_seat(seat.index() as u8);
        membership.seats.given_up.insert(seat);
    }
    if people.len() != known.len() {
        client.want_seats(people.len() as u8);
    }
    share(membership, true, services);

    let own = services.seating.people();
    if let Some(bots) = &mut session.autopilot
        && bots.seats() != own
        && let Some((_, skill)) = bots.lineup().iter().next()
        && !own.is_empty()
    {
        *bots = Bots::of(&session.run, own.iter().map(|seat| (seat, skill)).collect());
    }
    seats::follow(session, services)
}

fn share(membership: &mut Membership, may_wait: bool, services: &mut Services) {
    let given = membership.peer.seats();
    let requests = &mut membership.seats;
    requests.given_up = without(given, without(given, requests.given_up));
    let roster = membership.peer.client().roster();
    let is_taken = |seat: &Seat| roster.owner_of(seat.index() as u8).is_some();
    let taken = Seat::all().filter(is_taken).collect();

    let own = without(given, requests.given_up);
    services.seating.share(own, without(taken, given), may_wait);
    services.feedback.own_seats = Some(own);
    requests.people = services.seating.people();
}

/// Tells the relay which of this machine's seats are away: all of them behind a menu or in a hidden window,
/// and otherwise those that lack a device.
pub fn tell_absence(has_page: bool, runs: &mut RunManager, services: &Services) {
    let Some(membership) = &mut runs.room else {
        return;
    };
    let session = runs.session.as_ref().filter(|_| membership.is_on_screen);
    let is_bots = session.is_some_and(|it| it.autopilot.is_some());
    let is_behind_menu = session.is_some_and(|it| it.is_paused || has_page);
    // A bot needs no window, but a hidden page gets no frames to play in.
    let rooms = &services.rooms;
    let is_unseen = rooms.is_hidden && (!is_bots || services.viewport.is_browser);

    let mut away = membership.peer.seats();
    if !is_behind_menu && !is_unseen {
        let lacks_device = |seat: &Seat| {
            let occupant = services.seating.of(*seat);
            session.is_some() && !is_bots && occupant.is_none_or(|it| it.lacks_device())
        };
        away = away.iter().filter(lacks_device).collect();
    }
    membership.peer.set_away(away);
}

/// The room is gone, and this machine's people have the run to themselves.
pub fn go_on_alone(session: &mut Session, services: &mut Services) {
    // Its next save comes after a tick of its own, in which the other machines' players have left.
    if let Source::Player(recorder) = &mut session.source {
        recorder.own_seats = SeatSet::default();
    }
    services.seating.stop_sharing(session.run.seats().first());
    seats::follow(session, services);
}
