//! What the command line, or a page's address, asks for.

use crate::{
    prelude::*,
    saves::RunKind,
    sim::{Day, Level, Replay, Ruleset, Run, Setup, Skill, Trace},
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
    /// Keeps the runs from setting bests, as a seed, a wave or a change to a field does.
    pub is_trial: bool,
    pub trace: Option<Trace>,
    /// Where the last run's replay is written.
    pub record: Option<std::path::PathBuf>,
    /// Plays this back.
    pub replay: Option<Replay>,
    /// Hands the player that replay at this tick.
    pub take_over: Option<u64>,
    /// Has a bot play, and start again whenever it loses.
    pub bot: Option<Skill>,
    /// Races this. It supplies the game, level, seed, wave and hero, where those are not given.
    pub ghost: Option<Replay>,
    /// Plays this day's run, whose seed and hero take the place of any others.
    pub daily: Option<Day>,
    /// A page's address, or a shared link, whose parameters fill in what is not given here.
    pub link: Option<String>,
    /// A score for the player to beat.
    pub beat: Option<u64>,
}

impl Launch {
    pub(super) fn kind(&self) -> RunKind {
        let is_altered =
            self.is_trial || self.bot.is_some() || self.wave.is_some() || !self.sets.is_empty();
        match self.daily {
            Some(day) if !is_altered && self.give.is_empty() => RunKind::Daily(day),
            _ if self.is_equipped() || self.ghost.is_some() => RunKind::Practice,
            _ if is_altered || self.seed.is_some() => RunKind::Custom,
            _ => RunKind::Ranked,
        }
    }

    /// The kind of saved run that opening a game continues, if any.
    pub(super) fn continues(&self) -> Option<RunKind> {
        Some(self.kind()).filter(|kind| matches!(kind, RunKind::Ranked | RunKind::Daily(_)))
    }

    fn is_equipped(&self) -> bool {
        self.hero.is_some() || !self.give.is_empty()
    }

    /// Drops all that was asked for one game, so that the next is an ordinary run.
    pub(super) fn forget_run(&mut self) {
        *self = Self {
            is_trial: self.is_trial,
            bot: self.bot,
            ..Self::default()
        };
    }

    pub(super) fn follow_ghost(&mut self) {
        let Some(Setup {
            game,
            seed,
            wave,
            level,
            hero,
            give,
            ..
        }) = self.ghost.as_ref().map(Replay::setup)
        else {
            return;
        };
        self.game.get_or_insert(game);
        (self.seed, self.wave) = (
            self.seed.or(Some(seed)),
            self.wave.or(Some(wave).filter(|wave| *wave > 1)),
        );
        (self.level, self.hero) = (self.level.take().or(level), self.hero.take().or(hero));
        if self.give.is_empty() {
            self.give = give;
        }
    }

    pub(super) fn setup(&self, level: &Level, library: &Library) -> Result<Setup> {
        let mut setup = Setup {
            seed: self
                .seed
                .unwrap_or_else(|| fyrox::rand::random::<u32>().into()),
            wave: self.wave.unwrap_or(1),
            sets: self.sets.clone(),
            level: level.stored_name(),
            hero: self.hero.clone(),
            give: self.give.clone(),
            ..Setup::new(level.game.id)
        };
        self.daily
            .map(|day| day.apply(&mut setup, library))
            .transpose()?;
        Ok(setup)
    }

    /// The level to go straight into. With no game named, a level, a hero or a day picks the first game
    /// that has it, and the other choices must suit at least one.
    pub(super) fn opening(&self, library: &Library) -> Result<Option<Level>> {
        let level = |game| Level::named(library, game, self.level.as_deref());
        let names_content = self.level.is_some() || self.is_equipped() || self.daily.is_some();
        if let Some(game) = &self.game {
            return level(game).map(Some);
        } else if self.kind() == RunKind::Ranked && !names_content {
            return Ok(None);
        }
        let mut errors = Vec::new();
        for game in Ruleset::offered(library) {
            match level(game).and_then(|level| Run::new(library, &self.setup(&level, library)?)) {
                Ok(run) => return Ok(names_content.then_some(run.level)),
                Err(error) => errors.push(error),
            }
        }
        ensure!(
            !names_content,
            "no game has that level, hero or weapon; name the game to see what it has"
        );
        errors.into_iter().next().map_or(Ok(None), Err)
    }
}
