//! The blows that the hero deals up close: Sword Slash, and the cut of an upgraded dash.

use super::{
    cards::Effect,
    events::{Event, Log},
    hero::Hero,
    horde::Horde,
};
use crate::{prelude::*, run::ticks};

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Sword {
    /// Damage to each enemy in the arc, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 1.0)]
    pub damage: Tunable<f32>,
    /// Time between slashes, in seconds.
    #[reflect(min_value = 0.02, max_value = 600.0, step = 0.05)]
    pub cooldown: Tunable<f32>,
    /// How far it reaches, to the edge of an enemy's body, in units.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
    pub reach: Tunable<f32>,
    /// Full width of the arc, in degrees. An enemy's centre must lie inside it.
    #[reflect(min_value = 0.0, max_value = 360.0, step = 5.0)]
    pub arc: Tunable<f32>,
}

impl Hero {
    pub fn swing_sword(&mut self, horde: &mut Horde, log: &mut Log) {
        self.live.sword_wait = self.live.sword_wait.saturating_sub(1);
        if self.live.sword_wait > 0 {
            return;
        }
        self.live.sword_wait = ticks(self.stat(Effect::SwordCooldown));
        log.announce(Event::Slashed);
        let (at, facing, damage) = (self.live.at, self.live.facing, *self.sword.damage * self.might());
        let arc = self.stat(Effect::SwordArc);
        let least_cosine = libm::cosf(arc.to_radians() / 2.0);
        horde.strike(at, self.stat(Effect::SwordReach), log, |enemy, _, _| {
            let offset = enemy.at - at;
            (arc >= 360.0 || facing.dot(&offset) >= least_cosine * offset.norm()).then_some(damage)
        });
    }

    pub fn cut_through(&self, horde: &mut Horde, log: &mut Log) {
        let damage = self.stat(Effect::DashDamage) * self.might();
        if !self.live.dash.is_active() || damage <= 0.0 {
            return;
        }
        let (half_step, number) = (self.live.step / 2.0, self.live.dash_number);
        let (middle, half_length) = (self.live.at - half_step, half_step.norm());
        horde.strike(middle, half_length + *self.dash.reach, log, |enemy, kind, _| {
            let is_in_path =
                self.live.facing.perp(&(enemy.at - middle)).abs() <= *self.dash.reach + kind.radius;
            (is_in_path && std::mem::replace(&mut enemy.last_dash, number) != number).then_some(damage)
        });
    }
}
