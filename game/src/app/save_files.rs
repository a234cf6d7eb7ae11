//! What the player can do with the saves as files.

use super::Services;
use crate::{prelude::*, saves::transfer};

pub fn export(services: &mut Services) -> Result<()> {
    transfer::export(&mut services.saves).map(|place| services.report_export(&place))
}

pub fn import(name: &str, bytes: Result<Vec<u8>>, services: &mut Services) {
    match bytes.and_then(|bytes| transfer::import(&mut services.saves, &bytes)) {
        Ok(()) => services
            .notices
            .show_about(|texts| &texts.save_imported, name, ""),
        Err(error) => services
            .notices
            .show_about(|texts| &texts.save_refused, name, error),
    }
}

pub fn start_anew(services: &mut Services) -> Result<()> {
    for (name, bytes) in services.saves.start_anew()? {
        // A player cannot reach into a browser's storage.
        if services.viewport.is_browser {
            services.saves.finish().export(&name, &bytes)?;
        }
        services
            .notices
            .show_about(|texts| &texts.started_anew, &name, "");
    }
    Ok(())
}
