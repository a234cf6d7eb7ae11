//! Processor time and memory, of the real program.

use std::{
    io::{BufRead, BufReader},
    process::Command,
};

use anyhow::{Context, Result};

use super::{
    Bench, GAMES,
    Target::AtMost,
    process::{Process, Screen, wait},
    report_ratio,
};
use crate::setup;

const START_SECONDS: u64 = 4;
/// With three games in each, these make 51 switches.
const ROUND_TRIPS: usize = 17;
/// Each game's ticks with no window, and the fields that keep its bot alive for them.
const LONG_RUNS: [(u64, &[&str]); 3] = [
    (3_000_000, &["Player.max_hp=1000000000", "Rules.rounds_to_win=1"]),
    (648_000, &["Rules.hitbox_share=0"]),
    (648_000, &["Player.max_hp=1000000000"]),
];

impl Bench<'_> {
    fn window(&self, screen: &Screen, saves: &xshell::TempDir, arguments: &[&str]) -> Result<Process> {
        let mut command = Command::new(&self.executor);
        Process::start(
            command
                .current_dir(self.shell.current_dir())
                .env("DISPLAY", &screen.display)
                .arg("--save-dir")
                .arg(saves.path())
                .args(arguments),
        )
    }

    pub fn usage(&self) -> Result<()> {
        let saves = self.shell.create_temp_dir()?;
        let mut playing = Vec::new();
        for game in GAMES {
            let window = self.window(&self.screen, &saves, &["--game", game, "--bot", "expert"])?;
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

        let window = self.window(&self.screen, &saves, &[])?;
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
        let sizes = (0..ROUND_TRIPS).map(|_| round_trip()).collect::<Result<Vec<_>>>()?;
        report_ratio(
            "memory after 51 switches / after the first three",
            (sizes[ROUND_TRIPS - 1], sizes[0]),
            "MB",
            AtMost(1.05),
        );
        Ok(())
    }

    /// The windows and the page run side by side, as only their memory is measured.
    pub fn endurance(&self) -> Result<()> {
        let saves = self.shell.create_temp_dir()?;
        let empty_peak = {
            let mut empty = Command::new(setup::program(self.shell, "debug/examples", "empty_window")?);
            let empty = Process::start(empty.current_dir(saves.path()).env("DISPLAY", &self.screen.display))?;
            wait(3 * START_SECONDS);
            empty.megabytes("VmHWM")?
        };
        let page = self.start_page_memory()?;
        // A game pauses when another window takes its focus, so each has a screen of its own.
        let screens = [Screen::start()?, Screen::start()?, Screen::start()?];
        let open = |(game, screen)| self.window(screen, &saves, &["--game", game, "--bot", "expert"]);
        let windows = GAMES.into_iter().zip(&screens).map(open).collect::<Result<Vec<_>>>()?;
        wait(60);
        let early = windows.iter().map(|window| window.megabytes("VmRSS")).collect::<Result<Vec<_>>>()?;
        wait(540);
        for ((game, window), early) in GAMES.into_iter().zip(windows).zip(early) {
            report_ratio(
                &format!("{game}: memory after 10 minutes / after 1"),
                (window.megabytes("VmRSS")?, early),
                "MB",
                AtMost(1.05),
            );
            report_ratio(
                &format!("{game}: peak memory / an empty window's"),
                (window.megabytes("VmHWM")?, empty_peak),
                "MB",
                AtMost(1.5),
            );
        }
        super::browser::report_page_memory(page)?;
        GAMES
            .into_iter()
            .zip(LONG_RUNS)
            .try_for_each(|(game, (ticks, sets))| self.long_run(game, ticks, sets))
    }

    /// The trace paces the looks at its memory.
    fn long_run(&self, game: &str, ticks: u64, sets: &[&str]) -> Result<()> {
        let mut command = Command::new(&self.executor);
        command.current_dir(self.shell.current_dir()).args([
            "simulate", "--game", game, "--bot", "expert", "--trace", "-", "--every", "3600", "--ticks",
        ]);
        let mut run =
            Process::start(command.arg(ticks.to_string()).args(sets.iter().flat_map(|set| ["--set", set])))?;
        let minutes = BufReader::new(run.0.stdout.take().context("no output")?).lines();
        let sizes: Vec<_> = minutes.filter_map(|_| run.megabytes("VmRSS").ok()).collect();
        let (last, warm) = (sizes.last().context("the run gave no trace")?, sizes[sizes.len() / 6]);
        report_ratio(
            &format!("{game}: memory after {} minutes / when warm", sizes.len()),
            (*last, warm),
            "MB",
            AtMost(1.05),
        );
        Ok(())
    }
}
