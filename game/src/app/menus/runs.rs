//! The runs page: every saved run, to go on with.

use super::launcher::GameCard;
use crate::{app::Services, assets::clock_time, kit::prelude::*, saves::Record};

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "6f1d84c2-93b7-4e0a-8c55-2ad7e90b3f16")]
#[visit(optional)]
pub struct RunsLinks {
    layout: Layout,
    /// Repeated for each run, newest first, with its {title#}, {wave#}, {time#} and {score#}.
    #[reflect(tag = "required")]
    run: Widgets,
    /// In a run: shown if it sets no best.
    practice: Widgets,
    /// In a run: shown if it is a daily run.
    daily: Widgets,
    /// Shown while there is no run.
    empty: Widgets,
}

/// Gives the run in each row.
pub fn fill(screen: &mut Screen, cards: &[GameCard], services: &Services) -> Vec<Record> {
    // A run outlives its level's scene.
    let card = |run: &Record| {
        cards
            .iter()
            .find(|card| run.is_of(&card.level))
            .or(cards.iter().find(|card| card.level.game.id == run.game))
    };
    let rows: Vec<_> = services
        .saves
        .history
        .runs()
        .into_iter()
        .filter(|run| run.can_continue())
        .filter_map(|run| Some((run, card(run)?)))
        .collect();
    let links = screen.links::<RunsLinks>();
    screen.rows(&links.run, rows.len());
    screen.show(&links.empty, rows.is_empty());
    for (row, (run, card)) in rows.iter().enumerate() {
        screen.set_in_row("title", row, &*card.poster.title);
        screen.set_in_row("wave", row, run.wave);
        screen.set_in_row("time", row, clock_time(whole_seconds(run.tick)));
        screen.set_in_row("score", row, run.score);
        screen.show((&links.practice, row), !run.counts());
        screen.show((&links.daily, row), run.purpose.daily().is_some());
    }
    rows.into_iter().map(|(run, _)| run.clone()).collect()
}
