//! `simulate`, `replay --verify` and `history`: runs with no window.

use std::{
    io::{Read, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use arcade::{Command, Ghost, Inputs, Library, Playback, Replay, Run, State};

use crate::cli::Simulation;

/// Ends a run that nothing else would, such as an idle player's who cannot be hurt.
const MOST_TICKS: u64 = 48 * 60 * 60 * 60;
const MOST_INPUT_BYTES: u64 = 64 << 20;

pub fn simulate(library: &Library, simulation: &Simulation) -> Result<()> {
    let ghost = simulation.run.read_ghost()?;
    let (mut run, so_far) = match &simulation.replay {
        Some(file) => take_over(library, file, simulation)?,
        None => (
            Run::new(library, &simulation.run.setup(ghost.as_ref(), library)?)?,
            None,
        ),
    };
    let mut ghost = ghost
        .map(|replay| Ghost::new(replay, &run, library))
        .transpose()?;
    let mut bot = simulation.bot.map(|skill| run.bot(skill));
    let inputs = simulation.inputs.as_deref().map(|path| {
        read_inputs(path).with_context(|| format!("cannot use the inputs in {}", path.display()))
    });
    let mut written = inputs.transpose()?.into_iter().flat_map(Inputs::commands);
    let mut recording = simulation
        .run
        .record_path()?
        .map(|path| (path, so_far.unwrap_or_else(|| Replay::of(&run))));
    let mut trace = simulation.run.open_trace()?;

    while run.ticks() < simulation.ticks.unwrap_or(MOST_TICKS) && !run.is_over() {
        let Some(command): Option<Command> =
            bot.as_mut().map(|bot| bot(&run)).or_else(|| written.next())
        else {
            break;
        };
        run.tick(command);
        recording
            .iter_mut()
            .for_each(|(_, replay)| replay.record(command, &run));
        ghost.as_mut().map(|ghost| ghost.follow(&run)).transpose()?;
        trace
            .as_mut()
            .map(|trace| trace.after_tick(&run, ghost.as_ref()))
            .transpose()?;
    }
    if let Some((path, replay)) = recording {
        if replay.is_full() && run.ticks() > MOST_TICKS {
            writeln!(
                std::io::stderr(),
                "warning: {} holds only the first 48 hours",
                path.display()
            )?;
        }
        std::fs::write(&path, replay.encode(&run, false)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    print_state(
        &ghost
            .iter()
            .fold(run.state(), |state, ghost| ghost.beside(state)),
    )
}

fn open(library: &Library, file: &Path) -> Result<(Run, Playback)> {
    arcade::read_replay(file)?
        .open(library)
        .with_context(|| format!("cannot play {}", file.display()))
}

/// Gives the run where the replay leaves it, and its recording so far.
fn take_over(
    library: &Library,
    file: &Path,
    simulation: &Simulation,
) -> Result<(Run, Option<Replay>)> {
    let (mut run, mut playback) = open(library, file)?;
    let named = simulation
        .run
        .game
        .as_deref()
        .map(|game| Run::new(library, &arcade::Setup::new(game)))
        .transpose()?;
    ensure!(
        named.is_none_or(|named| named.game() == run.game()),
        "{} is a replay of {}",
        file.display(),
        run.game()
    );
    let last = simulation
        .ticks
        .unwrap_or(u64::MAX)
        .min(*playback.span().end());
    playback.play_to(&mut run, simulation.take_over.unwrap_or(last))?;
    Ok((run, Some(playback.take_over())))
}

fn read_inputs(path: &Path) -> Result<Inputs> {
    let mut json = Vec::new();
    std::fs::File::open(path)?
        .take(MOST_INPUT_BYTES + 1)
        .read_to_end(&mut json)?;
    ensure!(
        json.len() as u64 <= MOST_INPUT_BYTES,
        "the file is larger than the 64 MiB allowed"
    );
    Inputs::parse(&json)
}

pub fn verify(library: &Library, file: &Path, at: Option<u64>) -> Result<()> {
    let (mut run, mut playback) = open(library, file)?;
    let outcome = playback.play_to(&mut run, at.unwrap_or(*playback.span().end()));
    // A tick that the replay lacks has no state to show.
    if at.is_none_or(|tick| playback.span().contains(&tick)) {
        print_state(&run.state())?;
    }
    outcome
}

pub fn history(library: &Library, save_dir: Option<&Path>, game: Option<&str>) -> Result<()> {
    let mut out = std::io::stdout().lock();
    for run in arcade::history(library, save_dir, game)? {
        writeln!(out, "{run}")?;
    }
    Ok(())
}

fn print_state(state: &State) -> Result<()> {
    Ok(writeln!(
        std::io::stdout(),
        "{}",
        serde_json::to_string(state)?
    )?)
}
