//! The launcher: a card for each game.

use crate::{
    app::Services,
    assets::{clock_time, fill_blanks_from},
    kit::prelude::*,
    ui::Viewport,
};

/// The launcher is laid out for the smallest window, and grows by this much where there is room.
const ZOOM: f32 = 1.25;

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "9d3e7f20-6c48-4a15-b2e9-04f5a8c7d631")]
#[visit(optional)]
pub struct LauncherLinks {
    layout: Layout,
    /// Repeated for each game, with {title#}, {blurb#}, {controls#}, {best#} and {wave#}.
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
}

/// What the menus show of a game.
pub struct GameCard {
    pub game: &'static GameDefinition,
    pub poster: Poster,
    milestones: Vec<u32>,
}

impl GameCard {
    /// A game that cannot start keeps its card, and pressing it says why.
    pub fn load(library: &Library, game: &'static GameDefinition) -> Result<Self> {
        if library.verdict(&game.rules.files()).is_err() {
            let poster = library.inspect(game.rules.scene, |graph| graph.only::<Poster>().cloned());
            let title = game.rules.id.to_owned().into();
            let poster = poster.ok().flatten().unwrap_or(Poster { title, ..Poster::default() });
            return Ok(Self { game, poster, milestones: Vec::new() });
        }
        library.inspect(game.rules.scene, |graph| Self {
            game,
            poster: graph.only::<Poster>().cloned().unwrap_or_default(),
            milestones: library
                .registry
                .find::<dyn Rules>(graph)
                .map_or(Vec::new(), |rules| rules.practice_waves(graph)),
        })
    }

    /// Those that the player has reached.
    pub fn practice_waves(&self, services: &Services) -> Vec<u32> {
        let reached = services.saves.profile.best(self.game.rules.id).wave;
        self.milestones.iter().copied().filter(|wave| *wave <= reached).collect()
    }
}

/// Returns a viewport in which the cards fit in one row, however many there are.
pub fn fill(
    screen: &mut Screen,
    cards: &[GameCard],
    offers_saved_runs: bool,
    services: &Services,
) -> Viewport {
    let links = screen.links::<LauncherLinks>();
    screen.rows(&links.card, cards.len());
    for (row, card @ GameCard { game, poster, .. }) in cards.iter().enumerate() {
        let best = services.saves.profile.best(game.rules.id);
        let saved = services.saves.runs.current_of(game.rules.id).filter(|_| offers_saved_runs);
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
        screen.show((&links.practice, row), !card.practice_waves(services).is_empty());
        screen.picture((&links.picture, row), &poster.picture);
        screen.paint((&links.title, row), *poster.accent);
    }
    let widths =
        screen.widgets(&links.card).into_iter().map(|card| card.width() + card.margin().axes_margin().x);
    let long_side =
        widths.filter(|width| width.is_finite()).reduce(f32::min).unwrap_or(0.0) * cards.len() as f32;
    Viewport { zoom: services.viewport.zoom * ZOOM, long_side, ..services.viewport }
}
