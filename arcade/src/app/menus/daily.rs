//! The daily page: today's run of each game, the best of the days before, and the streak.

use std::collections::BTreeSet;

use super::launcher::GameCard;
use crate::{
    app::Services,
    assets::fill_blanks_from,
    kit::prelude::*,
    saves::{Party, Record},
    sim::Day,
};

/// How many earlier days a game shows. The History page has them all.
const EARLIER_DAYS: usize = 3;

/// The page also has the blanks {day} and {streak}, and the {hours} and {minutes} until the next day.
#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "c27a5e98-41d0-4b6f-9e83-7f05b1c6d4a9")]
#[visit(optional)]
pub struct DailyLinks {
    layout: Layout,
    /// Repeated for each game, with its {title#} and today's {best#}.
    #[reflect(tag = "required")]
    game: Widgets,
    /// In a game: shown once it has been played today.
    played: Widgets,
    /// In a game: shown until then.
    unplayed: Widgets,
    /// In a game: shown if it has been played on {earlier#} days, of which it lists the last few.
    earlier: Widgets,
    /// Shown while there is a streak.
    streak: Widgets,
}

pub fn fill(screen: &mut Screen, cards: &[GameCard], services: &Services) {
    let links = screen.links::<DailyLinks>();
    let history = &services.saves.history;
    let today = services.saves.today();
    let minutes_left = services.saves.calendar.minutes_left_today();
    let streak = history.streak(today);
    screen.set("day", today);
    screen.set("hours", minutes_left / 60);
    screen.set("minutes", minutes_left % 60);
    screen.set("streak", streak);
    screen.show(&links.streak, streak > 0);

    // A game's own scene has the daily run, and those cards come first.
    let games = &cards[..cards.partition_point(|card| card.level.stored_id().is_none())];
    screen.rows(&links.game, games.len());
    for (row, card) in games.iter().enumerate() {
        let days = history.days_played(&card.level);
        let is_played = days.contains_key(&today);
        screen.set_in_row("title", row, &*card.poster.title);
        screen.set_in_row(
            "best",
            row,
            best_on(today, days.get(&today), card, services),
        );
        screen.show((&links.played, row), is_played);
        screen.show((&links.unplayed, row), !is_played);

        let mut lines = Vec::new();
        for (&day, parties) in days.range(..today).rev().take(EARLIER_DAYS) {
            let blanks = [
                ("day", day.to_string()),
                ("best", best_on(day, Some(parties), card, services)),
            ];
            lines.push(fill_blanks_from(
                &services.launcher.results.days_best,
                &blanks,
            ));
        }
        screen.set_in_row("earlier", row, lines.join("\n"));
        screen.show((&links.earlier, row), !lines.is_empty());
    }
}

/// A day's best score or time, for the smallest of the parties that played then. The History page has the others'.
fn best_on(
    day: Day,
    parties: Option<&BTreeSet<Party>>,
    card: &GameCard,
    services: &Services,
) -> String {
    let aim = *card.poster.aim;
    let party = parties
        .and_then(BTreeSet::first)
        .copied()
        .unwrap_or_default();
    let best = services
        .saves
        .history
        .best_run(&card.level, party, Some(day), aim);
    let texts = &services.launcher.results;
    texts.with_party(&texts.best_text(aim, best.map(Record::attempt)), party)
}
