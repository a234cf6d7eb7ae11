//! What the players' rats do to each other: they bump, they are leashed, and in versus they bite.
//!
//! Each of these is worked out for all before it is applied to any, so that no seat gains by its number.

use arcade::rules::{logic::Logic, *};

use super::{Fight, Fighter};
use crate::rat_rumble::rules::{Event, enemy::multiplied, versus::Versus};

/// One rat's bite that has caught another.
struct Catch {
    /// The bitten rat's place among the fighters.
    victim: usize,
    biter: Seat,
    damage: u32,
    away: Vec2,
}

impl Fight<'_> {
    /// Parts the rats that overlap, and holds back those that run to the end of the leash.
    pub(super) fn keep_company(&mut self) {
        let leash = self.leash;
        self.shift_each(|one, other| bump(one, other) + tug(one, other, leash));
    }

    /// Holds back the rats that enemies have shoved to the end of the leash.
    pub(super) fn hold_leash(&mut self) {
        let leash = self.leash;
        self.shift_each(|one, other| tug(one, other, leash));
    }

    /// Moves each rat by the sum of what `shift_by` gives for it and each other rat.
    fn shift_each(&mut self, shift_by: impl Fn(&Fighter, &Fighter) -> Vec2) {
        if self.fighters.len() < 2 {
            return;
        }
        let mut shifts = [Vec2::zeros(); Seat::COUNT];
        for (shift, one) in shifts.iter_mut().zip(&*self.fighters) {
            for other in self.fighters.iter().filter(|other| other.seat != one.seat) {
                *shift += shift_by(one, other);
            }
        }
        for (fighter, shift) in self.fighters.iter_mut().zip(shifts) {
            fighter.player.state.body.position += shift;
            fighter.player.confine(self.obstacles);
        }
    }

    /// Lands every bite of this tick, even that of a rat which another bite fells.
    pub(super) fn bite_rivals(&mut self, versus: &Versus) {
        let catches = self.catches();
        for catch in &catches {
            let victim = &mut self.fighters[catch.victim].player;
            victim.state.body.velocity = Vec2::zeros();
        }
        for catch in catches {
            let Fighter { seat, player } = &mut self.fighters[catch.victim];
            player.take_rivals_bite(catch.damage, catch.away, versus);

            let at = player.state.body.position;
            let biter = Seats::of(self.graph).node(catch.biter);
            self.state.record_hurt(*seat, biter, catch.damage);
            self.state.events.push(Event::RivalBitten { at });
        }
    }

    fn catches(&self) -> Vec<Catch> {
        let mut catches = Vec::new();
        for biter in self.fighters.iter().filter(|it| it.player.is_biting) {
            let body = &biter.player.state.body;
            let bite = &biter.player.bite;
            let strength = Logic::modifiers(self.graph, biter.seat.who()).damage;

            for (victim, Fighter { seat, player }) in self.fighters.iter().enumerate() {
                let at = player.state.body.position;
                let is_open = player.can_be_bitten()
                    && !player.is_dashing()
                    && !Logic::modifiers(self.graph, seat.who()).is_shielded;
                let is_reached = bite.catches(body, at, *player.body_radius)
                    && !self.obstacles.blocks(body.position, at, 0.0);
                if *seat != biter.seat && is_open && is_reached {
                    catches.push(Catch {
                        victim,
                        biter: biter.seat,
                        damage: multiplied(*bite.damage, strength),
                        away: geometry::unit(at - body.position).unwrap_or(body.facing),
                    });
                }
            }
        }
        catches
    }
}

/// How `one` gives way to `other`, which gives way as much. A dash passes through.
fn bump(one: &Fighter, other: &Fighter) -> Vec2 {
    let offset = one.position() - other.position();
    let overlap = *one.player.body_radius + *other.player.body_radius - offset.norm();
    if overlap <= 0.0 || one.player.is_dashing() || other.player.is_dashing() {
        return Vec2::zeros();
    }
    let own_way = || geometry::spread_heading(one.seat.index());
    geometry::unit(offset).unwrap_or_else(own_way) * overlap / 2.0
}

/// Takes back as much of the step of `one` as led beyond the leash. So nobody is ever dragged along.
fn tug(one: &Fighter, other: &Fighter, leash: f32) -> Vec2 {
    let anchor = other.player.state.body.last_position();
    let last_distance = (one.player.state.body.last_position() - anchor).norm();
    let offset = one.position() - anchor;
    offset.cap_magnitude(leash.max(last_distance)) - offset
}
