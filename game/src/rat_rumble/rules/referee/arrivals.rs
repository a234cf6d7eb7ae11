//! Brings enemies and cheeses into play: those of a wave, those that a designer has placed, and those
//! that an action spawns.
//!
//! A wave queues its enemies as it starts. Each comes once its time is up and its kind has an instance
//! to spare. With several players a wave has more enemies, and the last of a large one come as the first die.

use arcade::rules::{logic::Logic, *};

use super::Referee;
use crate::rat_rumble::rules::{
    Event,
    body::Body,
    cheese::Serving,
    enemy::{Enemy, multiplied},
    layout::Placed,
    obstacles::Routes,
    player::standing,
    spawning::SpawnPoint,
    wave_list,
    waves::{MOST_ENEMIES, Waves},
};

/// An enemy of a wave that has yet to come.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Arrival {
    pub(super) ticks_left: u32,
    /// A place among the match's pools.
    pub(super) kind: usize,
    entrance: Entrance,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Entrance {
    /// A spawn point that no row links, or else this point of the band near the floor's edge. It is the
    /// wave's enemy number `turn`.
    Table { point: Vec2, turn: u32 },
    /// Wherever a row of a listed wave says. It is the row's enemy number `turn`.
    Row { wave: usize, row: usize, turn: u32 },
}

impl Arrival {
    /// Whether its place is one. That of a snapshot may be anything.
    pub fn is_sound(&self) -> bool {
        match self.entrance {
            Entrance::Table { point, .. } => soundness::vectors(&[point], soundness::FURTHEST),
            Entrance::Row { .. } => true,
        }
    }
}

/// The enemies of waves.
impl Referee<'_> {
    /// Queues the enemies of the wave that has just begun.
    pub(super) fn queue_wave(&mut self) {
        let Some(waves) = self.waves.get(self.graph) else {
            return;
        };
        let wave = self.state.wave;
        let crowd = self.together.crowd(self.graph);
        if !waves.list.is_empty() {
            let first_kind = self.spawning.prefabs().count();
            let arrivals = listed_arrivals(waves, wave.number, first_kind, crowd);
            self.state.wave.enemies = arrivals.len() as u32;
            self.state.arrivals.extend(arrivals);
            return;
        }

        let players = self.player_positions();
        self.state.wave.enemies = multiplied(wave.enemies, crowd).min(MOST_ENEMIES);
        for turn in 0..self.state.wave.enemies {
            let random = &mut self.state.random;
            let point = self.spawning.point(random, &players, self.obstacles.edge);
            let kind = random.kind(*self.spawning.weight, &self.spawning.kinds, wave.number);
            self.state.arrivals.push(Arrival {
                ticks_left: 0,
                kind,
                entrance: Entrance::Table { point, turn },
            });
        }
    }

    /// Moves the queue on by a tick.
    pub(super) fn admit_arrivals(&mut self) {
        if self.state.arrivals.is_empty() {
            return;
        }
        let mut room = self.room_for_arrivals();
        let mut full_kinds = Vec::new();
        let mut arrivals = std::mem::take(&mut self.state.arrivals);
        arrivals.retain_mut(|arrival| {
            if arrival.ticks_left > 0 {
                arrival.ticks_left -= 1;
                return true;
            }
            if room == 0 || full_kinds.contains(&arrival.kind) {
                return true;
            }
            if self.spare(arrival.kind).is_none() {
                full_kinds.push(arrival.kind);
                return true;
            }
            self.admit(*arrival);
            room -= 1;
            false
        });
        self.state.arrivals = arrivals;
    }

    /// How many more of the wave may come in now.
    fn room_for_arrivals(&self) -> usize {
        let Some(most) = self.state.pack_limit else {
            return usize::MAX;
        };
        let enemies = self.state.enemies.iter();
        let out = enemies.filter_map(|node| self.graph.script::<Enemy>(*node));
        (most as usize).saturating_sub(out.filter(|it| it.state.is_of_wave).count())
    }

    fn admit(&mut self, arrival: Arrival) {
        if let Some(node) = self.place_arrival(arrival)
            && let Entrance::Row { wave, row, .. } = arrival.entrance
            && self.is_one_of_a_kind(wave, row)
        {
            let crowd = self.together.crowd(self.graph);
            self.graph.change(node, |it: &mut Enemy| it.toughen(crowd));
        }
    }

    /// Whether a row of a listed wave has a single enemy, such as a boss.
    fn is_one_of_a_kind(&self, wave: usize, row: usize) -> bool {
        let waves = self.waves.get(self.graph);
        let row = waves.and_then(|waves| waves.list.get(wave)?.rows.get(row));
        row.is_some_and(|row| row.count == 1)
    }

    fn place_arrival(&mut self, arrival: Arrival) -> Option<Handle<Node>> {
        let (points, turn) = match arrival.entrance {
            Entrance::Table { turn, .. } => (self.layout.open_points(), turn),
            Entrance::Row { wave, row, turn } => (self.layout.points_of_row(wave, row), turn),
        };
        if let Some(point) = self.at_spawn_point(points, turn) {
            let node = self.spawn_at(arrival.kind, point)?;
            self.graph.change(node, Enemy::join_wave);
            return Some(node);
        }

        let point = match arrival.entrance {
            Entrance::Table { point, .. } if !self.has_been_reached(point) => point,
            Entrance::Table { .. } | Entrance::Row { .. } => {
                let edge = self.obstacles.edge;
                let players = self.player_positions();
                self.spawning.point(&mut self.state.random, &players, edge)
            }
        };
        self.spawn(arrival.kind, point, self.player_nearest_to(point))
    }

    /// Whether a player has come near a point while the pack limit kept its enemy waiting.
    fn has_been_reached(&self, point: Vec2) -> bool {
        let distance = (self.player_nearest_to(point) - point).norm();
        distance < *self.spawning.clearance && self.state.pack_limit.is_some()
    }

    /// A random place in the spawn point whose turn it is, unless none of them is switched on.
    fn at_spawn_point(&mut self, mut open: Vec<&Placed>, turn: u32) -> Option<Vec2> {
        open.retain(|point| point.is_on(self.graph));
        let point = open.get(turn as usize % open.len().max(1))?;
        let radius = *self.graph.script::<SpawnPoint>(point.node)?.radius;

        let random = &mut self.state.random;
        let offset = random.direction() * radius * random.unit().sqrt();
        Some(point.position(self.graph) + offset)
    }

    /// Adds an enemy to the wave, as near to `wanted` as it can be with a way to the player. Gives its
    /// node, or `None` if its kind has none to spare.
    pub fn spawn(&mut self, kind: usize, wanted: Vec2, player: Vec2) -> Option<Handle<Node>> {
        let obstacles = &*self.obstacles;
        let node = self.spare(kind)?;
        let radius = *self.graph.script::<Enemy>(node)?.body_radius;

        let mut position = wanted;
        if !obstacles.shapes.is_empty() {
            let routes = Routes::for_radius(self.routes, obstacles, radius);
            let mut places = routes.reaching(obstacles, player);
            if places.is_empty() {
                // The player is in a nook too narrow for this enemy, so it waits outside.
                places = routes.reaching(obstacles, self.layout.start);
            }
            if let Some(place) = self.spawning.nearest_of(places, wanted, player) {
                position = place;
            }
        }
        position = obstacles.edge.nearest_within(position, radius);
        if obstacles.can_change {
            position = obstacles.free_place(position, radius);
        }

        self.bring_in(node, position, player);
        self.graph.change(node, Enemy::join_wave);
        Some(node)
    }

    /// Brings in an enemy at the free place that is nearest to `wanted`, whether or not it has a way to
    /// the player.
    pub fn spawn_at(&mut self, kind: usize, wanted: Vec2) -> Option<Handle<Node>> {
        let node = self.spare(kind)?;
        let radius = *self.graph.script::<Enemy>(node)?.body_radius;
        let position = self.obstacles.free_place(wanted, radius);
        self.bring_in(node, position, self.player_nearest_to(position));
        Some(node)
    }

    /// An instance that is not in play. One that has died in this tick is left for the triggers to hear of.
    fn spare(&self, kind: usize) -> Option<Handle<Node>> {
        let state = &*self.state;
        if state.enemies.len() >= MOST_ENEMIES as usize {
            return None;
        }
        let mut pool = state.enemy_pools.get(kind)?.iter().copied();
        pool.find(|node| !state.enemies.contains(node) && !state.has_just_died(*node))
    }

    fn bring_in(&mut self, node: Handle<Node>, position: Vec2, player: Vec2) {
        let facing = geometry::unit(player - position).unwrap_or(Vec2::y());
        let id = self.state.tally.next_id();
        if let Some(enemy) = self.graph.script_mut::<Enemy>(node) {
            enemy.spawn(id, Body::new(position, facing), self.state.wave.hp);
            self.state.enemies.push(node);
            self.state.events.push(Event::Arrived { enemy: node });
        }
    }

    fn player_positions(&self) -> Vec<Vec2> {
        let players = standing(self.graph);
        players.map(|(_, it)| it.state.body.position).collect()
    }

    fn player_nearest_to(&self, point: Vec2) -> Vec2 {
        geometry::nearest(self.player_positions(), point).unwrap_or(self.layout.start)
    }
}

/// The enemies of a listed wave. The pools of the list's kinds begin at `first_kind`. `crowd` multiplies
/// each row that has several, which then come in the same time.
fn listed_arrivals(waves: &Waves, number: u32, first_kind: usize, crowd: f32) -> Vec<Arrival> {
    let kinds = wave_list::kinds(&waves.list);
    let wave = waves.place_of(number) as usize - 1;
    let mut arrivals = Vec::new();
    for (row, fields) in waves.list[wave].rows.iter().enumerate() {
        let kind = kinds.iter().position(|kind| *kind.prefab == fields.prefab);
        let crowd = if fields.count == 1 { 1.0 } else { crowd };
        for turn in 0..multiplied(fields.count, crowd) {
            arrivals.push(Arrival {
                ticks_left: ticks(fields.delay + fields.gap / crowd * turn as f32),
                kind: first_kind + kind.unwrap_or(0),
                entrance: Entrance::Row { wave, row, turn },
            });
        }
    }
    arrivals
}

/// The things that a designer has placed.
impl Referee<'_> {
    /// Puts each of them back as it was before the first round. `wave_hp` is that of the usual enemy.
    pub(super) fn lay_out(&mut self, wave_hp: u32) {
        let crowd = self.together.crowd(self.graph);
        for placed in &self.layout.enemies {
            let id = self.state.tally.next_id();
            let body = Body::new(placed.position(self.graph), placed.facing);
            if let Some(enemy) = self.graph.script_mut::<Enemy>(placed.node) {
                enemy.spawn(id, body, wave_hp);
                enemy.toughen(crowd);
                enemy.state.is_asleep = true;
                // Versus has no enemies, and one with no HP is never brought in.
                if self.state.contest.is_some() {
                    enemy.state.hp = 0;
                }
            }
        }

        self.state.servings.clear();
        for (place, placed) in self.layout.cheeses.iter().enumerate() {
            let serving = Serving {
                node: placed.node,
                id: self.state.tally.next_id(),
                position: placed.position(self.graph),
                is_on: true,
                placed: Some(place),
            };
            self.state.servings.push(serving);
        }
        self.follow_switches();
    }

    /// Takes away the enemies and cheeses whose nodes are switched off, and brings in the placed ones
    /// that are on.
    pub fn follow_switches(&mut self) {
        if let Some(logic) = Logic::of(self.graph) {
            self.state.enemies.retain(|node| logic.is_on(*node));
        }
        for placed in &self.layout.enemies {
            if !placed.is_on(self.graph) || self.state.enemies.contains(&placed.node) {
                continue;
            }
            let wanted = placed.position(self.graph);
            if let Some(enemy) = self.graph.script_mut::<Enemy>(placed.node)
                && enemy.state.hp > 0
            {
                let position = self.obstacles.free_place(wanted, *enemy.body_radius);
                enemy.state.body = Body::new(position, enemy.state.body.facing);
                let enemy = placed.node;
                self.state.enemies.push(enemy);
                self.state.events.push(Event::Arrived { enemy });
            }
        }

        for serving in &mut self.state.servings {
            if let Some(place) = serving.placed
                && let Some(placed) = self.layout.cheeses.get(place)
            {
                serving.position = placed.position(self.graph);
                serving.is_on = placed.is_on(self.graph);
            }
        }
    }
}
