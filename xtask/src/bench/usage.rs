//! Processor time in menus, and memory after switching games, in a real window.

use anyhow::Result;
use xshell::TempDir;

use super::{Bench, GAMES, Target::AtMost, report_ratio};
use crate::process::{Process, wait};

/// A window is given this long to open before it is measured.
const START_SECONDS: u64 = 4;
/// With three games in each, these make 51 switches.
const ROUND_TRIPS: usize = 17;
/// The keys that lead from the launcher's first card to each game's.
const KEYS_TO_EACH_CARD: [&str; 3] = ["", "Right", "Right Right"];
/// The keys that lead from play, through the pause card, back to the launcher.
const KEYS_TO_LAUNCHER: &str = "Escape Down Down Down Down Return";

impl Bench<'_> {
    pub fn usage(&self) -> Result<()> {
        let saves = self.shell.create_temp_dir()?;
        let mut loads_in_play = Vec::new();
        for game in GAMES {
            loads_in_play.push(self.play_and_pause(game, &saves)?);
        }

        // A bot's runs are not saved, so the launcher keeps its layout.
        let launcher = self.window(&self.screen, &saves, "--bot expert")?;
        wait(START_SECONDS);
        let name = "launcher: processor time / Rat Rumble's";
        let loads = (launcher.load()?, loads_in_play[0]);
        report_ratio(name, loads, "cores", AtMost(0.2));

        self.switch_games(&launcher)
    }

    /// Reports a game's load while it is paused, and returns its load in play.
    fn play_and_pause(&self, game: &str, saves: &TempDir) -> Result<f64> {
        let window = self.window(&self.screen, saves, &format!("--game {game} --bot expert"))?;
        wait(START_SECONDS);
        let playing = window.load()?;

        self.screen.keys("Escape")?;
        wait(1);
        let paused = window.load()?;

        let name = format!("{game}: processor time paused / in play");
        report_ratio(&name, (paused, playing), "cores", AtMost(0.2));
        Ok(playing)
    }

    fn switch_games(&self, window: &Process) -> Result<()> {
        self.visit_each_game()?;
        let after_first_trip = window.megabytes()?;
        for _ in 1..ROUND_TRIPS {
            self.visit_each_game()?;
        }

        let name = "memory after 51 switches / after the first three";
        let sizes = (window.megabytes()?, after_first_trip);
        report_ratio(name, sizes, "MB", AtMost(1.05));
        Ok(())
    }

    fn visit_each_game(&self) -> Result<()> {
        for to_card in KEYS_TO_EACH_CARD {
            self.screen.keys(&format!("{to_card} Return Return"))?;
            wait(1);
            self.screen.keys(KEYS_TO_LAUNCHER)?;
        }
        Ok(())
    }
}
