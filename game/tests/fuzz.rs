//! Damaged saved runs, links and replays. Their checksums are mended, so that the damage gets past them.

use std::{
    io::{Read, Write},
    time::{Duration, Instant},
};

use arcade::{
    Command, Launch, Replay,
    internals::{
        app::url,
        saves::transfer,
        sim::{Snapshot, Tape},
    },
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};

use super::support::{self, mutations, seeded};

fn unpacked(bytes: &[u8]) -> Vec<u8> {
    let mut body = Vec::new();
    flate2::read::GzDecoder::new(bytes)
        .read_to_end(&mut body)
        .unwrap();
    body
}

fn packed(start: &[u8], body: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(start.to_vec(), flate2::Compression::fast());
    packer.write_all(body).unwrap();
    packer.finish().unwrap()
}

fn play(replay: Replay, snapshot: &[u8]) {
    let Ok((mut run, mut playback)) = replay.open(support::library()) else {
        return;
    };
    let _ = match Snapshot::load(snapshot, &run) {
        Some(snapshot) => playback.skip_to(&mut run, &snapshot),
        None => playback.play_to(
            &mut run,
            (playback.span().start() + 120).min(*playback.span().end()),
        ),
    };
    for _ in 0..10 {
        run.tick(Command::default());
    }
}

fn read_saved_run(mut file: Vec<u8>) {
    let mut crc = flate2::Crc::new();
    crc.update(&file);
    file.extend(crc.sum().to_le_bytes());
    Tape::read(&file)
        .into_iter()
        .for_each(|(replay, attachments)| play(replay, attachments.snapshot));
}

fn read_url(text: &str) {
    let mut launch = Launch::default();
    let _ = url::follow(text, &mut launch, support::library());
    launch.ghost.into_iter().for_each(|ghost| play(ghost, &[]));
}

/// Each case damages one file, and reads it.
fn readers() -> impl Strategy<Value = (usize, Vec<u8>)> {
    let url = String::from_utf8(support::sample("link-v1.txt")).unwrap();
    let ghost = BASE64_URL_SAFE_NO_PAD
        .decode(url.trim().split_once("#ghost=").unwrap().1)
        .unwrap();
    let run = support::sample("run-v2.run");
    let replays = [
        "rat-rumble-v1",
        "crowd-dash-v1",
        "survivors-v1",
        "survivors-v2",
    ];
    let replays = replays.map(|name| {
        (
            0,
            unpacked(&support::sample(&format!("{name}.replay"))[12..]),
        )
    });
    let others = [
        run[..run.len() - 4].to_vec(),
        support::sample("run-v2.json"),
        url.into(),
        unpacked(&ghost[1..]),
    ];
    let all = replays.into_iter().chain((1..).zip(others));
    prop::strategy::Union::new(all.map(|(reader, bytes)| (Just(reader), mutations(bytes))))
}

fn read((reader, bytes): (usize, Vec<u8>)) -> Result<(), TestCaseError> {
    match reader {
        0 => Replay::decode(&packed(b"RRREPLAY\x02\0\0\0", &bytes))
            .into_iter()
            .for_each(|replay| play(replay, &[])),
        1 => read_saved_run(bytes),
        2 => {
            let storage = support::Memory::holding("runs/sample.json", bytes);
            let run = support::sample("run-v2.run");
            storage.files.lock().insert("runs/sample.run".into(), run);
            drop(transfer::read_storage(&storage, support::library()));
        }
        3 => read_url(&String::from_utf8_lossy(&bytes)),
        _ => read_url(&format!(
            "#ghost={}",
            BASE64_URL_SAFE_NO_PAD.encode(packed(&[1], &bytes))
        )),
    }
    Ok(())
}

#[test]
fn no_damaged_saved_run_link_or_replay_panics() {
    TestRunner::new(seeded(300)).run(&readers(), read).unwrap();
}

#[test]
#[ignore = "`cargo xtask fuzz` runs it"]
fn nor_does_any_with_fresh_seeds() {
    let minutes: u64 = std::env::var("FUZZ_MINUTES").unwrap().parse().unwrap();
    let (started, readers, mut cases) = (Instant::now(), readers(), 0);
    while started.elapsed() < Duration::from_secs(60 * minutes) {
        let seed = fyrox::rand::random();
        let outcome = TestRunner::new(Config {
            rng_seed: RngSeed::Fixed(seed),
            ..seeded(500)
        })
        .run(&readers, read);
        assert!(outcome.is_ok(), "with seed {seed}");
        cases += 500;
    }
    println!("{cases} cases, and no panic");
}
