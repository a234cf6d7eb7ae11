//! Damaged saves, links and replays, of every version. Their checksums are mended, so that the damage gets past them.

mod network;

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
    file.extend(crc(&file));
    if let Ok((replay, attachments)) = Tape::read(&file) {
        play(replay, attachments.snapshot);
    }
}

fn crc(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn read_url(text: &str) {
    let mut launch = Launch::default();
    let _ = url::follow(text, &mut launch, support::library());
    launch.ghost.into_iter().for_each(|ghost| play(ghost, &[]));
}

/// What a case has damaged.
#[derive(Clone, Copy, Debug)]
enum Part {
    ReplayBody,
    /// A run's file, without its CRC.
    SavedRun,
    OldRunSummary,
    HistoryPage,
    ExportedSave,
    WholeUrl,
    OldGhostBody,
    /// What lies between a ghost's version and its CRC.
    GhostBody,
}

fn ghost_in(sample: &str) -> Vec<u8> {
    let url = String::from_utf8(support::sample(sample)).unwrap();
    let (_, ghost) = url.trim().split_once("#ghost=").unwrap();
    BASE64_URL_SAFE_NO_PAD.decode(ghost).unwrap()
}

fn without_crc(bytes: &[u8]) -> Vec<u8> {
    bytes[..bytes.len() - 4].to_vec()
}

/// Each case damages one file.
fn readers() -> impl Strategy<Value = (Part, Vec<u8>)> {
    let mut originals = vec![
        (Part::SavedRun, without_crc(&support::sample("run-v2.run"))),
        (Part::SavedRun, without_crc(&support::sample("run-v3.run"))),
        (Part::SavedRun, without_crc(&support::sample("run-v4.run"))),
        (Part::SavedRun, without_crc(&support::sample("run-v5.run"))),
        (Part::OldRunSummary, support::sample("run-v2.json")),
        (Part::HistoryPage, support::sample("history-v1.json")),
        (Part::ExportedSave, support::sample("save-v1.json")),
        (Part::ExportedSave, support::sample("save-v2.json")),
        (Part::WholeUrl, support::sample("link-v1.txt")),
        (Part::OldGhostBody, unpacked(&ghost_in("link-v1.txt")[1..])),
        (Part::GhostBody, without_crc(&ghost_in("link-v2.txt")[1..])),
        (Part::GhostBody, without_crc(&ghost_in("link-v3.txt")[1..])),
    ];
    for name in [
        "rat-rumble-v1",
        "crowd-dash-v1",
        "survivors-v1",
        "survivors-v2",
        "survivors-v3",
        "crowd-dash-v4",
    ] {
        let file = support::sample(&format!("{name}.replay"));
        originals.push((Part::ReplayBody, unpacked(&file[12..])));
    }

    let damaged = |(part, bytes)| (Just(part), mutations(bytes));
    prop::strategy::Union::new(originals.into_iter().map(damaged))
}

fn read_ghost(bytes: &[u8]) {
    read_url(&format!("#ghost={}", BASE64_URL_SAFE_NO_PAD.encode(bytes)));
}

fn read((part, bytes): (Part, Vec<u8>)) -> Result<(), TestCaseError> {
    match part {
        Part::ReplayBody => {
            if let Ok(replay) = Replay::decode(&packed(b"RRREPLAY\x02\0\0\0", &bytes)) {
                play(replay, &[]);
            }
        }
        Part::SavedRun => read_saved_run(bytes),
        Part::OldRunSummary => {
            let storage = support::Memory::holding("runs/sample.json", bytes);
            let run = support::sample("run-v2.run");
            storage.files.lock().insert("runs/sample.run".into(), run);
            drop(transfer::read_storage(&storage, support::library()));
        }
        Part::HistoryPage => {
            let storage = support::Memory::holding("history/sample.json", bytes);
            drop(transfer::read_storage(&storage, support::library()));
        }
        Part::ExportedSave => drop(transfer::read_export(&bytes, support::library())),
        Part::WholeUrl => read_url(&String::from_utf8_lossy(&bytes)),
        Part::OldGhostBody => read_ghost(&packed(&[1], &bytes)),
        Part::GhostBody => read_ghost(&[&[2], &bytes[..], &crc(&bytes)].concat()),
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
    with_fresh_seeds("files", &readers(), read);
}

/// Tries fresh cases for as many minutes as `FUZZ_MINUTES` says. A case that fails is saved in a file.
pub fn with_fresh_seeds<Cases: Strategy>(
    name: &str,
    cases: &Cases,
    test: impl Fn(Cases::Value) -> Result<(), TestCaseError>,
) {
    let minutes: f64 = std::env::var("FUZZ_MINUTES").unwrap().parse().unwrap();
    let started = Instant::now();
    let mut count = 0;
    while started.elapsed() < Duration::from_secs_f64(60.0 * minutes) {
        let seed = fyrox::rand::random();
        let config = Config {
            rng_seed: RngSeed::Fixed(seed),
            ..seeded(500)
        };
        if let Err(failure) = TestRunner::new(config).run(cases, &test) {
            let file = format!("{}/fuzz-{name}-{seed}.txt", env!("CARGO_TARGET_TMPDIR"));
            std::fs::write(&file, failure.to_string()).unwrap();
            panic!("{name} failed with seed {seed}, and the input is in {file}");
        }
        count += 500;
    }
    println!("{name}: {count} cases, and no panic");
}
