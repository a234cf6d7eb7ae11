//! What a level's actions do to the rats.

use arcade::rules::{logic::Who, *};

use super::{Fight, player_of};
use crate::rat_rumble::rules::{Event, enemy::Enemy};

impl Fight<'_> {
    /// It lands even in the moment of safety after a bite, so that a bite's own actions can hurt.
    pub fn hurt(&mut self, who: Who, hp: u32, source: Handle<Node>) {
        if let Some(seat) = Seat::of(who)
            && let Some(player) = player_of(self.fighters, seat)
            && player.lose_hp(hp)
        {
            self.state.record_hurt(seat, source, hp);
        }
        let Some((node, enemy)) = self.enemy(who) else {
            return;
        };
        enemy.lose_hp(hp);
        let at = enemy.state.body.position;
        let is_dead = enemy.state.hp == 0;
        self.state.events.push(Event::Harmed {
            enemy: node,
            at,
            damage: hp,
        });
        if is_dead {
            self.state.enemies.retain(|other| *other != node);
            self.reward_kill(node, None);
        }
    }

    pub fn heal(&mut self, who: Who, hp: u32) {
        // A player who stands in a healing zone with all their HP is told nothing.
        if let Some(seat) = Seat::of(who)
            && let Some(player) = player_of(self.fighters, seat)
            && (1..*player.max_hp).contains(&player.state.hp)
        {
            player.heal(hp);
            self.state.events.push(Event::Healed { seat, amount: hp });
        }
        if let Some((_, enemy)) = self.enemy(who) {
            enemy.state.hp = enemy.state.hp.saturating_add(hp).min(enemy.state.max_hp);
        }
    }

    pub fn push(&mut self, who: Who, by: Vec2) {
        let obstacles = self.obstacles;
        self.relocate(who, |position, radius| {
            let from = obstacles.freed(position, radius);
            let to = obstacles.edge.nearest_within(from + by, radius);
            obstacles.slide(from, to, radius)
        });
    }

    pub fn teleport(&mut self, who: Who, to: Vec2) {
        let obstacles = self.obstacles;
        self.relocate(who, |_, radius| obstacles.free_place(to, radius));
    }

    /// Puts a rat at the place that follows from its position and its radius.
    fn relocate(&mut self, who: Who, place_for: impl Fn(Vec2, f32) -> Vec2) {
        if let Some(seat) = Seat::of(who)
            && let Some(player) = player_of(self.fighters, seat)
        {
            let body = &mut player.state.body;
            body.jump_to(place_for(body.position, *player.body_radius));
        }
        if let Some((_, enemy)) = self.enemy(who) {
            let body = &mut enemy.state.body;
            body.jump_to(place_for(body.position, *enemy.body_radius));
        }
    }

    /// The living enemy that this is, with its node.
    fn enemy(&mut self, who: Who) -> Option<(Handle<Node>, &mut Enemy)> {
        let is_meant = |node: &Handle<Node>| {
            let enemy = self.graph.script::<Enemy>(*node);
            enemy.is_some_and(|enemy| enemy.who() == who)
        };
        let node = self.state.enemies.iter().copied().find(is_meant)?;
        Some((node, self.graph.script_mut(node)?))
    }
}
