//! A rounded panel with a border, a gradient and a shadow, which can be a button.
//!
//! With every colour transparent it draws nothing, and only holds other widgets. It takes the place of
//! the engine's border, which has coarse corners and no shadow, and of the engine's button, which keeps
//! the keyboard's focus.

use fyrox::{
    core::math::Rect,
    graph::constructor::{ConstructorProvider, GraphNodeConstructor},
    gui::{
        Control,
        brush::Brush,
        draw::{CommandTexture, DrawingContext},
        message::UiMessage,
        widget::{Widget, WidgetBuilder},
    },
};

use super::{
    Action,
    panel_shape::{Outline, RoundedRect},
    touch_targets::FileLayout,
};
use crate::{prelude::*, render::faded};

/// How much of the highlight's colour a lit panel's fill takes.
const LIT_SHARE: f32 = 0.16;
/// How far the glow of the focus spreads, in interface units.
const GLOW_SIZE: f32 = 10.0;
/// How strong that glow is, as a share of the border's colour.
const GLOW_STRENGTH: f32 = 0.3;
/// A shadow fades fast at first: at this share of its spread, it has only this share of its strength.
const SHADOW_KNEE: f32 = 0.4;
const STRENGTH_AT_KNEE: f32 = 0.3;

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
    /// What the action applies to: a page for Open, a setting for Lower, Raise and Toggle, one of
    /// the game's buttons for Hold, and one of its choices for OtherChoice and CostlyChoice.
    pub argument: Tunable<String>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: PanelState,
}

/// What the game sets while it runs.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct PanelState {
    /// Which copy of a repeated widget it is in.
    pub row: usize,
    pub has_focus: bool,
    /// Whether it is lit as the chosen one of several.
    pub is_chosen: bool,
    /// For a panel that is used as a bar, the share of its width that is not drawn.
    pub emptied: f32,
    /// Replaces the fill.
    pub color: Option<Color>,
    /// While it is enlarged for a finger, the size and margin that its file gave it.
    pub file_layout: Option<FileLayout>,
    /// In a list that scrolls, the pixels that it may be drawn on.
    pub crop: Option<Rect<f32>>,
}

impl Panel {
    /// A panel that draws nothing.
    pub fn clear(widget: Widget) -> Self {
        Self {
            widget,
            fill: Color::TRANSPARENT.into(),
            fill_end: Color::TRANSPARENT.into(),
            border: Color::TRANSPARENT.into(),
            highlight: Color::TRANSPARENT.into(),
            shadow: Color::TRANSPARENT.into(),
            ..Self::default()
        }
    }

    /// Changes a panel's state, and has it drawn anew. It does nothing to another kind of widget.
    pub fn change(
        ui: &mut UserInterface,
        widget: Handle<UiNode>,
        change: impl FnOnce(&mut PanelState),
    ) {
        let Ok(widget) = ui.try_get_node_mut(widget) else {
            return;
        };
        let Some(panel) = widget.cast_mut::<Self>() else {
            return;
        };

        let before = panel.state.clone();
        change(&mut panel.state);
        if panel.state != before {
            panel.invalidate_visual();
        }
    }

    fn is_lit(&self) -> bool {
        self.state.has_focus || self.state.is_chosen
    }

    /// The fill's colour at this distance from the left edge.
    fn fill_at(&self, x: f32) -> Color {
        let along = (x / self.actual_local_size().x).clamp(0.0, 1.0);
        let gradient = self.fill.lerp(*self.fill_end, along);
        let color = self.state.color.unwrap_or(gradient);
        if self.is_lit() {
            color.lerp(*self.highlight, LIT_SHARE)
        } else {
            color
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
        let mut size = self.actual_local_size();
        size.x *= 1.0 - self.state.emptied;
        let colors = [*self.fill, *self.fill_end, *self.border, *self.shadow];
        let is_clear = colors.iter().all(|color| color.a == 0);
        if size.min() <= 0.0 || (is_clear && !self.state.has_focus) {
            return;
        }

        let border = if self.is_lit() {
            *self.highlight
        } else {
            *self.border
        };
        let mut border_width = *self.border_width;
        let mut shadow = *self.shadow;
        let mut spread = *self.shadow_size;
        if self.state.has_focus {
            border_width += 1.0;
            shadow = faded(border, GLOW_STRENGTH);
            spread = GLOW_SIZE;
        }

        let fill = |x: f32| self.fill_at(x);
        let edge = |x: f32| if border_width > 0.0 { border } else { fill(x) };
        let outside = |x: f32| {
            if spread > 0.0 {
                shadow
            } else {
                faded(edge(x), 0.0)
            }
        };
        let faint_shadow = |_| faded(shadow, STRENGTH_AT_KNEE);
        let no_shadow = |_| faded(shadow, 0.0);

        // The panel is drawn as outlines, from the inside out, with its colour blending from each to the
        // next. Colours change across one pixel, which smooths every edge.
        let half_pixel = 0.5 / self.visual_max_scaling().max(0.1);
        let outlines = [
            Outline::new(-border_width - half_pixel, &fill),
            Outline::new((half_pixel - border_width).min(-half_pixel), &edge),
            Outline::new(-half_pixel, &edge),
            Outline::new(half_pixel, &outside),
            Outline::new(half_pixel + spread * SHADOW_KNEE, &faint_shadow),
            Outline::new(half_pixel + spread, &no_shadow),
        ];
        // The last two outlines are the shadow's.
        let used = if spread > 0.0 {
            &outlines[..]
        } else {
            &outlines[..4]
        };

        // A clear middle is left out, since a software renderer would pay for each of its pixels.
        let has_middle = fill(0.0).a > 0 || fill(size.x).a > 0;
        RoundedRect::new(size, *self.corner_radius, half_pixel).draw(context, used, has_middle);
        context.commit(
            super::clip_bounds(self.state.crop),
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
