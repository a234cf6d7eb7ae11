//! One tick of the fight, in its fixed order.

use super::{
    Event,
    body::separate,
    cheese::{Cheese, Dropped},
    enemy::EnemyRat,
    player::PlayerRat,
    rounds::Match,
};
use crate::sim::prelude::*;

pub struct Fight<'a> {
    pub state: &'a mut Match,
    pub graph: &'a mut Graph,
    pub player: &'a mut PlayerRat,
    pub arena_radius: f32,
    pub kill_score: u32,
    pub cheese_chance: f32,
}

impl Fight<'_> {
    /// Both sides' bites land in the same tick, so the player and the last enemy can die together.
    pub fn tick(&mut self, command: Command) {
        let is_biting = self.player.step(command);
        self.player.confine(self.arena_radius);
        self.move_enemies();
        self.exchange_bites(is_biting);
        self.player.confine(self.arena_radius);
        self.eat_cheese();
    }

    fn move_enemies(&mut self) {
        let Self { state, graph, player, .. } = self;
        let mut positions = Vec::with_capacity(state.enemies.len());
        let (mut gap, mut player_gap) = (0.0, 0.0);
        state.each_enemy(graph, |enemy| {
            enemy.steer(player.state.body.position, &state.wave);
            positions.push(enemy.state.body.position);
            (gap, player_gap) = (*enemy.gap, *enemy.player_gap);
        });
        let solid_player =
            (player.state.dashing_for == 0).then_some((&mut player.state.body.position, player_gap));
        separate(&mut positions, gap, solid_player);
        let mut positions = positions.into_iter();
        state.each_enemy(graph, |enemy| enemy.state.body.position = positions.next().unwrap_or_default());
    }

    fn exchange_bites(&mut self, is_biting: bool) {
        let (state, player) = (&mut *self.state, &mut *self.player);
        let biter = player.state.body;
        state.events.extend(is_biting.then_some(Event::Snapped));
        state.enemies.retain(|&node| {
            let Some(enemy) = self.graph.script_mut::<EnemyRat>(node) else { return false };
            if let Some(is_in_range) = enemy.attack(biter.position, &state.wave) {
                state.events.push(Event::EnemySnapped { enemy: node });
                let away = geometry::unit(biter.position - enemy.state.body.position)
                    .unwrap_or(enemy.state.body.facing);
                let damage = state.wave.damage;
                if is_in_range && player.take_bite(damage, away * *enemy.bite.push) {
                    state.tally.damage_taken = state.tally.damage_taken.saturating_add(damage.into());
                    state.events.push(Event::Hurt { damage });
                }
            }
            if is_biting && player.bite.catches(&biter, enemy.state.body.position, *enemy.body_radius) {
                enemy.take_bite(&player.bite, &biter);
                let (at, damage) = (enemy.state.body.position, *player.bite.damage);
                state.events.push(Event::Bitten { enemy: node, at, damage });
            }
            enemy.state.body.confine(self.arena_radius - *enemy.body_radius);
            if enemy.state.hp == 0 {
                let position = enemy.state.body.position;
                state.tally.score = state.tally.score.saturating_add(self.kill_score.into());
                state.events.push(Event::Killed { enemy: node, at: position });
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
        let Match { cheese_pool, tally, events, .. } = self.state;
        let Some(cheese) = cheese_pool.first().and_then(|node| self.graph.script::<Cheese>(*node)) else {
            return;
        };
        let eaten = tally.cheeses.extract_if(.., |dropped| cheese.feed(dropped.position, self.player));
        events.extend(eaten.map(|_| Event::Healed { amount: *cheese.heal }));
    }
}
