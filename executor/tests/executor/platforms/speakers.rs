//! Sound devices that come, change and go.

use std::{
    io::Read,
    process::{Command, Stdio},
};

use crate::{
    desktop::{Desktop, Game, Process},
    support::{eventually, workplace},
};

fn pactl(arguments: &str) -> String {
    let output = Command::new("pactl")
        .args(arguments.split_whitespace())
        .output()
        .unwrap();
    assert!(output.status.success(), "pactl {arguments}");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

/// Waits for sound at the sink of this name.
pub fn hear(sink: &str) {
    let mut recorder = Command::new("parec");
    recorder.args([
        &format!("--device={sink}.monitor"),
        "--format=s16le",
        "--latency-msec=20",
    ]);
    let mut recorder = Process(recorder.stdout(Stdio::piped()).spawn().unwrap());
    let mut block = [0; 8192];
    eventually(|| {
        recorder
            .0
            .stdout
            .as_mut()
            .unwrap()
            .read_exact(&mut block)
            .unwrap();
        block
            .chunks(2)
            .any(|sample| i16::from_le_bytes([sample[0], sample[1]]) > 300)
            .then_some(())
    });
}

#[test]
#[ignore = "needs PulseAudio"]
fn the_sound_follows_the_default_device_and_comes_back_after_losing_them_all() {
    let (desktop, folder) = (Desktop::start(), workplace());
    let flags = "--game rat-rumble --data data --save-dir saves --set Waves.first_speed=0";
    let game = Game::spawn(&desktop, folder.path(), flags);
    desktop.window("Rat.Rumble.Arcade");
    desktop.xdotool("key w");
    hear("null");
    pactl("load-module module-null-sink sink_name=headphones rate=48000 norewinds=1");
    pactl("set-default-sink headphones");
    hear("headphones");

    pactl("unload-module module-null-sink");
    game.until(|state| state["audio"] == "OFF");
    game.plays_on();
    desktop.xdotool("key p sleep 1");
    let load = game.load();
    pactl("load-module module-null-sink norewinds=1");
    assert!(load < 0.2, "{load} of a core with no device");
    desktop.xdotool("key p");
    hear("null");
}
