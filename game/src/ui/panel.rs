//! A rounded panel with a border, a gradient and a shadow, which can be a button.
//! Left clear, it is a plain container. The engine's border has coarse corners and no shadow, and
//! its button keeps the keyboard's focus.

use std::f32::consts::FRAC_PI_2;

use fyrox::{
    core::math::Rect,
    graph::constructor::{ConstructorProvider, GraphNodeConstructor},
    gui::{
        Control, Thickness,
        brush::Brush,
        draw::{CommandTexture, Draw, DrawingContext, Vertex},
        message::UiMessage,
        widget::{Widget, WidgetBuilder},
    },
};

use super::Action;
use crate::{prelude::*, render::faded};

const MOST_CORNER_POINTS: f32 = 12.0;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "754b1d53-5667-49b9-a5d7-a5342150df27")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct Panel {
    pub widget: Widget,
    /// The colour at the left edge.
    pub fill: Tunable<Color>,
    /// The colour at the right edge.
    pub fill_end: Tunable<Color>,
    /// The outline's colour.
    pub border: Tunable<Color>,
    /// The outline's colour while the panel has the focus, or is the chosen one.
    pub highlight: Tunable<Color>,
    /// The outline's width, in interface units.
    #[reflect(min_value = 0.0)]
    pub border_width: Tunable<f32>,
    /// The corners' radius, in interface units.
    #[reflect(min_value = 0.0)]
    pub corner_radius: Tunable<f32>,
    /// The colour of the soft shadow or glow round it.
    pub shadow: Tunable<Color>,
    /// How far the shadow spreads, in interface units.
    #[reflect(min_value = 0.0)]
    pub shadow_size: Tunable<f32>,
    /// What pressing it does. With None it is no button.
    pub action: Tunable<Action>,
    /// What the action applies to: a page for Open, a setting for Lower, Raise and Toggle, a
    /// button for Hold.
    pub argument: Tunable<String>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: PanelState,
}

/// What the game sets while it runs.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct PanelState {
    pub row: usize,
    pub has_focus: bool,
    pub is_chosen: bool,
    /// The share of a bar that is empty.
    pub emptied: f32,
    /// Replaces the fill.
    pub color: Option<Color>,
    /// The size and margin in the file, while larger ones suit a finger.
    pub authored: Option<(Vec2, Thickness)>,
}

impl Panel {
    /// Does nothing to another kind of widget.
    pub fn change(
        ui: &mut UserInterface,
        widget: Handle<UiNode>,
        change: impl FnOnce(&mut PanelState),
    ) {
        if let Some(panel) = ui
            .try_get_node_mut(widget)
            .ok()
            .and_then(|widget| widget.cast_mut::<Self>())
        {
            let before = panel.state.clone();
            change(&mut panel.state);
            if panel.state != before {
                panel.invalidate_visual();
            }
        }
    }
}

fyrox::gui::define_widget_deref!(Panel);

impl ConstructorProvider<UiNode, UserInterface> for Panel {
    fn constructor() -> GraphNodeConstructor<UiNode, UserInterface> {
        let create = |ui: &mut UserInterface| {
            let widget = WidgetBuilder::new()
                .with_name("Panel")
                .with_width(160.0)
                .with_height(48.0)
                .build(&ui.build_ctx());
            let gray = Tunable::from(Color::repeat_opaque(96));
            let panel = Self {
                widget,
                fill: gray.clone(),
                fill_end: gray,
                ..Self::default()
            };
            ui.add_node(UiNode::new(panel)).into()
        };
        GraphNodeConstructor::new::<Self>().with_variant("Panel", create)
    }
}

impl Control for Panel {
    fn draw(&self, context: &mut DrawingContext) {
        let whole = self.bounding_rect();
        let bounds = Rect::new(0.0, 0.0, whole.w() * (1.0 - self.state.emptied), whole.h());
        let is_clear = [*self.fill, *self.fill_end, *self.border, *self.shadow]
            .iter()
            .all(|color| color.a == 0);
        if bounds.size.min() <= 0.0 || (is_clear && !self.state.has_focus) {
            return;
        }
        let is_lit = self.state.has_focus || self.state.is_chosen;
        let lit = |color: Color| {
            if is_lit {
                color.lerp(*self.highlight, 0.16)
            } else {
                color
            }
        };
        let fill = |x: f32| {
            lit(self.state.color.unwrap_or_else(|| {
                self.fill
                    .lerp(*self.fill_end, (x / whole.w()).clamp(0.0, 1.0))
            }))
        };
        let border = if is_lit {
            *self.highlight
        } else {
            *self.border
        };
        let width = *self.border_width + f32::from(u8::from(self.state.has_focus));
        let (shadow, spread) = if self.state.has_focus {
            (faded(border, 0.3), 10.0)
        } else {
            (*self.shadow, *self.shadow_size)
        };
        let edge = |x: f32| if width > 0.0 { border } else { fill(x) };
        // Colours change across one pixel, which smooths every edge.
        let half_pixel = 0.5 / self.visual_max_scaling().max(0.1);
        let outlines: [(f32, &dyn Fn(f32) -> Color); 6] = [
            (-width - half_pixel, &fill),
            ((half_pixel - width).min(-half_pixel), &edge),
            (-half_pixel, &edge),
            (half_pixel, &|x| {
                if spread > 0.0 {
                    shadow
                } else {
                    faded(edge(x), 0.0)
                }
            }),
            (half_pixel + spread * 0.4, &|_| faded(shadow, 0.3)),
            (half_pixel + spread, &|_| faded(shadow, 0.0)),
        ];

        // Enough points that the outline strays from the curve by about a sixth of a pixel.
        let radius = self.corner_radius.min(bounds.size.min() / 2.0);
        let corner = (1.0 + (radius / half_pixel).sqrt())
            .ceil()
            .clamp(3.0, MOST_CORNER_POINTS) as u32;
        let (first, ring) = (context.last_vertex_index(), 4 * corner);
        let used = if spread > 0.0 {
            &outlines[..]
        } else {
            &outlines[..4]
        };
        for (outward, color) in used {
            for pos in outline(bounds.size, radius, *outward, corner) {
                context.push_vertex_raw(Vertex {
                    pos,
                    tex_coord: Vec2::zeros(),
                    color: color(pos.x),
                });
            }
        }
        // A clear middle is left out, since a software renderer would pay for each of its pixels.
        if fill(0.0).a > 0 || fill(bounds.w()).a > 0 {
            middle(corner)
                .for_each(|[a, b, c]| context.push_triangle(first + a, first + b, first + c));
        }
        let bands = used
            .windows(2)
            .zip(0..)
            .filter(|(pair, _)| pair[1].0 > pair[0].0);
        for inner in bands.map(|(_, band)| first + band * ring) {
            for (a, b) in (0..ring).map(|point| (inner + point, inner + (point + 1) % ring)) {
                context.push_triangle(a, b, b + ring);
                context.push_triangle(a, b + ring, a + ring);
            }
        }
        context.commit(
            super::uncropped(),
            Brush::Solid(Color::WHITE),
            CommandTexture::None,
            &self.material,
            None,
        );
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}

/// The triangles within an outline. One fan would do, but its long slivers are slow to fill.
fn middle(points: u32) -> impl Iterator<Item = [u32; 3]> {
    let start = move |corner: u32| corner % 4 * points;
    let at_corner = move |corner| {
        let fan = (start(corner) + 1..start(corner) + points - 1)
            .map(move |point| [start(corner), point, point + 1]);
        fan.chain([[start(corner), start(corner) + points - 1, start(corner + 1)]])
    };
    (0..4)
        .flat_map(at_corner)
        .chain([[0, 1, 2], [0, 2, 3]].map(|half| half.map(start)))
}

/// A rounded rectangle with this many `points` in each corner, moved `outward` from its edge.
fn outline(size: Vec2, radius: f32, outward: f32, points: u32) -> impl Iterator<Item = Vec2> {
    let radius = radius.max(-outward).min(size.min() / 2.0);
    let (far, near) = (size.add_scalar(-radius), Vec2::repeat(radius));
    let centres = [
        far,
        Vec2::new(near.x, far.y),
        near,
        Vec2::new(far.x, near.y),
    ];
    centres
        .into_iter()
        .zip(0_u8..)
        .flat_map(move |(centre, corner)| {
            (0..points).map(move |point| {
                let angle = (f32::from(corner) + point as f32 / (points - 1) as f32) * FRAC_PI_2;
                centre + Vec2::new(angle.cos(), angle.sin()) * (radius + outward).max(0.0)
            })
        })
}
