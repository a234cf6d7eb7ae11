//! A URL that the player pastes into the game.
//!
//! A portal shows the game in a frame and passes none of its own address on, and a desktop has no address at all.
//! Pasting a shared URL starts the same run that opening it in a browser would.

use super::{
    Launch, Services, room,
    runs::{RunManager, starting},
    url,
};
use crate::{prelude::*, sim::Run};

/// If a URL needs a pack that the player lacks, this tells them which, and keeps the URL until it comes.
pub fn await_pack(url: &str, services: &mut Services) -> bool {
    let Some(title) = url::missing_pack(url, &services.library) else {
        return false;
    };
    services
        .notices
        .show_about(|texts| &texts.pack_needed, &title, "");
    services.packs.unmet_url = Some(url.into());
    true
}

/// Starts the run that the URL in `text` names. If that fails, the run in play goes on.
pub fn open(text: &str, runs: &mut RunManager, services: &mut Services) -> Result<()> {
    let text = url::within(text);
    ensure!(
        url::parameter(text, "game").is_some(),
        "it names no game; copy the whole link"
    );

    if runs.room.is_some() {
        room::buttons::refuse(services);
        return Ok(());
    }
    if await_pack(text, services) {
        return Ok(());
    }

    let library = &services.library;
    let mut launch = Launch {
        is_trial: runs.launch.is_trial,
        ..Launch::default()
    };
    let ghost_error = url::follow(text, &mut launch, library)?;
    launch.follow_ghost();
    let level = launch.first_level(library)?.context("it names no game")?;
    // The run in play is left only for one that can start.
    Run::new(library, &launch.setup(&level, library)?)?;

    runs.leave(services);
    runs.launch = launch;
    starting::enter(runs, &level, services)?;
    if let Some(cause) = ghost_error {
        services.notices.show(|texts| &texts.ghost_off, cause);
    }
    Ok(())
}
