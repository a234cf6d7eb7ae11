//! The enemies' attacks that a bot can see coming, and how near a step would bring it to being hit.

use arcade::rules::*;

use super::situation::STEP_SECONDS;
use crate::rat_rumble::rules::attacks::{Danger, Shot, Warning};

/// A miss by less than this is too close for comfort, in units.
const MARGIN: f32 = 0.45;
/// Beyond its last imagined step, it minds where things are heading for this much longer, in seconds.
pub const LANE_SECONDS: f32 = 0.5;
/// It counts on this speed to get out of a bite that falls after its last step, in units a second.
const ESCAPE_SPEED: f32 = 3.0;

/// An attack that is being warned of, or is on its way.
#[derive(Clone, Copy)]
pub struct Threat {
    pub position: Vec2,
    direction: Vec2,
    /// It hits a player whose middle comes this near, in units.
    reach: f32,
    /// How long until it starts, in seconds. It is below 0 for a missile that has set off since it was seen.
    starts_in: f32,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    /// It lands at once, in a cone of this full width, in degrees.
    Bite { cone: f32 },
    /// A shot or a charging enemy, which flies straight for this many seconds.
    Missile { speed: f32, flight: f32 },
}

/// One step of an imagined move.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: Vec2,
    pub to: Vec2,
    /// How long from now it begins, in seconds.
    pub starts_in: f32,
    pub is_dash: bool,
    pub is_last: bool,
}

impl Threat {
    pub fn of_shot(shot: &Shot, player_radius: f32) -> Self {
        Self {
            position: shot.position,
            direction: geometry::unit(shot.velocity).unwrap_or_default(),
            reach: shot.radius + player_radius,
            starts_in: 0.0,
            form: Form::Missile {
                speed: shot.velocity.norm(),
                flight: shot.ticks_left as f32 * TICK_SECONDS,
            },
        }
    }

    pub fn of_warning(warning: &Warning, player_radius: f32) -> Self {
        let (reach, form) = match warning.danger {
            Danger::Bite { cone } => (warning.length, Form::Bite { cone }),
            Danger::Charge { radius, speed } | Danger::Shot { radius, speed } => {
                let flight = warning.length / speed;
                (radius + player_radius, Form::Missile { speed, flight })
            }
        };
        Self {
            position: warning.from,
            direction: warning.direction,
            reach,
            starts_in: warning.seconds_left,
            form,
        }
    }

    /// The same threat, some seconds later.
    pub fn after(mut self, seconds: f32) -> Self {
        self.starts_in -= seconds;
        self
    }

    /// From 0 for a clear miss to 1 for a graze, and a little more for a square hit.
    pub fn nearness(&self, step: Step) -> f32 {
        match self.form {
            Form::Bite { cone } => self.nearness_of_bite(cone, step),
            Form::Missile { speed, flight } => self.nearness_of_missile(speed, flight, step),
        }
    }

    fn nearness_of_bite(&self, cone: f32, step: Step) -> f32 {
        // A bite that is overdue may only have been held up by a stun.
        let wait = self.starts_in.max(0.0) - step.starts_in;
        if wait < 0.0 || (wait > STEP_SECONDS && !step.is_last) {
            return 0.0;
        }
        let at = step.from.lerp(&step.to, (wait / STEP_SECONDS).min(1.0));
        let offset = at - self.position;

        let mut room = offset.norm() - self.reach;
        if cone < 360.0 {
            let angle = libm::atan2f(self.direction.perp(&offset), self.direction.dot(&offset));
            room = room.max((angle.abs() - cone.to_radians() / 2.0) * offset.norm());
        }
        nearness_for(room + ESCAPE_SPEED * (wait - STEP_SECONDS).max(0.0))
    }

    fn nearness_of_missile(&self, speed: f32, flight: f32, step: Step) -> f32 {
        let place = |seconds: f32| {
            let flown = (seconds - self.starts_in).min(flight).max(0.0);
            self.position + self.direction * speed * flown
        };
        let ends_in = step.starts_in + STEP_SECONDS;
        let start = place(step.starts_in);
        let end = place(ends_in);

        let mut nearness = 0.0_f32;
        if start != end && !step.is_dash {
            let motion = (step.to - step.from) - (end - start);
            let pass = geometry::closest_pass(start - step.from, motion);
            nearness = nearness_for(pass - self.reach);
        }
        // At the end of the move, it would rather not stand where the missile is about to go.
        let lane = place(ends_in + LANE_SECONDS) - end;
        if step.is_last && lane != Vec2::zeros() {
            let pass = geometry::closest_pass(step.to - end, lane);
            nearness = nearness.max(0.4 * nearness_for(pass - self.reach));
        }
        nearness
    }
}

/// `room` is by how many units an attack misses. It is below 0 for a hit.
fn nearness_for(room: f32) -> f32 {
    if room < 0.0 {
        1.0 - 0.3 * room
    } else {
        0.6 * (1.0 - room / MARGIN).max(0.0)
    }
}
