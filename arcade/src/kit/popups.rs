//! Numbers or words that rise from a point in the scene, and fade.
//!
//! The designer makes one label in the HUD, with the text `{popup#}`, as their pattern. It is copied
//! once for each popup that can show, and in each frame the copies are moved to where their popups are.

use super::prelude::*;

/// With this many showing, a new popup replaces the oldest.
const MOST_AT_ONCE: usize = 24;

/// How popups move. Give a view script a field of this type, so that a designer can tune it.
#[derive(Visit, Reflect, Default, Debug, Clone, PartialEq)]
#[visit(optional)]
pub struct PopupStyle {
    /// How long a popup lasts, in seconds.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub seconds: Tunable<f32>,
    /// How far a popup has risen, in units. The curve runs over its life, from 0 to 1.
    pub rise: Tunable<Curve>,
    /// How solid a popup is, from 0 (unseen) to 1. The curve runs over its life, from 0 to 1.
    pub fade: Tunable<Curve>,
}

#[derive(Debug, Clone)]
struct Popup {
    text: String,
    color: Color,
    origin: Vec3,
    /// In seconds.
    age: f32,
}

/// The popups that are showing. A view keeps one, adds to it as things happen, and calls
/// [`Self::frame`] in each frame.
#[derive(Debug, Clone, Default)]
pub struct Popups {
    /// A popup keeps its slot, and so its label, for life. That way its text is laid out only once.
    slots: [Option<Popup>; MOST_AT_ONCE],
    next_slot: usize,
}

impl Popups {
    /// Starts a popup at `origin`, a point in the scene.
    pub fn add(&mut self, text: String, color: Color, origin: Vec3) {
        self.slots[self.next_slot] = Some(Popup {
            text,
            color,
            origin,
            age: 0.0,
        });
        self.next_slot = (self.next_slot + 1) % MOST_AT_ONCE;
    }

    /// Ages the popups, and shows each in its copy of the `pattern` label.
    pub fn frame(&mut self, style: &PopupStyle, pattern: &Widgets, context: &mut ViewContext) {
        self.grow_older(context.dt, *style.seconds);

        let camera = CameraView::of(context.graph, context.size).unwrap_or_default();
        let hud = &mut *context.hud;
        hud.repeat(pattern, MOST_AT_ONCE);

        for (index, slot) in self.slots.iter().enumerate() {
            let label = (pattern, index);
            let Some(popup) = slot else {
                hud.show(label, false);
                continue;
            };

            let life = popup.age / *style.seconds;
            let position = popup.origin + Vec3::y() * style.rise.value_at(life);
            let Some(place) = camera.on_screen(position) else {
                hud.show(label, false);
                continue;
            };

            hud.show(label, true);
            hud.set_in_row("popup", index, &popup.text);
            hud.paint(label, faded(popup.color, style.fade.value_at(life)));
            hud.centre(label, place.component_mul(&context.size));
        }
    }

    fn grow_older(&mut self, dt: f32, lifetime: f32) {
        for slot in &mut self.slots {
            let Some(popup) = slot else {
                continue;
            };
            popup.age += dt;
            if popup.age >= lifetime {
                *slot = None;
            }
        }
    }
}
