//! The launcher: a card for each game, and for as many further levels as there is room for. The levels page
//! lists the rest.

use std::sync::Arc;

use crate::{
    app::{Services, loading, packs::PackCard},
    assets::{clock_time, fill_blanks_from},
    kit::prelude::*,
    saves::{Party, Record, precise_time},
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
    /// Repeated for each level, with {title#}, {blurb#}, {controls#}, {best#}, and the {progress#} of its saved run.
    #[reflect(tag = "required")]
    pub card: Widgets,
    /// In a card: the Image that takes the game's picture.
    picture: Widgets,
    /// In a card: takes the game's accent colour.
    title: Widgets,
    /// In a card: shown if the level names its {author#}.
    pub author: Widgets,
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
    /// Shown if not all of the {levels} fit. Give it the action MoreLevels. With none, they shrink to fit.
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

    pub fn of_pack(game: &'static GameDefinition, card: &PackCard) -> Self {
        Self {
            game,
            level: Level::of_pack(&game.rules, Arc::new(card.manifest.clone())),
            poster: card.poster(),
            milestones: card.practice_waves.clone(),
        }
    }

    pub fn picture(&self, services: &Services) -> Option<TextureResource> {
        match self.level.pack() {
            Some(pack) => services.packs.picture(pack),
            None => loading::picture(&services.library, &self.poster.picture),
        }
    }

    /// Those that the player has reached.
    pub fn practice_waves(&self, services: &Services) -> Vec<u32> {
        let reached = services.saves.history.furthest_wave(&self.level);
        self.milestones
            .iter()
            .copied()
            .filter(|wave| *wave <= reached)
            .collect()
    }

    /// Whether it is the game's own scene, and not one of its further levels.
    pub fn is_games_own(&self) -> bool {
        self.level.is_first()
    }

    pub fn achievements(&self, offers_saved_runs: bool, services: &Services) -> Achievements {
        let history = &services.saves.history;
        let aim = *self.poster.aim;
        let mut best = history.best(&self.level, Party::ALONE);
        let mut has_best = best.score > 0;
        let mut time = clock_time(best.seconds);
        if aim.needs_win() {
            let win = history.best_run(&self.level, Party::ALONE, None, aim);
            best = win.map(Record::result).unwrap_or_default();
            has_best = win.is_some();
            time = match win {
                Some(win) if aim == Aim::WinInBestTime => precise_time(win.timed_ticks()),
                _ => clock_time(best.seconds),
            };
        }

        let saved = history.current(&self.level).filter(|_| offers_saved_runs);
        let figures = [
            ("score", best.score.to_string()),
            ("wave", best.wave.to_string()),
            ("time", time),
        ];
        let saved_wave = saved.map_or(0, |run| run.wave);
        let saved_tick = saved.map_or(0, Record::timed_ticks);
        Achievements {
            has_best,
            is_best_slowed: best.slowed,
            has_saved_run: saved.is_some(),
            has_practice: !self.practice_waves(services).is_empty(),
            best: fill_blanks_from(&self.poster.best, &figures),
            progress: self.poster.progress_text(saved_wave, saved_tick),
            saved_wave,
        }
    }
}

/// How far the player has come in a level.
pub struct Achievements {
    pub has_best: bool,
    pub is_best_slowed: bool,
    pub has_saved_run: bool,
    pub has_practice: bool,
    best: String,
    progress: String,
    saved_wave: u32,
}

impl Achievements {
    pub fn fill(&self, screen: &mut Screen, row: usize) {
        screen.set_in_row("best", row, &self.best);
        screen.set_in_row("progress", row, &self.progress);
        screen.set_in_row("wave", row, self.saved_wave);
    }
}

/// Returns a viewport in which the cards on show fit in one row.
pub fn fill(
    screen: &mut Screen,
    cards: &[GameCard],
    offers_saved_runs: bool,
    services: &Services,
) -> Viewport {
    let links = screen.links::<LauncherLinks>();
    let shown = if links.more.is_empty() {
        cards.len()
    } else {
        cards.len().min(CARDS_AT_ONCE)
    };
    screen.rows(&links.card, shown);
    screen.show(&links.more, shown < cards.len());
    screen.set("levels", cards.len());

    let title = services.launcher.title.trim().to_uppercase();
    let (heading, subheading) = title.rsplit_once(' ').unwrap_or((&title, ""));
    screen.set("heading", heading);
    screen.set("subheading", subheading);

    for (row, card) in cards[..shown].iter().enumerate() {
        let poster = &card.poster;
        let help = services.launcher.names.help(&services.bindings(card.game));
        screen.set_in_row("title", row, &*poster.title);
        screen.set_in_row("blurb", row, &*poster.blurb);
        screen.set_in_row("controls", row, fill_blanks_from(&poster.controls, &help));
        screen.set_in_row("author", row, &*poster.author);
        screen.show((&links.author, row), !poster.author.is_empty());
        screen.picture((&links.picture, row), &card.picture(services));
        screen.paint((&links.title, row), *poster.accent);

        let achievements = card.achievements(offers_saved_runs, services);
        achievements.fill(screen, row);
        screen.show((&links.best, row), achievements.has_best);
        screen.show((&links.no_best, row), !achievements.has_best);
        screen.show((&links.slowed, row), achievements.is_best_slowed);
        screen.show((&links.saved_run, row), achievements.has_saved_run);
        screen.show((&links.practice, row), achievements.has_practice);
    }

    // Of the wide and the narrow layout's cards, the wide layout's are the narrower.
    let card_width = screen
        .widgets(&links.card)
        .into_iter()
        .map(|card| card.width() + card.margin().axes_margin().x)
        .filter(|width| width.is_finite())
        .reduce(f32::min);
    let with_room_for = |cards: usize| Viewport {
        zoom: services.viewport.zoom * ZOOM,
        long_side: card_width.unwrap_or(0.0) * cards as f32,
        ..services.viewport
    };

    // In the narrow layout the cards are a list that scrolls, so the last of them need not shrink the others.
    let fewer = with_room_for(shown.min(CARDS_AT_ONCE - 1));
    if fewer.is_narrow() {
        return fewer;
    }
    with_room_for(shown)
}
