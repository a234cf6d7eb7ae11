//! The horde's baseline: the same crowd as one scripted node for each enemy, stepped by the engine with physics off.
//!
//! The nodes do what the horde does in a tick. They are sorted into a grid, and each chases the hero, queues,
//! is pushed by its neighbours and keeps out of obstacles. They take turns at steering just as the horde's
//! enemies do. Those in view then get the same triangles, from the same code. Only the horde has weapons to work out.

use arcade::{
    Run,
    bench::{cosmetic_update, new_engine},
    view::*,
};
use fyrox::{
    engine::{ApplicationLoopController, Engine},
    scene::{base::BaseBuilder, pivot::PivotBuilder},
};

use crate::survivors::{
    rules::{horde::tuning::Jostle, landscape::Obstacle, world::World},
    view::{
        enemies::EnemySprites,
        outline::{Body, Outline},
    },
};

/// An enemy within this distance of the hero steers on every tick, in units.
const ALERT_RANGE: f32 = 3.0;
/// Any other that is on screen steers once in this many ticks.
const SEEN_TICKS: u32 = 2;
/// Neighbours move an enemy by at most this much in a tick, in units.
const LONGEST_PUSH: f32 = 0.12;
/// The grid has this many cells along each side, and wraps round.
const GRID_SIDE: i32 = 128;

/// The hero's script. It runs first in each tick, and files every enemy's place for the others to read.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b7f3c52-91de-4a6b-8c34-5e2d7a90f1c8")]
struct Quarry {
    #[visit(skip)]
    #[reflect(hidden)]
    field: Field,
}

/// All that an enemy needs to know of the others, and of the ground.
#[derive(Default, Debug, Clone)]
struct Field {
    hero: Vec2,
    hero_radius: f32,
    half_view: Vec2,
    jostle: Jostle,
    obstacles: Vec<Obstacle>,
    beat: u32,
    /// No two enemies touch that are further apart than this, in units.
    cell_side: f32,
    /// The place and the radius of each enemy in each cell.
    cells: Vec<Vec<(Vec2, f32)>>,
}

impl Field {
    /// The cell that is this many columns and rows from a point's own.
    fn cell(&self, at: Vec2, across: i32, up: i32) -> usize {
        let column = (at.x / self.cell_side + GRID_SIDE as f32 / 2.0) as i32 + across;
        let row = (at.y / self.cell_side + GRID_SIDE as f32 / 2.0) as i32 + up;
        (row.rem_euclid(GRID_SIDE) * GRID_SIDE + column.rem_euclid(GRID_SIDE)) as usize
    }

    /// How many ticks an enemy here keeps its step.
    fn period(&self, at: Vec2) -> u32 {
        let offset = at - self.hero;
        if offset.norm_squared() < ALERT_RANGE * ALERT_RANGE {
            1
        } else if offset.x.abs() < self.half_view.x && offset.y.abs() < self.half_view.y {
            SEEN_TICKS
        } else {
            *self.jostle.unseen_ticks
        }
    }
}

impl ScriptTrait for Quarry {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let field = &mut self.field;
        field.beat += 1;
        field.cells.iter_mut().for_each(Vec::clear);
        for (at, chaser) in chasers(&context.scene.graph) {
            let cell = field.cell(at, 0, 0);
            field.cells[cell].push((at, chaser.radius));
        }
        Ok(())
    }
}

/// One enemy.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "fce2013c-86bc-43d8-aba6-2a1386931b7d")]
struct Chaser {
    quarry: Handle<Node>,
    id: u32,
    kind: u16,
    radius: f32,
    speed: f32,
    step: Vec2,
}

impl Chaser {
    fn steer(&mut self, at: Vec2, period: u32, field: &Field) {
        let toward = geometry::unit(field.hero - at).unwrap_or(Vec2::x());
        let mut push = Vec2::zeros();
        let mut blocked = 0.0;
        for up in -1..=1 {
            for across in -1..=1 {
                for (other, radius) in &field.cells[field.cell(at, across, up)] {
                    let away = at - other;
                    let apart = self.radius + radius;
                    let weight = apart * apart / (away.norm_squared() + 1e-6) - 1.0;
                    if weight > 0.0 {
                        push += away * weight;
                        blocked += (-away.dot(&toward) * weight).max(0.0);
                    }
                }
            }
        }

        let jostle = &field.jostle;
        let freedom = (1.0 - blocked / *jostle.patience).max(0.0);
        let room = (field.hero - at).norm() - self.radius - field.hero_radius;
        let stride = (self.speed * TICK_SECONDS * freedom).min(room * *jostle.yielding);
        let push = (push * *jostle.stiffness).cap_magnitude(LONGEST_PUSH);
        let mut to = at + toward * stride + push / period as f32;
        for obstacle in &field.obstacles {
            to = obstacle.expel(to, self.radius);
        }
        self.step = to - at;
    }
}

impl ScriptTrait for Chaser {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let at = place_of(graph.try_get_node(context.handle)?);
        if let Some(Quarry { field }) = graph.script(self.quarry) {
            let period = field.period(at);
            if (field.beat + self.id).is_multiple_of(period) {
                self.steer(at, period, field);
            }
        }
        let node = graph.try_get_node_mut(context.handle)?;
        node.local_transform_mut().offset(to_world(self.step, 0.0));
        Ok(())
    }
}

fn place_of(node: &Node) -> Vec2 {
    let position = node.local_transform().position();
    Vec2::new(position.x, -position.z)
}

fn chasers(graph: &Graph) -> impl Iterator<Item = (Vec2, &Chaser)> {
    let nodes = graph.linear_iter();
    nodes.filter_map(|node| Some((place_of(node), node.try_get_script()?)))
}

/// A scene of scripted enemies, and the engine that steps it.
pub struct NodeHorde {
    engine: Engine,
    scene: Handle<Scene>,
    hero: Vec2,
    /// Half the size of the box about the hero in which enemies are drawn.
    half_drawn: Vec2,
    /// The outline and the colour of each kind.
    looks: Vec<(Outline, Color)>,
    /// The triangles of the last tick.
    pub layer: Layer,
}

impl NodeHorde {
    /// Has a node for each of the run's enemies, where that is now.
    pub fn copy_of(run: &Run) -> Result<Self> {
        let graph = &run.scene.graph;
        let world = World::of(graph).context("the scene is not whole")?;
        let sprites: &EnemySprites = graph.only().context("the scene draws no enemies")?;
        let kinds = world.horde.state.crowd.kinds.iter();
        let looks = kinds.map(|kind| (sprites.outline(kind, world), kind.color));

        let mut engine = new_engine(Default::default())?;
        let scene = engine.scenes.add(scene_of(world));
        engine.register_scripted_scene(scene);
        let mut horde = Self {
            engine,
            scene,
            hero: world.frame().centre,
            half_drawn: sprites.half_drawn(world, graph),
            looks: looks.collect(),
            layer: Layer::default(),
        };
        // The first tick starts every script, so it is no ordinary one.
        horde.tick();
        Ok(horde)
    }

    /// Plays a tick, and builds its vertices.
    pub fn tick(&mut self) {
        let running = true.into();
        let controller = ApplicationLoopController::Headless { running: &running };
        let switches = [(self.scene, cosmetic_update())].into_iter().collect();
        self.engine
            .pre_update(TICK_SECONDS, controller, &mut 0.0, switches);

        self.layer.vertices.clear();
        self.layer.triangles.clear();
        for (at, chaser) in chasers(&self.engine.scenes[self.scene].graph) {
            let offset = self.hero - at;
            if offset.x.abs() > self.half_drawn.x || offset.y.abs() > self.half_drawn.y {
                continue;
            }
            let (outline, color) = &self.looks[usize::from(chaser.kind)];
            let body = Body {
                at,
                height: 0.0,
                facing: geometry::unit(offset).unwrap_or(Vec2::x()),
                color: *color,
            };
            outline.draw(&body, &mut self.layer);
        }
    }
}

fn scene_of(world: World) -> Scene {
    let crowd = &world.horde.state.crowd;
    let frame = world.frame();
    let half_gap = *world.horde.gap / 2.0;
    let obstacles = world
        .content
        .landscape
        .obstacles(frame.centre, world.horde.bounds(frame.size));
    let field = Field {
        hero: frame.centre,
        hero_radius: *world.player.radius,
        half_view: frame.size / 2.0,
        jostle: world.horde.jostle.clone(),
        obstacles: obstacles.collect(),
        beat: 0,
        cell_side: 2.0 * (crowd.widest + half_gap),
        cells: vec![Vec::new(); (GRID_SIDE * GRID_SIDE) as usize],
    };

    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let base = BaseBuilder::new().with_script(Quarry { field });
    let quarry = PivotBuilder::new(base).build(graph).to_base();
    for enemy in &crowd.enemies {
        let kind = crowd.kind(enemy);
        let base = BaseBuilder::new().with_script(Chaser {
            quarry,
            id: enemy.id,
            kind: enemy.kind,
            radius: kind.radius + half_gap,
            speed: kind.speed,
            step: enemy.step,
        });
        let node = PivotBuilder::new(base).build(graph).to_base();
        graph.place(node, to_world(enemy.at, 0.0), 0.0);
    }
    scene
}
