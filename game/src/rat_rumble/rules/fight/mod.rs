//! One tick of the fight, from the moment that the players have moved.
//!
//! The enemies move, each towards the nearest player, and make room for each other. Their attacks, their
//! shots and both sides' bites then land in the same tick, so a player and the last enemy can die
//! together. Last, each cheese goes to the nearest player who touches it.

mod landing;
mod orders;
mod rivals;

use arcade::rules::{
    logic::{Logic, Modifiers, Who},
    *,
};

use super::{
    Event,
    attacks::Prey,
    body::{Body, separate},
    cheese::{Cheese, Dropped},
    enemy::{Enemy, Snap, multiplied},
    obstacles::{Obstacles, Routes},
    player::Player,
    rounds::Match,
    versus::Versus,
};

/// All that a tick of the fight reads and changes, borrowed from the rules.
pub struct Fight<'a> {
    pub state: &'a mut Match,
    pub graph: &'a mut Graph,
    /// The players who are not down.
    pub fighters: &'a mut [Fighter],
    pub obstacles: &'a Obstacles,
    /// The ways to each seat's player.
    pub routes: &'a mut [Vec<Routes>; Seat::COUNT],
    pub kill_score: u32,
    pub cheese_chance: f32,
    pub leash: f32,
    /// The numbers of versus, in such a match.
    pub versus: Option<&'a Versus>,
    /// Whether the level's actions have put an effect on any enemy.
    pub is_any_enemy_affected: bool,
}

/// A player's script, which has left its node for the fight.
pub struct Fighter {
    pub seat: Seat,
    pub player: Player,
}

impl Fighter {
    pub fn position(&self) -> Vec2 {
        self.player.state.body.position
    }
}

fn player_of(fighters: &mut [Fighter], seat: Seat) -> Option<&mut Player> {
    let fighter = fighters.iter_mut().find(|fighter| fighter.seat == seat)?;
    Some(&mut fighter.player)
}

/// A player as the bites of a tick begin. They all go by this, however the player is then pushed.
struct Stance {
    body: Body,
    effects: Modifiers,
}

impl Fight<'_> {
    pub fn tick(&mut self) {
        if self.fighters.is_empty() {
            return;
        }
        self.keep_company();
        for node in self.move_enemies() {
            self.use_attacks(node);
        }
        self.fly_shots();
        self.bite_targets();
        self.exchange_bites();
        self.hold_leash();
        if let Some(versus) = self.versus {
            self.bite_rivals(versus);
        }
        for fighter in self.fighters.iter_mut() {
            fighter.player.confine(self.obstacles);
        }
        self.eat_cheese();
        self.eat_servings();
    }

    fn prey(&self) -> Vec<Prey> {
        let as_prey = |fighter: &Fighter| Prey {
            seat: fighter.seat,
            position: fighter.position(),
            radius: *fighter.player.body_radius,
            is_dashing: fighter.player.is_dashing(),
        };
        self.fighters.iter().map(as_prey).collect()
    }

    /// Gives the nodes of those that have listed attacks.
    fn move_enemies(&mut self) -> Vec<Handle<Node>> {
        let mut attackers = Vec::new();
        let prey = self.prey();
        let mut spacings = Vec::with_capacity(self.state.enemies.len());
        for node in &self.state.enemies {
            let effects = self.effects_on(*node);
            if let Some(enemy) = self.graph.script_mut::<Enemy>(*node) {
                let body = &mut enemy.state.body;
                body.make_way(self.obstacles, *enemy.body_radius);
                let nearest = Prey::nearest(prey.iter().copied(), body.position);

                let is_seen = |prey: &Prey| enemy.sees(prey.position, self.obstacles);
                if enemy.state.is_asleep && prey.iter().any(is_seen) {
                    enemy.wake();
                }
                if let Some(Prey { seat, position, .. }) = nearest {
                    let routes = &mut self.routes[seat.index()];
                    enemy.chase(position, &self.state.wave, effects, self.obstacles, routes);
                }
                spacings.push(enemy.spacing());
                if !enemy.attacks.is_empty() {
                    attackers.push(*node);
                }
            }
        }

        // A dashing player passes through the crowd.
        let players = self.fighters.iter_mut().map(|fighter| &mut fighter.player);
        let solid = players.filter(|player| !player.is_dashing());
        let mut places: Vec<_> = solid.map(|it| &mut it.state.body.position).collect();
        separate(&mut spacings, &mut places);

        for Fighter { player, .. } in self.fighters.iter_mut() {
            player.state.body.avoid(self.obstacles, *player.body_radius);
        }

        let mut settled = spacings.iter();
        for node in &self.state.enemies {
            if let Some(enemy) = self.graph.script_mut::<Enemy>(*node)
                && let Some(spacing) = settled.next()
            {
                enemy.settle(spacing, self.obstacles);
            }
        }
        attackers
    }

    /// What the level's actions have done to the enemy on this node.
    #[inline]
    fn effects_on(&self, node: Handle<Node>) -> Modifiers {
        if self.is_any_enemy_affected
            && let Some(enemy) = self.graph.script::<Enemy>(node)
        {
            return Logic::modifiers(self.graph, enemy.who());
        }
        Modifiers::NONE
    }

    /// Announces each player's bite, and tries it on the switches and crates that triggers wait to have hit.
    fn bite_targets(&mut self) {
        for Fighter { seat, player } in self.fighters.iter().filter(|it| it.player.is_biting) {
            let seat = *seat;
            let biter = &player.state.body;
            for (target, shape) in Logic::of(self.graph).into_iter().flat_map(Logic::targets) {
                if let Some(at) = player.bite.lands_on(biter, &shape, self.obstacles) {
                    let event = Event::TargetBitten { seat, target, at };
                    self.state.events.push(event);
                }
            }
            self.state.events.push(Event::Snapped { seat });
        }
    }

    fn exchange_bites(&mut self) {
        let stance_of = |fighter: &Fighter| Stance {
            body: fighter.player.state.body,
            effects: Logic::modifiers(self.graph, fighter.seat.who()),
        };
        let stances: Vec<_> = self.fighters.iter().map(stance_of).collect();

        let mut enemies = std::mem::take(&mut self.state.enemies);
        enemies.retain(|&node| self.exchange_bites_with(node, &stances));
        self.state.enemies = enemies;
    }

    /// The enemy on this node bites the nearest player, and any player may bite it. Says whether it lives.
    fn exchange_bites_with(&mut self, node: Handle<Node>, stances: &[Stance]) -> bool {
        let effects = self.effects_on(node);
        let Some(enemy) = self.graph.script_mut::<Enemy>(node) else {
            return false;
        };
        let at = enemy.state.body.position;
        let is_in_sight = |stance: &Stance| !self.obstacles.blocks(stance.body.position, at, 0.0);
        let distance = |stance: &Stance| (stance.body.position - at).norm_squared();

        let players = self.fighters.iter_mut().zip(stances);
        let nearest = players.min_by(|one, other| distance(one.1).total_cmp(&distance(other.1)));
        let wave = self.state.wave;
        if !effects.is_stunned
            && !enemy.state.is_asleep
            && let Some((Fighter { seat, player }, stance)) = nearest
            && let Some(snap) = enemy.attack(stance.body.position, is_in_sight(stance), &wave)
        {
            self.state.events.push(Event::EnemySnapped { enemy: node });
            let damage = multiplied(enemy.damage(&wave), effects.damage);
            let push = enemy.push(stance.body.position);
            let is_caught = snap == Snap::Caught && !stance.effects.is_shielded;
            if is_caught && player.take_bite(damage, push) {
                self.state.record_hurt(*seat, node, damage);
            }
        }

        let mut last_biter = None;
        for (Fighter { seat, player }, stance) in self.fighters.iter().zip(stances) {
            let bite = &player.bite;
            let is_caught = player.is_biting
                && bite.catches(&stance.body, at, *enemy.body_radius)
                && is_in_sight(stance);
            if !is_caught {
                continue;
            }
            let mut damage = 0;
            if !effects.is_shielded {
                damage = multiplied(*bite.damage, stance.effects.damage);
                enemy.take_bite(bite, damage, &stance.body);
            }
            self.state.events.push(Event::Bitten {
                seat: *seat,
                enemy: node,
                at: enemy.state.body.position,
                damage,
            });
            last_biter = Some(seat.who());
            if enemy.state.hp == 0 {
                break;
            }
        }
        enemy.confine(self.obstacles);

        let is_alive = enemy.state.hp > 0;
        if !is_alive {
            self.reward_kill(node, last_biter);
        }
        is_alive
    }

    /// Scores and announces an enemy's death, which may leave a cheese.
    fn reward_kill(&mut self, node: Handle<Node>, by: Option<Who>) {
        let Some(enemy) = self.graph.script::<Enemy>(node) else {
            return;
        };
        let at = enemy.state.body.position;
        let points = multiplied(self.kill_score, *enemy.times.score);
        let tally = &mut self.state.tally;
        tally.score = tally.score.saturating_add(points.into());
        self.state.events.push(Event::Killed {
            enemy: node,
            at,
            by,
        });
        self.maybe_drop_cheese(at);
    }

    fn eat_servings(&mut self) {
        let state = &mut *self.state;
        state.servings.retain(|serving| {
            if serving.is_on
                && let Some(cheese) = self.graph.script::<Cheese>(serving.node)
                && let Some(seat) = cheese.feed(serving.position, self.fighters, self.obstacles)
            {
                let amount = *cheese.heal;
                state.events.push(Event::Healed { seat, amount });
                return false;
            }
            true
        });
    }

    fn maybe_drop_cheese(&mut self, position: Vec2) {
        let state = &mut *self.state;
        let is_lucky = state.random.chance(self.cheese_chance);
        let has_room = state.tally.cheeses.len() < state.cheese_pool.len();
        if is_lucky && has_room {
            let id = state.tally.next_id();
            state.tally.cheeses.push(Dropped { id, position });
        }
    }

    fn eat_cheese(&mut self) {
        let state = &mut *self.state;
        if state.tally.cheeses.is_empty() {
            return;
        }
        // The instances are all alike, so the first one's script speaks for every cheese.
        let first = state.cheese_pool.first().copied().unwrap_or_default();
        let Some(cheese) = self.graph.script::<Cheese>(first) else {
            return;
        };
        state.tally.cheeses.retain(|dropped| {
            let eater = cheese.feed(dropped.position, self.fighters, self.obstacles);
            if let Some(seat) = eater {
                let amount = *cheese.heal;
                state.events.push(Event::Healed { seat, amount });
            }
            eater.is_none()
        });
    }
}
