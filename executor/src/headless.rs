//! `simulate` and `replay --verify`: runs with no window.

use std::{
    io::{Read, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use arcade::{Command, Inputs, Library, Replay, Run};

use crate::cli::Simulation;

/// Ends a run that nothing else would, such as an idle player's who cannot be hurt.
const MOST_TICKS: u64 = 48 * 60 * 60 * 60;
const MOST_INPUT_BYTES: u64 = 64 << 20;

pub fn simulate(library: &Library, simulation: &Simulation) -> Result<()> {
    let mut run = Run::new(library, &simulation.run.setup())?;
    let mut bot = simulation.bot.map(|skill| run.bot(skill));
    let inputs = simulation.inputs.as_deref().map(|path| {
        read_inputs(path).with_context(|| format!("cannot use the inputs in {}", path.display()))
    });
    let mut written = inputs.transpose()?.into_iter().flat_map(Inputs::commands);
    let mut recording = simulation.run.record_path()?.map(|path| (path, Replay::of(&run)));
    let mut trace = simulation.run.open_trace()?;

    while run.ticks() < simulation.ticks.unwrap_or(MOST_TICKS) && !run.is_over() {
        let Some(command): Option<Command> = bot.as_mut().map(|bot| bot(&run)).or_else(|| written.next())
        else {
            break;
        };
        run.tick(command);
        recording.iter_mut().for_each(|(_, replay)| replay.record(command, &run));
        trace.as_mut().map(|trace| trace.after_tick(&run)).transpose()?;
    }
    if let Some((path, replay)) = recording {
        std::fs::write(&path, replay.encode(&run, false)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    print_state(&run)
}

fn read_inputs(path: &Path) -> Result<Inputs> {
    let mut json = Vec::new();
    std::fs::File::open(path)?.take(MOST_INPUT_BYTES + 1).read_to_end(&mut json)?;
    ensure!(json.len() as u64 <= MOST_INPUT_BYTES, "the file is larger than the 64 MiB allowed");
    Inputs::parse(&json)
}

pub fn verify(library: &Library, file: &Path) -> Result<()> {
    let opened = arcade::read_replay(file)?.open(library);
    let (mut run, playback) = opened.with_context(|| format!("cannot play {}", file.display()))?;
    let outcome = playback.finish(&mut run);
    print_state(&run).and(outcome)
}

fn print_state(run: &Run) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(&run.state())?)?)
}
