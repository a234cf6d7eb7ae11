//! Keys, pad and touch, the title and game-over cards, and the score on screen.

use arcade::{
    Phase,
    internals::{
        input::{Input, Key},
        ui::Action,
    },
    rules::*,
};
use fyrox::keyboard::KeyCode;

use super::{
    GAME,
    street::{assert_near, crash, empty_rig, runner_x, take_heart},
};
use crate::support::{Memory, Rig, games};

/// Each way to start a run from the title or the game-over card.
const STARTERS: [fn(&mut Rig); 4] = [
    |rig| rig.tap(KeyCode::Space),
    |rig| rig.tap(KeyCode::KeyR),
    |rig| rig.tap_pad("A"),
    tap_a_corner,
];

fn tap_a_corner(rig: &mut Rig) {
    rig.touch_at(Vec2::new(1270.0, 710.0));
}

fn open_title(rig: &mut Rig) {
    rig.new_run(games().iter().position(|game| *game == GAME).unwrap());
    rig.frames(5);
    assert_eq!(rig.state().phase, Phase::Menu);
    assert_eq!(rig.state().tick, 0);
}

/// Fails unless the first inputs swerve to the left at full speed, and the second back to the right.
#[track_caller]
fn assert_swerves(left: Vec<Input>, right: Vec<Input>) {
    let mut rig = empty_rig(1, &[]);
    for (inputs, x) in [(left, -2.0), (right, 0.0)] {
        for input in inputs {
            rig.arcade.input(input);
        }
        rig.frames(12);
        assert_near(runner_x(rig.run()), x, 0.01);

        // Losing the focus lets go of everything, and pauses.
        rig.arcade.input(Input::FocusLost);
        rig.arcade.input(Input::FocusGained);
        rig.tap(KeyCode::KeyP);
    }
}

#[test]
fn a_and_d_and_the_arrows_swerve() {
    let press = |key| vec![Input::Down(Key::keyboard(key))];
    assert_swerves(press(KeyCode::KeyA), press(KeyCode::KeyD));
    assert_swerves(press(KeyCode::ArrowLeft), press(KeyCode::ArrowRight));
}

#[test]
fn the_left_stick_swerves() {
    let tilt = |x: f32| vec![Input::Sticks(0, [Vec2::x() * x, Vec2::zeros()])];
    assert_swerves(tilt(-1.0), tilt(1.0));
}

#[test]
fn a_dragged_finger_swerves() {
    let drag = |pixels: f32| {
        vec![
            Input::TouchBegan(1, Vec2::new(600.0, 500.0)),
            Input::TouchMoved(1, Vec2::new(600.0 + pixels, 500.0)),
        ]
    };
    assert_swerves(drag(-200.0), drag(200.0));
}

#[test]
fn esc_p_start_and_select_each_pause_and_resume() {
    let mut rig = empty_rig(1, &[]);
    let pausers: [fn(&mut Rig); 4] = [
        |rig| rig.tap(KeyCode::Escape),
        |rig| rig.tap(KeyCode::KeyP),
        |rig| rig.tap_pad("Start"),
        |rig| rig.tap_pad("Select"),
    ];
    for pause in pausers {
        pause(&mut rig);
        assert_eq!(rig.state().phase, Phase::Paused);
        pause(&mut rig);
        assert_eq!(rig.state().phase, Phase::Playing);
    }
    assert_eq!(rig.state().tick, 4);
}

#[test]
fn the_restart_keys_do_nothing_in_play() {
    let mut rig = empty_rig(1, &[]);
    rig.frames(4);
    for start in STARTERS {
        start(&mut rig);
    }
    assert_eq!(rig.state().tick, 8);
}

#[test]
fn space_r_a_or_a_tap_anywhere_starts_and_restarts_but_not_as_the_card_appears() {
    let mut rig = Rig::launcher(&Memory::default());
    for start in STARTERS {
        open_title(&mut rig);
        start(&mut rig);
        assert_eq!(rig.state().phase, Phase::Playing);

        crash(&mut rig);
        rig.until(40, |rig| rig.state().phase == Phase::Over);
        rig.frames(12);
        start(&mut rig);
        assert_eq!(rig.state().phase, Phase::Over);

        rig.frames(20);
        start(&mut rig);
        assert_eq!(rig.state().phase, Phase::Playing);
        assert_eq!(rig.state().tick, 1);

        rig.tap(KeyCode::Escape);
        rig.click(Action::Exit, "", 0);
    }
}

#[test]
fn the_title_cards_own_buttons_work_by_key_and_by_pointer() {
    let mut rig = Rig::launcher(&Memory::default());
    open_title(&mut rig);
    rig.click(Action::Exit, "", 0);
    open_title(&mut rig);
    for key in [KeyCode::ArrowDown, KeyCode::ArrowRight, KeyCode::Enter] {
        rig.tap(key);
    }
    assert_eq!(rig.state().game, "launcher");
}

#[test]
fn the_score_and_the_best_are_on_screen_and_the_best_is_kept() {
    let storage = Memory::default();
    let mut best = 0;
    for has_heart in [true, false] {
        let mut rig = Rig::launcher(&storage);
        open_title(&mut rig);
        rig.tap(KeyCode::Space);
        rig.frames(60);
        if has_heart {
            take_heart(&mut rig);
        }
        crash(&mut rig);
        let score = rig.state().score;
        best = best.max(score);
        assert!(best > 60);
        assert!(rig.texts().contains(&score.to_string()));
        assert!(rig.texts().contains(&best.to_string()));

        rig.frames(31);
        rig.assert_shows(&format!("Best {best}"));
        assert_eq!(rig.shows("NEW BEST"), has_heart);
    }
}
