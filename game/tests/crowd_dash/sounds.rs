//! The two tunes and the five sounds, each at its moment.

use fyrox::keyboard::KeyCode;

use super::{
    GAME,
    street::{REACH, crash, empty_rig, put_person, take_heart},
};
use crate::{
    audio,
    prelude::*,
    tests::support::{self, Rig},
};

fn listening(sets: &[&str]) -> Rig {
    let mut rig = empty_rig(1, sets);
    rig.listen();
    rig
}

#[test]
fn death_stops_the_music_the_lament_follows_and_a_restart_brings_the_music_back() {
    let mut rig = listening(&[]);
    let tunes = |rig: &Rig| ["music", "music-lament"].map(|tune| rig.is_looping(tune));
    assert_eq!(tunes(&rig), [true, false]);
    crash(&mut rig);
    assert_eq!(
        (tunes(&rig), rig.times_played("death")),
        ([false, false], 1)
    );
    rig.frames(47);
    assert_eq!(tunes(&rig), [false, false]);
    rig.frames(2);
    assert_eq!(tunes(&rig), [false, true]);
    rig.frames(10);
    rig.tap(KeyCode::KeyR);
    assert_eq!(tunes(&rig), [true, false]);
}

#[test]
fn a_heart_chimes_and_a_near_miss_whooshes() {
    let mut rig = listening(&[]);
    let heard = |rig: &Rig| ["heart", "near-miss"].map(|sound| rig.times_played(sound));
    put_person(rig.graph_mut(), REACH + 0.6, 1.0);
    take_heart(&mut rig);
    rig.frames(10);
    assert_eq!(heard(&rig), [1, 0]);
    put_person(rig.graph_mut(), REACH + 0.4, 1.0);
    rig.frames(10);
    assert_eq!(heard(&rig), [1, 1]);
}

#[test]
fn a_milestone_sounds_once_for_each_five_units_a_second_gained() {
    let mut rig = listening(&["Rules.speed_gain=6"]);
    for (frames, milestones) in [(49, 0), (2, 1), (50, 2), (50, 3), (120, 3)] {
        rig.frames(frames);
        assert_eq!(rig.times_played("milestone"), milestones);
    }
}

#[test]
fn a_button_clicks() {
    let mut rig = listening(&[]);
    rig.tap(KeyCode::KeyP);
    rig.tap(KeyCode::Enter);
    assert_eq!(rig.times_played("click"), 1);
    assert!(
        rig.graph()
            .only::<crate::kit::Poster>()
            .unwrap()
            .click
            .get(rig.graph())
            .is_some()
    );
}

#[test]
fn sound_starts_with_the_first_input_and_mute_outlasts_a_restart() {
    let mut rig = Rig::playing(GAME, 1, &[]);
    rig.frames(2);
    assert!(!rig.heard.0.borrow().is_open);
    rig.tap(KeyCode::KeyM);
    rig.tap(KeyCode::KeyP);
    rig.tap(KeyCode::KeyR);
    assert!(
        rig.heard.0.borrow().is_open
            && rig.heard.0.borrow().gains == [0.0; 2]
            && rig.state().tick < 3
    );
    assert!(
        Rig::launcher(&rig.storage)
            .arcade
            .services
            .saves
            .profile
            .muted
    );
}

#[test]
fn both_tunes_keep_to_c_minor() {
    let run = support::run(GAME, 1, 1, &[]);
    for (node, tune) in audio::sounds(&run.scene.graph).filter(|(_, sound)| *sound.looped) {
        let pitched = tune
            .tracks
            .iter()
            .filter(|track| track.waveform.as_ref() != "Noise");
        let notes = pitched.flat_map(|track| track.notes.split([' ', '+']));
        for note in notes.filter(|note| note.starts_with(char::is_alphabetic)) {
            // B is the leading note.
            let scale = ["C", "D", "Eb", "F", "G", "Ab", "Bb", "B"];
            assert!(
                scale.contains(&note.trim_end_matches(char::is_numeric)),
                "{} has {note}",
                run.scene.graph[node].name()
            );
        }
    }
}
