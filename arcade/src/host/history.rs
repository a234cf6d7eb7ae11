//! `executor history`: the runs in a save folder, as JSON.

use std::{path::Path, sync::Arc};

use serde_json::{Value, json};

use crate::{
    app::packs::Packs,
    prelude::*,
    saves::{Problem, Record, Saves, folder::Folder, transfer},
    sim::{Level, Ruleset},
};

/// A line for each run, the newest first. As when the game starts, an earlier release's saves are taken
/// into the history first.
pub fn list(library: &Library, folder: &Path, game: Option<&str>) -> Result<Vec<Value>> {
    let game = match game {
        Some(name) => Some(Ruleset::named(library.registry, name)?),
        None => None,
    };
    ensure!(!folder.is_file(), "{} is not a folder", folder.display());
    let folder = std::path::absolute(folder)?;

    let storage = Arc::new(Folder(folder.clone()));
    let mut library = library.clone();
    library.shelf = Packs::open(storage.clone()).shelf;
    let library = &library;
    let mut saves = Saves::open(storage);
    transfer::take_in_old_files(&mut saves, library);
    saves.finish();
    for problem in &saves.problems {
        match problem {
            Problem::Unusable(name, cause) => {
                log(&format!("warning: cannot use {name}: {cause:#}"))
            }
            Problem::CannotSave(cause)
            | Problem::CannotSaveReplay(cause)
            | Problem::CannotRecord(cause) => log(&format!("warning: {cause:#}")),
        }
    }

    let mut runs = saves.history.runs();
    if let Some(game) = game {
        runs.retain(|run| run.game == game.id);
    }
    Ok(runs.iter().map(|run| line(run, &folder, library)).collect())
}

fn line(run: &Record, folder: &Path, library: &Library) -> Value {
    // A level that is no longer in the data is known only by what the record calls it.
    let level = match Level::named(library, &run.game, run.level.as_deref()) {
        Ok(level) => Some(level.name().to_owned()),
        Err(_) => run.level.clone(),
    };
    let path = folder.join(run.file_name());
    let mut replay = None;
    if run.has_replay() && path.is_file() {
        replay = Some(path.display().to_string());
    }
    json!({
        "game": run.game,
        "level": level,
        "kind": run.purpose.shown_kind(),
        "score": run.score,
        "tick": run.tick,
        "finished": run.finished,
        "replay": replay,
        "wave": run.furthest_wave,
        "players": run.party.players,
        "versus": run.party.versus,
        "has_bot": run.party.has_bot,
        "date": run.day(),
        "starred": run.is_starred(),
    })
}
