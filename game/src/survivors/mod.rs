//! Survivors: one to four heroes against a horde of thousands, on a field with no edge or a walled stage.
//!
//! `rules` decides a run, `view` shows it, and `bots` can play it. This file tells the arcade the game's
//! scene, its default keys, and the scripts and field types that the editor should know.

mod bots;
pub mod rules;
pub mod view;

use arcade::view::*;

use self::rules::commands::{DASH, REROLL, SHIELD, SKIP, SLOW};

pub const GAME: GameDefinition = GameDefinition {
    rules: Ruleset {
        id: "survivors",
        scene: "data/survivors/field.rgs",
        is_listed: true,
        vocabulary: rules::VOCABULARY,
        bot: bots::new,
    },
    register_rules,
    register_view,
    bindings: &[
        Binding::new(Control::Walk(0, 1), "Up", &["W", "Up"], &[]),
        Binding::new(Control::Walk(0, -1), "Down", &["S", "Down"], &[]),
        Binding::new(Control::Walk(-1, 0), "Left", &["A", "Left"], &[]),
        Binding::new(Control::Walk(1, 0), "Right", &["D", "Right"], &[]),
        Binding::new(Control::Hold(DASH), "Dash", &["Space"], &["A"]),
        Binding::new(Control::Hold(SLOW), "Slow", &["Q"], &["X"]),
        Binding::new(Control::Hold(SHIELD), "Shield", &["E"], &["Y"]),
        Binding::new(Control::Pause, "Pause", &["P", "Esc"], &["Start", "Select"]),
        Binding::new(Control::Retry, "Retry", &["R"], &[]),
        Binding::new(Control::Mute, "Mute", &["M"], &[]),
        Binding::new(Control::Choose(REROLL), "", &["R"], &[]),
        Binding::new(Control::Choose(SKIP), "", &["X"], &[]),
        Binding::new(Control::Pick(0), "", &["1"], &[]),
        Binding::new(Control::Pick(1), "", &["2"], &[]),
        Binding::new(Control::Pick(2), "", &["3"], &[]),
        Binding::new(Control::Pick(3), "", &["4"], &[]),
    ],
    busiest: Busiest {
        wave: 40,
        sets: &[
            "Player.max_hp=1000000",
            "Rules.free_cards=100",
            "Rules.xp_base=1000000",
        ],
    },
};

fn register_rules(registry: &mut Registry) {
    use rules::{
        abilities::*,
        content::{
            bestiary::*, boss::*, effect::*, enemy_kind::*, enemy_parts::*, hero::*, listing::*,
            passive::*, perk::*, together::*, upgrades::*, waves::*, weapon::*, weapon_parts::*,
        },
        growth::levels::Experience,
        horde::{pickups::Drops, script::Horde, tuning::*},
        landscape::Landscape,
        player::Player,
        script::SurvivorsRules,
    };

    // The scripts of the scene.
    registry
        .script::<SurvivorsRules>("Rules")
        .listed_as("Survivors rules")
        .role::<dyn Rules>()
        .role::<dyn Playtest>()
        .role::<dyn logic::Playfield>()
        .role::<dyn Validate>()
        .state(|it| &it.state, |it| &mut it.state);
    registry
        .script::<Player>("Player")
        .role::<dyn logic::ActorScript>()
        .state(|it| &it.state, |it| &mut it.state);
    registry
        .script::<Horde>("Horde")
        .state(|it| &it.state, |it| &mut it.state);
    registry
        .script::<Landscape>("Landscape")
        .state(|it| &it.state, |it| &mut it.state);
    registry
        .script::<Upgrades>("Upgrades")
        .role::<dyn Validate>();
    registry
        .script::<Bestiary>("Bestiary")
        .role::<dyn Validate>();
    registry.script::<Waves>("Waves");

    // The scripts of prefabs, and the lists that hold those.
    registry.script::<Weapon>("Weapon").role::<dyn Validate>();
    registry.script::<Passive>("Passive").role::<dyn Validate>();
    registry.script::<Hero>("Hero").role::<dyn Validate>();
    registry
        .script::<Boss>("Boss")
        .role::<dyn logic::ActorScript>()
        .role::<dyn Validate>();
    registry
        .script::<EnemyKind>("Enemy kind")
        .role::<dyn Validate>();
    registry.list::<Listed<Weapon>>();
    registry.list::<Listed<Passive>>();
    registry.list::<Listed<Hero>>();
    registry.list::<Listed<Boss>>();
    registry.list::<Weighted<EnemyKind>>();

    // The fields of the player and its cards.
    registry.group::<Dash>().group::<Slow>().group::<Shield>();
    registry.group::<Experience>().group::<Together>();
    registry.group::<Headings>().group::<HelpWords>();
    registry.list::<Card>().choice::<Effect>();
    registry.list::<Perk>().choice::<Condition>();
    registry.group::<Listing>().choice::<Feat>();

    // The fields of a weapon.
    registry.group::<Firing>().group::<Hit>();
    registry.group::<Aiming>().choice::<Aim>();
    registry.group::<Carrier>().choice::<CarrierKind>();
    registry.choice::<Path>();
    registry.list::<Rank>().choice::<Stat>();

    // The fields of the enemies.
    registry.group::<Jostle>().group::<Drops>();
    registry
        .group::<Bites>()
        .group::<Charges>()
        .group::<Shots>();
    registry.list::<Shape>().choice::<Behaviour>();
    registry.list::<Trait>().list::<Dye>().group::<Budget>();
    registry.group::<Elites>().group::<Bosses>();
    registry.list::<Attack>().choice::<AttackKind>();

    registry.add(EmptyLevel {
        game: GAME.rules.id,
        sets: &["Waves.win_after=180"],
    });
}

fn register_view(registry: &mut Registry) {
    use view::*;
    registry
        .script::<SurvivorsView>("Survivors view")
        .role::<dyn View>();
    registry.script::<weapon_look::WeaponLook>("Weapon look");
    registry
        .script::<enemy_picture::EnemyPicture>("Enemy picture")
        .role::<dyn Validate>()
        .role::<dyn Drawable>();
    registry
        .script::<beacon::Beacon>("Beacon")
        .role::<dyn Drawable>();
    registry
        .script::<warnings::Warnings>("Warnings")
        .role::<dyn Drawable>();
    registry
        .script::<ground::Ground>("Ground")
        .role::<dyn Drawable>();
    registry
        .script::<enemies::EnemySprites>("Enemy sprites")
        .role::<dyn Drawable>();
    registry
        .script::<effects::Effects>("Effects")
        .role::<dyn Drawable>();
    registry
        .script::<screen_tint::ScreenTint>("Screen tint")
        .role::<dyn Drawable>();
    registry.interface::<hud::SurvivorsHud>("Survivors HUD", &GAME.rules.file("hud.ui"));
    registry
        .group::<effects::Look>()
        .group::<sounds::Sounds>()
        .group::<hud::AbilityWidgets>();
    registry
        .group::<card_hud::CardExtras>()
        .group::<party_hud::PartyWidgets>()
        .group::<hero_picker::HeroWidgets>();
}
