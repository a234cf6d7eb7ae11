//! The desktop game, and its command-line tools.
//!
//! `cli` reads the arguments, and `data` finds the game's files. With no subcommand, `window` opens the
//! game. Each subcommand is handed to the module that does its work. Any error ends the program with
//! one line on stderr.

#![cfg_attr(not(test), windows_subsystem = "windows")]

mod balance;
mod bench;
mod cli;
#[cfg(windows)]
mod console;
mod crowded_scene;
mod data;
mod export;
mod field_reference;
mod headless;
mod in_room;
mod load_bench;
mod pack;
mod relay;
mod run_flags;
mod serve;
mod tools;
mod window;
#[cfg(all(windows, target_env = "gnu"))]
mod wine;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use arcade::Library;
use clap::Parser;

use crate::{
    cli::{Cli, Tool},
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
        Some(tool) => run_tool(tool, &cli, data),
        None => window::play(&cli, data),
    }
}

fn run_tool(tool: &Tool, cli: &Cli, data: Data) -> Result<()> {
    match tool {
        Tool::Replay(viewing) if viewing.verify => {
            let library = data.or_pack(viewing.pack.as_deref())?;
            headless::verify(&library, &viewing.file, viewing.at)
        }
        Tool::Replay(viewing) => window::watch(viewing, cli, data),
        Tool::Simulate(simulation) if simulation.room.is_wanted() => {
            in_room::simulate(&data, simulation)
        }
        Tool::Simulate(simulation) => {
            headless::simulate(&data.or_pack(simulation.run.pack.as_deref())?, simulation)
        }
        Tool::Fields(listing) => tools::fields(&data.load_without_pictures()?, listing),
        Tool::Content { game, level } => {
            tools::content(&data.load_without_pictures()?, game, level)
        }
        Tool::History { game } => {
            let library = data.load_without_pictures()?;
            headless::history(&library, cli.save_dir.as_deref(), game.as_deref())
        }
        Tool::Check { pack: Some(file) } => tools::check(&data::open_pack(file)?),
        Tool::Check { pack: None } => {
            tools::check(&Library::for_checking(data.files()?, &game::REGISTRY)?)
        }
        Tool::Pack { out, with_examples } => {
            let files = export::identified_files(&data)?;
            let library = Library::for_checking(files, &game::REGISTRY)?;
            if *with_examples {
                return pack::run(&library, out);
            }
            let library = library.without_examples();
            pack::run(&library, out)?;
            export::name_examples_left_out(&library)
        }
        Tool::Export(export) => export::run(&data, export),
        Tool::Relay(listening) => relay::run(listening),
        Tool::Serve { folder } => serve::forever(folder),
        Tool::Shot(shot) => tools::shot(&data, shot),
        Tool::Audio { out, game, level } => {
            tools::audio(&data.load()?, game.as_deref(), level.as_deref(), out)
        }
        Tool::Balance(study) => balance::run(&data.or_pack(study.pack.as_deref())?, study),
        Tool::Bench(bench) => bench::run(data.load()?, bench),
    }
}
