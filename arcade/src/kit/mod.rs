//! What a game implements, and what it is given to work with.
//!
//! A game describes itself to the arcade with a [`GameDefinition`], and puts two scripts in its scene
//! beside its rules: a [`Poster`], which is its card in the launcher, and one that implements [`View`].
//! The arcade calls the view after each tick and in each frame, with a [`ViewContext`].
//!
//! The rest is there for a view to use or ignore: [`Animator`] for an actor's clips, [`Popups`] for
//! rising numbers, [`Feedback`] for flashes, shakes and rumble, [`Framing`] for a camera that several
//! players share, and [`Steadying`] for one that a rollback would jerk.

mod animator;
mod definition;
mod feedback;
mod framing;
mod hud;
mod player_status;
mod popups;
mod poster;
mod seat_looks;
mod slots;
mod steadying;
mod view;

pub(crate) use self::animator::{clips, is_clip_called};
pub use self::prelude::*;

/// All that a game's definition and view import from the layers below.
pub mod prelude {
    pub use super::{
        animator::{Acting, Animator},
        definition::{Busiest, EmptyLevel, GameDefinition},
        feedback::{Feedback, Rumble},
        framing::Framing,
        hud::{CommonHud, PauseLinks},
        player_status::{PlayerStatus, WayBack},
        popups::{PopupStyle, Popups},
        poster::{Measure, Poster},
        seat_looks::{SeatLook, SeatLooks, SeatShape},
        slots::{BuildWidgets, SlotWidgets},
        steadying::Steadying,
        view::{Exhibit, View, ViewContext},
    };
    pub use crate::{
        assets::clock_time,
        audio::{Jukebox, Sound},
        input::{Binding, Control},
        render::{
            Atmosphere, Batch, CameraView, CutoutVertex, Cutouts, Drawable, Glow, Ink, Layer,
            Placement, Sparks, Stamp, StripEnd, Tint, Vertex, faded,
        },
        saves::{Aim, Attempt, Best},
        sim::{Ruleset, prelude::*},
        ui::{Action, Layout, Screen, ScreenTarget},
    };
}

/// Makes the kit's scripts, and the groups of fields that games share, known to the editor and to `check`.
pub fn register(registry: &mut Registry) {
    registry.script::<Poster>("Poster");
    registry
        .script::<Animator>("Animator")
        .role::<dyn Validate>();
    registry
        .choice::<Aim>()
        .choice::<SeatShape>()
        .group::<SeatLook>()
        .group::<SeatLooks>()
        .group::<Framing>()
        .group::<Rumble>()
        .group::<PopupStyle>()
        .group::<CommonHud>()
        .group::<BuildWidgets>()
        .group::<SlotWidgets>();
}
