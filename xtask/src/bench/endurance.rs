//! Memory and node count over long play, by the expert with nothing that can kill it.
//!
//! Each run prints its state once a minute of play, and at each of those lines its memory is read.
//! Nothing may grow once the run is warm.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};

use super::{
    Bench, GAMES,
    Target::{AtLeast, AtMost},
    browser, number, report, report_ratio,
};
use crate::{
    process::{Process, Screen, wait},
    setup,
};

/// How long each game is played in a window, and with none.
const WINDOW_MINUTES: usize = 10;
const UNSEEN_MINUTES: usize = 180;
const TICKS_A_MINUTE: f64 = 3600.0;
/// Rat Rumble ends on this wave.
const LAST_WAVE: f64 = 400.0;
/// The empty window, which is the baseline for memory, is given this long to settle.
const EMPTY_WINDOW_SECONDS: u64 = 12;
const EACH_MINUTE: &str = "--bot expert --trace - --every 3600";

/// The flags that keep the bot alive in a game, and have Rat Rumble move on after each round.
fn immortal(game: &str) -> &'static str {
    match game {
        "rat-rumble" => "--set Player.max_hp=1000000000 --set Rules.rounds_to_win=1",
        "crowd-dash" => "--set Rules.hitbox_share=0",
        _ => "--set Player.max_hp=1000000000",
    }
}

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
    let trace = BufReader::new(run.0.stdout.take().context("no output")?);
    let mut followed = Vec::new();
    for line in trace.lines() {
        let state = serde_json::from_str(&line?)?;
        let (Ok(megabytes), Ok(peak_megabytes)) = (run.megabytes(), run.peak_megabytes()) else {
            // The run has ended.
            break;
        };

        // A window also traces each level-up card, and those lines are passed over.
        let next_minute = (followed.len() + 1) as f64;
        if number(&state, "tick") >= TICKS_A_MINUTE * next_minute {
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
fn report_growth(run: &str, minutes: &[Minute]) {
    let warm = minutes[(minutes.len() - 1) / 10];
    let highest = |figure: fn(&Minute) -> f64| minutes.iter().map(figure).fold(0.0, f64::max);

    let name = format!("{run}: memory / when warm");
    let sizes = (highest(|minute| minute.megabytes), warm.megabytes);
    report_ratio(&name, sizes, "MB", AtMost(1.05));

    let name = format!("{run}: nodes / when warm");
    let counts = (highest(|minute| minute.nodes), warm.nodes);
    report_ratio(&name, counts, "nodes", AtMost(1.0));
}

impl Bench<'_> {
    pub fn endurance(&self) -> Result<()> {
        for game in GAMES {
            self.unseen(game)?;
        }
        self.in_windows()
    }

    /// Plays a game with no window: Rat Rumble to its last wave, and the others for three hours.
    fn unseen(&self, game: &str) -> Result<()> {
        let sets = immortal(game);
        let arguments = format!("simulate --game {game} {sets} {EACH_MINUTE}");
        let run = Process::start(self.executor().args(arguments.split(' ')))?;
        let has_an_end = game == "rat-rumble";
        let most_minutes = if has_an_end {
            usize::MAX
        } else {
            UNSEEN_MINUTES
        };
        let minutes = follow(run, most_minutes)?;

        let length = minutes.len();
        let wave = minutes[length - 1].wave;
        if has_an_end {
            let name = format!("{game}, no window: waves");
            report(
                &name,
                wave,
                AtLeast(LAST_WAVE),
                format_args!("{length} minutes"),
            );
        } else {
            let name = format!("{game}, no window: minutes");
            let target = AtLeast(UNSEEN_MINUTES as f64);
            report(&name, length as f64, target, format_args!("wave {wave}"));
        }
        report_growth(&format!("{game}, no window"), &minutes);
        Ok(())
    }

    /// The windows and the page run side by side, as only their memory is measured.
    fn in_windows(&self) -> Result<()> {
        let saves = self.shell.create_temp_dir()?;
        let empty_peak = self.empty_window_peak(saves.path())?;
        let page = self.start_page_memory()?;

        // A game pauses when another window takes its focus, so each has a screen of its own.
        let mut screens = Vec::new();
        for _ in GAMES {
            screens.push(Screen::start()?);
        }
        let mut followers = Vec::new();
        for (game, screen) in GAMES.into_iter().zip(&screens) {
            let sets = immortal(game);
            let arguments = format!("--game {game} {sets} {EACH_MINUTE}");
            let window = self.window(screen, &saves, &arguments)?;
            followers.push(std::thread::spawn(|| follow(window, WINDOW_MINUTES)));
        }

        for (game, follower) in GAMES.into_iter().zip(followers) {
            let Ok(minutes) = follower.join() else {
                bail!("the trace could not be read");
            };
            report_window(game, &minutes?, empty_peak)?;
        }
        browser::report_page_memory(page)
    }

    /// The most memory that the engine takes to show an empty window, in megabytes.
    fn empty_window_peak(&self, folder: &Path) -> Result<f64> {
        let program = setup::program(self.shell, "debug/examples", "empty_window")?;
        let mut command = Command::new(program);
        command.current_dir(folder);
        command.env("DISPLAY", &self.screen.display);

        let window = Process::start(&mut command)?;
        wait(EMPTY_WINDOW_SECONDS);
        window.peak_megabytes()
    }
}

fn report_window(game: &str, minutes: &[Minute], empty_peak: f64) -> Result<()> {
    let Some(last) = minutes.get(WINDOW_MINUTES - 1) else {
        bail!("{game} ended too soon");
    };
    report_growth(&format!("{game}, 10 minutes in a window"), minutes);

    let name = format!("{game}: peak memory / an empty window's");
    report_ratio(&name, (last.peak_megabytes, empty_peak), "MB", AtMost(1.5));
    Ok(())
}
