//! Damaged packs. Their checksums are mended, so that the damage reaches the loaders.
//!
//! Each is dropped on the arcade, and played if it is taken. A browser cannot catch a panic, so here even one
//! that the game catches is a fault. A case follows from its seed, and `FUZZ_SEED` runs that case alone.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    panic::AssertUnwindSafe,
    sync::{LazyLock, Once},
    time::{Duration, Instant},
};

use arcade::{
    DataFiles, Pack, Skill,
    internals::{
        audio::{self, Sound},
        render::{Batcher, CameraView},
    },
    rules::*,
};
use fyrox::{
    keyboard::KeyCode,
    rand::{Rng, SeedableRng, rngs::StdRng, seq::SliceRandom},
    scene::sound::Sound as SoundNode,
};
use proptest::{prelude::any, test_runner::TestRunner};

use super::{
    damage::{change_bytes, damage},
    furnished::furnished,
    pack_of,
    zipping::{self, Entry},
};
use crate::support::{self, Memory, Rig, seeded};

/// The packs that are quick to load.
static SMALL: LazyLock<Vec<Vec<Entry>>> = LazyLock::new(|| {
    let packs = [pack_of(furnished(), "starter", None), super::pit()];
    packs.iter().map(zipping::entries_of).collect()
});

/// The furnished one, and the pack of every level that is shipped.
static ALL: LazyLock<Vec<Vec<Entry>>> = LazyLock::new(|| {
    // The furnished one reaches the most loaders, so it is drawn about as often as the others together.
    let mut packs = vec![SMALL[0].clone(); 8];
    for game in support::games() {
        for level in support::library().levels(game).unwrap() {
            let pack = pack_of(support::files(), game, Some(&level));
            packs.push(zipping::entries_of(&pack));
        }
    }
    packs
});

/// One of the packs, damaged, and what was done to it.
fn damaged(packs: &[Vec<Entry>], seed: u64) -> (Vec<u8>, String) {
    let rng = &mut StdRng::seed_from_u64(seed);
    let mut entries = packs.choose(rng).unwrap().clone();
    if rng.gen_ratio(1, 25) {
        // A zip's directory is at its end.
        let mut file = zipping::zip(&entries);
        let mut end = file.split_off(file.len() - rng.gen_range(22..2000));
        let what = change_bytes(&mut end, rng);
        return ([file, end].concat(), format!("the zip's end: {what}"));
    }

    // A scene has far more to go wrong than its size says, and even the smallest picture has a header.
    let weight = |entry: &Entry| {
        let size = (entry.bytes.len() as f32).sqrt();
        match entry.name.rsplit('.').next() {
            Some("rgs") => 3.0 * size,
            Some("meta") => size,
            _ => size.max(100.0),
        }
    };
    let entry = entries.choose_weighted_mut(rng, weight).unwrap();
    let mut bytes = entry.bytes.clone();
    let mut what = entry.name.clone();
    for _ in 0..rng.gen_range(1..5) {
        what += &format!("; {}", damage(&entry.name, &mut bytes, rng));
    }
    *entry = Entry::new(&entry.name, &bytes);
    (zipping::zip(&entries), what)
}

thread_local! {
    /// Where this thread has first panicked since it was last asked, and with what words.
    static PANIC: RefCell<Option<(String, String)>> = const { RefCell::new(None) };
}

/// Runs `work`, and gives its first panic, whether or not the game has caught that.
fn first_panic(work: impl FnOnce()) -> Option<(String, String)> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        // The game's own hook is set by its first load, and this one must lie outside it.
        LazyLock::force(&SMALL);
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let place = panic.location().map(ToString::to_string);
            let words = panic.payload_as_str().unwrap_or_default().to_owned();
            PANIC.with_borrow_mut(|first| {
                first.get_or_insert((place.unwrap_or_default(), words));
            });
            report(panic);
        }));
    });
    PANIC.take();
    drop(std::panic::catch_unwind(AssertUnwindSafe(work)));
    PANIC.take()
}

/// Whether a scene has a sound file, or a written sound that this thread has not met. Working out the
/// same music for every pack would take half of the fuzzer's time.
fn has_new_sound(graph: &Graph) -> bool {
    thread_local! {
        static MET: RefCell<Vec<Sound>> = RefCell::default();
    }
    let mut nodes = graph.linear_iter();
    let mut has_new = nodes.any(|node| node.cast::<SoundNode>().is_some());
    MET.with_borrow_mut(|met| {
        for (_, sound) in audio::sounds(graph) {
            if !met.contains(sound) {
                met.push(sound.clone());
                has_new = true;
            }
        }
    });
    has_new
}

/// Drops a file on the arcade. If that takes it, this plays its level, and removes it again.
fn try_out(file: &[u8], rig: &mut Rig) -> bool {
    rig.drop_pack(file);
    let Some(pack) = rig.arcade.services.packs.cards.first().cloned() else {
        return false;
    };
    let Pack { manifest, .. } = Pack::read(file).unwrap();
    assert_eq!(pack.manifest, manifest);

    let url = format!("?game={}&level={}&seed=1", manifest.game, manifest.id);
    rig.arcade.open_url(&url);
    rig.hand_to_bot(Skill::Expert);
    if has_new_sound(rig.graph()) {
        rig.listen();
    }
    for _ in 0..12 {
        rig.arcade.advance(0.1);
    }
    if let Some(camera) = CameraView::of(rig.graph(), Vec2::new(640.0, 360.0)) {
        Batcher::new(&crate::REGISTRY).gather(rig.graph(), camera);
    }
    rig.tap(KeyCode::Escape);
    rig.tap(KeyCode::ArrowDown);

    rig.go_to_launcher();
    rig.arcade.services.packs.remove(&manifest.id).unwrap();
    true
}

#[test]
fn the_packs_that_are_damaged_here_play_while_they_are_whole() {
    let mut rig = Rig::launcher(&Memory::default());
    for entries in &*SMALL {
        assert!(
            try_out(&zipping::zip(entries), &mut rig),
            "{:?}",
            rig.texts()
        );
    }
}

#[test]
fn no_damaged_pack_panics_even_where_that_is_caught() {
    let rig = RefCell::new(Rig::launcher(&Memory::default()));
    let case = |seed| {
        let (file, what) = damaged(&SMALL, seed);
        let panic = first_panic(|| {
            try_out(&file, &mut rig.borrow_mut());
        });
        assert_eq!(panic, None, "{what}");
        Ok(())
    };
    let mut config = seeded(30);
    config.max_shrink_iters = 0;
    TestRunner::new(config).run(&any::<u64>(), case).unwrap();
}

#[test]
fn a_zip_with_any_bytes_changed_is_refused_or_holds_what_it_held() {
    let mut pack = super::pit();
    pack.card_picture = None;
    pack.files = DataFiles::default();
    pack.files.insert(super::PIT, b"FTAX:0;__ROOT__[]{}");
    let file = pack.to_bytes().unwrap();

    let case = |damaged: Vec<u8>| {
        if let Ok(read) = Pack::read(&damaged) {
            assert_eq!(read.manifest, pack.manifest);
            assert_eq!(read.files.get(super::PIT), pack.files.get(super::PIT));
        }
        Ok(())
    };
    let mut runner = TestRunner::new(seeded(3000));
    runner.run(&support::mutations(file), case).unwrap();
}

#[test]
#[ignore = "`cargo xtask fuzz` runs it"]
fn nor_does_any_with_fresh_seeds() {
    let number = |name| std::env::var(name).ok()?.parse::<u64>().ok();
    let only_seed = number("FUZZ_SEED");
    let minutes = number("FUZZ_MINUTES").unwrap_or(0);
    // A case that hangs, or that ends the program, cannot say so itself.
    let note = std::env::temp_dir().join(format!("pack-fuzzer-{}.txt", std::process::id()));
    println!("The case in hand is named in {}", note.display());

    let started = Instant::now();
    let mut panics = BTreeMap::new();
    let mut rig = Rig::launcher(&Memory::default());
    let mut cases = 0;
    let mut played = 0;
    while cases == 0 || started.elapsed() < Duration::from_secs(60 * minutes) {
        let seed = only_seed.unwrap_or_else(fyrox::rand::random);
        let (file, what) = damaged(&ALL, seed);
        let case = format!("FUZZ_SEED={seed}: {what}");
        std::fs::write(&note, &case).unwrap();

        let panic = first_panic(|| played += u32::from(try_out(&file, &mut rig)));
        cases += 1;
        if panic.is_some() || cases % 200 == 0 {
            rig = Rig::launcher(&Memory::default());
        }
        if let Some((place, words)) = panic {
            println!("{place}: {words:.200}\n    {case}");
            panics.insert(place, case);
        }
    }
    std::fs::remove_file(note).unwrap();
    println!("{cases} damaged packs, of which {played} were taken and played");
    assert!(panics.is_empty(), "{panics:#?}");
}
