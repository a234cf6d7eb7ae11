//! Turns the engine's own kinds of node into pieces.
//!
//! A mesh gives a piece for each surface, and a terrain one for each layer of each chunk. A sprite, a
//! rectangle and each particle are all the same unit square, moved into place. `unsupported` warns of the
//! kinds of node that are not here.

use std::rc::Rc;

use fyrox::{
    core::{
        algebra::Vector4,
        math::{Matrix4Ext, Rect},
    },
    fxhash::FxHashMap,
    material::{Material, MaterialResource},
    scene::{
        dim2::rectangle::Rectangle,
        mesh::{
            Mesh, RenderPath,
            buffer::{VertexAttributeUsage as Usage, VertexReadTrait, VertexViewRef},
        },
        particle_system::ParticleSystem,
        sprite::Sprite,
        terrain::Terrain,
        tilemap::TileMap,
    },
};

use super::{
    Batch, CameraView, Placement,
    finish::{Blend, Finish},
    piece::Piece,
    shapes::{Shape, Shapes, read_vertices},
    streams, terrain,
};
use crate::{
    assets::import::{MOST_BONES, pixels},
    prelude::*,
};

/// The engine gives each particle as this many vertices, all at its centre.
const VERTICES_A_PARTICLE: usize = 4;
/// Blended pieces are drawn from far to near. These put a terrain's layers first, and then tile maps.
const TERRAIN_DISTANCE: f32 = f32::INFINITY;
const TILE_MAP_DISTANCE: f32 = f32::MAX;

/// Whether the node's tag has this word in it. Spaces and commas part a tag's words.
pub fn is_tagged(node: &Node, word: &str) -> bool {
    node.tag()
        .split([' ', ','])
        .any(|tag| tag.eq_ignore_ascii_case(word))
}

pub struct NodeReader {
    shapes: Shapes,
    square: Rc<Shape>,
    /// The finishes that have been read in this frame, by their material's key.
    finishes: FxHashMap<u64, Finish>,
    /// The time that animated tiles go by.
    pub seconds: f32,
}

impl Default for NodeReader {
    fn default() -> Self {
        Self {
            shapes: Shapes::default(),
            square: Rc::new(Shape::square()),
            finishes: Default::default(),
            seconds: 0.0,
        }
    }
}

impl NodeReader {
    pub fn end_frame(&mut self) {
        self.finishes.clear();
        self.shapes.forget_unused();
    }

    /// Adds a node's pieces to the batch, tinted as its placement says.
    pub fn read(&mut self, node: &Node, at: &Placement, batch: &mut Batch) {
        let first = batch.pieces.len();
        if let Some(mesh) = node.cast::<Mesh>() {
            self.mesh(mesh, at, batch);
        } else if let Some(sprite) = node.cast::<Sprite>() {
            self.sprite(sprite, at, batch);
        } else if let Some(rectangle) = node.cast::<Rectangle>() {
            self.rectangle(rectangle, at, batch);
        } else if node.cast::<ParticleSystem>().is_some() {
            self.particles(node, at, batch);
        } else if node.cast::<TileMap>().is_some() {
            self.tiles(node, at, batch);
        } else if let Some(terrain) = node.cast::<Terrain>() {
            self.terrain(terrain, at, batch);
        }

        for piece in &mut batch.pieces[first..] {
            at.tint(node, &mut piece.finish);
        }
    }

    /// The standard material stands in for one that is not loaded.
    fn finish(&mut self, material: &MaterialResource) -> Finish {
        let read = || match material.data_ref().as_loaded_ref() {
            Some(material) => Finish::of(material),
            None => Finish::of(&Material::standard()),
        };
        self.finishes
            .entry(material.key())
            .or_insert_with(read)
            .clone()
    }

    fn mesh(&mut self, mesh: &Mesh, at: &Placement, batch: &mut Batch) {
        for surface in mesh.surfaces() {
            let weights = mesh.blend_shapes();
            let Some(shape) = self
                .shapes
                .of_surface(surface.data_ref(), weights, mesh.handle())
            else {
                continue;
            };
            let finish = self.surface_finish(mesh, surface.material());
            if surface.bones().is_empty() {
                batch.add(shape, finish, at.transform);
                continue;
            }

            // Bones can take a shape anywhere, so a skinned one is drawn whether or not its node is in view.
            let bones = surface.bones().iter().take(MOST_BONES);
            batch.pieces.push(Piece {
                shape,
                finish,
                transform: at.transform,
                bones: bones.map(|bone| bone_transform(at.graph, *bone)).collect(),
                distance: (at.transform.position() - batch.camera.eye).norm(),
            });
        }
    }

    fn surface_finish(&mut self, mesh: &Mesh, material: &MaterialResource) -> Finish {
        let mut finish = self.finish(material);
        if mesh.render_path() == RenderPath::Forward {
            finish.state.blend = Blend::Covers;
        }

        let is_plain_glass = finish.state.blend != Blend::Opaque && finish.state.texture.is_none();
        if is_plain_glass && !finish.is_imported {
            return finish.flat(Color::WHITE);
        }
        finish
    }

    fn sprite(&mut self, sprite: &Sprite, at: &Placement, batch: &mut Batch) {
        let mut finish = self.finish(sprite.material()).flat(sprite.color());
        finish.texels = texels(sprite.uv_rect(), sprite.is_flip_x(), sprite.is_flip_y());

        let centre = at.transform.position();
        let transform = facing(&batch.camera, centre, sprite.size(), sprite.rotation());
        batch.add(self.square.clone(), finish, transform);
    }

    fn rectangle(&mut self, rectangle: &Rectangle, at: &Placement, batch: &mut Batch) {
        // The engine's 2D camera sees a rectangle from behind, so its picture is flipped to start with.
        let flips_x = !rectangle.is_flip_x();
        let mut finish = self.finish(rectangle.material()).flat(rectangle.color());
        finish.texels = texels(rectangle.uv_rect(), flips_x, rectangle.is_flip_y());
        batch.add(self.square.clone(), finish, at.transform);
    }

    fn particles(&mut self, node: &Node, at: &Placement, batch: &mut Batch) {
        for stream in streams::collect(node, at.graph, &batch.camera, self.seconds) {
            let mut finish = self.finish(&stream.material);
            let whole_picture = Rect::new(0.0, 0.0, 1.0, 1.0);
            finish.texels = texels(whole_picture, false, true);
            if let Some(texture) = &finish.state.texture {
                let has_alpha = pixels::has_alpha(texture.data_ref().pixel_kind());
                finish.state.is_mask = !has_alpha;
            }

            let vertices = stream.vertices.iter().zip(read_vertices(&stream.vertices));
            for (vertex, particle) in vertices.step_by(VERTICES_A_PARTICLE) {
                let radius = read_number(&vertex, Usage::Custom0).unwrap_or(0.0);
                let rotation = read_number(&vertex, Usage::Custom1).unwrap_or(0.0);
                let centre = particle.position.into();
                let transform = facing(&batch.camera, centre, 2.0 * radius, rotation);

                let [r, g, b, a] = particle.color;
                let finish = finish.clone().flat(Color { r, g, b, a });
                batch.add(self.square.clone(), finish, transform);
            }
        }
    }

    fn tiles(&mut self, node: &Node, at: &Placement, batch: &mut Batch) {
        for stream in streams::collect(node, at.graph, &batch.camera, self.seconds) {
            let mut finish = self.finish(&stream.material).flat(Color::WHITE);
            // A tile's place in its picture is given in pixels, and the shader wants it from 0 to 1.
            let texture = finish.state.texture.as_ref();
            let size = texture.and_then(|texture| texture.data_ref().kind().rectangle_size());
            if let Some(size) = size {
                finish.texels = Vector4::new(0.0, 0.0, 1.0 / size.x as f32, 1.0 / size.y as f32);
            }

            let vertices = read_vertices(&stream.vertices);
            let triangles = stream.triangles.triangles_ref().to_vec();
            batch.pieces.push(Piece {
                shape: self.shapes.share(Shape::new(vertices, triangles)),
                finish,
                transform: Matrix4::identity(),
                bones: Vec::new(),
                distance: TILE_MAP_DISTANCE,
            });
        }
    }

    /// The first layer is solid ground, and each of the others covers it where its mask says.
    fn terrain(&mut self, terrain: &Terrain, at: &Placement, batch: &mut Batch) {
        for (index, layer) in terrain.layers().iter().enumerate() {
            let mut finish = self.finish(&layer.material);
            finish.state.blend = if index == 0 {
                Blend::Opaque
            } else {
                Blend::Covers
            };
            finish.state.cutoff = 0.0;

            for chunk in terrain.chunks_ref() {
                let Some(shape) = terrain::shape(chunk, index, &mut self.shapes) else {
                    continue;
                };
                let transform = at.transform * Matrix4::new_translation(&chunk.position());
                if let Some(piece) = batch.add(shape, finish.clone(), transform) {
                    piece.distance = TERRAIN_DISTANCE;
                }
            }
        }
    }
}

/// Takes a vertex from where it was modelled to where this bone has carried it in the scene.
fn bone_transform(graph: &Graph, bone: Handle<Node>) -> Matrix4<f32> {
    let to_bone = match graph.try_get_node(bone) {
        Ok(node) => node.inv_bind_pose_transform(),
        Err(_) => Matrix4::identity(),
    };
    graph.world_transform(bone) * to_bone
}

/// Reads an attribute that is a single number, for which the engine has no reader.
fn read_number(vertex: &VertexViewRef, usage: Usage) -> Option<f32> {
    let (bytes, layout) = vertex.data_layout_ref();
    let offset = usize::from(layout[usage as usize]?.offset);
    let number = bytes.get(offset..)?.first_chunk()?;
    Some(f32::from_ne_bytes(*number))
}

/// The offset and the scale that show this part of a picture, for [`Finish::texels`].
fn texels(part: Rect<f32>, flips_x: bool, flips_y: bool) -> Vector4<f32> {
    let mut start = part.position;
    let mut span = part.size;
    if flips_x {
        start.x += span.x;
        span.x = -span.x;
    }
    if flips_y {
        start.y += span.y;
        span.y = -span.y;
    }
    Vector4::new(start.x, start.y, span.x, span.y)
}

/// The transform that turns the unit square to face the camera, and then clockwise by `rotation` radians.
fn facing(camera: &CameraView, centre: Vec3, size: f32, rotation: f32) -> Matrix4<f32> {
    let (sin, cos) = rotation.sin_cos();
    let right = camera.right * cos - camera.up * sin;
    let up = camera.right * sin + camera.up * cos;
    let front = right.cross(&up);

    let axis = |direction: Vec3| (direction * size).push(0.0);
    Matrix4::from_columns(&[axis(right), axis(up), axis(front), centre.push(1.0)])
}
