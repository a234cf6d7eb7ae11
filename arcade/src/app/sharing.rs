//! What Share does: it copies a URL to the run, and hands over the replay as a file if the URL has no
//! room for its ghost.

use super::{
    Services,
    records::{self, Challenge},
    url,
};
use crate::prelude::*;

pub fn share(challenge: &Challenge, services: &mut Services) -> Result<()> {
    let site = services.site();
    let has_site = !site.is_empty();
    let shared = url::challenge(site, challenge, &services.library)?;

    if has_site {
        services.copy(shared.url, |texts| &texts.link_copied);
    } else {
        services.copy(shared.url, |texts| &texts.bare_link_copied);
    }
    if !shared.has_ghost {
        services.notices.show(|texts| &texts.link_without_ghost, "");
        records::export_replay(&challenge.replay, services)?;
    }
    Ok(())
}
