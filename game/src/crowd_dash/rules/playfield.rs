//! What a designer's triggers, zones and pickups see of the game, and what they can do to it.
//!
//! The logic measures as the editor does, from the start line, while the sprint measures from the runners.
//! Changes of speed, stuns and shields need no order: the runners and the sprint ask about those.

use arcade::rules::{logic::*, *};

use super::{DashRules, Event, heart::Heart, person::Person, runner::Runner, team::Team};

/// The logic is told of points this far apart along each stride, in units, so that the runner cannot
/// step over a zone or a pickup at speed.
const FOOTSTEP: f32 = 0.25;

/// A Person or Heart prefab that an action can spawn.
#[derive(Clone, Debug)]
pub struct Spawnable {
    prefab: ModelResource,
    is_person: bool,
    /// Its place among its pool's kinds.
    kind: usize,
}

/// How fast the runners move, where 1 is the usual. They stay side by side, so anyone's boost carries them
/// all, and a runner who is slowed or stunned holds them back by its share.
pub fn tempo(logic: &Logic, team: &Team) -> f32 {
    let mut boost: f32 = 1.0;
    let mut sum_of_slowdowns = 0.0;
    let mut count = 0.0;
    for (seat, _) in team.running() {
        let effects = logic.modifiers_of(seat.who());
        let speed = if effects.is_stunned {
            0.0
        } else {
            effects.speed
        };
        boost = boost.max(speed);
        sum_of_slowdowns += speed.min(1.0);
        count += 1.0;
    }
    if count == 0.0 {
        return 1.0;
    }
    boost * sum_of_slowdowns / count
}

impl Playfield for DashRules {
    fn features(&self) -> &'static [Feature] {
        &[Feature::Distance, Feature::Zones, Feature::Harm]
    }

    fn players(&self, graph: &Graph, bodies: &mut Vec<Body>) {
        let Some(script) = self.runner.get(graph) else {
            return;
        };
        if !self.state.is_running() {
            return;
        }
        let seats = Seats::of(graph);
        for (seat, runner) in self.state.team.running() {
            let mut body = Body {
                radius: *script.width / 2.0,
                node: seats.node(seat),
                ..Body::new(seat.who(), self.place_of(seat))
            };
            bodies.push(body);

            // No stride has been made yet when actions look for their targets, so they find each runner once.
            let stride = Vec2::new(runner.sidestep, self.state.stride);
            let footsteps = (stride.norm() / FOOTSTEP) as u32 + 1;
            body.node = Handle::NONE;
            for _ in 1..footsteps {
                body.position -= stride / footsteps as f32;
                bodies.push(body);
            }
        }
    }

    /// People count as enemies only so that the triggers and zones on their prefabs go along with them.
    fn enemies(&self, _graph: &Graph, bodies: &mut Vec<Body>) {
        for person in &self.state.people.out {
            bodies.push(Body {
                node: person.node,
                ..Body::new(Who::Enemy(person.id), person.position + self.origin())
            });
        }
    }

    fn happenings(&self, _graph: &Graph, happenings: &mut Vec<Happening>) {
        for event in &self.state.events {
            if let Event::Bumped { seat, person, .. } | Event::Crashed { seat, person } = *event
                && !self.state.team[seat].is_shielded
            {
                happenings.push(Happening::SetOff {
                    node: person,
                    list: 0,
                    by: seat.who(),
                    at: self.place_of(seat),
                });
            }
        }
    }

    fn obey(&mut self, _graph: &mut Graph, order: Order) {
        match order {
            Order::Hurt {
                who,
                hp: 1..,
                source,
            } => {
                if let Some(seat) = Seat::of(who) {
                    self.state.hurt(seat, source, &self.course);
                }
            }
            Order::Push { who, by } => {
                if let Some(seat) = Seat::of(who) {
                    self.push_runner(seat, by);
                }
            }
            Order::Spawn { prefab, at } => self.spawn(&prefab, at),
            Order::Score(points) => self.add_score(points),
            Order::End(outcome) => self.state.end(outcome),
            // The rest need features that this game lacks, and `check` warns of them.
            _ => {}
        }
    }

    fn make_room(&mut self, scene: &mut Scene, prefab: &ModelResource, count: u32) -> bool {
        let is_person = read_root(prefab, |root| root.has_script::<Person>()) == Some(true);
        let is_heart = read_root(prefab, |root| root.has_script::<Heart>()) == Some(true);
        let kind = if is_person {
            self.state.people.add_kind::<Person>(prefab, count, scene)
        } else if is_heart {
            self.state.hearts.add_kind::<Heart>(prefab, count, scene)
        } else {
            return false;
        };
        self.spawnables.push(Spawnable {
            prefab: prefab.clone(),
            is_person,
            kind,
        });
        true
    }
}

impl DashRules {
    /// Where the sprint's origin is, as the logic measures.
    fn origin(&self) -> Vec2 {
        Vec2::y() * self.state.distance as f32
    }

    /// Where a runner is, as the logic measures.
    fn place_of(&self, seat: Seat) -> Vec2 {
        Vec2::new(self.state.team[seat].x, 0.0) + self.origin()
    }

    /// Along the street they all move together, by this runner's share of the push.
    fn push_runner(&mut self, seat: Seat, by: Vec2) {
        let running = self.state.team.running().count();
        // A slow push outlasts a runner who crashes or leaves, and must not move the others.
        if running > 0 && !self.state.team[seat].is_running() {
            return;
        }
        let kerb = self.course.runner_limit;
        let runner = &mut self.state.team[seat];
        runner.x = (runner.x + by.x).clamp(-kerb, kerb);

        let seconds = by.y / self.usual_speed() / running.max(1) as f32;
        self.state.clock.push(seconds);
    }

    fn spawn(&mut self, prefab: &ModelResource, at: Vec2) {
        let Some(spawnable) = self.spawnables.iter().find(|it| it.prefab == *prefab) else {
            return;
        };
        let meeting = at - self.origin();
        let met_at = self.state.seconds() + f64::from(meeting.y / self.usual_speed());
        let pool = if spawnable.is_person {
            &mut self.state.people
        } else {
            &mut self.state.hearts
        };
        pool.put_out(spawnable.kind, meeting, met_at);
    }

    fn add_score(&mut self, points: i32) {
        let amount = u64::from(points.unsigned_abs());
        if points >= 0 {
            self.state.awards += amount;
        } else {
            self.state.penalties += amount.min(self.score());
        }
    }
}

impl ActorScript for Runner {
    fn side(&self) -> Side {
        Side::Players
    }
}

impl ActorScript for Person {
    fn side(&self) -> Side {
        Side::Enemies
    }
}
