//! The profile and the saved run as one file, which a player takes to another browser or machine.

use super::{Profile, SavedRuns, Saves, Stored};
use crate::prelude::*;

const NAME: &str = "rat-rumble-arcade-save.json";

/// Any other JSON file lacks these fields, and so is refused.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Transfer {
    profile: Profile,
    runs: SavedRuns,
}

/// Says where the file went.
pub fn export(saves: &mut Saves) -> Result<String> {
    let transfer = Transfer { profile: saves.profile.clone(), runs: saves.runs.clone() };
    saves.finish().export(NAME, &Stored::encode(&transfer)?)
}

/// The file's settings win. Bests and unlocks are merged, and a run that it replaces keeps a way back.
pub fn import(saves: &mut Saves, bytes: &[u8]) -> Result<()> {
    let Transfer { profile: theirs, runs } = Stored::decode(bytes)?;
    saves.change_profile(move |profile| {
        let own = std::mem::replace(profile, theirs.clone());
        for (level, best) in own.bests {
            profile.bests.entry(level).and_modify(|theirs| *theirs = theirs.merged(best)).or_insert(best);
        }
        own.found.iter().for_each(|(game, finds)| profile.add_finds(game, finds));
    });
    saves.change_runs(move |own| {
        if runs.current.is_some() && runs.current != own.current {
            let replaced = std::mem::replace(&mut own.current, runs.current.clone());
            own.abandoned = replaced.or(own.abandoned.take());
        }
        own.abandoned = own.abandoned.take().or(runs.abandoned.clone());
    });
    Ok(())
}
