//! Memory and node count over long play, by the expert with nothing that can kill it.

use std::{
    io::{BufRead, BufReader},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use super::{
    Bench, GAMES,
    Target::{AtLeast, AtMost},
    browser, number, report, report_ratio,
};
use crate::process::{Process, Screen, wait};
use crate::setup;

const WINDOW_MINUTES: usize = 10;
const UNSEEN_MINUTES: usize = 180;
/// What keeps each game's bot alive.
const IMMORTAL: [&str; 3] = [
    "--set Player.max_hp=1000000000 --set Rules.rounds_to_win=1",
    "--set Rules.hitbox_share=0",
    "--set Player.max_hp=1000000000",
];
const EACH_MINUTE: &str = "--bot expert --trace - --every 3600";

/// A run, after each minute of its play.
#[derive(Clone, Copy)]
struct Minute {
    wave: f64,
    nodes: f64,
    megabytes: f64,
    peak_megabytes: f64,
}

/// Follows the run's trace for this many minutes, or to its end.
fn follow(mut run: Process, minutes: usize) -> Result<Vec<Minute>> {
    let mut followed = Vec::new();
    for line in BufReader::new(run.0.stdout.take().context("no output")?).lines() {
        let state = serde_json::from_str(&line?)?;
        let (Ok(megabytes), Ok(peak_megabytes)) = (run.megabytes("VmRSS"), run.megabytes("VmHWM"))
        else {
            break;
        };
        // A window also traces each level-up card.
        if number(&state, "tick") >= 3600.0 * (followed.len() + 1) as f64 {
            followed.push(Minute {
                wave: number(&state, "wave"),
                nodes: number(&state, "nodes"),
                megabytes,
                peak_megabytes,
            });
        }
        if followed.len() == minutes {
            break;
        }
    }
    ensure!(!followed.is_empty(), "the run gave no trace");
    Ok(followed)
}

/// Holds the highest figures against those after a tenth of the run.
fn report_growth(name: &str, minutes: &[Minute]) {
    let warm = minutes[(minutes.len() - 1) / 10];
    let highest = |figure: fn(&Minute) -> f64| {
        (
            minutes.iter().map(figure).fold(0.0, f64::max),
            figure(&warm),
        )
    };
    report_ratio(
        &format!("{name}: memory / when warm"),
        highest(|minute| minute.megabytes),
        "MB",
        AtMost(1.05),
    );
    report_ratio(
        &format!("{name}: nodes / when warm"),
        highest(|minute| minute.nodes),
        "nodes",
        AtMost(1.0),
    );
}

impl Bench<'_> {
    pub fn endurance(&self) -> Result<()> {
        GAMES
            .into_iter()
            .zip(IMMORTAL)
            .try_for_each(|(game, sets)| self.unseen(game, sets))?;
        self.in_windows()
    }

    /// Rat Rumble is played to its last wave, and the others for three hours.
    fn unseen(&self, game: &str, sets: &str) -> Result<()> {
        let arguments = format!("simulate --game {game} {sets} {EACH_MINUTE}");
        let run = Process::start(self.executor().args(arguments.split(' ')))?;
        let has_an_end = game == GAMES[0];
        let minutes = follow(
            run,
            if has_an_end {
                usize::MAX
            } else {
                UNSEEN_MINUTES
            },
        )?;
        let (length, wave) = (minutes.len(), minutes[minutes.len() - 1].wave);
        if has_an_end {
            report(
                &format!("{game}, no window: waves"),
                wave,
                AtLeast(400.0),
                format_args!("{length} minutes"),
            );
        } else {
            let target = AtLeast(UNSEEN_MINUTES as f64);
            report(
                &format!("{game}, no window: minutes"),
                length as f64,
                target,
                format_args!("wave {wave}"),
            );
        }
        report_growth(&format!("{game}, no window"), &minutes);
        Ok(())
    }

    /// The windows and the page run side by side, as only their memory is measured.
    fn in_windows(&self) -> Result<()> {
        let saves = self.shell.create_temp_dir()?;
        let empty_peak = {
            let mut empty = Command::new(setup::program(
                self.shell,
                "debug/examples",
                "empty_window",
            )?);
            let empty = Process::start(
                empty
                    .current_dir(saves.path())
                    .env("DISPLAY", &self.screen.display),
            )?;
            wait(12);
            empty.megabytes("VmHWM")?
        };
        let page = self.start_page_memory()?;
        // A game pauses when another window takes its focus, so each has a screen of its own.
        let screens = [Screen::start()?, Screen::start()?, Screen::start()?];
        let mut followers = Vec::new();
        for ((game, sets), screen) in GAMES.into_iter().zip(IMMORTAL).zip(&screens) {
            let window = self.window(
                screen,
                &saves,
                &format!("--game {game} {sets} {EACH_MINUTE}"),
            )?;
            followers.push((game, std::thread::spawn(|| follow(window, WINDOW_MINUTES))));
        }
        for (game, follower) in followers {
            let minutes = follower
                .join()
                .ok()
                .context("the trace could not be read")??;
            let last = minutes
                .get(WINDOW_MINUTES - 1)
                .with_context(|| format!("{game} ended too soon"))?;
            report_growth(&format!("{game}, 10 minutes in a window"), &minutes);
            let peaks = (last.peak_megabytes, empty_peak);
            report_ratio(
                &format!("{game}: peak memory / an empty window's"),
                peaks,
                "MB",
                AtMost(1.5),
            );
        }
        browser::report_page_memory(page)
    }
}
