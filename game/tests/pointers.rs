//! The mouse and fingers: when a button acts, and when a finger steers.

use arcade::{
    Phase,
    internals::{
        app::{Request, menus::Page},
        input::Input::*,
        saves::Setting,
        ui::{Action, focus},
    },
    rules::*,
};
use fyrox::keyboard::KeyCode::*;

use super::{
    devices::ended,
    menus::veteran,
    support::{Memory, Rig},
};

fn place(rig: &Rig) -> f32 {
    rig.state().report.player.pos[0]
}

#[test]
fn the_pointer_and_the_pause_button_show_when_the_mouse_moves_and_hide_again() {
    for game in crate::support::games() {
        let mut rig = Rig::playing(game, 1, &[]);
        let shown = |rig: &Rig| {
            (
                rig.arcade.shows_pointer(),
                rig.button(Action::Pause, "", 0).is_some(),
            )
        };
        let wave = |rig: &mut Rig| rig.send([300.0, 400.0].map(|x| MouseMoved(Vec2::repeat(x))));
        assert_eq!(shown(&rig), (false, false), "{game}");
        wave(&mut rig);
        assert_eq!(shown(&rig), (true, true), "{game}");
        rig.tap(KeyD);
        assert_eq!(shown(&rig), (false, false), "{game}");
        wave(&mut rig);
        rig.click(Action::Pause, "", 0);
        rig.click(Action::Exit, "", 0);
        assert_eq!(rig.state().game, "launcher");
    }
}

#[test]
fn a_pointer_takes_the_focus_only_once_it_has_moved() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    rig.tap(Escape);
    let restart = rig.place_of(Action::Restart, "", 0);
    let focused = |rig: &Rig| focus::focused(rig.front_screen()).unwrap().action;

    rig.send([MouseMoved(restart), MouseMoved(restart)]);
    assert_eq!(focused(&rig), Action::Resume);
    rig.send([MouseMoved(restart + Vec2::x() * 10.0)]);
    assert_eq!(focused(&rig), Action::Restart);
}

#[test]
fn a_button_acts_on_release_and_sliding_off_cancels() {
    let mut rig = Rig::launcher(&Memory::default());
    rig.click(Action::Open, "options", 0);
    rig.touch_at(Vec2::zeros());
    let button = rig.place_of(Action::Toggle, "full_screen", 0);
    rig.send([
        TouchBegan(1, button),
        TouchMoved(1, button + Vec2::x() * 200.0),
        TouchEnded(1),
    ]);
    rig.send([
        TouchBegan(2, button),
        TouchCancelled(2),
        TouchBegan(3, button),
    ]);
    assert_eq!(rig.arcade.services.requests, []);
    rig.send([TouchEnded(3)]);
    assert_eq!(rig.arcade.services.requests, [Request::FullScreen(true)]);

    let back = rig.place_of(Action::Back, "", 0);
    rig.send([MouseDown(back), MouseUp(Vec2::zeros())]);
    assert_eq!(rig.arcade.menus.top(), Some(Page::Options));
}

#[test]
fn the_second_half_of_a_double_click_presses_nothing_on_the_next_screen() {
    for press in [Rig::click_at, Rig::touch_at] {
        let mut rig = Rig::launcher(&veteran());
        let twice = |rig: &mut Rig, action, argument| {
            rig.frames(40);
            press(rig, Vec2::zeros());
            let pixel = rig.place_of(action, argument, 0);
            for _ in 0..2 {
                press(rig, pixel);
                rig.frames(8);
            }
        };
        twice(&mut rig, Action::Open, "options");
        twice(&mut rig, Action::Open, "controls");
        assert_eq!(rig.arcade.menus.top(), Some(Page::Controls));
        assert_eq!(
            rig.arcade.services.saves.profile.controls["rat-rumble"].keys["Dash"],
            "Q"
        );
        for _ in 0..2 {
            rig.tap(Escape);
        }
        rig.click(Action::Continue, "", 0);
        twice(&mut rig, Action::Exit, "");
        assert_eq!(rig.state().game, "launcher");
        assert_eq!(rig.arcade.menus.top(), Some(Page::Launcher));
    }
}

#[test]
fn a_reset_of_the_controls_can_be_undone() {
    let mut rig = Rig::launcher(&veteran());
    let before = rig.arcade.services.saves.profile.controls.clone();
    ["options", "controls"]
        .into_iter()
        .for_each(|page| rig.click(Action::Open, page, 0));
    for _ in 0..2 {
        rig.click(Action::ResetControls, "", 0);
    }
    let controls = &rig.arcade.services.saves.profile.controls;
    assert_eq!(controls["rat-rumble"], Default::default());
    rig.click(Action::UndoReset, "", 0);
    assert_eq!(
        Rig::launcher(&rig.storage)
            .arcade
            .services
            .saves
            .profile
            .controls,
        before
    );
}

#[test]
fn four_clicks_on_interface_size_are_four_steps() {
    let mut rig = Rig::launcher(&Memory::default());
    rig.click(Action::Open, "options", 0);
    let plus = rig.place_of(Action::Raise, "ui_scale", 0);
    for _ in 0..4 {
        rig.click_at(plus);
    }
    assert_eq!(
        rig.arcade
            .services
            .saves
            .profile
            .options
            .percent(Setting::UiScale),
        140
    );
}

#[test]
fn a_second_thumb_takes_over_the_stick() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    let [first, second] = [200.0, 300.0].map(|x| Vec2::new(x, 500.0));
    rig.send([TouchBegan(1, first), TouchBegan(2, second), TouchEnded(1)]);
    rig.send([TouchMoved(2, second + Vec2::x() * 90.0)]);
    rig.frames(20);
    assert!(place(&rig) > 0.5);
}

#[test]
fn the_thumb_that_starts_crowd_dash_steers_it() {
    let at_title = || {
        let mut rig = Rig::launcher(&Memory::default());
        rig.click(Action::Play, "", 1);
        rig
    };
    let on_button = at_title().place_of(Action::Resume, "", 0);
    for (mut rig, thumb) in [
        (at_title(), Vec2::new(100.0, 600.0)),
        (at_title(), on_button),
        (ended("crowd-dash"), Vec2::new(100.0, 600.0)),
    ] {
        rig.frames(60);
        rig.send([TouchBegan(1, thumb)]);
        rig.send([TouchMoved(1, thumb + Vec2::x() * 90.0)]);
        rig.frames(20);
        assert_eq!(rig.state().phase, Phase::Playing, "{thumb}");
        assert!(place(&rig) > 0.5, "{thumb}");
    }
}

#[test]
fn a_thumb_that_rests_through_a_card_steers_afterwards() {
    let mut rig = Rig::playing("survivors", 1, &["Rules.xp_base=1"]);
    rig.until(3000, |rig| rig.state().phase == Phase::Choosing);
    let thumb = Vec2::new(60.0, 600.0);
    rig.send([TouchBegan(1, thumb)]);
    while rig.state().phase == Phase::Choosing {
        rig.frames(60);
        rig.touch_at(rig.place_of(Action::Choose, "", 0));
    }
    let before = place(&rig);
    rig.send([TouchMoved(1, thumb + Vec2::x() * 90.0)]);
    rig.frames(3);
    assert!(place(&rig) > before);
}
