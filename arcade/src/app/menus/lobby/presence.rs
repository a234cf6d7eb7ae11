//! The strip that lies over a room's run: who is away or slow, whose cards are on offer, and how this
//! machine's own connection stands. While there is nothing to say, it is not there.

use super::{
    mark_seat,
    room::{do_others_play, owner_of},
};
use crate::{
    app::{
        Services,
        hud_layer::HudLayer,
        room::{Room, RoomStage},
        session::Session,
    },
    kit::prelude::*,
};

pub const FILE: &str = "data/shell/presence.ui";
/// A player who is choosing is left in peace until this many seconds are left.
const HURRY_SECONDS: u64 = 5;

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "7b3e92d4-c05f-4a71-a6e8-d48f15b9c023")]
#[visit(optional)]
pub struct PresenceLinks {
    layout: Layout,
    /// Each of these moves aside, within its parent, from the run's other screens.
    keeps_clear: Widgets,
    /// Shown while the connection is lost, and is being made again.
    reconnecting: Widgets,
    /// Shown while the run waits for a machine to have it.
    loading: Widgets,
    /// Shown with the pause card, while others play on.
    goes_on: Widgets,
    /// Shown to someone who has no seat.
    watching: Widgets,
    /// Shown while the cards on offer are those of a {chooser} on another machine.
    choosing: Widgets,
    /// Shown during the last {seconds} before a card is chosen for its player.
    hurry: Widgets,
    /// Shown while a round is held open for an {awaited} rival who is away.
    waiting: Widgets,
    /// Shown to a fallen player who is on their feet only while the last one standing is away.
    standing_in: Widgets,
    /// Repeated for each player who is away, slow or cut off, with their {seat#}, {name#} and {status#}.
    player: Widgets,
    /// In a player: the Image that shows the seat's shape.
    shape: Widgets,
    /// In a player: takes the seat's colour.
    color: Widgets,
}

pub type Presence = HudLayer<PresenceLinks>;

impl Presence {
    /// `session` is the run in front, if any. Its screens and the `overlay` must have been updated.
    pub fn update(
        &mut self,
        session: Option<&Session>,
        overlay: &UserInterface,
        services: &Services,
    ) {
        self.is_shown = false;
        let (Some(session), Some(room)) = (session, &services.rooms.room) else {
            return;
        };
        let links = &self.links;
        let is_going = !session.run.is_over();
        let is_choosing = session.phase() == Phase::Choosing;
        let chooser = owner_of(session.chooser(), room).filter(|it| is_choosing && !it.is_own);
        let seconds = room
            .seconds_to_choose
            .filter(|it| is_choosing && *it <= HURRY_SECONDS);
        let awaited = session.run.awaited().iter().next();
        let awaited = awaited.and_then(|seat| owner_of(seat, room));
        let stand_in = session.run.rules().stand_in();
        let stand_in = stand_in.and_then(|seat| owner_of(seat, room));
        let is_standing_in = is_going && stand_in.is_some_and(|member| member.is_own);

        let parts = [
            (&links.reconnecting, room.stage == RoomStage::Reconnecting),
            (&links.loading, room.stage == RoomStage::Loading),
            (
                &links.goes_on,
                session.is_paused && is_going && awaited.is_none() && do_others_play(room),
            ),
            (&links.watching, room.is_watching),
            (&links.choosing, chooser.is_some()),
            (&links.hurry, seconds.is_some()),
            (&links.waiting, awaited.is_some()),
            (&links.standing_in, is_standing_in),
        ];
        let troubled = troubled_players(room, is_going, services);
        self.is_shown = !troubled.is_empty() || parts.iter().any(|(_, is_shown)| *is_shown);
        if !self.is_shown {
            return;
        }

        let screen = &mut self.screen;
        for (widgets, is_shown) in parts {
            screen.show(widgets, is_shown);
        }
        screen.set("seconds", seconds.unwrap_or(0));
        for (blank, member) in [("chooser", chooser), ("awaited", awaited)] {
            let name = member.map_or("", |it| services.launcher.lobby.name(it));
            screen.set_foreign(blank, name);
        }
        screen.rows(&links.player, troubled.len());
        for (row, (seat, name, trouble)) in troubled.into_iter().enumerate() {
            let look = services.launcher.players.of(seat);
            mark_seat(screen, row, look, &links.shape, &links.color);
            screen.set_in_row("status", row, trouble);
            screen.set_foreign(&format!("name#{row}"), name);
        }

        let mut others = session.shown_screens(true);
        others.push(overlay);
        screen.update_clear_of(&others, &links.keeps_clear, &services.viewport);
    }
}

/// Each seat whose player is away, slow or cut off, with their name and the word for that.
fn troubled_players<'a>(
    room: &'a Room,
    is_going: bool,
    services: &'a Services,
) -> Vec<(Seat, &'a str, &'a str)> {
    let texts = &services.launcher.lobby;
    let mut troubled = Vec::new();
    for seat in Seat::all().filter(|_| is_going && room.stage == RoomStage::Playing) {
        // Someone who has paused needs no telling that they are away.
        if let Some(member) = owner_of(seat, room).filter(|it| !(it.is_own && it.is_away))
            && let Some(trouble) = texts.trouble(member, room)
        {
            troubled.push((seat, texts.name(member), trouble));
        }
    }
    troubled
}
