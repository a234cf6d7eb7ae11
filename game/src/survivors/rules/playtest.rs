//! Writes down what a run keeps over a designer's save. `tick/carrying.rs` has the next run go on from that.

use arcade::rules::*;

use super::{
    content::compendium::Entry,
    horde::{
        enemy::{Enemy, whole_hp},
        pickups::PickupKind,
    },
    script::SurvivorsRules,
    tick::carrying::{Body, Carried, Growth, Member, Sort},
    world::World,
};

/// A replay has room for this many enemies. Any more are left to appear again.
const MOST_ENEMIES: usize = 20_000;

pub fn carried_between(old: World, new: World) -> Carried {
    let state = &old.rules.state;
    let in_scene = |at: Vec2| old.content.landscape.in_scene(at);
    let chests = old
        .horde
        .state
        .pickups
        .iter()
        .filter(|it| it.kind == PickupKind::Chest);
    let partners = old.each_seat().skip(1);
    Carried {
        ticks: state.ticks as u32,
        ticks_skipped: state.ticks_skipped as u32,
        first_wave: state.first_wave,
        first: member_between(old, new),
        partners: partners.map(|own| member_between(own, new)).collect(),
        kills: state.log.kills as u32,
        score: state.log.score() as u32,
        damage_taken: state.log.damage_taken,
        bosses_killed: state.log.bosses,
        enemies: enemies_between(old, new.rules),
        giants: giants_between(old, new.rules),
        chests: chests.map(|chest| in_scene(chest.at)).collect(),
    }
}

/// `old` is seen from the member's seat.
fn member_between(old: World, new: World) -> Member {
    let player = old.player;
    let old_heroes = ids(&old.rules.compendium.heroes);
    let heroes = ids(&new.rules.compendium.heroes);
    Member {
        hero: Body {
            at: old.content.landscape.in_scene(player.state.at),
            health: player.health(),
        },
        facing: player.state.facing,
        growth: growth_between(old, new),
        character: old
            .build
            .hero
            .and_then(|place| same_place(&old_heroes, place, &heroes)),
        own_level: Some(old.build.level),
        down_for: old.seconds_down().map(ticks),
        had_last_turn: old.rules.state.levels.last_turn == Some(old.seat),
    }
}

fn growth_between(old: World, new: World) -> Growth {
    let state = &old.rules.state;
    let old_lists = &old.rules.compendium;
    let lists = &new.rules.compendium;
    let titles = |world: World| -> Vec<String> {
        world
            .content
            .upgrades
            .cards
            .iter()
            .map(|card| card.title.clone())
            .collect()
    };
    let weapons = old
        .build
        .weapons
        .iter()
        .map(|&place| (place, old.armed(place).rank));
    let cards = old.build.taken.iter().copied().enumerate();
    let has_hand = old.rules.chooser() == Some(old.seat) && !state.levels.offers_heroes();
    Growth {
        level: state.levels.level,
        xp: state.log.xp,
        rerolls: old.build.rerolls,
        hand: has_hand.then_some(state.levels.is_from_chest),
        weapons: found_again(weapons, &ids(&old_lists.weapons), &ids(&lists.weapons)),
        passives: found_again(
            old.build.passives.clone(),
            &ids(&old_lists.passives),
            &ids(&lists.passives),
        ),
        cards: found_again(
            cards.filter(|(_, times)| *times > 0),
            &titles(old),
            &titles(new),
        ),
    }
}

fn ids<T>(entries: &[Entry<T>]) -> Vec<String> {
    entries.iter().map(|entry| entry.id.clone()).collect()
}

/// Those of the ranked things that the new list still has, with their places in it.
fn found_again(
    ranked: impl IntoIterator<Item = (usize, u32)>,
    old: &[String],
    new: &[String],
) -> Vec<(usize, u32)> {
    let find = |(place, rank)| Some((same_place(old, place, new)?, rank));
    ranked.into_iter().filter_map(find).collect()
}

fn body_of(enemy: &Enemy, full_hp: u32, world: World) -> Body {
    Body {
        at: world.content.landscape.in_scene(enemy.at),
        health: enemy.hp as f32 / full_hp.max(enemy.hp).max(1) as f32,
    }
}

fn enemies_between(old: World, new: &SurvivorsRules) -> Vec<(Sort, Body)> {
    let horde = &old.horde.state;
    let old_kinds = &old.rules.compendium.kinds;
    let mut sorts = Vec::new();
    for (place, kind) in horde.crowd.kinds.iter().enumerate() {
        let turn = horde.roster.iter().position(|it| usize::from(*it) == place);
        let prefab = old_kinds.iter().position(|entry| entry.node == kind.node);
        sorts.push(match (turn, prefab) {
            (Some(turn), _) => Some(Sort::Roster(turn)),
            (None, Some(prefab)) => {
                same_place(&ids(old_kinds), prefab, &ids(&new.compendium.kinds)).map(Sort::Spawned)
            }
            (None, None) => Some(Sort::Roster(place)),
        });
    }

    let mut enemies = Vec::new();
    for enemy in horde
        .crowd
        .enemies
        .iter()
        .filter(|enemy| enemy.hp > 0)
        .take(MOST_ENEMIES)
    {
        if let Some(sort) = sorts[usize::from(enemy.kind)] {
            let full_hp = whole_hp(horde.crowd.kind(enemy).hp * horde.strength.health);
            enemies.push((sort, body_of(enemy, full_hp, old)));
        }
    }
    enemies
}

fn giants_between(old: World, new: &SurvivorsRules) -> Vec<(Option<usize>, Body)> {
    let old_bosses = ids(&old.rules.compendium.bosses);
    let bosses = ids(&new.compendium.bosses);
    let mut giants = Vec::new();
    for giant in &old.horde.state.crowd.giants {
        let boss = giant
            .boss
            .and_then(|place| same_place(&old_bosses, place, &bosses));
        if boss.is_some() == giant.boss.is_some() {
            giants.push((boss, body_of(&giant.body, giant.full_hp, old)));
        }
    }
    giants
}
