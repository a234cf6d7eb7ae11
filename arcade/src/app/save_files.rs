//! What the player can do with the saves as files: export them, import them, and set damaged ones aside.

use super::Services;
use crate::{
    assets::fill_blanks_from,
    prelude::*,
    saves::{
        KeptCopy,
        transfer::{self, Bundle},
    },
};

pub fn export(services: &mut Services) -> Result<()> {
    let exported = transfer::export(&mut services.saves)?;
    services.report_export(&exported.place);
    if exported.left_out > 0 {
        let words = &services.launcher.results.replays_left_out;
        let message = fill_blanks_from(words, &[("count", exported.left_out)]);
        services.notices.show(|texts| &texts.action_failed, message);
    }
    Ok(())
}

/// Takes in saves from elsewhere, which the player knows by this name, and says how that went.
pub fn import(name: &str, bundle: Result<Bundle>, services: &mut Services) {
    match bundle.and_then(|bundle| take_in(bundle, services)) {
        Ok(()) => services
            .notices
            .show_about(|texts| &texts.save_imported, name, ""),
        Err(error) => services
            .notices
            .show_about(|texts| &texts.save_refused, name, error),
    }
}

fn take_in(mut bundle: Bundle, services: &mut Services) -> Result<()> {
    // The imported settings could not be stored in a profile that is damaged.
    if let Some(copy) = services.saves.start_profile_anew()? {
        report_copy(&copy, services)?;
    }
    for (name, error) in std::mem::take(&mut bundle.unusable) {
        services
            .notices
            .show_about(|texts| &texts.save_refused, &name, error);
    }
    transfer::take_in(&mut services.saves, bundle);
    transfer::replace_old_names(&mut services.saves, &services.library);
    Ok(())
}

pub fn start_anew(services: &mut Services) -> Result<()> {
    for copy in services.saves.start_anew()? {
        report_copy(&copy, services)?;
    }
    Ok(())
}

fn report_copy(copy: &KeptCopy, services: &mut Services) -> Result<()> {
    // A player cannot reach into a browser's storage.
    if services.viewport.is_browser {
        services.saves.finish().export(&copy.name, &copy.bytes)?;
    }
    services
        .notices
        .show_about(|texts| &texts.started_anew, &copy.name, "");
    Ok(())
}
