//! The hero: moving, using abilities, being hurt, and the stats that cards and perks improve.

use strum::EnumCount;

use super::{
    abilities::{Dash, Shield, Slow, Timer},
    cards::Effect,
    events::{Event, EventLog},
    field::Field,
    old_weapons,
    perks::{Condition, Perk},
};
use crate::sim::prelude::*;

/// A stick tilted less than this only turns the hero.
const STILL_TILT: f32 = 0.3;
/// How long the hero must stand to be `Still`, and is `Killing` after a kill, in seconds.
const SETTLING_SECONDS: f32 = 0.08;
const KILLING_SECONDS: f32 = 1.0;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7fe3c964-3533-4250-9bfa-9efe116d628d")]
#[visit(optional)]
pub struct Hero {
    /// HP at the start.
    #[reflect(min_value = 1.0, max_value = 1000000000.0)]
    pub max_hp: Tunable<u32>,
    /// Walking speed, in units a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub speed: Tunable<f32>,
    /// The body's radius, in units.
    #[reflect(min_value = 0.05, max_value = 1.0, step = 0.05)]
    pub radius: Tunable<f32>,
    /// How long nothing can hurt the hero after a hit, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub invulnerability: Tunable<f32>,
    /// How early an ability's button may be pressed and still count, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub early_press: Tunable<f32>,
    /// Only scenes from before weapons were prefabs have these.
    #[reflect(hidden)]
    pub sword: old_weapons::Sword,
    #[reflect(hidden)]
    pub orb: old_weapons::Orb,
    /// Dash.
    pub dash: Dash,
    /// Time Slow.
    pub slow: Slow,
    /// Energy Shield.
    pub shield: Shield,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: HeroState,
}

/// What changes in play. Times are in ticks.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HeroState {
    pub at: Vec2,
    /// The last tick's move.
    pub step: Vec2,
    pub facing: Vec2,
    pub hp: u32,
    pub safe_for: u32,
    /// The damage power-up's time, and the share that it adds.
    pub empowered_for: u32,
    pub power: f32,
    pub still_for: u32,
    pub killing_for: u32,
    /// All the HP that it has got back, and the part of one that is on its way.
    pub healed: u64,
    mending: f32,
    pub dash: Timer,
    pub slow: Timer,
    pub shield: Timer,
    /// Tells one dash from the next, so that each hits an enemy once. It is never 0 during one.
    pub dash_number: u8,
    bonuses: [f32; Effect::COUNT],
    /// From the perks whose conditions hold in this tick.
    fleeting: [f32; Effect::COUNT],
}

impl Hero {
    pub fn start(&mut self) {
        self.state = HeroState {
            facing: Vec2::x(),
            hp: *self.max_hp,
            ..HeroState::default()
        };
    }

    /// A field's value with the cards taken so far.
    pub fn stat(&self, effect: Effect) -> f32 {
        self.stat_with(effect, 0.0)
    }

    pub fn stat_with(&self, effect: Effect, extra: f32) -> f32 {
        let (base, least, most) = match effect {
            Effect::Heal => (self.state.hp as f32, 0.0, self.full_hp() as f32),
            Effect::DamagePercent => (100.0, 0.0, f32::MAX),
            Effect::SpeedPercent => (100.0, 0.0, 1000.0),
            Effect::MaxHp => (*self.max_hp as f32, 1.0, f32::MAX),
            Effect::DashCooldown => (*self.dash.cooldown, 0.0, 600.0),
            Effect::DashDamage => (*self.dash.damage, 0.0, f32::MAX),
            Effect::SlowSeconds => (*self.slow.seconds, 0.0, 600.0),
            Effect::SlowDamagePercent => (*self.slow.damage_percent, 0.0, f32::MAX),
            Effect::ShieldSeconds => (*self.shield.seconds, 0.0, 600.0),
            Effect::ShieldReflectPercent => (*self.shield.reflect_percent, 0.0, f32::MAX),
            Effect::HastePercent
            | Effect::AreaPercent
            | Effect::DurationPercent
            | Effect::ExperiencePercent => (100.0, 10.0, 1000.0),
            Effect::HealPercent => (100.0, 0.0, 1000.0),
            Effect::ExtraShots => (0.0, 0.0, 20.0),
            Effect::ArmorPercent => (0.0, -1000.0, 90.0),
            Effect::Regeneration => (0.0, -1000.0, 1000.0),
            Effect::Dash => (f32::from(*self.dash.owned), 0.0, 1.0),
            Effect::Slow => (f32::from(*self.slow.owned), 0.0, 1.0),
            Effect::Shield => (f32::from(*self.shield.owned), 0.0, 1.0),
            // The rest belong to a weapon.
            _ => (0.0, 0.0, 0.0),
        };
        (base + self.state.bonuses[effect as usize] + self.state.fleeting[effect as usize] + extra)
            .clamp(least, most)
    }

    pub fn owns(&self, unlock: Effect) -> bool {
        self.stat(unlock) > 0.0
    }

    pub fn full_hp(&self) -> u32 {
        self.max_hp
            .saturating_add_signed(self.state.bonuses[Effect::MaxHp as usize] as i32)
            .max(1)
    }

    pub fn walking_speed(&self) -> f32 {
        *self.speed * self.stat(Effect::SpeedPercent) / 100.0
    }

    /// Multiplies all the damage that the hero does.
    pub fn might(&self) -> f32 {
        let power = if self.state.empowered_for > 0 {
            self.state.power
        } else {
            0.0
        };
        let slowed = if self.state.slow.is_active() {
            self.stat(Effect::SlowDamagePercent)
        } else {
            0.0
        };
        self.stat(Effect::DamagePercent) / 100.0 * (1.0 + power) * (1.0 + slowed / 100.0)
    }

    pub fn improve(&mut self, effect: Effect, amount: f32) {
        if effect != Effect::Heal {
            self.state.bonuses[effect as usize] += if effect.is_unlock() { 1.0 } else { amount };
        }
        if matches!(effect, Effect::Heal | Effect::MaxHp) {
            self.heal(amount as u32);
        }
    }

    pub fn heal(&mut self, amount: u32) {
        let hp = self.state.hp.saturating_add(amount).min(self.full_hp());
        self.state.healed += u64::from(hp.saturating_sub(self.state.hp));
        self.state.hp = hp;
    }

    pub fn is(&self, condition: Condition) -> bool {
        match condition {
            Condition::Always => true,
            Condition::Moving => self.state.still_for == 0,
            Condition::Still => self.state.still_for >= ticks(SETTLING_SECONDS),
            Condition::Dashing => self.state.dash.is_active(),
            Condition::JustHurt => self.state.safe_for > 0,
            Condition::BelowHalfHp => self.state.hp < self.full_hp().div_ceil(2),
            Condition::Killing => self.state.killing_for > 0,
        }
    }

    /// Takes up the perks that count just now, each given with its number of ranks, and mends or drains HP.
    pub fn refresh<'a>(&mut self, perks: impl Iterator<Item = (&'a Perk, u32)>, has_killed: bool) {
        self.state.killing_for = if has_killed {
            ticks(KILLING_SECONDS)
        } else {
            self.state.killing_for.saturating_sub(1)
        };
        let mut fleeting = [0.0; Effect::COUNT];
        for (perk, ranks) in
            perks.filter(|(perk, _)| perk.when != Condition::Always && self.is(perk.when))
        {
            fleeting[perk.effect as usize] += perk.amount * ranks as f32;
        }
        self.state.fleeting = fleeting;
        let mending = self.state.mending + self.stat(Effect::Regeneration) * TICK_SECONDS;
        self.state.mending = mending.fract();
        if mending >= 1.0 {
            self.heal(mending as u32);
        } else if mending <= -1.0 {
            // A drain never takes the last.
            self.state.hp = self.state.hp.saturating_sub(-mending as u32).max(1);
        }
    }

    /// How long an ability lasts, and its cooldown, in seconds.
    pub fn timing(&self, ability: Effect) -> (f32, f32) {
        match ability {
            Effect::Slow => (self.stat(Effect::SlowSeconds), *self.slow.cooldown),
            Effect::Shield => (self.stat(Effect::ShieldSeconds), *self.shield.cooldown),
            _ => (*self.dash.seconds, self.stat(Effect::DashCooldown)),
        }
    }

    /// Starts abilities and moves, by one tick.
    pub fn step(&mut self, command: Command, field: &Field, log: &mut EventLog) {
        let [dash, slow, shield] = [
            (Effect::Dash, Button::Dash),
            (Effect::Slow, Button::Slow),
            (Effect::Shield, Button::Shield),
        ]
        .map(|(ability, button)| {
            (
                self.owns(ability) && command.holds(button),
                self.timing(ability),
            )
        });
        let (speed, early, state) = (self.walking_speed(), *self.early_press, &mut self.state);
        state.safe_for = state.safe_for.saturating_sub(1);
        state.empowered_for = state.empowered_for.saturating_sub(1);
        if state.slow.starts(slow.0, early, slow.1) {
            log.announce(Event::Slowed);
        }
        if state.shield.starts(shield.0, early, shield.1) {
            log.announce(Event::Shielded);
        }
        let begins_dash = state.dash.starts(dash.0, early, dash.1);
        if begins_dash {
            state.dash_number = state.dash_number % u8::MAX + 1;
            log.dashes += 1;
            log.announce(Event::Dashed);
        }
        if begins_dash || !state.dash.is_active() {
            state.facing = geometry::unit(command.walk()).unwrap_or(state.facing);
        }
        let is_still = command.walk().norm() < STILL_TILT && !state.dash.is_active();
        state.still_for = if is_still {
            state.still_for.saturating_add(1)
        } else {
            0
        };
        log.still_ticks += u64::from(is_still);
        let step = if state.dash.is_active() {
            state.facing * (*self.dash.distance / ticks(*self.dash.seconds).max(1) as f32)
        } else {
            command.walk() * speed * TICK_SECONDS
        };
        let to = field.slide(state.at, step, *self.radius);
        (state.step, state.at) = (to - state.at, to);
    }

    /// Meets an attack by this kind of enemy, and gives the damage that goes back to the attacker, if any.
    pub fn suffer(&mut self, damage: f32, attacker: u16, log: &mut EventLog) -> Option<f32> {
        if self.state.shield.is_active() {
            log.mention(Event::Absorbed);
            let reflected = damage * self.stat(Effect::ShieldReflectPercent) / 100.0 * self.might();
            return (reflected > 0.0).then_some(reflected);
        }
        let lost = ((damage * (1.0 - self.stat(Effect::ArmorPercent) / 100.0) + 0.5) as u32)
            .min(self.state.hp);
        if lost > 0 && self.state.safe_for == 0 && !self.state.dash.is_active() {
            self.state.hp -= lost;
            // One hit a tick at most, even with no invulnerability.
            self.state.safe_for = ticks(*self.invulnerability).max(1);
            log.damage_taken += u64::from(lost);
            log.last_attacker = Some(attacker);
            log.announce(Event::Hurt);
        }
        None
    }
}

impl ScriptTrait for Hero {}
