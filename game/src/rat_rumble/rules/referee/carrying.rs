//! Has a match go on from what has been carried over a designer's save.
//!
//! The wave is queued anew from the new data. Each enemy that was alive then takes the place of one in
//! the queue, with the same share of its HP, and as many as had been killed are struck off. So a change
//! to the wave or to an enemy shows at once.

use arcade::rules::*;

use super::Referee;
use crate::rat_rumble::rules::{
    body::Body,
    enemy::Enemy,
    player::{Player, change_player},
    rounds::{RoundPhase, Tally},
    versus::Contest,
};

/// Replays store the fields of these structs under their names.
#[derive(Serialize, Deserialize)]
pub struct Carried {
    pub wave: u32,
    pub wave_ticks: u32,
    pub phase: RoundPhase,
    pub tally: Tally,
    /// The player in the first seat that is taken, and then those in the others.
    pub player: Rat,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub partners: Vec<Rat>,
    /// A match of versus keeps only its rounds, and plays the one in hand again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<Contest>,
    /// The living enemies of the wave, each with its place among the pools if its kind is still there.
    pub of_wave: Vec<(Option<usize>, Rat)>,
    /// How many of the wave have been killed.
    pub killed: usize,
    /// The living enemies that actions have spawned, each with its place among the pools.
    pub spawned: Vec<(usize, Rat)>,
    /// The placed enemies that have woken, each with its place in the layout. The dead are among them.
    pub woken: Vec<(usize, Rat)>,
    /// The places in the layout of the cheeses that have been eaten.
    pub eaten: Vec<usize>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Rat {
    pub at: Vec2,
    pub facing: Vec2,
    /// The share of its HP that it has left.
    pub health: f32,
}

impl Rat {
    pub fn of(enemy: &Enemy) -> Self {
        Self {
            at: enemy.state.body.position,
            facing: enemy.state.body.facing,
            health: enemy.health(),
        }
    }

    pub fn of_player(player: &Player) -> Self {
        Self {
            at: player.state.body.position,
            facing: player.state.body.facing,
            health: player.health(),
        }
    }

    fn body(self, at: Vec2) -> Body {
        Body::new(at, geometry::unit(self.facing).unwrap_or(Vec2::y()))
    }
}

impl Referee<'_> {
    pub fn take_up(&mut self, carried: Carried) {
        // The things that have been set out have their ids already.
        let last_id = self.state.tally.last_id.max(carried.tally.last_id);
        self.keep_tally(Tally {
            last_id,
            ..carried.tally.clone()
        });
        if let Some(contest) = &mut self.state.contest {
            *contest = carried.contest.unwrap_or_default();
            return self.start_versus_round();
        }

        self.take_up_players(&carried);
        self.take_up_placed(&carried);
        self.take_up_wave(&carried);
        for &(kind, rat) in &carried.spawned {
            self.bring_back(kind, rat);
        }
        if let RoundPhase::BetweenRounds { .. } = carried.phase {
            self.state.phase = carried.phase;
        }
        self.state.events.clear();
    }

    fn take_up_players(&mut self, carried: &Carried) {
        let rats = std::iter::once(&carried.player).chain(&carried.partners);
        for (seat, rat) in Seats::of(self.graph).taken().iter().zip(rats) {
            change_player(self.graph, seat, |player| {
                let at = self.obstacles.free_place(rat.at, *player.body_radius);
                player.state.body = rat.body(at);
                player.state.hp = share_of_hp(*player.max_hp, rat.health);
                player.state.is_down = player.state.hp == 0;
            });
        }
    }

    fn take_up_placed(&mut self, carried: &Carried) {
        let is_eaten = |place: usize| carried.eaten.contains(&place);
        self.state
            .servings
            .retain(|serving| !serving.placed.is_some_and(is_eaten));
        self.follow_switches();

        for &(place, rat) in &carried.woken {
            let Some(placed) = self.layout.enemies.get(place) else {
                continue;
            };
            let Some(enemy) = self.graph.script_mut::<Enemy>(placed.node) else {
                continue;
            };
            enemy.state.is_asleep = false;
            enemy.state.hp = share_of_hp(enemy.state.max_hp, rat.health);
            enemy.state.body = rat.body(self.obstacles.free_place(rat.at, *enemy.body_radius));
            if enemy.state.hp == 0 {
                self.state.enemies.retain(|node| *node != placed.node);
            }
        }
    }

    fn take_up_wave(&mut self, carried: &Carried) {
        let Some(waves) = self.waves.get(self.graph) else {
            return;
        };
        if carried.wave == 0 || waves.total() == 0 {
            return;
        }
        let number = if waves.has(carried.wave) {
            carried.wave
        } else {
            waves.total()
        };
        let next = number.saturating_add(1);
        let comes_next = waves.has(next) && !waves.waits(next);

        let is_placed = |node: &Handle<Node>| self.layout.enemies.iter().any(|it| it.node == *node);
        self.state.enemies.retain(is_placed);
        self.state.arrivals.clear();
        self.start_wave(number);
        self.state.wave_ticks = carried.wave_ticks;

        if carried.phase == RoundPhase::Fighting {
            return self.take_up_fight(carried);
        }
        // If what follows a cleared wave has changed, the referee finds it cleared again, and decides anew.
        self.state.arrivals.clear();
        if comes_next == matches!(carried.phase, RoundPhase::Resting { .. })
            && carried.phase.is_in_play()
        {
            self.state.phase = carried.phase;
        }
    }

    fn take_up_fight(&mut self, carried: &Carried) {
        let mut queue = std::mem::take(&mut self.state.arrivals);
        queue.sort_by_key(|arrival| arrival.ticks_left);

        let mut kept = Vec::new();
        let mut of_lost_kinds = Vec::new();
        for &(kind, rat) in &carried.of_wave {
            match queue.iter().position(|arrival| Some(arrival.kind) == kind) {
                Some(turn) => kept.push((queue.remove(turn), rat)),
                None => of_lost_kinds.push(rat),
            }
        }
        queue.drain(..carried.killed.min(queue.len()));
        let stand_ins = queue.drain(..of_lost_kinds.len().min(queue.len()));
        kept.extend(stand_ins.zip(of_lost_kinds));

        for (arrival, rat) in kept {
            if let Some(node) = self.bring_back(arrival.kind, rat) {
                self.graph.change(node, Enemy::join_wave);
            }
        }
        for arrival in &mut queue {
            arrival.ticks_left = arrival.ticks_left.saturating_sub(carried.wave_ticks);
        }
        self.state.arrivals = queue;
        self.admit_arrivals();
    }

    fn bring_back(&mut self, kind: usize, rat: Rat) -> Option<Handle<Node>> {
        let node = self.spawn_at(kind, rat.at)?;
        let enemy = self.graph.script_mut::<Enemy>(node)?;
        enemy.state.hp = share_of_hp(enemy.state.max_hp, rat.health).max(1);
        enemy.state.body = rat.body(enemy.state.body.position);
        Some(node)
    }
}
