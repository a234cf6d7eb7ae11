//! Survivors: one hero against a horde of thousands, on a field with no edge.

pub mod abilities;
pub mod bench;
pub mod bestiary;
mod bots;
pub mod cards;
pub mod events;
pub mod field;
pub mod growth;
pub mod hero;
pub mod horde;
pub mod orb;
pub mod rules;
pub mod show;
pub mod sword;
mod turn;
pub mod waves;
pub mod world;

use crate::{
    catalogue::Cabinet,
    input::{Binding, Control},
    prelude::*,
    run::Button,
};

pub const CABINET: Cabinet = Cabinet {
    id: "survivors",
    folder: "data/survivors",
    scene: "field.rgs",
    register,
    bot: bots::new,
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
        Binding::new(Control::Pick(0), "", &["1"], &[]),
        Binding::new(Control::Pick(1), "", &["2"], &[]),
        Binding::new(Control::Pick(2), "", &["3"], &[]),
        Binding::new(Control::Pick(3), "", &["4"], &[]),
    ],
    rule_nodes: &["Rules", "Player", "Upgrades", "Horde", "Bestiary", "Waves", "Field"],
    widgets: &["Health", "Experience", "Banner", "Card#", "Choosing", "Menu", "Over"],
    sounds: &[
        "music", "slash", "hit", "kill", "orb", "blast", "zap", "dash", "slow", "shield", "block", "shot",
        "hurt", "heal", "power", "level", "pick", "wave", "lose",
    ],
    busiest: (40, &["Player.max_hp=1000000", "Rules.free_cards=100", "Rules.xp_base=1000000"]),
};

fn register(types: &mut Types) {
    types
        .script::<rules::SurvivorsRules>("Survivors: Rules")
        .rules::<rules::SurvivorsRules>()
        .checked::<rules::SurvivorsRules>();
    types.script::<hero::Hero>("Survivors: Player");
    types.script::<cards::Upgrades>("Survivors: Upgrades").checked::<cards::Upgrades>();
    types.script::<horde::Horde>("Survivors: Horde");
    types.script::<bestiary::Bestiary>("Survivors: Bestiary").checked::<bestiary::Bestiary>();
    types.script::<waves::Waves>("Survivors: Waves");
    types.script::<field::Field>("Survivors: Field");
    types.group::<growth::Experience>().group::<sword::Sword>().group::<orb::Orb>();
    types.group::<abilities::Dash>().group::<abilities::Slow>().group::<abilities::Shield>();
    types.group::<horde::Bites>().group::<horde::Charges>().group::<horde::Shots>().group::<horde::Drops>();
    types.group::<horde::Jostle>();
    types.list::<cards::Card>().choice::<cards::Effect>();
    types.list::<bestiary::Shape>().list::<bestiary::Trait>().list::<bestiary::Dye>();
    types.group::<bestiary::Budget>().choice::<bestiary::Behaviour>();
    show::register(types);
}
