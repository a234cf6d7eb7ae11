//! The page of the room that the player is in: what it plays, who is here, and how others get in.

use super::{mark_seat, online::host_and_port};
use crate::{
    app::{
        Services,
        menus::launcher::GameCard,
        room::{Member, Plan, Room, RoomStage},
        session::Session,
    },
    kit::prelude::*,
    net::MemberId,
    ui::{QrPicture, Viewport},
};

/// Any text can show the {host_name}, the {level} that is chosen, the {invitation} and the {relay}.
#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "c94b07e2-6f3a-4d18-b5c9-1e72a8d05f46")]
#[visit(optional)]
pub struct RoomLinks {
    layout: Layout,
    /// Shown to the host.
    for_host: Widgets,
    /// Shown to the others.
    for_guest: Widgets,
    /// Shown while there is a {fault}, which says what is wrong and what to try.
    fault: Widgets,
    /// Shown until the relay has answered.
    connecting: Widgets,
    /// Shown from then on, except while the page asks.
    lobby: Widgets,
    /// Shown until the room's first run is on screen. There, the action Back leaves the room.
    before_match: Widgets,
    /// Shown from then on.
    in_match: Widgets,
    /// The Image that takes the chosen level's picture.
    picture: Widgets,
    /// Takes that level's accent colour.
    title: Widgets,
    /// Shown if the players are to fight each other.
    versus: Widgets,
    /// Shown to the host. Give it buttons with the actions PreviousLevel and NextLevel.
    chooser: Widgets,
    /// Repeated for each seat, and then for each watcher, with a {seat#}, a {name#} and a {status#}.
    #[reflect(tag = "required")]
    member: Widgets,
    /// In a row: the Image that shows the seat's shape. It is hidden for a watcher.
    shape: Widgets,
    /// In a row: takes the seat's colour.
    color: Widgets,
    /// In a row: shown if someone is there.
    taken: Widgets,
    /// In a row: shown if the seat is free.
    open: Widgets,
    /// In a row: shown while all is well with that player.
    status: Widgets,
    /// In a row: shown while they are away, slow or cut off.
    troubled: Widgets,
    /// In another's row: shown to the host. Give it the action RemoveMember.
    remove: Widgets,
    /// The Image that takes the invitation's QR code. It needs a Width, and is shown if a phone could open that.
    code: Widgets,
    /// Shown with the code, if the room is on this computer.
    scan_nearby: Widgets,
    /// Shown with the code, if it is not.
    scan_anywhere: Widgets,
    /// Shown while there is no code.
    no_site: Widgets,
    /// Shown while nobody has come to a room on this computer.
    firewall: Widgets,
    /// Shown to the others until the host starts.
    waiting: Widgets,
    /// Shown while the run is on its way.
    loading: Widgets,
    /// Shown while others are playing on.
    goes_on: Widgets,
    /// Shown except while the page asks.
    buttons: Widgets,
    /// Shown to a player. Give it the action SwitchWatching.
    to_watching: Widgets,
    /// Shown to a watcher while a seat is free. Give it the same action.
    to_playing: Widgets,
    /// Shown to the host before the first run. Give it the action StartMatch.
    start: Widgets,
    /// Shown to the host after that. Give it the same action.
    start_anew: Widgets,
    /// Shown after Leave is pressed. It asks whether to, and has a button with the action ConfirmLeave.
    #[reflect(tag = "required")]
    question: Widgets,
    /// In the question: shown if the room is on this computer, and so ends with it.
    closes: Widgets,
}

#[derive(Default)]
pub struct RoomPage {
    /// Whether the page is asking the player to confirm Leave.
    pub is_asking: bool,
    /// Whether it has yet to choose the button that has the focus.
    pub is_new: bool,
    /// Who is in each row, as it was last drawn.
    listed: Vec<Option<MemberId>>,
    code: QrPicture,
}

/// The place of a plan's level among the cards, if this machine has it.
pub fn place_of(plan: &Plan, cards: &[GameCard]) -> Option<usize> {
    let is_it =
        |card: &GameCard| card.game.rules.id == plan.game && card.level.stored_id() == plan.level;
    cards.iter().position(is_it)
}

/// Whether anyone on another machine is playing just now.
pub fn do_others_play(room: &Room) -> bool {
    let plays = |it: &Member| !it.is_own && !it.is_away && !it.seats.is_empty();
    room.stage == RoomStage::Playing && room.members.iter().any(plays)
}

impl RoomPage {
    pub fn member_in(&self, row: usize) -> Option<MemberId> {
        *self.listed.get(row)?
    }

    /// `session` is the run under the page, if any.
    pub fn fill(
        &mut self,
        screen: &mut Screen,
        cards: &[GameCard],
        session: Option<&Session>,
        viewport: &Viewport,
        services: &Services,
    ) {
        let Some(room) = &services.rooms.room else {
            return;
        };
        let links = screen.links::<RoomLinks>();
        let texts = &services.launcher.lobby;
        let is_connecting = room.stage == RoomStage::Connecting;
        let is_in_match = session.is_some_and(|it| it.is_shared);
        let is_running = is_in_match && session.is_some_and(|it| !it.run.is_over());
        let is_waiting = session.is_some_and(|it| !it.run.awaited().is_empty());
        let has_free_seat = Seat::all().any(|seat| owner_of(seat, room).is_none());
        let is_guest = !room.is_host && !is_connecting;
        let is_open = !is_connecting && !self.is_asking;

        let mut fault = None;
        if room.stage == RoomStage::Reconnecting {
            fault = Some(&texts.reconnecting);
        } else if room.is_off_network {
            fault = Some(&texts.off_network);
        } else if room.is_watching && !has_free_seat {
            fault = Some(&texts.no_free_seat);
        }
        screen.set("fault", fault.map_or("", String::as_str));
        screen.set("relay", host_and_port(&room.relay).0);

        for (widgets, is_shown) in [
            (&links.for_host, room.is_host),
            (&links.for_guest, is_guest),
            (&links.fault, fault.is_some() && is_open),
            (&links.connecting, is_connecting),
            (&links.lobby, is_open),
            (&links.before_match, !is_in_match),
            (&links.in_match, is_in_match),
            (&links.chooser, room.is_host),
            (&links.firewall, room.is_nearby && room.members.len() == 1),
            (
                &links.waiting,
                is_open && is_guest && room.stage == RoomStage::Lobby,
            ),
            (&links.loading, is_open && room.stage == RoomStage::Loading),
            (
                &links.goes_on,
                is_running && !is_waiting && do_others_play(room),
            ),
            (&links.buttons, !self.is_asking),
            (&links.to_watching, is_open && !room.is_watching),
            (&links.to_playing, room.is_watching && has_free_seat),
            (&links.start, room.is_host && !is_in_match),
            (&links.start_anew, room.is_host && is_in_match),
            (&links.question, self.is_asking),
            (&links.closes, room.is_nearby),
        ] {
            screen.show(widgets, is_shown);
        }
        fill_plan(screen, &links, room, cards, services);
        self.fill_members(screen, &links, room, services);
        self.fill_invitation(screen, &links, room, viewport);

        // One press of Enter must not end a run that is going on.
        if std::mem::take(&mut self.is_new) {
            let can_start = room.is_host && !is_running;
            let first = if can_start {
                Action::StartMatch
            } else {
                Action::Back
            };
            screen.focus_on(first, 0);
        }
    }

    fn fill_members(
        &mut self,
        screen: &mut Screen,
        links: &RoomLinks,
        room: &Room,
        services: &Services,
    ) {
        let texts = &services.launcher.lobby;
        let mut rows = Vec::from_iter(Seat::all().map(|seat| owner_of(seat, room)));
        let watchers = room.members.iter().filter(|it| it.seats.is_empty());
        rows.extend(watchers.map(Some));
        screen.rows(&links.member, rows.len());

        let host = room.members.iter().find(|member| member.is_host);
        screen.set_foreign("host_name", host.map_or("", |host| texts.name(host)));

        self.listed.clear();
        for (row, member) in rows.into_iter().enumerate() {
            self.listed.push(member.map(|member| member.id));
            let seat = Seat::at(row);
            screen.show((&links.shape, row), seat.is_some());
            if let Some(seat) = seat {
                let look = services.launcher.players.of(seat);
                mark_seat(screen, row, look, &links.shape, &links.color);
            }

            let is_another = member.is_some_and(|member| !member.is_own);
            screen.show((&links.taken, row), member.is_some());
            screen.show((&links.open, row), member.is_none());
            screen.show((&links.remove, row), room.is_host && is_another);
            if let Some(member) = member {
                let is_troubled = texts.trouble(member, room).is_some();
                screen.show((&links.status, row), !is_troubled);
                screen.show((&links.troubled, row), is_troubled);
                screen.set_in_row("status", row, texts.status(member, room));
                screen.set_foreign(&format!("name#{row}"), texts.name(member));
            }
        }
    }

    fn fill_invitation(
        &mut self,
        screen: &mut Screen,
        links: &RoomLinks,
        room: &Room,
        viewport: &Viewport,
    ) {
        let text = room.invitation.as_ref().map(ToString::to_string);
        let text = text.unwrap_or_default();
        screen.set_foreign("invitation", &text);
        screen.show(&links.code, room.serves_site);
        screen.show(&links.scan_nearby, room.serves_site && room.is_nearby);
        screen.show(&links.scan_anywhere, room.serves_site && !room.is_nearby);
        screen.show(&links.no_site, !room.serves_site);

        let width = screen.widgets(&links.code).first().map(|it| it.width());
        if let Some(width) = width.filter(|_| room.serves_site) {
            screen.picture(&links.code, self.code.of(&text, width * viewport.scale()));
        }
    }
}

pub fn owner_of(seat: Seat, room: &Room) -> Option<&Member> {
    room.members.iter().find(|member| member.seats.has(seat))
}

/// A level that this machine lacks has its game's picture.
fn fill_plan(
    screen: &mut Screen,
    links: &RoomLinks,
    room: &Room,
    cards: &[GameCard],
    services: &Services,
) {
    let plan = room.plan.clone().unwrap_or_default();
    screen.set_foreign("level", &plan.title);
    screen.show(&links.versus, plan.versus);

    let of_game = || cards.iter().position(|it| it.game.rules.id == plan.game);
    let card = place_of(&plan, cards).or_else(of_game).map(|at| &cards[at]);
    screen.show(&links.picture, card.is_some());
    if let Some(card) = card {
        screen.picture(&links.picture, &card.picture(services));
        screen.paint(&links.title, *card.poster.accent);
    }
}
