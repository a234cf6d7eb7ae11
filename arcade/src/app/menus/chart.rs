//! The history's chart: a column for each of the latest ranked and daily runs of one level, oldest first.

use super::{launcher::GameCard, run::card_of};
use crate::{app::result_texts::ResultTexts, kit::prelude::*, saves::Record};

const MOST_COLUMNS: usize = 30;

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct ChartLinks {
    /// Shown once a level has two results. It has that level's {chart_title}, the {chart_count} of runs,
    /// and the highest result among them, {chart_top}.
    whole: Widgets,
    /// Repeated for each run. Give it a Height.
    slot: Widgets,
    /// In a slot: the Panel that takes a share of its height, and the game's accent colour.
    column: Widgets,
}

impl ChartLinks {
    /// `records` has the newest first. Levels and parties cannot be compared, so those of the last run are shown.
    pub fn fill(
        &self,
        screen: &mut Screen,
        records: &[&Record],
        cards: &[GameCard],
        texts: &ResultTexts,
    ) {
        let counted = || records.iter().copied().filter(|record| record.counts());
        let card = counted().next().and_then(|newest| card_of(newest, cards));
        let party = counted()
            .next()
            .map(|newest| newest.party)
            .unwrap_or_default();
        let mut charted: Vec<&Record> = Vec::new();
        if let Some(card) = card {
            let rivals =
                counted().filter(|record| record.is_of(&card.level) && record.party == party);
            charted.extend(rivals.take(MOST_COLUMNS));
        }
        screen.show(&self.whole, charted.len() > 1);
        screen.rows(&self.slot, charted.len());
        let Some(card) = card else {
            return;
        };

        charted.reverse();
        let (shares, top) = if card.poster.aim.needs_win() {
            columns_of_wins(&charted, &card.poster, texts)
        } else {
            columns_of_results(&charted, &card.poster)
        };
        screen.set("chart_title", texts.with_party(&card.poster.title, party));
        screen.set("chart_count", shares.len());
        screen.set("chart_top", top);
        for (row, share) in shares.into_iter().enumerate() {
            screen.column((&self.column, row), share);
            screen.paint((&self.column, row), *card.poster.accent);
        }
    }
}

/// Each run's share of the chart's height, and the words for the highest.
fn columns_of_results(records: &[&Record], poster: &Poster) -> (Vec<f32>, String) {
    // A game's last measure is its finest: the score, if it has one.
    let measure = poster.measures().pop().unwrap_or(Measure::Score);
    let values = records.iter().map(|record| measure.of(record.result()));
    let top = values.clone().max().unwrap_or(0);
    let shares = values.map(|value| value as f32 / top.max(1) as f32);
    (shares.collect(), poster.measure_text(measure, top))
}

/// The same for a level that is to be won. A loss has no column, and a faster win has a higher one.
fn columns_of_wins(
    records: &[&Record],
    poster: &Poster,
    texts: &ResultTexts,
) -> (Vec<f32>, String) {
    let aim = *poster.aim;
    let best = aim.best_of(records.iter().copied());
    let share_of = |record: &&Record| match best {
        Some(best) if record.won && aim == Aim::WinInBestTime => {
            best.timed_ticks() as f32 / record.timed_ticks().max(1) as f32
        }
        Some(best) if record.won => record.score.max(1) as f32 / best.score.max(1) as f32,
        _ => 0.0,
    };
    let shares = records.iter().map(share_of).collect();
    (shares, texts.best_text(aim, best.map(Record::attempt)))
}
