//! Has the graphics driver compile each shader before play needs it.
//!
//! A driver compiles a shader at its first use, which in a browser can stop the game for a second. So we use them
//! early, in frames that show nothing: those of every game while the data is still being read, and those of a level,
//! with all that is hidden in its pools, before its first frame.

use std::{collections::BTreeSet, rc::Rc};

use fyrox::{
    asset::manager::ResourceManager,
    material::{Material, MaterialResource},
    resource::texture::PURE_COLOR,
    scene::{
        dim2::rectangle::Rectangle, mesh::Mesh, particle_system::ParticleSystem, sprite::Sprite,
        terrain::Terrain, tilemap::TileMap,
    },
};

use super::{
    Atmosphere, CameraView, Renderer, Vertex,
    finish::{Blend, Finish},
    piece::{self, Piece},
    shapes::Shape,
};
use crate::prelude::*;

/// Uses each of the shaders that every game needs.
#[cfg(target_arch = "wasm32")]
pub fn rehearse(renderer: &mut Renderer) -> Result<()> {
    use std::sync::Arc;

    use fyrox::{
        core::task::TaskPool,
        gui::{
            brush::Brush,
            draw::{CommandTexture, Draw},
        },
    };

    use crate::assets::io::MemoryIo;

    let mut stand_ins = StandIns::new();
    stand_ins.add_solid(Finish::of(&Material::standard()), false);
    let batch = &mut renderer.forward.batcher.batch;
    stand_ins.fill(batch);
    batch.sheets.triangle([Vertex::default(); 3]);
    batch.blended.triangle([Vertex::default(); 3]);

    let mut interface = UserInterface::default();
    let picture = CommandTexture::Texture(PURE_COLOR.resource.clone());
    for texture in [CommandTexture::None, picture] {
        let bounds = Default::default();
        let drawing = &mut interface.drawing_context;
        drawing.push_rect_filled(&bounds, None);
        drawing.commit(
            bounds,
            Brush::Solid(Color::WHITE),
            texture,
            &MaterialResource::default(),
            None,
        );
    }

    // The engine asks for an Arc.
    #[expect(clippy::arc_with_non_send_sync)]
    let resources = ResourceManager::new(Arc::new(MemoryIo::default()), Arc::new(TaskPool::new()));
    draw_unseen(renderer, &[&interface], &resources, Vec2::repeat(1.0))
}

/// Uses each shader that any node of this scene may come to need. The caller draws a real frame over it.
pub fn rehearse_scene(
    renderer: &mut Renderer,
    graph: &Graph,
    resources: &ResourceManager,
    size: Vec2,
) -> Result<()> {
    let batch = &mut renderer.forward.batcher.batch;
    StandIns::of(graph).fill(batch);
    // A layer takes another shader once any of its triangles has several colours.
    let graded = [Color::BLACK, Color::WHITE, Color::WHITE];
    let graded = graded.map(|color| Vertex::unlit(Vec3::zeros(), color));
    batch.sheets.triangle(graded);
    batch.blended.triangle(graded);
    draw_unseen(renderer, &[], resources, size)
}

fn draw_unseen(
    renderer: &mut Renderer,
    interfaces: &[&UserInterface],
    resources: &ResourceManager,
    size: Vec2,
) -> Result<()> {
    let target = renderer.server.back_buffer();
    renderer.draw(&target, &Atmosphere::default(), interfaces, resources, size)?;
    renderer.server.flush();
    Ok(())
}

/// Pieces of no size, each of which is drawn as some real piece may be.
struct StandIns {
    square: Rc<Shape>,
    pieces: Vec<Piece>,
}

impl StandIns {
    fn new() -> Self {
        Self {
            square: Rc::new(Shape::square()),
            pieces: Vec::new(),
        }
    }

    fn of(graph: &Graph) -> Self {
        let mut stand_ins = Self::new();
        let mut seen = BTreeSet::new();
        for node in graph.linear_iter() {
            if let Some(mesh) = node.cast::<Mesh>() {
                for surface in mesh.surfaces() {
                    let is_skinned = !surface.bones().is_empty();
                    if seen.insert((surface.material().key(), is_skinned)) {
                        stand_ins.add_solid(finish_of(surface.material()), is_skinned);
                    }
                }
            } else if let Some(terrain) = node.cast::<Terrain>() {
                for layer in terrain.layers() {
                    let mut finish = finish_of(&layer.material);
                    finish.state.cutoff = 0.0;
                    stand_ins.add_solid(finish, false);
                }
            } else if let Some(finish) = flat_finish(node) {
                stand_ins.add(finish.flat(Color::WHITE), false);
            }
        }
        stand_ins
    }

    /// Adds a stand-in for each way that a mesh may be drawn: as it is, see-through as a ghost or while
    /// it fades, and without its glow while it flashes.
    fn add_solid(&mut self, finish: Finish, is_skinned: bool) {
        let mut flashing = finish.clone();
        flashing.flash(Color::WHITE);
        for mut finish in [finish, flashing] {
            self.add(finish.clone(), is_skinned);
            finish.state.blend = Blend::Covers;
            self.add(finish, is_skinned);
        }
    }

    fn add(&mut self, finish: Finish, is_skinned: bool) {
        let is_alike = |piece: &Piece| {
            piece.finish.state == finish.state && piece.bones.is_empty() != is_skinned
        };
        if self.pieces.iter().any(is_alike) {
            return;
        }
        self.pieces.push(Piece {
            shape: self.square.clone(),
            finish,
            transform: Matrix4::zeros(),
            bones: vec![Matrix4::zeros(); usize::from(is_skinned)],
            distance: 0.0,
        });
    }

    fn fill(self, batch: &mut super::Batch) {
        batch.begin(CameraView::default());
        batch.pieces = self.pieces;
        piece::sort(&mut batch.pieces);
    }
}

fn finish_of(material: &MaterialResource) -> Finish {
    match material.data_ref().as_loaded_ref() {
        Some(material) => Finish::of(material),
        None => Finish::of(&Material::standard()),
    }
}

/// The finish of a node that is drawn as flat pictures.
fn flat_finish(node: &Node) -> Option<Finish> {
    if let Some(sprite) = node.cast::<Sprite>() {
        Some(finish_of(sprite.material()))
    } else if let Some(rectangle) = node.cast::<Rectangle>() {
        Some(finish_of(rectangle.material()))
    } else if node.cast::<TileMap>().is_some() || node.cast::<ParticleSystem>().is_some() {
        // Any picture needs the same shader as their own do.
        let mut finish = Finish::of(&Material::standard());
        finish.state.texture = Some(PURE_COLOR.resource.clone());
        Some(finish)
    } else {
        None
    }
}
