//! Rat Rumble: one to four rats against 400 waves of rats, or against each other.
//!
//! This file tells the arcade about the game: its scene, its keys and its scripts. `rules/` decides what
//! happens, `view/` shows it, and `bots/` plays it for tests and the balance report.

mod bots;
pub mod rules;
pub mod view;

use arcade::view::*;

use self::rules::player::{BITE, DASH};

pub const GAME: GameDefinition = GameDefinition {
    rules: Ruleset {
        id: "rat-rumble",
        scene: "data/rat_rumble/arena.rgs",
        is_listed: true,
        vocabulary: Vocabulary {
            buttons: &[BITE, DASH],
            ..Vocabulary::NONE
        },
        bot: bots::new,
    },
    register_rules,
    register_view,
    bindings: &[
        Binding::new(Control::Walk(0, 1), "Up", &["W"], &[]),
        Binding::new(Control::Walk(0, -1), "Down", &["S"], &[]),
        Binding::new(Control::Walk(-1, 0), "Left", &["A"], &[]),
        Binding::new(Control::Walk(1, 0), "Right", &["D"], &[]),
        Binding::new(Control::Aim(0, 1), "Face up", &["Up"], &[]),
        Binding::new(Control::Aim(0, -1), "Face down", &["Down"], &[]),
        Binding::new(Control::Aim(-1, 0), "Face left", &["Left"], &[]),
        Binding::new(Control::Aim(1, 0), "Face right", &["Right"], &[]),
        Binding::new(Control::Hold(BITE), "Bite", &["Space"], &["A", "X"]),
        Binding::new(Control::Hold(DASH), "Dash", &["Shift"], &["B"]),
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
    busiest: Busiest {
        wave: 400,
        sets: &["Player.max_hp=1000000", "Waves.final_hp=1000000"],
    },
};

/// The scripts that decide a run, and the types of their fields.
fn register_rules(registry: &mut Registry) {
    use arcade::rules::logic;
    use rules::*;

    registry
        .script::<RumbleRules>("Rules")
        .listed_as("Rumble rules")
        .role::<dyn Rules>()
        .role::<dyn Playtest>()
        .role::<dyn logic::Playfield>()
        .role::<dyn Validate>()
        .state(|rules| &rules.state, |rules| &mut rules.state);
    registry
        .rule_script::<player::Player>("Player")
        .role::<dyn logic::ActorScript>()
        .role::<dyn Validate>();
    registry
        .script::<enemy::Enemy>("Enemy")
        .role::<dyn logic::ActorScript>()
        .role::<dyn Validate>()
        .state(|enemy| &enemy.state, |enemy| &mut enemy.state);
    registry
        .script::<waves::Waves>("Waves")
        .role::<dyn Validate>();
    registry.script::<cheese::Cheese>("Cheese");
    registry.script::<spawning::SpawnPoint>("Spawn point");

    registry
        .choice::<attacks::AttackKind>()
        .list::<attacks::Attack>()
        .choice::<floor::FloorPlan>()
        .choice::<wave_list::AfterLast>()
        .list::<wave_list::ListedWave>()
        .list::<wave_list::Row>()
        .group::<banners::Banners>()
        .group::<bite::Bite>()
        .group::<cheese::CheeseDrops>()
        .group::<enemy::EnemyBite>()
        .group::<enemy::Multipliers>()
        .group::<player::Dash>()
        .group::<spawning::Spawning>()
        .group::<together::Together>()
        .group::<versus::Versus>()
        .group::<waves::Strength>()
        .list::<Weighted<enemy::Enemy>>()
        .list::<waves::Boost>()
        .list::<waves::Milestone>();

    registry.add(EmptyLevel {
        game: GAME.rules.id,
        sets: &[
            "Rules.rounds_to_win=1",
            "Waves.count=5",
            "Waves.late_enemies=8",
            "Waves.late_hp=40",
            "Waves.late_speed=3.5",
            "Waves.late_damage=5",
            "Waves.late_bite_interval=1.2",
            "Waves.final_enemies=10",
            "Waves.final_hp=50",
            "Waves.final_speed=3.8",
            "Waves.final_damage=6",
            "Waves.final_bite_interval=1.2",
        ],
    });
}

/// The scripts that only show a run, the links of the HUD, and the types of their fields.
fn register_view(registry: &mut Registry) {
    use view::*;

    registry
        .script::<RumbleView>("Rumble view")
        .role::<dyn View>()
        .role::<dyn Drawable>()
        .role::<dyn Validate>();
    registry.script::<model::RatModel>("Rat model");
    registry.script::<camera::FollowCamera>("Follow camera");
    registry
        .script::<floor::Floor>("Floor")
        .role::<dyn Drawable>();
    registry
        .script::<trails::Trails>("Trails")
        .role::<dyn Drawable>();
    registry
        .script::<shockwave::Shockwave>("Shockwave")
        .role::<dyn Drawable>();

    registry.interface::<hud::RumbleHud>("Rat Rumble HUD", &GAME.rules.file("hud.ui"));

    registry
        .group::<Sounds>()
        .group::<attacks::AttackLooks>()
        .group::<knockout::Knockouts>()
        .group::<party::PartyLooks>()
        .list::<hud::Skin>();
}
