use super::support::{self, Rig};
use crate::{
    app::sounds::{Rendered, render_all},
    audio::{AudioOutput, device},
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
    for Rendered { name, is_music, samples } in sounds() {
        assert!((0.03..0.89).contains(&peak(samples)), "{name} peaks at {}", peak(samples));
        assert!(*is_music || peak(&samples[samples.len() - 4..]) < 1e-3, "{name} ends on a click");
    }
}

#[test]
fn every_loop_joins_without_a_click() {
    assert!(loops().count() >= games().len());
    for Rendered { name, samples, .. } in loops() {
        let left: Vec<_> = samples.iter().step_by(2).collect();
        let steps: Vec<_> = left[left.len() - 200..].windows(2).map(|pair| pair[1] - pair[0]).collect();
        let seam = (left[0] - left[left.len() - 1]).abs();
        assert!(seam <= 2.0 * peak(&steps) + 1e-3, "{name} jumps by {seam}");
    }
}

#[test]
fn all_music_is_within_3_lu() {
    let mut levels: Vec<_> = loudness(sounds()).unwrap().into_iter().map(|(_, level)| level).collect();
    levels.sort_by(f64::total_cmp);
    assert!(levels[levels.len() - 1] - levels[0] <= 3.0 && (-25.0..-18.0).contains(&levels[0]), "{levels:?}");
}

#[test]
fn every_voice_at_once_peaks_below_minus_1_dbfs() {
    let peak = worst_peak(sounds());
    assert!((-2.0..-1.0).contains(&peak), "{peak}");
}

#[test]
fn a_bite_is_in_the_next_block_and_the_buffering_is_under_30_ms() {
    let mut device = device::Device::default();
    let (mut output, mut block) = (device.output(), [0.0; 2 * device::BLOCK_FRAMES]);
    device.load(0, &mut support::sound(support::library(), "rat-rumble", "bite"), Default::default());
    output.fill(&mut block);
    assert_eq!(peak(&block), 0.0);
    device.play(0);
    output.fill(&mut block);
    assert!(peak(&block[..200]) > 0.01);
    const { assert!(device::BUFFERED_MILLISECONDS <= 30.0) };
}

#[test]
fn a_pause_holds_the_music_at_its_place_and_muting_silences_it() {
    let mut device = device::Device::default();
    let (mut output, mut block) = (device.output(), [0.0; 200]);
    device.load(
        0,
        &mut (0..4000).map(|sample| sample as f32 / 8000.0).collect(),
        crate::audio::Usage { is_music: true, is_looped: true },
    );
    device.play(0);
    output.fill(&mut block);
    let step = block[198] - block[196];
    let next = block[198] + step;
    device.set_paused(true);
    output.fill(&mut block);
    assert_eq!(peak(&block), 0.0);
    device.set_paused(false);
    output.fill(&mut block);
    assert!((block[0] - next).abs() < step / 2.0);
    device.set_gains(0.0, 0.0);
    (0..2).for_each(|_| output.fill(&mut block));
    assert_eq!(peak(&block), 0.0);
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
