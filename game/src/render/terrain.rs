//! A terrain's chunk as a plain mesh, with one layer's mask as the alpha of its vertices.

use std::rc::Rc;

use fyrox::{core::math::TriangleDefinition, fxhash::hash64, scene::terrain::Chunk};

use super::shapes::{Shape, ShapeVertex, Shapes};
use crate::prelude::*;

/// A finer height map is thinned out to this many cells a side.
const MOST_CELLS: u32 = 64;

pub fn shape(chunk: &Chunk, layer: usize, shapes: &mut Shapes) -> Option<Rc<Shape>> {
    let mask = chunk.layer_masks.get(layer)?;
    let maps = [Some(mask), Some(chunk.heightmap()), chunk.hole_mask()];
    let edits = maps.map(|map| {
        Some((
            map?.key(),
            map?.data_ref().as_loaded_ref()?.modifications_count(),
        ))
    });
    let version = hash64(&(edits, chunk.physical_size().map(f32::to_bits)));
    Some(shapes.get(mask.clone().into_untyped(), 0, version, || {
        read(chunk, mask)
    }))
}

/// A map of bytes, at a place from (0, 0) to (1, 1).
fn sample(map: &TextureResource, at: Vec2) -> Option<u8> {
    let map = map.data_ref();
    let map = map.as_loaded_ref()?;
    let size = map.kind().rectangle_size()?;
    let texel = size.zip_map(&at, |size, at| {
        ((size as f32 * at) as u32).min(size.saturating_sub(1))
    });
    map.data()
        .get((texel.y * size.x + texel.x) as usize)
        .copied()
}

fn read(chunk: &Chunk, mask: &TextureResource) -> Shape {
    // The height map has a margin of one texel all round.
    let (heights, size) = (chunk.heightmap_owned(), chunk.height_map_size());
    let inner = size.map(|side| side.saturating_sub(3).max(1));
    let (cells, step) = (
        inner.map(|side| side.min(MOST_CELLS)),
        chunk.physical_size().component_div(&inner.cast()),
    );
    let height = |x: u32, y: u32| {
        heights
            .get((y * size.x + x) as usize)
            .copied()
            .unwrap_or(0.0)
    };
    let grid = |extra: u32| {
        (0..cells.y + extra).flat_map(move |y| (0..cells.x + extra).map(move |x| (x, y)))
    };

    let vertices = grid(1).map(|(x, y)| {
        let (x, y) = (x * inner.x / cells.x + 1, y * inner.y / cells.y + 1);
        let at = Vec2::new((x - 1) as f32, (y - 1) as f32).component_div(&inner.cast());
        let place = at.component_mul(&chunk.physical_size());
        let fall = Vec2::new(
            height(x - 1, y) - height(x + 1, y),
            height(x, y - 1) - height(x, y + 1),
        );
        ShapeVertex {
            position: [place.x, height(x, y), place.y],
            normal: [fall.x / step.x, 2.0, fall.y / step.y],
            texel: at.into(),
            color: [
                u8::MAX,
                u8::MAX,
                u8::MAX,
                sample(mask, at).unwrap_or(u8::MAX),
            ],
            ..ShapeVertex::default()
        }
    });
    let is_ground = |(x, y): &(u32, u32)| {
        let middle = Vec2::new(*x as f32, *y as f32)
            .add_scalar(0.5)
            .component_div(&cells.cast());
        chunk
            .hole_mask()
            .and_then(|holes| sample(holes, middle))
            .is_none_or(|ground| ground >= 128)
    };
    let triangles = grid(0).filter(is_ground).flat_map(|(x, y)| {
        let (near, far) = (y * (cells.x + 1) + x, (y + 1) * (cells.x + 1) + x);
        [[near, far, far + 1], [near, far + 1, near + 1]].map(TriangleDefinition)
    });
    Shape::new(vertices.collect(), triangles.collect())
}
