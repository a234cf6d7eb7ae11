use super::support::{self, Rig};
use crate::{
    app::sounds::{Rendered, render_all},
    audio::{Cue, Usage, Voices, device::block_size},
    bench::sound::{loudness, peak, worst_peak},
    games,
};

fn sounds() -> &'static [Rendered] {
    static SOUNDS: std::sync::LazyLock<Vec<Rendered>> =
        std::sync::LazyLock::new(|| render_all(support::library()).unwrap());
    &SOUNDS
}

fn loops() -> impl Iterator<Item = &'static Rendered> {
    sounds().iter().filter(|sound| sound.is_music)
}

#[test]
fn every_sound_is_audible_and_effects_end_in_silence() {
    for Rendered {
        name,
        is_music,
        samples,
    } in sounds()
    {
        assert!(
            (0.03..0.89).contains(&peak(samples)),
            "{name} peaks at {}",
            peak(samples)
        );
        assert!(
            *is_music || peak(&samples[samples.len() - 4..]) < 1e-3,
            "{name} ends on a click"
        );
    }
}

#[test]
fn every_loop_joins_without_a_click() {
    assert!(loops().count() >= games().len());
    for Rendered { name, samples, .. } in loops() {
        let left: Vec<_> = samples.iter().step_by(2).collect();
        let steps: Vec<_> = left[left.len() - 200..]
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .collect();
        let seam = (left[0] - left[left.len() - 1]).abs();
        assert!(seam <= 2.0 * peak(&steps) + 1e-3, "{name} jumps by {seam}");
    }
}

#[test]
fn all_music_is_within_3_lu() {
    let mut levels: Vec<_> = loudness(sounds())
        .unwrap()
        .into_iter()
        .map(|(_, level)| level)
        .collect();
    levels.sort_by(f64::total_cmp);
    assert!(
        levels[levels.len() - 1] - levels[0] <= 3.0 && (-25.0..-18.0).contains(&levels[0]),
        "{levels:?}"
    );
}

#[test]
fn every_voice_at_once_peaks_below_minus_1_dbfs() {
    let peak = worst_peak(sounds());
    assert!((-2.0..-1.0).contains(&peak), "{peak}");
}

#[test]
fn a_bite_is_in_the_next_block() {
    let mut voices = Voices::default();
    voices.follow(Cue::whole(
        0,
        support::sound(support::library(), "rat-rumble", "bite"),
        Usage::default(),
    ));
    assert_eq!(peak(&left(&mut voices, 100)), 0.0);
    voices.follow(Cue::Play(0));
    assert!(peak(&left(&mut voices, 100)) > 0.01);
}

fn left(voices: &mut Voices, frames: usize) -> Vec<f32> {
    voices.mix(frames).iter().map(|frame| frame.0).collect()
}

#[test]
fn a_pause_holds_the_music_at_its_place_and_muting_silences_it() {
    let mut voices = Voices::default();
    let ramp = (0..4000).map(|sample| sample as f32 / 8000.0).collect();
    voices.follow(Cue::whole(
        0,
        ramp,
        Usage {
            is_music: true,
            is_looped: true,
        },
    ));
    voices.follow(Cue::Play(0));
    let before = left(&mut voices, 100);
    let step = before[99] - before[98];
    voices.follow(Cue::Levels {
        gains: [1.0; 2],
        is_paused: true,
    });
    assert_eq!(peak(&left(&mut voices, 100)), 0.0);
    voices.follow(Cue::Levels {
        gains: [1.0; 2],
        is_paused: false,
    });
    assert!((left(&mut voices, 100)[0] - before[99] - step).abs() < step / 2.0);
    voices.follow(Cue::Levels {
        gains: [0.0; 2],
        is_paused: false,
    });
    voices.mix(100);
    assert_eq!(peak(&left(&mut voices, 100)), 0.0);
}

#[test]
fn a_sound_sent_in_pieces_lasts_as_long_on_a_device_of_any_rate() {
    for rate in [22_050, 44_100, 48_000, 96_000] {
        let mut voices = Voices::default();
        (0..2).for_each(|_| {
            voices.follow(Cue::Load {
                sound: 3,
                piece: vec![0.5; 4410],
                total: 8820,
                usage: Usage::default(),
            })
        });
        voices.set_rate(rate);
        voices.follow(Cue::Play(3));
        let sounding = left(&mut voices, rate as usize)
            .iter()
            .filter(|sample| **sample > 0.0)
            .count();
        assert!(
            sounding.abs_diff(rate as usize / 10) <= 4,
            "{sounding} frames at {rate}"
        );
    }
}

#[test]
fn the_block_is_one_that_the_device_accepts() {
    use cpal::{BufferSize, SupportedBufferSize::*};
    let block = |accepted| block_size(&accepted, 48_000, Some(0.007));
    assert_eq!(block(Range { min: 16, max: 4096 }), BufferSize::Fixed(336));
    assert_eq!(
        block(Range {
            min: 480,
            max: 4096
        }),
        BufferSize::Fixed(480)
    );
    assert_eq!(block(Unknown), BufferSize::Default);
}

#[test]
fn with_no_sound_device_the_game_plays_and_says_so() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    rig.heard.0.borrow_mut().has_no_device = true;
    rig.tap(fyrox::keyboard::KeyCode::KeyM);
    assert!(
        rig.shows("Sound is off: no sound device")
            && rig.texts().contains(&"OFF".into())
            && rig.state().tick == 1
    );
}

#[test]
fn an_effect_that_is_not_ready_plays_once_it_is_unless_the_run_has_been_left() {
    for (restarts, plays) in [(false, 1), (true, 0)] {
        let mut rig = Rig::playing("rat-rumble", 1, &[]);
        rig.tap(fyrox::keyboard::KeyCode::Space);
        assert_eq!(rig.times_played("bite"), 0);
        if restarts {
            rig.tap(fyrox::keyboard::KeyCode::KeyR);
        }
        rig.listen();
        assert_eq!(rig.times_played("bite"), plays);
    }
}

#[test]
fn the_first_frame_does_not_wait_for_the_music() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    assert!(rig.arcade.services.mixer.is_rendering() && rig.shows("WAVE 1"));
    rig.listen();
    assert!(rig.is_looping("music"));
}
