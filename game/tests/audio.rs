//! The shipped sounds, the mixer, and when an effect is heard.

use std::sync::LazyLock;

use arcade::{
    bench::{loudness, peak, worst_peak},
    internals::{
        app::sounds::{Rendered, render_all},
        audio::{Cue, Mixer, Usage, device::block_size},
    },
};
use cpal::{BufferSize, SupportedBufferSize};
use fyrox::keyboard::KeyCode;

use super::support::{self, Rig};
use crate::support::games;

/// Every shipped sound, rendered once for all these tests.
fn sounds() -> &'static [Rendered] {
    static SOUNDS: LazyLock<Vec<Rendered>> =
        LazyLock::new(|| render_all(support::library()).unwrap());
    &SOUNDS
}

fn loops() -> impl Iterator<Item = &'static Rendered> {
    sounds().iter().filter(|sound| sound.is_music)
}

/// Mixes the next frames, and returns what the left ear hears of them.
fn hear(mixer: &mut Mixer, frames: usize) -> Vec<f32> {
    mixer.mix(frames).iter().map(|(left, _)| *left).collect()
}

fn set_levels(mixer: &mut Mixer, gain: f32, is_paused: bool) {
    mixer.follow(Cue::Levels {
        music_gain: gain,
        effects_gain: gain,
        is_paused,
    });
}

#[test]
fn every_sound_is_audible_and_none_is_too_loud() {
    for sound in sounds() {
        let peak = peak(&sound.samples);
        assert!(
            (0.03..0.89).contains(&peak),
            "{} peaks at {peak}",
            sound.name
        );
    }
}

#[test]
fn every_effect_ends_in_silence() {
    for effect in sounds().iter().filter(|sound| !sound.is_music) {
        let ending = &effect.samples[effect.samples.len() - 4..];
        assert!(peak(ending) < 1e-3, "{} ends on a click", effect.name);
    }
}

#[test]
fn every_loop_joins_without_a_click() {
    assert!(loops().count() >= games().len());

    for Rendered { name, samples, .. } in loops() {
        let left: Vec<_> = samples.iter().step_by(2).collect();
        let ending = &left[left.len() - 200..];
        let usual_steps: Vec<_> = ending.windows(2).map(|pair| pair[1] - pair[0]).collect();

        let seam = (left[0] - left[left.len() - 1]).abs();
        assert!(
            seam <= 2.0 * peak(&usual_steps) + 1e-3,
            "{name} jumps by {seam}"
        );
    }
}

#[test]
fn all_music_is_within_3_lu() {
    let pieces = loudness(sounds()).unwrap();
    let levels = || pieces.iter().map(|(_, level)| *level);
    let quietest = levels().min_by(f64::total_cmp).unwrap();
    let loudest = levels().max_by(f64::total_cmp).unwrap();

    assert!(loudest - quietest <= 3.0, "{pieces:?}");
    assert!((-25.0..-18.0).contains(&quietest), "{pieces:?}");
}

#[test]
fn every_voice_at_once_peaks_below_minus_1_dbfs() {
    let peak = worst_peak(sounds());
    assert!((-2.0..-1.0).contains(&peak), "{peak}");
}

#[test]
fn a_bite_is_in_the_next_block() {
    let bite = support::sound(support::library(), "rat-rumble", "bite");
    let mut mixer = Mixer::default();
    mixer.follow(Cue::whole(0, bite, Usage::default()));
    assert_eq!(peak(&hear(&mut mixer, 100)), 0.0);

    mixer.follow(Cue::Play(0));
    assert!(peak(&hear(&mut mixer, 100)) > 0.01);
}

#[test]
fn a_pause_holds_the_music_at_its_place_and_muting_silences_it() {
    // In a ramp, a sample's value tells how far the music has got.
    let ramp = (0..4000).map(|sample| sample as f32 / 8000.0).collect();
    let music = Usage {
        is_music: true,
        is_looped: true,
    };
    let mut mixer = Mixer::default();
    mixer.follow(Cue::whole(0, ramp, music));
    mixer.follow(Cue::Play(0));
    let before = hear(&mut mixer, 100);
    let step = before[99] - before[98];

    set_levels(&mut mixer, 1.0, true);
    assert_eq!(peak(&hear(&mut mixer, 100)), 0.0);

    set_levels(&mut mixer, 1.0, false);
    let after = hear(&mut mixer, 100);
    assert!((after[0] - before[99] - step).abs() < step / 2.0);

    // A change of gain is spread over one block.
    set_levels(&mut mixer, 0.0, false);
    mixer.mix(100);
    assert_eq!(peak(&hear(&mut mixer, 100)), 0.0);
}

#[test]
fn a_sound_sent_in_pieces_lasts_as_long_on_a_device_of_any_rate() {
    let half_of_a_tenth_of_a_second = Cue::Load {
        sound: 3,
        piece: vec![0.5; 4410],
        total: 8820,
        usage: Usage::default(),
    };

    for rate in [22_050, 44_100, 48_000, 96_000] {
        let mut mixer = Mixer::default();
        mixer.follow(half_of_a_tenth_of_a_second.clone());
        mixer.follow(half_of_a_tenth_of_a_second.clone());
        mixer.set_rate(rate);
        mixer.follow(Cue::Play(3));

        let second = hear(&mut mixer, rate as usize);
        let sounding = second.iter().filter(|sample| **sample > 0.0).count();
        assert!(
            sounding.abs_diff(rate as usize / 10) <= 4,
            "{sounding} frames at {rate}"
        );
    }
}

#[test]
fn the_block_is_one_that_the_device_accepts() {
    let block = |accepted| block_size(&accepted, 48_000, Some(0.007));
    let at_least = |min| SupportedBufferSize::Range { min, max: 4096 };

    assert_eq!(block(at_least(16)), BufferSize::Fixed(336));
    assert_eq!(block(at_least(480)), BufferSize::Fixed(480));
    assert_eq!(block(SupportedBufferSize::Unknown), BufferSize::Default);
}

#[test]
fn with_no_sound_device_the_game_plays_and_says_so() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    rig.heard.0.borrow_mut().has_no_device = true;
    rig.tap(KeyCode::KeyM);

    rig.assert_shows("Sound is off: no sound device");
    assert!(rig.texts().contains(&"OFF".into()));
    assert_eq!(rig.state().tick, 1);
}

/// A run in which the player has bitten before the bite's sound was ready.
fn bitten_too_early() -> Rig {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    rig.tap(KeyCode::Space);
    assert_eq!(rig.times_played("bite"), 0);
    rig
}

#[test]
fn an_effect_that_is_not_ready_plays_once_it_is() {
    let mut rig = bitten_too_early();
    rig.listen();
    assert_eq!(rig.times_played("bite"), 1);
}

#[test]
fn an_effect_that_is_not_ready_is_forgotten_in_a_restart() {
    let mut rig = bitten_too_early();
    rig.tap(KeyCode::KeyR);
    rig.listen();
    assert_eq!(rig.times_played("bite"), 0);
}

#[test]
fn the_first_frame_does_not_wait_for_the_music() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    rig.assert_shows("WAVE 1");
    assert!(rig.arcade.services.jukebox.is_preparing());

    rig.listen();
    assert!(rig.is_looping("music"));
}
