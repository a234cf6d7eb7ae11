//! Sound devices that come, change and go.

use std::{
    io::Read,
    process::{Command, Stdio},
};

use crate::{
    desktop::{Desktop, Game, Process},
    support::{wait_until, workplace},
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
    let recorder = Command::new("parec")
        .arg(format!("--device={sink}.monitor"))
        .args(["--format=s16le", "--latency-msec=20"])
        .stdout(Stdio::piped())
        .spawn();
    let mut recorder = Process(recorder.unwrap());
    let recording = recorder.0.stdout.as_mut().unwrap();

    let mut block = [0; 8192];
    wait_until(|| {
        recording.read_exact(&mut block).unwrap();
        let (samples, _) = block.as_chunks();
        samples.iter().any(|bytes| i16::from_le_bytes(*bytes) > 300)
    });
}

#[test]
#[ignore = "needs PulseAudio"]
fn the_sound_follows_the_default_device_and_comes_back_after_losing_them_all() {
    let desktop = Desktop::start();
    let folder = workplace();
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
