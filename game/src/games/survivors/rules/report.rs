//! Survivors' part of the state.

use serde_json::json;

use super::{RunState, bestiary::Kind, offers::Face, world::World};
use crate::{assets::value::hex, sim::prelude::*};

pub fn of(world: World) -> Report {
    let (
        World {
            rules, hero, horde, ..
        },
        RunState { levels, log, .. },
    ) = (world, &world.rules.state);
    let (placed, crowd) = (|at| world.content.field.placed(at), &horde.state.crowd);
    let card =
        |(_, face): (_, Face)| json!({ "title": face.title, "text": face.text, "rank": face.rank });
    let kind = |kind: &Kind| {
        json!({
            "name": kind.name, "color": hex(kind.color), "corners": kind.corners,
            "radius": kind.radius, "hp": kind.hp, "speed": kind.speed, "damage": kind.damage,
        })
    };
    let weapons = world.weapons().map(|(weapon, armed)| {
        let base = super::catalog::place(&rules.catalog.weapons, &weapon.evolves_from);
        let base = base.map(|base| &*rules.catalog.weapons[base].script.card.name);
        json!({ "name": *weapon.card.name, "rank": armed.rank, "damage": armed.damage, "evolved_from": base })
    });
    let passives = world
        .passives()
        .map(|(passive, rank)| json!({ "name": *passive.card.name, "rank": rank }));
    let boss = world
        .boss()
        .map(|boss| json!({ "name": crowd.kind(&boss.body).name, "hp": boss.body.hp }));
    let shots: Vec<[f32; 2]> = horde
        .state
        .shots
        .iter()
        .map(|shot| placed(shot.at).into())
        .collect();
    Report {
        banner: rules.banner(),
        player: Actor::player(placed(hero.state.at), hero.state.facing, hero.state.hp),
        enemies: crowd
            .alive()
            .map(|one| Actor::enemy(one.id, placed(one.at), one.hp))
            .collect(),
        pickups: horde
            .state
            .drops
            .iter()
            .map(|drop| Actor::pickup(drop.id, placed(drop.at)))
            .collect(),
        extra: json!({
            "level": levels.level, "xp": log.xp, "xp_needed": rules.xp.needed(levels.level, hero),
            "kills": log.kills, "seconds": rules.seconds(), "shots": shots,
            "cards": world.hand().map(card).collect::<Vec<_>>(), "rerolls": levels.rerolls,
            "kinds": horde.roster().map(kind).collect::<Vec<_>>(),
            "hero": world.character().map_or("", |character| &character.card.name),
            "weapons": weapons.collect::<Vec<_>>(), "passives": passives.collect::<Vec<_>>(),
            "boss": boss, "bosses_beaten": log.bosses,
        }),
    }
}
