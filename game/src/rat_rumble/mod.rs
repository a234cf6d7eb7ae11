//! Rat Rumble: one rat against 400 waves of rats.

pub mod banners;
pub mod bite;
pub mod body;
mod bots;
pub mod camera;
pub mod cheese;
pub mod enemy;
mod fight;
pub mod floor;
pub mod hud;
pub mod model;
pub mod player;
pub mod rounds;
pub mod rules;
pub mod show;
pub mod trails;
pub mod waves;

use crate::{
    catalogue::Cabinet,
    input::{Binding, Control},
    prelude::*,
    run::Button,
};

pub const CABINET: Cabinet = Cabinet {
    id: "rat-rumble",
    folder: "data/rat_rumble",
    scene: "arena.rgs",
    register,
    bot: bots::new,
    bindings: &[
        Binding::new(Control::Walk(0, 1), "Up", &["W"], &[]),
        Binding::new(Control::Walk(0, -1), "Down", &["S"], &[]),
        Binding::new(Control::Walk(-1, 0), "Left", &["A"], &[]),
        Binding::new(Control::Walk(1, 0), "Right", &["D"], &[]),
        Binding::new(Control::Aim(0, 1), "Face up", &["Up"], &[]),
        Binding::new(Control::Aim(0, -1), "Face down", &["Down"], &[]),
        Binding::new(Control::Aim(-1, 0), "Face left", &["Left"], &[]),
        Binding::new(Control::Aim(1, 0), "Face right", &["Right"], &[]),
        Binding::new(Control::Hold(Button::Bite), "Bite", &["Space"], &["A", "X"]),
        Binding::new(Control::Hold(Button::Dash), "Dash", &["Shift"], &["B"]),
        Binding::new(Control::Pause, "Pause", &["Esc", "P"], &["Select"]),
        Binding::new(Control::Restart, "Restart", &["R"], &[]),
        Binding::new(Control::Retry, "Retry", &[], &["Start"]),
        Binding::new(Control::Mute, "Mute", &["M"], &[]),
        Binding::new(Control::Pick(0), "", &["1"], &[]),
        Binding::new(Control::Pick(1), "", &["2"], &[]),
        Binding::new(Control::Pick(2), "", &["3"], &[]),
        Binding::new(Control::Pick(3), "", &["4"], &[]),
        Binding::new(Control::Pick(4), "", &["5"], &[]),
        Binding::new(Control::NextSkin(-1), "", &[], &["Left"]),
        Binding::new(Control::NextSkin(1), "", &[], &["Right"]),
    ],
    rule_nodes: &["Rules", "Waves", "Player", "Enemy", "Cheese"],
    widgets: &["Health", "Banner", "HealBanner", "Skin#", "Popup#", "Over"],
    sounds: &["music", "bite", "hit", "kill", "wave", "heal"],
    busiest: (400, &["Player.max_hp=1000000", "Waves.final_hp=1000000"]),
};

/// What a tick announces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    WaveStarted,
    Snapped,
    Bitten { enemy: Handle<Node>, at: Vec2, damage: u32 },
    Killed { at: Vec2 },
    EnemySnapped { enemy: Handle<Node> },
    Hurt { damage: u32 },
    Healed { amount: u32 },
    RoundEnded { is_won: bool },
}

fn register(types: &mut Types) {
    types
        .script::<rules::RumbleRules>("Rat Rumble: Rules")
        .rules::<rules::RumbleRules>()
        .checked::<rules::RumbleRules>();
    types.script::<waves::Waves>("Rat Rumble: Waves").checked::<waves::Waves>();
    types.script::<player::PlayerRat>("Rat Rumble: Player").checked::<player::PlayerRat>();
    types.script::<enemy::EnemyRat>("Rat Rumble: Enemy").checked::<enemy::EnemyRat>();
    types.script::<cheese::Cheese>("Rat Rumble: Cheese");
    types.script::<model::RatModel>("Rat Rumble: Rat model");
    types.script::<camera::FollowCamera>("Rat Rumble: Camera");
    types.script::<floor::Floor>("Rat Rumble: Floor").drawn::<floor::Floor>();
    types.script::<trails::Trails>("Rat Rumble: Trails").drawn::<trails::Trails>();
    types
        .script::<show::RumbleShow>("Rat Rumble: Show")
        .show::<show::RumbleShow>()
        .checked::<show::RumbleShow>();
    types.group::<bite::Bite>().group::<player::Dash>().group::<enemy::EnemyBite>();
    types.group::<rules::Spawning>().group::<rules::CheeseDrops>().group::<banners::Banners>();
    types.group::<waves::Strength>().list::<waves::Boost>().list::<waves::Milestone>().list::<hud::Skin>();
}
