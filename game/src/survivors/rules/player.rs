//! The Player script: the body that a player moves, whichever hero it is played as. Each seat has a copy.
//!
//! In each tick, `step` starts abilities and moves it, enemies call `suffer` as they attack it, and
//! `refresh` works out which conditional perks count and mends or drains HP.
//!
//! A stat is a field's value, plus the lasting bonuses of cards and perks, plus the bonuses of those perks
//! whose condition holds just now. `stat` gives the sum.

use arcade::rules::{logic::Modifiers, *};

use super::{
    abilities::{Dash, Shield, Slow, Timer, Timing},
    commands::{DASH, SHIELD, SLOW},
    content::{
        effect::Effect,
        perk::{Condition, Perk},
    },
    events::{Attacker, Event, EventLog},
    frame::Tether,
    house_rules::HouseRules,
    landscape::Landscape,
};

/// With the stick tilted less than this, the player counts as standing still.
const STILL_TILT: f32 = 0.3;
/// How long the player must stand for the condition Still, in seconds.
const SETTLING_SECONDS: f32 = 0.08;
/// How long the condition Killing lasts after a kill, in seconds.
const KILLING_SECONDS: f32 = 1.0;
/// No run's cards add up to more than this.
pub const LARGEST_BONUS: f32 = 1e15;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7fe3c964-3533-4250-9bfa-9efe116d628d")]
#[visit(optional)]
pub struct Player {
    /// HP at the start, before the hero's perks.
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
    /// Dash: a quick move during which nothing can hurt the hero.
    pub dash: Dash,
    /// Time Slow: enemies and their shots slow down for a while.
    pub slow: Slow,
    /// Energy Shield: a bubble absorbs all damage for a while.
    pub shield: Shield,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: PlayerState,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            max_hp: 100.into(),
            speed: 5.0.into(),
            radius: 0.4.into(),
            invulnerability: 0.5.into(),
            early_press: 0.12.into(),
            dash: Dash::default(),
            slow: Slow::default(),
            shield: Shield::default(),
            state: PlayerState::default(),
        }
    }
}

impl ScriptTrait for Player {}

/// What changes in play. Times are in ticks.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PlayerState {
    pub seat: Seat,
    pub at: Vec2,
    /// The last tick's move.
    pub step: Vec2,
    pub facing: Vec2,
    pub hp: u32,
    /// How long the last hit still protects the player from the next.
    pub safe_for: u32,
    /// How long nothing at all can hurt it, after it has joined or come back.
    pub spared_for: u32,
    /// While it is down, the tick of the run at which it gets up.
    pub back_at: Option<u64>,
    /// The chests that it has picked up, and has yet to open.
    pub chests: u32,
    /// How long the damage power-up still lasts.
    pub empowered_for: u32,
    /// The share that the power-up adds to damage.
    pub power: f32,
    pub still_for: u32,
    pub killing_for: u32,
    /// All the HP that the player has got back in this run.
    pub healed: u64,
    /// The fraction of an HP that regeneration has mended, or drained, so far.
    mending: f32,
    /// The fraction of an HP by which earlier hits were rounded down, or up.
    unpaid_damage: f32,
    pub dash: Timer,
    pub slow: Timer,
    pub shield: Timer,
    /// What cards and perks have added for good, by effect.
    bonuses: [f32; Effect::PLACES],
    /// What the perks whose conditions hold in this tick add, by effect.
    fleeting: [f32; Effect::PLACES],
    pub house_rules: HouseRules,
    /// What the level's effects on it come to. The logic has those, so a snapshot need not hold this.
    #[serde(skip)]
    pub modifiers: Modifiers,
    /// Whether a playtest keeps it from all harm. That is set anew in every tick.
    #[serde(skip)]
    pub is_unhurt: bool,
}

impl PlayerState {
    /// Whether it is safe to play and to show. One from a snapshot may be anything.
    pub fn is_sound(&self) -> bool {
        soundness::vectors(&[self.at, self.step], soundness::FURTHEST)
            && soundness::directions(&[self.facing])
            && soundness::counts(&[self.chests])
            && soundness::totals(&[self.healed])
            && soundness::numbers(&self.bonuses, LARGEST_BONUS)
            && soundness::numbers(&self.fleeting, LARGEST_BONUS)
            && soundness::numbers(
                &[self.power, self.mending, self.unpaid_damage],
                LARGEST_BONUS,
            )
    }
}

impl Player {
    pub fn start(&mut self, seat: Seat, at: Vec2, house_rules: HouseRules) {
        self.state = PlayerState {
            seat,
            at,
            facing: Vec2::x(),
            hp: *self.max_hp,
            house_rules,
            is_unhurt: self.state.is_unhurt,
            ..PlayerState::default()
        };
    }

    /// One who loses the last HP stands until the tick's fighting is over, so a heal may yet save them.
    #[inline]
    pub fn is_standing(&self) -> bool {
        self.state.back_at.is_none()
    }

    /// Lays it down until this tick of the run. Whatever was at work on it ends.
    pub fn fall(&mut self, back_at: u64) {
        let state = &mut self.state;
        state.back_at = Some(back_at);
        state.hp = 0;
        state.step = Vec2::zeros();
        state.empowered_for = 0;
        state.dash.active_for = 0;
        state.slow.active_for = 0;
        state.shield.active_for = 0;
    }

    /// The share of its HP that it has left.
    pub fn health(&self) -> f32 {
        self.state.hp as f32 / self.full_hp() as f32
    }

    /// A copy with nothing but its fields, as it is before a hero is chosen.
    pub fn without_bonuses(&self) -> Self {
        Self {
            state: PlayerState::default(),
            ..self.clone()
        }
    }

    /// A copy with only its lasting bonuses: no power-up, no Time Slow and no conditional perk. Cards
    /// take their numbers from it, so that those do not depend on the moment of the level-up.
    pub fn at_rest(&self) -> Self {
        let mut player = self.clone();
        player.state.fleeting = [0.0; Effect::PLACES];
        player.state.empowered_for = 0;
        player.state.slow.active_for = 0;
        player.state.modifiers = Modifiers::NONE;
        player
    }

    #[inline]
    pub fn stat(&self, effect: Effect) -> f32 {
        self.stat_with(effect, 0.0)
    }

    /// What a stat would be with this much more, kept within what the stat can be.
    #[inline]
    pub fn stat_with(&self, effect: Effect, extra: f32) -> f32 {
        let lasting = self.state.bonuses[effect as usize];
        let fleeting = self.state.fleeting[effect as usize];
        let within = |base: f32, least: f32, most: f32| {
            (base + lasting + fleeting + extra).clamp(least, most)
        };
        match effect {
            Effect::Heal => within(self.state.hp as f32, 0.0, self.full_hp() as f32),
            Effect::DamagePercent => within(100.0, 0.0, f32::MAX),
            Effect::SpeedPercent | Effect::HealPercent => within(100.0, 0.0, 1000.0),
            Effect::MaxHp => within(*self.max_hp as f32, 1.0, f32::MAX),
            Effect::Dash => within(f32::from(*self.dash.owned), 0.0, 1.0),
            Effect::DashCooldown => within(*self.dash.cooldown, 0.0, 600.0),
            Effect::DashDamage => within(*self.dash.damage, 0.0, f32::MAX),
            Effect::Slow => within(f32::from(*self.slow.owned), 0.0, 1.0),
            Effect::SlowSeconds => within(*self.slow.seconds, 0.0, 600.0),
            Effect::SlowDamagePercent => within(*self.slow.damage_percent, 0.0, f32::MAX),
            Effect::Shield => within(f32::from(*self.shield.owned), 0.0, 1.0),
            Effect::ShieldSeconds => within(*self.shield.seconds, 0.0, 600.0),
            Effect::ShieldReflectPercent => within(*self.shield.reflect_percent, 0.0, f32::MAX),
            Effect::HastePercent
            | Effect::AreaPercent
            | Effect::DurationPercent
            | Effect::ExperiencePercent => within(100.0, 10.0, 1000.0),
            Effect::ExtraShots => within(0.0, 0.0, 20.0),
            Effect::ArmorPercent => within(0.0, -1000.0, 90.0),
            Effect::Regeneration => within(0.0, -1000.0, 1000.0),
            // These two are not stats of the player.
            Effect::Weapon | Effect::WeaponStat => 0.0,
        }
    }

    /// Whether the player has the ability that this effect unlocks.
    #[inline]
    pub fn owns(&self, ability: Effect) -> bool {
        self.stat(ability) > 0.0
    }

    pub fn full_hp(&self) -> u32 {
        let bonus = self.state.bonuses[Effect::MaxHp as usize] as i32;
        self.max_hp.saturating_add_signed(bonus).max(1)
    }

    pub fn walking_speed(&self) -> f32 {
        *self.speed * self.stat(Effect::SpeedPercent) / 100.0 * self.state.modifiers.speed
    }

    /// The number that multiplies all the damage that the player does.
    pub fn might(&self) -> f32 {
        let mut might = self.stat(Effect::DamagePercent) / 100.0 * self.state.modifiers.damage;
        if self.state.empowered_for > 0 {
            might *= 1.0 + self.state.power;
        }
        if self.state.slow.is_active() {
            might *= 1.0 + self.stat(Effect::SlowDamagePercent) / 100.0;
        }
        might
    }

    /// Applies a card's or a lasting perk's effect. More maximum HP also heals.
    pub fn improve(&mut self, effect: Effect, amount: f32) {
        if effect.unlocks_an_ability() {
            self.state.bonuses[effect as usize] += 1.0;
        } else if effect != Effect::Heal {
            self.state.bonuses[effect as usize] += amount;
        }
        if matches!(effect, Effect::Heal | Effect::MaxHp) {
            self.heal(self.healing_from_card(amount) as u32);
        }
    }

    /// What this much healing from a card or a passive is worth to this player, in HP. A drain is unchanged.
    pub fn healing_from_card(&self, amount: f32) -> f32 {
        if amount > 0.0 && self.state.house_rules.scales_all_healing {
            amount * (self.stat(Effect::HealPercent) / 100.0)
        } else {
            amount
        }
    }

    /// Restores exactly this much HP, up to the maximum.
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

    /// Works out which of the conditional perks count just now, and then mends or drains HP.
    /// `perks` is all that the player has, each with its number of ranks. `own_perks` is the hero's alone.
    pub fn refresh<'a>(
        &mut self,
        perks: impl Iterator<Item = (&'a Perk, u32)>,
        own_perks: &[Perk],
        has_killed: bool,
    ) {
        if has_killed {
            self.state.killing_for = ticks(KILLING_SECONDS);
        } else {
            self.state.killing_for = self.state.killing_for.saturating_sub(1);
        }

        self.state.fleeting = [0.0; Effect::PLACES];
        for (perk, ranks) in perks {
            if perk.when != Condition::Always && self.is(perk.when) {
                self.state.fleeting[perk.effect as usize] += perk.amount * ranks as f32;
            }
        }

        let mending = self.state.mending + self.regeneration(own_perks) * TICK_SECONDS;
        self.state.mending = mending.fract();
        if mending >= 1.0 {
            self.heal(mending as u32);
        } else if mending <= -1.0 {
            // A drain never takes the last HP.
            self.state.hp = self.state.hp.saturating_sub(-mending as u32).max(1);
        }
    }

    /// How fast the player mends, in HP a second. HealPercent scales what cards and passives mend, and
    /// not the hero's own perks.
    fn regeneration(&self, own_perks: &[Perk]) -> f32 {
        let total = self.stat(Effect::Regeneration);
        let mut from_cards = total;
        for perk in own_perks {
            if perk.effect == Effect::Regeneration && self.is(perk.when) {
                from_cards -= perk.amount;
            }
        }
        total + (self.healing_from_card(from_cards) - from_cards)
    }

    /// The timing of the ability that this effect unlocks.
    #[inline]
    pub fn timing(&self, ability: Effect) -> Timing {
        match ability {
            Effect::Slow => Timing {
                seconds: self.stat(Effect::SlowSeconds),
                cooldown: *self.slow.cooldown,
            },
            Effect::Shield => Timing {
                seconds: self.stat(Effect::ShieldSeconds),
                cooldown: *self.shield.cooldown,
            },
            _ => Timing {
                seconds: *self.dash.seconds,
                cooldown: self.stat(Effect::DashCooldown),
            },
        }
    }

    /// The share of their speed that the player's Time Slow leaves to enemies.
    pub fn enemy_pace(&self) -> f32 {
        if self.state.slow.is_active() {
            *self.slow.pace
        } else {
            1.0
        }
    }

    /// Plays one tick of the player's command: starts abilities, turns and moves. Says whether a dash begins.
    pub fn step(
        &mut self,
        mut command: Command,
        tether: Tether,
        landscape: &Landscape,
        log: &mut EventLog,
    ) -> bool {
        if self.state.modifiers.is_stunned {
            command = Command::default();
            self.state.dash.active_for = 0;
        }
        self.state.safe_for = self.state.safe_for.saturating_sub(1);
        self.state.spared_for = self.state.spared_for.saturating_sub(1);
        self.state.empowered_for = self.state.empowered_for.saturating_sub(1);

        if self.starts(Effect::Slow, command.holds(SLOW)) {
            log.announce(Event::Slowed(self.state.seat));
        }
        if self.starts(Effect::Shield, command.holds(SHIELD)) {
            log.announce(Event::Shielded(self.state.seat));
        }
        let begins_dash = self.starts(Effect::Dash, command.holds(DASH));
        if begins_dash {
            log.dashes += 1;
            log.announce(Event::Dashed(self.state.seat));
        }

        // A dash takes its direction as it begins, and cannot be steered.
        let walk = command.walk();
        let is_dashing = self.state.dash.is_active();
        if begins_dash || !is_dashing {
            self.state.facing = geometry::unit(walk).unwrap_or(self.state.facing);
        }

        if walk.norm() < STILL_TILT && !is_dashing {
            self.state.still_for = self.state.still_for.saturating_add(1);
            log.still_ticks += 1;
        } else {
            self.state.still_for = 0;
        }

        let step = if is_dashing {
            let dash_ticks = ticks(*self.dash.seconds).max(1);
            self.state.facing * (*self.dash.distance / dash_ticks as f32)
        } else {
            walk * self.walking_speed() * TICK_SECONDS
        };
        let step = tether.shorten(self.state.at, step);
        let to = landscape.slide(self.state.at, step, *self.radius);
        self.state.step = to - self.state.at;
        self.state.at = to;
        begins_dash
    }

    /// Passes a tick of an ability's timer, and says whether the ability starts.
    #[inline]
    fn starts(&mut self, ability: Effect, is_held: bool) -> bool {
        let is_wanted = is_held && self.owns(ability);
        let timing = self.timing(ability);
        let timer = match ability {
            Effect::Slow => &mut self.state.slow,
            Effect::Shield => &mut self.state.shield,
            _ => &mut self.state.dash,
        };
        timer.starts(is_wanted, *self.early_press, timing)
    }

    /// Meets an attack by this kind of enemy. If the shield sends damage back, this gives that damage, for
    /// the caller to deal to the attacker.
    #[must_use]
    pub fn suffer(&mut self, damage: f32, attacker: u16, log: &mut EventLog) -> Option<f32> {
        if self.state.shield.is_active() {
            log.mention(Event::Absorbed(self.state.seat));
            let reflected = damage * self.stat(Effect::ShieldReflectPercent) / 100.0 * self.might();
            return if reflected > 0.0 {
                Some(reflected)
            } else {
                None
            };
        }
        let is_safe = self.state.safe_for > 0 || self.state.dash.is_active();
        if is_safe || self.state.modifiers.is_shielded {
            return None;
        }
        if self.lose_hp(damage, Attacker::Enemy(attacker), log) {
            // Even with no invulnerability, the player takes at most one hit in a tick.
            self.state.safe_for = ticks(*self.invulnerability).max(1);
        }
        None
    }

    /// Meets an action of the level's logic that hurts. The invulnerability after a hit is no guard against
    /// one, and does not follow from one, or standing in a fire would keep the horde off.
    pub fn suffer_hazard(&mut self, hp: u32, source: Handle<Node>, log: &mut EventLog) {
        if self.state.shield.is_active() {
            log.mention(Event::Absorbed(self.state.seat));
        } else if !self.state.dash.is_active() {
            self.lose_hp(hp as f32, Attacker::Hazard(source), log);
        }
    }

    /// Takes what armour leaves of this damage, and says whether that was any HP.
    fn lose_hp(&mut self, damage: f32, attacker: Attacker, log: &mut EventLog) -> bool {
        if self.state.is_unhurt || self.state.spared_for > 0 {
            return false;
        }
        let softened = damage * (1.0 - self.stat(Effect::ArmorPercent) / 100.0);
        let owed = softened + self.state.unpaid_damage;
        let rounded = (owed + 0.5) as u32;
        if self.state.house_rules.carries_fractions {
            self.state.unpaid_damage = (owed - rounded as f32).clamp(-0.5, 0.5);
        }

        let lost = rounded.min(self.state.hp);
        if lost > 0 {
            self.state.hp -= lost;
            log.damage_taken += u64::from(lost);
            log.last_attacker = Some(attacker);
            log.announce(Event::Hurt(self.state.seat));
        }
        lost > 0
    }
}
