//! The replays that earlier releases kept: `LEVEL-last.replay`, `LEVEL-best.replay`, and those that the
//! player saved into `replays/`.

use super::{id_of_replay, with_replay};
use crate::{
    prelude::*,
    saves::{EXPORTS, Entry, History, Purpose, Record, RunKind, Storage},
    sim::{Level, Replay},
};

/// The bests come first, since the others are often copies of them.
pub fn names(storage: &dyn Storage) -> Vec<String> {
    let mut names = storage.list("");
    names.retain(|name| name.ends_with("-best.replay") || name.ends_with("-last.replay"));
    let saved = storage.list(EXPORTS).into_iter();
    names.extend(saved.filter(|name| is_old_copy(name)));
    names.sort_by_key(|name| (!is_best(name), name.clone()));
    names
}

/// Whether it is named as those releases named a saved replay: `LEVEL-last-1.replay` or `LEVEL-best-1.replay`.
/// Any other file may be a friend's run, or one that is in the history already.
fn is_old_copy(name: &str) -> bool {
    let Some(stem) = name.strip_suffix(".replay") else {
        return false;
    };
    let stem = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    stem.ends_with("-last-") || stem.ends_with("-best-")
}

fn is_best(name: &str) -> bool {
    name.ends_with("-best.replay") && !name.contains('/')
}

/// `None` if the run is among the `converted` or in the history already, or must wait for its game.
pub fn convert(
    name: &str,
    bytes: &[u8],
    converted: &[Entry],
    history: &History,
    library: &Library,
) -> Result<Option<Entry>> {
    let replay = Replay::decode(bytes)?;
    let id = id_of_replay(&replay);
    if history.get(&id).is_some() || converted.iter().any(|entry| entry.record.id == id) {
        return Ok(None);
    }
    let game = Level::named(library, &replay.setup().game, None);
    if game.and_then(|game| game.check(library)).is_err() {
        return Ok(None);
    }

    // Only playing it through gives its results. Where the rules no longer agree, it counts as ending.
    let (mut run, playback) = replay.clone().open(library)?;
    let does_verify = playback.finish(&mut run).is_ok();
    let kind = if does_verify && is_best(name) {
        RunKind::Ranked
    } else {
        RunKind::Unknown
    };
    let record = Record {
        id,
        level: replay.setup().level,
        // It was not among the saved runs, so it can be taken over, but not continued.
        finished: true,
        ..Record::of(&run, Purpose::of_kind(kind), replay.is_slowed())
    };
    with_replay(record, &replay, &[]).map(Some)
}
