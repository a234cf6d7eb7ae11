//! `cargo xtask network`: bots play together over bad lines, and each figure is held against its target.
//!
//! Every player is an `executor simulate`, at the far end of one of the `lines` from a real relay. They play
//! each game, and then one more run in which a player is cut off.

mod lines;

use std::{
    ffi::OsString,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, TempDir, cmd};

use self::lines::{Line, RELAY_ADDRESS};
use crate::{
    bench::{Target, number, report, require_no_miss},
    process::{self, Process},
    setup::{self, DESKTOP},
};

const TICKS_A_SECOND: u64 = 60;
/// The seconds of play before a player is cut off, and after they are let back.
const BEFORE_CUT: u64 = 8;
const AFTER_CUT: u64 = 15;
/// How much longer than its run a player may take.
const GRACE: Duration = Duration::from_secs(90);

#[derive(clap::Args)]
pub struct Trial {
    /// The games to play
    #[arg(default_values = ["rat-rumble", "crowd-dash", "survivors"])]
    games: Vec<String>,
    /// How long each is played
    #[arg(long, default_value = "120")]
    seconds: u64,
    /// How many play
    #[arg(long, default_value = "4", value_parser = clap::value_parser!(u8).range(2..=4))]
    players: u8,
    /// How long one of them is cut off in the last run; with 0, there is no such run
    #[arg(long, value_name = "SECONDS", default_value = "30")]
    cut_off: u64,
    /// Try this program, and build none
    #[arg(long, value_name = "FILE")]
    executor: Option<PathBuf>,
    #[arg(long, hide = true, requires = "executor")]
    inside: bool,
}

pub fn run(shell: &Shell, trial: &Trial) -> Result<()> {
    if let (true, Some(executor)) = (trial.inside, &trial.executor) {
        return run_inside(shell, trial, executor);
    }
    setup::packages(shell, &[setup::BUILD, setup::BAD_LINES])?;
    let executor = match &trial.executor {
        Some(path) => std::path::absolute(path)?,
        None => {
            cmd!(shell, "cargo build {DESKTOP...} --bins").run()?;
            setup::program(shell, "debug", "executor")?
        }
    };
    let flags = format!(
        "network --inside --seconds {} --players {} --cut-off {} --executor",
        trial.seconds, trial.players, trial.cut_off
    );
    let mut arguments: Vec<OsString> = flags.split(' ').map(Into::into).collect();
    arguments.push(executor.into());
    arguments.extend(trial.games.iter().map(Into::into));
    lines::enter(shell, &arguments)
}

fn run_inside(shell: &Shell, trial: &Trial, executor: &Path) -> Result<()> {
    lines::make_network(shell)?;
    let mut lines = Vec::new();
    for player in 1..=trial.players {
        lines.push(Line::make(shell, player.into())?);
    }
    let mut command = Command::new(executor);
    command.args(["relay", "--listen", RELAY_ADDRESS, "--port", "0"]);
    let mut relay = Process::start(&mut command)?;
    let field = Field {
        shell,
        executor,
        relay: first_line(&mut relay)?,
        lines,
        folder: shell.create_temp_dir()?,
    };

    for game in &trial.games {
        println!("\n{game}, for {} s", trial.seconds);
        field.try_game(game, trial.seconds)?;
    }
    if let Some(game) = trial.games.first().filter(|_| trial.cut_off > 0) {
        println!("\n{game}, with one player cut off for {} s", trial.cut_off);
        field.try_cutting_off(game, trial.cut_off)?;
    }
    require_no_miss()
}

/// The relay, and the lines to it.
struct Field<'a> {
    shell: &'a Shell,
    executor: &'a Path,
    relay: String,
    lines: Vec<Line>,
    folder: TempDir,
}

/// How one player's run has gone.
struct Outcome {
    state: Value,
    statistics: Value,
    has_true_replay: bool,
}

impl Field<'_> {
    fn try_game(&self, game: &str, seconds: u64) -> Result<()> {
        let line = &self.lines[0];
        let (sent_before, received_before) = line.bytes(self.shell)?;
        let players = self.start_players(game, seconds)?;
        let outcomes = self.finish(players, seconds)?;
        let (sent, received) = line.bytes(self.shell)?;

        report_agreement(&outcomes);
        report_real_time(&outcomes);
        report_corrections(&outcomes);
        // The first player is the host, so its bytes include the handovers that it has sent.
        let figures = &outcomes[0].statistics;
        let rate = |bytes: f64| bytes / 1000.0 / number(figures, "seconds");
        report(
            "kB a second of the host's messages, both ways",
            rate(number(figures, "bytes")),
            Target::AtMost(10.0),
            format_args!(
                "with TCP, IP and Ethernet headers, {:.1} up and {:.1} down",
                rate(sent - sent_before),
                rate(received - received_before)
            ),
        );
        Ok(())
    }

    fn try_cutting_off(&self, game: &str, cut_off: u64) -> Result<()> {
        let seconds = BEFORE_CUT + cut_off + AFTER_CUT;
        let players = self.start_players(game, seconds)?;
        let line = self.lines.last().context("there is no line")?;
        process::wait(BEFORE_CUT);
        line.cut(self.shell)?;
        process::wait(cut_off);
        line.mend(self.shell)?;
        let outcomes = self.finish(players, seconds)?;

        report_agreement(&outcomes);
        let (cut_player, others) = outcomes.split_last().context("nobody has played")?;
        report_real_time(others);
        let seated = cut_player.state["players"].as_array().map_or(0, Vec::len);
        let ticks_away = number(&cut_player.statistics, "confirmed_ticks")
            - number(&cut_player.statistics, "own_ticks");
        report(
            "players in their seats at the end",
            seated as f64,
            Target::AtLeast(outcomes.len() as f64),
            format_args!(
                "one gave no commands for {:.1} s",
                ticks_away / TICKS_A_SECOND as f64
            ),
        );
        Ok(())
    }

    fn start_players(&self, game: &str, seconds: u64) -> Result<Vec<Process>> {
        let players = self.lines.len().to_string();
        let hosting = ["--host", &self.relay, "--players", &players];
        let flags = [&hosting[..], &["--game", game, "--unhurt"]].concat();
        let mut host = self.start_player(0, &flags, seconds)?;
        let line: Value = serde_json::from_str(&first_line(&mut host)?)?;
        let invitation = line["invitation"].as_str().context("no invitation came")?;

        let mut players = vec![host];
        for place in 1..self.lines.len() {
            players.push(self.start_player(place, &["--join", invitation], seconds)?);
        }
        Ok(players)
    }

    fn start_player(&self, place: usize, flags: &[&str], seconds: u64) -> Result<Process> {
        let mut command = self.lines[place].command(self.executor);
        command.current_dir(self.shell.current_dir());
        command.args(["simulate", "--data", "data", "--bot", "expert"]);
        command.args(flags);
        command.arg(format!("--name=Player {}", place + 1));
        command.arg(format!("--ticks={}", seconds * TICKS_A_SECOND));
        command.arg("--record").arg(self.file(place, "replay"));
        command.arg("--statistics").arg(self.file(place, "json"));
        Ok(Process(command.stdout(Stdio::piped()).spawn()?))
    }

    fn file(&self, place: usize, ending: &str) -> PathBuf {
        self.folder.path().join(format!("{place}.{ending}"))
    }

    fn finish(&self, mut players: Vec<Process>, seconds: u64) -> Result<Vec<Outcome>> {
        let deadline = Instant::now() + Duration::from_secs(seconds) + GRACE;
        let mut readers = Vec::new();
        for Process(player) in &mut players {
            // A state may be more than a pipe holds, so each is read as it comes.
            let mut output = player.stdout.take().context("a player has no output")?;
            readers.push(std::thread::spawn(move || {
                let mut text = String::new();
                output.read_to_string(&mut text).map(|_| text)
            }));
        }
        while !readers.iter().all(|reader| reader.is_finished()) {
            ensure!(Instant::now() < deadline, "a player has not finished");
            process::wait(1);
        }

        let mut outcomes = Vec::new();
        for (place, reader) in readers.into_iter().enumerate() {
            ensure!(players[place].0.wait()?.success(), "a player has failed");
            let text = reader.join().ok().context("a player's output is lost")??;
            outcomes.push(self.outcome(place, serde_json::from_str(&text)?)?);
        }
        Ok(outcomes)
    }

    fn outcome(&self, place: usize, state: Value) -> Result<Outcome> {
        let executor = self.executor;
        let replay = self.file(place, "replay");
        let verify = cmd!(
            self.shell,
            "{executor} replay {replay} --verify --data data"
        );
        let replayed = verify.quiet().read().unwrap_or_default();
        let statistics = self.shell.read_file(self.file(place, "json"))?;
        Ok(Outcome {
            has_true_replay: serde_json::from_str(&replayed).is_ok_and(|it: Value| it == state),
            statistics: serde_json::from_str(&statistics)?,
            state,
        })
    }
}

/// Reads a byte at a time, so that all which follows the line stays in the pipe.
fn first_line(process: &mut Process) -> Result<String> {
    let output = process.0.stdout.as_mut().context("it has no output")?;
    let mut line = String::new();
    BufReader::with_capacity(1, output).read_line(&mut line)?;
    ensure!(!line.is_empty(), "the executor has ended at once");
    Ok(line.trim().into())
}

fn report_agreement(outcomes: &[Outcome]) {
    let hosts = &outcomes[0].state;
    let agrees = |outcome: &&Outcome| outcome.state == *hosts && outcome.has_true_replay;
    report(
        "players who end on one state, with a true replay",
        outcomes.iter().filter(agrees).count() as f64,
        Target::AtLeast(outcomes.len() as f64),
        format_args!("at tick {}", hosts["tick"]),
    );
}

/// Each figure is that of the player who has fared worst.
fn report_real_time(outcomes: &[Outcome]) {
    let mut confirmed = f64::INFINITY;
    let mut on_screen = f64::INFINITY;
    let mut at_once = f64::INFINITY;
    for outcome in outcomes {
        // A missing figure counts as 0, which misses.
        let figure = |name: &str| outcome.statistics[name].as_f64().unwrap_or(0.0);
        let percent = |part: f64, whole: f64| 100.0 * part / whole.max(1.0);
        let real_ticks = figure("seconds") * TICKS_A_SECOND as f64;
        let shown = figure("shown_at_once");
        let held = figure("held_for_cards");
        confirmed = confirmed.min(percent(figure("confirmed_ticks"), real_ticks));
        on_screen = on_screen.min(percent(shown + held, real_ticks));
        at_once = at_once.min(percent(shown, figure("own_ticks") - held));
    }
    report(
        "% of real time that the confirmed run keeps",
        confirmed,
        Target::AtLeast(98.0),
        format_args!(""),
    );
    report(
        "% of real time that the run on screen keeps",
        on_screen,
        Target::AtLeast(98.0),
        format_args!("a tick that is played late does not count"),
    );
    report(
        "% of own moves that show on the next tick",
        at_once,
        Target::AtLeast(99.0),
        format_args!("but for those while cards wait"),
    );
}

fn report_corrections(outcomes: &[Outcome]) {
    let values = |path: &str| -> Vec<f64> {
        let value = |outcome: &Outcome| outcome.statistics.pointer(path)?.as_f64();
        outcomes.iter().filter_map(value).collect()
    };
    let sum = |path: &str| values(path).iter().sum::<f64>();
    let most = |path: &str| values(path).into_iter().fold(0.0, f64::max);
    let seconds = sum("/seconds");

    println!(
        "  rollbacks: {:.1} a second, of {:.1} ticks on average and {} at most",
        sum("/rollbacks") / seconds,
        sum("/ticks_rolled_back") / sum("/rollbacks").max(1.0),
        most("/longest_rollback")
    );
    println!(
        "  own commands come too late in {:.2}% of ticks",
        100.0 * sum("/late_ticks") / sum("/confirmed_ticks")
    );
    for (whose, words) in [("own", "one's own player"), ("others", "another player")] {
        let times = sum(&format!("/{whose}/times"));
        println!(
            "  they move {words} {:.2} times a second, by {:.3} units on average and {:.2} at most",
            times / seconds,
            sum(&format!("/{whose}/distance")) / times.max(1.0),
            most(&format!("/{whose}/furthest"))
        );
    }
}
