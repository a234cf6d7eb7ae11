//! The end card of a run that has been won, or that one of the level's actions has lost.
//!
//! It is one file for all games, `ending.ui`, and shows in place of the game's HUD. Any other end is the
//! game's own, and has the game's own card.

use super::{Services, session::Session};
use crate::{kit::prelude::*, sim::logic::Logic};

pub const FILE: &str = "data/shell/ending.ui";

/// The card has the {level}'s title, the run's {result}, and the blanks of the controls and of the level's counters.
#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "e87b3d05-19ac-4c62-a4f7-5b90c2e6d3a1")]
#[visit(optional)]
pub struct EndingLinks {
    layout: Layout,
    /// Shown after a win.
    won: Widgets,
    /// Shown after a loss.
    lost: Widgets,
    /// Shown if the level's Win or Lose action has {words}.
    words: Widgets,
    /// Shown if it has none, or if the game's own rules gave the win.
    no_words: Widgets,
    /// Shown if this run is the new best.
    new_best: Widgets,
    /// Shown if another run is the {best}.
    best: Widgets,
    /// Shown while there is a {verdict}: how a race or the daily run has ended.
    verdict: Widgets,
    /// Shown in a run that sets no best. Its {kind} says whether that is practice or a race.
    practice: Widgets,
    /// Shown in a slowed run.
    slowed: Widgets,
    /// Shown except in replays.
    not_in_replay: Widgets,
}

/// Whether the run has ended in a way that this card tells of.
pub fn applies(session: &Session) -> bool {
    let Some(outcome) = session.run.outcome() else {
        return false;
    };
    // Only the game can say which of its players has won.
    if session.run.setup.versus {
        return false;
    }
    let is_by_action = session.run.logic().and_then(Logic::outcome).is_some();
    let has_own_card = session.stage.view(&session.run).has_own_win_card();
    let needs_card = session.poster.aim.needs_win() || !has_own_card;
    is_by_action || (outcome == Outcome::Won && needs_card)
}

pub fn fill(session: &mut Session, verdict: &str, services: &Services) {
    let attempt = Attempt::of_run(&session.run);
    let result = session.poster.result_text(session.result(), attempt);
    let words = session.run.logic().and_then(Logic::last_words);
    let words = session
        .screens
        .hud
        .fill_levels_words(words.unwrap_or_default().trim());
    let standing = session.standing;
    let best = standing.best_attempt.filter(|_| !standing.is_new_best);
    let is_played = !session.is_replay();

    let card = &mut session.screens.ending;
    let links = card.links::<EndingLinks>();
    for (widgets, is_shown) in [
        (&links.won, attempt.won_at.is_some()),
        (&links.lost, attempt.won_at.is_none()),
        (&links.words, !words.is_empty()),
        (&links.no_words, words.is_empty()),
        (&links.new_best, standing.is_new_best),
        (&links.best, best.is_some()),
        (&links.verdict, !verdict.is_empty()),
        (&links.practice, is_played && !session.purpose.counts()),
        (&links.slowed, session.is_slowed),
        (&links.not_in_replay, is_played),
    ] {
        card.show(widgets, is_shown);
    }
    card.set("level", &*session.poster.title);
    card.set("words", words);
    card.set("result", result);
    card.set("best", session.poster.aim.figure(best.unwrap_or_default()));
    card.set("verdict", verdict);
    card.set("kind", services.launcher.results.hud_mark(&session.purpose));
}
