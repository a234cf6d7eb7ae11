//! Looks after players who fight together: they join and leave, fall, are revived, and are kept in one party.
//!
//! Leaving and joining heals nobody. A rat that leaves puts its HP on the bench, and the next to join
//! takes that up. With nothing on the bench, a newcomer has the HP of its weakest friend. One who is
//! only away has no need of the bench, since their own rat waits for them.
//!
//! If the last rat standing is away, a fallen friend *stands in*: it is up, with as much HP, until that one is back.

use arcade::rules::*;

use super::Referee;
use crate::rat_rumble::rules::{
    Event,
    body::Body,
    obstacles::Routes,
    player::{Player, PlayerState, change_player, player_in, players, standing},
};

/// A rat that is put beside another stands this far from it, in units.
const ELBOW_ROOM: f32 = 1.4;
/// The party is looked over for stragglers this often, in ticks.
const ROLL_CALL: u32 = 30;
/// A rat is a straggler once it is this far beyond the leash, in units.
const LEASH_SLACK: f32 = 2.0;

/// Coming and going.
impl Referee<'_> {
    /// Stands the first player at the start and the others beside it, each with full HP.
    pub(super) fn line_up_team(&mut self) {
        self.state.bench.clear();
        self.forget_stand_in();
        self.state.parted_for = 0;
        let seats = Seats::of(self.graph);
        for seat in seats.taken().iter().chain(seats.away().iter()) {
            let mut place = self.layout.start;
            if seat != seats.first() {
                place = self.beside(place, seat);
            }
            change_player(self.graph, seat, |player| {
                player.start_round(place, Vec2::y());
                let body = &mut player.state.body;
                body.make_way(self.obstacles, *player.body_radius);
            });
        }
    }

    pub(super) fn join_team(&mut self, seat: Seat) {
        let friends = standing(self.graph).filter(|(other, _)| *other != seat);
        let weakest = friends.min_by_key(|(_, friend)| friend.state.hp);
        let weakest = weakest.map(|(_, friend)| friend.state);
        let meeting_point = weakest.map_or(self.layout.start, |friend| friend.body.position);

        let body = Body::new(self.beside(meeting_point, seat), Vec2::y());

        let seats = Seats::of(self.graph);
        if seats.away().has(seat) {
            let safe_ticks = seats.safe_ticks(seat, *self.together.safe_seconds);
            change_player(self.graph, seat, |it| it.come_back(body, safe_ticks));
            if player_in(self.graph, seat).is_some_and(|player| !player.state.is_down) {
                self.lay_down_stand_in();
            }
            return;
        }

        let mut state = PlayerState {
            body,
            ..PlayerState::default()
        };
        if let Some(hp) = self.state.bench.pop() {
            state.hp = hp;
        } else if let Some(friend) = weakest {
            state.hp = friend.hp;
            state.safe_for = ticks(*self.together.safe_seconds);
        }
        state.is_down = state.hp == 0;
        change_player(self.graph, seat, |player| player.state = state);
    }

    pub(super) fn leave_team(&mut self, seat: Seat) {
        let Some(hp) = player_in(self.graph, seat).map(|player| player.state.hp) else {
            return;
        };
        if !Seats::of(self.graph).are_held() {
            let bench = &mut self.state.bench;
            bench.push(hp);
            bench.sort_unstable_by(|one, other| other.cmp(one));
            return;
        }

        if self.state.stand_in == Some(seat) {
            self.lay_down_stand_in();
        }
        let is_everyone_down = standing(self.graph).next().is_none();
        if hp > 0 && is_everyone_down && self.state.phase.is_in_play() {
            self.raise_stand_in(seat, hp);
        }
    }

    fn raise_stand_in(&mut self, leaver: Seat, leavers_hp: u32) {
        let seats = Seats::of(self.graph);
        let friend = seats.first();
        let hp = leavers_hp.min(self.state.stand_ins_hp.unwrap_or(u32::MAX));
        self.revive(friend);
        change_player(self.graph, friend, |player| {
            player.state.hp = hp;
            player.state.safe_for = seats.stand_in_safe_ticks(leaver, *self.together.safe_seconds);
        });
        self.state.stand_in = Some(friend);
    }

    fn lay_down_stand_in(&mut self) {
        if let Some(seat) = self.state.stand_in.take() {
            change_player(self.graph, seat, |player| {
                self.state.stand_ins_hp = Some(player.state.hp);
                player.fall();
            });
        }
    }

    fn forget_stand_in(&mut self) {
        self.state.stand_in = None;
        self.state.stand_ins_hp = None;
    }

    /// A seat's own spot next to a point, on the same side of every wall.
    fn beside(&self, point: Vec2, seat: Seat) -> Vec2 {
        self.walked_to(point, geometry::spread_heading(seat.index()), ELBOW_ROOM)
    }

    /// Where a player gets to that runs straight on from a point, for this distance or until it is stopped.
    pub(super) fn walked_to(&self, from: Vec2, direction: Vec2, distance: f32) -> Vec2 {
        let radius = self.player_radius();
        let run = self.obstacles.free_run(from, direction, distance, radius);
        self.obstacles.free_place(from + direction * run, radius)
    }

    fn player_radius(&self) -> f32 {
        let first = players(self.graph).next();
        first.map_or(0.0, |(_, player)| *player.body_radius)
    }
}

/// Falling, and getting up.
impl Referee<'_> {
    /// Lays down each rat that has lost its last HP in this tick.
    pub(super) fn count_the_fallen(&mut self) {
        for seat in Seats::of(self.graph).taken().iter() {
            change_player(self.graph, seat, |player| {
                if player.state.hp == 0 && !player.state.is_down {
                    player.fall();
                    self.state.stand_in.take_if(|stand_in| *stand_in == seat);
                    self.state.events.push(Event::Fell { seat });
                }
            });
        }
    }

    /// Moves each revive on while a friend stands by, and back while none does.
    pub(super) fn tend_the_fallen(&mut self) {
        for seat in Seats::of(self.graph).taken().iter() {
            let Some(fallen) = player_in(self.graph, seat).filter(|it| it.state.is_down) else {
                continue;
            };
            let progress = fallen.state.tended_for;
            if !self.has_friend_near(fallen.state.body.position) {
                let lose_ground =
                    |it: &mut Player| it.state.tended_for = progress.saturating_sub(1);
                change_player(self.graph, seat, lose_ground);
            } else if progress + 1 < ticks(*self.together.revive_seconds) {
                change_player(self.graph, seat, |it| it.state.tended_for += 1);
            } else {
                self.revive(seat);
            }
        }
    }

    fn has_friend_near(&self, place: Vec2) -> bool {
        standing(self.graph).any(|(_, friend)| {
            let at = friend.state.body.position;
            let is_near = (at - place).norm() <= *self.together.revive_distance;
            is_near && !self.obstacles.blocks(at, place, 0.0)
        })
    }

    /// Brings back all who are down, those who are away or on the bench too, for a new wave. A stand-in stays up.
    pub(super) fn revive_all(&mut self) {
        self.forget_stand_in();
        let seats = Seats::of(self.graph);
        for seat in seats.taken().iter().chain(seats.away().iter()) {
            if player_in(self.graph, seat).is_some_and(|player| player.state.is_down) {
                self.revive(seat);
            }
        }
        let first = players(self.graph).next();
        let max_hp = first.map_or(0, |(_, player)| *player.max_hp);
        for hp in self.state.bench.iter_mut().filter(|hp| **hp == 0) {
            *hp = share_of_hp(max_hp, *self.together.revive_health);
        }
    }

    fn revive(&mut self, seat: Seat) {
        self.state.stand_ins_hp = None;
        let together = self.together;
        change_player(self.graph, seat, |player| {
            let body = player.state.body;
            player.start_round(body.position, body.facing);
            player.state.hp = share_of_hp(*player.max_hp, *together.revive_health);
            player.state.safe_for = ticks(*together.safe_seconds);
        });
        if Seats::of(self.graph).taken().has(seat) {
            self.state.events.push(Event::Revived { seat });
        }
    }
}

/// Keeping the party together. A level that was made for one rat may shut a door between several.
impl Referee<'_> {
    /// Brings each rat that has been parted from the leader for a while to the leader's side.
    pub(super) fn regroup(&mut self) {
        let patience = ticks(*self.together.regroup_seconds);
        let is_due = patience > 0 && self.state.wave_ticks.is_multiple_of(ROLL_CALL);
        if !is_due || Seats::of(self.graph).is_alone() {
            return;
        }

        let party: Vec<_> = players(self.graph)
            .map(|(seat, player)| (seat, player.state))
            .collect();
        let leader = self.leaders_place(&party);
        let mut stragglers = SeatSet::default();
        for (seat, state) in party {
            let at = state.body.position;
            let is_far = (at - leader).norm() > *self.together.leash + LEASH_SLACK;
            if is_far || !self.has_way(at, leader) {
                stragglers.insert(seat);
            }
        }

        self.state.parted_for = self.state.parted_for.saturating_add(ROLL_CALL);
        if !stragglers.is_empty() && self.state.parted_for < patience {
            return;
        }
        self.state.parted_for = 0;
        for seat in stragglers.iter() {
            let place = self.beside(leader, seat);
            change_player(self.graph, seat, |it| it.state.body.jump_to(place));
            self.state.events.push(Event::Appeared { seat });
        }
    }

    /// The leader is the rat that has got furthest into the level. One that a door has shut behind comes
    /// first, then one that is on its feet, and then the one that is furthest from the start.
    fn leaders_place(&mut self, party: &[(Seat, PlayerState)]) -> Vec2 {
        let start = self.layout.start;
        let leader = party.iter().max_by_key(|(_, state)| {
            let at = state.body.position;
            let is_shut_in = !self.has_way(at, start);
            (is_shut_in, !state.is_down, (at - start).norm().to_bits())
        });
        leader.map_or(start, |(_, state)| state.body.position)
    }

    fn has_way(&mut self, from: Vec2, to: Vec2) -> bool {
        let radius = self.player_radius();
        if from == to || !self.obstacles.blocks(from, to, radius) {
            return true;
        }
        Routes::for_radius(self.routes, self.obstacles, radius).reaches(self.obstacles, from, to)
    }
}
