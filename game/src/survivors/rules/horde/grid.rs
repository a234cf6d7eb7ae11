//! A uniform grid that finds the enemies near a point.
//!
//! The enemies are sorted by cell, row after row, and the grid stores only where each cell's enemies
//! start. Neighbouring cells of a row are thus one unbroken run of the array, and a search is one run for
//! each row that it covers. The sort is a counting sort: `count` is its first pass, and `place` its second.

use std::ops::Range;

use arcade::rules::*;

/// Cells are narrower than tall: a narrow cell trims a run for free, while each row is one more run.
const COLUMNS_PER_HEIGHT: f32 = 2.0;
/// Adding this leaves the nearest whole number in the low bits, far faster than a saturating cast.
const ROUNDER: f32 = (1 << 23) as f32;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Grid {
    corner: Vec2,
    cells_per_unit: Vec2,
    last_cell: Vec2,
    columns: usize,
    /// Where each cell's enemies start, and after the last, where they all end.
    starts: Vec<u32>,
}

clone_in_place!(Grid {
    corner,
    cells_per_unit,
    last_cell,
    columns,
    starts
});

/// The cell along one axis. What lies outside the grid counts as in the cell at its edge.
#[inline(always)]
fn slot(along: f32, last: f32) -> usize {
    let above = if along > 0.0 { along } else { 0.0 };
    let within = if above < last { above } else { last };
    ((within + ROUNDER).to_bits() ^ ROUNDER.to_bits()) as usize
}

impl Grid {
    /// Empties the grid and lays it over the box of half-size `half` about `centre`.
    pub fn reset(&mut self, centre: Vec2, half: Vec2, row_height: f32) {
        self.corner = centre - half;
        self.cells_per_unit = Vec2::new(COLUMNS_PER_HEIGHT, 1.0) / row_height;

        let counts = (2.0 * half)
            .component_mul(&self.cells_per_unit)
            .map(|cells| cells as usize + 1);
        self.columns = counts.x;
        self.last_cell = counts.map(|count| (count - 1) as f32);
        self.starts.clear();
        self.starts.resize(counts.product() + 2, 0);
    }

    /// Whether every search leads to a run among this many enemies.
    pub fn is_sound(&self, count: usize) -> bool {
        let Some(&total) = self.starts.last() else {
            return soundness::vectors(&[self.last_cell], 0.0);
        };
        let Some(rows) = self
            .starts
            .len()
            .saturating_sub(2)
            .checked_div(self.columns)
        else {
            return false;
        };
        rows > 0
            && self.last_cell == Vec2::new((self.columns - 1) as f32, (rows - 1) as f32)
            && soundness::vectors(&[self.corner, self.last_cell], soundness::FURTHEST)
            && soundness::sizes(self.cells_per_unit.as_slice(), soundness::FURTHEST)
            && self.last_cell.max() < ROUNDER
            && self.starts.is_sorted()
            && total as usize <= count
    }

    #[inline(always)]
    fn column(&self, x: f32) -> usize {
        slot(
            (x - self.corner.x) * self.cells_per_unit.x,
            self.last_cell.x,
        )
    }

    #[inline(always)]
    fn row(&self, y: f32) -> usize {
        slot(
            (y - self.corner.y) * self.cells_per_unit.y,
            self.last_cell.y,
        )
    }

    /// A function that gives a point's cell. It holds copies of what it needs, which then stay in registers.
    pub fn locator(&self) -> impl Fn(Vec2) -> u32 + use<> {
        let corner = self.corner;
        let scale = self.cells_per_unit;
        let last = self.last_cell;
        let columns = self.columns;
        move |at| {
            let row = slot((at.y - corner.y) * scale.y, last.y);
            let column = slot((at.x - corner.x) * scale.x, last.x);
            (row * columns + column) as u32
        }
    }

    /// The sort's first pass. It is given each enemy's cell, and returns how many enemies there are.
    pub fn count(&mut self, cells: impl Iterator<Item = u32>) -> usize {
        let starts = &mut self.starts[..];
        for cell in cells {
            starts[cell as usize + 2] += 1;
        }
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
        self.runs_in_box(centre, Vec2::new(reach, reach))
    }

    /// The same for the box of half-size `half` about `centre`.
    #[inline(always)]
    pub fn runs_in_box(&self, centre: Vec2, half: Vec2) -> impl Iterator<Item = Range<usize>> {
        let left = self.column(centre.x - half.x);
        let past_right = self.column(centre.x + half.x) + 1;
        let bottom = self.row(centre.y - half.y);
        let past_top = if self.starts.is_empty() {
            0
        } else {
            self.row(centre.y + half.y) + 1
        };
        (bottom..past_top).map(move |row| {
            let first_cell = row.wrapping_mul(self.columns);
            let start = self.starts[first_cell.wrapping_add(left)];
            let end = self.starts[first_cell.wrapping_add(past_right)];
            start as usize..end as usize
        })
    }

    pub fn bytes(&self) -> usize {
        self.starts.capacity() * size_of::<u32>()
    }
}
