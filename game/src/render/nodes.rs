//! Turns the engine's own kinds of node into pieces.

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
            buffer::{VertexAttributeUsage as Usage, VertexReadTrait},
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

pub fn is_tagged(node: &Node, word: &str) -> bool {
    node.tag()
        .split([' ', ','])
        .any(|tag| tag.eq_ignore_ascii_case(word))
}

pub struct NodeReader {
    shapes: Shapes,
    square: Rc<Shape>,
    /// By material, for one frame.
    finishes: FxHashMap<u64, Finish>,
    /// Turns the pages of animated tiles.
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

    pub fn read(&mut self, node: &Node, at: &Placement, batch: &mut Batch) {
        let first = batch.pieces.len();
        if let Some(mesh) = node.cast::<Mesh>() {
            self.mesh(mesh, at, batch);
        } else if let Some(sprite) = node.cast::<Sprite>() {
            let mut finish = self.finish(sprite.material()).flat(sprite.color());
            finish.texels = texels(sprite.uv_rect(), sprite.is_flip_x(), sprite.is_flip_y());
            let transform = facing(
                &batch.camera,
                at.transform.position(),
                sprite.size(),
                sprite.rotation(),
            );
            batch.add(self.square.clone(), finish, transform);
        } else if let Some(rectangle) = node.cast::<Rectangle>() {
            let mut finish = self.finish(rectangle.material()).flat(rectangle.color());
            // The engine's 2D camera sees it from behind.
            finish.texels = texels(
                rectangle.uv_rect(),
                !rectangle.is_flip_x(),
                rectangle.is_flip_y(),
            );
            batch.add(self.square.clone(), finish, at.transform);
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

    fn finish(&mut self, material: &MaterialResource) -> Finish {
        let read = || {
            material
                .data_ref()
                .as_loaded_ref()
                .map_or_else(|| Finish::of(&Material::standard()), Finish::of)
        };
        self.finishes
            .entry(material.key())
            .or_insert_with(read)
            .clone()
    }

    fn mesh(&mut self, mesh: &Mesh, at: &Placement, batch: &mut Batch) {
        for surface in mesh.surfaces() {
            let Some(shape) =
                self.shapes
                    .of_surface(surface.data_ref(), mesh.blend_shapes(), mesh.handle())
            else {
                continue;
            };
            let mut finish = self.finish(surface.material());
            if mesh.render_path() == RenderPath::Forward {
                finish.state.blend = Blend::Covers;
            }
            let is_plain_glass =
                finish.state.blend != Blend::Opaque && finish.state.texture.is_none();
            if is_plain_glass && !finish.is_imported {
                finish = finish.flat(Color::WHITE);
            }
            let place = |bone: &Handle<Node>| {
                let unposed = at
                    .graph
                    .try_get_node(*bone)
                    .map(|bone| bone.inv_bind_pose_transform());
                at.graph.world_transform(*bone) * unposed.unwrap_or(Matrix4::identity())
            };
            if surface.bones().is_empty() {
                batch.add(shape, finish, at.transform);
            } else {
                let bones = surface.bones().iter().take(MOST_BONES).map(place).collect();
                let distance = (at.transform.position() - batch.camera.eye).norm();
                batch.pieces.push(Piece {
                    shape,
                    finish,
                    transform: at.transform,
                    bones,
                    distance,
                });
            }
        }
    }

    fn particles(&mut self, node: &Node, at: &Placement, batch: &mut Batch) {
        for stream in streams::collect(node, at.graph, &batch.camera, self.seconds) {
            let mut finish = self.finish(&stream.material);
            finish.texels = Vector4::new(0.0, 1.0, 1.0, -1.0);
            let texture = finish.state.texture.as_ref();
            finish.state.is_mask =
                texture.is_some_and(|texture| !pixels::has_alpha(texture.data_ref().pixel_kind()));
            // Each comes as four vertices at one point.
            for (vertex, particle) in stream
                .vertices
                .iter()
                .zip(read_vertices(&stream.vertices))
                .step_by(4)
            {
                let number = |usage| {
                    let (bytes, layout) = vertex.data_layout_ref();
                    Some(f32::from_ne_bytes(
                        *bytes
                            .get(layout[usage as usize]?.offset.into()..)?
                            .first_chunk()?,
                    ))
                };
                let [size, rotation] =
                    [Usage::Custom0, Usage::Custom1].map(|usage| number(usage).unwrap_or(0.0));
                let [r, g, b, a] = particle.color;
                let transform = facing(
                    &batch.camera,
                    particle.position.into(),
                    2.0 * size,
                    rotation,
                );
                batch.add(
                    self.square.clone(),
                    finish.clone().flat(Color { r, g, b, a }),
                    transform,
                );
            }
        }
    }

    fn tiles(&mut self, node: &Node, at: &Placement, batch: &mut Batch) {
        for stream in streams::collect(node, at.graph, &batch.camera, self.seconds) {
            let mut finish = self.finish(&stream.material).flat(Color::WHITE);
            // A tile's corners are given in texels.
            let size = finish
                .state
                .texture
                .as_ref()
                .and_then(|texture| texture.data_ref().kind().rectangle_size());
            size.inspect(|size| {
                finish.texels = Vector4::new(0.0, 0.0, 1.0 / size.x as f32, 1.0 / size.y as f32)
            });
            let shape = Shape::new(
                read_vertices(&stream.vertices),
                stream.triangles.triangles_ref().to_vec(),
            );
            let (shape, transform) = (self.shapes.share(shape), Matrix4::identity());
            batch.pieces.push(Piece {
                shape,
                finish,
                transform,
                bones: Vec::new(),
                distance: f32::MAX,
            });
        }
    }

    fn terrain(&mut self, terrain: &Terrain, at: &Placement, batch: &mut Batch) {
        for (index, layer) in terrain.layers().iter().enumerate() {
            let mut finish = self.finish(&layer.material);
            (finish.state.blend, finish.state.cutoff) = (
                if index == 0 {
                    Blend::Opaque
                } else {
                    Blend::Covers
                },
                0.0,
            );
            for chunk in terrain.chunks_ref() {
                let Some(shape) = terrain::shape(chunk, index, &mut self.shapes) else {
                    continue;
                };
                let transform = at.transform * Matrix4::new_translation(&chunk.position());
                batch
                    .add(shape, finish.clone(), transform)
                    .into_iter()
                    .for_each(|piece| piece.distance = f32::INFINITY);
            }
        }
    }
}

fn texels(Rect { position, size }: Rect<f32>, flips_x: bool, flips_y: bool) -> Vector4<f32> {
    let flips = Vec2::new(u8::from(flips_x).into(), u8::from(flips_y).into()).component_mul(&size);
    let (start, span) = (position + flips, size - 2.0 * flips);
    Vector4::new(start.x, start.y, span.x, span.y)
}

/// Turns the unit square to the camera, and then clockwise.
fn facing(camera: &CameraView, centre: Vec3, size: f32, rotation: f32) -> Matrix4<f32> {
    let (sin, cos) = rotation.sin_cos();
    let (right, up) = (
        camera.right * cos - camera.up * sin,
        camera.right * sin + camera.up * cos,
    );
    let axes = [right, up, right.cross(&up)].map(|axis| (axis * size).push(0.0));
    Matrix4::from_columns(&[axes[0], axes[1], axes[2], centre.push(1.0)])
}
