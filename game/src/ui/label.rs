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

/// A line's height, and its baseline's depth, as multiples of the text's size.
const LINE_HEIGHT: f32 = 1.25;
const BASELINE: f32 = 0.98;
/// The built-in font's own space is so narrow that, with letters snapped to pixels, small words run together.
const SPACE_WIDTH: f32 = 0.27;
/// The size that widths are measured at, so that the layout is the same at every scale.
const MEASURING_SIZE: f32 = 32.0;
/// In pixels. A page of the font holds no larger glyph.
const LARGEST_GLYPH: f32 = 400.0;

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

/// How far each letter moves the pen, for text of size 1.
fn advances<'a>(font: &'a mut Font, line: &'a str) -> impl Iterator<Item = (char, f32)> + 'a {
    line.chars()
        .zip(line.chars().skip(1).chain([' ']))
        .map(|(letter, next)| {
            if letter == ' ' {
                return (
                    letter,
                    (font.glyph_advance(' ', MEASURING_SIZE) / MEASURING_SIZE).max(SPACE_WIDTH),
                );
            }
            let kerning = font
                .horizontal_kerning(MEASURING_SIZE, letter, next)
                .filter(|_| next != ' ');
            (
                letter,
                (font.glyph_advance(letter, MEASURING_SIZE) + kerning.unwrap_or(0.0))
                    / MEASURING_SIZE,
            )
        })
}

/// The words, with each lone letter kept to the word before it, as in `Press R` and `3 s`.
fn unbreakable(paragraph: &str) -> Vec<String> {
    let words: Vec<_> = paragraph.split(' ').collect();
    let joined = words.chunk_by(|_, next| next.trim_end_matches('.').chars().count() == 1);
    joined.map(|words| words.join(" ")).collect()
}

impl Label {
    pub fn font(&self) -> FontResource {
        let built_in = if *self.bold {
            &BUILT_IN_BOLD
        } else {
            &BUILT_IN_FONT
        };
        (*self.font)
            .clone()
            .filter(FontResource::is_ok)
            .unwrap_or_else(|| built_in.resource())
    }

    /// The lines, each with its width, when there is this much room.
    fn lines(&self, room: f32) -> Vec<(String, f32)> {
        let font = self.font();
        let width = |words: &str| {
            advances(&mut font.data_ref(), words)
                .map(|(_, advance)| advance)
                .sum::<f32>()
                * *self.size
        };
        let mut lines: Vec<(String, f32)> = Vec::new();
        for paragraph in self.text.lines() {
            for (index, word) in unbreakable(paragraph).into_iter().enumerate() {
                let spaced = format!(" {word}");
                match lines
                    .last_mut()
                    .filter(|(_, used)| index > 0 && used + width(&spaced) <= room + 1.0)
                {
                    Some((line, used)) => {
                        (*used, *line) = (*used + width(&spaced), format!("{line}{spaced}"))
                    }
                    None => lines.push((word.clone(), width(&word))),
                }
            }
        }
        lines
    }

    fn draw_layer(
        &self,
        context: &mut DrawingContext,
        lines: &[(String, f32)],
        drop: f32,
        color: Color,
    ) {
        let (room, scale, corner) = (
            self.actual_local_size(),
            self.visual_max_scaling().max(0.01),
            self.screen_position(),
        );
        // A word that cannot wrap, such as a long number, shrinks to fit.
        let widest = lines.iter().map(|(_, width)| *width).fold(0.0, f32::max);
        let fit = if widest > room.x + 2.0 {
            room.x / widest
        } else {
            1.0
        };
        let size = *self.size * fit;
        let (resource, height) = (
            self.font(),
            (size * scale).round().clamp(1.0, LARGEST_GLYPH),
        );
        let mut font = resource.data_ref();
        let top = (room.y - lines.len() as f32 * LINE_HEIGHT * size) / 2.0 + drop;
        let mut glyphs = Vec::new();
        for ((line, width), row) in lines.iter().zip(0_u16..) {
            let mut pen = Vec2::new(0.0, top + (f32::from(row) * LINE_HEIGHT + BASELINE) * size);
            match *self.align {
                HorizontalAlignment::Center => pen.x = (room.x - width * fit) / 2.0,
                HorizontalAlignment::Right => pen.x = room.x - width * fit,
                HorizontalAlignment::Left | HorizontalAlignment::Stretch => {}
            }
            for (letter, advance) in advances(&mut font, line).collect::<Vec<_>>() {
                if let Some(glyph) = font.glyph(letter, height) {
                    let size = Vec2::new(glyph.bitmap_width, glyph.bitmap_height);
                    let pixel = (corner + pen * scale).map(f32::round)
                        + Vec2::new(glyph.bitmap_left, -glyph.bitmap_top - size.y);
                    glyphs.push((
                        glyph.page_index,
                        Rect {
                            position: (pixel - corner) / scale,
                            size: size / scale,
                        },
                        glyph.tex_coords,
                    ));
                }
                pen.x += advance * size;
            }
        }
        for on_one_page in glyphs.chunk_by(|a, b| a.0 == b.0) {
            on_one_page
                .iter()
                .for_each(|(_, bounds, texels)| context.push_rect_filled(bounds, Some(texels)));
            let texture = CommandTexture::Font {
                font: resource.clone(),
                height: height.into(),
                page_index: on_one_page[0].0,
            };
            context.commit(
                super::uncropped(),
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
        Vec2::new(
            lines.iter().map(|(_, width)| *width).fold(0.0, f32::max),
            lines.len().max(1) as f32 * LINE_HEIGHT * *self.size,
        )
    }

    fn draw(&self, context: &mut DrawingContext) {
        if !self.is_globally_visible() {
            return;
        }
        let lines = self.lines(self.actual_local_size().x);
        if *self.shadow_drop > 0.0 {
            self.draw_layer(
                context,
                &lines,
                *self.shadow_drop,
                faded(*self.shadow, f32::from(self.color.a) / 255.0),
            );
        }
        self.draw_layer(context, &lines, 0.0, *self.color);
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}
