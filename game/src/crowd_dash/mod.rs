//! Crowd Dash: an endless run down a neon street, round the crowds.

mod bots;
pub mod building;
pub mod camera;
pub mod contact;
pub mod crowd;
pub mod effects;
pub mod gait;
pub mod heart;
mod hud;
pub mod pace;
pub mod person;
pub mod planner;
pub mod pool;
pub mod race;
pub mod rules;
pub mod runner;
pub mod show;
pub mod sign;
pub mod sky;
pub mod street;
pub mod swatch;
pub mod wash;
pub mod windows;

use crate::{
    catalogue::Cabinet,
    input::{Binding, Control},
    prelude::*,
};

pub const CABINET: Cabinet = Cabinet {
    id: "crowd-dash",
    folder: "data/crowd_dash",
    scene: "street.rgs",
    register,
    bot: bots::new,
    bindings: &[
        Binding::new(Control::Walk(-1, 0), "Left", &["A", "Left"], &["Left"]),
        Binding::new(Control::Walk(1, 0), "Right", &["D", "Right"], &["Right"]),
        Binding::new(Control::Pause, "Pause", &["Esc", "P"], &["Start", "Select"]),
        Binding::new(Control::Retry, "Retry", &["Space", "R"], &["A"]),
        Binding::new(Control::Mute, "Mute", &["M"], &[]),
    ],
    rule_nodes: &["Rules", "Crowd", "Runner", "Person", "Heart"],
    widgets: &["Menu", "Over", "Speed", "Faster", "NewBest", "Popup#"],
    sounds: &["music", "music-lament", "heart", "death", "milestone", "near-miss", "click"],
    busiest: (8, &["Rules.hitbox_share=0"]),
};

/// What a tick announces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    HeartTaken { at: Vec2, points: u32 },
    NearMiss,
    Milestone,
    Crashed { person: Handle<Node> },
}

fn register(types: &mut Types) {
    types
        .script::<rules::DashRules>("Crowd Dash: Rules")
        .rules::<rules::DashRules>()
        .checked::<rules::DashRules>();
    types.script::<crowd::Crowd>("Crowd Dash: Crowd").checked::<crowd::Crowd>();
    types.script::<runner::Runner>("Crowd Dash: Runner").checked::<runner::Runner>();
    types.script::<person::Person>("Crowd Dash: Person").checked::<person::Person>();
    types.script::<heart::Heart>("Crowd Dash: Heart");
    types.script::<gait::Gait>("Crowd Dash: Gait");
    types.script::<camera::ChaseCamera>("Crowd Dash: Camera");
    types.script::<street::Street>("Crowd Dash: Street");
    types.script::<street::Block>("Crowd Dash: Block");
    types.script::<building::Building>("Crowd Dash: Building").checked::<building::Building>();
    types.script::<windows::Windows>("Crowd Dash: Windows").drawn::<windows::Windows>();
    types.script::<sign::Sign>("Crowd Dash: Sign").drawn::<sign::Sign>().checked::<sign::Sign>();
    types.script::<wash::Wash>("Crowd Dash: Wash").drawn::<wash::Wash>();
    types.script::<show::DashShow>("Crowd Dash: Show").show::<show::DashShow>().checked::<show::DashShow>();
    types.group::<rules::Hearts>().group::<crowd::Density>().group::<crowd::Fairness>();
    types.group::<camera::Shake>().group::<windows::Pulse>();
    types.group::<effects::Effects>().group::<sky::Sky>();
    types.list::<gait::Limb>().list::<swatch::Swatch>();
}
