//! One tick of the fight, from the moment that the player has moved.
//!
//! The enemies move and make room for each other. Their attacks, their shots and both sides' bites then
//! land in the same tick, so the player and the last enemy can die together. Last, the player eats any
//! cheese that it touches.

mod landing;
mod orders;

use arcade::rules::{
    logic::{Logic, Modifiers, Who},
    *,
};

use super::{
    Event,
    body::separate,
    cheese::{Cheese, Dropped},
    enemy::{Enemy, Snap, multiplied},
    obstacles::{Obstacles, Routes},
    player::{Player, SEAT},
    rounds::Match,
};

/// All that a tick of the fight reads and changes, borrowed from the rules.
pub struct Fight<'a> {
    pub state: &'a mut Match,
    pub graph: &'a mut Graph,
    pub player: &'a mut Player,
    pub obstacles: &'a Obstacles,
    pub routes: &'a mut Vec<Routes>,
    pub kill_score: u32,
    pub cheese_chance: f32,
    /// Whether the level's actions have put an effect on any enemy.
    pub is_any_enemy_affected: bool,
}

impl Fight<'_> {
    pub fn tick(&mut self) {
        for node in self.move_enemies() {
            self.use_attacks(node);
        }
        self.fly_shots();
        self.bite_targets();
        self.exchange_bites();
        self.player.confine(self.obstacles);
        self.eat_cheese();
        self.eat_servings();
    }

    /// Gives the nodes of those that have listed attacks.
    fn move_enemies(&mut self) -> Vec<Handle<Node>> {
        let mut attackers = Vec::new();
        let goal = self.player.state.body.position;
        let mut spacings = Vec::with_capacity(self.state.enemies.len());
        for node in &self.state.enemies {
            let effects = self.effects_on(*node);
            if let Some(enemy) = self.graph.script_mut::<Enemy>(*node) {
                let body = &mut enemy.state.body;
                body.make_way(self.obstacles, *enemy.body_radius);
                if enemy.state.is_asleep && enemy.sees(goal, self.obstacles) {
                    enemy.wake();
                }
                enemy.chase(goal, &self.state.wave, effects, self.obstacles, self.routes);
                spacings.push(enemy.spacing());
                if !enemy.attacks.is_empty() {
                    attackers.push(*node);
                }
            }
        }

        // A dashing player passes through the crowd.
        if self.player.is_dashing() {
            separate(&mut spacings, None);
        } else {
            separate(&mut spacings, Some(&mut self.player.state.body.position));
        }

        let player_radius = *self.player.body_radius;
        self.player.state.body.avoid(self.obstacles, player_radius);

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

    /// Tries the player's bite on the switches and crates that triggers wait to have hit.
    fn bite_targets(&mut self) {
        let player = &*self.player;
        let Some(logic) = Logic::of(self.graph).filter(|_| player.is_biting) else {
            return;
        };
        let biter = &player.state.body;
        for (target, shape) in logic.targets() {
            if let Some(at) = player.bite.lands_on(biter, &shape, self.obstacles) {
                self.state.events.push(Event::TargetBitten { target, at });
            }
        }
    }

    fn exchange_bites(&mut self) {
        // Every bite of this tick goes by where the player stands now, however it is then pushed.
        let biter = self.player.state.body;
        if self.player.is_biting {
            self.state.events.push(Event::Snapped);
        }

        let on_player = Logic::modifiers(self.graph, SEAT);

        let mut enemies = std::mem::take(&mut self.state.enemies);
        enemies.retain(|&node| {
            let effects = self.effects_on(node);
            let Some(enemy) = self.graph.script_mut::<Enemy>(node) else {
                return false;
            };
            let at = enemy.state.body.position;
            let is_in_sight = !self.obstacles.blocks(biter.position, at, 0.0);

            if !effects.is_stunned
                && !enemy.state.is_asleep
                && let Some(snap) = enemy.attack(biter.position, is_in_sight, &self.state.wave)
            {
                self.state.events.push(Event::EnemySnapped { enemy: node });
                let damage = multiplied(enemy.damage(&self.state.wave), effects.damage);
                let push = enemy.push(biter.position);
                if snap == Snap::Caught
                    && !on_player.is_shielded
                    && self.player.take_bite(damage, push)
                {
                    self.state.record_hurt(node, damage);
                }
            }

            let bite = &self.player.bite;
            if self.player.is_biting && is_in_sight && bite.catches(&biter, at, *enemy.body_radius)
            {
                let mut damage = 0;
                if !effects.is_shielded {
                    damage = multiplied(*bite.damage, on_player.damage);
                    enemy.take_bite(bite, damage, &biter);
                }
                self.state.events.push(Event::Bitten {
                    enemy: node,
                    at: enemy.state.body.position,
                    damage,
                });
            }

            enemy.confine(self.obstacles);

            let is_alive = enemy.state.hp > 0;
            if !is_alive {
                self.reward_kill(node, Some(SEAT));
            }
            is_alive
        });
        self.state.enemies = enemies;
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
                && cheese.feed(serving.position, self.player, self.obstacles)
            {
                let amount = *cheese.heal;
                state.events.push(Event::Healed { amount });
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
            let is_eaten = cheese.feed(dropped.position, self.player, self.obstacles);
            if is_eaten {
                let amount = *cheese.heal;
                state.events.push(Event::Healed { amount });
            }
            !is_eaten
        });
    }
}
