//! The history's chart: a column for each of the latest ranked and daily runs of one level, oldest first.

use super::{launcher::GameCard, run::card_of};
use crate::{kit::prelude::*, saves::Record};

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
    /// `records` has the newest first. Levels cannot be compared, so the one that was played last is shown.
    pub fn fill(&self, screen: &mut Screen, records: &[&Record], cards: &[GameCard]) {
        let counted = || records.iter().copied().filter(|record| record.counts());
        let card = counted().next().and_then(|newest| card_of(newest, cards));
        let mut charted: Vec<&Record> = Vec::new();
        if let Some(card) = card {
            let of_level = counted().filter(|record| record.is_of(&card.level));
            charted.extend(of_level.take(MOST_COLUMNS));
        }
        screen.show(&self.whole, charted.len() > 1);
        screen.rows(&self.slot, charted.len());
        let Some(card) = card else {
            return;
        };

        // A game's last measure is its finest: the score, if it has one.
        let measure = card.poster.measures().pop().unwrap_or(Measure::Score);
        let values: Vec<u64> = charted
            .iter()
            .rev()
            .map(|it| measure.of(it.result()))
            .collect();
        let top = values.iter().copied().max().unwrap_or(0);
        screen.set("chart_title", &*card.poster.title);
        screen.set("chart_count", values.len());
        screen.set("chart_top", card.poster.measure_text(measure, top));
        for (row, value) in values.into_iter().enumerate() {
            screen.column((&self.column, row), value as f32 / top.max(1) as f32);
            screen.paint((&self.column, row), *card.poster.accent);
        }
    }
}
