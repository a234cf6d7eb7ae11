//! Processor time in menus, and memory after switching games, in a real window.

use anyhow::Result;

use super::{Bench, GAMES, Target::AtMost, report_ratio};
use crate::process::wait;

const START_SECONDS: u64 = 4;
/// With three games in each, these make 51 switches.
const ROUND_TRIPS: usize = 17;

impl Bench<'_> {
    pub fn usage(&self) -> Result<()> {
        let saves = self.shell.create_temp_dir()?;
        let mut playing = Vec::new();
        for game in GAMES {
            let window =
                self.window(&self.screen, &saves, &format!("--game {game} --bot expert"))?;
            wait(START_SECONDS);
            playing.push(window.load()?);
            self.screen.keys("Escape")?;
            wait(1);
            report_ratio(
                &format!("{game}: processor time paused / in play"),
                (window.load()?, playing[playing.len() - 1]),
                "cores",
                AtMost(0.2),
            );
        }

        // A bot's runs are not saved, so the launcher keeps its layout.
        let window = self.window(&self.screen, &saves, "--bot expert")?;
        wait(START_SECONDS);
        report_ratio(
            "launcher: processor time / Rat Rumble's",
            (window.load()?, playing[0]),
            "cores",
            AtMost(0.2),
        );
        let round_trip = || {
            for steps in ["", "Right", "Right Right"] {
                self.screen.keys(&format!("{steps} Return Return"))?;
                wait(1);
                self.screen.keys("Escape Down Down Down Down Return")?;
            }
            window.megabytes("VmRSS")
        };
        let sizes = (0..ROUND_TRIPS)
            .map(|_| round_trip())
            .collect::<Result<Vec<_>>>()?;
        report_ratio(
            "memory after 51 switches / after the first three",
            (sizes[ROUND_TRIPS - 1], sizes[0]),
            "MB",
            AtMost(1.05),
        );
        Ok(())
    }
}
