//! Turns the flags that describe a run into what they stand for: a set-up, a day, and open files.
//!
//! The window and `simulate` take the same flags, so both come here.

use std::{fs::File, io::Write, num::NonZeroU64, path::PathBuf};

use anyhow::{Context, Result, ensure};
use arcade::{Day, Library, Replay, Setup, Trace};

use crate::cli::RunFlags;

impl RunFlags {
    /// What the run starts from. Whatever no flag gives is the ghost's, or else the first game's usual.
    pub fn setup(&self, ghost: Option<&Replay>, library: &Library) -> Result<Setup> {
        let mut setup = match (ghost, &self.game, &self.level) {
            (Some(ghost), ..) => ghost.setup(),
            (None, Some(game), _) => Setup::new(game),
            (None, None, Some(level)) => Setup::new(library.game_with_level(level)?),
            (None, None, None) => {
                Setup::new(library.games().first().context("the data has no game")?)
            }
        };
        if let Some(game) = &self.game {
            setup.game = game.clone();
        }
        if let Some(seed) = self.seed {
            setup.seed = seed;
        }
        if let Some(wave) = self.wave {
            setup.wave = wave;
        }
        if self.level.is_some() {
            setup.level = self.level.clone();
        }
        if self.hero.is_some() {
            setup.character = self.hero.clone();
        }
        if !self.give.is_empty() {
            setup.give = self.give.clone();
        }
        if self.unhurt {
            setup.unhurt_for = Setup::ALWAYS;
        }
        if let Some(players) = self.players {
            setup.players = players.into();
        }
        if self.versus {
            setup.versus = true;
            setup.players = setup.players.max(2);
        }
        setup.sets = self.set.clone();
        if let Some(day) = self.day() {
            day.apply(&mut setup, library)?;
        }
        Ok(setup)
    }

    /// The day that `--daily` asks for. With no date after it, that is today.
    pub fn day(&self) -> Option<Day> {
        self.daily.map(|day| day.unwrap_or_else(Day::today))
    }

    /// Reads the replay that `--ghost` names.
    pub fn read_ghost(&self) -> Result<Option<Replay>> {
        match &self.ghost {
            Some(file) => Ok(Some(arcade::read_replay(file)?)),
            None => Ok(None),
        }
    }

    /// Creates the file that `--trace` names.
    pub fn open_trace(&self) -> Result<Option<Trace>> {
        let Some(path) = &self.trace else {
            return Ok(None);
        };
        let out: Box<dyn Write> = if path.to_str() == Some("-") {
            Box::new(std::io::stdout())
        } else {
            let file = File::create(path)
                .with_context(|| format!("cannot write the trace to {}", path.display()))?;
            Box::new(file)
        };
        let every = self.every.unwrap_or(NonZeroU64::MIN);
        Ok(Some(Trace::new(out, every)))
    }

    /// The file that `--record` names. It is checked now, so that no long run is lost to a mistyped folder.
    pub fn record_path(&self) -> Result<Option<PathBuf>> {
        let Some(path) = &self.record else {
            return Ok(None);
        };
        let whole_path = std::path::absolute(path)?;
        let has_folder = whole_path.parent().is_some_and(|folder| folder.is_dir());
        ensure!(
            has_folder && !path.is_dir(),
            "cannot record to {}: it must be a file in a folder that exists",
            path.display()
        );
        Ok(Some(path.clone()))
    }
}
