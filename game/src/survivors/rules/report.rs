//! Survivors' part of the state report, which `simulate`, traces and the web page give.
//! `docs/file-formats.md` lists its fields. Positions are measured from the scene's origin.

use arcade::rules::*;
use serde_json::{Value, json};

use super::world::World;

pub fn of(world: World) -> Report {
    let reported = |at: Vec2| world.content.landscape.in_scene(at);
    let horde = &world.horde.state;

    let enemies = horde
        .crowd
        .alive()
        .map(|enemy| Actor::enemy(enemy.id, reported(enemy.at), enemy.hp));
    let pickups = horde
        .pickups
        .iter()
        .map(|pickup| Actor::pickup(pickup.id, reported(pickup.at)));
    let shots: Vec<[f32; 2]> = horde
        .shots
        .iter()
        .map(|shot| reported(shot.at).into())
        .collect();

    let players = world.players().map(|player| &player.state);
    let players = players.map(|it| Actor::player(reported(it.at), it.facing, it.hp));

    let state = &world.rules.state;
    Report {
        banner: world.rules.banner(),
        enemies: enemies.collect(),
        pickups: pickups.collect(),
        extra: json!({
            "level": state.levels.level,
            "xp": state.log.xp,
            "xp_needed": world.xp_needed(),
            "kills": state.log.kills,
            "seconds": world.rules.seconds(),
            "shots": shots,
            "cards": cards(world),
            "chooser": world.rules.chooser(),
            "rerolls": world.seen_by_chooser().build.rerolls,
            "kinds": kinds(world),
            "hero": world.hero_name(),
            "weapons": weapons(world),
            "passives": passives(world),
            "heroes": heroes(world),
            "boss": boss(world),
            "bosses_beaten": state.log.bosses,
        }),
        ..Report::of_players(players)
    }
}

fn heroes(world: World) -> Vec<Value> {
    let mut heroes = Vec::new();
    for own in world.each_seat() {
        heroes.push(json!({
            "seat": own.seat,
            "hero": own.hero_name(),
            "weapons": weapons(own),
            "passives": passives(own),
            "back_in": own.seconds_down(),
        }));
    }
    heroes
}

fn cards(world: World) -> Vec<Value> {
    let mut cards = Vec::new();
    for face in world.hand() {
        cards.push(json!({ "title": face.title, "text": face.text, "rank": face.rank }));
    }
    cards
}

fn kinds(world: World) -> Vec<Value> {
    let mut kinds = Vec::new();
    for kind in world.horde.roster() {
        kinds.push(json!({
            "name": kind.name,
            "color": hex(kind.color),
            "corners": kind.corners,
            "radius": kind.radius,
            "hp": kind.hp,
            "speed": kind.speed,
            "damage": kind.damage,
        }));
    }
    kinds
}

fn weapons(world: World) -> Vec<Value> {
    let mut weapons = Vec::new();
    for (weapon, armed) in world.weapons() {
        let base = world.rules.compendium.place_of_weapon(&weapon.evolves_from);
        weapons.push(json!({
            "name": *weapon.card.name,
            "rank": armed.rank,
            "damage": armed.damage,
            "evolved_from": base.map(|base| &*world.weapon(base).card.name),
        }));
    }
    weapons
}

fn passives(world: World) -> Vec<Value> {
    let mut passives = Vec::new();
    for (passive, rank) in world.passives() {
        passives.push(json!({ "name": *passive.card.name, "rank": rank }));
    }
    passives
}

fn boss(world: World) -> Value {
    let Some(boss) = world.boss() else {
        return Value::Null;
    };
    let kind = world.horde.state.crowd.kind(&boss.body);
    json!({ "name": kind.name, "hp": boss.body.hp })
}
