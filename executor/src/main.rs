//! The desktop game, and its command-line tools.

#![cfg_attr(not(test), windows_subsystem = "windows")]

mod balance;
mod bench;
mod cli;
#[cfg(windows)]
mod console;
mod crowded_scene;
mod data;
mod export;
mod headless;
mod load_bench;
mod pack;
mod serve;
mod tools;
#[cfg(all(windows, target_env = "gnu"))]
mod wine;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use arcade::{Launch, Places};
use clap::Parser;

use crate::{
    cli::{Cli, RunFlags, Tool},
    data::Data,
};

fn main() -> ExitCode {
    #[cfg(windows)]
    console::attach();
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has all that it wants.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "error: {error:#}");
            #[cfg(windows)]
            console::alert_if_absent(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
}

fn run(cli: Cli) -> Result<()> {
    cli.refuse_misplaced_flags()?;
    let data = Data::find(cli.data.clone());
    for folder in cli.output_folders() {
        data.refuse_output_inside(folder)?;
    }
    match &cli.tool {
        None => {
            let mut launch = Launch::default();
            (launch.game, launch.seed, launch.wave) =
                (cli.run.game.clone(), cli.run.seed, cli.run.wave);
            (launch.sets, launch.bot) = (cli.run.set.clone(), cli.bot);
            (launch.level, launch.hero, launch.give) = (
                cli.run.level.clone(),
                cli.run.hero.clone(),
                cli.run.give.clone(),
            );
            (launch.trace, launch.record) = (cli.run.open_trace()?, cli.run.record_path()?);
            (launch.ghost, launch.daily, launch.link) =
                (cli.run.read_ghost()?, cli.run.day(), cli.link.clone());
            play(&cli, data, launch)
        }
        Some(Tool::Replay {
            file,
            verify: false,
            take_over,
            trace,
            record,
            ..
        }) => {
            let (mut launch, flags) = (
                Launch::default(),
                RunFlags {
                    trace: trace.clone(),
                    record: record.clone(),
                    ..RunFlags::default()
                },
            );
            (launch.replay, launch.take_over) = (Some(arcade::read_replay(file)?), *take_over);
            (launch.trace, launch.record) = (flags.open_trace()?, flags.record_path()?);
            play(&cli, data, launch)
        }
        Some(Tool::Replay {
            file,
            verify: true,
            at,
            ..
        }) => headless::verify(&data.load_without_pictures()?, file, *at),
        Some(Tool::Simulate(simulation)) => {
            headless::simulate(&data.load_without_pictures()?, simulation)
        }
        Some(Tool::Fields {
            game,
            level,
            set,
            markdown,
        }) => tools::fields(&data.load_without_pictures()?, game, level, set, *markdown),
        Some(Tool::Content { game, level }) => {
            tools::content(&data.load_without_pictures()?, game, level)
        }
        Some(Tool::History { game }) => headless::history(
            &data.load_without_pictures()?,
            cli.save_dir.as_deref(),
            game.as_deref(),
        ),
        Some(Tool::Check) => tools::check(&data.load()?),
        Some(Tool::Pack { out }) => pack::run(
            &arcade::Library::load_playable(export::identified_files(&data)?, &game::REGISTRY)?,
            out,
        ),
        Some(Tool::Export(export)) => export::run(&data, export),
        Some(Tool::Serve { folder }) => serve::forever(folder),
        Some(Tool::Shot(shot)) => tools::shot(&data, shot),
        Some(Tool::Audio { out }) => tools::audio(&data.load_without_pictures()?, out),
        Some(Tool::Balance(study)) => balance::run(&data.load_without_pictures()?, study),
        Some(Tool::Bench(bench)) => bench::run(data.load()?, bench),
    }
}

fn play(cli: &Cli, data: Data, launch: Launch) -> Result<()> {
    let files = data.files()?;
    let mut places = Places::default();
    (places.save_dir, places.data_dir, places.open_file) = (
        cli.save_dir.clone(),
        data.folder,
        cli.override_scene.clone(),
    );
    arcade::play(files, places, launch, &game::REGISTRY)
}
