//! What the command line, or a page's address, asks for.

use crate::{
    prelude::*,
    sim::{Level, Replay, Ruleset, Run, Setup, Skill, Trace},
};

/// How the arcade opens. The default is the launcher.
#[derive(Default)]
#[non_exhaustive]
pub struct Launch {
    /// Goes straight into this game.
    pub game: Option<String>,
    pub seed: Option<u64>,
    pub wave: Option<u32>,
    pub level: Option<String>,
    /// A hero, and what it starts with, as in a `Setup`. Both ignore locks, and make the run practice.
    pub hero: Option<String>,
    pub give: Vec<String>,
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
            || self.is_equipped()
            || self.bot.is_some()
            || self.seed.is_some()
            || self.wave.is_some()
            || !self.sets.is_empty()
    }

    pub(super) fn is_equipped(&self) -> bool {
        self.hero.is_some() || !self.give.is_empty()
    }

    pub(super) fn setup(&self, level: &Level) -> Setup {
        Setup {
            seed: self.seed.unwrap_or_else(|| fyrox::rand::random::<u32>().into()),
            wave: self.wave.unwrap_or(1),
            sets: self.sets.clone(),
            level: level.stored_name(),
            hero: self.hero.clone(),
            give: self.give.clone(),
            ..Setup::new(level.game.id)
        }
    }

    /// The level to go straight into. With no game named, a level or a hero picks the first game that has
    /// it, and the other choices must suit at least one.
    pub(super) fn opening(&self, library: &Library) -> Result<Option<Level>> {
        let level = |game| Level::named(library, game, self.level.as_deref());
        let names_content = self.level.is_some() || self.is_equipped();
        if let Some(game) = &self.game {
            return level(game).map(Some);
        } else if !self.is_custom() && !names_content {
            return Ok(None);
        }
        let mut errors = Vec::new();
        for game in Ruleset::offered(library) {
            match level(game).and_then(|level| Run::new(library, &self.setup(&level))) {
                Ok(run) => return Ok(names_content.then_some(run.level)),
                Err(error) => errors.push(error),
            }
        }
        ensure!(!names_content, "no game has that level, hero or weapon; name the game to see what it has");
        errors.into_iter().next().map_or(Ok(None), Err)
    }
}
