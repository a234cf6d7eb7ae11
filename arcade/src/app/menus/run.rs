//! The page of one run in the history, with all that the player can do with it, and the summary of a run,
//! which this page shares with the history's rows.

use std::collections::BTreeSet;

use super::{history::ListedRun, launcher::GameCard};
use crate::{app::Services, assets::fill_blanks_from, kit::prelude::*, saves::Record};

/// The page has only the buttons that its run can use: Reopen, Watch, Race, Share, SaveReplay, Star and Delete.
#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "a84f2d63-0c97-4b15-8e7a-5d3c1b9f6e20")]
#[visit(optional)]
pub struct RunLinks {
    layout: Layout,
    /// Repeated once. It holds the widgets of the summary.
    #[reflect(tag = "required")]
    run: Widgets,
    summary: SummaryLinks,
    /// Shown while the run has no star.
    star: Widgets,
    /// Shown while it has one.
    unstar: Widgets,
    /// Shown except while the page asks.
    buttons: Widgets,
    /// Shown after Delete is pressed. It asks whether to, and has a button with the action ConfirmDelete.
    #[reflect(tag = "required")]
    question: Widgets,
}

/// A run has the blanks {game#}, {level#}, {date#}, {result#}, {kind#} and {note#}, and a file has {file#}.
#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct SummaryLinks {
    /// Shown for a run.
    of_run: Widgets,
    /// Shown for a replay's file.
    of_file: Widgets,
    /// Shown for a run in a game's own scene.
    first_level: Widgets,
    /// Shown for a run in any other level.
    other_level: Widgets,
    /// Shown for a run that can be continued.
    unfinished: Widgets,
    /// Shown for a run that holds a best.
    best: Widgets,
    /// Shown for a run that the player has starred.
    starred: Widgets,
    /// Shown for a slowed run.
    slowed: Widgets,
    /// Shown for a run without a replay. Its {note#} says why it has none.
    note: Widgets,
}

/// The card of a run's level. A run outlives its level's scene, and then has its game's card.
/// A pack's run has none while that pack is removed.
pub fn card_of<'a>(record: &Record, cards: &'a [GameCard]) -> Option<&'a GameCard> {
    let mut of_game = cards
        .iter()
        .filter(|card| card.game.rules.id == record.game);
    if record.pack().is_some() {
        return of_game.find(|card| record.is_of(&card.level));
    }
    let first = of_game.next().filter(|card| card.is_games_own())?;
    if record.level.is_none() {
        return Some(first);
    }
    Some(
        of_game
            .find(|card| record.is_of(&card.level))
            .unwrap_or(first),
    )
}

/// Whether a run leads its day, or its level in a measure that its game has. The history keeps a leader in
/// every measure, such as the wave in a game that has no waves. Where only a win counts, only the best win leads.
fn is_best_of_own(record: &Record, card: &GameCard, services: &Services) -> bool {
    let history = &services.saves.history;
    let aim = *card.poster.aim;
    let day = record.purpose.daily();
    if aim.needs_win() || (day.is_some() && record.won) {
        let best = history.best_run(&card.level, record.party, day, aim);
        return best.is_some_and(|best| best.id == record.id);
    }
    if day.is_some() {
        return true;
    }
    let best = history.best(&card.level, record.party);
    let measures = card.poster.measures();
    record.score > 0
        && measures
            .iter()
            .any(|it| it.of(record.result()) == it.of(best))
}

impl SummaryLinks {
    /// `bests` has the ids of the runs that hold a best.
    pub fn fill(
        &self,
        screen: &mut Screen,
        row: usize,
        entry: &ListedRun,
        bests: &BTreeSet<&str>,
        cards: &[GameCard],
        services: &Services,
    ) {
        screen.show((&self.of_run, row), matches!(entry, ListedRun::Run(_)));
        screen.show((&self.of_file, row), matches!(entry, ListedRun::File(_)));
        let record = match entry {
            ListedRun::Run(id) => services.saves.history.latest_of(id),
            ListedRun::File(path) => {
                let name = path.rsplit('/').next().unwrap_or(path);
                screen.set_foreign(&format!("file#{row}"), name);
                None
            }
        };
        let Some(record) = record else {
            return;
        };
        let Some(card) = card_of(record, cards) else {
            return;
        };

        let game = cards.iter().find(|it| it.game.rules.id == record.game);
        let words = &services.launcher.results;
        let date = record.day().map(|day| day.to_string());
        screen.set_in_row("game", row, &*game.unwrap_or(card).poster.title);
        screen.set_in_row("level", row, &*card.poster.title);
        screen.set_in_row("date", row, date.unwrap_or_default());
        let mut result = card.poster.result_text(record.result(), record.attempt());
        if let Some(seat) = record.winner {
            let name = &services.launcher.players.of(seat).name;
            result = fill_blanks_from(&words.winner, &[("seat", name)]);
        } else if record.party.versus {
            result = clock_time(record.result().seconds);
        } else if record.won {
            result = fill_blanks_from(&words.won, &[("result", result)]);
        }
        screen.set_in_row("result", row, result);
        screen.set_in_row("kind", row, words.listed_kind(record));
        screen.set_in_row("note", row, words.replay_text(record.replay));

        let is_best = bests.contains(record.id.as_str()) && is_best_of_own(record, card, services);
        for (widgets, is_shown) in [
            (&self.first_level, card.is_games_own()),
            (&self.other_level, !card.is_games_own()),
            (&self.unfinished, record.can_continue()),
            (&self.best, is_best),
            (&self.starred, record.is_starred()),
            (&self.slowed, record.slowed),
            (&self.note, !record.has_replay()),
        ] {
            screen.show((widgets, row), is_shown);
        }
    }
}

#[derive(Default)]
pub struct RunPage {
    pub entry: Option<ListedRun>,
    /// Whether the page is asking the player to confirm Delete.
    pub is_asking: bool,
}

impl RunPage {
    pub fn fill(&self, screen: &mut Screen, cards: &[GameCard], services: &Services) {
        let links = screen.links::<RunLinks>();
        let history = &services.saves.history;
        screen.rows(&links.run, usize::from(self.entry.is_some()));
        if let Some(entry) = &self.entry {
            let bests = history.holders_of_bests();
            links
                .summary
                .fill(screen, 0, entry, &bests, cards, services);
        }

        let record = match &self.entry {
            Some(ListedRun::Run(id)) => history.latest_of(id),
            _ => None,
        };
        let is_file = matches!(self.entry, Some(ListedRun::File(_)));
        let has_replay = record.is_some_and(Record::has_replay);
        for (action, is_shown) in [
            (Action::Reopen, record.is_some_and(Record::can_continue)),
            (Action::Watch, has_replay || is_file),
            (Action::Race, has_replay || is_file),
            (Action::Share, has_replay),
            (Action::SaveReplay, has_replay),
            (Action::Star, record.is_some()),
            (Action::Delete, has_replay && !self.is_asking),
        ] {
            screen.show_buttons(action, is_shown);
        }

        let is_starred = record.is_some_and(Record::is_starred);
        screen.show(&links.star, !is_starred);
        screen.show(&links.unstar, is_starred);
        screen.show(&links.buttons, !self.is_asking);
        screen.show(&links.question, self.is_asking);
    }
}
