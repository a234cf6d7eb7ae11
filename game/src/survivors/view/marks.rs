//! Which marks a tick leaves: one for each event that has any, and a trail behind each thing that flies.
//! `effects.rs` draws them.

use arcade::view::*;

use super::weapon_look::WeaponLook;
use crate::survivors::rules::{
    content::{weapon::Stat, weapon_parts::CarrierKind},
    events::Event,
    world::World,
};

/// The blast of a giant's fall is this many times as wide as its body.
const FALL_SPREAD: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub enum FadingMark {
    /// A slash that has no place of its own moves with its hero.
    Slash {
        seat: Seat,
        at: Option<Vec2>,
        facing: Vec2,
        arc: f32,
        reach: f32,
    },
    /// A trail that has no width of its own takes that of its `Look`.
    Trail {
        from: Vec2,
        to: Vec2,
        width: Option<f32>,
    },
    Blast {
        at: Vec2,
        radius: f32,
    },
    Bolt {
        from: Vec2,
        to: Vec2,
    },
    Streak {
        from: Vec2,
        to: Vec2,
    },
    Chill(Seat),
    Heal(Seat),
    Boon(Seat),
}

/// A mark, with the colour of the weapon that left it, if that has one of its own.
#[derive(Clone, Copy)]
pub struct TintedMark {
    pub mark: FadingMark,
    pub color: Option<Color>,
}

fn plain(mark: FadingMark) -> TintedMark {
    TintedMark { mark, color: None }
}

pub fn of_event(event: Event, world: World, graph: &Graph) -> Option<TintedMark> {
    // After a rollback, the hero of an event may not have joined yet.
    let stat = |seat: Seat, weapon: u8, stat: Stat| {
        let arms = &world.rules.state.builds[seat.index()].arms;
        Some(arms.get(usize::from(weapon))?.stats[stat])
    };
    let left_by = |weapon: u8, mark: FadingMark| TintedMark {
        mark,
        color: WeaponLook::of(world, graph, weapon.into()).own_color(),
    };

    let mark = match event {
        Event::Slashed {
            seat,
            weapon,
            at,
            heading,
        } => {
            let is_follow_up = world.rules.compendium.weapons[usize::from(weapon)]
                .leader
                .is_some();
            let slash = FadingMark::Slash {
                seat,
                at: if is_follow_up { Some(at) } else { None },
                facing: heading,
                arc: stat(seat, weapon, Stat::Width)?.to_radians(),
                reach: stat(seat, weapon, Stat::Reach)?,
            };
            left_by(weapon, slash)
        }
        Event::Exploded { seat, weapon, at } => {
            let radius = stat(seat, weapon, Stat::Blast)?;
            left_by(weapon, FadingMark::Blast { at, radius })
        }
        // A Patch with a delay is drawn falling from the sky, so it lands with a blast.
        Event::Landed { seat, weapon, at } if *world.weapon(weapon.into()).carrier.delay > 0.0 => {
            let radius = stat(seat, weapon, Stat::Reach)?;
            left_by(weapon, FadingMark::Blast { at, radius })
        }
        Event::Arced { weapon, from, to } => match weapon {
            Some(weapon) => left_by(weapon, FadingMark::Bolt { from, to }),
            None => plain(FadingMark::Bolt { from, to }),
        },
        Event::Slammed { at, radius } => plain(FadingMark::Blast { at, radius }),
        Event::GiantFell { at, radius } => plain(FadingMark::Blast {
            at,
            radius: radius * FALL_SPREAD,
        }),
        Event::Slowed(seat) => plain(FadingMark::Chill(seat)),
        Event::Healed(seat) | Event::Revived(seat) => plain(FadingMark::Heal(seat)),
        Event::Empowered(seat)
        | Event::CardTaken(seat)
        | Event::Evolved(seat)
        | Event::Joined(seat) => plain(FadingMark::Boon(seat)),
        _ => return None,
    };
    Some(mark)
}

/// The marks behind the dash of the world's player, and behind each of its shots that flies.
pub fn trails(world: World, graph: &Graph) -> Vec<TintedMark> {
    let mut trails = Vec::new();
    let player = &world.player.state;
    if player.dash.is_active() {
        trails.push(plain(FadingMark::Streak {
            from: player.at - player.step,
            to: player.at,
        }));
    }

    for (place, armed) in world.build.arms.iter().enumerate() {
        let flies = matches!(
            *world.weapon(place).carrier.kind,
            CarrierKind::Projectile | CarrierKind::Orbit
        );
        if armed.missiles.is_empty() || !flies {
            continue;
        }
        let look = WeaponLook::of(world, graph, place);
        if *look.trail <= 0.0 {
            continue;
        }
        let color = look.own_color();
        let own_width = armed.stats[Stat::Size] * 2.0 * *look.trail;
        let width = if color.is_some() {
            Some(own_width)
        } else {
            None
        };
        for missile in &armed.missiles {
            if missile.step != Vec2::zeros() {
                let mark = FadingMark::Trail {
                    from: missile.at - missile.step,
                    to: missile.at,
                    width,
                };
                trails.push(TintedMark { mark, color });
            }
        }
    }
    trails
}
