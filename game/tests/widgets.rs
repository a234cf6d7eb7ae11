//! The engine's own widgets, in a game's screens.

use arcade::{
    Phase,
    internals::ui::{Action, ButtonLink, Screen, Viewport},
    rules::*,
};
use fyrox::{
    core::math::curve::{CurveKey, CurveKeyKind},
    generic_animation::track::TrackBinding,
    gui::{
        animation::prelude::*,
        button::ButtonBuilder,
        numeric::NumericUpDownBuilder,
        progress_bar::{ProgressBar, ProgressBarBuilder},
        text::{Text, TextBuilder},
        widget::WidgetBuilder,
    },
    keyboard::KeyCode,
};

use super::support::{self, Rig, edit_interface};

fn playing_with(file: &str, change: impl FnOnce(&mut UserInterface)) -> Rig {
    let mut files = support::files();
    edit_interface(&mut files, &format!("data/rat_rumble/{file}"), change);
    Rig::playing_with(files, "rat-rumble", 7, &[])
}

fn link<T: Reflect + Clone>(ui: &mut UserInterface, field: &str, value: T) {
    let links: &mut dyn Reflect = &mut *ui.user_data.0.as_mut().unwrap().0;
    links.resolve_path_mut(field, &mut |slot| {
        _ = slot.unwrap().set(Box::new(value.clone())).unwrap()
    });
}

fn ours(rig: &Rig, screen: usize) -> &UiNode {
    rig.arcade.picture().1[screen]
        .find_by_name_from_root("Ours")
        .unwrap()
        .1
}

fn named() -> WidgetBuilder {
    WidgetBuilder::new()
        .with_name("Ours")
        .with_width(100.0)
        .with_height(30.0)
}

/// The text of the one row that is made from a pattern with these words, after `{score}` has gone from 1 to 2.
fn text_of_a_late_row(words: &str) -> String {
    let mut ui = UserInterface::new(Vec2::new(800.0, 600.0));
    let text = TextBuilder::new(named())
        .with_text(words)
        .build(&mut ui.build_ctx());
    let pattern = vec![text.to_base()];
    let viewport = Viewport::new(800.0, 600.0);
    let mut screen = Screen::of(ui);
    screen.set("score", 1);
    screen.update(&viewport);

    screen.rows(&pattern, 1);
    screen.set_in_row("place", 0, 7);
    screen.set("score", 2);
    screen.update(&viewport);
    let row = screen.widgets((&pattern, 0))[0];
    row.cast::<Text>().unwrap().text()
}

#[test]
fn a_number_sign_outside_a_rows_blanks_stays_as_it_is_written() {
    assert_eq!(text_of_a_late_row("Run #{place#}"), "Run #7");
}

#[test]
fn a_row_that_is_made_late_follows_the_screens_own_blanks() {
    assert_eq!(text_of_a_late_row("{place#} has {score}"), "7 has 2");
}

#[test]
fn a_text_has_its_blanks_filled_in() {
    let rig = playing_with("hud.ui", |ui| {
        _ = TextBuilder::new(named())
            .with_text("Wave {wave}")
            .build(&mut ui.build_ctx())
    });
    assert_eq!(ours(&rig, 0).cast::<Text>().unwrap().text(), "Wave 7");
}

#[test]
fn a_progress_bar_shows_the_health() {
    let mut rig = playing_with("hud.ui", |ui| {
        let bar = ProgressBarBuilder::new(named()).build(&mut ui.build_ctx());
        link(ui, "health", vec![bar.to_base::<UiNode>()]);
    });
    rig.until(2000, |rig| rig.state().report.player.hp < Some(100));
    let indicator =
        rig.arcade.picture().1[0].node(*ours(&rig, 0).cast::<ProgressBar>().unwrap().indicator);
    assert_eq!(
        Some(indicator.actual_local_size().x.round() as u32),
        rig.state().report.player.hp
    );
}

#[test]
fn a_button_keeps_its_size_and_is_pressed_by_pad_and_by_touch() {
    for by_pad in [true, false] {
        let mut rig = playing_with("pause.ui", |ui| {
            let button = ButtonBuilder::new(named().with_desired_position(Vec2::new(530.0, 590.0)))
                .build(&mut ui.build_ctx());
            link(
                ui,
                "layout.buttons",
                vec![ButtonLink {
                    widget: button.to_base(),
                    action: Action::Resume,
                    ..Default::default()
                }],
            );
        });
        rig.tap(KeyCode::Escape);
        assert_eq!(ours(&rig, 1).actual_local_size(), Vec2::new(100.0, 30.0));
        if by_pad {
            for _ in 0..8 {
                rig.tap_pad("Down");
            }
            rig.tap_pad("A");
        } else {
            rig.touch_at(ours(&rig, 1).screen_bounds().center());
        }
        assert_eq!(rig.state().phase, Phase::Playing);
    }
}

#[test]
fn a_cards_animation_plays_to_its_end_and_then_the_drawing_rests() {
    let mut rig = playing_with("pause.ui", |ui| {
        let text = TextBuilder::new(named()).build(&mut ui.build_ctx());
        let mut track = Track::new(
            TrackDataContainer::new(TrackValueKind::Vector2),
            ValueBinding::Position,
        );
        for (seconds, x) in [(0.0, 0.0), (1.0, 120.0)] {
            track.data_container_mut().curves_mut()[0].add_key(CurveKey::new(
                seconds,
                x,
                CurveKeyKind::Linear,
            ));
        }
        let mut clips = AnimationContainer::new();
        let mut clip = Animation::default();
        clip.add_track_with_binding(TrackBinding::new(text.to_base()), track);
        clip.set_loop(false).fit_length_to_content();
        clips.add(clip);
        AnimationPlayerBuilder::new(WidgetBuilder::new())
            .with_animations(clips)
            .build(&mut ui.build_ctx());
    });
    rig.tap(KeyCode::Escape);
    rig.frames(30);
    assert!((ours(&rig, 1).actual_local_position().x - 60.0).abs() < 5.0);
    rig.frames(60);
    assert!(ours(&rig, 1).actual_local_position().x == 120.0);
    assert!(!rig.arcade.advance(0.1));
}

#[test]
fn a_long_number_is_drawn_within_its_label() {
    let rig = Rig::playing("rat-rumble", 1, &["Player.max_hp=100000000"]);
    let label = rig
        .labels()
        .into_iter()
        .find(|label| *label.text == "100000000")
        .unwrap();
    let drawn = label.render_data_set.borrow();
    let mut xs = drawn
        .draw_result
        .vertex_buffer
        .iter()
        .map(|vertex| vertex.pos.x)
        .peekable();
    assert!(xs.peek().is_some());
    assert!(xs.all(|x| (-2.0..label.actual_local_size().x + 2.0).contains(&x)));
}

#[test]
fn every_kind_of_widget_that_the_engine_has_can_be_loaded() {
    let ours = arcade::internals::assets::widget_kinds::constructors();
    let engines = fyrox::gui::constructor::new_widget_constructor_container();
    assert_eq!(ours.len(), engines.len());
    for kind in engines.map().keys() {
        assert!(ours.try_create(kind).is_some(), "{kind}");
    }
}

#[test]
fn one_of_the_editors_tools_in_a_hud_still_shows_its_parts() {
    let rig = playing_with("hud.ui", |ui| {
        let widget = WidgetBuilder::new().with_name("Ours");
        NumericUpDownBuilder::new(widget)
            .with_value(7_u8)
            .build(&mut ui.build_ctx());
    });
    assert!(!ours(&rig, 0).children().is_empty());
}
