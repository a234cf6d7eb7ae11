//! Numbers that rise from a point in the scene and fade. A label in the HUD is their pattern.

use super::prelude::*;

/// Past this many, the oldest makes way.
const MOST_AT_ONCE: usize = 24;

#[derive(Visit, Reflect, Default, Debug, Clone, PartialEq)]
#[visit(optional)]
pub struct PopupStyle {
    /// How long a popup lasts, in seconds.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub seconds: Tunable<f32>,
    /// Height above the ground, in units, over its life from 0 to 1.
    pub rise: Tunable<Curve>,
    /// Opacity over its life, both axes from 0 to 1.
    pub fade: Tunable<Curve>,
}

#[derive(Debug, Clone)]
struct Popup {
    text: String,
    color: Color,
    origin: Vec3,
    age: f32,
}

/// A popup keeps its slot for life, so its text is laid out only once.
#[derive(Debug, Clone, Default)]
pub struct Popups {
    slots: [Option<Popup>; MOST_AT_ONCE],
    next: usize,
}

impl Popups {
    pub fn add(&mut self, text: String, color: Color, origin: Vec3) {
        self.slots[self.next] = Some(Popup {
            text,
            color,
            origin,
            age: 0.0,
        });
        self.next = (self.next + 1) % MOST_AT_ONCE;
    }

    pub fn frame(&mut self, style: &PopupStyle, pattern: &Widgets, context: &mut ViewContext) {
        let ViewContext {
            ref mut hud,
            dt,
            size,
            ..
        } = *context;
        let camera = CameraView::of(context.graph, size).unwrap_or_default();
        hud.repeat(pattern, MOST_AT_ONCE);
        for (index, slot) in self.slots.iter_mut().enumerate() {
            slot.take_if(|popup| {
                popup.age += dt;
                popup.age >= *style.seconds
            });
            let placed = slot.as_ref().and_then(|popup| {
                let life = popup.age / *style.seconds;
                Some((
                    popup,
                    life,
                    camera.on_screen(popup.origin + Vec3::y() * style.rise.value_at(life))?,
                ))
            });
            hud.show((pattern, index), placed.is_some());
            if let Some((popup, life, place)) = placed {
                hud.set_in_row("popup", index, &popup.text);
                hud.paint(
                    (pattern, index),
                    faded(popup.color, style.fade.value_at(life)),
                );
                hud.centre((pattern, index), place.component_mul(&size));
            }
        }
    }
}
