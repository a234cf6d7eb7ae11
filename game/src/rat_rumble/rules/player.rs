//! A player's rat. The designer makes one, and each further seat has a copy of it.
//!
//! In each tick it turns, dashes or runs, stays inside the arena, and decides whether to bite. The
//! `Fight` then lands that bite, and any that the enemies make.

use arcade::rules::{logic::Logic, *};

use super::{RumbleRules, bite::Bite, body::Body, obstacles::Obstacles, versus::Versus};

/// Bites, as often as the cooldown allows.
pub const BITE: Button = Button::new("bite", 0);
/// Starts a dash.
pub const DASH: Button = Button::new("dash", 1);

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "78eeef3a-ba46-48a9-9436-5c3e81a6071f")]
#[visit(optional)]
pub struct Player {
    /// HP at the start of each round.
    #[reflect(min_value = 1.0, max_value = 1000000000.0)]
    pub max_hp: Tunable<u32>,
    /// Top running speed, in units a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub speed: Tunable<f32>,
    /// How quickly it gets up to speed, in units a second squared.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    pub acceleration: Tunable<f32>,
    /// How quickly it stops, in units a second squared.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    pub braking: Tunable<f32>,
    /// How close its centre may come to the wall or an obstacle, in units.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub body_radius: Tunable<f32>,
    /// How long nothing can hurt it after a bite lands, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.01)]
    pub invulnerability: Tunable<f32>,
    /// How early a press of bite or dash may come and still be kept, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub early_press: Tunable<f32>,
    /// Its attack, which hurts every enemy in a cone in front.
    pub bite: Bite,
    /// Its quick escape, which passes through enemies, their charges and their shots.
    pub dash: Dash,
    /// The node that shows it, with a Rat model script or an Animator.
    #[reflect(tag = "look")]
    pub model: Tunable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: PlayerState,
    /// Whether it bites in this tick. Every tick sets this anew, so it is no part of the state.
    #[visit(skip)]
    #[reflect(hidden)]
    pub is_biting: bool,
    /// Whether a playtest keeps it from all harm. That too is set anew in every tick.
    #[visit(skip)]
    #[reflect(hidden)]
    pub is_unhurt: bool,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            max_hp: 100.into(),
            speed: 6.5.into(),
            acceleration: 60.0.into(),
            braking: 70.0.into(),
            body_radius: 0.35.into(),
            invulnerability: 0.28.into(),
            early_press: 0.1.into(),
            bite: Bite::default(),
            dash: Dash::default(),
            model: Tunable::default(),
            state: PlayerState::default(),
            is_biting: false,
            is_unhurt: false,
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Dash {
    /// How long a dash lasts, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub seconds: Tunable<f32>,
    /// Speed along the facing, in units a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub speed: Tunable<f32>,
    /// Time from the start of one dash to the next, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub cooldown: Tunable<f32>,
}

impl Default for Dash {
    fn default() -> Self {
        Self {
            seconds: 0.12.into(),
            speed: 20.0.into(),
            cooldown: 0.9.into(),
        }
    }
}

/// What changes in play. Times are in ticks. Saved runs store the fields under these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerState {
    pub body: Body,
    pub hp: u32,
    /// How much longer nothing can hurt it.
    pub safe_for: u32,
    /// How much longer the dash lasts, this tick included.
    pub dashing_for: u32,
    pub dash_direction: Vec2,
    pub bite: CooldownButton,
    pub dash: CooldownButton,
    /// Whether it lies where it fell. A rat that loses its last HP still plays out that tick.
    #[serde(default)]
    pub is_down: bool,
    /// How long friends have stood by it since it fell.
    #[serde(default)]
    pub tended_for: u32,
    /// How much longer it reels from a rival's bite.
    #[serde(default)]
    pub reeling_for: u32,
}

/// Everyone who is playing, each with their seat.
pub fn players(graph: &Graph) -> impl Iterator<Item = (Seat, &Player)> {
    Seats::of(graph).scripts(graph)
}

/// Those of them who are not down.
pub fn standing(graph: &Graph) -> impl Iterator<Item = (Seat, &Player)> {
    players(graph).filter(|(_, player)| !player.state.is_down)
}

/// The rat of a seat, whether or not that is taken.
pub fn player_in(graph: &Graph, seat: Seat) -> Option<&Player> {
    graph.script(Seats::of(graph).node(seat))
}

pub fn change_player(graph: &mut Graph, seat: Seat, change: impl FnOnce(&mut Player)) {
    graph.change(Seats::of(graph).node(seat), change);
}

impl RuleScript for Player {
    type State = PlayerState;

    fn state(&mut self) -> &mut PlayerState {
        &mut self.state
    }

    fn on_tick(&mut self, context: &mut TickContext) {
        let effects = Logic::modifiers(context.graph, context.seat.who());
        let logic = Logic::of(context.graph);
        let changeable: Vec<_> = logic.into_iter().flat_map(Logic::obstacles).collect();
        let mut command = context.command;
        let Some(rules) = context.rules_mut::<RumbleRules>() else {
            return;
        };
        // The level's actions have just had their turn, and may have shut a door on it.
        rules.obstacles.replace_changeable(&changeable);
        let body = &mut self.state.body;
        body.make_way(&rules.obstacles, *self.body_radius);

        if effects.is_stunned || self.state.is_down {
            command = Command::default();
            self.stop_short();
        }
        if self.state.reeling_for > 0 {
            command = Command::default();
        }
        self.count_down();
        self.turn(command);
        self.start_dash_if_asked(command);
        if self.is_dashing() {
            self.dash_on(effects.speed);
        } else {
            self.run(command.walk() * effects.speed);
        }
        self.confine(&rules.obstacles);

        let cooldown = match rules.state.contest {
            Some(_) => *rules.versus.bite_cooldown,
            None => *self.bite.cooldown,
        };
        self.bite_if_asked(command, cooldown);
    }
}

impl Player {
    /// Ends its run or its dash, and forgets any press that it had kept.
    fn stop_short(&mut self) {
        self.state.body.velocity = Vec2::zeros();
        self.state.dashing_for = 0;
        for button in [&mut self.state.bite, &mut self.state.dash] {
            let cooldown = button.cooldown;
            *button = CooldownButton::default();
            button.cooldown = cooldown;
        }
    }

    fn count_down(&mut self) {
        self.state.safe_for = self.state.safe_for.saturating_sub(1);
        self.state.dashing_for = self.state.dashing_for.saturating_sub(1);
        self.state.reeling_for = self.state.reeling_for.saturating_sub(1);
    }

    /// It faces where it aims, or else where it walks.
    fn turn(&mut self, command: Command) {
        if let Some(aim) = geometry::unit(command.aim()) {
            self.state.body.facing = aim;
        } else if let Some(walk) = geometry::unit(command.walk()) {
            self.state.body.facing = walk;
        }
    }

    fn start_dash_if_asked(&mut self, command: Command) {
        let early = ticks(*self.early_press);
        let cooldown = ticks(*self.dash.cooldown);
        if self.state.dash.fires(command.holds(DASH), early, cooldown) {
            self.state.dashing_for = ticks(*self.dash.seconds);
            self.state.dash_direction = self.state.body.facing;
        }
    }

    pub fn is_dashing(&self) -> bool {
        self.state.dashing_for > 0
    }

    /// `pace` multiplies its speed.
    fn dash_on(&mut self, pace: f32) {
        let direction = self.state.dash_direction * pace;
        let body = &mut self.state.body;
        body.position += direction * *self.dash.speed * TICK_SECONDS;
        // It comes out of the dash at running speed.
        body.velocity = direction * *self.speed;
    }

    fn run(&mut self, walk: Vec2) {
        let rate = if walk == Vec2::zeros() {
            *self.braking
        } else {
            *self.acceleration
        };
        let body = &mut self.state.body;
        body.velocity = geometry::approach(body.velocity, walk * *self.speed, rate * TICK_SECONDS);
        body.position += body.velocity * TICK_SECONDS;
    }

    /// Puts it back inside the wall and out of obstacles.
    pub fn confine(&mut self, obstacles: &Obstacles) {
        let body = &mut self.state.body;
        body.keep_on(obstacles.edge, *self.body_radius);
        body.avoid(obstacles, *self.body_radius);
    }

    fn bite_if_asked(&mut self, command: Command, cooldown_seconds: f32) {
        let early = ticks(*self.early_press);
        let cooldown = ticks(cooldown_seconds);
        self.is_biting = self.state.bite.fires(command.holds(BITE), early, cooldown);
    }

    /// How much of its HP it has left, from 0 to 1.
    pub fn health(&self) -> f32 {
        self.state.hp as f32 / *self.max_hp as f32
    }

    pub fn can_be_bitten(&self) -> bool {
        self.state.safe_for == 0 && self.state.hp > 0 && !self.is_unhurt
    }

    /// Takes an enemy's bite, unless it is safe or already dead. Says whether the bite landed.
    pub fn take_bite(&mut self, damage: u32, push: Vec2) -> bool {
        if !self.can_be_bitten() {
            return false;
        }
        self.state.hp = self.state.hp.saturating_sub(damage);
        self.state.safe_for = ticks(*self.invulnerability);
        self.state.body.position += push;
        true
    }

    /// Takes another player's bite, which throws it `away`. Several in one tick all count.
    pub fn take_rivals_bite(&mut self, damage: u32, away: Vec2, versus: &Versus) {
        self.state.hp = self.state.hp.saturating_sub(damage);
        self.state.safe_for = ticks(*self.invulnerability);
        self.state.reeling_for = ticks(*versus.stun);
        self.state.body.velocity += away * *versus.knockback;
    }

    /// Takes harm that is no bite, and so lands in its moment of safety too. Says whether it did.
    pub fn lose_hp(&mut self, hp: u32) -> bool {
        if self.state.hp == 0 || self.is_unhurt {
            return false;
        }
        self.state.hp = self.state.hp.saturating_sub(hp);
        true
    }

    /// Lays it down, with no HP.
    pub fn fall(&mut self) {
        self.stop_short();
        self.state.hp = 0;
        self.state.is_down = true;
    }

    pub fn heal(&mut self, amount: u32) {
        self.state.hp = self.state.hp.saturating_add(amount).min(*self.max_hp);
    }

    /// Brings it back from being away, as hurt as it left. It is safe for this many ticks.
    pub fn come_back(&mut self, body: Body, safe_ticks: u32) {
        self.stop_short();
        self.state.body = body;
        self.state.safe_for = self.state.safe_for.max(safe_ticks);
    }

    /// Stands it at the start, with full HP.
    pub fn start_round(&mut self, start: Vec2, facing: Vec2) {
        self.state = PlayerState {
            body: Body::new(start, facing),
            hp: *self.max_hp,
            ..PlayerState::default()
        };
    }
}

impl ScriptTrait for Player {}
