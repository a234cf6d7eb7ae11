//! Turns a chunk of terrain into a plain mesh, one for each of its layers.
//!
//! The mesh is a grid that follows the height map, without the cells that the hole mask cuts out. The
//! layer's mask becomes the alpha of its vertices, so that each layer shows where it has been painted.

use std::rc::Rc;

use fyrox::{core::math::TriangleDefinition, fxhash::hash64, scene::terrain::Chunk};

use super::shapes::{Shape, ShapeVertex, Shapes};
use crate::prelude::*;

/// A finer height map is thinned out to this many cells a side.
const MOST_CELLS: u32 = 64;
/// A height map has a margin of this many texels all round, from which the slopes at its edges come.
const MARGIN: u32 = 1;
/// Where the hole mask is darker than this, there is a hole.
const LEAST_GROUND: u8 = 128;

/// One layer of a chunk. It is read anew only when the chunk has been edited.
pub fn shape(chunk: &Chunk, layer: usize, shapes: &mut Shapes) -> Option<Rc<Shape>> {
    let mask = chunk.layer_masks.get(layer)?;
    let version = hash64(&(
        map_version(mask),
        map_version(chunk.heightmap()),
        chunk.hole_mask().and_then(map_version),
        chunk.physical_size().map(f32::to_bits),
    ));

    let source = mask.clone().into_untyped();
    let read = || Grid::of(chunk).shape(mask);
    Some(shapes.get(source, 0, version, read))
}

/// Changes whenever the map is replaced or painted on.
fn map_version(map: &TextureResource) -> Option<(u64, u64)> {
    let key = map.key();
    let edits = map.data_ref().as_loaded_ref()?.modifications_count();
    Some((key, edits))
}

/// Reads a map of bytes, at a place from (0, 0) to (1, 1).
fn sample(map: &TextureResource, at: Vec2) -> Option<u8> {
    let map = map.data_ref();
    let map = map.as_loaded_ref()?;
    let size = map.kind().rectangle_size()?;

    let texel = |side: u32, share: f32| ((side as f32 * share) as u32).min(side.saturating_sub(1));
    let index = texel(size.y, at.y) * size.x + texel(size.x, at.x);
    map.data().get(index as usize).copied()
}

/// The grid of a chunk's mesh. Its y runs along the scene's z.
struct Grid<'a> {
    chunk: &'a Chunk,
    heights: Vec<f32>,
    /// The height map's own cells along each side, without its margin.
    map_cells: Vector2<u32>,
    /// The mesh's cells along each side.
    cells: Vector2<u32>,
}

impl<'a> Grid<'a> {
    fn of(chunk: &'a Chunk) -> Self {
        // A row of texels has one more than it has cells between them.
        let texels = chunk.height_map_size();
        let map_cells = texels.map(|side| side.saturating_sub(2 * MARGIN + 1).max(1));
        Self {
            chunk,
            heights: chunk.heightmap_owned(),
            map_cells,
            cells: map_cells.map(|side| side.min(MOST_CELLS)),
        }
    }

    fn shape(&self, mask: &TextureResource) -> Shape {
        let mut vertices = Vec::new();
        for row in 0..=self.cells.y {
            for column in 0..=self.cells.x {
                vertices.push(self.vertex(column, row, mask));
            }
        }

        let row_length = self.cells.x + 1;
        let mut triangles = Vec::new();
        for row in 0..self.cells.y {
            for column in 0..self.cells.x {
                if self.is_hole(column, row) {
                    continue;
                }
                let near = row * row_length + column;
                let far = near + row_length;
                triangles.push(TriangleDefinition([near, far, far + 1]));
                triangles.push(TriangleDefinition([near, far + 1, near + 1]));
            }
        }
        Shape::new(vertices, triangles)
    }

    fn vertex(&self, column: u32, row: u32, mask: &TextureResource) -> ShapeVertex {
        let map_column = column * self.map_cells.x / self.cells.x;
        let map_row = row * self.map_cells.y / self.cells.y;
        let share =
            Vec2::new(map_column as f32, map_row as f32).component_div(&self.map_cells.cast());
        let place = share.component_mul(&self.chunk.physical_size());

        let x = map_column + MARGIN;
        let y = map_row + MARGIN;
        let alpha = sample(mask, share).unwrap_or(u8::MAX);
        ShapeVertex {
            position: [place.x, self.height(x, y), place.y],
            normal: self.normal(x, y),
            texel: share.into(),
            color: [u8::MAX, u8::MAX, u8::MAX, alpha],
            ..ShapeVertex::default()
        }
    }

    /// The height at a texel of the height map.
    fn height(&self, x: u32, y: u32) -> f32 {
        let index = y * self.chunk.height_map_size().x + x;
        self.heights.get(index as usize).copied().unwrap_or(0.0)
    }

    /// The normal at a texel, from the fall between its neighbours, which are two cells apart.
    fn normal(&self, x: u32, y: u32) -> [f32; 3] {
        let cell_size = self
            .chunk
            .physical_size()
            .component_div(&self.map_cells.cast());
        let fall_x = self.height(x - 1, y) - self.height(x + 1, y);
        let fall_y = self.height(x, y - 1) - self.height(x, y + 1);
        [fall_x / cell_size.x, 2.0, fall_y / cell_size.y]
    }

    fn is_hole(&self, column: u32, row: u32) -> bool {
        let Some(holes) = self.chunk.hole_mask() else {
            return false;
        };
        let middle = Vec2::new(column as f32 + 0.5, row as f32 + 0.5);
        let ground = sample(holes, middle.component_div(&self.cells.cast()));
        ground.is_some_and(|ground| ground < LEAST_GROUND)
    }
}
