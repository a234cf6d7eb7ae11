//! What the command line, or a page's address, asks for.

use crate::{
    prelude::*,
    sim::{Replay, Ruleset, Run, Setup, Skill, Trace},
};

/// How the arcade opens. The default is the launcher.
#[derive(Default)]
#[non_exhaustive]
pub struct Launch {
    /// Goes straight into this game.
    pub game: Option<String>,
    pub seed: Option<u64>,
    pub wave: Option<u32>,
    /// Changes to fields, each as `Node.field=value`.
    pub sets: Vec<String>,
    /// Keeps the runs out of the saves, as a seed, a wave or a change to a field does.
    pub is_trial: bool,
    pub trace: Option<Trace>,
    /// Where the last run's replay is written.
    pub record: Option<std::path::PathBuf>,
    /// Plays this back.
    pub replay: Option<Replay>,
    /// Has a bot play, and start again whenever it loses.
    pub bot: Option<Skill>,
}

impl Launch {
    pub(super) fn is_custom(&self) -> bool {
        self.is_trial
            || self.bot.is_some()
            || self.seed.is_some()
            || self.wave.is_some()
            || !self.sets.is_empty()
    }

    pub(super) fn setup(&self, game: &str) -> Setup {
        let seed = self.seed.unwrap_or_else(|| fyrox::rand::random::<u32>().into());
        Setup { seed, wave: self.wave.unwrap_or(1), sets: self.sets.clone(), ..Setup::new(game) }
    }

    /// With no game named, the rest must suit at least one.
    pub(super) fn check(&self, library: &Library) -> Result<()> {
        if self.game.is_some() || !self.is_custom() {
            return Ok(());
        }
        let outcomes = Ruleset::listed(library.registry)
            .into_iter()
            .map(|game| Run::new(library, &self.setup(game)).map(drop));
        outcomes.reduce(|first, next| first.or_else(|error| next.map_err(|_| error))).unwrap_or(Ok(()))
    }
}
