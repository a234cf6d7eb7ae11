//! Whether an effect would make any difference to the player's build.
//!
//! Extra shots do nothing for a sword, and longer shots nothing for a bolt that strikes once. `offers`
//! asks here so as to leave such cards out, and `wording` so as to name the weapons that a card helps.

use arcade::rules::*;

use super::build::Build;
use crate::survivors::rules::{
    content::{
        compendium::Compendium,
        effect::Effect,
        weapon::{Stat, Weapon},
    },
    player::Player,
};

/// An effect, with all that a card would add to it over the ranks that are still to be taken. One rank
/// may be too little to fit in another hit of a beam, while the next ones are enough.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub effect: Effect,
    pub amount: f32,
}

impl Prospect {
    pub fn helps(self, build: &Build, compendium: &Compendium, player: &Player) -> bool {
        if self.effect.unlocks_an_ability() {
            return !player.owns(self.effect);
        }
        if let Some(ability) = self.effect.ability()
            && !player.owns(ability)
        {
            return false;
        }
        if self.effect.changes_firing() {
            return build
                .weapons
                .iter()
                .any(|weapon| self.helps_weapon(*weapon, build, compendium, player));
        }
        self.changes_stat(player)
    }

    /// A stat that has reached its limit does not change.
    fn changes_stat(self, player: &Player) -> bool {
        player.stat_with(self.effect, self.amount) != player.stat(self.effect)
    }

    /// Whether it changes how this held weapon, or one of its follow-ups, fires.
    pub fn helps_weapon(
        self,
        weapon: usize,
        build: &Build,
        compendium: &Compendium,
        player: &Player,
    ) -> bool {
        if !self.changes_stat(player) {
            return false;
        }
        match self.effect {
            // Every weapon has a cooldown, and a reach or a size.
            Effect::HastePercent | Effect::AreaPercent => true,
            Effect::ExtraShots => compendium.weapons[weapon]
                .script
                .carrier
                .kind
                .takes_extra_shots(),
            Effect::DurationPercent => compendium.with_follow_ups(weapon).any(|place| {
                let bonus = build.arms[place].bonuses[Stat::Seconds];
                self.prolongs(&compendium.weapons[place].script, bonus, player)
            }),
            _ => false,
        }
    }

    /// A shot that moves gains from any more time. One that lingers gains only if it fits in another hit.
    fn prolongs(self, weapon: &Weapon, bonus: f32, player: &Player) -> bool {
        let seconds = weapon.stat(Stat::Seconds, bonus);
        if !weapon.carrier.kind.lingers() {
            return weapon.uses(Stat::Seconds) && seconds > 0.0;
        }
        let interval = ticks(*weapon.carrier.interval).max(1);
        let hits_at = |percent: f32| ticks(seconds * (percent / 100.0)).max(1).div_ceil(interval);
        hits_at(player.stat_with(self.effect, self.amount)) != hits_at(player.stat(self.effect))
    }
}
