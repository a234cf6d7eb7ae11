//! `simulate`, `replay --verify` and `history`: runs with no window.
//!
//! A simulation starts a new run, or takes one over from a replay. Its commands come from a bot or from
//! a file of inputs, and when it ends its state is printed as one line of JSON.

use std::{
    io::{Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use arcade::{Ghost, Inputs, Library, Playback, Replay, Run, Setup, State, rules::Bots};

use crate::cli::Simulation;

/// Forty-eight hours. This ends a run that nothing else would, such as that of an idle player who cannot be hurt.
const MOST_TICKS: u64 = 48 * 60 * 60 * 60;
const MOST_INPUT_BYTES: u64 = 64 << 20;

/// The replay that `--record` asks for.
struct Recorder {
    path: PathBuf,
    replay: Replay,
}

impl Recorder {
    fn write(self, run: &Run) -> Result<()> {
        let path = self.path.display();
        if self.replay.is_full() && run.ticks() > MOST_TICKS {
            writeln!(
                std::io::stderr(),
                "warning: {path} holds only the first 48 hours"
            )?;
        }
        let bytes = self.replay.encode(run, false)?;
        std::fs::write(&self.path, bytes).with_context(|| format!("cannot write {path}"))
    }
}

/// Plays the run that the flags describe, and prints its last state.
pub fn simulate(library: &Library, simulation: &Simulation) -> Result<()> {
    let flags = &simulation.run;
    let ghosts_replay = match flags.read_ghost()? {
        Some(replay) => Some(replay.converted(library)?),
        None => None,
    };
    let (mut run, replay_so_far) = start(library, simulation, ghosts_replay.as_ref())?;
    let mut ghost = match ghosts_replay {
        Some(replay) => Some(Ghost::new(replay, &run, library)?),
        None => None,
    };

    let mut bots = simulation.bot.map(|skill| Bots::everywhere(&run, skill));
    let mut written_commands = match &simulation.inputs {
        Some(path) => Some(read_inputs(path, &run)?.commands()),
        None => None,
    };
    let mut recorder = flags.record_path()?.map(|path| Recorder {
        path,
        replay: replay_so_far.unwrap_or_else(|| Replay::of(&run)),
    });
    let mut trace = flags.open_trace()?;

    let last_tick = simulation.ticks.unwrap_or(MOST_TICKS);
    while run.ticks() < last_tick && !run.is_over() {
        let commands = if let Some(bots) = &mut bots {
            bots.commands(&run)
        } else if let Some(written) = &mut written_commands
            && let Some(commands) = written.next()
        {
            commands
        } else {
            break;
        };

        run.tick(commands);
        if let Some(recorder) = &mut recorder {
            recorder.replay.record(commands, &run);
        }
        if let Some(ghost) = &mut ghost {
            ghost.follow(&run)?;
        }
        if let Some(trace) = &mut trace {
            trace.after_tick(&run, ghost.as_ref())?;
        }
    }

    if let Some(recorder) = recorder {
        recorder.write(&run)?;
    }
    match ghost {
        Some(ghost) => print_state(&ghost.beside(run.state())),
        None => print_state(&run.state()),
    }
}

/// The run to play, and, if it does not begin afresh, the replay that has led up to it.
fn start(
    library: &Library,
    simulation: &Simulation,
    ghost: Option<&Replay>,
) -> Result<(Run, Option<Replay>)> {
    let Some(file) = &simulation.replay else {
        let setup = simulation.run.setup(ghost, library)?;
        let Some(seconds) = simulation.run.time else {
            return Ok((Run::new(library, &setup)?, None));
        };
        let (run, replay) = Run::with_head_start(library, &setup, seconds)?;
        return Ok((run, Some(replay)));
    };

    let (mut run, mut playback) = open(library, file)?;
    if let Some(game) = &simulation.run.game {
        let named = Run::new(library, &Setup::new(game))?;
        ensure!(
            named.game() == run.game(),
            "{} is a replay of {}",
            file.display(),
            run.game()
        );
    }

    let replays_end = *playback.span().end();
    let last_tick = simulation.ticks.unwrap_or(u64::MAX).min(replays_end);
    playback.play_to(&mut run, simulation.take_over.unwrap_or(last_tick))?;
    Ok((run, Some(playback.take_over())))
}

fn open(library: &Library, file: &Path) -> Result<(Run, Playback)> {
    arcade::read_replay(file)?
        .open(library)
        .with_context(|| format!("cannot play {}", file.display()))
}

fn read_inputs(path: &Path, run: &Run) -> Result<Inputs> {
    parse_inputs(path, run).with_context(|| format!("cannot use the inputs in {}", path.display()))
}

fn parse_inputs(path: &Path, run: &Run) -> Result<Inputs> {
    let mut json = Vec::new();
    std::fs::File::open(path)?
        .take(MOST_INPUT_BYTES + 1)
        .read_to_end(&mut json)?;
    ensure!(
        json.len() as u64 <= MOST_INPUT_BYTES,
        "the file is larger than the 64 MiB allowed"
    );
    Inputs::parse(&json, run)
}

/// Plays a replay to its end, or to the tick `at`. The state is printed even if the replay goes astray.
pub fn verify(library: &Library, file: &Path, at: Option<u64>) -> Result<()> {
    let (mut run, mut playback) = open(library, file)?;
    let outcome = playback.play_to(&mut run, at.unwrap_or(*playback.span().end()));
    // A tick that the replay lacks has no state to show.
    if at.is_none_or(|tick| playback.span().contains(&tick)) {
        print_state(&run.state())?;
    }
    outcome
}

/// Prints a line for each of the player's runs.
pub fn history(library: &Library, save_dir: Option<&Path>, game: Option<&str>) -> Result<()> {
    let mut out = std::io::stdout().lock();
    for run in arcade::history(library, save_dir, game)? {
        writeln!(out, "{run}")?;
    }
    Ok(())
}

pub fn print_state(state: &State) -> Result<()> {
    let json = serde_json::to_string(state)?;
    writeln!(std::io::stdout(), "{json}")?;
    Ok(())
}
