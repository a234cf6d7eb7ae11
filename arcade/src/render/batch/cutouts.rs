//! Cutouts: flat pictures that scripts draw by the thousand, such as a crowd's sprites.
//!
//! Each pixel of one is either drawn or left out, so they need no sorting, and all that share a picture
//! take one draw call. A cutout that is nearer to the camera covers one that is further.

use bytemuck::{Pod, Zeroable};

use crate::prelude::*;

/// A corner of a cutout, in the form that `cutout.shader` reads.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct CutoutVertex {
    /// In the scene's own coordinates.
    pub position: [f32; 3],
    /// Its place in the picture, from (0, 0) at the top left to (1, 1) at the bottom right.
    pub texel: [f32; 2],
    /// Red, green, blue and alpha. This colour covers the picture's own, as strongly as its alpha.
    pub cover: [u8; 4],
}

/// The cutouts that share one picture.
pub struct Sheet {
    pub picture: TextureResource,
    /// Each one's corners, in order round its edge.
    pub cutouts: Vec<[CutoutVertex; 4]>,
}

/// All of a frame's cutouts. They are unlit, and seen from both sides.
#[derive(Default)]
pub struct Cutouts {
    /// One for each picture.
    pub sheets: Vec<Sheet>,
}

impl Cutouts {
    /// Adds a part of a picture, given its corners in order round the edge. Pixels that are less than
    /// half opaque are left out.
    #[inline]
    pub fn add(&mut self, picture: &TextureResource, corners: [CutoutVertex; 4]) {
        let mut sheets = self.sheets.iter_mut();
        match sheets.find(|sheet| sheet.picture == *picture) {
            Some(sheet) => sheet.cutouts.push(corners),
            None => self.sheets.push(Sheet {
                picture: picture.clone(),
                cutouts: vec![corners],
            }),
        }
    }

    /// Empties it. The pictures that were in use keep their memory for the next frame.
    pub(super) fn clear(&mut self) {
        self.sheets.retain(|sheet| !sheet.cutouts.is_empty());
        for sheet in &mut self.sheets {
            sheet.cutouts.clear();
        }
    }
}
