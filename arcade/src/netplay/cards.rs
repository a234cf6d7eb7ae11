//! The rule by which a card is chosen for a player who is away or slow, so that nobody stalls the others.
//!
//! Every peer applies it alike to the confirmed run. The choice goes into the replay as that player's own.

use crate::{
    prelude::*,
    sim::{Commands, Phase, Run, Seat, SeatSet},
};

/// The ticks that the others wait for a player to choose a card, where the host's data does not say.
const USUAL_PATIENCE: u32 = 15 * 60;
const FIRST_CARD: u8 = 1;

/// The rule, with all that it remembers. Handovers carry it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct CardRule {
    /// In ticks.
    patience: u32,
    /// The place of the seat that the others are waiting for.
    awaited: u8,
    /// How many ticks they have waited.
    waited: u32,
}

impl CardRule {
    pub fn new(patience: u32) -> Self {
        Self {
            patience: if patience == 0 {
                USUAL_PATIENCE
            } else {
                patience
            },
            ..Self::default()
        }
    }

    /// The commands for the run's next tick, from those of a row in which these seats are away.
    pub fn apply(&mut self, run: &Run, commands: Commands, away: SeatSet) -> Commands {
        let waited = std::mem::take(&mut self.waited);
        let Some(chooser) = chooser(run) else {
            return commands;
        };
        let command = commands.of(chooser);
        let chosen_for_them = commands.with(chooser, command.choosing(FIRST_CARD));
        if away.has(chooser) {
            return chosen_for_them;
        }

        let holds_others_up = commands.seats().has(chooser) && commands.seats().len() > 1;
        if !holds_others_up || command.choice() != 0 {
            return commands;
        }
        let place = chooser.index() as u8;
        let waited = if place == self.awaited { waited } else { 0 };
        if waited >= self.patience {
            return chosen_for_them;
        }
        self.awaited = place;
        self.waited = waited + 1;
        commands
    }

    /// The ticks until a card is chosen for the player whom the others are waiting for.
    pub fn patience_left(&self) -> Option<u32> {
        if self.waited == 0 {
            return None;
        }
        Some(self.patience.saturating_sub(self.waited))
    }
}

fn chooser(run: &Run) -> Option<Seat> {
    if run.progress().phase != Phase::Choosing {
        return None;
    }
    Some(run.rules().chooser().unwrap_or(run.seats().first()))
}
