//! One tick of the fight, in its fixed order.

use super::{
    Event, body,
    cheese::{Cheese, Dropped},
    enemy::EnemyRat,
    player::PlayerRat,
    rules::RumbleRules,
};
use crate::{
    prelude::*,
    run::{Command, plane},
};

impl RumbleRules {
    /// Both sides' bites land in the same tick, so the player and the last enemy can die together.
    pub(super) fn fight(&mut self, graph: &mut Graph, command: Command) {
        let Some(mut player) = graph.script_mut::<PlayerRat>(*self.player).map(std::mem::take) else {
            return;
        };
        let is_biting = player.step(command);
        player.live.body.confine(*self.arena_radius - *player.body_radius);
        self.move_enemies(graph, &mut player);
        self.exchange_bites(graph, &mut player, is_biting);
        player.live.body.confine(*self.arena_radius - *player.body_radius);
        self.eat_cheese(graph, &mut player);
        if let Some(script) = graph.script_mut::<PlayerRat>(*self.player) {
            *script = player;
        }
    }

    fn move_enemies(&mut self, graph: &mut Graph, player: &mut PlayerRat) {
        let mut positions = Vec::with_capacity(self.live.enemies.len());
        let (mut gap, mut player_gap) = (0.0, 0.0);
        self.each_enemy(graph, |enemy| {
            enemy.steer(player.live.body.position, &self.live.wave);
            positions.push(enemy.live.body.position);
            (gap, player_gap) = (*enemy.gap, *enemy.player_gap);
        });
        let solid_player =
            (player.live.dashing_for == 0).then_some((&mut player.live.body.position, player_gap));
        body::separate(&mut positions, gap, solid_player);
        let mut positions = positions.into_iter();
        self.each_enemy(graph, |enemy| enemy.live.body.position = positions.next().unwrap_or_default());
    }

    fn exchange_bites(&mut self, graph: &mut Graph, player: &mut PlayerRat, is_biting: bool) {
        let (live, biter) = (&mut self.live, player.live.body);
        live.events.extend(is_biting.then_some(Event::Snapped));
        live.enemies.retain(|&node| {
            let Some(enemy) = graph.script_mut::<EnemyRat>(node) else { return false };
            if let Some(is_in_range) = enemy.attack(biter.position, &live.wave) {
                live.events.push(Event::EnemySnapped { enemy: node });
                let away =
                    plane::unit(biter.position - enemy.live.body.position).unwrap_or(enemy.live.body.facing);
                let damage = live.wave.damage;
                if is_in_range && player.take_bite(damage, away * *enemy.bite.push) {
                    live.tally.damage_taken = live.tally.damage_taken.saturating_add(damage.into());
                    live.events.push(Event::Hurt { damage });
                }
            }
            if is_biting && player.bite.catches(&biter, enemy.live.body.position, *enemy.body_radius) {
                enemy.take_bite(&player.bite, &biter);
                live.events.push(Event::Bitten {
                    enemy: node,
                    at: enemy.live.body.position,
                    damage: *player.bite.damage,
                });
            }
            enemy.live.body.confine(*self.arena_radius - *enemy.body_radius);
            if enemy.live.hp == 0 {
                let position = enemy.live.body.position;
                live.tally.score = live.tally.score.saturating_add((*self.kill_score).into());
                live.events.push(Event::Killed { at: position });
                if live.random.chance(*self.cheese.chance)
                    && live.tally.cheeses.len() < live.cheese_pool.len()
                {
                    let id = live.tally.next_id();
                    live.tally.cheeses.push(Dropped { id, position });
                }
            }
            enemy.live.hp > 0
        });
    }

    fn eat_cheese(&mut self, graph: &Graph, player: &mut PlayerRat) {
        let live = &mut self.live;
        let Some(cheese) = live.cheese_pool.first().and_then(|node| graph.script::<Cheese>(*node)) else {
            return;
        };
        live.tally.cheeses.retain(|dropped| {
            let is_eaten = player.live.hp > 0
                && (dropped.position - player.live.body.position).norm() <= *cheese.touch_distance;
            if is_eaten {
                player.heal(*cheese.heal);
                live.events.push(Event::Healed { amount: *cheese.heal });
            }
            !is_eaten
        });
    }

    pub(super) fn each_enemy(&self, graph: &mut Graph, mut visit: impl FnMut(&mut EnemyRat)) {
        for &node in &self.live.enemies {
            graph.script_mut(node).map(&mut visit);
        }
    }
}
