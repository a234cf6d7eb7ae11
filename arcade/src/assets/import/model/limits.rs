//! How large a model may be. `docs/limits.md` has the same numbers.
//!
//! A file can claim any count, and can use the same bytes many times over. So an importer spends
//! from an [`Allowance`] before it sets memory aside, and is stopped as soon as one runs out.

use crate::engine::*;

/// The engine numbers a vertex's bones with a byte.
pub const MOST_BONES: usize = 255;
pub const DEEPEST_NESTING: usize = 200;

/// What is left of one limit.
pub struct Allowance {
    what: &'static str,
    limit: u64,
    spent: u64,
    cure: &'static str,
}

impl Allowance {
    fn new(what: &'static str, limit: u64, cure: &'static str) -> Self {
        Self {
            what,
            limit,
            spent: 0,
            cure,
        }
    }

    pub fn spend(&mut self, amount: impl TryInto<u64>) -> Result<()> {
        let amount = amount.try_into().unwrap_or(u64::MAX);
        self.check_room_for(amount)?;
        self.spent += amount;
        Ok(())
    }

    /// Fails as `spend` would, but spends nothing.
    pub fn check_room_for(&self, amount: u64) -> Result<()> {
        ensure!(
            self.spent.saturating_add(amount) <= self.limit,
            "it has too many {}, and the limit is {}; {}",
            self.what,
            self.limit,
            self.cure
        );
        Ok(())
    }
}

pub struct Limits {
    pub nodes: Allowance,
    /// A surface is the part of a mesh that has one material.
    pub surfaces: Allowance,
    pub vertices: Allowance,
    pub triangles: Allowance,
    /// A bone counts once for each skin that it is in.
    pub skin_bones: Allowance,
    /// A vertex has one for each of its mesh's blend shapes.
    pub offsets: Allowance,
    pub keys: Allowance,
    /// Of the pictures that the model decodes for itself.
    pub pixels: Allowance,
    pub bytes: Allowance,
    /// The names and single values that give the file its structure.
    pub entries: Allowance,
    /// In an FBX file's lists.
    pub numbers: Allowance,
}

impl Default for Limits {
    fn default() -> Self {
        const JOIN: &str = "join its meshes, or split the file";
        const SIMPLIFY: &str = "simplify it";
        const SPLIT: &str = "simplify it, or split the file";
        Self {
            nodes: Allowance::new("nodes", 10_000, JOIN),
            surfaces: Allowance::new("surfaces", 20_000, JOIN),
            vertices: Allowance::new("vertices", 1_000_000, SIMPLIFY),
            triangles: Allowance::new("triangles", 2_000_000, SIMPLIFY),
            skin_bones: Allowance::new("bones in all its skins", 100_000, JOIN),
            offsets: Allowance::new("blend shape offsets", 8_000_000, "export fewer shapes"),
            keys: Allowance::new("animation keys", 2_000_000, "export fewer or shorter clips"),
            pixels: Allowance::new("pixels in its pictures", 2 * 8192 * 8192, "scale them down"),
            bytes: Allowance::new("bytes in its files", 512 << 20, SPLIT),
            entries: Allowance::new("entries", 4_000_000, SPLIT),
            numbers: Allowance::new("numbers", 48_000_000, SPLIT),
        }
    }
}

pub fn check_bones(count: usize) -> Result<()> {
    ensure!(
        count <= MOST_BONES,
        "a mesh has {count} bones, and the limit is {MOST_BONES}; export only those that deform it"
    );
    Ok(())
}
