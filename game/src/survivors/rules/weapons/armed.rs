//! What a run remembers of one weapon, and how that weapon fires.
//!
//! A held weapon fires from the player whenever its cooldown is over, its condition holds and it has a
//! target. A follow-up has no cooldown: it fires from each place where a shot of its leader has ended.

use std::f32::consts::TAU;

use arcade::rules::*;

use super::{
    missile::Missile,
    volley::{Ray, Volley},
};
use crate::survivors::rules::{
    content::{
        effect::Effect,
        weapon::{Stat, Stats},
        weapon_parts::{Aim, CarrierKind},
    },
    events::Event,
    player::{LARGEST_BONUS, Player},
};

/// One weapon has at most this many shots out at once.
const MOST_IN_FLIGHT: usize = 64;
/// A follow-up never has nearly this many places to fire from.
const MOST_CUES: usize = 1024;
/// No stat but a damage is larger than this, however it is boosted.
const LARGEST_STAT: f32 = 10_000.0;

/// One of the compendium's weapons in a run, whether or not the player has it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Armed {
    /// It is 0 unless the player has the weapon.
    pub rank: u32,
    pub has_evolved: bool,
    /// What its ranks and cards of the deck have added.
    pub bonuses: Stats,
    /// The part of `bonuses` that came from cards of the deck. An evolution keeps it.
    pub card_bonuses: Stats,
    /// Its stats in the player's hands, as of the last tick that it was in use.
    pub stats: Stats,
    /// The ticks until it may fire.
    pub wait: u32,
    pub missiles: Vec<Missile>,
    /// The HP that it has taken, together with its follow-ups and the weapon that it evolved from.
    pub damage: u64,
    /// The fraction of an extra shot that it has earned.
    spare_shots: f32,
    /// The seconds by which earlier cooldowns were rounded down, or up, to whole ticks.
    unpaid_cooldown: f32,
    /// The places that a follow-up is to fire from.
    cues: Vec<Ray>,
}

impl Armed {
    /// Whether it is safe to play and to show. One from a snapshot may be anything.
    pub fn is_sound(&self) -> bool {
        let has_sound_stat = |stat: Stat| {
            let limit = match stat {
                Stat::Damage | Stat::Burn => f32::MAX,
                _ => LARGEST_STAT,
            };
            soundness::numbers(
                &[self.bonuses[stat], self.card_bonuses[stat]],
                LARGEST_BONUS,
            ) && soundness::numbers(&[self.stats[stat]], limit)
        };
        let is_sound_ray = |ray: &Ray| {
            soundness::vectors(&[ray.at], soundness::FURTHEST)
                && soundness::directions(&[ray.heading])
        };
        Stat::ALL.into_iter().all(has_sound_stat)
            && soundness::totals(&[self.damage])
            && soundness::numbers(&[self.spare_shots, self.unpaid_cooldown], LARGEST_STAT)
            && self.missiles.len() <= MOST_IN_FLIGHT
            && self.missiles.iter().all(Missile::is_sound)
            && self.cues.len() <= MOST_CUES
            && self.cues.iter().all(is_sound_ray)
    }

    pub(super) fn fire_if_due(
        &mut self,
        volley: &mut Volley,
        player: &Player,
        random: &mut Random,
    ) {
        self.missiles.reserve(MOST_IN_FLIGHT - self.missiles.len());
        self.wait = self.wait.saturating_sub(1);
        while let Some(cue) = self.cues.pop() {
            self.fire(volley, cue, 0.0, random);
        }

        let is_due = self.rank > 0 && self.wait == 0 && player.is(*volley.weapon.fire.when);
        if !is_due || player.state.modifiers.is_stunned {
            return;
        }
        let from = Ray {
            at: player.state.at,
            heading: player.state.facing,
        };
        if self.fire(volley, from, player.stat(Effect::ExtraShots), random) {
            let cooldown = volley.stats[Stat::Cooldown] + self.unpaid_cooldown;
            self.wait = ticks(cooldown);
            if player.state.house_rules.carries_fractions {
                self.unpaid_cooldown = cooldown - self.wait as f32 * TICK_SECONDS;
            }
        }
    }

    /// Fires once, and says whether it did. It does not if it finds nothing to aim at.
    fn fire(
        &mut self,
        volley: &mut Volley,
        from: Ray,
        extra_shots: f32,
        random: &mut Random,
    ) -> bool {
        let Some(mut target) = volley.target(from, random) else {
            return false;
        };
        volley.log.note(Event::Fired {
            seat: volley.seat,
            weapon: volley.place,
        });

        let kind = *volley.weapon.carrier.kind;
        if kind.takes_extra_shots() {
            self.spare_shots += extra_shots;
        }
        let count = volley.stats[Stat::Count] as usize + self.spare_shots as usize;
        self.spare_shots = self.spare_shots.fract();

        // Shots that are aimed by chance each find a target of their own. Others fan out round the one.
        let is_scattered = matches!(*volley.weapon.aim.at, Aim::RandomEnemy | Aim::Anywhere);
        let spread = *volley.weapon.aim.spread;
        let hits = volley.stats[Stat::Pierce] as u32 + 1;
        for shot in 0..count.min(MOST_IN_FLIGHT - self.missiles.len()) {
            if is_scattered && shot > 0 {
                target = volley.target(from, random).unwrap_or(target);
            }
            let turn = if is_scattered {
                0.0
            } else if spread >= 360.0 {
                TAU * shot as f32 / count as f32
            } else {
                spread.to_radians() * (shot as f32 - (count - 1) as f32 / 2.0)
            };
            let mut at = from.at;
            if kind == CarrierKind::Patch {
                at += geometry::rotated(target.at - from.at, turn);
            }
            self.missiles.push(Missile::new(
                at,
                geometry::rotated(target.heading, turn),
                hits,
            ));
        }
        true
    }

    /// Moves its shots by one tick. Each that ends tells the `follow_up`, if there is one, to fire from there.
    pub(super) fn advance_missiles(
        &mut self,
        volley: &mut Volley,
        mut follow_up: Option<&mut Self>,
    ) {
        if let Some(follow_up) = &mut follow_up {
            follow_up.cues.reserve(MOST_IN_FLIGHT);
        }
        self.missiles.retain_mut(|missile| {
            let goes_on = missile.advance(volley);
            if !goes_on && let Some(follow_up) = &mut follow_up {
                follow_up.cues.push(Ray {
                    at: missile.at,
                    heading: missile.heading,
                });
            }
            goes_on
        });
    }
}
