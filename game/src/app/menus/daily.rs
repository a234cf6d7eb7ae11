//! The daily page: today's run of each game, and the streak.

use super::launcher::GameCard;
use crate::{app::Services, kit::prelude::*, sim::Day};

/// The page also has the blanks {day} and {streak}.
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
    /// Shown while there is a streak.
    streak: Widgets,
}

pub fn fill(screen: &mut Screen, cards: &[GameCard], services: &Services) {
    let (links, profile, today) = (
        screen.links::<DailyLinks>(),
        &services.saves.profile,
        Day::today(),
    );
    let games = &cards[..cards.partition_point(|card| card.level.stored_name().is_none())];
    screen.rows(&links.game, games.len());
    screen.set("day", today);
    screen.set("streak", profile.streak(today));
    screen.show(&links.streak, profile.streak(today) > 0);
    for (row, GameCard { poster, level, .. }) in games.iter().enumerate() {
        let best = profile.daily_best(today, level);
        screen.set_in_row("title", row, &*poster.title);
        screen.set_in_row("best", row, best.unwrap_or(0));
        screen.show((&links.played, row), best.is_some());
        screen.show((&links.unplayed, row), best.is_none());
    }
}
