//! Shows the session: it has the game's view draw the run, and fills in the HUD and the pause card.
//!
//! `begin` is called as a run comes on screen, `after_tick` after each of its ticks, and `frame` once for
//! each frame that is drawn. Nothing here changes the run's rules.

use super::{
    Services, ending,
    logic_view::{figure_of, hud::Showing},
    screens::Situation,
    seats::prompts,
    session::Session,
    stage::Moment,
    standing::{self, Standing},
    way_back,
};
use crate::{
    input::{Controller, KeySet, Keymaps},
    kit::prelude::*,
    render::GhostFigure,
    ui::Viewport,
};

/// On a card that has just come up, the focus goes to a button with the earliest of these actions.
const FIRST_FOCUS: [Action; 3] = [Action::Choose, Action::Resume, Action::Restart];

/// Readies the screens and the view for a run that has just come on screen.
pub fn begin(session: &mut Session, services: &mut Services) {
    if services.has_no_launcher() {
        for screen in session.screens.worded() {
            screen.show_buttons(Action::Exit, false);
        }
    }
    session.screens.begin_run();
    let kind = services.launcher.results.hud_mark(&session.purpose);
    session.screens.hud.set("kind", kind);
    rebind(session, services);
    after_tick(session, services);
}

/// Brings the bindings and the help texts up to date with the profile and the device.
pub fn rebind(session: &mut Session, services: &Services) {
    session.keymaps = Keymaps::new(|set| services.bindings_of(session.game, set));

    let names = &services.launcher.names;
    let mut help = names.help(session.keymaps.of(KeySet::default()));
    // The HUD has room for one keyboard's help, which is that of the player with WASD.
    let seating = &services.seating;
    if let Some(seat) = seating.seat_of(Controller::MOUSE) {
        let own = names.help(session.keymaps.of(seating.key_set(seat)));
        help.extend(
            own.into_iter()
                .filter(|(blank, _)| !blank.starts_with("pad_")),
        );
    }
    if services.viewport.is_touch {
        help.extend(names.touch_help());
    }
    for (blank, keys) in help {
        for screen in session.screens.worded() {
            screen.set(&blank, &keys);
        }
    }
}

/// Lets the view react to the last tick.
pub fn after_tick(session: &mut Session, services: &mut Services) {
    let moment = moment(session, 0.0, services);
    let hud = &mut session.screens.hud;
    session
        .stage
        .after_tick(&mut session.run, hud, moment, services);
}

/// Brings the scene and the game's screens up to date for a frame, `dt` seconds of game time on.
/// `viewport` is the window as the HUD has it.
pub fn frame(session: &mut Session, dt: f32, viewport: &Viewport, services: &mut Services) {
    let moment = moment(session, dt, services);
    let situation = situation(session);
    session
        .screens
        .show_common_widgets(situation, viewport, services);
    session.screens.set_counters(session.run.logic());
    if session.shows_card() && !session.shows_ending() {
        let verdict = standing::verdict(session, services);
        let phase = session.phase();
        session.screens.show_verdict(&verdict, phase, services);
    }

    let is_played = !session.is_replay();
    let is_others_turn = session.is_shared
        && session.phase() == Phase::Choosing
        && !services.seating.people().has(session.chooser());
    let has_keys = is_played && session.shows_card() && !session.is_paused && !is_others_turn;
    let hud = &mut session.screens.hud;
    session.stage.frame(&mut session.run, hud, moment, services);
    if session.shows_ending() {
        let verdict = standing::verdict(session, services);
        ending::fill(session, &verdict, services);
    }
    let screen = session.main_screen_mut();
    if has_keys {
        screen.update_with_focus(viewport, &FIRST_FOCUS);
    } else {
        screen.update(viewport);
    }

    if is_played && session.is_paused {
        fill_pause_card(session, services);
    }
}

/// Fills in the players' markers and plates, once the HUD and the `overlay` are up to date.
pub fn fill_players_hud(session: &mut Session, overlay: &UserInterface, services: &Services) {
    let is_shown = is_in_view(session) && session.run.seats().are_several();
    session.screens.players.is_shown = is_shown;
    if is_shown {
        session.screens.players.update(
            &session.run.scene.graph,
            session.stage.view(&session.run),
            &services.launcher.players,
            &[overlay, &session.screens.hud.ui],
            &services.viewport,
        );
    }
}

/// Whether the run is in play, with no card in front of it.
fn is_in_view(session: &Session) -> bool {
    let is_playing = matches!(situation(session).phase, Phase::Playing | Phase::Between);
    let has_pause_card = session.is_paused && !session.is_replay();
    is_playing && !has_pause_card
}

/// Fills in the level's own layer, once the session's other screens and the `overlay` are up to date.
pub fn fill_logic_hud(session: &mut Session, overlay: &UserInterface, services: &Services) {
    let has_pause_card = session.is_paused && !session.is_replay();
    let is_timed = *session.poster.aim == Aim::WinInBestTime;
    let best = session.standing.best_attempt;
    let showing = Showing {
        logic: session.run.logic(),
        seats: session.run.seats().taken(),
        seat_looks: &services.launcher.players,
        is_in_play: is_in_view(session),
        clock: is_timed.then_some(session.run.timed_ticks()),
        best_clock: best.and_then(|best| best.won_at),
        inspector: services.inspector,
        hud: &session.screens.hud,
    };

    let mut others = vec![overlay];
    if session.shows_ending() {
        others.push(&session.screens.ending.ui);
    } else {
        others.push(&session.screens.hud.ui);
    }
    if has_pause_card {
        others.push(&session.screens.pause.ui);
    }
    if session.screens.players.is_shown {
        others.push(&session.screens.players.screen.ui);
    }
    let layer = &mut session.screens.logic;
    layer.update(&showing, &others, &services.viewport);
}

/// Fills in the prompts for joining, once every other screen is up to date.
pub fn fill_prompts(session: &mut Session, dt: f32, overlay: &UserInterface, services: &Services) {
    session.screens.keys_left -= dt;
    session.screens.prompts.is_shown = false;
    if !session.is_by_people() {
        return;
    }
    let showing = prompts::Showing {
        phase: session.phase(),
        keymaps: &session.keymaps,
        leads_to_players: session.screens.leads_to_players(),
        has_seating_changed: session.screens.keys_left > 0.0,
    };

    let shows_ending = session.shows_ending();
    let screens = &mut session.screens;
    let mut others = vec![overlay];
    for (screen, is_shown) in [
        (&screens.hud, !shows_ending),
        (&screens.ending, shows_ending),
        (&screens.pause, session.is_paused),
        (&screens.players.screen, screens.players.is_shown),
        (&screens.logic.screen, screens.logic.is_shown),
    ] {
        if is_shown {
            others.push(&screen.ui);
        }
    }
    screens.prompts.update(&showing, &others, services);
}

/// Where and how to draw each player of a race's ghost. All are copies of the run's first player.
pub fn ghost_figures(session: &Session, color: Color) -> Vec<GhostFigure> {
    let Some(ghost) = session.ghost() else {
        return Vec::new();
    };
    let run = &session.run;
    let node = figure_of(
        run.seats().first(),
        session.stage.view(run),
        &run.scene.graph,
    );

    let mut figures = Vec::new();
    for pose in ghost.poses(blend(session)) {
        figures.push(GhostFigure {
            node,
            offset: to_world(pose.offset, 0.0),
            turn: pose.turn,
            color,
        });
    }
    figures
}

fn fill_pause_card(session: &mut Session, services: &Services) {
    let replaced = way_back::find(session, &services.saves.history);
    session.screens.offer_way_back(replaced, &session.poster);

    let mut own_seat = None;
    if !session.is_replay() {
        let people = services.seating.people();
        own_seat = services.feedback.own_seats.unwrap_or(people).iter().next();
    }
    let seat = own_seat.unwrap_or(session.run.seats().first());

    let card = &mut session.screens.pause;
    let view = session.stage.view(&session.run);
    view.fill_pause_card(&session.run.scene.graph, seat, card);
    card.update_with_focus(&services.viewport, &[Action::Resume]);
}

/// Brings the session's standing up to date, and gives all that the view is told.
fn moment(session: &mut Session, dt: f32, services: &Services) -> Moment {
    session.standing = Standing::of(session, &services.saves.history);
    Moment {
        dt,
        blend: blend(session),
        skin: session.skin(&services.saves.profile.skin),
        standing: session.standing,
        keeps_finds: session.purpose.is_ranked(),
        is_replay: session.is_replay(),
    }
}

/// How far the frame is between the last two ticks. Behind a card, the last tick shows whole.
fn blend(session: &Session) -> f32 {
    if session.wants_tick() || session.is_paused || session.is_shared {
        session.clock.blend()
    } else {
        1.0
    }
}

fn situation(session: &Session) -> Situation {
    let phase = if session.is_at_title {
        Phase::Menu
    } else {
        session.run.progress().phase
    };
    let kind = if session.is_replay() {
        None
    } else {
        Some(session.purpose.shown_kind())
    };
    Situation {
        phase,
        kind,
        has_best: session.standing.has_best,
        is_paused: session.is_paused,
        is_slowed: session.is_slowed,
        is_alone: session.run.seats().is_alone(),
    }
}
