//! The expert tries a ring of moves against its `Forecast`, and takes the best. If even that is risky, it
//! spends its shield or a dash. The regular plays the same way, with slower eyes, lapses of attention, and
//! less care over its cards.

use std::f32::consts::TAU;

use arcade::rules::*;

use super::{
    errand::Errand,
    forecast::{Forecast, HORIZON},
    sight::Sight,
    strategy::{GLANCE_TICKS, Strategy},
};
use crate::survivors::rules::commands::{DASH, SHIELD, SLOW};
use crate::survivors::rules::{
    content::{effect::Effect, perk::Condition, upgrades::Card, weapon::Stat},
    growth::offers::Offer,
    world::World,
};

/// It tries this many directions, each at a walk and at a nudge.
const DIRECTIONS: u32 = 12;
/// A tilt of the stick that turns the player and hardly moves it.
const NUDGE: f32 = 0.08;
/// What each unit of risk costs, against the forecast's gains.
const RISK_WEIGHT: f32 = 14.0;
/// What it is worth to stand, or to move, for each weapon or perk that asks for it.
const STANCE_WEIGHT: f32 = 1.5;
/// Above this risk it raises its shield.
const SHIELD_RISK: f32 = 0.7;
/// Above this risk, and with no shield to raise, it dashes.
const DASH_RISK: f32 = 1.2;
/// It slows time when it sees more enemies than this.
const SLOW_CROWD: usize = 10;

/// How well a bot of this strategy plays.
#[derive(Clone, Copy)]
pub struct Talent {
    /// How many glances old the sight that it acts on is.
    lateness: usize,
    /// The share of glances at which it goes on as it was.
    lapses: f32,
    /// How much chance counts in its choice of cards.
    whim: f32,
}

pub const EXPERT: Talent = Talent {
    lateness: 2,
    lapses: 0.0,
    whim: 1.0,
};
pub const REGULAR: Talent = Talent {
    lateness: 3,
    lapses: 0.55,
    whim: 4.0,
};

pub struct Expert {
    talent: Talent,
    last: Command,
    random: Random,
    directions: Vec<Vec2>,
}

#[derive(Default)]
struct Move {
    stick: Vec2,
    risk: f32,
    worth: f32,
}

impl Expert {
    pub fn new(talent: Talent, random: Random) -> Self {
        let direction = |index: u32| geometry::heading(TAU * index as f32 / DIRECTIONS as f32);
        Self {
            talent,
            last: Command::default(),
            random,
            directions: (0..DIRECTIONS).map(direction).collect(),
        }
    }

    fn best_move(&self, world: World, forecast: &Forecast, is_shielded: bool) -> Move {
        let stride = world.player.walking_speed() * TICK_SECONDS * HORIZON;
        let worth_of_standing = STANCE_WEIGHT * wish_to_stand(world);

        let mut moves = Vec::with_capacity(2 * self.directions.len());
        for &facing in &self.directions {
            for (tilt, bonus) in [(NUDGE, worth_of_standing), (1.0, 0.0)] {
                let moved = slid(world, facing * tilt * stride);
                let risk = if is_shielded {
                    forecast.risk_from_hazards(moved)
                } else {
                    forecast.risk(moved)
                };
                let worth = forecast.gain(facing, moved) - RISK_WEIGHT * risk + bonus;
                moves.push(Move {
                    stick: facing * tilt,
                    risk,
                    worth,
                });
            }
        }
        let best = moves
            .into_iter()
            .max_by(|one, other| one.worth.total_cmp(&other.worth));
        best.unwrap_or_default()
    }

    /// The direction of the safest dash, if that ends in less than this risk.
    fn escape(&self, world: World, forecast: &Forecast, risk: f32) -> Option<Vec2> {
        let mut safest = None;
        let mut least_risk = risk;
        for &way in &self.directions {
            let risk_there = forecast.risk(slid(world, way * *world.player.dash.distance));
            if risk_there < least_risk {
                safest = Some(way);
                least_risk = risk_there;
            }
        }
        safest
    }
}

impl Strategy for Expert {
    fn lateness(&self) -> usize {
        self.talent.lateness
    }

    fn act(&mut self, world: World, seen: &Sight, errand: Option<Errand>) -> Command {
        if self.talent.lapses > 0.0 && self.random.chance(self.talent.lapses) {
            return self.last;
        }
        let player = world.player;
        let age = self.talent.lateness as u32 * GLANCE_TICKS;
        let forecast = Forecast::new(world, seen, errand, age as f32);
        let is_shielded = player.state.shield.active_for as f32 > 4.0 * HORIZON;
        let best = self.best_move(world, &forecast, is_shielded);

        let has_shield_ready =
            player.owns(Effect::Shield) && player.state.shield.button.cooldown == 0;
        let raises_shield = best.risk > SHIELD_RISK && has_shield_ready;
        let slows_time = seen.enemies.len() > SLOW_CROWD && !is_shielded && !raises_shield;
        let mut escape = None;
        if best.risk > DASH_RISK && !raises_shield && player.state.dash.button.cooldown == 0 {
            escape = self.escape(world, &forecast, best.risk);
        }

        self.last = Command::default()
            .walking(escape.unwrap_or(best.stick))
            .holding(DASH, escape.is_some())
            .holding(SHIELD, raises_shield)
            .holding(SLOW, slows_time);
        self.last
    }

    fn choose(&mut self, world: World) -> usize {
        let mut best = 0;
        let mut best_rating = f32::MIN;
        for (place, &offer) in world.rules.state.levels.hand.iter().enumerate() {
            let rating = worth_of_offer(world, offer) + self.random.unit() * self.talent.whim;
            if rating >= best_rating {
                best = place;
                best_rating = rating;
            }
        }
        best
    }
}

/// How far the player would really get with this step, given the obstacles and the leash.
fn slid(world: World, step: Vec2) -> Vec2 {
    let here = world.player.state.at;
    let step = world.tether().shorten(here, step);
    world
        .content
        .landscape
        .slide(here, step, *world.player.radius)
        - here
}

fn worth_of_offer(world: World, offer: Offer) -> f32 {
    let offers = world.offers();
    match offer {
        Offer::Card(place) => worth_of_card(world, &world.content.upgrades.cards[place]),
        Offer::Weapon(_) => 2.6,
        // A passive that lets a weapon evolve is as good as a weapon.
        Offer::Passive(_) if offers.held(offer) == 0 && offers.is_partner_held(offer) => 2.6,
        Offer::Passive(_) => 1.7,
        Offer::Hero(_) => 1.0,
    }
}

fn worth_of_card(world: World, card: &Card) -> f32 {
    let missing_hp = 1.0 - world.player.state.hp as f32 / world.player.full_hp() as f32;
    match card.effect {
        Effect::Weapon | Effect::Shield => 3.0,
        Effect::DamagePercent => 2.0,
        Effect::Slow => 1.8,
        Effect::WeaponStat => match card.stat {
            Stat::Width | Stat::Cooldown | Stat::Reach => 2.0,
            Stat::Count | Stat::Blast => 1.8,
            _ => 1.0,
        },
        Effect::MaxHp | Effect::Heal => 1.0 + 3.0 * missing_hp,
        _ => 1.0,
    }
}

/// How many more of the player's weapons and perks ask it to stand than to move, from −2 to 2.
fn wish_to_stand(world: World) -> f32 {
    let vote = |condition: Condition| match condition {
        Condition::Still => 1.0,
        Condition::Moving => -1.0,
        _ => 0.0,
    };
    let mut wish = 0.0_f32;
    for (weapon, _) in world.weapons() {
        wish += vote(*weapon.fire.when);
    }
    for (perk, _) in world.build.perks(&world.rules.compendium) {
        wish += vote(perk.when) * perk.amount.signum();
    }
    wish.clamp(-2.0, 2.0)
}
