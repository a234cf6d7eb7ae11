//! The bots. They know their own hero, and see what is near it on screen, late.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod expert;
mod novice;

use crate::games::survivors::rules::{
    boss::AttackKind,
    horde::{Act, Gift, Stance},
    weapons::{Armed, Weapon, parts::Aim},
    world::World,
};
use crate::sim::prelude::*;

/// A bot looks and decides once in this many ticks, and holds its command in between.
const GLANCE_TICKS: u32 = 6;
/// With more than this many enemies within this range, it looks no further.
const ENOUGH_TO_WATCH: usize = 12;
const NEAR_RANGE: f32 = 5.0;

pub fn new(skill: Skill, seed: u64) -> Box<dyn Bot> {
    let random = Random::new(seed, Random::BOT_STREAM);
    match skill {
        Skill::Idle => Box::new(Idle),
        Skill::Novice => Box::new(Player::new(novice::Novice { random })),
        Skill::Regular => Box::new(Player::new(expert::Expert::new(expert::REGULAR, random))),
        Skill::Expert => Box::new(Player::new(expert::Expert::new(expert::EXPERT, random))),
    }
}

/// Takes the first card, or the run would wait for ever, and does nothing else.
struct Idle;

impl Bot for Idle {
    fn command(&mut self, _: &Graph) -> Command {
        Command::default().choosing(1)
    }
}

#[derive(Clone, Copy)]
struct Mover {
    at: Vec2,
    /// In units a tick.
    step: Vec2,
    radius: f32,
}

#[derive(Default)]
struct Sight {
    /// The field's origin at the time.
    origin: Vector2<f64>,
    enemies: Vec<Mover>,
    /// Shots, and chargers that have taken aim.
    missiles: Vec<Mover>,
    /// The ground that bosses have warned of, as circles.
    dangers: Vec<Mover>,
    drops: Vec<Vec2>,
}

impl Sight {
    fn of(world: World) -> Self {
        let (horde, crowd, here) = (world.horde, &world.horde.state.crowd, world.hero.state.at);
        let half_view = *world.rules.view / 2.0;
        let is_on_screen = |at: &Vec2| (at - here).abs() <= half_view;
        let is_crowded = crowd
            .within(here, NEAR_RANGE)
            .nth(ENOUGH_TO_WATCH)
            .is_some();
        let mut sight = Self {
            origin: world.content.field.state.origin,
            ..Self::default()
        };
        let near = crowd.within(
            here,
            if is_crowded {
                NEAR_RANGE
            } else {
                half_view.max()
            },
        );
        for enemy in near.filter(|enemy| is_on_screen(&enemy.at)) {
            let kind = crowd.kind(enemy);
            let mover = Mover {
                at: enemy.at,
                step: enemy.step,
                radius: kind.radius,
            };
            sight.enemies.push(mover);
            if horde.charge.timing().stance(enemy, kind, horde.state.clock) == Stance::Charging {
                sight.missiles.push(mover);
            }
        }
        let shots = horde
            .state
            .shots
            .iter()
            .filter(|shot| is_on_screen(&shot.at));
        sight.missiles.extend(shots.map(|shot| Mover {
            at: shot.at,
            step: shot.step,
            radius: shot.radius,
        }));
        // An arrow points to a chest that is off screen.
        let drops = horde
            .state
            .drops
            .iter()
            .filter(|drop| drop.gift == Gift::Chest || is_on_screen(&drop.at));
        sight.drops.extend(drops.map(|drop| drop.at));
        for giant in crowd
            .giants
            .iter()
            .filter(|giant| giant.act != Act::Walking)
        {
            let (Some(attack), radius) = (
                giant.attack(&world.rules.catalog),
                crowd.kind(&giant.body).radius,
            ) else {
                continue;
            };
            let circle = |at, radius| Mover {
                at,
                step: Vec2::zeros(),
                radius,
            };
            match attack.kind {
                AttackKind::Slam | AttackKind::Quake => sight
                    .dangers
                    .push(circle(giant.epicentre(attack), attack.size)),
                AttackKind::Charge => {
                    let along = (here - giant.body.at)
                        .dot(&giant.heading)
                        .clamp(0.0, attack.distance);
                    let lane = [-1.0, 0.0, 1.0]
                        .map(|more| giant.body.at + giant.heading * (along + more * radius));
                    sight
                        .dangers
                        .extend(lane.map(|at| circle(at, radius + *world.hero.radius)));
                }
                _ => {}
            }
        }
        sight
    }
}

/// The first of the hero's weapons that goes the way that the hero faces.
fn lead_weapon(world: World<'_>) -> Option<(&Weapon, &Armed)> {
    world
        .weapons()
        .find(|(weapon, _)| *weapon.aim.at == Aim::Ahead && *weapon.aim.spread < 360.0)
}

fn is_about_to_strike(world: World) -> bool {
    lead_weapon(world).is_some_and(|(_, armed)| armed.wait <= GLANCE_TICKS)
}

trait Strategy {
    /// How many glances old its sight is.
    fn lateness(&self) -> usize;
    fn act(&mut self, world: World, seen: &Sight) -> Command;
    /// The place of the card to take.
    fn choose(&mut self, world: World) -> usize;
}

struct Player<M> {
    mind: M,
    eyes: ReactionDelay<Sight>,
    held: Command,
    wait: u32,
}

impl<M: Strategy> Player<M> {
    fn new(mind: M) -> Self {
        Self {
            eyes: ReactionDelay::new(mind.lateness()),
            mind,
            held: Command::default(),
            wait: 0,
        }
    }
}

impl<M: Strategy> Bot for Player<M> {
    fn command(&mut self, graph: &Graph) -> Command {
        let Some(world) = World::of(graph) else {
            return Command::default();
        };
        if world.is_choosing() {
            return Command::default().choosing(self.mind.choose(world) as u8 + 1);
        }
        if self.wait == 0 {
            self.wait = GLANCE_TICKS;
            let seen = self
                .eyes
                .pass(Sight::of(world))
                .filter(|seen| seen.origin == world.content.field.state.origin);
            self.held = seen.map_or(self.held, |seen| self.mind.act(world, &seen));
        }
        self.wait -= 1;
        self.held
    }
}
