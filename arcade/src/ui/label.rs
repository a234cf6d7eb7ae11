//! The Label widget, which draws text.
//!
//! The engine's own Text snaps each letter to whole interface units, which spaces them unevenly at any other
//! scale than 1. A Label snaps to the screen's pixels. `wrapping` breaks its text into lines.

use fyrox::{
    core::math::Rect,
    graph::constructor::{ConstructorProvider, GraphNodeConstructor},
    gui::{
        Control, HorizontalAlignment,
        brush::Brush,
        draw::{CommandTexture, Draw, DrawingContext},
        font::{BUILT_IN_BOLD, BUILT_IN_FONT, FontResource},
        message::UiMessage,
        widget::{Widget, WidgetBuilder},
    },
};

use super::wrapping::{Line, advances, cut_short, widest, wrap};
use crate::{prelude::*, render::faded};

/// A line's height, as a multiple of the text's size.
const LINE_HEIGHT: f32 = 1.25;
/// How far below a line's top its baseline lies, as a multiple of the text's size.
const BASELINE: f32 = 0.98;
/// The largest glyph that a page of the font holds, in pixels.
const LARGEST_GLYPH: f32 = 400.0;

/// A text, with a shadow if it wants one.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f901b0c7-768a-49da-a85b-5bb17eb0d71e")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct Label {
    pub widget: Widget,
    /// The words. The game fills in blanks such as {score}. Lines wrap where there is no room.
    pub text: Tunable<String>,
    /// Keeps the text to one line, and cuts it short with an ellipsis where there is no room.
    pub one_line: Tunable<bool>,
    /// The letters' size, in interface units.
    #[reflect(min_value = 4.0, max_value = 200.0)]
    pub size: Tunable<f32>,
    /// The letters' colour.
    pub color: Tunable<Color>,
    /// Heavy letters.
    pub bold: Tunable<bool>,
    /// A font file of your own, in place of the built-in one. Bold does not change it.
    pub font: Tunable<Option<FontResource>>,
    /// Which side each line keeps to.
    pub align: Tunable<HorizontalAlignment>,
    /// The colour of the drop shadow.
    pub shadow: Tunable<Color>,
    /// How far below the letters the shadow lies, in interface units. 0 is none.
    #[reflect(min_value = 0.0)]
    pub shadow_drop: Tunable<f32>,
    /// In a list that scrolls, the pixels that it may be drawn on.
    #[visit(skip)]
    #[reflect(hidden)]
    pub crop: Option<Rect<f32>>,
}

fyrox::gui::define_widget_deref!(Label);

impl ConstructorProvider<UiNode, UserInterface> for Label {
    fn constructor() -> GraphNodeConstructor<UiNode, UserInterface> {
        let create = |ui: &mut UserInterface| {
            let widget = WidgetBuilder::new()
                .with_name("Label")
                .build(&ui.build_ctx());
            let label = Self {
                widget,
                text: String::from("Label").into(),
                size: 16.0.into(),
                ..Self::default()
            };
            ui.add_node(UiNode::new(label)).into()
        };
        GraphNodeConstructor::new::<Self>().with_variant("Label", create)
    }
}

/// One letter, ready to be drawn.
struct Glyph {
    page: usize,
    bounds: Rect<f32>,
    texels: [Vec2; 4],
}

impl Label {
    /// The designer's font file, or else the built-in one.
    pub fn font(&self) -> FontResource {
        match &*self.font {
            Some(own) if own.is_ok() => own.clone(),
            _ if *self.bold => BUILT_IN_BOLD.resource(),
            _ => BUILT_IN_FONT.resource(),
        }
    }

    /// The lines that the text takes when there is this much room.
    fn lines(&self, room: f32) -> Vec<Line> {
        let resource = self.font();
        let mut font = resource.data_ref();
        if *self.one_line {
            return vec![cut_short(&self.text, &mut font, *self.size, room)];
        }
        wrap(&self.text, &mut font, *self.size, room)
    }

    /// How much of its size the text keeps. A word that cannot wrap, such as a long number, shrinks to fit.
    fn shrinkage(&self, lines: &[Line]) -> f32 {
        let room = self.actual_local_size().x;
        if widest(lines) > room + 2.0 {
            room / widest(lines)
        } else {
            1.0
        }
    }

    /// The pixels that its lines take, which may be far fewer than the widget's. An empty text has none.
    pub fn text_bounds(&self) -> Option<Rect<f32>> {
        if self.text.trim().is_empty() {
            return None;
        }
        let whole = self.screen_bounds();
        let wanted = (self.desired_size() - self.margin().axes_margin()) * self.scale();
        let size = wanted.inf(&whole.size);
        let spare = whole.size - size;
        let corner = Vec2::new(self.indent(spare.x), spare.y / 2.0);
        Some(Rect {
            position: whole.position + corner,
            size,
        })
    }

    /// How much of the room that a line has to spare is on its left.
    fn indent(&self, spare: f32) -> f32 {
        match *self.align {
            HorizontalAlignment::Center => spare / 2.0,
            HorizontalAlignment::Right => spare,
            HorizontalAlignment::Left | HorizontalAlignment::Stretch => 0.0,
        }
    }

    /// The size that the letters are drawn at, in pixels.
    #[cfg(feature = "testing")]
    pub fn drawn_size(&self) -> f32 {
        let lines = self.lines(self.actual_local_size().x);
        *self.size * self.shrinkage(&lines) * self.visual_max_scaling()
    }

    /// The size that the font draws each letter at, in whole pixels.
    fn pixel_size(&self, lines: &[Line]) -> f32 {
        let size = *self.size * self.shrinkage(lines);
        (size * self.scale()).round().clamp(1.0, LARGEST_GLYPH)
    }

    /// Pixels for each interface unit.
    fn scale(&self) -> f32 {
        self.visual_max_scaling().max(0.01)
    }

    /// Puts each letter on a whole pixel, `drop` units below its usual place.
    fn place_glyphs(&self, lines: &[Line], drop: f32) -> Vec<Glyph> {
        let room = self.actual_local_size();
        let scale = self.scale();
        let corner = self.screen_position();
        let shrinkage = self.shrinkage(lines);
        let size = *self.size * shrinkage;
        let pixel_size = self.pixel_size(lines);
        let top = (room.y - lines.len() as f32 * LINE_HEIGHT * size) / 2.0 + drop;

        let resource = self.font();
        let mut font = resource.data_ref();
        let mut glyphs = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            let left = self.indent(room.x - line.width * shrinkage);
            let mut pen = Vec2::new(left, top + (row as f32 * LINE_HEIGHT + BASELINE) * size);
            for (letter, advance) in advances(&mut font, &line.text) {
                if let Some(glyph) = font.glyph(letter, pixel_size) {
                    let extent = Vec2::new(glyph.bitmap_width, glyph.bitmap_height);
                    let bearing = Vec2::new(glyph.bitmap_left, -glyph.bitmap_top - extent.y);
                    let pixel = (corner + pen * scale).map(f32::round) + bearing;
                    glyphs.push(Glyph {
                        page: glyph.page_index,
                        bounds: Rect {
                            position: (pixel - corner) / scale,
                            size: extent / scale,
                        },
                        texels: glyph.tex_coords,
                    });
                }
                pen.x += advance * size;
            }
        }
        glyphs
    }

    /// Draws the letters, or with a `drop` their shadow.
    fn draw_layer(&self, context: &mut DrawingContext, lines: &[Line], drop: f32, color: Color) {
        let glyphs = self.place_glyphs(lines, drop);
        for on_one_page in glyphs.chunk_by(|a, b| a.page == b.page) {
            for glyph in on_one_page {
                context.push_rect_filled(&glyph.bounds, Some(&glyph.texels));
            }
            let texture = CommandTexture::Font {
                font: self.font(),
                height: self.pixel_size(lines).into(),
                page_index: on_one_page[0].page,
            };
            let clip_bounds = super::clip_bounds(self.crop);
            context.commit(
                clip_bounds,
                Brush::Solid(color),
                texture,
                &self.material,
                None,
            );
        }
    }
}

impl Control for Label {
    fn measure_override(&self, _: &UserInterface, available: Vec2) -> Vec2 {
        let lines = self.lines(available.x);
        let height = lines.len().max(1) as f32 * LINE_HEIGHT * *self.size;
        Vec2::new(widest(&lines), height)
    }

    fn draw(&self, context: &mut DrawingContext) {
        if !self.is_globally_visible() {
            return;
        }
        let lines = self.lines(self.actual_local_size().x);
        if *self.shadow_drop > 0.0 {
            let shadow = faded(*self.shadow, f32::from(self.color.a) / 255.0);
            self.draw_layer(context, &lines, *self.shadow_drop, shadow);
        }
        self.draw_layer(context, &lines, 0.0, *self.color);
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}
