//! What a game implements, and what it is given to work with.

mod animator;
mod definition;
mod feedback;
mod hud;
mod popups;
mod poster;
mod slots;
mod view;

pub use self::prelude::*;

/// All that a game's definition and view import from the layers below.
pub mod prelude {
    pub use super::{
        animator::{Acting, Animator},
        definition::GameDefinition,
        feedback::{Feedback, Rumble},
        hud::{CommonHud, PauseLinks},
        popups::{PopupStyle, Popups},
        poster::{Measure, Poster},
        slots::{BuildWidgets, SlotWidgets},
        view::{Exhibit, View, ViewContext},
    };
    pub use crate::{
        assets::clock_time,
        audio::Sound,
        input::{Binding, Control},
        render::{
            Atmosphere, Batch, CameraView, Drawable, Ink, Placement, Sparks, Stamp, Tint, Vertex,
            faded,
        },
        saves::Best,
        sim::{Ruleset, prelude::*},
        ui::{Action, Layout, Screen},
    };
}

pub fn register(registry: &mut Registry) {
    registry.script::<Poster>("Poster");
    registry
        .script::<Animator>("Animator")
        .role::<dyn Validate>();
    registry
        .group::<Rumble>()
        .group::<PopupStyle>()
        .group::<CommonHud>()
        .group::<BuildWidgets>()
        .group::<SlotWidgets>();
}
