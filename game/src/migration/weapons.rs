//! Survivors' sword and orb were once fields of the Player script, with card effects of their own. Scenes,
//! replays and `--set` of that time are translated here into weapons that play the same, bit for bit.

use crate::{
    assets::{lone_node, prefab_of, tuning},
    games::survivors::{
        GAME,
        rules::{
            SurvivorsRules,
            cards::{Effect, Upgrades},
            hero::Hero,
            old_weapons::{OldWeapons, Orb, Sword},
            weapons::{
                Stat, Weapon,
                parts::{Aim, CarrierKind, Path},
            },
        },
    },
    prelude::*,
    sim::recipe::{Recipe, Translation},
};

pub const TRANSLATION: Translation = Translation {
    game: GAME.rules.id,
    apply: run,
    moved: &[
        ("Player.sword_damage", "Sword.hit_damage"),
        ("Player.sword_cooldown", "Sword.fire_cooldown"),
        ("Player.sword_reach", "Sword.carrier_reach"),
        ("Player.sword_arc", "Sword.carrier_width"),
        ("Player.orb_owned", "Orb.owned"),
        ("Player.orb_damage", "Orb.hit_damage"),
        ("Player.orb_cooldown", "Orb.fire_cooldown"),
        ("Player.orb_range", "Orb.aim_range"),
        ("Player.orb_count", "Orb.fire_count"),
        ("Player.orb_speed", "Orb.carrier_speed"),
        ("Player.orb_radius", "Orb.carrier_size"),
        ("Player.orb_homing", "Orb.carrier_homing"),
        ("Player.orb_seconds", "Orb.carrier_seconds"),
        ("Player.orb_blast", "Orb.hit_blast"),
        ("Player.orb_jumps", "Orb.hit_chain"),
        ("Player.orb_jump_range", "Orb.hit_chain_range"),
    ],
};

/// Gives an old scene's hero a script that shows the old numbers. A cooldown of 0 means that it has none.
pub fn scene(graph: &mut Graph) -> bool {
    let has_weapons = graph
        .only::<Upgrades>()
        .is_some_and(|upgrades| !upgrades.weapons.is_empty());
    let mut has_changed = false;
    for node in graph
        .linear_iter_mut()
        .filter(|node| !has_weapons && node.try_get_script::<OldWeapons>().is_none())
    {
        if let Some(hero) = node
            .try_get_script::<Hero>()
            .filter(|hero| *hero.sword.cooldown > 0.0)
        {
            let old = OldWeapons {
                sword: hero.sword.clone(),
                orb: hero.orb.clone(),
            };
            node.add_script(old);
            has_changed = true;
        }
    }
    has_changed
}

fn run(registry: &Registry, graph: &mut Graph, recipe: Option<&Recipe>) -> Result<()> {
    let Some((player, upgrades)) = graph
        .only::<SurvivorsRules>()
        .map(|rules| (rules.player.node(), rules.upgrades.node()))
    else {
        return Ok(());
    };
    let place = graph.try_get_node(player).ok().and_then(|node| {
        node.scripts()
            .position(|it| it.cast::<OldWeapons>().is_some())
    });
    let in_scene = graph.script::<OldWeapons>(player).cloned();
    place.inspect(|place| graph[player].remove_script(*place));
    let old = match recipe {
        None => in_scene,
        Some(Recipe {
            prefabs: Some(_), ..
        }) => None,
        Some(Recipe { tuning, .. }) => {
            let mut script = Script::new(OldWeapons::default());
            tuning.iter().try_for_each(|value| {
                tuning::assign(registry, "Player", &mut script, value).map(drop)
            })?;
            script.cast::<OldWeapons>().cloned()
        }
    };
    let Some(upgrades) = graph.script_mut::<Upgrades>(upgrades) else {
        return Ok(());
    };
    if let Some(OldWeapons {
        sword: old_sword,
        orb: old_orb,
    }) = old
    {
        // In a tick the orb went first.
        let weapons = [
            ("Orb", orb(&old_orb), Effect::Orb),
            ("Sword", sword(&old_sword), Effect::SwordArc),
        ];
        for (place, (name, mut weapon, effect)) in weapons.into_iter().enumerate() {
            (*weapon.card.name, *weapon.card.weight) = (name.into(), 0.0);
            if let Some(card) = upgrades.cards.iter().find(|card| card.effect == effect) {
                (*weapon.card.icon, *weapon.card.color) = (card.icon.clone(), card.color);
            }
            let mut row = Listed::default();
            row.prefab.0 = Some(prefab_of(lone_node(name, weapon)));
            upgrades.weapons.insert(place, row);
        }
    }
    retarget_cards(upgrades);
    Ok(())
}

fn sword(old: &Sword) -> Weapon {
    let mut new = Weapon {
        owned: true.into(),
        ..Weapon::default()
    };
    (*new.carrier.kind, *new.carrier.reach, *new.carrier.width) =
        (CarrierKind::Arc, *old.reach, *old.arc);
    (*new.fire.cooldown, *new.hit.damage) = (*old.cooldown, *old.damage);
    new
}

fn orb(old: &Orb) -> Weapon {
    let mut new = Weapon {
        owned: old.owned.clone(),
        ..Weapon::default()
    };
    (*new.fire.cooldown, *new.fire.count) = (*old.cooldown, *old.count);
    (*new.aim.at, *new.aim.range, *new.aim.spread) = (Aim::NearestEnemy, *old.range, 360.0);
    (*new.carrier.path, *new.carrier.homing, *new.carrier.seconds) =
        (Path::Homing, *old.homing, *old.seconds);
    (*new.carrier.speed, *new.carrier.size) = (*old.speed, *old.radius);
    (*new.hit.damage, *new.hit.blast) = (*old.damage, *old.blast);
    (*new.hit.chain, *new.hit.chain_range) = (*old.jumps, *old.jump_range);
    new
}

/// Points each card of an old effect at the weapon whose root is called `Sword` or `Orb`.
fn retarget_cards(Upgrades { cards, weapons, .. }: &mut Upgrades) {
    for card in cards.iter_mut() {
        let (name, stat) = match card.effect {
            Effect::SwordArc => ("Sword", Some(Stat::Width)),
            Effect::SwordCooldown => ("Sword", Some(Stat::Cooldown)),
            Effect::SwordReach => ("Sword", Some(Stat::Reach)),
            Effect::Orb => ("Orb", None),
            Effect::OrbSpeed => ("Orb", Some(Stat::Speed)),
            Effect::OrbJumps => ("Orb", Some(Stat::Chain)),
            Effect::OrbCount => ("Orb", Some(Stat::Count)),
            Effect::OrbBlast => ("Orb", Some(Stat::Blast)),
            _ => continue,
        };
        let is_it = |prefab: &ModelResource| {
            crate::assets::read_root(prefab, |root| root.name() == name) == Some(true)
        };
        card.weapon.0 = weapons
            .iter()
            .filter_map(|row| row.prefab.0.clone())
            .find(is_it);
        (card.effect, card.stat) = stat.map_or((Effect::Weapon, card.stat), |stat| {
            (Effect::WeaponStat, stat)
        });
    }
}
