//! Crowd Dash: an endless run down a neon street, round the crowds.
//!
//! This file tells the arcade about the game: its scene, its keys and its scripts. `rules/` decides what
//! happens, `view/` shows it, and `bots/` plays it for tests and the balance report.

mod bots;
pub mod rules;
pub mod view;

use arcade::{
    rules::logic::{ActorScript, Playfield},
    view::*,
};

pub const GAME: GameDefinition = GameDefinition {
    rules: Ruleset {
        id: "crowd-dash",
        scene: "data/crowd_dash/street.rgs",
        is_listed: true,
        vocabulary: Vocabulary::NONE,
        bot: bots::new,
    },
    register_rules,
    register_view,
    bindings: &[
        Binding::new(Control::Walk(-1, 0), "Left", &["A", "Left"], &["Left"]),
        Binding::new(Control::Walk(1, 0), "Right", &["D", "Right"], &["Right"]),
        Binding::new(Control::Pause, "Pause", &["Esc", "P"], &["Start", "Select"]),
        Binding::new(Control::Retry, "Retry", &["Space", "R"], &["A"]),
        Binding::new(Control::Mute, "Mute", &["M"], &[]),
    ],
    busiest: Busiest {
        wave: 8,
        sets: &["Rules.hitbox_share=0"],
    },
};

/// The scripts that decide a run, and the types of their fields.
fn register_rules(registry: &mut Registry) {
    use rules::*;

    registry
        .script::<DashRules>("Rules")
        .listed_as("Dash rules")
        .role::<dyn Rules>()
        .role::<dyn Playfield>()
        .role::<dyn Playtest>()
        .role::<dyn Validate>()
        .state(|rules| &rules.state, |rules| &mut rules.state);
    registry
        .rule_script::<runner::Runner>("Runner")
        .role::<dyn ActorScript>()
        .role::<dyn Validate>();
    registry
        .script::<crowd::Crowd>("Crowd")
        .role::<dyn Validate>();
    registry
        .script::<person::Person>("Person")
        .role::<dyn ActorScript>()
        .role::<dyn Validate>();
    registry
        .script::<bump::Bump>("Bump")
        .role::<dyn ActorScript>()
        .role::<dyn Validate>();
    registry.script::<heart::Heart>("Heart");

    registry
        .group::<crowd::Density>()
        .group::<crowd::Fairness>()
        .group::<heart::Hearts>()
        .group::<motion::Motion>()
        .group::<team::Together>()
        .list::<Weighted<heart::Heart>>()
        .list::<Weighted<person::Person>>()
        .list::<swatch::Swatch>()
        .choice::<heart::Boon>()
        .choice::<person::Collision>();
}

/// The scripts that only show a run, the links of the HUD, and the types of their fields.
fn register_view(registry: &mut Registry) {
    use view::*;

    registry.script::<DashView>("Dash view").role::<dyn View>();
    registry.script::<gait::Gait>("Gait");
    registry.script::<camera::ChaseCamera>("Chase camera");
    registry.script::<street::Street>("Street");
    registry.script::<street::Block>("Block");
    registry.script::<building::Building>("Building");
    registry
        .script::<windows::Windows>("Windows")
        .role::<dyn Drawable>();
    registry
        .script::<sign::Sign>("Sign")
        .role::<dyn Drawable>()
        .role::<dyn Validate>();
    registry
        .script::<light_band::LightBand>("Light band")
        .role::<dyn Drawable>();

    registry.interface::<hud::DashHud>("Crowd Dash HUD", &GAME.rules.file("hud.ui"));

    registry
        .group::<Sounds>()
        .group::<camera::Shake>()
        .group::<effects::Effects>()
        .group::<runners::Runners>()
        .group::<sky::Sky>()
        .group::<windows::Pulse>()
        .list::<gait::Limb>();
}
