//! The expert: weighs a ring of moves by what each would run into and what its weapons would reach.
//! The regular plays the same way, with slower eyes, lapses, and less care over its cards.

use std::f32::consts::TAU;

use super::{GLANCE_TICKS, Sight, Strategy, is_about_to_strike, lead_weapon};
use crate::games::survivors::rules::{
    cards::Effect,
    offers::Offer,
    perks::Condition,
    weapons::{Stat, parts::CarrierKind},
    world::World,
};
use crate::sim::prelude::*;

const DIRECTIONS: u32 = 12;
/// A tilt that turns the hero and hardly moves it.
const NUDGE: f32 = 0.08;
/// How far ahead a move is judged, in ticks.
const HORIZON: f32 = 10.0;
/// A gap to an enemy that is narrower than this counts as a risk, in units.
const COMFORT: f32 = 0.7;
const RISK_WEIGHT: f32 = 14.0;
const SLASH_WEIGHT: f32 = 6.0;
const TARGET_WEIGHT: f32 = 0.5;
const DROP_WEIGHT: f32 = 1.2;
const HUNT_WEIGHT: f32 = 0.3;
/// Risks at which the shield, and failing that a dash, is worth spending.
const SHIELD_RISK: f32 = 0.7;
const DASH_RISK: f32 = 1.2;
const SLOW_CROWD: usize = 10;

/// What it is worth to stand, or to move, for each weapon or perk that asks for it.
const STANCE_WEIGHT: f32 = 1.5;
/// How near it keeps to the crowd when no weapon of its is an arc, in units.
const SHOOTING_RANGE: f32 = 2.6;

#[derive(Clone, Copy)]
pub struct Ability {
    lateness: usize,
    /// The share of glances at which it goes on as it was.
    lapses: f32,
    /// How much chance counts in its choice of cards.
    whim: f32,
}

pub const EXPERT: Ability = Ability {
    lateness: 2,
    lapses: 0.0,
    whim: 1.0,
};
pub const REGULAR: Ability = Ability {
    lateness: 3,
    lapses: 0.55,
    whim: 4.0,
};

pub struct Expert {
    ability: Ability,
    last: Command,
    random: Random,
    ring: Vec<Vec2>,
}

/// The enemies as they will be after `HORIZON`, relative to the hero now, with the gap at which they bite.
struct Forecast<'a> {
    world: World<'a>,
    seen: &'a Sight,
    enemies: Vec<(Vec2, f32)>,
    /// How old the sight is, in ticks.
    age: f32,
}

impl<'a> Forecast<'a> {
    fn new(world: World<'a>, seen: &'a Sight, age: f32) -> Self {
        let bite = *world.hero.radius + *world.horde.bite.reach;
        let enemies = seen.enemies.iter().map(|enemy| {
            let offset = enemy.at - world.hero.state.at;
            let (distance, contact) = (offset.norm().max(1e-3), enemy.radius + bite);
            let closing = (-enemy.step.dot(&offset) / distance).max(0.0) * (age + HORIZON);
            (
                offset * ((distance - closing).max(contact.min(distance)) / distance),
                contact,
            )
        });
        Self {
            world,
            seen,
            enemies: enemies.collect(),
            age,
        }
    }

    fn risk(&self, moved: Vec2) -> f32 {
        let alarm = |squared: f32, contact: f32| {
            let safe = contact + COMFORT;
            let depth = if squared < safe * safe {
                (safe - squared.sqrt()) / COMFORT
            } else {
                0.0
            };
            depth * depth
        };
        let bites: f32 = self
            .enemies
            .iter()
            .map(|(at, contact)| alarm((at - moved).norm_squared(), *contact))
            .sum();
        let missiles = self.seen.missiles.iter().map(|missile| {
            let from = missile.at + missile.step * self.age - self.world.hero.state.at;
            let closing = missile.step - moved / HORIZON;
            let when =
                (-from.dot(&closing) / closing.norm_squared().max(1e-6)).clamp(0.0, 2.0 * HORIZON);
            alarm(
                (from + closing * when).norm_squared(),
                missile.radius + *self.world.hero.radius - 0.3,
            )
        });
        let dangers = self.seen.dangers.iter().map(|danger| {
            alarm(
                (danger.at - self.world.hero.state.at - moved).norm_squared(),
                danger.radius,
            )
        });
        bites + missiles.sum::<f32>() + dangers.sum::<f32>()
    }

    fn gain(&self, facing: Vec2, moved: Vec2) -> f32 {
        let hero = self.world.hero;
        let (reach, arc) = match lead_weapon(self.world) {
            Some((weapon, armed)) if *weapon.carrier.kind == CarrierKind::Arc => {
                [Stat::Reach, Stat::Width]
                    .map(|stat| weapon.stat(stat, armed.bonuses[stat]))
                    .into()
            }
            Some((weapon, _))
                if matches!(
                    *weapon.carrier.kind,
                    CarrierKind::Projectile | CarrierKind::Beam
                ) =>
            {
                (2.0 * SHOOTING_RANGE, 30.0)
            }
            _ => (SHOOTING_RANGE, 360.0),
        };
        let least_cosine = libm::cosf(arc.to_radians() / 2.0);
        // Only the facing at the moment of a slash matters. Until then it keeps targets within reach.
        let is_slashing = is_about_to_strike(self.world);
        let targets = self.enemies.iter().filter(|(at, contact)| {
            let (offset, reach) = (
                at - moved,
                reach + contact - *hero.radius - *self.world.horde.bite.reach,
            );
            offset.norm_squared() < reach * reach
                && (!is_slashing || facing.dot(&offset) >= least_cosine * offset.norm())
        });
        let nearest = |offsets: &mut dyn Iterator<Item = Vec2>| {
            offsets
                .map(|offset| (offset - moved).norm_squared())
                .reduce(f32::min)
                .unwrap_or(0.0)
                .sqrt()
        };
        (targets.count() as f32).sqrt()
            * if is_slashing {
                SLASH_WEIGHT
            } else {
                TARGET_WEIGHT
            }
            - DROP_WEIGHT * nearest(&mut self.seen.drops.iter().map(|drop| drop - hero.state.at))
            - HUNT_WEIGHT * nearest(&mut self.enemies.iter().map(|(at, _)| *at)).max(reach)
    }
}

impl Expert {
    pub fn new(ability: Ability, random: Random) -> Self {
        let ring =
            (0..DIRECTIONS).map(|index| geometry::heading(TAU * index as f32 / DIRECTIONS as f32));
        Self {
            ability,
            last: Command::default(),
            random,
            ring: ring.collect(),
        }
    }
}

impl Strategy for Expert {
    fn lateness(&self) -> usize {
        self.ability.lateness
    }

    fn act(&mut self, world: World, seen: &Sight) -> Command {
        if self.ability.lapses > 0.0 && self.random.chance(self.ability.lapses) {
            return self.last;
        }
        let forecast = Forecast::new(
            world,
            seen,
            (self.ability.lateness as u32 * GLANCE_TICKS) as f32,
        );
        let (hero, state, stillness) = (
            world.hero,
            &world.hero.state,
            STANCE_WEIGHT * wish_to_stand(world),
        );
        let is_shielded = state.shield.active_for as f32 > 4.0 * HORIZON;
        let stride = hero.walking_speed() * TICK_SECONDS * HORIZON;
        let slid = |step: Vec2| world.content.field.slide(state.at, step, *hero.radius) - state.at;
        let moves = self
            .ring
            .iter()
            .flat_map(|facing| [(*facing, NUDGE), (*facing, 1.0)]);
        let weighed = moves.map(|(facing, tilt)| {
            let moved = slid(facing * tilt * stride);
            let risk = if is_shielded {
                0.0
            } else {
                forecast.risk(moved)
            };
            (
                facing * tilt,
                risk,
                forecast.gain(facing, moved) - RISK_WEIGHT * risk
                    + if tilt == NUDGE { stillness } else { 0.0 },
            )
        });
        let (walk, risk, _) = weighed
            .max_by(|a, b| a.2.total_cmp(&b.2))
            .unwrap_or_default();

        let shields =
            risk > SHIELD_RISK && hero.owns(Effect::Shield) && state.shield.button.cooldown == 0;
        let may_dash = risk > DASH_RISK && !shields && state.dash.button.cooldown == 0;
        let landings = self.ring.iter().filter(|_| may_dash);
        let escape = landings
            .map(|way| (*way, forecast.risk(slid(way * *hero.dash.distance))))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|(_, there)| *there < risk);
        self.last = Command::default()
            .walking(escape.map_or(walk, |(way, _)| way))
            .holding(Button::Dash, escape.is_some())
            .holding(Button::Shield, shields)
            .holding(
                Button::Slow,
                seen.enemies.len() > SLOW_CROWD && !is_shielded && !shields,
            );
        self.last
    }

    fn choose(&mut self, world: World) -> usize {
        let missing = 1.0 - world.hero.state.hp as f32 / world.hero.full_hp() as f32;
        let offers = world.offers();
        let worth = |offer| match offer {
            Offer::Card(index) => {
                match (
                    world.content.upgrades.cards[index].effect,
                    world.content.upgrades.cards[index].stat,
                ) {
                    (Effect::Weapon | Effect::Shield, _) => 3.0,
                    (Effect::DamagePercent, _)
                    | (Effect::WeaponStat, Stat::Width | Stat::Cooldown | Stat::Reach) => 2.0,
                    (Effect::Slow, _) | (Effect::WeaponStat, Stat::Count | Stat::Blast) => 1.8,
                    (Effect::MaxHp | Effect::Heal, _) => 1.0 + 3.0 * missing,
                    _ => 1.0,
                }
            }
            Offer::Weapon(_) => 2.6,
            Offer::Passive(_)
                if offers.held(offer) == 0
                    && offers.pairings(offer).any(|(_, it)| offers.held(it) > 0) =>
            {
                2.6
            }
            Offer::Passive(_) => 1.7,
        };
        let rated = world
            .rules
            .state
            .levels
            .offer
            .iter()
            .map(|offer| worth(*offer) + self.random.unit() * self.ability.whim);
        rated
            .enumerate()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(0, |(place, _)| place)
    }
}

/// How many more of the hero's weapons and perks ask it to stand than to move.
fn wish_to_stand(world: World) -> f32 {
    let weapons = world.weapons().map(|(weapon, _)| (*weapon.fire.when, 1.0));
    let perks = world
        .rules
        .state
        .build
        .perks(&world.rules.catalog)
        .map(|(perk, _)| (perk.when, perk.amount.signum()));
    let wish = |(when, sign): (Condition, f32)| {
        sign * (f32::from(when == Condition::Still) - f32::from(when == Condition::Moving))
    };
    weapons.chain(perks).map(wish).sum::<f32>().clamp(-2.0, 2.0)
}
