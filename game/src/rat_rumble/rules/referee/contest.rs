//! Referees a versus match.
//!
//! 1. The rats line up on a circle. It is turned and dealt by chance, so no seat has the better place.
//! 2. They stand ready for a moment, or for as long as there is only one, with no rival expected back.
//! 3. They fight, while cheese appears and later the ring closes in.
//! 4. The last one standing takes the round.

use std::f32::consts::TAU;

use arcade::rules::{logic::Logic, *};

use super::Referee;
use crate::rat_rumble::rules::{
    Event,
    body::Body,
    cheese::Dropped,
    player::{Player, change_player, standing},
    rounds::RoundPhase,
    versus::Contest,
};

impl Referee<'_> {
    pub(super) fn start_versus_round(&mut self) {
        self.state.tally.cheeses.clear();
        Logic::restart(self.graph);
        self.obstacles.follow(self.graph);
        self.lay_out(0);
        self.change_contest(|contest| {
            contest.round_ticks = 0;
            contest.taker = None;
        });

        let ticks_left = ticks(*self.versus.ready_seconds);
        self.state.phase = RoundPhase::Ready { ticks_left };
        self.line_up_rivals();
    }

    fn line_up_rivals(&mut self) {
        self.note_absentees();
        self.state.start_stream();
        let mut seats: Vec<_> = self.rivals().iter().collect();
        let step = TAU / seats.len() as f32;
        let mut angle = self.state.random.between(0.0, TAU);
        while !seats.is_empty() {
            let seat = seats.remove(self.state.random.below(seats.len()));
            let outward = heading(angle);
            let place = self.walked_to(self.layout.start, outward, *self.versus.start_radius);
            change_player(self.graph, seat, |it| it.start_round(place, -outward));
            angle += step;
        }
    }

    /// Who is to fight the next round. Those who are away take part only if it would otherwise have a single rat.
    fn rivals(&self) -> SeatSet {
        let seats = Seats::of(self.graph);
        if seats.is_alone() {
            seats
                .taken()
                .iter()
                .chain(seats.expected().iter())
                .collect()
        } else {
            seats.taken()
        }
    }

    /// The others who are away as a round is lined up must wait for the next.
    fn note_absentees(&mut self) {
        let rivals = self.rivals();
        let away = Seats::of(self.graph).away();
        let absent = away.iter().filter(|seat| !rivals.has(*seat));
        self.change_contest(|contest| contest.waiting = absent.collect());
    }

    /// A rat that joins once the round has begun lies at the side until the next. One that has only been away
    /// from this round is back where it was.
    pub(super) fn join_contest(&mut self, seat: Seat) {
        if let RoundPhase::Ready { .. } = self.state.phase {
            return self.line_up_rivals();
        }
        let seats = Seats::of(self.graph);
        let is_waiting = self.state.contest.is_some_and(|it| it.waiting.has(seat));
        if seats.away().has(seat) && !is_waiting {
            let safe_ticks = seats.safe_ticks(seat, *self.together.safe_seconds);
            return change_player(self.graph, seat, |player| {
                let body = player.state.body;
                player.come_back(Body::new(body.position, body.facing), safe_ticks);
                // While nobody can bite it, it can bite nobody.
                player.state.bite.cooldown = player.state.bite.cooldown.max(safe_ticks);
            });
        }

        let outward = geometry::spread_heading(seat.index());
        let place = self.walked_to(self.layout.start, outward, *self.versus.start_radius);
        change_player(self.graph, seat, |player| {
            player.start_round(place, -outward);
            player.fall();
        });
        self.change_contest(|contest| contest.waiting.insert(seat));
    }

    /// Whoever takes the seat next starts with no rounds, unless it is held for its player.
    pub(super) fn leave_contest(&mut self, seat: Seat) {
        if !Seats::of(self.graph).are_held() {
            self.change_contest(|contest| contest.wins[seat.index()] = 0);
        }
        if let RoundPhase::Ready { .. } = self.state.phase {
            self.line_up_rivals();
        }
    }

    /// Counts down to the round, once there is somebody to fight.
    pub(super) fn get_ready(&mut self, ticks_left: u32) {
        if self.rivals().len() == 1 {
            let ticks_left = ticks(*self.versus.ready_seconds);
            self.state.phase = RoundPhase::Ready { ticks_left };
        } else if ticks_left > 1 {
            let ticks_left = ticks_left - 1;
            self.state.phase = RoundPhase::Ready { ticks_left };
        } else {
            self.state.phase = RoundPhase::Roaming;
            self.state.events.push(Event::RivalsLetLoose);
        }
    }

    /// Plays the referee's part of a tick of a round. While that is held open, its clock and its ring stop.
    pub(super) fn watch_rivals(&mut self, contest: Contest) {
        if !self.state.awaited_rivals(self.graph).is_empty() {
            return self.count_the_fallen();
        }

        let now = contest.round_ticks.saturating_add(1);
        self.change_contest(|contest| contest.round_ticks = now);
        match self.versus.ring_at(now) {
            Some(radius) => self.close_ring(radius, now),
            None => self.serve_cheese(now),
        }

        self.count_the_fallen();
        let left: SeatSet = standing(self.graph).map(|(seat, _)| seat).collect();
        if left.len() < 2 {
            self.end_versus_round(left.iter().next());
        }
    }

    fn serve_cheese(&mut self, now: u32) {
        let is_due = now.is_multiple_of(ticks(*self.versus.cheese_interval));
        if !is_due || self.state.tally.cheeses.len() >= self.state.cheese_pool.len() {
            return;
        }
        let direction = self.state.random.direction();
        let distance = *self.versus.start_radius * self.state.random.unit().sqrt();
        let position = self.walked_to(self.layout.start, direction, distance);
        let id = self.state.tally.next_id();
        self.state.tally.cheeses.push(Dropped { id, position });
    }

    fn close_ring(&mut self, radius: f32, now: u32) {
        if now == ticks(*self.versus.ring_delay) {
            self.state.events.push(Event::RingClosesIn);
        }
        let damage = self.versus.ring_damage_at(now);
        if damage == 0 {
            return;
        }
        let centre = self.layout.start;
        for seat in Seats::of(self.graph).taken().iter() {
            change_player(self.graph, seat, |player: &mut Player| {
                let is_outside = (player.state.body.position - centre).norm() >= radius;
                if is_outside && player.lose_hp(damage) {
                    self.state.record_hurt(seat, Handle::NONE, damage);
                }
            });
        }
    }

    fn end_versus_round(&mut self, taker: Option<Seat>) {
        let is_won = taker.is_some();
        self.score_round(is_won);
        let Some(contest) = &mut self.state.contest else {
            return;
        };
        contest.taker = taker;
        let (count, enough) = match taker {
            Some(seat) => (&mut contest.wins[seat.index()], *self.versus.rounds_to_win),
            None => (&mut contest.draws, *self.versus.most_draws),
        };
        *count = count.saturating_add(1);

        if u32::from(*count) >= enough {
            self.close_contest();
        } else {
            let ticks_left = ticks(*self.versus.round_gap);
            self.state.phase = RoundPhase::BetweenRounds { is_won, ticks_left };
        }
    }

    /// Gives the match to whoever has taken most rounds.
    pub(super) fn close_contest(&mut self) {
        if let Some(contest) = &mut self.state.contest {
            contest.taker = contest.leader();
            let is_won = contest.taker.is_some();
            self.state.phase = RoundPhase::Over { is_won };
        }
    }

    fn change_contest(&mut self, change: impl FnOnce(&mut Contest)) {
        if let Some(contest) = &mut self.state.contest {
            change(contest);
        }
    }
}
