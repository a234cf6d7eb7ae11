//! What the enemies' listed attacks come to in one tick of the fight.

use arcade::rules::{logic::Logic, *};

use super::{Fight, player_of};
use crate::rat_rumble::rules::{
    Event,
    attacks::{AttackKind, Blow, Flight, MOST_SHOTS, Shot},
    enemy::{Enemy, Strike, multiplied},
};

impl Fight<'_> {
    /// Moves the attacks of the enemy on this node on by a tick.
    pub(super) fn use_attacks(&mut self, node: Handle<Node>) {
        let effects = self.effects_on(node);
        let prey = self.prey();
        let Some(enemy) = self.graph.script_mut::<Enemy>(node) else {
            return;
        };
        if effects.is_stunned {
            return enemy.state.attack.break_off();
        }
        if enemy.state.is_asleep || enemy.state.stunned_for > 0 {
            return;
        }
        if let Some(strike) = enemy.make_attack(&prey, effects.speed, self.obstacles) {
            self.land(node, strike, effects.damage);
        }
    }

    /// `strength` multiplies the damage.
    fn land(&mut self, node: Handle<Node>, strike: Strike, strength: f32) {
        let Some(enemy) = self.graph.script::<Enemy>(node) else {
            return;
        };
        let attack = &enemy.attacks[strike.row];
        let body = enemy.state.body;
        let mut damage = attack.damage;
        if attack.adds_wave_damage {
            damage = damage.saturating_add(self.state.wave.damage);
        }
        let blow = Blow {
            enemy: node,
            row: strike.row,
            damage: multiplied(damage, *enemy.times.damage * strength),
            push: attack.push,
        };

        if strike.has_begun {
            self.state.events.push(Event::Attacked {
                enemy: node,
                row: strike.row,
                who: enemy.who(),
                at: body.position,
            });
        }
        if strike.has_crashed {
            let at = body.position + body.facing * *enemy.body_radius;
            self.state.events.push(Event::Crashed { at });
        }
        if let Some(aim) = strike.volley
            && let AttackKind::Shot {
                range,
                speed,
                radius,
                ..
            } = attack.kind
        {
            let room = MOST_SHOTS.saturating_sub(self.state.shots.len());
            for heading in attack.kind.headings(aim).into_iter().take(room) {
                self.state.shots.push(Shot {
                    id: self.state.tally.next_id(),
                    position: body.position,
                    velocity: heading * speed,
                    radius,
                    ticks_left: ticks(range / speed),
                    blow,
                });
            }
        }
        for seat in strike.hit.iter() {
            let away = |at: Vec2| geometry::unit(at - body.position).unwrap_or(body.facing);
            self.hit_player(seat, blow, away);
        }
    }

    pub(super) fn fly_shots(&mut self) {
        if self.state.shots.is_empty() {
            return;
        }
        let prey = self.prey();
        let mut shots = std::mem::take(&mut self.state.shots);
        shots.retain_mut(|shot| {
            let flight = shot.fly(&prey, self.obstacles);
            if let Flight::Hit(seat) = flight {
                self.hit_player(seat, shot.blow, |_| shot.velocity.normalize());
            }
            if flight != Flight::FliesOn {
                self.state.events.push(Event::ShotEnded {
                    enemy: shot.blow.enemy,
                    row: shot.blow.row,
                    at: shot.position,
                });
            }
            flight == Flight::FliesOn
        });
        self.state.shots = shots;
    }

    /// A shield, or the moment of safety after a hit, spares the player its On Hit too. `away` gives the
    /// way that the blow pushes a player who stands at a place.
    fn hit_player(&mut self, seat: Seat, blow: Blow, away: impl Fn(Vec2) -> Vec2) {
        let is_shielded = Logic::modifiers(self.graph, seat.who()).is_shielded;
        let Some(player) = player_of(self.fighters, seat) else {
            return;
        };
        let at = player.state.body.position;
        if is_shielded || !player.take_bite(blow.damage, away(at) * blow.push) {
            return;
        }
        if blow.damage > 0 {
            self.state.record_hurt(seat, blow.enemy, blow.damage);
        }
        self.state.events.push(Event::AttackHit {
            seat,
            enemy: blow.enemy,
            row: blow.row,
            at,
        });
    }
}
