//! The marks that the players' moves leave in the air.
//!
//! A bite leaves an arc that shows its reach and its cone, and moves with the player. A dash leaves a
//! streak through the points that it passed. The view starts both, and they fade by themselves.

use std::{f32::consts::PI, ops::Range};

use arcade::view::*;

use crate::rat_rumble::rules::{bite::Bite, body::Body};

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4541a32b-b0b3-4ab6-a8e4-34a7eedfc12d")]
#[visit(optional)]
pub struct Trails {
    /// Height of the arc and the streak above the floor, in units.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub height: Tunable<f32>,
    /// The colour of the arc that shows a bite's reach and cone.
    pub arc_color: Tunable<Color>,
    /// The arc's width, in units.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub arc_width: Tunable<f32>,
    /// How long the arc lasts, in seconds.
    #[reflect(min_value = 0.01, max_value = 5.0, step = 0.01)]
    pub arc_seconds: Tunable<f32>,
    /// The colour of the dash's streak.
    pub streak_color: Tunable<Color>,
    /// The streak's width, in units.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub streak_width: Tunable<f32>,
    /// How long the streak lasts, in seconds.
    #[reflect(min_value = 0.01, max_value = 5.0, step = 0.01)]
    pub streak_seconds: Tunable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    by_seat: [Marks; Seat::COUNT],
}

impl Default for Trails {
    fn default() -> Self {
        Self {
            height: 0.3.into(),
            arc_color: Color::from_rgba(0xd8, 0xf4, 0xff, 0xd0).into(),
            arc_width: 0.3.into(),
            arc_seconds: 0.16.into(),
            streak_color: Color::from_rgba(0x7f, 0xd8, 0xff, 0xe0).into(),
            streak_width: 1.0.into(),
            streak_seconds: 0.28.into(),
            by_seat: Default::default(),
        }
    }
}

/// Those of one player.
#[derive(Debug, Clone, Default)]
struct Marks {
    arc: Option<BiteArc>,
    /// The oldest point is first.
    streak: Vec<StreakPoint>,
    /// Where the player is drawn in this frame.
    player: Vec2,
}

#[derive(Debug, Clone)]
struct BiteArc {
    reach: f32,
    angles: Range<f32>,
    age: f32,
}

#[derive(Debug, Clone)]
struct StreakPoint {
    position: Vec2,
    age: f32,
}

impl Trails {
    /// Says where a player is drawn in this frame.
    pub fn follow(&mut self, seat: Seat, position: Vec2) {
        self.by_seat[seat.index()].player = position;
    }

    pub fn start_arc(&mut self, seat: Seat, body: &Body, bite: &Bite) {
        let middle = body.facing.y.atan2(body.facing.x);
        let half_cone = bite.cone.to_radians() / 2.0;
        self.by_seat[seat.index()].arc = Some(BiteArc {
            reach: *bite.reach,
            angles: middle - half_cone..middle + half_cone,
            age: 0.0,
        });
    }

    /// Adds the point where the last tick began, so that the streak never runs ahead of the player.
    pub fn extend_streak(&mut self, seat: Seat, body: &Body) {
        let (position, _) = body.blended(0.0);
        let streak = &mut self.by_seat[seat.index()].streak;
        streak.push(StreakPoint { position, age: 0.0 });
    }

    fn draw_arc(&self, arc: &BiteArc, player: Vec2, batch: &mut Batch) {
        let life_left = 1.0 - arc.age / *self.arc_seconds;
        // It is strongest in the middle, and fades towards both ends.
        let ink = |along: f32| {
            let strength = life_left * (along * PI).sin().max(0.0).sqrt();
            Ink::light(faded(*self.arc_color, strength), 1.0)
        };
        let centre = to_world(player, *self.height);
        let half_width = *self.arc_width / 2.0;
        batch.arc(centre, arc.reach, half_width, arc.angles.clone(), ink);
    }

    fn draw_streak(&self, streak: &[StreakPoint], batch: &mut Batch) {
        for index in 1..streak.len() {
            let step = streak[index].position - streak[index - 1].position;
            let across = geometry::left_of(geometry::unit(step).unwrap_or_default());
            batch.strip(
                self.streak_end(streak, index - 1, across),
                self.streak_end(streak, index, across),
            );
        }
    }

    /// The streak at one of its points. It thins with age, and towards its tail.
    fn streak_end(&self, streak: &[StreakPoint], index: usize, across: Vec2) -> StripEnd {
        let point = &streak[index];
        let life_left = 1.0 - point.age / *self.streak_seconds;
        let strength = life_left * index as f32 / streak.len() as f32;

        let middle = to_world(point.position, *self.height);
        let side = to_world(across, 0.0) * *self.streak_width / 2.0 * strength.sqrt();
        let ink = Ink::light(faded(*self.streak_color, strength), 1.0);
        StripEnd::new(middle, side, ink)
    }
}

impl ScriptTrait for Trails {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        for marks in &mut self.by_seat {
            if let Some(arc) = &mut marks.arc {
                arc.age += context.dt;
                if arc.age >= *self.arc_seconds {
                    marks.arc = None;
                }
            }

            for point in &mut marks.streak {
                point.age += context.dt;
            }
            marks
                .streak
                .retain(|point| point.age < *self.streak_seconds);
        }
        Ok(())
    }
}

impl Drawable for Trails {
    fn draw(&self, _at: &Placement, batch: &mut Batch) {
        for marks in &self.by_seat {
            if let Some(arc) = &marks.arc {
                self.draw_arc(arc, marks.player, batch);
            }
            self.draw_streak(&marks.streak, batch);
        }
    }
}
