//! A model in no particular format, and the building of the engine's nodes from it.

use fyrox::{
    graph::NodeMapping,
    material::MaterialResource,
    resource::model::Model,
    scene::{
        animation::AnimationPlayerBuilder,
        base::BaseBuilder,
        light::{
            BaseLightBuilder, directional::DirectionalLightBuilder, point::PointLightBuilder,
            spot::SpotLightBuilder,
        },
        mesh::{
            Mesh, MeshBuilder,
            surface::{BlendShape, Surface, SurfaceResource},
        },
        pivot::PivotBuilder,
        transform::Transform,
    },
};

use super::{
    Import,
    clips::{self, Clip},
    limits::{self, Allowance, DEEPEST_NESTING},
    names,
};
use crate::engine::*;

/// Parts, skins and channels refer to each other by index, and the importer has checked each one.
#[derive(Default)]
pub struct Blueprint {
    pub parts: Vec<Part>,
    pub skins: Vec<Vec<Bone>>,
    pub clips: Vec<Clip>,
    /// Whether parts of one name are told apart by their ancestors before they are numbered.
    pub qualifies_names: bool,
}

/// One node.
#[derive(Default)]
pub struct Part {
    pub name: String,
    pub parent: Option<usize>,
    pub transform: Transform,
    pub content: Content,
    pub is_hidden: bool,
    /// It counts only for the naming of the others, and is then removed with all below it.
    pub is_left_out: bool,
}

#[derive(Default)]
pub enum Content {
    #[default]
    Empty,
    Mesh(MeshContent),
    Light(Light),
}

#[derive(Clone, Default)]
pub struct MeshContent {
    pub surfaces: Vec<(SurfaceResource, MaterialResource)>,
    pub blend_shapes: Vec<BlendShape>,
    pub skin: Option<usize>,
    /// Whether its own node is one more bone, after those of the skin.
    pub has_loose_vertices: bool,
}

#[derive(Clone, Copy)]
pub struct Bone {
    pub part: usize,
    /// Takes a vertex from the mesh's space into the bone's, as they stood when they were bound.
    pub inverse_bind: Matrix4<f32>,
}

pub struct Light {
    pub color: Color,
    pub beam: Beam,
}

pub enum Beam {
    Point {
        reach: f32,
    },
    /// Its angles are in radians, across the whole cone.
    Spot {
        reach: f32,
        inner: f32,
        outer: f32,
    },
    Directional,
}

impl Blueprint {
    pub fn set_parent(&mut self, child: usize, parent: usize) -> Result<()> {
        let child = self.parts.get_mut(child).context("a node is missing")?;
        ensure!(child.parent.is_none(), "a node has two parents");
        child.parent = Some(parent);
        Ok(())
    }

    /// The part, its parent, and so on. Only after `check_nesting` is that sure to end.
    pub fn lineage(&self, part: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(part), |part| self.parts[*part].parent)
    }

    /// This also refuses parts that contain each other.
    pub fn check_nesting(&self) -> Result<()> {
        for part in 0..self.parts.len() {
            ensure!(
                self.lineage(part).nth(DEEPEST_NESTING).is_none(),
                "its nodes nest more than {DEEPEST_NESTING} deep; flatten them"
            );
        }
        Ok(())
    }

    pub fn build(self, mut import: Import) -> Result<Model> {
        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        let root = graph.get_root();
        let file_name = import.path.file_name().unwrap_or_default();
        graph[root].set_name(file_name.to_string_lossy());

        let nodes = self.add_parts(graph);
        self.bind_skins(&nodes, graph, &mut import.limits.nodes)?;
        if !self.clips.is_empty() {
            let animations = clips::into_animations(self.clips, &nodes, graph);
            AnimationPlayerBuilder::new(BaseBuilder::new().with_name("AnimationPlayer"))
                .with_animations(animations)
                .build(graph);
        }

        if self.qualifies_names {
            names::qualify_by_ancestors(graph);
        }
        for (part, node) in self.parts.iter().zip(nodes) {
            if part.is_left_out && graph.is_valid_handle(node) {
                graph.remove_node(node);
            }
        }
        names::number_namesakes(graph);

        import.warnings.leave_on(&mut graph[root]);
        graph.update_hierarchical_data();
        Ok(Model::new(NodeMapping::UseNames, scene))
    }

    /// Gives the node of each part.
    fn add_parts(&self, graph: &mut Graph) -> Vec<Handle<Node>> {
        let mut inverse_binds = vec![None; self.parts.len()];
        for bone in self.skins.iter().flatten() {
            inverse_binds[bone.part].get_or_insert(bone.inverse_bind);
        }

        let mut nodes = Vec::new();
        for (part, inverse_bind) in self.parts.iter().zip(inverse_binds) {
            let base = BaseBuilder::new()
                .with_name(&part.name)
                .with_visibility(!part.is_hidden)
                .with_local_transform(part.transform.clone())
                .with_inv_bind_pose_transform(inverse_bind.unwrap_or(Matrix4::identity()));
            nodes.push(graph.add_node(part.content.node(base)));
        }
        for (part, node) in self.parts.iter().zip(&nodes) {
            if let Some(parent) = part.parent {
                graph.link_nodes(*node, nodes[parent]);
            }
        }
        nodes
    }

    fn bind_skins(
        &self,
        nodes: &[Handle<Node>],
        graph: &mut Graph,
        allowance: &mut Allowance,
    ) -> Result<()> {
        let mut joints = Joints {
            by_part: nodes.iter().map(|node| vec![*node]).collect(),
            allowance,
        };
        let mut skins = Vec::new();
        for (skin, bones) in self.skins.iter().enumerate() {
            let mut handles = Vec::new();
            for bone in bones {
                handles.push(joints.find_or_add(*bone, skin, graph)?);
            }
            skins.push(handles);
        }

        for (index, part) in self.parts.iter().enumerate() {
            let Content::Mesh(content) = &part.content else {
                continue;
            };
            let Some(skin) = content.skin else {
                continue;
            };
            let mut bones = skins[skin].clone();
            if content.has_loose_vertices {
                let own = Bone {
                    part: index,
                    inverse_bind: Matrix4::identity(),
                };
                bones.push(joints.find_or_add(own, skin, graph)?);
            }
            limits::check_bones(bones.len())?;
            if let Some(mesh) = graph[nodes[index]].cast_mut::<Mesh>() {
                for surface in mesh.surfaces_mut() {
                    surface.bones.set_value_silent(bones.clone());
                }
            }
        }
        Ok(())
    }
}

/// The engine keeps a bone's inverse bind pose on its node. So a bone that several skins bind in
/// different poses gets a child for each further pose.
struct Joints<'a> {
    /// For each part, its own node and then those children.
    by_part: Vec<Vec<Handle<Node>>>,
    allowance: &'a mut Allowance,
}

impl Joints<'_> {
    fn find_or_add(&mut self, bone: Bone, skin: usize, graph: &mut Graph) -> Result<Handle<Node>> {
        let joints = &mut self.by_part[bone.part];
        for joint in joints.iter() {
            if graph[*joint].inv_bind_pose_transform() == bone.inverse_bind {
                return Ok(*joint);
            }
        }
        self.allowance.spend(1)?;
        let base = BaseBuilder::new()
            .with_name(format!("{}:{skin}", graph[joints[0]].name()))
            .with_inv_bind_pose_transform(bone.inverse_bind);
        let joint = graph.add_node(PivotBuilder::new(base).build_node());
        graph.link_nodes(joint, joints[0]);
        joints.push(joint);
        Ok(joint)
    }
}

impl Content {
    fn node(&self, base: BaseBuilder) -> Node {
        match self {
            Self::Empty => PivotBuilder::new(base).build_node(),
            Self::Mesh(mesh) => mesh.node(base),
            Self::Light(light) => light.node(base),
        }
    }
}

impl MeshContent {
    fn node(&self, base: BaseBuilder) -> Node {
        let mut surfaces = Vec::new();
        for (data, material) in &self.surfaces {
            let mut surface = Surface::new(data.clone());
            surface.set_material(material.clone());
            surfaces.push(surface);
        }
        MeshBuilder::new(base)
            .with_surfaces(surfaces)
            .with_blend_shapes(self.blend_shapes.clone())
            .build_node()
    }
}

impl Light {
    fn node(&self, base: BaseBuilder) -> Node {
        let light = BaseLightBuilder::new(base).with_color(self.color);
        match self.beam {
            Beam::Point { reach } => PointLightBuilder::new(light)
                .with_radius(reach)
                .build_node(),
            Beam::Spot {
                reach,
                inner,
                outer,
            } => SpotLightBuilder::new(light)
                .with_distance(reach)
                .with_hotspot_cone_angle(inner)
                .with_falloff_angle_delta(outer - inner)
                .build_node(),
            Beam::Directional => DirectionalLightBuilder::new(light).build_node(),
        }
    }
}
