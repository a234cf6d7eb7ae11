//! The Enemy sprites script, which draws every enemy and enemy shot on screen.
//!
//! Enemies have no nodes. Each frame, this script writes a few flat triangles for each into the frame's
//! one batch, so that thousands cost a single draw call.

use arcade::view::*;

use super::{motion::blended, outline::Outline, weapon_look::has_shape};
use crate::survivors::rules::{
    horde::{
        enemy::{Enemy, Shot},
        tuning::ChargeStage,
    },
    world::World,
};

/// Enemies lie at this many heights, so that two that overlap do not flicker as their order changes.
const LEVELS: u32 = 32;
const LEVEL_HEIGHT: f32 = 0.02;
/// The direction towards the light, on the ground.
const LIGHT: Vec2 = Vec2::new(-0.6, 0.8);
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
        let floor = at.point(Vec3::zeros()).y;
        let here = world.player.state.at;
        let half = (*world.rules.view / 2.0).add_scalar(2.0 * crowd.widest + 0.5);
        let is_on_screen = |point: Vec2| (point - here).abs() <= half;

        // Each kind's outline is made when the first of that kind is drawn.
        let mut outlines: Vec<Option<Outline>> = crowd.kinds.iter().map(|_| None).collect();
        let mut draw = |enemy: &Enemy| {
            let outline =
                outlines[usize::from(enemy.kind)].get_or_insert_with(|| self.outline(enemy, world));
            self.draw_enemy(enemy, outline, world, floor, batch);
        };
        for enemy in crowd.small_within(here, half.norm()) {
            if is_on_screen(enemy.at) {
                draw(enemy);
            }
        }
        for giant in &crowd.giants {
            let bosses = &world.rules.compendium.bosses;
            let has_model = giant
                .boss
                .is_some_and(|boss| has_shape(at.graph, bosses[boss].node));
            if !has_model {
                draw(&giant.body);
            }
        }

        for shot in &world.horde.state.shots {
            if is_on_screen(shot.at) {
                self.draw_shot(shot, floor, batch);
            }
        }
    }
}

impl EnemySprites {
    fn outline(&self, enemy: &Enemy, world: World) -> Outline {
        let kind = world.horde.state.crowd.kind(enemy);
        let shape = world
            .content
            .bestiary
            .shapes
            .get(kind.shape)
            .cloned()
            .unwrap_or_default();
        Outline::new(kind, &shape, *self.eye_size)
    }

    fn draw_enemy(
        &self,
        enemy: &Enemy,
        outline: &Outline,
        world: World,
        floor: f32,
        batch: &mut Batch,
    ) {
        let horde = world.horde;
        let kind = horde.state.crowd.kind(enemy);
        let at = blended(enemy.at, enemy.step, self.blend);
        let stage = horde.charge.timing().stage(enemy, kind, horde.state.clock);
        let facing = match stage {
            ChargeStage::Walking => self.waddling_facing(enemy, world),
            ChargeStage::WindingUp | ChargeStage::Charging => enemy.aim(),
        };
        let leftward = geometry::left_of(facing);

        if stage == ChargeStage::WindingUp {
            let length = *horde.charge.speed * *horde.charge.seconds;
            let side = to_world(leftward * kind.radius, 0.0);
            let end = |distance: f32, strength: f32| {
                let point = to_world(at + facing * distance, floor + *self.shot_height);
                let ink = Ink::paint(faded(*self.warning_color, strength), 0.3);
                StripEnd::new(point, side, ink)
            };
            batch.strip(end(kind.radius, 1.0), end(length, 0.15));
        }

        // A giant lies above all the others.
        let is_giant = kind.radius > horde.state.crowd.widest;
        let level = if is_giant { LEVELS } else { enemy.id % LEVELS };
        let height = floor + level as f32 * LEVEL_HEIGHT;
        let placed = |point: Vec2| at + facing * point.x + leftward * point.y;

        let body = self.body_color(enemy, kind.color, world);
        let light = Vec2::new(facing.dot(&LIGHT), facing.perp(&LIGHT));
        for facet in &outline.facets {
            let shade = (0.5 - 0.5 * facet.slope.dot(&light)).clamp(0.0, 1.0);
            let color = body.lerp(Color::BLACK, *self.shading * shade);
            let corners = [at, placed(facet.from), placed(facet.to)];
            batch
                .sheets
                .triangle(corners.map(|corner| Vertex::unlit(to_world(corner, height), color)));
        }

        let eye_height = height + LEVEL_HEIGHT / 2.0;
        for eye in &outline.eyes {
            let vertices =
                eye.map(|corner| Vertex::unlit(to_world(placed(corner), eye_height), kind.eyes));
            batch.sheets.triangle(vertices);
        }
    }

    /// A walking enemy faces the player, and rocks a little to each side.
    fn waddling_facing(&self, enemy: &Enemy, world: World) -> Vec2 {
        let toward = geometry::unit(world.player.state.at - enemy.at).unwrap_or(Vec2::x());
        let offset = enemy.id.wrapping_mul(WADDLE_SCATTER);
        let phase = world.horde.state.clock.wrapping_add(offset) % WADDLE_PERIOD;
        let sway = (4.0 * phase as f32 / WADDLE_PERIOD as f32 - 2.0).abs() - 1.0;
        toward + geometry::left_of(toward) * sway * self.waddle.to_radians()
    }

    /// Its kind's colour, tinted if it is chilled, burning or has just been hit.
    fn body_color(&self, enemy: &Enemy, mut color: Color, world: World) -> Color {
        if enemy.chill > 0 {
            color = tinted(color, *self.chill_color, 1.0);
        }
        if enemy.burn_pulses > 0 {
            color = tinted(color, *self.burn_color, 1.0);
        }
        if enemy.reeling > 0 && self.may_flash {
            let flash = f32::from(enemy.reeling) / f32::from(world.horde.reel_ticks());
            color = tinted(color, *self.hit_color, flash.min(1.0));
        }
        color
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

/// Mixes in a tint, as strongly as its alpha times `strength`.
fn tinted(color: Color, tint: Color, strength: f32) -> Color {
    color.lerp(tint.to_opaque(), strength * f32::from(tint.a) / 255.0)
}
