//! The two tunes and the five sounds, each at its moment.

use arcade::{
    internals::{audio, kit::Poster, ui::Action},
    rules::*,
};
use fyrox::keyboard::KeyCode;

use super::{
    GAME,
    street::{REACH, crash, empty_rig, put_person, take_heart},
};
use crate::support::{self, Rig};

fn listening(sets: &[&str]) -> Rig {
    let mut rig = empty_rig(1, sets);
    rig.listen();
    rig
}

fn tunes_playing(rig: &Rig) -> Vec<&'static str> {
    let mut tunes = vec!["music", "music-lament"];
    tunes.retain(|tune| rig.is_looping(tune));
    tunes
}

#[test]
fn death_stops_the_music_the_lament_follows_and_a_restart_brings_the_music_back() {
    let mut rig = listening(&[]);
    assert_eq!(tunes_playing(&rig), ["music"]);

    crash(&mut rig);
    assert_eq!(rig.times_played("death"), 1);
    assert!(tunes_playing(&rig).is_empty());

    rig.frames(47);
    assert!(tunes_playing(&rig).is_empty());
    rig.frames(2);
    assert_eq!(tunes_playing(&rig), ["music-lament"]);

    rig.frames(10);
    rig.tap(KeyCode::KeyR);
    assert_eq!(tunes_playing(&rig), ["music"]);
}

#[test]
fn a_heart_chimes_and_a_near_miss_whooshes() {
    let mut rig = listening(&[]);
    put_person(rig.graph_mut(), REACH + 0.6, 1.0);
    take_heart(&mut rig);
    rig.frames(10);
    assert_eq!(rig.times_played("heart"), 1);
    assert_eq!(rig.times_played("near-miss"), 0);

    put_person(rig.graph_mut(), REACH + 0.4, 1.0);
    rig.frames(10);
    assert_eq!(rig.times_played("heart"), 1);
    assert_eq!(rig.times_played("near-miss"), 1);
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

    let poster = rig.graph().only::<Poster>().unwrap();
    assert!(poster.click.get(rig.graph()).is_some());
}

#[test]
fn sound_starts_with_the_first_input_and_mute_outlasts_a_restart() {
    let mut rig = Rig::playing(GAME, 1, &[]);
    rig.frames(2);
    assert!(!rig.heard.0.borrow().is_open);
    rig.tap(KeyCode::KeyM);
    rig.tap(KeyCode::KeyP);
    rig.click(Action::Restart, "", 0);
    assert!(rig.state().tick < 3, "the run has not restarted");
    assert!(rig.heard.0.borrow().is_open);
    assert_eq!(rig.heard.0.borrow().gains, [0.0; 2]);

    let reopened = Rig::launcher(&rig.storage);
    assert!(reopened.arcade.services.saves.profile.muted);
}

#[test]
fn both_tunes_keep_to_c_minor() {
    // B is the leading note.
    const SCALE: [&str; 8] = ["C", "D", "Eb", "F", "G", "Ab", "Bb", "B"];

    let run = support::run(GAME, 1, 1, &[]);
    let tunes = audio::sounds(&run.scene.graph).filter(|(_, sound)| *sound.looped);
    for (node, tune) in tunes {
        let name = run.scene.graph[node].name();
        let notes = tune
            .tracks
            .iter()
            .filter(|track| track.waveform.as_ref() != "Noise")
            .flat_map(|track| track.notes.split([' ', '+']))
            .filter(|note| note.starts_with(char::is_alphabetic));
        for note in notes {
            let without_octave = note.trim_end_matches(char::is_numeric);
            assert!(SCALE.contains(&without_octave), "{name} has {note}");
        }
    }
}
