//! The profile and the saved runs as one file, which a player takes to another browser or machine.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{Profile, SavedRun, Saves, Stored, saved_run, wave_saves::WaveSaves};
use crate::{prelude::*, sim::Tape};

const NAME: &str = "rat-rumble-arcade-save.json";
const MOST_MEBIBYTES: usize = 64;

/// Any other JSON file lacks the first two fields, and so is refused.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Transfer {
    profile: Profile,
    runs: WaveSaves,
    /// Each with its file, in base64.
    #[serde(default)]
    saved_runs: Vec<(SavedRun, String)>,
}

/// Says where the file went.
pub fn export(saves: &mut Saves) -> Result<String> {
    saves.finish();
    let (profile, runs, list) = (
        saves.profile.clone(),
        saves.wave_saves.clone(),
        saves.runs.list.clone(),
    );
    let storage = saves.finish();
    let with_file = |run: SavedRun| {
        let file = Tape::without_keyframe(&storage.read(&run.file()).ok()??).ok()?;
        Some((run, BASE64_STANDARD.encode(file)))
    };
    let saved_runs = list.into_iter().rev().filter_map(with_file).collect();
    storage.export(
        NAME,
        &Stored::encode(&Transfer {
            profile,
            runs,
            saved_runs,
        })?,
    )
}

/// The file's settings win. Bests and unlocks are merged, and its runs are added to those that are there.
pub fn import(saves: &mut Saves, bytes: &[u8]) -> Result<()> {
    let Transfer {
        profile: theirs,
        runs,
        saved_runs,
    } = Stored::decode_within(MOST_MEBIBYTES, bytes)?;
    let with_file = |(run, text): (SavedRun, String)| {
        let file = BASE64_STANDARD
            .decode(text)
            .map_err(Into::into)
            .and_then(|file| Tape::without_keyframe(&file));
        Ok((run, file.context("a run in it is damaged")?))
    };
    let saved_runs = saved_runs
        .into_iter()
        .map(with_file)
        .collect::<Result<Vec<_>>>()?;
    saves.change_profile(move |profile| profile.take_in(&theirs));
    for (run, file) in saved_runs {
        let is_same =
            |own: &SavedRun| (&own.game, own.tick, own.score) == (&run.game, run.tick, run.score);
        if !saves.runs.list.iter().any(is_same) {
            saves.runs.keep(
                SavedRun {
                    id: SavedRun::new_id(),
                    saved_at: saved_run::now(),
                    ..run
                },
                file,
                None,
            );
        }
    }
    if runs != WaveSaves::default() {
        saves.wave_saves.change(Arc::new(move |own| {
            if runs.current.is_some() && runs.current != own.current {
                let replaced = std::mem::replace(&mut own.current, runs.current.clone());
                own.abandoned = replaced.or(own.abandoned.take());
            }
            own.abandoned = own.abandoned.take().or(runs.abandoned.clone());
        }));
    }
    saves.runs.relist();
    Ok(())
}
