//! One tick of the fight, in its fixed order.

use super::{
    Event,
    body::{Spacing, separate},
    cheese::{Cheese, Dropped},
    enemy::{EnemyRat, multiplied},
    obstacles::{Obstacles, Routes},
    player::PlayerRat,
    rounds::Match,
};
use crate::sim::prelude::*;

pub struct Fight<'a> {
    pub state: &'a mut Match,
    pub graph: &'a mut Graph,
    pub player: &'a mut PlayerRat,
    pub obstacles: &'a Obstacles,
    pub routes: &'a mut Vec<Routes>,
    pub kill_score: u32,
    pub cheese_chance: f32,
}

impl Fight<'_> {
    /// Both sides' bites land in the same tick, so the player and the last enemy can die together.
    pub fn tick(&mut self, command: Command) {
        let is_biting = self.player.step(command);
        self.player.confine(self.obstacles);
        self.move_enemies();
        self.exchange_bites(is_biting);
        self.player.confine(self.obstacles);
        self.eat_cheese();
    }

    fn move_enemies(&mut self) {
        let Self {
            state,
            graph,
            player,
            obstacles,
            routes,
            ..
        } = self;
        let (mut spacings, goal) = (
            Vec::with_capacity(state.enemies.len()),
            player.state.body.position,
        );
        state.each_enemy(graph, |enemy| {
            let (from, radius) = (enemy.state.body.position, *enemy.body_radius);
            // Once it is close enough to bite, it needs only a line of sight.
            let is_close = (goal - from).norm() <= *enemy.bite.range;
            let is_blocked = obstacles.blocks(from, goal, if is_close { 0.0 } else { radius });
            let round = || Routes::among(routes, obstacles, radius).waypoint(obstacles, from, goal);
            enemy.steer(goal, is_blocked.then(round).unwrap_or(goal), &state.wave);
            spacings.push(Spacing {
                position: enemy.state.body.position,
                gap: *enemy.gap,
                player_gap: *enemy.player_gap,
            });
        });
        separate(
            &mut spacings,
            (player.state.dashing_for == 0).then_some(&mut player.state.body.position),
        );
        player.state.body.avoid(obstacles, *player.body_radius);
        let mut positions = spacings.into_iter().map(|spacing| spacing.position);
        state.each_enemy(graph, |enemy| {
            enemy.state.body.position = positions.next().unwrap_or_default();
            enemy.state.body.avoid(obstacles, *enemy.body_radius);
        });
    }

    fn exchange_bites(&mut self, is_biting: bool) {
        let (state, player) = (&mut *self.state, &mut *self.player);
        let biter = player.state.body;
        state.events.extend(is_biting.then_some(Event::Snapped));
        state.enemies.retain(|&node| {
            let Some(enemy) = self.graph.script_mut::<EnemyRat>(node) else {
                return false;
            };
            let is_in_sight =
                !self
                    .obstacles
                    .blocks(biter.position, enemy.state.body.position, 0.0);
            if let Some(is_in_range) = enemy.attack(biter.position, is_in_sight, &state.wave) {
                state.events.push(Event::EnemySnapped { enemy: node });
                let away = geometry::unit(biter.position - enemy.state.body.position)
                    .unwrap_or(enemy.state.body.facing);
                let damage = multiplied(state.wave.damage, *enemy.times.damage);
                if is_in_range && player.take_bite(damage, away * *enemy.bite.push) {
                    state.tally.damage_taken =
                        state.tally.damage_taken.saturating_add(damage.into());
                    state.events.push(Event::Hurt { damage });
                    state.last_attacker = node;
                }
            }
            if is_biting
                && is_in_sight
                && player
                    .bite
                    .catches(&biter, enemy.state.body.position, *enemy.body_radius)
            {
                enemy.take_bite(&player.bite, &biter);
                let (at, damage) = (enemy.state.body.position, *player.bite.damage);
                state.events.push(Event::Bitten {
                    enemy: node,
                    at,
                    damage,
                });
            }
            enemy
                .state
                .body
                .confine(self.obstacles.arena_radius - *enemy.body_radius);
            enemy.state.body.avoid(self.obstacles, *enemy.body_radius);
            if enemy.state.hp == 0 {
                let position = enemy.state.body.position;
                state.tally.score = state
                    .tally
                    .score
                    .saturating_add(multiplied(self.kill_score, *enemy.times.score).into());
                state.events.push(Event::Killed {
                    enemy: node,
                    at: position,
                });
                if state.random.chance(self.cheese_chance)
                    && state.tally.cheeses.len() < state.cheese_pool.len()
                {
                    let id = state.tally.next_id();
                    state.tally.cheeses.push(Dropped { id, position });
                }
            }
            enemy.state.hp > 0
        });
    }

    fn eat_cheese(&mut self) {
        let Match {
            cheese_pool,
            tally,
            events,
            ..
        } = self.state;
        let Some(cheese) = cheese_pool
            .first()
            .and_then(|node| self.graph.script::<Cheese>(*node))
        else {
            return;
        };
        let eaten = tally.cheeses.extract_if(.., |dropped| {
            !self
                .obstacles
                .blocks(dropped.position, self.player.state.body.position, 0.0)
                && cheese.feed(dropped.position, self.player)
        });
        events.extend(eaten.map(|_| Event::Healed {
            amount: *cheese.heal,
        }));
    }
}
