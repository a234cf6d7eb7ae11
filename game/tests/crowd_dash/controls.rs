//! Keys, pad and touch, the title and game-over cards, and the score on screen.

use fyrox::keyboard::KeyCode;

use super::{
    GAME,
    street::{crash, empty_rig, take_heart},
};
use crate::{
    Phase, games,
    input::Input,
    prelude::*,
    tests::support::{Memory, Rig},
    ui::Action,
};

const STARTERS: [fn(&mut Rig); 4] = [
    |rig| rig.tap(KeyCode::Space),
    |rig| rig.tap(KeyCode::KeyR),
    |rig| rig.tap_pad("A"),
    tap_a_corner,
];

fn tap_a_corner(rig: &mut Rig) {
    rig.arcade
        .input(Input::TouchBegan(1, Vec2::new(1270.0, 710.0)));
    rig.arcade.input(Input::TouchEnded(1));
    rig.frames(1);
}

fn open_title(rig: &mut Rig) {
    rig.new_run(games().iter().position(|game| *game == GAME).unwrap());
    rig.frames(5);
    assert!(rig.state().phase == Phase::Menu && rig.state().tick == 0);
}

#[test]
fn keys_stick_and_finger_all_swerve_both_ways() {
    let mut rig = empty_rig(1, &[]);
    let devices: [fn(&mut Rig, f32); 4] = [
        |rig, side| {
            rig.down(if side < 0.0 {
                KeyCode::KeyA
            } else {
                KeyCode::KeyD
            })
        },
        |rig, side| {
            rig.down(if side < 0.0 {
                KeyCode::ArrowLeft
            } else {
                KeyCode::ArrowRight
            })
        },
        |rig, side| {
            rig.arcade
                .input(Input::Sticks([Vec2::x() * side, Vec2::zeros()]))
        },
        |rig, side| {
            rig.arcade
                .input(Input::TouchBegan(1, Vec2::new(600.0, 500.0)));
            rig.arcade
                .input(Input::TouchMoved(1, Vec2::new(600.0 + 200.0 * side, 500.0)));
        },
    ];
    for (index, steer) in devices.into_iter().enumerate() {
        for (side, x) in [(-1.0, -2.0), (1.0, 0.0)] {
            steer(&mut rig, side);
            rig.frames(12);
            assert!(
                (rig.state().report.player.pos[0] - x).abs() < 0.01,
                "device {index}"
            );
            // Losing the focus lets go of everything.
            rig.arcade.input(Input::FocusLost);
            rig.arcade.input(Input::FocusGained);
            rig.tap(KeyCode::KeyP);
        }
    }
}

#[test]
fn esc_p_start_and_select_each_pause_and_resume_and_the_restart_keys_wait_for_the_end() {
    let mut rig = empty_rig(1, &[]);
    let pausers: [fn(&mut Rig); 4] = [
        |rig| rig.tap(KeyCode::Escape),
        |rig| rig.tap(KeyCode::KeyP),
        |rig| rig.tap_pad("Start"),
        |rig| rig.tap_pad("Select"),
    ];
    for (pause, phase) in pausers
        .into_iter()
        .flat_map(|pause| [(pause, Phase::Paused), (pause, Phase::Playing)])
    {
        pause(&mut rig);
        assert_eq!(rig.state().phase, phase);
    }
    STARTERS.into_iter().for_each(|start| start(&mut rig));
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
        assert_eq!((rig.state().phase, rig.state().tick), (Phase::Playing, 1));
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
        assert!(
            best > 60
                && [score, best]
                    .iter()
                    .all(|points| rig.texts().contains(&points.to_string()))
        );
        rig.frames(31);
        assert_eq!(
            (rig.shows(&format!("Best {best}")), rig.shows("NEW BEST")),
            (true, has_heart)
        );
    }
}
