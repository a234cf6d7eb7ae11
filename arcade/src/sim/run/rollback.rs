//! Playing ahead on a guess, and going back when it was wrong.
//!
//! Over a network there are two runs. The *confirmed* one takes only commands that are certain. The
//! *predicted* one is on screen, a few ticks ahead:
//!
//! 1. It plays each of its ticks with `predict`.
//! 2. It is shown each tick of the confirmed run, with `confirm`.
//! 3. After a wrong guess, `copy_from` puts it where the confirmed run is, and it predicts those ticks again.
//!
//! Through all of that, `take_events` gives each event once.

use super::Run;
use crate::{
    prelude::*,
    sim::{
        Announced, Announcer, Commands, Rules,
        events::Source,
        logic::{Cue, Logic},
        snapshot,
    },
};

impl Run {
    /// Goes to where another run of the same level and set-up is. It is a plain copy, with nothing encoded.
    pub fn copy_from(&mut self, other: &Self) -> Result<()> {
        ensure!(
            self.structure_hash == other.structure_hash,
            "the run to copy is of another game, or of other data"
        );
        for (own, others) in self.state_slots.iter().zip(&other.state_slots) {
            own.copy(&mut self.scene.graph, others, &other.scene.graph);
        }
        self.tick = other.tick;
        self.ledger.roll_back();
        Ok(())
    }

    /// Plays a tick on a guess, or plays it again. Only those of its events that are new are for the view.
    pub fn predict(&mut self, commands: impl Into<Commands>) {
        self.play(commands.into());
        let mut announcer = self.ledger.announcer(self.tick, Source::Predicted);
        announce(
            self.rules.get(&self.scene.graph),
            &self.scene.graph,
            &mut announcer,
        );
    }

    /// Keeps the last predicted tick's events from the view. The run must then be rolled back.
    pub fn drop_last_prediction(&mut self) {
        self.ledger.drop_prediction(self.tick);
    }

    /// Hears of the tick that the `confirmed` run has just played. Call it after every one, whether or not it
    /// was guessed right. Those of its events that no guess has had are for the view.
    pub fn confirm(&mut self, confirmed: &Self) {
        self.ledger.expire(confirmed.tick);
        let mut announcer = self.ledger.announcer(confirmed.tick, Source::Confirmed);
        announce(confirmed.rules(), &confirmed.scene.graph, &mut announcer);
    }

    /// The events that the view has not had. After a plain `tick`, they are those of that tick.
    pub fn take_events(&mut self) -> Vec<Announced> {
        if !self.ledger.is_up_to_date {
            let mut announcer = self.ledger.announcer(self.tick, Source::Plain);
            announce(
                self.rules.get(&self.scene.graph),
                &self.scene.graph,
                &mut announcer,
            );
        }
        self.ledger.take()
    }

    /// Says whether the run has been rolled back since the last call.
    pub(crate) fn take_correction(&mut self) -> bool {
        std::mem::take(&mut self.ledger.is_corrected)
    }

    /// A hash of all that decides the run's future. Unlike the state's checksum, it may change from one release
    /// to the next.
    pub fn whole_hash(&self) -> Result<u64> {
        let states = snapshot::save_states(self.registry, &self.scene.graph)?;
        let seal = snapshot::seal(&states, self.structure_hash);
        Ok((self.tick << 32) | u64::from(seal))
    }
}

fn announce(rules: &dyn Rules, graph: &Graph, announcer: &mut Announcer) {
    rules.announce(announcer);
    if let Some(logic) = Logic::of(graph) {
        announcer.announce(&Cue::all(logic));
    }
}
