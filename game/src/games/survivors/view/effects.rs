//! The marks that weapons and abilities leave: slashes, trails, blasts, lightning and rings.
//! A weapon's own look may give them another colour.

use std::f32::consts::TAU;

use super::{blended, shots};
use crate::games::survivors::rules::world::World;
use crate::kit::prelude::*;

const MOST_MARKS: usize = 1000;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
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
    marks: Vec<Fading>,
    #[visit(skip)]
    #[reflect(hidden)]
    added: u64,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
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

#[derive(Clone, Copy, Debug)]
pub enum Mark {
    /// With no place of its own, it stays with the hero.
    Slash {
        at: Option<Vec2>,
        facing: Vec2,
        arc: f32,
        reach: f32,
    },
    /// With no width, it has the usual.
    Trail {
        from: Vec2,
        to: Vec2,
        width: Option<f32>,
    },
    Blast {
        at: Vec2,
        radius: f32,
    },
    Bolt {
        from: Vec2,
        to: Vec2,
    },
    Streak {
        from: Vec2,
        to: Vec2,
    },
    Chill,
    Heal,
    Boon,
}

#[derive(Clone, Copy, Debug)]
struct Fading {
    mark: Mark,
    color: Option<Color>,
    /// From 0 to 1.
    life: f32,
    /// Whether it may flash.
    is_bright: bool,
    serial: u64,
}

impl Effects {
    pub fn add(&mut self, mark: Mark, color: Option<Color>, is_bright: bool) {
        self.added += 1;
        if self.marks.len() < MOST_MARKS {
            self.marks.push(Fading {
                mark,
                color,
                life: 0.0,
                is_bright,
                serial: self.added,
            });
        }
    }

    pub fn shift(&mut self, by: Vec2) {
        for fading in &mut self.marks {
            match &mut fading.mark {
                Mark::Trail { from, to, .. }
                | Mark::Bolt { from, to }
                | Mark::Streak { from, to } => {
                    (*from, *to) = (*from + by, *to + by);
                }
                Mark::Blast { at, .. } | Mark::Slash { at: Some(at), .. } => *at += by,
                _ => {}
            }
        }
    }

    fn look(&self, mark: Mark) -> &Look {
        match mark {
            Mark::Slash { .. } => &self.slash,
            Mark::Trail { .. } => &self.orb,
            Mark::Blast { .. } => &self.blast,
            Mark::Bolt { .. } => &self.bolt,
            Mark::Streak { .. } => &self.streak,
            Mark::Chill => &self.chill,
            Mark::Heal => &self.heal,
            Mark::Boon => &self.boon,
        }
    }

    fn draw_mark(&self, fading: &Fading, hero: Vec2, height: f32, batch: &mut Batch) {
        let (
            Fading {
                mark,
                color,
                life,
                is_bright,
                serial,
            },
            look,
        ) = (*fading, self.look(fading.mark));
        let (left, spread, size) = (1.0 - life, 1.0 - (1.0 - life).powi(3), *look.size);
        let ink = |strength: f32, softness| {
            Ink::light(faded(color.unwrap_or(*look.color), strength), softness)
        };
        let up = |point| to_world(point, height);
        match mark {
            Mark::Slash {
                at,
                facing,
                arc,
                reach,
            } => {
                let hero = at.unwrap_or(hero);
                // The blade sweeps across at once, one way and then the other, and its wake fades.
                let sweep = if serial % 2 == 0 { arc } else { -arc };
                let start = facing.y.atan2(facing.x) - sweep / 2.0;
                let angles = start..start + sweep * (0.35 + life * 3.0).min(1.0);
                let strength = (left * 1.7).min(1.0);
                batch.arc(
                    up(hero),
                    reach * 0.7,
                    reach * 0.3,
                    angles.clone(),
                    |along| ink(strength * along * 0.4, 0.7),
                );
                batch.arc(up(hero), reach - size / 2.0, size / 2.0, angles, |along| {
                    ink(strength * (0.2 + 0.8 * along), 0.5)
                });
            }
            Mark::Trail { from, to, .. } | Mark::Streak { from, to } => {
                let size = if let Mark::Trail {
                    width: Some(width), ..
                } = mark
                {
                    width
                } else {
                    size
                };
                let along = geometry::unit(to - from).unwrap_or_default();
                let side = to_world(geometry::left_of(along) * size * left / 2.0, 0.0);
                batch.strip(
                    (up(from), side, ink(left, 0.8)),
                    (up(to), side, ink(left, 0.8)),
                );
            }
            Mark::Blast { at, radius } => {
                if is_bright {
                    batch.ball(
                        up(at),
                        radius * (0.6 + 0.5 * spread),
                        ink(left * left * 0.8, 0.7),
                    );
                }
                batch.arc(up(at), radius * spread, size / 2.0, 0.0..TAU, |_| {
                    ink(left, 0.7)
                });
            }
            Mark::Bolt { from, to } => {
                let (mut random, zigs) = (
                    Random::new(serial, 0),
                    ((to - from).norm() / self.zig_length.max(0.1)) as u32 + 2,
                );
                let (mut last, strength) = (from, if is_bright { left.sqrt() } else { left / 2.0 });
                for zig in 1..=zigs {
                    let stray = if zig < zigs {
                        random.direction() * *self.zig_length / 2.0
                    } else {
                        Vec2::zeros()
                    };
                    let next = from.lerp(&to, zig as f32 / zigs as f32) + stray;
                    let along = geometry::unit(next - last).unwrap_or_default();
                    let core = Ink::paint(faded(Color::WHITE, strength), 0.4);
                    for (width, ink) in [(size, ink(strength, 1.0)), (size / 4.0, core)] {
                        let side = to_world(geometry::left_of(along) * width / 2.0, 0.0);
                        batch.strip((up(last), side, ink), (up(next), side, ink));
                    }
                    last = next;
                }
            }
            Mark::Chill | Mark::Heal | Mark::Boon => {
                batch.arc(
                    up(hero),
                    size * spread,
                    0.08 + size * 0.03,
                    0.0..TAU,
                    |_| ink(left, 0.9),
                );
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
        let Some(world @ World { hero, .. }) = World::of(at.graph) else {
            return;
        };
        let (here, height) = (
            blended(hero.state.at, hero.state.step, self.blend),
            at.point(Vec3::zeros()).y,
        );
        for fading in &self.marks {
            self.draw_mark(fading, here, height, batch);
        }
        shots::draw(self, world, at.graph, height, batch);
    }
}
