//! Crowd Dash: an endless run down a neon street, round the crowds.

mod bots;
pub mod rules;
pub mod view;

use crate::kit::prelude::*;

pub const GAME: GameDefinition = GameDefinition {
    rules: Ruleset {
        id: "crowd-dash",
        scene: "data/crowd_dash/street.rgs",
        is_listed: true,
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
    busiest: (8, &["Rules.hitbox_share=0"]),
};

fn register_rules(registry: &mut Registry) {
    use rules::*;
    registry
        .script::<DashRules>("Rules")
        .role::<dyn Rules>()
        .role::<dyn Validate>()
        .state(|it| &it.state, |it| &mut it.state);
    registry
        .script::<runner::Runner>("Runner")
        .role::<dyn Validate>()
        .state(|it| &it.x, |it| &mut it.x);
    registry
        .script::<crowd::Crowd>("Crowd")
        .role::<dyn Validate>();
    registry
        .script::<person::Person>("Person")
        .role::<dyn Validate>();
    registry.script::<heart::Heart>("Heart");
    registry
        .group::<heart::Hearts>()
        .group::<crowd::Density>()
        .group::<crowd::Fairness>();
    registry
        .list::<swatch::Swatch>()
        .list::<Weighted<person::Person>>()
        .list::<Weighted<heart::Heart>>();
    registry
        .group::<motion::Motion>()
        .choice::<person::Collision>()
        .choice::<heart::Boon>();
}

fn register_view(registry: &mut Registry) {
    use view::*;
    registry.script::<DashView>("View").role::<dyn View>();
    registry.script::<gait::Gait>("Gait");
    registry.script::<camera::ChaseCamera>("Camera");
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
        .group::<camera::Shake>()
        .group::<windows::Pulse>()
        .list::<gait::Limb>();
    registry
        .group::<effects::Effects>()
        .group::<sky::Sky>()
        .group::<Sounds>();
}
