//! `cargo xtask bench`: every figure beside its baseline and its target. It needs Linux.

mod browser;
mod endurance;
mod sound;
mod speed;
mod usage;

use std::{fmt, path::PathBuf, process::Command};

use anyhow::Result;
use clap::ValueEnum;
use serde_json::Value;
use xshell::{Shell, TempDir, cmd};

use crate::{
    process::{Process, Screen},
    setup,
};

const GAMES: [&str; 3] = ["rat-rumble", "crowd-dash", "survivors"];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Group {
    /// Frames, ticks and the horde, on the desktop
    Speed,
    /// The sound's delay and levels
    Sound,
    /// Processor time in menus, and memory after switching games
    Usage,
    /// Size, start-up, frames and the horde, in Chromium
    Web,
    /// Memory over hours with no window, and over ten minutes in one and in Chromium
    Endurance,
}

enum Target {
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

fn report(name: &str, figure: f64, target: Target, detail: fmt::Arguments) {
    let holds = match target {
        Target::AtLeast(least) => figure >= least,
        Target::AtMost(most) => figure <= most,
    };
    println!(
        "{name:<56}{figure:>9.2}  {target:<14}{}  {detail}",
        if holds { "ok  " } else { "MISS" }
    );
}

/// Reports `one` over `other`, with both.
fn report_ratio(name: &str, (one, other): (f64, f64), unit: &str, target: Target) {
    report(
        name,
        one / other,
        target,
        format_args!("{one:.2} against {other:.2} {unit}"),
    );
}

fn number(figures: &Value, name: &str) -> f64 {
    figures[name].as_f64().unwrap_or(f64::NAN)
}

fn json_lines(text: &str) -> Result<Vec<Value>> {
    Ok(text
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<_, _>>()?)
}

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

    fn window(&self, screen: &Screen, saves: &TempDir, arguments: &str) -> Result<Process> {
        let mut command = self.executor();
        command
            .env("DISPLAY", &screen.display)
            .arg("--save-dir")
            .arg(saves.path());
        Process::start(command.args(arguments.split_whitespace()))
    }

    fn executor_bench(&self, arguments: &[&str]) -> Result<Vec<Value>> {
        let executor = &self.executor;
        json_lines(
            &cmd!(self.shell, "{executor} bench {arguments...} --json")
                .env("DISPLAY", &self.screen.display)
                .quiet()
                .ignore_stderr()
                .read()?,
        )
    }
}

pub fn run(shell: &Shell, groups: &[Group]) -> Result<()> {
    setup::packages(
        shell,
        &[
            setup::BUILD,
            setup::WINDOW,
            setup::SCREEN,
            setup::BROWSER,
            setup::SOUND_SERVER,
            "brotli",
        ],
    )?;
    cmd!(shell, "cargo build --package executor --bins --examples").run()?;
    let bench = Bench {
        shell,
        executor: setup::program(shell, "debug", "executor")?,
        screen: Screen::start()?,
    };
    for group in if groups.is_empty() {
        Group::value_variants()
    } else {
        groups
    } {
        match group {
            Group::Speed => bench.speed()?,
            Group::Sound => bench.sound()?,
            Group::Usage => bench.usage()?,
            Group::Web => bench.web()?,
            Group::Endurance => bench.endurance()?,
        }
    }
    Ok(())
}
