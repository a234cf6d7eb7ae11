//! The parts that the Create menu makes. Each stands on the ground at its node, and does something as it is.

use arcade::view::{
    logic::{Anyone, Counter, Deed, Pickup, Trigger, When},
    *,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::futures::executor::block_on,
    resource::model::{Model, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
        },
        pivot::PivotBuilder,
        transform::TransformBuilder,
    },
};
use game::rat_rumble::{
    self,
    rules::{RumbleRules, spawning::SpawnPoint},
};

use super::solid;
use crate::open_scene::OpenScene;

const GOLD: Color = Color::opaque(255, 214, 102);
const SLATE: Color = Color::opaque(120, 140, 200);
/// How many flat sides a round prop has.
const SIDES: usize = 20;

#[derive(Clone, Copy)]
pub enum Part {
    Trigger,
    Zone,
    Pickup,
    Counter,
    Wall,
    SpawnPoint,
    Enemy,
    Group,
    Block,
    Cylinder,
    Cone,
    Ball,
    Glow,
}

impl Part {
    /// Those at the top of the menu, in its order.
    pub const MAIN: [Self; 8] = [
        Self::Trigger,
        Self::Zone,
        Self::Pickup,
        Self::Counter,
        Self::Wall,
        Self::SpawnPoint,
        Self::Enemy,
        Self::Group,
    ];

    /// Those that are only seen, until they are made solid.
    pub const PROPS: [Self; 5] = [
        Self::Block,
        Self::Cylinder,
        Self::Cone,
        Self::Ball,
        Self::Glow,
    ];

    /// What the menu calls it, and its node's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Trigger => "Trigger",
            Self::Zone => "Zone",
            Self::Pickup => "Pickup",
            Self::Counter => "Counter",
            Self::Wall => "Wall",
            Self::SpawnPoint => "Spawn Point",
            Self::Enemy => "Enemy",
            Self::Group => "Group",
            Self::Block => "Block",
            Self::Cylinder => "Cylinder",
            Self::Cone => "Cone",
            Self::Ball => "Ball",
            Self::Glow => "Glow",
        }
    }

    /// Whether the scene's game has such a part.
    pub fn suits(self, open: &OpenScene) -> bool {
        if !matches!(self, Self::SpawnPoint | Self::Enemy) {
            return true;
        }
        let folder = rat_rumble::GAME.rules.folder();
        let has_rules = open.scene.graph.only::<RumbleRules>().is_some();
        has_rules || open.path.is_some_and(|path| path.starts_with(folder))
    }

    /// Adds one to the scene, and returns its top node.
    pub fn build(self, scene: &mut Scene, resources: &ResourceManager) -> Result<Handle<Node>> {
        let node = match self {
            Self::Trigger => trigger(&mut scene.graph),
            Self::Zone => zone(&mut scene.graph),
            Self::Pickup => pickup(&mut scene.graph),
            Self::Counter => counter(&mut scene.graph),
            Self::Wall => wall(&mut scene.graph)?,
            Self::SpawnPoint => pivot(&mut scene.graph, SpawnPoint::default()),
            Self::Enemy => enemy(scene, resources)?,
            Self::Group => group(&mut scene.graph),
            Self::Block => prop(&mut scene.graph, cube()),
            Self::Cylinder => prop(&mut scene.graph, cylinder()),
            Self::Cone => prop(&mut scene.graph, cone()),
            Self::Ball => prop(&mut scene.graph, ball()),
            Self::Glow => glow(&mut scene.graph),
        };
        scene.graph[node].set_name(self.name());
        Ok(node)
    }
}

/// Says something as the run starts.
fn trigger(graph: &mut Graph) -> Handle<Node> {
    let say = Deed::Say {
        words: "Hello!".into(),
        seconds: 3.0,
    };
    let script = Trigger {
        actions: vec![say.into()].into(),
        ..Trigger::default()
    };
    pivot(graph, script)
}

/// A pool of colour that hurts a player who walks in. It is one node, so its look follows its scale.
fn zone(graph: &mut Graph) -> Handle<Node> {
    let when = When::EntersZone {
        who: Anyone::Player,
        zone: Handle::NONE,
    };
    let script = Trigger {
        when: when.into(),
        actions: vec![Deed::default().into()].into(),
        ..Trigger::default()
    };
    let look = Glow {
        color: Color::from_rgba(255, 80, 60, 150).into(),
        softness: 0.15.into(),
        additive: false.into(),
    };

    let base = just_off_the_ground().with_script(script).with_script(look);
    let collider = ColliderBuilder::new(base)
        .with_shape(ColliderShape::cylinder(0.5, 1.0))
        .with_sensor(true);
    graph.add_node(collider.build_node())
}

/// A gem that is worth some points.
fn pickup(graph: &mut Graph) -> Handle<Node> {
    let script = Pickup {
        actions: vec![Deed::AddScore { points: 100 }.into()].into(),
        ..Pickup::default()
    };
    let on_a_corner = UnitQuaternion::face_towards(&Vec3::new(1.0, 0.0, -1.0), &Vec3::repeat(1.0));
    let turn = on_a_corner.inverse().to_homogeneous() * Matrix4::new_scaling(0.45);
    let shape = lifted(SurfaceData::make_cube(turn), 0.55);

    let base = BaseBuilder::new().with_script(script);
    graph.add_node(mesh(base, shape, GOLD))
}

/// A number that shows in the HUD.
fn counter(graph: &mut Graph) -> Handle<Node> {
    let script = Counter {
        hud_words: String::from("Count {value}").into(),
        ..Counter::default()
    };
    pivot(graph, script)
}

/// A solid block, whose scale is its length, height and thickness in units.
fn wall(graph: &mut Graph) -> Result<Handle<Node>> {
    let wall = prop(graph, cube());
    let size = Vec3::new(4.0, 1.0, 0.5);
    graph[wall].local_transform_mut().set_scale(size);
    solid::add_collider(graph, wall)?;
    Ok(wall)
}

/// An instance of the usual rat.
fn enemy(scene: &mut Scene, resources: &ResourceManager) -> Result<Handle<Node>> {
    let path = rat_rumble::GAME.rules.file("enemy.rgs");
    match block_on(resources.request::<Model>(&path)) {
        Ok(prefab) => Ok(prefab.instantiate(scene)),
        Err(_) => bail!("{path} does not load; drag an enemy in from the Asset Browser instead"),
    }
}

/// A pool of light, whose scale is its radius.
fn glow(graph: &mut Graph) -> Handle<Node> {
    let script = Glow {
        color: GOLD.with_new_alpha(120).into(),
        softness: 1.0.into(),
        additive: true.into(),
    };
    graph.add_node(PivotBuilder::new(just_off_the_ground().with_script(script)).build_node())
}

/// A disc that lay in the floor would flicker through it. This lifts one, and leaves its Local Position at 0.
fn just_off_the_ground() -> BaseBuilder {
    let lift = TransformBuilder::new().with_rotation_offset(Vec3::new(0.0, 0.03, 0.0));
    BaseBuilder::new().with_local_transform(lift.build())
}

/// An empty node, to hold others or to mark a place. The editor's own Pivot lands in the air, by its camera.
fn group(graph: &mut Graph) -> Handle<Node> {
    graph.add_node(PivotBuilder::new(BaseBuilder::new()).build_node())
}

fn pivot(graph: &mut Graph, script: impl ScriptTrait) -> Handle<Node> {
    graph.add_node(PivotBuilder::new(BaseBuilder::new().with_script(script)).build_node())
}

/// Each prop is one unit wide and high, so its scale is its size.
fn prop(graph: &mut Graph, shape: SurfaceData) -> Handle<Node> {
    graph.add_node(mesh(BaseBuilder::new(), shape, SLATE))
}

fn cube() -> SurfaceData {
    lifted(SurfaceData::make_cube(Matrix4::identity()), 0.5)
}

fn cylinder() -> SurfaceData {
    SurfaceData::make_cylinder(SIDES, 0.5, 1.0, true, &Matrix4::identity())
}

fn cone() -> SurfaceData {
    SurfaceData::make_cone(SIDES, 0.5, 1.0, &Matrix4::identity())
}

fn ball() -> SurfaceData {
    let ball = SurfaceData::make_sphere(SIDES / 2, SIDES, 0.5, &Matrix4::identity());
    lifted(ball, 0.5)
}

/// Raises a shape that is built round its middle. If the engine's own matrix raised it, the normals of its
/// upper faces would point inwards, and those faces would look white.
fn lifted(mut shape: SurfaceData, height: f32) -> SurfaceData {
    if let Ok(vertices) = shape.vertex_buffer.modify().cast_data_mut::<StaticVertex>() {
        for vertex in vertices {
            vertex.position.y += height;
        }
    }
    shape
}

/// A Tint gives the mesh its colour, which is then one field.
fn mesh(base: BaseBuilder, shape: SurfaceData, color: Color) -> Node {
    let tint = Tint {
        coat: color.into(),
        flash: None,
    };
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(shape)).build();
    MeshBuilder::new(base.with_script(tint))
        .with_surfaces(vec![surface])
        .build_node()
}
