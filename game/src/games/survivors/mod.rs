//! Survivors: one hero against a horde of thousands, on a field with no edge.

mod bots;
pub mod rules;
pub mod view;

use crate::kit::prelude::*;

pub const GAME: GameDefinition = GameDefinition {
    rules: Ruleset {
        id: "survivors",
        scene: "data/survivors/field.rgs",
        is_listed: true,
        bot: bots::new,
    },
    register_rules,
    register_view,
    bindings: &[
        Binding::new(Control::Walk(0, 1), "Up", &["W", "Up"], &[]),
        Binding::new(Control::Walk(0, -1), "Down", &["S", "Down"], &[]),
        Binding::new(Control::Walk(-1, 0), "Left", &["A", "Left"], &[]),
        Binding::new(Control::Walk(1, 0), "Right", &["D", "Right"], &[]),
        Binding::new(Control::Hold(Button::Dash), "Dash", &["Space"], &["A"]),
        Binding::new(Control::Hold(Button::Slow), "Slow", &["Q"], &["X"]),
        Binding::new(Control::Hold(Button::Shield), "Shield", &["E"], &["Y"]),
        Binding::new(Control::Pause, "Pause", &["P", "Esc"], &["Start", "Select"]),
        Binding::new(Control::Retry, "Retry", &["R"], &[]),
        Binding::new(Control::Mute, "Mute", &["M"], &[]),
        Binding::new(Control::Reroll, "", &["R"], &[]),
        Binding::new(Control::Skip, "", &["X"], &[]),
        Binding::new(Control::Pick(0), "", &["1"], &[]),
        Binding::new(Control::Pick(1), "", &["2"], &[]),
        Binding::new(Control::Pick(2), "", &["3"], &[]),
        Binding::new(Control::Pick(3), "", &["4"], &[]),
    ],
    busiest: (
        40,
        &[
            "Player.max_hp=1000000",
            "Rules.free_cards=100",
            "Rules.xp_base=1000000",
        ],
    ),
};

fn register_rules(registry: &mut Registry) {
    use rules::{weapons::parts::*, *};
    registry
        .script::<SurvivorsRules>("Rules")
        .role::<dyn Rules>()
        .role::<dyn Validate>()
        .state(|it| &it.state, |it| &mut it.state);
    registry
        .script::<hero::Hero>("Player")
        .state(|it| &it.state, |it| &mut it.state);
    registry
        .script::<horde::Horde>("Horde")
        .state(|it| &it.state, |it| &mut it.state);
    registry
        .script::<field::Field>("Field")
        .state(|it| &it.state, |it| &mut it.state);
    registry
        .script::<cards::Upgrades>("Upgrades")
        .role::<dyn Validate>();
    registry
        .script::<bestiary::Bestiary>("Bestiary")
        .role::<dyn Validate>();
    registry.script::<waves::Waves>("Waves");
    registry
        .script::<weapons::Weapon>("Weapon")
        .role::<dyn Validate>();
    registry
        .script::<perks::Passive>("Passive")
        .role::<dyn Validate>();
    registry
        .script::<perks::Character>("Hero")
        .role::<dyn Validate>();
    registry.script::<boss::Boss>("Boss").role::<dyn Validate>();
    registry.script::<old_weapons::OldWeapons>("Old weapons");
    registry
        .list::<Listed<weapons::Weapon>>()
        .list::<Listed<perks::Passive>>();
    registry
        .list::<Listed<perks::Character>>()
        .list::<Listed<boss::Boss>>();
    registry
        .group::<listing::Listing>()
        .choice::<listing::Feat>()
        .group::<cards::Headings>();
    registry
        .group::<Firing>()
        .group::<Aiming>()
        .group::<Carrier>()
        .group::<Hit>()
        .list::<weapons::Rank>();
    registry
        .choice::<Aim>()
        .choice::<CarrierKind>()
        .choice::<Path>()
        .choice::<weapons::Stat>();
    registry.list::<perks::Perk>().choice::<perks::Condition>();
    registry
        .group::<boss::Bosses>()
        .group::<boss::Elites>()
        .list::<boss::Attack>()
        .choice::<boss::AttackKind>();
    registry
        .group::<levels::Experience>()
        .group::<old_weapons::Sword>()
        .group::<old_weapons::Orb>();
    registry
        .group::<abilities::Dash>()
        .group::<abilities::Slow>()
        .group::<abilities::Shield>();
    registry
        .group::<horde::Bites>()
        .group::<horde::Charges>()
        .group::<horde::Shots>();
    registry
        .group::<horde::Drops>()
        .group::<horde::Jostle>()
        .list::<cards::Card>()
        .choice::<cards::Effect>();
    registry
        .list::<bestiary::Shape>()
        .list::<bestiary::Trait>()
        .list::<bestiary::Dye>();
    registry
        .group::<bestiary::Budget>()
        .choice::<bestiary::Behaviour>();
}

fn register_view(registry: &mut Registry) {
    use view::*;
    registry.script::<SurvivorsView>("View").role::<dyn View>();
    registry.script::<weapon_look::WeaponLook>("Weapon look");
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
        .group::<hero_picker::HeroWidgets>();
}
