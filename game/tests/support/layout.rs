//! Finds what is wrong with the layout of whatever is on screen.
//!
//! It goes through the widgets in the order that they are drawn, and holds each text's letters against
//! the window's edges and against everything that is drawn before and after them.

use arcade::internals::app::presenting;
use arcade::{
    internals::{
        input::Input,
        ui::{Action, Label, Panel, Viewport, scroll::ancestors},
    },
    rules::*,
};
use fyrox::{
    core::math::Rect,
    gui::{canvas::Canvas, image::Image},
};

use super::Rig;

/// Phones held upright and sideways, one of them with a browser's bars showing, and a laptop.
pub const SIZES: [(f32, f32); 6] = [
    (360.0, 640.0),
    (390.0, 844.0),
    (640.0, 360.0),
    (750.0, 330.0),
    (844.0, 390.0),
    (1280.0, 720.0),
];

/// Letters are hard to read below this size, in pixels.
const SMALLEST_TEXT: f32 = 8.0;
/// A panel whose fill has at least this alpha hides what lies behind it.
const OPAQUE: u8 = 190;
/// The buttons that lead out of a page or a card.
const WAYS_OUT: [Action; 4] = [Action::Back, Action::Exit, Action::Quit, Action::Pause];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Text,
    /// A picture, or a panel that can be seen through.
    Shape,
    /// A panel that hides what lies behind it.
    Card,
    /// A panel that darkens the whole window, to put all behind it into the background.
    Dim,
}

/// Something that is drawn.
struct Mark<'a> {
    ui: &'a UserInterface,
    widget: &'a UiNode,
    kind: Kind,
    /// The pixels that it takes, or of a text those that its letters take.
    bounds: Rect<f32>,
}

/// Tries each of the `SIZES`, as a desktop's window with a mouse and as a page under a finger.
pub fn faults_at_every_size(rig: &mut Rig, name: &str) -> Vec<String> {
    let own = rig.arcade.services.viewport;
    let mut found = Vec::new();
    for (width, height) in SIZES {
        for is_touch in [false, true] {
            let viewport = Viewport {
                is_touch,
                is_browser: is_touch,
                ..Viewport::new(width, height)
            };
            resize(rig, viewport);

            let device = if is_touch { "finger" } else { "mouse" };
            let place = format!("{name} at {width}x{height} by {device}");
            super::pictures::take_if_asked(rig, &place);
            for fault in faults(rig) {
                found.push(format!("{place}: {fault}"));
            }
        }
    }
    resize(rig, own);
    found
}

/// Lays all out anew for another window, with no tick played.
pub fn resize(rig: &mut Rig, viewport: Viewport) {
    let arcade = &mut rig.arcade;
    arcade.services.viewport = viewport;
    arcade.services.is_pointing = !viewport.is_touch;
    if let Some(session) = &mut arcade.runs.session {
        presenting::rebind(session, &arcade.services);
    }
    arcade.input(Input::FocusGained);
    arcade.advance(0.0);
}

#[track_caller]
pub fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// What is wrong in the window as it is now.
pub fn faults(rig: &Rig) -> Vec<String> {
    let viewport = rig.arcade.services.viewport;
    let mut marks = Vec::new();
    for ui in rig.arcade.picture().1 {
        gather(ui, ui.root(), viewport.size, &mut marks);
    }

    let mut found = Vec::new();
    for (index, mark) in marks.iter().enumerate() {
        let Some(label) = mark.widget.cast::<Label>() else {
            found.extend(what_covers_button(mark, &marks[index + 1..]));
            continue;
        };
        let fault = fault_of_letters(label, mark.bounds, &viewport)
            .or_else(|| what_covers(mark, &marks[index + 1..]))
            .or_else(|| what_shows_through(mark, &marks[..index], viewport.size));
        if let Some(fault) = fault {
            found.push(format!("{:?} {fault}", *label.text));
        }
    }
    for mark in marks.iter().filter(|it| it.widget.name() == "Scroll bar") {
        if !is_within(mark.bounds, window(&viewport)) {
            found.push("the scroll bar is outside the window".into());
        }
    }
    found.extend(fault_of_way_out(rig));
    found
}

fn gather<'a>(ui: &'a UserInterface, top: Handle<UiNode>, size: Vec2, marks: &mut Vec<Mark<'a>>) {
    let widget = ui.node(top);
    // Rising numbers and the touch stick float freely on a canvas.
    let is_floating = widget.cast::<Canvas>().is_some() && top != ui.root();
    if !widget.is_globally_visible() || is_floating {
        return;
    }

    if let Some((kind, mut bounds)) = look_of(widget, size) {
        if let Some(view) = arcade::internals::ui::scroll::view_onto(ui, top) {
            bounds = overlap(bounds, view);
        }
        if bounds.size.min() > 0.0 {
            marks.push(Mark {
                ui,
                widget,
                kind,
                bounds,
            });
        }
    }
    for &child in widget.children() {
        gather(ui, child, size, marks);
    }
}

fn look_of(widget: &UiNode, window: Vec2) -> Option<(Kind, Rect<f32>)> {
    if let Some(label) = widget.cast::<Label>() {
        return Some((Kind::Text, ink(label)?));
    }
    let bounds = widget.screen_bounds();
    if widget.cast::<Image>().is_some() {
        return Some((Kind::Shape, bounds));
    }

    let kind = match widget.cast::<Panel>()?.fill.a {
        0 => return None,
        _ if fills(bounds, window) => Kind::Dim,
        OPAQUE.. => Kind::Card,
        _ => Kind::Shape,
    };
    Some((kind, bounds))
}

/// The box round a label's letters, in pixels.
pub fn ink(label: &Label) -> Option<Rect<f32>> {
    if label.text.trim().is_empty() || label.color.a == 0 {
        return None;
    }
    let drawn = label.render_data_set.borrow();
    let Some(letters) = drawn.draw_result.command_buffer.last() else {
        panic!("{:?} is not drawn", *label.text);
    };
    Some(letters.bounds.transform(&letters.transform))
}

fn fault_of_letters(label: &Label, ink: Rect<f32>, viewport: &Viewport) -> Option<String> {
    let needed_height = label.desired_size().y - label.margin().axes_margin().y;
    let fault = if !is_within(ink, window(viewport)) {
        "is clipped by the window"
    } else if label.actual_local_size().y + 1.0 < needed_height {
        "has too little height"
    } else if label.drawn_size() / viewport.density < SMALLEST_TEXT {
        "is too small to read"
    } else if label.text.contains('{') && label.text.contains('}') {
        "has a blank with no value"
    } else {
        return None;
    };
    Some(fault.into())
}

/// Nothing may be drawn over a text, until a dim has put it into the background.
fn what_covers(text: &Mark, in_front: &[Mark]) -> Option<String> {
    let cover = in_front
        .iter()
        .take_while(|mark| mark.kind != Kind::Dim)
        .find(|mark| touch(mark.bounds, text.bounds))?;
    Some(format!("is covered by {}", describe(cover)))
}

/// Nor may anything be drawn over a button, but what stands in the same widget as it does.
fn what_covers_button(button: &Mark, in_front: &[Mark]) -> Option<String> {
    let action = *button.widget.cast::<Panel>()?.action;
    if action == Action::None || button.kind == Kind::Dim {
        return None;
    }
    let holder = ancestors(button.ui, button.widget.handle()).next()?;
    let cover = in_front
        .iter()
        .take_while(|mark| mark.kind != Kind::Dim)
        .filter(|mark| touch(mark.bounds, button.bounds))
        .find(|mark| {
            !ancestors(mark.ui, mark.widget.handle()).any(|it| std::ptr::eq(it, holder))
        })?;
    Some(format!(
        "the {action:?} button is covered by {}",
        describe(cover)
    ))
}

/// A text may lie on its own group's panels, but must keep within them. It may lie over anything else
/// only on a card that hides that, even if a dim is between them.
fn what_shows_through(text: &Mark, behind: &[Mark], window: Vec2) -> Option<String> {
    for mark in behind.iter().rev() {
        if mark.kind == Kind::Dim || !touch(mark.bounds, text.bounds) {
            continue;
        }
        let holds_text = is_within(text.bounds, mark.bounds);
        let is_parent =
            ancestors(text.ui, text.widget.handle()).any(|it| std::ptr::eq(it, mark.widget));
        if is_parent && !holds_text {
            return Some(format!("spills out of {}", describe(mark)));
        }
        if !share_a_group(text, mark, window) {
            return Some(format!("lies over {}", describe(mark)));
        }
        if mark.kind == Kind::Card && holds_text {
            return None;
        }
    }
    None
}

/// Whether one widget that is smaller than the window holds both.
fn share_a_group(text: &Mark, other: &Mark, window: Vec2) -> bool {
    let holds_other = |group: &UiNode| {
        std::ptr::eq(group, other.widget)
            || ancestors(other.ui, other.widget.handle()).any(|it| std::ptr::eq(it, group))
    };
    ancestors(text.ui, text.widget.handle())
        .take_while(|group| !fills(group.screen_bounds(), window))
        .any(holds_other)
}

/// A page or a card needs a button that leads out of it, wholly in view before any scrolling.
fn fault_of_way_out(rig: &Rig) -> Option<String> {
    let is_replay = rig.arcade.runs.session.is_some() && rig.arcade.runs.played().is_none();
    let menu = if is_replay {
        &rig.arcade.overlay.screen.ui
    } else {
        rig.menu()?
    };
    let window = window(&rig.arcade.services.viewport);

    let mut has_way_out = false;
    for widget in menu.nodes().iter().filter(|it| it.is_globally_visible()) {
        let Some(panel) = widget.cast::<Panel>() else {
            continue;
        };
        if !WAYS_OUT.contains(&panel.action) {
            continue;
        }
        let view = panel
            .state
            .crop
            .map_or(window, |crop| overlap(crop, window));
        if !is_within(panel.screen_bounds(), view) {
            return Some(format!("the way out, {:?}, is not in view", *panel.action));
        }
        has_way_out = true;
    }

    // In a browser, there is nothing to leave the launcher for.
    let is_launcher = rig.arcade.menus.top() == Some(arcade::internals::app::menus::Page::Launcher);
    (!has_way_out && !is_launcher).then(|| "there is no way out".into())
}

fn describe(mark: &Mark) -> String {
    match mark.widget.cast::<Label>() {
        Some(label) => format!("{:?}", *label.text),
        None => mark.widget.name().into(),
    }
}

fn window(viewport: &Viewport) -> Rect<f32> {
    Rect::new(0.0, 0.0, viewport.size.x, viewport.size.y)
}

fn fills(bounds: Rect<f32>, window: Vec2) -> bool {
    (window - bounds.size).max() <= 2.0
}

/// Its size is negative if the two do not meet.
pub fn overlap(one: Rect<f32>, other: Rect<f32>) -> Rect<f32> {
    let position = one.position.sup(&other.position);
    let end = one.right_bottom_corner().inf(&other.right_bottom_corner());
    Rect {
        position,
        size: end - position,
    }
}

/// One pixel is allowed for rounding, here and in `is_within`.
fn touch(one: Rect<f32>, other: Rect<f32>) -> bool {
    overlap(one, other).size.min() > 1.0
}

fn is_within(inner: Rect<f32>, outer: Rect<f32>) -> bool {
    let room = outer.inflate(1.0, 1.0);
    room.contains(inner.position) && room.contains(inner.right_bottom_corner())
}
