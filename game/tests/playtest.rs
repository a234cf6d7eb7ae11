//! A designer's Play: starting late or unhurt, and going on after each save.

use arcade::{
    DataFiles, Launch, Level, Library, Replay, Run, Setup,
    internals::{app, input::Input, saves::RunKind},
    rules::{logic::*, *},
};
use proptest::prelude::*;

use crate::{
    logic::sketch::{self, ARENA, CALM, NONE, RUMBLE, Sketch, add, after, counter, position},
    support::{self, Memory, Rig, edit_scene, set_all},
};

const FIELD: &str = "data/survivors/field.rgs";
const ENEMY: &str = "data/rat_rumble/enemy.rgs";

fn changed(mut files: DataFiles, path: &str, sets: &[&str]) -> DataFiles {
    edit_scene(&mut files, path, |graph| set_all(graph, sets));
    files
}

fn library_of(files: DataFiles) -> Library {
    support::load_without_pictures(files).unwrap()
}

/// The run, carried over to the shipped data with these changes.
fn carried(run: &Run, sets: &[&str]) -> Run {
    let sets: Vec<_> = sets.iter().map(ToString::to_string).collect();
    run.carried_over(support::library(), &sets).unwrap()
}

fn played(game: &str, wave: u32, seconds: u32) -> Run {
    let setup = support::setup(game, 1, wave, &[]);
    Run::with_head_start(support::library(), &setup, seconds)
        .unwrap()
        .0
}

fn enemy_positions(run: &Run) -> Vec<[i32; 2]> {
    let enemies = run.state().report.enemies.into_iter();
    let mut positions: Vec<_> = enemies
        .map(|it| it.pos.map(|part| part.round() as i32))
        .collect();
    positions.sort();
    positions
}

fn trial(game: &str, change: impl FnOnce(&mut Launch)) -> Rig {
    let mut launch = Launch {
        game: Some(game.into()),
        is_trial: true,
        ..Launch::default()
    };
    change(&mut launch);
    Rig::open(support::files(), Memory::default(), launch)
}

#[test]
fn an_unhurt_player_outlasts_the_run_that_would_have_ended_in_every_game() {
    for game in support::games() {
        let mut usual = support::run(game, 1, 9, &[]);
        support::play(&mut usual, Skill::Idle, |_| false);

        let setup = Setup {
            unhurt_for: Setup::ALWAYS,
            ..usual.setup.clone()
        };
        let mut unhurt = Run::new(support::library(), &setup).unwrap();
        support::play(&mut unhurt, Skill::Idle, |run| {
            run.ticks() == usual.ticks() + 60
        });
        assert!(!unhurt.is_over(), "{game}");
        assert_eq!(unhurt.progress().damage_taken, 0, "{game}");
        support::assert_replay_travels(support::library(), &setup, 300);
    }
}

#[test]
fn a_run_that_starts_late_can_be_hurt_from_there_on_and_its_replay_holds_all_of_it() {
    for game in support::games() {
        let setup = support::setup(game, 1, 5, &[]);
        let (mut run, mut replay) = Run::with_head_start(support::library(), &setup, 8).unwrap();
        assert_eq!(run.ticks(), 480);
        assert_eq!(run.progress().damage_taken, 0);

        let mut idle = run.bot(Skill::Idle);
        while run.progress().damage_taken == 0 {
            assert!(run.ticks() < 6000, "{game}");
            let command = idle(&run);
            run.tick(command);
            replay.record(command, &run);
        }
        assert_verifies(&replay, &run);
    }
}

#[track_caller]
fn assert_verifies(replay: &Replay, run: &Run) {
    let stored = Replay::decode(&replay.encode(run, false).unwrap()).unwrap();
    let (mut again, playback) = stored.open(support::library()).unwrap();
    playback.finish(&mut again).unwrap();
    assert_eq!(again.state().checksum, run.state().checksum);
}

/// Has the expert play on, and fails unless the shipped data verifies that.
#[track_caller]
fn assert_plays_on_and_verifies(mut run: Run) {
    let mut replay = Replay::of(&run);
    let mut bot = run.bot(Skill::Expert);
    for _ in 0..240 {
        let command = bot(&run);
        run.tick(command);
        replay.record(command, &run);
    }
    assert_verifies(&replay, &run);
}

#[test]
fn a_time_that_the_level_does_not_reach_is_refused() {
    let setup = support::setup(
        RUMBLE,
        1,
        1,
        &["Waves.count=1", "Waves.final_hp=1", "Rules.rounds_to_win=1"],
    );
    let outcome = Run::with_head_start(support::library(), &setup, 120);
    support::assert_refused(outcome, "the run cannot start at 2:00");
}

#[test]
fn a_late_or_unhurt_run_sets_no_best() {
    let changes: [fn(&mut Launch); 2] = [|it| it.seconds = Some(1), |it| it.is_unhurt = true];
    for change in changes {
        let rig = trial(RUMBLE, |launch| {
            launch.is_trial = false;
            change(launch);
        });
        assert_eq!(rig.purpose().kind, RunKind::Practice);
    }
}

#[test]
fn after_a_save_the_player_keeps_their_place_time_wave_and_score_in_every_game() {
    for game in support::all_games() {
        let old = played(game, 2, 9);
        let new = carried(&old, &[]);
        let stance = |run: &Run| run.rules().stance(&run.scene.graph).0;
        assert!((stance(&new) - stance(&old)).norm() < 0.01, "{game}");
        assert_eq!(new.ticks(), old.ticks(), "{game}");
        assert_eq!(new.progress().wave, old.progress().wave, "{game}");
        assert_eq!(new.progress().score, old.progress().score, "{game}");
        assert_plays_on_and_verifies(new);
    }
}

fn with_a_wave_half_killed() -> Run {
    let mut run = support::run(RUMBLE, 1, 30, &["Player.max_hp=100000"]);
    let count = run.state().report.enemies.len();
    support::play(&mut run, Skill::Expert, |run| {
        run.state().report.enemies.len() <= count / 2
    });
    run
}

#[test]
fn the_rats_that_were_alive_stay_where_they_were_with_their_share_of_the_new_hp() {
    let old = with_a_wave_half_killed();
    let new = carried(&old, &["Enemy.times_hp=10"]);
    assert_eq!(enemy_positions(&new), enemy_positions(&old));

    let total_hp =
        |run: &Run| -> u32 { run.state().report.enemies.iter().flat_map(|it| it.hp).sum() };
    assert_eq!(total_hp(&new), 10 * total_hp(&old));
}

#[test]
fn rats_that_a_save_adds_to_the_wave_come_at_once() {
    let old = support::run(RUMBLE, 1, 1, &["Waves.count=1", "Waves.final_enemies=2"]);
    let new = carried(&old, &["Waves.count=1", "Waves.final_enemies=7"]);
    assert_eq!(new.state().report.enemies.len(), 7);
}

#[test]
fn a_player_outside_an_arena_that_has_shrunk_is_put_inside_it() {
    let mut old = support::run(RUMBLE, 1, 1, CALM);
    sketch::walk(&mut old, [1.0, 0.0], 3.0);
    let new = carried(&old, &["Rules.arena_radius=6"]);
    assert!((5.0..6.0).contains(&position(&new).x));
}

#[test]
fn the_hero_keeps_its_cards_and_its_horde_and_a_boss_takes_its_new_hp() {
    let boss_soon = "Waves.boss_seconds=30";
    let setup = support::setup("survivors", 1, 1, &[boss_soon]);
    let (old, _) = Run::with_head_start(support::library(), &setup, 32).unwrap();
    let before = old.state().report.extra;
    assert!(before["level"].as_u64() > Some(1));

    let boss = format!("{}.hp=1000000", before["boss"]["name"].as_str().unwrap());
    let new = carried(&old, &[boss_soon, &boss]);
    let after = new.state().report.extra;
    for kept in ["level", "xp", "kills", "seconds", "passives", "hero"] {
        assert_eq!(after[kept], before[kept], "{kept}");
    }
    let ranks = |extra: &serde_json::Value| -> Vec<_> {
        let weapons = extra["weapons"].as_array().unwrap().iter();
        weapons
            .map(|it| (it["name"].clone(), it["rank"].clone()))
            .collect()
    };
    assert_eq!(ranks(&after), ranks(&before));
    assert_eq!(enemy_positions(&new).len(), enemy_positions(&old).len());
    assert!(after["boss"]["hp"].as_u64() > Some(500_000));
}

/// An arena in which, after a second, a door opens and a counter goes from 3 to 4.
fn arena_with_a_door() -> DataFiles {
    let files = sketch::saved_arena(|level| {
        let keys = level.counter("keys", 3);
        let door = level.wall("Door", [3.0, 0.0], [0.3, 2.0]);
        let open = vec![add(keys, 1), Deed::SwitchOff { node: NONE }];
        level.on(door, after(1.0), open);
    });
    changed(files, ENEMY, &["Enemy.times_speed=0"])
}

/// Plays two seconds of that arena, saves this change to it, and plays two more.
fn across_a_save(change: impl FnOnce(&mut Graph)) -> Run {
    let mut files = arena_with_a_door();
    let mut old = Run::new(&library_of(files.clone()), &Setup::new(RUMBLE)).unwrap();
    sketch::wait(&mut old, 2.0);

    edit_scene(&mut files, ARENA, change);
    let library = library_of(files);
    assert_plays_on_and_verifies(old.carried_over(&library, &[]).unwrap());
    let mut new = old.carried_over(&library, &[]).unwrap();
    sketch::wait(&mut new, 2.0);
    new
}

#[test]
fn a_door_stays_open_and_its_trigger_spent_when_nodes_are_added_before_it() {
    let run = across_a_save(|graph| {
        let wall = Sketch(graph).wall("Wall", [-5.0, 0.0], [0.3, 2.0]);
        Sketch(graph).on(wall, after(60.0), vec![Deed::SwitchOff { node: NONE }]);
        let (door, _) = graph.find_by_name_from_root("Door").unwrap();
        graph.link_nodes(door, graph.get_root());
    });
    assert_eq!(counter(&run, "keys"), 4);
    let standing: Vec<_> = run.logic().unwrap().obstacles().collect();
    assert_eq!(standing.len(), 1);
    assert_eq!(run.scene.graph[standing[0].node].name(), "Wall");
}

#[test]
fn a_counter_follows_a_change_to_its_start() {
    let run = across_a_save(|graph| *support::script::<Counter>(graph).start = 10);
    assert_eq!(counter(&run, "keys"), 11);
}

#[test]
fn a_new_trigger_keeps_the_levels_time_and_not_that_of_the_save() {
    let run = across_a_save(|graph| {
        Sketch(graph).count("at three", after(3.0));
        Sketch(graph).count("at five", after(5.0));
    });
    assert_eq!(counter(&run, "at three"), 1);
    assert_eq!(counter(&run, "at five"), 0);
}

#[test]
fn a_trigger_that_has_been_changed_can_fire_again() {
    let mut files = sketch::saved_arena(|level| {
        level.count("fired", after(0.5));
    });
    let mut old = Run::new(&library_of(files.clone()), &Setup::new(RUMBLE)).unwrap();
    sketch::wait(&mut old, 1.0);
    edit_scene(&mut files, ARENA, |graph| {
        *support::script::<Trigger>(graph).when = after(0.6)
    });

    let mut new = old.carried_over(&library_of(files), &[]).unwrap();
    sketch::wait(&mut new, 0.1);
    assert_eq!(counter(&new, "fired"), 2);
}

#[test]
fn a_placed_rat_that_has_died_stays_dead() {
    let mut files = support::files();
    let library = support::load_without_pictures(files.clone()).unwrap();
    let mut scene = library.scene(ARENA).unwrap();
    sketch::place(&library.get(ENEMY).unwrap(), &mut scene, [0.0, 2.0]);
    set_all(&mut scene.graph, &["Waves.count=0"]);
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    files.insert(ARENA, visitor.save_ascii_to_string().as_bytes());

    let library = library_of(files);
    let mut old = Run::new(&library, &Setup::new(RUMBLE)).unwrap();
    assert_eq!(
        enemy_positions(&old.carried_over(&library, &[]).unwrap()).len(),
        1
    );
    support::play(&mut old, Skill::Expert, |run| {
        run.progress().score > 0 || run.ticks() > 900
    });
    assert!(enemy_positions(&old.carried_over(&library, &[]).unwrap()).is_empty());
}

#[test]
fn a_save_that_changes_no_rule_leaves_the_very_same_run_and_record() {
    // On some seeds a card comes up, and stops the run before it has been saved.
    let mut rig = trial("survivors", |launch| {
        launch.seed = Some(1);
        launch.seconds = Some(5);
    });
    rig.play(400);
    let before = rig.state();
    let record = rig.newest_run().id;

    let mut files = support::files();
    edit_scene(&mut files, FIELD, |graph| {
        *support::script::<arcade::view::Poster>(graph).title = "Reworded".into();
    });
    rig.arcade.reload(support::load_playable(files));
    assert_eq!(rig.state().checksum, before.checksum);
    rig.play(400);
    assert_eq!(rig.newest_run().id, record);
}

#[test]
fn a_save_loads_again_only_what_it_reaches() {
    let old = support::load_playable(support::files()).unwrap();
    let setup = support::setup(RUMBLE, 1, 1, &[]);
    let before = Run::new(&old, &setup).unwrap();

    let files = changed(support::files(), ENEMY, &["Enemy.times_hp=10"]);
    let new = app::load_again(files.clone(), &old).unwrap();
    assert!(new.is_loaded("data/rat_rumble/hud.ui"));
    assert!(!new.is_loaded(ENEMY));
    assert!(!new.is_loaded(ARENA));

    let kept = Run::new(&new, &setup).unwrap();
    let afresh = Run::new(&library_of(files), &setup).unwrap();
    assert_eq!(kept.state().checksum, afresh.state().checksum);
    assert_ne!(kept.state().checksum, before.state().checksum);
}

#[test]
fn retry_goes_back_to_the_wave_that_play_began_at() {
    let mut rig = trial(RUMBLE, |launch| launch.wave = Some(12));
    rig.play(30);
    rig.tap(fyrox::keyboard::KeyCode::KeyR);
    assert!(rig.run().ticks() < 30);
    assert_eq!(rig.state().wave, 12);
}

#[test]
fn while_the_designer_is_in_the_editor_the_game_waits_with_no_card_over_it() {
    let mut rig = trial(RUMBLE, |_| {});
    rig.send([Input::FocusLost]);
    assert_eq!(rig.state().phase, Phase::Paused);
    rig.assert_hides("Resume");

    rig.send([Input::FocusGained]);
    rig.assert_shows("Resume");
}

#[test]
fn a_bot_plays_on_while_the_designer_is_in_the_editor() {
    let mut rig = trial(RUMBLE, |launch| launch.bot = Some(Skill::Expert));
    rig.send([Input::FocusLost]);
    assert_eq!(rig.state().phase, Phase::Playing);
}

#[test]
fn a_prefab_stands_for_the_levels_that_use_it() {
    let mut files = support::files();
    let rat = support::copy_scene(&mut files, ENEMY, "data/rat_rumble/fat.rgs", |_| {});
    support::copy_scene(&mut files, ARENA, "data/rat_rumble/pit.rgs", |graph| {
        let rules = support::script::<game::rat_rumble::rules::RumbleRules>(graph);
        rules.spawn.prefab.0 = Some(rat);
    });
    let library = library_of(files);
    let using = |path| -> Vec<_> {
        let levels = Level::all_using(&library, path);
        levels.iter().map(|level| level.name().to_owned()).collect()
    };
    assert_eq!(using("data/rat_rumble/fat.rgs"), ["pit"]);
    assert_eq!(using("data/rat_rumble/hud.ui")[0], "arena");
    assert!(using("data/shell/launcher.ui").is_empty());
}

/// Each number of a JSON value.
fn numbers_in(value: &mut serde_json::Value) -> Vec<&mut serde_json::Value> {
    match value {
        serde_json::Value::Array(items) => items.iter_mut().flat_map(numbers_in).collect(),
        serde_json::Value::Object(fields) => fields.values_mut().flat_map(numbers_in).collect(),
        serde_json::Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

/// A carried run of each game, and one with logic, each with its data.
fn carried_setups() -> &'static [(Library, Setup)] {
    static SETUPS: std::sync::LazyLock<Vec<(Library, Setup)>> = std::sync::LazyLock::new(|| {
        let of_game = |game| {
            (
                support::library().clone(),
                carried(&played(game, 3, 4), &[]).setup,
            )
        };
        let mut setups: Vec<_> = support::all_games().map(of_game).collect();
        setups.push((library_of(arena_with_a_door()), across_a_save(|_| {}).setup));
        setups
    });
    &SETUPS
}

proptest! {
    #![proptest_config(support::seeded(150))]

    #[test]
    fn no_number_in_a_strangers_carry_over_causes_a_panic(
        which: prop::sample::Index,
        places: [prop::sample::Index; 2],
        number in prop::sample::select(vec![-1_i64, 0, 1, 255, 70_000, 4_294_967_295, 900_000_000_000]),
    ) {
        let (library, setup) = which.get(carried_setups());
        let mut json = serde_json::to_value(setup).unwrap();
        for place in places {
            **place.get_mut(&mut numbers_in(&mut json["carried"])) = number.into();
        }
        if let Ok(setup) = serde_json::from_value::<Setup>(json)
            && let Ok(mut run) = Run::new(library, &setup)
        {
            sketch::walk(&mut run, [1.0, 0.0], 0.2);
            run.state();
        }
    }
}
