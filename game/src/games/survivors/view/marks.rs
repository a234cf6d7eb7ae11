//! Which marks a tick leaves.

use super::{effects::Mark, weapon_look::WeaponLook};
use crate::games::survivors::rules::{
    events::Event,
    weapons::{Stat, parts::CarrierKind},
    world::World,
};
use crate::kit::prelude::*;

/// With its colour, if it has one of its own.
pub fn of_event(event: Event, world: World, graph: &Graph) -> Option<(Mark, Option<Color>)> {
    let stats = |weapon: u8| &world.rules.state.build.arms[usize::from(weapon)].stats;
    let (mark, weapon) = match event {
        Event::Slashed {
            weapon,
            at,
            heading,
        } => {
            let at = world.rules.catalog.weapons[usize::from(weapon)]
                .leader
                .map(|_| at);
            let (arc, reach) = (
                stats(weapon)[Stat::Width].to_radians(),
                stats(weapon)[Stat::Reach],
            );
            (
                Mark::Slash {
                    at,
                    facing: heading,
                    arc,
                    reach,
                },
                Some(weapon),
            )
        }
        Event::Exploded { weapon, at } => (
            Mark::Blast {
                at,
                radius: stats(weapon)[Stat::Blast],
            },
            Some(weapon),
        ),
        Event::Landed { weapon, at } => {
            let has_fallen = *world.rules.catalog.weapons[usize::from(weapon)]
                .script
                .carrier
                .delay
                > 0.0;
            (
                has_fallen.then(|| Mark::Blast {
                    at,
                    radius: stats(weapon)[Stat::Reach],
                })?,
                Some(weapon),
            )
        }
        Event::Arced { weapon, from, to } => (Mark::Bolt { from, to }, weapon),
        Event::Slammed { at, radius } => (Mark::Blast { at, radius }, None),
        Event::GiantFell { at, radius } => (
            Mark::Blast {
                at,
                radius: radius * 3.0,
            },
            None,
        ),
        Event::Slowed => (Mark::Chill, None),
        Event::Healed => (Mark::Heal, None),
        Event::Empowered | Event::CardTaken | Event::Evolved => (Mark::Boon, None),
        _ => return None,
    };
    Some((
        mark,
        weapon.and_then(|weapon| WeaponLook::of(world, graph, weapon.into()).own_color()),
    ))
}

/// Behind the dash, and behind each shot that flies.
pub fn trails(world: World, graph: &Graph) -> Vec<(Mark, Option<Color>)> {
    let hero = &world.hero.state;
    let dash = hero.dash.is_active().then_some((
        Mark::Streak {
            from: hero.at - hero.step,
            to: hero.at,
        },
        None,
    ));
    let mut trails = Vec::from_iter(dash);
    for (index, armed) in world
        .rules
        .state
        .build
        .arms
        .iter()
        .enumerate()
        .filter(|(_, armed)| !armed.missiles.is_empty())
    {
        let (look, carrier) = (
            WeaponLook::of(world, graph, index),
            *world.rules.catalog.weapons[index].script.carrier.kind,
        );
        let width = look
            .own_color()
            .map(|_| armed.stats[Stat::Size] * 2.0 * *look.trail);
        let flies =
            matches!(carrier, CarrierKind::Projectile | CarrierKind::Orbit) && *look.trail > 0.0;
        let moving = armed
            .missiles
            .iter()
            .filter(|shot| flies && shot.step != Vec2::zeros());
        trails.extend(moving.map(|shot| {
            (
                Mark::Trail {
                    from: shot.at - shot.step,
                    to: shot.at,
                    width,
                },
                look.own_color(),
            )
        }));
    }
    trails
}
