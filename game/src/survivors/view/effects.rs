//! The Effects script, which draws the marks that weapons and abilities leave: slashes, trails, blasts,
//! lightning and rings.
//!
//! The view adds a `Mark` as its event happens. The mark then fades over the seconds of its `Look`, and is
//! dropped. A weapon's own look may give its marks another colour.

use std::f32::consts::TAU;

use arcade::view::*;

use super::{
    marks::{FadingMark, TintedMark},
    motion::blended,
    rings, shots,
};
use crate::survivors::rules::world::World;

/// No more marks are added while there are this many.
const MOST_MARKS: usize = 1000;
/// The heroes' rings lie this far above the marks and the shots, in units.
const RING_LIFT: f32 = 0.35;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "de9a39b2-774d-40a9-90d1-6c6b959c578f")]
#[visit(optional)]
pub struct Effects {
    /// An arc. Its size is the width of the blade's edge.
    pub slash: Look,
    /// A shot's trail. Its size is the radius of the glow, for a weapon with no colour of its own.
    pub orb: Look,
    /// A blast. Its size is the width of its ring.
    pub blast: Look,
    /// Lightning. Its size is its width.
    pub bolt: Look,
    /// The length of one zig of lightning, in units.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.05)]
    pub zig_length: Tunable<f32>,
    /// The dash's streak. Its size is its width.
    pub streak: Look,
    /// The ring when time slows. Its size is how far it spreads.
    pub chill: Look,
    /// The ring at a heal. Its size is how far it spreads.
    pub heal: Look,
    /// The ring at a card or a damage power-up. Its size is how far it spreads.
    pub boon: Look,
    #[visit(skip)]
    #[reflect(hidden)]
    pub blend: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    pub seat_colors: Vec<Color>,
    #[visit(skip)]
    #[reflect(hidden)]
    marks: Vec<Fading>,
    #[visit(skip)]
    #[reflect(hidden)]
    added: u64,
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Look {
    /// Its colour; alpha is its strength.
    pub color: Tunable<Color>,
    /// How long it takes to fade, in seconds.
    #[reflect(min_value = 0.01, max_value = 10.0, step = 0.02)]
    pub seconds: Tunable<f32>,
    /// Its size, in units.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.05)]
    pub size: Tunable<f32>,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            slash: Look {
                color: Color::from_rgba(200, 242, 255, 255).into(),
                seconds: 0.24.into(),
                size: 0.26.into(),
            },
            orb: Look {
                color: Color::from_rgba(168, 104, 255, 255).into(),
                seconds: 0.3.into(),
                size: 0.55.into(),
            },
            blast: Look {
                color: Color::from_rgba(180, 124, 255, 224).into(),
                seconds: 0.3.into(),
                size: 0.2.into(),
            },
            bolt: Look {
                color: Color::from_rgba(143, 184, 255, 255).into(),
                seconds: 0.26.into(),
                size: 0.4.into(),
            },
            zig_length: 0.4.into(),
            streak: Look {
                color: Color::from_rgba(79, 208, 255, 208).into(),
                seconds: 0.32.into(),
                size: 1.1.into(),
            },
            chill: Look {
                color: Color::from_rgba(127, 168, 255, 160).into(),
                seconds: 0.7.into(),
                size: 16.0.into(),
            },
            heal: Look {
                color: Color::from_rgba(109, 255, 156, 255).into(),
                seconds: 0.5.into(),
                size: 2.0.into(),
            },
            boon: Look {
                color: Color::from_rgba(255, 214, 92, 255).into(),
                seconds: 0.5.into(),
                size: 2.8.into(),
            },
            blend: 0.0,
            seat_colors: Vec::new(),
            marks: Vec::new(),
            added: 0,
        }
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            color: Color::WHITE.into(),
            seconds: 0.3.into(),
            size: 1.0.into(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Fading {
    mark: FadingMark,
    color: Option<Color>,
    /// How much of its time has passed, from 0 to 1.
    life: f32,
    /// Whether it may flash. A player can turn flashing down.
    is_bright: bool,
    /// Tells one mark from the next, so that slashes alternate and each bolt keeps its shape.
    serial: u64,
}

impl Effects {
    pub fn add(&mut self, tinted: TintedMark, is_bright: bool) {
        self.added += 1;
        if self.marks.len() < MOST_MARKS {
            self.marks.push(Fading {
                mark: tinted.mark,
                color: tinted.color,
                life: 0.0,
                is_bright,
                serial: self.added,
            });
        }
    }

    /// Adds this to every mark's position, when the landscape has moved its origin.
    pub fn shift(&mut self, by: Vec2) {
        for fading in &mut self.marks {
            match &mut fading.mark {
                FadingMark::Trail { from, to, .. }
                | FadingMark::Bolt { from, to }
                | FadingMark::Streak { from, to } => {
                    *from += by;
                    *to += by;
                }
                FadingMark::Blast { at, .. } | FadingMark::Slash { at: Some(at), .. } => *at += by,
                _ => {}
            }
        }
    }

    fn look(&self, mark: FadingMark) -> &Look {
        match mark {
            FadingMark::Slash { .. } => &self.slash,
            FadingMark::Trail { .. } => &self.orb,
            FadingMark::Blast { .. } => &self.blast,
            FadingMark::Bolt { .. } => &self.bolt,
            FadingMark::Streak { .. } => &self.streak,
            FadingMark::Chill(_) => &self.chill,
            FadingMark::Heal(_) => &self.heal,
            FadingMark::Boon(_) => &self.boon,
        }
    }

    /// `heroes` has the place of each seat's hero.
    fn draw_mark(&self, fading: &Fading, heroes: &[Vec2], height: f32, batch: &mut Batch) {
        let look = self.look(fading.mark);
        let mut pen = Pen {
            batch,
            height,
            fading,
            color: fading.color.unwrap_or(*look.color),
            size: *look.size,
        };
        match fading.mark {
            FadingMark::Slash {
                seat,
                at,
                facing,
                arc,
                reach,
            } => pen.slash(at.unwrap_or(heroes[seat.index()]), facing, arc, reach),
            FadingMark::Trail { from, to, width } => {
                pen.trail(from, to, width.unwrap_or(*look.size))
            }
            FadingMark::Streak { from, to } => pen.trail(from, to, *look.size),
            FadingMark::Blast { at, radius } => pen.blast(at, radius),
            FadingMark::Bolt { from, to } => pen.bolt(from, to, *self.zig_length),
            FadingMark::Chill(seat) | FadingMark::Heal(seat) | FadingMark::Boon(seat) => {
                pen.ring(heroes[seat.index()])
            }
        }
    }
}

impl ScriptTrait for Effects {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let mut marks = std::mem::take(&mut self.marks);
        marks.retain_mut(|fading| {
            fading.life += context.dt / *self.look(fading.mark).seconds;
            fading.life < 1.0
        });
        self.marks = marks;
        Ok(())
    }
}

impl Drawable for Effects {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let Some(world) = World::of(at.graph) else {
            return;
        };
        let mut heroes = [world.frame().centre; Seat::COUNT];
        for player in world.players() {
            let state = &player.state;
            heroes[state.seat.index()] = blended(state.at, state.step, self.blend);
        }
        let height = at.point(Vec3::zeros()).y;
        for fading in &self.marks {
            self.draw_mark(fading, &heroes, height, batch);
        }

        for own in world.each_seat() {
            let painter = shots::Painter {
                world: own,
                graph: at.graph,
                height,
                blend: self.blend,
                plain_color: *self.orb.color,
                plain_glow: *self.orb.size,
            };
            painter.draw_all(batch);
        }

        if !world.is_alone() {
            for player in world.standing() {
                if let Some(&color) = self.seat_colors.get(player.state.seat.index()) {
                    rings::draw(player, color, height + RING_LIFT, self.blend, batch);
                }
            }
        }
    }
}

/// Draws one mark, at its present age.
struct Pen<'a> {
    batch: &'a mut Batch,
    height: f32,
    fading: &'a Fading,
    color: Color,
    size: f32,
}

fn light(color: Color, strength: f32, softness: f32) -> Ink {
    Ink::light(faded(color, strength), softness)
}

impl Pen<'_> {
    /// How much of the mark's time is left, from 1 down to 0.
    fn left(&self) -> f32 {
        1.0 - self.fading.life
    }

    /// How far a ring has spread, from 0 to 1. It starts fast and slows down.
    fn spread(&self) -> f32 {
        1.0 - self.left().powi(3)
    }

    /// The blade sweeps across almost at once, each slash the other way from the last, and its wake fades.
    fn slash(&mut self, at: Vec2, facing: Vec2, arc: f32, reach: f32) {
        let sweep = if self.fading.serial.is_multiple_of(2) {
            arc
        } else {
            -arc
        };
        let start = facing.y.atan2(facing.x) - sweep / 2.0;
        let swept = (0.35 + self.fading.life * 3.0).min(1.0);
        let angles = start..start + sweep * swept;

        let centre = to_world(at, self.height);
        let strength = (self.left() * 1.7).min(1.0);
        let color = self.color;
        let wake = |along: f32| light(color, strength * along * 0.4, 0.7);
        let edge = |along: f32| light(color, strength * (0.2 + 0.8 * along), 0.5);
        self.batch
            .arc(centre, reach * 0.7, reach * 0.3, angles.clone(), wake);
        self.batch.arc(
            centre,
            reach - self.size / 2.0,
            self.size / 2.0,
            angles,
            edge,
        );
    }

    fn trail(&mut self, from: Vec2, to: Vec2, width: f32) {
        let ink = light(self.color, self.left(), 0.8);
        self.segment(from, to, width * self.left(), ink);
    }

    fn blast(&mut self, at: Vec2, radius: f32) {
        let centre = to_world(at, self.height);
        let left = self.left();
        let spread = self.spread();
        if self.fading.is_bright {
            let flash = light(self.color, left * left * 0.8, 0.7);
            self.batch
                .ball(centre, radius * (0.6 + 0.5 * spread), flash);
        }
        let ink = light(self.color, left, 0.7);
        self.batch
            .arc(centre, radius * spread, self.size / 2.0, 0.0..TAU, |_| ink);
    }

    /// A zigzag of coloured light with a white core.
    fn bolt(&mut self, from: Vec2, to: Vec2, zig_length: f32) {
        let strength = if self.fading.is_bright {
            self.left().sqrt()
        } else {
            self.left() / 2.0
        };
        let glow = light(self.color, strength, 1.0);
        let core = Ink::paint(faded(Color::WHITE, strength), 0.4);

        let zigs = ((to - from).norm() / zig_length.max(0.1)) as u32 + 2;
        let mut random = Random::new(self.fading.serial, 0);
        let mut last = from;
        for zig in 1..=zigs {
            let mut next = from.lerp(&to, zig as f32 / zigs as f32);
            if zig < zigs {
                next += random.direction() * zig_length / 2.0;
            }
            self.segment(last, next, self.size, glow);
            self.segment(last, next, self.size / 4.0, core);
            last = next;
        }
    }

    fn ring(&mut self, at: Vec2) {
        let radius = self.size * self.spread();
        let half_width = 0.08 + self.size * 0.03;
        let ink = light(self.color, self.left(), 0.9);
        self.batch.arc(
            to_world(at, self.height),
            radius,
            half_width,
            0.0..TAU,
            |_| ink,
        );
    }

    fn segment(&mut self, from: Vec2, to: Vec2, width: f32, ink: Ink) {
        let along = geometry::unit(to - from).unwrap_or_default();
        let side = to_world(geometry::left_of(along) * width / 2.0, 0.0);
        self.batch.strip(
            StripEnd::new(to_world(from, self.height), side, ink),
            StripEnd::new(to_world(to, self.height), side, ink),
        );
    }
}
