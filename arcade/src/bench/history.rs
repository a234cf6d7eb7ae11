//! `bench history`: how long the launcher takes to open with a long history, and with none.
//!
//! The time runs from loading the data to the launcher's first layout. It leaves out the window, which
//! costs the same either way, and so would only flatter the ratio.

use std::{path::Path, sync::Arc};

use serde_json::{Value, json};

use super::{Timings, unattended::Nothing};
use crate::{
    app::{self, Arcade, Launch, Platform},
    prelude::*,
    saves::{Entry, Purpose, Record, Saves, folder::Folder},
    sim::{Attachments, Replay, Ruleset, Run, Setup, Skill, Tape},
};

const RUNS: usize = 2000;
/// Each sitting leaves a page, and this is nearly as many as there can be.
const SITTINGS: usize = 20;
/// Each run is half a minute long.
const TICKS: u64 = 1800;
const ROUNDS: usize = 9;

/// Times the launcher's opening with 2,000 runs in the history and with none, in a temporary folder.
pub fn bench_history(library: &Library) -> Result<Value> {
    let folder = std::env::temp_dir().join(format!("arcade-bench-{}", Record::new_id()));
    let figures = measure(library, &folder);
    std::fs::remove_dir_all(&folder)?;
    figures
}

fn measure(library: &Library, folder: &Path) -> Result<Value> {
    let full_folder = folder.join("full");
    let empty_folder = folder.join("empty");
    std::fs::create_dir_all(&empty_folder)?;
    fill(&full_folder, library)?;

    let mut full = Timings::default();
    let mut empty = Timings::default();
    let mut runs = 0;
    for _ in 0..ROUNDS {
        empty.time(|| open_launcher(library, &empty_folder))?;
        let mut arcade = full.time(|| open_launcher(library, &full_folder))?;
        arcade.save();
        runs = arcade.services.saves.history.runs().len();
    }
    Ok(json!({
        "runs": runs,
        "launcher_ms": full.median(),
        "empty_launcher_ms": empty.median(),
    }))
}

fn open_launcher(library: &Library, saves: &Path) -> Result<Arcade> {
    let loading = app::load(library.io.files.clone(), library.registry);
    let library = fyrox::core::futures::executor::block_on(loading)?;
    let platform = Platform::desktop(Box::new(Nothing), Arc::new(Folder(saves.into())));
    let mut arcade = Arcade::new(library, platform, Launch::default())?;
    arcade.advance(0.0);
    Ok(arcade)
}

/// Saves copies of one bot-played run of each game, each under its own id.
fn fill(folder: &Path, library: &Library) -> Result<()> {
    let mut originals = Vec::new();
    for game in Ruleset::offered(library) {
        originals.push(bot_played(game, library)?);
    }

    let mut copies = originals.iter().cycle().cloned();
    for _ in 0..SITTINGS {
        let mut saves = Saves::open(Arc::new(Folder(folder.into())));
        for mut entry in copies.by_ref().take(RUNS / SITTINGS) {
            entry.record.id = Record::new_id();
            entry.record.date = saves.calendar.now();
            entry.record.order = saves.history.next_order(entry.record.date);
            saves.keep(entry);
        }
        saves.finish();
        ensure!(
            saves.problems.is_empty(),
            "cannot save to {}",
            folder.display()
        );
    }
    Ok(())
}

fn bot_played(game: &str, library: &Library) -> Result<Entry> {
    let mut run = Run::new(library, &Setup::new(game))?;
    let mut bot = run.bot(Skill::Regular);
    let mut replay = Replay::of(&run);
    while run.ticks() < TICKS && !run.is_over() {
        let command = bot(&run);
        run.tick(command);
        replay.record(command, &run);
    }
    let file = Tape::file_of(&replay.sealed(&run, false), Attachments::default())?;
    let record = Record::of(&run, Purpose::default(), false);
    Ok(Entry::with_file(record, file))
}
