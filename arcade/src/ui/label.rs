//! Text. The engine's own snaps each letter to whole interface units, which spaces them unevenly
//! at any other scale than 1. This snaps to the screen's pixels.

use fyrox::{
    core::math::Rect,
    graph::constructor::{ConstructorProvider, GraphNodeConstructor},
    gui::{
        Control, HorizontalAlignment,
        brush::Brush,
        draw::{CommandTexture, Draw, DrawingContext},
        font::{BUILT_IN_BOLD, BUILT_IN_FONT, Font, FontResource},
        message::UiMessage,
        widget::{Widget, WidgetBuilder},
    },
};

use crate::{prelude::*, render::faded};

/// A line's height, as a multiple of the text's size.
const LINE_HEIGHT: f32 = 1.25;
/// How far below a line's top its baseline lies, as a multiple of the text's size.
const BASELINE: f32 = 0.98;
/// The built-in font's own space is so narrow that, with letters snapped to pixels, small words run together.
const SPACE_WIDTH: f32 = 0.27;
/// The size that widths are measured at, so that the layout is the same at every scale.
const MEASURING_SIZE: f32 = 32.0;
/// In pixels. A page of the font holds no larger glyph.
const LARGEST_GLYPH: f32 = 400.0;
/// A word that is too wide for its line shrinks to fit. One with more letters than this, such as a
/// file's name, would become too small to read, and is broken instead.
const LONGEST_WORD: usize = 20;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f901b0c7-768a-49da-a85b-5bb17eb0d71e")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct Label {
    pub widget: Widget,
    /// The words. The game fills in blanks such as {score}. Lines wrap where there is no room.
    pub text: Tunable<String>,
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

/// One line of a label, with its width in interface units.
struct Line {
    text: String,
    width: f32,
}

/// One letter, ready to be drawn.
struct Glyph {
    page: usize,
    bounds: Rect<f32>,
    texels: [Vec2; 4],
}

/// Each letter, with how far it moves the pen in a text of size 1.
fn advances(font: &mut Font, line: &str) -> Vec<(char, f32)> {
    let mut advances = Vec::new();
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        let mut advance = font.glyph_advance(letter, MEASURING_SIZE);
        if letter == ' ' {
            advance = advance.max(SPACE_WIDTH * MEASURING_SIZE);
        } else if let Some(&next) = letters.peek().filter(|next| **next != ' ') {
            let kerning = font.horizontal_kerning(MEASURING_SIZE, letter, next);
            advance += kerning.unwrap_or(0.0);
        }
        advances.push((letter, advance / MEASURING_SIZE));
    }
    advances
}

/// The words, with each lone letter kept to the word before it, as in `Press R` and `3 s`.
fn unbreakable(paragraph: &str) -> Vec<String> {
    let words: Vec<_> = paragraph.split(' ').collect();
    let joined = words.chunk_by(|_, next| next.trim_end_matches('.').chars().count() == 1);
    joined.map(|words| words.join(" ")).collect()
}

fn widest(lines: &[Line]) -> f32 {
    lines.iter().map(|line| line.width).fold(0.0, f32::max)
}

impl Label {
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
        let mut width_of = |text: &str| {
            let advances = advances(&mut font, text);
            advances.iter().map(|(_, advance)| advance).sum::<f32>() * *self.size
        };

        let mut lines: Vec<Line> = Vec::new();
        for paragraph in self.text.lines() {
            let first_line = lines.len();
            // Adds a piece to the last line after a `gap`, or else starts a line with it.
            let mut add = |gap: &str, piece: &str, gap_width: f32, width: f32| match lines
                [first_line..]
                .last_mut()
            {
                Some(line) if line.width + gap_width + width <= room + 1.0 => {
                    line.text.push_str(gap);
                    line.text.push_str(piece);
                    line.width += gap_width + width;
                }
                _ => lines.push(Line {
                    text: piece.into(),
                    width,
                }),
            };

            let space = width_of(" ");
            for word in unbreakable(paragraph) {
                let width = width_of(&word);
                if width <= room + 1.0 || word.chars().count() <= LONGEST_WORD {
                    add(" ", &word, space, width);
                    continue;
                }
                for (index, letter) in word.chars().map(String::from).enumerate() {
                    if index == 0 {
                        add(" ", &letter, space, width_of(&letter));
                    } else {
                        add("", &letter, 0.0, width_of(&letter));
                    }
                }
            }
        }
        lines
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

    /// The size that the letters are drawn at, in pixels.
    #[cfg(feature = "testing")]
    pub fn drawn_size(&self) -> f32 {
        let lines = self.lines(self.actual_local_size().x);
        *self.size * self.shrinkage(&lines) * self.visual_max_scaling()
    }

    /// Draws the letters, or with a `drop` their shadow.
    fn draw_layer(&self, context: &mut DrawingContext, lines: &[Line], drop: f32, color: Color) {
        let room = self.actual_local_size();
        let scale = self.visual_max_scaling().max(0.01);
        let corner = self.screen_position();
        let shrinkage = self.shrinkage(lines);
        let size = *self.size * shrinkage;
        let pixel_size = (size * scale).round().clamp(1.0, LARGEST_GLYPH);
        let top = (room.y - lines.len() as f32 * LINE_HEIGHT * size) / 2.0 + drop;

        let resource = self.font();
        let mut font = resource.data_ref();
        let mut glyphs = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            let spare = room.x - line.width * shrinkage;
            let left = match *self.align {
                HorizontalAlignment::Center => spare / 2.0,
                HorizontalAlignment::Right => spare,
                HorizontalAlignment::Left | HorizontalAlignment::Stretch => 0.0,
            };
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

        for on_one_page in glyphs.chunk_by(|a, b| a.page == b.page) {
            for glyph in on_one_page {
                context.push_rect_filled(&glyph.bounds, Some(&glyph.texels));
            }
            let texture = CommandTexture::Font {
                font: resource.clone(),
                height: pixel_size.into(),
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
