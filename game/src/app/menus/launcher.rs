//! The launcher: a card for each level of each game.

use crate::{
    app::{Services, loading},
    assets::{clock_time, fill_blanks_from},
    kit::prelude::*,
    sim::Level,
    ui::Viewport,
};

/// The launcher is laid out for the smallest window, and grows by this much where there is room.
const ZOOM: f32 = 1.25;
/// More cards than this would each be too small.
const CARDS_AT_ONCE: usize = 4;

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "9d3e7f20-6c48-4a15-b2e9-04f5a8c7d631")]
#[visit(optional)]
pub struct LauncherLinks {
    layout: Layout,
    /// Repeated for each level, with {title#}, {blurb#}, {controls#}, {best#} and {wave#}.
    #[reflect(tag = "required")]
    pub card: Widgets,
    /// In a card: the Image that takes the game's picture.
    picture: Widgets,
    /// In a card: takes the game's accent colour.
    title: Widgets,
    /// In a card: shown once there is a best result.
    best: Widgets,
    /// In a card: shown until then.
    no_best: Widgets,
    /// In a card: shown if a slowed run set the best.
    slowed: Widgets,
    /// In a card: shown while there is a saved run.
    saved_run: Widgets,
    /// In a card: shown once a practice wave has been reached.
    practice: Widgets,
    /// Shown while any run is saved.
    any_run: Widgets,
    /// Shown if the cards do not all fit; {page} of {pages}. With none, they shrink to fit.
    more: Widgets,
}

/// What the menus show of a level.
pub struct GameCard {
    pub game: &'static GameDefinition,
    pub level: Level,
    pub poster: Poster,
    milestones: Vec<u32>,
}

impl GameCard {
    /// A level that cannot start keeps its card, and pressing it says why.
    pub fn load(library: &Library, game: &'static GameDefinition, level: Level) -> Self {
        Self {
            game,
            poster: loading::poster(library, &level),
            milestones: loading::practice_waves(library, &level),
            level,
        }
    }

    /// Those that the player has reached.
    pub fn practice_waves(&self, services: &Services) -> Vec<u32> {
        let reached = services.saves.history.best(&self.level).wave;
        self.milestones
            .iter()
            .copied()
            .filter(|wave| *wave <= reached)
            .collect()
    }
}

/// Returns a viewport in which the cards on show fit in one row.
pub fn fill(
    screen: &mut Screen,
    cards: &[GameCard],
    page: usize,
    offers_saved_runs: bool,
    services: &Services,
) -> Viewport {
    let links = screen.links::<LauncherLinks>();
    let at_once = if links.more.is_empty() {
        cards.len()
    } else {
        cards.len().min(CARDS_AT_ONCE)
    };
    let pages = cards.len().div_ceil(at_once);
    screen.repeat(&links.card, cards.len());
    screen.show(&links.more, pages > 1);
    screen.show(
        &links.any_run,
        services.saves.history.all().any(|run| run.can_continue()),
    );
    screen.set("page", page % pages + 1);
    screen.set("pages", pages);
    for (
        row,
        card @ GameCard {
            game,
            level,
            poster,
            ..
        },
    ) in cards.iter().enumerate()
    {
        screen.show((&links.card, row), row / at_once == page % pages);
        let best = services.saves.history.best(level);
        let saved = services
            .saves
            .history
            .current(level)
            .filter(|_| offers_saved_runs);
        let figures = [
            ("score", best.score.to_string()),
            ("wave", best.wave.to_string()),
            ("time", clock_time(best.seconds)),
        ];
        let help = services.launcher.names.help(&services.bindings(game));
        screen.set_in_row("title", row, &*poster.title);
        screen.set_in_row("blurb", row, &*poster.blurb);
        screen.set_in_row("controls", row, fill_blanks_from(&poster.controls, &help));
        screen.set_in_row("best", row, fill_blanks_from(&poster.best, &figures));
        screen.set_in_row("wave", row, saved.map_or(0, |saved| saved.wave));
        screen.show((&links.best, row), best.score > 0);
        screen.show((&links.no_best, row), best.score == 0);
        screen.show((&links.slowed, row), best.slowed);
        screen.show((&links.saved_run, row), saved.is_some());
        screen.show(
            (&links.practice, row),
            !card.practice_waves(services).is_empty(),
        );
        screen.picture((&links.picture, row), &poster.picture);
        screen.paint((&links.title, row), *poster.accent);
    }
    let widths = screen
        .widgets(&links.card)
        .into_iter()
        .map(|card| card.width() + card.margin().axes_margin().x);
    let long_side = widths
        .filter(|width| width.is_finite())
        .reduce(f32::min)
        .unwrap_or(0.0)
        * at_once as f32;
    Viewport {
        zoom: services.viewport.zoom * ZOOM,
        long_side,
        ..services.viewport
    }
}
