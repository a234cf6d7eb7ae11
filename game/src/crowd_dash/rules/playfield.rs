//! What a designer's triggers, zones and pickups see of the game, and what they can do to it.
//!
//! The logic measures as the editor does, from the start line, while the sprint measures from the runner.
//! Changes of speed, stuns and shields need no order: the runner and the sprint ask about those.

use arcade::rules::{logic::*, *};

use super::{DashRules, Event, heart::Heart, person::Person, runner::Runner};

/// The game's only player, who has the first seat.
pub const RUNNER: Who = Who::Player(0);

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

/// How fast the runner moves, where 1 is the usual.
pub fn tempo(graph: &Graph) -> f32 {
    let modifiers = Logic::modifiers(graph, RUNNER);
    if modifiers.is_stunned {
        0.0
    } else {
        modifiers.speed
    }
}

impl Playfield for DashRules {
    fn features(&self) -> &'static [Feature] {
        &[Feature::Distance, Feature::Zones, Feature::Harm]
    }

    fn players(&self, graph: &Graph, bodies: &mut Vec<Body>) {
        let Some(runner) = self.runner.get(graph) else {
            return;
        };
        if !self.state.is_running() {
            return;
        }
        let mut body = Body {
            radius: *runner.width / 2.0,
            node: self.runner.node(),
            ..Body::new(RUNNER, Vec2::new(runner.x, 0.0) + self.origin())
        };
        bodies.push(body);

        // No stride has been made yet when actions look for their targets, so they find only one runner.
        let stride = self.state.motion;
        let footsteps = (stride.norm() / FOOTSTEP) as u32 + 1;
        body.node = Handle::NONE;
        for _ in 1..footsteps {
            body.position -= stride / footsteps as f32;
            bodies.push(body);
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

    fn happenings(&self, graph: &Graph, happenings: &mut Vec<Happening>) {
        if self.state.is_shielded {
            return;
        }
        for event in &self.state.events {
            if let Event::Bumped { person, .. } | Event::Crashed { person } = *event {
                happenings.push(Happening::SetOff {
                    node: person,
                    list: 0,
                    by: RUNNER,
                    at: Vec2::new(self.runner_x(graph), 0.0) + self.origin(),
                });
            }
        }
    }

    fn obey(&mut self, graph: &mut Graph, order: Order) {
        match order {
            Order::Hurt {
                who: RUNNER,
                hp: 1..,
                source,
            } => self.state.hurt(source, &self.course),
            Order::Push { who: RUNNER, by } => self.push_runner(graph, by),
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

    fn push_runner(&mut self, graph: &mut Graph, by: Vec2) {
        let kerb = self.course.runner_limit;
        if let Some(runner) = self.runner.get_mut(graph) {
            runner.x = (runner.x + by.x).clamp(-kerb, kerb);
        }
        let seconds = by.y / self.usual_speed();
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
