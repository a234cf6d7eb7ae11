//! Kinds of enemy that a designer makes as prefabs, and their pictures.

use arcade::{
    DataFiles,
    internals::render::{Batch, Batcher, CameraView},
};
use game::{
    bench::{horde::crowded, horde_pictures::pictured},
    survivors::{
        rules::content::{bestiary::Bestiary, enemy_kind::EnemyKind},
        view::enemy_picture::EnemyPicture,
    },
};

use super::{meadow::*, stagehand::*};

const FIELD: &str = "data/survivors/field.rgs";
const HORDE: &[&str] = &["Waves.enemies=1:30", "Waves.refill=0.2", "Waves.seconds=4"];

/// Adds a prefab of bats, which are drawn from a sheet of four frames.
fn add_bats(files: &mut DataFiles) -> ModelResource {
    let sheet = support::add_file(
        files,
        "data/survivors/bat.png",
        &support::assets::quarters(),
    );
    let any_prefab = "data/survivors/passives/moss.rgs";
    support::copy_scene(files, any_prefab, "data/survivors/bat.rgs", |graph| {
        let root = graph.get_root();
        graph[root].remove_all_scripts();
        graph[root].add_script(EnemyKind {
            name: String::from("Bats").into(),
            speed: 4.0.into(),
            damage: 0.0.into(),
            ..EnemyKind::default()
        });
        graph[root].add_script(EnemyPicture {
            picture: Some(sheet).into(),
            columns: 2.into(),
            rows: 2.into(),
            ..EnemyPicture::default()
        });
    })
}

/// The data, with a field on which nearly all that appear from wave 2 on are bats.
fn with_bats_in_wave_two() -> Library {
    let mut files = support::files();
    let bats = add_bats(&mut files);
    support::edit_scene(&mut files, FIELD, |graph| {
        let mut row = Weighted::<EnemyKind> {
            weight: 1000.0,
            from_wave: 2,
            ..Weighted::default()
        };
        row.prefab.0 = Some(bats);
        support::script::<Bestiary>(graph).kinds.push(row);
    });
    support::load(files).unwrap()
}

/// A meadow on which a trigger spawns bats to the hero's right, more than its Most At Once allows.
fn with_spawned_bats() -> Meadow {
    let mut files = support::files();
    let bats = add_bats(&mut files);
    support::edit_scene(&mut files, FIELD, |graph| {
        let spawn = Deed::Spawn {
            prefab: Some(bats),
            at: marker(graph, 8.0, 0.0),
            count: 2,
            most_at_once: 3,
        };
        trigger(graph, When::Starts, &[spawn.clone(), spawn]);
    });
    let mut meadow = Meadow::on(&support::load(files).unwrap(), None, &[], &[]);
    meadow.wait(3);
    meadow
}

fn count_of_bats(run: &Run) -> usize {
    let crowd = &world(run).horde.state.crowd;
    let bats = crowd.alive().filter(|it| crowd.kind(it).name == "Bats");
    bats.count()
}

fn drawn(run: &Run) -> Batch {
    let mut batcher = Batcher::new(&crate::REGISTRY);
    batcher.gather(&run.scene.graph, CameraView::default());
    batcher.batch
}

#[test]
fn a_listed_kind_comes_from_its_wave_on_and_travels_in_a_replay() {
    let library = with_bats_in_wave_two();
    let sets = [HORDE, &["Waves.enemies=1:10 2:10 3:100"]].concat();
    let mut meadow = Meadow::on(&library, None, &[], &sets);
    meadow.wait(230);
    assert_eq!(count_of_bats(&meadow.run), 0);
    meadow.wait(200);
    assert!(count_of_bats(&meadow.run) > 30);

    support::assert_replay_travels(&library, &support::setup(GAME, 1, 2, HORDE), 300);
}

#[test]
fn spawned_bats_keep_to_their_limit_and_are_drawn_from_their_sheet() {
    let mut meadow = with_spawned_bats();
    assert_eq!(count_of_bats(&meadow.run), 3);

    let mut frames = std::collections::BTreeSet::new();
    for _ in 0..30 {
        meadow.wait(1);
        let batch = drawn(&meadow.run);
        assert_eq!(batch.cutouts.sheets.len(), 1);
        assert_eq!(batch.cutouts.sheets[0].cutouts.len(), 3);

        let [top_left, top_right, ..] = batch.cutouts.sheets[0].cutouts[0];
        frames.insert(top_left.texel.map(|share| (share * 2.0) as u32));
        // The picture faces right, and the bats fly left.
        assert_near(top_left.position[0] - top_right.position[0], 0.9);
    }
    assert_eq!(Vec::from_iter(frames), [[0, 0], [0, 1], [1, 0], [1, 1]]);
}

#[test]
fn a_kind_or_a_picture_that_would_do_nothing_is_refused() {
    let placed = try_staged(&[], |graph| {
        let node = marker(graph, 3.0, 0.0);
        graph[node].add_script(EnemyKind::default());
    });
    support::assert_refused(placed, "a kind of enemy cannot stand in a level");

    let stray = try_staged(&[], |graph| {
        let node = marker(graph, 3.0, 0.0);
        graph[node].add_script(EnemyPicture::default());
    });
    support::assert_refused(stray, "there is no enemy to draw");
}

#[test]
fn the_benchmark_of_pictures_plays_the_same_run_on_both_sides() {
    let mut shaped = crowded(support::library(), 300).unwrap();
    let mut pictured = pictured(shaped.duplicate()).unwrap();
    for _ in 0..30 {
        shaped.tick(walk(1.0, 0.0));
        pictured.tick(walk(1.0, 0.0));
    }
    assert_eq!(pictured.state().report, shaped.state().report);

    let sheets = drawn(&pictured).cutouts.sheets;
    let figures: usize = sheets.iter().map(|sheet| sheet.cutouts.len()).sum();
    assert!(figures > 250, "{figures}");
    assert!(drawn(&shaped).cutouts.sheets.is_empty());
}
