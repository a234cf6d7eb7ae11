//! An enemy rat. In each tick it does these, in the order that they are written below:
//!
//! 1. `chase`: it turns and runs at the nearest player, round any obstacle, and halts in front.
//! 2. `attack`: once in range it rears back, and a moment later it snaps.
//! 3. `take_bite`: if the player's bite catches it, it is hurt, stunned and pushed back.
//! 4. `confine`: it is put back inside the wall and out of obstacles.
//!
//! One that has a list of Attacks makes those in place of step 2, as `attacking.rs` describes.
//! One that a designer has placed in the level sleeps until it sees the player, is hurt, or is woken.
//!
//! The whole crowd must have moved, and made room, before any of them bites. So an enemy is no
//! `RuleScript`, which would take its whole turn at once: the `Fight` calls these steps instead.

mod attacking;
mod warnings;

use arcade::rules::{
    logic::{Modifiers, Who},
    *,
};

pub use self::attacking::{AttackState, Strike};
use super::{
    attacks::{Attack, AttackKind},
    bite::Bite,
    body::{Body, Spacing},
    obstacles::{Obstacles, Routes},
    waves::Wave,
};

/// An enemy that keeps its distance backs away once the player is within this share of it.
const CROWDED_SHARE: f32 = 0.8;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "51069ce4-1616-4cb1-8ff1-cac24a0dcd3a")]
#[visit(optional)]
pub struct Enemy {
    /// HP of its own. With 0, it has the wave's HP, multiplied by Times.
    #[reflect(max_value = 1000000000.0)]
    pub hp: Tunable<u32>,
    /// If it is placed in the level, it waits until it sees a player this near, in units. With 0, only a hit or the action Wake wakes it.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub sight: Tunable<f32>,
    /// How quickly it gets up to speed or changes course, in units a second squared.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    pub acceleration: Tunable<f32>,
    /// How quickly it stops, in units a second squared.
    #[reflect(min_value = 0.1, max_value = 100000.0, step = 1.0)]
    pub braking: Tunable<f32>,
    /// How quickly it turns to face the player, in radians a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub turn_rate: Tunable<f32>,
    /// It halts this far from the player, centre to centre, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub halt_distance: Tunable<f32>,
    /// It comes no nearer to a player whom it sees than this, and backs away from one who closes in, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub keep_distance: Tunable<f32>,
    /// From its centre to the edge that the player's bite must reach, in units.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub body_radius: Tunable<f32>,
    /// How far it keeps from other enemies, centre to centre, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub gap: Tunable<f32>,
    /// How far it keeps from the player, centre to centre, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub player_gap: Tunable<f32>,
    /// Whether other rats make way for it, and cannot shove it.
    pub is_heavy: Tunable<bool>,
    /// Its attack while it lists no Attacks. The damage and the time between bites are set in the Waves node.
    pub bite: EnemyBite,
    /// Bites, charges and shots, which it makes in place of Bite. Those that suit the moment take turns.
    pub attacks: Tunable<Vec<Attack>>,
    /// Makes it a boss: while it is awake, the HUD shows this name over a bar of its HP.
    pub boss_name: Tunable<String>,
    /// What sets this kind of enemy apart from the Waves node's numbers.
    pub times: Multipliers,
    /// Whether it keeps its model's own colours, rather than take the wave's.
    #[reflect(tag = "look")]
    pub keeps_colors: Tunable<bool>,
    /// The node that shows it, with a Rat model script or an Animator.
    #[reflect(tag = "look")]
    pub model: Tunable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: EnemyState,
}

impl Default for Enemy {
    fn default() -> Self {
        Self {
            hp: 0.into(),
            sight: 7.0.into(),
            acceleration: 14.0.into(),
            braking: 42.0.into(),
            turn_rate: 7.0.into(),
            halt_distance: 0.95.into(),
            keep_distance: 0.0.into(),
            body_radius: 0.35.into(),
            gap: 0.8.into(),
            player_gap: 0.7.into(),
            is_heavy: false.into(),
            bite: EnemyBite::default(),
            attacks: Tunable::default(),
            boss_name: Tunable::default(),
            times: Multipliers::default(),
            keeps_colors: false.into(),
            model: Tunable::default(),
            state: EnemyState::default(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct EnemyBite {
    /// How near the player must be, centre to centre, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub range: Tunable<f32>,
    /// Full width of the cone that the player must be in, in degrees.
    #[reflect(min_value = 0.0, max_value = 360.0, step = 1.0)]
    pub cone: Tunable<f32>,
    /// How long it rears back before the snap, in seconds. 0 makes the bite instant.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub rear_back: Tunable<f32>,
    /// How far a bite pushes the player, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub push: Tunable<f32>,
}

impl Default for EnemyBite {
    fn default() -> Self {
        Self {
            range: 1.05.into(),
            cone: 100.0.into(),
            rear_back: 0.25.into(),
            push: 0.6.into(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Multipliers {
    /// Multiplies the wave's HP.
    #[reflect(min_value = 0.01, max_value = 1000.0, step = 0.1)]
    pub hp: Tunable<f32>,
    /// Multiplies the wave's speed.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub speed: Tunable<f32>,
    /// Multiplies the wave's damage, and that of its Attacks.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub damage: Tunable<f32>,
    /// Multiplies the wave's time between bites, and the Cooldown of its Attacks.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub bite_interval: Tunable<f32>,
    /// Multiplies how far the player's bite pushes it.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub knockback: Tunable<f32>,
    /// Multiplies how long the player's bite freezes it.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub stun: Tunable<f32>,
    /// Multiplies the points for a kill.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub score: Tunable<f32>,
}

impl Default for Multipliers {
    fn default() -> Self {
        Self {
            hp: 1.0.into(),
            speed: 1.0.into(),
            damage: 1.0.into(),
            bite_interval: 1.0.into(),
            knockback: 1.0.into(),
            stun: 1.0.into(),
            score: 1.0.into(),
        }
    }
}

/// The product, rounded to the nearest whole number.
pub fn multiplied(whole: u32, by: f32) -> u32 {
    libm::round(f64::from(whole) * f64::from(by)) as u32
}

/// What changes in play. Times are in ticks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct EnemyState {
    pub id: u32,
    pub body: Body,
    pub hp: u32,
    /// The HP that it began with.
    pub max_hp: u32,
    /// Whether its wave is not cleared while it lives.
    pub is_of_wave: bool,
    /// Whether it waits where it was placed.
    pub is_asleep: bool,
    /// How much longer it can neither move nor bite.
    pub stunned_for: u32,
    /// While it rears back, how long until it snaps.
    pub snaps_in: Option<u32>,
    /// How long until it may rear back again.
    pub cooldown: u32,
    /// Where it stands with its listed attacks.
    pub attack: AttackState,
}

/// How an enemy's snap turned out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Snap {
    /// The player was still in range.
    Caught,
    /// The player got away while it reared back.
    Missed,
}

impl Enemy {
    /// Starts its life. `wave_hp` is the HP of the wave's usual enemy.
    pub fn spawn(&mut self, id: u32, body: Body, wave_hp: u32) {
        let hp = match *self.hp {
            0 => multiplied(wave_hp, *self.times.hp).max(1),
            own => own,
        };
        self.state = EnemyState {
            id,
            body,
            hp,
            max_hp: hp,
            ..EnemyState::default()
        };
    }

    /// Multiplies its HP, as it starts its life.
    pub fn toughen(&mut self, by: f32) {
        self.state.hp = multiplied(self.state.hp, by);
        self.state.max_hp = self.state.hp;
    }

    pub fn join_wave(&mut self) {
        self.state.is_of_wave = true;
    }

    pub fn wake(&mut self) {
        self.state.is_asleep = false;
    }

    /// Who it is to the level's logic.
    pub fn who(&self) -> Who {
        Who::Enemy(self.state.id)
    }

    /// How much of its HP it has left, from 0 to 1.
    pub fn health(&self) -> f32 {
        self.state.hp as f32 / self.state.max_hp.max(1) as f32
    }

    pub fn is_boss(&self) -> bool {
        !self.boss_name.trim().is_empty()
    }

    /// How far its longest bite reaches, centre to centre. It is 0 if it only charges or shoots.
    pub fn bite_range(&self) -> f32 {
        if self.attacks.is_empty() {
            return *self.bite.range;
        }
        let kinds = self.attacks.iter().map(|attack| &attack.kind);
        let bites = kinds.filter(|kind| matches!(kind, AttackKind::Bite { .. }));
        bites.map(AttackKind::range).fold(0.0, f32::max)
    }

    /// Whether it would see a player who stands here.
    pub fn sees(&self, player: Vec2, obstacles: &Obstacles) -> bool {
        let here = self.state.body.position;
        (player - here).norm() < *self.sight && !obstacles.blocks(here, player, 0.0)
    }

    /// Runs at the player for one tick.
    pub fn chase(
        &mut self,
        player: Vec2,
        wave: &Wave,
        effects: Modifiers,
        obstacles: &Obstacles,
        routes: &mut Vec<Routes>,
    ) {
        if effects.is_stunned {
            self.state.body.velocity = Vec2::zeros();
            return;
        }
        if self.state.stunned_for > 0 || self.state.is_asleep || self.state.attack.is_busy() {
            return;
        }
        let waypoint = self.waypoint(player, obstacles, routes);
        let top_speed = wave.speed * *self.times.speed * effects.speed;
        let body = &mut self.state.body;

        let toward = geometry::unit(waypoint - body.position).unwrap_or(body.facing);
        body.facing = geometry::turned(body.facing, toward, *self.turn_rate * TICK_SECONDS);

        // It brakes early enough to halt in front of the player, but not on its way round an obstacle.
        let distance = (player - body.position).norm();
        let stopping_distance = body.velocity.norm_squared() / (2.0 * *self.braking);
        let halt_distance = self.halt_distance.max(*self.keep_distance);
        let must_stop = distance - stopping_distance <= halt_distance && waypoint == player;
        let (wanted, rate) = if !must_stop {
            (toward * top_speed, *self.acceleration)
        } else if distance < *self.keep_distance * CROWDED_SHARE {
            (-toward * top_speed, *self.acceleration)
        } else {
            (Vec2::zeros(), *self.braking)
        };
        body.velocity = geometry::approach(body.velocity, wanted, rate * TICK_SECONDS);
        body.position += body.velocity * TICK_SECONDS;
    }

    /// The point to run at, which is the player unless an obstacle is in the way.
    fn waypoint(&self, player: Vec2, obstacles: &Obstacles, routes: &mut Vec<Routes>) -> Vec2 {
        if obstacles.shapes.is_empty() {
            return player;
        }
        let here = self.state.body.position;
        // Once it is close enough to bite, it needs only a line of sight, and no room for its body.
        let is_close = (player - here).norm() <= self.bite_range();
        let room = if is_close { 0.0 } else { *self.body_radius };
        if !obstacles.blocks(here, player, room) {
            return player;
        }
        Routes::for_radius(routes, obstacles, *self.body_radius).waypoint(obstacles, here, player)
    }

    /// The room that it wants in the crowd. A charge does not shove the player out of its way.
    pub fn spacing(&self) -> Spacing {
        let is_charging = self.state.attack.is_charging();
        Spacing {
            position: self.state.body.position,
            gap: *self.gap,
            player_gap: if is_charging { 0.0 } else { *self.player_gap },
        }
    }

    /// Goes where the crowd has shoved it, unless it cannot be shoved.
    pub fn settle(&mut self, spacing: &Spacing, obstacles: &Obstacles) {
        if !*self.is_heavy && !self.state.attack.is_charging() {
            self.state.body.position = spacing.position;
        }
        self.state.body.avoid(obstacles, *self.body_radius);
    }

    /// Moves its plain bite on by one tick. The result is `None` unless it snaps in this tick.
    pub fn attack(&mut self, player: Vec2, is_in_sight: bool, wave: &Wave) -> Option<Snap> {
        let state = &mut self.state;
        if state.stunned_for > 0 {
            state.stunned_for -= 1;
            return None;
        }
        if !self.attacks.is_empty() {
            return None;
        }
        state.cooldown = state.cooldown.saturating_sub(1);

        let offset = player - state.body.position;
        let is_in_range = offset.norm() <= *self.bite.range && is_in_sight;
        if let Some(ticks_left) = &mut state.snaps_in {
            *ticks_left -= 1;
        } else if state.cooldown == 0
            && is_in_range
            && geometry::in_cone(state.body.facing, offset, *self.bite.cone)
        {
            state.snaps_in = Some(ticks(*self.bite.rear_back));
            state.cooldown = ticks(wave.bite_interval * *self.times.bite_interval);
        }

        if state.snaps_in != Some(0) {
            return None;
        }
        state.snaps_in = None;
        Some(if is_in_range {
            Snap::Caught
        } else {
            Snap::Missed
        })
    }

    /// The HP that its bite takes.
    pub fn damage(&self, wave: &Wave) -> u32 {
        multiplied(wave.damage, *self.times.damage)
    }

    /// How its bite moves a player who stands here.
    pub fn push(&self, player: Vec2) -> Vec2 {
        let body = &self.state.body;
        geometry::unit(player - body.position).unwrap_or(body.facing) * *self.bite.push
    }

    pub fn lose_hp(&mut self, damage: u32) {
        self.state.hp = self.state.hp.saturating_sub(damage);
        self.wake();
    }

    /// Takes the player's bite, which does not stop a charge.
    pub fn take_bite(&mut self, bite: &Bite, damage: u32, biter: &Body) {
        self.lose_hp(damage);
        let state = &mut self.state;
        if state.attack.is_charging() {
            return;
        }
        state.stunned_for = ticks(*bite.stun * *self.times.stun);

        let away = geometry::unit(state.body.position - biter.position).unwrap_or(biter.facing);
        state.body.position += away * (*bite.push * *self.times.knockback);
        state.body.velocity = Vec2::zeros();
    }

    /// Puts it back inside the wall and out of obstacles.
    pub fn confine(&mut self, obstacles: &Obstacles) {
        let body = &mut self.state.body;
        body.keep_on(obstacles.edge, *self.body_radius);
        body.avoid(obstacles, *self.body_radius);
    }

    /// How far it has reared back, from 0 to 1, for the view to show.
    pub fn rearing(&self) -> f32 {
        let Some(ticks_left) = self.state.snaps_in else {
            return self.warning_share().unwrap_or(0.0);
        };
        1.0 - ticks_left as f32 / ticks(*self.bite.rear_back).max(1) as f32
    }
}

impl ScriptTrait for Enemy {}
