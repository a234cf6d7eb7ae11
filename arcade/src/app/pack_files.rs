//! What the player can do with a pack's file: add it, play it from the command line, and remove it.

use super::{Launch, Services, menus::Menus, notices::Notice, packs::Packs, runs::RunManager};
use crate::{prelude::*, sim::Ruleset};

/// What to tell the player of the pack that they have launched, once there are notices.
pub struct Launched {
    pub notice: Notice,
    pub title: String,
    pub cause: String,
}

/// Adds the launch's pack, if it has one, and asks for its level. One that cannot be stored still plays.
pub fn launch(
    launch: &mut Launch,
    packs: &mut Packs,
    library: &Library,
) -> Result<Option<Launched>> {
    let Some(file) = launch.pack.take() else {
        return Ok(None);
    };
    let cannot_play = || format!("cannot play {}", file.name);
    let mut pack = Packs::admit(&file.bytes, library).with_context(cannot_play)?;
    let manifest = pack.card.manifest.clone();
    if let Some(game) = &launch.game {
        let is_its_game = Ruleset::named(library.registry, game)?.id == manifest.game;
        ensure!(is_its_game, "{} is a level of {}", file.name, manifest.game);
    }
    let is_known = packs.shelf.manifest(&manifest.id).as_deref() == Some(&manifest);
    launch.game = Some(manifest.game);
    launch.level = Some(manifest.id);

    let mut launched = Launched {
        notice: |texts| &texts.pack_not_kept,
        title: manifest.title,
        cause: String::new(),
    };
    match packs.keep(&mut pack, &file.bytes) {
        Ok(_) if is_known => return Ok(None),
        Ok(notice) => launched.notice = notice,
        Err(error) => {
            launched.cause = format!("{error:#}");
            packs.hold(pack, &file.bytes);
        }
    }
    Ok(Some(launched))
}

/// Adds a file that the player knows by this name, and shows its card. It says whether that worked, and
/// tells the player either way.
pub fn add(
    name: &str,
    file: &[u8],
    runs: &mut RunManager,
    menus: &mut Menus,
    services: &mut Services,
) -> bool {
    let outcome = Packs::admit(file, &services.library).and_then(|mut pack| {
        let notice = services.packs.keep(&mut pack, file)?;
        Ok((notice, pack.card.manifest))
    });
    let (notice, pack) = match outcome {
        Ok(added) => added,
        Err(error) => {
            let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
            let notices = &mut services.notices;
            notices.show_about(|texts| &texts.pack_refused, name, error);
            return false;
        }
    };
    services.notices.show_about(notice, &pack.title, "");

    if runs.room.is_some() {
        return true;
    }
    runs.leave(services);
    // Following that switch would close the launcher again, and might reload a page that is still storing the pack.
    runs.has_switched = false;
    menus.follow_packs(services);
    let mut cards = menus.cards.iter();
    let row = cards.position(|card| card.level.pack() == Some(&pack));
    menus.show_card(row.unwrap_or(0), services);
    true
}

/// Removes the pack that the packs page has asked about.
pub fn remove(menus: &mut Menus, services: &mut Services) -> Result<()> {
    let Some(pack) = menus.packs.asks_about.take() else {
        return Ok(());
    };
    services.packs.remove(&pack.id)?;
    menus.follow_packs(services);
    services
        .notices
        .show_about(|texts| &texts.pack_removed, &pack.title, "");
    Ok(())
}
