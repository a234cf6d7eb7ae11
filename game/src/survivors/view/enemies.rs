//! The Enemy sprites script, which draws every enemy and enemy shot on screen.
//!
//! Enemies have no nodes. Each frame, this script writes a few flat triangles for each into the frame's
//! one batch, so that thousands cost no more draw calls than hundreds. A kind that has a picture is drawn as cutouts
//! instead, which cost one call for each picture.

use std::collections::BTreeMap;

use arcade::view::*;

use super::{
    BOSS_FLASH,
    enemy_picture::{EnemyPicture, Figure, Flipbook},
    motion::blended,
    outline::{Body, Outline},
    outlook,
    weapon_look::has_shape,
};
use crate::survivors::rules::{
    content::bestiary::Kind,
    horde::{
        enemy::{CLOCK_RATE, Enemy, Shot},
        tuning::{ChargeStage, ChargeTiming},
    },
    prey::Prey,
    world::World,
};

/// Enemies lie at this many heights, so that two that overlap do not flicker as their order changes.
const LEVELS: u32 = 32;
const LEVEL_HEIGHT: f32 = 0.02;
/// How strongly the colour of an effect covers an enemy, from 0 to 1.
const EFFECT_STRENGTH: f32 = 0.45;
/// An enemy rocks from side to side and back in this time, on the horde's clock.
const WADDLE_PERIOD: u32 = 1024;
/// Each enemy's waddle is offset by its id times this prime, so that they do not rock in step.
const WADDLE_SCATTER: u32 = 397;
/// This lies behind a shot, so that it shows against any crowd.
const SHOT_SHADOW: Color = Color::from_rgba(0, 0, 0, 220);

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5b48587d-4d97-4a43-9e04-11fa91595684")]
#[visit(optional)]
pub struct EnemySprites {
    /// How much darker a body's far side is than its lit side, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub shading: Tunable<f32>,
    /// An eye's size, as a share of the body's radius.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub eye_size: Tunable<f32>,
    /// How far an enemy rocks as it walks, in degrees.
    #[reflect(min_value = 0.0, max_value = 90.0, step = 1.0)]
    pub waddle: Tunable<f32>,
    /// Covers an enemy that is hit, as strongly as its alpha.
    pub hit_color: Tunable<Color>,
    /// The line that a charger is about to take.
    pub warning_color: Tunable<Color>,
    /// The glow round a shot.
    pub shot_color: Tunable<Color>,
    /// A shot's middle.
    pub shot_core_color: Tunable<Color>,
    /// Tints an enemy that is slowed, as strongly as its alpha.
    pub chill_color: Tunable<Color>,
    /// Tints an enemy that burns, as strongly as its alpha.
    pub burn_color: Tunable<Color>,
    /// How high shots and warnings lie above the enemies, in units. That decides what they cover.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub shot_height: Tunable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub blend: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    pub may_flash: bool,
}

impl Default for EnemySprites {
    fn default() -> Self {
        Self {
            shading: 0.5.into(),
            eye_size: 0.3.into(),
            waddle: 11.0.into(),
            hit_color: Color::from_rgba(255, 255, 255, 160).into(),
            warning_color: Color::from_rgba(255, 59, 78, 160).into(),
            shot_color: Color::from_rgba(255, 45, 85, 255).into(),
            shot_core_color: Color::from_rgba(255, 255, 255, 255).into(),
            chill_color: Color::from_rgba(143, 216, 255, 144).into(),
            burn_color: Color::from_rgba(255, 96, 24, 128).into(),
            shot_height: 4.3.into(),
            blend: 0.0,
            may_flash: false,
        }
    }
}

impl ScriptTrait for EnemySprites {}

impl Drawable for EnemySprites {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let Some(world) = World::of(at.graph) else {
            return;
        };
        let crowd = &world.horde.state.crowd;
        let here = world.frame().centre;
        let painter = Painter {
            sprites: self,
            world,
            prey: world.prey(),
            centre: here,
            floor: at.point(Vec3::zeros()).y,
            half: self.half_drawn(world, at.graph),
            charge: world.horde.charge.timing(),
            effects: effect_colors(world),
        };
        let is_on_screen = |point: Vec2| {
            (point.x - here.x).abs() <= painter.half.x && (point.y - here.y).abs() <= painter.half.y
        };

        // Each kind's look is worked out when the first of that kind is drawn.
        let mut looks: Vec<Option<Look>> = crowd.kinds.iter().map(|_| None).collect();
        let mut draw = |enemy: &Enemy| {
            let look = looks[usize::from(enemy.kind)]
                .get_or_insert_with(|| self.look(crowd.kind(enemy), world, at.graph));
            painter.draw_enemy(enemy, look, batch);
        };
        for row in crowd.rows_near(here, painter.half) {
            for enemy in row {
                if enemy.hp > 0 && is_on_screen(enemy.at) {
                    draw(enemy);
                }
            }
        }
        for giant in &crowd.giants {
            let node = crowd.kind(&giant.body).node;
            let has_picture = at.graph.script::<EnemyPicture>(node).is_some();
            if giant.boss.is_none() || has_picture || !has_shape(at.graph, node) {
                draw(&giant.body);
            }
        }

        for shot in &world.horde.state.shots {
            if is_on_screen(shot.at) {
                self.draw_shot(shot, painter.floor, batch);
            }
        }
    }
}

/// How one kind of enemy is drawn.
enum Look<'a> {
    Shape(Outline),
    Picture(Flipbook<'a>),
}

/// What drawing one frame's enemies takes.
struct Painter<'a> {
    sprites: &'a EnemySprites,
    world: World<'a>,
    /// The height of the lowest enemy.
    floor: f32,
    prey: Prey,
    /// The middle of the box in which enemies are drawn, and half of its size.
    centre: Vec2,
    half: Vec2,
    charge: ChargeTiming,
    /// The colour of an effect on each enemy that has any, by its id.
    effects: BTreeMap<u32, Color>,
}

fn effect_colors(world: World) -> BTreeMap<u32, Color> {
    let mut colors = BTreeMap::new();
    for effect in world.logic.map(logic::Logic::effects).unwrap_or_default() {
        if let logic::Who::Enemy(id) = effect.who {
            colors.insert(id, effect.color);
        }
    }
    colors
}

impl Painter<'_> {
    fn draw_enemy(&self, enemy: &Enemy, look: &Look, batch: &mut Batch) {
        let horde = &self.world.horde.state;
        let kind = horde.crowd.kind(enemy);
        let stage = self.charge.stage(enemy, kind, horde.clock);
        if stage == ChargeStage::WindingUp {
            self.draw_charge_line(enemy, kind, batch);
        }

        let aim = (stage != ChargeStage::Walking).then(|| enemy.aim());
        match look {
            Look::Shape(outline) => self.draw_shape(enemy, kind, aim, outline, batch),
            Look::Picture(flipbook) => self.draw_picture(enemy, kind, aim, flipbook, batch),
        }
    }

    fn draw_charge_line(&self, enemy: &Enemy, kind: &Kind, batch: &mut Batch) {
        let sprites = self.sprites;
        let charge = &self.world.horde.charge;
        let at = blended(enemy.at, enemy.step, sprites.blend);
        let side = to_world(geometry::left_of(enemy.aim()) * kind.radius, 0.0);
        let end = |distance: f32, strength: f32| {
            let point = to_world(
                at + enemy.aim() * distance,
                self.floor + *sprites.shot_height,
            );
            let ink = Ink::paint(faded(*sprites.warning_color, strength), 0.3);
            StripEnd::new(point, side, ink)
        };
        batch.strip(
            end(kind.radius, 1.0),
            end(*charge.speed * *charge.seconds, 0.15),
        );
    }

    /// `aim` is the way of a charge that it is making.
    fn draw_shape(
        &self,
        enemy: &Enemy,
        kind: &Kind,
        aim: Option<Vec2>,
        outline: &Outline,
        batch: &mut Batch,
    ) {
        let sprites = self.sprites;
        let at = blended(enemy.at, enemy.step, sprites.blend);
        let facing = aim.unwrap_or_else(|| self.waddling_facing(enemy));
        let level = if self.is_giant(kind) {
            LEVELS
        } else {
            enemy.id % LEVELS
        };
        let height = self.floor + level as f32 * LEVEL_HEIGHT;
        // A waddling enemy's facing is longer than 1, and its outline grows by as much.
        let reach = outline.reach * facing.norm();
        if !batch.camera.sees(to_world(at, height), reach) {
            return;
        }

        let mut color = kind.color;
        self.each_tint(enemy, |tint, strength| color = color.lerp(tint, strength));
        let body = Body {
            at,
            height,
            facing,
            color,
        };
        outline.draw(&body, &mut batch.sheets);
    }

    fn draw_picture(
        &self,
        enemy: &Enemy,
        kind: &Kind,
        aim: Option<Vec2>,
        flipbook: &Flipbook,
        batch: &mut Batch,
    ) {
        let world = self.world;
        let at = blended(enemy.at, enemy.step, self.sprites.blend);
        let to_hero = self.prey.nearest(at) - at;
        // Its steps shiver in a crowd, so it faces the way that it wants to go.
        let chart = world.content.landscape.state.stage.chart();
        let detour = chart.and_then(|chart| chart.detour(enemy.at));
        let way = aim.or(detour.filter(|way| way.x != 0.0)).unwrap_or(to_hero);

        // One whose feet are lower on the screen stands in front.
        let frontness =
            (0.5 + (self.centre.y - at.y + flipbook.half.y) / (2.0 * self.half.y)).clamp(0.0, 1.0);
        let level = if self.is_giant(kind) {
            LEVELS as f32
        } else {
            frontness * (LEVELS - 1) as f32
        };

        // A giant is being hit nearly all the time, and would otherwise never show its own colours.
        let share = if self.is_giant(kind) { BOSS_FLASH } else { 1.0 };
        let mut cover = Color::TRANSPARENT;
        self.each_tint(enemy, |tint, strength| {
            cover = faded(tint, strength * share)
        });
        let mut frame = enemy.id;
        if !world.horde.state.affected.on(enemy.id).is_stunned {
            let seconds = (world.horde.state.clock / CLOCK_RATE) as f32 * TICK_SECONDS;
            let offset = (enemy.id % LEVELS) as f32 / LEVELS as f32;
            frame = frame.wrapping_add((seconds * flipbook.frame_rate + offset) as u32);
        }

        let figure = Figure {
            middle: to_world(at, self.floor + level * LEVEL_HEIGHT),
            frame,
            is_going_left: way.x < 0.0,
            cover,
        };
        flipbook.draw(figure, batch);
    }

    /// A walking enemy faces the nearest hero, and rocks a little to each side.
    fn waddling_facing(&self, enemy: &Enemy) -> Vec2 {
        let toward = geometry::unit(self.prey.nearest(enemy.at) - enemy.at).unwrap_or(Vec2::x());
        let offset = enemy.id.wrapping_mul(WADDLE_SCATTER);
        let phase = self.world.horde.state.clock.wrapping_add(offset) % WADDLE_PERIOD;
        let sway = (4.0 * phase as f32 / WADDLE_PERIOD as f32 - 2.0).abs() - 1.0;
        toward + geometry::left_of(toward) * sway * self.sprites.waddle.to_radians()
    }

    /// A giant lies above all the others.
    fn is_giant(&self, kind: &Kind) -> bool {
        kind.radius > self.world.horde.state.crowd.widest
    }

    /// Gives `mix` each colour that tints an enemy, with its strength: that of an effect, a chill, a burn
    /// and a hit, in this order.
    #[inline]
    fn each_tint(&self, enemy: &Enemy, mut mix: impl FnMut(Color, f32)) {
        let sprites = self.sprites;
        let mut tint = |color: Color, strength: f32| {
            mix(color.to_opaque(), strength * f32::from(color.a) / 255.0)
        };
        if let Some(color) = self.effects.get(&enemy.id) {
            tint(*color, EFFECT_STRENGTH);
        }
        if enemy.chill > 0 {
            tint(*sprites.chill_color, 1.0);
        }
        if enemy.burn_pulses > 0 {
            tint(*sprites.burn_color, 1.0);
        }
        if enemy.reeling > 0 && sprites.may_flash {
            let flash = f32::from(enemy.reeling) / f32::from(self.world.horde.reel_ticks());
            tint(*sprites.hit_color, flash.min(1.0));
        }
    }
}

impl EnemySprites {
    fn look<'a>(&self, kind: &Kind, world: World, graph: &'a Graph) -> Look<'a> {
        let picture = graph.script::<EnemyPicture>(kind.node);
        if let Some(flipbook) = picture.and_then(|picture| picture.flipbook(kind.radius)) {
            return Look::Picture(flipbook);
        }
        Look::Shape(self.outline(kind, world))
    }

    pub(crate) fn outline(&self, kind: &Kind, world: World) -> Outline {
        // A kind that was made from no shape borrows the first one's.
        let shapes = &world.content.bestiary.shapes;
        let shape = shapes.get(kind.shape).cloned().unwrap_or_default();
        Outline::new(kind, &shape, *self.eye_size, *self.shading)
    }

    /// Half the size of the box in which enemies are drawn, which is the view and room for those at its edge.
    pub(crate) fn half_drawn(&self, world: World, graph: &Graph) -> Vec2 {
        let widest = world.horde.state.crowd.widest;
        let overhang = 2.0 * widest * self.largest_size(world, graph) + 0.5;
        outlook::half(world, graph).add_scalar(overhang)
    }

    /// How many times as wide as its body the widest picture is, or 1 if none is wider.
    fn largest_size(&self, world: World, graph: &Graph) -> f32 {
        let kinds = world.rules.compendium.kinds.iter();
        let pictures = kinds.filter_map(|kind| graph.script::<EnemyPicture>(kind.node));
        pictures.fold(1.0, |largest, picture| largest.max(*picture.size))
    }

    fn draw_shot(&self, shot: &Shot, floor: f32, batch: &mut Batch) {
        let centre = to_world(
            blended(shot.at, shot.step, self.blend),
            floor + *self.shot_height,
        );
        batch.ball(centre, shot.radius * 2.6, Ink::paint(SHOT_SHADOW, 0.6));
        batch.ball(
            centre,
            shot.radius * 1.7,
            Ink::paint(*self.shot_color, 0.35),
        );
        batch.ball(
            centre,
            shot.radius * 0.9,
            Ink::paint(*self.shot_core_color, 0.3),
        );
    }
}
