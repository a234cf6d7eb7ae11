//! A level pack that comes with the host's run.
//!
//! It gets the same checks as a file that the player picks. A pack that is new to them is added to theirs,
//! so that they can continue the run later. One of their own is never replaced by a stranger's.

use crate::{
    app::{notices::Notices, packs::Packs},
    prelude::*,
};

/// Makes the pack playable, and gives the library to open its run in. If the pack is only `lent` for as
/// long as the room lasts, its id is noted there.
pub fn take(
    file: &[u8],
    lent: &mut Option<String>,
    library: &Library,
    packs: &mut Packs,
    notices: &mut Notices,
) -> Result<Library> {
    let mut pack = Packs::admit(file, library)?;
    let id = pack.card.manifest.id.clone();
    let is_known = library.shelf.manifest(&id).is_some();
    if is_known && library.shelf.file(&id).is_ok_and(|own| own == file) {
        library.shelf.keep_open(pack.library);
        return Ok(library.clone());
    }

    if !is_known && let Ok(notice) = packs.keep(&mut pack, file) {
        notices.show_about(notice, &pack.card.manifest.title, "");
    } else {
        packs.hold(pack, file);
        *lent = Some(id);
    }
    Ok(library.clone())
}
