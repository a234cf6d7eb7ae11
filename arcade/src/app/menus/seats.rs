//! The Players page, which the pause card leads to: who sits where, bots, leaving, and versus.
//!
//! It has a row for each seat. A change is made at once in the `Seating`, and reaches the run with its next tick.

use super::lobby::room::owner_of;
use crate::{
    app::{Services, seats::texts::name_join_buttons, session::Session},
    input::{Controller, Occupant, Seating, USUAL_BOT},
    kit::prelude::*,
};

/// Any text can name the key that joins as {join}, and the pad's button as {pad_join}.
#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "3a7c91d5-e4b8-4062-9d1f-c85b20e6f7a4")]
#[visit(optional)]
pub struct SeatsLinks {
    layout: Layout,
    /// Repeated for each seat, with the number of that {seat#} and {who#} is in it.
    #[reflect(tag = "required")]
    seat: Widgets,
    /// In a seat: takes its colour.
    color: Widgets,
    /// In a seat: shown for someone at the keyboard, with their {keys#}.
    keys: Widgets,
    /// In a seat: shown if it can take a bot. Give it the action SeatBot.
    add_bot: Widgets,
    /// In a seat: shown if it has a bot, whose skill SeatBot then changes.
    change_bot: Widgets,
    /// In a seat: shown if its player has keys or buttons. Give it the action SeatControls.
    controls: Widgets,
    /// In a seat: shown if its player can leave. Give it the action LeaveSeat.
    leave: Widgets,
    /// Shown while someone could join by a key or by a pad.
    has_room: Widgets,
    /// Shown in its place once two share the keyboard.
    pad_room: Widgets,
    /// Shown while a finger is in use and has no seat. Give it the action JoinByTouch.
    join_by_touch: Widgets,
    /// Shown while the players could fight each other. Give it the action Versus.
    to_versus: Widgets,
    /// Shown while they do, and Versus leads back.
    from_versus: Widgets,
    /// Shown while the player is in no room. Give it the action Open, with the argument `online`.
    pub to_online: Widgets,
    /// Shown while they are in one, to which the same button leads.
    to_room: Widgets,
}

/// Puts a bot in a seat, or gives the one that is there the next skill.
pub fn seat_bot(seat: Seat, seating: &mut Seating) {
    let skill = match seating.bots().of(seat) {
        Some(Skill::Regular) => Skill::Expert,
        Some(Skill::Expert) => Skill::Novice,
        _ => USUAL_BOT,
    };
    seating.add_bot(seat, skill);
}

/// `session` is the run that people are playing. With none, the page has no seats.
pub fn fill(screen: &mut Screen, session: Option<&Session>, services: &Services) {
    let links = screen.links::<SeatsLinks>();
    let seating = &services.seating;
    let is_open = session.is_some();
    let is_versus = session.is_some_and(|it| it.run.setup.versus);
    let has_versus = session.is_some_and(|it| it.run.rules().has_versus());
    let is_finger_free = services.viewport.is_touch && seating.can_join(Controller::Touch);
    let has_room = is_open && seating.has_room();
    let has_free_keys = seating.can_join(Controller::Keyboard);
    let is_in_room = services.rooms.room.is_some();

    screen.show(&links.has_room, has_room && has_free_keys);
    screen.show(&links.pad_room, has_room && !has_free_keys);
    screen.show(&links.to_online, !is_in_room);
    screen.show(&links.to_room, is_in_room);
    screen.show(&links.join_by_touch, is_open && is_finger_free);
    screen.show(&links.to_versus, has_versus && !is_versus);
    screen.show(&links.from_versus, is_versus);
    screen.rows(&links.seat, if is_open { seating.all().len() } else { 0 });

    if let Some(session) = session {
        name_join_buttons(screen, &session.keymaps, &services.launcher.names);
        for seat in seating.all().iter() {
            fill_seat(screen, &links, seat, session, services);
        }
    }
}

fn fill_seat(
    screen: &mut Screen,
    links: &SeatsLinks,
    seat: Seat,
    session: &Session,
    services: &Services,
) {
    let seating = &services.seating;
    let launcher = &services.launcher;
    let row = seat.index();
    let occupant = seating.of(seat);
    let set = seating.key_set(seat);
    let keys = launcher
        .seats
        .keys(occupant, set, &session.keymaps, &launcher.names);

    screen.set_in_row("seat", row, seat);
    let room = services.rooms.room.as_ref();
    let who = match room.and_then(|room| owner_of(seat, room)) {
        Some(member) if occupant == Some(Occupant::Elsewhere) => launcher.lobby.name(member),
        _ => launcher.seats.occupant(occupant),
    };
    screen.set_foreign(&format!("who#{row}"), who);
    screen.paint((&links.color, row), launcher.players.of(seat).color);
    screen.show((&links.keys, row), keys.is_some());
    screen.set_in_row("keys", row, keys.unwrap_or_default());

    let has_bot = seating.bots().of(seat).is_some();
    let has_controls = match occupant {
        Some(Occupant::Person(controller)) => controller != Controller::Touch,
        other => other == Some(Occupant::Alone),
    };
    screen.show(
        (&links.add_bot, row),
        seating.can_take_bot(seat) && !has_bot,
    );
    screen.show((&links.change_bot, row), has_bot);
    screen.show((&links.controls, row), has_controls);
    screen.show((&links.leave, row), seating.can_leave(seat));
}
