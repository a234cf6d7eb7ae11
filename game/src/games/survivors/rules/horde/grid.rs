//! A uniform grid over enemies that are sorted by cell, row after row.
//! Neighbouring cells of a row are thus one unbroken run of the arrays.

use std::ops::Range;

use crate::sim::prelude::*;

/// Cells are narrower than tall: a narrow cell trims a run for free, while each row is one more run.
const COLUMNS_PER_HEIGHT: f32 = 2.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Grid {
    corner: Vec2,
    cells_per_unit: Vec2,
    last: Vec2,
    columns: usize,
    /// Where each cell's enemies start, and after the last, where they all end.
    starts: Vec<u32>,
}

/// The cell along one axis. What lies outside the grid counts as in its edge.
#[inline(always)]
fn slot(along: f32, last: f32) -> usize {
    // Adding this leaves the nearest whole number in the low bits, far faster than a saturating cast.
    const ROUNDER: f32 = (1 << 23) as f32;
    let above = if along > 0.0 { along } else { 0.0 };
    ((if above < last { above } else { last } + ROUNDER).to_bits() ^ ROUNDER.to_bits()) as usize
}

impl Grid {
    /// Empties the grid and lays it over the box of half-size `half` about `centre`.
    pub fn reset(&mut self, centre: Vec2, half: Vec2, row_height: f32) {
        self.corner = centre - half;
        self.cells_per_unit = Vec2::new(COLUMNS_PER_HEIGHT, 1.0) / row_height;
        let counts = (2.0 * half)
            .component_mul(&self.cells_per_unit)
            .map(|cells| cells as usize + 1);
        (self.columns, self.last) = (counts.x, counts.map(|count| (count - 1) as f32));
        self.starts.clear();
        self.starts.resize(counts.product() + 2, 0);
    }

    #[inline(always)]
    fn column(&self, x: f32) -> usize {
        slot((x - self.corner.x) * self.cells_per_unit.x, self.last.x)
    }

    #[inline(always)]
    fn row(&self, y: f32) -> usize {
        slot((y - self.corner.y) * self.cells_per_unit.y, self.last.y)
    }

    /// Gives a point's cell. It holds copies of what it needs, which then stay in registers.
    pub fn locator(&self) -> impl Fn(Vec2) -> u32 + use<> {
        let Self {
            corner,
            cells_per_unit: scale,
            last,
            columns,
            ..
        } = *self;
        move |at| {
            (slot((at.y - corner.y) * scale.y, last.y) * columns
                + slot((at.x - corner.x) * scale.x, last.x)) as u32
        }
    }

    /// The counting sort's first pass, over each enemy's cell. Gives their number.
    pub fn count(&mut self, cells: impl Iterator<Item = u32>) -> usize {
        let starts = &mut self.starts[..];
        cells.for_each(|cell| starts[cell as usize + 2] += 1);
        let mut total = 0_u32;
        for start in starts {
            total = total.wrapping_add(*start);
            *start = total;
        }
        total as usize
    }

    /// The second pass: gives an enemy of this cell its place. Each cell's cursor sits one entry on,
    /// so that it ends up as the next cell's start.
    #[inline(always)]
    pub fn place(&mut self, cell: u32) -> u32 {
        let cursor = &mut self.starts[cell as usize + 1];
        *cursor += 1;
        *cursor - 1
    }

    /// The runs that hold every enemy within `reach` of `centre` along each axis, one for each row.
    #[inline(always)]
    pub fn runs(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = Range<usize>> {
        let (left, right) = (
            self.column(centre.x - reach),
            self.column(centre.x + reach) + 1,
        );
        let end = if self.starts.is_empty() {
            0
        } else {
            self.row(centre.y + reach) + 1
        };
        (self.row(centre.y - reach)..end).map(move |row| {
            let first = row.wrapping_mul(self.columns);
            self.starts[first.wrapping_add(left)] as usize
                ..self.starts[first.wrapping_add(right)] as usize
        })
    }

    pub fn bytes(&self) -> usize {
        self.starts.capacity() * size_of::<u32>()
    }
}
