//! Every screen at the sizes of phones, under a finger.

use arcade::{
    Launch, Phase, Replay,
    internals::{
        input::Input::*,
        ui::{Action, Panel, Viewport},
    },
    rules::*,
};
use fyrox::core::math::Rect;

use super::{
    devices::ended,
    menus::veteran,
    support::{self, Memory, Rig},
};

/// Width, height and pixel density.
const PHONES: [(f32, f32, f32); 6] = [
    (360., 640., 1.),
    (640., 360., 1.),
    (750., 340., 1.),
    (360., 640., 3.),
    (640., 360., 2.),
    (750., 340., 3.),
];
/// Every ability and weapon is soon owned.
const ALL_CARDS: &str = "Rules.free_cards=200";

fn panels(ui: &UserInterface) -> Vec<&Panel> {
    ui.nodes()
        .iter()
        .filter(|widget| widget.is_globally_visible())
        .filter_map(|widget| widget.cast())
        .collect()
}

/// Negative where they overlap.
fn gap(one: Rect<f32>, other: Rect<f32>) -> f32 {
    ((one.center() - other.center()).abs() - (one.size + other.size) / 2.0).max()
}

/// A list that scrolls may hide some or all of a panel.
fn part_in_view(panel: &Panel) -> Option<Rect<f32>> {
    let bounds = panel.screen_bounds();
    let part = panel
        .state
        .crop
        .map_or(bounds, |crop| support::layout::overlap(bounds, crop));
    (part.size.min() > 0.0).then_some(part)
}

/// What is wrong with the screens that a finger can reach.
fn faults(rig: &Rig) -> Vec<String> {
    let Viewport { size, density, .. } = rig.arcade.services.viewport;
    let screens: Vec<_> = rig.arcade.picture().1.into_iter().rev().take(2).collect();
    let is_backdrop =
        |panel: &Panel| panel.screen_bounds().w() >= size.x && panel.screen_bounds().h() >= size.y;
    let is_dimmed = |ui: &UserInterface| {
        panels(ui)
            .iter()
            .any(|panel| is_backdrop(panel) && panel.fill.a > 0)
    };
    let solid = |ui| {
        panels(ui)
            .into_iter()
            .filter(|panel| {
                !is_backdrop(panel)
                    && (panel.fill.a > 0 || panel.highlight.a > 0 && *panel.action != Action::None)
            })
            .map(move |panel| (ui, panel))
    };
    let things: Vec<_> = screens.into_iter().flat_map(solid).collect();
    let mut faults = Vec::new();
    for &(ui, button) in things
        .iter()
        .filter(|(_, panel)| *panel.action != Action::None)
    {
        let bounds = button.screen_bounds();
        let name = format!("{:?} {}", *button.action, *button.argument);
        if bounds.size.min() < 43.99 * density
            || bounds.x() < 0.0
            || bounds.y() < 0.0
            || bounds.x() + bounds.w() > size.x
        {
            faults.push(format!("{name} is small or off screen: {bounds:?}"));
        }
        let holds = |outer: &Panel, inner: &Panel| {
            ui.traverse_handle_iter(outer.handle())
                .any(|part| part == inner.handle())
        };
        for &(other_ui, other) in &things {
            let (is_same_screen, is_button) =
                (std::ptr::eq(ui, other_ui), *other.action != Action::None);
            // A card that dims the HUD is meant to cover it.
            if is_same_screen
                && (holds(button, other) || holds(other, button) || !is_button && is_dimmed(ui))
            {
                continue;
            }
            let room = if is_button && button.action.is_destructive() {
                7.9 * density
            } else {
                -0.01
            };
            if let Some(own_part) = part_in_view(button)
                && let Some(other_part) = part_in_view(other)
                && gap(own_part, other_part) < room
            {
                faults.push(format!("{name} is too near {}", other.name()));
            }
        }
    }
    let keys_help = ["Press R", "WASD", "Space", "Esc", "Gamepad"]
        .into_iter()
        .filter(|words| rig.shows(words));
    let names_keys = rig.button(Action::BindKey, "", 0).is_some();
    faults.extend(
        keys_help
            .filter(|_| !names_keys)
            .map(|words| format!("it says {words}")),
    );
    faults
}

/// Drags a finger up the screen, and gives the buttons that are still below it.
fn out_of_reach(rig: &mut Rig) -> Vec<String> {
    let height = rig.arcade.services.viewport.size.y;
    if rig.menu().is_some() && rig.state().game != "crowd-dash" {
        rig.send([
            TouchBegan(1, Vec2::new(1.0, height)),
            TouchMoved(1, Vec2::new(1.0, -9.0 * height)),
            TouchEnded(1),
        ]);
    }
    let buttons = rig
        .arcade
        .picture()
        .1
        .into_iter()
        .flat_map(panels)
        .filter(|panel| *panel.action != Action::None && panel.highlight.a > 0);
    let below =
        buttons.filter(|panel| panel.screen_bounds().right_bottom_corner().y > height + 0.5);
    below
        .map(|panel| format!("{:?} is out of reach", *panel.action))
        .collect()
}

pub fn inspect(rig: &mut Rig, name: &str, found: &mut Vec<String>) {
    let own = rig.arcade.services.viewport;
    for (width, height, density) in PHONES {
        let phone = Viewport {
            density,
            is_touch: true,
            is_browser: true,
            ..Viewport::new(width * density, height * density)
        };
        rig.arcade.services.viewport = Viewport {
            is_touch: false,
            ..phone
        };
        rig.send([TouchBegan(9, Vec2::repeat(-1.0)), TouchCancelled(9)]);
        let mut all = faults(rig);
        all.extend(out_of_reach(rig));
        found.extend(
            all.into_iter()
                .map(|fault| format!("{name} at {width}×{height}×{density}: {fault}")),
        );
    }
    rig.arcade.services.viewport = own;
    rig.send([FocusGained]);
}

#[track_caller]
fn assert_none(mut found: Vec<String>) {
    found.dedup();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn on_a_phone_every_page_has_targets_of_44_pixels_that_are_clear_of_each_other() {
    let mut rig = Rig::launcher(&veteran());
    let mut found = Vec::new();
    rig.frames(1);
    inspect(&mut rig, "launcher", &mut found);
    for path in [
        &["options"][..],
        &["options", "controls"],
        &["history"],
        &["daily"],
        &["practice"],
        &["", "collection"],
    ] {
        for page in path {
            if page.is_empty() {
                rig.click(Action::Play, "", 2)
            } else {
                rig.click(Action::Open, page, 0)
            }
        }
        inspect(&mut rig, path[path.len() - 1], &mut found);
        path.iter().for_each(|_| rig.tap_pad("B"));
    }
    assert_none(found);
}

#[test]
fn on_a_phone_nothing_covers_a_control_in_any_game_card_or_replay() {
    let mut found = Vec::new();
    for (row, game) in support::games().into_iter().enumerate() {
        let mut rig = Rig::launcher(&veteran());
        rig.click(Action::Play, "", row);
        inspect(&mut rig, &format!("{game}'s start"), &mut found);

        let sets: &[_] = if game == "survivors" {
            &[ALL_CARDS]
        } else {
            &[]
        };
        let mut rig = Rig::playing(game, 1, sets);
        inspect(&mut rig, game, &mut found);
        rig.tap(fyrox::keyboard::KeyCode::Escape);
        inspect(&mut rig, &format!("{game}'s pause"), &mut found);
        inspect(&mut ended(game), &format!("{game}'s end"), &mut found);

        let (replay, _) =
            support::record(support::library(), &support::setup(game, 1, 1, sets), 200);
        let launch = Launch {
            replay: Some(Replay::decode(&replay).unwrap()),
            ..Launch::default()
        };
        inspect(
            &mut Rig::open(support::files(), Memory::default(), launch),
            &format!("{game}'s replay"),
            &mut found,
        );
    }
    let mut rig = Rig::playing("survivors", 1, &["Rules.xp_base=1"]);
    rig.until(3000, |rig| rig.state().phase == Phase::Choosing);
    inspect(&mut rig, "a level-up", &mut found);
    assert_none(found);
}
