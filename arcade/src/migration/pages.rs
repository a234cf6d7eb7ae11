//! The arcade's own screens, in older data.
//!
//! Data from before the history lacks three pages, data from before level logic lacks two screens, data
//! from before seats lacks three, and data from before rooms lacks four. It is given copies of them as they
//! were first shipped. It may have two pages that nothing shows any more, whose links are still known so
//! that the editor opens them whole.

#[cfg(not(target_arch = "wasm32"))]
use crate::app::SpareFiles;
use crate::{prelude::*, ui::Layout};

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "d05c2b76-1f84-49ea-a73d-8b6f4e91c0d5")]
#[visit(optional)]
struct ReplaysLinks {
    layout: Layout,
    replay: Widgets,
    last: Widgets,
    best: Widgets,
    file: Widgets,
    save: Widgets,
    empty: Widgets,
}

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "6f1d84c2-93b7-4e0a-8c55-2ad7e90b3f16")]
#[visit(optional)]
struct RunsLinks {
    layout: Layout,
    run: Widgets,
    practice: Widgets,
    daily: Widgets,
    empty: Widgets,
}

pub fn register(registry: &mut Registry) {
    // An export has these files among its data, so a browser never needs them.
    #[cfg(not(target_arch = "wasm32"))]
    registry
        .add(SpareFiles {
            zip: include_bytes!("pages.zip"),
        })
        .add(SpareFiles {
            zip: include_bytes!("logic_screens.zip"),
        })
        .add(SpareFiles {
            zip: include_bytes!("players_screen.zip"),
        })
        .add(SpareFiles {
            zip: include_bytes!("joining_screens.zip"),
        })
        .add(SpareFiles {
            zip: include_bytes!("lobby_screens.zip"),
        });
    registry
        .interface::<ReplaysLinks>("Replays (no longer shown)", "")
        .interface::<RunsLinks>("Saved runs (no longer shown)", "");
}
