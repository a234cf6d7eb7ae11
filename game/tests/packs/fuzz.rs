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
    internals::render::{Batcher, CameraView},
    rules::*,
};
use fyrox::{
    gui::{
        button::ButtonBuilder,
        grid::{GridBuilder, Row},
        progress_bar::ProgressBarBuilder,
        widget::WidgetBuilder,
    },
    keyboard::KeyCode,
    rand::{Rng, SeedableRng, rngs::StdRng, seq::SliceRandom},
    resource::{
        model::{Model, ModelResourceExtension},
        texture::Texture,
    },
    scene::{
        base::BaseBuilder,
        dim2::rectangle::RectangleBuilder,
        particle_system::{
            ParticleSystemBuilder,
            emitter::{base::BaseEmitterBuilder, sphere::SphereEmitterBuilder},
        },
        sound::{SoundBuffer, SoundBuilder, Status},
        sprite::SpriteBuilder,
        terrain::TerrainBuilder,
    },
};
use proptest::{prelude::any, test_runner::TestRunner};

use super::{
    damage::{change_bytes, damage},
    pack_of,
    zipping::{self, Entry},
};
use crate::support::{self, Memory, Rig, assets, seeded};

const FURNISHED: &str = "data/starter/field.rgs";

/// The starter's level, with a file of each kind that is imported, and the engine's own kinds of node and widget.
fn furnished() -> DataFiles {
    let mut files = support::files();
    let (model, buffer) = assets::square();
    let model = assets::rigged(assets::with_texture(model, "quarters.png")).to_string();
    files.insert("data/starter/square.bin", &buffer);
    support::add_file::<Texture>(&mut files, "data/starter/quarters.png", &assets::quarters());
    let fbx = assets::fbx(100.0, "quarters.png");
    let models = [("square.gltf", model), ("card.fbx", fbx)].map(|(name, text)| {
        support::add_file::<Model>(&mut files, &format!("data/starter/{name}"), text.as_bytes())
    });
    let hum = support::add_file::<SoundBuffer>(&mut files, "data/starter/hum.wav", &assets::wav());

    support::edit_scene(&mut files, FURNISHED, |graph| {
        let mut scene = Scene::new();
        std::mem::swap(&mut scene.graph, graph);
        for model in models {
            model.instantiate(&mut scene);
        }
        std::mem::swap(&mut scene.graph, graph);

        let base = BaseBuilder::new;
        let emitter = SphereEmitterBuilder::new(BaseEmitterBuilder::new()).build();
        ParticleSystemBuilder::new(base())
            .with_emitters(vec![emitter])
            .build(graph);
        SoundBuilder::new(base())
            .with_buffer(Some(hum))
            .with_status(Status::Playing)
            .build(graph);
        TerrainBuilder::new(base())
            .with_width_chunks(0..1)
            .with_length_chunks(0..1)
            .with_height_map_size(Vector2::new(11, 11))
            .with_mask_size(Vector2::new(8, 8))
            .with_block_size(Vector2::new(5, 5))
            .with_layers(vec![Default::default()])
            .build(graph);
        SpriteBuilder::new(base()).build(graph);
        RectangleBuilder::new(base()).build(graph);
    });

    support::edit_interface(&mut files, "data/starter/pause.ui", |ui| {
        let context = &mut ui.build_ctx();
        let button = ButtonBuilder::new(WidgetBuilder::new()).with_text("Button");
        let bar = ProgressBarBuilder::new(WidgetBuilder::new().on_row(1));
        let cells = WidgetBuilder::new()
            .with_child(button.build(context))
            .with_child(bar.build(context));
        GridBuilder::new(cells)
            .add_rows(vec![Row::auto(), Row::stretch()])
            .add_column(Row::strict(90.0))
            .build(context);
    });
    files
}

/// The packs that are quick to load.
static SMALL: LazyLock<Vec<Vec<Entry>>> = LazyLock::new(|| {
    let packs = [pack_of(furnished(), "starter", None), super::pit()];
    packs.iter().map(zipping::entries_of).collect()
});

/// Those, and the pack of every level that is shipped.
static ALL: LazyLock<Vec<Vec<Entry>>> = LazyLock::new(|| {
    let mut packs = [&SMALL[..], &SMALL[..1], &SMALL[..1]].concat();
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

    // A scene has far more to go wrong than its size says, beside a picture.
    let weight = |entry: &Entry| {
        let size = (entry.bytes.len() as f32).sqrt();
        if entry.name.ends_with(".rgs") {
            3.0 * size
        } else {
            size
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
    rig.listen();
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
