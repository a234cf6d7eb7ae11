//! Effects: what actions do to an actor for a time.
//!
//! An effect that is given again starts its time anew. Effects of different strengths multiply, so a
//! boost still helps in mud.

use std::collections::BTreeMap;

use super::{Deed, Who, plan::Plan, state::ActionId};
use crate::{
    prelude::*,
    sim::{TICK_SECONDS, soundness},
};

/// However many effects multiply, they stop at these.
const FASTEST: f32 = 5.0;
const STRONGEST: f32 = 100.0;
/// No action's push moves an actor further than this in a tick, in units.
const LONGEST_SLIDE: f32 = 1000.0;

/// What all the effects on an actor come to. A game applies these to its own numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Modifiers {
    /// Multiplies how fast it moves.
    pub speed: f32,
    /// Multiplies the damage that it does.
    pub damage: f32,
    /// Nothing can hurt it.
    pub is_shielded: bool,
    /// It can neither move nor attack.
    pub is_stunned: bool,
}

impl Modifiers {
    /// Those of an actor with no effect on it.
    pub const NONE: Self = Self {
        speed: 1.0,
        damage: 1.0,
        is_shielded: false,
        is_stunned: false,
    };
}

impl Default for Modifiers {
    fn default() -> Self {
        Self::NONE
    }
}

/// One effect on one actor, as the view shows it.
#[derive(Clone, Copy, Debug)]
pub struct Effect<'a> {
    /// Whom it is on.
    pub who: Who,
    /// The designer's word for it.
    pub label: &'a str,
    /// The designer's colour for it.
    pub color: Color,
    /// How much of its time is left, from 0 to 1.
    pub share_left: f32,
    /// The same, in seconds.
    pub seconds_left: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Speed(f32),
    Damage(f32),
    Shield,
    Stun,
    /// The way that a slow push moves its actor in each tick.
    Slide(Vec2),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lasting {
    pub change: Change,
    /// The action that gave it, which has its looks.
    pub action: ActionId,
    pub since: u32,
    /// The first tick without it.
    pub until: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Effects(BTreeMap<Who, Vec<Lasting>>);

impl Effects {
    pub fn give(&mut self, who: Who, new: Lasting) {
        let effects = self.0.entry(who).or_default();
        // A new push takes the place of the last, as a kick does for a ball.
        if let Change::Slide(_) = new.change {
            effects.retain(|old| !matches!(old.change, Change::Slide(_)));
        }
        match effects.iter_mut().find(|old| old.change == new.change) {
            Some(old) if old.until > new.until => {}
            Some(old) => *old = new,
            None => effects.push(new),
        }
    }

    pub fn expire(&mut self, now: u32) {
        self.0.retain(|_, effects| {
            effects.retain(|effect| now < effect.until);
            !effects.is_empty()
        });
    }

    /// Whether any enemy has an effect on it.
    pub fn is_on_an_enemy(&self) -> bool {
        matches!(self.0.keys().next_back(), Some(Who::Enemy(_)))
    }

    /// Forgets the effects on each enemy that is no longer alive.
    pub fn drop_dead_enemies(&mut self, is_alive: impl Fn(Who) -> bool) {
        self.0
            .retain(|who, _| matches!(who, Who::Player(_)) || is_alive(*who));
    }

    #[inline]
    pub fn on(&self, who: Who) -> Modifiers {
        let mut sum = Modifiers::NONE;
        for effect in self.0.get(&who).into_iter().flatten() {
            match effect.change {
                Change::Speed(times) => sum.speed = (sum.speed * times).min(FASTEST),
                Change::Damage(times) => sum.damage = (sum.damage * times).min(STRONGEST),
                Change::Shield => sum.is_shielded = true,
                Change::Stun => sum.is_stunned = true,
                Change::Slide(_) => {}
            }
        }
        sum
    }

    /// Each actor that is being pushed, with its way for one tick.
    pub fn slides(&self) -> Vec<(Who, Vec2)> {
        let mut slides = Vec::new();
        for (who, effects) in &self.0 {
            for effect in effects {
                if let Change::Slide(step) = effect.change {
                    slides.push((*who, step));
                }
            }
        }
        slides
    }

    /// Each actor that has an effect on it.
    pub fn actors(&self) -> impl Iterator<Item = Who> {
        self.0.keys().copied()
    }

    pub fn all(&self) -> impl Iterator<Item = (Who, Lasting)> {
        let actors = self.0.iter();
        actors.flat_map(|(&who, effects)| effects.iter().map(move |&effect| (who, effect)))
    }

    /// Whether actions could have given them. Those of a snapshot may be anything.
    pub fn are_sound(&self) -> bool {
        let is_sound = |effect: &Lasting| match effect.change {
            Change::Speed(times) | Change::Damage(times) => times >= 0.0 && times.is_finite(),
            Change::Slide(step) => soundness::vectors(&[step], LONGEST_SLIDE),
            Change::Shield | Change::Stun => true,
        };
        let is_slide = |effect: &&Lasting| matches!(effect.change, Change::Slide(_));
        self.0.values().all(|effects| {
            effects.iter().all(is_sound) && effects.iter().filter(is_slide).count() <= 1
        })
    }

    pub fn actions(&self) -> impl Iterator<Item = ActionId> {
        self.0.values().flatten().map(|effect| effect.action)
    }

    pub fn shown<'a>(&self, plan: &'a Plan, now: u32) -> Vec<Effect<'a>> {
        let mut shown = Vec::new();
        for (&who, effects) in &self.0 {
            for effect in effects {
                if let Deed::ChangeSpeed { label, color, .. }
                | Deed::ChangeDamage { label, color, .. }
                | Deed::Shield { label, color, .. }
                | Deed::Stun { label, color, .. } = plan.deed(effect.action)
                {
                    let whole = effect.until.saturating_sub(effect.since).max(1);
                    let ticks_left = effect.until.saturating_sub(now) as f32;
                    shown.push(Effect {
                        who,
                        label,
                        color: *color,
                        share_left: ticks_left / whole as f32,
                        seconds_left: ticks_left * TICK_SECONDS,
                    });
                }
            }
        }
        shown
    }
}
