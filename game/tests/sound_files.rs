//! WAV and Ogg files, as a game's sounds and on the engine's Sound nodes.

use arcade::{
    Run, Setup,
    internals::audio::{Cue, Mixer, Placing, Sound, Usage},
    rules::*,
};
use fyrox::{
    keyboard::KeyCode,
    scene::{
        base::BaseBuilder,
        sound::{SoundBuilder, Status},
    },
};

use super::support::{self, Rig, add_file, assets, edit_scene};

const ARENA: &str = "data/rat_rumble/arena.rgs";

#[test]
fn a_file_takes_the_place_of_the_notes_at_its_own_length_and_the_sounds_volume() {
    let mut files = support::files();
    let file = add_file(&mut files, "data/heal.wav", &assets::wav());
    edit_scene(&mut files, ARENA, |graph| {
        let heal = graph.find_by_name_from_root("heal").unwrap().0;
        graph.change(heal, |sound: &mut Sound| {
            *sound.file = Some(file);
            *sound.volume = 0.5;
        });
    });
    assert!(support::sound(&support::load(files).unwrap(), "rat-rumble", "heal") == [0.25; 44_100]);
}

#[test]
fn a_sound_node_plays_from_its_side_fades_with_distance_and_stops_with_its_node() {
    let mut files = support::files();
    let file = add_file(&mut files, "data/hum.wav", &assets::wav());
    edit_scene(&mut files, ARENA, |graph| {
        let hum = SoundBuilder::new(BaseBuilder::new().with_name("Hum"))
            .with_buffer(Some(file))
            .with_looping(true);
        let hum = hum
            .with_status(Status::Playing)
            .with_radius(2.0)
            .with_spatial_blend_factor(1.0)
            .build(graph);
        graph.place(hum.to_base(), Vec3::x() * 8.0, 0.0);
    });
    let mut rig = Rig::playing_with(files, "rat-rumble", 1, &[]);
    let hum = rig.graph().find_by_name_from_root("Hum").unwrap().0;
    let index = rig.arcade.services.jukebox.index(Some(hum)).unwrap();
    let placing = |rig: &Rig| rig.heard.0.borrow().placed[&index];
    rig.listen();
    rig.frames(1);
    let far = placing(&rig);
    rig.down(KeyCode::KeyD);
    rig.frames(60);
    assert!(far.pan > 0.3);
    assert!(placing(&rig).pan < far.pan);
    assert!(placing(&rig).gain > far.gain);
    assert!(far.gain > 0.0);
    assert_eq!(
        rig.heard
            .0
            .borrow()
            .unstopped
            .iter()
            .filter(|sound| **sound == index)
            .count(),
        1
    );
    rig.graph_mut().enable(hum, false);
    rig.frames(2);
    assert!(!rig.heard.0.borrow().unstopped.contains(&index));
}

#[test]
fn a_placed_sound_is_louder_on_its_side_and_follows_the_volume() {
    let mut mixer = Mixer::default();
    for cue in [
        Cue::whole(
            0,
            vec![0.2; 2000],
            Usage {
                is_music: false,
                is_looped: true,
            },
        ),
        Cue::Place(
            0,
            Placing {
                gain: 0.5,
                pan: 0.5,
                pitch: 1.0,
            },
        ),
        Cue::Levels {
            music_gain: 1.0,
            effects_gain: 0.5,
            is_paused: false,
        },
        Cue::Play(0),
    ] {
        mixer.follow(cue);
    }
    let (left, right) = mixer.mix(256)[255];
    assert!((left - 0.025).abs() < 1e-3, "{left} {right}");
    assert!((right - 0.075).abs() < 1e-3, "{left} {right}");
}

#[test]
fn sound_files_that_are_too_long_in_all_stop_their_own_level_before_any_is_decoded() {
    // At twenty samples a second, the half second of samples lasts for nine minutes.
    let mut long = assets::wav();
    long[24..28].copy_from_slice(&20_u32.to_le_bytes());
    let mut files = support::files();
    for name in ["a", "b", "c"] {
        assert!(support::load(files.clone()).is_ok());
        let file = add_file(&mut files, &format!("data/{name}.wav"), &long);
        edit_scene(&mut files, ARENA, |graph| {
            let sound = SoundBuilder::new(BaseBuilder::new());
            sound.with_buffer(Some(file)).build(graph);
        });
    }

    let library = support::load_playable(files).unwrap();
    support::assert_refused(
        Run::new(&library, &Setup::new("rat-rumble")),
        "arena.rgs: with data/c.wav, its sound files last more than 20 minutes in all",
    );
    assert!(!library.is_loaded("data/a.wav"));
    assert!(Run::new(&library, &Setup::new("crowd-dash")).is_ok());
}

#[test]
fn a_check_and_a_run_with_no_window_keep_no_sound_in_memory() {
    let mut files = support::files();
    files.insert("data/a.wav", &assets::wav());
    let checking = arcade::Library::for_checking(files.clone(), &crate::REGISTRY).unwrap();
    let windowless = support::load_without_pictures(files).unwrap();

    for library in [checking, windowless] {
        let file = library.get::<fyrox_sound::buffer::SoundBuffer>("data/a.wav");
        let file = file.unwrap();
        let sound = file.data_ref();
        assert_eq!(sound.samples().len(), sound.channel_count());
    }
}
