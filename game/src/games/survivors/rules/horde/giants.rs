//! Elites and bosses. They are few and large, so they stay out of the grid, whose cells suit the small.

use std::f32::consts::TAU;

use super::{Enemy, Horde, Shot, span};
use crate::games::survivors::rules::{
    bestiary::{Behaviour, Kind},
    boss::{Attack, AttackKind},
    catalog::Catalog,
    events::{Event, EventLog},
    field::Field,
    hero::Hero,
    world::Content,
};
use crate::sim::prelude::*;

pub const MOST_GIANTS: usize = 12;
/// Shots in the air at which a boss fires no more.
const MOST_SHOTS: usize = 1000;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Giant {
    pub body: Enemy,
    pub full_hp: u32,
    /// Its place in the catalog. An elite has none.
    pub boss: Option<usize>,
    pub act: Act,
    /// When the act ends, on the horde's clock.
    pub until: u32,
    /// The attack that is next, or under way, and how often it has been made in this turn.
    attack: usize,
    pub repeat: u32,
    /// Where the hero stood as the warning began.
    pub target: Vec2,
    pub heading: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Act {
    #[default]
    Walking,
    Warning,
    Charging,
}

impl Giant {
    pub fn attack<'a>(&self, catalog: &'a Catalog) -> Option<&'a Attack> {
        let attacks = &catalog.bosses[self.boss?].script.attacks;
        attacks.get(self.attack % attacks.len().max(1))
    }

    /// How much of the warning has passed, from 0 to 1.
    pub fn warned(&self, attack: &Attack, clock: u32) -> f32 {
        1.0 - self.until.saturating_sub(clock) as f32 / span(attack.warning).max(1) as f32
    }

    /// Which way each shot of a ring or a fan goes. Every other ring fills the gaps of the last.
    pub fn shot_headings(&self, attack: &Attack) -> impl Iterator<Item = Vec2> + use<> {
        let (count, heading) = (attack.count as f32, self.heading);
        let (first, pitch) = match attack.kind {
            AttackKind::Fan if count > 1.0 => (
                -attack.spread.to_radians() / 2.0,
                attack.spread.to_radians() / (count - 1.0),
            ),
            _ => (
                (self.repeat % 2) as f32 * TAU / count / 2.0 * f32::from(count > 1.0),
                TAU / count,
            ),
        };
        (0..attack.count).map(move |shot| geometry::rotated(heading, first + pitch * shot as f32))
    }

    /// The middle of a slam or a quake.
    pub fn epicentre(&self, attack: &Attack) -> Vec2 {
        if attack.kind == AttackKind::Slam {
            self.target
        } else {
            self.body.at
        }
    }
}

pub struct Giants<'a> {
    pub horde: &'a mut Horde,
    pub hero: &'a mut Hero,
    pub content: Content<'a>,
    pub catalog: &'a Catalog,
    pub log: &'a mut EventLog,
    pub view: Vec2,
}

impl Giants<'_> {
    /// Brings in those that are due this many ticks after the start of wave 1.
    pub fn bring_in(&mut self, elapsed: u64) {
        let turn = |seconds: f32| {
            let period = u64::from(ticks(seconds));
            (elapsed > 0 && period > 0 && elapsed.is_multiple_of(period))
                .then(|| elapsed / period - 1)
        };
        let (waves, bosses) = (self.content.waves, &self.catalog.bosses);
        if let Some(turn) = turn(*waves.boss.seconds).filter(|_| !bosses.is_empty()) {
            let (index, round) = (
                (turn % bosses.len() as u64) as usize,
                turn / bosses.len() as u64,
            );
            let boss = &bosses[index].script;
            let hp = *boss.hp * libm::powf(1.0 + *waves.boss.round_gain, round as f32);
            let (name, color) = (boss.card.name.to_string(), *boss.card.color);
            let kind = Kind {
                name,
                color,
                radius: *boss.radius,
                hp,
                speed: *boss.speed,
                damage: *boss.damage,
                xp: *boss.xp,
                corners: 8,
                ..Kind::default()
            };
            self.add(kind, Some(index));
        }
        if turn(*waves.elite.seconds).is_some() {
            let choice = self.horde.state.random.below(self.horde.state.roster.len());
            let (elite, Some(common)) = (&waves.elite, self.horde.roster().nth(choice).cloned())
            else {
                return;
            };
            let name = fill_blanks(&elite.name, |blank| {
                (blank == "kind").then_some(&common.name)
            });
            let hp = *elite.hp * *self.content.bestiary.base_hp * self.horde.state.strength.health;
            let (radius, speed, damage, xp) =
                (*elite.radius, *elite.speed, *elite.damage, *elite.xp);
            self.add(
                Kind {
                    name,
                    hp,
                    radius,
                    speed,
                    damage,
                    xp,
                    behaviour: Behaviour::Chase,
                    ..common
                },
                None,
            );
        }
    }

    /// A boss that is still about does not come again.
    fn add(&mut self, kind: Kind, boss: Option<usize>) {
        let state = &mut self.horde.state;
        let giants = &state.crowd.giants;
        let has_room = if boss.is_some() {
            giants.iter().all(|it| it.boss != boss)
        } else {
            giants.len() < MOST_GIANTS
        };
        if !has_room || state.crowd.kinds.len() >= usize::from(u16::MAX) {
            return;
        }
        let (way, hp) = (state.random.direction(), ((kind.hp + 0.5) as u32).max(1));
        let at = edge(
            self.hero.state.at,
            way,
            kind.radius,
            self.view,
            self.content.field,
        );
        state.last_id = state.last_id.wrapping_add(1);
        let body = Enemy {
            at,
            id: state.last_id,
            hp,
            kind: state.crowd.kinds.len() as u16,
            ..Enemy::default()
        };
        state.crowd.kinds.push(kind);
        state.crowd.giants.push(Giant {
            body,
            full_hp: hp,
            boss,
            heading: -way,
            ..Giant::default()
        });
        boss.inspect(|_| self.log.announce(Event::BossCame));
    }

    pub fn tick(&mut self) {
        for index in 0..self.horde.state.crowd.giants.len() {
            let mut giant = self.horde.state.crowd.giants[index];
            let attack = giant.attack(self.catalog);
            self.walk(&mut giant, attack);
            if let Some(attack) = attack.filter(|_| giant.until <= self.horde.state.clock) {
                self.act(&mut giant, attack);
            }
            self.horde.state.crowd.giants[index] = giant;
        }
    }

    fn walk(&self, giant: &mut Giant, attack: Option<&Attack>) {
        let (body, field, pace) = (
            &mut giant.body,
            self.content.field,
            self.horde.state.pace * TICK_SECONDS,
        );
        let (kind, offset) = (
            self.horde.state.crowd.kind(body),
            self.hero.state.at - body.at,
        );
        let toward = geometry::unit(offset).unwrap_or(Vec2::x());
        body.reeling = body.reeling.saturating_sub(1);
        let to = match (giant.act, attack) {
            (Act::Charging, Some(attack)) => {
                field.slide(body.at, giant.heading * attack.speed * pace, kind.radius)
            }
            (Act::Warning, _) => body.at,
            _ if (offset.abs() - self.view / 2.0).max() > *self.horde.leash + kind.radius => {
                body.at = edge(self.hero.state.at, toward, kind.radius, self.view, field);
                body.at
            }
            _ => {
                giant.heading = toward;
                let stride = (kind.speed * body.vigour() * pace)
                    .min((offset.norm() - kind.radius - *self.hero.radius).max(0.0));
                let moved = field.slide(body.at, toward * stride, kind.radius) - body.at;
                // What an obstacle takes from its stride goes into getting round it.
                let round = geometry::unit(moved).unwrap_or(geometry::left_of(toward));
                field.slide(body.at, round * stride, kind.radius)
            }
        };
        (body.step, body.at) = (to - body.at, to);
    }

    fn act(&mut self, giant: &mut Giant, attack: &Attack) {
        let (offset, clock) = (self.hero.state.at - giant.body.at, self.horde.state.clock);
        let (act, seconds) = match giant.act {
            Act::Walking if (offset.abs() - self.view / 2.0).max() > 0.0 => return,
            Act::Walking if offset.norm() > attack.range() => {
                (giant.attack, giant.repeat) = (giant.attack + 1, 0);
                return;
            }
            Act::Walking => {
                (giant.target, giant.heading) = (
                    self.hero.state.at,
                    geometry::unit(offset).unwrap_or(Vec2::x()),
                );
                self.log.announce(Event::BossWarned);
                (Act::Warning, attack.warning)
            }
            Act::Warning if attack.kind == AttackKind::Charge => {
                (Act::Charging, attack.distance / attack.speed)
            }
            Act::Warning | Act::Charging => {
                self.strike(giant, attack);
                giant.repeat = (giant.repeat + 1) % attack.repeats.max(1);
                giant.attack += usize::from(giant.repeat == 0);
                (
                    Act::Walking,
                    if giant.repeat == 0 { attack.rest } else { 0.0 },
                )
            }
        };
        (giant.act, giant.until) = (act, clock.saturating_add(span(seconds)));
    }

    fn strike(&mut self, giant: &Giant, attack: &Attack) {
        let Enemy { at, id, kind, .. } = giant.body;
        let (damage, radius) = (
            attack.damage * self.horde.state.strength.damage,
            self.horde.state.crowd.kind(&giant.body).radius,
        );
        match attack.kind {
            AttackKind::Charge => {}
            AttackKind::Ring | AttackKind::Fan => {
                let shot = |heading| {
                    Shot::new(
                        at + heading * radius,
                        heading,
                        (attack.speed, attack.size),
                        damage,
                        (id, kind),
                    )
                };
                let room = MOST_SHOTS.saturating_sub(self.horde.state.shots.len());
                self.horde
                    .state
                    .shots
                    .extend(giant.shot_headings(attack).map(shot).take(room));
                self.log.announce(Event::ShotFired);
            }
            AttackKind::Slam | AttackKind::Quake => {
                let at = giant.epicentre(attack);
                self.log.announce(Event::Slammed {
                    at,
                    radius: attack.size,
                });
                if (self.hero.state.at - at).norm() <= attack.size {
                    self.hero.suffer(damage, kind, self.log);
                }
            }
            AttackKind::Summon => {
                let room = (*self.horde.max_enemies as usize)
                    .saturating_sub(self.horde.state.crowd.enemies.len());
                let choice = self.horde.state.random.below(self.horde.state.roster.len());
                let Some(&called) = self.horde.state.roster.get(choice) else {
                    return;
                };
                let Kind {
                    hp, radius: own, ..
                } = self.horde.state.crowd.kinds[usize::from(called)];
                let hp = ((hp * self.horde.state.strength.health + 0.5) as u32).max(1);
                for heading in giant.shot_headings(attack).take(room) {
                    self.horde.add(
                        called,
                        self.content
                            .field
                            .cleared(at + heading * (radius + 2.0 * own), own),
                        hp,
                    );
                }
                self.horde.sort(self.hero.state.at, self.view);
            }
        }
    }
}

/// The place just outside the view that lies this way from the hero.
fn edge(hero: Vec2, way: Vec2, radius: f32, view: Vec2, field: &Field) -> Vec2 {
    let half = (view / 2.0).add_scalar(radius + 1.0);
    field.cleared(hero + way / way.abs().component_div(&half).max(), radius)
}
