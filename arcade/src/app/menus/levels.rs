//! The levels page: a tab for each game, and a list of its levels. The launcher leads here once it has
//! more levels than it can show.

use super::launcher::GameCard;
use crate::{app::Services, kit::prelude::*};

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "52c6e0b9-7d14-4a38-9f62-c8b3a5e1d740")]
#[visit(optional)]
pub struct LevelsLinks {
    layout: Layout,
    /// Repeated for each game, with its {title#}. Give it the action ShowLevels.
    #[reflect(tag = "required")]
    tab: Widgets,
    /// Repeated for each level, with its {level#}, {best#} and the {progress#} of its saved run.
    #[reflect(tag = "required")]
    level: Widgets,
    /// In a level: shown once there is a best result.
    best: Widgets,
    /// In a level: shown until then.
    no_best: Widgets,
    /// In a level: shown while there is a saved run.
    saved_run: Widgets,
    /// In a level: shown while there is none.
    no_saved_run: Widgets,
    /// In a level: shown once a practice wave has been reached.
    practice: Widgets,
}

pub fn fill(
    screen: &mut Screen,
    cards: &[GameCard],
    tab: usize,
    offers_saved_runs: bool,
    services: &Services,
) {
    let links = screen.links::<LevelsLinks>();
    let games = super::games_among(cards);
    super::fill_tabs(screen, &links.tab, games, Some(tab));
    screen.take_full_height(true);

    // A level has the same row as its card, which is how its buttons name it.
    screen.repeat(&links.level, cards.len());
    for (row, card) in cards.iter().enumerate() {
        let is_listed = card.game.rules.id == games[tab].game.rules.id;
        screen.show((&links.level, row), is_listed);
        if !is_listed {
            continue;
        }

        let achievements = card.achievements(offers_saved_runs, services);
        achievements.fill(screen, row);
        screen.set_in_row("level", row, &*card.poster.title);
        screen.show((&links.best, row), achievements.has_best);
        screen.show((&links.no_best, row), !achievements.has_best);
        screen.show((&links.saved_run, row), achievements.has_saved_run);
        screen.show((&links.no_saved_run, row), !achievements.has_saved_run);
        screen.show((&links.practice, row), achievements.has_practice);
    }
}
