//! The checks that a pack must pass before it is kept or played.
//!
//! It is unpacked within its limits, its level gets all of `check`, and a short run of it is played and
//! recorded. Nothing has been stored by then, so even a panic, which ends a page, leaves no trace.

use super::PackCard;
use crate::{
    app::loading,
    assets::{
        UNKNOWN_KIND,
        budget::Media,
        caught_now,
        import::picture::{self, Sampling},
        pack::Pack,
    },
    audio,
    prelude::*,
    sim::{Command, Level, Replay, Rules, Ruleset, Run, Setup},
    ui::{Screen, Viewport},
};

const TRIAL_TICKS: u32 = 60;
/// A minute of sound takes 21 MB while its level is played.
const MOST_MINUTES_OF_SOUND: f64 = 30.0;

/// A pack that has passed.
pub struct Admitted {
    pub library: Library,
    pub card: PackCard,
    pub card_picture: Option<Vec<u8>>,
}

/// The error says why the pack is refused.
pub fn admit(file: &[u8], registry: &'static Registry) -> Result<Admitted> {
    let outcome = caught_now(|| examine(file, registry))?;
    outcome.map_err(|error| {
        if error.to_string().contains(UNKNOWN_KIND) {
            error.context("it may be from a newer version of the game")
        } else {
            error
        }
    })
}

fn examine(file: &[u8], registry: &'static Registry) -> Result<Admitted> {
    let pack = Pack::read(file)?;
    if let Some(bytes) = &pack.card_picture {
        picture::decode(bytes, "png", Sampling::default()).context(Pack::CARD_PICTURE)?;
    }

    let library = pack.library(Media::Decode, registry)?;
    let game = Ruleset::named(registry, &pack.manifest.game)?;
    let level = Level::named(&library, game.id, None)?;
    level.check(&library)?;
    refuse_other_games_rules(&library, &level)?;
    try_playing(&library, game)?;
    for path in level.interfaces() {
        Screen::load(&library, &path)?.update(&Viewport::new(1280.0, 720.0));
    }

    let poster = loading::poster(&library, &level);
    let practice_waves = loading::practice_waves(&library, &level);
    Ok(Admitted {
        card: PackCard::new(pack.manifest, &poster, practice_waves),
        card_picture: pack.card_picture,
        library,
    })
}

/// In a data folder, a level's own rules say which game it is of. In a pack the manifest does, and may lie.
fn refuse_other_games_rules(library: &Library, level: &Level) -> Result<()> {
    let registry = library.registry;
    let is_foreign = |script: &Script| {
        let is_in_charge = registry.cast::<dyn Rules>(script).is_some();
        let game = registry.type_of(script).and_then(|known| known.game);
        is_in_charge && game != Some(level.game.id)
    };
    let has_foreign = library.inspect(&level.scene, |graph| {
        let mut scripts = graph.linear_iter().flat_map(|node| node.scripts());
        scripts.any(is_foreign)
    })?;
    ensure!(
        !has_foreign,
        "its level is not of the game that its manifest names"
    );
    Ok(())
}

fn try_playing(library: &Library, game: &Ruleset) -> Result<()> {
    let mut run = Run::new(library, &Setup::new(game.id))?;
    ensure!(
        audio::seconds_in(&run.scene.graph) <= 60.0 * MOST_MINUTES_OF_SOUND,
        "its sounds last more than {MOST_MINUTES_OF_SOUND} minutes in all, which is the limit; shorten some"
    );

    let mut replay = Replay::of(&run);
    let command = Command::default().walking(Vec2::x());
    for _ in 0..TRIAL_TICKS {
        if !run.is_over() {
            run.tick(command);
            replay.record(command, &run);
        }
    }

    let reopen = || Replay::decode(&replay.encode(&run, false)?)?.open(library);
    reopen().context("a run of it could not be saved")?;
    Ok(())
}
