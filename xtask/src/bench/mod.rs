//! `cargo xtask bench`: every figure beside its baseline and its target. It needs Linux.
//!
//! Each [`Group`] has a module, which runs `executor bench`, a real window or a browser, and prints one
//! line for each figure, marked `ok` or `MISS`. Most figures are ratios, so that they hold on any machine.
//! The command fails if any figure misses, once all of them are printed.

mod browser;
mod editing;
mod endurance;
mod instructions;
mod loading;
mod network;
mod players;
mod sound;
mod speed;
mod usage;

use std::{cell::RefCell, fmt, path::PathBuf, process::Command};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use serde_json::Value;
use xshell::{Shell, TempDir, cmd};

use crate::{
    process::{Process, Screen},
    setup::{self, DESKTOP},
};

const GAMES: [&str; 3] = ["rat-rumble", "crowd-dash", "survivors"];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Group {
    /// Frames, ticks and the horde, on the desktop
    Speed,
    /// The instructions in the horde's, the logic's and four players' ticks
    Instructions,
    /// Four players' ticks and frames, against one player's
    Players,
    /// A player's traffic, and a relay with 200 rooms
    Network,
    /// Loading a scene of many nodes, and another game beside it
    Loading,
    /// A save showing in the running game, and a selected node in the editor
    Editing,
    /// The sound's delay and levels
    Sound,
    /// Processor time in menus, and memory after switching games
    Usage,
    /// Size, start-up, frames and the horde, in Chromium
    Web,
    /// Memory over hours with no window, and over ten minutes in one and in Chromium
    Endurance,
}

/// What a figure should be.
#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtLeast(least) => f.pad(&format!("at least {least}")),
            Self::AtMost(most) => f.pad(&format!("at most {most}")),
        }
    }
}

thread_local! {
    /// The names of the figures that have missed their targets so far.
    static MISSES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Prints one figure's line, and remembers it if it is a miss.
pub fn report(name: &str, figure: f64, target: Target, detail: fmt::Arguments) {
    let holds = match target {
        Target::AtLeast(least) => figure >= least,
        Target::AtMost(most) => figure <= most,
    };
    let verdict = if holds { "ok  " } else { "MISS" };
    println!("{name:<60}{figure:>9.2}  {target:<14}{verdict}  {detail}");
    if !holds {
        MISSES.with_borrow_mut(|misses| misses.push(name.into()));
    }
}

/// Fails with the name of each figure that has missed, if any has.
pub fn require_no_miss() -> Result<()> {
    let misses = MISSES.take();
    ensure!(
        misses.is_empty(),
        "these figures miss their targets:\n  {}",
        misses.join("\n  ")
    );
    Ok(())
}

/// Prints the line for `one` divided by `other`, and gives both in their unit.
fn report_ratio(name: &str, (one, other): (f64, f64), unit: &str, target: Target) {
    let detail = format_args!("{one:.2} against {other:.2} {unit}");
    report(name, one / other, target, detail);
}

/// Prints how many times as long the stock pipeline's frame takes as ours, and the floor under both.
fn report_frame(name: &str, line: &Value, least: f64) {
    let (stock, ours) = pair(line, "stock_frame_ms", "frame_ms");
    let floor = number(line, "floor_ms");
    let detail = format_args!("{stock:.2} against {ours:.2} ms, over a floor of {floor:.2}");
    report(name, stock / ours, Target::AtLeast(least), detail);
}

/// A figure from a line of JSON. A missing one is NaN, which misses every target.
pub fn number(figures: &Value, name: &str) -> f64 {
    figures[name].as_f64().unwrap_or(f64::NAN)
}

/// Two figures from one line, for [`report_ratio`].
fn pair(figures: &Value, one: &str, other: &str) -> (f64, f64) {
    (number(figures, one), number(figures, other))
}

fn json_lines(text: &str) -> Result<Vec<Value>> {
    let mut lines = Vec::new();
    for line in text.lines() {
        lines.push(serde_json::from_str(line)?);
    }
    Ok(lines)
}

/// What every group of benchmarks works with.
struct Bench<'a> {
    shell: &'a Shell,
    executor: PathBuf,
    screen: Screen,
}

impl Bench<'_> {
    fn executor(&self) -> Command {
        let mut command = Command::new(&self.executor);
        command.current_dir(self.shell.current_dir());
        command
    }

    /// Starts the game in a window.
    fn window(&self, screen: &Screen, saves: &TempDir, arguments: &str) -> Result<Process> {
        let mut command = self.executor();
        command
            .env("DISPLAY", &screen.display)
            .arg("--save-dir")
            .arg(saves.path());
        Process::start(command.args(arguments.split_whitespace()))
    }

    /// Runs `executor bench`, and returns each line of its figures.
    fn executor_bench(&self, arguments: &[&str]) -> Result<Vec<Value>> {
        let executor = &self.executor;
        let output = cmd!(self.shell, "{executor} bench {arguments...} --json")
            .env("DISPLAY", &self.screen.display)
            .quiet()
            .ignore_stderr()
            .read()?;
        json_lines(&output)
    }
}

/// Runs these groups, or all of them if none is named. `editors` are the two editor programs to compare.
pub fn run(shell: &Shell, mut groups: &[Group], editors: &[PathBuf]) -> Result<()> {
    if groups.is_empty() {
        groups = Group::value_variants();
    }

    let packages = [
        setup::BUILD,
        setup::WINDOW,
        setup::SCREEN,
        setup::BROWSER,
        setup::SOUND_SERVER,
        "brotli",
        "valgrind",
    ];
    setup::packages(shell, &packages)?;
    cmd!(shell, "cargo build {DESKTOP...} --bins --examples").run()?;
    let bench = Bench {
        shell,
        executor: setup::program(shell, "debug", "executor")?,
        screen: Screen::start()?,
    };

    for group in groups {
        match group {
            Group::Speed => bench.speed()?,
            Group::Instructions => bench.instructions()?,
            Group::Players => bench.players()?,
            Group::Network => bench.network()?,
            Group::Loading => bench.loading()?,
            Group::Editing => bench.editing(editors)?,
            Group::Sound => bench.sound()?,
            Group::Usage => bench.usage()?,
            Group::Web => bench.web()?,
            Group::Endurance => bench.endurance()?,
        }
    }
    require_no_miss()
}
