//! The Enemy picture script: the look of a kind of enemy, or of a boss, that is drawn from a picture.
//! It goes on the prefab's root, beside the Enemy kind or Boss script. `enemies.rs` draws the horde with it.

use arcade::view::*;

use crate::survivors::rules::{
    content::{boss::Boss, enemy_kind::EnemyKind},
    script::SurvivorsRules,
};

/// Draws a kind of enemy, or a boss, from a picture or a sprite sheet.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5a7c920-3b6d-4e18-8f47-0d92b1c6a35e")]
#[visit(optional)]
pub struct EnemyPicture {
    /// One picture, or a sheet of frames of one size. What is less than half opaque is not drawn.
    pub picture: Tunable<Option<TextureResource>>,
    /// How many frames the sheet has from left to right.
    #[reflect(min_value = 1.0, max_value = 64.0)]
    pub columns: Tunable<u32>,
    /// How many it has from top to bottom. They play a row at a time, and then round again.
    #[reflect(min_value = 1.0, max_value = 64.0)]
    pub rows: Tunable<u32>,
    /// How fast they play, in frames a second.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 1.0)]
    pub frame_rate: Tunable<f32>,
    /// A frame's width, as a multiple of the body's.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.05)]
    pub size: Tunable<f32>,
    /// Whether the figure in the picture looks to the left. It is flipped to face the way that it goes.
    pub faces_left: Tunable<bool>,
}

impl Default for EnemyPicture {
    fn default() -> Self {
        Self {
            picture: Tunable::default(),
            columns: 1.into(),
            rows: 1.into(),
            frame_rate: 8.0.into(),
            size: 1.5.into(),
            faces_left: false.into(),
        }
    }
}

impl ScriptTrait for EnemyPicture {}

impl Validate for EnemyPicture {
    fn validate(&self, validator: &mut Validator) {
        let node = validator.node;
        let has_body = node.has_script::<EnemyKind>() || node.has_script::<Boss>();
        let problem =
            "there is no enemy to draw; put this script beside an Enemy kind or a Boss script";
        validator.require(has_body || validator.is_replay, "picture", problem);
    }
}

/// Shows the first frame while the prefab is open in the editor.
impl Drawable for EnemyPicture {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        if at.graph.only::<SurvivorsRules>().is_some() {
            return;
        }
        let of_kind = at.graph.only::<EnemyKind>().map(|kind| *kind.radius);
        let of_boss = at.graph.only::<Boss>().map(|boss| *boss.radius);
        if let Some(radius) = of_kind.or(of_boss)
            && let Some(flipbook) = self.flipbook(radius)
        {
            let figure = Figure {
                middle: at.point(Vec3::zeros()),
                frame: 0,
                is_going_left: *self.faces_left,
                cover: Color::TRANSPARENT,
            };
            flipbook.draw(figure, batch);
        }
    }
}

impl EnemyPicture {
    /// Its frames, for a body of this radius. It is `None` while it has no picture.
    pub fn flipbook(&self, radius: f32) -> Option<Flipbook<'_>> {
        let picture = self.picture.as_ref()?;
        let pixels = picture
            .data_ref()
            .as_loaded_ref()?
            .kind()
            .rectangle_size()?;
        let columns = (*self.columns).max(1);
        let rows = (*self.rows).max(1);
        let frame_share = Vec2::new(1.0 / columns as f32, 1.0 / rows as f32);
        let frame_pixels = pixels.cast::<f32>().component_mul(&frame_share);
        Some(Flipbook {
            picture,
            columns,
            frame_count: columns.saturating_mul(rows),
            frame_rate: *self.frame_rate,
            frame_share,
            half: frame_pixels * (radius * *self.size / frame_pixels.x.max(1.0)),
            faces_left: *self.faces_left,
        })
    }
}

/// An Enemy picture, worked out once a frame for all the enemies of one kind.
pub struct Flipbook<'a> {
    picture: &'a TextureResource,
    columns: u32,
    frame_count: u32,
    pub frame_rate: f32,
    /// A frame's size, as a share of the picture's.
    frame_share: Vec2,
    /// Half of a frame's size on the ground, in units.
    pub half: Vec2,
    faces_left: bool,
}

/// One enemy, as a flipbook shows it.
pub struct Figure {
    pub middle: Vec3,
    /// It may be past the last one, from where the frames start again.
    pub frame: u32,
    pub is_going_left: bool,
    /// Covers the picture, as strongly as its alpha.
    pub cover: Color,
}

impl Flipbook<'_> {
    #[inline]
    pub fn draw(&self, figure: Figure, batch: &mut Batch) {
        let frame = figure.frame % self.frame_count;
        let left = (frame % self.columns) as f32 * self.frame_share.x;
        let top = (frame / self.columns) as f32 * self.frame_share.y;
        let right = left + self.frame_share.x;
        let bottom = top + self.frame_share.y;

        let is_flipped = figure.is_going_left != self.faces_left;
        let across = if is_flipped {
            -self.half.x
        } else {
            self.half.x
        };
        let Figure { middle, cover, .. } = figure;
        // Up the screen is the scene's −z.
        let corner = |x: f32, y: f32, texel: [f32; 2]| CutoutVertex {
            position: [middle.x + x, middle.y, middle.z - y],
            texel,
            cover: [cover.r, cover.g, cover.b, cover.a],
        };
        let corners = [
            corner(-across, self.half.y, [left, top]),
            corner(across, self.half.y, [right, top]),
            corner(across, -self.half.y, [right, bottom]),
            corner(-across, -self.half.y, [left, bottom]),
        ];
        batch.cutouts.add(self.picture, corners);
    }
}
